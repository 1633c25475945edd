"""What a typed wish was read as, for its writer to confirm."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.utils.dates import MONTHS

from groups.models import Member
from groups.ranking.critiques import Offer, words_for
from groups.ranking.limits import Limits
from groups.ranking.tally import Tally
from groups.sheets.limits import Chip, chip
from groups.state.candidates import Candidate
from groups.trips.travellers import Travellers
from recommender.catalogue.titles import fold
from recommender.models import Item
from recommender.negotiation.critiques.suggestions import aim_against
from recommender.negotiation.typed.reading import read_wishes


@dataclass(frozen=True)
class Understood:
    limits: list[Chip]
    month: int | None
    # The calendar says when it is.
    is_month_fixed: bool
    lacks_home: bool
    aims: list[Offer]
    against: Candidate | None
    # "Shorter" needs a leader to be shorter than, which its writer may not see yet.
    has_early_critiques: bool
    unknown: tuple[str, ...]
    # All of it was understood, and it is nothing's name. Only then are its chips ticked.
    is_sure: bool

    @property
    def month_name(self) -> str:
        return str(MONTHS[self.month]) if self.month else ""

    @property
    def has_chips(self) -> bool:
        return bool(self.limits or self.month or self.aims)


def understand(
    tally: Tally, member: Member, text: str, namesakes: Iterable[Item]
) -> Understood | None:
    shelf, travellers = tally.eligibility.shelf, Travellers(Limits(tally))
    if shelf is None or not text:
        return None
    traveller, home = travellers.of(member), travellers.critique_home(member)
    reading = read_wishes(shelf, text, traveller.home, traveller.units)
    is_a_name = any(fold(text) in item.search_key.split("\n") for item in namesakes)
    is_a_name |= text.istitle() and len(text.split()) > 1
    may_critique = tally.snapshot.takes_critiques_from(member)
    leader = tally.leader if may_critique else None
    aims = []
    if leader is not None and leader < len(shelf):
        setting = tally.eligibility.setting
        made = (aim_against(shelf, leader, *aim, setting, home) for aim in reading.relative)
        aims = [Offer(aim.token, words_for(tally, aim)) for aim in made if aim]
    return Understood(
        limits=[chip(shelf, condition) for condition in reading.conditions],
        month=None if tally.decision.window else reading.month,
        is_month_fixed=bool(reading.month and tally.decision.window),
        lacks_home=home is None and any(key in shelf.places for key, _way in reading.relative),
        aims=aims,
        against=tally.lineup.candidate(leader) if aims and leader is not None else None,
        has_early_critiques=bool(reading.relative) and not may_critique,
        unknown=reading.unknown,
        is_sure=not reading.unknown and not is_a_name,
    )
