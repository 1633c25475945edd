from math import inf

import pytest

from groups.options.describing import describe


def read(line):
    said = describe(line)
    amounts = [
        (a.low, a.value) if a.low is not None else a.value
        for a in (said.price, said.length, said.heads)
        if a
    ]
    return [said.name, *amounts, *said.tags, *filter(None, [said.address]), *said.notes]


@pytest.mark.parametrize(
    ("line", "meaning"),
    [
        ("Lotus", ["Lotus"]),
        ("Lotus, thai, €18", ["Lotus", 18, "thai"]),
        ("Lotus 12,50 € #thai #veggie", ["Lotus", 12.5, "thai", "veggie"]),
        ("Lotus (thai, gluten free) £20-30 pp", ["Lotus", (20, 30), "thai", "gluten free"]),
        ("Lotus - 4 Mill St, Leeds LS1, thai", ["Lotus", "thai", "4 Mill St, Leeds LS1"]),
        ("Lotus @Calle Mayor", ["Lotus", "Calle Mayor"]),
        ("Lotus, street food", ["Lotus", "street food"]),
        ("7 Wonders 3-7 players 30 min", ["7 Wonders", 30, (3, 7)]),
        ("Catan, 3-4 jugadores, 1h30", ["Catan", 90, (3, 4)]),
        ("Toy Story 3 €15", ["Toy Story 3", 15]),
        ("24 Hours Diner", ["24 Hours Diner"]),
        ("Picnic, free", ["Picnic", 0]),
        ('"Salt, Fat 24 hours" €9, tapas', ["Salt, Fat 24 hours", 9, "tapas"]),
        ("Lotus; you have to book ahead", ["Lotus", "you have to book ahead"]),
        ("Lotus €9, €14 on Sundays", ["Lotus", 9, "€14 on Sundays"]),
        ("Green Bowl, vegan, no pizza, under €10", ["Green Bowl", (0, 10), "vegan", "no pizza"]),
        ("Dixit, up to 6 players, half an hour", ["Dixit", 30, (1, 6)]),
        ("Codenames 4+ players 15 mins", ["Codenames", 15, (4, inf)]),
        ("Azul (2-4, 45min)", ["Azul", 45, (2, 4)]),
        ("Azul, de 2 a 4 jugadores, 30'", ["Azul", 30, (2, 4)]),
        ("Club, 18+", ["Club", "18+"]),
        ("Lotus, ~€9", ["Lotus", 9]),
        ("Lotus about 14 euros", ["Lotus", 14]),
        ("Lotus, €45+", ["Lotus", (45, inf)]),
        ("Lotus, 7.50", ["Lotus", 7.5]),
        ("Lotus #thai €9", ["Lotus", 9, "thai"]),
        ("Lotus, €60 for two", ["Lotus", "€60 for two"]),
        ("Lotus, 100m away", ["Lotus", "100m away"]),
        ("Fish, chips and peas", ["Fish, chips and peas"]),
        ("Kayak €20 per hour, wet", ["Kayak €20 per hour", "wet"]),
        ("Escape room 2x25€", ["Escape room 2x25€"]),
        ("Dune (1984), long", ["Dune (1984)", "long"]),
        ("-1 Bar (cosy)", ["-1 Bar", "cosy"]),
        ("[1/3/25, 19:02] Sam: Lotus", ["[1/3/25, 19:02] Sam: Lotus"]),
        ("#1 Noodle", ["#1 Noodle"]),
        ("a) Lotus b) Forno", ["a) Lotus b) Forno"]),
        ("Golf :(, darts (Rileys)", ["Golf :(, darts (Rileys)"]),
        ("5 - Azul", ["5 - Azul"]),
        ("1/3/25, 19:02 - Sam: Lotus?", ["1/3/25, 19:02 - Sam: Lotus?"]),
        ("1830, 3-4 players, 240 min", ["1830", 240, (3, 4)]),
        ('"1830" trains', ["1830", "trains"]),
    ],
)
def test_a_line_is_read_whole(line, meaning):
    assert read(line) == meaning


def test_a_denial_is_no_tag_as_it_would_turn_the_same_wish_round():
    assert describe("Green Bowl, no pizza, sin gluten, vegan").tags == ["vegan"]
