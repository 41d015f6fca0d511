"""Gives Moorage's parts what a production install gives them: tables, a bucket, CRDs, and an identity each.

Run inside the sandbox as `python -m platform_sandbox.install FOLDER STEP...`. Every step may be repeated. Each
imports only what it needs, because together those imports take seconds.
"""

import json
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from platform_core.kube.kinds import Json
from platform_sandbox import bare
from platform_sandbox.errors import SandboxError
from platform_sandbox.kubernetes import kubectl, write_kubeconfig
from platform_sandbox.state import ADMIN, BUCKET, NAMESPACE, Folder, State
from platform_sandbox.stores import S3_USER
from platform_sandbox.system import run, write_private
from watchdog.rbac import LEASE_RULES, WATCH_RULES

_RBAC = "rbac.authorization.k8s.io"
_NAMESPACE = {"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": NAMESPACE}}


def stores(state: State) -> None:
    import boto3
    import psycopg
    from psycopg import sql

    with psycopg.connect(state.postgres_admin_url, autocommit=True, connect_timeout=10) as admin:
        if not admin.execute("SELECT FROM pg_roles WHERE rolname = 'moorage'").rowcount:
            admin.execute(sql.SQL("CREATE ROLE moorage LOGIN PASSWORD {}").format(state.passwords.database))
        if not admin.execute("SELECT FROM pg_database WHERE datname = 'moorage'").rowcount:
            admin.execute("CREATE DATABASE moorage OWNER moorage")
    s3 = boto3.client(
        "s3",
        "us-east-1",
        endpoint_url=state.s3_url,
        aws_access_key_id=S3_USER,
        aws_secret_access_key=state.passwords.s3,
    )
    if all(bucket["Name"] != BUCKET for bucket in s3.list_buckets()["Buckets"]):
        s3.create_bucket(Bucket=BUCKET)
    _apply(state, [_NAMESPACE])


def chart(state: State) -> None:
    from operators.images.recipes import ImageError, platform

    _apply(state, [_NAMESPACE, bare.authority(state)])
    try:
        bare.write_values(state, platform().tag)
    except ImageError as error:
        raise SandboxError(str(error)) from None


def api(state: State) -> None:
    from platform_api.auth.bootstrap import ensure_admin, issue_token
    from platform_api.rbac import RULES
    from platform_core.db.migrate import upgrade

    _give_identity(state, "api", RULES, leases=False)
    upgrade(state.database_url)
    if state.token is None:
        ensure_admin(state.database_url, ADMIN, state.passwords.admin)
        write_private(state.folder.config("admin.token"), issue_token(state.database_url, ADMIN, "sandbox"))


def watchdog(state: State) -> None:
    from platform_core.db.migrate import upgrade

    _give_identity(state, "watchdog", WATCH_RULES, leases=True)
    upgrade(state.database_url)


def operator(state: State) -> None:
    from operators.runtime.manifests import OPERATOR_RULES, definitions

    _apply(state, definitions())
    _give_identity(state, "operator", OPERATOR_RULES, leases=True)


def _give_identity(state: State, part: str, rules: Sequence[Mapping[str, object]], *, leases: bool) -> None:
    from platform_core.kube.lease import flow_schema
    from platform_core.resources.foreign import foreign_rights

    name = f"moorage-{part}"
    objects: list[Json] = [
        {"apiVersion": "v1", "kind": "ServiceAccount", "metadata": {"name": name, "namespace": NAMESPACE}}
    ]
    objects += _grant("ClusterRole", {"name": name}, rules)
    objects += foreign_rights(part, name, NAMESPACE)
    if leases:
        objects += _grant("Role", {"name": name, "namespace": NAMESPACE}, LEASE_RULES)
        objects.append(flow_schema(NAMESPACE))
    _apply(state, objects)
    token = run(*kubectl(state), "create", "token", name, f"--namespace={NAMESPACE}", "--duration=87600h")
    write_kubeconfig(state, part, {"token": token.strip()})


def _grant(kind: str, metadata: dict[str, str], rules: Sequence[Mapping[str, object]]) -> list[Json]:
    head = {"apiVersion": f"{_RBAC}/v1", "metadata": metadata}
    binding = {
        "roleRef": {"apiGroup": _RBAC, "kind": kind, "name": metadata["name"]},
        "subjects": [{"kind": "ServiceAccount", "name": metadata["name"], "namespace": NAMESPACE}],
    }
    return [{**head, "kind": kind, "rules": rules}, {**head, "kind": f"{kind}Binding", **binding}]


def _apply(state: State, objects: Sequence[Json]) -> None:
    options = ["--server-side", "--force-conflicts", "--field-manager=moorage-sandbox", "--filename=-"]
    run(*kubectl(state), "apply", *options, stdin=json.dumps({"apiVersion": "v1", "kind": "List", "items": objects}))


if __name__ == "__main__":
    try:
        for step in sys.argv[2:]:
            {each.__name__: each for each in (stores, chart, api, watchdog, operator)}[step](
                State.load(Folder(Path(sys.argv[1])))
            )
    except SandboxError as error:
        sys.exit(str(error))
