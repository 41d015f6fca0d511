"""Starts Redis, in the role that the Sentinels give it. No member takes writes on its own authority."""

import os
import time
from collections.abc import Sequence

from platform_agent.backups import restore
from platform_agent.configini import values

from .group import HOLDS_DATA, PORT, Belief, Group, say
from .persistence import CONFIG, check_format, install_snapshot, prepare_files

ALL_SENTINELS_SECONDS = 10
"""How long a former primary hopes to hear from every Sentinel, before it settles for enough of them."""
SUCCESSOR_SECONDS = 30
"""How long it gives a replica to take over, before it serves again itself."""


def reason_to_wait(group: Group, beliefs: Sequence[Belief], holds_data: bool, waited: float) -> str | None:
    """Why this member may not serve as the primary yet, although the newest belief names it."""
    flags = {flag for belief in beliefs for flag in belief.flags}
    has_successor = any(belief.successors for belief in beliefs)
    if not holds_data:
        founding = not group.bootstrapped and beliefs[0].epoch == 0 and not has_successor
        return None if founding else "this volume is empty, so a member that has the data must take over"
    if len(beliefs) < (len(group.hosts) if waited < ALL_SENTINELS_SECONDS else group.witnesses):
        return f"only {len(beliefs)} of {len(group.hosts)} Sentinels answer, and the rest may know of a newer primary"
    if "failover_in_progress" in flags and has_successor:
        return "a failover is under way"
    # A replica that stayed up has what this member's disk may have lost with its last second.
    if has_successor and (len(group.hosts) >= 3 or "o_down" in flags) and waited < SUCCESSOR_SECONDS:
        return "a replica is about to take over"
    return None


def find_primary() -> tuple[Group, str]:
    began, said = time.monotonic(), None
    while True:
        group = Group.load()
        beliefs = list(group.beliefs(group.hosts).values())
        reason: str | None = "no Sentinel answers"
        if beliefs:
            primary = beliefs[0].primary
            reason = reason_to_wait(group, beliefs, HOLDS_DATA.exists(), time.monotonic() - began)
            if primary != group.me or reason is None:
                return group, primary
        if reason != said:
            say(f"Redis waits: {reason}")
        said = reason
        time.sleep(0.1 if time.monotonic() - began < 5 else 0.5)


def main() -> None:
    group, primary = find_primary()
    check_format(group, primary)
    # Only the first primary reads the backup. The others copy from it, and until then can never be promoted.
    if primary == group.me and not HOLDS_DATA.exists() and restore.wanted(given := values.load()):
        install_snapshot(restore.stream(given))
    arguments = prepare_files()
    if primary != group.me:
        arguments += ["--replicaof", primary, str(PORT)]
    elif not HOLDS_DATA.exists():
        HOLDS_DATA.touch()
    say(f"Redis starts as {'the primary' if primary == group.me else f'a replica of {primary}'}")
    # Included rather than named, so that Redis has no config file for a Sentinel's CONFIG REWRITE to change.
    os.execvp("redis-server", ["redis-server", "--include", str(CONFIG), *arguments])


if __name__ == "__main__":
    main()
