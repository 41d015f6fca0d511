"""What the tests of the client and of the watchdog share."""

import asyncio
from contextlib import asynccontextmanager

import pytest

from platform_core.kube.client import KubeClient
from tests.kube.proxies import kube_proxy


@asynccontextmanager
async def running(coroutine):
    """Keeps it as a task, which must not end by itself."""
    task = asyncio.create_task(coroutine)
    try:
        yield task
    finally:
        task.cancel()
        await asyncio.wait([task])
        if not task.cancelled():
            pytest.fail(f"the task ended by itself, with {task.result()!r}")


@pytest.fixture
async def kube(sandbox):
    async with KubeClient.connect(sandbox.kubeconfig, "tests") as client:
        yield client


@pytest.fixture
async def proxy(sandbox, tmp_path):
    async with kube_proxy(sandbox.kubeconfig, tmp_path) as started:
        yield started
