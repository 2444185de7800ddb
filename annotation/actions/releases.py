from analysis.errors import InputError
from annotation.actions.audit import record
from annotation.models.jobs import Job
from annotation.models.releases import Release
from annotation.models.studies import Study


def check_name(study: Study, name: str) -> None:
    if Release.objects.filter(study=study, name=name).exists():
        raise InputError(f"“{name}” has been released, and cannot change.", "Choose another name.")


def publish_release(study: Study, job: Job, name: str) -> None:
    Study.objects.select_for_update(no_key=True).get(pk=study.pk)
    check_name(study, name)
    Release.objects.create(study=study, job=job, name=name)
    record(
        study.project_id, job.started_by, "study.released", f"Released “{study.name}” as {name}."
    )
