"""A `Database` and its cluster, through the kube-apiserver."""

import base64

import pytest
import redis

from operators.runtime.catalog import engines
from platform_core.resources import database, names
from platform_core.resources.cluster import Cluster
from platform_core.resources.database import DatabaseSpec, DatabaseStatus
from platform_core.resources.engine import EngineSpec, Version
from platform_core.resources.spec import ClusterSpec
from platform_core.resources.status import Phase
from tests.support.clusters import Subject
from tests.support.waiting import eventually

CATALOG = [EngineSpec(**dict(engine.definition)) for engine in engines().values()]
MYSQL = database.engine_for(CATALOG, "mysql")
NIGHTLY = {"enabled": True, "schedule": "0 2 * * *"}
# No volume comes of this class, so no engine starts.
PODLESS = {"replicas": 1, "storageClass": "none"}


@pytest.mark.parametrize(
    ("wanted", "present", "version"),
    [
        ("8.0", None, "8.0.33"),
        ("8", None, "8.10.1"),
        ("8.1", None, None),
        ("8.0.9", None, "8.0.9"),
        ("8.0", "8.0.9", "8.0.9"),
        ("8.0.33", "8.0.9", "8.0.33"),
        ("8.4", "8.0.9", "8.4.2"),
        ("8.4.2+ours", None, "8.4.2+ours"),
        ("8.4", "8.4.2+ours", "8.4.2+ours"),
    ],
)
def test_a_short_version_means_the_newest_patch_and_then_stays(wanted, present, version):
    versions = [Version(version=each) for each in ("8.0.33", "8.0.9", "8.10.1", "8.4.2")]
    engine = MYSQL.model_copy(update={"versions": versions, "images": {"8.4.2+ours": "ours"}})
    assert database.full_version(engine, wanted, present) == version


REFUSALS = [
    ({"engine": "kafka"}, "spec.engine", "choose mysql, postgresql, redis"),
    ({"engine": "mysql", "version": "5.7"}, "spec.version", "choose 8.0.33, 8.4.0, 8.4.2"),
    ({"engine": "postgresql", "version": "1"}, "spec.version", "choose 17.10, 18.4, 18.6"),
    ({"engine": "mysql", "replicas": 10}, "spec.replicas", "MySQL takes 1 to 9 members"),
    ({"engine": "mysql", "resources": {"limits": {"memory": "1Mi"}}}, "spec.resources", "needs at least"),
    ({"engine": "redis", "backup": {"schedule": "daily"}}, "spec.backup.schedule", "give five fields"),
]


@pytest.mark.parametrize(("spec", "field", "says"), REFUSALS)
def test_a_refusal_names_the_field_and_the_way_out(spec, field, says):
    (problem,) = database.problems(CATALOG, "orders", DatabaseSpec(**spec))
    assert problem.field == field
    assert says in problem.message


def test_a_change_keeps_the_engine_and_answers_only_for_its_own_fields():
    before = DatabaseSpec(engine="mysql", replicas=1)
    (problem,) = database.problems(CATALOG, "orders", DatabaseSpec(engine="redis"), before=before)
    assert problem.field == "spec.engine"
    cluster = Cluster("orders", "demo", ClusterSpec(depends_on=["orders"]))
    assert database.problems(CATALOG, "orders", before, before=before, cluster=cluster) == []


class Door:
    """A Database under test. `cluster` is the one of its name."""

    def __init__(self, sandbox, kube, project, engine, name):
        self.kube, self.name, self.project = kube, name, project
        self.cluster = Subject(sandbox, kube, project, engine, name)
        self.collection = f"/apis/{names.API_VERSION}/namespaces/{project}/databases"
        self.path = f"{self.collection}/{name}"

    def manifest(self, **spec):
        return {
            "apiVersion": names.API_VERSION,
            "kind": "Database",
            "metadata": {"name": self.name, "namespace": self.project},
            "spec": {"engine": self.cluster.definition.database, **spec},
        }

    def create(self, **spec):
        created = self.kube.post(self.collection, json=self.manifest(**spec))
        assert created.is_success, created.text
        return self

    def change(self, **spec):
        self.cluster.patch(self.path, {"spec": spec})

    def until(self, holds=lambda status: True):
        def check():
            resource = self.kube.get(self.path).json()
            status = DatabaseStatus.model_validate(resource.get("status", {}))
            assert status.observed_generation == resource["metadata"]["generation"]
            assert holds(status), status
            return status

        return eventually(check)

    def refusal(self, type_):
        status = self.until(lambda status: any(each.type == type_ for each in status.conditions))
        assert (status.conditions[0].type, status.conditions[0].status) == ("Ready", "False")
        return status.message

    @property
    def cluster_spec(self):
        return self.kube.get(self.cluster.path).json()["spec"]

    def delete(self, **options):
        self.kube.request("DELETE", self.path, json=options).raise_for_status()
        eventually(lambda: self.kube.get(self.path).status_code == 404)


@pytest.fixture
def doors(sandbox, kube, namespace):
    return lambda engine="redis", name="orders": Door(sandbox, kube, namespace, engine, name)


def test_kubectl_gets_the_same_refusals(kube, doors):
    door = doors()
    for spec, field, says in REFUSALS:
        answer = kube.post(door.collection, json=door.manifest(**spec))
        assert answer.status_code == 422
        assert field in answer.json()["message"]
        assert says in answer.json()["message"]
    with pytest.raises(RuntimeError, match=database.ENGINE_STAYS):
        door.create(**PODLESS).change(engine="mysql")


