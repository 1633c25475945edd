import csv
import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from groups.models import Decision, ListEntry, Member, OwnList
from groups.room.live_room import tally_of
from recommender.models import Catalogue
from tests.groups.cast import gather, soup, texts

pytestmark = pytest.mark.django_db

DINNERS = [
    "Lotus, thai, €18, 4 Mill St",
    "Forno, pizza, €12 https://forno.example/menu",
    "Grill House, steak, €45",
    "Basil, thai, €22",
]


def make(friend, lines, name="Dinner", **form):
    friend.do(f"{friend.group}lists/", name=name, lines="\n".join(lines), **form)
    return OwnList.objects.get(name=name).get_absolute_url()


def choose(path, host, *others):
    host._arrive(host.post(path + "start/"))
    for friend in others:
        friend.room = host.room


@pytest.fixture
def pair():
    return gather(options=DINNERS, names=("Ana", "Ben"))


def test_what_is_written_in_a_list_gives_dealbreakers_critiques_and_links(pair):
    ana, ben = pair
    path = make(ben, DINNERS)
    choose(path, ana, ben)

    ben.want("under €30"), ana.want("no pizza")
    for friend in pair:
        friend.answer(Basil=5, Lotus=4).finish()
    ana.do("result/")

    assert ana.board == ["Basil", "Lotus"]
    assert "cheaper" in ana.read(".quick-critiques .chip")
    assert [a["href"] for a in ben.page(path).select(".entries .chip")] == [
        "https://forno.example/menu",
        "https://www.openstreetmap.org/search?query=4+Mill+St",
    ]


def test_kept_options_bring_their_answers_along_and_only_the_last_winner_rests(pair):
    ana, ben = pair
    for friend in pair:
        friend.play(lambda card: 5 if "Lotus" in card else 4 if "Basil" in card else 2)
    ana.settle()
    ben.do("keep/", name="Dinner"), ben.do("keep/", name="Dinner")
    path = OwnList.objects.get().get_absolute_url()

    choose(path, ana, ben)
    assert tally_of(Decision.objects.first()).standing.order.size == 3
    assert ana.finish().board[0] == "Basil"
    assert "won last time" in ana.page(ana.on("Lotus")).text
    for friend in pair:
        friend.answer(Basil=5).finish()
    ana.settle()

    ana._arrive(ana.press("Choose from “Dinner” again", "/"))
    assert sorted(ana.play(3)) == ["Forno", "Grill House", "Lotus"]


def test_a_suggestion_in_the_room_joins_the_list_and_is_checked(pair):
    ana, ben = pair
    path = make(ana, DINNERS)
    choose(path, ana, ben)
    ana.want("no steak")

    toast = ben.do("add/", options="Asador, Steak, €30").headers["HX-Trigger"]

    assert "it breaks" in toast
    assert ben.read(".entries b", path)[0] == "Asador"


def test_a_price_in_another_currency_is_refused_and_nothing_is_half_added(pair):
    ana, _ = pair
    path = make(ana, DINNERS)

    page = soup(ana.post(path, {"options": "Soup €3\nChippy £9"}).content)

    assert texts(page, ".error") == ["This list’s prices are in €. Give that of Chippy in it too."]
    assert "Chippy £9" in page.select_one("textarea").text
    assert ListEntry.objects.count() == len(DINNERS)


def test_a_member_corrects_their_own_entry_and_cannot_take_out_anothers(pair):
    ana, ben = pair
    path = make(ben, DINNERS[:1])
    ana.do(path, options="Forno")
    his, hers = ListEntry.objects.order_by("pk")

    ben.do(f"{path}{his.pk}/", options="Lotus €20-25")

    assert ben.read(".entries .facts", path) == ["€20 to €25"]
    assert "Only a host" in ben.refusal(f"{path}{hers.pk}/", remove="")
    assert "Only a host" in ben.refusal(path + "delete/")


