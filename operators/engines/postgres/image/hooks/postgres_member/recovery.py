"""Replays WAL into an unpacked backup: its own, and for a restore to a time the archive of its source."""

import re
import signal
import subprocess
import sys
import time
from collections.abc import Mapping
from datetime import UTC, datetime, timedelta
from pathlib import Path

from platform_agent.backups.bucket import Bucket

from . import settings, wal
from .archive import Archive

_ON_ITS_WAY = timedelta(seconds=100)
"""For so long, a time may be in the segment that a running source has yet to end and upload."""
_LIMITS = {
    "max_connections": "max_connections",
    "max_locks_per_transaction": "max_locks_per_xact",
    "max_prepared_transactions": "max_prepared_xacts",
}
"""What prepared transactions need room in, and the control file's names. Only a hot standby needs the other limits."""
_ALONE = {
    "listen_addresses": "",
    "hot_standby": "off",
    "archive_mode": "off",
    "autovacuum": "off",
    "max_logical_replication_workers": "0",
    "restart_after_crash": "off",
    "ident_file": "/dev/null",
    # The outcome is read from the log.
    "lc_messages": "C",
    "log_min_messages": "warning",
    "log_error_verbosity": "default",
    "log_line_prefix": "",
    "log_timezone": "UTC",
}


class Failed(Exception):
    pass


class _TooShort(Failed):
    pass


def recover(data: Path, given: Mapping[str, str]) -> None:
    """It leaves a database that was shut down cleanly, with all that was asked for."""
    server = _Server(data)
    if not given["restore.time"]:
        server.replay({})
        return
    (data / "recovery.signal").touch()
    options = {"restore_command": "/script/engine/unarchive %f %p", "recovery_target_action": "promote"}
    if given["restore.time"] == "latest":
        newest = max(Archive(Bucket(), given["restore.log"]).segments(), default=None)
        if newest is None:
            raise Failed(f"the archive {given['restore.log']} is empty; restore without a time")
        server.replay(options)
        # PostgreSQL takes the first segment that is missing for the end.
        if (end := wal.forks(data / "pg_wal")[-1]) < newest:
            raise Failed(f"the archive breaks off at {end}, though it has later segments. {server.reach}")
        return

    target = datetime.fromisoformat(given["restore.time"]).astimezone(UTC)
    while True:
        last_try = not timedelta(0) < target + _ON_ITS_WAY - datetime.now(UTC) < 2 * _ON_ITS_WAY
        try:
            server.replay(options | {"recovery_target_time": target.isoformat(" ")})
            return
        except _TooShort:
            if last_try:
                raise Failed(f"the archive does not reach {given['restore.time']}. {server.reach}") from None
        print("moorage: waiting for the archive to reach that time", file=sys.stderr, flush=True)
        time.sleep(10)


class _Server:
    def __init__(self, data: Path) -> None:
        self._data = data
        self._last_commit: datetime | None = None
        self._options = _ALONE | {"unix_socket_directories": str(data), "hba_file": str(data / "pg_hba.conf")}
        control = subprocess.run(["pg_controldata", data], capture_output=True, text=True)
        for name, short in _LIMITS.items():
            if not (had := re.search(rf"^{short} setting: +(\d+)", control.stdout, re.MULTILINE)):
                raise Failed(f"the backup holds no database: {control.stderr.strip()}")
            self._options[name] = str(max(int(had[1]), int(settings.configured(name))))

    @property
    def reach(self) -> str:
        if self._last_commit is None:
            return "It has no commit after this backup; restore without a time, or from a later backup"
        # A time is reached once a commit after it is seen.
        reached = (self._last_commit - timedelta(microseconds=1)).isoformat().replace("+00:00", "Z")
        return f"From this backup it reaches {reached}; give that time or an earlier one, or take a later backup"

    def replay(self, options: Mapping[str, str]) -> None:
        command = ["postgres", *settings.arguments(self._data, self._options | dict(options))]
        opened, causes = False, []
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, errors="replace") as postgres:
            for line in postgres.stderr or ():
                print(line, end="", file=sys.stderr, flush=True)
                if line.startswith("LOG:  database system is ready to accept connections"):
                    opened = True
                    postgres.send_signal(signal.SIGINT)
                elif commit := re.match("LOG:  last completed transaction was at log time (.*)", line):
                    self._last_commit = datetime.fromisoformat(commit[1])
                elif cause := re.match("(?:FATAL: |PANIC: |moorage:) (.*)", line):
                    causes.append(cause[1])
        if "recovery ended before configured recovery target was reached" in causes:
            raise _TooShort
        if postgres.returncode or not opened:
            raise Failed(causes[0] if causes else f"PostgreSQL ended with exit code {postgres.returncode}")
