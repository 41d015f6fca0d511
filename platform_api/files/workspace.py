"""One cluster's files as they are saved, over its engine's defaults."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Self

from platform_agent.configini.render import Finding
from platform_api.auth.access import Caller
from platform_api.clusters import privileges
from platform_api.clusters.stored import read_cluster
from platform_api.engines.catalog import engine_of
from platform_api.files import versions
from platform_api.files.contents import digests_of, encoded
from platform_api.files.saved import INHERITED, SavedFiles, successor
from platform_api.plans.preview import FileSet
from platform_api.rollouts.history import find_revision, get_revision
from platform_api.services import Backends
from platform_api.web.problems import Problem
from platform_core.config import checks
from platform_core.config.bundle import ConfigError, pack
from platform_core.db.mirror import Mirrored
from platform_core.kube.kinds import Json
from platform_core.resources.cluster import Cluster
from platform_core.resources.engine import EngineSpec
from platform_core.resources.revision import Revision
from platform_core.store import ObjectMissing


@dataclass(frozen=True)
class Workspace(SavedFiles):
    engine: EngineSpec
    cluster: Cluster
    revision: Revision | None
    """The wanted one."""

    @classmethod
    async def open(cls, services: Backends, row: Mirrored) -> Self:
        cluster = read_cluster(row.body)
        async with services.reads.connect() as connection:
            engine = await engine_of(connection, row.site, row.kind)
            heads = (await versions.heads_of(connection, [row.uid]))[row.uid]
            revision = await find_revision(connection, row.project, row.uid)
        inherited: dict[str, bytes] = {}
        if cluster.spec.config.bundle and not heads:
            with suppress(ObjectMissing):
                files = await services.contents.of_config(row.site, row.project, engine, cluster.spec.config)
                inherited = dict(files.items() - encoded(engine.files).items())
            heads = {path: successor({}, path, content, *INHERITED) for path, content in inherited.items()}
        return cls(services, row, engine, heads, inherited, cluster, revision)

    @property
    def inline(self) -> Mapping[str, str]:
        return self.cluster.spec.config.files

    def running_digests(self) -> Mapping[str, str]:
        return self.revision.files if self.revision else digests_of(self._built_in())

    async def of_revision(self, number: int) -> FileSet:
        async with self.services.reads.connect() as connection:
            revision = await get_revision(connection, self.row.project, self.row.uid, number)
        return await self.services.contents.of_revision(self.row.site, self.row.project, self.engine, revision)

    async def running(self) -> FileSet:
        if self.revision is None:
            return FileSet(digests_of(self._built_in()), self._built_in())
        return await self.services.contents.of_revision(self.row.site, self.row.project, self.engine, self.revision)

    async def authorize(self, caller: Caller) -> None:
        """An admin's next rollout would freeze whatever has been saved."""
        await privileges.require_admin_if_privileged(self.services, caller, self.row, "change its files")
        await super().authorize(caller)

    def require_writable(self) -> None:
        if self.inline:
            advice = "change them there, or PATCH that field to null to keep them here as saved files"
            raise Problem.of_field("spec.config.files", f"this cluster's files are given inline; {advice}", 409)

    def _for_the_trail(self, note: str) -> tuple[Json | None, Json]:
        return self.row.body, {"note": note}

    def _check(self, files: Mapping[str, bytes], written: Collection[str]) -> list[Finding]:
        if written:
            pack(files)
        # Another file can have gone bad since its save, say by losing a Secret. That stops a rollout, but it must
        # not stop this save, or two bad files could never be mended.
        files, others = dict(files), list[Finding]()
        while True:
            try:
                return [*others, *checks.findings(self.engine, self.cluster, files)]
            except ConfigError as error:
                if error.path is None or error.path in written:
                    raise
                others.append(Finding(error.path, error.line, f"{error.cause}. This will stop a rollout"))
                del files[error.path]
