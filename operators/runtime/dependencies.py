"""Finds or makes the clusters that a cluster runs on, and says whether they can be relied on."""

from operators.runtime.caches import annotation, deleting
from operators.runtime.hosting import Hosting
from platform_core.kube.errors import Conflict, Forbidden, Invalid
from platform_core.kube.kinds import Json
from platform_core.planner.situation import pause_reason
from platform_core.resources import names
from platform_core.resources.cluster import Cluster
from platform_core.resources.dependencies import is_made, made_spec, provider_name
from platform_core.resources.engine import Dependency
from platform_core.resources.spec import DeletionPolicy
from platform_core.resources.status import DependencyStatus


def needed(hosting: Hosting, cluster: Cluster) -> list[str]:
    """What may not be deleted under it. A stranger with the name of one to be made is not held: it may be going."""
    providers = [
        provider_name(dependency, cluster)
        for dependency in hosting.published.dependencies
        if not is_made(dependency, cluster) or _made(hosting, dependency, cluster)
    ]
    return list(dict.fromkeys([*cluster.spec.depends_on, *providers]))


async def settle(hosting: Hosting, cluster: Cluster) -> list[DependencyStatus]:
    return [
        DependencyStatus(
            engine=dependency.engine,
            cluster=provider_name(dependency, cluster),
            made=is_made(dependency, cluster),
            problem=await _problem(hosting, dependency, cluster),
        )
        for dependency in hosting.published.dependencies
    ]


async def release(hosting: Hosting, cluster: Cluster) -> None:
    """Kubernetes deletes those that were made for it, once it is gone. One that others have come to use stays."""
    for dependency in hosting.published.dependencies:
        if made := _made(hosting, dependency, cluster):
            made = await _align_policy(hosting, dependency, cluster, made)
            if _shared(made, cluster):
                await _patch(hosting, dependency, made, {"metadata": {"ownerReferences": None}})


async def _problem(hosting: Hosting, dependency: Dependency, cluster: Cluster) -> str | None:
    name = provider_name(dependency, cluster)
    subject = f"the {dependency.kind} {name}"
    live = hosting.caches.providers[dependency.engine].get(cluster.project, name)
    if is_made(dependency, cluster):
        if live is None:
            return f"{subject} {await _make(hosting, dependency, cluster)}"
        if not _made(hosting, dependency, cluster):
            return f"{subject} was not made for this cluster; to use it, name it in spec.dependencies"
        await _align_policy(hosting, dependency, cluster, live)
    if live is None or deleting(live):
        return f"{subject} does not exist"
    # Later, a provider that has lost a member must not hold this cluster still: a node's drain would never end.
    fit = live["serves"] if cluster.status.members else live["ready"]
    return None if fit else f"{subject} is not ready: {live['message'] or 'its operator has yet to look at it'}"


async def _make(hosting: Hosting, dependency: Dependency, cluster: Cluster) -> str:
    if paused := pause_reason(hosting.catalog, cluster.spec):
        return f"is not made while {paused}"
    providers, name = hosting.caches.providers[dependency.engine], provider_name(dependency, cluster)
    owner = hosting.reference(cluster) | {"controller": True}
    metadata = {"namespace": cluster.project, "name": name, "ownerReferences": [owner]}
    try:
        providers.remember(
            await hosting.kube.create(providers.kind, {"metadata": metadata, "spec": made_spec(cluster)})
        )
    except (Invalid, Forbidden) as error:
        return f"cannot be made: {error.message}"
    except Conflict:
        return "is being made"  # The cache is behind.
    await hosting.announce(cluster, "DependencyMade", f"made the {dependency.kind} {name}")
    return "is being made"


def _made(hosting: Hosting, dependency: Dependency, cluster: Cluster) -> Json | None:
    live = hosting.caches.providers[dependency.engine].get(cluster.project, f"{cluster.name}-{dependency.suffix}")
    owners = live["metadata"].get("ownerReferences", []) if live else []
    return live if any(owner["uid"] == cluster.uid for owner in owners) else None


def _shared(made: Json, cluster: Cluster) -> bool:
    return any(name != cluster.name for name in made["dependents"])


async def _align_policy(hosting: Hosting, dependency: Dependency, cluster: Cluster, made: Json) -> Json:
    """Volumes that are kept may be of no use without their state in the provider. That goes for others' volumes too."""
    was_shared = annotation(made, names.SHARED) is not None
    shared = was_shared or _shared(made, cluster)
    wanted = DeletionPolicy.RETAIN if shared else cluster.spec.deletion_policy
    if (made["deletionPolicy"], was_shared) == (wanted, shared):
        return made
    metadata = {"annotations": {names.SHARED: "true"}} if shared else {}
    return await _patch(hosting, dependency, made, {"metadata": metadata, "spec": {"deletionPolicy": wanted}})


async def _patch(hosting: Hosting, dependency: Dependency, live: Json, patch: Json) -> Json:
    providers, metadata = hosting.caches.providers[dependency.engine], live["metadata"]
    patch = patch | {"metadata": patch.get("metadata", {}) | {"resourceVersion": metadata["resourceVersion"]}}
    providers.remember(await hosting.kube.patch(providers.kind, metadata["namespace"], metadata["name"], patch))
    return providers.get(metadata["namespace"], metadata["name"]) or live


def rules(dependencies: list[Dependency]) -> list[Json]:
    verbs = ["get", "list", "watch", "create", "patch"]
    return [
        {"apiGroups": [names.GROUP], "resources": [f"{each.kind.lower()}s"], "verbs": verbs} for each in dependencies
    ]
