"""What the stream, the terminal and followed logs share."""

import asyncio
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any

from starlette.websockets import WebSocket, WebSocketDisconnect

SEND_SECONDS = 10.0


async def until_one_ends(*coroutines: Coroutine[Any, Any, object]) -> None:
    """Runs them side by side. The first to end stops the others, and its error, if any, is raised."""
    tasks = [asyncio.create_task(coroutine) for coroutine in coroutines]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
    for task in done:
        task.result()


async def send(socket: WebSocket, data: str | bytes) -> None:
    """uvicorn would wait for ever for a peer that has stopped reading."""
    async with asyncio.timeout(SEND_SECONDS):
        await (socket.send_text(data) if isinstance(data, str) else socket.send_bytes(data))


async def close(socket: WebSocket, code: int = 1000, reason: str = "") -> None:
    # Starlette raises RuntimeError if the peer has closed first.
    with suppress(TimeoutError, WebSocketDisconnect, RuntimeError):
        async with asyncio.timeout(SEND_SECONDS):
            await socket.close(code, reason)
