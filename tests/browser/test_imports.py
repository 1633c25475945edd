import re

import pytest
from playwright.sync_api import expect

from tests.browser.friends import answer_in_step, board_titles, hold_back, join, menu, open_room
from tests.groups.flats import FLATS
from tests.groups.operator import PASSWORD
from tests.recommender.exports import RATINGS, WATCHLIST, letterboxd, zipped

pytestmark = pytest.mark.in_a_hurry

LOVED = [("Scream", 1996), ("Halloween", 1978), ("Psycho", 1960), ("The Shining", 1980)]
HATED = [("Toy Story", 1995), ("Shrek", 2001), ("Up", 2009), ("Finding Nemo", 2003)]
TAP_TWICE = """(button) => {
  const sent = [];
  addEventListener("submit", (event) => sent.push(!event.defaultPrevented));
  button.click();
  button.click();
  return sent;
}"""
GAMES = (
    "Name;Players;Time;Themes\n"
    "Azul;4;45 min;tiles, art\n"
    "Catan;4;1h30;trading\n"
    "Codenames;8;15 min;words, party\n"
    "Wingspan;5;1h10;birds, cards\n"
)


def test_a_letterboxd_import_changes_the_board(server, phone):
    ratings = [*((*film, 5) for film in LOVED), *((*film, 0.5) for film in HATED)]
    export = {
        "ratings.csv": letterboxd(RATINGS, *ratings, ("The Exorcist", 1974, 5)),
        "watchlist.csv": letterboxd(WATCHLIST, ("Moth Hour", 2031)),
    }
    ana, ben = phone(), phone()
    join(ben, open_room(ana, server.url, "Ana"), "Ben")
    room = ana.url
    ben.get_by_role("button", name="I’m done").tap()
    expect(ben.locator(".board h3")).to_have_count(3)
    before = board_titles(ben)

    menu(ana, "your taste")
    ana.get_by_role("link", name="Your taste").tap()
    ana.get_by_role("link", name="Import").tap()
    file = {"name": "letterboxd.zip", "mimeType": "application/zip", "buffer": zipped(export)}
    ana.get_by_label("Your file").set_input_files(file)
    ana.get_by_role("button", name="Preview").tap()
    expect(ana.locator("summary")).to_have_text(["Matched: 8", "Not in our catalogue: 1"])
    assert board_titles(ben) == before
    ana.get_by_label("The Exorcist (1973)").check()
    ana.wait_for_load_state()
    were_sent = ana.get_by_role("button", name="Import").evaluate(TAP_TWICE)

    assert were_sent == [True, False]
    expect(ana.locator(".own-tabs b")).to_have_text(["9", "0", "1"])
    expect(ana.locator(".leanings")).to_contain_text("Horror films")
    expect(ben.locator(".board h3")).not_to_have_text(before)
    assert "Moth Hour" not in ben.content()

    ana.goto(room)
    menu(ana, "Search or suggest")
    ana.get_by_role("link", name="From your watchlist").tap()
    ana.get_by_role("button", name="Suggest Moth Hour (2031)").tap()
    expect(ben.locator(".log")).to_contain_text("Moth Hour (2031)")


def test_a_pasted_table_of_flats_is_decided_with_a_price_limit(server, phone):
    ana, ben = phone(), phone()
    ana.goto(server.url)
    ana.locator(".further summary").tap()
    ana.get_by_role("link", name="From a spreadsheet").tap()
    ana.get_by_label("Paste the cells").fill(FLATS)
    ana.get_by_role("button", name="Check the columns").tap()
    ana.get_by_label("Features", exact=True).select_option("A number")
    expect(ana.locator(".doubts")).to_contain_text("“wifi, balcony” is not a number")
    ana.get_by_label("Features", exact=True).select_option("Several tags")
    expect(ana.locator(".doubts")).to_have_count(0)
    ana.get_by_label("Your name").fill("Ana")
    ana.get_by_role("button", name="Open a room").tap()
    join(ben, ana.locator("#shared-link").input_value(), "Ben")
    ana.get_by_role("link", name="Let’s go").tap()

    ben.locator("#chip-limits").tap()
    ben.locator("dialog").get_by_role("button", name="Up to €150 a night").tap()
    expect(ben.locator(".own-limits")).to_contain_text("Private")
    ben.get_by_role("link", name="Done").tap()
    expect(ben.locator(".card")).not_to_contain_text("Harbour loft")

    def taste(card):
        return 5 if "Harbour loft" in card else 4 if "Garden house" in card else 2

    asked = answer_in_step({ana: taste, ben: taste})
    assert "Harbour loft" not in dict(asked[ben])
    expect(ana.locator(".board h3").first).to_have_text("Garden house")
    ana.get_by_role("button", name="Settle on").tap()
    expect(ben.locator(".outcome h2")).to_have_text("Garden house")
    expect(ben.locator(".outcome .facts")).to_contain_text("€95 a night")


