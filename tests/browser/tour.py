"""Every page that members see, in its telling states. Each tour yields a name once it is shown."""

from playwright.sync_api import expect

from tests.dates import next_year
from tests.groups.cast import MEALS, Friend, gather, plan
from tests.groups.flats import FLATS

HARD_NAMES = (
    "Maximiliana Wolkenstein-Rodeneck",
    "ليلى",
    "さくら",
    *(f"Guest {n}" for n in range(9)),
)


def in_july(day):
    return next_year(7, day)


JULY = {"first_day": in_july(3), "last_day": in_july(17)}


class Guide:
    """Shows in a browser what friends set up over HTTP, which is much quicker."""

    def __init__(self, page, server):
        self.page, self.server = page, server

    def show(self, friend, path=""):
        cookie = friend.client.cookies.get("middleground") or "a-browser-with-no-seat-at-all"
        self.page.context.add_cookies(
            [{"name": "middleground", "value": cookie, "url": self.server.url}]
        )
        self.page.goto(self.server.url + (path if path.startswith("/") else friend.room + path))

    def dialog(self, friend, path):
        """Open a dialog over the room that is showing, as its link would."""
        self.page.locator("dialog").evaluate("dialog => dialog.close()")
        link = self.page.get_by_role("link", name="Menu")
        link.evaluate("(link, path) => (link.href = path)", friend.room + path)
        link.click()
        expect(self.page.locator("dialog h2")).to_be_visible()

    def send(self, shown):
        """Send the form that was last typed into, and wait for what it should bring up."""
        self.page.locator("form:focus-within .button.primary").click()
        expect(self.page.locator(shown).first).to_be_visible()


def arriving(guide):
    ana, ben = gather("films", names=("Ana", "Ben"), server=guide.server)
    stranger = Friend("Ben", guide.server)
    for name, path in {
        "home": "/",
        "set-up": "/new/several/",
        "table": "/table/",
        "dead link": "/join/nothing/",
        "join": ana.invite,
        "big screen": f"{ana.invite}screen/",
    }.items():
        guide.show(stranger, path)
        yield name
    guide.show(stranger, ana.invite)
    guide.page.get_by_label("Your name").fill("Ben")
    guide.page.get_by_role("button", name="Join").click()
    yield "name taken"
    ben.do(ben.on("Alien") + "seen/", step=4)
    for name in ("/taste/", "/taste/import/", "/taste/watchlist/", "/recovery/", "/data/"):
        guide.show(ben, name)
        yield name
    for name in ("", "new/", "notifications/", "delete/"):
        guide.show(ana, ana.group + name)
        yield f"group/{name}"
    guide.show(ana, "/table/")
    guide.page.locator("textarea").fill(FLATS)
    guide.page.locator("main .button.primary").click()
    yield "table preview"


def a_film_night(guide):
    ana, ben = gather("films", names=("Ana", "Ben"), server=guide.server)
    ben.want("no horror"), ben.answer(Up=5, Heat=4).finish().say("Popcorn?")
    ben.press("shorter"), ben.press("Share in chat", ben.on("Up"))
    ben.start(options=["Salt", "Sweet"], preset="poll")
    ana.want("under 3h", private=True)
    guide.show(ana, "?card=favourites")
    yield "favourites"
    ana.do("deck/favourites/", love="genres:Comedy")
    guide.show(ana)
    yield "card"
    ana.answer(Up=4, Heat=3).finish()
    guide.show(ana)
    yield "board"
    dialogs = ("invite/", "menu/", "limits/", "limits/on/genres/", "search/?q=comedy+under+2h")
    for path in (*dialogs, ana.on("Up"), "options/", "answers/", "counting/", "occasion/", "who/"):
        guide.dialog(ana, path)
        yield path
    guide.show(ana, "?fresh#chat")
    yield "chat"
    ana.do("final-round/"), ana.play(3)
    guide.show(ana)
    yield "ranking"
    ana.do(ana.on("Up") + "settle/", now="", overrule="")
    guide.show(ana)
    yield "outcome"
    guide.page.context.set_offline(True)
    expect(guide.page.locator(".offline")).to_be_visible()
    yield "offline"
    guide.page.context.set_offline(False)
    guide.show(ana, "/")
    yield "home, again"
    ana.start("films")
    guide.show(ana)
    guide.dialog(ana, "invite/")
    guide.page.get_by_text("Someone without a phone?").click()
    guide.page.get_by_label("Their name").fill("Kit")
    guide.page.get_by_role("button", name="Pass the phone").click()
    expect(guide.page.locator(".guest .favourites")).to_be_visible()
    yield "guest"
    guide.page.context.clear_cookies(name="middleground_guest")


