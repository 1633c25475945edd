import time
from datetime import timedelta

import pytest
from django.utils import timezone
from websockets.exceptions import ConnectionClosed

from groups.actions.operating import delete_idle_groups
from groups.models import Decision, Group, Member, Presence
from recommender.models import Catalogue
from tests.groups.cast import MEALS, Friend, gather, soup, texts
from tests.groups.flats import FLATS, open_table
from tests.groups.live.screens import Screen
from tests.groups.operator import sign_in

GROUPS = "/admin/groups/group/"


def configure(admin_client, creators="anyone", idle_days=0):
    address = admin_client.get("/admin/groups/sitesettings/").headers["Location"]
    saved = admin_client.post(address, {"creators": creators, "idle_days": idle_days})
    assert saved.status_code == 302


def test_a_closed_group_tells_its_members_and_takes_nothing_until_it_is_opened(admin_client):
    ana, ben, _ = gather(options=MEALS)
    group, invite, pizza = ana.group, ana.invite, ana.on("Pizza")
    selected = {"_selected_action": Group.objects.get().pk}

    admin_client.post(GROUPS, {"action": "close", **selected})

    version = Group.objects.get().version
    for path in (ben.room, group, invite):
        assert texts(soup(ben.get(path, follow=True).content), "h1") == ["This group is closed"]
    assert {
        ben.refusal(f"{pizza}reply/", step=5),
        ben.refusal(f"{group}chat/", text="Hi", nonce="a"),
        ana.refusal(f"{group}new/", catalogue="films"),
        Friend("Dan").refusal(f"{invite}seat/", name="Ben"),
    } == {"Whoever runs this server has closed this group."}
    assert Friend("Dan").post(invite, {"name": "Dan"}).status_code == 403
    assert Group.objects.get().version == version
    assert len(ben.get("/data/download.json").json()["groups"]) == 1

    admin_client.post(GROUPS, {"action": "reopen", **selected})
    assert len(ben.play(4)) == 3


def test_closing_or_deleting_a_group_closes_its_sockets(start_server):
    server = start_server()
    operator = sign_in(server)
    for number, form in enumerate([{"action": "close"}, {"action": "delete_selected"}], start=1):
        ana = Friend("Ana", server).open_room(options=MEALS)
        with Screen(ana) as screen:
            screen.receive()
            operator.do(GROUPS, _selected_action=number, post="yes", **form)
            with pytest.raises(ConnectionClosed):
                screen.wait_until(lambda: False)
        with Screen(ana) as screen, pytest.raises(ConnectionClosed):
            screen.receive()


@pytest.mark.parametrize(
    ("creators", "allowed"),
    [
        ("anyone", ["stranger", "member", "operator"]),
        ("members", ["member", "operator"]),
        ("operators", ["operator"]),
    ],
)
@pytest.mark.parametrize("path", ["/", "/table/"])
def test_the_operator_chooses_who_may_create_groups(admin_client, creators, allowed, path):
    host = Friend("Ana").open_room("films")
    configure(admin_client, creators)
    people = {
        "stranger": Friend("Eve"),
        "member": Friend("Ben").join(host),
        "operator": admin_client,
    }
    form = {"name": "Me", "catalogue": "destinations", "cells": FLATS, "confirm": ""}

    assert [who for who in people if people[who].post(path, form).status_code == 302] == allowed
    assert Group.objects.count() == 1 + len(allowed)


def test_idle_groups_are_kept_until_the_operator_says_otherwise(admin_client):
    open_table(Friend("Idle"))
    for name in ("Recent", "Watching", "Waiting"):
        Friend(name).open_room("films")
    now, day = timezone.now(), timedelta(days=1)
    Group.objects.update(last_active=now - 31 * day)
    Group.objects.filter(members__name="Recent").update(last_active=now - 29 * day)
    Presence.objects.create(member=Member.objects.get(name="Watching"), until=now + day)
    Decision.objects.filter(group__members__name="Waiting").update(deadline=now + day)

    delete_idle_groups()
    assert Group.objects.count() == 4
    configure(admin_client, idle_days=30)
    delete_idle_groups()

    assert [str(member) for member in Member.objects.all()] == ["Recent", "Watching", "Waiting"]
    assert not Catalogue.objects.filter(listed=False).exists()


def test_a_server_deletes_idle_groups_by_itself(start_server):
    server = start_server()
    ana = Friend("Ana", server).open_room(options=MEALS)
    configure(sign_in(server), idle_days=30)
    server.manage("shell", "-v0", "-c", "Group.objects.update(last_active='2020-01-01T00:00Z')")

    server.restart()

    deadline = time.monotonic() + 15
    while ana.get(ana.room).status_code != 404:
        assert time.monotonic() < deadline
        time.sleep(0.1)
