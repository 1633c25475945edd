"""No one member, alone, takes a seat, gains a host's powers or destroys others' things.

Mallory plays every browser but Ana's and Ben's, and tries anything at random. SEEDS=100 in the
environment runs a hundred games.
"""

from random import Random

import pytest

from groups import access
from groups.models import (
    BROWSER_COOKIE,
    Decision,
    Group,
    Handover,
    Invite,
    ListEntry,
    Member,
    Message,
    Option,
    Outcome,
    OwnList,
)
from tests.groups.cast import MEALS, Friend, gather
from tests.groups.seats import let_pass, recovery_link
from tests.sampling import seeds

pytestmark = pytest.mark.django_db

STEPS = 150


class Game:
    def __init__(self, rng):
        self.rng = rng
        self.ana, self.ben, first = gather(options=MEALS, names=("Ana", "Ben", "Mallory"))
        self.group, self.link, self.browsers = self.ana.group, self.ana.invite, [first]
        self.ana.say("Welcome"), self.ben.say("Hello"), self.ben.do("add/", options="Curry")
        self.ana.do(self.ana.on("Pizza") + "settle/", now="", overrule="")
        self.ana.post(f"{self.group}lists/", {"name": "Games", "lines": "Chess\nGo"})
        self.honest = {m.name: m for m in Member.objects.filter(name__in=["Ana", "Ben"])}
        self.before, self.stand_ins = self.possessions(), 0

    def possessions(self):
        seats = Member.objects.filter(pk__in=[seat.pk for seat in self.honest.values()])
        return {
            "group": list(Group.objects.values_list("pk", "name")),
            "seats": list(seats.values_list("name", "is_host", "removed", "person")),
            "list": list(ListEntry.objects.order_by("pk").values_list("words")),
            "messages": list(Message.objects.filter(text__in=["Welcome", "Hello"]).values()),
            "options": list(Option.objects.order_by("pk").values("title", "struck")[:4]),
            "outcome": Outcome.objects.order_by("pk").values().first(),
            "invite": Invite.objects.get(replaced=False).get_absolute_url() == self.link,
        }

    def any_of(self, model):
        return self.rng.choice([*model.objects.order_by("pk").values_list("pk", flat=True)] or [0])

    def mallory_moves(self):
        rng, group, room = self.rng, self.group, self.ana.room
        if rng.random() < 0.15:
            self.browsers.append(Friend(f"Mallory {len(self.browsers)}"))
            if rng.random() < 0.5:
                self.browsers[-1].join(self.ana)
        browser, other = rng.choice(self.browsers[-4:]), rng.choice(self.browsers)
        member = f"{group}members/{self.any_of(Member)}/"
        option = f"{room}options/o{self.any_of(Option)}/"
        moves = [
            (self.link, {"name": f"Guest {rng.randrange(99)}"}),
            *[(f"{self.link}seat/", {"name": rng.choice(["Ana", "Ana", "Ben", "Mallory"])})] * 3,
            *[(member + "step-in/", {})] * 4,
            (f"{group}lists/{self.any_of(OwnList)}/delete/", {}),
            (f"{group}lists/{self.any_of(OwnList)}/{self.any_of(ListEntry)}/", {"remove": ""}),
            *((member + verb, {}) for verb in ("host/", "remove/", "wipe/", "let-in/")),
            *((group + verb, {"sure": "on", "title": "Mine"}) for verb in ("delete/", "rename/")),
            *((group + verb, {}) for verb in ("leave/", "replace-invite/")),
            (f"{group}chat/{rng.randint(1, 2) + self.before['messages'][0]['id'] - 1}/delete/", {}),
            (option + rng.choice(["edit/", "strike/", "not-available/"]), {"title": "Mine"}),
            (f"{room}reopen/", {}),
            ("/data/", {"sure": "on"}),
            ("/recovery/sign-out/", {}),
        ]
        if rng.random() < 0.03:
            moves = [(recovery_link(other), {"bring": "seats"})]
        if rng.random() < 0.05:
            let_pass(days=8)
            cookie = other.client.cookies.get(BROWSER_COOKIE)
            for own in access.seats_of(cookie.value) if cookie else ():
                other.post(f"{group}members/{own.pk}/step-in/")
        assert browser.post(*rng.choice(moves)).status_code < 500
        for asked in Handover.objects.filter(state="asked").order_by("pk"):
            other.post(f"{group}handovers/{asked.pk}/", {"approve": ""})

    def check(self):
        assert self.possessions() == self.before
        assert [host.name for host in Member.objects.seated().filter(is_host=True)] == ["Ana"]
        self.stand_ins += Member.objects.seated().filter(is_stand_in=True).exists()


@pytest.mark.parametrize("seed", seeds(4))
def test_whatever_one_member_does_the_others_keep_their_seats_powers_and_things(seed):
    game = Game(Random(seed))

    for _ in range(STEPS):
        game.mallory_moves()
        game.check()

    assert game.stand_ins, "The game never reached a stand-in, so it showed little."
    assert Decision.objects.order_by("pk").first().settled
    for seat in Member.objects.seated().exclude(name__in=game.honest):
        game.ana.do(f"{game.group}members/{seat.pk}/remove/")
    game.ana.do(f"{game.group}replace-invite/")
    for browser in (*game.browsers, Friend("Mallory")):
        for path, name in (("", "Back again"), ("seat/", "Ben")):
            assert browser.post(game.link + path, {"name": name}).status_code == 404
    assert game.ana.read(".person bdi") == ["Ana", "Ben"]
