"""Before a stop: takes no more writes, passes on those that it holds for other shards, and lets its twins fetch."""

import contextlib
import time
from collections.abc import Callable, Mapping

from platform_agent.configini import values

from . import layout, server
from .layout import Place

PATIENCE_SECONDS = 60

_WRITES = "SELECT 1 FROM system.processes WHERE match(query, '(?i)^\\\\s*insert')"
_TABLES = "SELECT database, table FROM system.replicas WHERE NOT is_readonly"


def _until(deadline: float, holds: Callable[[], bool]) -> None:
    while not holds() and time.monotonic() < deadline:
        time.sleep(0.2)


def _name(escaped: str) -> str:
    """TabSeparated escapes as an identifier does, but for the backtick."""
    return "`{}`".format(escaped.replace("`", "\\`"))


def _let_fetch(given: Mapping[str, str], twin: str, deadline: float) -> None:
    for database, table in server.ask(given, _TABLES, host=twin, seconds=3):
        if (left := deadline - time.monotonic()) > 0:
            server.ask(given, f"SYSTEM SYNC REPLICA {_name(database)}.{_name(table)}", host=twin, seconds=left)


def main() -> None:
    given, began = values.load(), time.monotonic()
    layout.LEAVING.touch()
    with contextlib.suppress(*server.UNANSWERED):
        _until(began + 5, lambda: not layout.OPEN.exists())
        server.ask(given, "SYSTEM RELOAD CONFIG")
        _until(began + PATIENCE_SECONDS / 2, lambda: not server.ask(given, _WRITES) and not server.unsent())
    for twin in Place.of(given).twins:
        with contextlib.suppress(*server.UNANSWERED):
            _let_fetch(given, twin, began + PATIENCE_SECONDS)


if __name__ == "__main__":
    main()
