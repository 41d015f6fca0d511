"""No spec field lets a project's user reach another project, a node or the platform's own credentials."""

import json
import re
import secrets

import pytest

from operators.runtime.catalog import engines
from platform_core.resources import names
from platform_core.resources.backup import BackupSpec
from platform_core.resources.crd import structural
from platform_core.resources.database import DatabaseSpec
from tests.api.harness import Cluster, problem
from tests.support.clusters import Subject
from tests.support.waiting import eventually

JUDGED = {
    "a number, a time, a switch or one of a few words": """
        replicas storage moveRate paused pausedSteps deletionPolicy expose.type members.*.state members.*.storage
        resources.requests.cpu resources.requests.memory resources.limits.cpu resources.limits.memory
        rollout.maxUpdated backup.enabled backup.schedule backup.timeZone backup.keep restore.time slot discard
        replicasPerShard suspended upgradeMode cancel dashboard.enabled
    """,
    "looked up in the catalog, whose images only an admin sets": "engine version",
    "looked up in the project only": """
        dependsOn dependencies restore.backup cluster adoptVolumes rollout.restores rollout.id
    """,
    "a key below the project's own prefix": "config.bundle",
    "read with the project's own backup keys, which its members hold anyway": "folder",
    "laid out in the member's own container, where a terminal can do as much": "config.files",
    "given to a job's driver, which can do as much as a member": "files application mainClass arguments conf",
    "a Secret of the project, and no token or registry login": "config.secrets",
    "the name of a class that an admin made; a claim names no volume, selector or source": "storageClass",
    "only keys that an admin allows": "expose.annotations",
    "lets others in, and nobody out": "networkPolicy.enabled networkPolicy.projects networkPolicy.cidrs",
}
"""Why each field is harmless."""
FOREIGN = "external-dns.alpha.kubernetes.io/hostname"
ALLOWED = {"networking.gke.io/load-balancer-type": "Internal", "tier": "gold"}


def leaves(schema, path=""):
    values = schema.get("additionalProperties", schema.get("items", {}))
    if children := schema.get("properties") or ({"*": values} if "properties" in values else None):
        return {leaf for name, child in children.items() for leaf in leaves(child, f"{path}{name}.")}
    return {re.sub(r"^(pools\.\*\.|members\.\*\.(?=resources))", "", path.removesuffix("."))}


def test_every_spec_field_has_been_judged():
    models = [DatabaseSpec, BackupSpec, *(engine.spec_model for engine in engines().values())]
    models += filter(None, (engine.job_model for engine in engines().values()))
    fields = {leaf for model in models for leaf in leaves(structural(model))}
    assert fields == {field for listed in JUDGED.values() for field in listed.split()}


@pytest.fixture(scope="module")
def pending(sandbox, kube, admin):
    """A cluster with a real pod that never runs, for want of its storage class."""
    cluster = Subject(sandbox, kube, f"test-confined-{secrets.token_hex(3)}")
    admin.put(f"/projects/{cluster.project}", json={}).raise_for_status()
    notes = {FOREIGN: "shop.example.com", names.DEPENDS_ON: "other", **ALLOWED}
    manifest = cluster.manifest(replicas=1, storageClass="none", expose={"type": "NodePort", "annotations": notes})
    manifest["metadata"]["labels"] = {"team": "a", names.CLUSTER_UID: "another"}
    cluster.uid = kube.post(cluster.collection, json=manifest).raise_for_status().json()["metadata"]["uid"]
    eventually(cluster.pod_uids)
    yield cluster
    sandbox.kubectl("delete", "namespace", cluster.project, "--wait=false")


def as_member(cluster):
    return {"Impersonate-User": f"system:serviceaccount:{cluster.project}:{names.service_account(cluster.name)}"}


def test_a_pod_has_nothing_of_its_node_and_none_of_the_users_labels(pending):
    (pod,), (claim,) = pending.list("pods").values(), pending.list("persistentvolumeclaims").values()
    assert pod["metadata"]["labels"][names.CLUSTER_UID] == pending.uid
    assert "team" not in pod["metadata"]["labels"]
    assert not re.search(r'"host(Path|Network|PID|IPC|Port)"', json.dumps(pod["spec"]))
    assert not claim["spec"].keys() & {"volumeName", "selector", "dataSource", "dataSourceRef"}


def test_only_allowed_annotations_reach_a_service(pending, admin):
    assert pending.list("services")[names.external_service(pending.name)]["metadata"]["annotations"] == ALLOWED
    assert any(FOREIGN in warning for warning in pending.status.warnings)
    spec = {"paused": True, "expose": {"type": "NodePort", "annotations": {FOREIGN: "shop.example.com"}}}
    answer = Cluster(admin, pending.project)("PUT", json={"kind": "RedisCluster", "spec": spec})
    problem(answer, 422, "spec.expose.annotations", "MOORAGE_EXPOSE_ANNOTATIONS")


def test_a_registrys_login_is_not_mounted(pending, sandbox, kube, admin):
    secret = {"metadata": {"name": "pull"}, "type": "kubernetes.io/dockercfg", "stringData": {".dockercfg": "{}"}}
    kube.post(f"{pending.core}/secrets", json=secret).raise_for_status()
    spec = {"paused": True, "config": {"secrets": ["pull"]}}
    answer = Cluster(admin, pending.project)("PUT", json={"kind": "RedisCluster", "spec": spec})
    problem(answer, 422, "spec.config.secrets", "kubernetes.io/dockercfg")

    direct = Subject(sandbox, kube, pending.project, name="direct")
    kube.post(direct.collection, json=direct.manifest(**spec)).raise_for_status()
    assert direct.until(lambda status: "kubernetes.io/dockercfg" in status.message).revision is None


def test_a_member_may_publish_its_role_and_change_nothing_else_of_its_pod(pending, kube):
    def patch(body):
        headers = as_member(pending) | {"Content-Type": "application/strategic-merge-patch+json"}
        return kube.patch(f"{pending.core}/pods/{pending.member(0)}?dryRun=All", json=body, headers=headers)

    notes = {"status": "{}", "postgres.moorage.io/history": "[]"}
    eventually(
        lambda: patch({"metadata": {"labels": {names.ROLE: "primary"}, "annotations": notes}}).raise_for_status()
    )
    for body in [
        {"spec": {"containers": [{"name": names.ENGINE_CONTAINER, "image": "registry.invalid/other"}]}},
        {"metadata": {"labels": {names.CLUSTER_UID: "another"}}},
        {"metadata": {"labels": {names.CLUSTER_UID: None}}},
        {"metadata": {"labels": {names.BACKUP_UID: "b"}}},
        {"metadata": {"annotations": {"example.com/networks": "other"}}},
        {"metadata": {"annotations": {names.STAMP: None}}},
        {"metadata": {"finalizers": ["example.com/stay"]}},
    ]:
        assert "a member may not change its pod's" in patch(body).text, body


def test_a_members_account_reads_no_secret_no_node_and_no_other_project(pending, kube):
    for path in (f"{pending.core}/secrets", "/api/v1/nodes", "/api/v1/pods", pending.path):
        assert kube.get(path, headers=as_member(pending)).status_code == 403


@pytest.mark.parametrize("name", ["kube-system", "moorage-system", "default"])
def test_the_sites_own_namespaces_cannot_become_projects(admin, name):
    assert admin.put(f"/projects/{name}", json={}, params={"dryRun": "true"}).status_code in (409, 422)
    body = {"kind": "RedisCluster", "spec": {"paused": True}}
    problem(Cluster(admin, name)("PUT", json=body, params={"dryRun": "true"}), 404)
