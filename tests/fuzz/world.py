"""One of everything that the API has routes for, so that generated requests get past their 404s."""

import contextlib
import random
import secrets
from datetime import UTC, datetime

import httpx

from platform_core.resources import names, workload
from tests.api.harness import Cluster, Person, database, location_of, ok, sql
from tests.support.foreign import widgets
from tests.support.waiting import eventually
from tests.support.workloads import NOWHERE, Workload

# No volume comes of a class that does not exist, so its one pod is never started.
IDLE = {"engine": "redis", "replicas": 1, "storageClass": "absent"}
FILES = {"redis.conf": "", "extra.conf": ""}
COPY = {"name": "copy"}
JOB = {"kind": "SparkJob", "spec": {"cluster": "absent", "application": "a.py", "files": {"a.py": ""}}}


class World:
    """`name` is that of its project, its admin and its group. Its clusters are paused, but for the database's."""

    def __init__(self, sandbox, client, name):
        self.sandbox, self.client, self.name = sandbox, client, name
        self.user = f"{name}-user"
        self.path = f"/projects/{name}"

    def build(self, foreign):
        client, name = self.client, self.name
        eventually(lambda: all(client.get(f"/engines/{engine}").is_success for engine in ("redis", "kafka", "spark")))
        self.site = ok(client.put(self.path, json={}), 201)["site"]
        ok(client.put(f"{self.path}-empty", json={}), 201)
        ok(client.post("/databases", json=database(name, "db", **IDLE)), 201)
        ok(client.put(f"/users/{self.user}", json={"password": Person.password}), 201)
        ok(client.put(f"/groups/{name}", json={"members": [self.user]}), 201)
        ok(client.put(f"{self.path}/grants/users/{self.user}", json={"level": "viewer"}), 201)
        self.token = ok(client.post("/tokens", json={"name": "spare"}))["id"]
        self.silence = ok(client.post("/silences", json={"project": name, "duration": "1h", "reason": "fuzz"}))["id"]
        ok(client.put(f"{self.path}/jobs/waiting", json=JOB), 201)
        gone = secrets.token_hex(8)
        self._leave_volume("left", {names.CLUSTER: "gone", names.CLUSTER_UID: gone, names.MEMBER: "gone-redis-0"})
        self._leave_volume("workload-d-gone-0", {workload.NAME: "gone", workload.ID: gone})
        web = Workload(client, name, "web").create(ports={"a": 1}, body={"files": FILES}, **NOWHERE)
        Workload(client, name, "nightly").create("CronJob", schedule="0 2 * * *", suspend=True, **NOWHERE)
        self.pod = eventually(lambda: web.items("/pods"))[0]["name"]
        self.foreign = foreign
        ok(client.put(f"{self.path}/foreign/{foreign.name}/one", json=foreign.object("one", size=1)), 201)
        Cluster(client, name, "kafka").create("KafkaCluster", paused=True)
        Cluster(client, name, "scratch").create(paused=True)
        cache = Cluster(client, name, "cache").create(paused=True)
        ok(cache.save("redis.conf", b"timeout 1\n"))
        ok(cache.save("extra.conf", b"timeout 2\n"))
        ok(cache("POST", "/rollouts", json={}), 201)
        self.chart = ok(client.get("/engines/redis"))["charts"][0]["name"]
        location_of(self.sandbox, name)
        for backup in ("pending", "complete"):
            ok(cache("POST", "/backups", json={"name": backup}), 201)
        self._complete_backup(eventually(lambda: cache.items("/rollouts")[0]["version"]))
        eventually(lambda: Cluster(client, name, "db").members()["db-redis-0"]["podUid"], ignoring=KeyError)
        eventually(lambda: client.post(f"{self.path}/backups/complete/restore?dryRun=true", json=COPY).is_success)
        eventually(lambda: client.delete(f"{self.path}/volumes/left?dryRun=true").is_success)

    def _leave_volume(self, name, labels):
        size = {"requests": {"storage": "1Gi"}}
        spec = {"accessModes": ["ReadWriteOnce"], "storageClassName": "absent", "resources": size}
        metadata = {"name": name, "labels": labels}
        claim = {"apiVersion": "v1", "kind": "PersistentVolumeClaim", "metadata": metadata, "spec": spec}
        self.sandbox.apply(claim, namespace=self.name)

    def _complete_backup(self, version):
        now = f"{datetime.now(UTC):%FT%TZ}"
        status = {"phase": "Completed", "engine": "redis", "kind": "RedisCluster", "version": version}
        patch = {"status": status | {"startedAt": now, "completedAt": now, "pointInTime": True}}
        options = ("--subresource=status", "--type=merge", "--patch-file=/dev/stdin", f"--namespace={self.name}")
        self.sandbox.kubectl("patch", "backups.moorage.io", "complete", *options, stdin=patch)


@contextlib.contextmanager
def world_in(sandbox, admin):
    name = f"test-{secrets.token_hex(4)}"
    # Failed logins count against the address that they come from, and the other tests need theirs.
    address = f"127.77.{random.SystemRandom().randrange(256)}.{random.SystemRandom().randrange(1, 255)}"
    transport = httpx.HTTPTransport(local_address=address)
    with httpx.Client(base_url=f"{sandbox.url}/api/v1", transport=transport, timeout=30) as client:
        world = World(sandbox, client, name)
        try:
            ok(admin.put(f"/users/{name}", json={"password": Person.password, "admin": True}), 201)
            ok(client.post("/login", json={"username": name, "password": Person.password}))
            client.headers["Authorization"] = f"Bearer {ok(client.post('/tokens', json={'name': 'fuzz'}))['token']}"
            with widgets(sandbox, admin) as foreign:
                world.build(foreign)
                yield world
        finally:
            for silence in ok(admin.get("/silences", params={"project": name}))["items"]:
                admin.delete(f"/silences/{silence['id']}")
            for path in (f"/users/{name}", f"/users/{world.user}", f"/groups/{name}"):
                admin.delete(path)
            sandbox.kubectl("delete", "namespace", name, f"{name}-empty", "--wait=false", "--ignore-not-found")
            sql(sandbox, "DELETE FROM login_attempts WHERE key LIKE %s", f"% {address}")
