from django.db import models

from groups.models.decisions import Decision
from groups.models.groups import Member
from groups.models.people import Person


class MarkedDays(models.Model):
    """The days that a member has marked on a decision's calendar."""

    decision = models.ForeignKey(Decision, models.CASCADE, related_name="marked_days")
    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    # Set on a sealed one, which belongs to the person and does not follow a seat's handover.
    owner = models.ForeignKey(Person, models.CASCADE, null=True, blank=True, related_name="+")
    # An `Availability` by ISO date. An unmarked day is neither a yes nor a no.
    days = models.JSONField(default=dict, blank=True)
    # They have said that it is complete, for the days now on offer.
    is_done = models.BooleanField(default=False)

    class Meta:
        verbose_name_plural = "marked days"
        constraints = (
            models.UniqueConstraint(
                fields=["decision", "member"],
                condition=models.Q(owner=None),
                name="one_open_diary_each",
            ),
            models.UniqueConstraint(
                fields=["decision", "member", "owner"], name="one_sealed_diary_each"
            ),
        )
