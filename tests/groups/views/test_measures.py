"""What is read from a name, where it is shown, and how it is put right."""

import pytest

from groups.models import Group, Option
from recommender.amounts.rates import rate
from tests.groups.cast import Friend, plan, soup, texts
from tests.groups.flats import open_table

pytestmark = pytest.mark.django_db


def slots(friend):
    sections = friend.page().select(".plan section")
    return {texts(s, ".slot")[0]: texts(s, ".entry h3") for s in sections}


def table_in(response):
    rows = soup(response.content).select(".measured tbody tr:has(textarea)")
    return [[cell.get("value", cell.text.strip()) for cell in row.select("[name]")] for row in rows]


def stamp_in(response):
    return soup(response.content).select_one("[name=table]")["value"]


TOTALS = {"time": "6 h", "money": "100", "currency": "EUR"}


def test_options_are_shown_as_a_table_before_the_room_opens_and_can_be_corrected_there():
    lines = ["Boat 1h30 €45", "Bikes 3h €8 per hour", "Tour 2-3h 20-30€", "Hike all day, free"]
    form = {"name": "Ana", "options": "\n".join(lines), **TOTALS}
    shown = (ana := Friend("Ana")).post("/new/several/", form)

    assert table_in(shown) == [
        ["Boat", "1 h 30", "€45"],
        ["Bikes 3h €8 per hour", "", ""],
        ["Tour 2-3h 20-30€", "3 h", "€30"],
        ["Hike all day", "", "€0"],
    ]
    assert not Group.objects.exists()

    form |= {"table": stamp_in(shown), "name1": "Bikes", "cell1-0": "3", "cell1-1": "24"}
    assert "Hours or minutes?" in ana.post("/new/several/", form).text
    ana._arrive(ana.post("/new/several/", form | {"cell1-0": "3 hours"}))
    assert (ana.card, ana.read(".card .read")) == ("Bikes", ["3 h €24"])


def test_a_table_that_was_shown_for_other_totals_is_shown_afresh():
    form = {"name": "Ana", "options": "Boat 1h €45", "time": "6 h"}
    stamp = stamp_in(Friend("Ana").post("/new/several/", form))

    again = Friend("Ana").post("/new/several/", form | {"table": stamp, "money": "€50"})

    assert table_in(again) == [["Boat", "1 h", "€45"]]


def test_an_added_option_is_shown_first_and_keeps_what_tells_it_from_another():
    [ana] = plan("several", ["Boat 1h €45"], names=["Ana"], **TOTALS)

    shown = ana.do("add/", options="Boat 2h €70")

    assert table_in(shown) == [["Boat 2h €70", "2 h", "€70"]]
    assert Option.objects.count() == 1
    cells = {"name0": "Long boat", "cell0-0": "2h", "cell0-1": "£20"}
    ana.do("add/", options="Boat 2h €70", table=stamp_in(shown), **cells)
    assert Option.objects.last().measures == {"min": 120, "€": round(20 * rate("GBP", "EUR"), 2)}


@pytest.mark.parametrize(
    "totals", [TOTALS, {"time": "six hours", "money": "100 €", "currency": "USD"}]
)
def test_a_time_and_an_amount_both_hold(totals):
    options = ["Spa 1h €90", "Boat 1h €85", "Hike 5h €0", "Park 5h30 free"]
    [ana] = plan("several", options, names=["Ana"], **totals)
    ana.play(lambda card: 5 if card.startswith(("Spa", "Hike")) else 4)

    assert sorted(ana.board) == ["Hike", "Spa"]
    assert sorted(ana.read(".totals .chip")) == ["6 h in all", "€100 in all"]


