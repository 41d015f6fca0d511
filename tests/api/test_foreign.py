"""Another operator's objects through the API and kubectl. The kind is named as one of Moorage's own is."""

import json
import secrets

import pytest

from platform_core.resources import names
from platform_sandbox.images import BUSYBOX
from tests.api.harness import frames_until, ok, problem, socket
from tests.support.foreign import Widgets, widgets
from tests.support.waiting import eventually

DRY = {"dryRun": "true"}
HIDDEN = "(hidden)"


@pytest.fixture(scope="module")
def kind(sandbox, admin):
    with widgets(sandbox, admin, "RedisCluster") as made:
        yield made


@pytest.fixture
def name():
    return f"o{secrets.token_hex(3)}"


@pytest.fixture
def path(home, kind, name):
    return f"/projects/{home}/foreign/{kind.name}/{name}"


def trail(admin, wanted, **query):
    """The entries whose detail has these, oldest first."""
    entries = ok(admin.get("/audit", params=query))["items"]
    return [each for each in reversed(entries) if wanted.items() <= each["detail"].items()]


def test_an_object_is_previewed_created_pushed_changed_and_deleted(sandbox, admin, home, kind, name, path):
    plan = ok(admin.put(path, json=kind.object(name, size=1), params=DRY))
    assert {each["field"]: each["after"] for each in plan["changes"]} == {"spec.size": 1, "spec.colour": "blue"}
    problem(admin.get(path), 404)
    cursor = ok(admin.get(f"/projects/{home}/foreign"))["cursor"]
    assert ok(admin.put(path, json=kind.object(name, size=1)), 201)["health"]["state"] == "Unknown"
    assert not ok(admin.put(path, json=kind.object(name, size=1), params=DRY))["changed"]

    problem(admin.put(path, json=kind.object(name, size=2), headers={"If-None-Match": "*"}), 412, "If-None-Match")

    kind.report(home, name, phase="Up", message="all well", observedGeneration=1)
    with socket(sandbox, f"/stream?project={home}&cursor={cursor}") as stream:
        *_, frame = frames_until(stream, lambda each: each["name"] == name and each["object"]["status"])
    read = admin.get(path)
    assert (frame["group"], frame["kind"], frame["foreignKind"]) == (kind.group, "RedisCluster", kind.name)
    assert (frame["object"], frame["clusterUid"]) == (read.json(), None)
    assert read.json()["health"] == {"state": "Ready", "value": "Up", "message": "all well"}
    assert read.json()["columns"] == [{"title": "Size", "value": "1"}]
    assert read.json() in ok(admin.get("/foreign", params={"foreignKind": kind.name}))["items"]

    based = {"If-Match": read.headers["etag"]}
    changed = ok(admin.put(path, json=read.json() | {"spec": {"size": 2}}, headers=based), 200)
    assert (changed["health"]["state"], changed["status"]["phase"]) == ("Progressing", "Up")
    problem(admin.patch(path, json={"spec": {"size": 3}}, headers=based), 412, "If-Match")
    problem(admin.delete(path, headers=based), 412, "If-Match")
    patched = ok(admin.patch(path, json={"metadata": {"annotations": {"a.io/pause": "true"}}}))
    assert (patched["spec"]["size"], patched["metadata"]["annotations"]) == (2, {"a.io/pause": "true"})

    assert "its own operator" in ok(admin.delete(path, params=DRY))["warnings"][0]
    assert ok(admin.delete(path))["health"]["state"] == "Deleting"
    eventually(lambda: admin.get(path).status_code == 404)
    problem(admin.patch(path, json={}), 404)


def test_it_is_never_taken_for_the_cluster_of_the_same_kind_and_name(sandbox, admin, home, kind, cluster):
    path = f"/projects/{home}/foreign/{kind.name}/{cluster.name}"
    problem(admin.get(path), 404)
    problem(
        admin.put(path, json=kind.object(cluster.name, size=1) | {"apiVersion": "moorage.io/v1"}), 422, "apiVersion"
    )
    uid = ok(admin.put(path, json={"spec": {"size": 1}}), 201)["metadata"]["uid"]
    assert uid not in admin.get("/clusters").text
    ok(admin.delete(path))
    eventually(lambda: admin.get(path).status_code == 404)
    assert cluster.read()["metadata"]["deletionTimestamp"] is None
    assert "Foreign" not in cluster("GET", "/timeline").text


