import re

from playwright.sync_api import expect

from tests.browser.friends import open_room


def test_favourites_outlast_new_words_and_a_reload_and_shape_the_first_card(server, phone):
    ana = phone()
    open_room(ana, server.url, "Ana", loves=None)
    field, ticked = ana.get_by_label("Name a few that you love"), ana.locator("#named :checked")

    field.fill("hereditary")
    field.press("Enter")
    expect(field).to_have_value("")
    field.fill("no musicals")
    ana.get_by_role("checkbox", name="Less Musical").check()
    ana.reload()
    expect(ticked).to_have_count(2)

    field.fill("midsommar")
    ana.get_by_role("button", name="Show me cards").click()
    expect(ana.get_by_text("Tick the ones that you love")).to_be_visible()
    expect(ana.locator("#offers .favourite:has(:checked)")).to_have_text("Midsommar 2019")
    ana.get_by_role("button", name="Show me cards").click()

    expect(ana.locator(".card .loved")).to_contain_text(re.compile("Like (Hereditary|Midsommar): "))
