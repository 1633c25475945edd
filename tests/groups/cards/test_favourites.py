from urllib.parse import urlencode

import pytest

from groups.models import Rating, StatedFavourites
from recommender.models import Item
from tests.groups.cast import MEALS, gather, soup, texts
from tests.groups.worlds import in_each_world, screens

pytestmark = pytest.mark.django_db

ROM_COM, GHIBLI, HEIST = "themes:rom-com", "themes:Ghibli", "themes:heist"
SERIES = {"Fleabag": 2016, "Succession": 2018, "The Bear": 2022}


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
    assert "One of you loves Horror" in one_sided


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


@pytest.mark.parametrize("are_titles", [False, True])
@pytest.mark.parametrize(("sealed", "shows"), [(True, False), (False, True)])
def test_favourites_are_as_secret_as_the_answers(sealed, shows, are_titles):
    ana, ben = gather("films", names=("Ana", "Ben"), sealed=sealed)
    ana.do("deck/favourites/", skip="")

    def play(secret):
        ben.do("deck/favourites/", love=secret)
        seen.append(ana.card)
        for friend in (ana, ben):
            friend.answer(Heat=4, Spirited_Away=4).finish()

    seen = []
    paths = ["", "options/", "answers/", "download.json"]
    secrets = [ben.ref("Ponyo"), ben.ref("Thief")] if are_titles else [GHIBLI, HEIST]
    first, second = in_each_world(secrets, play, lambda: (seen[-1], screens(ana, paths)))

    assert (first != second) == shows


def offers(friend, typed):
    page = friend.page(f"deck/favourites/offers/?{urlencode({'typed': typed})}")
    return [texts(group, ".favourite") for group in page.select("[role=group]")]


def ref(title):
    return f"i{Item.objects.filter(title=title).latest('renown').pk}"


@pytest.mark.parametrize(
    ("typed", "firsts"),
    [
        ("paddington 2", ["Paddington 2 2017"]),
        ("PARASTIE", ["Parasite 2019"]),
        ("breaking b", ["Breaking Bad TV series, 2008"]),
        ("miyazaki", ["Hayao Miyazaki Director"]),
        ("meryl streap", ["Meryl Streep Cast"]),
        ("horror", ["Horror Genres"]),
        ("no horror", ["Horror Genres"]),
        ("anything but horror", ["Horror Genres"]),
        ("I love Paddington 2 and Parasite", ["Paddington 2 2017", "Parasite 2019"]),
        ("jaws, heist; amelie", ["Jaws 1975", "Heist Themes", "Amélie 2001"]),
        ("Crouching Tiger, Hidden", ["Crouching Tiger, Hidden Dragon 2000"]),
        ("beauty and the beast 1991", ["Beauty and the Beast 1991"]),
        ("fleabag succession the bear", [f"{t} TV series, {y}" for t, y in SERIES.items()]),
        ("jaws and parastie and qzxvw", ["Jaws 1975", None]),
        ("jaws and parastie", ["Jaws 1975", "Parasite 2019"]),
        ("Bollywood", ["Hindi Language"]),
        ("Shrek Up Coco", ["Shrek 2001", "Up 2009", "Coco 2017"]),
        ("scorcese", ["Martin Scorsese Director"]),
        ("eeaao", ["Everything Everywhere All at Once 2022"]),
        ("<b>qzxv</b>", [None]),
    ],
)
def test_typing_offers_titles_people_and_tags(typed, firsts):
    [ana] = gather("films", names=["Ana"])

    assert [next(iter(group), None) for group in offers(ana, typed)] == firsts


@pytest.mark.parametrize("sealed", [False, True])
@pytest.mark.parametrize(
    ("catalogue", "title"),
    [
        *(("films", title) for title in ("Paddington 2", "Hereditary", "Breaking Bad")),
        ("series", "Notting Hill"),
        ("destinations", "Lisbon"),
    ],
)
def test_the_first_card_is_like_a_favourite_and_says_how(catalogue, title, sealed):
    ana, _ben = gather(catalogue, names=("Ana", "Ben"), sealed=sealed)

    ana.do("deck/favourites/", love=ref(title))

    assert ana.card != title
    assert ana.read(".loved")[0].startswith(f"Like {title}: ")


