"""One term of office for one engine: which change wakes which reconciler."""

import asyncio

from operators.runtime.backups.finder import Finder
from operators.runtime.backups.reconciler import BackupReconciler
from operators.runtime.caches import deleting, dependencies, label
from operators.runtime.cluster import ClusterReconciler
from operators.runtime.companions.reconciler import Companions
from operators.runtime.databases import Databases
from operators.runtime.hosting import Hosting
from operators.runtime.jobs.reconciler import Jobs
from operators.runtime.member import MemberReconciler
from operators.runtime.monitoring.exposition import Exposition
from operators.runtime.monitoring.numbers import EngineMetrics
from operators.runtime.monitoring.states import StateMetrics
from operators.runtime.queue import Key, Queue
from platform_core.kube.kinds import ENGINE, MEMBER, POD, PVC, SERVICE, Json
from platform_core.resources import names
from platform_core.resources.engine import Capability
from platform_core.resources.status import Phase

CLUSTER_WORKERS = 32
MEMBER_WORKERS = 16
BACKUP_WORKERS = 8


class Term:
    def __init__(self, hosting: Hosting) -> None:
        self._hosting = hosting
        self._caches = hosting.caches
        self._databases = Databases(hosting)
        self._jobs = [Jobs(hosting, kind) for kind in filter(None, [hosting.published.job_kind])]
        self._companions = [Companions(hosting, companion) for companion in hosting.engine.companions]
        self._further: list[Jobs | Companions] = [*self._jobs, *self._companions]
        self._informers = [*self._caches.informers, *self._databases.informers, *(e.informer for e in self._further)]
        name = hosting.published.name
        self._clusters = Queue(f"{name}/clusters", self._never_ran)
        self._members = Queue(f"{name}/members", lambda key: self._never_ran((key[0], key[1].rsplit("-", 2)[0])))
        self._catalog, self._backups, self._locations = (
            Queue(f"{name}/{what}") for what in ("catalog", "backups", "locations")
        )

    @property
    def healthy(self) -> bool:
        return all(informer.healthy for informer in self._informers)

    async def run(self, exposition: Exposition) -> None:
        metrics, states = EngineMetrics(self._hosting.engine), StateMetrics(self._hosting)
        with exposition.showing(metrics, states):
            async with asyncio.TaskGroup() as tasks:
                for informer in self._informers:
                    tasks.create_task(informer.run())
                for informer in self._informers:
                    await informer.synced.wait()
                self._subscribe()
                clusters = ClusterReconciler(self._hosting, self._clusters, metrics, states)
                tasks.create_task(self._clusters.run(clusters, CLUSTER_WORKERS, self._at_rest))
                tasks.create_task(self._members.run(MemberReconciler(self._hosting), MEMBER_WORKERS, self._has_pod))
                tasks.create_task(self._backups.run(BackupReconciler(self._hosting), BACKUP_WORKERS))
                tasks.create_task(self._locations.run(Finder(self._hosting), BACKUP_WORKERS))
                tasks.create_task(self._databases.run())
                for reconciler in self._further:
                    tasks.create_task(reconciler.run())
                tasks.create_task(self._catalog.run(self._publish, 1))

    async def _publish(self, key: Key) -> None:
        """Server-side apply of everything but the admin's fields, which so survive."""
        spec = self._hosting.published.model_dump(mode="json", exclude_none=True, exclude={"paused", "images"})
        await self._hosting.kube.apply(ENGINE, {"metadata": {"name": key[1]}, "spec": spec})
        for companions in self._companions:
            await companions.publish()

    def _never_ran(self, key: Key) -> bool:
        cluster = self._caches.clusters.get(*key)
        return cluster is not None and "stableRevision" not in cluster.get("status", {})

    def _at_rest(self, key: Key) -> bool:
        if (cluster := self._caches.clusters.get(*key)) is None:
            return True
        status = cluster.get("status", {})
        answered = status.get("observedGeneration") == cluster["metadata"]["generation"]
        return answered and status.get("phase") in (Phase.READY, Phase.PAUSED)

    def _has_pod(self, key: Key) -> bool:
        return self._caches.owned[POD].get(*key) is not None

    def _subscribe(self) -> None:
        self._catalog.add(("", self._hosting.published.name))
        self._caches.engines.subscribe(self._on_engine)
        self._caches.clusters.subscribe(self._on_cluster)
        self._caches.backups.subscribe(self._on_backup)
        self._caches.locations.subscribe(self._on_location)
        self._caches.nodes.subscribe(self._on_node)
        for informer in self._caches.providers.values():
            informer.subscribe(self._on_provider)
        for informer in self._caches.owned.values():
            informer.subscribe(self._on_owned)

    def _on_engine(self, old: Json | None, new: Json | None) -> None:
        if new is None:
            self._catalog.add(("", self._hosting.published.name))
        for cluster in self._caches.clusters.values():
            self._wake(cluster)

    def _on_cluster(self, old: Json | None, new: Json | None) -> None:
        # A write of status alone is our own, and the pass that made it has already said when to look again.
        if (cluster := new or old) and (old is None or new is None or _intent(old) != _intent(new)):
            self._wake(cluster)

    def _wake(self, cluster: Json) -> None:
        key = cluster["metadata"]["namespace"], cluster["metadata"]["name"]
        self._clusters.add(key)
        self._backups.add(key)
        for member in self._caches.owned[MEMBER].by_index("cluster", key):
            self._members.add((key[0], member["metadata"]["name"]))

    def _on_backup(self, old: Json | None, new: Json | None) -> None:
        if (backup := new or old) and label(backup, names.ENGINE) in (self._hosting.published.name, None):
            key = backup["metadata"]["namespace"], backup["spec"]["cluster"]
            self._backups.add(key)
            self._clusters.add(key)
            if new is None and not backup["spec"].get("discard"):
                self._on_location(None, backup)  # Its data may still be there.

    def _on_location(self, old: Json | None, new: Json | None) -> None:
        if new and Capability.BACKUP in self._hosting.published.capabilities:
            self._locations.add((new["metadata"]["namespace"], ""))

    def _on_provider(self, old: Json | None, new: Json | None) -> None:
        if provider := new or old:
            project, name = provider["metadata"]["namespace"], provider["metadata"]["name"]
            for service in self._caches.owned[SERVICE].by_index("dependency", (project, name)):
                self._clusters.add((project, label(service, names.CLUSTER) or ""))
            self._clusters.add((project, name.rpartition("-")[0]))  # The one that it is, or would be, made for.

    def _on_node(self, old: Json | None, new: Json | None) -> None:
        same = old and new and (old["cordoned"], old["ready"]) == (new["cordoned"], new["ready"])
        if (node := new or old) and not same:
            for pod in self._caches.owned[POD].by_index("node", node["metadata"]["name"]):
                self._on_owned(None, pod)

    def _on_owned(self, old: Json | None, new: Json | None) -> None:
        if old and new and only_notes_differ(old, new):
            return
        for obj in filter(None, (old, new)):
            namespace = obj["metadata"]["namespace"]
            for backup in self._caches.backups.by_index("uid", label(obj, names.BACKUP_UID)):
                self._backups.add((namespace, backup["spec"]["cluster"]))
            if label(obj, names.ENGINE) == self._hosting.published.name:
                self._clusters.add((namespace, label(obj, names.CLUSTER) or ""))
            if obj["kind"] in (MEMBER.kind, POD.kind, PVC.kind):
                self._members.add((namespace, label(obj, names.MEMBER) or ""))
            if obj["kind"] == SERVICE.kind:
                for dependency in dependencies(obj):
                    self._clusters.add(dependency)


def _intent(cluster: Json) -> tuple[object, ...]:
    metadata = cluster["metadata"]
    return metadata["uid"], metadata["generation"], metadata.get("annotations"), deleting(cluster)


def only_notes_differ(old: Json, new: Json) -> bool:
    """An engine that keeps its state in annotations rewrites them every few seconds. The regular look is enough."""

    def parts(obj: Json) -> tuple[Json, Json]:
        annotations = obj["metadata"].get("annotations") or {}
        prefixed = {key: value for key, value in annotations.items() if "/" in key}  # Moorage's and Kubernetes' own.
        return annotations, obj | {"metadata": obj["metadata"] | {"annotations": prefixed, "resourceVersion": None}}

    (old_notes, old_rest), (new_notes, new_rest) = parts(old), parts(new)
    return old_notes != new_notes and old_rest == new_rest
