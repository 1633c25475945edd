import os
import time
from datetime import timedelta
from itertools import pairwise

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone
from django.utils.http import http_date
from PIL import Image

from recommender.models import Catalogue, Item, WikipediaSettings
from recommender.pictures.files import Credit, drop_unused_pictures, folder, picture_of
from recommender.wikimedia.pictures import follow_the_switch
from recommender.wikimedia.refreshing import refresh
from tests.recommender.wikimedia.switch import turn_on
from tests.wikimedia import CONTACT, PUBLIC_DOMAIN, SHARE_ALIKE, Article, picture

pytestmark = pytest.mark.django_db

BY_SPIELBERG = "1975 film by Steven Spielberg"
SQUID = "Squid Game is a series by Hwang Dong-hyuk, who wrote it in 2009. It came out in 2021."
LISBON = (38.72, -9.14)


def jaws(**fields):
    usual = {"description": BY_SPIELBERG, "file": "Jaws poster.jpg", "item": "Q189505"}
    return Article(**{"title": "Jaws (film)"} | usual | fields)


def lisbon(**fields):
    usual = {"title": "Lisbon", "file": "Alfama.jpg", "at": LISBON, "licence": SHARE_ALIKE}
    return Article(**usual | fields)


def shown(title):
    return picture_of(Item.objects.get(title=title))


def is_for_a_file(request):
    return request.host.endswith("wikimedia.org")


def test_a_poster_is_found_among_namesakes_over_several_replies_and_only_once(wikimedia):
    wikimedia.articles = [
        Article("Jaws", is_disambiguation=True),
        Article("Jaws (novel)", "1974 novel by Peter Benchley", file="Novel.jpg"),
        Article("Jaws 2", "1978 film by Jeannot Szwarc", file="Sequel.jpg"),
        Article("Jaws (soundtrack)", "1975 film score by John Williams", file="Score.jpg"),
        jaws(description="", extract="Jaws is a 1975 thriller film directed by Steven Spielberg."),
        *(Article(f"Jaws of {thing}") for thing in ("Life", "Death", "Satan")),
    ]
    turn_on(only=["Jaws"])

    assert refresh() == ""

    assert Image.open(folder() / shown("Jaws").name).size == (283, 420)
    assert [r.path for r in wikimedia.requests if is_for_a_file(r)] == [
        "/wikipedia/en/4/48/Jaws_poster.jpg"
    ]
    assert Item.objects.get(title="Jaws").wikidata_id == "Q189505"
    assert all(f"({CONTACT})" in request.agent for request in wikimedia.requests)
    wikimedia.requests.clear()
    assert (refresh(), wikimedia.requests) == ("", [])


@pytest.mark.parametrize(
    ("title", "article", "is_taken"),
    [
        ("Jaws", jaws(description="1976 American film directed by Steven Spielberg"), True),
        ("Jaws", jaws(description="1995 film by Steven Spielberg"), False),
        ("Jaws", jaws(description="Film by Steven Spielberg"), False),
        ("Jaws", jaws(description="1975 Turkish film by Ali Kaya"), False),
        ("Jaws", jaws(description="1975 video game based on the Spielberg film"), False),
        ("Jaws", jaws(description="1975 film soundtrack", extract="For Spielberg."), False),
        ("Jaws", jaws(description="Film series begun in 1975 by Spielberg"), False),
        ("Jaws", jaws(title="Jaws: The Revenge"), False),
        ("Jaws", jaws(description=""), False),
        ("Jaws", jaws(file=""), False),
        ("Jaws", jaws(file="Jaws logo.png"), False),
        ("Jaws", jaws(licence={}), False),
        ("1917", jaws(title="1917 (2019 film)", description="Film by Sam Mendes"), True),
        ("Severance", jaws(title="Severance", description="American TV series (2022–)"), True),
        ("Severance", jaws(title="Severance", description="2022 film by Dan Erickson"), False),
        ("Severance", jaws(title="Severance", description="2022 drama book series"), False),
        ("Severance", jaws(title="Severance", description="2006 British sitcom"), False),
        ("The Matrix", jaws(title="The Matrix", description="1999 film by the Wachowskis"), True),
        ("Squid Game", jaws(title="Squid Game", description="TV series", extract=SQUID), True),
        ("Lisbon", lisbon(), True),
        ("Lisbon", lisbon(file="Lisbon ISS006.jpg"), False),
        ("Lisbon", lisbon(title="Lisbon, Ohio", at=(40.77, -80.76)), False),
        ("Lisbon", lisbon(title="Lisbon Airport"), False),
        ("Lisbon", lisbon(at=()), False),
        ("Lisbon", lisbon(file="Flag of Lisbon.svg"), False),
        ("Lisbon", lisbon(file="Lisbon old map.jpg"), False),
        ("Lisbon", lisbon(licence=jaws().licence), False),
    ],
)
def test_a_picture_is_taken_only_if_its_article_is_surely_ours(wikimedia, title, article, is_taken):
    wikimedia.articles = [article]
    turn_on(only=[title])

    assert (refresh(), bool(shown(title))) == ("", is_taken)


