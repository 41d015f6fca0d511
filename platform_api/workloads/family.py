"""A workload with all its parts, from the mirror or from Kubernetes."""

import asyncio
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from sqlalchemy.ext.asyncio import AsyncConnection

from platform_api.projects.contents import list_kinds
from platform_api.web.problems import Problem
from platform_api.workloads import manifests
from platform_api.workloads.spec import WorkloadSpec
from platform_api.workloads.templates import Pods
from platform_core.db.mirror import Category, Mirrored, list_objects
from platform_core.kube import kinds
from platform_core.kube.client import KubeClient
from platform_core.kube.kinds import Json, Kind
from platform_core.resources import workload
from platform_core.resources.workload import WorkloadKind, annotation, label


@dataclass(frozen=True)
class Family:
    main: Json
    parts: Sequence[Json]

    @classmethod
    async def mirrored(cls, connection: AsyncConnection, row: Mirrored) -> Self:
        parts = await list_objects(
            connection, Category.WORKLOAD_PART, projects=[row.project], cluster_uid=row.cluster_uid or ""
        )
        return cls(row.body, [part.body for part in parts.items])

    @classmethod
    async def around(cls, kube: KubeClient, main: Json) -> Self:
        labels = f"{workload.PARTS},{workload.ID}={label(main, workload.ID)}"
        return cls(main, await list_kinds(kube, workload.PART_KINDS, main["metadata"]["namespace"], labels))

    @property
    def kind(self) -> WorkloadKind:
        return WorkloadKind(self.main["kind"])

    @property
    def name(self) -> str:
        return name_of(self.main)

    @property
    def id(self) -> str:
        return label(self.main, workload.ID)

    @cached_property
    def spec(self) -> WorkloadSpec:
        return manifests.read_spec(self.main)

    @cached_property
    def pods(self) -> Pods:
        return manifests.pods_of(self.main)

    @cached_property
    def candidate(self) -> Json | None:
        """The Deployment of the release that is under way."""
        owned = self.owned(workload.DEPLOYMENT)
        return next((each for each in owned if name_of(each) == manifests.next_name(self.name)), None)

    @property
    def etag(self) -> str:
        """A release is a state of the workload too."""
        states = ("{uid}.{generation}".format_map(each["metadata"]) for each in (self.main, self.candidate) if each)
        return f'"{".".join(states)}"'

    def of(self, kind: Kind) -> list[Json]:
        return [each for each in self.parts if each["kind"] == kind.kind]

    def owned(self, kind: Kind, owner: Json | None = None) -> list[Json]:
        uid = (owner or self.main)["metadata"]["uid"]
        return [each for each in self.of(kind) if uid in owners_of(each)]

    def service(self, name: str) -> Json | None:
        return next((each for each in self.of(kinds.SERVICE) if name_of(each) == name), None)

    def living_pods(self, track: str) -> list[Json]:
        pods = [each for each in self.of(kinds.POD) if label(each, workload.TRACK) == track]
        return [each for each in pods if not is_deleting(each) and not has_ended(each)]

    @cached_property
    def revisions(self) -> dict[int, Json]:
        """Kubernetes' own records, by number. Going back to one gives it the next number."""
        sets = {annotation(each, workload.REVISION): each for each in self.owned(workload.REPLICA_SET)}
        numbered = {int(number): each for number, each in sets.items() if number.isdecimal() and len(number) < 10}
        return numbered | {each["revision"]: each for each in self.owned(kinds.CONTROLLER_REVISION)}

    def revision_of(self, pod: Json) -> int | None:
        mark = label(pod, "controller-revision-hash")
        for number, each in self.revisions.items():
            # A StatefulSet marks its pods with a revision's name, and a DaemonSet with the end of that.
            if each["metadata"]["uid"] in owners_of(pod) or name_of(each) in (mark, f"{self.name}-{mark}"):
                return number
        return None


async def namesakes(kube: KubeClient, project: str, name: str) -> list[Json]:
    """Of any of the five kinds, Moorage's or not; oldest first."""
    found = await asyncio.gather(*(kube.find(kind, project, name) for kind in workload.MAIN_KINDS))
    return sorted(filter(None, found), key=lambda each: each["metadata"]["creationTimestamp"])


async def live_family(kube: KubeClient, project: str, name: str) -> Family | None:
    main = next(filter(workload.is_main, await namesakes(kube, project, name)), None)
    return await Family.around(kube, main) if main else None


def missing(project: str, name: str) -> Problem:
    return Problem(404, f"project {project} has no workload {name}")


def name_of(obj: Json) -> str:
    name: str = obj["metadata"]["name"]
    return name


def owners_of(obj: Json) -> list[str]:
    return [each["uid"] for each in obj["metadata"].get("ownerReferences", ())]


def is_deleting(obj: Json) -> bool:
    return "deletionTimestamp" in obj["metadata"]


def has_ended(obj: Json) -> bool:
    """Of a pod or a Job."""
    status = obj.get("status", {})
    return status.get("phase") in ("Succeeded", "Failed") or any(
        condition(obj, each) for each in ("Complete", "Failed")
    )


def condition(obj: Json, type_: str, status: str = "True") -> Json | None:
    conditions = obj.get("status", {}).get("conditions", ())
    return next((each for each in conditions if (each["type"], each["status"]) == (type_, status)), None)


def newest_first(objects: Iterable[Json]) -> list[Json]:
    return sorted(objects, key=lambda each: (each["metadata"]["creationTimestamp"], name_of(each)), reverse=True)
