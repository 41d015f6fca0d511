"""The planner's entry: every rule, in order of precedence."""

from dataclasses import dataclass, replace
from datetime import datetime

from platform_core.planner import chores, eviction, orders, passwords, requests, rollout, scaling
from platform_core.planner.situation import Situation
from platform_core.planner.steps import Disruption, Exclusive, Proposal, Step
from platform_core.resources.cluster import Cluster
from platform_core.resources.engine import EngineSpec
from platform_core.resources.status import ClusterStatus, Operation, Wait


@dataclass(frozen=True)
class Plan:
    steps: list[Step]
    """They disrupt nothing, and can all be taken in one pass."""
    exclusive: Exclusive | None
    status: ClusterStatus
    """The observation, with the planner's own conclusions. It is written before any step is taken."""


def plan(engine: EngineSpec, cluster: Cluster, now: datetime) -> Plan:
    """`cluster.status` must name a wanted revision."""
    before = Situation(engine, cluster, now)
    status = cluster.status.model_copy(
        update={
            "canary": rollout.canary(before),
            "requests": requests.still_asked(cluster),
            "halt": rollout.halt(before),
            "founders": {} if cluster.status.bootstrapped else before.sizes,
        }
    )
    situation = Situation(engine, replace(cluster, status=status), now)
    proposals: list[Proposal] = [
        *orders.volumes(situation),
        *orders.states(situation),
        *requests.steps(situation),
        *passwords.steps(situation),
        *rollout.ended_pods(situation),
        *rollout.repairs(situation),
        *rollout.outgrown_pods(situation),
        *scaling.grow(situation),
        *eviction.hand_overs(situation),
        *scaling.membership(situation),
        *rollout.steps(situation),
        *scaling.shrink(situation),
    ]
    proposals += chores.steps(situation, proposals)
    candidates = [step for step in proposals if isinstance(step, Exclusive)]
    exclusive = next((s for s in candidates if isinstance(s, Disruption) and s.forced), next(iter(candidates), None))
    disruption = exclusive if isinstance(exclusive, Disruption) else None
    conclusions = {
        "operation": _operation(disruption, status.operation) if disruption else None,
        "waiting": [wait for wait in proposals if isinstance(wait, Wait)],
        "requests": requests.acknowledgements(situation, proposals, disruption),
        "budgets": eviction.budgets(situation, exclusive),
    }
    steps = [step for step in proposals if isinstance(step, Step) and not isinstance(step, Exclusive)]
    return Plan(steps, exclusive, status.model_copy(update=conclusions))


def _operation(step: Disruption, earlier: Operation | None) -> Operation:
    return Operation(
        action=step.action,
        member=step.member,
        pod_uid=step.pod_uid,
        reason=step.reason,
        request=step.request or step.force_request,
        forced=step.forced,
        error=earlier.error if earlier and (earlier.member, earlier.pod_uid) == (step.member, step.pod_uid) else None,
    )
