from uuid import UUID, uuid4

from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext_lazy as _


def validate_lookup_url(template: str) -> None:
    if not template.startswith(("https://", "http://")) or "{query}" not in template:
        raise ValidationError(_("Give a web address with {query} where the item's name goes."))


class Medium(models.TextChoices):
    FILM = "film", _("films")
    SERIES = "series", _("series")


class CatalogueQuerySet(models.QuerySet["Catalogue"]):
    def of_places(self) -> "CatalogueQuerySet":
        return self.listed().filter(attributes__kind="place").distinct()

    def listed(self) -> "CatalogueQuerySet":
        return self.filter(listed=True)

    def count_a_batch(self) -> None:
        self.update(fetch_batch=models.F("fetch_batch") + 1)


class Catalogue(models.Model):
    """One kind of thing that groups choose between, and the words used for it."""

    slug = models.SlugField(_("slug"), unique=True)
    name = models.CharField(_("name"), max_length=60)
    noun = models.CharField(_("noun"), max_length=40, help_text=_("“film”"))
    noun_plural = models.CharField(_("plural noun"), max_length=40, help_text=_("“films”"))
    invitation = models.CharField(_("invitation"), max_length=60, help_text=_("“Pick a film”"))
    question = models.CharField(_("question"), max_length=100, help_text=_("“Which film?”"))
    seen_label = models.CharField(_("seen label"), max_length=40, help_text=_("“Seen it”"))
    emoji = models.CharField(_("emoji"), max_length=16, blank=True)
    lookup_url = models.CharField(
        _("lookup address"),
        max_length=300,
        blank=True,
        validators=[validate_lookup_url],
        help_text=_("Where to read more about an item. {query} stands for its name."),
    )
    medium = models.CharField(
        _("medium"),
        max_length=10,
        choices=Medium,
        blank=True,
        help_text=_("Which titles of TMDB, media servers and people’s exports belong here."),
    )
    position = models.PositiveSmallIntegerField(_("position"), default=0)
    # Random rather than counted: a rolled-back count would come round again with other content.
    revision = models.UUIDField(_("revision"), default=uuid4, editable=False)
    # Counts the changes that need no new shelf: pictures, TMDB's values and titles from Wikidata.
    fetch_batch = models.PositiveIntegerField(default=0, editable=False)
    # An unlisted catalogue is one group's own table, reached only through its decision.
    listed = models.BooleanField(default=True, editable=False)

    objects = CatalogueQuerySet.as_manager()

    class Meta:
        ordering = ("position", "name")
        verbose_name = _("catalogue")
        verbose_name_plural = _("catalogues")
        constraints = (
            models.UniqueConstraint(
                fields=("medium",),
                condition=~models.Q(medium=""),
                name="one_catalogue_a_medium",
                violation_error_message=_("Another catalogue has that medium."),
            ),
        )

    def __str__(self) -> str:
        return self.name

    @property
    def version(self) -> tuple[UUID, int]:
        """Changes whenever any item's values may have."""
        return self.revision, self.fetch_batch

    def revise(self) -> None:
        """Tell every process that the items or attributes changed. Call it after changing them."""
        self.revision = uuid4()
        self.save(update_fields=["revision"])

    def next_batch(self) -> int:
        """Inside a transaction. Shelves catch up by reading only the items with this number."""
        Catalogue.objects.filter(pk=self.pk).count_a_batch()
        self.refresh_from_db(fields=["fetch_batch"])
        return self.fetch_batch

    def latest_model_id(self) -> int | None:
        """The model that a new round should use; None means content alone."""
        return self.trained_models.order_by("-pk").values_list("pk", flat=True).first()


class LoadedStarter(models.Model):
    """Marks a starter catalogue as loaded, so that deleting or renaming it lasts."""

    slug = models.SlugField(primary_key=True)
    # Later editions add to it, once each.
    edition = models.PositiveSmallIntegerField(default=1)
    # Its trained model knows nothing of what the last edition added.
    is_training_due = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.slug
