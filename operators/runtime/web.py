"""The gate in front of an engine's web pages, which have no login of their own. It is in the image `recipes.WEB`."""

import asyncio
from collections.abc import Iterable

import aiohttp

from operators.runtime.contract import ASK_SECONDS, DONE, Context, Peer, Progress, Sidecar

PORT = 8480
OPERATOR = "moorage-operator"
"""The gate admits this user too, with the internal password."""

GATE = Sidecar("web", memory="32Mi", ports={"web": PORT})
"""The hook `web` runs `web-gate` with the port of the engine's pages."""


async def take_password(context: Context, peers: Iterable[Peer]) -> Progress:
    """`set_password`, where only gates ask for it. Each takes it from the kubelet, so this only waits for that."""
    login = aiohttp.BasicAuth(context.credentials.username, context.credentials.password)

    async def lags(session: aiohttp.ClientSession, peer: Peer) -> bool:
        try:
            host = f"[{peer.address}]" if ":" in (peer.address or "") else peer.address
            async with session.head(f"http://{host}:{PORT}/", auth=login, allow_redirects=False) as answer:
                return answer.status == 401
        except (aiohttp.ClientError, TimeoutError):
            return True

    running = [peer for peer in peers if peer.address]
    async with aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(total=ASK_SECONDS)) as session:
        lagging = await asyncio.gather(*(lags(session, peer) for peer in running))
    behind = [peer.name for peer, late in zip(running, lagging, strict=True) if late]
    return Progress(done=False, message=f"the new password has yet to reach {', '.join(behind)}") if behind else DONE
