"""The ECNU system on a data set, and on its source if it is a translation."""

from django.conf import settings

from analysis.experiments.ecnu.options import EcnuOptions
from analysis.experiments.ecnu.study import run_study
from analysis.formats.corpus import read_corpus
from analysis.progress import Progress
from annotation.jobs.output import Output
from annotation.models.datasets import Dataset
from annotation.models.jobs import Job
from annotation.queries.experiments import ecnu_design
from annotation.queries.uploads import upload_paths


def run(job: Job, progress: Progress) -> Output:
    dataset, corpora = Dataset.objects.get(jobs=job), []
    for name in ("source_corpus", "corpus"):
        with upload_paths(job.project_id, job.options[name]) as paths:
            corpora.append(read_corpus(paths))
    options = EcnuOptions(**job.options["options"])
    design = ecnu_design(dataset, options, alone=job.options["alone"], corpora=corpora)
    study = run_study(design, settings.LANGUAGE_RESOURCES, progress)
    page = f"/projects/{job.project_id}/datasets/{dataset.pk}/differences/{job.pk}"
    links = [{"label": "Pairs where they differ", "to": page}] * (len(study.runs) == 2)
    return Output(study.report(), study.files(), {"links": links})
