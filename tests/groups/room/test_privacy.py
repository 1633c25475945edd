"""Two worlds that differ only in a secret."""

import pytest
from django.utils import timezone

from groups.live.frames import Watcher, render_frames
from groups.models import Decision, Group, Member
from tests.groups.cast import Friend, gather
from tests.groups.flats import open_table
from tests.groups.worlds import in_each_world, screens

pytestmark = pytest.mark.django_db


@pytest.fixture
def everything_others_get(admin_client):
    operator = Friend("Operator")
    operator.client = admin_client

    def look(friend, title):
        decision, seat = Decision.objects.get(), Member.objects.get(name=friend.name)
        dialogs = ["limits/", "options/", "counting/", "who/", "menu/", "search/?q=cheap"]
        exports = [a["href"] for a in friend.page("menu/").select(".download")]
        console = ["/admin/", "/admin/groups/group/", "/admin/groups/decision/"]
        console += [f"/admin/groups/group/{decision.group_id}/{p}/" for p in ("change", "delete")]
        watcher = Watcher(decision.key, seat.pk, "en", seat.person.browsers.get().digest)
        return {
            "pages": screens(friend, ["", *dialogs, friend.on(title), friend.group, *exports]),
            "frames": render_frames({watcher})[watcher],
            "console": screens(operator, console),
            "activity": Group.objects.values_list("version", "last_active").get(),
        }

    return look


@pytest.mark.parametrize("sealed", [False, True])
def test_once_a_board_has_been_seen_nobody_else_can_tell_that_a_private_limit_waits(
    everything_others_get, sealed
):
    ana, ben, cleo = gather("destinations", sealed=sealed)
    ana.want("beach"), ben.do("deck/favourites/", skip="")
    ana.play(4)
    if sealed:
        cleo.play(4), Friend("Dan").join(ana).play(4), ana.do("result/")
        ana.do("final-round/", unfreeze="")

    def play(secret):
        if secret:
            assert ben.want(secret, private=True).status_code == 200
        if ben.read(".ask"):
            ben.press("All right")

    secrets = [None, "under 40 a day", "Antarctica"]
    worlds = in_each_world(secrets, play, lambda: everything_others_get(ana, "Bali"))

    assert worlds[0] == worlds[1] == worlds[2]


def test_a_sealed_turn_is_as_long_with_a_private_limit_that_rules_out_the_whole_deck():
    ana, ben, cleo = gather("films", sealed=True)
    ana.play(4), cleo.play(4), Friend("Dan").join(ana).play(4), ana.do("result/")
    Friend("Eve").join(ana)

    def turn(secret):
        ben.want(secret, private=True)
        lengths.append(len(ben.play(4)))

    lengths = []
    in_each_world(["after 1900", "documentary", "before 1940"], turn, lambda: None)

    assert lengths[0] == lengths[1] == lengths[2] > 0


def test_the_same_check_does_see_an_open_limit(everything_others_get):
    ana, ben, _ = gather("destinations")

    worlds = in_each_world(
        ["beach", "skiing"], ben.want, lambda: everything_others_get(ana, "Bali")
    )

    assert worlds[0]["pages"] != worlds[1]["pages"]
    assert worlds[0]["frames"] != worlds[1]["frames"]


@pytest.mark.parametrize("secret", ["under 60 a day", "cheaper"])
def test_whose_budget_or_wish_about_money_it_is_never_shows(everything_others_get, secret):
    ana, ben, cleo = gather("destinations")
    for friend in (ana, ben, cleo):
        friend.answer(Paris=5).finish()
    noon = timezone.now()

    def play(owner):
        assert owner.tap(secret, "Cheaper" if secret == "cheaper" else "Up to").status_code == 200
        ana.do("end-round/")
        Group.objects.update(last_active=noon)

    first, second = in_each_world([ben, cleo], play, lambda: everything_others_get(ana, "Paris"))

    assert first == second


def test_a_host_can_settle_only_on_the_shortlist_and_is_refused_all_else_in_the_same_words():
    ana, ben = gather("films", names=("Ana", "Ben"))
    ben.want("no horror", private=True)
    for friend in (ana, ben):
        friend.answer(Up=5, Shrek=5, Frozen=5, Coco=5, Alien=5, Heat=2).finish()

    offers = [ana.read("[name=overrule]", ana.on(title)) for title in ("Alien", "Heat")]
    refusals = {ana.refusal(ana.on(title) + "settle/", overrule="") for title in ("Alien", "Heat")}

    assert (offers, len(refusals)) == ([[], []], 1)
    second = ana.board[1]
    ana.press("Settle on this instead", ana.on(second))
    assert ben.outcome == second


def test_nobody_can_look_up_whether_someone_has_seen_a_film():
    ana, ben = gather("films", names=("Ana", "Ben"))
    ana.press("New to everyone", "limits/")
    for friend in (ana, ben):
        friend.answer(Up=5, Shrek=5, Coco=5).finish()

    def look():
        told = ana.do(ana.on("Alien") + "propose/").headers["HX-Trigger"]
        return told, ana.read(".verdict, .versus", ana.on("Alien")), ana.read("h3", "options/")

    first, second = in_each_world(
        ["Alien", "Heat"], lambda title: ben.do(f"/taste/{ben.ref(title)[1:]}/", step=3), look
    )

    assert first == second


def test_asking_why_not_about_one_film_after_another_does_not_find_a_private_limit():
    ana, ben = gather("films", names=("Ana", "Ben"))
    for friend in (ana, ben):
        friend.answer(Up=5, Shrek=4, Scream=1, Alien=2).finish()
    titles = ("Scream", "Alien", "Halloween", "Heat")

    def play(secret):
        ben.want(secret, private=True)
        ana.do("end-round/")

    first, second = in_each_world(
        ["no horror", "no war"], play, lambda: [ana.read(".panel", ana.on(t)) for t in titles]
    )

    assert first == second


def test_changing_a_private_limit_moves_nobody_elses_request_until_a_batch():
    ana, ben, _ = gather("films")
    ana.want("over 3h"), ben.want("under 2h30", private=True)
    ana.finish()

    def play(change):
        if change == "remove":
            ben.do(
                "limits/change/", remove=ben.page("limits/").select_one("[name=remove]")["value"]
            )
        elif change:
            ben.want(change, private=True)

    worlds = in_each_world([None, "remove", "under 90 min"], play, lambda: screens(ana, [""]))

    assert worlds[0] == worlds[1] == worlds[2]


def test_what_a_private_limit_cannot_check_is_marked_for_its_owner_alone():
    ana, ben, _ = gather("destinations")
    ben.want("under 60 a day")

    ana.do("add/", options="Aunt Vi’s barn")

    assert (ben.read(".drawback"), ana.read(".drawback")) == (
        ["Unchecked against dealbreakers. Does it fit?"],
        [],
    )


@pytest.mark.parametrize("ending", ["board", "outcome"])
def test_a_private_budgets_owner_alone_is_told_that_the_winner_has_no_price(ending):
    ana = open_table(Friend("Ana"), "Flat,Rent\nOak,£1200\nElm,tbc\nAsh,£1500\nFir,£900")
    ben = Friend("Ben").join(ana)
    ben.want("under £1300")
    for friend in (ana, ben):
        friend.play(lambda card: 5 if "Elm" in card else 3)
    if ending == "outcome":
        ana.settle("Elm")

    told = "We could not check this against your private “Up to £1,300”. Only you see this."
    assert (ben.read(".unchecked"), ana.read(".unchecked")) == ([told], [])
