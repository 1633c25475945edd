"""What the starter catalogues declare, in English. Once loaded, it is the operator's to edit."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from recommender.models import Attribute, Catalogue
from recommender.starter.declarations import destinations, screen


class Starter(NamedTuple):
    catalogue: Catalogue
    attributes: list[Attribute]
    edition: int = 1
    # The edition in which each later attribute came. An item's is a column of its file.
    attributes_since: Mapping[str, int] = {}


def starters() -> list[Starter]:
    later = {"themes": 2, "cast": 2} | dict.fromkeys([*screen.SCALES, "sequel"], 3)
    return [
        Starter(screen.films(), screen.film_attributes(), 4, later),
        Starter(screen.series(), screen.series_attributes(), 2),
        Starter(
            destinations.destinations(), destinations.destination_attributes(), 3, {"transfer": 2}
        ),
    ]
