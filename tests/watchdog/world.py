"""A site, a database and an engine of one test's own, on the sandbox's servers. No operator or kubelet acts here."""

import socket
from contextlib import asynccontextmanager, suppress

import httpx
from sqlalchemy import select

from platform_core.db import mirror
from platform_core.db.mirror import Category
from platform_core.db.tables import sites
from platform_core.kube import kinds
from platform_core.kube.errors import NotFound
from platform_core.resources import names
from platform_core.resources.engine import EngineSpec
from platform_sandbox.state import NAMESPACE
from tests.kube.harness import running
from tests.support.waiting import eventually_async
from watchdog import main
from watchdog.rows import clusters_of
from watchdog.term import Limits


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


async def get(port, path):
    async with httpx.AsyncClient(trust_env=False) as client:
        return await client.get(f"http://127.0.0.1:{port}{path}")


def engine_spec(name, kind):
    return EngineSpec(
        name=name,
        title="Test",
        description="",
        kind=kind,
        versions=[{"version": "1"}],
        default_version="1",
        pools=[{"name": "main", "resources": {}, "minMemory": "1Mi"}],
        files={},
        connect="",
    )


class World:
    def __init__(self, sandbox, kube, project, database, database_url):
        self.kube, self.project, self.database = kube, project, database
        self.engine = project.replace("-", "")
        self.kind = clusters_of(f"{self.engine.capitalize()}Cluster").kind
        self.crd = f"{self.kind.plural}.{names.GROUP}"
        self.settings = {
            "site": project,
            "namespace": NAMESPACE,
            "kubeconfig": sandbox.environment("watchdog")["MOORAGE_KUBECONFIG"],
            "database_url": database_url,
            "redis_url": sandbox.redis_url,
        }

    async def prepare(self):
        await self.kube.patch(kinds.NAMESPACE, None, self.project, {"metadata": {"labels": {names.PROJECT: "true"}}})

    async def clear(self):
        await self.kube.delete(kinds.ENGINE, None, self.engine)
        await self.kube.delete(kinds.CRD, None, self.crd)
        await self.kube.delete(kinds.LEASE, NAMESPACE, f"moorage-watchdog-{self.project}")

    @asynccontextmanager
    async def watchdog(self, limits=None, **settings):
        """Runs one in this process, and gives its port once its mirror is current."""

        async def claimed():
            return await self.leader() != predecessor

        port, predecessor = free_port(), await self.leader()
        configured = main.WatchdogSettings(**self.settings | settings, host="127.0.0.1", port=port)
        async with running(main.run(configured, limits or Limits(heartbeat_seconds=0.2))):
            await eventually_async(claimed)
            await self.next_heartbeat(await self.heartbeat())
            yield port

    async def publish_engine(self):
        spec = engine_spec(self.engine, self.kind.kind)
        await self.kube.create(kinds.ENGINE, {"metadata": {"name": self.engine}, "spec": spec.wire()})

    async def install_crd(self):
        schema = {"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": True}}
        spec = {
            "group": names.GROUP,
            "scope": "Namespaced",
            "names": {"kind": self.kind.kind, "plural": self.kind.plural},
            "versions": [{"name": "v1", "served": True, "storage": True, "schema": schema}],
        }
        await self.kube.create(kinds.CRD, {"metadata": {"name": self.crd}, "spec": spec})

        async def served():
            with suppress(NotFound):
                return await self.kube.list(self.kind) == []

        await eventually_async(served)

    async def install_engine(self):
        await self.install_crd()
        await self.publish_engine()

    async def cluster(self, name, **metadata):
        body = {"metadata": {"namespace": self.project, "name": name, **metadata}, "spec": {"replicas": 1}}
        return await self.kube.create(self.kind, body)

    def _metadata(self, name, cluster):
        labels = cluster and {names.CLUSTER: cluster["metadata"]["name"], names.CLUSTER_UID: cluster["metadata"]["uid"]}
        return {"namespace": self.project, "name": name, "labels": labels or {}}

    async def pod(self, name, cluster):
        container = {"name": "engine", "image": "none", "env": [{"name": "PASSWORD", "value": "hunter2"}]}
        spec = {"schedulerName": "nobody", "containers": [container]}
        return await self.kube.create(kinds.POD, {"metadata": self._metadata(name, cluster), "spec": spec})

    async def volume(self, name, cluster):
        spec = {"storageClassName": "", "accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}}
        return await self.kube.create(kinds.PVC, {"metadata": self._metadata(name, cluster), "spec": spec})

    async def revision(self, name, cluster, data):
        body = {"metadata": self._metadata(name, cluster), "revision": 1, "data": data}
        return await self.kube.create(kinds.CONTROLLER_REVISION, body)

    async def event(self, name, about):
        metadata = about["metadata"]
        subject = {"apiVersion": about["apiVersion"], "kind": about["kind"], "namespace": self.project}
        subject |= {"name": metadata["name"], "uid": metadata["uid"]}
        body = {"metadata": self._metadata(name, None), "involvedObject": subject, "reason": "Test", "message": name}
        return await self.kube.create(kinds.EVENT, body)

    async def label(self, pod, role):
        await self.kube.patch(kinds.POD, self.project, pod, {"metadata": {"labels": {names.ROLE: role}}})

    async def delete(self, kind, name):
        assert await self.kube.delete(kind, self.project, name, grace_seconds=0)

    async def read(self, function, *args, **kwargs):
        async with self.database.connect() as connection:
            return await function(connection, *args, **kwargs)

    async def mirrored(self, category):
        snapshot = await self.read(mirror.list_objects, category, projects=[self.project])
        return {item.name: item for item in snapshot.items}

    async def shows(self, category, *wanted):
        """Waits until the mirror has exactly these, and gives them."""

        async def exactly():
            return set(await self.mirrored(category)) == set(wanted)

        await eventually_async(exactly)
        return await self.mirrored(category)

    async def shows_roles(self, **wanted):
        async def exactly():
            pods = await self.mirrored(Category.POD)
            return wanted == {name: pod.body["metadata"]["labels"].get(names.ROLE) for name, pod in pods.items()}

        await eventually_async(exactly)

    async def cursor(self):
        return await self.read(mirror.latest_cursor)

    async def changes(self, cursor):
        found = await self.read(mirror.changes_after, cursor, limit=100_000)
        return [change for change in found if change.object.project == self.project]

    async def leader(self):
        return await self.read(lambda connection: connection.scalar(select(sites.c.leader)))

    async def heartbeat(self):
        return next((site.heartbeat_at for site in await self.read(mirror.list_sites)), None)

    async def next_heartbeat(self, before):
        async def moved():
            return await self.heartbeat() not in (before, None)

        await eventually_async(moved)


SOME_CLUSTER = {"metadata": {"name": "orders", "uid": "00000000-0000-0000-0000-000000000001"}}
"""For pods whose cluster does not matter."""
