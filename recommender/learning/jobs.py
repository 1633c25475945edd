"""Starting and watching jobs. `manage.py run_job` does the work."""

import os
import shutil
import subprocess
import sys
from datetime import timedelta
from pathlib import Path
from threading import Thread
from typing import IO

from django.db import IntegrityError, connection, transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from recommender.models import Catalogue
from recommender.models.jobs import Job

# A job reports every second, but can be held up by one long step of its own.
SILENCE = timedelta(minutes=3)


class BusyError(Exception):
    def __init__(self) -> None:
        super().__init__(_("Another job is running. Wait for it, or stop it."))


def running() -> QuerySet[Job]:
    return Job.objects.filter(state=Job.State.RUNNING)


def start(
    kind: str,
    *,
    catalogue: Catalogue | None = None,
    download: str = "",
    upload: IO[bytes] | None = None,
) -> Job:
    notice_deaths()
    try:
        with transaction.atomic():
            job = Job.objects.create(kind=kind, catalogue=catalogue, download=download)
    except IntegrityError:
        raise BusyError from None
    try:
        if upload:
            job.upload.parent.mkdir(parents=True, exist_ok=True)
            with job.upload.open("wb") as file:
                shutil.copyfileobj(upload, file)
        process = spawn("run_job", str(job.pk))
        Thread(target=_await_exit, args=(job, process, _died()), daemon=True).start()
    except OSError as error:
        finish(job, Job.State.FAILED, _("It could not be started: %s.") % error.strerror)
    return job


def finish(job: Job, state: str, report: str) -> None:
    """Only the first word on a job counts. Its process leaves once it is no longer running."""
    running().filter(pk=job.pk).update(state=state, report=report, last_heard=timezone.now())
    shutil.rmtree(job.upload.parent, ignore_errors=True)


def notice_deaths() -> None:
    """For a job whose server went down with it."""
    for job in running().filter(last_heard__lt=timezone.now() - SILENCE):
        finish(job, Job.State.FAILED, _died())


def spawn(*command: str) -> subprocess.Popen[bytes]:
    """Run a management command in a process of its own."""
    paths = [str(Path(__file__).parents[2]), os.environ.get("PYTHONPATH")]
    return subprocess.Popen(  # noqa: S603
        [sys.executable, "-P", "-m", "django", *command],
        env={**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, paths))},
        stdin=subprocess.DEVNULL,
    )


def spawn_on_commit(*command: str) -> None:
    """Nobody waits for it, but for a thread that collects its exit status."""
    transaction.on_commit(lambda: Thread(target=spawn(*command).wait, daemon=True).start())


def _await_exit(job: Job, process: subprocess.Popen[bytes], report: str) -> None:
    process.wait()
    try:
        finish(job, Job.State.FAILED, report)
    finally:
        connection.close()


def _died() -> str:
    return _("Its process ended without a result. It may have run out of memory.")
