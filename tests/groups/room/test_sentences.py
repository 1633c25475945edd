"""What the screen says is what happens."""

import pytest

from tests.groups.cast import MEALS, Friend, gather, plan, soup, texts

pytestmark = pytest.mark.django_db


def toast(response):
    return response.headers["HX-Trigger"]


def test_everyone_will_be_asked_only_when_they_will():
    ana, ben = gather("films", names=("Ana", "Ben"), sealed=True)
    ben.want("no horror")

    assert "Everyone will be asked" in toast(ana.do("add/", options="Slides"))
    assert "already there" in toast(ana.do("add/", options="slides"))
    assert "cannot win" in toast(ana.do(ana.on("Halloween") + "propose/"))


@pytest.mark.parametrize(
    "title", ["The Rocky Horror Picture Show", "War Horse", "Shrek 2", "Scary Movie", "127 hours"]
)
def test_a_title_can_always_be_added_and_ticks_no_dealbreaker(title):
    [ana] = gather("films", names=["Ana"])

    page = ana.page(f"search/?q={title}")

    assert page.select_one("[name=options]")["value"] == title
    assert page.select("[name=limit][checked]") == []


def test_chips_say_that_they_bind_everyone():
    [ana] = gather("films", names=["Ana"])

    assert "ruled out for everyone" in ana.read(".wishes", "search/?q=no+horror")[0]


def test_a_final_rounds_rankings_are_shown_and_explain_its_result():
    ana, ben = gather(options=MEALS, names=("Ana", "Ben"))
    for friend in (ana, ben):
        friend.answer(Pizza=4, Sushi=4, Tacos=4).finish()
    ana.do("final-round/")

    for friend in (ana, ben):
        friend.play(4)
        friend.do("deck/rank/", order=[friend.ref(title) for title in reversed(MEALS)])

    assert ana.read(".why")[0].endswith("2 of 2 ranked it first.")
    assert ana.read(".place", ana.on("Pizza")) == ["Ranked it no. 3"] * 2
    [versus] = ana.read(".versus", ana.on("Pizza"))
    assert versus == (
        "Tacos is ahead because you ranked it above Pizza. "
        "In the final round, 2 ranked Tacos above Pizza, and 0 below."
    )


def test_a_package_says_whom_it_has_nothing_for():
    ana, ben = plan("several", MEALS, names=("Ana", "Ben"), count=1)
    ana.answer(Pizza=5, Sushi=1, Tacos=1), ben.answer(Pizza=2, Sushi=5, Tacos=2)

    assert "There is nothing here that Ben said they like." in ana.read(".caveat")


def test_a_plan_says_who_is_away():
    ana, ben = plan("schedule", ["Sushi"], names=("Ana", "Ben"), slots="Monday\nFriday")
    ana.play(5), ben.play(1)

    ben.do("timetable/", attends=[0])

    assert "Ben is away, so their answers don’t count here." in ana.read(".slot-facts")[0]
    assert "No way" not in ana.read(".why")[0]


def test_what_all_love_is_a_must_however_many_there_are():
    [ana] = plan("triage", MEALS, names=["Ana"])
    ana.play(5)

    assert ana.read(".slot") == ["Must"]


@pytest.mark.parametrize("step", [3, 4, 5])
def test_nothing_settled_is_said_to_be_so_far(step):
    ana, ben, _ = gather(options=MEALS)
    ana.answer(Pizza=step, Sushi=2, Tacos=2).finish()

    ana.do(ana.on("Pizza") + "settle/", now="")

    assert not {"far", "yet"} & {*ben.read("#summary")[0].replace(".", " ").split()}


def test_a_last_call_shows_in_the_chat_of_those_it_waits_for():
    ana, ben = gather(options=MEALS, names=("Ana", "Ben"))
    ana.answer(Pizza=5, Sushi=2, Tacos=2).finish()

    ana.press("Settle on Pizza")

    assert (len(ben.read("#chat .call")), len(ana.read("#chat .call"))) == (1, 0)


@pytest.mark.parametrize("preset", ["when", "trip"])
def test_dates_in_the_past_are_refused(preset):
    form = {"places": "destinations", "span": "weekends"}
    past = {"first_day": "2020-07-03", "last_day": "2020-07-17"}
    page = soup(Friend("Ana").post(f"/new/{preset}/", form | past | {"name": "Ana"}).content)
    [ben] = plan(
        preset, names=["Ben"], **form | {d: v.replace("2020", "2038") for d, v in past.items()}
    )

    assert texts(page, ".errorlist")[0].startswith("That day has passed.")
    if preset == "when":
        assert ben.refusal("add-dates/", start="2020-07-04").startswith("That day has passed.")


def test_nobody_has_answered_everything_while_a_new_criterion_is_unscored():
    ana, ben = gather(options=["Pizza", "Sushi"], names=("Ana", "Ben"))
    ana.play(4), ben.play(4)
    assert "answered everything" in ana.read(".meter")[0]

    ana.do("criteria/", name0="Taste", name1="Price")

    assert "answered everything" not in ana.read(".meter")[0]


def test_a_share_out_names_the_chore_that_keeps_it_from_going_by_time():
    ana, _ben = plan("share", ["Dishes 20 min", "Cook 1,5h", "Bins"], names=("Ana", "Ben"))
    ana.play(3)

    assert ana.read(".caveat")[0].endswith("give a length to all that lack one: Bins.")
