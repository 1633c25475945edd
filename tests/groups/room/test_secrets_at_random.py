"""Whatever members and hosts do, two worlds that differ in one secret look the same to the rest.

The same seeded moves are played in each world. A curious host looks at everything after each move,
and also keeps the reply to it. SEEDS=100 in the environment plays a hundred games of each kind.
"""

from random import Random

import pytest

from groups.live.frames import Watcher, render_frames
from groups.models import Decision, Member, Outcome
from tests.groups.cast import HTMX, MEALS, Friend, gather, plan
from tests.groups.seats import move_seat
from tests.groups.trips.trips import trip
from tests.groups.worlds import TOKENS, differences, in_each_world, screens
from tests.sampling import first_of, seeds

pytestmark = pytest.mark.django_db

MOVES = 12
DIALOGS = ["options/", "counting/", "who/", "menu/", "criteria/weigh/"]
DOWNLOADS = ["download.csv", "download.json"]
FOUR = ("Ana", "Ben", "Cleo", "Dan")


def pk_of(name):
    return Member.objects.get(name=name).pk


def everything(host, titles):
    """Every page and download, the big screen, the socket's frame and the home page."""
    paths = ["", *DIALOGS, *DOWNLOADS, *map(host.on, titles), host.group, "/"]
    seen = screens(host, paths)
    seat = Member.objects.get(name=host.name)
    watcher = Watcher(Decision.objects.get().key, seat.pk, "en", seat.person.browsers.get().digest)
    frame = TOKENS.sub("", repr(render_frames({watcher})[watcher]))
    stage = Friend("TV").get(f"{host.invite}screen/", headers=HTMX).text
    return [*seen, frame, stage]


def reply_to(response):
    return response.status_code, response.get("HX-Trigger"), TOKENS.sub("", response.text)


def curious_moves(host, rng, others):
    """All that a host can do alone, short of settling."""
    title, other = rng.choice(MEALS), pk_of(rng.choice(others))

    def as_a_guest():
        host.attempt("guests/", name=rng.choice(["Kit", "Lou"]))
        for meal in MEALS:
            host.attempt(host.on(meal) + "reply/", step=rng.randint(1, 5))
        host.attempt("deck/stop/")
        return host.attempt("guest/back/")

    return [
        *[lambda: host.attempt(f"away/{other}/", on="")] * 3,
        lambda: host.attempt(f"away/{other}/"),
        *[lambda: host.attempt("result/")] * 2,
        lambda: host.attempt("end-round/"),
        # Once it has been settled, a host alone gets no second count.
        lambda: host.attempt("settle/" if Outcome.objects.exists() else "result/"),
        lambda: host.attempt("deck/stop/"),
        lambda: host.attempt("final-round/", **rng.choice([{}, {"unfreeze": ""}])),
        *[lambda: host.attempt(host.on(title) + "answer/", step=rng.randint(1, 5))] * 2,
        lambda: host.attempt(host.on(title) + rng.choice(["strike/", "propose/"])),
        lambda: host.attempt("counting/choose/", rule=rng.choice(["least-misery", "average"])),
        lambda: host.attempt("add/", options=f"Soup {rng.randrange(9)}"),
        as_a_guest,
    ]


def vote(friend, rng):
    friend.answer(**{meal: rng.randint(2, 5) for meal in MEALS}).finish()


@pytest.mark.parametrize("seed", seeds(3))
@pytest.mark.parametrize(
    "moment", first_of(["latecomer", "first ballot", "second thoughts", "reopened"])
)
def test_one_sealed_ballot_changes_nothing_that_a_host_can_see(moment, seed):
    """Two phones at most change their ballots here, the host's and Ben's."""
    ana, ben, cleo, dan = gather(options=MEALS, names=FOUR, sealed=True)
    rng = Random(f"{moment} {seed}")
    voters = {"first ballot": [], "latecomer": [ana, cleo, dan]}.get(moment, [ana, ben, cleo, dan])
    for friend in voters:
        vote(friend, rng)
    ana.do("result/")
    assert bool(ana.board) == bool(voters)
    if moment == "reopened":
        ana.settle(), ana.press("Reopen")

    def play(ballot):
        rng, seen[:] = Random(seed), []
        ben.answer(**ballot).finish()
        for _ in range(MOVES):
            seen.append(reply_to(rng.choice(curious_moves(ana, rng, FOUR[1:]))()))
            seen.append(everything(ana, MEALS[:1]))
        seen.append(screens(move_seat("Ben", ana), ["", "answers/", *DOWNLOADS, ana.on("Pizza")]))

    seen = []
    first, second = in_each_world(
        [{"Pizza": 1, "Sushi": 5, "Tacos": 2}, {"Pizza": 5}], play, seen.copy
    )

    assert not differences(first, second)


