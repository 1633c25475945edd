from django.db import models

from groups.models.decisions import Decision
from groups.models.groups import Member
from groups.models.people import Person
from recommender.engine.taste.features import Feature
from recommender.negotiation.favourites import Named


class Participation(models.Model):
    """How a member takes part in one decision. All of it is open; with no row, nothing is set."""

    decision = models.ForeignKey(Decision, models.CASCADE, related_name="participations")
    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    is_away = models.BooleanField(default=False)
    # Not by a host's hand, which never takes out what is secret.
    chose_to_sit_out = models.BooleanField(default=False)
    # The seat has moved, and any private limits from before hold until its holder says otherwise.
    owes_private_limits = models.BooleanField(default=False)
    is_easy = models.BooleanField(default=False)
    # They have said "I'm in" to the outcome.
    is_in = models.BooleanField(default=False)
    has_booked = models.BooleanField(default=False)
    # The numbers of a plan's slots that they cannot attend.
    absences = models.JSONField(default=list, blank=True)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["decision", "member"], name="one_participation_each"),
        )


class StatedFavourites(models.Model):
    """What a person said that they love, before their cards. Empty if they skipped it."""

    decision = models.ForeignKey(Decision, models.CASCADE, related_name="favourites")
    person = models.ForeignKey(Person, models.CASCADE, related_name="favourites")
    # Ids, which may be another catalogue's.
    items = models.JSONField(default=list, blank=True)
    # Lists of [attribute key, tag].
    loves = models.JSONField(default=list, blank=True)
    avoids = models.JSONField(default=list, blank=True)

    class Meta:
        constraints = (
            models.UniqueConstraint(
                fields=["decision", "person"], name="favourites_are_stated_once"
            ),
        )

    @property
    def named(self) -> Named:
        loves, avoids = (tuple(Feature(*tag) for tag in tags) for tags in (self.loves, self.avoids))
        return Named(tuple(self.items), loves, avoids)


class Weighing(models.Model):
    """How much each criterion matters to a person. Only they see it."""

    decision = models.ForeignKey(Decision, models.CASCADE, related_name="weighings")
    person = models.ForeignKey(Person, models.CASCADE, related_name="+")
    weights = models.JSONField()

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["decision", "person"], name="one_weighing_each"),
        )


class Fare(models.Model):
    """What a person says it costs them to get somewhere. Only they see it; we invent none."""

    decision = models.ForeignKey(Decision, models.CASCADE, related_name="fares")
    item = models.ForeignKey("recommender.Item", models.CASCADE, related_name="+")
    person = models.ForeignKey(Person, models.CASCADE, related_name="+")
    amount = models.FloatField()
    # Its code. Empty is the catalogue's.
    currency = models.CharField(max_length=3, blank=True)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["decision", "item", "person"], name="one_fare_each"),
        )
