"""What the readings mean.

No block goes missing in a planned stop, because a DataNode first enters HDFS's maintenance state, which the active
NameNode grants only once each of its blocks has a copy on another. That holds only while the NameNode counts no copy
that is not there. So while it believes in a DataNode that is down, no other may stop.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from operators.engines.hdfs.addresses import DATANODE, JOURNALNODE, NAMENODE
from operators.engines.hdfs.readings import AdminState, DataNode, JournalNode, NameNode
from operators.runtime.contract import Peer, Report, Survey
from platform_core.resources.status import Floor, Health, Membership, MemberStatus, Verdict

SILENT_SECONDS = 30
"""After so long, HDFS itself calls a DataNode stale."""

RECALL = "DataNodes that are back return to service"
ROLL = "a new segment of the journal begins, which takes in a JournalNode that is back"

MAINTENANCE = (AdminState.ENTERING_MAINTENANCE, AdminState.IN_MAINTENANCE)
DECOMMISSION = (AdminState.DECOMMISSIONING, AdminState.DECOMMISSIONED)

_NO_ACTIVE = "no NameNode is active"
_MISSING = "some blocks have no copy that can be read"


@dataclass(frozen=True, kw_only=True)
class HdfsSurvey(Survey):
    active: Peer | None = None
    namenodes: Mapping[str, NameNode] = field(default_factory=dict)
    excused: Sequence[DataNode] = ()
    """Those that are out of service, and are to stay so."""

    @property
    def truth(self) -> NameNode | None:
        return self.namenodes[self.active.name] if self.active else None

    def datanode(self, member: str) -> DataNode | None:
        return _known(self.truth, member)


def survey(
    peers: Sequence[Peer],
    namenodes: Mapping[str, NameNode],
    journalnodes: Mapping[str, JournalNode],
    cordoned: Collection[str] = (),
) -> HdfsSurvey:
    # One that was cut off goes on calling itself active until it next writes.
    claimants = [peer for peer in peers if peer.name in namenodes and namenodes[peer.name].state == "active"]
    active = max(claimants, key=lambda peer: namenodes[peer.name].transaction, default=None)
    truth = namenodes[active.name] if active else None
    reports = {}
    for peer in peers:
        if peer.pool == DATANODE:
            reports[peer.name] = _datanode(peer, truth, next(iter(namenodes.values()), None))
        elif peer.name in namenodes:
            reports[peer.name] = _namenode(namenodes[peer.name], leads=peer is active)
        elif peer.name in journalnodes:
            reports[peer.name] = _journalnode(peer, journalnodes[peer.name], truth)
        else:
            reports[peer.name] = Report(membership=Membership.JOINED)
    if truth is None:
        trouble = f"{_NO_ACTIVE}; the NameNodes need their ZooKeeper to elect one"
        return HdfsSurvey(reports=reports, namenodes=namenodes, trouble=trouble if len(namenodes) > 1 else None)

    excused = [node for node in truth.datanodes if _stays_excused(node, peers, cordoned)]
    out = {
        node.address
        for each in namenodes.values()
        for node in each.datanodes
        if node.state is not AdminState.IN_SERVICE
    }
    behind = any(reports[name].health is Health.RECOVERING for name in journalnodes) and not truth.safe_mode
    copies = f"files are to have {truth.replication} copies, each on a DataNode of its own; lower dfs.replication first"
    return HdfsSurvey(
        reports=reports,
        active=active,
        namenodes=namenodes,
        excused=excused,
        upkeep=ROLL if behind else RECALL if out - {node.address for node in excused} else None,
        trouble=f"{_MISSING}; `hdfs fsck / -list-corruptfileblocks` names their files"
        if truth.missing_blocks
        else None,
        floors={DATANODE: Floor(replicas=truth.replication, reason=copies)},
    )


def _known(namenode: NameNode | None, member: str) -> DataNode | None:
    """The live one, if an earlier one of that name is dead."""
    return next((node for node in namenode.datanodes if node.member == member), None) if namenode else None


def _in_touch(peer: Peer, node: DataNode | None) -> bool:
    return bool(
        node
        and node.live
        and node.has_storage
        and node.address == peer.address
        and node.silent_seconds < SILENT_SECONDS
    )


def _stays_excused(node: DataNode, peers: Sequence[Peer], cordoned: Collection[str]) -> bool:
    peer = next((peer for peer in peers if peer.name == node.member), None)
    if any(other.address == node.address and other is not peer for other in peers):
        return False  # NameNodes are told by address, and that has gone to another pod.
    if node.state in DECOMMISSION:
        return peer is None or peer.leaving
    if node.state in MAINTENANCE and peer:
        # One that is dead while its member runs is what the member was before its volume was replaced.
        return (node.live or peer.address is None) and (peer.name in cordoned or not _in_touch(peer, node))
    return False


def _namenode(namenode: NameNode, *, leads: bool) -> Report:
    if namenode.state != "standby" and not leads:
        return Report(Health.RECOVERING, "it is changing its role", membership=Membership.JOINED)
    metrics = {"files": namenode.files, "blocks": namenode.blocks, "transaction": namenode.transaction}
    metrics |= {"short_blocks": namenode.short_blocks, "missing_blocks": namenode.missing_blocks} if leads else {}
    waits = ""
    if namenode.safe_mode:
        waits = "it is in safe mode, until the DataNodes have reported their blocks or a person lets it leave"
    elif not namenode.has_controller:
        waits = "its failover controller is starting, or waits for ZooKeeper"
    health, role = Health.RECOVERING if waits else Health.SERVING, "primary" if leads else "replica"
    return Report(health, waits, role, leads, Membership.JOINED, metrics)


def _journalnode(peer: Peer, journalnode: JournalNode, truth: NameNode | None) -> Report:
    behind = truth is not None and (not journalnode.written or peer.ordinal in truth.journals_behind)
    return Report(
        health=Health.RECOVERING if behind else Health.SERVING,
        message="the active NameNode does not write to it yet" if behind else "",
        role=JOURNALNODE,
        membership=Membership.JOINED,
        metrics={"transaction": journalnode.transaction},
    )


def _datanode(peer: Peer, truth: NameNode | None, standby: NameNode | None) -> Report:
    node = _known(truth or standby, peer.name)
    membership = Membership.UNKNOWN
    if truth and not truth.safe_mode:
        # A dead one is decommissioned at once, whatever it held.
        unused = node is None or node.state is AdminState.DECOMMISSIONED
        needed = truth.missing_blocks > 0 and not (node and node.live)
        membership = Membership.OUTSIDE if unused and not needed else Membership.JOINED
    if node is None or not _in_touch(peer, node):
        waits = "it has not registered with the active NameNode" if truth or standby else "it waits for a NameNode"
        return Report(Health.RECOVERING, waits, membership=membership)
    if node.state in DECOMMISSION and not peer.leaving:
        return Report(Health.RECOVERING, "it is returning to service", DATANODE, membership=membership)
    return Report(Health.SERVING, role=DATANODE, membership=membership, metrics=node.metrics)


def can_stop(seen: HdfsSurvey, member: MemberStatus, others: Sequence[MemberStatus]) -> Verdict:
    if member.pool == DATANODE:
        return _datanode_can_stop(seen, member, [other for other in others if other.pool == DATANODE])
    down = {
        pool: [other.name for other in others if other.pool == pool and not other.serving]
        for pool in (NAMENODE, JOURNALNODE)
    }
    if peers := ", ".join(down[member.pool]):
        left = "no NameNode would be left" if member.pool == NAMENODE else "the journal would lose its quorum"
        return Verdict(blockers=[f"with {peers} down, {left}"])
    if seen.truth is None and (member.pool == JOURNALNODE or len(down[JOURNALNODE]) > 1):
        return Verdict(blockers=[_NO_ACTIVE])
    if member.leader:
        standby = next((each for name, each in seen.namenodes.items() if name != member.name), None)
        serving = (other.name for other in others if other.pool == DATANODE and other.serving)
        if unheard := [name for name in serving if not ((node := _known(standby, name)) and node.live)]:
            return Verdict(blockers=[f"the standby has not heard from {', '.join(unheard)}"])
    return Verdict()


def _datanode_can_stop(seen: HdfsSurvey, member: MemberStatus, others: Sequence[MemberStatus]) -> Verdict:
    if not others:
        only = "it is the only DataNode"
        return Verdict(warnings=[f"{only}, so no file can be read or written until it is back"], no_rebuild=only)
    if (truth := seen.truth) is None or truth.safe_mode:
        return Verdict(blockers=[_NO_ACTIVE if truth is None else "the active NameNode is in safe mode"])
    node = seen.datanode(member.name)
    if node and node.state is AdminState.DECOMMISSIONED and node.live:
        return Verdict()

    # One that is down holds the rest up until its copies have been replaced.
    unreplaced = (other for other in others if truth.short_blocks or _counts(seen.datanode(other.name)))
    down = [other.name for other in unreplaced if not other.serving]
    blockers = [f"with {', '.join(down)} down, blocks could go missing"] if down else []
    if truth.hidden_datanodes:
        blockers.append("the NameNode still counts the copies on a volume that was replaced")
    if not any(other.serving for other in others) and not blockers:
        blockers.append(f"with {', '.join(other.name for other in others)} down, no DataNode would be left")
    if not member.serving:  # It is asked before its volume is given up, and can no longer hand anything over.
        if truth.missing_blocks:
            blockers.append(f"{_MISSING}, and {member.name} may have them")
        elif node and node.state is AdminState.IN_MAINTENANCE:
            if not blockers and not all(other.serving for other in others):  # Its blocks never count as missing.
                blockers.append(f"another DataNode is down too, and {member.name} may have a block's last copy")
        elif node and node.live:
            blockers.append(f"the NameNode has yet to find out whether a block is only on {member.name}")
    if node and node.state is AdminState.DECOMMISSIONING:
        return Verdict(blockers=[*blockers, f"{member.name} is still passing its blocks on"], drain_blockers=blockers)
    relieved = node is None or node.state in (AdminState.IN_MAINTENANCE, *DECOMMISSION)
    return Verdict(blockers=blockers, duty=None if relieved else "the blocks of which it has the only copy")


def _counts(node: DataNode | None) -> bool:
    """Whether the NameNode reckons with its copies, and so makes no others."""
    return node is not None and (
        node.state in MAINTENANCE or (node.live and node.state is not AdminState.DECOMMISSIONED)
    )
