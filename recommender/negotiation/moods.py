"""The tags that members can say they love or avoid."""

from recommender.catalogue.shelf import Shelf
from recommender.engine.taste.content import Feature
from recommender.models import Attribute
from recommender.negotiation.columns import per_shelf

# A short list is answered whole sooner than it is described.
FEWEST_ITEMS = 30
# An attribute with more names than this holds people or keywords, which are searched for.
MOST_NAMES = 60
MOST_ATTRIBUTES = 3


@per_shelf
def mood_tags(shelf: Shelf) -> dict[Attribute, list[Feature]]:
    found = {
        attribute: [tag for tag in shelf.content.features if tag.attribute == attribute.key]
        for attribute in shelf.attributes
        if attribute.kind == Attribute.Kind.TAGS
        and len(shelf.labels[attribute.key].names) <= MOST_NAMES
        and shelf.offered.sum() >= FEWEST_ITEMS
    }
    return dict([(attribute, tags) for attribute, tags in found.items() if tags][:MOST_ATTRIBUTES])
