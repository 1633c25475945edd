import pytest

from recommender.catalogue.facts import format_value
from recommender.catalogue.links import links_of
from recommender.importers.own_table.listing import read_listing
from recommender.importers.own_table.reading import file_as_text, read_own_table
from recommender.importers.own_table.roles import guess_roles
from recommender.tables.reader import TableError
from tests.recommender.workbooks import workbook


def read(text):
    table = read_own_table(text).table
    return read_listing(table, guess_roles(table), {})


def column(header, *cells):
    return read("\n".join([f"Name\t{header}", *(f"Flat {n}\t{c}" for n, c in enumerate(cells))]))


def values(listing):
    assert listing.faults == {}
    return [item.values.get(listing.attributes[1].key) for item in listing.items]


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
    ("code", "number", "text"),
    [
        ('"£"#,##0.00;[Red]-"£"#,##0.00', 1200.5, "£1200.5"),
        ("#,##0\\ [$€-407]", 12.345, "12.3450 €"),
        ('_("$"* #,##0_)', 90, "$90"),
        ('"£"0" per night"', 150, "£150 per night"),
        ('General" km"', 2.5, "2.5 km"),
        ("0.0%", 0.07, "7%"),
        ('0.0"%"', 1.5, "1.5%"),
        ("[$$-C09]#,##0", 500, "AUD 500"),
        ("[$¥-804]#,##0", 300, "CNY 300"),
        ('0,"k"', 45000, "45000"),
        ('$#,##0,"K"', 455000, "$455000"),
        ("00000", 2139, "02139"),
        ("[h]:mm", 1.25, "1800 min"),
        ("[$-409]000-000", 123456, "123456"),
        ("yyyy-mm-dd", 45000, "2023-03-15"),
        ("m/d", 44987, "3/2"),
        ("m/d;@", 44987, "3/2"),
        ("dd\\.mm\\.", 44987, "02.03."),
        ("[$-409]d\\-mmm;@", 44987, "2-Mar"),
        ("dd.mm", 44987, "02/03"),
        ("mmmm yyyy", 44987, "March 2023"),
        ("yyyy", 44987, "2023"),
        ("h:mm AM/PM", 44987.8125, "19:30"),
        (18, 44987.8125, "19:30"),
        (16, 44987, "2-Mar"),
        ("dddd", 44987, "Thursday"),
        ("d/m/yy", 44987, "2023-03-02"),
    ],
)
def test_a_workbooks_number_comes_with_the_unit_that_its_format_shows(code, number, text):
    top = '<row r="2"><c r="B2"><v>1</v></c><c r="C2"><v>2</v></c></row>'
    row = f'<row r="3"><c r="B3"><v>3</v></c><c r="C3" s="1"><v>{number}</v></c></row>'

    cells, _remarks = file_as_text(workbook([], top + row, formats=[code]))

    assert cells.splitlines()[-1] == f"3,{text}"


def test_sheets_that_are_not_read_are_mentioned():
    rows = [["Hut", "Beds"], ["A", 4]]

    assert file_as_text(workbook(rows))[1] == []
    assert "only “S1”" in file_as_text(workbook([], rows, rows))[1][0]


@pytest.mark.parametrize(
    ("name", "encoding", "is_doubted"),
    [("Łódź", "cp1250", True), ("Łódź", "utf-8", False), ("Łódź", "utf-16", False)],
)
def test_letters_that_may_be_of_another_code_page_are_mentioned(name, encoding, is_doubted):
    _cells, remarks = file_as_text(f"Town,Beds\n{name},4\nOslo,2".encode(encoding))

    assert bool(remarks) == is_doubted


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


@pytest.mark.parametrize(
    ("header", "cells"), [("Rating", ["4.05", "4.75", "4.8"]), ("Agent fee", ["7.5%", "8%"])]
)
def test_plain_numbers_are_neither_days_nor_prices(header, cells):
    text = "\n".join([f"Name\t{header}", *(f"Flat {cell} A\t{cell}" for cell in cells)])

    assert guess_roles(read_own_table(text).table) == ["name", "number"]


def test_a_percentage_among_prices_is_asked_about():
    listing = column("Booking fee", "8%", "£12", "10 %")

    assert [doubt.text for doubt in listing.doubts] == ["8%", "10 %"]
    assert values(listing) == [None, 12, None]


def test_numbers_without_a_header_are_row_numbers_only_in_the_first_column():
    listing = read(",Hall,,Cost\n1,Barn,900,45\n2,Club,800,28")

    assert [[*item.values.values()] for item in listing.items] == [[900, 45], [800, 28]]


def test_a_formula_counts_as_its_result_and_without_one_is_refused():
    row = '<row r="1"><c r="A1"><v>2</v></c><c r="B1"><f>A1*4</f><v>{}</v></c></row>'

    assert file_as_text(workbook(row.format(8)))[0] == "2,8\n"
    with pytest.raises(TableError, match="no saved results"):
        file_as_text(workbook(row.format("")))


def test_a_cell_that_is_merged_over_several_rows_holds_for_each():
    rows = [["Huts"], ["Hut", "Beds"], ["A", 4], ["B"], ["C"]]

    cells, _remarks = file_as_text(workbook(rows, merged=["A1:B1", "B3:B4"]))

    assert cells.split() == ["Hut,Beds", "A,4", "B,4", "C,"]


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


