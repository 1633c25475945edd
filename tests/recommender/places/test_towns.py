from recommender.places.towns import read_towns, town_key


def test_the_packed_names_are_folded_as_typed_ones_are():
    """If not, run `make towns`."""
    towns = read_towns()

    assert towns.keys == [*map(town_key, towns.names)]


def test_the_first_and_last_of_the_other_names_are_found():
    towns = read_towns()
    first, *_, last = towns.other_names.decode().strip("\n").split("\n")

    for key, rows in (first.split("\t"), last.split("\t")):
        assert towns.also_called(key) == [*map(int, rows.split())]
    assert towns.also_called("\U0010ffff") == []
