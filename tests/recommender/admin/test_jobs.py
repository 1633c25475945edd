import os
import subprocess
from datetime import timedelta

import pytest
from django.utils import timezone

from recommender.learning import jobs
from recommender.models import Catalogue
from recommender.models.jobs import Job
from tests.groups.cast import soup, texts
from tests.groups.operator import sign_in
from tests.recommender.jobs import FILMS, JOBS, RATINGS, result, upload
from tests.recommender.movielens import archive


def test_movielens_is_loaded_and_evaluated_and_a_failure_keeps_the_model(start_server):
    server = start_server()
    operator = sign_in(server)

    upload(operator, archive(ratings=RATINGS))
    state, report = result(operator)
    assert state == "Done"
    assert "learned from 60 ratings by 20 people" in report

    upload(operator, archive(movies=None))
    state, report = result(operator)
    assert (state, report.endswith("Nothing was changed.")) == ("Failed", True)

    operator.do(JOBS, kind="evaluate", catalogue=FILMS)
    assert result(operator) == ["Done"]
    assert "on 60 ratings. Off by" in operator.read(".models li", "/admin/")[0]
    assert list((server.data_dir / "uploads").iterdir()) == []


def test_a_killed_job_shows_as_failed_and_the_next_one_runs(start_server):
    server = start_server()
    operator = sign_in(server)
    operator.do(JOBS, kind="train", catalogue=FILMS)
    child = subprocess.check_output(["pgrep", "-P", str(server.process.pid)], text=True)

    os.kill(int(child), 9)

    assert result(operator)[0] == "Failed"
    operator.do(JOBS, kind="train", catalogue=FILMS)
    assert result(operator) == ["Done", "Films: no ratings to learn from, so nothing changed."]


@pytest.fixture
def running(db):
    films = Catalogue.objects.get(slug="films")
    return Job.objects.create(kind="train", catalogue=films, step="Training Films", percent=40)


def test_a_running_job_shows_its_progress_keeps_others_out_and_can_be_stopped(
    admin_client, running
):
    second = {"kind": "evaluate", "catalogue": running.catalogue_id}

    page = soup(admin_client.post(JOBS, second, follow=True).content)

    assert texts(page, ".messagelist, .job label") == [
        "Another job is running. Wait for it, or stop it.",
        "Training Films",
    ]
    assert page.progress["value"] == "40"
    admin_client.post(JOBS, {"stop": running.pk})
    jobs.finish(running, Job.State.DONE, "Too late")
    assert list(Job.objects.values_list("state", "report")) == [("failed", "admin stopped it.")]


def test_a_job_that_went_down_with_its_server_shows_as_failed(admin_client, running):
    Job.objects.update(last_heard=timezone.now() - jobs.SILENCE - timedelta(seconds=1))
    assert texts(soup(admin_client.get(JOBS).content), ".state") == ["Failed"]


@pytest.mark.parametrize(
    "form",
    [{"kind": "shell"}, {"kind": "train"}, {"kind": "movielens", "download": "/tmp/other.zip"}],
)
def test_only_what_the_page_offers_can_be_started(admin_client, form):
    page = soup(admin_client.post(JOBS, form, follow=True).content)
    assert (len(page.select(".messagelist .error")), Job.objects.count()) == (1, 0)
