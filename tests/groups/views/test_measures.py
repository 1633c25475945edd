"""What is read from a name, where it is shown, and how it is put right."""

import pytest

from tests.groups.cast import Friend, plan, soup, texts
from tests.groups.flats import open_table

pytestmark = pytest.mark.django_db


def slots(friend):
    sections = friend.page().select(".plan section")
    return {texts(s, ".slot")[0]: texts(s, ".entry h3") for s in sections}


@pytest.mark.parametrize(
    ("name", "read"),
    [
        ("Toy Story 3 €15", "no length €15"),
        ("Boat 1h30 €45", "1 h 30 €45"),
        ("Museo 2h 12,50 €", "2 h €12.50"),
        ("Swim 400 m, free", "no length €0"),
        ("Paseo 2 horas", "2 h no price"),
    ],
)
def test_a_card_shows_what_was_read_from_its_name(name, read):
    [ana] = plan("several", [name], names=["Ana"], within="6 h and €100")

    assert ana.read(".card .read") == [read]


@pytest.mark.parametrize("within", ["6 h and €100", "100 € y 6 horas", "€100, 360 min"])
def test_a_time_and_an_amount_both_hold(within):
    options = ["Spa 1h €90", "Boat 1h €85", "Hike 5h €0", "Park 5h30 free"]
    [ana] = plan("several", options, names=["Ana"], within=within)
    ana.play(lambda card: 5 if card.startswith(("Spa", "Hike")) else 4)

    assert sorted(ana.board) == ["Hike 5h €0", "Spa 1h €90"]
    assert sorted(ana.read(".totals .chip")) == ["6 h in all", "€100 in all"]


@pytest.mark.parametrize("within", ["6 and €100", "€50 and €100", "a while", "0 h"])
def test_no_number_in_a_total_is_passed_over(within):
    form = {"name": "Ana", "options": "Spa", "within": within}
    page = soup(Friend("Ana").post("/new/several/", form).content)

    assert texts(page, ".errorlist")[0].startswith("Give a time, an amount or one of each")


def test_a_corrected_price_counts_and_the_group_is_told():
    ana, ben = plan("several", ["Spa €90", "Zoo 30"], names=("Ana", "Ben"), within="€100")
    ana.play(5), ben.play(5)

    ana.do(ana.on("Zoo 30") + "correct/", measure0="9,50")

    assert ben.read(".caveat") == ["Together they take €99.50 of your €100."]
    assert ben.events[-1] == "Ana corrected Zoo 30: €9.50."
    assert "in €" in ana.refusal(ana.on("Zoo 30") + "correct/", measure0="$9")


def test_a_new_name_is_read_afresh():
    [ana] = plan("several", ["Zoo €30"], names=["Ana"], within="€100")
    ana.do(ana.on("Zoo €30") + "correct/", measure0="10")

    ana.do(ana.on("Zoo €30") + "edit/", title="Zoo €35")

    assert ana.read(".card .read") == ["€35"]


def test_a_date_or_a_time_of_day_in_a_slots_name_is_no_length():
    names = ["Fri 8 Jan 20h", "5. March", "Sat 19:30"]
    [ana] = plan("schedule", names=["Ana"], catalogue="films", slots="\n".join(names))
    ana.answer(Up=5, Shrek=5, Coco=5, Alien=5, Heat=5).finish()

    assert {name: len(films) for name, films in slots(ana).items()} == dict.fromkeys(names, 1)


def test_a_host_corrects_a_slots_length_with_its_unit():
    [ana] = plan("schedule", ["A 1h", "B 2h"], names=["Ana"], slots="Morning")
    ana.play(5)
    assert ana.refusal("timetable/lengths/", measure0="3").startswith("Hours or minutes?")

    ana.do("timetable/lengths/", measure0="3 horas")

    assert sorted(slots(ana)["Morning"]) == ["A 1h", "B 2h"]
    assert ana.read(".slot-facts") == ["Up to 3 h."]


def test_a_budget_is_exact():
    ana = open_table(Friend("Ana"), "Flat,Rent\nLoft,£1450\nHut,£1200\nHall,£1451\n")
    ana.play(lambda card: 3 if "Hut" in card else 5)

    ana.do("limits/on/rent/", test="max", amount="1450")

    assert ana.board == ["Loft", "Hut"]


def test_a_range_is_met_by_any_number_in_it():
    games = "Game,Players,Time\nDuel,2,30 min\nTrade,2-4,40-70 min\nBluff,5-10,1 h\nFarm,1-5,2 h\n"
    ana = open_table(Friend("Ana"), games)
    ana.play(5)

    ana.want("plays five")

    assert sorted(ana.board) == ["Bluff", "Farm"]


@pytest.mark.parametrize("options", [["A+", "A-", "A"], ["10", "-10"]])
def test_a_poll_keeps_options_that_differ_by_a_sign(options):
    ana = Friend("Ana").open_room(options=["Tea"])

    ana.start(options=options, preset="poll")

    assert [text.removesuffix("0") for text in ana.read(".poll button")] == options
