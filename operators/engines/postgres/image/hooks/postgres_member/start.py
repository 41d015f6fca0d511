"""Checks the files and the volume, waits for this member's turn, and runs Patroni."""

import math
import sys
from pathlib import Path

from patroni.daemon import abstract_main
from patroni.postgresql.config import ConfigHandler

from platform_agent.configini import values

from . import first_leader, settings, volume
from .daemon import HAS_SERVED, Member
from .kube import Kube

_FROM_THE_FILE = (
    "max_connections",
    "max_locks_per_transaction",
    "max_prepared_transactions",
    "max_replication_slots",
    "max_wal_senders",
    "max_worker_processes",
    "track_commit_timestamp",
    "wal_level",
)


def _adopt_settings() -> None:
    """Patroni overrides these with what its store says for all members, or else with its defaults.

    The store says nothing, and this member's file becomes the defaults. So they follow revisions like any setting,
    and Patroni still holds a replica at its primary's limits for as long as it must.
    """
    for name in _FROM_THE_FILE:
        value, (_, accepts, since) = settings.configured(name), ConfigHandler.CMDLINE_OPTIONS[name]
        if not accepts(value):
            sys.exit(f"postgresql.conf: Patroni cannot work with {name} = {value}; it needs at least {accepts.min}")
        ConfigHandler.CMDLINE_OPTIONS[name] = (value, accepts, since)
    # Patroni works wal_keep_size out from this older setting. Its own default is what a rewind needs at least.
    least, accepts, since = ConfigHandler.CMDLINE_OPTIONS["wal_keep_segments"]
    segments = max(math.ceil(int(settings.configured("wal_keep_size")) / 16), least)
    ConfigHandler.CMDLINE_OPTIONS["wal_keep_segments"] = (segments, accepts, since)


def main() -> None:
    given = values.load()
    # /tmp outlives a container, and the process id in the lock may be another's by now.
    for stale in (HAS_SERVED, Path("/tmp/.s.PGSQL.5432.lock")):
        stale.unlink(missing_ok=True)
    settings.write(given)
    _adopt_settings()  # Before `abstract_main` imports the module that copies the defaults.
    volume.prepare()
    first_leader.wait_for_turn(Kube(given["cluster.project"], given["patroni.scope"]))
    abstract_main(Member, str(settings.PATRONI))
