"""The report of a survey."""

from analysis.progress import Progress
from analysis.surveys.report import survey_report
from annotation.jobs.output import Output
from annotation.models.jobs import Job
from annotation.models.surveys import Survey
from annotation.queries.surveys import control_of, survey_snapshot


def run(job: Job, progress: Progress) -> Output:
    progress(0, "Reading the answers")
    survey = Survey.objects.get(jobs=job)
    control = control_of(survey)
    report = survey_report(
        survey_snapshot(survey),
        survey_snapshot(control) if control else None,
        job.options["questions"],
        None if survey.imported else survey.seed,
    )
    decisions = f"/projects/{survey.project_id}/surveys/{survey.pk}/decisions"
    return Output(report, outcome={"links": [{"label": "Decide on pairs", "to": decisions}]})
