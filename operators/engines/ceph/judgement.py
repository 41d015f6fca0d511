"""Who serves, and who may stop. Pure functions of the readings."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from operators.engines.ceph.definition import MDS, MGR, MON, OSD, RGW
from operators.engines.ceph.maps import LOGIN_NOTE, Daemon, Maps, Osd, Pool
from operators.engines.ceph.readings import Readings
from operators.runtime.contract import Peer, Report, Survey
from platform_core.resources.status import Health, Membership, MemberStatus, Verdict

FULLEST = 0.85
"""Ceph warns from here on, and soon stops moving data to a device."""
_TROUBLES = {
    "PG_AVAILABILITY": "some data cannot be read or written",
    "PG_DEGRADED": "some data has fewer copies than it should",
    "OSD_NEARFULL": "a device is nearly full",
    "OSD_BACKFILLFULL": "a device is too full to take data from others",
    "POOL_FULL": "a pool is full",
    "TOO_FEW_OSDS": "there are fewer devices than copies",
}
_ALONE = {
    MON: "without a majority of monitors, Ceph takes no new clients and no changes meanwhile",
    MGR: "the dashboard and the metrics are down meanwhile",
    OSD: "it is the only OSD, so no data can be reached meanwhile",
    MDS: "it is the only metadata server, so the file systems stand still meanwhile",
    RGW: "it is the only gateway, so S3 is down meanwhile",
}
_REFUSALS = {
    MON: "the other monitors would have no quorum",
    OSD: "some data would have too few current copies to be read and written",
    MDS: "no standby could take over from it now",
}


@dataclass(frozen=True, kw_only=True)
class CephSurvey(Survey):
    readings: Readings
    leaving: Sequence[Osd] = ()


def survey(peers: Sequence[Peer], readings: Readings, *, dashboard: bool, login: str | None) -> CephSurvey:
    """`login` is the stamp of the password that the dashboard should take."""
    if (maps := readings.maps) is None:
        reports = {peer.name: Report(Health.RECOVERING, readings.silence) for peer in peers if peer.address}
        return CephSurvey(reports=reports, readings=readings)
    reporters = {MON: _monitor, MGR: _manager, OSD: _osd, MDS: _metadata_server, RGW: _gateway}
    wanted = sum(each.wanted for each in maps.filesystems.values())
    return CephSurvey(
        reports={peer.name: reporters[peer.pool](peer, maps, readings) for peer in peers},
        readings=readings,
        leaving=[readings.osds[peer.name] for peer in peers if peer.leaving and peer.name in readings.osds],
        strangers=sorted({*maps.monitors} - {*maps.quorum} - {peer.name for peer in peers}),
        trouble=_trouble(maps) or _unlisted(readings),
        upkeep=_upkeep(maps, dashboard=dashboard, login=login),
        facts=_facts(maps),
        demands={MDS: wanted and wanted + 1, RGW: maps.object_store[1]},
    )


def _monitor(peer: Peer, maps: Maps, _: Readings) -> Report:
    if peer.name not in maps.monitors:
        return Report(Health.RECOVERING, "it is not a monitor yet", role="joining", membership=Membership.OUTSIDE)
    if peer.name not in maps.quorum:
        return Report(Health.RECOVERING, "it is not in the quorum yet", membership=Membership.JOINED)
    return Report(
        Health.SERVING, role="leader" if peer.name == maps.quorum[0] else "peon", membership=Membership.JOINED
    )


def _manager(peer: Peer, maps: Maps, _: Readings) -> Report:
    return _stand_in(peer, maps.managers.get(peer.name), leads=True)


def _metadata_server(peer: Peer, maps: Maps, _: Readings) -> Report:
    return _stand_in(peer, maps.metadata_servers.get(peer.name), leads=False)


def _stand_in(peer: Peer, daemon: Daemon | None, *, leads: bool) -> Report:
    """Ceph relies on such a daemon only while it is not a standby."""
    spare = daemon is None or daemon.state == "standby"
    membership = Membership.OUTSIDE if peer.leaving and spare else Membership.JOINED
    if daemon is None or daemon.address not in (None, peer.address):
        return Report(Health.RECOVERING, "the monitors have not heard from it yet", membership=membership)
    if daemon.state not in ("active", "standby", "standby-replay"):
        return Report(Health.RECOVERING, "it is taking over", membership=membership)
    return Report(Health.SERVING, role=daemon.state, leader=leads and not spare, membership=membership)


def _gateway(peer: Peer, _: Maps, readings: Readings) -> Report:
    membership = Membership.OUTSIDE if peer.leaving else Membership.JOINED
    if peer.name in readings.gateways:
        return Report(Health.SERVING, role="gateway", membership=membership)
    return Report(membership=membership)


def _osd(peer: Peer, _: Maps, readings: Readings) -> Report:
    if (osd := readings.osds.get(peer.name)) is None:
        return Report(Health.RECOVERING, "its device is being formatted", membership=Membership.OUTSIDE)
    # One that stays and has no weight was on its way out. Joining gives the weight back.
    outside = peer.name in readings.emptied if peer.leaving else not osd.weight
    membership, metrics = Membership.OUTSIDE if outside else Membership.JOINED, {"osd_id": osd.id}
    if peer.name in readings.assumed_down:
        return Report(Health.RECOVERING, f"osd.{osd.id} is not up yet", membership=membership, metrics=metrics)
    return Report(Health.SERVING, role="osd", membership=membership, metrics=metrics)


def _trouble(maps: Maps) -> str | None:
    for check in sorted(maps.checks, key=lambda check: not check.error):
        if check.error or check.code in _TROUBLES:
            return f"{_TROUBLES.get(check.code, 'Ceph reports an error')} ({check.code})"
    return None


def _unlisted(readings: Readings) -> str | None:
    for osd in readings.unlisted:
        return f"osd.{osd.id} on {osd.host or 'some node'} is on no listed device; list that again, to use or remove it"
    return None


def _upkeep(maps: Maps, *, dashboard: bool, login: str | None) -> str | None:
    if all(daemon.state != "active" for daemon in maps.managers.values()):
        return None
    if dashboard != ("dashboard" in maps.modules):
        return f"the dashboard is turned {'on' if dashboard else 'off'}"
    return "the dashboard gets the cluster's login" if dashboard and maps.notes.get(LOGIN_NOTE) != login else None


def _facts(maps: Maps) -> dict[str, str]:
    """What is used is given in whole percent, so that an idle cluster's status stands still."""
    checks = f" ({', '.join(check.code for check in maps.checks)})" if maps.checks else ""
    used = f", {maps.used_bytes / maps.total_bytes:.0%} used" if maps.total_bytes else ""
    return {
        "Health": maps.health + checks,
        "Version": ", ".join(maps.versions),
        "Capacity": f"{maps.total_bytes / 2**30:,.0f} GiB{used}",
    }


