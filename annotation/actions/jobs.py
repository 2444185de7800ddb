"""Starting, cancelling and recovering jobs."""

import logging
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from annotation.broker import RUN_JOB, app
from annotation.models.datasets import Dataset
from annotation.models.jobs import Job, Queue
from annotation.models.people import User
from annotation.models.projects import Project
from annotation.models.studies import Study
from annotation.models.surveys import Survey

MOST_ATTEMPTS = 3
UNFINISHED = (Job.State.QUEUED, Job.State.RUNNING)

logger = logging.getLogger(__name__)


@transaction.atomic
def start_job(
    actor: User | None,
    project: Project,
    kind: str,
    title: str,
    options: dict[str, Any] | None = None,
    *,
    study: Study | None = None,
    dataset: Dataset | None = None,
    survey: Survey | None = None,
    queue: str = Queue.QUICK,
) -> Job:
    """`kind` names a module of annotation.jobs.handlers. A double click starts one job."""
    if owner := study or survey:
        dataset = dataset or owner.dataset
    subject = {"kind": kind, "study": study, "dataset": dataset, "survey": survey}
    for waiting in project.jobs.filter(**subject, state=Job.State.QUEUED):
        if waiting.options == (options or {}):
            return waiting
    job = project.jobs.create(
        started_by=actor, title=title, options=options or {}, queue=queue, **subject
    )
    transaction.on_commit(lambda: send(job))
    return job


def repeat_job(actor: User, job: Job) -> Job:
    return start_job(
        actor,
        job.project,
        job.kind,
        job.title,
        job.options,
        study=job.study,
        dataset=job.dataset,
        survey=job.survey,
        queue=job.queue,
    )


def send(job: Job) -> None:
    try:
        app.send_task(RUN_JOB, [job.pk], queue=job.queue, retry=False)
    except Exception as error:
        # Each broker fails in its own way, and the job is safe in its table: `recover` resends.
        logger.warning("Job %s waits for the broker: %s", job.pk, error)
    else:
        Job.objects.filter(pk=job.pk).update(sent_at=timezone.now())


def cancel_job(job: Job) -> None:
    """A running job stops at its next progress report, and can no longer store a result."""
    Job.objects.filter(pk=job.pk, state__in=UNFINISHED).update(
        state=Job.State.CANCELLED, finished_at=timezone.now()
    )
    job.refresh_from_db()


def requeue(running: QuerySet[Job]) -> None:
    running.filter(state=Job.State.RUNNING).update(
        state=Job.State.QUEUED, sent_at=None, progress=0, step=""
    )


def recover() -> None:
    """Take back jobs whose worker died, and resend those whose message may be lost."""
    now = timezone.now()
    overdue = now - settings.WORKER_TIMEOUT
    orphans = Job.objects.filter(state=Job.State.RUNNING, heartbeat_at__lt=overdue)
    if orphans.exists():
        orphans.filter(attempt__gte=MOST_ATTEMPTS).update(
            state=Job.State.FAILED,
            finished_at=now,
            error=f"The worker stopped {MOST_ATTEMPTS} times during this job. "
            "It may have run out of memory or disk space.",
        )
        requeue(orphans)
    for job in Job.objects.filter(Q(sent_at=None) | Q(sent_at__lt=overdue), state=Job.State.QUEUED):
        send(job)
