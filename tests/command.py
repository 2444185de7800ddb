"""Runs the real command line in a process of its own."""

import os
import subprocess
import sys

from tests.shared import ROOT


def blindpair(*arguments, env=None, timeout=600):
    return subprocess.run(
        [sys.executable, "-m", "blindpair", *map(str, arguments)],
        cwd=ROOT,
        env=os.environ | (env or {}),
        capture_output=True,
        encoding="utf-8",
        timeout=timeout,
        check=False,
    )
