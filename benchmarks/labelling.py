"""Save an answer and get the next pair: beside Potato, and late in a very large study.

Give the path of the `potato` program, or `large`.
"""

import statistics
import sys
import time
import uuid
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import requests

from benchmarks.measuring import milliseconds, serving, timed
from benchmarks.potato import Cycle, potato
from benchmarks.studies import start_study
from tests.server import Client

SECONDS, PAIRS, CLIENTS = 15, 10_000, 20
ANSWER = {"knowledge-domains": ["cause"], "negative-phenomena": ["missing-argument"]}
# Two simulated annotators have answered 95% of the pairs.
MOSTLY_DONE = """
from django.db import connection
from annotation.models.studies import Item, Participant
done = "FROM annotation_item WHERE study_id = {study} AND id % 20"
with connection.cursor() as cursor:
    for slot in (0, 1):
        who = Participant.objects.create(study_id={study}, name=str(slot), kind="simulated").pk
        cursor.execute(
            "INSERT INTO annotation_assignment (token, item_id, participant_id, slot, state) "
            f"SELECT lower(hex(randomblob(16))), id, {{who}}, {{slot}}, 'answered' {{done}}")
        cursor.execute(
            "INSERT INTO annotation_annotation (assignment_id, current, late, answer, skip_reason, "
            "note, evidence, guideline_version, created_at) SELECT id, 1, 0, '{{}}', '', '', '[]', "
            f"0, '2026-01-01' FROM annotation_assignment WHERE participant_id = {{who}}")
    cursor.execute(f"UPDATE annotation_item SET free = 0 WHERE id IN (SELECT id {{done}})")
    cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
"""


def annotator(researcher: Client, study: dict[str, Any]) -> Cycle:
    client = researcher.invite(study["project"], study=study["id"])
    route = f"labelling/studies/{study['id']}/exchange/"
    tasks = client.call("POST", route, {"hold": 5})["tasks"]

    def cycle() -> None:
        nonlocal tasks
        save = {"key": str(uuid.uuid4()), "task": tasks[0]["id"], "answer": ANSWER}
        response = client.post(route, json={"saves": [save], "hold": 5})
        response.raise_for_status()
        tasks = response.json()["tasks"]

    return cycle


def drive(name: str, cycles: Sequence[Cycle]) -> list[float]:
    """The seconds of each cycle that succeeded. Clients take no time to think."""
    end, times, errors = time.monotonic() + SECONDS, [], []

    def repeat(cycle: Cycle) -> None:
        while time.monotonic() < end:
            try:
                times.append(timed(cycle)[0])
            except (requests.RequestException, IndexError) as error:
                errors.append(error)

    with ThreadPoolExecutor(len(cycles)) as pool:
        list(pool.map(repeat, cycles))
    rate = len(times) / (SECONDS + time.monotonic() - end)
    print(
        f"{name}, {len(cycles)} at once: {milliseconds(times)}, {rate:.1f}/s, {len(errors)} errors"
    )
    return times


def beside_potato(program: str) -> None:
    with serving() as (_, researcher, folder):
        study = start_study(researcher, folder, PAIRS)
        ours = [
            drive("Blindpair", [annotator(researcher, study) for _ in range(n)])
            for n in (1, CLIENTS)
        ]
        export = researcher.get(f"studies/{study['id']}/export/?format=jsonl&everything=true")
        print(f"Acknowledged {sum(map(len, ours)):,}; stored {len(export.text.splitlines()):,}")
        with potato(program, folder / "potato", PAIRS) as join:
            theirs = [drive("Potato", [join() for _ in range(n)]) for n in (1, CLIENTS)]
    print(f"One client, p50: {statistics.median(theirs[0]) / statistics.median(ours[0]):.1f}×")
    print(f"{CLIENTS} clients, cycles done: {len(ours[1]) / len(theirs[1]):.1f}×")


def late_in_a_large_study() -> None:
    found = []
    for pairs in (PAIRS, 1_000_000):
        with serving() as (server, researcher, folder):
            study = start_study(researcher, folder, pairs)
            if pairs > PAIRS:
                server.run_python(MOSTLY_DONE.format(study=study["id"]))
            people = ([annotator(researcher, study) for _ in range(n)] for n in (1, CLIENTS))
            found.append([drive(f"{pairs:,} pairs", cycles) for cycles in people])
    (small, small_crowd), (large, large_crowd) = found
    print(f"One client, p50: {statistics.median(large) / statistics.median(small):.2f}× as long")
    print(f"{CLIENTS} clients: {len(small_crowd) / len(large_crowd):.2f}× as long")


if __name__ == "__main__":
    late_in_a_large_study() if sys.argv[1] == "large" else beside_potato(sys.argv[1])
