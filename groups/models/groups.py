import secrets

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from groups import size_limits
from groups.models.people import Person, new_token
from groups.names import look_alike

COLOURS = 8


def new_key() -> str:
    return secrets.token_hex(8)


class Group(models.Model):
    key = models.CharField(max_length=16, unique=True, default=new_key, editable=False)
    name = models.CharField(max_length=size_limits.TITLE_LENGTH)
    created = models.DateTimeField(default=timezone.now, editable=False)
    last_active = models.DateTimeField(default=timezone.now, editable=False)
    is_demo = models.BooleanField(default=False, editable=False)
    # By the operator.
    closed = models.BooleanField(default=False, editable=False)
    library = models.ForeignKey(
        "recommender.Library", models.SET_NULL, null=True, editable=False, related_name="groups"
    )
    # Raised by every change that a screen could show outside the chat.
    version = models.PositiveBigIntegerField(default=0, editable=False)
    chat_version = models.PositiveBigIntegerField(default=0, editable=False)
    # When to look it over for news. Every change makes that due at once.
    report_due = models.DateTimeField(null=True, blank=True, editable=False)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("group", args=[self.key])

    @property
    def invite(self) -> "Invite":
        return self.invites.get(replaced=False)


class Invite(models.Model):
    """A replaced invite admits nobody, but still leads members back to their seats."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="invites")
    token = models.CharField(max_length=32, unique=True, default=new_token)
    created = models.DateTimeField(default=timezone.now)
    replaced = models.BooleanField(default=False)

    class Meta:
        constraints = (
            models.UniqueConstraint(
                fields=["group"], condition=models.Q(replaced=False), name="one_working_invite"
            ),
        )

    def get_absolute_url(self) -> str:
        return reverse("join", args=[self.token])

    def path_to(self, decision_key: str) -> str:
        """One decision's own way in, for members and newcomers alike."""
        return f"{self.get_absolute_url()}?to={decision_key}"


class MemberQuerySet(models.QuerySet["Member"]):
    def seated(self) -> "MemberQuerySet":
        return self.filter(removed=None)

    def called(self, name: str) -> "Member | None":
        """The one whose name this is, or else could be taken for."""
        alike = [member for member in self if look_alike(member.name, name)]
        return min(alike, key=lambda member: member.name != name, default=None)


class Member(models.Model):
    """A seat in a group. A removed member's row stays, so that their messages keep a name."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="members")
    person = models.ForeignKey(Person, models.CASCADE, related_name="seats")
    name = models.CharField(max_length=size_limits.NAME_LENGTH)
    folded_name = models.TextField(editable=False)
    is_host = models.BooleanField(default=False)
    is_simulated = models.BooleanField(default=False, editable=False)
    # A guest has no browser, and answers on this member's phone.
    keeper = models.ForeignKey(
        "self", models.SET_NULL, null=True, blank=True, editable=False, related_name="guests"
    )
    joined = models.DateTimeField(default=timezone.now)
    removed = models.DateTimeField(null=True, blank=True)
    # Removed by a host, and not to join again until one allows it.
    is_barred = models.BooleanField(default=False, editable=False)
    # They have stepped in for the hosts, or are waiting for someone to agree to that.
    is_stand_in = models.BooleanField(default=False, editable=False)
    asks_to_step_in = models.BooleanField(default=False, editable=False)
    last_seen = models.DateTimeField(default=timezone.now)
    is_muted = models.BooleanField(default=False, editable=False)
    last_read_message = models.PositiveBigIntegerField(default=0)

    objects = MemberQuerySet.as_manager()

    class Meta:
        ordering = ("pk",)
        constraints = (
            models.UniqueConstraint(
                fields=["group", "person"], condition=models.Q(removed=None), name="one_seat_each"
            ),
            models.UniqueConstraint(
                fields=["group", "folded_name"],
                condition=models.Q(removed=None),
                name="names_differ_in_a_group",
            ),
        )

    def __str__(self) -> str:
        return self.name

    @property
    def colour(self) -> int:
        return self.pk % COLOURS

    @property
    def runs_decisions(self) -> bool:
        return self.is_host or self.is_stand_in

    @property
    def is_nameless(self) -> bool:
        return not self.folded_name


class Handover(models.Model):
    """A new browser's request for an existing seat."""

    class State(models.TextChoices):
        ASKED = "asked", _("Waiting")
        FINAL = "final", _("Moved")
        DECLINED = "declined", _("Declined")

    member = models.ForeignKey(Member, models.CASCADE, related_name="handovers")
    # It outlives both people, so that one's erasing their data keeps nothing from the other.
    asker = models.ForeignKey(Person, models.SET_NULL, null=True, related_name="+")
    previous = models.ForeignKey(Person, models.SET_NULL, null=True, related_name="+")
    state = models.CharField(max_length=10, choices=State, default=State.ASKED)
    created = models.DateTimeField(default=timezone.now)
    changed = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name = _("seat request")
        verbose_name_plural = _("seat requests")


class Tombstone(models.Model):
    """An address of a deleted group, hashed, so that its links can say what happened."""

    digest = models.CharField(max_length=64, primary_key=True)
    created = models.DateTimeField(default=timezone.now, db_index=True)


class Presence(models.Model):
    """A member's open page on one server process. It lapses if that process dies."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="presences")
    process = models.CharField(max_length=16, db_index=True)
    until = models.DateTimeField(db_index=True)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["member", "process"], name="one_presence_per_process"),
        )
