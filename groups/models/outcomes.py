from django.db import models
from django.utils import timezone

from groups.models.decisions import Decision, Option


class Outcome(models.Model):
    """A settled result, copied out of the board so that no later change can alter it."""

    decision = models.ForeignKey(Decision, models.CASCADE, related_name="outcomes")
    rule = models.CharField(max_length=30)
    answered = models.PositiveSmallIntegerField()
    members = models.PositiveSmallIntegerField()
    # Public remarks on the whole, as data.
    notes = models.JSONField(default=list)
    # What a calendar and a cost estimate need: "start", "end", "at", "nights", "comfort".
    details = models.JSONField(default=dict)
    # Of a sealed one, best first: [option id, how many gave each step], where those may be shown.
    totals = models.JSONField(default=list)
    # Once another has taken its place: [member id, has booked] for those who were in.
    coming = models.JSONField(default=list)
    created = models.DateTimeField(default=timezone.now)
    withdrawn = models.BooleanField(default=False)

    class Meta:
        constraints = (
            models.UniqueConstraint(
                fields=["decision"], condition=models.Q(withdrawn=False), name="one_outcome"
            ),
        )

    @property
    def choices(self) -> list["Pick"]:
        """Its picks, less any that `details` give more exactly."""
        return [
            pick
            for pick in self.picks.all()
            if not self.decision.preset.is_part(pick.option.values)
        ]


class Pick(models.Model):
    outcome = models.ForeignKey(Outcome, models.CASCADE, related_name="picks")
    option = models.ForeignKey(Option, models.CASCADE, related_name="+")
    title = models.TextField()
    # Where it goes in a plan: {"text": ...} as members typed it, or {"word": ...} of ours.
    slot = models.JSONField(default=dict)
    # Its public reason as data, so that each reader gets it in their own language.
    reason = models.JSONField()

    class Meta:
        ordering = ("pk",)

    def __str__(self) -> str:
        return str(self.option) if self.option.is_typed else self.title
