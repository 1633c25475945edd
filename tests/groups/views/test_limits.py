import random
import re

import pytest
from django.db import connection

from groups.models import Decision, Limit, Member, Pick
from recommender.models import Item
from tests.groups.cast import Friend, gather, soup, texts
from tests.sampling import seeds

pytestmark = pytest.mark.django_db


def films(titles):
    return list(Item.objects.filter(catalogue__slug="films", title__in=titles))


def own_limits(friend):
    return friend.read(".own-limits b", "limits/")


def test_a_chip_beside_the_first_card_shapes_everyones_cards_and_the_board():
    ana, ben, _ = gather("films")

    ana.press("No Horror")
    ana.press("2 h or less")

    assert ben.read(".chips .held") == ["No Horror", "2 h or less"]
    dealt = films([*ben.play(4), *ben.board])
    assert all(f.values["runtime"] <= 120 and "Horror" not in f.values["genres"] for f in dealt)
    assert ben.read(".versus", ben.on("Alien")) == ["Alien breaks a dealbreaker: No Horror."]
    assert ben.read(".checks .tag", ben.on("Alien")) == ["Breaks: No Horror", "Meets: 2 h or less"]


def test_limits_add_up_and_each_is_removed_only_by_its_owner():
    ana, ben, _ = gather("films")
    ana.want("under 2h"), ben.want("under 90 min")
    token = ana.page("limits/").select_one("[name=remove]")["value"]

    ben.do("limits/change/", remove=token)

    assert ben.read(".others-limits li", "limits/") == ["Ana: 2 h or less"]
    ana.do("limits/change/", remove=token)
    assert ana.read(".chips .held") == ["1 h 30 or less"]


@pytest.mark.parametrize("amount", ["105", "1h45", "1 h 45", "1,75 h", "105 minutes"])
def test_the_fuller_editor_reads_a_length_however_it_is_typed(amount):
    ana, *_ = gather("films")

    ana.do("limits/on/runtime/", test="max", amount=amount)

    assert own_limits(ana) == ["1 h 45 or less"]


def test_a_distance_is_measured_from_the_members_home_city():
    ana, *_ = gather("destinations")
    ana.do("traveller/", home="berlin")

    ana.do("limits/on/place/", test="max", amount="600 km")

    assert own_limits(ana) == ["From Berlin", "Within 600 km of Berlin"]
    places = Item.objects.filter(title__in=ana.play(3), catalogue__slug="destinations")
    assert {place.values["continent"] for place in places} == {"Europe"}


def test_a_budget_starts_private():
    ana, ben, _ = gather("destinations")

    ana.do("limits/on/daily_cost/", test="max", amount="80")
    assert ben.read(".chips .held")[1:] == []

    ana.press("Show the group", "limits/")
    assert ben.read(".chips .held")[1:] == ["Up to €80 a day"]


def test_a_members_own_contradiction_is_caught_as_it_is_entered():
    ana, *_ = gather("films")
    ana.want("since 2010")

    assert "Nothing fits both" in ana.want("before 1990 and no horror").text
    assert len(own_limits(ana)) == 1


def test_a_kept_limit_comes_along_to_the_next_decision_in_any_group():
    ana, *_ = gather("films")
    ana.want("no horror", private=True)
    ana.want("under 2h")
    ana.press("Keep in all my groups", "limits/")
    dan = Friend("Dan").open_room("films")

    assert own_limits(ana.join(dan)) == ["No Horror"]
    assert dan.read(".chips .held") == []


def test_new_to_everyone_leaves_out_what_anyone_has_seen():
    ana, ben, _ = gather("films")
    ana.answer(Up=5).finish(), ben.answer(Up=5)
    ben.do(ben.on("Up") + "seen/")
    assert ana.board[0] == "Up"

    ana.press("New to everyone", "limits/")

    assert "Up" not in ana.board


def test_an_unknown_value_that_nobody_is_keen_on_ranks_behind_those_known_to_pass():
    ana, ben = gather("films", names=("Ana", "Ben"))
    ana.do("add/", options="Mystery tape")
    for friend in (ana, ben):
        friend.answer(Mystery_tape=3, Up=2).finish()
    assert ana.board[0] == "Mystery tape"

    ben.want("under 2h")

    assert ana.board[0] != "Mystery tape"
    assert ana.read(".checks .tag", ana.on("Mystery tape")) == ["Unchecked: 2 h or less"]


@pytest.fixture
def dead_end():
    ana, ben, cleo = gather("films")
    ana.want("over 3h"), ben.want("under 2h30")
    return ana, ben, cleo


