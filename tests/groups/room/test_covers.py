from itertools import chain

import pytest

from groups.room.covers import PLAIN_GROUNDS, cover_of
from recommender.emblems.emblem import COLOURS, DARK, LIGHT
from recommender.models import Item
from tests.groups.cast import gather

pytestmark = pytest.mark.django_db


def contrast(*colours):
    """As WCAG defines it."""

    def luminance(colour):
        parts = (part / 255 for part in bytes.fromhex(colour[1:]))
        r, g, b = (p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts)
        return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05

    darker, lighter = sorted(map(luminance, colours))
    return lighter / darker


def test_every_title_can_be_read_and_every_motif_made_out():
    titles = chain(
        ((c, "#ffffff") for c in DARK.values()), ((c, "#1c1522") for c in LIGHT.values())
    )
    emblems = {tuple(e.split()[1:]) for e in Item.objects.values_list("emblem", flat=True)}

    assert min(contrast(*pair) for pair in titles) >= 4.5
    assert min(contrast(*map(COLOURS.get, pair)) for pair in emblems) >= 2.4


@pytest.mark.parametrize("emblem", ["", "no-such-motif navy white", "shark-fin navy"])
def test_without_an_emblem_a_title_stands_alone_whatever_its_genre(emblem):
    covers = {
        cover_of(Item(title="Quillon", emblem=emblem, values={"genres": [genre]}))
        for genre in ("Animation", "Horror")
    }

    (cover,) = covers
    assert (cover.motif, cover.ground in map(COLOURS.get, PLAIN_GROUNDS)) == ("", True)


def test_a_card_has_its_motif_written_out_and_a_list_links_to_the_same():
    ana, *_ = gather("films")
    ana.do(ana.on("Jaws") + "propose/")

    path = ana.page().select_one(".card .motif path")["d"]
    link = ana.page("search/?q=jaws").select_one(".thumbnail use")["href"]

    assert "shark" in link
    assert f'<path d="{path}"/>' in ana.get(link).text
