import json

import numpy as np
import pytest

from recommender.engine.ranking.standing import standing
from recommender.engine.taste.evidence import Evidence
from recommender.engine.taste.forecast import forecast
from recommender.negotiation.critiques.aims import Aim, Part, is_about_money, opposed, parse_aim
from recommender.negotiation.critiques.steering import adjustment, meets
from recommender.negotiation.critiques.suggestions import aim_against, compound_aims, unit_aims
from recommender.negotiation.setting import Setting
from recommender.negotiation.wording import describe_aim, describe_compound
from tests.recommender.negotiation.samples import BERLIN, marked, position_of

ANY = Setting()
SHORTER, LONGER = Aim((Part("runtime", -1, 120),)), Aim((Part("runtime", 1, 120),))


def words(shelf, aims):
    return [describe_aim(shelf, aim) for aim in aims]


def test_the_usual_wishes_come_first_and_name_no_home(films, places):
    assert words(films, unit_aims(films, position_of(films, "Casablanca"), ANY))[:7] == [
        "funnier", "faster", "newer", "shorter", "lighter", "less famous", "more like this",
    ]  # fmt: skip
    aims = unit_aims(places, position_of(places, "Niseko"), Setting(5), BERLIN)
    assert words(places, aims)[:3] == ["cheaper", "warmer", "closer"]
    assert [is_about_money(places, aim) for aim in aims[:3]] == [True, False, False]


def test_only_wishes_that_an_eligible_item_meets_are_offered(flats):
    aims = unit_aims(flats, 2, ANY, among=np.arange(6) == 4)
    assert words(flats, [aim for aim in aims if aim.parts]) == ["bigger", "dearer"]
    assert unit_aims(flats, 5, ANY) == unit_aims(flats, 6, ANY) == []
    assert compound_aims(flats, 6, ANY) == []


def test_a_compound_counts_the_items_of_which_all_it_says_is_true(places):
    setting = Setting(5)
    compounds = compound_aims(places, position_of(places, "Innsbruck"), setting, BERLIN)
    assert describe_compound(places, compounds[0]) == "cheaper and warmer, but further"
    for aim, cost, count in compounds:
        claimed = Aim((*aim.parts, cost)) if cost else aim
        assert meets(places, claimed, setting).sum() == count > 0


def test_warmer_follows_the_month(places):
    innsbruck, sal = position_of(places, "Innsbruck"), position_of(places, "Sal")
    warmer = aim_against(places, innsbruck, "highs", 1, ANY)
    met = [meets(places, warmer, Setting(month)) for month in (None, 1, 7)]
    assert [(mask[innsbruck], mask[sal]) for mask in met] == [(False, True)] * 3
    assert met[1].sum() > met[2].sum()


def test_like_and_different_part_the_catalogue(films):
    toy_story = int(films.item_ids[position_of(films, "Toy Story")])
    like, unlike = Aim(item_id=toy_story), Aim(item_id=toy_story, alike=False)
    others = [position_of(films, title) for title in ("Toy Story", "Finding Nemo", "Alien")]
    assert meets(films, like, ANY)[others].tolist() == [False, True, False]
    assert meets(films, unlike, ANY)[others].tolist() == [False, False, True]
    assert (opposed(like, unlike), opposed(like, like), opposed(SHORTER, like)) == (
        True,
        False,
        False,
    )


def test_one_shorter_among_five_reorders_near_equal_options(films):
    runtimes = films.numbers["runtime"]
    long, short = marked(runtimes == 120)[0], marked(runtimes == 105)[0]
    evidence = [Evidence({long: 4.1, short: 4}) for _ in range(5)]
    steps = adjustment(films, {"ann": [SHORTER]}, 5, ANY)
    predicted = forecast(films.model, evidence)
    assert [standing(predicted, seed=1, adjustment=a).leader for a in (None, steps)] == [
        long,
        short,
    ]


def test_ten_critiques_give_no_more_say_than_one(films):
    ten = [Aim((Part("runtime", -1, minutes),)) for minutes in range(120, 220, 10)]
    assert np.abs(adjustment(films, {"ann": ten}, 5, ANY)).max() <= 1 / 5
    once = adjustment(films, {"ann": [SHORTER]}, 5, ANY)
    assert adjustment(films, {"ann": [SHORTER] * 10}, 5, ANY) == pytest.approx(once)
    assert adjustment(films, {"ann": [SHORTER], "bo": [SHORTER]}, 5, ANY) == pytest.approx(2 * once)


def test_opposed_critiques_balance(films):
    assert (opposed(SHORTER, LONGER), opposed(SHORTER, SHORTER)) == (True, False)
    assert marked(adjustment(films, {"ann": [SHORTER], "bo": [LONGER]}, 5, ANY)) == []


@pytest.mark.parametrize("gone", [SHORTER, Aim(item_id=-1), Aim((Part("rent", -1, (9,) * 12),))])
def test_a_wish_whose_subject_has_gone_is_harmless(flats, gone):
    assert marked(meets(flats, gone, ANY)) == marked(adjustment(flats, {1: [gone]}, 1, ANY)) == []
    assert describe_aim(flats, gone) == "a wish that no longer applies"


def test_every_offered_wish_survives_storage_and_a_button(places):
    compounds = compound_aims(places, 3, ANY, BERLIN)
    for aim in [*unit_aims(places, 3, ANY, BERLIN), *(c.aim for c in compounds)]:
        stored = Aim.from_json(json.loads(json.dumps(aim.to_json())))
        assert {stored, parse_aim(places, aim.token)} == {aim}


@pytest.mark.parametrize(
    "token",
    [
        "", "{}", "[]", '{"item_id":[1]}', '{"item_id":-1}', '{"parts":[1]}',
        '{"parts":[{"key":"runtime","direction":5,"value":1}]}',
        '{"parts":[{"key":"runtime","direction":1,"value":Infinity}]}',
        '{"parts":[{"key":"age_rating","direction":1,"value":1}]}',
        '{"parts":[{"key":"genres","direction":1,"value":1}]}',
    ],
)  # fmt: skip
def test_anything_else_on_a_button_is_refused(films, token):
    with pytest.raises(ValueError, match="not on offer"):
        parse_aim(films, token)


@pytest.mark.parametrize(
    ("key", "direction", "against", "met", "not_met"),
    [("fright", 1, "Casablanca", "Alien", "Coco"), ("violence", -1, "Goodfellas", "Up", "Heat")],
)
def test_a_wish_on_a_scale_is_met_only_by_a_clear_difference(
    films, key, direction, against, met, not_met
):
    aim = aim_against(films, position_of(films, against), key, direction, ANY)

    meeting = meets(films, aim, ANY)

    assert [meeting[position_of(films, title)] for title in (met, not_met)] == [True, False]
