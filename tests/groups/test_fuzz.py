"""Whatever is typed, a parser gives a sound result or a message. `make load` times them."""

import math
import os
from random import Random
from urllib.parse import urlencode

import pytest
from django.core.exceptions import ValidationError
from django.http import QueryDict

from groups import size_limits
from groups.forms.tables import TableForm
from groups.options.pasting import read_proposals
from groups.state.measures import reading_of
from recommender.amounts.names import comparable_numbers
from recommender.importers.history.reading import read_history
from recommender.importers.own_table.roles import Role
from recommender.tables.reader import TableError
from tests.groups.cast import Friend, gather

EFFORT = int(os.environ.get("SEEDS", "1"))

ODD = [
    "",
    " ",
    "\t",
    "\x00",
    "\u0301",
    "\u202e",
    "\ufeff",
    "\u2028",
    "😀",
    "İ",
    "ß",
    "<b>",
    "%s",
    "{",
]
NUMBERS = [
    "0",
    "1",
    "-3",
    "2.5",
    "1,200",
    "1 200",
    "1.2.3",
    "9" * 30,
    "1e999",
    "nan",
    "inf",
    "٣",
    "²",
]
UNITS = ["h", "min", "m", "€", "$", "euros", "EUR", "km", "%", "m²", "k", "/10", "★", ":", ".", ","]
LINKS = [
    "https://",
    "http://a.example/",
    "www.",
    "javascript:",
    "[",
    "]",
    "(",
    ")",
    "@",
    "a.b",
    "?",
]
MARKS = ["- ", "1. ", "[x] ", "•", "|", "Pizza", "Sushi", "\n", "\n", "\r\n"]
CELLS = ["yes", "no", "n/a", "Total", "Old town", "a, b", '"', "=1+1", "2031-06-02", "1h30", "€40"]
WISHES = ["no", "only", "under", "over", "before", "within", "of", "Leeds", "horror", "in May"]
WISHES += ["shorter", "warmer", "cheaper", "90s", "beach", "between", "and", "1990", "hours"]


def jumble(rng, pieces, most):
    return rng.choice(["", " "]).join(rng.choices(pieces, k=rng.randint(0, most)))


def table(rng, header):
    """Columns that mostly hold one kind of thing, as real ones do."""
    usual = [
        rng.choice([NUMBERS[:2], NUMBERS[:6], NUMBERS, CELLS[:2], CELLS, LINKS[1:2]])
        for _ in header[1:]
    ]
    rows = [header] + [
        [f"Row {number}"]
        + [
            rng.choice(kind) if rng.random() < 0.9 else jumble(rng, ODD + NUMBERS + UNITS, 3)
            for kind in usual
        ]
        for number in range(rng.randint(0, 5))
    ]
    text = "\n".join(map(rng.choice(",;\t|").join, rows))
    cut = rng.randint(0, len(text))
    return text[:cut] + rng.choice(["", "", *ODD, *MARKS]) + text[cut:]


def own_table(rng):
    names = ["Price", "Price (€)", "Size m²", "Link", "Notes", "Year", "Rating", "", "😀", "x" * 99]
    return table(rng, ["Name", *rng.choices(names, k=rng.randint(0, 4))])


def test_a_pasted_list_gives_short_titles_and_web_links_or_a_message():
    rng, links = Random(1), 0
    for _ in range(3000 * EFFORT):
        text = jumble(rng, ODD + NUMBERS + LINKS + MARKS, 12)
        try:
            proposals = read_proposals(text)
        except ValidationError:
            continue
        for proposal in proposals:
            assert 0 < len(proposal.title) <= size_limits.TITLE_LENGTH, text
            assert proposal.link.partition("://")[0] in ("", "http", "https"), text
            links += bool(proposal.link)
    assert links > 50


def test_a_quantity_is_a_finite_amount_or_nothing():
    rng, found = Random(2), 0
    for _ in range(5000 * EFFORT):
        text = jumble(rng, ODD + NUMBERS * 2 + UNITS * 2, 6)
        amounts = [reading_of(f"Zoo {text}", unit) for unit in ("min", "€")]
        found += amounts != [None, None]
        amounts += [number.value for number in comparable_numbers([text, text]) or []]
        assert all(math.isfinite(amount) for amount in amounts if amount is not None), text
    assert found > 50


def test_a_table_gives_values_that_its_columns_accept_or_a_message():
    rng, values = Random(3), 0
    for _ in range(400 * EFFORT):
        form = TableForm(QueryDict(urlencode({"cells": (text := own_table(rng))})))
        if form.is_valid() and rng.random() < 0.5:
            roles = {column.field: rng.choice(Role.values) for column in form.preview.columns[1:]}
            form = TableForm(QueryDict(urlencode({"cells": text, **roles})))
        if not form.is_valid() or (listing := form.preview.listing).faults:
            continue
        for item in listing.items:
            assert item.title, text
            known = [a for a in listing.attributes.values() if a.key in item.values]
            assert all(a.accepts(item.values[a.key]) for a in known), text
            values += len(known)
    assert values > 100


def test_a_table_that_is_accepted_can_be_played(db):
    rng, rooms = Random(4), 0
    for _ in range(15 * EFFORT):
        ana, text = Friend("Ana"), own_table(rng)
        response = ana.post("/table/", {"cells": text, "name": "Ana", "confirm": ""})
        assert response.status_code in (200, 302), text
        if response.status_code == 302:
            ana.room, rooms = response.url.removesuffix("?invite"), rooms + 1
            assert ana.play(4), text
            ana.page("limits/"), ana.page(ana.page().select_one(".entry")["href"])
    assert rooms > 2


def test_a_film_history_gives_ratings_on_the_scale_or_a_message():
    rng, rated = Random(5), 0
    for _ in range(400 * EFFORT):
        names = rng.sample(["Year", "Date", "Const", "tmdbID"], rng.randint(0, 2))
        text = table(rng, ["Title", "Rating", *names])
        try:
            history = read_history(text.encode(rng.choice(["utf-8", "utf-16"])), "films.csv")
        except TableError:
            continue
        stars = [entry.stars for entry in history.entries if entry.stars is not None]
        assert all(0 <= given <= 5 for given in stars), text
        rated += len(stars)
    assert rated > 20


@pytest.mark.parametrize("catalogue", ["films", "destinations"])
def test_a_typed_wish_is_shown_and_can_be_confirmed_or_is_refused_in_words(db, catalogue):
    rng, confirmed = Random(6), 0
    (ana,) = gather(catalogue, names=["Ana"])
    ana.answer_card(4), ana.finish()
    for _ in range(25 * EFFORT):
        text = rng.choice([" ", ", "]).join(
            rng.choice(rng.choice([WISHES] * 3 + [NUMBERS, UNITS, ODD])) for _ in "123456"
        )
        response = ana.get(ana.room + "search/", data={"q": text})
        assert response.status_code == 200, text
        if choices := [choice for row in response.context["wishes"] for choice in row.choices]:
            tapped = ana.attempt("wishes/", q=text, take=rng.choice(choices).token)
            assert tapped.status_code in (200, 422), text
            confirmed += 1
    ana.page()
    assert confirmed > 3