def test_addresses_can_be_the_names_and_every_row_needs_one():
    listing = read("Where,Area\n12 High Street,North\n3 Mill Lane,South")
    assert [item.title for item in listing.items] == ["12 High Street", "3 Mill Lane"]
    assert read("Name,Price\nA,1\n,2").faults == {
        0: "Row 3, column “Name”: every row needs a name."
    }


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Loft,€90\nHut,€80\nBarn,€70", "Add a first row that names the columns"),
        ("Name,Price\nLoft,90", "at least two rows"),
        ("Name,Price\n" + "Loft,90\n" * 2001, "more than the limit of 2,000 rows"),
        ("x" * 1_000_001, "limit of 1 MB"),
    ],
    ids=["no header", "one row", "long", "large"],
)
def test_a_table_that_cannot_be_decided_on_is_refused(text, message):
    with pytest.raises(TableError, match=message):
        read(text)


def test_a_file_becomes_text_with_its_rows_on_the_same_lines():
    content = workbook([["Flats"], [], ["Name", "Price"], ["Loft, top", 1.5], [], ["Hut", 2]])
    assert read_own_table(file_as_text(content)[0]).table.rows == [
        (4, ("Loft, top", "1.5")),
        (6, ("Hut", "2")),
    ]


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("Where", ["22 Kingly St", "5 Dean St"]),
        ("Where", ["22 Broadway", "5 Strand"]),
        ("Address", ["22 broadway", "5 broadway"]),
    ],
)
def test_addresses_are_text(header, cells):
    listing = column(header, *cells)
    assert ([item.pitch for item in listing.items], listing.faults) == (cells, {})


@pytest.mark.parametrize(
    ("rows", "first"),
    [
        ("City,Hotel,Price|Rome,Aurora,90|Rome,Sole,80|Milan,Duomo,120", "Aurora"),
        ("City,Hotel,Stars|Rome,Aurora,3|Nice,Azur,4|Milan,Duomo,5", "Aurora"),
        ("#,City,Accommodation,Cost|1,Rome,Aurora,90|2,Nice,Azur,80", "Aurora"),
        ("Ciudad;Alojamiento;Nota|Roma;Aurora;8|Niza;Azur;9", "Aurora"),
        ("City,Hotel (€),Vibe|Rome,90,busy|Nice,80,calm", "Rome"),
        ("City,Country,Price|Rome,Italy,90|Nice,France,80|Porto,Portugal,70", "Rome"),
        ("#,Area,Place,Cost|1,Old town,Mo,9|2,Old town,Jo,8|3,Docks,Bo,7", "Mo"),
        ("Cuisine,Restaurant,Cost|Thai,Lotus,20|Greek,Delphi,25|Indian,Raj,15", "Lotus"),
        ("Cuisine,Suggested by,Why|Thai,Ana,hot|Greek,Ben,near|Indian,Cleo,cheap", "Thai"),
        ("Notes,Who suggested,Rent,Where|noisy,Ana,900,Docks|dark,Ben,800,Hill", "Docks"),
        ("Dish,Restaurant|Soup,Lotus|Soup,Raj|Curry,Delphi", "Soup"),
        ("Rent,Zip,Address|900,02139,1 Elm St|800,02144,8 Oak Ave", "1 Elm St"),
        ("Departs,Notes|06:25,direct|14:10,via Oslo", "06:25"),
    ],
)
def test_a_column_that_describes_the_options_is_not_taken_for_their_names(rows, first):
    assert read(rows.replace("|", "\n")).items[0].title == first


def test_a_table_whose_options_run_across_the_top_is_turned():
    listing = read(",Elm,Oak\nRent (£),900,800\nBeds,2,3")

    assert [(i.title, i.values) for i in listing.items] == [
        ("Elm", {"rent": 900, "beds": 2}),
        ("Oak", {"rent": 800, "beds": 3}),
    ]


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("Zip", ["94110", "94103"]),
        ("Ref", ["02139", "12144"]),
        ("Departs", ["06:25", "14:10"]),
        ("Opens", ["9am", "10:30 am"]),
        ("Bed/Bath", ["2/1", "3/1"]),
        ("Floor", ["3/12", "7/14"]),
        ("From", ["1.4.", "15.3."]),
        ("From", ["1-4", "1-5", "26-3"]),
        ("From", ["28.06", "12.10"]),
        ("From", ["05.7", "12.7"]),
        ("Dates", ["3-10 Jul", "10-17 Jul", "31 Jul-7 Aug"]),
        ("Arrival", ["6.2", "13.2"]),
        ("Week", ["12-19/06", "1-5/06"]),
        ("Desde", ["3 mayo", "9 mayo"]),
    ],
)
def test_figures_that_are_no_amounts_stay_as_typed(header, cells):
    assert values(column(header, *cells)) == cells


@pytest.mark.parametrize(
    ("header", "cells", "numbers"),
    [
        ("Duration", ["06:25", "14:10"], [385, 850]),
        ("Drive", ["01:30:00", "2:15"], [90, 135]),
        ("Score", ["8/10", "9/10"], [8, 9]),
        ("Rent", ["£900 pm", "£950 pm"], [900, 950]),
        ("Rent", ["Rs. 38,000/-", "Rs. 41,000"], [38000, 41000]),
    ],
)
def test_amounts_that_look_like_those_are_still_amounts(header, cells, numbers):
    assert values(column(header, *cells)) == numbers


@pytest.mark.parametrize("odd", ["3/2", "3-2", "5pm", "12:30", "1.4.2027", "24/7", "3 May"])
@pytest.mark.parametrize("unit", ["", " m²"])
def test_one_such_figure_among_amounts_is_asked_about(odd, unit):
    listing = column("Size", f"2{unit}", f"3.5{unit}", odd, f"4{unit}")

    assert values(listing) == [2, 3.5, None, 4]
    assert [doubt.text for doubt in listing.doubts] == [odd]


def test_a_first_column_of_addresses_names_the_rows_before_any_other_words():
    listing = read("Address,Parking\n1 Elm St,street\n8 Oak Ave,garage")

    assert [item.title for item in listing.items] == ["1 Elm St", "8 Oak Ave"]
