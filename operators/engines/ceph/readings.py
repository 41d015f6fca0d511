"""Asks Ceph for its maps, and then for its own word on each member: `ok-to-stop` and `safe-to-destroy`."""

import asyncio
import errno
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import aiohttp

from operators.engines.ceph.commands import Answer, Ceph, Command
from operators.engines.ceph.definition import GATEWAY_PORT, MDS, MON, OSD, RGW
from operators.engines.ceph.maps import Maps, Osd, read_maps
from operators.runtime.contract import ASK_SECONDS, Context, EngineError, Peer


@dataclass(frozen=True)
class Readings:
    maps: Maps | None = None
    silence: str = ""
    """Why there are no maps."""
    osds: Mapping[str, Osd] = field(default_factory=dict)
    """By member."""
    unlisted: Sequence[Osd] = ()
    """Those on no device that the cluster knows of, as after an adoption with a shorter list."""
    may_stop: Mapping[str, bool] = field(default_factory=dict)
    """Ceph's answer, where it gave one."""
    assumed_down: frozenset[str] = frozenset()
    """OSD members that Ceph was asked to count as stopped too. It learns of a lost one only after a while."""
    emptied: frozenset[str] = frozenset()
    """OSD members of which nothing is needed any more."""
    gateways: frozenset[str] = frozenset()
    """Those that answer."""


async def read(context: Context) -> Readings:
    ceph = Ceph(context)
    try:
        maps = await read_maps(ceph)
        by_id = {peer.name: context.credentials.device_id(peer.device) for peer in context.peers if peer.device}
        osds = {name: maps.osds[uuid] for name, uuid in by_id.items() if uuid in maps.osds}
        down = {name: osd for name, osd in osds.items() if not (osd.up and osd.address == context.peer(name).address)}
        stops = {peer.name: asked for peer in context.peers if (asked := _ok_to_stop(peer, maps, osds, down))}
        drained = {name: safe_to_destroy(osd) for name, osd in osds.items() if not osd.weight}
        gateways = [peer for peer in context.reachable if peer.pool == RGW]
        answers, answering = await asyncio.gather(
            ceph.ask_all([*stops.values(), *drained.values()]), asyncio.gather(*map(gateway_answers, gateways))
        )
    except EngineError as error:
        return Readings(silence=str(error))
    devices = (*context.cluster.spec.devices, *(each.device for each in context.cluster.status.devices))
    known = {*by_id.values(), *map(context.credentials.device_id, devices)}
    return Readings(
        maps=maps,
        osds=osds,
        unlisted=[osd for uuid, osd in maps.osds.items() if uuid not in known],
        may_stop={name: each.ok for name, each in zip(stops, answers, strict=False) if each.code in (0, -errno.EBUSY)},
        assumed_down=frozenset(down),
        emptied=frozenset(name for name, each in zip(drained, answers[len(stops) :], strict=True) if is_safe(each)),
        gateways=frozenset(peer.name for peer, yes in zip(gateways, answering, strict=True) if yes),
    )


def _ok_to_stop(peer: Peer, maps: Maps, osds: Mapping[str, Osd], down: Mapping[str, Osd]) -> Command | None:
    if peer.pool == OSD and peer.name in osds:
        ids = sorted({osds[peer.name].id, *(osd.id for osd in down.values())})
        return Command("osd ok-to-stop", {"ids": list(map(str, ids))}, manager=True)
    if (peer.pool == MON and peer.name in maps.monitors) or (peer.pool == MDS and peer.name in maps.metadata_servers):
        return Command(f"{peer.pool} ok-to-stop", {"ids": [peer.name]})
    return None


def safe_to_destroy(osd: Osd) -> Command:
    return Command("osd safe-to-destroy", {"ids": [str(osd.id)]}, manager=True)


def is_safe(answer: Answer) -> bool:
    """Asked for JSON, that command succeeds whatever it has found."""
    return answer.ok and bool(answer.value["safe_to_destroy"])


async def gateway_answers(peer: Peer) -> bool:
    try:
        async with (
            aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(total=ASK_SECONDS)) as session,
            session.head(peer.url(GATEWAY_PORT)) as answer,
        ):
            return answer.ok
    except (aiohttp.ClientError, TimeoutError):
        return False
