"""What the readings mean. Health is a place in a quorum, since a server answers "imok" without one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from operators.engines.zookeeper.readings import Ensemble, Server
from operators.runtime.contract import Peer, Report, Survey
from platform_core.resources import names
from platform_core.resources.status import Health, Membership, MemberStatus, Verdict


@dataclass(frozen=True, kw_only=True)
class ZooKeeperSurvey(Survey):
    leader: Peer | None = None
    ensemble: Ensemble | None = None


def server_id(ordinal: int) -> int:
    return ordinal + 1


def survey(cluster: str, peers: Sequence[Peer], servers: Mapping[str, Server]) -> ZooKeeperSurvey:
    # A leader that is cut off goes on saying so until syncLimit. Its successor has a later epoch, and so a later zxid.
    claimants = [peer for peer in peers if peer.name in servers and servers[peer.name].ensemble]
    leader = max(claimants, key=lambda peer: servers[peer.name].zxid, default=None)
    ensemble = servers[leader.name].ensemble if leader else None
    if leader is None or ensemble is None:
        return ZooKeeperSurvey(reports=dict.fromkeys(servers, Report(Health.RECOVERING, "there is no quorum")))

    reports = {
        peer.name: _report(servers.get(peer.name), servers[leader.name], server_id(peer.ordinal) in ensemble.voters)
        for peer in peers
    }
    unknown = ensemble.voters.keys() - {server_id(peer.ordinal) for peer in peers}
    strangers = [names.member_name(cluster, leader.pool, id_ - 1) for id_ in sorted(unknown)]
    return ZooKeeperSurvey(reports=reports, strangers=strangers, leader=leader, ensemble=ensemble)


def _report(server: Server | None, leader: Server, votes: bool) -> Report:
    membership = Membership.JOINED if votes else Membership.OUTSIDE
    if server is None:
        return Report(membership=membership)
    if server is not leader and server.mode not in ("follower", "observer"):
        return Report(Health.RECOVERING, "it is finding the leader, or synchronizing with it", membership=membership)
    # A follower's zxid stays in the former epoch until the first write of the new one.
    lag = (leader.zxid if leader.zxid >> 32 == server.zxid >> 32 else leader.zxid % 2**32 + server.zxid) - server.zxid
    return Report(
        health=Health.SERVING if votes else Health.RECOVERING,
        message="" if votes else "it is in sync, but no voter",
        role="leader" if server is leader else "follower",
        leader=server is leader,
        membership=membership,
        metrics={
            "zxid": server.zxid,
            "lag_transactions": max(lag, 0),
            "znodes": server.znodes,
            "connections": server.connections,
        },
    )


def can_stop(seen: ZooKeeperSurvey, member: MemberStatus, others: Sequence[MemberStatus]) -> Verdict:
    if not others:
        return Verdict(warnings=["it is the only member, so ZooKeeper is down until it is back"])
    if seen.ensemble is None:
        return Verdict(blockers=["the ensemble has no quorum"])
    voters = len(seen.ensemble.voters)
    if member.membership is Membership.OUTSIDE:
        return Verdict()

    # Both sides must agree: a follower says that it follows, and the leader counts it as in sync.
    takes_part = seen.reports[member.name].health is Health.SERVING
    left = min(sum(other.serving for other in others), seen.ensemble.synced_voters - takes_part)
    if voters < 3 and left == voters - 1:
        return Verdict(
            warnings=[f"a quorum of {voters} needs every voter, so ZooKeeper is down until it is back"],
            # An empty server does not vote, and without a quorum no reconfiguration could take it out either.
            no_rebuild=f"a quorum of {voters} could never form again without this member's data; scale to 3 first",
        )
    if left <= voters // 2:
        down = ", ".join(other.name for other in others if not other.serving and other.membership is Membership.JOINED)
        cause = f"with {down} down" if down else "as the leader counts them"
        return Verdict(blockers=[f"{cause}, {left} of {voters} voters would be left; a quorum needs {voters // 2 + 1}"])
    return Verdict()
