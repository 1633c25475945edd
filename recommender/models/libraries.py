import secrets
from base64 import urlsafe_b64encode
from datetime import timedelta
from urllib.parse import quote, urlencode

from cryptography.fernet import Fernet, InvalidToken
from django.db import models
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy as _

from recommender.models.items import Item

# A sync that has said nothing for this long has died.
SILENCE = timedelta(minutes=3)


def new_key() -> str:
    return secrets.token_hex(16)


def lock(token: str) -> str:
    """Backups hold the database without the server's secret key, and so no usable token."""
    return _cipher().encrypt(token.encode()).decode()


def unlock(locked: str) -> str:
    """Empty if another secret key locked it."""
    try:
        return _cipher().decrypt(locked).decode()
    except InvalidToken:
        return ""


def _cipher() -> Fernet:
    return Fernet(urlsafe_b64encode(salted_hmac("tokens", "", algorithm="sha256").digest()))


class Library(models.Model):
    """A media server, with those of its libraries that the operator picked."""

    class Kind(models.TextChoices):
        JELLYFIN = "jellyfin", "Jellyfin"
        PLEX = "plex", "Plex"

    # Random, so that a later server never inherits a deleted one's private films.
    key = models.CharField(primary_key=True, max_length=32, default=new_key, editable=False)
    kind = models.CharField(_("kind"), max_length=10, choices=Kind, default=Kind.JELLYFIN)
    address = models.CharField(
        _("address"),
        max_length=200,
        help_text=_("As this server reaches it, such as http://192.168.1.5:8096."),
    )
    public_address = models.CharField(
        _("address for members"),
        max_length=200,
        blank=True,
        help_text=_("Only if phones open Jellyfin at another address."),
    )
    locked_token = models.TextField(editable=False)
    name = models.CharField(max_length=100, editable=False)
    server_id = models.CharField(max_length=100, editable=False)
    # Names by id.
    sections = models.JSONField(default=dict, editable=False)
    picked = models.JSONField(default=list, editable=False)
    synced = models.DateTimeField(null=True, editable=False)
    problem = models.TextField(editable=False)
    # While a sync runs.
    last_heard = models.DateTimeField(null=True, editable=False)
    progress = models.TextField(editable=False)
    is_due = models.BooleanField(default=False, editable=False)

    class Meta:
        verbose_name = _("Jellyfin or Plex server")
        verbose_name_plural = _("Jellyfin and Plex")

    def __str__(self) -> str:
        return f"{self.get_kind_display()} {self.name}".strip()

    @property
    def is_syncing(self) -> bool:
        return self.last_heard is not None and self.last_heard > timezone.now() - SILENCE

    def link_to(self, remote_id: str) -> str:
        """The film's page, where it can be played."""
        if self.kind == self.Kind.JELLYFIN:
            film = urlencode({"id": remote_id, "serverId": self.server_id})
            return f"{self.public_address or self.address}/web/#/details?{film}"
        film = urlencode({"key": f"/library/metadata/{remote_id}"})
        return f"https://app.plex.tv/desktop/#!/server/{quote(self.server_id)}/details?{film}"


class Holding(models.Model):
    """A library's copy of a film."""

    library = models.ForeignKey(Library, models.CASCADE, related_name="holdings")
    item = models.ForeignKey(Item, models.CASCADE, related_name="+")
    remote_id = models.CharField(max_length=100)
    # Of further copies, such as one in 4K.
    other_ids = models.JSONField(default=list)
    # What had to be asked for film by film, under the stamp of the listing that it was for.
    details = models.JSONField(default=dict)
    # The name of its file, which nobody can guess.
    poster = models.CharField(max_length=32, blank=True, db_index=True)
    # What the catalogue's item lacks. It is kept here so that other groups do not see it.
    values = models.JSONField(default=dict)
    pitch = models.CharField(max_length=300, blank=True)

    class Meta:
        constraints = (models.UniqueConstraint(fields=("library", "item"), name="one_copy_each"),)

    def __str__(self) -> str:
        return self.remote_id
