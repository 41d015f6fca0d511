"""Asks a server, as the account that Moorage keeps for itself."""

import urllib.request
from collections.abc import Mapping
from http.client import HTTPException
from pathlib import Path

DATA = Path("/data/clickhouse")
OPERATOR, PEER = "moorage", "mpeer"
UNANSWERED = (OSError, HTTPException)

_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def ask(given: Mapping[str, str], query: str, *, host: str = "127.0.0.1", seconds: float = 5) -> list[list[str]]:
    """The rows, with their values escaped as in TabSeparated."""
    login = {"X-ClickHouse-User": OPERATOR, "X-ClickHouse-Key": given["secret.internalPassword"]}
    with _DIRECT.open(urllib.request.Request(f"http://{host}:8123/", query.encode(), login), timeout=seconds) as answer:
        return [line.split("\t") for line in answer.read().decode(errors="surrogateescape").split("\n")[:-1]]


def unsent() -> list[Path]:
    """The rows that Distributed tables have acknowledged here, and not yet passed on."""
    return [*DATA.glob("data/*/*/*@*/[0-9]*.bin"), *DATA.glob("data/*/*/shard*_*replica*/[0-9]*.bin")]