def test_a_list_of_films_matches_the_catalogue_and_keeps_those_that_it_lacks(pair):
    ana, _ = pair
    path = make(
        ana,
        ["matrix", "Nosferatu 1922", "Nosferatu (2024)", "Our own film"],
        "Queue",
        of_films="on",
    )
    assert ana.read(".entries b", path) == [
        "Our own film",
        "Nosferatu (2024)",
        "Nosferatu (1922)",
        "The Matrix (1999)",
    ]

    ana.start("films").press("Queue", "from/")
    assert sorted(ana.play(4)) == ["Nosferatu", "Nosferatu", "Our own film", "The Matrix"]
    assert "Our own film" in ana.start("films").play(4)

    ana.press("Everything", "from/")
    assert "Our own film" not in ana.board


def test_wiping_a_member_takes_their_words_out_of_lists(pair):
    ana, ben = pair
    path = make(ben, ["Rude place, rude tag", "Rude spot"], "Rude list")
    choose(path, ana, ben)
    ana.play(5), ben.play(5), ana.settle()
    seat = Member.objects.get(name="Ben").pk

    ana.do(f"{ana.group}members/{seat}/remove/"), ana.do(f"{ana.group}members/{seat}/wipe/")

    for page in ("", ana.group, path, "/", "download.csv"):
        assert "rude" not in ana.get(page if page[:1] == "/" else ana.room + page).text.lower()


def test_a_groups_lists_go_with_it(pair):
    ana, _ = pair
    make(ana, DINNERS, "Unused"), choose(make(ana, DINNERS), ana)

    ana.do(f"{ana.group}delete/", sure="on")

    assert not Catalogue.objects.filter(listed=False).exists()


