"""Runs one job so that it finishes once, however often its message is delivered."""

import importlib
import logging
import time

from django.db import InterfaceError, OperationalError, transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from analysis.errors import InputError
from analysis.progress import Progress
from annotation.jobs.output import Output
from annotation.jobs.pulse import start_pulse
from annotation.models.jobs import Job, JobFile, Result
from annotation.queries.jobs import input_version

SECONDS_BETWEEN_REPORTS = 0.3

logger = logging.getLogger(__name__)


class SupersededError(Exception):
    """The job was cancelled, or given to another worker."""


def run_job(job_id: int, worker: str = "") -> None:
    with transaction.atomic():
        claimed = Job.objects.filter(pk=job_id, state=Job.State.QUEUED).update(
            state=Job.State.RUNNING,
            attempt=F("attempt") + 1,
            worker=worker,
            heartbeat_at=timezone.now(),
        )
        if not claimed:
            return
        job = Job.objects.get(pk=job_id)
    # Every write goes through this filter, so a superseded attempt can change nothing.
    ours = Job.objects.filter(pk=job_id, state=Job.State.RUNNING, attempt=job.attempt)
    pulse = start_pulse(lambda: ours.update(heartbeat_at=timezone.now()))
    try:
        handler = importlib.import_module(f"annotation.jobs.handlers.{job.kind}")
        # Read first: an answer that arrives during the run must make the result stale.
        version = input_version(job)
        _finish(job, ours, version, handler.run(job, _reporter(ours)))
    except SupersededError:
        pass
    except InputError as error:
        _fail(ours, error.without_flags())
    except (OperationalError, InterfaceError):
        logger.exception("Job %s lost the database, and will be tried again", job_id)
    except Exception:
        logger.exception("Job %s failed", job_id)
        _fail(
            ours,
            "Blindpair failed here, through no fault of yours. "
            f"The worker's log has details under “Job {job_id}”.",
        )
    finally:
        pulse.set()


def _reporter(ours: QuerySet[Job]) -> Progress:
    last = -SECONDS_BETWEEN_REPORTS

    def report(fraction: float, step: str) -> None:
        nonlocal last
        if time.monotonic() - last >= SECONDS_BETWEEN_REPORTS:
            last = time.monotonic()
            if not ours.update(progress=fraction, step=step, heartbeat_at=timezone.now()):
                raise SupersededError

    return report


def _finish(job: Job, ours: QuerySet[Job], version: str, output: Output) -> None:
    report = output.report.model_dump_json() if output.report else None
    with transaction.atomic():
        if not ours.update(
            state=Job.State.DONE,
            progress=1,
            step="",
            finished_at=timezone.now(),
        ):
            raise SupersededError
        current = output.changes_input and input_version(job) == version
        outcome = output.outcome | ((output.commit() if output.commit else None) or {})
        version = input_version(job) if current else version
        Job.objects.filter(pk=job.pk).update(outcome=outcome, input_version=version)
        if report:
            Result.objects.create(job=job, report=report)
        for name, content in output.files.items():
            JobFile.objects.create(job=job, name=name, content=content)


def _fail(ours: QuerySet[Job], message: str) -> None:
    ours.update(state=Job.State.FAILED, error=message.replace("\0", ""), finished_at=timezone.now())
