"""The operator's switch for Wikipedia and Wikidata."""

import re

from django.core.exceptions import ValidationError
from django.core.validators import URLValidator, validate_email
from django.db import models
from django.utils.translation import gettext_lazy as _


def validate_contact(contact: str) -> None:
    """It goes between the brackets of a User-Agent header."""
    problem = _("Give one email address, or one web address that starts with https://.")
    if not re.fullmatch(r"[!-~]+", contact) or re.search(r"[()<>\\;]", contact):
        raise ValidationError(problem)
    try:
        (URLValidator(["http", "https"]) if "://" in contact else validate_email)(contact)
    except ValidationError:
        raise ValidationError(problem) from None


class WikipediaSettings(models.Model):
    """One row at most. Until it is saved, it is off."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1, editable=False)
    is_on = models.BooleanField(
        _("Get pictures and new titles from Wikipedia"),
        default=False,
        help_text=_(
            "This server fetches posters and photographs of places, keeps up to 1 GB of them, and "
            "adds new releases each week. Members can look up titles that it lacks. Most posters "
            "are not openly licensed: Wikipedia shows them as fair use, which gives you no right "
            "to them. Turning this off deletes the pictures, and keeps the titles."
        ),
    )
    contact = models.CharField(
        _("Your contact address"),
        max_length=200,
        blank=True,
        validators=[validate_contact],
        help_text=_("An email or web address. Wikimedia asks for one with every request."),
    )
    free_only = models.BooleanField(
        _("Take openly licensed pictures only"),
        default=False,
        help_text=_("Places get photographs. Nearly all posters are deleted, or never fetched."),
    )
    # From a Retry-After, which every process obeys.
    resting_until = models.DateTimeField(null=True, editable=False)
    releases_checked = models.DateTimeField(null=True, editable=False)
    # Of the last run.
    problem = models.TextField(editable=False)

    class Meta:
        verbose_name = verbose_name_plural = _("pictures and new titles")
        constraints = (models.CheckConstraint(condition=models.Q(id=1), name="one_wikipedia"),)

    def __str__(self) -> str:
        return "Wikipedia"

    @classmethod
    def current(cls) -> "WikipediaSettings":
        return cls.objects.first() or cls()