def test_the_other_operators_refusals_name_the_field_and_the_cause(admin, kind, path):
    problem(admin.put(path, json={"spec": {}}), 422, "spec.size", "Required")
    problem(admin.put(path, json={"spec": {"size": 10}}, params=DRY), 422, "spec.size", "less than or equal to 9")
    problem(admin.put(path, json={"spec": {"size": "1"}}), 422, "spec.size", "integer")
    problem(admin.put(path, json={"spec": {"size": 1, "color": "red"}}), 422, "spec.color", "no such field")
    problem(admin.put(path, json={"spec": {"size": 1, "password": HIDDEN}}), 422, "spec.password", "viewer")
    problem(admin.put(path, json={"metadata": {"labels": {"a": "b c"}}, "spec": {"size": 1}}), 422, "metadata.labels")
    problem(admin.put(f"{path}_", json={"spec": {"size": 1}}), 422, "metadata.name")
    ok(admin.put(path, json={"spec": {"size": 2}}), 201)
    problem(admin.patch(path, json={"spec": {"size": 1}}), 422, "spec", "it cannot shrink")
    problem(admin.get(path.replace(kind.name, "other")), 404, says=kind.name)


def test_a_viewer_gets_health_and_columns_and_no_other_text(sandbox, admin, person, home, kind, name, path):
    viewer = person("viewer", home)
    cursor = ok(admin.get("/foreign"))["cursor"]
    secret = kind.object(name, size=1, password="hunter2", extra={"env": [{"value": "hunter2"}]})
    sandbox.apply(secret | {"metadata": {"name": name, "annotations": {"token": "hunter2"}}}, namespace=home)
    kind.report(home, name, phase="Down", message="no disk", uri="db://me:hunter2@host")
    with socket(sandbox, f"/stream?cursor={cursor}", additional_headers=viewer.bearer) as stream:
        frames = frames_until(stream, lambda each: each["name"] == name and each["object"]["status"])
    seen = ok(viewer.get(path))
    assert seen == frames[-1]["object"]
    assert (seen["health"]["message"], seen["spec"]["size"], seen["spec"]["password"]) == ("no disk", 1, HIDDEN)
    lists = [viewer.get(each).text for each in ("/foreign", f"/projects/{home}/foreign", path.rpartition("/")[0])]
    assert all(name in each for each in lists)
    assert "hunter2" not in json.dumps([frames, lists])
    assert ok(person("operator", home).get(path))["spec"]["password"] == "hunter2"
    assert ok(person().get("/foreign"))["items"] == []


def test_each_write_is_audited_once_whoever_makes_it_and_without_its_text(sandbox, admin, home, kind, name, path):
    ok(admin.put(path, json={"spec": {"size": 1, "password": "hunter2"}}), 201)
    ok(admin.put(path, json={"spec": {"size": 1, "password": "hunter2"}}), 200)
    patch = ["--type=merge", '--patch={"spec": {"password": "hunter3"}}']
    sandbox.kubectl("patch", kind.crd, name, f"--namespace={home}", *patch)
    eventually(lambda: ok(admin.get(path))["spec"]["password"] == "hunter3")
    ok(admin.patch(path, json={"spec": {"password": None, "extra": {"a": 1}}}))
    ok(admin.patch(path, json={"spec": {"colour": "red"}}))
    ok(admin.patch(path, json={"spec": {"colour": None}}))
    sandbox.kubectl("patch", kind.crd, name, f"--namespace={home}", "--type=merge", '--patch={"spec": {"extra": null}}')
    eventually(lambda: "extra" not in ok(admin.get(path))["spec"])
    ok(admin.delete(path))
    sandbox.apply(kind.object(name, size=1), namespace=home)
    sandbox.kubectl("delete", kind.crd, name, f"--namespace={home}")

    def whole():
        entries = trail(admin, {"kind": f"RedisCluster.{kind.group}", "object": name}, project=home)
        assert [(each["action"].removesuffix("ForeignObject"), each["actor"]) for each in entries] == [
            ("Create", sandbox.username),
            ("Change", "kubectl-patch"),
            *[("Change", sandbox.username)] * 3,
            ("Change", ""),
            ("Delete", sandbox.username),
            ("Create", "kubectl-client-side-apply"),
            ("Delete", ""),
        ]
        return entries

    entries = eventually(whole)
    assert entries[1]["changes"] == [{"field": "spec.password", "before": HIDDEN, "after": HIDDEN}]
    assert "hunter" not in json.dumps(entries)
    assert {each["cluster"] for each in entries} == {None}


