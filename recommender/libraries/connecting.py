from contextlib import closing

from django.utils.translation import gettext as _

from recommender.libraries.jellyfin import Jellyfin
from recommender.libraries.plex import Plex
from recommender.libraries.servers import Server, ServerError
from recommender.models import Library
from recommender.models.libraries import unlock

# Seconds, while somebody waits for a page, and in a sync.
BRIEFLY, PATIENTLY = 5, 60


def connect(library: Library, timeout: float = BRIEFLY) -> closing[Server]:
    if not (token := unlock(library.locked_token)):
        raise ServerError(_("Its token was stored under another secret key. Enter it again."))
    kind = Jellyfin if library.kind == Library.Kind.JELLYFIN else Plex
    return closing(kind(library.address, token, timeout))
