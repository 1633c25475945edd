import math
from typing import Any

from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext_lazy as _

from recommender.catalogue.translating import translated
from recommender.models.catalogues import Catalogue
from recommender.negotiation.validators import validate_nudges, validate_usual_limits

YEAR_KEY = "year"
MONTHS = 12
SCALE_BOTTOM, SCALE_TOP = 1, 10
# Scales are judgements, so only a value this far from their middle, or from another, is spoken of.
SCALE_MIDDLE, SCALE_MARKED, SCALE_APART = 5.5, 1.5, 3


class Attribute(models.Model):
    """A typed fact that a catalogue's items can have, and how to speak of it."""

    class Kind(models.TextChoices):
        NUMBER = "number", _("a number")
        RANGE = "range", _("a range of numbers")
        CHOICE = "choice", _("one name")
        TAGS = "tags", _("a list of names")
        MONTHLY = "monthly", _("twelve numbers, January first")
        PLACE = "place", _("a latitude and a longitude")

    class ShownAs(models.TextChoices):
        PLAIN = "plain", _("plain: 24 °C")
        DURATION = "duration", _("minutes: 1 h 52")
        MONEY = "money", _("money: about €80 a day")
        AGE = "age", _("youngest age: 12+")
        YEAR = "year", _("year: 2021")
        YES_NO = "yes_no", _("yes (1) or no (0)")
        SCALE = "scale", _("a scale from 1 to 10")

    catalogue = models.ForeignKey(
        Catalogue, models.CASCADE, related_name="attributes", verbose_name=_("catalogue")
    )
    key = models.SlugField(_("key"), max_length=40)
    label = models.CharField(_("label"), max_length=60)
    kind = models.CharField(_("kind"), max_length=10, choices=Kind)
    shown_as = models.CharField(
        _("shown as"), max_length=10, choices=ShownAs, default=ShownAs.PLAIN
    )
    unit = models.CharField(
        _("unit"),
        max_length=30,
        blank=True,
        help_text=_("“°C”. For money, the currency and then the period: “€ a day”."),
    )
    less_word = models.CharField(
        _("word for less"), max_length=30, blank=True, help_text=_("“shorter”")
    )
    more_word = models.CharField(
        _("word for more"), max_length=30, blank=True, help_text=_("“longer”")
    )
    phrase = models.CharField(
        _("phrase"),
        max_length=80,
        blank=True,
        help_text=_("For reasons: “films by {value}”. For a scale, what a high one is: “silly”."),
    )
    preferred = models.SmallIntegerField(
        _("people usually want"),
        choices=((-1, _("less")), (1, _("more"))),
        null=True,
        blank=True,
        help_text=_("Left blank: less for money, minutes and distance, more for years."),
    )
    drawback = models.CharField(
        _("drawback"),
        max_length=80,
        blank=True,
        help_text=_("For the unwanted end: “Pricier than most”, “Wet {months}”."),
    )
    usual_limits = models.JSONField(
        _("usual limits"),
        default=list,
        blank=True,
        validators=(validate_usual_limits,),
        help_text=_('Offered in one tap: [{"min": 22, "word": "warm"}] or [{"not": "Horror"}].'),
    )
    nudges = models.JSONField(
        _("nudges"),
        default=list,
        blank=True,
        validators=(validate_nudges,),
        help_text=_('By occasion: [{"when": "company:children", "name": "Horror", "steps": -1}].'),
    )
    on_card = models.BooleanField(_("shown on cards"), default=True)
    shapes_taste = models.BooleanField(_("shapes taste"), default=True)
    position = models.PositiveSmallIntegerField(_("position"), default=0)

    class Meta:
        ordering = ("position", "pk")
        verbose_name = _("attribute")
        verbose_name_plural = _("attributes")
        constraints = (
            models.UniqueConstraint(fields=("catalogue", "key"), name="attribute_key_is_unique"),
            models.CheckConstraint(
                condition=~models.Q(key=YEAR_KEY) | models.Q(kind="number", shown_as="year"),
                name="year_key_is_a_year",
                violation_error_message=_("The key “year” is kept for a number shown as a year."),
            ),
        )

    def __str__(self) -> str:
        return self.label

    @property
    def currency(self) -> str:
        """For money: "€", from the unit "€ a day"."""
        return self.unit.partition(" ")[0]

    @property
    def is_a_choice_of_numbers(self) -> bool:
        """With "2-4 players" the group chooses. With "40-70 min" it gets what comes."""
        return self.kind == self.Kind.RANGE and self.shown_as == self.ShownAs.PLAIN

    @property
    def short_phrase(self) -> str:
        """Without the noun that it starts with: "by {value}". Otherwise, the value alone."""
        rest = self.phrase.removeprefix(f"{self.catalogue.noun_plural} ")
        return "{value}" if rest == self.phrase else rest

    @property
    def is_a_scale(self) -> bool:
        return self.kind == self.Kind.NUMBER and self.shown_as == self.ShownAs.SCALE

    def clean(self) -> None:
        # A form gives None for an emptied JSON field.
        self.usual_limits, self.nudges = self.usual_limits or [], self.nudges or []
        if self.phrase and "{value}" not in self.phrase and not self.is_a_scale:
            raise ValidationError({"phrase": _("Put {value} where the value goes.")})
        if self.shapes_taste and self.kind == self.Kind.PLACE:
            raise ValidationError({"shapes_taste": _("Coordinates cannot shape taste.")})

    @property
    def usual_direction(self) -> int:
        """-1 if people usually want less of it, 1 if more, 0 if there is no telling."""
        if self.preferred:
            return self.preferred
        costs = (self.ShownAs.MONEY, self.ShownAs.DURATION)
        if self.kind == self.Kind.PLACE or self.shown_as in costs:
            return -1
        return int(self.shown_as == self.ShownAs.YEAR)

    @property
    def shown_label(self) -> str:
        return self.say(self.label)

    @property
    def shown_unit(self) -> str:
        return self.say(self.unit)

    def say(self, word: str) -> str:
        """One of its words or values, for the reader. A group's own table stays as typed."""
        if (known := translated(word)) == word:
            return word
        return known if hasattr(self, "catalogue") and self.catalogue.listed else word

    def describe(self, value: str) -> str:
        """Name the items that have this value: "films by Agnès Varda"."""
        phrase = self.phrase or "{value}"
        whole = phrase.replace("{value}", value)
        # Translated whole where possible, since words change to agree with their noun.
        if (known := self.say(whole)) != whole:
            return known
        return self.say(phrase).replace("{value}", self.say(value))

    def accepts(self, value: Any) -> bool:
        """Whether a stored value is of this attribute's kind."""
        match self.kind:
            case self.Kind.NUMBER:
                return self._accepts_number(value)
            case self.Kind.RANGE:
                return _is_number(value) or _is_range(value)
            case self.Kind.CHOICE:
                return _is_name(value)
            case self.Kind.TAGS:
                return isinstance(value, list) and all(map(_is_name, value))
            case self.Kind.MONTHLY:
                return _has_length(value, MONTHS) and all(map(self._accepts_number, value))
            case _:
                return _is_place(value)

    def _accepts_number(self, value: Any) -> bool:
        if self.shown_as == self.ShownAs.SCALE:
            return _is_number(value) and SCALE_BOTTOM <= value <= SCALE_TOP
        return _is_number(value) and (self.shown_as != self.ShownAs.YES_NO or value in (0, 1))


def _is_number(value: Any) -> bool:
    return type(value) in (int, float) and math.isfinite(value)


def _is_name(value: Any) -> bool:
    return isinstance(value, str) and bool(value.strip())


def _has_length(value: Any, length: int) -> bool:
    return isinstance(value, list) and len(value) == length


def _is_range(value: Any) -> bool:
    """Its top is None if it has none."""
    if not (_has_length(value, 2) and _is_number(value[0])):
        return False
    return value[1] is None or (_is_number(value[1]) and value[0] <= value[1])


def ends_of(value: Any) -> tuple[float, float | None]:
    """Of a range. A single number is one too, so that a column of numbers can become ranges."""
    return (value[0], value[1]) if isinstance(value, list) else (value, value)


def _is_place(value: Any) -> bool:
    if not (_has_length(value, 2) and all(map(_is_number, value))):
        return False
    return bool(abs(value[0]) <= 90 and abs(value[1]) <= 180)
