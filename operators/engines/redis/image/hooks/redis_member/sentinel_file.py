"""sentinel.conf is Sentinel's memory. It is written here once, and from then on only its logins are replaced."""

import hashlib
import os
import time

from .group import DATA, PORT, SENTINEL_PORT, Group, say
from .password import hashed, mounted_hash
from .wire import USER

PATH = DATA / "sentinel.conf"

QUORUM = 2
"""Enough to suspect the primary. A failover also needs a majority of all Sentinels, so this suits any size."""


def prepare() -> Group:
    group = Group.load()
    before = PATH.read_text().splitlines() if PATH.exists() else _first_lines(group, *_first_primary())
    lines = with_logins(before, group, mounted_hash())
    if set(lines) != set(before):  # A full volume must not keep a Sentinel from starting.
        draft = PATH.with_suffix(".new")
        with draft.open("w") as file:
            file.write("\n".join(lines) + "\n")
            file.flush()
            os.fsync(file.fileno())
        draft.replace(PATH)
    return group


def with_logins(lines: list[str], group: Group, clients_hash: str | None) -> list[str]:
    """A Sentinel saves its users with the rest, so the file may hold a password that has been replaced since.

    They are spelled as the Sentinel itself saves them.
    """
    logins = ("requirepass ", "user ", "sentinel auth-", "sentinel sentinel-user ", "sentinel sentinel-pass ")
    return [
        *(line for line in lines if not line.startswith(logins)),
        f"user default on sanitize-payload {f'#{clients_hash}' if clients_hash else 'resetpass'} ~* &* +@all",
        f"user {USER} on sanitize-payload #{hashed(group.password)} ~* &* +@all",
        f"sentinel auth-user {group.name} {USER}",
        f"sentinel auth-pass {group.name} {group.password}",
        f"sentinel sentinel-user {USER}",
        f"sentinel sentinel-pass {group.password}",
    ]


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
