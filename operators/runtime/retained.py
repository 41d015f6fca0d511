"""What outlives a cluster: its volumes, and the credentials that go with them. Neither has an owner reference."""

import base64
import secrets

from operators.runtime.caches import deleting, label
from operators.runtime.contract import Credentials
from operators.runtime.hosting import Blocked, Hosting
from operators.runtime.owned import client_port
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
    """The Secret goes first: once the volumes are ours, a Secret that is not counts as stale, and is replaced."""
    relabel = {"metadata": {"labels": hosting.labels(cluster)}}
    if secret := hosting.caches.owned[SECRET].get(cluster.project, names.credentials_secret(cluster.name)):
        await hosting.patch(SECRET, secret, relabel)
    for claim in claims:
        await hosting.patch(PVC, claim, relabel)
    await hosting.announce(cluster, "Adopted", f"adopted {len(claims)} volumes of an earlier cluster")


async def ensure_credentials(hosting: Hosting, cluster: Cluster) -> Credentials:
    if credentials := cached_credentials(hosting, cluster):
        return credentials
    name = names.credentials_secret(cluster.name)
    secret = await hosting.kube.find(SECRET, cluster.project, name)
    if hosting.caches.of(cluster, MEMBER) or (secret and label(secret, names.CLUSTER_UID) == cluster.uid):
        # A new password would lock out the operator and every client, so a person has to put the old one back.
        if secret is None or not (credentials := _read(hosting, secret)):
            raise Blocked("CredentialsMissing", f"create the Secret {name} again, with the members' password in it")
        await hosting.patch(SECRET, secret, _secret(hosting, cluster, credentials))
        return credentials
    if secret:
        if label(secret, names.CLUSTER_UID) is None:
            raise Blocked("NameConflict", f"the Secret {name} is not Moorage's; delete it, or use another name")
        await hosting.delete(SECRET, secret)  # Its volumes are gone, and its old clients must not get into ours.
    credentials = Credentials(hosting.engine.username, secrets.token_hex(20))
    await hosting.create(SECRET, _secret(hosting, cluster, credentials))
    return credentials


def cached_credentials(hosting: Hosting, cluster: Cluster) -> Credentials | None:
    secret = hosting.caches.owned[SECRET].get(cluster.project, names.credentials_secret(cluster.name))
    return _read(hosting, secret) if secret and label(secret, names.CLUSTER_UID) == cluster.uid else None


async def delete_all(hosting: Hosting, cluster: Cluster) -> None:
    for kind in (PVC, SECRET):
        for obj in await hosting.kube.list(kind, cluster.project, labels=f"{names.CLUSTER_UID}={cluster.uid}"):
            await hosting.delete(kind, obj)


def _read(hosting: Hosting, secret: Json) -> Credentials | None:
    password = secret.get("data", {}).get("password")
    return Credentials(hosting.engine.username, base64.b64decode(password).decode()) if password else None


def _secret(hosting: Hosting, cluster: Cluster, credentials: Credentials) -> Json:
    host = names.service_host(cluster.name, cluster.project, hosting.published.cluster_domain)
    name = names.credentials_secret(cluster.name)
    return {
        "metadata": {"namespace": cluster.project, "name": name, "labels": hosting.labels(cluster)},
        "stringData": {
            "host": host,
            "port": str(client_port(hosting)[1]),
            "username": credentials.username,
            "password": credentials.password,
            "uri": hosting.engine.uri(host, credentials),
        },
    }
