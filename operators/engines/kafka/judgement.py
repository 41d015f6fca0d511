"""What the readings mean: who serves, and whom Kafka relies on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from operators.engines.kafka import nodes
from operators.engines.kafka.definition import LEVEL_NAMES, METADATA_LEVELS
from operators.engines.kafka.layout import Layout, Partition, Quorum, some
from operators.engines.kafka.nodes import BROKER
from operators.engines.kafka.readings import Node
from operators.runtime.contract import Peer, Report, Survey
from platform_core.resources.status import Floor, Health, Membership


@dataclass(frozen=True)
class Seen:
    """One look at a cluster, by node id."""

    peers: Mapping[int, Peer]
    voting: frozenset[int]
    """The peers that are meant to vote."""
    answers: Mapping[int, Node] = field(default_factory=dict)
    quorum: Quorum | None = None
    layout: Layout | None = None

    @property
    def metadata_level(self) -> int | None:
        return max(filter(None, (node.metadata_level for node in self.answers.values())), default=None)

    @property
    def highest_level(self) -> int:
        """That every node can read."""
        return min((node.highest_level for node in self.answers.values()), default=0)


@dataclass(frozen=True, kw_only=True)
class KafkaSurvey(Survey):
    seen: Seen
    misled: Sequence[Partition] = ()
    """Those whose preferred leader could lead, and does not."""


def survey(cluster: str, seen: Seen, *, abandoned_moves: bool = False) -> KafkaSurvey:
    reports = {peer.name: _report(seen, id_) for id_, peer in seen.peers.items()}
    serving = {id_ for id_, peer in seen.peers.items() if reports[peer.name].health is Health.SERVING}
    misled = [
        each
        for each in (seen.layout.partitions if seen.layout else ())
        if not each.moving and each.leader != each.replicas[0] and each.replicas[0] in each.in_sync & serving
    ]
    upkeep = "partitions go back to their preferred leaders" if misled else None
    if abandoned_moves and seen.layout:
        upkeep = "what is left of the moves is cancelled, and their throttles are lifted"
    level = seen.metadata_level
    return KafkaSurvey(
        reports=reports,
        strangers=_strangers(cluster, seen),
        upkeep=upkeep,
        facts=_facts(seen, level) if level and len(seen.answers) == len(seen.peers) else None,
        barred_versions=_barred(level) if level else None,
        floors=_floors(seen.layout) if seen.layout else None,
        seen=seen,
        misled=misled,
    )


def level_name(level: int) -> str:
    return LEVEL_NAMES.get(level, f"level {level}")


def _report(seen: Seen, id_: int) -> Report:
    quorum, broker, membership = seen.quorum, seen.peers[id_].pool == BROKER, _membership(seen, id_)
    leads = quorum is not None and quorum.leader == id_
    if id_ not in seen.answers:
        message = "it does not answer; it may be recovering its logs, or waiting for the controllers"
        return Report(message=message, role="active-controller" if leads else None, leader=leads, membership=membership)
    if quorum is None:
        return Report(Health.RECOVERING, "there is no active controller")
    if not quorum.caught_up(id_):
        return Report(Health.RECOVERING, "it is catching up with the cluster's metadata", membership=membership)

    duties = ["broker"] * broker + ["controller"] * (id_ in seen.voting)
    trouble = _broker_trouble(seen.layout, id_) if broker else None
    if id_ in seen.voting and not quorum.votes(id_):
        trouble = trouble or "it follows the controllers, but has no vote"
    return Report(
        health=Health.RECOVERING if trouble else Health.SERVING,
        message=trouble or "",
        role="active-controller" if leads else "-".join(duties),
        leader=leads,
        membership=membership,
        metrics=_counts(seen.layout, id_) if broker and seen.layout else {},
    )


def _broker_trouble(layout: Layout | None, id_: int) -> str | None:
    if layout is None:
        return "no broker can describe the partitions"
    if id_ not in layout.brokers or layout.brokers[id_].fenced:
        return "the controllers have fenced it"
    # It cannot catch up on a partition that has no leader, and waiting for that would hold up the repair.
    if any(id_ in each.lagging and each.leader is not None for each in layout.on(id_)):
        return "its replicas are catching up"
    return None


def _membership(seen: Seen, id_: int) -> Membership:
    """One that stays is Outside until it has all that it should. One that leaves is Joined until it has nothing."""
    peer = seen.peers[id_]
    if seen.quorum is None or (peer.pool == BROKER and seen.layout is None):
        return Membership.UNKNOWN
    if peer.leaving:
        joined = id_ in seen.quorum.voters or bool(seen.layout and seen.layout.on(id_))
    else:
        joined = id_ not in seen.voting or seen.quorum.votes(id_)
    return Membership.JOINED if joined else Membership.OUTSIDE


def _counts(layout: Layout, id_: int) -> dict[str, float]:
    led = [each for each in layout.on(id_) if each.leader == id_]
    return {
        "partitions": len(layout.on(id_)),
        "partitions_led": len(led),
        "under_replicated": sum(bool(each.lagging) for each in led),
    }


def _strangers(cluster: str, seen: Seen) -> list[str]:
    """A broker that is still shutting down needs its registration to do that cleanly."""
    if seen.quorum is None or seen.layout is None:
        return []
    known = {id_ for id_, broker in seen.layout.brokers.items() if broker.fenced} | seen.quorum.voters.keys()
    gone = known - seen.peers.keys() - _stranded(seen).keys()
    return list(filter(None, (nodes.member_name(cluster, id_) for id_ in sorted(gone))))


def _stranded(seen: Seen) -> dict[int, Sequence[Partition]]:
    """Brokers that are gone, and hold only what cannot move. Trying to forget them would hold all other work up."""
    if (layout := seen.layout) is None:
        return {}
    brokers = {id_ for id_, peer in seen.peers.items() if peer.pool == BROKER}
    return {
        id_: held
        for id_ in sorted(layout.brokers.keys() - brokers)
        if (held := layout.on(id_))
        and not any(each.moving or (each.leader is not None and brokers - set(each.replicas)) for each in held)
    }


def _facts(seen: Seen, level: int) -> dict[str, str]:
    further = f"; it can be raised to {level_name(seen.highest_level)}" if seen.highest_level > level else ""
    facts = {"Metadata version": level_name(level) + further}
    if stranded := _stranded(seen):
        held = some(each.name for partitions in stranded.values() for each in partitions)
        facts["Left on removed brokers"] = f"{held}; scale to {max(stranded) + 1}, or delete these topics"
    return facts


def _barred(level: int) -> dict[str, str]:
    reason = f"its metadata version is {level_name(level)}, which cannot be lowered"
    return {version: reason for version, highest in METADATA_LEVELS.items() if highest < level}


def _floors(layout: Layout) -> dict[str, Floor]:
    most = max((each.factor for each in layout.partitions), default=0)
    widest = some(each.topic for each in layout.partitions if each.factor == most)
    reason = f"the partitions of {widest} have {most} replicas, and need as many brokers"
    return {BROKER: Floor(replicas=most, reason=reason)} if most > 1 else {}
