"""What test_helm.py runs inside its bare sandbox, from where Services can be reached."""

import base64
import collections
import contextlib
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx
import psycopg
import pytest
import redis
import yaml

from operators.images.recipes import platform
from operators.runtime.catalog import engines
from platform_core.resources import names
from platform_sandbox.bare import values_file
from platform_sandbox.images import REGISTRY
from platform_sandbox.state import NAMESPACE
from tests.support.helm import CLUSTER, PLATFORM, helm
from tests.support.waiting import eventually

API = f"http://moorage-api.{NAMESPACE}.svc.cluster.local/api/v1"
CACHE = "/projects/shop/clusters/cache"
HERE = f"--namespace={NAMESPACE}"
WAIT = ("--wait", "--timeout=5m")
CRD = "redisclusters.moorage.io"
NEW_PASSWORD = "changed in the console"

# On a new machine it also waits for its images to be built.
pytestmark = pytest.mark.timeout(1500)


@pytest.fixture(autouse=True)
def _show_the_parts(sandbox):
    """pytest prints it only after a failure."""
    yield
    print(sandbox.kubectl("get", "pods,events", "--all-namespaces"))
    logs = ("logs", HERE, "--selector=app.kubernetes.io/name=moorage", "--all-containers", "--prefix", "--tail=30")
    print(sandbox.kubectl(*logs, check=False).stdout)


def test_the_journey(sandbox, tmp_path):
    engine = engines()["redis"]
    sandbox.build_image(engine.recipe(engine.definition.default_version))
    tag = sandbox.build_image(platform()).rpartition(":")[2]
    operator = {"engines": ["redis"], "imagePullSecrets": ["registry"]}
    values = {"image": {"tag": tag}, "api": {"drainSeconds": 5}, "operator": operator}
    options = (HERE, "-f", values_file(sandbox.state), *WAIT)
    sandbox.kubectl("label", "namespace", NAMESPACE, "pod-security.kubernetes.io/enforce=restricted")

    helm("install", "moorage", PLATFORM, *options, values=values)
    api = logged_in(sandbox.username, sandbox.password)
    api.put("/me/password", json={"oldPassword": sandbox.password, "newPassword": NEW_PASSWORD}).raise_for_status()
    with psycopg.connect(sandbox.postgres_admin_url) as postgres:
        from_pods = "SELECT DISTINCT ssl FROM pg_stat_ssl JOIN pg_stat_activity USING (pid) WHERE usename = 'moorage'"
        assert postgres.execute(from_pods).fetchall() == [(True,)]

    cluster = {"engine": "redis", "replicas": 1, "config": {"files": {"redis.conf": "appendonly yes\nhz 11\n"}}}
    helm("install", "cache", CLUSTER, "--namespace=shop", "--create-namespace", values=cluster)
    sandbox.kubectl("label", "namespace", "shop", f"{names.PROJECT}=true")
    eventually(lambda: is_ready(api), timeout=120)
    uri = base64.b64decode(sandbox.get("secret", "cache-credentials", "--namespace=shop")["data"]["uri"]).decode()
    cache = redis.Redis.from_url(uri, decode_responses=True, socket_timeout=5)
    eventually(lambda: cache.set("greeting", "hello"), ignoring=redis.RedisError)
    assert cache.config_get("hz") == {"hz": "11"}
    member = sandbox.get("pod", "cache-redis-0", "--namespace=shop")
    assert member["spec"]["imagePullSecrets"] == [{"name": "registry"}]
    members, parts = running(sandbox, "shop"), [running(sandbox, NAMESPACE)]
    assert (len(members), len(parts[0])) == (1, 6)
    first_job = sandbox.get("job", "moorage-migrations", HERE)["metadata"]["uid"]

    def settled():
        """Every part is new, the former ones have gone, and the new operator and watchdog are at work."""
        eventually(lambda: not running(sandbox, NAMESPACE).keys() & parts[-1].keys())
        parts.append(running(sandbox, NAMESPACE))
        assert list(parts[-1].values()) == [0] * 6, "a part was restarted"
        api.patch(CACHE, json={"spec": {"pausedSteps": ["Upkeep"] if len(parts) == 2 else []}}).raise_for_status()
        eventually(lambda: is_ready(api))
        assert running(sandbox, "shop") == members

    with calling(api.cookies) as outcomes:
        # Another registry changes the images of the engines too, as a new release does.
        newer = values | {"image": {"tag": tag, "registry": f"{REGISTRY}/mirror"}}
        helm("upgrade", "moorage", next_chart(tmp_path), *options, values=newer)
        settled()
        assert "novelty" in spec_fields(sandbox)
        job = sandbox.get("job", "moorage-migrations", HERE)
        assert (job["metadata"]["uid"] != first_job, job["status"]["succeeded"]) == (True, 1)
        with psycopg.connect(sandbox.database_url) as postgres:  # As that release's migration would.
            postgres.execute("ALTER TABLE users ADD COLUMN novelty text")
            postgres.execute("UPDATE alembic_version SET version_num = '9999'")

        helm("rollback", "moorage", "1", HERE, *WAIT)
        settled()
        assert "novelty" not in spec_fields(sandbox)
    assert set(outcomes) == {200}, outcomes
    assert outcomes[200] > 100
    logged_in(sandbox.username, NEW_PASSWORD)
    assert "forbidden" not in sandbox.kubectl("logs", HERE, "-l", "app.kubernetes.io/name=moorage", "--tail=-1").lower()

    # The older release's Job runs on the newer schema, and an engine that is switched off keeps its clusters.
    helm("upgrade", "moorage", PLATFORM, *options, values=values | {"operator": {"engines": []}})
    helm("uninstall", "moorage", HERE, *WAIT)
    assert sandbox.get("deployments,services,poddisruptionbudgets", HERE)["items"] == []
    assert len(sandbox.get("validatingadmissionpolicybindings")["items"]) == 4
    assert "deletionTimestamp" not in sandbox.get("crd", CRD)["metadata"]
    assert "deletionTimestamp" not in sandbox.get(CRD, "cache", "--namespace=shop")["metadata"]
    assert running(sandbox, "shop") == members
    assert cache.get("greeting") == "hello"


