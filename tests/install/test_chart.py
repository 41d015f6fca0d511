"""What the platform's chart renders. tests/sandbox/test_helm.py installs it."""

import base64
import json

import pytest

from operators.runtime.catalog import engines
from operators.runtime.hosting import OperatorSettings
from operators.runtime.manifests import definitions
from operators.runtime.monitoring import manifests as monitoring
from platform_api.settings import ApiSettings
from platform_core.kube.lease import flow_schema
from platform_core.resources.foreign import foreign_rights
from tests.support.helm import PLATFORM, helm, render
from watchdog.main import WatchdogSettings

pytestmark = pytest.mark.usefixtures("sandbox")

IMAGE = {"image": {"registry": "registry.example.com/moorage", "tag": "0.1.0-abc"}}
LEAST = IMAGE | {
    "postgres": {"url": "postgresql://moorage:secret@postgres/moorage"},
    "redis": {"url": "rediss://:secret@redis/0"},
    "s3": {"accessKey": "access", "secretKey": "secret"},
    "admin": {"password": 'a "secret" {{ .Values }} $(HOME)'},
}
CA = {"ca": {"secret": "authority"}}
MOST = LEAST | {
    "postgres": LEAST["postgres"] | CA,
    "redis": {"existingSecret": "redis", "secretKeys": {"url": "uri"}} | CA,
    "s3": LEAST["s3"] | CA | {"endpoint": "https://s3.example.com"},
    "encryption": {"keys": "k" * 32},
    "oidc": {"issuer": "https://id.example.com", "clientId": "1", "clientSecret": "s", "title": "$(A): {{b}}"} | CA,
    "prometheus": {"url": "http://prometheus:9090"},
    "alertmanager": {"url": "http://user:secret@alertmanager:9093"},
    "monitoring": {"enabled": True, "labels": {"release": "prometheus"}},
    "api": {
        "trustedProxies": ["10.0.0.0/8", "fd00::/8"],
        "uncheckedSeconds": 2_000_000,
        "ingress": {"enabled": True, "host": "moorage.example.com", "tlsSecret": "tls", "className": "traefik"},
        "pods": {"nodeSelector": {"pool": "front"}},
    },
    "watchdog": {"auditDays": 400},
    "operator": {"exposeAnnotations": []},
    "pods": {"nodeSelector": {"pool": "system"}, "tolerations": [{"operator": "Exists"}]},
}


@pytest.fixture(scope="module")
def most(sandbox):
    return render(PLATFORM, "--namespace=platform", values=MOST)


def pod(objects, part):
    return objects["Deployment", f"moorage-{part}"]["spec"]["template"]


def environment(objects, part):
    """As the kubelet would make it, with the path of a real certificate for each that is mounted."""
    (container,) = pod(objects, part)["spec"]["containers"]
    mounted = [f"{mount['mountPath']}/ca.crt" for mount in container["volumeMounts"]]
    found = {}
    for variable in container["env"]:
        if source := variable.get("valueFrom", {}).get("secretKeyRef"):
            if source == {"name": "redis", "key": "uri"}:
                value = LEAST["redis"]["url"]
            else:
                value = base64.b64decode(objects["Secret", source["name"]]["data"][source["key"]]).decode()
        else:
            assert "$(" not in variable["value"].replace("$$", "")
            value = variable["value"].replace("$$", "$")
        found[variable["name"].removeprefix("MOORAGE_").lower()] = None if value in mounted else value
    return found


@pytest.mark.parametrize(
    ("part", "model"), [("api", ApiSettings), ("watchdog", WatchdogSettings), ("operator-kafka", OperatorSettings)]
)
def test_each_part_is_given_every_setting_that_it_has_and_no_other(most, sandbox, monkeypatch, part, model):
    given = environment(most, part)
    assert set(given) == set(model.model_fields) - {"kubeconfig"}
    for name, value in given.items():
        monkeypatch.setenv(f"MOORAGE_{name.upper()}", value or str(sandbox.state.folder.pki / "ca.crt"))
    settings = model()
    assert settings.namespace == "platform"
    if model is ApiSettings:
        assert settings.public_url == "https://moorage.example.com"
        assert settings.oidc_title == MOST["oidc"]["title"]
        assert settings.trusted_proxies == MOST["api"]["trustedProxies"]
    if model is OperatorSettings:
        assert settings.expose_annotations == []


def test_credentials_are_only_in_secrets(most):
    assert most["Secret", "moorage-migrations-settings"]["data"]["admin.password"] == (
        base64.b64encode(LEAST["admin"]["password"].encode()).decode()
    )
    workloads = json.dumps([each for (kind, _), each in most.items() if kind in ("Deployment", "Job")])
    assert ":secret@" not in workloads
    assert "{{ .Values }}" not in workloads


def test_a_changed_credential_replaces_the_pods_that_have_it_and_nothing_else_changes(most):
    changed = render(PLATFORM, "--namespace=platform", values=MOST | {"alertmanager": {"url": "http://other"}})
    assert {name for (_, name), each in changed.items() if each != most[_, name]} == {
        "moorage-api",
        "moorage-api-settings",
        "moorage-watchdog",
        "moorage-watchdog-settings",
    }


