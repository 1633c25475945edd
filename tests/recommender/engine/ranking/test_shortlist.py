from recommender.engine.ranking.shortlist import Listed, shortlist
from tests.recommender.engine.cinema import only, poll, room


def positions(now):
    return [listed.position for listed in shortlist(now)]


def test_the_member_whom_the_best_options_neglect_gets_one():
    now = poll([5, 5, 5, 3], [5, 5, 5, 3], [3, 2, 2, 5])
    assert now.order[3] == 3
    assert positions(now) == [*now.order[:2], 3]


def test_fairness_brings_in_nothing_vetoed_or_much_worse():
    assert 3 not in positions(poll([5, 5, 5, 1], [5, 5, 5, 5], [3, 2, 2, 5]))
    assert 3 not in positions(poll([5, 5, 5, 2], [5, 5, 5, 2], [3, 2, 2, 5]))


def test_among_equals_other_genres_are_preferred():
    assert positions(room({0: 5, 4: 4, 8: 4, 9: 4, 10: 4}, eligible=only(0, 4, 8, 9, 10)))[2:] == [
        9
    ]


def test_some_evenings_end_in_a_flagged_wildcard_unlike_the_rest():
    lists = {
        tuple(shortlist(room({0: 5, 4: 5, 8: 4}, {0: 5, 4: 4.5, 8: 4}, seed=s))) for s in range(20)
    }
    wild = {listed for listed in lists if listed[-1].wildcard}
    assert lists - wild == {(Listed(0), Listed(4), Listed(8))}
    assert wild
    assert all(w[:2] == (Listed(0), Listed(4)) and w[2].position % 4 != 0 for w in wild)


def test_a_wildcard_never_takes_the_place_of_someones_only_favourite():
    answers = ({0: 5, 4: 5, 9: 3}, {0: 3.2, 4: 3.1, 9: 5})

    assert {tuple(positions(room(*answers, seed=seed))) for seed in range(20)} == {(0, 4, 9)}


def test_few_options_make_a_short_list():
    assert (positions(poll([])), positions(poll([3])), positions(poll([3, 4]))) == ([], [0], [1, 0])
