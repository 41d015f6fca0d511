"""Holds writes to their project's quota.

No ResourceQuota backs this: it would refuse pods, among them one that replaces a lost member or takes a backup.
"""

import time
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass

from sqlalchemy import func, select

from platform_api.engines.catalog import engines_by_kind
from platform_api.projects.contents import list_kinds, users_kinds
from platform_api.quotas.schemas import DIMENSIONS, Quota, stored_quota
from platform_api.quotas.usage import Holdings, excesses
from platform_api.services import Backends
from platform_api.web.problems import Problem
from platform_core.backoff import Backoff
from platform_core.db.mirror import Category, list_objects
from platform_core.kube.kinds import NAMESPACE, POD, PVC, Json
from platform_core.resources import names, workload
from platform_core.resources.engine import EngineSpec

TURN_SECONDS = 15.0


@dataclass(frozen=True)
class Ask:
    """A write that may ask for more. What is in use comes from Kubernetes: the mirror may lack the last one."""

    services: Backends
    site: str
    project: str
    kind: str
    before: Json | None
    after: Json

    async def blockers(self) -> list[str]:
        quota = await self._quota()
        return (await self._excesses(*quota) if quota else None) or []

    @asynccontextmanager
    async def granted(self) -> AsyncIterator[None]:
        """Around the write. Those that ask for more take turns, so that each sees what the one before it took.

        A turn holds one of the site's few connections to Postgres, so the block must not wait for another.
        """
        quota = await self._quota()
        if quota is None or (found := await self._excesses(*quota)) is None:
            yield
            return
        _refuse(found)
        lock = select(func.pg_try_advisory_xact_lock(func.hashtextextended(f"quota/{self.project}", 0)))
        deadline, backoff = time.monotonic() + TURN_SECONDS, Backoff(0.01, 0.2)
        while time.monotonic() < deadline:
            async with self.services.sites[self.site].turns.connect() as connection:
                if await connection.scalar(lock):
                    _refuse(await self._excesses(*quota))
                    yield
                    return
            await backoff.wait()
        raise Problem(409, f"others keep asking for more in {self.project}, and nothing was written; try again")

    async def _quota(self) -> tuple[Json, Mapping[str, EngineSpec], list[Json]] | None:
        """The namespace that has it, and the engines and nodes to count by. None if no quota bears on this write."""
        if self.before and self.before["spec"] == self.after["spec"]:
            return None
        namespace = await self.services.kube(self.site).find(NAMESPACE, None, self.project)
        if namespace is None or stored_quota(namespace) is None:
            return None
        async with self.services.reads.connect() as connection:
            nodes = await list_objects(connection, Category.NODE, site=self.site)
            return namespace, await engines_by_kind(connection, self.site), [row.body for row in nodes.items]

    async def _excesses(
        self, namespace: Json, engines: Mapping[str, EngineSpec], nodes: list[Json]
    ) -> list[str] | None:
        """None if the write asks for no more of anything."""
        kube = self.services.kube(self.site)
        resources = await list_kinds(kube, users_kinds(engines.values()), self.project)
        resources += await kube.list(POD, self.project, labels=workload.PARTS)
        claims = [*await kube.list(PVC, self.project, labels=names.CLUSTER)]
        claims += await kube.list(PVC, self.project, labels=workload.PARTS)
        holdings = Holdings(engines, resources, claims, nodes)
        # The write's own copy on both sides, so that a status which has moved on since is not taken for growth.
        before = (holdings.having(self.before | {"kind": self.kind}) if self.before else holdings).usage()
        after = holdings.having(self.after | {"kind": self.kind}).usage()
        if all(after[dimension] <= before[dimension] for dimension in DIMENSIONS):
            return None
        return excesses(self.project, Quota.of(namespace).limits(), before, after)


def _refuse(blockers: list[str] | None) -> None:
    if blockers:
        advice = "free some, or ask an admin of the platform for more"
        raise Problem(409, f"{'; '.join(blockers)}: {advice}", blockers=blockers)
