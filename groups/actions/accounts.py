"""Members' own accounts on a media server: what they have played counts as seen."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Semaphore

from django.utils.translation import gettext as _

from groups.actions.ratings import mark_seen
from groups.errors import RefusalError
from groups.models import LinkedAccount, Member, Person
from recommender.catalogue.pacing import in_batches
from recommender.libraries.connecting import connect
from recommender.libraries.servers import Code, NotSharedError, Server, ServerError
from recommender.models import Library
from recommender.models.libraries import lock, unlock

# A server that hangs may hold up this many requests, and no more.
_waiting = Semaphore(2)


def new_code(*, library: Library) -> Code:
    with _asking(library) as server:
        return server.new_code()


def link(*, person: Person, library: Library, secret: str) -> int | None:
    """How many films they have played there, or None if the code has not been typed yet."""
    with _asking(library) as server:
        if (account := server.account_for(secret, library.server_id)) is None:
            return None
        facts = {"locked_account": lock(account), "is_refused": False}
        linked, _is_new = person.accounts.update_or_create(library=library, defaults=facts)
        return _note_played(linked, library, server)


def unlink(*, person: Person, library: Library) -> None:
    person.accounts.filter(library=library).delete()


def refresh_all(library: Library, server: Server, tell: Callable[[int, int], None]) -> None:
    """One member's lapsed account is their own affair, and stops nobody else's."""
    linked = LinkedAccount.objects.filter(library=library)
    entitled = Member.objects.seated().filter(group__library=library).values("person")
    linked.exclude(person__in=entitled).delete()
    for done, account in enumerate(everyone := list(linked.select_related("person"))):
        tell(done, len(everyone))
        try:
            _note_played(account, library, server)
        except ServerError:
            linked.filter(pk=account.pk).update(is_refused=True)
        else:
            linked.filter(pk=account.pk).update(is_refused=False)


def _note_played(linked: LinkedAccount, library: Library, server: Server) -> int:
    if not (account := unlock(linked.locked_account)):
        raise ServerError
    played, person = _played(library, server, account), linked.person
    held = library.holdings.values_list("item", "remote_id", "other_ids")
    items = {item for item, first, others in held if not played.isdisjoint([first, *others])}
    for ids in in_batches(items - set(person.ratings.values_list("item", flat=True))):
        mark_seen(person=person, item_ids=ids)
    return len(items)


def _played(library: Library, server: Server, account: str) -> set[str]:
    """Libraries are shared one by one. Only if all refuse the account has it lapsed."""
    played, refusals = set(), []
    for section in library.picked:
        try:
            played |= {film.remote_id for film in server.films(section, account)}
        except NotSharedError as refusal:
            refusals.append(refusal)
    if refusals and len(refusals) == len(library.picked):
        raise refusals[0]
    return played


@contextmanager
def _asking(library: Library) -> Iterator[Server]:
    if not _waiting.acquire(blocking=False):
        raise RefusalError(_("Someone else is linking an account. Try again in a moment."))
    try:
        with connect(library) as server:
            yield server
    except ServerError as error:
        raise RefusalError(f"{library.get_kind_display()}: {error}") from None
    finally:
        _waiting.release()
