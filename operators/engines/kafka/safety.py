"""May a node stop? A controller answers for the quorum, and a broker for every partition that it holds."""

from collections.abc import Sequence, Set

from operators.engines.kafka.judgement import Seen
from operators.engines.kafka.layout import Layout, Quorum, some
from operators.engines.kafka.nodes import BROKER, node_id
from platform_core.resources.status import MemberStatus, Verdict


def can_stop(seen: Seen, member: MemberStatus, others: Sequence[MemberStatus]) -> Verdict:
    if not others:
        return Verdict(warnings=["it is the only member, so Kafka is down until it is back"])
    if seen.quorum is None:
        return Verdict(blockers=["there is no active controller"])
    id_ = node_id(member.pool, member.ordinal)
    by_id = {node_id(other.pool, other.ordinal): other for other in others}
    down = {other_id: other.name for other_id, other in by_id.items() if not other.serving}
    up = by_id.keys() - down.keys()

    verdicts = [_for_the_quorum(seen.quorum, len(seen.voting), id_, up)]
    if member.pool == BROKER:
        lost = member.pod is not None and member.pod.node_lost
        unknown = Verdict(blockers=["no broker can describe the partitions"])
        verdicts.append(_for_the_partitions(seen.layout, id_, up, lost) if seen.layout else unknown)
    cause = f"with {some(down.values())} not serving, " if down else ""
    return Verdict(
        blockers=[cause + blocker for verdict in verdicts for blocker in verdict.blockers],
        # Moving partitions away only adds copies, and is how a dead broker's are made good.
        drain_blockers=[cause + blocker for blocker in verdicts[0].blockers],
        warnings=[warning for verdict in verdicts for warning in verdict.warnings],
        no_rebuild=next(filter(None, (verdict.no_rebuild for verdict in verdicts)), None),
    )


def _for_the_quorum(quorum: Quorum, meant: int, id_: int, up: Set[int]) -> Verdict:
    """There are fewer voters than are `meant` while one with a new volume is being replaced."""
    if not quorum.votes(id_):
        return Verdict()
    voters = len(quorum.voters)
    left = sum(quorum.votes(other) and quorum.caught_up(other) for other in up)
    if max(voters, meant) < 3 and left == voters - 1:
        return Verdict(
            warnings=[f"a quorum of {voters} needs every voter, so there is no controller until it is back"],
            no_rebuild=f"a quorum of {voters} could never form again without this member's data; scale to 3 first",
        )
    if left <= voters // 2:
        short = f"{left} of {voters} voters would be left; a quorum needs {voters // 2 + 1}"
        return Verdict(blockers=[short], no_rebuild=f"{short}, and could not give this member its vote back")
    return Verdict()


def _for_the_partitions(layout: Layout, id_: int, up: Set[int], lost: bool) -> Verdict:
    """What only a broker on a `lost` node ever held can be given up by force. Otherwise it could never be replaced."""
    under, at, last, gone, hopeless, only_copy = (list[str]() for _ in range(6))
    for partition in layout.on(id_):
        # Kafka keeps a dead broker in sync until its session ends. The runtime knows sooner.
        left, takes_part = len(partition.in_sync & up), id_ in partition.in_sync
        if not left and (takes_part or id_ not in partition.adding):
            (gone if lost and partition.factor == 1 else only_copy).append(partition.name)
        if partition.factor <= partition.minimum:
            hopeless.append(partition.topic)
            if takes_part and not left and partition.factor > 1:
                last.append(partition.name)
        elif left < partition.minimum:
            (at if left + takes_part == partition.minimum else under).append(partition.name)

    blockers = {
        "are under min.insync.replicas": under,
        "would fall under min.insync.replicas": at,
        "would have no replica in sync": last,
        "have no other replica, and would be lost with its volume": gone,
    }
    warning = f"{some(hopeless)}: no more replicas than min.insync.replicas, so writes stop while it is down"
    return Verdict(
        blockers=[f"these partitions {state}: {some(names)}" for state, names in blockers.items() if names],
        warnings=[warning] if hopeless else [],
        no_rebuild=f"no other serving broker is in sync for {some(only_copy)}" if only_copy else None,
    )
