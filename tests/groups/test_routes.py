import re
from contextlib import contextmanager
from copy import deepcopy
from urllib.parse import quote, urlsplit

import pytest
from django.apps import apps
from django.conf import settings
from django.contrib.auth.models import User
from django.core.cache import cache
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import URLResolver, get_resolver, resolve
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from config.logs import RedactingFormatter
from config.views import first_admin
from groups.live.consumer import NO_SEAT
from groups.live.routing import websocket_urlpatterns
from groups.models import Critique, Handover, ListEntry, Member, Message, new_token
from recommender.models import Attribute, Catalogue
from recommender.negotiation.cities import find_cities
from recommender.negotiation.limits import conditions
from tests.groups.caches import forget_boards
from tests.groups.cast import HTMX, MEALS, Friend, gather
from tests.groups.live.screens import Screen
from tests.groups.operator import sign_in
from tests.groups.routes import ROLES, ROUTES, only

FORM = "application/x-www-form-urlencoded"
POLICY = {
    "default-src 'self'",
    "img-src 'self' data:",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
}


def key_of(path):
    return path.split("/")[2]


def furnish(ana, ben):
    """Give the group one of everything, and return what paths call each thing."""
    limit = conditions.Condition(conditions.Test.AT_LEAST, "year", amount=1950)
    names = {"group": key_of(ana.group), "films": key_of(ana.room), "film": ana.ref("Alien")}
    names |= {"item": names["film"][1:], "limit": limit.token, "at_least": limit.test}
    names |= {"city": find_cities("Leeds")[0].token, "cells": "Flat,Rent\nDock,600\nHill,900"}
    ana.do("add/", options="Our video"), ana.answer(Alien=5).finish(), ben.answer(Alien=4).finish()
    names["own"] = ana.ref("Our video")
    ben.do("guests/", name="Tom"), ben.do("guest/back/")
    names["guest"] = Member.objects.get(name="Tom").pk
    ben.do(f"away/{names['guest']}/", on="")
    names["wish"] = ana.page(ana.on("Alien")).select_one("[name=wish]")["value"]
    ana.do(ana.on("Alien") + "critique/", wish=names["wish"]), ben.say("Hello")
    names |= {"critique": Critique.objects.get().pk, "message": Message.objects.last().pk}

    ana.start(preset="when", first_day="2031-06-02", last_day="2031-06-03", span="days")
    ana.mark(5, "2031-06-02")
    names["first_day"] = ana.page().select_one(".entry")["href"].split("/")[-2]
    ana.do(f"options/{names['first_day']}/settle/", now="")
    names["day"] = key_of(ana.room)
    ana.start(preset="when", first_day="2031-07-02", last_day="2031-07-03", span="days")
    names["when"] = key_of(ana.room)
    ana.start(preset="trip", places="destinations", first_day="2031-06-02", last_day="2031-06-16")
    names |= {"trip": key_of(ana.room), "place": ana.ref("Lisbon")}
    names["place_key"] = Attribute.objects.get(kind=Attribute.Kind.PLACE).key
    ana.start(options=["Hike 1h", "Swim"], preset="schedule", slots="Friday, 3 h\nSunday").play(5)
    names |= {"season": key_of(ana.room), "hike": ana.ref("Hike"), "swim": ana.ref("Swim")}
    names["plan"] = ana.page().select_one("[name=plan]")["value"]
    ana.start(options=["Pizza", "Sushi"]).do("final-round/")
    names |= {"final": key_of(ana.room), "pizza": ana.ref("Pizza"), "sushi": ana.ref("Sushi")}
    ana.do(f"{ana.group}lists/", name="Lunch", lines="Noodles")
    entry = ListEntry.objects.get()
    names |= {"list": entry.own_list_id, "entry": entry.pk, "poster": "0" * 32}
    ana.start(options=["Tea", "Coffee"], preset="poll")
    poll = Message.objects.last().poll
    return names | {"poll": poll.key, "tea": poll.options.first().ref}


