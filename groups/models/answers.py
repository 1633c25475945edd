from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from groups.models.decisions import Option, Round
from groups.models.groups import Member
from groups.models.people import Person


class Step(models.IntegerChoices):
    NO_WAY = 1, _("No way")
    RATHER_NOT = 2, _("Rather not")
    COULD_DO = 3, _("Could do")
    LIKE = 4, _("Like it")
    LOVE = 5, _("Love it")


class Availability(models.IntegerChoices):
    """The steps that a date offers."""

    NO = 1, _("No")
    IF_NEED_BE = 3, _("If need be")
    YES = 5, _("Yes")


class Answer(models.Model):
    """A member's reply to an option: "this one, this time?". With no step, it was skipped."""

    option = models.ForeignKey(Option, models.CASCADE, related_name="answers")
    member = models.ForeignKey(Member, models.CASCADE, related_name="answers")
    round = models.ForeignKey(Round, models.CASCADE, related_name="answers")
    # Set on sealed answers, which belong to the person and do not follow a seat's handover.
    owner = models.ForeignKey(Person, models.CASCADE, null=True, blank=True, related_name="+")
    # Between the steps when it is weighed together from scores on several criteria.
    step = models.FloatField(null=True, blank=True)
    scores = models.JSONField(default=dict, blank=True)
    occasion = models.JSONField(default=dict, blank=True)
    given = models.DateTimeField(default=timezone.now)
    # The version of its decision that it made, if that changed nothing but answers.
    version = models.PositiveBigIntegerField(default=0, editable=False)

    class Meta:
        constraints = (
            models.UniqueConstraint(
                fields=["option", "member"],
                condition=models.Q(owner=None),
                name="one_open_answer_each",
            ),
            models.UniqueConstraint(
                fields=["option", "member", "owner"], name="one_sealed_answer_each"
            ),
            models.CheckConstraint(
                condition=models.Q(step__range=(1, 5)), name="answer_is_on_the_scale"
            ),
        )


class RevealedAnswer(models.Model):
    """A sealed answer as it stood when the board last took ballots in.

    A sealed board reads these alone, so no one member's answers can move its order.
    """

    option = models.ForeignKey(Option, models.CASCADE, related_name="revealed_answers")
    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    step = models.FloatField()
    scores = models.JSONField(default=dict, blank=True)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["option", "member"], name="one_revealed_answer_each"),
        )


class Ranking(models.Model):
    """A member's order of a final round's finalists."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="rankings")
    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    refs = models.JSONField()

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["round", "member"], name="one_ranking_each"),
        )
