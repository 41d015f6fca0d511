"""Prints how many batches of Distributed tables are unsent, of those from before the list of servers last changed."""

import contextlib

from . import layout, server

_RELOAD_SECONDS = 5


def main() -> None:
    changed, older = (layout.CONFIG / layout.SERVERS).stat().st_mtime + _RELOAD_SECONDS, 0
    for batch in server.unsent():
        with contextlib.suppress(FileNotFoundError):
            older += batch.stat().st_mtime <= changed
    print(older)


if __name__ == "__main__":
    main()
