import pytest

from recommender.catalogue.facts import format_value
from recommender.catalogue.links import links_of
from tests.recommender.importers.own_table.listings import column, read, values


@pytest.mark.parametrize(
    ("header", "cells", "numbers", "unit"),
    [
        ("Price", ["€1,200", "€950", "free", "?"], [1200, 950, 0, None], "€"),
        ("Miete", ["1.200 €", "950,50 €", "80,- EUR"], [1200, 950.5, 80], "€"),
        ("Rent (£ per week)", ["1,200", "1.2k"], [1200, 1200], "£ a week"),
        ("PRICE PER NIGHT", ["$95", "80"], [95, 80], "$ a night"),
        ("Cost", ["€95/night", "about €80 per night"], [95, 80], "€ a night"),
        ("Price in CHF", ["1'200", "95"], [1200, 95], "CHF"),
        ("Price", ["120", "95"], [120, 95], ""),
        ("Precio", ["1.150,32", "1950", "gratis"], [1150.32, 1950, 0], ""),
        ("Asking", ["£1.2m", "£950k"], [1_200_000, 950_000], "£"),
        ("Rent", ["1.200E+03", "2,100e3", "9.80E+02"], [1200, 2100, 980], ""),
        ("Ticket", ["$15", "20 CAD"], [15, 20], "CAD"),
    ],
)
def test_a_price_is_money_and_can_be_cheaper(header, cells, numbers, unit):
    listing = column(header, *cells)
    price = listing.attributes[1]
    assert (values(listing), price.unit) == (numbers, unit)
    assert (price.shown_as, price.less_word) == ("money", "cheaper")


@pytest.mark.parametrize(
    ("header", "cells", "worded", "less"),
    [
        ("Size (m2)", ["85,5", "60 m²"], ["85.5 m²", "60 m²"], "smaller"),
        ("Beach", ["300 m", "1.2 km"], ["300 m", "1,200 m"], "nearer"),
        (
            "Time",
            ["45 min", "1h20", "2 hours", "1:30"],
            ["45 min", "1 h 20", "2 h", "1 h 30"],
            "shorter",
        ),
        ("Hours", ["1.5", "2"], ["1 h 30", "2 h"], "shorter"),
        ("Built", ["1990", "2021"], ["1990", "2021"], "older"),
        ("Since", ["2012", "1999"], ["2012", "1999"], "older"),
        ("Año", ["2012", "1850"], ["2012", "1850"], "older"),
        ("Size (sq ft)", ["2012", "1999"], ["2,012 sq ft", "1,999 sq ft"], "smaller"),
        (
            "Players",
            ["2-4", "3 – 6", "2", "2+"],
            ["2 to 4", "3 to 6", "2", "2 or more"],
            "fewer players",
        ),
        ("Time", ["40-70 min", "1-2 h"], ["40 min to 1 h 10", "1 h to 2 h"], "shorter"),
        ("Lunch", ["18~26", "9 ~ 14"], ["18 to 26", "9 to 14"], "lower lunch"),
        ("Mains", ["€10-15", "€8"], ["€10 to €15", "about €8"], "cheaper"),
        ("Duración", ["2 horas", "hora y media"], ["2 h", "1 h 30"], "shorter"),
        ("Bedrooms", ["1", "3"], ["1", "3"], "fewer bedrooms"),
        ("Rating", ["4.5/5", "4/5"], ["4.5 /5", "4 /5"], "lower rated"),
        ("Pool", ["Yes", "no"], ["yes", "no"], "without pool"),
        ("Pool", ["x", ""], ["yes", "no"], "without pool"),
    ],
)
def test_numbers_keep_their_unit_and_get_fitting_words(header, cells, worded, less):
    listing = column(header, *cells)
    attribute = listing.attributes[1]
    assert [format_value(attribute, value) for value in values(listing)] == worded
    assert attribute.less_word == less


def test_only_the_first_price_is_cheaper_and_keys_differ():
    listing = read("Name,Price,Deposit,Price,Year\nA,€1,€2,€3,1\nB,€4,€5,€6,2")
    assert [(a.key, a.less_word) for a in listing.attributes.values()] == [
        ("price", "cheaper"),
        ("deposit", "lower deposit"),
        ("price_2", "lower price"),
        ("year_2", "lower year"),
    ]


def test_a_cross_is_a_no_beside_ticks_and_a_tick_by_itself():
    assert values(column("Pool", "✓", "x", "X", "")) == [1, 0, 0, None]
    assert values(column("Pool", "x", "", "X")) == [1, 0, 1]


