"""What a registration may say, and what it makes of an object."""

from pathlib import Path

import pytest
import yaml
from pydantic import ValidationError

from platform_core.resources.foreign import TO_API, TO_WATCHDOG, ForeignColumn, ForeignKindSpec, ForeignResource
from platform_core.resources.foreign_objects import LAST_APPLIED, TOO_DEEP, body_of
from platform_core.resources.foreign_paths import text_at

MANIFESTS = sorted((Path(__file__).parents[2] / "deploy/foreign").glob("*.yaml"))
SHIPPED = {
    each["metadata"]["name"]: ForeignKindSpec.model_validate(each["spec"])
    for path in MANIFESTS
    for each in yaml.safe_load_all(path.read_text())
    if each["kind"] == "ForeignKind"
}
HEALTHY = "Cluster in healthy state"


def conditions(type_, status="True", **more):
    return {"conditions": [{"type": "Warning", "status": "True"}, {"type": type_, "status": status, **more}]}


@pytest.mark.parametrize(
    ("path", "text"),
    [
        (".status.phase", "Up"),
        (".status.count", "0"),
        (".status.on", "false"),
        (".status['a.b/c']", "dotted"),
        (".status.items[1].type", "Ready"),
        ('.status.items[?(@.type=="Ready")].status', "True"),
        ('.status.items[?(@.type == "Other")].status', None),
        (".status.items[2]", None),
        (".status.items", None),
        (".status.phase.deeper", None),
        (".status.phase[0]", None),
        (".spec.absent", None),
    ],
)
def test_a_path_gives_one_value_as_text_or_nothing(path, text):
    items = [7, {"type": "Ready", "status": "True"}]
    obj = {"status": {"phase": "Up", "count": 0, "on": False, "a.b/c": "dotted", "items": items}}
    assert text_at(obj, ForeignColumn(title="a", path=path).path) == text


@pytest.mark.parametrize("path", ["", "status.phase", ".spec", ".data.key", "{.status.a}", ".status.a[*]", ".spec.a\n"])
def test_any_other_path_is_refused_with_the_forms_that_work(path):
    with pytest.raises(ValidationError, match=r"begin with \.status"):
        ForeignColumn(title="a", path=path)


@pytest.mark.parametrize(
    ("group", "kind", "plural", "field"),
    [
        ("", "Secret", "secrets", "group"),
        ("apps", "Deployment", "deployments", "group"),
        ("rbac.authorization.k8s.io", "Role", "roles", "group"),
        ("moorage.io", "CephCluster", "cephclusters", "plural"),
        ("moorage.io", "Innocent", "sparkjobs", "plural"),
        ("moorage.io", "Member", "innocents", "kind"),
        ("moorage.io", "ForeignKind", "foreignkinds", "plural"),
        ("moorage.io", "CephBlockPool", "cephblockpools", None),
        ("ceph.rook.io", "CephCluster", "cephclusters", None),
        ("cluster.x-k8s.io", "Cluster", "clusters", None),
    ],
)
def test_built_in_groups_and_kinds_that_moorage_serves_are_refused(group, kind, plural, field):
    refusal = ForeignResource(group=group, version="v1", kind=kind, plural=plural).refusal()
    assert (refusal and refusal[0]) == field


@pytest.mark.parametrize(
    ("name", "status", "state"),
    [
        ("rook-ceph", {}, "Unknown"),
        ("rook-ceph", {"ceph": {"health": "HEALTH_OK"}}, "Unknown"),
        ("rook-ceph", {"phase": "Ready", "ceph": {"health": "HEALTH_OK"}, "observedGeneration": 2}, "Ready"),
        ("rook-ceph", {"phase": "Ready", "ceph": {"health": "HEALTH_OK"}, "observedGeneration": 1}, "Progressing"),
        ("rook-ceph", {"phase": "Ready", "ceph": {"health": "HEALTH_WARN"}}, "Degraded"),
        ("rook-ceph", {"phase": "Ready", "ceph": {"health": "HEALTH_ERR"}, "observedGeneration": 1}, "Failed"),
        ("rook-ceph", {"phase": "Progressing", "state": "Error"}, "Failed"),
        ("strimzi-kafka", conditions("Ready"), "Ready"),
        ("strimzi-kafka", conditions("NotReady", reason="Creating"), "Progressing"),
        ("strimzi-kafka", conditions("NotReady", reason="TimeoutException"), "Degraded"),
        ("strimzi-node-pool", {"replicas": 3}, "Unknown"),
        ("cnpg-cluster", {"phase": HEALTHY, **conditions("Ready")}, "Ready"),
        ("cnpg-cluster", {"phase": HEALTHY, **conditions("Ready", "False")}, "Progressing"),
        ("cnpg-cluster", {"phase": "Failing over", **conditions("Ready", "False")}, "Degraded"),
        ("cnpg-cluster", "no object at all", "Unknown"),
    ],
)
def test_health_is_the_worst_of_the_checks_and_an_old_status_is_never_ready(name, status, state):
    body = body_of(name, SHIPPED[name], {"metadata": {"generation": 2}, "status": status})
    assert body["health"]["state"] == state


def test_neither_kubectls_copy_of_the_spec_nor_endless_nesting_is_kept():
    nested = "end"
    for _ in range(900):
        nested = {"a": nested}
    obj = {"metadata": {"annotations": {LAST_APPLIED: "hunter2", "note": "kept"}}, "spec": nested}
    body = body_of("rook-ceph", SHIPPED["rook-ceph"], obj)
    assert body["metadata"]["annotations"] == {"note": "kept"}
    assert TOO_DEEP in str(body["spec"])


@pytest.mark.parametrize("path", MANIFESTS, ids=lambda path: path.stem)
def test_a_shipped_manifest_gives_rights_to_its_own_kinds_alone_and_the_watchdog_only_reads(path):
    documents = list(yaml.safe_load_all(path.read_text()))
    resources = [SHIPPED[each["metadata"]["name"]].resource for each in documents if each["kind"] == "ForeignKind"]
    assert not any(each.refusal() for each in resources)
    ours = {"apiGroups": [resources[0].group], "resources": [each.plural for each in resources]}
    roles = [each for each in documents if each["kind"] == "ClusterRole"]
    assert [(each["metadata"]["labels"], each["rules"]) for each in roles] == [
        ({TO_API: "true"}, [ours | {"verbs": ["get", "list", "create", "update", "delete"]}]),
        ({TO_WATCHDOG: "true"}, [ours | {"verbs": ["list", "watch"]}]),
    ]
