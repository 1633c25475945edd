"""What a person brought with them. Nobody else is shown any of it."""

from django.db import models

from groups.models.people import Person
from recommender.models import Item
from recommender.models.attributes import YEAR_KEY
from recommender.models.items import MAX_TITLE


class WatchlistEntry(models.Model):
    person = models.ForeignKey(Person, models.CASCADE, related_name="watchlist")
    item = models.ForeignKey("recommender.Item", models.CASCADE, related_name="+")

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["person", "item"], name="one_watchlist_entry_per_item"),
        )


class KeptFilm(models.Model):
    """An imported title that the catalogue lacks. It waits here, and never enters it."""

    person = models.ForeignKey(Person, models.CASCADE, related_name="kept_films")
    catalogue = models.ForeignKey("recommender.Catalogue", models.CASCADE, related_name="+")
    # The catalogue's revision when it was last searched for this film.
    revision = models.UUIDField()
    key = models.TextField()
    title = models.CharField(max_length=MAX_TITLE)
    aliases = models.JSONField(default=list)
    year = models.PositiveSmallIntegerField(null=True)
    imdb_id = models.CharField(max_length=16, blank=True)
    tmdb_id = models.PositiveIntegerField(null=True)
    stars = models.FloatField(null=True)
    seen = models.BooleanField()
    wanted = models.BooleanField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=["person", "key"], name="film_is_kept_once"),)

    def __str__(self) -> str:
        return self.title if self.year is None else f"{self.title} ({self.year})"

    @property
    def link(self) -> str:
        if self.imdb_id:
            return f"https://www.imdb.com/title/{self.imdb_id}/"
        as_item = Item(catalogue=self.catalogue, title=self.title, values={YEAR_KEY: self.year})
        return as_item.lookup_url


class UploadUsage(models.Model):
    """The room that an upload takes up, which counts against its address for as long as it does."""

    # Hashed with the secret key.
    address = models.CharField(max_length=64, db_index=True)
    size = models.PositiveBigIntegerField()
    # A film history is a person's, and a table is a catalogue.
    person = models.ForeignKey(Person, models.CASCADE, null=True, related_name="upload_usage")
    catalogue = models.ForeignKey(
        "recommender.Catalogue", models.CASCADE, null=True, related_name="+"
    )