def test_a_favourite_counts_as_seen_and_is_remembered_for_a_series_too():
    ana, _ben = gather("films", names=("Ana", "Ben"))
    named = [ref("Parasite"), "director:Hayao Miyazaki"]
    ana.do("deck/favourites/", love=named)

    ana.start("series")

    assert ticked(ana) == {("love", token) for token in named}
    assert [*Rating.objects.values_list("item__title", "step")] == [("Parasite", None)]
    assert ana.get("/data/download.json").json()["favourites"][0]["titles"] == ["Parasite (2019)"]


def test_the_best_of_someones_ratings_are_offered_to_them_alone_and_never_ticked_for_them():
    ana, ben = gather("films", names=("Ana", "Ben"))
    for title, step in {"Tampopo": 5, "Cats": 2}.items():
        ana.do(f"/taste/{ref(title)[1:]}/", step=step)

    hers, his = (" ".join(texts(unasked(friend), ".favourite")) for friend in (ana, ben))

    assert ("Tampopo" in hers, "Cats" in hers, "Tampopo" in his) == (True, False, False)
    assert ticked(ana) == set()


def test_words_left_in_the_field_are_asked_about_with_or_without_scripts():
    ana, _ben = gather("films", names=("Ana", "Ben"))
    sent = {"love": HEIST, "typed": "jaws"}

    swapped = soup(ana.do("deck/favourites/", **sent).content)
    loaded = soup(ana.get(ana.post(f"{ana.room}deck/favourites/", sent).url).content)

    for page in (swapped, loaded):
        assert texts(page, "#named .favourite") == ["Heist Themes"]
        assert texts(page, "#offers .favourite:has([checked])") == ["Jaws 1975"]


def test_the_board_says_which_favourites_a_film_is_like():
    ana, ben = gather("films", names=("Ana", "Ben"))
    (
        ana.do("deck/favourites/", love=ref("Hot Fuzz")),
        ben.do("deck/favourites/", love=ref("Zombieland")),
    )
    for friend in (ana, ben):
        friend.answer(Shaun_of_the_Dead=5, Hot_Fuzz=4, Casablanca=4).finish()

    reasons = dict(zip(ana.board, ana.read(".board .why"), strict=True))

    assert "Hot Fuzz (with Nick Frost, by Edgar Wright)" in reasons["Shaun of the Dead"]
    assert "Zombieland (zombie, " in reasons["Shaun of the Dead"]
    assert reasons["Hot Fuzz"] == "A favourite of one of you. You both like it."
    assert reasons["Casablanca"] == "You both like it."


def test_too_many_are_refused():
    ana, _ben = gather("films", names=("Ana", "Ben"))

    assert "40 are plenty" in ana.refusal("deck/favourites/", love=[f"i{n}" for n in range(41)])


def test_a_loved_person_is_the_reason_before_any_likeness():
    ana, ben = gather("films", names=("Ana", "Ben"))
    ana.do("deck/favourites/", love=["director:Wes Anderson", ref("Lady Bird")])
    for friend in (ana, ben):
        friend.answer(The_Grand_Budapest_Hotel=5).finish()

    assert ben.read(".board .why")[0].startswith("One of you loves films by Wes Anderson.")


@pytest.mark.parametrize(
    ("typed", "taken"),
    [
        ("heat", ["Heat 1995"]),
        ("Tarantino", ["Quentin Tarantino Director"]),
        ("Kill Bill: Vol. 1", ["Kill Bill: Vol. 1 2003"]),
        *((typed, []) for typed in ("Titanic, no thanks", "Titanic :(", "Titanic 👎", "-Titanic")),
        *(
            (typed, [])
            for typed in ("no horror", "no war", "i hate breaking bad", "lord of the rings")
        ),
        *((typed, []) for typed in ("seinfeld but not succession", "anything except friends")),
        ("parastie", []),
    ],
)
def test_only_words_that_are_nothing_but_a_name_are_ticked_for_their_writer(typed, taken):
    [ana] = gather("films", names=["Ana"])

    page = ana.page(f"deck/favourites/offers/?entered&{urlencode({'typed': typed})}")

    assert texts(page, ".favourite:has([checked])") == taken
    assert page.select(".favourite")


def test_leaving_the_screen_again_keeps_what_was_named():
    [ana] = gather("films", names=["Ana"])
    ana.do("deck/favourites/", love=HEIST), ana.do("deck/favourites/", skip="")

    assert ticked(ana, "?card=favourites") == {("love", HEIST)}
