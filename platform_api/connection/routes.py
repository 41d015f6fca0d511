import base64
import re
import shlex
from dataclasses import dataclass
from datetime import datetime
from typing import Annotated

from fastapi import APIRouter, Depends

from platform_api.audit.trail import Deed, record
from platform_api.auth.access import Operator
from platform_api.clusters import privileges, requests
from platform_api.clusters.lookup import FoundCluster
from platform_api.clusters.stored import read_status
from platform_api.clusters.writer import Draft, Terms, Writer
from platform_api.engines.catalog import engine_of
from platform_api.plans.schemas import Plan
from platform_api.services import Services
from platform_api.web.bodies import body_of
from platform_api.web.params import CLUSTER, DryRun, IfMatch
from platform_api.web.problems import Problem
from platform_core.kube.kinds import SECRET
from platform_core.resources import names
from platform_core.resources.base import Input, Model
from platform_core.resources.requests import Acknowledgement, Action

router = APIRouter(prefix=f"{CLUSTER}/connection", tags=["clusters"])


class Connection(Model):
    host: str
    port: int
    username: str
    password: str
    uri: str
    command: str
    """A shell command that connects, from inside the Kubernetes cluster."""
    external: list[str]
    """With `spec.expose`: where clients outside Kubernetes connect first, as HOST:PORT. Any of them will do."""
    password_rotated_at: datetime | None
    """Unset if it was never rotated."""
    password_applied: bool
    """Whether the engine has this password yet. Until then, the one before it may still be the one that works."""


@router.get("")
async def get_connection(caller: Operator, found: FoundCluster, services: Services) -> Connection:
    """Reveals the cluster's credentials, which is audited."""
    row, status = found.row, read_status(found.row.body)
    await privileges.require_admin_if_privileged(services, caller, row, "see its login")
    async with services.reads.connect() as connection:
        engine = await engine_of(connection, row.site, row.kind)
    name = names.credentials_secret(row.name)
    secret = await services.kube(row.site).find(SECRET, row.project, name)
    # A Secret of that name may be someone else's, or a deleted namesake's.
    if secret is None or secret["metadata"].get("labels", {}).get(names.CLUSTER_UID) != row.uid:
        raise Problem(409, f"{row.name} has no credentials yet: {status.message or 'it is new'}")
    await record(services, caller, Deed.REVEAL_SECRET, row.project, row.body, secret=name)
    values = {key: base64.b64decode(value).decode() for key, value in secret.get("data", {}).items()}
    variable = re.compile(r'("?)\$(HOST|PORT|USERNAME|PASSWORD|URI)\b\1')
    notes, known = secret["metadata"].get("annotations", {}), status.password
    # A rotation changes the Secret first, and the status may still speak of the password before.
    applied = known is not None and (known.applied, known.request) == (known.wanted, notes.get(names.ROTATED_FOR))
    return Connection.model_validate(
        {
            **values,
            "command": variable.sub(lambda used: shlex.quote(values[used[2].lower()]), engine.connect),
            "external": status.external,
            "passwordRotatedAt": notes.get(names.ROTATED_AT),
            "passwordApplied": applied,
        }
    )


@router.post("/rotate")
async def rotate_password(
    caller: Operator,
    found: FoundCluster,
    _: Annotated[Input, Depends(body_of(Input))],
    services: Services,
    if_match: IfMatch = None,
    dry_run: DryRun = False,
) -> Acknowledgement | Plan:
    """Gives the clients a new password, and ends the old one. Until that is done, a repeat answers for this request."""
    writer, rotation = await Writer.of(services, caller, found.row), _Rotation()
    outcome = await writer.write(rotation, Terms(dry_run, if_match))
    return outcome if isinstance(outcome, Plan) else await requests.acknowledged(writer, outcome, rotation.id)


@dataclass
class _Rotation:
    id: str = ""
    """Of the request that stands for this one, once the edit has run."""

    async def __call__(self, draft: Draft) -> None:
        self.id = requests.place(draft, Action.ROTATE_PASSWORD)
        if self.id == draft.id:
            draft.deeds[Deed.ROTATE_PASSWORD] = {"request": self.id}
        secret = names.credentials_secret(draft.cluster.name)
        draft.warnings.append(f"the old password stops working, so clients must read the Secret {secret} again")
        draft.blockers += requests.held_by(draft, self.id)
