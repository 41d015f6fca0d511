"""One-time orders. They are not spec: each is an annotation of its own, which the operator acknowledges in status."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Self

from pydantic import AwareDatetime, ValidationError, model_validator

from platform_core.resources.base import Input, Model

PREFIX = "request.moorage.io/"


class Action(StrEnum):
    RESTART = "Restart"
    SWITCHOVER = "Switchover"
    REBUILD = "Rebuild"
    FORCE = "Force"
    """Lets the step that waits for this member through the gate."""
    UPDATE = "Update"
    """Rolls out the image and pod template that a newer Moorage brought. It names no member."""
    RUN = "Run"
    """Runs one of the engine's own commands. It names no member, and removing its annotation cancels it."""
    ROTATE_PASSWORD = "RotatePassword"
    """Gives the clients a new password, and ends the old one. It names no member."""


_OF_THE_CLUSTER = (Action.UPDATE, Action.RUN, Action.ROTATE_PASSWORD)


class Request(Input):
    """The annotation's value, as JSON. Its id is what follows PREFIX in the annotation's name."""

    action: Action
    member: str | None = None
    pod_uid: str | None = None
    """The pod that the person was looking at. The request ends with that pod, so it never covers a second step."""
    command: str | None = None
    force: bool = False
    expires: AwareDatetime

    @model_validator(mode="after")
    def _names_its_pod(self) -> Self:
        if (self.action is Action.RUN) != bool(self.command):
            raise ValueError("Run, and only Run, needs a command")
        if self.action not in _OF_THE_CLUSTER and not self.member:
            raise ValueError(f"{self.action} needs a member")
        if self.action not in (*_OF_THE_CLUSTER, Action.FORCE) and not self.pod_uid:
            raise ValueError(f"{self.action} needs the podUid of the member's present pod")
        return self


class Outcome(StrEnum):
    WAITING = "Waiting"
    DONE = "Done"
    REFUSED = "Refused"
    EXPIRED = "Expired"


class Acknowledgement(Model):
    id: str
    action: Action | None = None
    member: str | None = None
    command: str | None = None
    outcome: Outcome
    message: str = ""
    begun: bool = False
    """Whether its step has been recorded. If the pod is gone after that, the request did it."""
    step: str | None = None
    """For Force: the one step that it let through."""
    digest: str = ""
    """Of the request that is answered, so that an id can be used again for another."""


def read_requests(annotations: Mapping[str, str]) -> dict[str, Request | str]:
    """Each request by id, soonest to expire first; for one that cannot be read, the reason."""
    requests: dict[str, Request] = {}
    unreadable: dict[str, str] = {}
    for key, value in sorted(annotations.items()):
        if key.startswith(PREFIX):
            try:
                requests[key.removeprefix(PREFIX)] = Request.model_validate_json(value)
            except ValidationError as error:
                causes = (": ".join([*map(str, cause["loc"]), cause["msg"]]) for cause in error.errors())
                unreadable[key.removeprefix(PREFIX)] = "; ".join(causes)
    return {**dict(sorted(requests.items(), key=lambda item: item[1].expires)), **unreadable}
