from typing import TYPE_CHECKING, Any, NamedTuple
from urllib.parse import quote_plus

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator, RegexValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from recommender.catalogue.titles import fold
from recommender.emblems.emblem import validate_emblem
from recommender.models.attributes import YEAR_KEY
from recommender.models.catalogues import Catalogue

if TYPE_CHECKING:
    TextField = models.TextField[str, str]
else:
    TextField = models.TextField

LEAST_RENOWN, MOST_RENOWN = 1, 10
MAX_TITLE = 300


def own_values(values: dict[str, Any], tmdb_values: dict[str, Any]) -> dict[str, Any]:
    """Without those from TMDB, which may be neither passed on nor learned from."""
    return {key: value for key, value in values.items() if tmdb_values.get(key) != value}


class SearchKeyField(TextField):
    """An item's folded title and aliases, one a line, filled in as the row is written."""

    def pre_save(self, model_instance: Any, add: bool) -> str:
        names = [model_instance.title, *model_instance.aliases]
        key = "\n".join(dict.fromkeys(map(fold, names)))
        setattr(model_instance, self.attname, key)
        return key


class Copy(NamedTuple):
    """Where one group can play an item."""

    server: str
    link: str
    poster: str


class PublicItems(models.Manager["Item"]):
    def get_queryset(self) -> models.QuerySet["Item"]:
        return super().get_queryset().filter(private_to="")


class Item(models.Model):
    """A film, a destination or anything else in a catalogue."""

    catalogue = models.ForeignKey(
        Catalogue, models.CASCADE, related_name="items", verbose_name=_("catalogue")
    )
    title = models.CharField(_("title"), max_length=MAX_TITLE)
    aliases = models.JSONField(_("also known as"), default=list, blank=True)
    pitch = models.CharField(_("pitch"), max_length=300, blank=True)
    emblem = models.CharField(
        _("emblem"),
        max_length=80,
        blank=True,
        validators=[validate_emblem],
        help_text=_("A motif, its ground and its ink, such as “shark-fin navy white”."),
    )
    renown = models.FloatField(
        _("renown"),
        default=5,
        validators=[MinValueValidator(LEAST_RENOWN), MaxValueValidator(MOST_RENOWN)],
        help_text=_("From 1, obscure, to 10, known to everyone."),
    )
    # By attribute key. A missing key means "unknown".
    values = models.JSONField(_("values"), default=dict, blank=True)
    offered = models.BooleanField(
        _("offered"),
        default=True,
        help_text=_("Untick to retire it. Past decisions and ratings keep it."),
    )
    movielens_id = models.PositiveIntegerField(_("MovieLens id"), null=True, blank=True)
    imdb_id = models.CharField(_("IMDb id"), max_length=16, blank=True)
    tmdb_id = models.PositiveIntegerField(_("TMDB id"), null=True, blank=True)
    wikidata_id = models.CharField(
        _("Wikidata id"),
        max_length=16,
        blank=True,
        validators=[RegexValidator(r"\AQ[0-9]+\Z", _("Give an id such as Q25188."))],
    )
    added_from_wikidata = models.DateTimeField(
        _("added from Wikidata"), null=True, blank=True, editable=False
    )
    search_key = SearchKeyField(editable=False, blank=True)
    # TMDB's data is kept only for a while: a poster's path, and a copy of each value from it.
    poster = models.CharField(max_length=100, blank=True, editable=False)
    tmdb_values = models.JSONField(default=dict, blank=True, editable=False)
    tmdb_checked = models.DateTimeField(null=True, blank=True, editable=False)
    # The catalogue's batch that last changed those, or that added it.
    fetch_batch = models.PositiveIntegerField(default=0, editable=False)
    takes_wikipedia_picture = models.BooleanField(
        _("use Wikipedia’s picture"), default=True, help_text=_("Untick if it is the wrong one.")
    )
    # Its "url", whether it "is_free", and any "credit" that its licence asks for.
    wikipedia_picture = models.JSONField(default=dict, blank=True, editable=False)
    # When to look for its article again. Never having looked, it is due.
    wikipedia_due = models.DateTimeField(null=True, blank=True, editable=False)
    # The key of the one library that knows it.
    private_to = models.CharField(max_length=32, blank=True, editable=False)

    # The default leaves out libraries' own films, so that a new query cannot leak them.
    objects = PublicItems()
    with_private = models.Manager["Item"]()

    # Set on instances that are read for a group with a library.
    copy: Copy | None = None

    class Meta:
        indexes = (models.Index(fields=("catalogue", "fetch_batch")),)
        verbose_name = _("item")
        verbose_name_plural = _("items")
        constraints = (
            models.UniqueConstraint(
                fields=("catalogue", "movielens_id"), name="movielens_id_is_unique"
            ),
            models.CheckConstraint(
                condition=models.Q(renown__range=(LEAST_RENOWN, MOST_RENOWN)),
                name="renown_is_on_its_scale",
            ),
        )

    def __str__(self) -> str:
        return self.title if self.year is None else f"{self.title} ({self.year})"

    @property
    def year(self) -> int | None:
        year = self.values.get(YEAR_KEY)
        return int(year) if isinstance(year, int | float) else None

    @property
    def own_values(self) -> dict[str, Any]:
        return own_values(self.values, self.tmdb_values)

    @property
    def lookup_url(self) -> str:
        """Where to read more about it, or "". In a list, select the catalogue with the items."""
        query = self.title if self.year is None else f"{self.title} {self.year}"
        return self.catalogue.lookup_url.replace("{query}", quote_plus(query))

    def clean(self) -> None:
        if self.catalogue_id is not None and (faults := self._value_faults()):
            raise ValidationError(faults)

    def _value_faults(self) -> list[str]:
        declared = {attribute.key: attribute for attribute in self.catalogue.attributes.all()}
        faults = []
        for key, value in self.values.items():
            if (attribute := declared.get(key)) is None:
                faults.append(_("This catalogue has no attribute “%(key)s”.") % {"key": key})
            elif not attribute.accepts(value):
                words = {"label": attribute.label, "kind": attribute.get_kind_display()}
                faults.append(_("%(label)s must be %(kind)s.") % words)
        return faults
