"""The chart that makes one cluster. Its clusters are paused here, so that no pod starts."""

from importlib import metadata

import pytest
import yaml

from operators.runtime.catalog import engines
from platform_core.resources import names
from tests.support.helm import CLUSTER, helm, render
from tests.support.waiting import eventually

pytestmark = pytest.mark.usefixtures("sandbox")

AWKWARD = {
    "templates.conf": "a={{ .Values.x }}\nb=${HOME} $1 %d\nc=@@{member.ordinal} <no value>\n---\n# d\n\n\n",
    "windows/a.b.conf": "\ufeff  a=1\r\n\tb='2' \"3\" \\n \r\n",
    "odd.conf": "同程 🚢 \x1b \u00a0 \u2028 end",
    "empty.conf": "",
}


@pytest.mark.slow
def test_the_examples_and_every_engine_give_a_cluster_that_kubernetes_accepts(sandbox, namespace):
    examples = [("-f", path) for path in CLUSTER.glob("values-*.yaml")]
    choices = [*examples, *(("--set", f"engine={name}") for name in engines())]
    clusters = [each for choice in choices for each in render(CLUSTER, *choice, release="kafka-prod").values()]
    assert {each["kind"] for each in clusters} == {engine.definition.kind for engine in engines().values()}
    assert [each["spec"] for each in clusters[len(examples) :]] == [{}] * len(engines())
    sandbox.kubectl("label", "namespace", namespace, f"{names.POD_SECURITY}={names.PRIVILEGED}", "--overwrite")
    placed = [each | {"metadata": each["metadata"] | {"namespace": namespace}} for each in clusters]
    listed = {"apiVersion": "v1", "kind": "List", "items": placed}
    sandbox.kubectl("create", "--dry-run=server", "--validate=strict", "--filename=-", stdin=listed)


@pytest.mark.slow
def test_files_arrive_byte_for_byte_and_an_upgrade_leaves_what_the_console_set(sandbox, admin, project, tmp_path):
    options = [f"--namespace={project}"]
    for number, (path, text) in enumerate(AWKWARD.items()):
        (tmp_path / str(number)).write_bytes(text.encode())
        key = path.replace(".", r"\.")
        options.append(f"--set-file=config.files.{key}={tmp_path / str(number)}")
    values = {"engine": "redis", "paused": True, "storage": 10 * 2**30}
    helm("install", "cache", CLUSTER, *options, values=values)

    def spec():
        return sandbox.get("rediscluster", "cache", f"--namespace={project}")["spec"]

    assert spec() == {"paused": True, "storage": 10 * 2**30, "config": {"files": AWKWARD}}

    path, change = f"/projects/{project}/clusters/cache", {"replicas": 5, "pausedSteps": ["Rollout"]}
    eventually(lambda: admin.get(path).is_success)
    assert (answer := admin.patch(path, json={"spec": change})).is_success, answer.text
    before = spec()
    assert change.items() <= before.items()
    helm("upgrade", "cache", CLUSTER, *options, values=values | {"storage": "20Gi"})
    assert spec() == before | {"storage": "20Gi"}


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ("", "set engine to one of ceph, clickhouse"),
        ("{engine: mysql, version: 8.4}", "put version in quotes"),
        ("{engine: redis, replica: 3}", "replica"),
        ("{engine: redis, resources: {limit: {memory: 1Gi}}}", "limit"),
        ("{engine: redis, moveRate: 1Mi}", "a RedisCluster has no moveRate"),
    ],
)
def test_wrong_values_are_refused_with_their_cause(values, cause):
    assert cause in helm("template", "c", CLUSTER, values=values, succeeds=False)


@pytest.mark.parametrize(("content", "cause"), [(b"# caf\xe9", "is not UTF-8"), (b"a\xc2\x85b", "has the control")])
def test_a_file_that_would_not_arrive_as_it_is_is_refused(tmp_path, content, cause):
    (tmp_path / "file").write_bytes(content)
    file = f"--set-file=config.files.odd={tmp_path / 'file'}"
    assert f"odd {cause}" in helm("template", "c", CLUSTER, "--set=engine=redis", file, succeeds=False)


def test_both_charts_have_the_version_of_the_code():
    versions = {yaml.safe_load(path.read_text())["version"] for path in CLUSTER.parent.glob("*/Chart.yaml")}
    assert versions == {metadata.version("moorage")}
