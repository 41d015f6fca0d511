"""The facts that every part of the planner needs, derived once."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from platform_core.resources.cluster import Cluster, Pool, leaves, resolve_pools, wanted_sizes
from platform_core.resources.engine import Capability, EngineSpec
from platform_core.resources.requests import Action, Outcome, Request
from platform_core.resources.revision import Pin, RevisionSummary
from platform_core.resources.spec import ClusterSpec, PausableStep, RunState
from platform_core.resources.status import ClusterStatus, MemberStatus


def pause_reason(engine: EngineSpec, spec: ClusterSpec, step: PausableStep | None = None) -> str | None:
    """Which of the three levels of pause holds an automatic step, if any does."""
    if engine.paused:
        return f"every {engine.title} cluster is paused"
    if spec.paused:
        return "the cluster is paused"
    if step in spec.paused_steps:
        return f"the step {step} is paused"
    return None


@dataclass(frozen=True)
class Situation:
    engine: EngineSpec
    cluster: Cluster
    now: datetime

    @property
    def spec(self) -> ClusterSpec:
        return self.cluster.spec

    @property
    def status(self) -> ClusterStatus:
        return self.cluster.status

    @cached_property
    def pools(self) -> dict[str, Pool]:
        return resolve_pools(self.engine, self.spec)

    @cached_property
    def sizes(self) -> dict[str, int]:
        return wanted_sizes(self.engine, self.cluster)

    @cached_property
    def staying(self) -> list[MemberStatus]:
        return [member for member in self.status.members if not self.leaves(member)]

    def leaves(self, member: MemberStatus) -> bool:
        return leaves(self.cluster, self.sizes[member.pool], member.ordinal, member.device)

    def peers(self, member: MemberStatus) -> list[MemberStatus]:
        return [peer for peer in self.status.pool(member.pool) if peer.name != member.name]

    def revision(self, number: int | None) -> RevisionSummary:
        summary = self.status.summary(number)
        if summary is None:
            raise LookupError(f"the status has no summary of revision {number}")
        return summary

    @property
    def wanted(self) -> RevisionSummary:
        return self.revision(self.status.revision)

    @property
    def stable(self) -> RevisionSummary | None:
        return self.status.summary(self.status.stable_revision)

    @property
    def trying(self) -> bool:
        """Whether the wanted revision is unproven, with a proven one to go back to. A rollback to that one is not."""
        return self.stable is not None and not self.wanted.runs_like(self.stable)

    def pin(self, member: str, pool: str, revision: RevisionSummary) -> Pin:
        own = self.spec.member(member)
        expose = self.spec.expose.type if self.spec.expose and self.pools[pool].definition.advertises else None
        password = None if self.can(Capability.LIVE_PASSWORD) else self.status.password
        return Pin.to(revision, pool, own.state, own.resources, expose, password.wanted if password else None)

    def launch_revision(self, member: MemberStatus | None = None) -> RevisionSummary:
        """For a member that is new or comes back: the proven one, so that it does not widen a canary or a halt.

        A member that had already moved on goes to the wanted one, since its data may not suit an older version.
        """
        if self.stable is None or (member and member.pin.revision > self.stable.number):
            return self.wanted
        return self.stable

    def runs(self, member: MemberStatus) -> bool:
        """Whether it is running by its pin and by the spec. Rollouts leave all others alone."""
        return member.running and self.spec.member(member.name).state is RunState.RUNNING and not member.in_debug

    def up_to_date(self, member: MemberStatus) -> bool:
        pin = self.pin(member.name, member.pool, self.wanted)
        return member.serving and member.pin == pin and member.pod is not None and member.pod.stamp == pin.stamp

    def paused(self, step: PausableStep | None = None) -> str | None:
        return pause_reason(self.engine, self.spec, step)

    def can(self, capability: Capability) -> bool:
        return capability in self.engine.capabilities

    @cached_property
    def open_requests(self) -> dict[str, Request]:
        """Those that are readable, unexpired, and not yet answered for good. Some, once begun, run to their end."""
        lasting = (Action.RUN, Action.ROTATE_PASSWORD)
        running = {ack.id for ack in self.status.requests if ack.action in lasting and ack.begun}
        closed = {ack.id for ack in self.status.requests if ack.outcome is not Outcome.WAITING}
        return {
            id_: request
            for id_, request in self.cluster.requests.items()
            if isinstance(request, Request) and id_ not in closed and (request.expires > self.now or id_ in running)
        }