def test_a_namespace_is_mirrored_only_while_it_is_a_project(sandbox, admin, home, namespace, kind, name, path):
    def listed():
        return [each["metadata"]["name"] for each in ok(admin.get("/foreign", params={"project": namespace}))["items"]]

    sandbox.apply(kind.object("early", size=1), namespace=namespace)
    ok(admin.put(path, json={"spec": {"size": 1}}), 201)
    eventually(lambda: admin.get(path).is_success)
    assert listed() == []
    problem(admin.put(f"/projects/{namespace}/foreign/{kind.name}/a", json={"spec": {"size": 1}}), 404)
    sandbox.kubectl("label", "namespace", namespace, f"{names.PROJECT}=true")
    eventually(lambda: listed() == ["early"])
    problem(admin.delete(f"/projects/{namespace}"), 409, says="early")
    sandbox.kubectl("label", "namespace", namespace, f"{names.PROJECT}-")
    eventually(lambda: listed() == [])
    assert "DeleteForeignObject" not in admin.get("/audit", params={"project": namespace}).text


def test_where_pods_are_not_confined_only_a_platform_admin_writes(sandbox, admin, person, project, kind):
    operator, path = person("admin", project), f"/projects/{project}/foreign/{kind.name}/a"
    ok(operator.put(path, json={"spec": {"size": 1}}), 201)
    for label in (f"{names.POD_SECURITY}=privileged", f"{names.POD_SECURITY}-"):
        sandbox.kubectl("label", "namespace", project, label, "--overwrite")
        for method in ("PUT", "PATCH", "DELETE"):
            problem(operator.request(method, path, json={"spec": {"size": 2}}), 403, says="Pod Security")
        ok(admin.patch(path, json={"spec": {"size": 2}}))
    sandbox.kubectl("label", "namespace", project, f"{names.POD_SECURITY}=baseline")
    ok(operator.delete(path))


@pytest.mark.slow
def test_a_registration_says_what_it_lacks_and_works_once_that_is_there(sandbox, admin, home):
    with Widgets(sandbox) as late:
        address, path = f"/foreign-kinds/{late.name}", f"/projects/{home}/foreign/{late.name}/a"
        warnings = ok(admin.put(address, json=late.registration(), params=DRY))["warnings"]
        assert ["does not serve" in warnings[0], "may not get" in warnings[1]] == [True, True]
        ok(admin.put(address, json=late.registration()), 201)
        assert late.crd in late.becomes(admin, "NotInstalled")
        problem(admin.put(path, json={"spec": {"size": 1}}), 409, says="install its operator")

        sandbox.apply(late.definition())
        assert "aggregate-to-watchdog" in late.becomes(admin, "Forbidden")
        beat = ok(admin.get("/sites"))["items"][0]["heartbeatAt"]
        eventually(lambda: ok(admin.get("/sites"))["items"][0]["heartbeatAt"] != beat)

        sandbox.apply(late.role("watchdog"))
        late.becomes(admin, "Mirrored")
        problem(admin.put(path, json={"spec": {"size": 1}}), 409, says="aggregate-to-api")
        sandbox.apply(late.object("unseen", size=1) | {"metadata": {"name": "unseen", "namespace": home}})
        eventually(lambda: ok(admin.get(f"/projects/{home}/foreign/{late.name}/unseen")))
        assert "Widget unseen" in problem(admin.delete(f"/projects/{home}"), 409)["blockers"]
        sandbox.apply(late.role("api"))
        eventually(lambda: admin.put(path, json={"spec": {"size": 1}}).status_code == 201)

        sandbox.kubectl("delete", "crd", late.crd)
        late.becomes(admin, "NotInstalled")
        problem(admin.get(path), 404)


