"""Workloads through the API. Most run no container: they have no replicas, are suspended, or fit no node."""

import json
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from platform_api.workloads import secrets
from platform_api.workloads.family import live_family
from platform_api.workloads.spec import PodFields
from platform_core.db.engine import open_database
from platform_core.kube.client import KubeClient
from platform_core.resources.workload import REPLICA_SET
from tests.api.harness import frames_until, ok, problem, socket
from tests.support.waiting import eventually
from tests.support.workloads import NOWHERE, Workload, flat
from watchdog.garbage.mentions import unmentioned

DRY = {"dryRun": "true"}
EVERY_FIELD = {
    "image": "example.com/a/b:1",
    "command": ["sh", "-c"],
    "args": ["echo $$ $(HOME) ${A} 价格"],
    "workingDir": "/tmp",
    "env": {"A": "$(B) $$", "EMPTY": ""},
    "secretEnv": {"URI": {"secret": "later-credentials", "key": "uri"}},
    "secrets": ["later-credentials"],
    "ports": {"http": 8080},
    "resources": {"requests": {"cpu": "500m", "memory": "1Gi"}, "limits": {"cpu": "2", "memory": "1Gi"}},
    "readinessProbe": {"port": 8080, "path": "/ready?a=b", "periodSeconds": 2},
    "livenessProbe": {"port": 8080},
    "startupProbe": {"command": ["test", "$A"]},
    "runAsUser": 70,
    "terminationGracePeriodSeconds": 9,
} | NOWHERE
RUN = {"completions": 4, "parallelism": 2, "backoffLimit": 1, "completionMode": "Indexed", "suspend": True}
RUN |= {"activeDeadlineSeconds": 60, "ttlSecondsAfterFinished": 600}
OWN = {
    "Deployment": {"replicas": 0, "maxSurge": 2, "maxUnavailable": "10%", "progressDeadlineSeconds": 90},
    "StatefulSet": {
        "replicas": 0,
        "podManagementPolicy": "Parallel",
        "volumes": {"d": {"path": "/d", "storage": "1Gi"}},
    },
    "DaemonSet": {"maxSurge": 1, "minReadySeconds": 3},
    "Job": RUN,
    "CronJob": RUN | {"schedule": "0 2 * * *", "timeZone": "Asia/Shanghai", "concurrencyPolicy": "Allow"},
}


@pytest.fixture
def workload(admin, home):
    return Workload(admin, home)


def holds(whole, part):
    if not isinstance(part, dict):
        return whole == part
    return all(holds(whole[key], value) for key, value in part.items())


def deeds(admin, workload):
    entries = ok(admin.get("/audit", params={"project": workload.project, "q": workload.name}))["items"]
    return [each for each in reversed(entries) if each["outcome"] == "Succeeded"]


@pytest.mark.parametrize("kind", OWN)
def test_every_field_comes_back_as_it_was_given_and_a_repeat_changes_nothing(workload, kind):
    assert EVERY_FIELD.keys() == PodFields.model_json_schema()["properties"].keys()
    spec = EVERY_FIELD | OWN[kind]
    assert "no Secret later-credentials yet" in ok(workload.put(kind, params=DRY, **spec))["warnings"][0]
    problem(workload("GET"), 404)
    view = workload.create(kind, **spec).read()
    assert holds(view["spec"], spec), view["spec"]
    assert view["service"] == (None if kind.endswith("Job") else workload.name)

    respelled = spec | {
        "resources": {"requests": {"cpu": 0.5, "memory": "1024Mi"}, "limits": {"cpu": 2, "memory": 2**30}}
    }
    assert ok(workload.put(kind, **respelled), 200)["etag"] == view["etag"]
    assert ok(workload("PUT", json=view), 200)["etag"] == view["etag"]


