import pytest

from tests.groups.trips.trips import MAY, SECOND, THIRD, trip


@pytest.fixture
def pair():
    ana, ben = trip({"Ana": "Berlin", "Ben": "Leeds"}, **MAY)
    ana.mark(5, *SECOND).mark(5, *THIRD), ben.mark(3, *SECOND).mark(5, *THIRD)
    for friend in (ana, ben):
        friend.answer(Lisbon=5, Prague=4).finish()
    return ana, ben
