"""Simulated studies of the size that the benchmarks call for."""

from pathlib import Path
from typing import Any

import numpy as np

from tests.server import Client

TEXT = "The committee, which met for the third time on Monday, has put off its decision on the new "
TEXT += "harbour until the engineers have reported on the state of the old sea wall."


def simulated_sets(items: int) -> np.ndarray:
    """Items × 3 annotators × 39 labels."""
    chance = np.random.default_rng(0)
    truth = chance.random((items, 1, 39)) < np.linspace(0.02, 0.25, 39)
    return chance.random((items, 3, 39)) < np.where(truth, 0.8, 0.02)


def write_pairs(path: Path, count: int) -> Path:
    with path.open("w") as file:
        file.write("id\ttext\thypothesis\tgold\n")
        gold = ("yes", "no")
        file.writelines(f"{n}\t{n}. {TEXT}\tIt was put off.\t{gold[n % 2]}\n" for n in range(count))
    return path


def new_project(researcher: Client) -> int:
    return researcher.call("POST", "projects/", {"name": "Benchmark"})["id"]


def start_study(researcher: Client, folder: Path, pairs: int) -> dict[str, Any]:
    """The 39 phenomena, with two annotators a pair."""
    project = new_project(researcher)
    dataset = researcher.import_pairs(project, [write_pairs(folder / "pairs.tsv", pairs)], "Pairs")
    definition = researcher.call("GET", "builtin-schemes/")[0]
    scheme = researcher.call("POST", f"projects/{project}/schemes/", {"definition": definition})
    body = {"name": "Study", "dataset": dataset, "scheme": scheme["id"]}
    return researcher.call("POST", f"projects/{project}/studies/", body)
