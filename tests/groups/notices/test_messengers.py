import json
import re
from datetime import timedelta

import pytest
from apprise.plugins.discord import NotifyDiscord
from apprise.plugins.slack import NotifySlack
from apprise.plugins.telegram import NotifyTelegram
from django.utils import timezone

from groups.actions.decisions import set_deadline
from groups.models import Decision, Member, Messenger
from groups.notices.messengers import channel_at
from tests.groups.cast import MEALS, gather, soup, texts
from tests.groups.notices.post import tick

pytestmark = pytest.mark.django_db

DISCORD = f"https://discord.com/api/webhooks/{'1' * 18}/{'a' * 68}"
SLACK = f"https://hooks.slack.com/services/T0AAAAAAA/B0AAAAAAA/{'c' * 24}"
TELEGRAM = "123456789:abcdefg_hijklmnop -100123"


@pytest.fixture(autouse=True)
def _services_are_on_loopback(inbox, monkeypatch):
    monkeypatch.setattr(NotifyDiscord, "notify_url", f"{inbox.origin}/discord")
    monkeypatch.setattr(NotifySlack, "webhook_url", f"{inbox.origin}/slack")
    monkeypatch.setattr(NotifyTelegram, "notify_url", f"{inbox.origin}/bot")


def connect(host, address):
    return host.post(f"{host.group}notifications/messenger/", {"address": address})


def state(friend):
    return friend.read("#messenger-state", f"{friend.group}notifications/")


def test_a_channel_gets_a_test_the_invitation_a_reminder_and_the_outcome_each_with_a_link(inbox):
    ana, ben, _ = gather(options=MEALS, question="Dinner?")

    connect(ana, f"{inbox.origin}/ours"), tick()
    ana.answer(Sushi=5).finish().do("nudge/"), tick()
    ana.do(ana.on("Sushi") + "settle/", now=""), tick(), tick()

    assert inbox.posts() == [
        f"{text}\nhttp://testserver{ana.invite}"
        for text in (
            "Middleground will post invitations, reminders and outcomes here.",
            "Help decide: Dinner?",
            "Ana is waiting for answers to “Dinner?” Still to answer: Ben and Cleo.",
            "“Dinner?” is settled: Sushi.",
        )
    ]
    assert state(ben) == ["The last message arrived."]
    assert any("Ana connected ntfy" in event for event in ben.events)
    assert "/ours" not in ana.page(f"{ana.group}notifications/").decode()


@pytest.mark.parametrize("address", [DISCORD, SLACK, TELEGRAM])
def test_members_text_mentions_nobody_and_formats_nothing(inbox, address):
    question = "@everyone <!channel> <@U1> [x](http://a.invalid) **b** <b>i</b> & `c`"
    ana, *_ = gather(options=MEALS, question=question)
    ana.do(f"{ana.group}rename/", title="@here <!here>")

    connect(ana, address), tick()

    sent = json.dumps([json.loads(request.body) for request in inbox.requests], ensure_ascii=False)
    assert "everyone" in sent
    assert not re.search(r"@|<!|\[x\]|\*\*b|<b>i|`c", sent)
    assert ana.invite in sent
    assert state(ana) == ["The last message arrived."]


@pytest.mark.parametrize("address", [DISCORD, SLACK, TELEGRAM, "{inbox}/ours"])
def test_a_redirect_is_not_followed_and_the_host_is_told_of_the_failure(inbox, address):
    ana, *_ = gather(options=MEALS)
    inbox.statuses = [307] * 9

    connect(ana, address.format(inbox=inbox.origin)), tick()

    assert inbox.requests
    assert "/elsewhere" not in [request.path for request in inbox.requests]
    assert "did not arrive" in state(ana)[0]


@pytest.mark.parametrize(
    "address",
    [
        "json://127.0.0.1:1/",
        "http://127.0.0.1:1/topic",
        "https://ntfy.sh.example.invalid/topic",
        "https://ntfy.sh/topic?attach=/etc/passwd",
        f"{DISCORD}?template=/etc/passwd",
        f"{DISCORD} {SLACK}",
        "123456789:abcdefg_hijklmnop",
    ],
)
def test_any_other_address_is_refused(address):
    ana, *_ = gather(options=MEALS)

    assert texts(soup(connect(ana, address).content), ".errorlist")
    assert not Messenger.objects.exists()


@pytest.mark.parametrize("typed", ["ntfy.sh/our-topic", "https://ntfy.sh/our-topic/"])
def test_an_ntfy_topic_is_read_as_people_paste_it(typed):
    assert channel_at(typed).address.startswith("ntfys://our-topic?mode=cloud")


def test_the_channel_never_learns_an_invite_that_was_made_to_keep_someone_out(inbox):
    ana, *_ = gather(options=MEALS)
    connect(ana, f"{inbox.origin}/ours"), tick()

    ana.do(f"{ana.group}members/{Member.objects.get(name='Ben').pk}/remove/")
    ana.start(options=MEALS, question="Lunch?"), tick()

    assert "Lunch?" in inbox.posts()[-1]
    assert ana.invite not in "".join(inbox.posts())


def test_a_channel_goes_with_whoever_connected_it(inbox):
    ana, ben, _ = gather(options=MEALS)
    connect(ana, f"{inbox.origin}/ours")

    ana.do(f"{ana.group}leave/"), ben.start(options=MEALS), tick()

    assert inbox.posts() == []


def test_what_makes_an_earlier_message_untrue_is_posted_too(inbox):
    ana, *_ = gather(options=MEALS, question="Dinner?")
    connect(ana, f"{inbox.origin}/ours"), tick()
    ana.do("nudge/"), tick()
    ana.answer(Sushi=5, Pizza=4).finish().do(ana.on("Sushi") + "settle/", now=""), tick()

    ana.do(ana.on("Sushi") + "not-available/"), tick()
    ana.do("reopen/"), tick()

    assert [post.splitlines()[0] for post in inbox.posts()[2:]] == [
        "Ana is waiting for answers to “Dinner?” Still to answer: Ben and Cleo.",
        "“Dinner?” is settled: Sushi.",
        "“Dinner?” has changed. It is now Pizza.",
        "“Dinner?” is open again.",
    ]


def test_a_deadline_that_is_nudged_along_is_told_once_and_so_is_its_passing_in_vain(inbox):
    ana, *_ = gather(options=MEALS, question="Dinner?")
    connect(ana, f"{inbox.origin}/ours"), tick()

    soon, host = timezone.now() + timedelta(minutes=58), Member.objects.get(name="Ana")
    for microsecond in (1, 2):
        moved = soon.replace(microsecond=microsecond)
        set_deadline(host=host, decision=Decision.objects.get(), deadline=moved), tick()
    Decision.objects.update(deadline=timezone.now())
    ana.page(), tick()

    assert [post.splitlines()[0] for post in inbox.posts()[2:]] == [
        "“Dinner?” closes within 1 h. Still to answer: Ana, Ben and Cleo.",
        "The deadline for “Dinner?” passed with nothing to settle on.",
    ]
