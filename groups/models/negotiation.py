from typing import NamedTuple

from django.db import models

from groups.models.decisions import Decision, Option
from groups.models.groups import Member
from groups.models.people import Person
from recommender.negotiation.limits.conditions import Condition, Test


class CheckedCondition(NamedTuple):
    """A condition, with what members have said of options that it cannot check."""

    condition: Condition
    verdicts: tuple[tuple[str, bool], ...] = ()


class Limit(models.Model):
    """A member's dealbreaker.

    The board reads `in_force` alone. An open limit's follows its `condition` at once; a private
    one's may wait for a batch.
    """

    decision = models.ForeignKey(Decision, models.CASCADE, related_name="limits")
    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    # Set on private limits, which belong to the person and do not follow a seat's handover.
    owner = models.ForeignKey(Person, models.CASCADE, null=True, blank=True, related_name="+")
    # Empty once withdrawn, while a private limit waits for a batch to go.
    condition = models.JSONField(null=True, blank=True)
    in_force = models.JSONField(null=True, blank=True)
    # By ref: whether an option that the catalogue cannot check meets it, as members have said.
    verdicts = models.JSONField(default=dict, blank=True)
    verdicts_in_force = models.JSONField(default=dict, blank=True)
    # Its owner declined to ease it, and is not asked again.
    is_firm = models.BooleanField(default=False)
    concessions = models.PositiveSmallIntegerField(default=0)

    class Meta:
        ordering = ("pk",)

    @property
    def is_private(self) -> bool:
        return self.owner_id is not None

    @property
    def binds_others(self) -> bool:
        """A private home keeps nearby places off its owner's cards alone."""
        return not (self.is_private and (self.condition or self.in_force)["test"] == Test.HOME)

    @property
    def stated(self) -> Condition:
        assert self.condition is not None
        return Condition.from_json(self.condition)

    @property
    def is_waiting(self) -> bool:
        return (self.condition, self.verdicts) != (self.in_force, self.verdicts_in_force)

    @property
    def as_stated(self) -> CheckedCondition:
        return CheckedCondition(self.stated, tuple(self.verdicts.items()))

    @property
    def as_in_force(self) -> CheckedCondition:
        assert self.in_force is not None
        return CheckedCondition(
            Condition.from_json(self.in_force), tuple(self.verdicts_in_force.items())
        )


class KeptLimit(models.Model):
    """A limit that a person brings to each new decision over a catalogue."""

    person = models.ForeignKey(Person, models.CASCADE, related_name="kept_limits")
    catalogue = models.ForeignKey("recommender.Catalogue", models.CASCADE, related_name="+")
    condition = models.JSONField()
    is_private = models.BooleanField()


class Critique(models.Model):
    """A soft pull, mostly away from one option. To second one is to make another with its aim."""

    decision = models.ForeignKey(Decision, models.CASCADE, related_name="critiques")
    # "More comedy" is about none.
    option = models.ForeignKey(Option, models.CASCADE, null=True, related_name="critiques")
    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    # Unattributed ones stay with the person after a handover, like anything private.
    person = models.ForeignKey(Person, models.CASCADE, related_name="+")
    aim = models.JSONField()

    class Meta:
        ordering = ("pk",)
