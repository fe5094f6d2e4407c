import os

import pytest

from judge.languages import available_runtimes
from judge.scheduling.scheduler import open_scheduler
from tests.support import warm_start
from tests.support.postgres import Postgres, find_binaries

warm_start.is_allowed = True

# A test with one of these in its id repeats another on a second database, host or language.
_MATRIX = {"postgres", "no-namespaces", "pypy", "c", "java", "javascript", "go", "rust", "torch"}
# These files are all about other languages, or about hosts in trouble.
_MATRIX_FILES = {"java", "more_languages", "pythons", "launcher_shortcuts", "host_trouble"}


def pytest_collection_modifyitems(items):
    for item in items:
        choices = f"-{item.callspec.id}-" if hasattr(item, "callspec") else ""
        if (
            "postgres" in item.fixturenames
            or any(f"-{each}-" in choices for each in _MATRIX)
            or item.path.stem.removeprefix("test_") in _MATRIX_FILES
        ):
            item.add_marker("matrix")


def require(found, what):
    """CI installs everything, so there a missing program is a failure and never a skip."""
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not installed")
    return found


@pytest.fixture(scope="session")
def shared_languages(request):
    """The `languages` of a shared server. Only the matrix needs those whose self-tests are slow."""
    has_matrix = any(item.get_closest_marker("matrix") for item in request.session.items)
    return None if has_matrix else '["python-plain", "pypy", "python-science", "pytorch", "c", "cpp"]'


@pytest.fixture(scope="session")
def postgres():
    require(find_binaries(), "PostgreSQL")
    with Postgres() as running:
        yield running


@pytest.fixture(scope="session")
def scheduler():
    with open_scheduler(available_runtimes(), slots=2) as running:
        yield running