def test_the_manifest_of_the_manual_gives_a_mysql_cluster(sandbox, kube, doors):
    door = doors("mysql", "my-mysql")
    # So that three servers do not start for nothing.
    quota = {"metadata": {"name": "none"}, "spec": {"hard": {"pods": "0", "persistentvolumeclaims": "0"}}}
    kube.post(f"{door.cluster.core}/resourcequotas", json=quota).raise_for_status()
    sandbox.apply(door.manifest(version="8.0", storage="100Gi", replicas=3, backup=NIGHTLY))

    status = door.until()
    backup = NIGHTLY | {"timeZone": "UTC", "keep": 7}
    assert door.cluster_spec == {"version": "8.0.33", "storage": "100Gi", "replicas": 3, "backup": backup}
    assert (status.kind, status.version, status.connection.port) == ("MySQLCluster", "8.0.33", 3306)
    assert database.owner_uid(kube.get(door.cluster.path).json()) == kube.get(door.path).json()["metadata"]["uid"]
    assert "8.0.33" in sandbox.kubectl("get", "db", f"--namespace={door.project}")
    door.delete()
    assert kube.get(door.cluster.path).status_code == 404


def test_it_writes_only_what_it_states_and_takes_away_what_it_withdraws(doors):
    door = doors().create(**PODLESS, version="7", backup=NIGHTLY, resources={"limits": {"memory": "300Mi", "cpu": 1}})
    door.until()
    theirs = {"paused": True, "config": door.cluster.with_line("redis.conf", "timeout 7")}
    door.cluster.change(**theirs, replicas=2)
    eventually(lambda: door.cluster_spec["replicas"] == 1)

    resources = {"limits": {"memory": "400Mi"}}
    door.change(version=None, backup=None, resources={"limits": {"memory": "400Mi", "cpu": None}})
    door.until()
    assert door.cluster_spec == PODLESS | theirs | {"version": "7.4.7", "resources": resources}


def test_a_cluster_that_is_not_its_own_is_never_taken_over(kube, doors):
    same, other = doors("redis", "same"), doors("mysql", "other")
    theirs = PODLESS | {"paused": True}
    for name in ("same", "other"):
        cluster = doors("redis", name).cluster
        kube.post(cluster.collection, json=cluster.manifest(**theirs)).raise_for_status()
    cluster.until(lambda status: True)

    for door in (same, other):
        assert f"the RedisCluster {door.name} does not belong to" in door.create(**PODLESS).refusal("NameConflict")
    same.delete()
    assert same.cluster_spec == theirs
    assert kube.get(other.cluster.path).status_code == 404

    cluster.delete()
    other.until(lambda status: status.kind == "MySQLCluster")


@pytest.mark.slow
def test_a_deletion_that_is_refused_says_why_and_an_orphaned_cluster_stays(kube, doors):
    needed, orphan = doors("redis", "needed").create(**PODLESS), doors("redis", "orphan").create(**PODLESS)
    orphan.until()
    orphan.cluster.change(dependsOn=["needed"])
    needed.until()
    needed.cluster.until(lambda status: status.dependents)

    kube.delete(needed.path).raise_for_status()
    assert "depend on it: orphan" in needed.refusal("Refused")
    orphan.delete(propagationPolicy="Orphan")
    assert database.owner_uid(kube.get(orphan.cluster.path).json()) is None

    orphan.cluster.delete()
    eventually(lambda: kube.get(needed.path).status_code == 404)


@pytest.mark.slow
def test_a_redis_database_serves_refuses_the_impossible_and_leaves_its_data(sandbox, nodes, kube, doors):
    def connect():
        wait = ["wait", "db/orders", "--for=condition=Ready", "--timeout=170s", f"--namespace={door.project}"]
        sandbox.kubectl(*wait)
        shown = door.until(lambda status: status.phase is Phase.READY).connection
        secret = kube.get(f"{door.cluster.core}/secrets/{shown.secret}").json()
        password = base64.b64decode(secret["data"]["password"]).decode()
        assert password not in kube.get(door.path).text
        client = redis.Redis(shown.host, shown.port, username=shown.username, password=password, socket_timeout=5)
        eventually(client.ping, ignoring=redis.RedisError)
        return client

    door = doors()
    door.cluster.build_image()
    door.create(replicas=1, storage="2Gi", version="8", deletionPolicy="Delete")
    connect().set("kept", "yes")

    written = kube.get(door.path).json()["metadata"]["resourceVersion"]
    door.cluster.patch(door.cluster.path, {"metadata": {"labels": {"wakes": "it"}}})
    doors("redis", "later").create(**PODLESS).until()  # Its turn came after.
    assert kube.get(door.path).json()["metadata"]["resourceVersion"] == written

    door.change(storage="1Gi")
    assert "volumes never shrink" in door.refusal("InvalidSpec")
    door.change(storage="2Gi", version="7")
    assert "cannot move to 7.4.7" in door.refusal("InvalidSpec")
    assert (door.cluster_spec["storage"], door.cluster_spec["version"]) == ("2Gi", "8.8.0")

    # The spec is refused, so only the deletion itself can pass this on.
    door.change(deletionPolicy=None)
    door.delete()
    eventually(lambda: not door.cluster.list("pods"))
    door.create(replicas=1, storage="2Gi", adoptVolumes=True, deletionPolicy="Delete")
    assert connect().get("kept") == b"yes"
    door.delete()
    eventually(lambda: not door.cluster.list("persistentvolumeclaims"))
