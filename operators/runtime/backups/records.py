"""Reading and writing `Backup` resources."""

from operators.runtime.caches import deleting, label
from operators.runtime.hosting import Hosting
from platform_core.kube.kinds import BACKUP, Json
from platform_core.resources import names
from platform_core.resources.backup import Backup
from platform_core.resources.cluster import Cluster


def of_cluster(hosting: Hosting, cluster: Cluster) -> list[Backup]:
    named = hosting.caches.backups.by_index("cluster", (cluster.project, cluster.name))
    return [Backup.parse(each) for each in named if label(each, names.CLUSTER_UID) == cluster.uid]


def restorers(hosting: Hosting, project: str) -> list[Cluster]:
    """The clusters that still need the backup that their spec names."""
    return [
        hosting.read(each)[0] for each in hosting.caches.clusters.by_index("restoring", project) if not deleting(each)
    ]


class Record:
    """One pass's hold on a Backup. Each write names the version last read, so a stale pass writes nothing."""

    def __init__(self, hosting: Hosting, resource: Json) -> None:
        self._hosting = hosting
        self._resource = resource
        self.backup = Backup.parse(resource)

    @property
    def engine(self) -> str | None:
        return label(self._resource, names.ENGINE)

    @property
    def cluster_uid(self) -> str | None:
        return label(self._resource, names.CLUSTER_UID)

    async def patch(self, *, labels: Json | None = None, spec: Json | None = None) -> None:
        metadata = {"resourceVersion": self._resource["metadata"]["resourceVersion"], "labels": labels or {}}
        patch = {"metadata": metadata, "spec": spec or {}}
        self._hold(await self._hosting.kube.patch(BACKUP, self.backup.project, self.backup.name, patch))

    async def amend(self, **fields: object) -> None:
        status = self.backup.status.model_copy(update=fields)
        if status != self.backup.status or "status" not in self._resource:
            body = self._resource | {"status": status.wire()}
            self._hold(await self._hosting.kube.replace(BACKUP, body, subresource="status"))

    async def delete(self) -> None:
        await self._hosting.delete(BACKUP, self._resource)

    def _hold(self, written: Json) -> None:
        self._hosting.caches.backups.remember(written)
        self._resource, self.backup = written, Backup.parse(written)
