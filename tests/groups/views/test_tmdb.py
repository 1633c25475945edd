import io

import pytest
from django.core.cache import cache
from django.core.management import call_command
from PIL import Image

from groups.models import Option
from recommender.catalogue.media import film_catalogue
from recommender.models import Item
from tests.groups.cast import HTMX, Friend, gather, texts
from tests.tmdb import TOKEN, film, serving_tmdb

pytestmark = pytest.mark.django_db


@pytest.fixture
def tmdb(settings, no_pictures_yet):
    cache.clear()
    with serving_tmdb(settings) as server:
        yield server


@pytest.fixture
def streaming(tmdb):
    """A catalogue of four films, of which two are on Mubi."""
    offers = {"Alien": ["Mubi"], "Heat": ["Mubi", "Netflix"], "Up": ["Disney Plus"], "Jaws": []}
    film_catalogue().items.exclude(title__in=offers).delete()
    for item in film_catalogue().items.all():
        ways = {"GB": {"flatrate": offers[item.title]}}
        tmdb.films.append(film(item.pk, item.title, item.year, offers=ways))
    call_command("refresh_tmdb", stdout=io.StringIO())
    tmdb.requests.clear()


def test_pages_show_posters_and_services_with_their_credits_and_ask_tmdb_nothing(tmdb, streaming):
    ana, *_ = gather("films")
    pages = [ana.page(path) for path in ("", ana.on("Heat"), "search/?q=heat", "/taste/?q=heat")]
    poster = pages[2].select_one(".list img")["src"]

    assert pages[0].select_one(".card .poster")["src"].startswith("/posters/tmdb-")
    assert texts(pages[1], ".services") == ["On Mubi, Netflix in GB. Source: JustWatch"]
    assert pages[3].select_one(".list img")["src"] == poster
    assert Image.open(io.BytesIO(ana.get(poster).content)).size == (50, 75)
    assert all("not endorsed" in texts(page, ".credit")[0] for page in pages[1:])
    for page in pages:
        assert page.select(".credit img[alt=TMDB]")
        assert texts(page, ".credit")[0].endswith("Streaming data is from JustWatch.")
        assert TOKEN not in str(page)
    assert "not endorsed" in ana.get(f"{ana.invite}screen/", headers=HTMX).text
    assert tmdb.requests == []


def test_a_group_chooses_from_its_services_and_does_so_again_next_time(streaming):
    ana, *_ = gather("films")
    form = ana.page("from/").select_one("details.services")

    assert texts(form, "summary") == ["Our streaming services (GB)"]
    assert sorted(texts(form, "label.chip")) == ["Disney Plus", "Mubi", "Netflix"]
    ana.press("Only what is on these", "from/", names=["Netflix", "Disney Plus"])

    assert sorted(ana.finish().board) == ["Heat", "Up"]
    assert sorted(ana.start("films").finish().board) == ["Heat", "Up"]


@pytest.mark.parametrize(
    ("winner", "label"), [("Heat", "Watch on Netflix"), ("Alien", "Find where to watch")]
)
def test_the_outcome_leads_to_a_service_that_the_group_has(streaming, winner, label):
    ana, *_ = gather("films", names=["Ana"])
    ana.press("Only what is on these", "from/", names=["Netflix"])
    ana.start("films").press("Everything", "from/")

    ana.answer(**{winner: 5}).finish().settle()

    button, film = ana.page().select_one("#play"), Item.objects.get(title=winner)
    on_tmdb = f"https://www.themoviedb.org/movie/{film.pk}/watch?locale=GB"
    assert (button.text, button["href"] == on_tmdb) == (label, winner == "Heat")


def test_without_a_token_pages_name_no_other_host_and_cards_link_out():
    ana, *_ = gather("films")

    for path in ("", "search/?q=heat", "/taste/?q=heat"):
        assert "tmdb" not in str(ana.page(path)).lower()
    assert ana.page().select_one(".card-text a")["href"].startswith("https://www.imdb.com/find/")
    assert ana.get(f"{ana.room}releases/?q=heat").status_code == 404


def test_a_search_fills_in_new_releases_which_join_the_decision_and_not_the_catalogue(tmdb):
    tmdb.films = [film(1, "Alien", 1979), film(2, "Alien <i>Dawn</i>", 2031)]
    ana, *_ = gather("films")
    items, later = Item.objects.count(), ana.page("search/?q=alien").select_one("li[hx-get]")

    assert ana.read(".release b", later["hx-get"]) == ["Alien <i>Dawn</i> (2031)"]
    ana.press("Suggest", later["hx-get"])

    assert list(Option.objects.filter(item=None).values_list("title", "link")) == [
        ("Alien <i>Dawn</i> (2031)", "https://www.themoviedb.org/movie/2")
    ]
    assert (Item.objects.count(), len(tmdb.requests)) == (items, 1)


def test_results_come_a_page_at_a_time(tmdb):
    tmdb.films = [film(number, f"Moth {number}", None, poster_path=None) for number in range(21)]
    ana, *_ = gather("films")

    first = ana.page("releases/?q=moth")
    second = ana.page(first.select_one("button[hx-get]")["hx-get"])

    assert texts(first, "b") + texts(second, "b") == [f"Moth {number}" for number in range(21)]
    assert second.select("button[hx-get]") == []


def test_after_a_429_searches_say_so_and_leave_tmdb_alone(tmdb):
    tmdb.faults = [(429, {}, {"Retry-After": "60"})]
    ana, *_ = gather("films")

    for query in ("moth", "salt"):
        assert ana.read("li", f"releases/?q={query}") == [
            "New releases cannot be searched just now. You can still add one by name."
        ]
    assert len(tmdb.requests) == 1


def test_only_members_of_a_film_room_can_search(tmdb):
    (ana, *_), (dan, *_) = gather("films"), gather("destinations")

    assert Friend("Eve").get(f"{ana.room}releases/?q=moth").status_code == 404
    assert dan.get(f"{dan.room}releases/?q=moth").status_code == 404
    assert tmdb.requests == []
