"""The limits that a member is offered, and those that they have."""

from dataclasses import dataclass, replace

from groups.models import KeptLimit, Limit, Member
from groups.ranking.eligibility import Eligibility
from groups.ranking.tally import Tally
from groups.ranking.viewer import Viewer
from recommender.catalogue.shelf import Shelf
from recommender.models import Attribute
from recommender.negotiation.cities import City
from recommender.negotiation.limits.chips import Chips, first_limits, in_units, usual_limits
from recommender.negotiation.limits.conditions import Condition, is_money
from recommender.negotiation.units import Units
from recommender.negotiation.wording import describe_condition
from recommender.tmdb.services import is_service


@dataclass(frozen=True)
class Chip:
    token: str
    words: str
    is_private: bool = False
    is_kept: bool = False
    is_waiting: bool = False
    is_for_one_trip: bool = False


@dataclass(frozen=True)
class ChipRow:
    label: str
    chips: list[Chip]


def chip(shelf: Shelf, condition: Condition) -> Chip:
    return Chip(condition.token, describe_condition(shelf, condition), is_money(shelf, condition))


def first_chips(eligibility: Eligibility, units: Units) -> list[Chip]:
    """A few open ones that need no dialog, less those that someone has already set."""
    if (shelf := eligibility.lineup.shelf) is None:
        return []
    unset = (
        c for c in first_limits(shelf, eligibility.setting) if c not in eligibility.open_conditions
    )
    return [chip(shelf, in_units(shelf, c, units)) for c in unset if not is_money(shelf, c)]


def open_chips(tally: Tally) -> tuple[Chip, ...]:
    """Every usual one that is not private and not yet set, for a guest, who has no dialog."""
    shelf, held = tally.lineup.shelf, tally.eligibility.open_conditions
    ages = {a.key for a in tally.lineup.attributes if a.shown_as == Attribute.ShownAs.AGE}
    rows = sorted(_usual(tally), key=lambda row: row.key not in ages)
    usual = (c for row in rows for c in row.conditions if c not in held)
    chips = (chip(shelf, condition) for condition in usual) if shelf is not None else ()
    return tuple(each for each in chips if not each.is_private)


def own_chip(tally: Tally, limit: Limit) -> Chip:
    assert tally.lineup.shelf is not None
    return replace(chip(tally.lineup.shelf, limit.stated), is_private=limit.is_private)


def offered_rows(tally: Tally, viewer: Viewer) -> list[ChipRow]:
    """A row with no chips is one that waits for a home city."""
    shelf = tally.lineup.shelf
    assert shelf is not None
    own = {held.token for held in own_chips(tally, viewer)}
    traveller = viewer.traveller
    rows = [
        row._replace(conditions=tuple(in_units(shelf, c, traveller.units) for c in row.conditions))
        for row in _usual(tally, traveller.home)
    ]
    return [
        ChipRow(row.label, [chip(shelf, c) for c in row.conditions if c.token not in own])
        for row in rows
        if not row.conditions or {c.token for c in row.conditions} - own
    ]


def own_chips(tally: Tally, viewer: Viewer) -> list[Chip]:
    shelf = tally.lineup.shelf
    assert shelf is not None
    kept = KeptLimit.objects.filter(
        person=viewer.member.person_id, catalogue=tally.decision.catalogue_id
    )
    kept_conditions = [limit.condition for limit in kept]
    return [
        Chip(
            token=limit.stated.token,
            words=describe_condition(shelf, limit.stated),
            is_private=limit.is_private,
            is_kept=limit.condition in kept_conditions,
            is_waiting=limit.is_waiting,
            is_for_one_trip=limit.stated.is_for_one_trip,
        )
        for limit in viewer.limits.rows
    ]


def others_limits(tally: Tally, member: Member) -> list[tuple[Member, str]]:
    shelf, snapshot = tally.lineup.shelf, tally.snapshot
    assert shelf is not None
    return [
        (snapshot.members[limit.member_id], describe_condition(shelf, limit.stated))
        for limit in snapshot.limits
        if limit.member_id != member.pk
    ]


def _usual(tally: Tally, home: City | None = None) -> list[Chips]:
    """Nobody has "seen" the rows of a pasted table, so "new to everyone" means nothing there."""
    shelf, catalogue = tally.eligibility.shelf, tally.decision.catalogue
    if shelf is None or catalogue is None:
        return []
    rows = usual_limits(shelf, tally.eligibility.setting, home)
    # Services are ticked together, under "Choose from".
    services = {attribute.key for attribute in shelf.attributes if is_service(attribute)}
    return [row for row in rows if (row.key or catalogue.listed) and row.key not in services]
