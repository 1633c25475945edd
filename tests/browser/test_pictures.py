"""Two installs: one that never calls out, and one whose first admin turns Wikipedia on."""

import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.friends import answer_in_step, join, menu, open_room, want
from tests.groups.cast import gather
from tests.groups.operator import PASSWORD
from tests.wikimedia import CONTACT, SHARE_ALIKE, Article, add_quillon, serving_wikimedia

pytestmark = pytest.mark.in_a_hurry

FILMS = {"Jaws": "1975 film by Steven Spielberg", "Alien": "1979 film by Ridley Scott"}
# At Wikimedia's pace, the whole starter would take over an hour.
KEEP_A_FEW = f"""
from recommender.models import Catalogue, Item
Item.objects.exclude(title__in={[*FILMS, "Amélie", "Lisbon"]}).delete()
for catalogue in Catalogue.objects.all(): catalogue.revise()
"""


@pytest.fixture
def wikimedia():
    with serving_wikimedia() as server:
        server.articles = [
            Article("Jaws (novel)", "1974 novel by Peter Benchley", file="Novel.jpg"),
            *(Article(f"{t} (film)", about, file=f"{t} poster.jpg") for t, about in FILMS.items()),
            Article("Lisbon", file="Alfama.jpg", at=(38.72, -9.14), licence=SHARE_ALIKE),
        ]
        add_quillon(server)
        yield server


@pytest.fixture
def hosts_reached():
    return set()


@pytest.fixture
def watched_phone(phone, hosts_reached):
    def open_phone(**options):
        page = phone(**options)
        page.on("request", lambda request: hosts_reached.add(urlsplit(request.url).netloc))
        return page

    return open_phone


def make_the_first_admin(page, server, *, contact=""):
    page.goto(server.url + re.search(r"/setup/\S+", server.log)[0])
    page.get_by_label("Username").fill("olga")
    for field in page.get_by_label("Password").all():
        field.fill(PASSWORD)
    expect(page.get_by_text("Most posters are not openly licensed")).to_be_visible()
    if contact:
        page.get_by_label("Get pictures and new titles from Wikipedia").check()
        page.get_by_label("Your contact address").fill(contact)
    page.get_by_role("button", name="Create admin").tap()
    expect(page).to_have_title("Admin console | Middleground")


def reload_until(page, selector):
    for _try in range(120):
        if page.locator(selector).count():
            return
        page.wait_for_timeout(500)
        page.reload()
    pytest.fail(f"{selector} never came")


def search(page, words):
    menu(page, "Search or suggest")
    page.get_by_role("searchbox").fill(words)


def expect_a_picture(locator):
    expect(locator).to_be_visible()
    expect(locator).not_to_have_js_property("naturalWidth", 0)


def test_with_the_switch_off_titles_have_emblems_and_no_request_leaves(
    start_server, watched_phone, hosts_reached, wikimedia
):
    server = start_server(WIKIMEDIA_URL=wikimedia.url)
    make_the_first_admin(watched_phone(), server)
    server.restart()
    ana = watched_phone(timezone_id="Europe/London", locale="en-US")
    open_room(ana, server.url, "Ana")

    search(ana, "Quillon Harbour")
    expect(ana.locator("#results")).to_contain_text("We don’t know that one.")
    expect(ana.get_by_text("Look further")).to_have_count(0)
    ana.get_by_role("searchbox").fill("jaws")
    ana.get_by_role("button", name="Suggest Jaws (1975)").tap()
    expect(ana.locator("dialog")).to_be_hidden()
    motifs = set()

    def taste(card):
        motifs.add(ana.locator(".card .motif path").get_attribute("d"))
        return 5 if "Jaws" in card else 2

    cards = answer_in_step({ana: taste})[ana]
    ana.get_by_role("button", name="Settle on Jaws").tap()

    assert len(motifs) > len(cards) / 2
    expect(ana.locator(".outcome .motif")).to_be_visible()
    watch = ana.get_by_role("link", name="Find where to watch").get_attribute("href")
    onwards = ana.request.get(watch, max_redirects=0).headers["location"]
    assert onwards == "https://www.justwatch.com/uk/search?q=Jaws"
    assert (hosts_reached, wikimedia.requests) == ({urlsplit(server.url).netloc}, [])


def test_with_it_on_come_posters_a_credited_photograph_and_a_looked_up_film_that_wins(
    start_server, watched_phone, hosts_reached, wikimedia
):
    server = start_server(WIKIMEDIA_URL=wikimedia.url)
    server.manage("shell", "--command", KEEP_A_FEW)
    make_the_first_admin(console := watched_phone(), server, contact=CONTACT)
    reload_until(console, ".health li:has-text('Pictures: 3,')")

    (traveller,) = gather("destinations", names=["Cleo"], server=server)
    cleo = join(watched_phone(), server.url + traveller.invite, "Dan")
    cleo.get_by_role("button", name="Show me places").tap()
    expect_a_picture(cleo.locator(".card .photograph"))
    expect(cleo.locator(".card .picture-credit")).to_have_text("Rui & EvaCC BY-SA 4.0")

    ana, ben = watched_phone(), watched_phone(viewport={"width": 360, "height": 560})
    join(ben, open_room(ana, server.url, "Ana"), "Ben")
    want(ben, "under 3 hours", "or less")
    search(ana, "quillon harbour")
    ana.get_by_role("link", name="Look further").tap()
    facts = ["2026", "1 h 44", "Comedy, Romance", "12+", "Ines Varga"]
    expect(ana.locator(".found .facts span")).to_contain_text(facts)
    ana.get_by_role("button", name="Suggest Quillon Harbour (2026)").tap()
    expect(ana.locator("dialog")).to_be_hidden()
    with_posters = set()

    def taste_of(page):
        def taste(card):
            if page.locator(".card .poster").count():
                expect_a_picture(page.locator(".card .poster"))
                with_posters.add(page.locator(".card h2").inner_text())
            expect(page.locator(".card-art")).to_be_in_viewport(ratio=0.95)
            expect(page.locator("#card-step-3")).to_be_in_viewport(ratio=0.95)
            page.locator("#card-skip").scroll_into_view_if_needed()
            assert "Unchecked" not in card
            return 5 if "Quillon" in card else 3

        return taste

    answer_in_step({page: taste_of(page) for page in (ana, ben)})
    ana.get_by_role("button", name="Settle on Quillon Harbour").tap()

    expect(ben.locator(".outcome h2")).to_have_text("Quillon Harbour")
    expect_a_picture(ben.locator(".outcome .poster"))
    ana.get_by_role("button", name="Not available? Next").tap()
    expect(ana.locator(".outcome h2")).not_to_have_text("Quillon Harbour")
    expect(ana.locator(".outcome h2")).to_be_in_viewport()
    expect(ben.locator("#announcer")).to_contain_text(ana.locator(".outcome h2").inner_text())
    assert with_posters & {*FILMS}
    assert "Amélie" not in with_posters
    assert hosts_reached == {urlsplit(server.url).netloc}
    assert all(CONTACT in request.agent for request in wikimedia.requests)
