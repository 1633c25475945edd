"""The one catalogue that outside sources of film data are about."""

from recommender.models import Catalogue

FILMS = "films"


def film_catalogue() -> Catalogue | None:
    """None if the operator has deleted it."""
    return Catalogue.objects.filter(slug=FILMS).first()
