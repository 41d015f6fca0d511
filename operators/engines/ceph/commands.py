"""Sends Ceph's own commands, through the sidecar of any monitor that answers."""

import errno
import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import aiohttp

from operators.engines.ceph.definition import ADMIN_PORT, MON
from operators.runtime.contract import ASK_SECONDS, Context, EngineError

VERB_SECONDS = 15.0


@dataclass(frozen=True)
class Command:
    prefix: str
    arguments: dict[str, Any] = field(default_factory=dict)
    manager: bool = False
    """Whether the active manager answers it, and not the monitors."""
    input: str = field(default="", repr=False)
    """Secrets go here, since Ceph logs the arguments."""


@dataclass(frozen=True)
class Answer:
    code: int
    output: str = field(repr=False)
    message: str

    @property
    def ok(self) -> bool:
        return self.code == 0

    @property
    def late(self) -> bool:
        return self.code == -errno.ETIMEDOUT

    @property
    def value(self) -> Any:
        return json.loads(self.output) if self.output.strip() else None


class Rejected(EngineError):
    def __init__(self, command: Command, answer: Answer) -> None:
        super().__init__(f"{command.prefix}: {answer.message or errno.errorcode.get(-answer.code, answer.code)}")
        self.code = -answer.code


class Ceph:
    def __init__(self, context: Context) -> None:
        self._credentials = context.credentials
        self._monitors = [peer for peer in context.reachable if peer.pool == MON]

    async def ask_all(self, commands: Sequence[Command], seconds: float = ASK_SECONDS) -> list[Answer]:
        """Side by side. It raises only if no sidecar can be reached."""
        sent = [
            {
                "command": {"prefix": each.prefix, "format": "json", **each.arguments},
                "manager": each.manager,
                "input": each.input,
            }
            for each in commands
        ]
        login = {"Authorization": f"Bearer {self._credentials.internal_password}"}
        timeout = aiohttp.ClientTimeout(total=seconds + 1, connect=1)
        async with aiohttp.ClientSession(headers=login, timeout=timeout, raise_for_status=True) as session:
            while self._monitors:
                try:
                    url = self._monitors[0].url(ADMIN_PORT)
                    async with session.post(url, json={"seconds": seconds, "commands": sent}) as response:
                        return [Answer(**each) for each in await response.json()]
                except (aiohttp.ClientError, TimeoutError):
                    del self._monitors[0]
        raise EngineError("no monitor answers")

    async def send(self, command: Command) -> Answer:
        (answer,) = await self.ask_all([command], VERB_SECONDS)
        if not answer.ok:
            raise Rejected(command, answer)
        return answer

    async def read(self, prefix: str, **arguments: Any) -> Any:
        return (await self.send(Command(prefix, arguments))).value

    async def tell(self, prefix: str, **arguments: Any) -> None:
        await self.send(Command(prefix, arguments))
