import io
import logging
import time
import traceback
from datetime import timedelta

import numpy as np
import pytest
from django.core.management import CommandError, call_command
from django.db.models import F

from recommender.catalogue.media import film_catalogue
from recommender.catalogue.shelf import shelf_for
from recommender.models import Catalogue, Item
from recommender.tmdb.answers import read_details
from recommender.tmdb.expiry import drop_expired
from tests.tmdb import TOKEN, film, series, serving_tmdb

pytestmark = pytest.mark.django_db

MOTH_HOUR = film(
    7,
    "Moth Hour",
    2031,
    runtime=95,
    imdb_id="tt9000007",
    certificates={"US": ["R"], "GB": ["", "12A"]},
    offers={"GB": {"flatrate": ["Mubi"], "ads": ["ITVX"], "rent": ["Apple TV"]}},
)
ENRICHED = {"year": 2031, "runtime": 95, "age_rating": 12, "tmdb_streaming_gb": ["Mubi", "ITVX"]}


@pytest.fixture
def tmdb(settings):
    Item.objects.exclude(catalogue__medium="").delete()
    with serving_tmdb(settings) as server:
        server.films.append(MOTH_HOUR)
        yield server


def add(title="Moth Hour", values=None, **fields):
    return film_catalogue().items.create(title=title, values=values or {"year": 2031}, **fields)


def refresh():
    call_command("refresh_tmdb", stdout=(out := io.StringIO()))
    return out.getvalue().strip()


def now(item):
    item.refresh_from_db()
    return item.values, item.poster


def let_pass(days):
    Item.objects.update(tmdb_checked=F("tmdb_checked") - timedelta(days=days))


@pytest.mark.parametrize(
    "ids",
    [
        {"tmdb_id": 7},
        {"imdb_id": "tt9000007"},
        {"tmdb_id": 404, "imdb_id": "tt9000007"},
        {},
        {"tmdb_id": 8, "imdb_id": "tt9000007"},
    ],
    ids=["TMDB id", "IMDb id", "dead id", "name and year", "reused id"],
)
def test_a_film_gains_its_poster_runtime_age_and_services(tmdb, ids):
    tmdb.films[:0] = [
        film(8, "Moth Hour II", 2031, imdb_id="tt9000008"),
        film(9, "Moth Hour", 1990),
    ]
    item = add(**ids)

    assert refresh() == "Titles looked up: 1."
    assert now(item) == (ENRICHED, "/poster7.jpg")
    assert (item.tmdb_id, item.imdb_id) == (7, "tt9000007")


def test_films_are_asked_about_once_a_week_whether_or_not_they_were_found(tmdb):
    known, unknown = add(tmdb_id=7), add("Salt Road")
    refresh()
    tmdb.films[0] = MOTH_HOUR | {"watch/providers": {"results": {}}}

    assert refresh() == "Titles looked up: 0."
    let_pass(8)
    assert refresh() == "Titles looked up: 2."
    assert now(known)[0] == ENRICHED | {"tmdb_streaming_gb": []}
    assert now(unknown) == ({"year": 2031}, "")


def test_a_change_of_countries_is_followed_at_once(tmdb, settings):
    item = add(tmdb_id=7)
    refresh()

    settings.TMDB_COUNTRIES = ["US"]
    refresh()

    assert now(item)[0] == {"year": 2031, "runtime": 95, "age_rating": 17, "tmdb_streaming_us": []}
    assert [a.key for a in item.catalogue.attributes.filter(key__contains="streaming")] == [
        "tmdb_streaming_us"
    ]


@pytest.mark.parametrize(("days", "token"), [(151, TOKEN), (0, "")], ids=["old", "no token"])
def test_borrowed_data_is_dropped_and_the_operators_own_stays(tmdb, settings, days, token):
    item = add(tmdb_id=7, values={"year": 2031, "runtime": 100})
    refresh()
    assert now(item)[0] == ENRICHED | {"runtime": 100}
    item.values["age_rating"] = 15
    item.save()
    let_pass(days)
    settings.TMDB_TOKEN = token

    drop_expired()

    assert now(item) == ({"year": 2031, "runtime": 100, "age_rating": 15}, "")
    assert item.catalogue.attributes.filter(key="tmdb_streaming_gb").exists() == bool(token)


def test_borrowed_values_never_shape_taste(tmdb):
    add(tmdb_id=7)
    for age in (0, 7):
        add(f"For {age}", {"year": 2000 + age, "age_rating": age})
    film_catalogue().revise()
    before = shelf_for(film_catalogue(), None)

    refresh()

    after = shelf_for(film_catalogue(), None)
    assert after.numbers["age_rating"].tolist() == [12, 0, 7]
    np.testing.assert_array_equal(after.model.traits, before.model.traits)


