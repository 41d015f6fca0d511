"""The clusters of other engines that a cluster runs on: which they are, and what one that is made for it looks like."""

from typing import Any

from platform_core.resources.cluster import Cluster
from platform_core.resources.engine import Dependency


def is_made(dependency: Dependency, cluster: Cluster) -> bool:
    return dependency.engine not in cluster.spec.dependencies


def provider_name(dependency: Dependency, cluster: Cluster) -> str:
    return cluster.spec.dependencies.get(dependency.engine) or f"{cluster.name}-{dependency.suffix}"


def made_spec(cluster: Cluster) -> dict[str, Any]:
    """Its engine's defaults, kept and shut off as the cluster itself is."""
    spec = cluster.spec.given()
    inherited = {key: spec[key] for key in ("storageClass", "deletionPolicy", "adoptVolumes") if key in spec}
    return inherited | ({"networkPolicy": {"enabled": True}} if cluster.spec.network_policy.enabled else {})
