"""sentinel.conf is Sentinel's memory. It is written here once, and from then on only its passwords are kept current."""

import hashlib
import os
import time

from platform_agent.configini.placeholders import FILTERS

from .group import DATA, PORT, SENTINEL_PORT, Group, say

PATH = DATA / "sentinel.conf"

QUORUM = 2
"""Enough to suspect the primary. A failover also needs a majority of all Sentinels, so this suits any size."""


def prepare() -> Group:
    group = Group.load()
    if PATH.exists():
        lines = PATH.read_text().splitlines()
        if f"sentinel auth-pass {group.name} {group.password}" in lines:
            return group
        secret = ("requirepass ", "user ", "sentinel auth-pass ")
        lines = [line for line in lines if not line.startswith(secret)]
    else:
        lines = _first_lines(group, *_first_primary())
    password = FILTERS["quote"](group.password)
    lines += [f"requirepass {password}", f"sentinel auth-pass {group.name} {password}"]
    draft = PATH.with_suffix(".new")
    with draft.open("w") as file:
        file.write("\n".join(lines) + "\n")
        file.flush()
        os.fsync(file.fileno())
    draft.replace(PATH)
    return group


def _first_primary() -> tuple[str, int]:
    """A Sentinel without a memory takes its peers'. Only in a new cluster may it assume the first member."""
    said = False
    while True:
        group = Group.load()
        beliefs = list(group.beliefs([host for host in group.hosts if host != group.me]).values())
        if not group.bootstrapped:
            return (beliefs[0].primary, beliefs[0].epoch) if beliefs else (group.hosts[0], 0)
        if beliefs and (len(beliefs) >= group.witnesses or group.is_primary(beliefs[0].primary)):
            return beliefs[0].primary, beliefs[0].epoch
        if not said:
            say("the Sentinel waits: this volume is empty, and too few other Sentinels answer to learn the primary")
        said = True
        time.sleep(0.5)


def _first_lines(group: Group, primary: str, epoch: int) -> list[str]:
    return [
        f"port {SENTINEL_PORT}",
        "dir /tmp",
        "sentinel resolve-hostnames yes",
        "sentinel announce-hostnames yes",
        f"sentinel announce-ip {group.me}",
        # From the name, so that a rebuilt member is the same voter again and not one more.
        f"sentinel myid {hashlib.sha256(group.me.encode()).hexdigest()[:40]}",
        f"sentinel current-epoch {epoch}",
        f"sentinel monitor {group.name} {primary} {PORT} {QUORUM}",
        f"sentinel config-epoch {group.name} {epoch}",
        f"sentinel down-after-milliseconds {group.name} 5000",
        f"sentinel failover-timeout {group.name} 10000",
        f"sentinel parallel-syncs {group.name} 10",
    ]
