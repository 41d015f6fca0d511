"""Clusters as the conformance suite makes them, and which engines a scenario applies to."""

import contextlib
import importlib

import pytest

from operators.runtime.catalog import engines
from platform_core.resources.cluster import resolve_pools
from tests.support.clusters import Subject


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
    cluster.create(**{"deletionPolicy": "Delete", **cluster.trial.spec, **named, **spec})
    try:
        cluster.ready()
        yield cluster
    finally:
        if cluster.kube.get(cluster.path).is_success:
            cluster.delete()
        for provider in cluster.providers.values():
            provider.until(lambda status: not status.dependents)
            provider.delete()
