"""A second group, which uses a little of everything that can be stored."""

import re

from tests.dates import next_year
from tests.groups.cast import soup, text_of
from tests.groups.flats import FLATS, fields_of
from tests.releases import regular

MEMBERS = ("Hana", "Ivo", "Jun")
HISTORY = "Title,Year,Rating\nAlien,1979,4.5\nMoth Hour,2031,3\nSalt Road,2030,\nUp,2009,\n"
PLANS = {
    "when": {"first_day": next_year(6, 2), "last_day": next_year(6, 16), "span": "weekends"},
    "how-much": {"options": ["2 nights", "3 nights", "5 nights"]},
    "several": {"options": ["Zoo 2h €15", "Park 1h €5", "Spa 3h €60"], "money": "€25"},
    "watchlist": {"options": ["Opera", "Circus"]},
    "triage": {"options": ["Tower", "Bridge", "Market"]},
    "schedule": {"options": ["Hike, 3 h", "Swim, 1 h", "Quiz"], "slots": "Friday\nSaturday, 4 h"},
    "share": {"options": ["Dishes", "Bins", "Floor"]},
}


def wear(server):
    """Return Ivo's personal link."""
    friends = hana, ivo, jun = [regular(name, server) for name in MEMBERS]
    hana.open_room("films")
    ivo.join(hana), jun.join(hana)
    _change_seats(server, hana)
    _bring_history(ivo)
    server.manage("train", "films")
    hana.want("under 3h"), ivo.want("after 1950", private=True)
    ivo.press("Keep in all my groups", "limits/")
    _play(friends)
    hana.do(hana.on("Alien") + "critique/", wish=_first_wish(hana))
    hana.do("deadline/", deadline=f"{next_year(12, 31)}T20:00", zone="UTC")
    for preset, form in PLANS.items():
        start(friends, preset=preset, question=f"Open {preset}?", **form), _play(friends)
        start(friends, preset=preset, question=f"Settled {preset}?", **form), _play(friends)
        hana.settle()
        if hana.page().select("#settle-now"):
            hana.press("Go on without them")
    start(friends, options=["Early", "Late"], question="At a last call?"), _play(friends)
    hana.settle()
    _judge_and_rank(friends)
    _decide_from_a_table(friends)
    hana.start(options=["Tea", "Coffee"], preset="poll", question="A drink?")
    ivo.press("Tea"), jun.say("Goodnight")
    return re.search(r"/me/[\w-]+/", ivo.post("/recovery/").text)[0]


def _change_seats(server, host):
    """One member is removed, one erased, one moved to a new browser, and one asked for."""
    kim, lev, _, _ = (regular(name, server).join(host) for name in ("Kim", "Lev", "Mo", "Noor"))
    kim.say("Soon removed"), lev.say("Soon erased")
    lev.post("/data/", {"sure": "on"})
    forms = host.page(host.group).select(".members details")
    host.do(next(d for d in forms if "Kim" in text_of(d.summary)).form["action"])
    regular("New Mo", server).do(host.invite + "seat/", name="Mo")
    host.press("Yes, it’s them")
    regular("New Noor", server).do(host.invite + "seat/", name="Noor")


def _bring_history(friend):
    friend.get("/taste/import/")
    form = {"csrfmiddlewaretoken": friend.page("/").select_one("[name^=csrf]")["value"]}
    upload = friend.client.post("/taste/import/", data=form, files={"file": HISTORY.encode()})
    rows = soup(upload.content).select_one("[name=rows]")["value"]
    friend.post("/taste/import/confirm/", {"rows": rows})


def _first_wish(friend):
    return friend.page(friend.on("Alien")).select_one("[name=wish]")["value"]


def start(friends, **form):
    room = friends[0].start(**form).room
    for friend in friends:
        friend.room = room


def _play(friends):
    for friend in friends:
        if friend.page("?card=days").select("button.day"):
            friend.mark(5, next_year(6, 2), next_year(6, 16))
        friend.play(lambda card: 5 if "a" in card.split()[0] else 3)


def _judge_and_rank(friends):
    hana = friends[0]
    start(friends, options=["Pizza", "Sushi", "Tacos"], question="On what grounds?")
    hana.do("criteria/", name0="Food", name1="Price", minimum1=3)
    hana.do("criteria/weigh/", criterion0=4, criterion1=1)
    for friend in friends:
        while card := friend.page().select_one(".deck"):
            friend.do(card["action"], scored="", criterion0=5, criterion1=3)
    hana.do("final-round/"), hana.press("That’s my order", order=_finalists(hana))


def _finalists(friend):
    return [field["value"] for field in friend.page().select("[name=order]")]


def _decide_from_a_table(friends):
    hana, path = friends[0], friends[0].group + "table/"
    preview = soup(hana.post(path, {"cells": FLATS}).content)
    form = fields_of(preview) | {"question": "Which flat?", "sealed": "on", "confirm": ""}
    room = hana.post(path, form).headers["Location"]
    for friend in friends:
        friend.room = room
    hana.want("under €100"), _play(friends), hana.do("end-round/")
