from collections.abc import Mapping
from datetime import date, datetime, time
from typing import Any
from zoneinfo import ZoneInfo

from django.db import models
from django.urls import reverse
from django.utils import timezone

from groups import size_limits
from groups.models.groups import Group, Member, new_key
from groups.options.value_names import name_of
from groups.options.window import Window
from groups.presets.base import DEFAULT_PRESET, PRESETS, Preset
from recommender.catalogue.translating import translated
from recommender.engine.rules import DEFAULT_RULE


class DecisionQuerySet(models.QuerySet["Decision"]):
    def with_rooms(self) -> "DecisionQuerySet":
        return self.exclude(preset_slug__in=[slug for slug, p in PRESETS.items() if p.in_chat])

    def under_way(self) -> "DecisionQuerySet":
        """The open ones that have not been abandoned: by deadline, and then the newest first."""
        is_recent = models.Q(created__gt=timezone.now() - size_limits.ABANDONED)
        found = self.with_rooms().filter(is_recent | ~models.Q(deadline=None), settled=False)
        in_order = found.order_by(models.F("deadline").asc(nulls_last=True), "-pk")
        return in_order.select_related("catalogue", "group")[: size_limits.FOLLOWED_DECISIONS]


class Decision(models.Model):
    """One question to a group, over a catalogue's items, members' own options, or both."""

    key = models.CharField(max_length=16, unique=True, default=new_key, editable=False)
    group = models.ForeignKey(Group, models.CASCADE, related_name="decisions")
    catalogue = models.ForeignKey(
        "recommender.Catalogue", models.PROTECT, null=True, blank=True, related_name="+"
    )
    question = models.CharField(max_length=size_limits.TITLE_LENGTH)
    preset_slug = models.CharField(max_length=20, default=DEFAULT_PRESET)
    # The preset's own answers, such as how many to pick or which slots there are.
    setup = models.JSONField(default=dict, blank=True)
    # What it chooses from. groups/state/sources.py has the kinds.
    source = models.JSONField(default=dict, blank=True)
    occasion = models.JSONField(default=dict, blank=True)
    # [{"name", "minimum"}], when options are judged on several things.
    criteria = models.JSONField(default=list, blank=True)
    # An answer from before this is asked for again, as when a criterion has been added.
    asked_again = models.DateTimeField(null=True, blank=True)
    sealed = models.BooleanField(default=False)
    # The sealed calendars that its board has taken in, with nothing to say whose.
    revealed_days = models.JSONField(default=list, blank=True, editable=False)
    # Sealed totals show once, as a second set could be subtracted from the first.
    has_shown_totals = models.BooleanField(default=False, editable=False)
    # When its sealed ballots were first counted, whether or not that settled it.
    first_counted = models.DateTimeField(null=True, blank=True, editable=False)
    rule = models.CharField(max_length=30, default=DEFAULT_RULE)
    respected = models.ForeignKey(Member, models.SET_NULL, null=True, blank=True, related_name="+")
    deadline = models.DateTimeField(null=True, blank=True)
    # The leader that a host wants to settle on, once those who missed it have answered.
    last_call = models.ForeignKey(
        "Option", models.SET_NULL, null=True, blank=True, related_name="+"
    )
    # Someone has had cards to answer since the last batch, so private limits may be waiting.
    is_provisional = models.BooleanField(default=True)
    fallen_leaders = models.PositiveSmallIntegerField(default=0)
    settled = models.BooleanField(default=False)
    created = models.DateTimeField(default=timezone.now)
    # Raised by every change to what its room is read from. No page gets it: it may be a secret.
    version = models.PositiveBigIntegerField(default=0, editable=False)

    objects = DecisionQuerySet.as_manager()

    class Meta:
        ordering = ("-pk",)
        indexes = (models.Index(fields=["settled", "deadline"]),)

    def __str__(self) -> str:
        """A question that nobody typed follows the reader's language."""
        if self.question == self.preset.stored_question:
            return str(self.preset.question)
        if (known := translated(self.question)) == self.question:
            return known
        is_default = self.catalogue and self.catalogue.question == self.question
        return known if is_default else self.question

    def get_absolute_url(self) -> str:
        return reverse("room", args=[self.key])

    @property
    def preset(self) -> Preset:
        return PRESETS[self.preset_slug]

    @property
    def window(self) -> Window | None:
        """The days that members mark on a calendar, if they do."""
        return Window.of(self.setup)

    def last_moment_of(self, values: Mapping[str, Any], *, unseen: bool = False) -> datetime | None:
        """Until when a date can win, by the clock of whoever set the calendar up.

        That is noon on its first day, though a host who can see a single day has until midnight.
        """
        if "at" in values:
            return datetime.fromisoformat(values["at"])
        if "start" not in values:
            return None
        end = time(12) if unseen or values["start"] != values["end"] else time.max
        zone = ZoneInfo(self.setup.get("zone", "UTC"))
        return datetime.combine(date.fromisoformat(values["start"]), end, zone)

    def has_passed(self, values: Mapping[str, Any]) -> bool:
        moment = self.last_moment_of(values, unseen=self.is_overdue)
        return moment is not None and moment < timezone.now()

    @property
    def takes_ratings(self) -> bool:
        """Ratings train the model, so none comes from a pasted table or a demo."""
        return self.catalogue is not None and self.catalogue.listed and not self.group.is_demo

    @property
    def library_key(self) -> str:
        is_playable = self.catalogue is not None and self.catalogue.medium
        return (self.group.library_id or "") if is_playable and self.group_id else ""

    @property
    def seed(self) -> int:
        return int(self.key[-8:], 16)

    @property
    def is_overdue(self) -> bool:
        return not self.settled and self.deadline is not None and self.deadline <= timezone.now()

    def current_round(self) -> "Round":
        return self.rounds.latest("number")


