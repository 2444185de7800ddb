"""500 respondents at once, from one address, at a human pace."""

import random
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from benchmarks.measuring import milliseconds, serving, timed
from benchmarks.studies import new_project, write_pairs
from tests.server import Client

PEOPLE, QUESTIONS, ARRIVING = 500, 8, 30
THINKING = (3, 12)


def respond(url: str, code: str, seed: int) -> list[tuple[float, bool]]:
    chance, secret, calls = random.Random(seed), uuid.uuid4().hex, []
    time.sleep(chance.uniform(0, ARRIVING))
    client = Client(url)

    def send(step: str, **body: Any) -> None:
        address = f"respond/{code}/{step}/"
        seconds, response = timed(lambda: client.post(address, json={"secret": secret} | body))
        calls.append((seconds, response.ok))

    send("start", background={"native": "yes"})
    for position in range(QUESTIONS):
        time.sleep(chance.uniform(*THINKING))
        send("answers", answers=[{"position": position, "verdict": "entailment"}])
    return calls


if __name__ == "__main__":
    with serving() as (server, researcher, folder):
        project = new_project(researcher)
        dataset = researcher.import_pairs(project, [write_pairs(folder / "p.tsv", 300)], "Pairs")
        body = {"name": "S", "dataset": dataset, "size": 300, "design": {"per_person": QUESTIONS}}
        route = f"surveys/{researcher.call('POST', f'projects/{project}/surveys/', body)['id']}/"
        code = researcher.call("PATCH", route, {"state": "open"})["link"].rsplit("/", 1)[1]
        with ThreadPoolExecutor(PEOPLE) as pool:
            done = pool.map(lambda seed: respond(server.url, code, seed), range(PEOPLE))
            times, succeeded = zip(*(call for calls in done for call in calls), strict=True)
        print(f"{len(times):,} requests: {milliseconds(times)}, {succeeded.count(False)} errors")
        print(f"Finished: {researcher.call('GET', route)['finished']} of {PEOPLE}")
