"""The member's data folder, and what can be told from it while PostgreSQL is not running."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

VOLUME = Path("/data")
DATA = VOLUME / "pgdata"
_LED = VOLUME / "led-timeline"
"""Outside the data folder, so that no replica copies it."""


class History(NamedTuple):
    timeline: int
    """The latest that it has heard of; 0 for an empty volume."""
    led: int
    """The latest on which it was the primary; 0 if it never was."""


def history() -> History:
    if not (DATA / "global/pg_control").exists():
        return History(0, 0)
    timeline = max((int(file.stem, 16) for file in DATA.glob("pg_wal/????????.history")), default=1)
    return History(timeline, int(_LED.read_text()) if _LED.exists() else 0)


def note_lead() -> None:
    timeline, led = history()
    if led != timeline:
        with (draft := _LED.with_suffix(".new")).open("w") as file:
            file.write(str(timeline))
            file.flush()
            os.fsync(file.fileno())
        draft.replace(_LED)


def prepare() -> None:
    if not (DATA / "global/pg_control").exists():
        # A copy writes that file last, and Patroni would wait for ever on one that was broken off.
        if (DATA / "backup_label").exists():
            shutil.rmtree(DATA)
        _LED.unlink(missing_ok=True)
        return
    DATA.chmod(0o700)  # The kubelet may have opened it to the group, which PostgreSQL refuses.
    written = (DATA / "PG_VERSION").read_text().strip()
    running = subprocess.check_output(["postgres", "--version"], text=True).split()[2].partition(".")[0]
    if written != running:
        sys.exit(f"this volume holds data of PostgreSQL {written}, which {running} cannot read; choose a {written}.x")
