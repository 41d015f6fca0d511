"""Starts ClickHouse, and beside it a process that passes a new topology or password on to it."""

import contextlib
import os
import sys
import time
from collections.abc import Mapping
from pathlib import Path
from typing import NoReturn
from xml.etree import ElementTree

from kazoo.client import KazooClient
from kazoo.exceptions import KazooException
from kazoo.handlers.threading import KazooTimeoutError

from platform_agent.configini import values

from . import layout
from .layout import CONFIG, Place

SHARD, LISTED = Path("/data/shard"), Path("/data/listed")


def claim_shard(place: Place, record: Path = SHARD) -> None:
    """Adopted under another number of replicas for each shard, a volume would join the wrong one."""
    if not record.exists():
        _note(record, place.shard)
    if (held := record.read_text()) not in ("", str(place.shard)):
        sys.exit(
            f"moorage: this volume belongs to shard {held}, and replicasPerShard={place.per_shard} puts its member"
            f" into shard {place.shard}; adopt it with the earlier cluster's replicasPerShard"
        )


def keep_size(given: Mapping[str, str], record: Path = LISTED) -> None:
    """Adopted with fewer servers than they were, volumes would answer queries without the other shards' rows."""
    listed, known = given["clickhouse.listed"], record.read_text() if record.exists() else ""
    if given["clickhouse.settled"] == "true":
        if known != listed:
            _note(record, int(listed))
    elif known not in ("", listed):
        sys.exit(
            f"moorage: this volume was one of {known} servers; adopt it with replicas: {known}, and scale afterwards,"
            f" or remove {record} in debug mode"
        )


def _note(record: Path, number: int) -> None:
    record.with_suffix(".draft").write_text(str(number))
    record.with_suffix(".draft").replace(record)


def _make_root(given: Mapping[str, str]) -> None:
    """ClickHouse wants its root in ZooKeeper to be there. One that has it already starts without ZooKeeper too."""
    root = ElementTree.parse(CONFIG / "config.xml").findtext("zookeeper/root")
    client = KazooClient(f"{given['dependency.zookeeper.host']}:{given['dependency.zookeeper.port']}")
    try:
        client.start(timeout=10)
        client.ensure_path(root)
    except (KazooException, KazooTimeoutError) as error:
        if given["cluster.bootstrapped"] != "true":
            sys.exit(f"moorage: cannot make {root} in ZooKeeper: {error!r}")
    finally:
        client.stop()
        client.close()


def _follow() -> NoReturn:
    while True:
        time.sleep(1.1)  # ClickHouse tells a change by the file's time, in whole seconds.
        with contextlib.suppress(OSError):
            layout.keep(given := values.load())
            if given["clickhouse.settled"] == "true":
                keep_size(given)


def main() -> None:
    given = values.load()
    claim_shard(Place.of(given))
    keep_size(given)
    layout.LEAVING.unlink(missing_ok=True)
    layout.keep(given)
    _make_root(given)
    if os.fork() == 0:
        _follow()
    os.execvp("tini", ["tini", "--", "clickhouse-server", f"--config-file={CONFIG}/config.xml"])


if __name__ == "__main__":
    main()
