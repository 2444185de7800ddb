"""Runs pytest, with the arguments given, against a new PostgreSQL and Redis."""

import os
import shutil
import subprocess
import sys

from tests.services import Postgres, Redis, postgres_programs

if __name__ == "__main__":
    if not os.environ.get("CI") and not (postgres_programs() and shutil.which("redis-server")):
        print("Skipped the run on PostgreSQL and Redis: they are not installed.")
        sys.exit(0)
    with Postgres() as postgres, Redis() as redis:
        stack = {"TEST_DATABASE_URL": postgres.new_database(), "TEST_BROKER_URL": redis.url}
        sys.exit(
            subprocess.call([sys.executable, "-m", "pytest", *sys.argv[1:]], env=os.environ | stack)
        )
