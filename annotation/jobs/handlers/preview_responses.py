"""Matches an uploaded survey's columns to pairs, and stores nothing."""

from itertools import islice
from typing import Any

from analysis.errors import InputError
from analysis.formats.opening import open_table
from analysis.progress import Progress
from analysis.surveys.importing import ResponseOptions, ResponseReader
from annotation.jobs.output import Output
from annotation.models.datasets import Dataset
from annotation.models.jobs import Job
from annotation.queries.surveys import askable_pairs
from annotation.queries.uploads import upload_paths


def run(job: Job, progress: Progress) -> Output:
    options = ResponseOptions(**job.options["options"])
    outcome: dict[str, Any] = {"problem": "", "columns": [], "values": {}, "respondents": 0}
    reader = None
    with upload_paths(job.project_id, [job.options["upload"]]) as (path,):
        try:
            reader = ResponseReader(open_table(path, options), options)
            outcome["native"] = reader.native
            outcome["background"] = [reader.table.columns[index] for index in reader.background]
            reader.match(askable_pairs(Dataset.objects.get(jobs=job)))
            outcome["respondents"] = len(reader.people()[1])
        except InputError as error:
            outcome["problem"] = error.without_flags()
        if reader:
            outcome |= {"values": reader.values, "columns": _columns(reader)}
    return Output(outcome=outcome)


def _columns(reader: ResponseReader) -> list[dict[str, str]]:
    rows = [cells for _, cells in islice(reader.table.rows(), 3)] or [reader.prompts]
    return [
        {
            "name": name,
            "prompt": prompt[:300],
            "example": example[:100],
            "pair": pair.name if (pair := reader.pairs.get(index)) else "",
            "hypothesis": pair.hypothesis[:300] if pair else "",
        }
        for index, (name, prompt, example) in enumerate(
            zip(reader.table.columns, reader.prompts, rows[-1], strict=False)
        )
    ]
