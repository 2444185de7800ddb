"""Whether results are still current, and whether anyone is there to run jobs."""

from django.conf import settings
from django.db.models import QuerySet, Sum
from django.utils import timezone

from analysis.reports.document import Report
from annotation.models.datasets import Dataset
from annotation.models.jobs import Job, Worker
from annotation.models.studies import Study
from annotation.queries.surveys import survey_version


def study_version(study_id: int) -> str:
    saves = Sum("participants__saves", default=0)
    row = Study.objects.annotate(saves=saves).values_list("revision", "saves", "dataset__revision")
    return ".".join(map(str, row.get(pk=study_id)))


def input_version(job: Job) -> str:
    """Cheap to work out, and different whenever the job's input is."""
    if job.survey_id:
        return survey_version(job.survey_id)
    if job.kind == "release":
        return "frozen"
    if job.study_id and job.kind == "rounds":
        rounds = Study.objects.filter(pk__in=[job.study_id, job.options["earlier"]]).order_by("pk")
        return " ".join(study_version(study.pk) for study in rounds)
    if job.study_id:
        return study_version(job.study_id)
    revisions = Dataset.objects.filter(pk=job.dataset_id or 0)
    return str(list(revisions.values_list("revision", "source__revision")))


def is_stale(job: Job) -> bool:
    return job.state == Job.State.DONE and input_version(job) != job.input_version


def report_of(job: Job) -> Report:
    return Report.model_validate_json(job.result.report)


def live_workers() -> QuerySet[Worker]:
    return Worker.objects.filter(seen_at__gte=timezone.now() - settings.WORKER_TIMEOUT)


def served_queues() -> set[str]:
    return set(live_workers().values_list("queue", flat=True))
