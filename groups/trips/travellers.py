"""A member as a traveller. All of it is for their own screen, and is read afresh."""

from collections import defaultdict
from dataclasses import dataclass

from django.utils.functional import cached_property

from groups.models import Fare, Member, Person
from groups.ranking.limits import Limits
from recommender.negotiation.cities import City
from recommender.negotiation.limits.conditions import Test
from recommender.negotiation.units import Units


@dataclass(frozen=True)
class Traveller:
    home: City | None
    is_private: bool
    units: Units
    # By item id.
    fares: dict[int, Fare]

    @property
    def open_home(self) -> City | None:
        return None if self.is_private else self.home


def home_of(person: Person) -> City | None:
    return City.from_json(person.home) if person.home else None


class Travellers:
    def __init__(self, limits: Limits) -> None:
        self.limits, self.tally = limits, limits.tally

    def of(self, member: Member) -> Traveller:
        person = self._people.get(member.person_id) or Person()
        home, is_private = home_of(person), person.home_is_private
        units = Units.of(home, person.currency)
        if self.tally.shape.travels:
            own = (row for row in self.limits.own(member) if row.stated.test == Test.HOME)
            given = next(((row.stated.home, row.is_private) for row in own), None)
            home, is_private = given or (None, False)
        return Traveller(home, is_private, units, self._fares[member.person_id])

    def critique_home(self, member: Member) -> City | None:
        """A critique moves a trip's board at once and gives its hours, so needs an open home."""
        traveller = self.of(member)
        return traveller.open_home if self.tally.shape.travels else traveller.home

    @cached_property
    def _people(self) -> dict[int, Person]:
        shelf, seats = self.tally.lineup.shelf, self.tally.snapshot.seats.values()
        if shelf is None or not shelf.places:
            return {}
        return Person.objects.in_bulk([seat.person_id for seat in seats])

    @cached_property
    def _fares(self) -> dict[int, dict[int, Fare]]:
        fares: dict[int, dict[int, Fare]] = defaultdict(dict)
        for fare in self.tally.decision.fares.all() if self.tally.shape.travels else ():
            fares[fare.person_id][fare.item_id] = fare
        return fares