def test_correcting_one_cell_leaves_what_is_being_typed_in_the_next(server, phone):
    ana = phone()
    ana.goto(f"{server.url}/table/")
    ana.get_by_label("Paste the cells").fill("Flat,Rent\nA,£1\nB,£2\nC,£3\nDell,POA\nElm,ask Jo")
    ana.get_by_role("button", name="Check the columns").tap()
    ana.get_by_label("Dell Rent").fill("1300")
    ana.wait_for_load_state()
    let_through = hold_back(ana, "**/table/")

    ana.get_by_label("Elm Rent").press_sequentially("14")
    let_through()
    expect(ana.locator(".read-as").first).to_have_text("Counts as: about £1,300")
    ana.keyboard.type("00")
    ana.locator(".columns select").first.dispatch_event("change")

    expect(ana.locator(".read-as").last).to_have_text("Counts as: about £1,400")
    expect(ana.get_by_label("Elm Rent")).to_have_value("1400")


def test_an_operator_adds_board_games_and_a_group_picks_one(start_server, phone):
    server = start_server()
    olga = phone()
    olga.goto(server.url + re.search(r"/setup/\S+", server.log)[0])
    olga.get_by_label("Username").fill("olga")
    for field in olga.get_by_label("Password").all():
        field.fill(PASSWORD)
    olga.get_by_role("button", name="Create admin").tap()
    olga.locator(".model-catalogue").get_by_role("link", name="Add").tap()
    words = {
        "Name": "Board games",
        "Slug": "games",
        "Noun": "game",
        "Plural noun": "games",
        "Invitation": "Pick a game",
        "Question": "Which game?",
        "Seen label": "Played it",
    }
    for label, text in words.items():
        olga.get_by_label(f"{label}:", exact=True).fill(text)
    olga.get_by_role("button", name="Save", exact=True).tap()
    file = {"name": "games.csv", "mimeType": "text/csv", "buffer": GAMES.encode()}
    olga.get_by_label("Table").set_input_files(file)
    expect(olga.locator("#dry-run")).to_contain_text("To add: 4")
    olga.get_by_role("button", name="Import").tap()
    expect(olga.locator(".messagelist")).to_have_text("Items added: 4. Changed: 0.")

    ana, ben = phone(), phone()
    join(ben, open_room(ana, server.url, "Ana", "Pick a game"), "Ben")
    answer_in_step(
        {
            ana: lambda card: 5 if "birds" in card else 3,
            ben: lambda card: 1 if "trading" in card else 4,
        }
    )

    assert board_titles(ana)[0] == "Wingspan"
    expect(ben.locator(".entry .facts").first).to_contain_text("1 h 10")
    ana.get_by_role("button", name="Settle on").tap()
    expect(ben.locator(".outcome h2")).to_have_text("Wingspan")


def test_a_dialog_on_a_page_of_its_own_takes_its_notice_back_to_the_room(server, phone):
    ana = phone()
    open_room(ana, server.url, "Ana", "Something else", question="Dinner?", options="Curry\nPie")
    ana.goto(f"{ana.url.partition('#')[0]}search/")
    ana.wait_for_load_state()

    ana.locator("textarea[name=options]").fill("More ideas:\nPho")
    ana.get_by_role("button", name="Add", exact=True).tap()

    expect(ana.locator("[data-return-to]")).to_have_count(0)
    expect(ana.locator("#toast")).to_contain_text("Left out as headings: More ideas.")
