import asyncio
import secrets

import pytest

from platform_core.bus import Announcer, Listener
from tests.kube.harness import running


async def test_an_announcement_wakes_the_listener_and_nothing_else_does(sandbox):
    channel = secrets.token_hex(8)
    announcer, listener = Announcer(sandbox.redis_url, channel), Listener(sandbox.redis_url, channel)
    async with running(announcer.run()), running(listener.run()), asyncio.timeout(30):
        await listener.wait(timeout=3600)
        assert listener.connected
        woken = asyncio.create_task(listener.wait(timeout=3600))
        await asyncio.wait([woken], timeout=0.2)
        assert not woken.done()
        announcer.announce(1)
        await woken


@pytest.mark.parametrize("end", [Announcer, Listener])
async def test_either_end_stops_whenever_it_is_cancelled(sandbox, end):
    for turns in range(100):
        instance = end(sandbox.redis_url, "unheard")
        if end is Announcer:
            instance.announce(1)
        task = asyncio.create_task(instance.run())
        for _ in range(turns):
            await asyncio.sleep(0)
        task.cancel()
        await asyncio.wait([task], timeout=10)
        assert task.cancelled(), f"a cancellation after {turns} turns of the loop was lost"
