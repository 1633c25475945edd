"""What a group really has to choose from."""

from django.db import models
from django.urls import reverse

from groups import size_limits
from groups.models.decisions import Option
from groups.models.groups import Group, Member
from groups.models.people import Person


class OwnList(models.Model):
    """A list of films narrows their catalogue. Any other list has a catalogue to itself."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="lists")
    name = models.CharField(max_length=size_limits.TITLE_LENGTH)
    catalogue = models.ForeignKey("recommender.Catalogue", models.PROTECT, related_name="+")
    maker = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ("pk",)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("list", args=[self.group.key, self.pk])

    @property
    def is_of_films(self) -> bool:
        return self.catalogue.listed


class ListEntry(models.Model):
    own_list = models.ForeignKey(OwnList, models.CASCADE, related_name="entries")
    # None for a film that the catalogue lacks.
    item = models.ForeignKey("recommender.Item", models.PROTECT, null=True, related_name="+")
    # As typed. A table's row has none.
    words = models.CharField(max_length=size_limits.LINE_LENGTH, blank=True)
    link = models.URLField(max_length=size_limits.LINK_LENGTH, blank=True)
    adder = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    # The option that it was kept from, whose answers still tell of taste.
    origin = models.ForeignKey(Option, models.SET_NULL, null=True, related_name="kept_as")

    def __str__(self) -> str:
        return str(self.item or self.words)


class LinkedAccount(models.Model):
    """A person's own account on a media server."""

    person = models.ForeignKey(Person, models.CASCADE, related_name="accounts")
    library = models.ForeignKey("recommender.Library", models.CASCADE, related_name="+")
    locked_account = models.TextField()
    is_refused = models.BooleanField(default=False)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["person", "library"], name="one_account_each"),
        )
