import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from tests.browser.friends import join, replacing_the_card
from tests.browser.tour import TOURS, Guide
from tests.groups.cast import MEALS, gather

pytestmark = pytest.mark.sqlite_only

WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
SMALL_PHONE = {"viewport": {"width": 360, "height": 740}, "reduced_motion": "reduce"}
IS_TOO_WIDE = "document.documentElement.scrollWidth > 360"


def violations(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    options = {"runOnly": WCAG_22_AA, "resultTypes": ["violations"]}
    found = page.evaluate("async (options) => (await axe.run(options)).violations", options)
    return [
        (violation["id"], node["html"][:120], node["failureSummary"][-160:])
        for violation in found
        for node in violation["nodes"]
    ]


@pytest.mark.parametrize("tour", TOURS)
def test_no_member_page_breaks_wcag_in_light_or_dark_or_scrolls_sideways(server, phone, tour):
    page, faults = phone(**SMALL_PHONE), {}

    for name in tour(Guide(page, server)):
        for scheme in ("light", "dark"):
            page.emulate_media(color_scheme=scheme)
            if found := violations(page):
                faults[name, scheme] = found
        assert not page.evaluate(IS_TOO_WIDE), name

    assert faults == {}


def test_axe_does_find_a_fault(server, phone):
    page = phone()
    page.goto(server.url)

    page.locator(".brand img").evaluate("image => image.removeAttribute('alt')")

    assert [rule for rule, *_ in violations(page)] == ["image-alt"]


def tab_to(page, name):
    for _ in range(200):
        page.keyboard.press("Tab")
        focused = page.locator("button:focus, label:has(input:focus)")
        if name in " ".join(focused.all_inner_texts()):
            return
    pytest.fail(f"Tab never reaches {name}")


def test_a_whole_decision_works_by_keyboard(server, phone):
    page = phone(has_touch=False, is_mobile=False)
    page.goto(server.url)
    page.keyboard.type("Ana\n")
    expect(page.locator("dialog .qr")).to_be_visible()
    page.keyboard.press("Escape")

    tab_to(page, "Show me cards")
    replacing_the_card(page, lambda: page.keyboard.press("Enter"))
    tab_to(page, "Love it")
    while page.locator(".card").count():
        replacing_the_card(page, lambda: page.keyboard.press("Enter"))
    expect(page.locator("#settle")).to_be_enabled()
    tab_to(page, "Settle on")
    page.keyboard.press("Enter")

    expect(page.locator("#announcer")).to_contain_text("Settled:")


def test_a_burst_of_changes_is_announced_once(server, phone):
    [ana], ben = gather(options=MEALS, names=["Ana"], server=server), phone()
    join(ben, server.url + ana.invite, "Ben")
    ben.get_by_role("button", name="Send my answers").tap()
    expect(ben.locator("#announcer")).to_contain_text("is in the lead.")
    paths = [entry["href"] + "answer/" for entry in ana.finish().page().select(".entry")]
    third = ana.board[2]
    spoken = []
    ben.expose_function("speak", spoken.append)
    ben.locator("#announcer").evaluate(
        "p => new MutationObserver(() => speak(p.textContent)).observe(p, {childList: true})"
    )

    for step, path in zip((3, 4, 5), paths, strict=True):
        ana.do(path, step=step)

    expect(ben.locator("#announcer")).to_have_text(f"{third} is in the lead.")
    assert len(spoken) == 1
