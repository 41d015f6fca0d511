"""kubectl gets the same refusals as the API, from the real kube-apiserver."""

import pytest

from operators.runtime.catalog import engines
from platform_core.resources import names
from tests.support.clusters import Subject
from tests.support.waiting import eventually


@pytest.fixture
def dry_run(sandbox, kube):
    def create(spec, name="c", engine="redis", project="default"):
        subject = Subject(sandbox, kube, project, engine, name)
        query = {"dryRun": "All", "fieldValidation": "Strict"}
        return kube.post(subject.collection, json=subject.manifest(**spec), params=query)

    return create


@pytest.fixture
def privileged(sandbox, namespace, dry_run):
    sandbox.kubectl("label", "namespace", namespace, f"{names.POD_SECURITY}={names.PRIVILEGED}")
    eventually(lambda: dry_run({}, engine="ceph", project=namespace).is_success, what="admission to see the label")
    return namespace


@pytest.mark.parametrize("engine", engines())
def test_an_empty_spec_and_every_preset_are_accepted_as_they_are(dry_run, engine, request):
    definition = engines()[engine].definition
    project = request.getfixturevalue("privileged") if definition.privileged else "default"
    for spec in [{}, *(preset.spec for preset in definition.presets)]:
        assert dry_run(spec, engine=engine, project=project).json()["spec"] == spec


def test_a_privileged_engine_is_refused_in_a_namespace_that_is_not_marked_for_it(dry_run):
    assert "privileged" in dry_run({}, engine="ceph").json()["message"]


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        ({"replicas": -1}, "spec.replicas"),
        ({"replicas": 11}, "less than or equal to 10"),
        ({"version": "1.0"}, "choose one of 7.4.7, 8.8.0"),
        ({"replicsa": 3}, 'unknown field \\"spec.replicsa\\"'),
        ({"pools": {"broker": {}}}, "spec.pools.broker"),
        ({"storage": "10 GB"}, "spec.storage"),
        ({"storage": 0}, "spec.storage"),
        ({"resources": {"limits": {"memory": "1Mi"}}}, "needs at least 64Mi"),
        ({"resources": {"requests": {"cpu": 2}, "limits": {"cpu": "500m"}}}, "the cpu request is above its limit"),
        ({"config": {"files": {"../etc/passwd": ""}}}, "no empty, . or .. part"),
        ({"config": {"files": {"/redis.conf": ""}}}, "a path is relative"),
        ({"config": {"files": {"a": ""}, "bundle": "sha256:" + "0" * 64}}, "not both"),
        ({"members": {"c-redis-0": {"state": "Asleep"}}}, "Unsupported value"),
        ({"members": {"c-broker-0": {}}}, "members are named"),
        ({"members": {"other-redis-0": {}}}, "begins with its cluster's"),
        (
            {"members": {"c-redis-0": {"resources": {"requests": {"memory": "2Gi"}, "limits": {"memory": "1Gi"}}}}},
            "the memory request is above its limit",
        ),
        ({"pausedSteps": ["Everything"]}, "spec.pausedSteps[0]"),
        ({"dependsOn": ["c"]}, "cannot depend on itself"),
    ],
)
def test_a_bad_spec_is_refused_with_its_cause(dry_run, spec, cause):
    answer = dry_run(spec)
    assert answer.is_client_error
    assert cause in answer.text


@pytest.mark.parametrize("name", ["1st", "a.b", "x" * 33, "orders-ro", "orders-members"])
def test_a_name_that_cannot_work_is_refused(dry_run, name):
    assert dry_run({}, name).status_code == 422
