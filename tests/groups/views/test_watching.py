import pytest

from tests.groups.cast import MEALS, Friend, gather, texts

pytestmark = pytest.mark.django_db

TRAILER = "https://www.youtube.com/results?search_query=Jaws+1975+trailer"


def test_the_outcome_has_one_main_button_and_every_option_a_trailer():
    (ana,) = gather("films", names=["Ana"])
    ana.do(ana.on("Jaws") + "propose/")
    card, dialog = ana.page(), ana.page(ana.on("Jaws"))
    ana.answer(Jaws=5).finish().settle()
    outcome = ana.page()

    assert texts(outcome, ".stage .primary") == ["Find where to watch"]
    assert outcome.select_one("#play")["href"] == "/watch/?title=Jaws&year=1975"
    assert all(page.select(f"[href='{TRAILER}']") for page in (card, dialog, outcome))


@pytest.mark.parametrize(
    ("typed", "link"),
    [
        ("Quillon & Co", "/watch/?title=Quillon+%26+Co&year="),
        ("Our holiday https://example.org/v", "https://example.org/v"),
    ],
)
def test_a_members_own_film_is_searched_for_unless_it_has_a_link(typed, link):
    (ana,) = gather("films", names=["Ana"])
    ana.do("add/", options=typed)

    ana.play(lambda card: 5 if typed[:5] in card else 1)
    ana.settle()

    assert ana.page().select_one(".outcome a.button")["href"] == link


def test_a_dinner_is_not_watched():
    (ana,) = gather("", MEALS, names=["Ana"])
    ana.play(4)
    ana.settle()

    assert not any("trailer" in str(ana.page(path)) for path in ("", ana.on("Pizza")))
    assert not ana.read("#play")


@pytest.mark.parametrize(
    ("zone", "language", "address"),
    [
        ("Europe/London", "en-US", "www.justwatch.com/uk/search?q=Up%21+%26+Co"),
        ("Asia/Calcutta", "en-GB", "www.justwatch.com/in/search?q=Up%21+%26+Co"),
        ("Asia/Kolkata", "", "www.justwatch.com/in/search?q=Up%21+%26+Co"),
        ("UTC", "de-DE,en", "www.justwatch.com/de/Suche?q=Up%21+%26+Co"),
        ("", "es-MX", "www.justwatch.com/mx/buscar?q=Up%21+%26+Co"),
        ("Africa/Nairobi", "en-US", "duckduckgo.com/?q=where+to+watch+Up++%26+Co+2009"),
        ("//elsewhere", "en", "duckduckgo.com/?q=where+to+watch+Up++%26+Co+2009"),
    ],
)
def test_the_search_is_for_the_readers_country(zone, language, address):
    asked = {
        "data": {"title": "Up! & Co", "year": 2009, "zone": zone},
        "headers": {"Accept-Language": language},
    }

    assert Friend("Ana").get("/watch/", **asked).headers["Location"] == f"https://{address}"
