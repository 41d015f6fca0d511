"""Labels, annotations, and every name that is derived from a cluster's own."""

import re

GROUP = "moorage.io"
API_VERSION = f"{GROUP}/v1"

PROJECT = f"{GROUP}/project"
"""On a namespace: it is a project, and Moorage may use it."""
POD_SECURITY = "pod-security.kubernetes.io/enforce"
"""On a project's namespace: `restricted`, or PRIVILEGED."""
PRIVILEGED = "privileged"
QUOTA = f"{GROUP}/quota"
"""On a project's namespace, as JSON: how much the API lets it ask for."""
ENGINE = f"{GROUP}/engine"
CLUSTER = f"{GROUP}/cluster"
CLUSTER_UID = f"{GROUP}/cluster-uid"
POOL = f"{GROUP}/pool"
MEMBER = f"{GROUP}/member"
ROLE = f"{GROUP}/role"
BACKUP_UID = f"{GROUP}/backup-uid"
"""On the pod that takes a backup. It has no label of its cluster, so that no Service or peer takes it for a member."""
RUNS_ON = f"{GROUP}/runs-on"
"""On a job's driver: the UID of its cluster. It has no other label of that, for the same reason."""

STAMP = f"{GROUP}/stamp"
"""On a pod: the hash of the pin that it was made from."""
MODE = f"{GROUP}/mode"
"""On a pod: `Running` or `Debug`."""
LAUNCH = f"{GROUP}/launch"
"""On a pod: the `launch` of its Member when it was made."""
ASKED_CLASS = f"{GROUP}/asked-class"
"""On a claim: the storage class that the spec named, or nothing for the site's default."""
STORAGE = f"{GROUP}/storage"
"""On a pod: the size that its volume was meant to have when the pod was made."""
PLACEMENT = f"{GROUP}/placement"
"""On a pod, as JSON: its zone and outside address, which are known only once it has a node."""
REFRESHED = f"{GROUP}/refreshed"
"""On a pod: a change of it prompts the kubelet to bring its mounted Secrets and ConfigMaps up to date."""
DEPENDS_ON = f"{GROUP}/depends-on"
"""On a headless Service: the clusters that its own depends on, where operators of other engines can see it."""
SHARED = f"{GROUP}/shared"
"""On a cluster that was made for another: a third has used it, and may have left volumes that need it."""
STATED = f"{GROUP}/stated"
"""On a cluster: the fields that its Database last stated, so that one which it withdraws can be taken away."""
ROTATED_FOR = f"{GROUP}/rotated-for"
"""On a credentials Secret: the request that made its password."""
ROTATED_AT = f"{GROUP}/rotated-at"
FINALIZER = f"{GROUP}/cluster"

ENGINE_CONTAINER = "engine"
BACKUP_LOCATION = "moorage-backups"
"""The Secret that says where a project's backups go."""
MAX_BACKUP_NAME = 63

# A pool's name has no hyphen and at most 16 letters, so a member's name splits in one way only and fits a DNS label.
MAX_CLUSTER_NAME = 32
NAME_PATTERN = r"^[a-z]([-a-z0-9]*[a-z0-9])?$"
POOL_PATTERN = r"^[a-z]{1,16}$"
RESERVED_SUFFIXES = ("-ro", "-members", "-external", "-s3")


def cluster_name_problem(name: str) -> str | None:
    if not re.fullmatch(NAME_PATTERN, name):
        return "use lower-case letters, digits and hyphens, beginning with a letter and not ending with a hyphen"
    if len(name) > MAX_CLUSTER_NAME:
        return f"use at most {MAX_CLUSTER_NAME} characters, so that the names of its pods and Services fit"
    if name.endswith(RESERVED_SUFFIXES):
        return f"the endings {', '.join(RESERVED_SUFFIXES)} are kept for the Services of other clusters"
    return None


def member_name(cluster: str, pool: str, ordinal: int) -> str:
    return f"{cluster}-{pool}-{ordinal}"


def split_member_name(cluster: str, member: str) -> tuple[str, int] | None:
    """The pool and ordinal in a member's name; None if it cannot be a member of this cluster."""
    match = re.fullmatch(rf"{re.escape(cluster)}-([a-z]+)-(0|[1-9][0-9]{{0,2}})", member)
    return (match[1], int(match[2])) if match else None


def claim_name(volume: str, member: str) -> str:
    return f"{volume}-{member}"


def headless_service(cluster: str) -> str:
    return f"{cluster}-members"


def read_only_service(cluster: str) -> str:
    return f"{cluster}-ro"


def external_service(cluster_or_member: str) -> str:
    return f"{cluster_or_member}-external"


def credentials_secret(cluster: str) -> str:
    return f"{cluster}-credentials"


def internal_secret(cluster: str) -> str:
    return f"{cluster}-internal"


def topology_config_map(cluster: str) -> str:
    return f"{cluster}-topology"


def service_account(cluster: str) -> str:
    return f"{cluster}-members"


def service_host(service: str, project: str, domain: str) -> str:
    return f"{service}.{project}.svc.{domain}"


def member_host(member: str, cluster: str, project: str, domain: str) -> str:
    return f"{member}.{service_host(headless_service(cluster), project, domain)}"
