"""The gate in front of an engine's web pages, which have no login of their own. It is in the image `recipes.WEB`."""

import asyncio
from http import HTTPStatus

import aiohttp

from operators.runtime.contract import ASK_SECONDS, Context, Credentials, Peer, Progress, Sidecar

PORT = 8480
OPERATOR = "moorage-operator"
"""The gate admits this user too, with the internal password."""

GATE = Sidecar("web", memory="32Mi", ports={"web": PORT})
"""The hook `web` runs `web-gate` with the port of the engine's pages."""


def session(credentials: Credentials, seconds: float = ASK_SECONDS) -> aiohttp.ClientSession:
    """One that the gates let through."""
    login = aiohttp.BasicAuth(OPERATOR, credentials.internal_password)
    return aiohttp.ClientSession(auth=login, timeout=aiohttp.ClientTimeout(total=seconds))


async def take_password(context: Context, pool: str) -> Progress:
    """`set_password`, where only the gates of that pool ask for it. Each takes it from the kubelet."""
    login = aiohttp.BasicAuth(context.credentials.username, context.credentials.password)

    async def lags(asking: aiohttp.ClientSession, peer: Peer) -> bool:
        try:
            async with asking.head(peer.url(PORT), auth=login, allow_redirects=False) as answer:
                return answer.status == HTTPStatus.UNAUTHORIZED
        except (aiohttp.ClientError, TimeoutError):
            return True

    running = [peer for peer in context.reachable if peer.pool == pool]
    async with session(context.credentials) as asking:
        lagging = await asyncio.gather(*(lags(asking, peer) for peer in running))
    return await context.awaiting(
        "the new password", [p.name for p, late in zip(running, lagging, strict=True) if late]
    )
