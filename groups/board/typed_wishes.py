"""What a typed wish was read as, for its writer to confirm."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.utils.dates import MONTHS

from groups.board.candidates import Candidate
from groups.board.chips import Chip, chip, home_of
from groups.board.tally import Tally
from groups.board.wishes import Offer, words_for
from groups.models import Member
from recommender.models import Item
from recommender.negotiation.reading import read_wishes
from recommender.negotiation.suggestions import wish_against
from recommender.titles import fold


@dataclass(frozen=True)
class Understood:
    limits: list[Chip]
    month: int | None
    wishes: list[Offer]
    against: Candidate | None
    # "Shorter" needs a leader to be shorter than, which its writer may not see yet.
    has_early_wishes: bool
    unknown: tuple[str, ...]
    # All of it was understood, and it is nothing's name. Only then are its chips ticked.
    is_sure: bool

    @property
    def month_name(self) -> str:
        return str(MONTHS[self.month]) if self.month else ""

    @property
    def has_chips(self) -> bool:
        return bool(self.limits or self.month or self.wishes)


def understand(
    tally: Tally, member: Member, text: str, namesakes: Iterable[Item]
) -> Understood | None:
    shelf, home = tally.field.shelf, home_of(member.person)
    if shelf is None or not text:
        return None
    reading = read_wishes(shelf, text, home)
    is_a_name = any(fold(text) in item.search_key.split("\n") for item in namesakes)
    may_critique = tally.ledger.takes_critiques_from(member)
    leader = tally.leader if may_critique else None
    wishes = []
    if leader is not None and leader < len(shelf):
        setting = tally.eligibility.setting
        made = (wish_against(shelf, leader, *wish, setting, home) for wish in reading.relative)
        wishes = [Offer(wish.token, words_for(tally, wish)) for wish in made if wish]
    return Understood(
        limits=[chip(shelf, condition) for condition in reading.conditions],
        month=reading.month,
        wishes=wishes,
        against=tally.field.candidate(leader) if wishes and leader is not None else None,
        has_early_wishes=bool(reading.relative) and not may_critique,
        unknown=reading.unknown,
        is_sure=not reading.unknown and not is_a_name,
    )
