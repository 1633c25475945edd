"""People who use the product over HTTP and read its pages, in this process or on a real server."""

import re
from datetime import date, timedelta
from secrets import token_urlsafe
from urllib.parse import urlencode, urlsplit

import httpx
from bs4 import BeautifulSoup
from django.apps import apps
from django.test import Client

HTMX = {"HX-Request": "true"}
REGULARS = ("Ana", "Ben", "Cleo")
DECK = ".deck:not(.ranking)"
OPENINGS = "form.favourites, form.opening"
# How a wish starts, and the chip that its writer would tap.
MEANINGS = [
    ("no |not |sin ", "Never|Nunca"),
    ("under |before |menos ", "or less|or earlier|[Uu]p to|Within|o menos"),
    ("over |after |since ", "or more|or later|[Aa]t least"),
    ("", "Must have|works for|: yes"),
]


def soup(html):
    return BeautifulSoup(html, "lxml")


def text_of(element):
    return " ".join(element.get_text().split())


def texts(page, selector):
    # Some versions of soupsieve look inside a <template>, which no reader sees.
    return [text_of(found) for found in page.select(selector) if not found.find_parent("template")]


class Friend:
    skips_favourites = True

    def __init__(self, name, server=None):
        self.name, self.server, self.room = name, server, None
        # Loading certificates would take longer than most requests, and all of these are plain.
        plain = {"trust_env": False, "verify": False}
        self.client = httpx.Client(base_url=server.url, **plain) if server else Client()

    def get(self, path, **options):
        return self.client.get(path, **options)

    def post(self, path, data=None, headers=None):
        headers = dict(headers or {})
        if self.server:
            if "middleground_csrf" not in self.client.cookies:
                self.get("/")
            headers["X-CSRFToken"] = self.client.cookies["middleground_csrf"]
        return self.client.post(path, data=data or {}, headers=headers)

    def open_room(self, catalogue="", options=(), *, sealed=False, question="Where shall we eat?"):
        form = {"name": self.name, "catalogue": catalogue, "question": question}
        form |= {"options": "\n".join(options)} | ({"sealed": "on"} if sealed else {})
        return self._arrive(self.post("/", form))

    def start(self, catalogue="", options=(), preset="choose", **form):
        form = {"catalogue": catalogue, "options": "\n".join(options), **form}
        return self._arrive(self._checked(f"{self.group}new/{preset}/", form))

    def set_up(self, preset, options=(), **form):
        form = {"name": self.name, "options": "\n".join(options), **form}
        return self._arrive(self._checked(f"/new/{preset}/", form))

    def _checked(self, path, form):
        """If the options come back as a table, it is sent again as it stands."""
        response = self.post(path, form)
        if cells := soup(response.content).select(
            "[name$=table], .measured [name], .slot-length [name]"
        ):
            shown = {cell["name"]: cell.get("value", cell.text.strip()) for cell in cells}
            return self.post(path, shown | form)
        return response

    def want(self, words, *, private=False):
        """Type each clause, and on its first row tap the dealbreaker that its first word means."""
        for clause in re.split(", | and ", words):
            row = self.page(f"search/?{urlencode({'q': clause})}").select_one(".wishes .field")
            labels = next(found for start, found in MEANINGS if re.match(start, clause))
            button = next(b for b in row.select("button") if re.search(labels, text_of(b)))
            sent = {"q": clause, "take": button["value"]} | ({"private": "on"} if private else {})
            if (response := self.attempt("wishes/", **sent)).status_code >= 400:
                break
        return response

    def offers(self, words):
        """The chips that a typed wish brings up, by row."""
        rows = self.page(f"search/?{urlencode({'q': words})}").select(".wishes .field")
        return [[text_of(row.p), *texts(row, "button")] for row in rows]

    def tap(self, words, label, **data):
        return self.press(label, f"search/?{urlencode({'q': words})}", **data)

    def join(self, host, **form):
        return self._arrive(self.post(host.invite, {"name": self.name, **form}))

    def mark(self, step, first, last=None):
        """Drag over the calendar."""
        first, last = date.fromisoformat(first), date.fromisoformat(last or first)
        days = [str(first + timedelta(n)) for n in range((last - first).days + 1)]
        self.do("deck/days/", step=step, day=days)
        return self

    def _arrive(self, response):
        assert response.status_code == 302, text_of(soup(response.content))
        self.room = urlsplit(response.headers["Location"]).path
        return self

    @property
    def invite(self):
        if self.server is None:
            return self._decision().group.invite.get_absolute_url()
        return urlsplit(self.page("invite/").select_one("#shared-link")["value"]).path

    @property
    def group(self):
        if self.server is None:
            return self._decision().group.get_absolute_url()
        return re.search(r"/g/\w+/", self.get(self.room + "menu/").text)[0]

    def _decision(self):
        """In this process, addresses are looked up, which is much quicker than reading pages."""
        return apps.get_model("groups.Decision").objects.get(key=self.room.split("/")[2])

    def page(self, path=""):
        response = self.get(path if path.startswith("/") else self.room + path)
        assert response.status_code == 200, (path, response.status_code)
        page = soup(response.content)
        if (
            self.skips_favourites
            and "card=days" not in path
            and (form := page.select_one(OPENINGS))
        ):
            self.do(
                form["action"], skip="", asked=[f["value"] for f in form.select("[name=asked]")]
            )
            return self.page(path)
        return page

    def read(self, selector, path=""):
        return texts(self.page(path), selector)

    def attempt(self, path, **data):
        return self.post(path if path.startswith("/") else self.room + path, data, HTMX)

    def do(self, path, **data):
        response = self.attempt(path, **data)
        assert response.status_code < 400, response.text
        return response

    def refusal(self, path, **data):
        response = self.attempt(path, **data)
        assert response.status_code == 422, response.status_code
        return response.text

    def press(self, label, path="", **data):
        """Press the first button on a page whose text starts with `label`."""
        buttons = self.page(path).select("button")
        button = next((b for b in buttons if text_of(b).startswith(label)), None)
        assert button, f"No {label!r} among {[text_of(b) for b in buttons]}"
        form = None if button.has_attr("form") else button.find_parent("form")
        hidden = form.select("input[type=hidden][value]") if form else []
        sent = {field["name"]: field["value"] for field in hidden}
        if button.has_attr("name"):
            sent[button["name"]] = button.get("value", "")
        return self.do(button.get("formaction") or form["action"], **sent | data)

    def settle(self, title=""):
        """As a host who does not wait for everyone: see the result, then settle on it."""
        if self.page().select("#see-result"):
            self.press("See the result")
        if not title and (button := self.page().select_one("#settle")):
            return self.press(text_of(button))
        return self.press(f"Settle on {title}".strip())

    def ref(self, title):
        """The ref of an own option by its title, or else of the catalogue's best match."""
        if self.server is None:
            from recommender.catalogue.search import search_items  # noqa: PLC0415

            decision = self._decision()
            own = decision.options.filter(title=title).first()
            if own:
                return own.ref
            return f"i{search_items(decision.catalogue, title, 1, decision.library_key)[0].pk}"
        link = self.page(f"search/?q={title}").select_one("#results a")["href"]
        return re.search(r"options/(\w+)/", link)[1]

    def on(self, title):
        return f"options/{self.ref(title)}/"

    def answer(self, **steps):
        for title, step in steps.items():
            self.do(f"{self.on(title.replace('_', ' '))}reply/", step=step)
        return self

    @property
    def card(self):
        return next(iter(self.read(".card h2, .at-once b")), None)

    def answer_card(self, step):
        """Answer the card that is up, by a step or a function of its text. Return its title."""
        deck = self.page().select_one(DECK)
        return deck and self._answer(deck, step)[0]

    def play(self, step):
        """Answer every card that is dealt, and return their titles."""
        titles, deck = [], None
        # As on a phone, each reply brings the next card.
        while deck := deck or self.page().select_one(DECK):
            title, reply = self._answer(deck, step)
            titles.append(title)
            deck = soup(reply.content).select_one(DECK)
        return titles

    def _answer(self, deck, step):
        row = deck.select_one("[data-option]")
        step = step(text_of(row or deck.select_one(".card"))) if callable(step) else step
        if row is None:
            return text_of(deck.h2), self.do(deck["action"], step=step)
        field = row.input["value"]
        return text_of(row.b), self.do(deck["action"], shown=field, **{field: step})

    def finish(self):
        self.do("deck/stop/")
        return self

    @property
    def board(self):
        return self.read(".board .entry h3")

    @property
    def outcome(self):
        return next(iter(self.read(".outcome h2")), None)

    @property
    def events(self):
        return self.read(".log .event[data-message]")

    def say(self, text, nonce=None):
        self.sent = getattr(self, "sent", 0) + 1
        return self.do(f"{self.group}chat/", text=text, nonce=nonce or f"n{self.sent}")


def gather(catalogue="", options=(), *, names=REGULARS, server=None, **topic):
    """A host and guests in one room."""
    host = Friend(names[0], server).open_room(catalogue, options, **topic)
    return host, *(_seated(name, host) for name in names[1:])


def plan(preset, options=(), *, names=REGULARS, server=None, **form):
    host = Friend(names[0], server).set_up(preset, options, **form)
    return host, *(_seated(name, host) for name in names[1:])


def _seated(name, host):
    """The regular cast skip the join page, in this process. Any other name is typed into it."""
    friend = Friend(name, host.server)
    if host.server or name not in REGULARS:
        return friend.join(host)
    from groups.actions import groups, people  # noqa: PLC0415 (needs the apps loaded)

    friend.room, friend.client.cookies["middleground"] = host.room, (token := token_urlsafe(16))
    person = people.recognise(browser_token=token)
    groups.join(person=person, invite=host._decision().group.invite, name=name)
    return friend


MEALS = ("Pizza", "Sushi", "Tacos")
