import pytest

from groups import size_limits
from groups.models import Option
from tests.groups.cast import MEALS, gather

pytestmark = pytest.mark.django_db


def test_a_pasted_list_adds_each_option_once_however_often_it_is_sent():
    ana, *_ = gather(options=["Pizza"])

    for _ in range(2):
        ana.do("add/", options="- pizza\n- Sushi https://example.org/sushi\n\n- SUSHI")

    assert list(Option.objects.values_list("title", "link")) == [
        ("Pizza", ""),
        ("Sushi", "https://example.org/sushi"),
    ]
    assert ana.events == ["Ana suggested Sushi."]


def test_too_many_options_are_refused_whole():
    ana, *_ = gather(options=MEALS)

    refusal = ana.refusal("add/", options="\n".join(map(str, range(size_limits.PROPOSALS))))

    assert "can hold 200" in refusal
    assert Option.objects.count() == 3


def test_a_film_found_by_search_is_put_to_everyone():
    ana, ben, _ = gather("films")

    ana.press("Suggest", "search/?q=padington")

    assert ben.card.startswith("Paddington")
    assert ben.read(".card .tag")[0] == "Suggested by Ana"


def test_own_options_stand_beside_a_catalogues():
    ana, ben, _ = gather("films")

    ana.press("Add “", "search/?q=Our holiday video")

    assert ben.card == "Our holiday video"


def test_fixing_a_typo_keeps_the_answers():
    ana, ben = gather(options=["Piza"], names=("Ana", "Ben"))
    ana.play(5), ben.play(5)

    ana.do(ana.on("Piza") + "edit/", title="Pizza", link="example.org")

    assert (ben.board, ben.read(".why")) == (["Pizza"], ["You both love it."])
    assert Option.objects.get().link == "https://example.org"
    assert ben.events == ["Ana changed “Piza” to “Pizza”."]


@pytest.mark.parametrize("link", ["javascript:alert(1)", "ftp://example.org/x", "data:text/html,x"])
def test_links_are_web_addresses_only(link):
    ana, *_ = gather(options=MEALS)

    ana.refusal(ana.on("Pizza") + "edit/", title="Pizza", link=link)

    assert not Option.objects.exclude(link="").exists()


def test_a_guest_can_edit_and_withdraw_only_their_own_options():
    _, ben, _ = gather(options=MEALS)
    ben.do("add/", options="Curry")

    assert ben.attempt(ben.on("Pizza") + "edit/", title="Mine").status_code == 404
    assert ben.refusal(ben.on("Pizza") + "strike/").startswith("Only a host")
    ben.do(ben.on("Curry") + "strike/")
    assert sorted(ben.play(3)) == list(MEALS)


def test_another_decisions_options_are_out_of_reach():
    ana, *_ = gather(options=MEALS)
    dan, *_ = gather("destinations", names=["Dan"])
    eve, *_ = gather("films", names=["Eve"])

    for ref in (ana.ref("Pizza"), eve.ref("Alien"), "i0", "x1", "o" + "9" * 30):
        assert dan.attempt(f"options/{ref}/reply/", step=5).status_code == 404


def test_users_text_stays_text_on_every_page():
    mark = "<b id=x>'\"&</textarea>"
    ana, ben = gather(options=[mark, mark + "2"], names=(mark, mark + "b"), question=mark)
    ana.do(f"{ana.group}rename/", title=mark)
    ana.say(mark)
    ana.press("Share in chat", ana.on(mark))
    ana.do("counting/choose/", rule="least-misery")
    ana.play(4), ben.play(4)
    paths = ["", "menu/", "invite/", "answers/", "options/", "counting/", ana.on(mark)]
    pages = [friend.page(path) for friend in (ana, ben) for path in [*paths, ana.group, "/"]]
    ana.press("Settle on")

    for page in [*pages, ben.page()]:
        assert page.select("#x") == []
        assert "&lt;" not in page.text
    assert mark in ben.read("#summary")[0]


@pytest.mark.parametrize(
    ("edits", "keeps"),
    [
        (["Pizzeria Rma"], True),
        (["pizzeria roma"], True),
        (["Sewage works"], False),
        (["Pizzeria Roma 2"], False),
        (["Pizzería Roma!"], True),
        (["Pizzeria Rota"], False),
        (["Pizzeria Romas", "Pizzeria Romass"], False),
    ],
)
def test_votes_outlast_a_mended_typo_and_nothing_more(edits, keeps):
    ana, ben, _ = gather(options=["Soup"])
    ben.do("add/", options="Pizzeria Roma")
    path = ana.answer(Pizzeria_Roma=5, Soup=3).on("Pizzeria Roma")

    for title in edits:
        ben.do(path + "edit/", title=title)

    whys = dict(zip(ana.finish().board, ana.read(".why"), strict=True))
    assert ("1 of 3 loves it" in whys[edits[-1]]) == keeps


def test_votes_do_not_follow_a_link_that_is_swapped():
    ana, ben, _ = gather(options=["Soup"])
    ben.do("add/", options="The flat https://flats.example/1")
    ana.answer(The_flat=5, Soup=3)

    ben.do(ben.on("The flat") + "edit/", title="The flat", link="https://flats.example/2")

    assert "Nobody has answered this one yet." in ana.finish().read(".why")


def test_a_plain_form_gets_its_notice_on_the_next_page():
    ana, *_ = gather(options=MEALS)

    ana.post(f"{ana.room}add/", {"options": "☐ Dosa\n☑ Pho"})

    assert "above indented lines: Pho." in ana.get(ana.room).text


def test_lines_that_were_already_there_are_counted_beside_those_that_are_added():
    ana, *_ = gather(options=["Curry", "Pho"])

    ana.post(f"{ana.room}add/", {"options": "Tacos\ncurry\nPho\nTacos"})

    assert "2 were already there. Repeated, and counted once: Tacos." in ana.get(ana.room).text
