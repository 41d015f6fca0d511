"""A workload's pods, and a look inside one."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Depends, Query, WebSocket
from fastapi.responses import PlainTextResponse, StreamingResponse

from platform_api.audit.trail import Deed, record
from platform_api.auth.access import Operator, Viewer
from platform_api.connection.masking import passwords_of
from platform_api.members.inside import serve_terminal
from platform_api.members.logs import LogResponse, Tail, pod_log, while_operator
from platform_api.plans.schemas import Plan
from platform_api.services import Services, going
from platform_api.web.pages import Page
from platform_api.web.params import DryRun
from platform_api.web.problems import Problem
from platform_api.workloads import manifests
from platform_api.workloads.family import is_deleting, name_of, newest_first
from platform_api.workloads.lookup import WORKLOAD, FoundWorkload
from platform_api.workloads.schemas import WorkloadPod
from platform_api.workloads.secrets import secrets_of
from platform_api.workloads.templates import CONTAINER
from platform_api.workloads.views import pod_view
from platform_core.db.mirror import Category
from platform_core.kube.kinds import POD, Json
from platform_core.resources import names, workload

router = APIRouter(prefix=f"{WORKLOAD}/pods", tags=["workloads"])


async def _pod(found: FoundWorkload, pod: str) -> Json:
    """Only a pod of this workload can be reached through this workload's address."""
    for each in found.family.of(POD):
        if name_of(each) == pod:
            return each
    raise Problem(404, f"{found.row.name} has no pod {pod}")


OwnPod = Annotated[Json, Depends(_pod)]


async def _container(own: OwnPod, container: str = CONTAINER) -> str:
    statuses = {status["name"]: status for status in own["status"].get("containerStatuses", ())}
    if statuses and container not in statuses:
        raise Problem.of_field("container", f"{name_of(own)} has no such container; choose {', '.join(statuses)}")
    if not statuses or ("waiting" in statuses[container]["state"] and not statuses[container]["lastState"]):
        raise Problem(409, f"the pod {name_of(own)} has not started yet")
    return container


ContainerName = Annotated[str, Depends(_container)]


@router.get("")
async def list_workload_pods(caller: Viewer, found: FoundWorkload) -> Page[WorkloadPod]:
    """Newest first."""
    return Page(items=[pod_view(found.family, pod) for pod in newest_first(found.family.of(POD))], cursor=found.cursor)


@router.delete("/{pod}")
async def delete_workload_pod(
    caller: Operator, found: FoundWorkload, own: OwnPod, services: Services, dry_run: DryRun = False
) -> WorkloadPod | Plan:
    """Its controller makes another. A Job counts it as one that failed."""
    row, name = found.row, name_of(own)
    if dry_run:
        return Plan.of_field("pod", name, None).model_copy(update={"restarts": [name]})
    if not is_deleting(own):
        await record(services, caller, Deed.RESTART, row.project, workload=row.name, pod=name)
        await services.kube(row.site).delete(POD, row.project, name, uid=own["metadata"]["uid"])
        await services.until_row(Category.WORKLOAD_PART, own, going)
    return pod_view(found.family, own).model_copy(update={"phase": "Terminating", "ready": False})


@router.get("/{pod}/logs", response_class=PlainTextResponse)
async def get_workload_logs(
    caller: Operator,
    found: FoundWorkload,
    pod: str,
    container: ContainerName,
    services: Services,
    follow: bool = False,
    previous: Annotated[bool, Query(description="Of the container before its last restart.")] = False,
    tail: Tail = 1000,
) -> StreamingResponse:
    """The passwords of the clusters whose credentials the workload names are masked."""
    kube, project, family = services.kube(found.row.site), found.row.project, found.family
    makers = [family.main, *family.revisions.values(), *family.of(workload.DEPLOYMENT), *family.of(workload.JOB)]
    named = {name for each in makers for name in secrets_of(manifests.pods_of(each).fields)}
    ending = names.credentials_secret("")
    clusters = [name.removesuffix(ending) for name in named if name.endswith(ending)]
    passwords = set[bytes]().union(*await asyncio.gather(*(passwords_of(kube, project, each) for each in clusters)))
    log = await pod_log(kube, project, pod, container, passwords, follow=follow, tail=tail, previous=previous)
    return LogResponse(log, while_operator(services, caller, project))


@router.websocket("/{pod}/terminal")
async def workload_terminal(
    caller: Operator, socket: WebSocket, found: FoundWorkload, pod: str, container: ContainerName, services: Services
) -> None:
    row = found.row
    await record(services, caller, Deed.OPEN_TERMINAL, row.project, workload=row.name, pod=pod, container=container)
    await serve_terminal(services, caller, socket, row, pod, container)
