"""Annotators' habits, and models as annotators."""

import json
import random
import re

import pytest

from analysis.formats.labels.memory import labels_from
from analysis.formats.labels.options import LabelOptions
from analysis.quality.report import Log, quality_report
from tests.command import blindpair
from tests.shared import shared


@pytest.mark.parametrize(("name", "epsilon"), [("wax", 0.1), ("mtbench", 0.2)])
def test_the_alternative_annotator_test_gives_the_published_results(name, epsilon):
    folder = shared("data/alt-test")
    text = (folder / "SOURCE.txt").read_text().split(f"{name}, epsilon")[1]
    published = {
        m: (float(a), float(b)) for m, a, b in re.findall(r"(\S+) (\d\.\d+)/(\S+)", text)[:6]
    }
    people, models = (folder / f"{name}_{kind}_annotations.json" for kind in ("human", "llm"))
    done = blindpair("agreement", people, "--models", models, "--epsilon", epsilon, "--json")
    assert done.returncode == 0, done.stderr
    found = json.loads(done.stdout)["models"]
    assert len(found) == 6
    assert {
        m["model"]: (round(m["winning_rate"], 2), round(m["advantage_probability"], 2))
        for m in found
    } == published


def test_planted_habits_are_found_and_nothing_else():
    chance, rows = random.Random(0), []
    for item in range(300):
        truth = chance.choice(["entailment", "neutral", "contradiction"])
        gold = (
            "neutral" if item == 7 and truth != "neutral" else "entailment" if item == 7 else truth
        )
        given = dict.fromkeys("abc", truth)
        given["eager"] = "entailment" if truth == "neutral" and chance.random() < 0.6 else truth
        given["tired"] = (
            truth if item < 200 else chance.choice(["entailment", "neutral", "contradiction"])
        )
        rows += [
            {"item": item, "annotator": who, "label": x, "gold": gold} for who, x in given.items()
        ]
    data = labels_from(rows, LabelOptions())
    logs = {who: Log(list(data.items), [2, 4, 9], [1, 1, 0, 1]) for who in data.annotators}
    tables = [b for s in quality_report(data, logs).sections for b in s.blocks if b.kind == "table"]
    people, use, slips, doubted = (table.rows for table in tables)
    drifts = {row[0]: row[-1].value for row in people}
    assert (people[0][1].value, people[0][3].value, min(drifts, key=drifts.get)) == (
        4,
        0.75,
        "tired",
    )
    assert {(row[1], row[4]) for row in use if row[0] == "eager"} == {
        ("entailment", "over-used"),
        ("neutral", "under-used"),
    }
    assert [row[:3] for row in slips if row[3].value > 0.3] == [["eager", "neutral", "entailment"]]
    assert [row[0].text for row in doubted] == ["7"]