def logged_in(username, password):
    client = httpx.Client(base_url=API, timeout=10)
    login = {"username": username, "password": password}
    # kube-proxy may not have seen the first ready pod yet.
    eventually(lambda: client.post("/login", json=login), ignoring=httpx.TransportError).raise_for_status()
    return client


def is_ready(api):
    answer = api.get(CACHE)
    assert answer.is_success, answer.text
    cluster = answer.json()
    status = cluster.get("status") or {}
    assert (status.get("phase"), status.get("observedGeneration")) == ("Ready", cluster["metadata"]["generation"])
    return True


def running(sandbox, namespace):
    """The pods by UID, each with the number of its restarts."""
    pods = sandbox.get("pods", f"--namespace={namespace}", "--selector=!job-name")["items"]
    return {
        pod["metadata"]["uid"]: sum(each["restartCount"] for each in pod["status"].get("containerStatuses", ()))
        for pod in pods
    }


def spec_fields(sandbox):
    return spec_of(sandbox.get("crd", CRD))


def spec_of(crd):
    return crd["spec"]["versions"][0]["schema"]["openAPIV3Schema"]["properties"]["spec"]["properties"]


def next_chart(folder):
    chart = shutil.copytree(PLATFORM, folder / "moorage")
    path = chart / f"generated/crds/{CRD}.yaml"
    crd = yaml.safe_load(path.read_text())
    spec_of(crd)["novelty"] = {"type": "string"}
    path.write_text("# The next release's.\n" + yaml.safe_dump(crd, explicit_start=True))
    return chart


@contextlib.contextmanager
def calling(cookies):
    """Counts the outcomes of two clients that never retry: one keeps its connection, and one makes a new one."""
    outcomes, counting, enough = collections.Counter(), threading.Lock(), threading.Event()

    def call(kept):
        limits = httpx.Limits(max_keepalive_connections=kept)
        with httpx.Client(base_url=API, cookies=cookies, limits=limits, timeout=10) as client:
            while not enough.wait(0.1):
                try:
                    outcome = client.get(CACHE).status_code
                except httpx.TransportError as error:
                    outcome = repr(error)
                with counting:
                    outcomes[outcome] += 1

    with ThreadPoolExecutor() as pool:
        clients = [pool.submit(call, kept) for kept in (0, 1)]
        try:
            yield outcomes
        finally:
            enough.set()
        for client in clients:
            client.result()
