import pytest

from groups.models import Group
from tests.groups.cast import Friend, soup, texts

pytestmark = pytest.mark.django_db


def test_the_home_page_offers_each_catalogue_and_something_else():
    assert Friend("Ana").read(".topic", "/") == [
        "🍿Pick a film",
        "📺Pick a series",
        "🧳Pick a trip",
        "💡Something else",
    ]


@pytest.mark.parametrize(
    ("catalogue", "question"), [("films", "Which film?"), ("destinations", "Where shall we go?")]
)
def test_one_step_gives_a_room_with_a_card_and_an_invite(catalogue, question):
    ana = Friend("Ana").open_room(catalogue)

    assert ana.read("h1") == [question]
    assert ana.card
    assert ana.page("invite/").select_one(".qr svg path")


def test_a_room_without_options_asks_for_some_and_then_deals_them():
    ana = Friend("Ana").open_room()
    assert ana.read(".stage h2") == ["What are the options?"]

    ana.do("add/", options="Pizza")

    assert ana.card == "Pizza"


def test_a_double_tap_opens_one_room():
    ana = Friend("Ana")

    assert ana.open_room("films").room == ana.open_room("films").room
    assert Group.objects.count() == 1


@pytest.mark.parametrize("name", ["", "   ", "\u200b", "x" * 41])
def test_a_bad_name_is_explained_and_the_typed_options_are_kept(name):
    page = soup(Friend(name).post("/", {"name": name, "options": "Pizza"}).content)

    assert len(texts(page, ".errorlist")) == 1
    assert texts(page, "textarea") == ["Pizza"]
    assert not Group.objects.exists()


def test_the_home_page_lists_only_your_own_groups():
    ana, ben = Friend("Ana").open_room("films"), Friend("Ben").open_room("films")

    assert ana.read(".panel .list b", "/") == ["Ana and friends"]
    assert ben.read(".panel .list b", "/") == ["Ben and friends"]


@pytest.mark.parametrize(
    ("preset", "first", "second"),
    [
        ("several", {"count": 2}, {"count": 3}),
        ("several", {"count": 1}, {"count": 2}),
        ("schedule", {"slots": "Friday"}, {"slots": "Sunday"}),
        ("triage", {"options": ["Golf", "Spa"]}, {"options": ["Golf", "Darts"]}),
    ],
)
def test_only_the_very_same_form_again_is_a_double_tap(preset, first, second):
    ana, usual = Friend("Ana"), {"options": ["Golf", "Spa"]}
    rooms = [ana.set_up(preset, **usual | form).room for form in (first, first, second)]

    assert rooms[0] == rooms[1] != rooms[2]
