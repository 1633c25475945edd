import pytest
from django.test import RequestFactory

from config.http.pooled_handler import lanes_for
from groups.models import Option
from recommender.catalogue.media import film_catalogue
from recommender.models import Item, WikipediaSettings
from tests.groups.cast import gather, texts
from tests.recommender.wikimedia.switch import turn_on
from tests.wikimedia import add_quillon

pytestmark = pytest.mark.django_db

FURTHER = "further/?q=quillon"


@pytest.fixture(autouse=True)
def _shelves_of_its_own(db):
    """Else a later test would find this one's films on them."""
    film_catalogue().revise()


def signed(friend):
    return friend.page(FURTHER).select_one("#further button")["value"]


def test_with_the_switch_off_it_is_neither_offered_nor_done(wikimedia):
    ana, *_ = gather("films")

    assert not ana.read(".look-further", "search/?q=quillon")
    assert ana.get(ana.room + FURTHER).status_code == 422
    assert wikimedia.requests == []


def test_typing_offers_it_and_only_the_tap_asks_wikidata(wikimedia):
    turn_on()
    (ana, *_), (dan, *_) = gather("films"), gather("destinations")

    assert ana.read(".look-further", "search/?q=quillon") == ["Look further"]
    assert not dan.read(".look-further", "search/?q=quillon")
    assert wikimedia.requests == []


@pytest.mark.parametrize(
    ("claims", "wish", "verdict"),
    [
        ({}, "under 2 hours", "Meets"),
        ({}, "under 90 minutes", "Breaks"),
        ({"P2047": []}, "under 90 minutes", "Unchecked"),
        ({}, "no horror", "Meets"),
        ({}, "no romance", "Breaks"),
        ({"P136": ["comedy film", "cannibal film"]}, "no horror", "Unchecked"),
    ],
)
def test_dealbreakers_hold_for_an_added_film(wikimedia, claims, wish, verdict):
    turn_on(), add_quillon(wikimedia, **claims)
    ana, ben, _ = gather("films")
    ben.want(wish)

    ana.press("Suggest", FURTHER)

    assert ben.read(".verdict .tag", ben.on("Quillon Harbour"))[0].startswith(verdict)


def test_adding_asks_wikidata_nothing_and_two_taps_in_two_groups_make_one_film(wikimedia):
    turn_on(), add_quillon(wikimedia)
    (ana, ben, _), (dan, *_) = gather("films"), gather("films")
    taps = [(ana, signed(ana)), (ana, signed(ana)), (dan, signed(dan))]
    wikimedia.requests.clear()

    toasts = [who.do("further/add/", title=title).headers["HX-Trigger"] for who, title in taps]

    assert ["already" in toast for toast in toasts] == [False, True, False]
    assert (Item.objects.filter(title="Quillon Harbour").count(), wikimedia.requests) == (1, [])
    assert ben.card == "Quillon Harbour"
    assert ben.read("#further li", FURTHER)[0].startswith("Nothing more turned up.")


def test_a_name_in_another_language_leads_to_the_film_that_we_have(wikimedia):
    turn_on(), wikimedia.title("Jaws", "1975-06-20", other="Tiburón")
    ana, ben, _ = gather("films")

    ana.press("Suggest", "further/?q=tiburón")

    assert (ben.card, Item.objects.filter(title="Jaws").count()) == ("Jaws", 1)


@pytest.mark.parametrize("typed", ["quillon harbour", "The Quillon Harbour (2026)"])
def test_it_takes_the_place_of_its_name_that_was_typed_in_before(wikimedia, typed):
    turn_on(), add_quillon(wikimedia)
    _, ben, cleo = gather("films")
    ben.do("add/", options=typed), ben.do("add/", options="Quillon Returns")

    ben.press("Suggest", FURTHER)

    assert sorted(title for title in cleo.play(3) if "uillon" in title) == [
        "Quillon Harbour",
        "Quillon Returns",
    ]


@pytest.mark.parametrize(("who", "is_replaced"), [(0, True), (1, True), (2, False)])
def test_a_film_that_we_have_replaces_a_typed_name_unless_that_is_anothers(who, is_replaced):
    friends = gather("films")
    friends[1].do("add/", options="jaws")

    toast = friends[who].press("Suggest", "search/?q=jaws").headers["HX-Trigger"]

    assert Option.objects.get(title="jaws").struck == is_replaced
    assert ("was typed in too" in toast) != is_replaced


def test_an_added_film_is_then_found_by_its_spanish_name_too(wikimedia):
    turn_on(), wikimedia.title("Quillon", "2020-01-01", other="El puerto de Quillon")
    ana, *_ = gather("films")

    ana.press("Suggest", FURTHER)

    assert ana.read("#results b", "search/?q=el puerto de")[0] == "Quillon (2020)"


@pytest.mark.parametrize("change", ["settled", "off", "edited", "elsewhere"])
def test_a_refused_film_does_not_join_the_catalogue(wikimedia, change):
    turn_on(), add_quillon(wikimedia)
    (ana,) = gather("films", names=["Ana"])
    title = signed(ana)
    match change:
        case "settled":
            ana.answer(Jaws=5).finish().settle()
        case "off":
            WikipediaSettings.objects.update(is_on=False)
        case "edited":
            title = title[:9] + title[10:]
        case "elsewhere":
            ana.start("series")

    assert ana.refusal("further/add/", title=title)
    assert not Item.objects.filter(title="Quillon Harbour").exists()


def test_fetched_text_stays_text(wikimedia):
    name = 'Quillon <img src=x> & "Co" {{ 7 }}'
    turn_on(), wikimedia.title(name, "2020-01-01", P57=["<script>Eve</script>"])
    ana, ben, _ = gather("films")

    results = ana.page(FURTHER)
    ana.press("Suggest", FURTHER)

    assert texts(results, ".found b") == [name]
    assert ben.card == name
    assert not results.select("#further :is(img, script)") + ben.page().select(
        ".card :is(img, script)"
    )


@pytest.mark.parametrize(
    "reply", [(429, b"", {"Retry-After": "30"}), (403, b"", {}), (200, {"query": {}}, {})]
)
def test_a_failed_search_says_so_and_offers_another_try(wikimedia, reply):
    turn_on()
    wikimedia.fault = lambda request: reply
    ana, *_ = gather("films")

    for _try in range(2):
        assert ana.read("#further li", FURTHER) == [
            "Wikidata cannot be searched just now. Try again"
        ]
    assert len(wikimedia.requests) == (1 if reply[0] == 429 else 2)


def test_all_members_together_stay_within_wikimedias_rate(wikimedia, time_machine):
    time_machine.move_to(0, tick=False)
    turn_on()
    friends = gather("films")

    said = [friends[n % 3].read("#further li", FURTHER)[0] for n in range(20)]

    assert (len(wikimedia.requests), "Wait a minute" in said[-1]) == (12, True)


@pytest.mark.parametrize("search", ["further", "releases"])
def test_no_card_waits_in_a_lane_with_an_outside_search(search):
    card, outside = (lanes_for(RequestFactory().get(f"/d/abc/{p}/")) for p in ("deck", search))

    assert not {*card} & {*outside}
