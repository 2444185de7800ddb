"""Freezes a study as a named release."""

from analysis.errors import InputError
from analysis.progress import Progress
from analysis.releases.archive import Contents, release_files
from analysis.releases.card import ReleaseOptions
from annotation.actions.releases import check_name, publish_release
from annotation.jobs.output import Output
from annotation.models.jobs import Job
from annotation.models.studies import Study
from annotation.queries.jobs import study_version
from annotation.queries.snapshots import snapshot
from annotation.queries.studies import save_records


def run(job: Job, progress: Progress) -> Output:
    study, options = Study.objects.get(jobs=job), ReleaseOptions(**job.options)
    check_name(study, options.name)
    progress(0, "Reading the answers")
    version, data = study_version(study.pk), snapshot(study, pseudonymise=True)
    answers = list(save_records(study, everything=True, pseudonymise=True))
    if study_version(study.pk) != version:
        raise InputError("Answers arrived while they were read.", "Pause the study, and try again.")
    progress(0.4, "Packing the archive")
    versions = study.guidelines.order_by("-version")
    guidelines = "\n\n".join(f"# Version {each.version}\n\n{each.markdown}" for each in versions)
    contents = Contents(data, study.scheme.parsed, study.dataset.language, guidelines, answers)
    report, files = release_files(contents, options)
    return Output(report, files, commit=lambda: publish_release(study, job, options.name))
