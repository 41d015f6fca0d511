"""What outlives a cluster: its volumes, and the credentials that go with them. Neither has an owner reference."""

from operators.runtime.caches import deleting, label
from operators.runtime.hosting import Blocked, Hosting
from platform_core.kube.kinds import MEMBER, PVC, SECRET, Json
from platform_core.resources import names
from platform_core.resources.cluster import Cluster


async def left_behind(hosting: Hosting, cluster: Cluster) -> list[Json]:
    """The volumes of an earlier cluster of this name, which this one may adopt. Raises Blocked if it may not."""
    if hosting.caches.of(cluster, MEMBER):
        return []
    # Not from the cache, which has only this engine's.
    claims = await hosting.kube.list(PVC, cluster.project, labels=f"{names.CLUSTER}={cluster.name}")
    claims = [claim for claim in claims if label(claim, names.CLUSTER_UID) != cluster.uid and not deleting(claim)]
    listed = ", ".join(claim["metadata"]["name"] for claim in claims)
    if any(label(claim, names.ENGINE) != hosting.published.name for claim in claims):
        raise Blocked("VolumesFound", f"a cluster of another engine left {listed}; delete them, or use another name")
    if claims and not cluster.spec.adopt_volumes:
        raise Blocked("VolumesFound", f"an earlier cluster left {listed}; set spec.adoptVolumes, or delete them")
    return claims


async def adopt(hosting: Hosting, cluster: Cluster, claims: list[Json]) -> None:
    """The Secrets go first: once the volumes are ours, a Secret that is not counts as stale, and is replaced."""
    relabel = {"metadata": {"labels": hosting.labels(cluster)}}
    for name in (names.internal_secret(cluster.name), names.credentials_secret(cluster.name)):
        if secret := hosting.caches.owned[SECRET].get(cluster.project, name):
            await hosting.patch(SECRET, secret, relabel)
    for claim in claims:
        await hosting.patch(PVC, claim, relabel)
    await hosting.announce(cluster, "Adopted", f"adopted {len(claims)} volumes of an earlier cluster")


async def delete_all(hosting: Hosting, cluster: Cluster) -> None:
    for kind in (PVC, SECRET):
        for obj in await hosting.kube.list(kind, cluster.project, labels=f"{names.CLUSTER_UID}={cluster.uid}"):
            await hosting.delete(kind, obj)
