"""A study's agreement beside that of an earlier round."""

from analysis.agreement.rounds import rounds_report
from analysis.errors import InputError
from analysis.progress import Progress
from annotation import access
from annotation.jobs.output import Output
from annotation.models.jobs import Job
from annotation.models.studies import Study
from annotation.queries.snapshots import snapshot


def run(job: Job, progress: Progress) -> Output:
    earlier = access.live_studies().filter(pk=job.options["earlier"]).first()
    if earlier is None:
        raise InputError("The earlier round has been deleted.", "Restore it, or choose another.")
    progress(0, "Reading the answers")
    return Output(rounds_report(snapshot(earlier), snapshot(Study.objects.get(jobs=job))))
