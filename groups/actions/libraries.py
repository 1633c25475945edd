"""Syncing a media server, and who may use it."""

import time
from collections.abc import Callable, Collection, Iterable
from functools import partial

from django.db.models import Exists, ForeignObjectRel, OuterRef, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from groups.actions import accounts
from groups.actions.changes import changing_group, outdate
from groups.models import Decision, Group
from recommender.catalogue.media import media_catalogues
from recommender.catalogue.pacing import in_batches
from recommender.learning.jobs import spawn_on_commit
from recommender.libraries.connecting import PATIENTLY, connect
from recommender.libraries.films import poster_key
from recommender.libraries.servers import Server, ServerError
from recommender.libraries.storing import store
from recommender.models import Item, Library
from recommender.models.libraries import SILENCE
from recommender.pictures.fetching import NoRoomError, fetch
from recommender.pictures.files import Source, drop_unused_pictures

SECONDS_BETWEEN_REPORTS = 1


def allow(*, library: Library, groups: Collection[Group]) -> None:
    """These groups, and no others."""
    before, after = set(library.groups.values_list("pk", flat=True)), {group.pk for group in groups}
    for group_id in sorted(before ^ after):
        with changing_group(group_id):
            Group.objects.filter(pk=group_id).update(library=library if group_id in after else None)
            Decision.objects.filter(group=group_id).update(last_call=None)
            outdate(Decision.objects.filter(group=group_id))


def disconnect(*, library: Library) -> None:
    """Of its own films, only those stay that someone's decision, list or rating holds."""
    allow(library=library, groups=())
    unused = Item.with_private.filter(private_to=library.key)
    library.delete()
    for relation in Item._meta.get_fields(include_hidden=True):
        if isinstance(relation, ForeignObjectRel):
            users = relation.field.model._base_manager
            unused = unused.exclude(Exists(users.filter(**{relation.field.name: OuterRef("pk")})))
    for ids in in_batches(list(unused.values_list("pk", flat=True))):
        Item.with_private.filter(pk__in=ids).delete()
    drop_unused_pictures()


def sync_soon(*, library: Library) -> None:
    Library.objects.filter(pk=library.pk).update(is_due=True)
    spawn_on_commit("sync_libraries", "--due")


def sync(*, key: str) -> None:
    """Unless one is under way. That one then runs again, if the library has become due."""
    row = Library.objects.filter(pk=key)
    while library := row.first():
        is_idle = Q(last_heard=None) | Q(last_heard__lt=timezone.now() - SILENCE)
        if not row.filter(is_idle).update(last_heard=timezone.now(), progress="", is_due=False):
            return
        problem = _("The sync stopped unexpectedly. The server’s log has more.")
        try:
            with connect(library, PATIENTLY) as server:
                _sync(library, server)
            problem = ""
        except (ServerError, NoRoomError) as error:
            problem = str(error)
        finally:
            row.update(last_heard=None, problem=problem)
        if not row.filter(is_due=True).exists():
            return


def _sync(library: Library, server: Server) -> None:
    """Nothing is written until every film has been read, so a failure leaves the last sync."""
    row = Library.objects.filter(pk=library.pk)
    if not (catalogues := media_catalogues().values()):
        raise ServerError(_("No catalogue has films or series as its medium."))
    identity = server.identify()
    row.update(sections=identity.sections)
    if identity.server_id != library.server_id:
        raise ServerError(_("Another server answers at that address. Enter its token."))
    if lost := set(library.picked) - set(identity.sections):
        names = ", ".join(library.sections.get(section, section) for section in lost)
        raise ServerError(_("It no longer lists %s. Pick its libraries again.") % names)
    tell = _teller(library, _("Reading films: %(done)d of %(all)d"))
    films = [film for section in library.picked for film in server.films(section, tell=tell)]
    revisions = [catalogue.revision for catalogue in catalogues]
    tell = _teller(library, _("Reading details: %(done)d of %(all)d"))
    details_of = partial(server.details_of, tell=tell)
    held = [film for each in catalogues for film in store(library, each, films, details_of)]
    row.update(synced=timezone.now())
    if revisions != [catalogue.revision for catalogue in catalogues]:
        _wake(library.groups.filter(members__presences__until__gt=timezone.now()).distinct())
    accounts.refresh_all(library, server, _teller(library, _("Accounts: %(done)d of %(all)d")))
    drop_unused_pictures()
    tell = _teller(library, _("Posters: %(done)d of %(all)d"))
    fetch(Source.LIBRARY, {poster_key(library, film): film for film in held}, server.poster, tell)


def _teller(library: Library, words: str) -> Callable[[int, int], None]:
    last_told = 0.0

    def tell(done: int, total: int) -> None:
        nonlocal last_told
        if time.monotonic() - last_told >= SECONDS_BETWEEN_REPORTS:
            last_told, progress = time.monotonic(), words % {"done": done, "all": total}
            row = Library.objects.filter(pk=library.pk)
            if not row.update(last_heard=timezone.now(), progress=progress):
                raise ServerError(_("It has been disconnected."))

    return tell


def _wake(groups: Iterable[Group]) -> None:
    for group in groups:
        with changing_group(group.pk):
            outdate(group.decisions.filter(settled=False))
