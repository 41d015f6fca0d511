"""Gives a NameNode with an empty volume its namespace: a new one, once ever, and otherwise a copy of its peer's.

A format needs all of: the cluster has never served, this is NameNode 0, and every JournalNode says that it is empty.
So neither a lost volume nor an outdated topology can bring a second one about.
"""

import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from enum import Enum
from pathlib import Path

from . import pages

DATA = Path("/data")
_FOLDER = "name"


class Source(Enum):
    FORMAT = ("-format", "-force")
    # The check trips over the unfinished segment that each restart of a JournalNode leaves. A NameNode reads only
    # finished ones, and does not start on a gap in those.
    PEER = ("-bootstrapStandby", "-force", "-skipSharedEditsCheck")


def choose(*, founder: bool, unfinished: str | None, journals: Sequence[bool | None], peer_runs: bool) -> Source | str:
    """Or what it waits for. `journals` says of each whether it is formatted, and has None for one that is silent."""
    if peer_runs:
        return Source.PEER
    # The journals of its own unfinished format hold nothing: no NameNode has run on them.
    if founder and (unfinished == Source.FORMAT.name or not any(journals)):
        return "every JournalNode to answer" if None in journals else Source.FORMAT
    return "the other NameNode, to copy the namespace; this volume is empty, and nothing is ever formatted twice"


def fill(choice: Callable[[str | None], Source | str], run: Callable[[Source], int], data: Path = DATA) -> None:
    """A mark on the volume tells a namespace that is half made from one that has been in use."""
    folder, mark = data / _FOLDER, data / "unfinished"
    said = None
    while mark.exists() or not (folder.exists() and any(folder.iterdir())):
        source = choice(mark.read_text() if mark.exists() else None)
        if isinstance(source, str):
            if source != said:
                print(f"moorage: waiting for {source}", file=sys.stderr, flush=True)
            said = source
            time.sleep(1)
            continue
        mark.write_text(source.name)
        os.sync()
        shutil.rmtree(folder, ignore_errors=True)
        if code := run(source):
            sys.exit(f"moorage: hdfs namenode {source.value[0]} ended with exit code {code}")
        mark.unlink()
        os.sync()


def ensure(given: Mapping[str, str]) -> None:
    cluster, ordinal = given["cluster.name"], int(given["member.ordinal"])
    journalnodes = [f"{cluster}-journalnode-{n}" for n in range(int(given["pool.journalnode.replicas"]))]
    founder = ordinal == 0 and given["cluster.bootstrapped"] != "true"

    def choice(unfinished: str | None) -> Source | str:
        peer_runs = pages.namenode_state(f"{cluster}-namenode-{1 - ordinal}") in ("active", "standby")
        journals = [pages.is_formatted(host) for host in journalnodes] if founder else []
        return choose(founder=founder, unfinished=unfinished, journals=journals, peer_runs=peer_runs)

    fill(choice, lambda source: subprocess.run(["hdfs", "namenode", *source.value], check=False).returncode)
