"""What one server says of itself and of its group, in one query."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from .gtids import Gtids

PORT = 3306
ACCOUNT = "moorage"
"""For replication, the hooks and the operator, so that none depends on what is done to root."""

QUERY = """
SELECT @@report_host, @@version, @@super_read_only, @@group_replication_group_name,
    (SELECT received_transaction_set FROM performance_schema.replication_connection_status
        WHERE channel_name = 'group_replication_applier'),
    @@global.gtid_executed,
    (SELECT JSON_ARRAYAGG(JSON_ARRAY(member_host, member_id, member_state, member_role, member_version))
        FROM performance_schema.replication_group_members),
    (SELECT variable_value FROM performance_schema.global_status WHERE variable_name = 'Threads_connected')
"""


def release(version: str) -> tuple[int, ...]:
    return tuple(map(int, version.partition("-")[0].split(".")))


def series(version: str) -> tuple[int, ...]:
    """Within one, such as 8.4, members can be mixed and data folders go both ways."""
    return release(version)[:2]


def short(host: str) -> str:
    return host.partition(".")[0]


@dataclass(frozen=True)
class Seat:
    """A member, as a server's view of the group has it."""

    uuid: str
    state: str
    primary: bool
    version: str


@dataclass(frozen=True)
class State:
    host: str
    version: str
    writable: bool
    group_name: str | None
    applied: Gtids
    held: Gtids
    """With those that wait in its relay log, which it applies as soon as it is in a group again."""
    view: Mapping[str, Seat]
    """By host."""
    connections: int = 0

    @classmethod
    def from_row(cls, row: Sequence[Any]) -> Self:
        host, version, read_only, group_name, received, executed, members, connections = row
        view = {
            member: Seat(uuid, state, role == "PRIMARY", its_version)
            for member, uuid, state, role, its_version in json.loads(members or "[]")
        }
        applied, held = Gtids.parse(executed), Gtids.parse(executed, received or "")
        return cls(host, version, not read_only, group_name, applied, held, view, int(connections))

    @property
    def status(self) -> str:
        """ONLINE, RECOVERING, ERROR or OFFLINE."""
        return self.view[self.host].state if self.host in self.view else "OFFLINE"

    @property
    def online(self) -> bool:
        """Online, and in touch with a majority of its group."""
        reachable = sum(seat.state != "UNREACHABLE" for seat in self.view.values())
        return self.status == "ONLINE" and 2 * reachable > len(self.view)

    @property
    def role(self) -> str | None:
        """A member that is elected has none until it has applied its backlog."""
        if not self.online:
            return None
        if not self.view[self.host].primary:
            return "replica"
        return "primary" if self.writable else None

    def confirmed_by(self, states: Iterable["State"]) -> bool:
        """Whether a majority of its view take this server for their primary."""
        seats = (state.view.get(self.host) for state in states if state.online and state.host in self.view)
        return 2 * sum(seat is not None and seat.primary for seat in seats) > len(self.view)

    def clones_after(self, primary: "State", states: Iterable["State"]) -> str | None:
        """The empty member whose turn comes first.

        A donor serves one clone at a time. A second member would fall back on binary logs, which may not be there.
        """
        empty = (other for other in states if not other.held and other.host != self.host)
        ahead = (o for o in empty if o.status == "RECOVERING" or (o.host < self.host and not o.barred_from(primary)))
        return min((other.host for other in ahead), default=None)

    def barred_from(self, primary: "State") -> str | None:
        """Why this server, which is outside the group, will never be let in as it is."""
        if all(series(self.version) < series(seat.version) for seat in primary.view.values()):
            return f"it runs {self.version}, and the whole group has moved on to a later series"
        # The present group's own are left out: this server may have been asked a moment after the primary.
        if self.held.beyond(primary.held, ignoring=primary.group_name):
            return "it has transactions that the group lacks; save what you need of them, then rebuild it"
        return None
