import pytest

from groups.options.describing import describe


def read(line):
    said = describe(line)
    amounts = [
        (a.low, a.value) if a.low else a.value for a in (said.price, said.length, said.heads) if a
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
        ("#1 Noodle", ["#1 Noodle"]),
    ],
)
def test_a_line_is_read_whole(line, meaning):
    assert read(line) == meaning