def asked(friends):
    return [friend for friend in friends if friend.read(".ask")]


def test_a_dead_end_names_its_conflict_and_asks_one_owner_with_an_amount(dead_end):
    assert "3 h or more and 2 h 30 or less" in dead_end[2].read(".dead-end")[0]
    [owner] = asked(dead_end)
    assert re.fullmatch(r"\d+ .*minutes.* opens up to \d+ films\.", owner.read(".ask b")[0])

    owner.press("All right")

    assert len(dead_end[2].finish().board) == 3
    assert asked(dead_end) == []


def test_after_a_decline_the_limit_stands_and_the_next_repair_is_tried(dead_end):
    [first] = asked(dead_end)
    before = own_limits(first)

    first.press("I’d rather not")

    [second] = asked(dead_end)
    assert second is not first
    assert own_limits(first) == before
    assert dead_end[2].events == []


def test_once_all_have_finished_a_private_repair_reaches_the_board_at_once():
    ana, ben, cleo = gather("films")
    ana.want("over 3h"), cleo.finish(), ben.want("under 2h30", private=True)
    assert len(cleo.board) == 3
    ana.do("end-round/")
    assert "Nothing meets" not in cleo.read(".dead-end")[0]
    if ana.read(".ask"):
        ana.press("I’d rather not")

    ben.press("All right")
    assert asked([ana, ben, cleo]) == []
    assert len(cleo.board) == 3


def test_want_in_the_chat_shows_chips_and_posts_nothing():
    ana, ben, _ = gather("destinations")
    wish = "/want beach in May under 80 a day, not Spain, zorbing"

    dialog = ana.do(f"{ana.group}chat/", text=wish, nonce="n", decision=Decision.objects.get().key)

    page = soup(dialog.content)
    assert texts(page, ".wishes .field b") == ["Beach", "May", "Rough cost", "Rough cost", "Spain"]
    assert ben.read(".message") == []
    assert own_limits(ana) == []


WISHES = ["no horror", "under 100 min", "comedy", "since 2005", "no drama", "animation", "war"]


def concede_until_settled(friends):
    host = friends[0]
    for _ in range(20):
        if host.outcome:
            return
        host.do("end-round/")
        if entry := host.page().select_one(".entry"):
            host.attempt(entry["href"] + "settle/", now="")
        for friend in asked(friends):
            friend.press("All right")
    pytest.fail("Nothing was settled, though everyone gave way.")


@pytest.mark.parametrize("seed", seeds(6))
def test_no_outcome_breaks_a_limit(seed):
    rng = random.Random(seed)
    friends = gather("films")
    host = friends[0]
    for _ in range(14):
        friend = rng.choice(friends)
        move = rng.choice(["limit", "answer", "answer", "settle"])
        if host.outcome:
            break
        if move == "limit":
            friend.want(rng.choice(WISHES), private=rng.random() < 0.6)
        elif move == "answer":
            friend.answer_card(rng.randint(2, 5))
        elif Limit.objects.exists() and (entry := host.finish().page().select_one(".entry")):
            host.attempt(entry["href"] + "settle/")
    concede_until_settled(friends)

    values = Pick.objects.get().option.item.values
    assert Limit.objects.exists()
    for limit in Limit.objects.filter(condition__isnull=False, member__in=Member.objects.all()):
        wanted, value = limit.condition, values[limit.condition["key"]]
        holds = {
            "max": lambda: value <= wanted["amount"],  # noqa: B023
            "min": lambda: value >= wanted["amount"],  # noqa: B023
            "not": lambda: not {*value} & {*wanted["names"]},  # noqa: B023
            "only": lambda: {*value} & {*wanted["names"]},  # noqa: B023
        }
        assert holds[wanted["test"]](), (wanted, values)


def test_a_private_limit_that_lands_while_a_host_settles_is_not_broken():
    ana, ben = gather("films", names=("Ana", "Ben"))
    ana.answer(Alien=5).finish(), ben.answer(Alien=5)
    ana.do("end-round/")
    path, landed = ana.on("Alien") + "settle/", []

    def land_just_before_the_write(execute, sql, params, many, context):
        if sql.startswith("SAVEPOINT") and not landed:
            landed.append(sql)
            ben.want("no horror", private=True)
        return execute(sql, params, many, context)

    with connection.execute_wrapper(land_just_before_the_write):
        refusal = ana.refusal(path)

    assert refusal.startswith("The board has just moved.")
    assert not Pick.objects.exists()
