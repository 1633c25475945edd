"""Five friends in five cities agree on a long weekend, each when it suits them."""

import re
from calendar import SATURDAY
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from icalendar import Calendar
from playwright.sync_api import expect

from tests.browser.friends import answer_in_step, menu, replacing_the_card
from tests.dates import next_year

# City, time zone, language, budget as typed, and the sign and most that they may then be shown.
FRIENDS = {
    "Ana": ("Berlin", "Europe/Berlin", "en-GB", "450", "€", 450),
    "Ben": ("manchester", "Europe/London", "en-GB", "£300", "£", 300),
    "Cleo": ("Madrid", "Europe/Madrid", "en-GB", "320,50 €", "€", 320.5),
    "Dan": ("Leeds, UK", "Europe/London", "en-GB", "350 quid", "£", 350),
    "Eve": ("Toronto", "America/Toronto", "en-CA", "$1,000", "CA$", 1000),
}
# The story's days are counted from the first Saturday of next year's May, which is its day 1.
MAY = date.fromisoformat(next_year(5, 1))
FIRST = MAY + timedelta((SATURDAY - MAY.weekday()) % 7)


def date_of(number):
    return FIRST + timedelta(number - 1)


def day(page, number):
    return page.locator(f"button.day[value='{date_of(number)}']")


def wait_until_live(page):
    """Until then, a drag would reach no script."""
    expect(page.locator(".stage .person.here")).not_to_have_count(0)
    page.wait_for_load_state()


def drag(page, first, last, brush="Yes"):
    page.locator(".brushes").get_by_label(brush, exact=True).check()
    day(page, first).hover()
    page.mouse.down()
    day(page, last).hover()
    page.mouse.up()


def begin(page, budget):
    page.get_by_label("Your budget").fill(budget)
    replacing_the_card(page, page.get_by_role("button", name="Show me places").tap)


def taste(card):
    return 5 if "food" in card else 4 if "city" in card else 3


@pytest.mark.in_a_hurry
@pytest.mark.story
def test_five_cities_agree_on_a_long_weekend_within_every_private_budget(server, phone):
    pages = {
        name: phone(timezone_id=zone, locale=language)
        for name, (_, zone, language, *_) in FRIENDS.items()
    }
    weekend = f"Fri {date_of(14).day} May – Mon {date_of(17).day} May {MAY.year}"
    ana, ben, cleo, dan, eve = pages.values()
    ana.goto(server.url)
    ana.get_by_label("Pick a trip").check()
    ana.get_by_label("From", exact=True).fill(str(date_of(1)))
    ana.get_by_label("Until").fill(str(date_of(31)))
    ana.get_by_label("Your name").fill("Ana")
    ana.get_by_role("button", name="Open a room").tap()
    link = ana.locator("#shared-link").input_value()
    wait_until_live(ana)
    ana.get_by_role("link", name="Let’s go").tap()
    ana.get_by_label("Your home city").fill("Berlin")
    ana.get_by_label("Berlin, Germany", exact=True).tap()
    expect(ana.get_by_label("Currency")).to_have_value("EUR")
    drag(ana, 7, 24)

    for name, page in [*pages.items()][1:]:
        page.goto(link)
        page.get_by_label("Your name").fill(name)
        page.get_by_label("Your home city").fill(FRIENDS[name][0])
        page.locator(".city .chip", has_text=FRIENDS[name][0].split(",")[0]).first.tap()
        page.get_by_label("Keep my city private").set_checked(page is dan)
        page.get_by_role("button", name="Join").tap()
        wait_until_live(page)
        expect(day(page, 14)).not_to_have_attribute("data-heat", "0")
        if page is ben:
            for number in (14, 15, 16, 17):
                day(ben, number).tap()
        elif page is cleo:
            day(cleo, 14).focus()
            for _ in range(10):
                cleo.keyboard.press("Shift+ArrowRight")
        else:
            drag(page, 13, 25), drag(page, 22, 23, "No")
    expect(day(ana, 17).locator("b")).to_have_text("5")
    expect(ana.locator(".best-run")).to_contain_text(f"{weekend}. Everyone is free")

    dealt = set()
    for name, page in pages.items():
        begin(page, FRIENDS[name][3])
        expect(page.locator(".card .map")).to_be_visible()
        expect(page.locator(".card .way")).to_contain_text(f"from {FRIENDS[name][0][:5].title()}")
        dealt |= {title for title, _step in answer_in_step({page: taste})[page]}
        room = page.url
        page.goto("about:blank")
    assert not dealt & {"Berlin", "Madrid", "Toronto"}

    # Another day.
    for page in pages.values():
        page.goto(room)
    expect(ana.locator(".stage > div > .map .home")).to_have_count(4)
    assert not re.search(r"Leeds|£|CA\$", ana.content())
    menu(ana, "Deadline")
    ana.get_by_label("Deadline").fill(f"{MAY.year + 1}-01-15T20:00")
    ana.get_by_role("button", name="Set", exact=True).tap()
    expect(ben.locator("header time")).to_contain_text("15 Jan, 19:00")
    expect(eve.locator("header time")).to_contain_text("Jan 15, 2:00")

    # The picker has no seconds, so the last moments are sent as the page would send them.
    soon = datetime.now(ZoneInfo("Europe/Berlin")) + timedelta(seconds=4)
    form = {"deadline": soon.strftime("%Y-%m-%dT%H:%M:%S"), "zone": "Europe/Berlin"}
    form["csrfmiddlewaretoken"] = ana.locator("#act input").input_value()
    assert ana.request.post(f"{room}deadline/", form=form).ok

    for name, page in pages.items():
        expect(page.locator(".outcome .trip-dates")).to_have_text(weekend)
        sign, cost = re.search(
            r"Roughly (\D+)([\d,]+)", page.locator(".cost").inner_text()
        ).groups()
        assert (sign, int(cost.replace(",", "")) <= FRIENDS[name][5]) == (FRIENDS[name][4], True)
        with page.expect_download() as download:
            page.get_by_role("link", name="Add to calendar").tap()
        [event] = Calendar.from_ical(download.value.path().read_bytes()).events
        assert (event.start, event.end) == (date_of(14), date_of(18))
    assert "Toronto" in eve.get_by_role("link", name="Find flights").get_attribute("href")
    cleo.get_by_role("button", name="I’ve booked").tap()
    expect(ben.locator(".booked")).to_have_text("Booked: Cleo.")


def test_days_that_are_marked_offline_arrive_later(server, phone):
    ana = phone()
    ana.goto(f"{server.url}/new/when/")
    ana.get_by_label("From", exact=True).fill(str(date_of(1)))
    ana.get_by_label("Until").fill(str(date_of(9)))
    ana.get_by_label("Your name").fill("Ana")
    ana.get_by_role("button", name="Open a room").tap()
    wait_until_live(ana)
    ana.get_by_role("link", name="Let’s go").tap()

    ana.context.set_offline(True)
    day(ana, 4).tap(), day(ana, 5).tap(), day(ana, 4).tap()
    ana.get_by_role("button", name="Done").tap()
    ana.context.set_offline(False)

    expect(ana.locator(".entry.leader")).to_contain_text(f"Wed {date_of(5).day} May {MAY.year}")
    assert "".join(ana.locator(".day b").all_inner_texts()) == "1"
