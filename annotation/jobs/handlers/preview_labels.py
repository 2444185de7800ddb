"""Reads uploaded labels through, and stores none."""

from analysis.formats.labels.options import LabelOptions
from analysis.formats.labels.preview import preview_labels
from analysis.progress import Progress
from annotation.jobs.output import Output
from annotation.models.jobs import Job
from annotation.queries.uploads import upload_paths


def run(job: Job, progress: Progress) -> Output:
    with upload_paths(job.project_id, job.options["uploads"]) as paths:
        preview = preview_labels(paths, LabelOptions(**job.options["options"]), progress)
    return Output(outcome=preview.model_dump(mode="json"))
