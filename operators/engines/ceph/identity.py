"""The names and keys by which clients know a cluster. Keys follow from its internal password, and last as long."""

import base64
import hmac
import uuid

from operators.engines.ceph.definition import MON
from operators.runtime.contract import Context, Credentials
from platform_core.resources import names


def fsid(credentials: Credentials) -> str:
    return str(uuid.UUID(bytes=_derived(credentials, "fsid")[:16], version=4))


def s3_keys(credentials: Credentials) -> tuple[str, str]:
    """The access key and the secret key."""
    access, secret = (_derived(credentials, f"s3 {part}") for part in ("access", "secret"))
    return base64.b32encode(access).decode()[:20], secret.hex()[:40]


def monitor_hosts(context: Context, count: int) -> list[str]:
    return [host_of(context, names.member_name(context.cluster.name, MON, ordinal)) for ordinal in range(count)]


def gateway_service(context: Context) -> str:
    return f"{context.cluster.name}-s3"


def host_of(context: Context, service: str) -> str:
    return names.service_host(service, context.cluster.project, context.catalog.cluster_domain)


def _derived(credentials: Credentials, purpose: str) -> bytes:
    return hmac.new(credentials.internal_password.encode(), purpose.encode(), "sha256").digest()
