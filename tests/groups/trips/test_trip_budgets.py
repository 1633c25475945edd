import pytest

from recommender.amounts.rates import rate
from recommender.models import Item
from tests.groups.trips.trips import MAY, trip

pytestmark = pytest.mark.django_db


def daily(title):
    return Item.objects.get(title=title, catalogue__slug="destinations").values["daily_cost"]


@pytest.mark.parametrize(
    ("home", "typed", "per", "kept"),
    [
        ("Leeds", "400", "trip", "Up to £400 for the trip"),
        ("Leeds", "450 euros", "trip", "Up to €450 for the trip"),
        ("Leeds", "£80 a day", "trip", "Up to £80 a day"),
        ("Madrid", "1.200", "trip", "Up to €1,200 for the trip"),
        ("Madrid", "72,50 €", "day", "Up to €72.50 a day"),
        ("Toronto", "$900", "trip", "Up to CA$900 for the trip"),
        ("Toronto", "US$1k total", "day", "Up to US$1,000 for the trip"),
        ("Boston", "9000 MXN", "trip", "Up to MX$9,000 for the trip"),
        ("Boston", "3 grand", "trip", "Up to US$3,000 for the trip"),
        ("Boston", "under $900", "trip", "Up to US$900 for the trip"),
        ("Muscat", "250", "trip", "Up to OMR 250 for the trip"),
        ("Oslo", "6000 kr", "trip", "Up to NOK 6,000 for the trip"),
    ],
)
def test_a_budget_is_kept_as_it_was_meant_and_survives_being_saved_again(home, typed, per, kept):
    [ana] = trip({"Ana": home})

    ana.do("deck/begin/", budget=typed, per=per)
    form = ana.page("traveller/")
    again = {name: form.select_one(f"[name={name}]")["value"] for name in ("home", "budget")}
    again |= {option.parent["name"]: option["value"] for option in form.select("[selected]")}
    ana.do("traveller/", **again)

    assert ana.read(".own-limits b", "limits/")[1:] == [kept]


@pytest.mark.parametrize(
    "typed", ["300-400", "lots", "500 CLP", "6000 kr", "$900", "0", "90 a week"]
)
def test_a_budget_in_doubt_is_refused_and_nothing_beside_it_is_saved(typed):
    [ana] = trip({"Ana": "Leeds"})

    ana.refusal("traveller/", home="Madrid, Spain", budget=typed, per="trip")

    assert ana.read(".own-limits b", "limits/") == ["From Leeds"]


def test_a_budget_for_the_trip_is_exact_in_its_own_currency_and_covers_a_fare(pair):
    ana, ben = pair
    stay = 3 * daily("Lisbon") * rate("EUR", "GBP")
    ben.do("traveller/", budget=f"{stay + 50.01:.2f}", per="trip")

    ben.do(ben.on("Lisbon") + "fare/", fare="50"), ana.do("result/")
    assert ana.board[0] == "Lisbon"
    assert "with your £50 fare" in ben.read(".cost")[0]
    assert ana.read(".cost")[0].startswith("Roughly €")

    ben.do(ben.on("Lisbon") + "fare/", fare="£51 return")
    assert ana.board[0] == "Prague"


def test_comfort_is_a_control_that_budgets_follow(pair):
    ana, ben = pair
    ben.do("traveller/", budget=f"€{daily('Lisbon') - 1}", per="day"), ana.do("result/")
    assert ana.board[0] != "Lisbon"
    assert ben.read(".out-of-reach")[0].startswith("You liked Lisbon, but it breaks your")
    assert not ana.read(".out-of-reach")

    ana.do("trip/", span="long-weekends", comfort=0.7, **MAY)

    assert ana.board[0] == "Lisbon"
    assert "3 nights · Simple: hostels, cooking" in ben.events[-1]


@pytest.mark.parametrize("is_shown", [False, True])
def test_a_fare_that_is_entered_after_settling_counts_against_the_budget(pair, is_shown):
    ana, ben = pair
    ben.do("traveller/", budget=f"€{3 * daily('Lisbon') + 50}", per="trip")
    if is_shown:
        ben.press("Show the group", "limits/")
    ana.settle("Lisbon")

    ben.do(ben.on("Lisbon") + "fare/", fare="€200")

    assert [tag[:13] for tag in ben.read(".verdict", ben.on("Lisbon"))] == ["Breaks: Up to"]
    assert bool(ben.read(".notice.unchecked")) != is_shown
    assert (ana.outcome, ana.read(".notice.unchecked")) == ("Lisbon", [])
    ana.press("Reopen")
    assert ana.board[0] == "Prague"


@pytest.mark.parametrize(
    ("home", "typed", "cause"),
    [
        ("Valparaíso", "$350.000", "no rate for the Chilean Peso"),
        ("Novi Sad", "45000", "no rate for the Serbian Dinar"),
        ("Cairo", "£9000", "no rate for the Egyptian Pound"),
        ("Bogotá", "900000 pesos", "no rate for the Colombian Peso"),
        ("", "400", "Which currency"),
    ],
)
def test_a_currency_that_we_cannot_convert_is_never_taken_for_another(home, typed, cause):
    [ana] = trip({"Ana": home})

    assert cause in ana.refusal("traveller/", budget=typed, currency="")
    assert not home or not any(row[1:] for row in ana.offers(typed))

    ana.do("traveller/", budget="400", currency="USD")
    assert ana.read(".own-limits b", "limits/")[-1] == "Up to US$400 for the trip"


def test_the_currency_beside_a_budget_starts_as_that_of_home():
    [ana] = trip({"Ana": "Toronto"})

    assert ana.read("[name=currency] [selected]", "traveller/") == ["CAD · Canadian Dollar"]