def can_stop(survey: CephSurvey, member: MemberStatus, others: Sequence[MemberStatus]) -> Verdict:
    readings, peers = survey.readings, [other for other in others if other.pool == member.pool]
    no_rebuild = _no_rebuild(readings.maps, member, peers)
    if (maps := readings.maps) is None:
        return Verdict(blockers=[f"Ceph cannot be asked: {readings.silence}"], no_rebuild=no_rebuild)
    down = [f"{peer.name} is not serving" for peer in peers if not peer.serving]
    if not peers or (member.pool == MON and len(maps.monitors) == 2 and not down):
        verdict = Verdict(warnings=[_ALONE[member.pool]])
    elif member.pool in (MGR, RGW):
        verdict = Verdict(blockers=down if len(down) == len(peers) else [])
    else:
        verdict = Verdict(blockers=_ceph_objects(readings, maps, member, peers))
    drain = {OSD: _no_room(maps, survey.leaving or [o for n, o in readings.osds.items() if n == member.name])}
    if member.pool == MDS and not peers and maps.filesystems:
        drain[MDS] = [f"the file system {next(iter(maps.filesystems))} needs a metadata server"]
    return verdict.model_copy(update={"no_rebuild": no_rebuild, "drain_blockers": drain.get(member.pool)})


def _no_rebuild(maps: Maps | None, member: MemberStatus, peers: Sequence[MemberStatus]) -> str | None:
    if member.pool == OSD:
        return "take its device off the list, and add it again once it is wiped"
    if member.pool == MON and (maps is None or 2 * sum(peer.serving for peer in peers) <= len(maps.monitors)):
        return "an empty monitor gets its store from a quorum, and the others are none without it"
    return None


def _ceph_objects(readings: Readings, maps: Maps, member: MemberStatus, peers: Sequence[MemberStatus]) -> list[str]:
    """Ceph's own `ok-to-stop`, unless it counted on a member whose pod is going or not ready."""
    counted = {MON: maps.quorum, MDS: maps.metadata_servers, OSD: readings.osds.keys() - readings.assumed_down}
    known = {MON: maps.monitors, MDS: maps.metadata_servers, OSD: readings.osds}
    down = [peer.name for peer in peers if not peer.serving]
    if member.name not in known[member.pool]:
        return []
    if unnoticed := [name for name in down if name in counted[member.pool]]:
        return [f"{name} is not serving, and Ceph still counts on it" for name in unnoticed]
    if (allowed := readings.may_stop.get(member.name)) is None:
        return ["Ceph does not answer ok-to-stop now"]
    while_down = f", while {', '.join(down)} is not serving" if down else ""
    return [] if allowed else [f"Ceph refuses: {_REFUSALS[member.pool]}{while_down}"]


def _no_room(maps: Maps, going: Sequence[Osd]) -> list[str]:
    """Ceph would begin such a move, and never finish it."""
    for pool in maps.pools.values():
        left = maps.domains(pool.failure_domain, without=going)
        if pool.failure_domain in ("host", "osd") and left < pool.size:
            places = "nodes" if pool.failure_domain == "host" else "devices"
            return [
                f"the pool {pool.name} keeps copies on {pool.size} {places}, and {left} would be left; add one first"
            ]
    if any(_overflows(maps, going, pool) for pool in maps.pools.values()):
        return [f"other devices would be more than {FULLEST:.0%} full; add one first"]
    return []


def _overflows(maps: Maps, going: Sequence[Osd], pool: Pool) -> bool:
    """Were all data kept like this pool's. One place takes no more than one copy, however much room it has."""
    room = Counter[str | int | None]()
    for osd in maps.osds.values():
        if osd.is_in and osd not in going:
            room[osd.place(pool.failure_domain)] += int(FULLEST * osd.weight * 2**40)
    one_copy = math.ceil(maps.used_bytes / pool.size)
    return sum(min(each, one_copy) for each in room.values()) < maps.used_bytes
