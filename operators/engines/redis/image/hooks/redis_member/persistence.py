"""Keeps the data when `appendonly` or the version changes between two starts.

Redis reads only the kind of file that is switched on. Left alone, it would start empty when the log is first switched
on, and from a stale log when that is switched on again.
"""

import glob
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager
from pathlib import Path
from typing import IO

from platform_agent.configini.formats import FORMATS
from platform_agent.configini.render import decode

from .group import DATA, HOLDS_DATA, Group, say

CONFIG = Path("/config/redis.conf")


def check_format(group: Group, primary: str) -> None:
    """An older Redis cannot read a newer one's files. A canary that is rolled back fetches the primary's instead."""
    record = DATA / "version"
    said = subprocess.run(["redis-server", "--version"], capture_output=True, text=True, check=True).stdout
    running = re.findall(r" v=(\d+\.\d+)", said)[0]
    written = (record.read_text() if record.exists() else "") or None
    if written and [*map(int, written.split("."))] > [*map(int, running.split("."))]:
        if primary == group.me or not group.is_primary(primary):
            sys.exit(f"moorage: Redis {running} cannot read the files of {written}, and no primary is there to copy")
        say(f"Redis {running} cannot read the files of {written}, so it copies the data from {primary}")
        HOLDS_DATA.unlink(missing_ok=True)
        _remove_files(DATA)
    if written != running:
        record.write_text(running)


def install_snapshot(backup: AbstractContextManager[IO[bytes]], data: Path = DATA) -> None:
    """Makes it all that the volume holds. `prepare_files` then begins the log with it, if that is switched on."""
    draft = data / "restoring.rdb"
    _remove_files(data)
    with backup as content, draft.open("wb") as file:
        shutil.copyfileobj(content, file)
        file.flush()
        os.fsync(file.fileno())
    draft.rename(data / "dump.rdb")
    folder = os.open(data, os.O_RDONLY)
    os.fsync(folder)  # Before the mark that the volume holds the data.
    os.close(folder)


def _remove_files(data: Path) -> None:
    shutil.rmtree(data / "appendonlydir", ignore_errors=True)
    for name in ("dump.rdb", "appendonly.aof"):
        (data / name).unlink(missing_ok=True)


def prepare_files(config: Path = CONFIG, data: Path = DATA) -> list[str]:
    """Returns further arguments for the server."""
    snapshot, log, single_log = data / "dump.rdb", data / "appendonlydir", data / "appendonly.aof"
    logged = [path for path in (*log.glob("*"), single_log) if path.is_file()]
    if ["no", *_values(config, "appendonly")][-1].lower() != "no":
        if snapshot.exists() and not logged:
            say("the append-only log is new, and begins with the snapshot")
            os.link(snapshot, single_log)  # Redis takes a lone file of this name as the base of its log.
    elif logged:
        if not snapshot.exists() or snapshot.stat().st_mtime + 1 < max(path.stat().st_mtime for path in logged):
            say("the append-only log is newer than the snapshot, so it stays on until the next restart")
            return ["--appendonly", "yes"]
        # One rename, so that a crash leaves either the whole log or none.
        retired = data / "retired-log"
        shutil.rmtree(retired, ignore_errors=True)
        single_log.unlink(missing_ok=True)
        if log.exists():
            shutil.rmtree(log.rename(retired))
    return []


def _values(path: Path, key: str) -> Iterator[str]:
    syntax = FORMATS["redis"]
    for setting in syntax.settings(syntax.split(decode(path.read_bytes())), str(path)):
        if setting.key == key:
            yield setting.value
        elif setting.key == syntax.include:
            for included in sorted(glob.glob(setting.value)):  # noqa: PTH207 - the pattern is absolute.
                yield from _values(Path(included), key)
