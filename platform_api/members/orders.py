"""Edits that order something of one member. Each asks the planner first, and explains a refusal."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from platform_api.audit.trail import Deed
from platform_api.clusters import specs
from platform_api.clusters.writer import Draft
from platform_api.members.views import member_of
from platform_api.web.bodies import merge_patch
from platform_api.web.problems import Problem
from platform_core.kube.kinds import Json
from platform_core.planner.forecast import ForecastStep
from platform_core.resources.requests import PREFIX, Action, Outcome, Request

LIFETIME = timedelta(minutes=10)
KEPT_AFTER_EXPIRY = timedelta(hours=1)
"""A request's answer stays in status for as long as its annotation does."""
MAX_REQUESTS = 50


@dataclass
class MemberChange:
    member: str
    patch: Json
    force: bool
    dry_run: bool

    async def __call__(self, draft: Draft) -> None:
        before = draft.cluster
        pod_uid = member_of(before, self.member).pod_uid
        members = draft.spec.setdefault("members", {})
        members[self.member] = merge_patch(members.get(self.member), self.patch)
        specs.check(draft.engine, before, draft.cluster)
        old, new = before.spec.member(self.member), draft.cluster.spec.member(self.member)
        if (old.state, old.resources) == (new.state, new.resources) and not self.force:
            return
        # Its later steps belong to a rollout, which waits at the gate by itself.
        steps = [step for step in draft.proposal().forecast.steps if step.member == self.member]
        first = [step for step in steps if step.action != "ResizeVolume"][:1]
        if not any(step.disruptive for step in first):
            return
        blockers = _admit(first, self.force, self.dry_run)
        if self.force and blockers:
            _, new_request = _place(draft, Action.FORCE, self.member, pod_uid, force=False)
            if new_request:
                draft.deeds.append((Deed.FORCE, {"member": self.member, "change": self.patch, "blockers": blockers}))


@dataclass
class MemberRequest:
    action: Action
    member: str
    pod_uid: str | None
    force: bool
    dry_run: bool
    id: str = ""
    """Of the request that stands for this one, once the edit has run."""

    async def __call__(self, draft: Draft) -> None:
        cluster = draft.cluster
        member = member_of(cluster, self.member)
        if self.pod_uid not in (None, member.pod_uid):
            raise Problem.of_field("podUid", f"{self.member} no longer has that pod; look again", 409)
        if member.pod_uid is None and self.action in (Action.RESTART, Action.SWITCHOVER):
            raise Problem(409, f"{self.member} has no pod; if it is stopped, set its state to Running")
        waits = [wait for wait in cluster.status.waiting if wait.member == self.member]
        if self.action is Action.FORCE and not any(wait.forcible for wait in waits) and not _stuck(draft, self.member):
            reasons = [reason for wait in waits for reason in wait.reasons]
            raise Problem(409, "; ".join([f"no step waits at the gate for {self.member}", *reasons]), blockers=reasons)

        unforced = Draft(draft.engine, merge_patch(draft.resource, {"metadata": {"annotations": {}}}), exists=True)
        trial_id, _ = _place(unforced, self.action, self.member, member.pod_uid, force=False)
        forecast = unforced.proposal().forecast
        if refusals := [refusal.message for refusal in forecast.refusals if refusal.id == trial_id]:
            if not self.dry_run:
                raise Problem(409, refusals[0], blockers=refusals)
        elif self.action is Action.FORCE:
            refusals = [reason for wait in waits for reason in wait.reasons]
        blockers = refusals or _admit([s for s in forecast.steps if s.request == trial_id], self.force, self.dry_run)

        self.id, new_request = _place(draft, self.action, self.member, member.pod_uid, force=self.force)
        detail = {"member": self.member, "request": self.id, "step": self.action, "blockers": blockers}
        if new_request and (self.force or self.action is Action.FORCE):
            draft.deeds.append((Deed.FORCE, detail))
        elif new_request and self.action is Action.REBUILD:
            draft.deeds.append((Deed.REBUILD, detail))


@dataclass
class UpdateRequest:
    max_updated: int | None
    id: str = ""

    async def __call__(self, draft: Draft) -> None:
        if not draft.cluster.status.update_waiting:
            raise Problem(409, f"no update is waiting for {draft.cluster.name}")
        self.id, draft.makes_revision = _place(draft, Action.UPDATE, None, None, force=False)
        if draft.makes_revision:
            draft.spec.setdefault("rollout", {})["maxUpdated"] = self.max_updated
            draft.canary_given = True


def _stuck(draft: Draft, member: str) -> bool:
    """Whether the member's handover keeps failing, which force skips."""
    operation = draft.cluster.status.operation
    return operation is not None and operation.member == member and operation.error is not None


def _admit(steps: Sequence[ForecastStep], force: bool, dry_run: bool) -> list[str]:
    """The steps' blockers, if the order may be given all the same. A plan shows them rather than refusing."""
    blocked = [step for step in steps if step.blockers]
    blockers = list(dict.fromkeys(blocker for step in blocked for blocker in step.blockers))
    forcible = all(step.forcible for step in blocked)
    if blockers and not dry_run and not (force and forcible):
        advice = ". Wait, or override this with ?force=true" if forcible else ""
        detail = f"{blocked[0].member} cannot go now: {'; '.join(blockers)}{advice}"
        raise Problem(409, detail, blockers=blockers, forcible=forcible)
    return blockers


def _place(draft: Draft, action: Action, member: str | None, pod_uid: str | None, *, force: bool) -> tuple[str, bool]:
    """Adds the request, unless its twin is still open. Returns its id, and whether it is new."""
    cluster, now = draft.cluster, datetime.now(UTC).replace(microsecond=0)
    answered = {ack.id for ack in cluster.status.requests if ack.outcome is not Outcome.WAITING}
    readable = {id_: request for id_, request in cluster.requests.items() if isinstance(request, Request)}
    for id_, request in readable.items():
        twin = (request.action, request.member, request.pod_uid) == (action, member, pod_uid)
        if twin and request.force >= force and id_ not in answered and request.expires > now:
            return id_, False

    annotations = draft.resource["metadata"].setdefault("annotations", {})
    for index, (id_, request) in enumerate(reversed(readable.items())):
        if request.expires < now - KEPT_AFTER_EXPIRY or (index >= MAX_REQUESTS and id_ in answered):
            del annotations[PREFIX + id_]
    if action is Action.REBUILD and pod_uid is None:
        raise Problem(409, f"{member} has no pod; if it is stopped, set its state to Debug and then rebuild it")
    id_ = secrets.token_hex(6)
    request = Request(action=action, member=member, pod_uid=pod_uid, force=force, expires=now + LIFETIME)
    annotations[PREFIX + id_] = request.model_dump_json(exclude_defaults=True)
    return id_, True
