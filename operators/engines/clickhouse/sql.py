"""Queries over ClickHouse's HTTP interface, as the account that Moorage keeps for itself."""

from typing import Any

import aiohttp

from operators.engines.clickhouse.definition import HTTP_PORT, OPERATOR
from operators.runtime.contract import Credentials, EngineError, Peer

MARK = "moorage"
"""An empty database. A server that has it has been given the cluster's tables, and has caught up."""
OWN_DATABASES = f"('system', 'information_schema', 'INFORMATION_SCHEMA', '{MARK}')"


class Refused(EngineError):
    """The server answered, with an error."""


async def run(peer: Peer, credentials: Credentials, statement: str, *, seconds: float) -> list[list[Any]]:
    """The rows, if it has any. A 64-bit number comes as text."""
    login = aiohttp.BasicAuth(OPERATOR, credentials.internal_password)
    try:
        async with (
            aiohttp.ClientSession(auth=login, timeout=aiohttp.ClientTimeout(total=seconds)) as session,
            session.post(
                peer.url(HTTP_PORT), params={"default_format": "JSONCompact"}, data=statement.encode()
            ) as answer,
        ):
            if not answer.ok:
                said = credentials.masked(await answer.text(errors="replace"))
                raise Refused(f"{peer.name} says: {said.strip()[:400]}")
            rows: list[list[Any]] = (await answer.json(content_type=None) or {}).get("data", [])
    except (aiohttp.ClientError, TimeoutError, ValueError) as error:
        raise EngineError(f"{peer.name} does not answer: {type(error).__name__}") from error
    return rows


def name(*parts: str) -> str:
    return ".".join("`{}`".format(part.replace("\\", "\\\\").replace("`", "\\`")) for part in parts)
