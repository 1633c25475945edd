"""The one screen before the first card of a trip or a date: days, home, budget and favourites."""

from dataclasses import dataclass

from groups.cards.dealer import Dealer
from groups.cards.favourites import FavouritesCard, favourites_card, has_begun, may_name_favourites
from groups.options.window import Marks
from groups.ranking.calendar import Heat

# Pages ask for the calendar as they would for an option's card.
DAYS_REF = "days"


@dataclass(frozen=True)
class Opening:
    heat: Heat | None
    marks: Marks
    # Of a trip, which then asks for what is missing of their home and budget.
    is_first: bool
    favourites: FavouritesCard | None


def opening_for(dealer: Dealer, ref: str | None) -> Opening | None:
    tally, member = dealer.tally, dealer.member
    if not dealer.is_playing or ref not in (None, "", DAYS_REF):
        return None
    is_unhurried = not ref and tally.last_call is None and not dealer.snapshot.round.is_final
    is_first = is_unhurried and tally.decision.preset.travels and not has_begun(dealer)
    heat = tally.inputs.heat if ref or (is_unhurried and are_days_due(dealer)) else None
    if not (heat or is_first):
        return None
    marked = dealer.viewer.marked
    # Whoever holds a guest's phone could be anyone.
    is_hidden = marked and member.keeper_id and marked.owner_id and marked.is_done
    return Opening(
        heat,
        marks={} if is_hidden or marked is None else marked.days,
        is_first=is_first,
        favourites=favourites_card(dealer) if is_first and may_name_favourites(dealer) else None,
    )


def are_days_due(dealer: Dealer) -> bool:
    marked = dealer.viewer.marked
    is_asked = dealer.is_playing and dealer.tally.decision.window is not None
    return is_asked and not (marked and marked.is_done)
