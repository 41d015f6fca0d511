"""Prints a base backup of the primary, as one tar with all the WAL that it needs."""

import os
import subprocess
import sys
import time
from typing import Any

import psycopg
from psycopg.conninfo import make_conninfo

from platform_agent.backups.bucket import Bucket, BucketError
from platform_agent.backups.ship import CONTINUED, SILENCE_SECONDS
from platform_agent.configini import values

from . import accounts, pulse
from .archive import Archive
from .wal import Segment

_PATIENCE_SECONDS = 150
"""For the kubelet to tell the primary of the archive, and for the archive's next segment."""


def _ask(session: psycopg.Connection, query: str, *arguments: str) -> Any:
    return session.execute(query, arguments).fetchall()[0][0]


def _archives(session: psycopg.Connection, folder: str) -> bool:
    """Until the topology has reached the primary, it drops its segments."""
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while _ask(session, "SELECT pg_read_file(%s, true)", str(values.INPUTS / "topology/backup.log")) != folder:
        if time.monotonic() > deadline:
            return False
        time.sleep(1)
    return True


def _copy(session: psycopg.Connection, server: str) -> None:
    """A tar on stdout gets its WAL at the end, so a slot keeps that. It goes with the session, however this ends."""
    slot = f"moorage_backup_{session.info.backend_pid}"
    session.execute("SELECT pg_create_physical_replication_slot(%s, true, true)", [slot])
    options = ["--pgdata=-", "--format=tar", "--wal-method=fetch", "--checkpoint=fast", "--no-manifest"]
    if code := subprocess.call(["pg_basebackup", "--no-password", f"--dbname={server}", *options]):
        sys.exit(code)


def _goes_on(session: psycopg.Connection, archive: Archive, first: Segment) -> bool:
    """Whether the archive has all from the backup's start to past its end, and no failover can fork off before that."""
    last = Segment.at(first.timeline, end := pulse.end_segment(session))
    missing = {Segment(first.timeline, number) for number in range(first.number + 1, last.number + 1)}
    confirmed = """
        SELECT current_setting('synchronous_standby_names') = ''
            OR EXISTS (SELECT FROM pg_stat_replication WHERE sync_state = 'quorum' AND flush_lsn >= %s)
    """
    began = progressed = time.monotonic()
    while time.monotonic() < min(progressed + _PATIENCE_SECONDS, began + SILENCE_SECONDS / 2):
        time.sleep(1)
        if arrived := missing & archive.segments():
            missing, progressed = missing - arrived, time.monotonic()
        if not missing and _ask(session, confirmed, end):
            return True
    return False


def main() -> None:
    given = values.load()
    os.environ["PGPASSWORD"] = given["secret.internalPassword"]
    server = make_conninfo(
        host=given["member.host"], user=accounts.INTERNAL, connect_timeout=10, keepalives_idle=10, keepalives_interval=5
    )
    unhurried = "-c statement_timeout=0 -c transaction_timeout=0 -c idle_session_timeout=0"

    def connect() -> psycopg.Connection:
        return psycopg.connect(
            server, dbname="postgres", target_session_attrs="primary", options=unhurried, autocommit=True
        )

    try:
        with connect() as session:
            archives = bool(folder := given["backup.log"]) and _archives(session, folder)
            first = Segment.named(_ask(session, "SELECT pg_walfile_name(pg_current_wal_lsn())"))
            _copy(session, server)
    except psycopg.Error as error:
        sys.exit(f"{given['member.name']}: {error}")
    try:
        if archives and first:
            with connect() as session:
                if _goes_on(session, Archive(Bucket(), folder), first):
                    CONTINUED.touch()
    except (psycopg.Error, BucketError) as error:
        print(f"the backup is whole, but the archive was not seen to go on from it: {error}", file=sys.stderr)


if __name__ == "__main__":
    main()
