"""A group's own lists. Any member adds, and nobody but a host takes out what another added."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import chain, count
from typing import NamedTuple

from django.http import Http404
from django.utils.translation import gettext as _

from groups import access, size_limits
from groups.actions import options, starting
from groups.actions.changes import announce, call_off, changing_as, changing_input, outdate
from groups.actions.starting import Topic
from groups.errors import RefusalError
from groups.models import Decision, Group, ListEntry, Member, Option, OwnList, new_token
from groups.names import fold
from groups.options.describing import describe
from groups.options.list_items import ItemWriter
from groups.options.pasting import Proposal
from groups.state.sources import Kind, list_behind
from recommender.catalogue.media import film_catalogue
from recommender.catalogue.search import search_items
from recommender.catalogue.titles import clipped, whole_names
from recommender.models import Catalogue, Item

_DATED = re.compile(r"(.+?),? \(?((?:18|19|20)\d\d)\)?")
_ASIDE = re.compile(r" \([^()\d]*\)$")
_WORDS = {"name": "Own list", "noun": "option", "noun_plural": "options"}


class Kept(NamedTuple):
    entry: ListEntry
    is_new: bool


def make(*, member: Member, name: str, lines: Sequence[Proposal], of_films: bool) -> OwnList:
    catalogue = film_catalogue() if of_films else None
    films = _films(member, catalogue, (line.title for line in lines))
    with changing_as(member):
        return _new_list(member, name, catalogue, lines, films)


def keep(*, member: Member, decision: Decision, name: str, of_films: bool) -> OwnList:
    """Keep a decision's options, whether they were typed or came as a table."""
    table = decision.catalogue
    catalogue = film_catalogue() if of_films and table is None else None
    own = decision.options.filter(item=None, struck=False, values={})
    films = _films(member, catalogue, own.values_list("title", flat=True))
    with changing_as(member):
        if kept := list_behind(decision):
            return kept
        if not access.may_keep(decision):
            raise Http404
        typed = {option.title: option for option in own}
        lines = [Proposal(option.title, option.link) for option in typed.values()]
        if table is None:
            return _new_list(member, name, catalogue, lines, films, typed)
        own_list = _new_list(member, name, table, [], {})
        struck = decision.options.filter(struck=True, item__isnull=False).values("item")
        table.items.filter(pk__in=struck).update(offered=False)
        rows = table.items.filter(offered=True)
        ListEntry.objects.bulk_create(ListEntry(own_list=own_list, item=i) for i in rows)
        _add(member, own_list, lines, {}, typed)
        return own_list


def add(*, member: Member, own_list: OwnList, lines: Sequence[Proposal]) -> list[Kept]:
    films = _films(member, own_list.catalogue, (line.title for line in lines))
    with changing_as(member):
        return _add(member, own_list, lines, films)


def add_in_room(
    *, member: Member, decision: Decision, proposals: Sequence[Proposal]
) -> list[Option]:
    """What is suggested while choosing from a list joins it, and so can be checked."""
    with changing_input(decision):
        own_list = list_behind(decision)
        assert own_list is not None
        refs = [f"i{kept.entry.item_id}" for kept in _add(member, own_list, proposals, {})]
        return options.propose_items(member=member, decision=decision, refs=refs)


def reword(*, member: Member, entry: ListEntry, line: Proposal) -> None:
    own_list = entry.own_list
    films = _films(member, own_list.catalogue, [line.title])
    with changing_as(member), _changing(own_list):
        access.require_own_or_host(member, entry.adder_id)
        others = {fold(e.item.title): e for e in _entries(own_list) if e.item and e != entry}
        title = "" if own_list.is_of_films else _title_for(line, others)
        names = {fold(describe(words).name) for words in (line.title, entry.words)}
        if entry.item and title and len(names) == 1 and fold(title) not in others:
            ItemWriter(own_list.catalogue).write(line, entry.item, title)
            own_list.entries.filter(pk=entry.pk).update(words=line.title, link=line.link)
            return
        # Answers hold only for what was answered, so under another name it starts afresh.
        drop(entry)
        if not _add(member, own_list, [line], films)[0].is_new:
            raise RefusalError(_("There is already an option with that name."))


def remove(*, member: Member, entry: ListEntry) -> None:
    with changing_as(member), _changing(entry.own_list):
        access.require_own_or_host(member, entry.adder_id)
        drop(entry)


def delete(*, member: Member, own_list: OwnList) -> None:
    """Decisions that chose from it keep their options."""
    with changing_as(member):
        if not access.may_delete_list(member, own_list):
            access.require_host(member)
        catalogue = own_list.catalogue
        OwnList.objects.filter(pk=own_list.pk).delete()
        outdate(member.group.decisions.filter(settled=False))
        if not catalogue.listed and not Decision.objects.filter(catalogue=catalogue).exists():
            catalogue.delete()


def start(*, host: Member, own_list: OwnList, sealed: bool = False) -> Decision:
    if not own_list.entries.exists():
        raise RefusalError(_("There is nothing there to choose from."))
    catalogue = own_list.catalogue
    if own_list.is_of_films:
        source = {"kind": Kind.LIST, "id": own_list.pk}
        topic = Topic(catalogue, catalogue.question, sealed, source=source)
    else:
        topic = Topic(catalogue, own_list.name, sealed)
    return starting.start(host=host, topic=topic)


