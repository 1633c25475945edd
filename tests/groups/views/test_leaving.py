import csv
import io

import pytest
from django.apps import apps
from django.core import serializers

from groups.models import Decision, Group, Handover, Limit, Member, Person, Rating
from groups.personal import own_data
from recommender.models import Catalogue, Item
from recommender.negotiation.limits.conditions import Condition
from tests.groups.cast import MEALS, Friend, gather
from tests.groups.flats import open_table
from tests.groups.worlds import in_each_world, screens

pytestmark = pytest.mark.django_db

DOWNLOADS = ["download.csv", "download.json"]


def table(friend):
    text = friend.get(f"{friend.room}download.csv").content.decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text)))


def rate(friend, title, step):
    friend.do(f"/taste/{Item.objects.get(title=title).pk}/", step=step)


def erase(friend):
    friend.do("/data/", sure="on")


def take_seat(name, host):
    newcomer = Friend(name)
    newcomer.do(f"{host.invite}seat/", name=name)
    host.do(f"{host.group}handovers/{Handover.objects.get().pk}/", approve="1")
    return newcomer


def database():
    models = apps.get_app_config("groups").get_models()
    return serializers.serialize("json", [row for model in models for row in model.objects.all()])


def test_an_open_decision_downloads_with_its_outcome_and_everyones_answers():
    ana, ben = gather(options=["Pizza", "=1+1"], names=["Ana", "@Ben"])
    ana.answer(**{"Pizza": 5, "=1+1": 2}).finish()
    ben.answer(**{"Pizza": 4, "=1+1": 1}).finish()
    ana.press("Settle on")

    columns = ["Option", "Rank", "Settled", "Your answer", "Ana", "'@Ben", "No way"]
    assert [[row[name] for name in columns] for row in table(ben)] == [
        ["Pizza", "1", "yes", "Like it", "Love it", "Like it", "0"],
        ["'=1+1", "2", "", "No way", "Rather not", "No way", "1"],
    ]
    data = ben.get(f"{ben.room}download.json").json()
    assert [pick["title"] for pick in data["outcome"]["picks"]] == ["Pizza"]
    assert [data["options"][0]["why"]] == ben.read(".outcome .why")
    assert data["options"][1]["answers"] == {"Ana": "Rather not", "@Ben": "No way"}
    assert [Friend("Eve").get(ana.room + name).status_code for name in DOWNLOADS] == [404, 404]


@pytest.mark.parametrize("catalogue", ["", "films"])
@pytest.mark.parametrize(
    ("sealed", "has_finished", "is_hidden"),
    [(True, True, True), (True, False, True), (False, False, True), (False, True, False)],
)
def test_a_download_holds_others_answers_only_once_the_board_does(
    catalogue, sealed, has_finished, is_hidden
):
    ana, ben, _ = gather(catalogue, MEALS, sealed=sealed)
    ana.answer_card(4)
    if has_finished:
        ana.finish()

    first, second = in_each_world([1, 5], ben.answer_card, lambda: screens(ana, DOWNLOADS))

    assert [a == b for a, b in zip(first, second, strict=True)] == [is_hidden] * 2
    assert "Like it" in {row["Your answer"] for row in table(ana)}


def test_a_sealed_download_has_totals_but_not_who_gave_what():
    ana, ben, cleo = gather(options=MEALS, sealed=True)

    def play(swapped):
        for friend, step in zip((ben, cleo), (1, 5) if swapped else (5, 1), strict=True):
            friend.play(step)
        ana.play(3), ana.settle()
        assert [(row["Love it"], row["No way"]) for row in table(ana)] == [("1", "1")] * 3

    first, second = in_each_world([False, True], play, lambda: screens(ana, DOWNLOADS))

    assert first == second


