"""Changing the clients' password. The Secret changes first, in one write, and the engine is then made to follow it.

Members and the operator log in with a password of their own. So nothing in between can lock them out, and whatever a
crash interrupts is planned again from what the Secret says.
"""

from collections.abc import Iterator

from platform_core.planner.situation import Situation
from platform_core.planner.steps import NewPassword, Proposal, SetPassword
from platform_core.resources.base import fingerprint
from platform_core.resources.engine import Capability
from platform_core.resources.requests import Action, Request
from platform_core.resources.spec import PausableStep
from platform_core.resources.status import Wait


def mark(id_: str, request: Request) -> str:
    """Written to the Secret with the new password, so that one request never makes two."""
    return fingerprint(id_, request.given())


def rotated(situation: Situation, id_: str, request: Request) -> bool:
    password = situation.status.password
    return password is not None and password.request == mark(id_, request) and password.applied == password.wanted


def steps(situation: Situation) -> Iterator[Proposal]:
    """No pause holds these, as a person asked for them."""
    if (password := situation.status.password) is None:
        return
    if password.applied != password.wanted:
        if situation.status.bootstrapped and _takes_it_now(situation, password.wanted):
            yield SetPassword(stamp=password.wanted, reason="the engine takes the password that is in the Secret")
        return
    for id_, request in situation.open_requests.items():
        if request.action is Action.ROTATE_PASSWORD and not rotated(situation, id_, request):
            if reason := _obstacle(situation):
                yield Wait(action=Action.ROTATE_PASSWORD, reasons=[reason])
            else:
                yield NewPassword(request=id_, mark=mark(id_, request), reason="a new password was requested")
            return


def _takes_it_now(situation: Situation, stamp: str) -> bool:
    members = situation.status.members
    if situation.can(Capability.LIVE_PASSWORD):
        return any(member.serving for member in members)
    # The password is part of their pins, so the rollout restarts them, through the gate.
    running = list(filter(situation.runs, members))
    return all(m.serving and m.pin.password == stamp and m.pod and m.pod.stamp == m.pin.stamp for m in running)


def _obstacle(situation: Situation) -> str | None:
    """The Secret changes only when the engine can follow at once: clients that read it are locked out meanwhile."""
    status = situation.status
    if not status.bootstrapped:
        return "the cluster is still being created"
    if situation.can(Capability.LIVE_PASSWORD):
        elects = status.lead is not None or any(member.leader for member in status.members)
        if not any(member.serving and (member.leader or not elects) for member in status.members):
            return "no member leads" if elects else "no member serves"
        return None
    restarts = f"{situation.engine.title} takes a new password by restarting"
    if down := next((member.name for member in status.members if not member.serving), None):
        return f"{restarts}, and {down} is not serving"
    if status.stable_revision != situation.wanted.number:
        return f"{restarts}, and a rollout finishes first"
    paused = situation.paused(PausableStep.ROLLOUT)
    return paused and f"{restarts}, and {paused}"
