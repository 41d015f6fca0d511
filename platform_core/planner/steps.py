"""What the planner can ask for. Each step carries a reason that a person can read."""

from dataclasses import dataclass

from platform_core.resources.devices import Device
from platform_core.resources.revision import Pin
from platform_core.resources.status import Wait


@dataclass(frozen=True, kw_only=True)
class Step:
    reason: str

    @property
    def action(self) -> str:
        return type(self).__name__


@dataclass(frozen=True, kw_only=True)
class Bootstrap(Step):
    """Whatever the engine does once in a cluster's life."""


@dataclass(frozen=True, kw_only=True)
class PrepareRollout(Step):
    revision: int


@dataclass(frozen=True, kw_only=True)
class FinishRollout(Step):
    revision: int


@dataclass(frozen=True, kw_only=True)
class Upkeep(Step):
    pass


@dataclass(frozen=True, kw_only=True)
class Run(Step):
    """It is planned again until the engine says that it is done."""

    command: str
    request: str


@dataclass(frozen=True, kw_only=True)
class NewPassword(Step):
    """Writes a new password into the clients' Secret."""

    request: str
    mark: str


@dataclass(frozen=True, kw_only=True)
class SetPassword(Step):
    """It is planned again until the engine says that it has the Secret's password, and no other."""

    stamp: str


@dataclass(frozen=True, kw_only=True)
class MemberStep(Step):
    member: str


@dataclass(frozen=True, kw_only=True)
class Create(MemberStep):
    pool: str
    ordinal: int
    pin: Pin
    storage: str | None
    device: Device | None = None


@dataclass(frozen=True, kw_only=True)
class Start(MemberStep):
    """Gives a stopped member a pod again."""

    pin: Pin


@dataclass(frozen=True, kw_only=True)
class Repin(MemberStep):
    """Moves a member to a pin that its present pod already matches."""

    pin: Pin


@dataclass(frozen=True, kw_only=True)
class ResizeVolume(MemberStep):
    size: str


@dataclass(frozen=True, kw_only=True)
class Exclusive(MemberStep):
    """It changes what the engine can survive, so every verdict is void after it. A pass takes at most one."""


@dataclass(frozen=True, kw_only=True)
class Join(Exclusive):
    pass


@dataclass(frozen=True, kw_only=True)
class Forget(Exclusive):
    """Clears a member that is gone out of the engine's memory."""


@dataclass(frozen=True, kw_only=True)
class Disruption(Exclusive):
    """It is recorded first, and planned again from a fresh observation before it is taken."""

    pod_uid: str | None
    request: str | None = None
    forced: bool = False
    force_request: str | None = None
    """The Force request that let it through."""


@dataclass(frozen=True, kw_only=True)
class HandOver(Disruption):
    pass


@dataclass(frozen=True, kw_only=True)
class Replace(Disruption):
    """Pins the member, then deletes its pod."""

    pin: Pin


@dataclass(frozen=True, kw_only=True)
class Stop(Disruption):
    pass


@dataclass(frozen=True, kw_only=True)
class Rebuild(Disruption):
    """Deletes the member's volumes and its pod."""


@dataclass(frozen=True, kw_only=True)
class Drain(Disruption):
    """Takes a member's duties and data away. It is planned again until the engine confirms that they are gone."""


@dataclass(frozen=True, kw_only=True)
class Remove(Disruption):
    """Deletes the member and its pod, and keeps its volumes."""


Proposal = Step | Wait
