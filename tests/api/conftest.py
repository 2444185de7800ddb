import pytest

from tests import factories


@pytest.fixture(autouse=True)
def _database(db):
    pass


@pytest.fixture
def project(db):
    return factories.make_project()


@pytest.fixture
def owner(project):
    """An API client signed in as the project's researcher."""
    return factories.client_of(factories.researcher_of(project))


@pytest.fixture
def dataset(project):
    return factories.make_dataset(project)
