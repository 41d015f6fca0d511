"""Loads a backup into a new data folder, through a server that nobody else can reach."""

import contextlib
import json
import os
import shutil
import subprocess
import sys
import time
import uuid
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import IO, cast

import pymysql

from platform_agent.backups.restore import stream

from .backup import EVENTS
from .group import CONFIG, FAILURES, Connection, logins, quoted, run
from .state import ACCOUNT

_SOCKET = "/tmp/restore.sock"
_OVERRIDES = (
    f"--socket={_SOCKET}",
    "--pid-file=/tmp/restore.pid",
    "--skip-networking",
    "--skip-log-bin",
    "--super-read-only=OFF",
    "--read-only=OFF",
    "--event-scheduler=OFF",
    "--performance-schema=OFF",  # Leaves its memory to large rows.
    "--innodb-flush-log-at-trx-commit=0",  # The folder counts only after a clean shutdown.
    # The backup may hold what was made under other settings, or with a session's own.
    "--max-allowed-packet=1G",
    "--sql-require-primary-key=OFF",
    "--disabled-storage-engines=",
    "--innodb-strict-mode=OFF",
    "--wait-timeout=31536000",
    "--net-read-timeout=3600",
)


def load(draft: Path, given: Mapping[str, str]) -> None:
    try:
        with _private_server(draft, given["secret.internalPassword"]) as server:
            with stream(given) as dump:
                enabled = _enabled_events(dump.readline())
                _apply(dump, given["secret.internalPassword"])
            _set_events(server, enabled)
            _take_accounts_over(server, given)
            # One transaction that is in no binary log. It tells this volume from the empty ones, so the group starts
            # here, and the others can only clone. It is the same each time, in case this volume is lost early.
            run(server, "SET GLOBAL gtid_purged = %s", f"{uuid.uuid5(uuid.NAMESPACE_URL, given['restore.folder'])}:1")
    except (*FAILURES, ValueError) as error:
        sys.exit(f"moorage: cannot restore: {error}")


@contextlib.contextmanager
def _private_server(draft: Path, password: str) -> Iterator[Connection]:
    Path(f"{_SOCKET}.lock").unlink(missing_ok=True)
    process = subprocess.Popen(["mysqld", f"--defaults-file={CONFIG}", f"--datadir={draft}", *_OVERRIDES])
    try:
        server = None
        while server is None and process.poll() is None:
            time.sleep(0.2)
            with contextlib.suppress(*FAILURES):
                server = pymysql.connect(unix_socket=_SOCKET, user=ACCOUNT, password=password, autocommit=True)
        if server:
            with server:
                yield server
            process.terminate()
        if process.wait() or server is None:
            raise OSError(f"the server ended with exit code {process.returncode}")
    finally:
        process.kill()


def _enabled_events(line: bytes) -> set[tuple[str, str]]:
    if not line.startswith(EVENTS):
        raise ValueError("this is not a backup of MySQL")
    return {(schema, name) for schema, name in json.loads(line.removeprefix(EVENTS))}


def _apply(dump: IO[bytes], password: str) -> None:
    # In binary mode, the client takes nothing in the dump for a command of its own, such as a shell escape.
    options = ["--no-defaults", f"--socket={_SOCKET}", f"--user={ACCOUNT}", "--binary-mode", "--max-allowed-packet=1G"]
    client = subprocess.Popen(
        ["mysql", *options], stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, env=os.environ | {"MYSQL_PWD": password}
    )
    with contextlib.suppress(BrokenPipeError), cast("IO[bytes]", client.stdin) as statements:
        shutil.copyfileobj(dump, statements)
    if client.wait():
        raise ValueError("the server did not take the dump, for the reason above")


def _set_events(server: Connection, enabled: set[tuple[str, str]]) -> None:
    events = run(server, "SELECT event_schema, event_name, definer, status FROM information_schema.events")
    for schema, name, definer, status in events:
        switch = "ENABLE" if (schema, name) in enabled else "DISABLE"
        if status != f"{switch}D":
            user, _, host = definer.rpartition("@")  # Unless it is named, the event would become ours.
            run(server, f"ALTER DEFINER = {quoted(user)}@{quoted(host)} EVENT {quoted(schema)}.{quoted(name)} {switch}")


def _take_accounts_over(server: Connection, given: Mapping[str, str]) -> None:
    """The dump has replaced the grant tables, so these two have the passwords of the cluster that it came from."""
    run(server, "FLUSH PRIVILEGES")
    for name, password in logins(given).items():
        run(server, "CREATE USER IF NOT EXISTS %s@'%%'", name)
        run(server, "ALTER USER %s@'%%' IDENTIFIED BY %s ACCOUNT UNLOCK", name, password)
        run(server, "ALTER USER %s@'%%' DISCARD OLD PASSWORD", name)
        run(server, "GRANT ALL ON *.* TO %s@'%%' WITH GRANT OPTION", name)