def test_a_429_is_waited_out_for_as_long_as_it_asks(tmdb, monkeypatch):
    item, waits = add(tmdb_id=7), []
    monkeypatch.setattr(time, "sleep", waits.append)
    tmdb.faults = [(429, {}, {"Retry-After": "9"}), (429, {}, {})]

    refresh()

    assert (waits[:2], now(item)[0]) == ([9, 4], ENRICHED)


@pytest.mark.parametrize("fault", [(500, {}, {}), (200, "<html>", {}), (200, {"id": 1}, {})])
def test_a_film_that_fails_holds_up_no_other_and_stays_due(tmdb, fault):
    add("Salt Road", tmdb_id=1, renown=9)
    item = add(tmdb_id=7)
    tmdb.faults = [fault]

    assert refresh() == "Titles looked up: 1."
    assert now(item)[0] == ENRICHED
    assert refresh() == "Titles looked up: 1."


def test_an_outage_ends_the_run_and_keeps_what_was_fetched(tmdb):
    item = add(tmdb_id=7, renown=9)
    for number in range(8):
        add(f"Film {number}", tmdb_id=100 + number)
    tmdb.faults = [None] + [(503, {}, {})] * 8

    with pytest.raises(CommandError, match="status 503"):
        refresh()

    assert (len(tmdb.requests), now(item)[0]) == (6, ENRICHED)


@pytest.mark.parametrize(
    ("token", "message"),
    [("secret-but-wrong", "refused TMDB_TOKEN"), ("secret\nbroken", "cannot be reached")],
)
def test_no_failure_or_log_holds_the_token(tmdb, settings, caplog, token, message):
    add(tmdb_id=7)
    settings.TMDB_TOKEN = token

    with caplog.at_level(logging.INFO), pytest.raises(CommandError, match=message) as failure:
        refresh()

    told = [*traceback.format_exception(failure.value), caplog.text, *tmdb.requests]
    assert "secret" not in "".join(told)


def test_without_a_token_nothing_is_asked(tmdb, settings):
    add(tmdb_id=7)
    settings.TMDB_TOKEN = ""

    with pytest.raises(CommandError, match="Set TMDB_TOKEN"):
        refresh()

    assert tmdb.requests == []


@pytest.mark.parametrize(
    ("given", "age"),
    [
        (["PG-13"], 13),
        (["MA 15+"], 15),
        (["U"], 0),
        (["NC-17"], 18),
        (["12", "15"], 15),
        (["NR"], None),
        ([""], None),
    ],
)
def test_certificates_become_the_youngest_age(given, age):
    assert read_details(film(1, "A", 2000, certificates={"US": given}), []).age == age


def test_a_shelf_follows_loans_without_a_rebuild_and_equals_a_fresh_one(tmdb):
    def read(shelf):
        services = shelf.labels["tmdb_streaming_gb"]
        names = [sorted(services.of(position)) for position in range(len(shelf))]
        runtimes = np.nan_to_num(shelf.numbers["runtime"]).tolist()
        return names, sorted(services.names), services.known.tolist(), runtimes

    add("Salt Road"), add(), refresh(), let_pass(days=8)
    first = shelf_for(film_catalogue(), None)
    tmdb.films[0] = film(7, "Moth Hour", 2031, runtime=99, offers={"GB": {"free": ["Arte"]}})

    refresh()
    patched = shelf_for(film_catalogue(), None)
    film_catalogue().revise()

    assert patched.model is first.model
    assert read(patched) == read(shelf_for(film_catalogue(), None)) != read(first)
    assert read(patched)[0] == [[], ["Arte"]]


@pytest.mark.parametrize("ids", [{}, {"tmdb_id": 7}, {"imdb_id": "tt9000008"}])
def test_a_series_is_never_taken_for_the_film_of_its_name_or_number(tmdb, ids):
    more = {"episode_run_time": [25], "external_ids": {"imdb_id": "tt9000008"}}
    tmdb.series.append(series(7, "Moth Hour", 2031, rating="TV-MA", **more))
    show = Catalogue.objects.get(medium="series").items.create(
        title="Moth Hour", values={"year": 2031}, **ids
    )

    refresh()

    told = {"year": 2031, "runtime": 25, "age_rating": 17, "tmdb_streaming_gb": []}
    assert (now(show), show.imdb_id) == ((told, "/show7.jpg"), "tt9000008")
