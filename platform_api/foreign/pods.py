"""An object's pods. They are not mirrored, so each request asks Kubernetes."""

import re
from typing import Annotated

from fastapi import APIRouter, Path, Query
from fastapi.responses import PlainTextResponse, StreamingResponse

from platform_api.auth.access import Operator, Viewer
from platform_api.foreign.lookup import OBJECT, FoundObject, FoundPlace, Place
from platform_api.foreign.schemas import ForeignPodView
from platform_api.members.logs import LogResponse, Tail, pod_log, while_operator
from platform_api.services import Backends, Services
from platform_api.web.pages import Page
from platform_api.web.problems import Problem
from platform_core.db.mirror import latest_cursor
from platform_core.kube.errors import KubeError
from platform_core.kube.kinds import POD, Json
from platform_core.resources import names

router = APIRouter(tags=["foreign"])

_LABEL_VALUE = re.compile(r"[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?")


@router.get(f"{OBJECT}/pods")
async def list_foreign_pods(
    caller: Viewer, place: FoundPlace, view: FoundObject, services: Services
) -> Page[ForeignPodView]:
    """Empty if the registration does not say how to find them. The stream has no frames of these."""
    async with services.reads.connect() as connection:
        cursor = await latest_cursor(connection)
    return Page(items=await _pods_of(services, place, view.metadata.name), cursor=cursor)


@router.get(f"{OBJECT}/pods/{{pod}}/logs", response_class=PlainTextResponse)
async def get_foreign_pod_logs(
    caller: Operator,
    place: FoundPlace,
    view: FoundObject,
    pod: Annotated[str, Path(max_length=253)],
    services: Services,
    container: Annotated[str | None, Query(max_length=63)] = None,
    follow: bool = False,
    previous: bool = False,
    tail: Tail = 1000,
) -> StreamingResponse:
    """Nothing in it is masked, since Moorage does not know this operator's passwords."""
    found = next((each for each in await _pods_of(services, place, view.metadata.name) if each.name == pod), None)
    if found is None:
        raise Problem(404, f"{view.metadata.name} has no pod {pod}")
    if container not in (None, *found.containers):
        raise Problem.of_field("container", f"{pod} has no such container; choose {', '.join(found.containers)}")
    kube, chosen = services.kube(view.site), container or found.containers[0]
    try:
        log = await pod_log(kube, place.project, pod, chosen, (), follow=follow, tail=tail, previous=previous)
    except KubeError as error:
        if error.status != 400:
            raise
        raise Problem(409, f"{pod} has no such log: {error.message}") from None
    return LogResponse(log, while_operator(services, caller, place.project))


async def _pods_of(services: Backends, place: Place, name: str) -> list[ForeignPodView]:
    rule = place.registration.spec.pods
    if rule is None:
        return []
    labels = {key: value.format(name=name, namespace=place.project) for key, value in rule.labels.items()}
    if not all(map(_LABEL_VALUE.fullmatch, labels.values())):
        return []
    # A member's log is served with its cluster's passwords masked, and only so.
    selector = ",".join([*(f"{key}={value}" for key, value in labels.items()), f"!{names.CLUSTER_UID}"])
    return list(map(_view, await services.kube(place.registration.site).list(POD, place.project, labels=selector)))


def _view(pod: Json) -> ForeignPodView:
    spec, status = pod["spec"], pod["status"]
    states = [*status.get("initContainerStatuses", ()), *status.get("containerStatuses", ())]
    waiting = (each["state"]["waiting"].get("reason") for each in states if "waiting" in each.get("state", {}))
    return ForeignPodView(
        name=pod["metadata"]["name"],
        phase="Terminating" if "deletionTimestamp" in pod["metadata"] else status.get("phase", "Pending"),
        ready=any(each["type"] == "Ready" and each["status"] == "True" for each in status.get("conditions", ())),
        restarts=sum(each["restartCount"] for each in states),
        reason=next(waiting, None),
        node=spec.get("nodeName"),
        containers=[each["name"] for each in (*spec["containers"], *spec.get("initContainers", ()))],
        created_at=pod["metadata"]["creationTimestamp"],
    )
