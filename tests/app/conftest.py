from contextlib import ExitStack

import pytest

from tests.support.installation import Installation

DATABASES = ["sqlite", "postgres"]


def _database_url(request):
    return request.getfixturevalue("postgres").new_database() if request.param == "postgres" else None


@pytest.fixture(scope="session")
def shared_servers():
    """By database. pytest ends a fixture at each change of its parameter, and a start takes seconds."""
    with ExitStack() as stack:
        yield stack, {}


@pytest.fixture(scope="session", params=DATABASES)
def server(request, tmp_path_factory, shared_servers, shared_languages):
    """Shared, so each test brings its own users and problems. On PostgreSQL a worker does the judging."""
    stack, running = shared_servers
    if request.param not in running:
        installation = Installation(stack, tmp_path_factory.mktemp("shared"), _database_url(request))
        running[request.param] = installation.serve_and_judge(languages=shared_languages)
    yield running[request.param]
    running[request.param].close_other_clients()


@pytest.fixture
def user(server):
    return server.register()


@pytest.fixture(scope="session")
def slug(server):
    """The sum problem, for tests that neither change it nor count its submissions."""
    return server.add_problem()


@pytest.fixture(params=DATABASES)
def installation(request, tmp_path):
    """An empty database of the test's own."""
    with ExitStack() as stack:
        yield Installation(stack, tmp_path, _database_url(request))


@pytest.fixture
def embedded(tmp_path):
    with ExitStack() as stack:
        yield Installation(stack, tmp_path)


@pytest.fixture
def cluster(postgres, tmp_path):
    with ExitStack() as stack:
        yield Installation(stack, tmp_path, postgres.new_database())
