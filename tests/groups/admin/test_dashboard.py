from datetime import timedelta

import pytest
from django.db.models import F

from groups.models import Decision, Group
from recommender.models import Catalogue, Comparison, TrainedModel
from tests.groups.cast import MEALS, gather, soup, texts
from tests.groups.worlds import TOKENS, in_each_world

pytestmark = pytest.mark.django_db


def dashboard(admin_client, selector):
    return texts(soup(admin_client.get("/admin/").content), selector)


def test_a_new_server_shows_no_invented_figures(admin_client):
    assert dashboard(admin_client, ".figures b") == ["0", "0", "–", "–", "0"]
    assert all("Not trained" in line for line in dashboard(admin_client, ".models li"))
    assert dashboard(admin_client, ".health b") == [
        "Database",
        "Live updates",
        "Disk",
        "Notifications",
        "Wikipedia",
        "Last job",
    ]


def test_use_is_counted_over_the_last_month(admin_client):
    gather(names=["Old"])
    Group.objects.update(last_active=F("last_active") - timedelta(days=31))
    gather(names=["Undecided"], options=MEALS)[0].answer(Pizza=3)
    friends = gather(options=MEALS)
    for friend in friends:
        friend.play(4)
    Decision.objects.update(created=F("created") - timedelta(minutes=4))
    friends[0].press("Settle on")

    assert dashboard(admin_client, ".figures b") == ["2", "1", "3", "4 minutes", "0"]


def test_a_models_age_and_accuracy_are_shown(admin_client):
    films = Catalogue.objects.get(slug="films")
    TrainedModel.objects.create(catalogue=films, rating_count=1200, person_count=9, item_ids=[])
    TrainedModel.objects.update(trained_at=F("trained_at") - timedelta(days=3, minutes=1))
    for source, rmse in (("Films: 960 ratings", 0.712), ("ratings.csv: 80 ratings", 0.5)):
        Comparison.objects.create(source=source, results={"taste": {"rmse": rmse}})

    assert (
        "Trained 3 days ago on 1,200 ratings. Off by 0.71"
        in dashboard(admin_client, ".models li")[0]
    )


def test_redis_is_asked_whether_it_answers(admin_client, settings, redis):
    settings.REDIS_URL = redis.url
    assert dashboard(admin_client, ".health span")[1] == "Redis answers"
    redis.stop()
    assert "Redis does not answer" in dashboard(admin_client, ".health .failed")[0]


def test_no_page_changes_with_how_many_sealed_answers_there_are(admin_client):
    ana, ben, cleo = gather(options=MEALS, sealed=True)
    ana.answer(Pizza=5, Sushi=2, Tacos=2)
    group, decision = Group.objects.get().pk, Decision.objects.get().pk

    def play(cards):
        ben.answer(**dict.fromkeys(MEALS[:cards], 4))
        ana.finish(), ben.finish(), cleo.finish(), ana.settle()

    def look():
        paths = ["decision/", f"decision/{decision}/change/", f"group/{group}/delete/", "message/"]
        pages = [admin_client.get(f"/admin/groups/{path}") for path in paths]
        figures = dashboard(admin_client, ".figures b")[:3]
        return figures, [TOKENS.sub("", page.text) for page in pages]

    first, second = in_each_world([1, 3], play, look)

    assert first == second
