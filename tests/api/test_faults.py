"""What no running server can be made to do at will."""

import asyncio

import httpx
import pytest
from prometheus_client import REGISTRY

from platform_api.app import create_app
from platform_api.members import inside
from platform_core.kube.errors import KubeError
from tests.api.harness import problem


async def test_a_fault_of_ours_is_a_problem_document_with_our_headers_and_is_counted():
    def counted():
        return REGISTRY.get_sample_value("moorage_api_request_seconds_count", {"operation": "readyz", "status": "500"})

    before = counted() or 0
    async with httpx.AsyncClient(transport=httpx.ASGITransport(create_app(None)), base_url="http://api") as client:
        response = await client.get("/readyz")  # It has no backends to ask.
    problem(response, 500, says="its log has the cause")
    assert (response.headers["x-content-type-options"], counted()) == ("nosniff", before + 1)


async def test_a_shell_that_stays_silent_ends_the_terminal_with_the_cause(monkeypatch):
    monkeypatch.setattr(inside, "COMMAND_SECONDS", 0.01)
    with pytest.raises(KubeError, match="started no shell within"):
        await inside._greeting(asyncio.StreamReader())