@pytest.mark.parametrize(
    ("kind", "spec", "field", "says"),
    [
        ("Deployment", {"schedule": "0 2 * * *"}, "spec.schedule", "a Deployment has no such field"),
        ("Deployment", {"maxSurge": 0, "maxUnavailable": 0}, "spec.maxUnavailable", "may not be 0"),
        ("Deployment", {"nodeSelector": {"a b": "c"}}, "spec.nodeSelector", "a b"),
        ("Deployment", {"readinessProbe": {"path": "/"}}, "spec.readinessProbe", "either a command"),
        ("Deployment", {"env": {"A": 1}}, "spec.env.A", "put it in quotes"),
        ("Deployment", {"env": {"A": "(hidden)"}}, "spec.env.A", "a viewer may not read"),
        ("StatefulSet", {"volumes": {"a": {"path": "/config/a", "storage": 1}}}, "spec.volumes.a.path", "overlaps"),
        ("Job", {"completionMode": "Indexed"}, "spec.completions", "how many"),
        ("CronJob", {}, "spec.schedule", "needs one"),
        ("CronJob", {"schedule": "0 2 * * *", "timeZone": "CST"}, "spec.timeZone", "IANA"),
        ("CronJob", {"schedule": "0 2 L * *"}, "spec.schedule", "L"),
        ("CronJob", {"schedule": "* * * * *", "concurrencyPolicy": "Allow"}, "spec.concurrencyPolicy", "pile up"),
    ],
)
def test_a_mistake_is_refused_with_its_field_and_cause(workload, kind, spec, field, says):
    problem(workload.put(kind, **spec), 422, field, says)


def test_saving_is_not_deploying_and_an_undo_brings_the_files_back(sandbox, admin, workload):
    workload.create(body={"files": {"app.conf": "a=1\n", "bin/run": "x"}}, **NOWHERE).revisions(1)
    assert not workload.read()["filesPending"]
    ok(workload("PUT", "/files/app.conf", content=b"a=2\n\xff"))
    assert ok(workload.patch(minReadySeconds=1))["filesPending"]
    assert [each["revision"] for each in workload.items("/rollouts")] == [1]

    (pod,) = eventually(lambda: workload.items("/pods"))
    plan = ok(workload("POST", "/rollouts", params=DRY))
    assert ("-a=1\n+a=2" in plan["files"][0]["diff"], plan["restarts"]) == (True, [pod["name"]])
    problem(workload("POST", "/rollouts", json={"token": "other"}), 409, "token")
    for _ in range(2):
        assert not ok(workload("POST", "/rollouts", json={"token": plan["token"], "note": "two"}))["filesPending"]
    assert [(each["author"], each["note"]) for each in workload.revisions(2)] == [("admin", "two"), ("admin", "")]
    assert workload("GET", "/files/app.conf", params={"revision": 2}).content == b"a=2\n\xff"

    assert "+a=1" in ok(workload("POST", "/rollouts", params=DRY, json={"revision": 1}))["files"][0]["diff"]
    back = ok(workload("POST", "/rollouts", json={"revision": 1}))
    assert [each["revision"] for each in workload.revisions(3)] == [3, 2]
    assert ok(workload("POST", "/rollouts", json={"revision": 1}))["etag"] == back["etag"]
    assert (back["filesPending"], workload("GET", "/files/app.conf", params={"revision": 3}).text) == (True, "a=1\n")
    problem(workload("POST", "/rollouts", json={"revision": 9}), 404, "revision", "choose 2, 3")
    frozen = sandbox.get(
        "secrets", f"--namespace={workload.project}", f"--selector=moorage.io/workload={workload.name}"
    )
    assert [each["immutable"] for each in frozen["items"]] == [True, True]
    problem(workload("PUT", "/files/large", content=b"x" * 2**20), 413, says="1 MiB together")
    told = [each["action"] for each in deeds(admin, workload)]
    assert told == ["CreateWorkload", "SaveFiles", "SaveFiles", "ChangeWorkload", "RollOut", "RollBack"]


@pytest.mark.parametrize("kind", ["StatefulSet", "DaemonSet"])
def test_the_other_controllers_keep_a_history_too(workload, kind):
    workload.create(kind, env={"V": "1"}, **NOWHERE).revisions(1)
    ok(workload.patch(env={"V": "2"}))
    workload.revisions(2)
    assert ok(workload("POST", "/rollouts", json={"revision": 1}))["spec"]["env"] == {"V": "1"}
    assert [(each["spec"]["env"]["V"], each["current"]) for each in workload.revisions(3)] == [
        ("1", True),
        ("2", False),
    ]


