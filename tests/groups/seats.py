"""Ways to a seat other than joining."""

from datetime import timedelta
from urllib.parse import urlsplit

from django.db.models import F

from groups.models import Browser, Handover, Member
from tests.groups.cast import Friend, soup


def recovery_link(friend):
    page = soup(friend.post("/recovery/").content)
    return urlsplit(page.select_one("#shared-link")["value"]).path


def another_device(friend):
    device = Friend(friend.name, friend.server)
    device.room = friend.room
    device.post(recovery_link(friend))
    return device


def ask_for_seat(name, host):
    stranger = Friend(name, host.server)
    stranger.room = host.room
    stranger.post(f"{host.invite}seat/", {"name": name})
    return stranger


def seat(friend):
    return f"{friend.group}members/{Member.objects.filter(name=friend.name).last().pk}/"


def let_pass(days):
    Handover.objects.update(changed=F("changed") - timedelta(days=days))
    Member.objects.update(last_seen=F("last_seen") - timedelta(days=days))
    Browser.objects.update(last_seen=F("last_seen") - timedelta(days=days))


def move_seat(name, host):
    new_phone = ask_for_seat(name, host)
    host.press("Yes, it’s them")
    return new_phone
