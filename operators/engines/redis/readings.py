"""Asks one member's Redis and Sentinel how they are."""

import asyncio
import hashlib
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any

from redis import RedisError
from redis.asyncio import Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from operators.engines.redis.definition import INTERNAL_USER, PORT, SENTINEL_PORT
from operators.runtime.contract import ASK_SECONDS, Context, Peer

_OUT_OF_TOUCH = {"s_down", "o_down", "disconnected"}


@dataclass(frozen=True)
class Server:
    is_primary: bool
    loading: bool
    follows: str | None
    """The member that it replicates from."""
    in_sync: bool
    offset: int
    metrics: Mapping[str, float]
    password_current: bool = True
    """Whether the default user has the Secret's password, and no other."""
    dumping: bool = False
    """Whether `redis-cli --rdb` is reading it."""


@dataclass(frozen=True)
class Sentinel:
    """What one Sentinel believes. All names are members' names."""

    primary: str
    epoch: int
    uptime: int
    failing_over: bool
    sentinels: Mapping[str, bool]
    """The others that it knows, and whether it is in touch with each."""
    servers: Mapping[str, bool]
    """The primary and the replicas that it knows, and whether it could rely on each as the primary."""
    password_current: bool = True
    remembers_dump: bool = False
    """A `redis-cli --rdb` that reads the primary passes for a replica on port 0, which a Sentinel never forgets."""

    def sees(self, member: str) -> bool:
        return self.sentinels.get(member, False) and self.servers.get(member, False)


@asynccontextmanager
async def connect(context: Context, peer: Peer, port: int) -> AsyncIterator[Redis]:
    client = Redis(
        host=peer.address or peer.host,
        port=port,
        username=INTERNAL_USER,
        password=context.credentials.internal_password,
        protocol=2,
        decode_responses=True,
        encoding_errors="replace",
        socket_timeout=None,  # Its own deadlines can swallow a cancellation; ours is below.
        socket_connect_timeout=None,
        driver_info=None,
        retry=Retry(NoBackoff(), 0),
    )
    try:
        async with asyncio.timeout(ASK_SECONDS):
            yield client
    finally:
        await client.aclose()


async def sentinel_command(client: Redis, *words: str) -> Any:
    return await client.execute_command("SENTINEL", *words)  # type: ignore[no-untyped-call]


async def set_password(context: Context, client: Redis) -> None:
    await _acl(client, "SETUSER", "default", "resetpass", f"#{_password_hash(context)}")


async def _password_current(context: Context, client: Redis) -> bool:
    return bool(_fields(await _acl(client, "GETUSER", "default"))["passwords"] == [_password_hash(context)])


async def _acl(client: Redis, *words: str) -> Any:
    return await client.execute_command("ACL", *words)  # type: ignore[no-untyped-call]


def _password_hash(context: Context) -> str:
    return hashlib.sha256(context.credentials.password.encode()).hexdigest()


async def read_server(context: Context, peer: Peer) -> Server | None:
    try:
        async with connect(context, peer, PORT) as client:
            info = await client.info()
            password_current = await _password_current(context, client)
    except (RedisError, OSError):
        return None
    is_primary = info["role"] == "master"
    return Server(
        is_primary=is_primary,
        loading=bool(info["loading"]),
        follows=None if is_primary else _member(info["master_host"]),
        in_sync=info.get("master_link_status") == "up" and not info["master_sync_in_progress"],
        offset=info["master_repl_offset"],
        metrics={
            "memory_bytes": info["used_memory"],
            "connections": info["connected_clients"],
            "keys": sum(space["keys"] for name, space in info.items() if name.startswith("db") and name[2:].isdigit()),
        },
        password_current=password_current,
        dumping=any(each["port"] == 0 for name, each in info.items() if name.removeprefix("slave").isdigit()),
    )


async def read_sentinel(context: Context, peer: Peer) -> Sentinel | None:
    name = context.cluster.name
    try:
        async with connect(context, peer, SENTINEL_PORT) as client:
            uptime = (await client.info("server"))["uptime_in_seconds"]
            primary = _fields(await sentinel_command(client, "MASTER", name))
            replicas = list(map(_fields, await sentinel_command(client, "REPLICAS", name)))
            sentinels = list(map(_fields, await sentinel_command(client, "SENTINELS", name)))
            password_current = await _password_current(context, client)
    except (RedisError, OSError):
        return None
    remembers_dump = any(each["port"] == "0" for each in replicas)
    # Replicas from elsewhere, such as a migration tool's, are none of our business.
    replicas = [each for each in replicas if each["ip"].partition(".")[2] == peer.host.partition(".")[2]]
    servers = {_member(each["ip"]): _in_touch(each) and _promotable(each) for each in replicas}
    return Sentinel(
        primary=_member(primary["ip"]),
        epoch=int(primary["config-epoch"]),
        uptime=uptime,
        failing_over="failover_in_progress" in primary["flags"],
        sentinels={_member(each["ip"]): _in_touch(each) for each in sentinels},
        servers=servers | {_member(primary["ip"]): _in_touch(primary)},
        password_current=password_current,
        remembers_dump=remembers_dump,
    )


def _fields(reply: list[Any]) -> dict[str, Any]:
    return dict(zip(reply[::2], reply[1::2], strict=True))


def _member(host: object) -> str:
    return str(host).partition(".")[0]


def _in_touch(instance: Mapping[str, str]) -> bool:
    return _OUT_OF_TOUCH.isdisjoint(instance["flags"].split(","))


def _promotable(replica: Mapping[str, str]) -> bool:
    return replica["master-link-status"] == "ok" and replica["slave-priority"] != "0"