def test_a_write_can_insist_on_what_it_read_and_many_at_once_make_one(workload):
    with ThreadPoolExecutor() as pool:
        answers = list(
            pool.map(lambda _: workload.put(replicas=0, ports={"a": 1}, body={"files": {"a": ""}}), range(4))
        )
    assert sorted(answer.status_code for answer in answers) == [200, 200, 200, 201], [each.text for each in answers]
    read = {"If-Match": workload.read()["etag"]}
    ok(workload("POST", "/restart", headers=read))
    problem(workload("POST", "/restart", headers=read), 412, "If-Match")
    problem(workload("DELETE", headers=read), 412, "If-Match")
    problem(workload("PUT", json=workload.read(), headers={"If-None-Match": "*"}), 412, "If-None-Match")
    assert ok(workload.put(), 200)["spec"]["replicas"] == 0
    assert workload.read()["service"] is None
    problem(workload.put("Job"), 409, "kind", "is a Deployment")


def test_what_kubernetes_cannot_change_is_refused_with_a_way_out(admin, home):
    job = Workload(admin, home).create("Job", suspend=True, body={"files": {"a": "1"}})
    problem(job.patch(args=["a"]), 409, "spec.args", "delete it first")
    problem(job("PUT", "/files/a", content=b"2"), 409, says="only when it is created")
    assert ok(job.put("Job", parallelism=3))["status"]["phase"] == "Suspended"
    stateful = Workload(admin, home).create("StatefulSet", **OWN["StatefulSet"])
    problem(stateful.patch(volumes={"d": {"storage": "2Gi"}}), 409, "spec.volumes", "Orphan")


def test_a_cron_job_shows_its_next_runs_and_is_run_now_once(workload):
    workload.create("CronJob", schedule="30 2 29 2 *", timeZone="Asia/Shanghai", **NOWHERE)
    times = [datetime.fromisoformat(each) for each in workload.read()["status"]["nextRuns"]]
    assert [f"{each.astimezone(ZoneInfo('Asia/Shanghai')):%m-%d %H:%M}" for each in times] == ["02-29 02:30"] * 3
    assert ok(workload.patch(suspend=True))["status"]["nextRuns"] == []
    run = ok(workload("POST", "/runs", json={"id": "a"}), 201)
    assert ok(workload("POST", "/runs", json={"id": "a"}), 200)["uid"] == run["uid"]
    problem(workload("POST", "/runs"), 409, says="concurrencyPolicy is Forbid")
    assert [(each["name"], each["startedBy"]) for each in workload.items("/runs")] == [(run["name"], "admin")]
    assert eventually(lambda: workload.items("/pods"))[0]["run"] == run["name"]


def test_a_viewer_follows_it_live_and_gets_no_text_in_which_a_password_could_be(sandbox, admin, person, home, workload):
    viewer = person("viewer", home)
    cursor = ok(viewer.get("/workloads"))["cursor"]
    secret = {"env": {"A": "hunter2"}, "args": ["hunter2"], "livenessProbe": {"command": ["hunter2"]}}
    id_ = workload.create(body={"files": {"a": "hunter2"}}, **secret, **NOWHERE).read()["id"]
    job = Workload(admin, home).create("Job", suspend=True, **secret)
    ok(workload("PUT", "/release", json={"strategy": "Canary", "spec": {"env": {"B": "hunter2"}}}))
    kinds = set()

    def all_kinds_came(frame):
        kinds.update([frame["kind"]] if frame["clusterUid"] == id_ else [])
        return frame["kind"] == "WorkloadPart" and frame["name"].startswith(f"{workload.name}-next-")

    with socket(sandbox, f"/stream?project={home}&cursor={cursor}", additional_headers=viewer.bearer) as stream:
        frames = frames_until(stream, lambda frame: all_kinds_came(frame) and "Event" in kinds)
    assert kinds == {"Workload", "WorkloadPart", "File", "Event"}
    seen = workload.seen_by(viewer)
    answers = [seen.read(), job.seen_by(viewer).read(), ok(viewer.get("/workloads")), frames, deeds(admin, workload)]
    answers += [ok(seen("GET", path)) for path in ("/rollouts", "/pods", "/events", "/tree", "/files")]
    assert "hunter2" not in str(answers)
    assert answers[0]["release"]["spec"]["env"] == {"A": "(hidden)", "B": "(hidden)"}
    assert "didn't match Pod's node" in seen.reaches("Degraded")["status"]["message"]


