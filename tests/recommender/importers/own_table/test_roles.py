import pytest

from recommender.importers.own_table.reading import read_own_table
from recommender.importers.own_table.roles import guess_roles
from tests.recommender.importers.own_table.listings import column, read, values


@pytest.mark.parametrize(
    ("header", "cells"), [("Rating", ["4.05", "4.75", "4.8"]), ("Agent fee", ["7.5%", "8%"])]
)
def test_plain_numbers_are_neither_days_nor_prices(header, cells):
    text = "\n".join([f"Name\t{header}", *(f"Flat {cell} A\t{cell}" for cell in cells)])

    assert guess_roles(read_own_table(text).table) == ["name", "number"]


def test_numbers_without_a_header_are_row_numbers_only_in_the_first_column():
    listing = read(",Hall,,Cost\n1,Barn,900,45\n2,Club,800,28")

    assert [[*item.values.values()] for item in listing.items] == [[900, 45], [800, 28]]


def test_addresses_can_be_the_names_and_every_row_needs_one():
    listing = read("Where,Area\n12 High Street,North\n3 Mill Lane,South")
    assert [item.title for item in listing.items] == ["12 High Street", "3 Mill Lane"]
    assert read("Name,Price\nA,1\n,2").faults == {
        0: "Row 3, column “Name”: every row needs a name."
    }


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
