import httpx2
import pytest


def token_of(client):
    return client.headers["Authorization"].removeprefix("Bearer ")


def judge0_client(server, account):
    headers = {"X-Auth-Token": token_of(account)}
    return httpx2.Client(base_url=f"{server.url}/judge0", headers=headers, timeout=120, trust_env=False)


@pytest.fixture(autouse=True)
def no_proxy(monkeypatch):
    """The official clients follow the environment's proxy, which has no way to a test's server."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")


@pytest.fixture
def api(server, user):
    with judge0_client(server, user) as client:
        yield client
