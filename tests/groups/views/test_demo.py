from datetime import timedelta

import pytest
from django.utils import timezone

from groups.actions.demo import delete_old_demos
from groups.models import Decision, Group, Person, Rating
from groups.room.live_room import tally_of
from tests.groups.cast import Friend, gather

pytestmark = pytest.mark.django_db


@pytest.fixture
def visitor():
    friend = Friend("Visitor")
    friend.room = friend.post("/demo/").headers["Location"]
    return friend


def let_the_bots_play(visitor):
    version = None
    while version != (version := Group.objects.get(is_demo=True).version):
        visitor.do("demo/")


def test_labelled_bots_set_a_limit_answer_critique_and_chat_through_to_an_outcome(visitor):
    visitor.play(4)
    let_the_bots_play(visitor)

    assert visitor.read(".person bdi") == ["Visitor", "Red bot", "Blue bot", "Gold bot"]
    assert len(visitor.read(".person .icon")) == 4
    assert [len(visitor.read(part)) for part in (".held", ".critiques li", ".bubble")] == [1, 1, 2]

    visitor.press("Settle on")
    visitor.play(5)
    let_the_bots_play(visitor)
    assert visitor.read(".coming") == ["In so far: Red bot, Blue bot and Gold bot."]


def test_nothing_from_a_demo_teaches_the_model_or_later_guesses(visitor):
    visitor.answer(Alien=5)

    assert visitor.attempt(visitor.on("Alien") + "seen/", step=5).status_code == 404
    visitor.open_room("films")
    [evidence] = tally_of(Decision.objects.first()).forecast.evidence
    assert (evidence.past_answers, Rating.objects.count()) == ({}, 0)


def test_bots_cannot_be_set_going_in_a_real_room():
    ana, *_ = gather("films")

    assert ana.attempt("demo/").status_code == 404


def test_old_demos_go_with_their_bots_and_real_groups_stay(visitor):
    gather("films", names=["Ana"])
    Group.objects.update(last_active=timezone.now() - timedelta(days=2))

    delete_old_demos()

    assert [group.name for group in Group.objects.all()] == ["Ana and friends"]
    assert Person.objects.count() == 2