def test_a_search_that_misses_keeps_the_picture_and_a_corrected_id_changes_it(
    wikimedia, admin_client
):
    wikimedia.articles = [jaws()]
    turn_on(only=["Jaws"])
    refresh()
    first, wikimedia.articles = shown("Jaws"), [jaws(item="Q2", file="Other.jpg")]
    Item.objects.update(wikipedia_due=None)
    assert (refresh(), shown("Jaws")) == ("", first)

    form = {"title": "Jaws", "renown": 9, "offered": "on", "wikidata_id": "Q2"}
    form["takes_wikipedia_picture"] = "on"
    admin_client.post(f"/admin/recommender/item/{Item.objects.get(title='Jaws').pk}/change/", form)

    assert shown("Jaws") is None
    assert (refresh(), shown("Jaws") in (None, first)) == ("", False)
    del form["takes_wikipedia_picture"]
    admin_client.post(f"/admin/recommender/item/{Item.objects.get(title='Jaws').pk}/change/", form)
    assert (refresh(), shown("Jaws")) == ("", None)


def test_two_articles_that_both_fit_give_no_poster(wikimedia):
    wikimedia.articles = [jaws(), jaws(title="Jaws (1975 short film)", file="Short.jpg")]
    turn_on(only=["Jaws"])

    assert (refresh(), shown("Jaws")) == ("", None)


@pytest.mark.parametrize(
    ("licence", "author"),
    [
        (SHARE_ALIKE, "Rui & Eva"),
        (SHARE_ALIKE | {"Attribution": "Foto\x00 <b>Rui</b>\n"}, "Foto Rui"),
        ({"LicenseShortName": "CC BY-SA 4.0"}, "Wikimedia Commons"),
        (PUBLIC_DOMAIN, None),
    ],
)
def test_a_photograph_has_the_credit_that_its_licence_asks_for(wikimedia, licence, author):
    wikimedia.articles = [lisbon(licence=licence)]
    turn_on(only=["Lisbon"])

    refresh()

    page = "https://en.wikipedia.org/wiki/File:Alfama.jpg"
    assert shown("Lisbon").credit == (author and Credit(author, "CC BY-SA 4.0", page))


def test_with_free_pictures_only_no_poster_is_even_downloaded(wikimedia):
    wikimedia.articles = [jaws(), lisbon()]
    turn_on(only=["Jaws", "Lisbon"], free_only=True)

    refresh()

    assert (shown("Jaws"), bool(shown("Lisbon"))) == (None, True)
    assert not any("poster" in request.path for request in wikimedia.requests)


@pytest.mark.parametrize(
    "url",
    [
        "https://example.org/Jaws_poster.jpg",
        "https://upload.wikimedia.org.example.org/Jaws_poster.jpg",
        "https://upload.wikimedia.org@example.org/Jaws_poster.jpg",
        "http://upload.wikimedia.org/Jaws_poster.jpg",
    ],
)
def test_only_wikimedias_own_hosts_are_fetched_from(wikimedia, url):
    """Whatever the host, a request would come to the stand-in."""
    wikimedia.articles = [jaws(url=url)]
    turn_on(only=["Jaws"])

    refresh()

    assert {request.host for request in wikimedia.requests} == {"en.wikipedia.org"}


@pytest.mark.parametrize(
    "reply",
    [
        lambda: (200, picture("big") + bytes(3_000_000), {}),
        lambda: (200, picture("vast", (5000, 4000), "PNG"), {}),
        lambda: (200, picture("cut")[:900], {}),
        lambda: (200, b"<svg onload='alert(1)'/>", {}),
        lambda: (302, b"", {"Location": "/wikipedia/commons/Alfama.jpg"}),
        lambda: (403, b"", {}),
        lambda: (404, b"", {}),
        lambda: (500, b"", {}),
    ],
)
def test_a_bad_file_leaves_the_emblem_spares_the_others_and_is_tried_again_next_day(
    wikimedia, reply
):
    wikimedia.articles = [jaws(), lisbon()]
    wikimedia.fault = lambda request: "poster" in request.path and reply()
    turn_on(only=["Jaws", "Lisbon"])

    assert (refresh(), shown("Jaws"), bool(shown("Lisbon"))) == ("", None, True)

    wikimedia.fault = lambda request: None
    assert (refresh(), shown("Jaws")) == ("", None)
    for path in folder().iterdir():
        os.utime(path, (0, time.time() - 25 * 60 * 60))
    assert (refresh(), bool(shown("Jaws"))) == ("", True)


