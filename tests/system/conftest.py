"""Whole installations, as real processes."""

import pytest

from tests.services import Postgres
from tests.system.deployment import Deployment


@pytest.fixture(scope="module")
def postgres():
    with Postgres() as running:
        yield running


@pytest.fixture(scope="module")
def lab(postgres, tmp_path_factory):
    with Deployment(postgres, tmp_path_factory.mktemp("lab")) as running:
        yield running
