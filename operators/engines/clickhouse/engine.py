"""ClickHouse's side of the engine contract."""

import asyncio
from collections.abc import Mapping, Sequence
from http import HTTPStatus
from pathlib import Path

import aiohttp

from operators.engines.clickhouse import judgement, sql
from operators.engines.clickhouse.definition import DEFINITION, HTTP_PORT, INTERSERVER_PORT, METRICS_PORT, NATIVE_PORT
from operators.engines.clickhouse.judgement import CURRENT_SECONDS, ClickHouseSurvey
from operators.engines.clickhouse.readings import read_server
from operators.engines.clickhouse.schema import Schema
from operators.engines.clickhouse.spec import ClickHouseSpec
from operators.images.recipes import BASE, Recipe
from operators.runtime import znodes
from operators.runtime.contract import (
    ASK_SECONDS,
    DONE,
    METRICS_SIDECAR,
    Context,
    Credentials,
    Engine,
    EngineError,
    Peer,
    PodShape,
    Progress,
    Sidecar,
)
from platform_core.resources.cluster import wanted_sizes
from platform_core.resources.status import MemberStatus, Verdict

_LISTED = "listed"
_NEW_LIST = "the new remote_servers"


class ClickHouseEngine(Engine[ClickHouseSurvey]):
    definition = DEFINITION
    spec_model = ClickHouseSpec
    username = "default"
    quickest_poll_seconds = 0.5
    alerts = Path(__file__).parent / "alerts.yaml"

    def recipe(self, version: str) -> Recipe:
        return Recipe("clickhouse", version, Path(__file__).parent / "image", base=BASE)

    def pod(self, pool: str) -> PodShape:
        return PodShape(
            ports={"http": HTTP_PORT, "native": NATIVE_PORT, "interserver": INTERSERVER_PORT},
            service_ports={"native": NATIVE_PORT},
            sidecars=[Sidecar(METRICS_SIDECAR, memory="48Mi", ports={"metrics": METRICS_PORT})],
            pre_stop=["/script/engine/leave"],
        )

    def uri(self, host: str, credentials: Credentials) -> str:
        return f"http://{host}:{HTTP_PORT}"

    def topology(self, context: Context, sizes: Mapping[str, int]) -> Mapping[str, str]:
        return {
            "clickhouse.replicasPerShard": str(_per_shard(context)),
            "clickhouse.listed": str(_listed(context)),
            "clickhouse.settled": str(_LISTED in context.cluster.status.engine_state).lower(),
        }

    async def observe(self, context: Context) -> ClickHouseSurvey:
        peers = context.reachable
        answers = await asyncio.gather(*(read_server(peer, context.credentials) for peer in peers))
        servers = {peer.name: server for peer, server in zip(peers, answers, strict=True) if server}
        sizes = {"per_shard": _per_shard(context), "listed": _listed(context), "wanted": _wanted(context)}
        return judgement.survey(context.peers, servers, **sizes)

    def can_stop(self, survey: ClickHouseSurvey, member: MemberStatus, others: Sequence[MemberStatus]) -> Verdict:
        return judgement.can_stop(survey, member, others)

    async def bootstrap(self, context: Context, survey: ClickHouseSurvey) -> Progress:
        """All founders at once, so that no client makes a table which one of them would lack."""
        if len(survey.servers) < len(context.peers):
            return Progress(done=False)
        for peer in context.peers:
            await _mark(context, peer)
        return Progress(done=True, remember={_LISTED: str(survey.listed)})

    async def after_rollout(self, context: Context, survey: ClickHouseSurvey) -> Progress:
        """Adopted volumes have no bootstrap. Once they all serve, the list no longer follows the spec by itself."""
        return Progress(done=True, remember={_LISTED: str(survey.listed)})

    async def upkeep(self, context: Context, survey: ClickHouseSurvey) -> Progress:
        if survey.to_list != survey.listed:
            return Progress(done=False, remember={_LISTED: str(survey.to_list)})
        return await context.awaiting(_NEW_LIST, survey.lagging)

    async def join(self, context: Context, survey: ClickHouseSurvey, member: Peer) -> Progress:
        shard = survey.shard(member.ordinal)
        joined = [
            peer for peer in context.reachable if peer.name in survey.servers and survey.servers[peer.name].joined
        ]
        twins = [peer for peer in joined if survey.shard(peer.ordinal) == shard]
        had_data = (shard - 1) * survey.per_shard < survey.listed
        if not (donor := next(iter(twins if had_data else joined), None)):
            raise EngineError(
                f"{member.name} is empty, and no replica of shard {shard} that has the data is up; bring one back,"
                f" or go on without that data by making the tables and then the database {sql.MARK} there"
            )
        complete = await Schema(context, member).complete_from(Schema(context, donor), twin=had_data)
        server = await read_server(member, context.credentials)
        if not complete or server is None or server.read_only or server.lag_seconds > CURRENT_SECONDS:
            return Progress(done=False, message=f"{member.name} is fetching the data of shard {shard}")
        await _mark(context, member)
        return DONE

    async def drain(self, context: Context, survey: ClickHouseSurvey, member: Peer) -> Progress:
        """Rows stop coming, those under way arrive, and only then is the shard found to be empty."""
        shard = survey.shard(member.ordinal)
        if survey.listed > (staying := (shard - 1) * survey.per_shard):
            return Progress(done=False, remember={_LISTED: str(staying)})
        if survey.lagging:
            return await context.awaiting(_NEW_LIST, survey.lagging)
        for peer in context.peers:
            if peer.name not in survey.servers:
                return Progress(done=False, message=f"{peer.name} is down, and may hold rows for shard {shard}")
            if int(await context.run(peer.name, "/script/engine/backlog", timeout=20)):
                return Progress(done=False, message=f"{peer.name} has yet to pass on rows of a Distributed table")
        now = [await read_server(peer, context.credentials) for peer in context.peers]
        if None in now or not judgement.is_spare(list(filter(None, now)), staying):
            return Progress(done=False, message=f"shard {shard} has rows that the others have not")
        await Schema(context, member).clear()
        return DONE

    async def set_password(self, context: Context, survey: ClickHouseSurvey) -> Progress:
        peers = context.reachable
        admitted = await asyncio.gather(*(_admits(peer, context.credentials) for peer in peers))
        return await context.awaiting(
            "the new password", [peer.name for peer, yes in zip(peers, admitted, strict=True) if not yes]
        )

    async def finalize(self, context: Context) -> Progress:
        return await znodes.finalize(context)