def free_name(group: Group, name: str) -> str:
    taken = {fold(own_list.name) for own_list in group.lists.all()}
    numbered = (f"{name[: size_limits.TITLE_LENGTH - 4]} {n}" for n in count(2))
    return next(each for each in chain([name], numbered) if fold(each) not in taken)


def drop(entry: ListEntry) -> None:
    """Inside a change. Its item is retired, as past decisions hold it."""
    if not entry.own_list.is_of_films:
        Item.objects.filter(pk=entry.item_id or 0).update(offered=False)
    ListEntry.objects.filter(pk=entry.pk).delete()


def _new_list(
    member: Member,
    name: str,
    catalogue: Catalogue | None,
    lines: Sequence[Proposal],
    films: Mapping[str, Item | None],
    origins: Mapping[str, Option] | None = None,
) -> OwnList:
    """The same name again, with nothing new, is a double tap."""
    others = list(member.group.lists.select_related("catalogue", "group"))
    if same := next((other for other in others if fold(other.name) == fold(name)), None):
        is_alike = same.catalogue == catalogue or not (catalogue or same.is_of_films)
        is_same = is_alike and same.name == name
        if is_same and not any(kept.is_new for kept in _add(member, same, lines, films)):
            return same
        raise RefusalError(_("You already have a list called “%s”. Choose another name.") % same)
    if len(others) >= size_limits.LISTS:
        raise RefusalError(_("A group can have %d lists. Delete one first.") % size_limits.LISTS)
    catalogue = catalogue or Catalogue.objects.create(slug=new_token(), listed=False, **_WORDS)
    announce(member.group, "list", name=member.name, title=name)
    own_list = member.group.lists.create(name=name, catalogue=catalogue, maker=member)
    _add(member, own_list, lines, films, origins)
    return own_list


def _add(
    member: Member,
    own_list: OwnList,
    lines: Sequence[Proposal],
    films: Mapping[str, Item | None],
    origins: Mapping[str, Option] | None = None,
) -> list[Kept]:
    """An entry for each line. What the list already has is passed over."""
    entries, kept = _entries(own_list), []
    writer = None if own_list.is_of_films else ItemWriter(own_list.catalogue)
    taken = {fold(e.item.title if writer and e.item else str(e)): e for e in entries}
    retired = own_list.catalogue.items.filter(offered=False) if writer else ()
    returning = {fold(item.title): item for item in retired}
    with _changing(own_list):
        for line in lines:
            item = films.get(line.title)
            title = _title_for(line, taken) if writer else str(item or _whole(line.title))
            if is_new := fold(title) not in taken:
                origin = (origins or {}).get(line.title)
                earlier = returning.get(fold(title)) or Item()
                taken[fold(title)] = own_list.entries.create(
                    item=writer.write(line, earlier, title) if writer else item,
                    words=line.title,
                    link=line.link,
                    adder_id=origin.proposer_id if origin else member.pk,
                    origin=origin,
                )
            kept.append(Kept(taken[fold(title)], is_new))
        if len(taken) > size_limits.LIST_ENTRIES:
            raise RefusalError(_("A list can hold %d entries.") % size_limits.LIST_ENTRIES)
        if sum(entry.item_id is None for entry in taken.values()) > size_limits.PROPOSALS // 2:
            raise RefusalError(_("Too many of those are films that we do not know."))
    return kept


def _title_for(line: Proposal, taken: Mapping[str, ListEntry]) -> str:
    """A namesake that says something else, as a second branch does, goes by its whole line."""
    name = _whole(describe(line.title).name)
    twin = taken.get(fold(name))
    if twin is None or fold(line.title) in (fold(name), fold(twin.words)):
        return name
    return clipped(line.title, size_limits.TITLE_LENGTH)


def _whole(name: str) -> str:
    if len(name) > size_limits.TITLE_LENGTH:
        said = {"name": clipped(name, 40), "most": size_limits.TITLE_LENGTH}
        raise RefusalError(_("The name “%(name)s” is over %(most)d characters.") % said)
    return name


def _entries(own_list: OwnList) -> list[ListEntry]:
    return list(own_list.entries.select_related("item"))


def _films(
    member: Member, catalogue: Catalogue | None, titles: Iterable[str]
) -> dict[str, Item | None]:
    """Looked up before the change begins. A list's own catalogue has no films to find."""
    if catalogue is None or not catalogue.listed:
        return {}
    return {title: _film(member, catalogue, title) for title in titles}


def _film(member: Member, catalogue: Catalogue, words: str) -> Item | None:
    """Of namesakes, the best known. The list shows its year, so a wrong one can be put right."""
    words = _ASIDE.sub("", words)
    dated = _DATED.fullmatch(words)
    for item in search_items(catalogue, words, library=member.group.library_id or ""):
        names = whole_names([item.title, *item.aliases, re.sub("^(The|An?) ", "", item.title)])
        is_of_the_year = dated and abs(int(dated[2]) - (item.year or 0)) <= 1
        if names & whole_names([words, dated[1]] if dated and is_of_the_year else [words]):
            return item
    return None


@contextmanager
def _changing(own_list: OwnList) -> Iterator[None]:
    yield
    if not own_list.is_of_films:
        own_list.catalogue.revise()
    deciding = own_list.group.decisions.filter(catalogue=own_list.catalogue_id, settled=False)
    outdate(deciding)
    for decision in deciding.filter(last_call__item__offered=False):
        call_off(decision)
