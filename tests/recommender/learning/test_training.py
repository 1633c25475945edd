from io import StringIO

import numpy as np
import pytest
from django.core.management import CommandError, call_command

from groups.models import Decision, Group, Round
from recommender.catalogue.shelf import shelf_for
from recommender.learning import sources
from recommender.learning.ratings import ItemRatings, pack
from recommender.learning.training import train_catalogue
from recommender.models import RatingSet
from tests.recommender.games import add, make_games


@pytest.fixture
def games(db):
    return make_games()


@pytest.fixture
def ratings(games):
    """Twenty people love Azul and dislike Go, through a registered source."""
    azul, go = add(games, "Azul"), add(games, "Go")
    rows = [(person, *rated) for person in range(20) for rated in ((azul.pk, 5), (go.pk, 1))]
    source = sources.register(lambda catalogue: rows if catalogue == games else [])
    yield rows
    sources.registered.remove(source)


def train(*args):
    out = StringIO()
    call_command("train", *args, stdout=out)
    return out.getvalue()


def levels(catalogue):
    catalogue.refresh_from_db()
    shelf = shelf_for(catalogue, catalogue.latest_model_id())
    return {i.title: shelf.model.level[shelf.position[i.pk]] for i in catalogue.items.all()}


def test_says_so_when_there_is_nothing_to_learn_from(games):
    assert train("Games") == "Games: no ratings to learn from, so nothing changed.\n"
    assert games.latest_model_id() is None


def test_an_unknown_catalogue_lists_the_known_ones(games):
    with pytest.raises(CommandError, match="Choose from: games, films, series, destinations"):
        train("gams")


def test_a_running_process_picks_up_the_new_model(games, ratings):
    assert levels(games)["Azul"] == levels(games)["Go"]
    assert "Games: learned from 40 ratings by 20 people." in train()
    assert levels(games)["Azul"] > levels(games)["Go"] + 1


def test_sources_do_not_share_people_and_deleted_items_are_ignored(games, ratings):
    azul = ratings[0][1]
    imported = ItemRatings(np.array([0, 1, 2]), np.array([azul, azul, 10**6]), np.full(3, 4.0))
    RatingSet.objects.create(
        catalogue=games, source="Club", rating_count=3, person_count=3, data=pack(imported)
    )
    model = train_catalogue(games)
    assert (model.rating_count, model.person_count) == (42, 22)


def test_a_model_follows_its_items_as_others_come_and_go(games, ratings):
    train_catalogue(games)
    before = levels(games)
    games.items.filter(title="Azul").delete()
    add(games, "Hive")
    after = levels(games)
    assert after["Go"] == before["Go"] < after["Hive"] < before["Azul"]


def test_only_the_newest_models_are_kept(games, ratings):
    made = [train_catalogue(games).pk for _ in range(5)]
    assert list(games.trained_models.values_list("pk", flat=True)) == made[:1:-1]
    assert (
        shelf_for(games, made[0]).model.level.tolist()
        == shelf_for(games, None).model.level.tolist()
    )


def test_a_model_that_a_round_began_with_is_kept(games, ratings):
    first = train_catalogue(games)
    decision = Decision.objects.create(group=Group.objects.create(name="Club"), catalogue=games)
    Round.objects.create(decision=decision, number=1, model=first)
    later = [train_catalogue(games).pk for _ in range(4)]
    assert list(games.trained_models.values_list("pk", flat=True)) == [*later[:0:-1], first.pk]
