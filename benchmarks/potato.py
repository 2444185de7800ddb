"""Potato, on the same pairs and labels."""

import contextlib
import json
import re
import subprocess
import uuid
from collections.abc import Callable, Iterator
from pathlib import Path

import requests

from analysis.schemes.builtin import PHENOMENA
from benchmarks.studies import TEXT
from tests.server import wait_for
from tests.services import free_port, is_listening

Cycle = Callable[[], None]


def _configure(folder: Path, pairs: int) -> None:
    rows = ({"id": str(n), "text": f"{n}. {TEXT} It was put off."} for n in range(pairs))
    (folder / "pairs.jsonl").write_text("\n".join(map(json.dumps, rows)))
    schemes = [
        {
            "annotation_type": "multiselect",
            "name": q.key,
            "description": q.name,
            "labels": q.label_keys,
        }
        for q in PHENOMENA.questions
    ]
    config = {
        "annotation_task_name": "Benchmark",
        "task_dir": ".",
        "output_annotation_dir": "output",
        "data_files": ["pairs.jsonl"],
        "item_properties": {"id_key": "id", "text_key": "text"},
        "user_config": {"allow_all_users": True},
        "annotation_schemes": schemes,
        "num_annotators_per_item": 2,
    }
    (folder / "config.yaml").write_text(json.dumps(config))


def _annotator(url: str) -> Cycle:
    client = requests.Session()
    client.trust_env = False
    account = {"email": uuid.uuid4().hex, "pass": "a long test password"}
    client.post(f"{url}/register", account | {"action": "signup"})
    client.post(f"{url}/auth", account | {"action": "login"})

    def shown(response: requests.Response) -> str:
        response.raise_for_status()
        field = re.search(r'<input[^>]*name="instance_id"[^>]*>', response.text)
        return re.findall(r'value="([^"]*)"', field[0] if field else "")[0]

    item = shown(client.get(f"{url}/annotate"))

    def cycle() -> None:
        nonlocal item
        ticks = {
            "knowledge-domains:cause": "cause",
            "negative-phenomena:missing-argument": "missing-argument",
        }
        body = {"instance_id": item, "annotations": ticks, "span_annotations": []}
        client.post(f"{url}/updateinstance", json=body).raise_for_status()
        item, done = (
            shown(
                client.post(
                    f"{url}/annotate", json={"action": "next_instance", "instance_id": item}
                )
            ),
            item,
        )
        if item == done:
            raise requests.RequestException("Potato gave the same pair again.")

    return cycle


@contextlib.contextmanager
def potato(program: str, folder: Path, pairs: int) -> Iterator[Callable[[], Cycle]]:
    """Gives a function that signs up one more annotator."""
    folder.mkdir()
    _configure(folder, pairs)
    port = free_port()
    command = [program, "start", "config.yaml", "--host", "127.0.0.1", "-p", str(port)]
    with (folder / "log").open("w") as log:
        process = subprocess.Popen(command, cwd=folder, stdout=log, stderr=log)
    try:
        wait_for(lambda: is_listening(port) or process.poll() is not None)
        if process.returncode is not None:
            raise RuntimeError((folder / "log").read_text())
        yield lambda: _annotator(f"http://127.0.0.1:{port}")
    finally:
        process.kill()
