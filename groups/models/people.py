import hashlib
import secrets

from django.db import models
from django.utils import timezone

BROWSER_COOKIE = "middleground"
AGENT_LENGTH = 300


def new_token() -> str:
    return secrets.token_urlsafe(16)


def digest(token: str) -> str:
    """Tokens are random, not chosen, so a fast hash is enough to store in their place."""
    return hashlib.sha256(token.encode()).hexdigest()


class Person(models.Model):
    """Someone known by a cookie, with no account."""

    created = models.DateTimeField(default=timezone.now)
    # Goes into their personal links, so a new one gives each browser a new link.
    link_salt = models.CharField(max_length=32, blank=True)
    # As they last gave it. A trip keeps its own copy, as a limit.
    home = models.JSONField(null=True, blank=True)
    home_is_private = models.BooleanField(default=True)
    # Its code. Empty follows their home.
    currency = models.CharField(max_length=3, blank=True)


class Browser(models.Model):
    person = models.ForeignKey(Person, models.CASCADE, related_name="browsers")
    digest = models.CharField(max_length=64, unique=True)
    # As it introduced itself, so that its owner can tell their devices apart.
    agent = models.CharField(max_length=AGENT_LENGTH, blank=True)
    last_seen = models.DateTimeField(default=timezone.now)


class PersonalLink(models.Model):
    """A way back in from any browser. Making one never voids another."""

    person = models.ForeignKey(Person, models.CASCADE, related_name="links")
    digest = models.CharField(max_length=64, unique=True)


class Rating(models.Model):
    """A lasting opinion of something seen or visited. It teaches taste and is not a vote."""

    person = models.ForeignKey(Person, models.CASCADE, related_name="ratings")
    item = models.ForeignKey("recommender.Item", models.PROTECT, related_name="+")
    # A float, as half stars fall between the steps. Empty means seen, with no opinion.
    step = models.FloatField(null=True, blank=True)
    # As its owner gave it, out of five.
    stars = models.FloatField(null=True, blank=True)
    given = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["person", "item"], name="one_rating_per_item"),
            models.CheckConstraint(
                condition=models.Q(step__range=(1, 5)), name="rating_is_on_the_scale"
            ),
        )
