"""Keeps this member in the group, and its role label in step. Elections are Group Replication's alone."""

import contextlib
import threading
import time

from platform_agent.role_label import Labeller, Standing

from . import cold_start
from .group import FAILURES, Connection, Group, keep_view, last_view, read, run, say
from .gtids import Gtids
from .state import ACCOUNT, State, short

TICK_SECONDS = 0.2
OUTSIDE_TICK_SECONDS = 0.5

_CLIENTS = """
SELECT processlist_id FROM performance_schema.threads
WHERE name = 'thread/sql/one_connection' AND connection_type IN ('TCP/IP', 'SSL/TLS') AND processlist_user != %s
"""


class Warden:
    def __init__(self, group: Group) -> None:
        self.stopping = threading.Event()
        self._group = group
        self._labeller = Labeller(group.project, group.me, self._disconnect_clients)
        self._server: Connection | None = None
        self._view = last_view()
        self._last_round: dict[str, Gtids] | None = None
        self._outvoted = False
        self._said: str | None = None

    def run(self) -> None:
        self._labeller.start()
        while True:
            pause = OUTSIDE_TICK_SECONDS
            try:
                self._server = self._server or self._group.connect(self._group.me, seconds=10)
                own = read(self._server)
                self._show(own)
                if own.online:
                    pause = TICK_SECONDS
                    self._as_member(self._server, own)
                elif not self.stopping.is_set():
                    self._as_outsider(own)
            except FAILURES as error:
                if self._server is None:  # It is not listening. Any other failure may be a server that is only busy.
                    self._labeller.show(Standing(None))
                else:
                    self._say(f"will try again: {error}")
                    with contextlib.suppress(*FAILURES):
                        self._server.close()
                self._server = self._last_round = None
            time.sleep(pause)

    def _show(self, own: State) -> None:
        # A primary that is back in touch sees a majority again before it hears that they have expelled it. It can
        # commit nothing, but it would take the label from its successor.
        if not own.online:
            self._outvoted = own.status == "ONLINE"
        elif self._outvoted and own.role == "primary":
            self._outvoted = not own.confirmed_by(self._group.states(own.view).values())
        role = None if self._outvoted and own.role == "primary" else own.role
        rivals = {*self._group.hosts, *self._view, *own.view} - {own.host} if role == "primary" else set()
        self._labeller.show(Standing(role, len(own.view), tuple(sorted(rivals))))

    def _as_member(self, server: Connection, own: State) -> None:
        self._last_round = None
        if own.role:
            self._say(f"online as {own.role}")
        if own.role == "primary" and not own.applied:
            run(server, "FLUSH PRIVILEGES")  # A first transaction, which tells the founders' volumes from empty ones.
        view = {host for host, seat in own.view.items() if seat.state != "RECOVERING"}
        if own.applied and view != self._view:
            keep_view(view)
            self._view = view

    def _as_outsider(self, own: State) -> None:
        if own.status == "ERROR":
            self._say("it has dropped out of the group")
            self._group.leave()
        elif own.status == "OFFLINE":
            self._group = group = Group.load()
            states = group.states(group.known_hosts)
            if primary := next((state for state in states.values() if state.role == "primary"), None):
                self._last_round = None
                self._join(own, primary, states)
            else:
                self._start_if_chosen(states)

    def _join(self, own: State, primary: State, states: dict[str, State]) -> None:
        clone = (self._group.bootstrapped or self._group.restoring) and not own.held
        if own.host in primary.view:
            self._say("waits until the group has noticed that it was gone")
        elif reason := own.barred_from(primary):
            self._say(f"cannot join: {reason}")
        elif clone and (first := own.clones_after(primary, states.values())):
            self._say(f"waits until {short(first)} has been cloned")
        elif not self.stopping.is_set():
            self._say(f"joins the group of {short(primary.host)}")
            self._group.join(primary, clone=clone)

    def _start_if_chosen(self, states: dict[str, State]) -> None:
        group, before, self._last_round = self._group, self._last_round, None
        hosts = group.known_hosts
        if reason := cold_start.obstacle(hosts, states, may_be_empty=() if group.bootstrapped else hosts - self._view):
            self._say(f"waits: {reason}")
        elif group.restoring and not any(state.held for state in states.values()):
            self._say("waits: no member has restored the backup")
        elif (starter := cold_start.starter(states)) != group.me:
            self._say(f"waits for {short(starter or '')} to start the group")
        else:
            # The members are not asked at one instant, and a group could pass between two of them meanwhile.
            self._last_round = {host: state.held for host, state in states.items()}
            if self._last_round == before and not self.stopping.is_set():
                self._say("starts the group, as no member has a transaction that it lacks")
                group.start_anew()

    def _disconnect_clients(self) -> None:
        with contextlib.suppress(*FAILURES), self._group.connect(self._group.me) as server:
            for (session,) in run(server, _CLIENTS, ACCOUNT):
                with contextlib.suppress(*FAILURES):  # It has ended by itself.
                    run(server, "KILL %s", session)

    def _say(self, message: str) -> None:
        if message != self._said:
            say(message)
        self._said = message
