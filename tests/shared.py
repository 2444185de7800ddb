"""What tests need from outside the checkout: public data, test models and system programs."""

import os
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
SHARED = ROOT.parent / "shared"


def require(present, name):
    """Skips without it, except in CI, where nothing may go untested."""
    if not present:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop(f"needs {name}")


def shared(relative):
    require((SHARED / relative).exists(), f"../shared/{relative}")
    return SHARED / relative
