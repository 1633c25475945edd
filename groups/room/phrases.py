"""A room's words that no answer changes, in one language."""

from django.utils.functional import cached_property

from groups.dialogs.limits import Chip, first_chips
from groups.dialogs.sources import has_a_choice
from groups.options.setup import totals_of
from groups.ranking.critiques import Offer, simple_offers
from groups.ranking.eligibility import Eligibility
from groups.state.snapshot import Snapshot
from recommender.negotiation.cities import City
from recommender.negotiation.occasions.shifts import describe_occasion
from recommender.negotiation.units import Units
from recommender.negotiation.wording import describe_condition


class Phrases:
    def __init__(self, snapshot: Snapshot, eligibility: Eligibility) -> None:
        self._snapshot, self._eligibility = snapshot, eligibility
        self.question = str(snapshot.decision)
        self.totals = tuple(totals_of(snapshot.decision.setup))
        shelf, stated = eligibility.lineup.shelf, eligibility.open_conditions
        limits = [describe_condition(shelf, c) for c in stated] if shelf is not None else []
        self.held = (*describe_occasion(eligibility.lineup.occasion), *limits)
        self._chips: dict[Units, tuple[Chip, ...]] = {}
        self._offers: dict[tuple[int, City | None], tuple[Offer, ...]] = {}

    @cached_property
    def has_a_choice(self) -> bool:
        return has_a_choice(self._snapshot, self._eligibility.lineup.shelf)

    def chips(self, units: Units) -> tuple[Chip, ...]:
        if units not in self._chips:
            self._chips[units] = tuple(first_chips(self._eligibility, units))
        return self._chips[units]

    def offers(self, position: int, home: City | None = None) -> tuple[Offer, ...]:
        """The simple critiques of an option."""
        if (position, home) not in self._offers:
            self._offers[position, home] = tuple(simple_offers(self._eligibility, position, home))
        return self._offers[position, home]
