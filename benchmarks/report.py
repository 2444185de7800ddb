"""The whole agreement report, from the request to the page's data, as the study grows."""

import json
from itertools import compress
from pathlib import Path

import numpy as np

from analysis.schemes.builtin import PHENOMENA
from benchmarks.measuring import serving, timed
from benchmarks.studies import TEXT, new_project, simulated_sets
from tests.server import Client


def write_labels(path: Path, items: int) -> Path:
    ticks = simulated_sets(items)
    with path.open("w") as file:
        for item, who in np.ndindex(ticks.shape[:2]):
            own = iter(ticks[item, who].tolist())
            answer = {q.key: list(compress(q.label_keys, own)) for q in PHENOMENA.questions}
            about = {"text": TEXT, "hypothesis": "It was put off.", "gold": ("yes", "no")[item % 2]}
            print(json.dumps({"item": item, "annotator": who, "label": answer} | about), file=file)
    return path


def report(researcher: Client, study: int) -> None:
    job = researcher.finish(researcher.call("POST", f"studies/{study}/agreement/", {}))
    researcher.get(f"jobs/{job['id']}/report/").raise_for_status()


if __name__ == "__main__":
    with serving() as (_, researcher, folder):
        first = 0.0
        for items in (10_000, 100_000):
            file = write_labels(folder / "labels.jsonl", items)
            study = researcher.import_labels(new_project(researcher), [file], "Simulated")
            seconds = min(timed(report, researcher, study)[0] for _ in range(2))
            first = first or seconds
            print(f"{items:,} items × 3: {seconds:.2f} s, {seconds / first:.1f}× the first")
