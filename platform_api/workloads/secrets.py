"""The Secrets that a workload's pods may read, and those that hold its files."""

import base64
from collections.abc import Mapping
from datetime import UTC, datetime, timedelta

from platform_api.clusters.privileges import login_problem
from platform_api.plans.preview import FileSet
from platform_api.services import Backends
from platform_api.web.problems import Problem
from platform_api.workloads import manifests, templates
from platform_api.workloads.family import Family, name_of
from platform_api.workloads.spec import PodFields
from platform_api.workloads.templates import Pods
from platform_core.config.bundle import ConfigError, TooLarge, check_layout
from platform_core.kube import kinds
from platform_core.kube.client import KubeClient
from platform_core.kube.errors import Conflict
from platform_core.kube.kinds import SECRET, Json
from platform_core.resources import names, workload
from platform_core.resources.base import fingerprint
from platform_core.resources.confinement import secret_problem
from platform_core.resources.workload import label

MAX_BYTES = 2**20
"""Kubernetes' limit for a Secret."""
UNUSED_FOR = timedelta(minutes=10)
"""A younger one may be that of a write which is about to name it."""

_CREDENTIALS = names.credentials_secret("")


async def check_secrets(services: Backends, site: str, project: str, fields: PodFields) -> list[str]:
    """Refuses any that an operator could not have revealed, and returns warnings."""
    wanted = {"spec.secrets": fields.secrets} | {
        f"spec.secretEnv.{variable}": [each.secret] for variable, each in fields.secret_env.items()
    }
    found = {name: await services.kube(site).find(SECRET, project, name) for name in secrets_of(fields)}
    for field, its in wanted.items():
        for name in its:
            if problem := _problem(name, found[name]) or await login_problem(services, site, project, name):
                raise Problem.of_field(field, problem)
    for variable, each in fields.secret_env.items():
        if (secret := found[each.secret]) and each.key not in secret.get("data", {}):
            raise Problem.of_field(f"spec.secretEnv.{variable}", f"the Secret {each.secret} has no key {each.key}")
    return [f"there is no Secret {name} yet; the pods wait for it" for name, secret in found.items() if not secret]


def secrets_of(fields: PodFields) -> list[str]:
    return sorted({*fields.secrets, *(each.secret for each in fields.secret_env.values())})


def _problem(name: str, secret: Json | None) -> str | None:
    """One that does not exist could become anything. A cluster's login is let through, since one file may hold both."""
    ours = secret is not None and any(map(manifests.is_reserved, secret["metadata"].get("labels", {})))
    if name == names.BACKUP_LOCATION or name.endswith(names.internal_secret("")) or ours:
        login = name.endswith(_CREDENTIALS)
        return (
            None if login else f"the Secret {name} is Moorage's own; of those, only CLUSTER{_CREDENTIALS} may be used"
        )
    if secret is None:
        return None if name.endswith(_CREDENTIALS) else f"there is no Secret {name}; create it first"
    problem = secret_problem(name, secret["type"])
    return problem.replace("members", "workloads") if problem else None


def check_files(files: Mapping[str, bytes]) -> None:
    check_layout({path: len(content) for path, content in files.items()})
    for path in files:
        if path.startswith(".."):
            raise ConfigError("Kubernetes keeps names that begin with two dots for itself", path)
    if (size := sum(map(len, files.values()))) > MAX_BYTES:
        raise TooLarge(f"a workload's files have at most 1 MiB together, and these have {size} bytes")


def secret_name(main: Json, digests: Mapping[str, str]) -> str:
    """The same for a repeated write. With the generation in it, no write names one that another is pruning."""
    mark = fingerprint(label(main, workload.ID), main["metadata"].get("generation"), dict(digests))
    return f"{name_of(main)}-files-{mark}"


async def freeze(kube: KubeClient, main: Json, name: str, files: Mapping[str, bytes]) -> None:
    try:
        await kube.create(SECRET, manifests.files_secret(main, name, files))
    except Conflict:
        live = await kube.get(SECRET, main["metadata"]["namespace"], name)
        if label(live, workload.ID) != label(main, workload.ID):
            raise Problem(409, f"the Secret {name} is not this workload's; delete it") from None


async def frozen(kube: KubeClient, main: Json, pods: Pods) -> FileSet:
    """From Kubernetes, so that neither a plan nor an undo needs S3. A template can name any Secret, hence the label."""
    secret = await kube.find(SECRET, main["metadata"]["namespace"], pods.secret) if pods.secret else None
    data = secret.get("data", {}) if secret and label(secret, workload.ID) == label(main, workload.ID) else {}
    keys = {path: templates.key_of(digest) for path, digest in pods.files.items()}
    return FileSet(pods.files, {path: base64.b64decode(data[key]) for path, key in keys.items() if key in data})


async def files_secrets(kube: KubeClient, main: Json) -> list[Json]:
    labels = f"{workload.ID}={label(main, workload.ID)}"
    return await kube.list_metadata(SECRET, main["metadata"]["namespace"], labels=labels)


def named_secrets(family: Family) -> set[str]:
    """Those of every revision that can still be gone back to, and of every run that is kept."""
    plain = (kinds.POD.kind, kinds.SERVICE.kind, kinds.PVC.kind)
    makers = [each for each in (family.main, *family.parts) if each["kind"] not in plain]
    return {name for each in makers if (name := manifests.pods_of(each).secret)}


async def prune(kube: KubeClient, family: Family) -> None:
    """`family` is from Kubernetes, whose pods have their volumes."""
    volumes = [volume for pod in family.of(kinds.POD) for volume in pod["spec"].get("volumes", ())]
    used = named_secrets(family) | {volume.get("secret", {}).get("secretName") for volume in volumes}
    for secret in await files_secrets(kube, family.main):
        metadata = secret["metadata"]
        age = datetime.now(UTC) - datetime.fromisoformat(metadata["creationTimestamp"])
        if metadata["name"] not in used and age > UNUSED_FOR:
            await kube.delete(SECRET, metadata["namespace"], metadata["name"], uid=metadata["uid"])