@pytest.mark.parametrize(
    ("cells", "doubted"),
    [
        (["$16,500", "$14", "$17,900"], ["$14"]),
        (["900", "950", "0", "110000"], ["110000"]),
        (["5", "40", "900", "0"], []),
        (["1", "500"], []),
    ],
)
def test_a_number_that_is_far_from_all_others_is_asked_about(cells, doubted):
    listing = column("Price", *cells)

    assert [doubt.text for doubt in listing.doubts] == doubted
    assert values(listing).count(None) == len(doubted)


def test_a_percentage_among_prices_is_asked_about():
    listing = column("Booking fee", "8%", "£12", "10 %")

    assert [doubt.text for doubt in listing.doubts] == ["8%", "10 %"]
    assert values(listing) == [None, 12, None]


def test_names_that_differ_in_case_are_one():
    assert values(column("Has", "WiFi, pool", "wifi; sauna", "-")) == [
        ["WiFi", "pool"],
        ["WiFi", "sauna"],
        None,
    ]
    assert values(column("Area", "Old town", "old  Town")) == ["Old town", "Old town"]


@pytest.mark.parametrize(
    ("cells", "read", "problem"),
    [
        (["€90", "€80", "ask"], [90, 80, None], "“ask” is not a number."),
        (["80 USD", "AUD 90", "$70"], [80, None, 70], "which is in $."),
        (["CAD 80", "US$90", "CAD 70"], [80, None, 70], "which is in CAD."),
        (["JPY 800", "CNY 90", "¥700"], [800, None, 700], "which is in ¥."),
        (["5-9 USD", "AUD 90", "$70"], [[5, 9], None, [70, 70]], "which is in $."),
        (["£80", "€90", "€70"], [None, 90, 70], "which is in €."),
        (["€9 a night", "€50 a week"], [9, None], "which is in € a night"),
        (["£300 pw", "£1,200"], [None, 1200], "which is in £"),
        (["£300 (weekly)", "£1,200", "£900"], [None, 1200, 900], "£300 (weekly)"),
        (["£900 incl. bills", "£800", "£700"], [None, 800, 700], "which is in £"),
        (["£900 + £90 bills", "£800", "£700"], [None, 800, 700], "is not a number"),
        (["£900 pcm", "£800/month", "£700"], [900, 800, None], "which is in £ a month"),
        (["3 km", "10 min"], [3, None], "which is in km"),
        (["3 mi", "5m", "8 miles"], [3, None, 8], "which is in mi"),
        (["yes", "x", "no"], [1, None, 0], "“x” is neither yes nor no."),
        (["2", "Studio", "1"], [2, None, 1], "“Studio” is not a number."),
        (["yes", "cats only", "No"], [1, None, 0], "“cats only” is neither yes nor no."),
        (["1", "1e300"], [1, None], "“1e300” is too large a number."),
        (["1,200 m", "5 m"], [None, 5], "“1,200” could mean 1.2 or 1200."),
    ],
)
def test_a_cell_that_does_not_fit_is_asked_about_and_spoils_no_other(cells, read, problem):
    listing = column("X", *cells)

    [doubt] = listing.doubts
    assert (values(listing), doubt.answer) == (read, "")
    assert problem in doubt.problem
    assert [item.pitch for item in listing.items] == [
        "" if value is not None else f"X: {cell}" for cell, value in zip(cells, read, strict=True)
    ]


@pytest.mark.parametrize(
    ("cell", "number"),
    [("£950 (bills incl.)", 950), ("£950 + bills", 950), ("£950 [was £990]", 950)],
)
def test_an_aside_stays_with_its_own_row(cell, number):
    listing = column("Rent", "£800", cell)

    assert (values(listing), listing.attributes[1].unit) == ([800, number], "£")
    assert [item.pitch for item in listing.items] == ["", f"Rent: {cell}"]


def test_only_a_web_address_becomes_a_link():
    listing = column("X", "https://a.example", "www.b.example", "javascript:alert(1)")

    assert [len(links_of(item)) for item in listing.items] == [1, 1, 0]
    assert "is not a web address" in listing.doubts[0].problem


def test_links_notes_row_numbers_and_namesakes():
    listing = read(
        "#,Notes,Flat,Site,Price\n1,Noisy,Loft,www.a.example/1,90\n2,,Loft,,80\n"
        "3,n/a,Hut,[see](https://a.example/3),70"
    )
    assert [(item.title, item.pitch, links_of(item)) for item in listing.items] == [
        ("Loft", "Noisy", [("Site", "https://www.a.example/1")]),
        ("Loft (2)", "", []),
        ("Hut", "", [("Site", "https://a.example/3")]),
    ]
