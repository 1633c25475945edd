"""A group with trips, a guest, lists, a library and notifications, and its server's operator."""

from tests.dates import next_year
from tests.groups.cast import soup, text_of
from tests.groups.operator import sign_in
from tests.groups.trips.trips import tapped
from tests.inbox import Device, eventually
from tests.media_servers import TOKEN
from tests.recommender.jobs import FILMS, JOBS, RATINGS, result, upload
from tests.recommender.movielens import archive
from tests.releases import regular
from tests.releases.views import enter
from tests.releases.wear import start

HOMES = {"Uma": "Berlin", "Vic": "Leeds", "Wen": "Madrid", "Yan": "Toronto"}
BUDGETS = {"Uma": "900", "Vic": "£800", "Wen": "150 € a day"}
DINNERS = "Lotus, thai, €18, 4 Mill St\nForno, pizza, €12 https://forno.example/menu\nBasil, thai"
LIBRARIES = "/admin/recommender/library/"


def play(server, media, inbox):
    friends = uma, vic, *others = [regular(name, server) for name in HOMES]
    uma.open_room(options=["Tea", "Coffee"], question="Hello?")
    for friend in (vic, *others):
        friend.join(uma)
    uma.do(f"{uma.group}rename/", title="Travellers")
    vic.post("/push/", Device(inbox, "Vic").subscription)
    uma.post(f"{uma.group}notifications/messenger/", {"address": f"{inbox.origin}/ours"})
    _operate(server, media)
    _link_an_account(vic, media)
    _travel(friends)
    _choose_from_lists(friends)
    _leave_a_sealed_round_under_way(friends)
    _watch_with_a_guest(friends)


def leave_a_message_waiting(server, inbox):
    """The push service and the messenger are down for a nudge."""
    uma = enter(regular("Uma", server), "Secret gift?")
    inbox.statuses += [503] * 100
    earlier = len(inbox.requests)
    uma.do("nudge/")
    eventually(lambda: len({request.path for request in inbox.requests[earlier:]}) == 2)


def _operate(server, media):
    olga = sign_in(server)
    settings = olga.get("/admin/groups/sitesettings/").headers["Location"]
    olga.post(settings, {"creators": "anyone", "idle_days": 0})
    upload(olga, archive(ratings=RATINGS))
    assert result(olga)[0] == "Done"
    olga.do(JOBS, kind="evaluate", catalogue=FILMS)
    assert result(olga) == ["Done"]
    server.manage("evaluate", "--catalogue=films")

    form = {"kind": media.kind, "address": media.url}
    library = olga.post(LIBRARIES + "add/", form | {"token": TOKEN}).headers["Location"]
    [ours] = [
        label.input["value"]
        for label in olga.page(library).select("label:has([name=allowed])")
        if "Travellers" in text_of(label)
    ]
    olga.post(library, form | {"libraries": ["1", "2"], "allowed": ours})
    eventually(lambda: "Films in use: 6" in olga.page(LIBRARIES).text)

    zoe = regular("Zoe", server).open_room(options=["Soon gone"])
    zoe.do(f"{zoe.group}delete/", sure="on")


def _link_an_account(friend, media):
    path = f"{friend.group}account/"
    code = soup(friend.post(path).content).select_one("[name=code]")["value"]
    media.has_the_code = True
    friend.post(path, {"code": code})


def _travel(friends):
    uma, vic, wen, yan = friends
    may = {"first_day": next_year(5, 1), "last_day": next_year(5, 31), "places": "destinations"}
    for question, more in {
        "Booked trip?": {},
        "Open trip?": {},
        "Secret trip?": {"sealed": "on"},
    }.items():
        start(friends, preset="trip", question=question, **may, **more)
        for friend in friends:
            private = {"private_home": "on"} if friend is vic else {}
            budget = BUDGETS.get(friend.name, "")
            friend.do(
                "traveller/", home=tapped(HOMES[friend.name]), budget=budget, per="trip", **private
            )
        uma.mark(5, next_year(5, 5), next_year(5, 25)).mark(1, next_year(5, 26))
        vic.mark(5, next_year(5, 10), next_year(5, 20)).mark(3, next_year(5, 21))
        wen.mark(5, may["first_day"], may["last_day"])
        vic.do(vic.on("Lisbon") + "fare/", fare="£120 return")
        uma.do("deck/favourites/", love="themes:food")
        for friend in (uma, vic, wen):
            friend.answer(Lisbon=5, Prague=3).finish()
        if question == "Booked trip?":
            yan.answer(Lisbon=4).finish()
            uma.settle("Lisbon")
            vic.press("I’ve booked")
            wen.press("I’m in")


def _choose_from_lists(friends):
    uma, vic, *_ = friends
    vic.do(f"{vic.group}lists/", name="Dinners", lines=DINNERS)
    uma.do(f"{uma.group}lists/", name="Queue", lines="Alien\nOur own film", of_films="on")
    uma.press("Dinners", f"{uma.group}new/")
    vic.room = enter(uma, "Dinners").room
    vic.want("no pizza")
    vic.play(4)


def _leave_a_sealed_round_under_way(friends):
    uma, _vic, wen, _yan = friends
    start(friends, options=["Kite", "Globe", "Hammock"], question="Secret gift?", sealed="on")
    uma.play(lambda card: 5 if "Globe" in card else 2)
    wen.answer_card(4)


def _watch_with_a_guest(friends):
    uma, _vic, wen, _yan = friends
    start(friends, catalogue="films")
    uma.do("deck/favourites/", love="genres:Sci-Fi", avoid="genres:Crime")
    uma.answer(Quillon_Harbour=5).do(uma.on("Heat") + "seen/", step=4)
    wen.do("guests/", name="Kit")
    wen.do(uma.on("Up") + "reply/", step=5)
    wen.finish().do("guest/back/")