class World:
    def __init__(self):
        ana, ben, cleo, _ = gather("films", names=("Ana", "Ben", "Cleo", "Dan"))
        eve, seats = Friend("Eve").open_room("films"), {m.name: m for m in Member.objects.all()}
        ana.do(f"{ana.group}members/{seats['Cleo'].pk}/remove/")
        (invitee := Friend("Ida")).get(ana.invite)
        Friend("Dan").do(ana.invite + "seat/", name="Dan")
        asked = Handover.objects.get()
        films = Catalogue.objects.get(slug="films")
        kept = seats["Ben"].person.kept_films.create(
            catalogue=films, revision=films.revision, title="Unheard of", seen=False, wanted=True
        )
        setup_path, admin_client = first_admin.link_path(), Client()
        admin_client.force_login(User.objects.create_superuser("olga"))
        self.secrets = {
            "invite": key_of(ana.invite),
            "recovery": re.search(r"/me/([\w-]+)/", ben.post("/recovery/").text)[1],
        }
        self.names = furnish(ana, ben) | {
            "ana": seats["Ana"].pk,
            "ben": seats["Ben"].pk,
            "cleo": seats["Cleo"].pk,
            "asked": asked.pk,
            "kept": kept.pk,
            "setup": key_of(setup_path),
            "elsewhere": key_of(eve.group),
            "other_room": key_of(eve.room),
        }
        clients = [friend.client for friend in (eve, invitee, ben, cleo, ana)] + [admin_client]
        self.cookies = {role: client.cookies for role, client in zip(ROLES, clients, strict=True)}
        self.client = Client()

    def send(self, line, role, client=None, **headers):
        holds = {"invite": role not in ("outsider", "admin"), "recovery": role == "member"}
        known = {
            name: token if holds[name] else new_token() for name, token in self.secrets.items()
        }
        quoted = {name: quote(str(value), safe=":") for name, value in (self.names | known).items()}
        method, path, form, *_ = [*line.format(**quoted).split(), ""]
        client = client or self.client
        client.cookies = deepcopy(self.cookies[role])
        if method == "HTMX":
            return client.get(path, headers=HTMX)
        return client.generic(method, path, form, FORM, headers=headers)


