"""Schemathesis sends every route what its schema allows, and what it does not."""

import subprocess
import sys
from pathlib import Path

from tests.server import Server

# These would end the fuzzer's own access, or start minutes of work for each example.
SPARED = "/(session|password|tokens|trash|members)/|/(ecnu|detection|phenomena|repeat)/$"
IDS = ("project", "dataset", "study", "survey", "scheme", "job", "pair", "item", "participant")


def test_no_request_causes_a_server_error(tmp_path):
    with Server(tmp_path, "--demo") as server:
        researcher = server.first_researcher()
        researcher.call("POST", "adjudication/studies/1/")
        token = researcher.call("POST", "account/tokens/", {"name": "fuzzer"})["secret"]
        known = "".join(f'"path.{name}_id" = 1\n' for name in IDS)
        (tmp_path / "schemathesis.toml").write_text(f"[parameters]\n{known}")
        options = (
            "--checks not_a_server_error --phases fuzzing --max-examples 12 --seed 1 --no-color"
        )
        done = subprocess.run(
            [
                Path(sys.executable).with_name("schemathesis"),
                *("run", f"{server.url}/api/v1/schema/", *options.split()),
                *("--header", f"Authorization: Bearer {token}", "--exclude-path-regex", SPARED),
                *("--suppress-health-check", "all", "--generation-database", "none"),
            ],
            cwd=tmp_path,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stdout[-6000:] + done.stderr
        assert researcher.call("GET", "projects/1/events/")["count"] > 10
        assert "Traceback" not in server.log.read_text()
