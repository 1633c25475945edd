from datetime import timedelta

import pytest
from django.utils import timezone

from groups.models import Decision
from tests.groups.cast import HTMX, MEALS, Friend, gather
from tests.groups.notifications.post import subscribe, tick
from tests.groups.seats import ask_for_seat

pytestmark = pytest.mark.django_db


def needs(friend):
    return friend.read(".own-groups .tag", "/")


def test_each_group_says_what_it_needs_from_start_to_outcome():
    ana, ben, cleo = gather(options=MEALS)
    assert needs(ben) == ["Your turn"]

    ben.play(lambda card: 5 if "Sushi" in card else 3)
    assert needs(ben) == ["Waiting for Ana and Cleo"]
    ana.play(3), ana.settle()
    assert (needs(cleo), needs(ben)) == (
        ["Last call: your answer is missing"],
        ["Waiting for Cleo"],
    )
    cleo.play(3)
    assert needs(ben) == ["Decided: Sushi"]


def test_a_group_that_needs_you_comes_first_with_its_deadline():
    _ana, ben = gather(options=MEALS, names=("Ana", "Ben"))
    Decision.objects.update(deadline=timezone.now() + timedelta(hours=5))
    ben.join(Friend("Cleo").open_room(options=MEALS)).play(3)

    assert ben.read(".own-groups b", "/") == ["Ana and friends", "Cleo and friends"]
    assert ben.read(".need small", "/")[0].startswith("Closes")


def test_the_list_is_sent_again_only_when_it_has_changed():
    ana, ben = gather(options=MEALS, names=("Ana", "Ben"))
    poll = ben.page("/").select_one("#own-groups")["hx-get"]
    assert ben.get(poll, headers=HTMX).status_code == 204

    ana.start(options=MEALS, question="Lunch?")

    assert "Lunch?" in ben.get(poll, headers=HTMX).text


def test_the_summary_links_back_to_the_room(settings):
    [ana] = gather(options=MEALS, names=["Ana"])
    ana.play(4), ana.settle()
    settings.PUBLIC_URL = "https://decide.example.org"

    assert ana.read("#summary")[0].endswith(f" https://decide.example.org{ana.room}")


@pytest.mark.parametrize(
    ("host", "warning"),
    [
        ("localhost", "only on this computer"),
        ("192.168.1.5:8000", "only on your own network"),
        ("sofa.local", "only on your own network"),
        ("decide.example.org", None),
    ],
)
def test_the_invite_says_how_far_its_link_reaches(settings, host, warning):
    settings.ALLOWED_HOSTS = ["*"]
    [ana] = gather(options=MEALS, names=["Ana"])

    page = ana.get(ana.room + "invite/", headers={"Host": host}).text

    assert warning in page if warning else "works only" not in page


def test_a_decision_with_a_deadline_stays_listed_beside_a_newer_one():
    ana, ben, _ = gather(options=MEALS, question="Dinner?")
    ana.do("deadline/", deadline="2099-01-01T20:00", zone="UTC")

    ana.start(options=MEALS, question="Lunch?")

    assert ben.read(".own-groups .tag", "/") == ["Your turn", "Your turn"]
    assert ben.read(".also > small", "/") == ["Dinner?"]


def test_a_decision_with_no_deadline_stays_while_others_come_and_go():
    ana, ben, _ = gather(options=MEALS, question="Trip?")
    first = ana.room
    ben.room = ana.start(options=["Up"], question="Film?").room
    assert ben.read(".other-decision") == ["Trip?"]
    assert ben.read(".other-decision", first) == ["Film?"]

    ana.do(ana.on("Up") + "settle/", now="")

    assert needs(ben) == ["Your turn", "Decided: Up"]
    assert ben.page("/").select_one(".own-groups a")["href"] == first
    assert ben.page().select_one(".other-decision")["href"] == first
    assert Friend("Dan").join(ana).room == first


def test_a_request_for_a_seat_shows_to_those_who_can_agree():
    ana, ben, cleo = gather(options=MEALS)

    ask_for_seat("Ben", ana)

    told = ["Someone in a new browser is asking for Ben’s seat."]
    assert [friend.read(".request", "/") for friend in (ana, ben, cleo)] == [told, told, []]


def test_a_host_who_sits_out_is_told_to_settle(inbox):
    ana, ben = gather(options=MEALS, names=("Ana", "Ben"))
    phone = subscribe(ana, inbox)
    ana.do("away/", on="")

    ben.play(4), tick()

    assert needs(ana) == ["Everyone has answered"]
    assert phone.texts[-1].startswith("Everyone has answered. You can settle it")
