import os

import pytest
from hypothesis import settings

from tests.server import Server
from tests.shared import ROOT, SHARED

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One real server for the whole run. Each test makes a project of its own in it."""
    language = {
        "BLINDPAIR_STANZA_DIR": str(SHARED / "language/stanza-tiny"),
        "BLINDPAIR_WORDNET_DIR": str(SHARED / "language/wordnets"),
        "BLINDPAIR_CACHE_DIR": os.environ.get("BLINDPAIR_CACHE_DIR", str(ROOT / ".cache")),
    }
    with Server(tmp_path_factory.mktemp("server"), env=language) as running:
        yield running


@pytest.fixture(scope="session")
def researcher(server):
    """An API client of `server`, signed in as its first researcher."""
    return server.first_researcher()
