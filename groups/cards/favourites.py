"""The screen before a member's first card: "Name a few that you love"."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Q
from django.http import QueryDict
from django.utils.translation import gettext as _

from groups.cards.dealer import Dealer
from groups.errors import RefusalError
from groups.models import StatedFavourites
from groups.state.candidates import ITEM_REF
from recommender.catalogue.facts import leading_labels
from recommender.catalogue.translating import translated
from recommender.engine.cards.decks import common_deck
from recommender.engine.taste.features import Feature
from recommender.models import Attribute, Item
from recommender.negotiation.favourites import Nameable, Named, takes_favourites
from recommender.negotiation.typed.favourites import find_favourites

# Pages ask for this screen as they would for an option's card.
FAVOURITES_REF = "favourites"
MOST_NAMED = 40
SUGGESTED_ITEMS, SUGGESTED_TAGS, FROM_RATINGS = 4, 6, 8
# Four and a half stars.
LOVED_RATING = 4.5


@dataclass(frozen=True)
class Choice:
    token: str
    words: str
    # What tells it from a namesake: a year, "Director".
    note: str = ""
    # Such as a genre. These can be avoided too.
    is_a_kind: bool = False


@dataclass(frozen=True)
class Offers:
    heading: str
    choices: list[Choice]
    is_typed: bool = False
    # The first is ticked, for its reader to see before it counts.
    is_taken: bool = False


@dataclass(frozen=True)
class FavouritesCard:
    loved: list[Choice]
    avoided: list[Choice]
    offers: list[Offers]
    is_remembered: bool
    is_a_change: bool


def may_name_favourites(dealer: Dealer) -> bool:
    shelf = dealer.tally.lineup.shelf
    is_open = dealer.is_playing and not dealer.snapshot.round.is_final
    return is_open and shelf is not None and takes_favourites(shelf)


def has_begun(dealer: Dealer) -> bool:
    return bool(dealer.replies or dealer.turn or dealer.viewer.named is not None)


def are_favourites_due(dealer: Dealer) -> bool:
    if has_begun(dealer) or dealer.tally.last_call is not None:
        return False
    return may_name_favourites(dealer) and dealer.has_anything_to_answer


def favourites_card(dealer: Dealer, typed: str = "") -> FavouritesCard:
    nameable, named = _nameable(dealer), _latest(dealer)
    loved = _choices(nameable, [*map(nameable.item, named.item_ids), *named.tags])
    avoided = _choices(nameable, named.avoided)
    ticked = {choice.token for choice in [*loved, *avoided]}
    offers = offers_for(dealer, typed, ticked, is_finished=True)
    is_remembered = bool(loved or avoided) and dealer.viewer.named is None
    return FavouritesCard(loved, avoided, offers, is_remembered, is_a_change=has_begun(dealer))


def offers_for(dealer: Dealer, typed: str, ticked: set[str], *, is_finished: bool) -> list[Offers]:
    """`is_finished` once they have pressed Enter, or tried to go on."""
    nameable = _nameable(dealer)
    if found := find_favourites(nameable, typed):
        return [
            Offers(each.words, _choices(nameable, each.matches), True, is_finished and each.is_sure)
            for each in found
        ]
    rated = _choices(nameable, _best_rated(dealer))
    heading = _("From your ratings") if rated else _("Or tap one")
    suggested = [
        *(rated or _choices(nameable, _well_known(dealer))),
        *_choices(nameable, _kinds(nameable)),
    ]
    unticked = [choice for choice in suggested if choice.token not in ticked]
    return [Offers(heading, unticked)] if unticked else []


def named_in(sent: QueryDict, dealer: Dealer) -> Named:
    """What no longer exists is left out. Skipping leaves what they have already named."""
    if "skip" in sent or not may_name_favourites(dealer):
        return dealer.viewer.named or Named()
    loves, avoids = (dict.fromkeys(sent.getlist(name)) for name in ("love", "avoid"))
    if loves.keys() & avoids:
        raise RefusalError(_("Something is both wanted and avoided. Untick one."))
    if len(loves) + len(avoids) > MOST_NAMED:
        raise RefusalError(_("%d are plenty. Untick a few.") % MOST_NAMED)
    nameable = _nameable(dealer)

    def tags(tokens: Iterable[str]) -> tuple[Feature, ...]:
        found = (Feature(*token.partition(":")[::2]) for token in tokens)
        return tuple(tag for tag in found if tag.value and nameable.attribute_of(tag))

    ids = (int(ref[1]) for ref in map(ITEM_REF.fullmatch, loves) if ref)
    return Named(tuple(pk for pk in ids if nameable.item(pk)), tags(loves), tags(avoids))


def _nameable(dealer: Dealer) -> Nameable:
    assert dealer.tally.inputs.nameable is not None
    return dealer.tally.inputs.nameable


def _choices(nameable: Nameable, things: Iterable[Item | Feature | None]) -> list[Choice]:
    choices = []
    for thing in things:
        if isinstance(thing, Item):
            is_other = thing.catalogue_id != nameable.catalogue.pk
            notes = translated(thing.catalogue.noun) * is_other, str(thing.year or "")
            choices.append(Choice(f"i{thing.pk}", thing.title, ", ".join(filter(None, notes))))
        elif thing and (attribute := nameable.attribute_of(thing)):
            token, words = f"{thing.attribute}:{thing.value}", attribute.say(thing.value)
            choices.append(Choice(token, words, attribute.shown_label, nameable.is_a_kind(thing)))
    return choices


def _best_rated(dealer: Dealer) -> list[Item | None]:
    """The latest first. Whoever holds a guest's phone could be anyone, so they get none."""
    ratings = {} if dealer.member.keeper_id else dealer.viewer.history.ratings
    loved = [position for position in reversed(ratings) if ratings[position] >= LOVED_RATING]
    best = sorted(loved, key=lambda position: -ratings[position])[:FROM_RATINGS]
    return [candidate.item for candidate in dealer.tally.lineup.candidates(best)]


def _well_known(dealer: Dealer) -> list[Item | None]:
    lineup, seed = dealer.tally.lineup, dealer.tally.decision.seed
    allowed = dealer.tally.eligibility.openly_eligible[: lineup.model.size]
    deck = common_deck(lineup.model, SUGGESTED_ITEMS, seed=seed + 1, eligible=allowed)
    return [candidate.item for candidate in lineup.candidates(deck)]


def _kinds(nameable: Nameable) -> list[Feature]:
    shelf = nameable.shelf
    tagged = (a for a in leading_labels(shelf.attributes) if a.kind == Attribute.Kind.TAGS)
    keys = [attribute.key for attribute in tagged]
    return [tag for tag in shelf.content.features if tag.attribute in keys][:SUGGESTED_TAGS]


def _latest(dealer: Dealer) -> Named:
    """Tonight's, or else the last that they gave. Skipping the screen forgets nothing."""
    member, decision = dealer.member, dealer.tally.decision
    stated = StatedFavourites.objects.filter(
        person=member.person_id, decision__catalogue__in=_nameable(dealer).shelves
    )
    if member.keeper_id:
        # Whoever holds a guest's phone could be anyone.
        stated = stated.filter(decision__sealed=False)
    said = stated.exclude(Q(items=[], loves=[], avoids=[]))
    found = stated.filter(decision=decision).first() or said.order_by("pk").last()
    return found.named if found else Named()