def _per_shard(context: Context) -> int:
    spec = context.cluster.spec
    return (spec if isinstance(spec, ClickHouseSpec) else ClickHouseSpec()).replicas_per_shard


def _wanted(context: Context) -> int:
    return wanted_sizes(context.catalog, context.cluster)[DEFINITION.main_pool.name]


def _listed(context: Context) -> int:
    """At first all, so that with adopted volumes a query fails until every shard is back, and never omits one."""
    return int(context.cluster.status.engine_state.get(_LISTED) or _wanted(context))


async def _mark(context: Context, peer: Peer) -> None:
    await Schema(context, peer).run(f"CREATE DATABASE IF NOT EXISTS {sql.MARK}")


async def _admits(peer: Peer, credentials: Credentials) -> bool:
    """A user who may not connect from here is refused too, but with another code, and before the password is read."""
    login = aiohttp.BasicAuth(credentials.username, credentials.password)
    try:
        async with (
            aiohttp.ClientSession(auth=login, timeout=aiohttp.ClientTimeout(total=ASK_SECONDS)) as session,
            session.post(peer.url(HTTP_PORT), data=b"SELECT 1") as answer,
        ):
            return answer.status == HTTPStatus.OK or "Code: 195" in await answer.text(errors="replace")
    except (aiohttp.ClientError, TimeoutError):
        return False