def test_every_relation_to_a_person_or_a_seat_is_exported_or_known_to_be_bookkeeping():
    related = {model.__name__ for model in own_data.relations()}
    # Nothing that the person wrote: keys, progress, and copies of what is exported.
    bookkeeping = {
        *("Handover", "PersonalLink", "UploadUsage", "Presence", "Turn", "Decision"),
        *("RevealedAnswer", "Delivery", "Messenger"),
    }
    assert related == set(own_data.EXPORTED) | bookkeeping


def test_a_person_downloads_what_is_theirs_and_nothing_of_anyone_elses():
    ana, ben, _ = gather(options=MEALS, sealed=True)
    ana.answer(Sushi=1).say("Not for Ben’s file"), rate(ana, "Casablanca", 2)
    ben.answer(Pizza=5).say("Hello"), rate(ben, "Alien", 4), ben.do("add/", options="Curry")

    data = ben.get("/data/download.json").json()

    def section(name, *fields):
        return [tuple(row[field] for field in fields) for row in data[name]]

    assert section("groups", "group_name", "name") == [("Ana and friends", "Ben")]
    assert section("answers", "option_title", "step") == [("Pizza", 5)]
    assert section("ratings", "title", "year", "stars") == [("Alien", 1979, 4)]
    assert section("messages", "text") == [("Hello",)]
    assert section("suggestions", "title") == [("Curry",)]
    assert Friend("Eve").get("/data/download.json").status_code == 404


def test_a_seat_that_changes_hands_brings_no_sealed_answers_to_download_or_erase():
    ana, ben, _ = gather(options=MEALS, sealed=True)
    ben.play(1), ana.do("end-round/")
    newcomer = take_seat("Ben", ana)

    assert newcomer.get("/data/download.json").json()["answers"] == []
    assert newcomer.get(ana.room).status_code == 200
    erase(newcomer)
    assert len(ben.get("/data/download.json").json()["answers"]) == 3


def test_erasing_leaves_the_outcome_and_a_host_but_no_trace_of_the_person():
    zelda, ben, cleo = gather(options=MEALS, names=["Zelda", "Ben", "Cleo"])
    zelda.answer(Pizza=5, Sushi=2, Tacos=2).finish().say("My secret recipe")
    ben.play(3), cleo.play(3), rate(zelda, "Alien", 5)
    zelda.press("Settle on")
    seat = Member.objects.get(name="Zelda")
    cookies = zelda.client.cookies.copy()

    zelda.do("/data/")
    assert "Zelda" in database()
    erase(zelda)

    assert [word for word in ("zelda", "recipe") if word in database().lower()] == []
    assert not Person.objects.filter(pk=seat.person_id).exists()
    assert not Rating.objects.exists()
    seat.refresh_from_db()
    left = {rows.model.__name__ for rows in own_data.belongings(seat.person) if rows.exists()}
    assert left == {"Member", "Message", "Option"}
    assert ben.outcome == "Pizza"
    assert ben.events[-2:] == ["Someone left and deleted their data.", "Ben is now a host."]
    zelda.client.cookies.update(cookies)
    assert zelda.get(zelda.room).status_code == 404


def test_sealed_totals_do_not_move_when_someone_erases_their_answers():
    ana, ben, cleo = gather(options=MEALS, sealed=True)
    ana.play(4), ben.play(1), cleo.play(3), ana.do("end-round/")
    before = table(ana)

    erase(ben)

    assert table(ana) == before


def test_a_group_and_its_table_go_with_its_last_member():
    erase(open_table(Friend("Ana")).finish())
    assert (Group.objects.count(), Catalogue.objects.filter(listed=False).count()) == (0, 0)


def test_a_host_deletes_a_group_with_its_table_and_people_keep_their_ratings():
    ana = open_table(Friend("Ana"))
    ben, path = Friend("Ben").join(ana), f"{ana.group}delete/"
    ben.play(4), rate(ben, "Alien", 5), ana.start("films")
    open_table(other := Friend("Dan"))

    assert ben.refusal(path, sure="on").startswith("Only a host")
    ana.do(path)
    assert ben.get(ben.room).status_code == 200
    ana.do(path, sure="on")

    assert ben.get(ben.room).status_code == 404
    assert (Item.objects.filter(title="Attic").count(), Rating.objects.count()) == (1, 1)
    assert other.card


