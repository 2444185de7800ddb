"""The annotator quality report of a study."""

from analysis.progress import Progress
from analysis.quality.report import quality_report
from annotation.jobs.output import Output
from annotation.models.jobs import Job
from annotation.models.studies import Study
from annotation.queries.quality import work_logs
from annotation.queries.snapshots import snapshot


def run(job: Job, progress: Progress) -> Output:
    study, hide = Study.objects.get(jobs=job), job.options["pseudonymise"]
    progress(0, "Reading the answers")
    report = quality_report(snapshot(study, pseudonymise=hide), work_logs(study, pseudonymise=hide))
    page = f"/projects/{study.project_id}/studies/{study.pk}"
    return Output(report, outcome={"links": [{"label": "Exclude someone", "to": page}]})
