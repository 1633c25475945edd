import pytest

from groups.models import StatedFavourites
from recommender.models import Item
from tests.groups.cast import MEALS, gather, soup
from tests.groups.worlds import in_each_world, screens

pytestmark = pytest.mark.django_db

ROM_COM, GHIBLI, HEIST = "themes:rom-com", "themes:Ghibli", "themes:heist"


def unasked(friend, path=""):
    return soup(friend.get(friend.room + path).content)


def ticked(friend, path=""):
    boxes = unasked(friend, path).select(".favourite [checked]")
    return {(box["name"], box["value"]) for box in boxes}


def tags_of(title):
    values = Item.objects.filter(title=title).latest("renown").values
    return {f"{key}:{tag}" for key in ("genres", "themes") for tag in values.get(key, ())}


@pytest.mark.parametrize("catalogue", ["films", "destinations"])
def test_it_is_asked_once_before_the_first_card(catalogue):
    ana, _ben = gather(catalogue, names=("Ana", "Ben"))
    assert unasked(ana).select(".favourites")

    ana.do("deck/favourites/", skip="")

    assert not unasked(ana).select(".favourites")
    assert unasked(ana).select("#card-step-5")


def test_own_options_have_no_favourites():
    ana, *_ = gather(options=MEALS)

    assert not unasked(ana).select(".favourites") + unasked(ana, "?card=favourites").select(
        ".favourites"
    )


@pytest.mark.parametrize("sealed", [False, True])
def test_each_member_soon_meets_what_they_love(sealed):
    ana, ben = gather("films", names=("Ana", "Ben"), sealed=sealed)
    ana.do("deck/favourites/", love=[ROM_COM, GHIBLI]), ben.do("deck/favourites/", love=HEIST)

    hers, his = ({*(t for _ in range(4) for t in tags_of(f.answer_card(3)))} for f in (ana, ben))

    assert HEIST in his
    assert {ROM_COM, GHIBLI} & hers if sealed else {ROM_COM, GHIBLI} <= hers


def test_a_sealed_round_opens_with_what_each_member_loves():
    for friend in gather("films", names=("Ana", "Ben", "Cleo", "Dan"), sealed=True):
        friend.do("deck/favourites/", love=HEIST)

        assert all(HEIST in tags_of(friend.answer_card(3)) for _ in range(3))


def test_an_avoided_tag_is_seldom_dealt_but_can_still_win():
    ana, ben = gather("films", names=("Ana", "Ben"))
    ana.do("deck/favourites/", avoid="genres:Action")

    assert sum("genres:Action" in tags_of(title) for title in ana.play(3)) <= 1
    ana.answer(Gladiator=5), ben.answer(Gladiator=5).finish()
    assert ana.board[0] == "Gladiator"


def test_a_reason_says_which_two_tastes_a_pick_bridges():
    ana, ben = gather("films", names=("Ana", "Ben"))
    (
        ana.do("deck/favourites/", love="genres:Comedy"),
        ben.do("deck/favourites/", love="genres:Horror"),
    )
    for friend in (ana, ben):
        friend.answer(Shaun_of_the_Dead=5, Alien=4).finish()

    bridged, one_sided = ana.read(".board .why")[:2]

    assert "It bridges two of your tastes: Horror and Comedy." in bridged
    assert "One of you asked for Horror" in one_sided


def test_next_time_it_is_ticked_but_counts_only_once_confirmed_and_a_skip_forgets_nothing():
    ana, _ben = gather("films", names=("Ana", "Ben"))
    ana.do("deck/favourites/", love=GHIBLI, avoid=HEIST)

    for _evening in range(2):
        ana.start("films", sealed="on" * _evening)
        assert ticked(ana) == {("love", GHIBLI), ("avoid", HEIST)}
        ana.do("deck/favourites/", love=GHIBLI, skip="")
        assert not any(StatedFavourites.objects.latest("pk").named)


def test_a_tag_cannot_be_both_and_an_unknown_one_is_dropped():
    ana, _ben = gather("films", names=("Ana", "Ben"))

    assert "both wanted and avoided" in ana.refusal("deck/favourites/", love=HEIST, avoid=HEIST)
    ana.do("deck/favourites/", love=[HEIST, "themes:<b>"])
    assert ticked(ana, "?card=favourites") == {("love", HEIST)}


@pytest.mark.parametrize(("sealed", "shows"), [(True, False), (False, True)])
def test_favourites_are_as_secret_as_the_answers(sealed, shows):
    ana, ben = gather("films", names=("Ana", "Ben"), sealed=sealed)
    ana.do("deck/favourites/", skip="")

    def play(secret):
        ben.do("deck/favourites/", love=secret)
        seen.append(ana.card)
        for friend in (ana, ben):
            friend.answer(Heat=4, Spirited_Away=4).finish()

    seen = []
    paths = ["", "options/", "answers/", "download.json"]
    first, second = in_each_world([GHIBLI, HEIST], play, lambda: (seen[-1], screens(ana, paths)))

    assert (first != second) == shows
