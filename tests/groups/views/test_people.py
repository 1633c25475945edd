import io

import numpy as np
import pytest
from django.core.management import call_command

from groups.models import Decision, Person, Rating
from recommender.models import Item
from tests.groups.cast import Friend, gather

pytestmark = pytest.mark.django_db


def rate(friend, title, **form):
    friend.post(f"/taste/{Item.objects.filter(title=title).latest('renown').pk}/", form)


def test_a_person_sees_corrects_and_deletes_their_own_ratings():
    ana, ben = Friend("Ana"), Friend("Ben")
    rate(ana, "Alien", step=2), rate(ana, "Up", step=5), rate(ben, "Heat", step=5)

    rate(ana, "Alien", step=4), rate(ana, "Up", forget="")

    assert ana.read(".list li", "/taste/") == ["Alien (1979) ★ ★ ★ ★ ☆"]


def test_ratings_say_what_someone_leans_towards_and_move_their_guesses_at_once():
    ana, ben = gather("films", names=("Ana", "Ben"))
    before = ben.finish().board

    for title in ("Carrie", "Saw", "Psycho", "The Shining", "The Exorcist"):
        rate(ana, title, step=5)
    for title in ("Toy Story", "Shrek", "Up", "Finding Nemo"):
        rate(ana, title, step=1)

    assert "Horror films" in ana.read(".leanings .tag", "/taste/")
    assert ben.board != before


@pytest.fixture
def trained():
    """Half of these people love horror and hate animation, and half the reverse."""
    rng, films = np.random.default_rng(0), Item.objects.filter(catalogue__slug="films")
    kinds = {
        film: sign
        for film in films
        for genre, sign in (("Horror", 1), ("Animation", -1))
        if genre in film.values["genres"]
    }
    Rating.objects.bulk_create(
        Rating(person=person, item=film, step=3 + 2 * sign * (-1) ** person.pk)
        for person in Person.objects.bulk_create(Person() for _ in range(200))
        for film, sign in kinds.items()
        if rng.random() < 0.4
    )
    return lambda: call_command("train", "films", stdout=io.StringIO(), stderr=io.StringIO())


@pytest.mark.slow
def test_a_reason_from_history_is_shown_to_its_owner_alone(trained):
    trained()
    ana, ben = gather("films", names=("Ana", "Ben"))
    rate(ana, "Scream", step=5)
    path = ana.on("Halloween")

    assert ana.finish().read(".liked", path) == [
        "You liked Scream, and people who like that tend to like this. Only you see this."
    ]
    assert "liked Scream" not in ben.finish().page(path).text


@pytest.mark.slow
def test_a_new_model_serves_new_decisions_while_a_round_keeps_its_own(trained):
    ana, *_ = gather("films")
    before = ana.finish().board

    trained()

    assert ana.finish().board == before
    ana.start("films")
    newer, older = (decision.current_round().model_id for decision in Decision.objects.all())
    assert (older, newer is None) == (None, False)
