import httpx2
import pytest
from playwright.sync_api import expect, sync_playwright

from tests.app.web.browsing import CLASSROOM_HOST, Browsing
from tests.conftest import require
from tests.support.prerequisites import find_chromium
from tests.support.server import Server

_TIMEOUT_MS = 30_000
_FLAGS = [
    *("--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"),
    *("--no-proxy-server", f"--host-resolver-rules=MAP {CLASSROOM_HOST} 127.0.0.1"),
]


@pytest.fixture(scope="session")
def server(tmp_path_factory, shared_languages):
    with Server(tmp_path_factory.mktemp("web"), languages=shared_languages) as running:
        yield running


@pytest.fixture(scope="session")
def slug(server):
    """The API's fixture of this name may already hold a problem of another server."""
    return server.add_problem()


@pytest.fixture(scope="package")
def chromium():
    """Not for the whole session: Playwright keeps an event loop running, which other tests cannot share."""
    path = require(find_chromium(), "Chromium")
    expect.set_options(timeout=_TIMEOUT_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=_FLAGS)


@pytest.fixture
def browsing(chromium, server):
    """Fails the test on any error in the console, which is also where the security policy reports."""
    browsing = Browsing(chromium, server)
    yield browsing
    browsing.close()
    assert browsing.errors == []


@pytest.fixture
def web(server):
    """A browser that runs no scripts."""
    with httpx2.Client(
        base_url=server.url, headers={"Accept": "text/html"}, timeout=60, verify=False, trust_env=False
    ) as client:
        yield client
