"""While WAL is archived, the primary ends a segment every minute, with a commit in it.

That bounds what the archive lacks, as `archive_timeout` would, but costs a cluster without backups nothing. And only
a later commit tells a recovery that it has reached its time, also if the database was idle then.
"""

import logging
import threading
import time
from collections.abc import Callable

import psycopg

from platform_agent.configini import values

from . import accounts, wal
from .volume import DATA

EVERY_SECONDS = 60
_LOOK_SECONDS = 5

log = logging.getLogger(__name__)


def end_segment(session: psycopg.Connection) -> str:
    """Returns the position of that segment's last byte."""
    session.execute("SELECT pg_current_xact_id()")  # It writes nothing but its commit, which waits for no replica.
    return str(session.execute("SELECT pg_switch_wal() - 1").fetchall()[0][0])


class Pulse(threading.Thread):
    state: str | None = None
    """Of this member's archiving, for the operator. None while that is off."""

    def __init__(self, is_primary: Callable[[], bool]) -> None:
        super().__init__(daemon=True)
        self._is_primary = is_primary
        self._due = 0.0

    def run(self) -> None:
        while True:
            try:
                self._look()
            except (psycopg.Error, OSError) as error:
                log.warning("cannot end the WAL segment, and will try again: %s", error)
            time.sleep(_LOOK_SECONDS)

    def _look(self) -> None:
        if not values.load().get("backup.log"):
            self.state = None
            return
        self.state = "failing" if wal.longest_wait(DATA / "pg_wal") > EVERY_SECONDS else "current"
        # While the bucket is down, further segments would only fill the volume.
        if self.state == "current" and self._is_primary() and time.monotonic() >= self._due:
            with psycopg.connect(user=accounts.INTERNAL, dbname="postgres", autocommit=True) as session:
                end_segment(session)
            self._due = time.monotonic() + EVERY_SECONDS
