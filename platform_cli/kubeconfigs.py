"""Identities for parts that run outside Kubernetes, with the rights that each part declares and no others."""

import base64
import json
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path

from operators.runtime.manifests import OPERATOR_RULES
from platform_api.rbac import RULES as API_RULES
from platform_cli.failures import fail
from platform_core.kube.kinds import Json
from platform_core.kube.lease import flow_schema
from platform_core.resources.foreign import foreign_rights
from watchdog.rbac import LEASE_RULES, WATCH_RULES

Rules = Sequence[Mapping[str, object]]

PARTS: dict[str, Rules] = {"api": API_RULES, "watchdog": WATCH_RULES, "operator": OPERATOR_RULES}
_RBAC = "rbac.authorization.k8s.io"
_PREFIX = "moorage-outside"
"""Apart from the chart's names, so that some parts can run inside and the others outside."""


def write(folder: Path, parts: Sequence[str], namespace: str, server: str | None) -> None:
    """Acts on kubectl's current context. Repeating it updates the rights and keeps the tokens."""
    cluster = json.loads(_kubectl("config", "view", "--minify", "--flatten", "--output=json"))["clusters"][0]["cluster"]
    objects: list[Json] = [
        {"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": namespace}},
        flow_schema(namespace) | {"metadata": {"name": f"{_PREFIX}-leader-election"}},
        *(each for part in parts for each in _identity(part, namespace)),
    ]
    listed = json.dumps({"apiVersion": "v1", "kind": "List", "items": objects})
    _kubectl("apply", "--server-side", "--force-conflicts", "--field-manager=moorage", "--filename=-", stdin=listed)

    # The folder keeps other users out. Each file must be readable by the user of the container that mounts it.
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if folder.stat().st_mode & 0o077:
        fail(f"Other users can look into {folder}. Run `chmod 700` on it, or name a new folder.")
    for part in parts:
        secret, field = [f"secret/{_PREFIX}-{part}", f"--namespace={namespace}"], "jsonpath={.data.token}"
        _kubectl("wait", *secret, f"--for={field}", "--timeout=60s")
        token = base64.b64decode(_kubectl("get", *secret, f"--output={field}")).decode()
        kubeconfig = {
            "apiVersion": "v1",
            "kind": "Config",
            "clusters": [{"name": "site", "cluster": cluster | {"server": server or cluster["server"]}}],
            "users": [{"name": part, "user": {"token": token}}],
            "contexts": [{"name": "site", "context": {"cluster": "site", "user": part}}],
            "current-context": "site",
        }
        path = folder / f"{part}.yaml"
        path.write_text(json.dumps(kubeconfig, indent=2) + "\n")
        path.chmod(0o644)
        print(path)


def _identity(part: str, namespace: str) -> list[Json]:
    name = f"{_PREFIX}-{part}"
    within = {"name": name, "namespace": namespace}

    def grant(kind: str, metadata: dict[str, str], rules: Rules) -> list[Json]:
        head = {"apiVersion": f"{_RBAC}/v1", "metadata": metadata}
        role, account = {"apiGroup": _RBAC, "kind": kind, "name": name}, {"kind": "ServiceAccount", **within}
        return [
            {**head, "kind": kind, "rules": rules},
            {**head, "kind": f"{kind}Binding", "roleRef": role, "subjects": [account]},
        ]

    token = {**within, "annotations": {"kubernetes.io/service-account.name": name}}
    return [
        {"apiVersion": "v1", "kind": "ServiceAccount", "metadata": within},
        {"apiVersion": "v1", "kind": "Secret", "type": "kubernetes.io/service-account-token", "metadata": token},
        *grant("ClusterRole", {"name": name}, PARTS[part]),
        *foreign_rights(part, name, namespace),
        *([] if part == "api" else grant("Role", within, LEASE_RULES)),
    ]


def _kubectl(*arguments: str, stdin: str = "") -> str:
    done = subprocess.run(["kubectl", *arguments], input=stdin, capture_output=True, text=True)
    if done.returncode:
        fail(f"kubectl {arguments[0]}: {done.stderr.strip()}")
    return done.stdout
