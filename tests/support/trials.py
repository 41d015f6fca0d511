"""Clusters as the conformance suite makes them, and which engines a scenario applies to."""

import contextlib
import importlib

import pytest

from operators.runtime.catalog import engines
from platform_core.resources import names
from platform_core.resources.cluster import resolve_pools
from tests.support.clusters import Subject
from tests.support.waiting import eventually


def trial_for(engine):
    return importlib.import_module(f"{type(engine).__module__.rpartition('.')[0]}.trial").TRIAL


def sizes_for(engine):
    """Of each pool that has members."""
    pools = resolve_pools(engine.definition, engine.spec_model.model_validate(trial_for(engine).spec))
    return {name: pool.replicas for name, pool in pools.items() if pool.replicas}


def where(fixture, applies):
    """The only way out of a scenario is to lack what it is about."""
    return pytest.mark.parametrize(fixture, [name for name, each in engines().items() if applies(each)], indirect=True)


@contextlib.contextmanager
def on_trial(cluster, **spec):
    """Creates it, on dependencies of one member each, and deletes them all afterwards."""
    cluster.trial, cluster.sizes = trial_for(cluster.engine), sizes_for(cluster.engine)
    cluster.patience = cluster.trial.patience
    cluster.providers = {}
    for each in cluster.definition.dependencies:
        provider = Subject(cluster.sandbox, cluster.kube, cluster.project, each.engine, f"{cluster.name}-{each.engine}")
        cluster.providers[each.engine] = provider.create(replicas=1, deletionPolicy="Delete")
    named = {"dependencies": {key: each.name for key, each in cluster.providers.items()}} if cluster.providers else {}
    enforce(cluster, names.PRIVILEGED if cluster.definition.privileged else "restricted")
    cluster.create(**{"deletionPolicy": "Delete", **cluster.trial.spec, **named, **spec})
    try:
        for kind, declared in cluster.trial.companions.items():
            cluster.declare(kind, cluster.name, **declared)
            cluster.companion_secrets |= cluster.secret(cluster.companion(kind, cluster.name)["secret"])
        cluster.ready()
        yield cluster
    finally:
        if cluster.kube.get(cluster.path).is_success:
            cluster.delete()
        if cluster.definition.device_pool:
            devices_wiped(cluster)
        for provider in cluster.providers.values():
            provider.until(lambda status: not status.dependents)
            provider.delete()


def enforce(cluster, level):
    cluster.patch(cluster.core, {"metadata": {"labels": {names.POD_SECURITY: level}}})


def devices_wiped(cluster):
    """The next cluster needs them, and the Jobs would go with the namespace."""

    def done():
        jobs = cluster.kube.get(f"/apis/batch/v1/namespaces/{cluster.project}/jobs").json()["items"]
        return all(job["status"].get("succeeded") for job in jobs if "-clean-" in job["metadata"]["name"])

    eventually(done, timeout=240, what="the devices to be wiped")
