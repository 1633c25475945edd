"""What a typed wish was read as, for its writer to confirm."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.utils.dates import MONTHS

from groups.models import Member
from groups.ranking.critiques import Offer, words_for
from groups.ranking.tally import Tally
from groups.sheets.limits import Chip, chip, home_of
from groups.state.candidates import Candidate
from recommender.catalogue.titles import fold
from recommender.models import Item
from recommender.negotiation.critiques.suggestions import aim_against
from recommender.negotiation.typed.reading import read_wishes


@dataclass(frozen=True)
class Understood:
    limits: list[Chip]
    month: int | None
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
    shelf, home = tally.lineup.shelf, home_of(member.person)
    if shelf is None or not text:
        return None
    reading = read_wishes(shelf, text, home)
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
        month=reading.month,
        aims=aims,
        against=tally.lineup.candidate(leader) if aims and leader is not None else None,
        has_early_critiques=bool(reading.relative) and not may_critique,
        unknown=reading.unknown,
        is_sure=not reading.unknown and not is_a_name,
    )