@pytest.mark.slow
def test_editing_a_registration_mirrors_anew_and_removing_it_deletes_no_object(sandbox, admin, person, home):
    operator = person("operator", home)
    with widgets(sandbox, admin, f"Gadget{secrets.token_hex(3)}", names.GROUP) as ours:
        address, path = f"/foreign-kinds/{ours.name}", f"/projects/{home}/foreign/{ours.name}/a"
        ok(operator.put(path, json={"spec": {"size": 1}}), 201)
        edited = ours.registration(columns=[{"title": "Colour", "path": ".spec.colour"}], adminsOnly=True)
        problem(admin.put(address, json=edited, headers={"If-Match": "old"}), 412, "If-Match")
        assert not ok(admin.put(address, json=ok(admin.get(address)), params=DRY))["changed"]
        problem(admin.put(address, json=edited, headers={"If-None-Match": "*"}), 412, "If-None-Match")
        ok(admin.put(address, json=edited), 200)
        ok(admin.put(address, json=edited | {"metadata": {"labels": {"team": "a"}}}), 200)
        eventually(lambda: ok(admin.get(address))["metadata"]["labels"] == {"team": "a"})
        eventually(lambda: ok(operator.get(path))["columns"] == [{"title": "Colour", "value": "blue"}])
        for method in ("PUT", "PATCH", "DELETE"):
            problem(operator.request(method, path, json={"spec": {"size": 2}}), 403, says="admin of the platform")
        ok(admin.patch(path, json={"spec": {"size": 2}}))

        ok(admin.delete(address))
        eventually(lambda: ok(admin.get("/foreign", params={"foreignKind": ours.name}))["items"] == [])
        assert sandbox.get(ours.crd, "a", f"--namespace={home}")["spec"]["size"] == 2
        deeds = trail(admin, {"kind": f"{ours.kind}.{ours.group}"}, project=home)
        assert [each["action"] for each in deeds] == ["CreateForeignObject", "ChangeForeignObject"]
        assert [(each["action"], each["source"]) for each in trail(admin, {"foreignKind": ours.name})] == [
            ("SetForeignKind", "Kubernetes"),
            ("SetForeignKind", "Moorage"),
            ("SetForeignKind", "Moorage"),
            ("DeleteForeignKind", "Moorage"),
        ]


@pytest.mark.parametrize(
    ("group", "named", "field", "says"),
    [
        ("", "Secret", "group", "Kubernetes' own groups"),
        ("rbac.authorization.k8s.io", "Role", "group", "Kubernetes' own groups"),
        ("moorage.io", "RedisCluster", "plural", "serves this kind itself"),
        ("moorage.io", "Member", "plural", "serves this kind itself"),
    ],
)
def test_the_api_and_kubectl_refuse_kinds_that_are_not_another_operators(sandbox, admin, group, named, field, says):
    wrong = Widgets(sandbox).registration(
        resource={"group": group, "version": "v1", "kind": named, "plural": f"{named.lower()}s"}
    )
    problem(admin.put(f"/foreign-kinds/{wrong['metadata']['name']}", json=wrong), 422, f"spec.resource.{field}", says)
    assert says in sandbox.kubectl("create", "--dry-run=server", "--filename=-", stdin=wrong, check=False).stderr


def test_a_cluster_scoped_kind_and_a_second_registration_are_refused(sandbox, admin, home, kind):
    with Widgets(sandbox, scope="Cluster") as wide, Widgets(sandbox) as second:
        again = second.registration(resource=kind.registration()["spec"]["resource"])
        # The older of two holds, and Kubernetes tells age in whole seconds.
        again["metadata"]["name"] = second.name = f"z{second.name}"
        problem(admin.put(f"/foreign-kinds/{second.name}", json=again), 409, "spec.resource", kind.name)
        sandbox.apply(wide.definition(), wide.role("watchdog"), wide.registration(), again)
        assert "cluster-scoped" in wide.becomes(admin, "Refused")
        assert kind.name in second.becomes(admin, "Refused")
        problem(admin.put(f"/foreign-kinds/{wide.name}", json=wide.registration()), 422, says="cluster-scoped")
        problem(admin.put(f"/projects/{home}/foreign/{second.name}/a", json={"spec": {"size": 1}}), 409, says="Refused")


@pytest.mark.slow
def test_only_its_own_pods_are_listed_and_have_their_logs_served(sandbox, nodes, admin, home, name, path):
    confined = {
        "runAsNonRoot": True,
        "runAsUser": 1000,
        "allowPrivilegeEscalation": False,
        "capabilities": {"drop": ["ALL"]},
        "seccompProfile": {"type": "RuntimeDefault"},
    }
    container = {"name": "main", "image": BUSYBOX, "command": ["echo", "hello"], "securityContext": confined}

    def pod(its_name, widget, **spec):
        metadata = {"name": its_name, "labels": {"example.com/widget": widget}}
        spec |= {"restartPolicy": "Never", "containers": [container]}
        return {"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": spec}

    ok(admin.put(path, json={"spec": {"size": 1}}), 201)
    sandbox.apply(pod("mine", name), pod("other", "other", schedulerName="nobody"), namespace=home)
    eventually(
        lambda: [(p["name"], p["phase"]) for p in ok(admin.get(f"{path}/pods"))["items"]] == [("mine", "Succeeded")]
    )
    assert admin.get(f"{path}/pods/mine/logs").text == "hello\n"
    problem(admin.get(f"{path}/pods/other/logs"), 404)
    problem(admin.get(f"{path}/pods/mine/logs", params={"container": "b"}), 422, "container", "choose main")
    problem(admin.get(f"{path}/pods/mine/logs", params={"previous": True}), 409, says="no such log")