def limit(friend, private=True, **condition):
    token = Condition.from_json(condition).token
    friend.do("limits/add/", limit=token, **({"private": "on"} if private else {}))


def budget(friend, amount):
    limit(friend, test="max", key="price", amount=amount)


def flat_hunters():
    ana = open_table(Friend("Ana"))
    friends = ana, Friend("Ben").join(ana), Friend("Cleo").join(ana)
    for friend in friends:
        friend.play(lambda card: 5 if "Harbour" in card else 4 if "Garden" in card else 3)
    return friends


def test_a_private_limit_is_in_its_owners_downloads_alone():
    ana, ben, cleo = flat_hunters()
    limit(cleo, private=False, test="min", key="bedrooms", amount=2)
    Friend("Dan").join(ana)

    worlds = in_each_world(
        [100, 200], lambda amount: budget(ben, amount), lambda: screens(ana, DOWNLOADS)
    )
    assert worlds[0] == worlds[1] == screens(ana, DOWNLOADS)

    budget(ben, 100), ana.do("end-round/")
    open_limit = {"member": "Cleo", "limit": "Bedrooms at least 2", "private": False}
    own_limit = {"member": "Ben", "limit": "Up to €100 a night", "private": True}
    assert ana.get(f"{ana.room}download.json").json()["limits"] == [open_limit]
    assert ben.get(f"{ben.room}download.json").json()["limits"] == [own_limit, open_limit]
    assert [
        [row["limit"] for row in friend.get("/data/download.json").json()["limits"]]
        for friend in (ana, ben)
    ] == [[], ["Up to €100 a night"]]


def test_an_erased_private_limit_holds_until_the_next_batch():
    ana, ben, _ = flat_hunters()
    budget(ben, 100), Friend("Dan").join(ana)

    erase(ben)

    assert ana.board[0] == "Garden house"
    ana.do("end-round/")
    assert (ana.board[0], Limit.objects.count()) == ("Harbour loft", 0)


def test_a_wish_about_money_is_downloaded_without_its_makers_name():
    ana, ben, _ = flat_hunters()
    ben.press("cheaper")

    assert ana.get(f"{ana.room}download.json").json()["critiques"] == [
        {"wish": "cheaper", "than": "Harbour loft", "members": []}
    ]
    assert [row["wish"] for row in ben.get("/data/download.json").json()["critiques"]] == [
        "cheaper"
    ]


def test_a_plan_downloads_with_who_does_what_and_loses_an_erased_name():
    zelda = Friend("Zelda").open_room(options=MEALS)
    ben = Friend("Ben").join(zelda)
    zelda.do(f"{zelda.group}new/share/", question="Chores", options="Dishes\nBins")
    zelda.room = ben.room = Decision.objects.first().get_absolute_url()
    zelda.answer(Dishes=5, Bins=2).finish(), ben.answer(Dishes=2, Bins=5).finish()
    zelda.press("Settle")
    assert {row["Option"]: row["Settled"] for row in table(ben)} == {
        "Dishes": "Zelda",
        "Bins": "Ben",
    }

    erase(zelda)

    assert {row["Option"]: row["Settled"] for row in table(ben)} == {
        "Dishes": "Someone",
        "Bins": "Ben",
    }
    assert "Zelda" not in database()


def test_a_sealed_ranking_is_not_downloaded_by_the_seats_next_holder():
    ana, ben, cleo = gather(options=MEALS, sealed=True)
    ana.play(4), ben.play(4), cleo.play(4), ana.do("final-round/")
    ben.do("deck/rank/", order=[ben.ref(title) for title in reversed(MEALS)])
    ana.do("end-round/")

    def orders(friend):
        return [row["order"] for row in friend.get("/data/download.json").json()["rankings"]]

    assert orders(ben) == [["Tacos", "Sushi", "Pizza"]]
    assert orders(take_seat("Ben", ana)) == [None]