def test_what_is_generated_arrives_unchanged(most):
    for wanted in (*definitions(), *monitoring.objects(), flow_schema("platform")):
        assert most[wanted["kind"], wanted["metadata"]["name"]]["spec"] == wanted["spec"]
    assert most["PrometheusRule", "moorage"]["metadata"]["labels"]["release"] == "prometheus"
    scraped = most["PodMonitor", "moorage-parts"]["spec"]["selector"]["matchLabels"]
    assert scraped.items() <= pod(most, "operator-redis")["metadata"]["labels"].items()


def test_a_part_can_be_placed_apart_from_the_others(most):
    assert pod(most, "api")["spec"]["nodeSelector"] == {"pool": "front"}
    assert pod(most, "api")["spec"]["tolerations"] == [{"operator": "Exists"}]
    assert pod(most, "watchdog")["spec"]["nodeSelector"] == {"pool": "system"}


def test_an_operator_has_rights_to_its_own_kind_and_those_that_it_runs_on_alone(most):
    plurals = {engine.definition.plural for engine in engines().values()}
    for name, engine in engines().items():
        rules = most["ClusterRole", f"moorage-operator-{name}"]["rules"]
        resources = {resource.partition("/")[0] for rule in rules for resource in rule["resources"]}
        providers = {engines()[each.engine].definition.plural for each in engine.definition.dependencies}
        assert resources & {*plurals, "*", "leases"} == {engine.definition.plural, *providers}
        assert ("databases" in resources) == bool(engine.definition.database)


@pytest.mark.parametrize("part", ["api", "watchdog"])
def test_rights_to_foreign_kinds_come_only_by_aggregation(most, part):
    for wanted in foreign_rights(part, f"moorage-{part}", "platform"):
        assert most[wanted["kind"], wanted["metadata"]["name"]] | {"metadata": wanted["metadata"]} == wanted
    assert all("*" not in rule["apiGroups"] for rule in most["ClusterRole", f"moorage-{part}"]["rules"])


def test_a_further_site_has_no_api_but_a_token_for_it_and_every_crd_whatever_its_engines():
    values = LEAST | {"site": "north", "api": {"enabled": False}, "admin": {}, "operator": {"engines": ["redis"]}}
    objects = render(PLATFORM, values=values | {"monitoring": {"enabled": True}})
    running = {name for kind, name in objects if kind in ("Deployment", "Job", "Service")}
    assert running == {"moorage-watchdog", "moorage-operator-redis"}
    groups = objects["PrometheusRule", "moorage"]["spec"]["groups"]
    assert {rule.get("alert") for group in groups for rule in group["rules"]} & {"ApiDown", "MirrorStale"} == {
        "MirrorStale"
    }
    assert {("Secret", "moorage-api-token"), ("ClusterRoleBinding", "moorage-api")} <= set(objects)
    assert ("ClusterRoleBinding", "moorage-api-foreign") in objects
    assert environment(objects, "watchdog")["site"] == "north"
    for each in definitions():
        assert objects[each["kind"], each["metadata"]["name"]]["metadata"]["annotations"]["helm.sh/resource-policy"]


@pytest.mark.slow
def test_the_operators_alone_need_only_s3():
    off = {"enabled": False}
    objects = render(PLATFORM, values=IMAGE | {"s3": LEAST["s3"], "api": off, "watchdog": off})
    assert {name for kind, name in objects if kind in ("Deployment", "ServiceAccount", "Job")} == {
        f"moorage-operator-{name}" for name in engines()
    }


@pytest.mark.slow
def test_kubernetes_accepts_the_parts_under_restricted_pod_security(sandbox, namespace):
    sandbox.kubectl("label", "namespace", namespace, "pod-security.kubernetes.io/warn=restricted")
    values = IMAGE | {"api": MOST["api"], "operator": {"engines": ["redis"]}, "postgres": CA}
    objects = render(PLATFORM, f"--namespace={namespace}", "-f", PLATFORM / "values-prod.yaml", values=values)
    items = [each for each in objects.values() if "namespace" in each["metadata"]]
    assert {"Deployment", "Job", "Ingress", "PodDisruptionBudget"} <= {each["kind"] for each in items}
    strictly = ["--dry-run=server", "--validate=strict", "--warnings-as-errors", "--filename=-"]
    sandbox.kubectl("create", *strictly, stdin={"apiVersion": "v1", "kind": "List", "items": items})


@pytest.mark.slow
def test_the_chart_passes_helms_linter():
    helm("lint", "--strict", PLATFORM, "-f", PLATFORM / "values-dev.yaml", values=LEAST)


@pytest.mark.parametrize(
    ("values", "causes"),
    [
        ({}, ["image.tag", "postgres.url or postgres.existingSecret", "s3.secretKey", "admin.password"]),
        (LEAST | {"api": {"replica": 3}, "logLevel": "loud"}, ["replica", "logLevel"]),
        (
            LEAST
            | {
                "postgres": {"url": "postgresql://a", "existingSecret": "b"},
                "redis": {"url": "redis://:secret@a"} | CA,
                "operator": {"engines": ["oracle"]},
                "oidc": {"clientId": "a"},
                "api": {"enabled": False},
            },
            ["not both", "rediss://", "there is no oracle", "oidc.issuer", "set site"],
        ),
    ],
)
def test_wrong_values_are_refused_with_every_cause(values, causes):
    complaint = helm("template", "moorage", PLATFORM, values=values, succeeds=False)
    assert [cause for cause in causes if cause not in complaint] == []
    assert "secret@" not in complaint
