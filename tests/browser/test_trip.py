from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from icalendar import Calendar
from playwright.sync_api import expect

from tests.browser.friends import answer_in_step, join, menu, say

HOMES = {"Europe/Berlin": "Berlin", "America/Los_Angeles": "Los Angeles", "Asia/Kolkata": "Kolkata"}


def give_home_and_budget(page, city, budget):
    page.get_by_role("link", name="Your budget and home city").tap()
    page.get_by_role("link", name="Set your home city").tap()
    page.get_by_label("Your home city").fill(city)
    page.locator("#cities button").first.tap()
    expect(page.locator("dialog")).to_contain_text(f"km of {city}")
    page.get_by_role("button", name=budget).tap()
    expect(page.locator(".own-limits")).to_contain_text("Private")
    page.get_by_role("link", name="Done").tap()


def taste(*, is_free_at_first):
    def step(card):
        if card.startswith("Fri"):
            return 5 if card.startswith("Fri 2 Jul") else 3 if is_free_at_first else 1
        return 5 if "beach" in card or "5 nights" in card else 3

    return step


def test_three_time_zones_agree_on_a_place_a_week_and_a_calendar_file(server, phone):
    pages = ana, ben, cleo = [phone(timezone_id=zone, locale="en-GB") for zone in HOMES]
    ana.goto(server.url)
    ana.get_by_text("Dates, whole trips").tap()
    ana.get_by_role("link", name="Whole trip").tap()
    ana.get_by_label("From", exact=True).fill("2038-06-25")
    ana.get_by_label("Until").fill("2038-07-09")
    ana.get_by_label("Your name").fill("Ana")
    ana.get_by_role("button", name="Open a room").tap()
    link = ana.locator("#shared-link").input_value()
    ana.get_by_role("link", name="Let’s go").tap()
    join(ben, link, "Ben"), join(cleo, link, "Cleo")
    for page, city, budget in zip(pages, HOMES.values(), ("€200", "€120", "€60"), strict=True):
        give_home_and_budget(page, city, f"Up to {budget} a day")

    menu(ana, "Deadline")
    ana.get_by_label("Deadline").fill("2999-01-15T20:00")
    ana.get_by_role("button", name="Set", exact=True).tap()
    expect(ben.locator("header time")).to_contain_text("15 Jan, 11:00")
    expect(cleo.locator("header time")).to_contain_text("16 Jan, 0:30")

    for page in pages:
        answer_in_step({page: taste(is_free_at_first=page is not ben)})
    ben.get_by_role("link", name="Chat").tap()
    say(ben, "Anywhere with a beach")
    ben.get_by_role("link", name="Decide").tap()
    assert "€60 a day" not in ana.locator(".terms").first.inner_text()

    # The picker has no seconds, so the last moments are sent as the page would send them.
    soon = datetime.now(ZoneInfo("Europe/Berlin")) + timedelta(seconds=3)
    form = {"deadline": soon.strftime("%Y-%m-%dT%H:%M:%S"), "zone": "Europe/Berlin"}
    form["csrfmiddlewaretoken"] = ana.locator("#act input").input_value()
    assert ana.request.post(f"{ana.url.split('#')[0]}deadline/", form=form).ok

    for page in pages:
        expect(page.locator(".settled-plan .caveat")).to_contain_text("Fri 2 Jul – Wed 7 Jul 2038")
    daily = int(ana.locator(".entry .facts").inner_text().split("€")[1].split()[0])
    on_the_ground = int(cleo.locator(".cost").inner_text().split("€")[1].split()[0])
    assert daily * 0.7 <= 60
    assert on_the_ground <= 5 * 60
    cleo.get_by_role("button", name="I’m in").tap()
    expect(ben.locator(".coming")).to_have_text("In so far: Cleo.")

    for page in pages:
        with page.expect_download() as download:
            page.get_by_role("link", name="Add to calendar").tap()
        [event] = Calendar.from_ical(download.value.path().read_bytes()).events
        assert (event.start, event.end) == (date(2038, 7, 2), date(2038, 7, 8))
        assert "€" not in event.to_ical().decode()
