"""A workload's saved files. They are kept as a cluster's are, without defaults or placeholders."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Self

from platform_agent.configini.render import Finding
from platform_api.files import versions
from platform_api.files.saved import SavedFiles
from platform_api.plans.preview import FileSet
from platform_api.services import Backends
from platform_api.web.problems import Problem
from platform_api.workloads import manifests, secrets
from platform_api.workloads.family import Family
from platform_api.workloads.templates import Pods
from platform_core.db.mirror import Category, Mirrored
from platform_core.kube.kinds import Json
from platform_core.resources import workload
from platform_core.resources.workload import WorkloadKind


@dataclass(frozen=True)
class _NoDefaults:
    files: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class WorkloadFiles(SavedFiles):
    family: Family

    @classmethod
    async def open(cls, services: Backends, site: str, family: Family) -> Self:
        uid, project = family.main["metadata"]["uid"], family.main["metadata"]["namespace"]
        async with services.reads.connect() as connection:
            heads = (await versions.heads_of(connection, [uid]))[uid]
        group = workload.BY_NAME[family.kind].group
        row = Mirrored(
            site, uid, Category.WORKLOAD, group, family.kind, project, family.name, family.id, 0, family.main
        )
        return cls(services, row, _NoDefaults(), heads, {}, family)

    def running_digests(self) -> Mapping[str, str]:
        return self._newest().files

    async def running(self) -> FileSet:
        return await secrets.frozen(self.services.kube(self.row.site), self.family.main, self._newest())

    async def of_revision(self, number: int) -> FileSet:
        if number not in self.family.revisions:
            raise Problem(404, f"{self.row.name} has no revision {number}")
        pods = manifests.pods_of(self.family.revisions[number])
        return await secrets.frozen(self.services.kube(self.row.site), self.family.main, pods)

    def require_writable(self) -> None:
        if self.family.kind is WorkloadKind.JOB:
            raise Problem(409, "a Job's pods cannot be changed, so it takes files only when it is created, in `files`")

    def _check(self, files: Mapping[str, bytes], written: Collection[str]) -> list[Finding]:
        if written:
            secrets.check_files(files)
        return []

    def _for_the_trail(self, note: str) -> tuple[Json | None, Json]:
        return None, {"workload": self.row.name, "note": note}

    def _newest(self) -> Pods:
        return manifests.pods_of(self.family.candidate or self.family.main)