def test_what_kubectl_does_to_it_is_shown_and_audited_and_not_passed_on(sandbox, admin, home, workload):
    workload.create(replicas=0, env={"A": "1"}, **NOWHERE)
    ok(workload.patch(env=None, minReadySeconds=None))
    at = (f"deployment/{workload.name}", f"--namespace={home}")
    sandbox.kubectl("set", "serviceaccount", *at, "cache-members")
    sandbox.kubectl("set", "env", *at, "B=hunter2", "--field-manager=script")
    eventually(lambda: workload.read()["spec"]["env"] == {"B": "hunter2"})
    assert ok(workload.patch(args=["a"]))["spec"]["env"] == {"B": "hunter2"}
    assert sandbox.get(*at)["spec"]["template"]["spec"]["serviceAccountName"] == "default"
    sandbox.kubectl("delete", *at)

    trail = eventually(lambda: (found := deeds(admin, workload))[-1]["action"] == "DeleteWorkload" and found)
    assert [(each["actor"], each["action"]) for each in trail if each["source"] == "Kubernetes"] == [
        ("kubectl-set", "ChangeWorkload"),
        ("script", "ChangeWorkload"),
        ("", "DeleteWorkload"),
    ]
    assert "hunter2" not in str(trail)


@pytest.mark.parametrize("propagation", ["Background", "Foreground"])
def test_a_deletion_takes_exactly_what_its_preview_names(sandbox, home, workload, propagation):
    workload.create(ports={"a": 1}, body={"files": {"a": ""}}, **NOWHERE)
    eventually(lambda: workload.items("/pods") and workload.items("/rollouts"))
    plan, tree = ok(workload("DELETE", params=DRY | {"propagation": propagation})), ok(workload("GET", "/tree"))

    def labelled():
        selector = f"--selector=moorage.io/workload={workload.name}"
        found = sandbox.get("deployments,replicasets,pods,services,secrets", f"--namespace={home}", selector)
        return sorted((each["kind"], each["metadata"]["name"]) for each in found["items"])

    assert sorted(flat(plan["goes"])) == sorted(flat([tree["root"]])) == labelled()
    assert [kind for kind, _ in flat(plan["goes"])] == ["Deployment", "ReplicaSet", "Pod", "Secret", "Service"]
    assert "saved files go with it" in str(plan["warnings"])
    assert ok(workload("DELETE", params={"propagation": propagation}))["status"]["phase"] == "Deleting"
    eventually(lambda: not labelled())


def test_orphans_and_volumes_stay_until_they_are_adopted_or_deleted(admin, project):
    workload, leftovers = Workload(admin, project, "db"), f"/projects/{project}/leftovers"
    spec = {"volumes": {"d": {"path": "/d", "storage": "1Gi", "storageClass": "absent"}}}
    workload.create("StatefulSet", **spec)
    (pod,) = eventually(lambda: workload.items("/pods"))
    problem(admin.delete(f"/projects/{project}"), 409, says="StatefulSet db")
    claim = ("PersistentVolumeClaim", "workload-d-db-0")
    assert flat(ok(workload("DELETE", params=DRY))["stays"]) == [claim]
    assert ok(admin.get(leftovers))["items"] == []

    stays = flat(ok(workload("DELETE", params=DRY | {"propagation": "Orphan"}))["stays"])
    ok(workload("DELETE", params={"propagation": "Orphan"}))
    eventually(lambda: workload("GET").status_code == 404)
    assert sorted(flat(ok(admin.get(leftovers))["items"])) == sorted(stays)
    problem(admin.delete(f"{leftovers}/{'/'.join(claim)}"), 409, says="the pod db-0 uses")
    problem(workload.put("StatefulSet", **spec), 409, "adopt", "workload-d-db-0")
    assert "keep their size" in ok(workload.put("StatefulSet", params=DRY, body={"adopt": True}, **spec))["warnings"][1]
    ok(workload.put("StatefulSet", body={"adopt": True}, **spec), 201)
    eventually(lambda: ok(admin.get(leftovers))["items"] == [])
    assert [each["uid"] for each in workload.items("/pods")] == [pod["uid"]]

    ok(workload("DELETE"))
    eventually(lambda: admin.delete(f"{leftovers}/{'/'.join(claim)}").is_success)
    eventually(lambda: admin.delete(f"/projects/{project}").is_success)


