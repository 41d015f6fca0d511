"""Hands the primary's role to a replica. The group itself sees to it that no transaction is lost."""

import sys

from .group import FAILURES, Group, read, run, say
from .state import release, short

OPEN_TRANSACTIONS_SECONDS = 2
"""Sessions whose transactions have not reached their commit by then are disconnected."""
ELECTION_SECONDS = 30


def hand_over(group: Group, *, stopping: bool = False) -> None:
    with group.connect(group.me, ELECTION_SECONDS) as server:
        own = read(server)
        online = {host: seat for host, seat in own.view.items() if host != group.me and seat.state == "ONLINE"}
        if own.role != "primary" or not online:
            return
        # The lowest ordinal is the last that scale-in would remove.
        successor = min(online, key=lambda host: (release(online[host].version), host))
        if release(online[successor].version) <= release(own.version):
            elect = "SELECT group_replication_set_as_primary(%s, %s)"
            run(server, elect, online[successor].uuid, OPEN_TRANSACTIONS_SECONDS)
            say(f"handed over to {short(successor)}")
        elif not stopping:
            # The group makes no member its primary while it has an older one, even by a patch.
            say("leaves the group, as the last member of its version")
            group.leave()


def main() -> None:
    try:
        hand_over(Group.load())
    except FAILURES as error:
        sys.exit(f"cannot hand over: {error}")


if __name__ == "__main__":
    main()
