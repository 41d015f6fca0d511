"""Hands the primary's role to a replica without losing a write.

`SENTINEL FAILOVER` alone promotes a replica while the old primary goes on acknowledging writes for seconds. Here
writes are paused first, every replica that could be chosen catches up, and the pause ends only after the demotion.
"""

import fcntl
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

from .group import PORT, SENTINEL_PORT, Group, say
from .wire import Connection, Refused

CATCH_UP_SECONDS = 3
FAILOVER_SECONDS = 15
"""Longer than the Sentinels' failover-timeout, after which they have given the attempt up."""
PAUSE_SECONDS = 30
"""Longer than all that happens during the pause."""


class Failed(Exception):
    pass


def hand_over(group: Group) -> None:
    with ExitStack() as stack:
        server = stack.enter_context(group.connect(group.me))
        if server.replication()["role"] != "master":
            return
        sentinel = stack.enter_context(group.connect(_conductor(group), SENTINEL_PORT))
        replicas = [stack.enter_context(group.connect(host)) for host in group.belief(sentinel).successors]
        _catch_up(server, replicas)  # Without the pause first: a replica that lags must not cost the clients anything.

        server.call("CLIENT", "PAUSE", PAUSE_SECONDS * 1000, "WRITE")
        try:
            _catch_up(server, replicas)
        except (Failed, OSError):
            server.call("CLIENT", "UNPAUSE")
            raise
        # From here on a replica may be promoted even if we hear nothing more. So silence leaves the pause on.
        try:
            sentinel.call("SENTINEL", "FAILOVER", group.name)
        except Refused as refusal:
            if not str(refusal).startswith("INPROG"):
                server.call("CLIENT", "UNPAUSE")
                raise
        _until(lambda: _decided(group, sentinel), FAILOVER_SECONDS, "the Sentinels did not finish the failover")
        successor = _named(group, sentinel)
        if successor != group.me:
            server.call("REPLICAOF", successor, PORT)
            say(f"handed over to {successor}")
        server.call("CLIENT", "UNPAUSE")
        if successor == group.me:
            raise Failed("the Sentinels gave the failover up")


def _conductor(group: Group) -> str:
    """A Sentinel on another member, which will outlive this pod."""
    own = group.beliefs([group.me]).get(group.me)
    # The list of hosts reaches a running pod up to a minute late, and the own Sentinel may be stopping already.
    hosts = sorted({*group.hosts, *(own.replicas if own else [])} - {group.me})
    beliefs = group.beliefs(hosts)
    newest = max((belief.epoch for belief in beliefs.values()), default=0)
    for host, belief in beliefs.items():
        if (belief.primary, belief.epoch, belief.flags) == (group.me, newest, ["master"]) and belief.successors:
            return host
    raise Failed("no other member's Sentinel sees a replica that could take over")


def _catch_up(server: Connection, replicas: list[Connection]) -> None:
    offset = int(server.replication()["master_repl_offset"])

    def caught_up() -> bool:
        return all(int(replica.replication().get("slave_repl_offset", -1)) >= offset for replica in replicas)

    _until(caught_up, CATCH_UP_SECONDS, f"a replica is more than {CATCH_UP_SECONDS} s behind")


def _named(group: Group, sentinel: Connection) -> str:
    """This gives the promoted replica as soon as it is promoted, before the others have been pointed at it."""
    return str(sentinel.call("SENTINEL", "GET-MASTER-ADDR-BY-NAME", group.name)[0])


def _decided(group: Group, sentinel: Connection) -> bool:
    return _named(group, sentinel) != group.me or "failover_in_progress" not in group.belief(sentinel).flags


def _until(holds: Callable[[], bool], seconds: float, otherwise: str) -> None:
    deadline = time.monotonic() + seconds
    while not holds():
        if time.monotonic() > deadline:
            raise Failed(otherwise)
        time.sleep(0.01)


def main() -> None:
    stopping = "--stopping" in sys.argv[1:]
    with Path("/tmp/hand-over.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        try:
            hand_over(Group.load())
        except (Failed, OSError) as error:
            say(f"cannot hand over: {error}")
            # A pod that is stopping stops anyway, and Redis's own shutdown lets the replicas catch up.
            sys.exit(0 if stopping else 1)


if __name__ == "__main__":
    main()
