"""The sentinel container: runs the Sentinel and the exporter, and keeps priority, role label and password in step."""

import contextlib
import os
import signal
import subprocess
import sys
import time

from platform_agent.role_label import Labeller, Standing

from . import metrics, sentinel_file
from .dissent import Dissent
from .group import HOLDS_DATA, PORT, SENTINEL_PORT, Belief, Group, say
from .password import Follower, mounted_hash
from .wire import Connection, Refused

TICK_SECONDS = 0.2
PRIORITY = 10
"""Ahead of Redis's default, which a replica from outside the cluster would have."""
ORPHANED_SECONDS = 30
"""After so long without its primary, a restarted replica offers the data that it has."""
TOO_OLD_SECONDS = 300
"""Older data is never offered: promoting it would wipe out whatever the primary has written since."""
NEWS_SECONDS = 6
"""What it takes a Sentinel that is back in touch to hear of a failover."""
MARK_SECONDS = 10
MOUNT_SECONDS = 2

# Sentinel's own timers, in milliseconds. By default it takes 10 s to notice a replica, 2 s to greet its peers, and 15 s
# to notice a new address. It drops a link that is silent for three greetings, so those must not come much faster.
_TIMERS = ("INFO-PERIOD", 1000, "PUBLISH-PERIOD", 1000, "MIN-LINK-RECONNECT-PERIOD", 2000)


def _disconnect_clients(group: Group) -> None:
    with contextlib.suppress(OSError), group.connect(group.me) as server:
        server.call("CLIENT", "KILL", "TYPE", "normal")


class Warden:
    def __init__(self, group: Group, password: Follower) -> None:
        self._group = group
        self._password = password
        self._mount_read = 0.0
        self._labeller = Labeller(group.project, group.me, lambda: _disconnect_clients(group))
        self._labeller.start()
        self._connections: dict[int, Connection] = {}
        self._was_primary = False
        self._doubts_until = 0.0
        self._orphaned_since: float | None = None

    def tick(self) -> Belief | None:
        """Returns what the Sentinel believes, if it and the server answer."""
        if time.monotonic() > self._mount_read + MOUNT_SECONDS:
            self._mount_read = time.monotonic()
            self._password.see(mounted_hash())
        try:
            return self._keep_in_step()
        except OSError as error:
            for connection in self._connections.values():
                connection.close()
            self._connections.clear()
            if isinstance(error, ConnectionRefusedError):  # Anything else may be a server that is only busy.
                self._was_primary, self._orphaned_since = False, None
                self._labeller.show(Standing(None))
            return None

    def _connection(self, port: int) -> Connection:
        if port not in self._connections:
            self._connections[port] = self._group.connect(self._group.me, port)
            if port == SENTINEL_PORT:
                self._connections[port].call("SENTINEL", "DEBUG", *_TIMERS)
        with contextlib.suppress(Refused):  # It must not keep the role label from following.
            self._password.apply(port, self._connections[port])
        return self._connections[port]

    def _keep_in_step(self) -> Belief:
        belief = self._group.belief(self._connection(SENTINEL_PORT))
        server = self._connection(PORT)
        replication = server.replication()
        if replication["role"] == "master":
            self._as_primary(server, belief)
        else:
            self._as_replica(server, replication)
        return belief

    def _as_primary(self, server: Connection, belief: Belief) -> None:
        self._orphaned_since = None
        if self._group.me in (belief.primary, belief.promoted):
            self._was_primary = True
            rivals = {belief.primary, *belief.replicas} - {self._group.me}
            if belief.outvoted:
                self._doubts_until = time.monotonic() + NEWS_SECONDS
            doubtful = time.monotonic() < self._doubts_until
            self._labeller.show(Standing("primary", belief.epoch, tuple(sorted(rivals)), doubtful))
            _mark_in_sync()
        elif self._was_primary:
            # The Sentinels would demote it too, but only after seconds, in which every write that it takes is lost.
            # A replica that was just promoted never gets here: its Sentinel is behind, and has not named it yet.
            self._labeller.show(Standing(None))
            say(f"the Sentinels have made {belief.primary} the primary; stepping down")
            server.call("REPLICAOF", belief.primary, PORT)

    def _as_replica(self, server: Connection, replication: dict[str, str]) -> None:
        """Every member starts with priority 0, which no Sentinel promotes. So an empty or stale one is never chosen."""
        self._was_primary = False
        self._labeller.show(Standing("replica"))
        priority = int(replication["slave_priority"])
        if replication["master_link_status"] == "up":
            self._orphaned_since = None
            _mark_in_sync()
            if priority != PRIORITY:
                HOLDS_DATA.touch()
                server.call("CONFIG", "SET", "replica-priority", PRIORITY)
        elif priority == 0 and HOLDS_DATA.exists() and replication["master_sync_in_progress"] == "0":
            self._orphaned_since = self._orphaned_since or time.monotonic()
            waited = time.monotonic() - self._orphaned_since
            # Offsets do not survive a restart, so age decides: older data is offered later, and ranks lower.
            age = max(time.time() - waited - HOLDS_DATA.stat().st_mtime, 0)
            if age < TOO_OLD_SECONDS and waited > ORPHANED_SECONDS + age:
                server.call("CONFIG", "SET", "replica-priority", PRIORITY + 1 + int(age))


def _mark_in_sync() -> None:
    """It never creates the mark: a volume wiped under a running Redis must count as empty at the next start."""
    with contextlib.suppress(OSError):
        if time.time() - HOLDS_DATA.stat().st_mtime > MARK_SECONDS:
            os.utime(HOLDS_DATA)


def main() -> None:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    password = Follower(mounted_hash())  # First, since the server may start with this one while the Sentinel waits.
    group = sentinel_file.prepare()
    command = ["redis-server", str(sentinel_file.PATH), "--sentinel"]
    sentinel = subprocess.Popen(command)
    signal.signal(signal.SIGTERM, lambda *_: sentinel.terminate())
    warden, dissent = Warden(group, password), Dissent()
    metrics.start()
    while sentinel.poll() is None:
        if dissent.lasts(warden.tick(), time.monotonic()):
            say("the Sentinel is at odds with the majority, so it starts again with their memory")
            sentinel.kill()
            sentinel.wait()
            sentinel_file.PATH.unlink()
            sentinel_file.prepare()
            sentinel = subprocess.Popen(command)
        time.sleep(TICK_SECONDS)
    os._exit(sentinel.returncode and 1)  # Without waiting for the labeller's threads.


if __name__ == "__main__":
    main()