@pytest.mark.parametrize(
    "total",
    [
        *({"time": text} for text in ("6", "6 h and €100", "a while", "0 h", "2-3 h", "2 days")),
        *({"money": text} for text in ("100", "a hundred euros", "€50 each", "$5", "€0", "6 h")),
    ],
    ids=str,
)
def test_a_total_is_understood_whole_or_asked_about(total):
    page = soup(Friend("Ana").post("/new/several/", {"name": "Ana", **total}).content)

    assert len(texts(page, ".errorlist")) == 1


def test_the_words_that_put_an_amount_in_doubt_are_named():
    page = soup(Friend("Ana").post("/new/several/", {"name": "Ana", "money": "€50 each"}).content)

    assert "“each”" in texts(page, ".errorlist")[0]


@pytest.mark.parametrize(
    ("preset", "form"), [("several", {"time": "9 h"}), ("schedule", {"slots": "Sat, 9 h"})]
)
def test_an_option_with_a_blank_is_asked_about_and_is_in_no_plan_until_then(preset, form):
    ana, ben = plan(preset, ["Spa 2h", "Hike all day"], names=("Ana", "Ben"), **form)
    ana.play(5), ben.play(5)
    assert (ben.board, ben.read(".unmeasured")) == (["Spa"], ["How long is Hike all day?"])

    ben.do(ben.on("Hike all day") + "correct/", measure0="7 h")

    assert (sorted(ana.board), ana.read(".unmeasured")) == (["Hike all day", "Spa"], [])
    assert ben.attempt(ben.on("Spa") + "correct/", measure0="1 h").status_code == 404


def test_with_only_blanks_there_is_no_plan_and_no_claim_that_nothing_fits():
    [ana] = plan("several", ["Hike"], names=["Ana"], money="€20", count=2)
    ana.play(5)
    assert (ana.board, ana.read(".obstacle")) == ([], ["There is no plan yet."])

    ana.do(ana.on("Hike") + "correct/", measure0="free")

    assert "You asked for 2, and this plan has 1." in ana.read(".caveat")[0]


def test_a_corrected_price_counts_and_the_group_is_told():
    ana, ben = plan("several", ["Spa €90", "Zoo 30"], names=("Ana", "Ben"), money="€100")
    ana.play(5), ben.play(5)

    ana.do(ana.on("Zoo 30") + "correct/", measure0="9,50")

    assert ben.read(".caveat") == ["Together they take €99.50 of your €100."]
    assert ben.events[-1] == "Ana corrected Zoo 30: €9.50."
    assert "Which currency" in ana.refusal(ana.on("Zoo 30") + "correct/", measure0="$9")


def test_a_new_name_is_read_afresh():
    [ana] = plan("several", ["Zoo €30"], names=["Ana"], money="€100")

    ana.do(ana.on("Zoo") + "edit/", title="Zoo €35")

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


def test_a_slot_with_figures_in_its_name_is_asked_about_before_the_room_opens():
    form = {"name": "Ana", "options": "Hike 5h\nZoo 2h", "slots": "Sat 10am-2pm"}
    asked = soup((ana := Friend("Ana")).post("/new/schedule/", form).content)
    form |= {"slot_table": asked.select_one("[name=slot_table]")["value"], "measure0": "4 h"}

    ana.set_up("schedule", form.pop("options").splitlines(), **form).play(5)

    assert slots(ana) == {"Sat 10am-2pm": ["Zoo"]}


def test_a_length_that_is_said_of_something_else_is_not_taken_for_a_slots():
    form = {"name": "Ana", "options": "Zoo 2h", "slots": "Sat (30 min for lunch)\nSun (3h)"}

    asked = soup(Friend("Ana").post("/new/schedule/", form).content)

    assert [field.get("value") for field in asked.select(".slot-length input")] == [None, "3 h"]


def test_the_currency_control_follows_a_currency_that_was_typed():
    form = {"name": "Ana", "options": "Zoo £9", "money": "£50", "currency": "USD"}

    shown = soup(Friend("Ana").post("/new/several/", form).content)

    assert shown.select_one("[name=currency] [selected]")["value"] == "GBP"
