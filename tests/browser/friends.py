"""What a person does in a browser."""

from playwright.sync_api import expect

from tests.inbox import eventually

# One too many for a single screen, so they come as cards.
MANY_MEALS = "\n".join(["Pizza", "Sushi", "Tacos", "Curry", *(f"Soup {n}" for n in range(9))])


def open_room(
    page, url, name, topic="Pick a film", *, question="", options="", sealed=False, loves=()
):
    """Return the invite link."""
    page.goto(url)
    page.get_by_label(topic).check()
    if options:
        page.get_by_label("The question").fill(question)
        page.get_by_label("Options, one a line").fill(options)
    page.get_by_label("Your name").fill(name)
    page.get_by_label("Keep answers secret").set_checked(sealed)
    page.get_by_role("button", name="Open a room").click()
    link = page.locator("#shared-link").input_value()
    page.wait_for_load_state()
    page.get_by_role("link", name="Let’s go").click()
    name_favourites(page, loves)
    return link


def join(page, link, name, loves=()):
    page.goto(link)
    page.get_by_label("Your name").fill(name)
    page.get_by_role("button", name="Join").click()
    expect(page.locator(".stage .person.here", has_text=name)).to_be_visible()
    name_favourites(page, loves)
    return page


def name_favourites(page, loves=()):
    """If the room asks for it. With None, the screen is left up."""
    if loves is not None and page.locator(".favourites").count():
        for name in loves:
            page.get_by_label("Name a few that you love").fill(name)
            page.get_by_role("group", name=name, exact=True).get_by_role("checkbox").first.check()
        replacing_the_card(page, page.get_by_role("button", name="Show me cards").click)


def hold_back(page, pattern):
    """Keep the next such request on a slow link. Return the function that lets it through."""
    held = []
    page.route(pattern, lambda route: route.continue_() if held else held.append(route))

    def let_through():
        # Playwright hears of a request some time after the tap, and only while it is being called.
        eventually(lambda: page.wait_for_timeout(20) or held)[0].continue_()

    return let_through


def card_title(page):
    return page.locator(".card h2").inner_text()


def replacing_the_card(page, act):
    ref = page.locator(".card").get_attribute("data-ref")
    expect(page.locator("#deck [aria-disabled]")).to_have_count(0)
    act()
    expect(page.locator(f".card[data-ref={ref}]")).to_have_count(0)


def answer(page, step):
    replacing_the_card(page, page.locator(f"#card-step-{step}").click)


def answer_all(page, taste):
    """A short list, on its one screen."""
    given = []
    for row in page.get_by_role("radiogroup").all():
        given.append((row.locator("b").inner_text(), step := taste(row.inner_text())))
        row.locator(f"[value='{step}']").check()
    replacing_the_card(page, page.get_by_role("button", name="Send my answers").click)
    return given


def answer_in_step(tastes):
    """Each page answers by its taste, a function of the card's text, until all have finished."""
    asked = {page: [] for page in tastes}
    while busy := [page for page in tastes if page.locator(".card").count()]:
        for page in busy:
            if page.locator(".at-once").count():
                asked[page] += answer_all(page, tastes[page])
                continue
            step = tastes[page](page.locator(".card").inner_text())
            asked[page].append((card_title(page), step))
            answer(page, step)
    return asked


def board_titles(page):
    return page.locator(".board .entry h3").all_inner_texts()


def menu(page, choice):
    page.get_by_role("link", name="Menu").click()
    entry = page.locator("dialog").get_by_text(choice).first
    entry.wait_for(state="attached")
    if not entry.is_visible():
        page.locator("dialog summary").click()
    entry.click()


def say(page, text):
    page.get_by_role("textbox", name="Message").fill(text)
    page.get_by_role("button", name="Send").click()
    expect(page.locator(".message.mine").last).to_contain_text(text)


def want(page, words, choice, *, private=False):
    menu(page, "Search or suggest")
    page.get_by_role("searchbox").fill(words)
    page.get_by_label("Keep my next dealbreaker private").set_checked(private)
    page.locator(".wishes").get_by_role("button", name=choice).click()
    page.get_by_role("link", name="Done").click()
    expect(page.locator("dialog")).to_be_hidden()
