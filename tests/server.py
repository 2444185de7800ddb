"""A real `blindpair serve`, with its workers, and a client for it."""

import os
import re
import signal
import subprocess
import sys
import time
import uuid

import requests

from tests.shared import ROOT

PASSWORD = "a long test password"


def wait_for(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.1)
    return found


def clean_environment(**settings):
    kept = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("BLINDPAIR_DATA", "BLINDPAIR_BROKER", "DJANGO_"))
    }
    return kept | settings


class Client(requests.Session):
    """Takes paths below /api/v1/ and sends the CSRF token, as the front end does."""

    def __init__(self, url):
        super().__init__()
        self.url = url
        self.trust_env = False
        self.get("session/")

    def request(self, method, url, **options):
        self.headers["X-CSRFToken"] = self.cookies.get("csrftoken", "")
        return super().request(method, f"{self.url}/api/v1/{url}", **{"timeout": 120} | options)

    def call(self, method, path, body=None):
        response = self.request(method, path, json=body)
        assert response.ok, response.text
        return response.json() if response.content else None

    def join(self, link, username):
        body = {"username": username, "password": PASSWORD}
        self.user = self.call("POST", f"links/{link.rsplit('/', 1)[1]}/", body)["user"]
        return self

    def invite(self, project_id, role="annotator", study=None):
        """A new, signed-in member."""
        link = self.call(
            "POST", f"projects/{project_id}/invitations/", {"role": role, "study": study}
        )
        return Client(self.url).join(link["url"], f"{role}-{uuid.uuid4().hex[:8]}")

    def upload(self, project_id, path):
        announced = {"name": path.name, "size": path.stat().st_size}
        upload = self.call("POST", f"projects/{project_id}/uploads/", announced)
        with path.open("rb") as file:
            for number, part in enumerate(iter(lambda: file.read(upload["part_bytes"]), b"")):
                self.put(f"uploads/{upload['id']}/parts/{number}/", data=part).raise_for_status()
        return upload["id"]

    def start_import(self, noun, project_id, paths, name, language="en", **options):
        uploads = [self.upload(project_id, path) for path in paths]
        body = {"uploads": uploads, "name": name, "language": language, "options": options}
        return self.call("POST", f"projects/{project_id}/{noun}-imports/", body)

    def import_pairs(self, *arguments, **options):
        return self.finish(self.start_import("pair", *arguments, **options))["dataset"]

    def import_labels(self, *arguments, **options):
        return self.finish(self.start_import("label", *arguments, **options))["outcome"]["study"]

    def finish(self, job):
        finished = self.wait_for_job(job)
        assert finished["state"] == "done", finished["error"]
        return finished

    def wait_for_job(self, job, seconds=300):
        def finished():
            found = self.call("GET", f"jobs/{job['id']}/")
            return found["finished_at"] and found

        return wait_for(finished, seconds)


class Server:
    def __init__(
        self, folder, *arguments, port=0, env=None, program=(sys.executable, "-m", "blindpair")
    ):
        self.folder = folder
        self.log = folder / f"serve-{uuid.uuid4().hex[:8]}.log"
        self.env = clean_environment(BLINDPAIR_DATA_DIR=str(folder / "data"), **(env or {}))
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [*program, "serve", "--port", str(port), *arguments],
                cwd=ROOT if program[0] == sys.executable else folder,
                env=self.env,
                stdout=log,
                stderr=subprocess.STDOUT,
            )
        wait_for(lambda: "Ctrl-C" in self.log.read_text() or self.process.poll() is not None)
        printed = self.log.read_text()
        assert "Ctrl-C" in printed, printed
        self.url = re.search(r"running at (\S+)", printed)[1]
        self.setup_link = next(iter(re.findall(r"\S+/join/\S+", printed)), None)

    def first_researcher(self):
        return Client(self.url).join(self.setup_link, "researcher")

    def run_python(self, code):
        """Run code against this server's database, for set-up that the API would make slow."""
        prelude = "from blindpair.installation import start_django; start_django()\n"
        done = subprocess.run(
            [sys.executable, "-c", prelude + code],
            cwd=ROOT,
            env=self.env,
            capture_output=True,
            text=True,
            check=False,
        )
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def stop(self):
        self.process.send_signal(signal.SIGTERM)
        return self.process.wait(60)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()
