"""A cluster's two Secrets: the clients' login, which can be rotated, and the password that members use themselves.

They outlive the cluster with its volumes, so they have no owner reference.
"""

import base64
import hmac
import secrets
from contextlib import suppress
from datetime import UTC, datetime

from operators.runtime.caches import annotation, label
from operators.runtime.contract import Credentials
from operators.runtime.hosting import Blocked, Hosting
from operators.runtime.owned import client_port
from platform_core.kube.kinds import MEMBER, SECRET, Json
from platform_core.resources import names
from platform_core.resources.cluster import Cluster
from platform_core.resources.status import Password

_INTERNAL = "internalPassword"
_LONGEST = 128


async def ensure(hosting: Hosting, cluster: Cluster) -> Credentials:
    """A password that a person writes into the clients' Secret counts like one from a rotation."""
    own = await _secret(hosting, cluster, names.internal_secret(cluster.name), _INTERNAL)
    shown = await _secret(hosting, cluster, names.credentials_secret(cluster.name), "password")
    credentials = Credentials(
        hosting.engine.username,
        _value(shown, "password") or _new_password(),
        _value(own, _INTERNAL) or secrets.token_hex(16),  # MySQL's replication takes no more than 32 characters.
    )
    if not (credentials.password.isascii() and credentials.password.isprintable()):
        cause = "has a character that is not printable ASCII, such as a line break at its end"
        raise Blocked("CredentialsInvalid", f"the password in {names.credentials_secret(cluster.name)} {cause}")
    if len(credentials.password) > _LONGEST:
        cause = f"has more than {_LONGEST} characters"
        raise Blocked("CredentialsInvalid", f"the password in {names.credentials_secret(cluster.name)} {cause}")
    await _write(hosting, cluster, own, names.internal_secret(cluster.name), {_INTERNAL: credentials.internal_password})
    await _write(hosting, cluster, shown, names.credentials_secret(cluster.name), _login(hosting, cluster, credentials))
    return credentials


def cached(hosting: Hosting, cluster: Cluster) -> Credentials | None:
    password = _value(_cached(hosting, cluster, names.credentials_secret(cluster.name)), "password")
    internal = _value(_cached(hosting, cluster, names.internal_secret(cluster.name)), _INTERNAL)
    return Credentials(hosting.engine.username, password, internal) if password and internal else None


def observed(hosting: Hosting, cluster: Cluster, credentials: Credentials) -> Password:
    """Keyed with the members' own password, the stamp lets nobody who reads the status test a guess."""
    stamp = hmac.new(credentials.internal_password.encode(), credentials.password.encode(), "sha256").hexdigest()[:16]
    status, secret = cluster.status, _cached(hosting, cluster, names.credentials_secret(cluster.name))
    # Founders start with the Secret's password. Adopted volumes and backups may hold any.
    founded_with = None if status.bootstrapped or cluster.spec.restore else stamp
    applied = status.password.applied if status.password else founded_with
    rotated_at = None
    with suppress(ValueError):
        rotated_at = datetime.fromisoformat((secret and annotation(secret, names.ROTATED_AT)) or "").astimezone(UTC)
    return Password(
        wanted=stamp,
        # Forgotten before the engine is told, since the Secret may go back to that one before the engine confirms.
        applied=applied if applied == stamp else None,
        request=annotation(secret, names.ROTATED_FOR) if secret else None,
        rotated_at=rotated_at,
    )


async def rotate(hosting: Hosting, cluster: Cluster, old: Credentials, mark: str) -> None:
    new = Credentials(old.username, _new_password(), old.internal_password)
    notes = {names.ROTATED_FOR: mark, names.ROTATED_AT: datetime.now(UTC).isoformat(timespec="seconds")}
    if secret := _cached(hosting, cluster, names.credentials_secret(cluster.name)):
        metadata = {"annotations": notes, "resourceVersion": secret["metadata"]["resourceVersion"]}
        await hosting.patch(SECRET, secret, {"metadata": metadata, "stringData": _login(hosting, cluster, new)})


def _new_password() -> str:
    return secrets.token_hex(20)


def _cached(hosting: Hosting, cluster: Cluster, name: str) -> Json | None:
    secret = hosting.caches.owned[SECRET].get(cluster.project, name)
    return secret if secret and label(secret, names.CLUSTER_UID) == cluster.uid else None


async def _secret(hosting: Hosting, cluster: Cluster, name: str, key: str) -> Json | None:
    """One that has a value for the key; or None, if it is this cluster's to create."""
    if _value(secret := _cached(hosting, cluster, name), key):
        return secret
    secret = await hosting.kube.find(SECRET, cluster.project, name)
    ours = secret is not None and label(secret, names.CLUSTER_UID) == cluster.uid
    if ours or hosting.caches.of(cluster, MEMBER) or (key == _INTERNAL and cluster.status.bootstrapped):
        # A new password would lock out the members or their clients, so a person has to put one back.
        if not _value(secret, key):
            raise Blocked("CredentialsMissing", f"create the Secret {name} again, with the {key} in it")
        return secret
    if secret:
        if label(secret, names.CLUSTER_UID) is None:
            raise Blocked("NameConflict", f"the Secret {name} is not Moorage's; delete it, or use another name")
        await hosting.delete(SECRET, secret)  # Its volumes are gone, and its old clients must not get into ours.
    return None


async def _write(hosting: Hosting, cluster: Cluster, live: Json | None, name: str, data: dict[str, str]) -> None:
    metadata = {"namespace": cluster.project, "name": name, "labels": hosting.labels(cluster)}
    if live is None:
        await hosting.create(SECRET, {"metadata": metadata, "stringData": data})
    elif label(live, names.CLUSTER_UID) != cluster.uid or any(_value(live, key) != data[key] for key in data):
        # With the version that was read, so that a stale cache cannot put an older password back.
        read = {"resourceVersion": live["metadata"]["resourceVersion"]}
        await hosting.patch(SECRET, live, {"metadata": metadata | read, "stringData": data})


def _value(secret: Json | None, key: str) -> str:
    return base64.b64decode((secret or {}).get("data", {}).get(key, "")).decode(errors="replace")


def _login(hosting: Hosting, cluster: Cluster, credentials: Credentials) -> dict[str, str]:
    host = names.service_host(cluster.name, cluster.project, hosting.published.cluster_domain)
    return {
        "host": host,
        "port": str(client_port(hosting)[1]),
        "username": credentials.username,
        "password": credentials.password,
        "uri": hosting.engine.uri(host, credentials),
    }