@pytest.mark.parametrize("seed", seeds(2))
@pytest.mark.parametrize("preset", first_of(["choose", "several", "watchlist", "triage"]))
def test_even_once_it_is_settled_nothing_says_who_gave_which_sealed_ballot(preset, seed):
    ana, ben, cleo = plan(preset, MEALS, sealed="on", count=2)

    def play(voters):
        rng, seen[:] = Random(seed), []
        for friend in (ana, *voters):
            vote(friend, rng)
        for _ in range(MOVES // 2):
            seen.append(reply_to(rng.choice(curious_moves(ana, rng, ["Ben", "Cleo"]))()))
            seen.append(everything(ana, MEALS[:1]))
            seen.append(reply_to(ana.attempt("settle/")))
            seen.append(everything(ana, MEALS[:1]))
            ana.do("reopen/")
            for friend in (ana, ben, cleo):
                friend.finish()

    seen = []
    first, second = in_each_world([(ben, cleo), (cleo, ben)], play, seen.copy)

    assert not differences(first, second)
    assert any("Settled" in str(each) for each in first)


LOVED = ("Porto", "Seville", "Valencia")
PLACES = ("Copenhagen", "Oslo", "Lyon", "Bilbao", "Marrakech", "Tokyo", "Madrid", "Prague")
SECRETS = {
    "budget": [{"budget": "€150", "per": "day"}, {"budget": "€900", "per": "day"}],
    "city": [{"home": city, "private_home": "on"} for city in ("Madrid, ES", "Bilbao, ES")],
}


def probes(host, rng):
    """Ways to ask about a place of one's own choosing."""
    place = host.on(rng.choice(PLACES))
    return [
        lambda: host.get(f"{host.room}deck/?holding={place.split('/')[1]}", headers=HTMX),
        lambda: host.attempt(place + "answer/", step=rng.randint(1, 3)),
        lambda: host.attempt(place + "propose/"),
        lambda: host.attempt(place + "settle/", **rng.choice([{}, {"overrule": ""}])),
        lambda: host.attempt(f"away/{pk_of('Ben')}/", **rng.choice([{}, {"on": ""}])),
        lambda: host.attempt("result/"),
    ]


@pytest.mark.parametrize("seed", seeds(3))
@pytest.mark.parametrize("secret", first_of(SECRETS))
def test_a_private_limit_shows_in_the_shortlist_and_nowhere_else(secret, seed):
    friends = ana, ben, _ = trip({"Ana": "Lisbon", "Ben": "", "Cleo": ""}, span="weeks")
    for friend in friends:
        friend.page()
        friend.answer(**dict(zip(LOVED, (5, 4, 4), strict=True))).finish()

    def play(form):
        rng, seen[:] = Random(seed), []
        ben.do("traveller/", **form)
        for _ in range(MOVES):
            told = reply_to(rng.choice(probes(ana, rng))())
            lists = ["options/", *DOWNLOADS, "limits/", *map(ana.on, rng.sample(PLACES, 3))]
            shortlist = [p for n, p in enumerate(ana.board) if n == 0 or p in PLACES]
            seen.append((shortlist, told, screens(ana, lists), ana.read(".catch-up")))

    seen = []
    first, second = in_each_world(SECRETS[secret], play, seen.copy)

    alike = [(one, other) for one, other in zip(first, second, strict=True) if one[0] == other[0]]
    assert len(alike) >= MOVES // 2, "The shortlists differed too often for this to show much."
    for one, other in alike:
        assert not differences(one, other)
