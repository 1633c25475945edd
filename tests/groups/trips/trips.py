"""Groups that are planning a trip."""

from recommender.negotiation.cities import find_cities
from tests.groups.cast import Friend

MAY = {"first_day": "2038-05-01", "last_day": "2038-05-31"}
SECOND, THIRD = ("2038-05-14", "2038-05-17"), ("2038-05-21", "2038-05-24")


def trip(homes, **form):
    """From the home page, as "Pick a trip"."""
    host, *others = (Friend(name) for name in homes)
    host._arrive(host.post("/", {"name": host.name, "catalogue": "destinations", **form}))
    host.do("traveller/", home=tapped(homes[host.name]))
    return host, *(friend.join(host, home=tapped(homes[friend.name])) for friend in others)


def tapped(typed):
    """The first city that it brings up."""
    return typed and find_cities(typed)[0].label
