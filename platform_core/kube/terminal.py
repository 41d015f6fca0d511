"""A process in a container, over Kubernetes' channel protocol: each message begins with its channel's number."""

import asyncio
from collections.abc import AsyncIterator
from dataclasses import dataclass

import aiohttp
import orjson

from platform_core.kube.errors import KubeError, Unavailable
from platform_core.kube.kinds import Json
from platform_core.kube.transport import reaching_kubernetes

PROTOCOL = "v5.channel.k8s.io"  # The first that can close stdin; served since Kubernetes 1.30.
STDIN, STDOUT, STDERR, STATUS, RESIZE, CLOSE = 0, 1, 2, 3, 4, 255
SEND_SECONDS = 10.0
SEND_BYTES = 32 * 1024
MAX_OUTPUT_BYTES = 16 * 1024 * 1024


@dataclass(frozen=True, slots=True)
class ExecResult:
    code: int
    stdout: bytes
    stderr: bytes


class Terminal:
    def __init__(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        self._socket = socket
        self.exit_code: int | None = None
        """Set once `output` has ended."""

    async def write(self, data: bytes) -> None:
        for start in range(0, len(data), SEND_BYTES):
            await self._send(STDIN, data[start : start + SEND_BYTES])

    async def resize(self, columns: int, rows: int) -> None:
        await self._send(RESIZE, orjson.dumps({"Width": columns, "Height": rows}))

    async def output(self) -> AsyncIterator[bytes]:
        """What the process prints, until it exits."""
        async for _, data in self._receive():
            yield data

    async def communicate(self, stdin: bytes | None) -> ExecResult:
        """Feeds the process while reading from it, since it may fill its output before it has read its input."""
        printed = {STDOUT: bytearray(), STDERR: bytearray()}
        feeding = asyncio.create_task(self._feed(stdin))
        try:
            async for channel, data in self._receive():
                printed[channel] += data
                if len(printed[channel]) > MAX_OUTPUT_BYTES:
                    raise KubeError(0, "TooMuchOutput", f"the command printed more than {MAX_OUTPUT_BYTES} bytes")
        finally:
            # A process may exit without reading its input. Its exit status tells, not the failed send.
            feeding.cancel()
            await asyncio.gather(feeding, return_exceptions=True)
        assert self.exit_code is not None
        return ExecResult(self.exit_code, bytes(printed[STDOUT]), bytes(printed[STDERR]))

    async def _feed(self, stdin: bytes | None) -> None:
        if stdin is not None:
            await self.write(stdin)
            await self._send(CLOSE, bytes([STDIN]))

    async def _send(self, channel: int, data: bytes) -> None:
        with reaching_kubernetes():
            async with asyncio.timeout(SEND_SECONDS):
                await self._socket.send_bytes(bytes([channel]) + data)

    async def _receive(self) -> AsyncIterator[tuple[int, bytes]]:
        status = b""
        with reaching_kubernetes():
            async for message in self._socket:
                if message.type is not aiohttp.WSMsgType.BINARY or len(message.data) < 2:
                    continue
                if message.data[0] == STATUS:
                    status += message.data[1:]
                elif message.data[0] in (STDOUT, STDERR):
                    yield message.data[0], message.data[1:]
        if not status:
            raise Unavailable(0, "Disconnected", "the connection to the container broke before the command ended")
        self.exit_code = _exit_code(orjson.loads(status))


def _exit_code(status: Json) -> int:
    if status.get("status") == "Success":
        return 0
    for cause in status.get("details", {}).get("causes", ()):
        if cause.get("reason") == "ExitCode":
            return int(cause["message"])
    raise KubeError(status.get("code", 0), status.get("reason", ""), status.get("message", "the command did not start"))
