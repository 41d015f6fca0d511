"""Ceph's maps, as far as Moorage goes by them. Its raw JSON is read here and nowhere else."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from operators.engines.ceph.commands import Ceph, Command
from operators.runtime.contract import ASK_SECONDS, EngineError

NOTES = "moorage/"
"""The prefix of what Moorage keeps in the monitors' store."""
LOGIN_NOTE, STORE_NOTE, USER_NOTE = (NOTES + name for name in ("login", "object-store", "gateway-user"))

_WEIGHT_UNIT = 0x10000


@dataclass(frozen=True)
class Osd:
    id: int
    up: bool
    is_in: bool
    address: str
    host: str | None
    weight: float
    """In the CRUSH map. At 0, all of its data moves away."""

    def place(self, failure_domain: str) -> str | int | None:
        """No two copies of an object share one."""
        return self.host if failure_domain == "host" else self.id


@dataclass(frozen=True)
class Pool:
    name: str
    size: int
    rule: str
    failure_domain: str
    applications: frozenset[str]
    quota: int


@dataclass(frozen=True)
class Daemon:
    """A manager or a metadata server."""

    state: str
    address: str | None = None


@dataclass(frozen=True)
class Filesystem:
    wanted: int
    active: int


@dataclass(frozen=True)
class Check:
    """One of Ceph's health checks that fails."""

    code: str
    error: bool


@dataclass(frozen=True)
class Maps:
    monitors: Mapping[str, str]
    """Their addresses, by name."""
    quorum: Sequence[str]
    """The leader comes first."""
    managers: Mapping[str, Daemon]
    modules: Sequence[str]
    osds: Mapping[str, Osd]
    """By UUID."""
    pools: Mapping[str, Pool]
    metadata_servers: Mapping[str, Daemon]
    filesystems: Mapping[str, Filesystem]
    health: str
    checks: Sequence[Check]
    versions: Sequence[str]
    total_bytes: int
    used_bytes: int
    notes: Mapping[str, str]

    @property
    def object_store(self) -> tuple[str | None, int]:
        """The CephObjectStore that has the gateway, and how many it asks for."""
        name, gateways = json.loads(self.notes.get(STORE_NOTE, "[null, 0]"))
        return name, gateways

    def domains(self, failure_domain: str, without: Sequence[Osd] = ()) -> int:
        """How many places there are for copies of one object."""
        usable = [osd for osd in self.osds.values() if osd.weight and osd.is_in and osd not in without]
        return len({osd.place(failure_domain) for osd in usable})


async def read_maps(ceph: Ceph, seconds: float = ASK_SECONDS) -> Maps:
    dumps = ("quorum_status", "mgr dump", "osd dump", "osd crush dump", "fs dump", "status", "versions")
    answers = await ceph.ask_all([*map(Command, dumps), Command("config-key dump", {"key": NOTES})], seconds)
    if failed := next((answer for answer in answers if not answer.ok), None):
        raise EngineError("the monitors have no quorum" if failed.late else failed.message)
    quorum, managers, osds, crush, filesystems, status, versions, notes = (answer.value for answer in answers)
    leader, mds_maps = quorum["quorum_leader_name"], [each["mdsmap"] for each in filesystems["filesystems"]]
    servers = [*filesystems["standbys"], *(info for each in mds_maps for info in each["info"].values())]
    return Maps(
        monitors={each["name"]: _ip(each["addr"]) for each in quorum["monmap"]["mons"]},
        quorum=sorted(quorum["quorum_names"], key=lambda name: name != leader),
        managers=_managers(managers),
        modules=managers["modules"],
        osds=_osds(osds["osds"], crush),
        pools=_pools(osds["pools"], crush),
        metadata_servers={
            each["name"]: Daemon(each["state"].removeprefix("up:"), _ip(each["addr"])) for each in servers
        },
        filesystems={
            each["fs_name"]: Filesystem(each["max_mds"], sum(i["state"] == "up:active" for i in each["info"].values()))
            for each in mds_maps
        },
        health=status["health"]["status"],
        checks=[
            Check(code, check["severity"] == "HEALTH_ERR")
            for code, check in sorted(status["health"]["checks"].items())
            if not check["muted"]
        ],
        versions=sorted({banner.split()[2] for banner in versions["overall"]}),
        total_bytes=status["pgmap"]["bytes_total"],
        used_bytes=status["pgmap"]["bytes_used"],
        notes=notes,
    )


def _ip(address: str) -> str:
    return re.sub(r":\d+(/\d+)?$", "", address)


def _managers(dump: Any) -> dict[str, Daemon]:
    found = {each["name"]: Daemon("standby") for each in dump["standbys"]}
    if name := dump["active_name"]:
        found[name] = Daemon("active", _ip(dump["active_addr"])) if dump["available"] else Daemon("starting")
    return found


def _osds(listed: Any, crush: Any) -> dict[str, Osd]:
    # A name with ~ is a shadow of a bucket, for one class of device.
    hosts = [each for each in crush["buckets"] if each["type_name"] == "host" and "~" not in each["name"]]
    places = {item["id"]: (host["name"], item["weight"] / _WEIGHT_UNIT) for host in hosts for item in host["items"]}
    return {
        each["uuid"]: Osd(
            each["osd"],
            bool(each["up"]),
            bool(each["in"]),
            _ip(each["public_addr"]),
            *places.get(each["osd"], (None, 0)),
        )
        for each in listed
    }


def _pools(listed: Any, crush: Any) -> dict[str, Pool]:
    rules = {rule["rule_id"]: rule for rule in crush["rules"]}
    return {
        each["pool_name"]: Pool(
            name=each["pool_name"],
            size=each["size"],
            rule=(rule := rules[each["crush_rule"]])["rule_name"],
            failure_domain=next((step["type"] for step in rule["steps"] if "type" in step), "osd"),
            applications=frozenset(each["application_metadata"]),
            quota=each["quota_max_bytes"],
        )
        for each in listed
    }
