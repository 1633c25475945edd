import pytest
from playwright.sync_api import expect

from tests.browser.friends import answer_in_step, board_titles, join, menu, open_room, want

pytestmark = pytest.mark.in_a_hurry


def stop_answering(*pages):
    for page in pages:
        page.get_by_role("button", name="I’m done").first.tap()


def test_from_a_dead_end_through_a_private_repair_and_a_critique_to_an_outcome(server, phone):
    ana, ben, cleo = phone(), phone(), phone()
    link = open_room(ana, server.url, "Ana")
    join(ben, link, "Ben"), join(cleo, link, "Cleo")
    stop_answering(cleo)
    expect(cleo.locator(".board .entry")).to_have_count(3)
    want(ana, "over 2h30", "or more")
    want(ben, "under 2h", "or less", private=True)
    expect(cleo.locator(".chips .held")).to_have_text(["2 h 30 or more"])
    expect(cleo.locator(".board .entry")).to_have_count(3)

    menu(ana, "Stop waiting for answers")

    expect(cleo.locator(".dead-end")).to_contain_text("Nothing fits everyone yet")
    expect(ana.locator(".dead-end")).to_be_attached()
    if ana.locator(".ask").count():
        ana.get_by_role("button", name="I’d rather not").tap()
    expect(ben.locator(".ask")).to_contain_text("more minutes opens")
    ben.get_by_role("button", name="All right").tap()
    expect(ben.locator(".ask")).to_have_count(0)
    ana.reload()
    expect(cleo.locator(".board .entry")).to_have_count(3)
    cleo.locator(".quick-critiques button").first.tap()
    expect(ana.locator(".critiques li")).to_contain_text("Cleo")
    ana.get_by_role("button", name="Me too").tap()
    expect(ana.locator(".critiques li")).to_contain_text("Cleo and Ana")
    leader = board_titles(ana)[0]

    ben.reload()
    ana.get_by_role("button", name="Settle on").tap()
    for page in (ana, ben, cleo):
        expect(page.locator(".card h2")).to_have_text(leader)
        page.get_by_role("button", name="Love it").tap()

    expect(cleo.locator(".outcome h2")).to_have_text(leader)
    for page in (ana, cleo):
        assert "or less" not in page.content().replace("2 h or less</button>", "")


def test_finalists_are_ranked_by_drag_and_by_keyboard(server, phone):
    ana = phone(has_touch=False, is_mobile=False)
    open_room(ana, server.url, "Ana", "Something else", question="Dinner?", options="A\nB\nC")
    answer_in_step({ana: lambda _option: 3})
    menu(ana, "Have everyone rank the best few")
    rows = ana.locator(".ranking b")
    expect(rows).to_have_count(3)
    first, second, third = rows.all_inner_texts()

    rows.nth(0).drag_to(rows.nth(1))
    expect(rows).to_have_text([second, first, third])
    ana.get_by_role("button", name=f"Move {third} up").focus()
    ana.keyboard.press("Enter"), ana.keyboard.press("Enter")
    ana.get_by_role("button", name="That’s my order").click()

    expect(ana.locator(".board .entry h3")).to_have_text([third, second, first])
