"""A cluster's own corner of the ZooKeeper that it runs on. Only engines that have that dependency import this."""

import asyncio
from contextlib import suppress

from kazoo.client import KazooClient
from kazoo.exceptions import KazooException, NoNodeError, NotEmptyError
from kazoo.handlers.threading import KazooTimeoutError

from operators.runtime.contract import DONE, Context, EngineError, Progress
from platform_core.resources.placeholders import topology_values
from platform_core.resources.spec import DeletionPolicy
from platform_core.tenure import require_tenure

ADDRESS = "@@{dependency.zookeeper.host}:@@{dependency.zookeeper.port}"
ROOT = "/moorage-@@{cluster.name}-@@{cluster.lineage}"
"""As an engine's files name them."""

_CONNECT_SECONDS = 5


def root(context: Context) -> str:
    return f"/moorage-{context.cluster.name}-{context.credentials.lineage}"


async def remove(context: Context, path: str, *, in_use: bool = False) -> None:
    """With all below it, but for what is written again if it is `in_use`. The path is under the cluster's root."""
    values = topology_values(context.catalog, context.cluster, {})
    client = KazooClient(f"{values['dependency.zookeeper.host']}:{values['dependency.zookeeper.port']}")

    def run() -> None:
        try:
            client.start(timeout=_CONNECT_SECONDS)
            require_tenure(EngineError)  # No cancellation reaches this thread.
            _delete(client, root(context) + path, (NoNodeError, NotEmptyError) if in_use else (NoNodeError,))
        finally:
            client.stop()
            client.close()

    try:
        await asyncio.to_thread(run)
    except (KazooException, KazooTimeoutError) as error:
        raise EngineError(f"cannot remove {root(context)}{path} from ZooKeeper: {error!r}") from error


def _delete(client: KazooClient, path: str, passing_over: tuple[type[KazooException], ...]) -> None:
    with suppress(*passing_over):
        for child in client.get_children(path):
            _delete(client, f"{path}/{child}", passing_over)
        client.delete(path)


async def finalize(context: Context) -> Progress:
    """Volumes that are kept need their state. The members still run, and take part in their election again at once."""
    cluster = context.cluster
    kept = cluster.spec.deletion_policy is DeletionPolicy.RETAIN and any(pool.volumes for pool in context.catalog.pools)
    if kept or not cluster.status.members:
        return DONE
    try:
        await remove(context, "", in_use=True)
    except EngineError as error:
        return Progress(done=False, message=str(error))
    return DONE
