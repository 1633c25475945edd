"""Members who press whatever their pages offer, at random."""

from collections import Counter
from dataclasses import dataclass
from urllib.parse import urlencode, urlsplit

from django.urls import resolve

from tests.groups.cast import Friend, soup

WORDS = ["Alien", "Pizza", "Hike, 2 h", "3", "€40", "<b>", "Lisbon", "1990", "Tea\nCoffee", ""]
WISHES = ["no horror", "under 90 min", "shorter", "before 1930", "warmer in May", "under €40"]
BY_TYPE = {"date": "2031-06-20", "time": "19:30", "datetime-local": "2099-01-01T20:00"}
# These would end the story, or are not part of a room.
AVOIDED = {"delete-group", "group-table", "new-decision", "mark-read", "decision-csv"}
AVOIDED |= {"decision-json", "calendar", "room", "invite", "leave-group"}


def route(path):
    return resolve(urlsplit(path).path).url_name


def is_in_play(path):
    return path.startswith(("/d/", "/g/")) and route(path) not in AVOIDED


@dataclass
class Press:
    friend: Friend
    path: str
    form: dict


class Monkeys:
    def __init__(self, friends, rng):
        self.friends, self.rng = list(friends), rng
        self.invite = friends[0].invite
        self.tried = Counter()
        self.seen = []

    def next_press(self, pages):
        """`pages` holds the room of each friend who still has a seat."""
        friend, chance = self.rng.choice(list(pages)), self.rng.random()
        if chance < 0.06:
            return self._newcomer(friend)
        if chance < 0.2 and self.seen:
            # A button from a page that is out of date, or that someone else was shown.
            stale = self.rng.choice(self.seen)
            return Press(self.rng.choice(self.friends), stale.path, stale.form)
        page = soup(pages[friend])
        if chance < 0.4 and (deck := page.select_one("form.deck:not(.ranking)")):
            return Press(friend, deck["action"], {"step": self.rng.randint(1, 5)})
        offered = [press for page in self._wander(friend, page) for press in self._on(page, friend)]
        self.seen += self.rng.sample(offered, min(len(offered), 3))
        return self._least_tried(offered, lambda press: f"POST {route(press.path)}")

    def _newcomer(self, like):
        friend = Friend(self.rng.choice([like.name, like.name, f"Guest {len(self.friends)}"]))
        friend.room = like.room
        self.friends.append(friend)
        path = self.invite + ("seat/" if friend.name == like.name else "")
        return Press(friend, path, {"name": friend.name})

    def _wander(self, friend, page):
        yield page
        for _ in range(2):
            links = [link["href"] for link in page.select("a[href]") if is_in_play(link["href"])]
            if not links:
                return
            path = self._least_tried(links, route)
            if route(path) == "search":
                path += "?" + urlencode({"q": self.rng.choice(WISHES + WORDS)})
            yield (page := soup(friend.get(path).content))

    def _least_tried(self, choices, kind_of):
        kinds = Counter(map(kind_of, choices))
        weights = [1 / kinds[kind] / (1 + self.tried[kind]) ** 2 for kind in map(kind_of, choices)]
        (choice,) = self.rng.choices(choices, weights)
        self.tried[kind_of(choice)] += 1
        return choice

    def _on(self, page, friend):
        for button in page.select("button:not([type=button], [disabled])"):
            form = None if button.has_attr("form") else button.find_parent("form", method="post")
            path = button.get("formaction") or (form.get("action", "") if form else "")
            if is_in_play(path):
                sent = self._filled(form) if form else {}
                if button.has_attr("name"):
                    sent[button["name"]] = button.get("value", "")
                yield Press(friend, path, sent)

    def _filled(self, form):
        sent = {}
        for field in form.select("input[name], textarea[name], select[name]"):
            if (value := self._value(field)) is not None:
                sent.setdefault(field["name"], []).append(value)
        return sent

    def _value(self, field):
        kind = field.get("type")
        if field.name == "select":
            return self.rng.choice([o.get("value", o.text) for o in field.select("option")] or [""])
        if kind in ("checkbox", "radio"):
            is_ticked = field.has_attr("checked") != (self.rng.random() < 0.3)
            return field.get("value", "on") if is_ticked else None
        if kind == "hidden":
            return field.get("value", "")
        return BY_TYPE.get(kind) or self.rng.choice(WORDS)
