"""What workloads take of a quota: the most that Kubernetes may run for them, without anybody asking again."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from decimal import Decimal
from functools import lru_cache
from itertools import pairwise

from platform_api.workloads.family import has_ended, name_of
from platform_core.kube.kinds import POD, Json
from platform_core.resources import workload
from platform_core.resources.quantity import amount, byte_count
from platform_core.resources.schedule import Schedule
from platform_core.resources.workload import WorkloadKind, annotation, label

Size = tuple[Decimal, Decimal]
"""Cores and bytes."""

_NOTHING: Size = (Decimal(0), Decimal(0))


def sizes(objects: Sequence[Json], nodes: Sequence[Json]) -> Iterator[Size]:
    """Of each workload. Its pods count where they take more: old ones that are larger, and orphans."""
    asked: dict[str, list[Size]] = defaultdict(list)
    running: dict[str, list[Size]] = defaultdict(list)
    for each in objects:
        if not (id_ := label(each, workload.ID)) or has_ended(each):
            continue
        if each["kind"] == POD.kind:
            running[id_].append(_of_pod(each["spec"]))
        elif each["kind"] in tuple(WorkloadKind):
            cores, memory = _of_pod(workload.template_of(each)["spec"])
            count = _most_pods(each, nodes)
            # A CronJob has counted the runs of its schedule.
            if each["kind"] != WorkloadKind.JOB or workload.is_main(each) or annotation(each, workload.BY_HAND):
                asked[id_].append((cores * count, memory * count))
    for id_ in asked.keys() | running.keys():
        wanted, present = _sum(asked[id_]), _sum(running[id_])
        yield max(wanted[0], present[0]), max(wanted[1], present[1])


def claims(objects: Sequence[Json]) -> Iterator[tuple[str, int]]:
    """The name and size of each volume that a StatefulSet has, or is to get."""
    for each in objects:
        if each["kind"] == WorkloadKind.STATEFUL_SET and workload.is_main(each):
            for claim in each["spec"].get("volumeClaimTemplates", ()):
                size = byte_count(claim["spec"].get("resources", {}).get("requests", {}).get("storage", "0"))
                for ordinal in range(each["spec"]["replicas"]):
                    yield f"{claim['metadata']['name']}-{name_of(each)}-{ordinal}", size


def _most_pods(obj: Json, nodes: Sequence[Json]) -> int:
    """The surge always counts, so that no quota ever stands in the way of a rollout or an undo."""
    spec = obj["spec"]
    if obj["kind"] in (WorkloadKind.JOB, WorkloadKind.CRON_JOB):
        run = workload.job_spec(obj)
        at_once: int = min(run.get("parallelism", 1), run.get("completions", math.inf))
        if spec.get("concurrencyPolicy") == "Allow" and (deadline := run.get("activeDeadlineSeconds")):
            return at_once * math.ceil(int(deadline) / _shortest_gap(spec["schedule"]))
        return at_once
    count: int = spec.get("replicas", 0)
    if obj["kind"] == WorkloadKind.DAEMON_SET:
        wanted = spec["template"]["spec"].get("nodeSelector", {}).items()
        count = sum(wanted <= node["metadata"].get("labels", {}).items() for node in nodes)
    surge = (spec.get("strategy") or spec.get("updateStrategy") or {}).get("rollingUpdate", {}).get("maxSurge", 0)
    return count + min(count, math.ceil(count * int(surge[:-1]) / 100) if isinstance(surge, str) else int(surge))


@lru_cache(maxsize=256)
def _shortest_gap(cron: str) -> float:
    """In seconds, among its first 200 slots."""
    schedule = Schedule(cron, "UTC")
    slots = [] if schedule.problem else schedule.upcoming(datetime(2024, 1, 1, tzinfo=UTC), 200)
    return min(((later - earlier).total_seconds() for earlier, later in pairwise(slots)), default=60)


def _of_pod(spec: Json) -> Size:
    """As for members: the request of CPU, and the limit of memory."""
    sides = [
        (each.get("resources", {}).get("requests", {}), each.get("resources", {}).get("limits", {}))
        for each in spec["containers"]
    ]
    return _sum(
        [
            (amount((limits | requests).get("cpu", "0")), amount((requests | limits).get("memory", "0")))
            for requests, limits in sides
        ]
    )


def _sum(parts: Sequence[Size]) -> Size:
    return sum((each[0] for each in parts), _NOTHING[0]), sum((each[1] for each in parts), _NOTHING[1])
