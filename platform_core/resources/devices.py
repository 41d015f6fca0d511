"""Raw block devices. A pool that lives on them has one member for each, in place of a number of replicas."""

from datetime import datetime
from enum import StrEnum
from typing import Annotated

from pydantic import Field, StringConstraints, field_validator

from platform_core.resources.base import Input, Model, in_words

NodeName = Annotated[
    str, StringConstraints(pattern=r"^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$", max_length=253), in_words("a node's name")
]
DevicePath = Annotated[
    str,
    StringConstraints(pattern=r"^/dev(/[A-Za-z0-9][-A-Za-z0-9_.:+@]*)+$", max_length=200),
    in_words("a device's path, such as /dev/sdb"),
]


class Device(Model):
    node: str
    path: str

    def __str__(self) -> str:
        return f"{self.path} on {self.node}"


class NodeDevices(Input):
    name: NodeName
    devices: Annotated[
        list[DevicePath], Field(min_length=1, max_length=64, json_schema_extra={"x-kubernetes-list-type": "set"})
    ]
    """Blank block devices, such as /dev/sdb. A name under /dev/disk/by-id is safer, since it never changes."""

    @field_validator("devices")
    @classmethod
    def _each_once(cls, devices: list[str]) -> list[str]:
        return _distinct(devices)


class DeviceList(Input):
    """One member runs on each device. A device that is taken off the list is emptied, and then wiped."""

    nodes: Annotated[
        list[NodeDevices],
        Field(
            max_length=200,
            json_schema_extra={"x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": ["name"]},
        ),
    ] = []

    @field_validator("nodes")
    @classmethod
    def _each_once(cls, nodes: list[NodeDevices]) -> list[NodeDevices]:
        _distinct([node.name for node in nodes])
        return nodes

    @property
    def all(self) -> list[Device]:
        return [Device(node=node.name, path=path) for node in self.nodes for path in node.devices]


def _distinct(names: list[str]) -> list[str]:
    if twice := next((name for name in names if names.count(name) > 1), None):
        raise ValueError(f"{twice} is listed twice")
    return names


class DeviceState(StrEnum):
    PROBING = "Probing"
    REFUSED = "Refused"
    """It is left as it is, and probed again later."""
    ACCEPTED = "Accepted"
    IN_USE = "InUse"
    RELEASING = "Releasing"
    """Its member is gone, and the engine has yet to forget it."""
    CLEANING = "Cleaning"


class DeviceStatus(Model):
    node: str
    path: str
    state: DeviceState = DeviceState.PROBING
    member: str | None = None
    message: str = ""
    failures: int = 0
    """How many probes or cleanings in a row have failed."""
    retry_at: datetime | None = None

    @property
    def device(self) -> Device:
        return Device(node=self.node, path=self.path)

    def __str__(self) -> str:
        doing = {DeviceState.PROBING: "is being probed", DeviceState.REFUSED: "is refused"}
        return f"{self.device} {doing.get(self.state, 'is being removed')}{self.message and ': '}{self.message}"
