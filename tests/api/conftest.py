import secrets

import httpx
import pytest

from tests.api.harness import Cluster, ok
from tests.support.waiting import eventually


@pytest.fixture(scope="module")
def home(sandbox, admin):
    """A project that one module's tests share."""
    eventually(lambda: admin.get("/engines/redis").is_success)
    name = f"test-{secrets.token_hex(4)}"
    ok(admin.put(f"/projects/{name}", json={}), 201)
    yield name
    sandbox.kubectl("delete", "namespace", name, "--wait=false")


@pytest.fixture
def cluster(admin, home):
    """Paused from the start, so that it has revisions, and no pod to wait for."""
    return Cluster(admin, home).create(paused=True)


@pytest.fixture
def stranger(sandbox):
    with httpx.Client(base_url=sandbox.url, timeout=30) as client:
        yield client
