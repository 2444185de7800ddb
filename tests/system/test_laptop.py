"""`blindpair serve` on SQLite: its faults, its backups, and the way to PostgreSQL."""

import json
import resource
import signal
import sqlite3
import stat
import zipfile
from contextlib import closing

import psycopg
import pytest

from tests.browser.steps import make_study, new_project
from tests.command import blindpair
from tests.server import PASSWORD, Client, Server, wait_for
from tests.services import free_port
from tests.system.labelling import Crowd, write_pairs


def tables_of(backup):
    with zipfile.ZipFile(backup) as archive:
        names = set(archive.namelist()) - {"manifest.json"}
        return {name: list(map(json.loads, archive.read(name).splitlines())) for name in names}


def test_kill_9_loses_no_acknowledged_answer_and_ctrl_c_stops_cleanly(tmp_path):
    port = free_port()
    server = Server(tmp_path, port=port)
    researcher = server.first_researcher()
    crowd = Crowd(researcher, make_study(researcher, tmp_path, pairs=20_000, scheme=1))
    crowd.wait_for_more()
    server.process.kill()
    server.process.wait()
    with Server(tmp_path, port=port) as again:
        crowd.wait_for_more()
        crowd.assert_nothing_lost_or_doubled()
        assert (server.url, again.setup_link) == (f"http://127.0.0.1:{port}", None)
        again.process.send_signal(signal.SIGINT)
        assert again.process.wait(60) == 0
        assert again.log.read_text().endswith("Stopped.\n")
    assert stat.S_IMODE((tmp_path / "data").stat().st_mode) & 0o077 == 0


def test_a_disk_that_fills_mid_import_shows_no_half_data_set(tmp_path):
    """A limit on the workers' file sizes makes their writes fail as on a full disk."""
    with Server(tmp_path, env={"BLINDPAIR_WORKER_TIMEOUT_SECONDS": "3"}) as server:
        researcher, file = server.first_researcher(), write_pairs(tmp_path / "many.csv", 40_000)
        project = new_project(researcher)
        wait_for(lambda: len(researcher.call("GET", "health/")["queues"]) == 2)
        status = blindpair("status", "--data-dir", tmp_path / "data").stdout
        workers = [int(line.split()[1].split("@")[0]) for line in status.splitlines()]
        upload = researcher.upload(project, file)
        with closing(sqlite3.connect(tmp_path / "data/blindpair.sqlite3")) as database:
            database.execute("PRAGMA wal_checkpoint(TRUNCATE)")

        def limit(size):
            for worker in workers:
                resource.prlimit(worker, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

        limit(file.stat().st_size + 500_000)
        body = {"uploads": [upload], "name": "Many", "language": "en"}
        job = researcher.call("POST", f"projects/{project}/pair-imports/", body)
        wait_for(lambda: "disk I/O error" in server.log.read_text())
        assert researcher.call("GET", f"projects/{project}/datasets/") == []
        limit(resource.RLIM_INFINITY)
        dataset = researcher.finish(job)["dataset"]
        assert researcher.call("GET", f"datasets/{dataset}/pairs/")["count"] == 40_000


@pytest.fixture(scope="module")
def backup(tmp_path_factory):
    """Of the demo and a study, made while people label."""
    folder = tmp_path_factory.mktemp("laptop")
    with Server(folder, "--demo") as server:
        researcher = server.first_researcher()
        for job in researcher.call("GET", "projects/1/jobs/")["results"]:
            researcher.finish(job)
        crowd = Crowd(researcher, make_study(researcher, folder, pairs=5000, scheme=1), size=1)
        crowd.wait_for_more()
        before = list(crowd.acknowledged)
        done = blindpair("backup", folder / "backup.zip", "--data-dir", folder / "data")
        crowd.assert_nothing_lost_or_doubled()
    assert done.returncode == 0, done.stderr
    kept = str(tables_of(folder / "backup.zip")["annotation_annotation.jsonl"])
    assert all(key in kept for key in before)
    return folder / "backup.zip"


def test_a_backup_moves_sqlite_to_postgresql_whole(backup, postgres, tmp_path):
    settings = {"BLINDPAIR_DATABASE_URL": postgres.new_database()}
    for arguments in (("restore", backup), ("backup", tmp_path / "again.zip")):
        done = blindpair(*arguments, "--data-dir", tmp_path / "data", env=settings)
        assert done.returncode == 0, done.stderr
    assert tables_of(tmp_path / "again.zip") == tables_of(backup)
    with Server(tmp_path, env=settings) as server:
        client = Client(server.url)
        client.call("POST", "session/", {"username": "researcher", "password": PASSWORD})
        assert client.finish(client.call("POST", "studies/1/agreement/", {}))["has_report"]


def test_restore_refuses_a_postgresql_database_that_something_is_connected_to(
    backup, postgres, tmp_path
):
    url = postgres.new_database()
    arguments = ("restore", backup, "--overwrite", "--data-dir", tmp_path)
    assert blindpair(*arguments, env={"BLINDPAIR_DATABASE_URL": url}).returncode == 0
    with psycopg.connect(url):
        assert "is running" in blindpair(*arguments, env={"BLINDPAIR_DATABASE_URL": url}).stderr


def test_restore_overwrites_nothing_silently(backup, tmp_path):
    def restore(file, *flags):
        return blindpair("restore", file, "--data-dir", tmp_path, *flags)

    assert restore(backup).returncode == 0
    assert "already holds" in restore(backup).stderr
    (tmp_path / "cut.zip").write_bytes(backup.read_bytes()[:-100])
    assert "damaged" in restore(tmp_path / "cut.zip", "--overwrite").stderr
    assert restore(backup, "--overwrite").returncode == 0
    (kept,) = tmp_path.glob("before-restore-*.zip")
    assert tables_of(kept) == tables_of(backup)