@pytest.mark.slow
@pytest.mark.usefixtures("nodes")
def test_its_pod_has_a_masked_log_and_an_audited_terminal_and_can_be_replaced(sandbox, admin, home, cluster, workload):
    password = eventually(lambda: ok(cluster("GET", "/connection")))["password"]
    login = {"P": {"secret": f"{cluster.name}-credentials", "key": "password"}}
    command = ["sh", "-c", "echo with $P; exec sleep 1d"]
    workload.create(command=command, secretEnv=login, terminationGracePeriodSeconds=0).reaches("Ready")
    (pod,) = eventually(lambda: [each["name"] for each in workload.items("/pods") if each["ready"]])
    eventually(lambda: workload("GET", f"/pods/{pod}/logs").text == "with ********\n")
    with socket(sandbox, f"{workload.path}/pods/{pod}/terminal") as terminal:
        terminal.send(b"echo $P; exit 7\n")
        *output, end = terminal
    assert (password.encode() in b"".join(output), json.loads(end)["code"]) == (True, 7)

    other = Workload(admin, home).create(replicas=0)
    problem(other("GET", f"/pods/{pod}/logs"), 404)
    problem(other("DELETE", f"/pods/{pod}"), 404)
    ok(workload("DELETE", f"/pods/{pod}"))
    eventually(lambda: [each["name"] != pod for each in workload.items("/pods")] == [True])
    assert [each["action"] for each in deeds(admin, workload)] == ["CreateWorkload", "OpenTerminal", "Restart"]


def test_a_clusters_tree_has_what_it_owns_and_what_outlives_it(cluster):
    tree = eventually(lambda: (found := ok(cluster("GET", "/tree")))["unowned"] and found)
    assert {("Service", f"{cluster.name}-members")} <= set(flat([tree["root"]]))
    assert "ControllerRevision" in dict(flat([tree["root"]]))
    assert ("Secret", f"{cluster.name}-credentials") in flat(tree["unowned"])


async def test_frozen_files_go_once_no_revision_names_them_and_saved_ones_stay(sandbox, workload, monkeypatch):
    workload.create(replicas=0, body={"files": {"a": "1"}}).revisions(1)
    for number in (2, 3):
        ok(workload.put(body={"files": {"a": str(number)}}))
        workload.revisions(number)
    first, *_ = sorted(workload.items("/rollouts"), key=lambda each: each["revision"])
    async with KubeClient.connect(sandbox.kubeconfig, "test") as kube, open_database(sandbox.database_url) as database:
        family = await live_family(kube, workload.project, workload.name)
        await kube.delete(REPLICA_SET, workload.project, family.revisions[1]["metadata"]["name"])
        family = await live_family(kube, workload.project, workload.name)
        for age, left in ((secrets.UNUSED_FOR, 3), (timedelta(0), 2)):
            monkeypatch.setattr(secrets, "UNUSED_FOR", age)
            await secrets.prune(kube, family)
            assert len(await secrets.files_secrets(kube, family.main)) == left
        saved = [family.main["metadata"]["uid"], first["files"]["a"].removeprefix("sha256:")]
        assert await unmentioned([*saved, "0" * 16], kube, database, workload.read()["site"]) == {"0" * 16}
    assert ok(workload("POST", "/rollouts", json={"revision": 2}))["filesPending"]
