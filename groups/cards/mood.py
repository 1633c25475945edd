"""The screen before a member's first card: what they are in the mood for."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from groups.cards.dealer import Dealer
from groups.models import StatedMood
from recommender.catalogue.titles import fold
from recommender.engine.taste.content import Feature
from recommender.engine.taste.mood import NO_MOOD, Mood
from recommender.negotiation.moods import mood_tags

# Pages ask for this screen as they would for an option's card.
MOOD_REF = "mood"


@dataclass(frozen=True)
class MoodTag:
    token: str
    words: str
    is_loved: bool
    is_avoided: bool


@dataclass(frozen=True)
class MoodCard:
    rows: list[tuple[str, list[MoodTag]]]
    is_remembered: bool


def token_of(tag: Feature) -> str:
    return f"{tag.attribute}:{tag.value}"


def may_state_mood(dealer: Dealer) -> bool:
    shelf = dealer.tally.lineup.shelf
    is_open = dealer.is_playing and not dealer.snapshot.round.is_final
    return is_open and shelf is not None and bool(mood_tags(shelf))


def has_begun(dealer: Dealer) -> bool:
    return bool(dealer.replies or dealer.turn or dealer.viewer.mood is not None)


def is_mood_due(dealer: Dealer) -> bool:
    if has_begun(dealer) or dealer.tally.last_call is not None:
        return False
    return may_state_mood(dealer) and dealer.has_anything_to_answer


def mood_card(dealer: Dealer) -> MoodCard:
    assert dealer.tally.lineup.shelf is not None
    mood, rows = _latest(dealer), []
    for attribute, tags in mood_tags(dealer.tally.lineup.shelf).items():
        row = [
            MoodTag(token_of(tag), attribute.say(tag.value), tag in mood.loves, tag in mood.avoids)
            for tag in tags
        ]
        rows.append((attribute.shown_label, sorted(row, key=lambda tag: fold(tag.words))))
    # What is ticked comes first, as the list is longer than a screen.
    ticked = [tag for _label, row in rows for tag in row if tag.is_loved or tag.is_avoided]
    rest = [(label, [tag for tag in row if tag not in ticked]) for label, row in rows]
    rows = [(label, row) for label, row in [(_("Yours"), ticked), *rest] if row]
    return MoodCard(rows, bool(mood) and dealer.viewer.mood is None)


def _latest(dealer: Dealer) -> Mood:
    """Tonight's, or else the last that they gave. Skipping the screen forgets nothing."""
    member, decision = dealer.member, dealer.tally.decision
    stated = StatedMood.objects.filter(
        person=member.person_id, decision__catalogue=decision.catalogue_id
    )
    if member.keeper_id:
        # Whoever holds a guest's phone could be anyone.
        stated = stated.filter(decision__sealed=False)
    said = stated.exclude(loves=[], avoids=[])
    found = stated.filter(decision=decision).first() or said.order_by("pk").last()
    return found.mood if found else NO_MOOD
