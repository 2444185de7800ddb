"""Stores uploaded labels as a closed study."""

from analysis.formats.labels.options import LabelOptions
from analysis.formats.labels.reading import read_labels
from analysis.progress import Progress
from analysis.reports.provenance import fingerprint_of_labels
from annotation import access
from annotation.actions.imported_labels import LabelImport
from annotation.jobs.output import Output
from annotation.models.datasets import Dataset
from annotation.models.jobs import Job
from annotation.queries.uploads import upload_paths


def run(job: Job, progress: Progress) -> Output:
    name, options = job.options["name"], LabelOptions(**job.options["options"])
    with upload_paths(job.project_id, job.options["uploads"]) as paths:
        data = read_labels(paths, options, progress)
    fingerprint = fingerprint_of_labels(data)
    earlier = job.project.jobs.filter(kind=job.kind, outcome__fingerprint=fingerprint)
    same = access.live_studies().filter(
        pk__in=[outcome["study"] for outcome in earlier.values_list("outcome", flat=True)],
        name=name,
    )
    if study := same.first():
        return Output(outcome={"study": study.pk, "repeated": True})
    progress(0.5, f"Storing the labels of {len(data.items):,} items")
    dataset = Dataset.objects.filter(jobs=job).first()
    staged = LabelImport(
        job.started_by, job.project, name, data, dataset, language=job.options["language"]
    )
    return Output(
        outcome={"fingerprint": fingerprint}, commit=lambda: {"study": staged.publish().pk}
    )
