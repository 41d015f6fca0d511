"""The sandbox's network enforces no policy, so `admits` reads one as Kubernetes documents it."""

from ipaddress import ip_address, ip_network

import pytest

from operators.runtime import network
from operators.runtime.catalog import engines
from platform_core.resources import names
from platform_core.resources.cluster import Cluster
from tests.support.clusters import Subject
from tests.support.waiting import eventually

WANTED = {"enabled": True, "projects": ["shop"], "cidrs": ["192.0.2.0/24"]}
PORTS = {
    "redis": ({6379, 26379}, {9121}, {6379}),
    "postgres": ({5432}, {8008, 9187}, {5432}),
    "mysql": ({3306}, {9104}, {3306}),
    "kafka": ({9092}, {9404}, {9094}),
    "zookeeper": ({2181}, {9404}, {2181}),
    "hdfs": ({8020, 8480, 9864, 9866, 9867, 9870}, {9404}, {8480}),
    "spark": ({7077, 8480}, {9404}, {8480}),
    "flink": ({8480}, {9249}, {8480}),
    "ceph": ({3300, 6789, *range(6800, 6816), 7000, 7480}, {9283}, {7000}),
    "clickhouse": ({8123, 9000}, {9363}, {8123}),
}
"""For clients, for Prometheus, and from outside."""
ALL = "all"


def selects(selector, labels):
    present = all(
        each["key"] in labels for each in selector.get("matchExpressions", ()) if each["operator"] == "Exists"
    )
    return present and selector.get("matchLabels", {}).items() <= labels.items()


def admits(policy, namespace=None, labels=None, address=None):
    def matches(peer):
        if "ipBlock" in peer:
            return address and ip_address(address) in ip_network(peer["ipBlock"]["cidr"])
        if "namespaceSelector" in peer:
            return selects(peer["namespaceSelector"], {"kubernetes.io/metadata.name": namespace})
        return namespace == "home" and selects(peer["podSelector"], labels or {})

    rules = [rule for rule in policy["ingress"] if not rule["from"] or any(map(matches, rule["from"]))]
    return {port["port"] for rule in rules for port in rule["ports"]} if all(r.get("ports") for r in rules) else ALL


def policy_of(name, **spec):
    engine = engines()[name]
    cluster = Cluster("c", "home", engine.spec_model.model_validate(spec), uid="ours")
    return network.policy(engine, cluster, operators="moorage-system", monitoring="monitoring")


@pytest.mark.parametrize("engine", engines())
def test_each_kind_of_caller_reaches_its_ports_and_no_others(engine):
    clients, metrics, external = PORTS[engine]
    policy = policy_of(engine, networkPolicy=WANTED, expose={"type": "LoadBalancer"})
    member, backup = {names.CLUSTER_UID: "ours"}, {names.ENGINE: engine, names.BACKUP_UID: "b"}

    assert admits(policy, "home", member) == admits(policy, "home", backup) == admits(policy, "moorage-system") == ALL
    assert admits(policy, "home", {names.ENGINE: engine, names.CLUSTER_UID: "a dependent"}) == clients
    assert admits(policy, "home") == admits(policy, "shop") == admits(policy, "shop", member) == clients
    assert admits(policy, "monitoring") == metrics
    assert admits(policy, address="192.0.2.7") == external
    assert admits(policy, "other", member | backup) == admits(policy, address="198.51.100.7") == set()
    assert admits(policy_of(engine, networkPolicy=WANTED), address="192.0.2.7") == set()
    assert admits(policy_of(engine, networkPolicy={"enabled": True}, expose={"type": "NodePort"}), "shop") == set()


def test_only_its_own_drivers_reach_a_clusters_executors():
    policy = policy_of("spark", networkPolicy={"enabled": True})
    assert admits(policy, "home", {names.RUNS_ON: "ours"}) == ALL
    assert admits(policy, "home", {names.RUNS_ON: "another"}) == PORTS["spark"][0]


def test_the_operator_makes_narrows_and_removes_the_policy_without_a_new_revision(sandbox, kube, project):
    cluster, path = Subject(sandbox, kube, project), f"/apis/networking.k8s.io/v1/namespaces/{project}/networkpolicies"
    kube.post(cluster.collection, json=cluster.manifest(paused=True)).raise_for_status()
    cluster.until(lambda status: status.revision == 1)

    def policies():
        return kube.get(path).json()["items"]

    assert policies() == []
    cluster.change(networkPolicy=WANTED, expose={"type": "NodePort"})
    (made,) = eventually(policies)
    assert (
        made["metadata"]["ownerReferences"][0]["uid"] == made["spec"]["podSelector"]["matchLabels"][names.CLUSTER_UID]
    )
    assert admits(made["spec"], "shop") == PORTS["redis"][0]
    assert admits(made["spec"], address="192.0.2.7") == PORTS["redis"][2]

    cluster.change(networkPolicy={"projects": None, "cidrs": None}, expose=None)
    eventually(lambda: not admits(policies()[0]["spec"], "shop", address="192.0.2.7"))
    cluster.change(networkPolicy=None)
    eventually(lambda: policies() == [])
    assert cluster.until(lambda _: True).revision == 1


@pytest.mark.parametrize(
    ("policy", "cause"),
    [
        ({"projects": ["shop"]}, "unless enabled is true"),
        ({"enabled": True, "cidrs": ["192.0.2.7/24"]}, "by its first address"),
        ({"enabled": True, "cidrs": ["192.0.2.7"]}, "by its first address"),
        ({"enabled": True, "projects": ["*"]}, "networkPolicy.projects"),
    ],
)
def test_a_bad_policy_is_refused_by_kubectl_and_by_the_model_alike(sandbox, kube, policy, cause):
    cluster = Subject(sandbox, kube, "default")
    answer = kube.post(cluster.collection, json=cluster.manifest(networkPolicy=policy), params={"dryRun": "All"})
    assert answer.status_code == 422
    assert cause in answer.text
    with pytest.raises(ValueError, match=cause):
        cluster.engine.spec_model.model_validate({"networkPolicy": policy})