def ref_of(option_id: int, item_id: int | None) -> str:
    return f"i{item_id}" if item_id else f"o{option_id}"


class Option(models.Model):
    """A row of one decision, made when first needed: a catalogue's item or a member's own entry."""

    decision = models.ForeignKey(Decision, models.CASCADE, related_name="options")
    item = models.ForeignKey(
        "recommender.Item", models.PROTECT, null=True, blank=True, related_name="+"
    )
    title = models.CharField(max_length=size_limits.TITLE_LENGTH, blank=True)
    # What others answered, once it has been respelled. Slips are counted from here.
    answered_as = models.CharField(max_length=size_limits.TITLE_LENGTH, blank=True, editable=False)
    link = models.URLField(max_length=size_limits.LINK_LENGTH, blank=True)
    # Typed values: "start" and "end" days, and an instant "at". The first release's trips
    # also put "nights" and "comfort" to members as options.
    values = models.JSONField(default=dict, blank=True)
    # Its length and price as a member confirmed them, by unit. None is unknown.
    measures = models.JSONField(default=dict, blank=True)
    proposer = models.ForeignKey(Member, models.SET_NULL, null=True, blank=True, related_name="+")
    # Not available, or taken back. Its answers stay in case it returns.
    struck = models.BooleanField(default=False)

    class Meta:
        ordering = ("pk",)
        constraints = (
            models.UniqueConstraint(fields=["decision", "item"], name="one_option_per_item"),
            models.CheckConstraint(
                condition=models.Q(item__isnull=False) | ~models.Q(title=""),
                name="option_is_an_item_or_has_a_title",
            ),
        )

    def __str__(self) -> str:
        return name_of(self.values) if self.is_typed else str(self.item or self.title)

    @property
    def is_typed(self) -> bool:
        """Whether its name is made from its values, in the reader's language."""
        return bool(self.values) and "at" not in self.values

    @property
    def stored_name(self) -> str | dict[str, Any]:
        """What events and reasons keep, for the `option_name` filter to word."""
        return dict(self.values) if self.is_typed else str(self)

    @property
    def ref(self) -> str:
        """How pages name an option, even an item that has no row yet."""
        return ref_of(self.pk, self.item_id)


class Round(models.Model):
    """A finite run of cards."""

    decision = models.ForeignKey(Decision, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField()
    model = models.ForeignKey(
        "recommender.TrainedModel", models.SET_NULL, null=True, blank=True, related_name="+"
    )
    # Refs: a sealed round's common cards, in order of preference, or a final round's finalists.
    deck = models.JSONField(default=list)
    # A final round is frozen: only its finalists can win.
    is_final = models.BooleanField(default=False)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["decision", "number"], name="rounds_are_numbered"),
        )


class Turn(models.Model):
    """A member's finished run through a round."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="turns")
    member = models.ForeignKey(Member, models.CASCADE, related_name="turns")
    # Replies in the round when they finished; catch-up cards are counted from here.
    replies = models.PositiveSmallIntegerField(default=0)
    # They asked for more cards, up to this many replies.
    wants = models.PositiveSmallIntegerField(default=0)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["round", "member"], name="one_turn_each"),)