def hard_cases(guide):
    [alone] = gather(names=["Ana"], server=guide.server)
    guide.show(alone)
    yield "no options"
    options = ["مطعم الشام للمأكولات الشرقية", "らーめん一番", "W" * 120]
    host, *guests = gather(
        options=options, names=HARD_NAMES, question="أين نأكل؟", server=guide.server
    )
    for step, friend in enumerate([*guests[:2], host], start=3):
        friend.play(step)
    guests[0].say("مرحبا بالجميع!"), guests[1].say("こんにちは"), host.say("W" * 200)
    guide.show(host)
    yield "twelve members"
    guide.show(host, "#chat")
    yield "other scripts"
    guide.show(guests[3])
    yield "all at once"
    ana, ben = gather(options=MEALS, names=("Ana", "Ben"), sealed=True, server=guide.server)
    ana.do(f"{ana.group}lists/", name="Dinner", lines="Lotus, thai, €18, 4 Mill St\nForno €12")
    for name in ("lists/", "new/"):
        guide.show(ana, ana.group + name)
        yield name
    guide.show(ana, ana.page(ana.group).select_one(".list a[href*=lists]")["href"])
    yield "a list"
    ana.play(4), ana.do("criteria/", name0="Food", name1="Price")
    guide.show(ana)
    yield "waiting"
    guide.dialog(ana, "criteria/")
    yield "criteria"
    guide.show(ben)
    yield "scoring"
    ben.press("Save", criterion0=5, criterion1=2), ana.do("end-round/")
    guide.dialog(ben, "criteria/weigh/")
    yield "comparison"
    ana, ben = gather("films", names=("Ana", "Ben"), server=guide.server)
    ana.want("over 3h"), ben.want("under 2h30")
    guide.show(ana if ana.read(".ask") else ben)
    yield "dead end"


def plans(guide):
    ana, cleo = plan(
        "trip", names=("Ana", "Cleo"), places="destinations", server=guide.server, **JULY
    )
    cleo.do("traveller/", home="Toronto"), cleo.mark(5, in_july(5), in_july(12)).finish()
    ana.mark(5, in_july(9), in_july(12)).mark(3, in_july(13)).mark(1, in_july(4))
    guide.show(Friend("Dan", guide.server), ana.invite)
    yield "joining a trip"
    guide.show(ana)
    yield "free days"
    for path in ("traveller/", "trip/"):
        guide.dialog(ana, path)
        yield path
    ana.do("deck/begin/", asked=["days", "favourites"], home="Leeds, UK", budget="600")
    guide.show(ana)
    yield "place card"
    ana.play(5), cleo.answer(Lisbon=5), ana.answer(Lisbon=5)
    guide.show(ana)
    yield "trip"
    ana.do(ana.on("Lisbon") + "settle/", now="", overrule="")
    guide.show(ana)
    yield "settled trip"
    [ben] = plan("schedule", MEALS, names=["Ben"], slots="Friday\nSunday", server=guide.server)
    ben.play(4)
    guide.show(ben)
    yield "season"
    guide.dialog(ben, "timetable/")
    yield "absences"


def readings(guide):
    page = guide.page
    guide.show(stranger := Friend("Ana", guide.server), "/new/several/")
    page.locator("[name=options]").fill("Boat 1h30 €45\nBikes 3h €8 per hour\n" + "W" * 120)
    page.locator("[name=time]").fill("6 h"), page.locator("[name=money]").fill("€100")
    page.get_by_label("Your name").fill("Ana")
    guide.send(".measured")
    yield "option table"
    page.locator("[name=cell1-0]").fill("3")
    guide.send(".measured [role=alert]")
    yield "a doubtful length"
    guide.show(stranger, "/new/schedule/")
    page.locator("[name=options]").fill("Boat 2h\nMuseum")
    page.locator("[name=slots]").fill("Saturday 10am-2pm\nSunday 3h")
    page.get_by_label("Your name").fill("Ana")
    guide.send(".slot-length")
    yield "slot table"
    guide.show(stranger, "/table/")
    page.locator("textarea").fill("Flat,Rent\nA,£900\nB,£950\nC,£300 pw\nD,£990\nTotal,£2840")
    guide.send(".doubts")
    yield "doubtful cells"
    [ana] = plan("trip", names=["Ana"], places="destinations", server=guide.server, **JULY)
    guide.show(Friend("Dan", guide.server), ana.invite)
    page.get_by_label("Your home city").fill("Cambr")
    expect(page.locator(".city .chip").first).to_be_visible()
    yield "cities on offer"
    guide.show(ana)
    guide.dialog(ana, "search/")
    page.get_by_text("Add your own, or paste a list").click()
    page.locator("dialog textarea").fill("Springfield\nGran’s cottage")
    guide.send("dialog legend")
    yield "where is that"


TOURS = (arriving, a_film_night, hard_cases, plans, readings)
