"""Who may start a group when there is none.

A commit is acknowledged once it is on the primary's disk and in the memory of a majority. After all were down, only
the last primary is sure to have it, and nobody can be sure who that was. So every member must answer, with its data.
Then one that holds all that any other holds has every acknowledged transaction.
"""

from collections.abc import Collection, Mapping

from .state import State, short

_ADVICE = "if that is for good, run /script/engine/force-group in another member"


def obstacle(hosts: Collection[str], states: Mapping[str, State], may_be_empty: Collection[str] = ()) -> str | None:
    """Why no member may start a group. Only founders that have never been online `may_be_empty`."""
    if silent := [host for host in hosts if host not in states]:
        return f"{_listed(silent)} may have the newest transactions, and must answer first; {_ADVICE}"
    if busy := [host for host in hosts if states[host].status != "OFFLINE"]:
        return f"a group without a primary still has {_listed(busy)} in it"
    if empty := [host for host in hosts if not states[host].held and host not in may_be_empty]:
        return f"{_listed(empty)} may have lost the newest transactions with a volume; {_ADVICE}"
    if starter(states) is None:
        return "each member lacks transactions of another; run /script/engine/force-group in the one to keep"
    return None


def starter(states: Mapping[str, State]) -> str | None:
    """The first of those that hold everything, so that all who see the same choose the same."""
    complete = (
        host for host, own in states.items() if not any(other.held.beyond(own.held) for other in states.values())
    )
    return min(complete, default=None)


def _listed(hosts: Collection[str]) -> str:
    return ", ".join(sorted(map(short, hosts)))
