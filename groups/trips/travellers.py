"""A member as a traveller. All of it is for their own screen."""

from collections import defaultdict
from dataclasses import dataclass, field

from groups.models import Fare, Person
from groups.state.rows import Rows
from recommender.catalogue.shelf import Shelf
from recommender.negotiation.cities import City
from recommender.negotiation.limits.conditions import Test
from recommender.negotiation.units import Units


@dataclass(frozen=True)
class Traveller:
    home: City | None = None
    is_private: bool = True
    # A critique moves a trip's board at once and gives its hours, so it needs an open home.
    critique_home: City | None = None
    units: Units = field(default_factory=lambda: Units.of(None))
    # By item id.
    fares: dict[int, Fare] = field(default_factory=dict)


def home_of(person: Person) -> City | None:
    return City.from_json(person.home) if person.home else None


def read_travellers(rows: Rows, shelf: Shelf | None) -> dict[int, Traveller]:
    """By member id. A trip has its own homes. Any other choice of places has the usual ones."""
    if shelf is None or not shelf.places:
        return {}
    decision, seats, travellers = rows.snapshot.decision, rows.snapshot.seats, {}
    people = Person.objects.in_bulk([seat.person_id for seat in seats.values()])
    fares: dict[int, dict[int, Fare]] = defaultdict(dict)
    for fare in decision.fares.all():
        fares[fare.person_id][fare.item_id] = fare
    for pk, seat in seats.items():
        person = people.get(seat.person_id) or Person()
        home = shown = home_of(person)
        is_private, units = person.home_is_private, Units.of(home, person.currency)
        if decision.preset.travels:
            given = next((x for x in rows.own[pk].limits if x.stated.test == Test.HOME), None)
            home, is_private = (given.stated.home, given.is_private) if given else (None, False)
            shown = None if is_private else home
        travellers[pk] = Traveller(home, is_private, shown, units, fares[seat.person_id])
    return travellers
