"""Requests, which are annotations of a cluster: placing one, withdrawing one, and waiting for its answer."""

from datetime import UTC, datetime, timedelta

from platform_api.clusters.stored import read_cluster
from platform_api.clusters.writer import Draft, Writer, Written
from platform_core.kube.kinds import Json
from platform_core.planner.plan import plan
from platform_core.planner.situation import Situation
from platform_core.resources.requests import PREFIX, Acknowledgement, Action, Outcome, Request

LIFETIME = timedelta(minutes=10)
KEPT_AFTER_EXPIRY = timedelta(hours=1)
"""A request's answer stays in status for as long as its annotation does."""
MAX_REQUESTS = 50


def open_requests(draft: Draft) -> dict[str, Request]:
    return Situation(draft.engine, draft.cluster, datetime.now(UTC)).open_requests


def place(
    draft: Draft,
    action: Action,
    member: str | None = None,
    pod_uid: str | None = None,
    *,
    command: str | None = None,
    force: bool = False,
) -> str:
    """Adds the request under the draft's id, unless its twin is still open. Returns the id of whichever it is."""
    now, still_open = datetime.now(UTC).replace(microsecond=0), open_requests(draft)
    for id_, other in still_open.items():
        twin = (other.action, other.member, other.pod_uid, other.command) == (action, member, pod_uid, command)
        if twin and other.force >= force:
            return id_

    readable = {id_: request for id_, request in draft.cluster.requests.items() if isinstance(request, Request)}
    for index, (id_, other) in enumerate(reversed(readable.items())):
        # A command that has begun stays open past its expiry, and would be cancelled by this.
        if id_ not in still_open and (other.expires < now - KEPT_AFTER_EXPIRY or index >= MAX_REQUESTS):
            withdraw(draft, id_)
    request = Request(
        action=action, member=member, pod_uid=pod_uid, command=command, force=force, expires=now + LIFETIME
    )
    annotations = draft.resource["metadata"].setdefault("annotations", {})
    annotations[PREFIX + draft.id] = request.model_dump_json(exclude_defaults=True)
    return draft.id


def held_by(draft: Draft, id_: str) -> list[str]:
    """Why a request that names no member would wait."""
    cluster = draft.cluster
    if cluster.status.revision is None:
        return [f"{cluster.name} is not running yet"]
    answers = plan(draft.engine, cluster, datetime.now(UTC)).status.requests
    return [ack.message for ack in answers if ack.id == id_ and ack.message]


def withdraw(draft: Draft, id_: str) -> None:
    del draft.resource["metadata"]["annotations"][PREFIX + id_]


async def acknowledged(writer: Writer, written: Written, id_: str) -> Acknowledgement:
    """The operator's answer, if it comes within a moment."""

    def answer(resource: Json) -> Acknowledgement | None:
        return next((ack for ack in read_cluster(resource).status.requests if ack.id == id_), None)

    newest = await writer.until_shown(written, lambda resource: answer(resource) is not None)
    request = Request.model_validate_json(written.resource["metadata"]["annotations"][PREFIX + id_])
    return answer(newest) or Acknowledgement(
        id=id_,
        action=request.action,
        member=request.member,
        command=request.command,
        outcome=Outcome.WAITING,
        message="the operator has not seen it yet",
    )
