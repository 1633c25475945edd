"""A group's own table becomes an unlisted catalogue, so that nothing else treats it specially."""

import json
from collections.abc import Callable

from django.db import transaction

from groups import storage
from groups.actions.starting import Topic
from groups.models import Decision, Person, digest
from groups.presets.single import ChoosePreset
from recommender.catalogue.shelf import shelf_for
from recommender.importers.own_table.listing import Listing
from recommender.models import Catalogue

SLUG_DIGITS = 40
# A row with its title and its index entries.
ITEM_BYTES = 500


def decide_on(
    *,
    person: Person,
    listing: Listing,
    question: str,
    sealed: bool,
    request_id: str,
    address: str,
    begin: Callable[[Topic], Decision],
) -> Decision:
    """`begin` opens a room or asks a group. The same `request_id` again is a double tap."""
    slug = digest(f"{person.pk} {request_id}")[:SLUG_DIGITS]
    catalogue = _stored(listing, slug, address)
    # Built here, where it holds no lock that other rooms need.
    shelf_for(catalogue, None)
    try:
        with transaction.atomic():
            Catalogue.objects.select_for_update().get(pk=catalogue.pk)
            repeat = Decision.objects.filter(catalogue=catalogue).first()
            return repeat or begin(
                Topic(catalogue, question or ChoosePreset().stored_question, sealed)
            )
    except Exception:
        catalogue.delete()
        raise


@transaction.atomic
def _stored(listing: Listing, slug: str, address: str) -> Catalogue:
    words = {"name": "Own table", "noun": "option", "noun_plural": "options"}
    catalogue, is_new = Catalogue.objects.get_or_create(
        slug=slug, defaults={"listed": False, **words}
    )
    if is_new:
        size = sum(ITEM_BYTES + len(json.dumps([i.pitch, i.values])) for i in listing.items)
        storage.count_upload(address, size, catalogue=catalogue)
        listing.store_in(catalogue)
    return catalogue