@pytest.mark.parametrize("step", ["gsrsearch", "titles"])
@pytest.mark.parametrize(
    "reply",
    [
        (403, b"", {}),
        (500, b"", {}),
        (200, b"<html>", {}),
        (200, [1], {}),
        (200, {"query": {"pages": [{"ns": 0}]}}, {}),
        (200, {"error": {"code": "cirrussearch-too-busy-error"}}, {}),
        (200, {"error": {"code": "maxlag"}}, {"Retry-After": "0"}),
        (200, {"continue": {"excontinue": 2}}, {}),
    ],
)
def test_a_failed_check_spoils_nothing_that_is_stored(wikimedia, step, reply):
    wikimedia.articles = [jaws()]
    turn_on(only=["Jaws"])
    refresh()
    before = shown("Jaws")
    Item.objects.update(wikipedia_due=None)
    wikimedia.fault = lambda request: step in request.query and reply

    refresh()
    drop_unused_pictures()

    assert before
    assert shown("Jaws") == before
    assert len(wikimedia.requests) < 20


@pytest.mark.parametrize("status", [403, 500])
def test_a_service_that_keeps_failing_is_soon_left_alone_and_the_console_says_why(
    wikimedia, status
):
    wikimedia.fault = lambda request: (status, b"", {})
    turn_on()

    with pytest.raises(CommandError, match="Wikimedia"):
        call_command("refresh_wikipedia")

    assert len(wikimedia.requests) <= 5
    assert "Wikimedia" in WikipediaSettings.current().problem


@pytest.mark.parametrize("status", [429, 503])
@pytest.mark.parametrize("asked", [lambda: "3600", lambda: http_date(time.time() + 3600)])
def test_a_long_retry_after_holds_for_later_runs_too(wikimedia, status, asked):
    wikimedia.fault = lambda request: (status, b"", {"Retry-After": asked()})
    turn_on()

    assert [refresh(), refresh()] == ["Wikimedia asks for fewer requests."] * 2

    rest = WikipediaSettings.current().resting_until - timezone.now()
    assert (len(wikimedia.requests), rest > timedelta(minutes=50)) == (1, True)


@pytest.mark.slow
@pytest.mark.real_clock
def test_a_job_keeps_its_pace_and_waits_out_a_short_retry_after(wikimedia, monkeypatch):
    monkeypatch.undo()
    wikimedia.articles, faults = [jaws()], [(429, b"", {"Retry-After": "2"})]
    wikimedia.fault = lambda request: faults and faults.pop()
    turn_on(only=["Jaws"])

    assert (refresh(), bool(shown("Jaws"))) == ("", True)

    first, *later = (b.at - a.at for a, b in pairwise(wikimedia.requests))
    assert first >= 1.9
    assert sum(later) > len(later) * 60 / 200


def test_a_job_stops_when_the_switch_goes_off_or_its_server_has_gone(wikimedia):
    turn_on(is_on=False)
    assert refresh() == ""
    WikipediaSettings.objects.update(is_on=True)
    assert refresh(parent=os.getpid()) == ""

    assert wikimedia.requests == []


@pytest.mark.parametrize("change", [{"is_on": False}, {"free_only": True}])
def test_a_run_under_way_keeps_nothing_that_the_switch_has_just_ruled_out(
    wikimedia, monkeypatch, change
):
    alien = jaws(
        title="Alien", description="1979 film by Ridley Scott", file="Alien.jpg", item="Q3"
    )
    wikimedia.articles = [jaws(), alien]
    turn_on(only=["Jaws", "Alien"])

    def opened_while_the_operator_saves(*args, opened=Image.open, **options):
        WikipediaSettings.objects.update(**change)
        follow_the_switch(WikipediaSettings.current())
        return opened(*args, **options)

    monkeypatch.setattr(Image, "open", opened_while_the_operator_saves)
    refresh()

    assert (sum(map(is_for_a_file, wikimedia.requests)), [*folder().iterdir()]) == (1, [])


def test_pictures_stay_within_their_limit(wikimedia, monkeypatch):
    wikimedia.articles = [jaws(), lisbon(content=picture("Jaws poster.jpg"))]
    turn_on(only=["Jaws", "Lisbon"])
    refresh()
    sizes = [path.stat().st_size for path in folder().iterdir()]
    for path in folder().iterdir():
        path.unlink()
    monkeypatch.setattr("recommender.pictures.fetching.MOST_BYTES", sum(sizes) - 1)

    assert "limit" in refresh()

    assert sum(path.stat().st_size for path in folder().iterdir()) == sizes[0]


def test_tmdbs_poster_comes_first_and_wikipedias_is_not_downloaded_beside_it(wikimedia):
    wikimedia.articles = [jaws()]
    turn_on(only=["Jaws"])
    Item.objects.filter(title="Jaws").update(poster="/jaws.jpg")

    refresh()

    assert not any(map(is_for_a_file, wikimedia.requests))


def test_nothing_of_a_groups_own_is_sent_out(wikimedia):
    turn_on(only=["Jaws", "Lisbon"])
    Item.objects.filter(title="Jaws").update(private_to="a library")
    Catalogue.objects.filter(medium="").update(listed=False)

    assert (refresh(), wikimedia.requests) == ("", [])