@pytest.fixture(scope="module")
def shared_world(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock(), undone():
        yield World()


@pytest.fixture
def world(shared_world, db):
    forget_boards()
    return shared_world


def stored():
    models = [*apps.get_app_config("groups").get_models(), Catalogue, User]
    rows = []
    with connection.cursor() as cursor:
        for model in models:
            cursor.execute(f"SELECT * FROM {model._meta.db_table} ORDER BY 1")
            rows.append(cursor.fetchall())
    return rows


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def routes_in(patterns, prefix=""):
    for pattern in patterns:
        if isinstance(pattern, URLResolver):
            yield from routes_in(pattern.url_patterns, prefix + str(pattern.pattern))
        else:
            yield prefix + str(pattern.pattern).removeprefix("^")


def route_of(line):
    return resolve(urlsplit(re.sub(r"{\w+}", "1", line.split()[1])).path).route


def test_every_route_is_listed():
    routes = {r for r in routes_in(get_resolver().url_patterns) if not r.startswith("admin/")}

    assert routes - set(map(route_of, ROUTES)) == set()
    assert list(routes_in(websocket_urlpatterns)) == ["d/<slug:key>/live/"]


@pytest.mark.slow
def test_each_role_gets_its_status_and_a_refusal_changes_nothing(world):
    before, wrong = stored(), {}
    for line, statuses in ROUTES.items():
        cache.clear(), connection.queries_log.clear()
        for role, status in statuses.items():
            with undone(), CaptureQueriesContext(connection) as queries:
                response = world.send(line, role)
                has_written = any(not query["sql"].startswith("SELECT") for query in queries)
                has_changed = has_written and stored() != before
            if has_changed:
                forget_boards()
            if response.status_code != status or (has_changed and status >= 400):
                wrong[line, role] = (response.status_code, has_changed)
            assert set(response["Content-Security-Policy"].split("; ")) == POLICY, line
            assert response["Referrer-Policy"] == "same-origin", line
            assert not re.search(r"<script(?![^>]* src=)|<style| (style|on[a-z]+)=", response.text)

    assert wrong == {}


def test_a_method_that_is_not_listed_is_not_allowed(world):
    listed = {(line.split()[0] == "POST", route_of(line)) for line in ROUTES}
    for line in ROUTES:
        method, path, *_ = line.split()
        if (method != "POST", route_of(line)) not in listed:
            other = "GET" if method == "POST" else "POST"
            assert world.send(f"{other} {path}", "host").status_code == 405, line


@pytest.mark.slow
@pytest.mark.parametrize("junk", ["9" * 30, "%00"])
def test_junk_in_place_of_any_value_is_no_server_error(world, junk):
    client, failed = Client(raise_request_exception=False), []
    for line in ROUTES:
        # The room's own key stays.
        for value in re.finditer(r"(?<==)[^&\s]+|(?<!/[dg]/){\w+}", line):
            spoilt = line[: value.start()] + junk + line[value.end() :]
            with undone():
                if world.send(spoilt, "host", client).status_code >= 500:
                    failed.append(spoilt)
            forget_boards()

    assert failed == []


def test_a_write_needs_the_csrf_token_and_our_own_origin(world):
    strict, before = Client(enforce_csrf_checks=True), stored()
    token = {"X-CSRFToken": world.cookies["host"][settings.CSRF_COOKIE_NAME].value}
    for line in (line for line in ROUTES if line.startswith("POST")):
        for headers in ({}, token | {"Origin": "http://testserver:81"}):
            assert world.send(line, "host", strict, **headers).status_code == 403, line
    assert stored() == before

    rename = "POST /g/{group}/rename/ title=Us"
    assert (
        world.send(rename, "host", strict, Origin="http://testserver", **token).status_code == 302
    )


def test_the_console_sends_everyone_but_an_admin_to_sign_in(world):
    routes = [r for r in routes_in(get_resolver().url_patterns) if r.startswith("admin/")]
    paths = {re.sub(r"\(\?P<.*\)|<.*?>", "1", route).rstrip("$") for route in routes}
    before = stored()
    for path in paths - {"admin/login/", "admin/logout/"}:
        for role, method in zip(ROLES[:-1], ("GET", "POST") * 3, strict=False):
            assert world.send(f"{method} /{path}", role).url.startswith("/admin/login/"), path

    assert stored() == before
    console = world.send("GET /admin/", "admin")
    assert console.status_code == 200
    assert set(console["Content-Security-Policy"].split("; ")) == POLICY


def test_no_route_puts_its_token_in_the_log(db, caplog):
    token = new_token()
    caplog.handler.setFormatter(RedactingFormatter())
    routes = [route for route in routes_in(get_resolver().url_patterns) if ":token>" in route]
    for route in routes:
        # A failed CSRF check is logged with its path.
        Client(enforce_csrf_checks=True).post("/" + re.sub("<.*?>", token, route))

    assert caplog.text.count("[hidden]") == len(routes) > 0
    assert token not in caplog.text


def first_word(friend):
    with Screen(friend) as screen:
        try:
            return "board" if "board" in screen.receive()["regions"] else None
        except ConnectionClosed as closed:
            return closed.rcvd.code


def test_a_rooms_socket_is_for_its_members_on_our_own_pages(start_server):
    server = start_server()
    ana, cleo, ben = gather(options=MEALS, names=("Ana", "Cleo", "Ben"), server=server)
    ana.press("Remove", ana.group)
    eve, dan = Friend("Eve", server).open_room(options=MEALS), Friend("Dan", server)
    dan.get(ana.invite)
    cast = dict(zip(ROLES, (eve, dan, ben, cleo, ana, sign_in(server)), strict=True))
    for friend in cast.values():
        friend.room = ana.room

    heard = {role: first_word(friend) for role, friend in cast.items()}

    assert heard == only(NO_SEAT, member="board", host="board")
    cookie = {"Cookie": f"middleground={ana.client.cookies['middleground']}"}
    for origin in (None, "null", "http://127.0.0.1:1"):
        address = f"{server.ws_url}{ana.room}live/"
        with pytest.raises(InvalidStatus, match="403"):
            connect(address, origin=origin, additional_headers=cookie, proxy=None)
