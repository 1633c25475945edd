import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import StringIO
from threading import Event, Thread
from typing import Any

from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import OperationalError, connection
from django.utils import timezone
from django.utils.translation import gettext as _

from recommender.learning import jobs
from recommender.management.progress import follower
from recommender.models.jobs import Job

SECONDS_BETWEEN_REPORTS = 1


class Command(BaseCommand):
    help = "Do a job that the admin console started."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("job_id", type=int)

    def handle(self, *args: Any, job_id: int, **options: Any) -> None:
        if (job := jobs.running().filter(pk=job_id).first()) is None:
            raise CommandError(_("Job %d is not waiting to be done.") % job_id)
        output = StringIO()
        try:
            with _reporting(job):
                call_command(*_command_line(job), stdout=output, stderr=output)
        except CommandError as error:
            jobs.finish(job, Job.State.FAILED, str(error))
        except Exception as error:
            jobs.finish(job, Job.State.FAILED, _("%r. The server’s log has more.") % error)
            raise
        else:
            jobs.finish(job, Job.State.DONE, output.getvalue().strip())


def _command_line(job: Job) -> list[str]:
    if job.catalogue is None:
        return ["load_movielens", job.download or str(job.upload)]
    if job.kind == Job.Kind.TRAIN:
        return ["train", "--", job.catalogue.slug]
    return ["evaluate", f"--catalogue={job.catalogue.slug}"]


@contextmanager
def _reporting(job: Job) -> Iterator[None]:
    """From a thread, so that a step with no progress of its own still shows signs of life."""
    latest: dict[str, Any] = {}
    over = Event()

    def follow(label: str, done: int, total: int) -> None:
        latest.update(step=label, percent=min(100, 100 * done // total) if total else None)

    def report() -> None:
        while not over.wait(SECONDS_BETWEEN_REPORTS):
            # The job's own long write can keep this one waiting.
            with suppress(OperationalError):
                if not jobs.running().filter(pk=job.pk).update(last_heard=timezone.now(), **latest):
                    # It was stopped. The database rolls back whatever is half written.
                    os._exit(1)
        connection.close()

    thread, token = Thread(target=report, daemon=True), follower.set(follow)
    thread.start()
    try:
        yield
    finally:
        over.set()
        thread.join()
        follower.reset(token)
