"""The job: new releases once a week, then whatever pictures are due."""

import os
from contextlib import closing
from datetime import timedelta

from django.utils import timezone

from recommender.catalogue.media import media_catalogues
from recommender.learning.jobs import spawn_on_commit
from recommender.models import WikipediaSettings
from recommender.pictures.fetching import NoRoomError
from recommender.pictures.files import drop_unused_pictures
from recommender.wikimedia.adding import FullError, add_titles
from recommender.wikimedia.client import Wikimedia, WikimediaError
from recommender.wikimedia.finding import new_releases
from recommender.wikimedia.pictures import refresh_pictures

BETWEEN_RELEASES = timedelta(days=7)


def refresh(parent: int | None = None) -> str:
    """Return what went wrong, if anything. The next run carries on from there."""
    problem = ""
    WikipediaSettings.objects.update(problem=problem)
    with closing(Wikimedia(is_a_job=True, parent=parent)) as wikimedia:
        for step in (_add_releases, refresh_pictures):
            try:
                step(wikimedia)
            except (WikimediaError, NoRoomError, FullError) as error:
                problem = str(error) or problem
    # One may have been on its way when the switch changed.
    drop_unused_pictures()
    WikipediaSettings.objects.update(problem=problem)
    return problem


def refresh_soon() -> None:
    """In a process of its own, which stops when this one does."""
    spawn_on_commit("refresh_wikipedia", "--verbosity=0", f"--parent={os.getpid()}")


def _add_releases(wikimedia: Wikimedia) -> None:
    checked = WikipediaSettings.current().releases_checked
    if checked and checked > timezone.now() - BETWEEN_RELEASES:
        return
    for catalogue in media_catalogues().values():
        add_titles(catalogue, new_releases(wikimedia, catalogue))
    WikipediaSettings.objects.update(releases_checked=timezone.now())
