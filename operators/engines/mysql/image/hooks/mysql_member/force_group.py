"""For a person: starts the group from this member, although one that cannot be asked may have had more."""

import sys
from collections.abc import Mapping

from .group import FAILURES, Group
from .state import State, short

CONSENT = "--accept-loss"


def refusal(me: str, states: Mapping[str, State]) -> str | None:
    """What no consent overrides."""
    if me not in states:
        return "this member's server does not answer"
    own = states[me]
    if not own.held:
        return "this member's volume is empty"
    for host, other in sorted(states.items()):
        if other.status != "OFFLINE":
            return f"{short(host)} is still in a group"
        if other.held.beyond(own.held) and not own.held.beyond(other.held):
            return f"{short(host)} has all that this member has, and more; run this there"
    return None


def main() -> None:
    group = Group.load()
    states = group.states(group.known_hosts)
    for host in sorted(group.known_hosts):
        print(f"{short(host)}: {f'{len(states[host].held)} transactions' if host in states else 'no answer'}")
    if reason := refusal(group.me, states):
        sys.exit(f"Refused: {reason}")
    if sys.argv[1:] != [CONSENT]:
        sys.exit(
            "Whatever only other members have will be lost. Make sure that those that do not answer are down, and not"
            f" merely cut off. Then run this again with {CONSENT}."
        )
    try:
        group.start_anew()
    except FAILURES as error:
        sys.exit(f"The group could not be started: {error}")
    print("The group is started. The other members join by themselves.")


if __name__ == "__main__":
    main()
