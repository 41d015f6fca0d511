"""For a person, from the terminal: makes this replica the primary, where the Sentinels cannot or will not."""

import sys
import time

from .group import HOLDS_DATA, SENTINEL_PORT, Group, say
from .wire import Refused


def main() -> None:
    group = Group.load()
    if serving := [host for host in group.hosts if group.is_primary(host)]:
        sys.exit(f"{serving[0]} is a primary. To move the role without losing writes, request a switchover.")
    if not HOLDS_DATA.exists():
        sys.exit("This member has never had the cluster's data. Promote one that has.")
    say(f"this member was last in sync at {time.ctime(HOLDS_DATA.stat().st_mtime)}; later writes will be lost")
    with group.connect(group.me) as server, group.connect(group.me, SENTINEL_PORT) as sentinel:
        server.call("CONFIG", "SET", "replica-priority", 1)
        time.sleep(2)  # The Sentinel reads priorities once a second.
        try:
            sentinel.call("SENTINEL", "FAILOVER", group.name)
        except Refused as refusal:
            sys.exit(f"The Sentinel refused: {refusal}")
    say("the Sentinel is promoting this member")


if __name__ == "__main__":
    main()