def upload(host, rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    file = SimpleUploadedFile("export.csv", text.getvalue().encode())
    return soup(host.post(f"{host.group}table/", {"file": file}).content)


def confirm(host, page, **form):
    sent = {"cells": page.select_one("[name=cells]").text.lstrip("\n"), "confirm": "", **form}
    return host._arrive(host.post(f"{host.group}table/", sent))


def test_a_board_game_collection_answers_five_of_us_under_an_hour(pair):
    ana, _ = pair
    known = (
        "objectname objectid own itemtype minplayers maxplayers minplaytime maxplaytime avgweight"
    )
    games = [
        ("Quick Crowd", 1, 1, "standalone", 3, 8, 20, 30, 1.2345),
        ("Long Crowd", 2, 1, "standalone", 2, 6, 45, 120, 3.5),
        ("Duel", 3, 1, "standalone", 2, 2, 30, 30, 0),
        ("1999", 4, 1, "standalone", 1, 5, 0, 45, 2),
        ("Duel: More", 5, 1, "expansion", 2, 5, 30, 30, 2),
        ("Wished For", 6, 0, "standalone", 2, 5, 30, 30, 2),
    ]
    spare = [f"other{n}" for n in range(49)]

    page = upload(ana, [[*known.split(), *spare], *([*game, *range(49)] for game in games)])
    confirm(ana, page, question="Games", keep="on").want("five of us, under an hour")

    assert texts(page, ".remarks") == [
        "1 expansion is left out. 1 game that you do not own is left out."
    ]
    assert sorted(ana.play(4)) == ["1999", "Quick Crowd"]
    assert OwnList.objects.get().entries.count() == 4


def test_a_long_list_of_saved_places_is_read_with_its_links(pair):
    ana, _ = pair
    places = [(f"Place {n}" * bool(n), "", f"https://maps.example/{n}", "", "") for n in range(829)]

    page = upload(ana, [("Title", "Note", "URL", "Tags", "Comment"), ("",) * 5, *places])

    assert (texts(page, "h2"), texts(page, ".error")) == (["829 options"], [])
    assert confirm(ana, page).page().select_one(".card a")["href"].startswith("https://maps.")


def test_a_wide_table_offers_a_choice_of_columns(pair):
    ana, _ = pair
    header = [*(f"Score {n}" for n in range(70)), "Model"]

    page = upload(ana, [header, [*range(70), "Dock"], [*range(1, 71), "Hill"]])

    chosen = [option["value"] for option in page.select("option[selected]")]
    assert (chosen.count("dropped"), chosen[-1]) == (63, "name")
    last = page.select("select")[69]["name"]
    assert "Score 69" in confirm(ana, page, **{last: "number"}).page("limits/").text


def test_answers_to_a_whole_list_hold_although_a_friend_sent_theirs_first(pair):
    choose(make(pair[0], DINNERS), *pair)
    forms = [[row["value"] for row in f.page().select("[name=shown]")] for f in pair]

    for friend, shown in zip(pair, forms, strict=True):
        friend.do("deck/all/", shown=shown, **dict.fromkeys(shown, 4))

    assert pair[1].read(".meter")[0].endswith("Everyone has answered everything.")


@pytest.mark.parametrize("private", [False, True])
def test_last_times_winner_comes_back_before_anyone_is_asked_to_ease_a_limit(private):
    ana, ben = gather(options=["Tea"], names=("Ana", "Ben"))
    lines = "Lotus, vegetarian\nGrill, kebab\nSmoke, kebab\nBun, burger\nFry, burger"
    places = ana.post(f"{ana.group}lists/", {"name": "Lunch", "lines": lines}).headers["Location"]

    for week in range(2):
        ben.room = ana._arrive(ana.post(f"{places}start/")).room
        if week == 0:
            ben.want("vegetarian", private=private)
        assert ben.read(".ask, .dead-end") == []
        ana.play(4), ben.play(4), ana.settle()
        assert ben.outcome == "Lotus"


def new_list(friend, name, lines):
    return friend.post(f"{friend.group}lists/", {"name": name, "lines": lines})


def test_a_second_branch_is_kept_and_a_repeat_is_named():
    [ana] = gather(options=["Tea"], names=["Ana"])
    path = new_list(ana, "Lunch", "Lotus, Docks\nLOTUS").url

    assert "Already on the list: LOTUS." in ana.read(".notice", path)
    ana.post(path, {"options": f"Lotus, Old Town\nlotus\nForno ({'book ahead, ' * 15}really)"})

    page = ana.page(path)
    assert texts(page, ".entries b") == ["Forno", "Lotus, Old Town", "Lotus"]
    assert texts(page, ".notice")[-2] == "Already on the list: Lotus."
    assert "read as tags, for “Lotus”" in texts(page, ".notice")[-1]


@pytest.mark.parametrize("cells", ["Name\tPrice\nAzul\t12,50", "Azul\tCatan\tDixit"])
def test_a_tables_cells_are_sent_where_their_columns_can_be_read(cells):
    [ana] = gather(options=["Tea"], names=["Ana"])

    page = soup(new_list(ana, "Games", cells).content)

    assert "From a spreadsheet" in texts(page, ".errorlist, .error")[0]
    assert new_list(ana, "Games", "•\tAzul\n•\tCatan").status_code == 302


def test_a_new_list_never_joins_one_of_its_name_unless_it_is_a_double_tap():
    [ana] = gather(options=["Tea"], names=["Ana"])
    path = new_list(ana, "Lunch", "Lotus").url

    assert new_list(ana, "Lunch", "Lotus").url == path
    for name in ("lunch", "Lunch"):
        page = soup(new_list(ana, name, "Forno").content)
        assert texts(page, ".error, textarea")[0].startswith(
            "You already have a list called “Lunch”"
        )
    assert ana.read(".entries b", path) == ["Lotus"]


def test_a_refused_edit_keeps_its_text():
    [ana] = gather(options=["Tea"], names=["Ana"])
    path = new_list(ana, "Lunch", "Lotus €9\nForno €8").url
    edit = ana.page(path).select_one(".entries form")["action"]

    page = soup(ana.post(edit, {"options": "Forno £8, pizza"}).content)

    assert page.select_one("details[open] input[name=options]")["value"] == "Forno £8, pizza"
    assert "prices are in €" in texts(page, "details[open] .error")[0]


def test_a_line_that_was_typed_twice_is_not_said_to_have_been_on_the_list():
    [ana] = gather(options=["Tea"], names=["Ana"])
    path = new_list(ana, "Lunch", "Lotus\nlotus").url
    assert texts(ana.page(path), ".notice") == ["Repeated, and counted once: Lotus."]

    ana.post(path, {"options": "Lotus\nForno\nForno"})

    said = ["Already on the list: Lotus.", "Repeated, and counted once: Forno."]
    assert texts(ana.page(path), ".notice") == said
