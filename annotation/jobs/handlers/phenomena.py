"""The phenomena paper's experiments on a study's labels."""

from analysis.experiments.phenomena.report import PhenomenaOptions, phenomena_report
from analysis.formats.labels.reading import read_labels
from analysis.progress import Progress
from annotation.jobs.output import Output
from annotation.models.jobs import Job
from annotation.models.studies import Study
from annotation.queries.snapshots import snapshot
from annotation.queries.uploads import upload_paths


def run(job: Job, progress: Progress) -> Output:
    progress(0, "Reading the answers")
    data = snapshot(Study.objects.get(jobs=job), pseudonymise=job.options["pseudonymise"])
    with upload_paths(job.project_id, job.options["predictions"]) as paths:
        systems = read_labels(paths) if paths else None
    options = PhenomenaOptions(**job.options["options"])
    return Output(phenomena_report(data, options, systems, progress))
