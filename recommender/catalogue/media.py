"""The catalogues that TMDB, media servers and people's exports know about."""

from recommender.models import Catalogue, Medium


def media_catalogues() -> dict[Medium, Catalogue]:
    """Without any that the operator has deleted."""
    return {Medium(each.medium): each for each in Catalogue.objects.exclude(medium="")}


def film_catalogue() -> Catalogue | None:
    return media_catalogues().get(Medium.FILM)
