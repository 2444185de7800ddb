"""Annotators who keep working, as the browser does, while something breaks."""

import threading
import time
import uuid
from collections import Counter

import requests

from tests.browser.steps import answers_of
from tests.server import wait_for


class Crowd:
    """Each save's note is its key, so the export shows what was stored."""

    def __init__(self, researcher, study, size=3):
        self.researcher, self.study = researcher, study
        self.acknowledged, self.failures, self.stopping = [], 0, False
        people = [researcher.invite(study["project"], study=study["id"]) for _ in range(size)]
        self.threads = [
            threading.Thread(target=self._work, args=[each], daemon=True) for each in people
        ]
        for thread in self.threads:
            thread.start()

    def _work(self, client):
        saves = []
        while saves or not self.stopping:
            try:
                route = f"labelling/studies/{self.study['id']}/exchange/"
                response = client.post(route, json={"saves": saves})
                response.raise_for_status()
                reply = response.json()
            except requests.RequestException:
                self.failures += 1
                time.sleep(0.1)
                continue
            self.acknowledged += reply["saved"]
            key = str(uuid.uuid4())
            tasks = [] if self.stopping else reply["tasks"][:1]
            saves = [{"key": key, "note": key, "task": task["id"], "answer": {}} for task in tasks]

    def wait_for_more(self, count=20):
        wanted = len(self.acknowledged) + count
        wait_for(lambda: len(self.acknowledged) >= wanted)

    def assert_nothing_lost_or_doubled(self):
        self.stopping = True
        for thread in self.threads:
            thread.join(60)
        stored = Counter(save["note"] for save in answers_of(self.researcher, self.study))
        assert stored == Counter(set(self.acknowledged))


def write_pairs(path, count):
    rows = (f"{n},Text number {n} {'is long ' * 20},Hypothesis {n},yes\n" for n in range(count))
    path.write_text("id,text,hypothesis,gold\n" + "".join(rows))
    return path
