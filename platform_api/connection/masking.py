"""An engine that rejects a line of its config tends to log it, with the passwords filled in."""

import asyncio
import base64
from collections.abc import AsyncIterator, Collection

from platform_agent.configini.placeholders import FILTERS
from platform_core.config.checks import MASK
from platform_core.kube.client import KubeClient
from platform_core.kube.kinds import SECRET
from platform_core.resources import names


async def passwords_of(kube: KubeClient, project: str, cluster: str) -> set[bytes]:
    """The clients' and the members' own, in each spelling that a placeholder can give them."""
    keys = {names.credentials_secret(cluster): "password", names.internal_secret(cluster): "internalPassword"}
    found = await asyncio.gather(*(kube.find(SECRET, project, name) for name in keys))
    encoded = [(secret or {}).get("data", {}).get(key, "") for secret, key in zip(found, keys.values(), strict=True)]
    values = [base64.b64decode(each).decode(errors="replace") for each in encoded]
    return {spell(value).strip('"').encode() for value in values for spell in (str, *FILTERS.values())} - {b""}


async def masked(chunks: AsyncIterator[bytes], passwords: Collection[bytes]) -> AsyncIterator[bytes]:
    """A chunk may end inside a password, so an end that could begin one waits for the next."""
    longest_first, held = sorted(passwords, key=len, reverse=True), b""
    async for chunk in chunks:
        text = held + chunk
        for password in longest_first:
            text = text.replace(password, MASK.encode())
        begun = (size for each in passwords for size in range(1, len(each)) if text.endswith(each[:size]))
        cut = len(text) - max(begun, default=0)
        held = text[cut:]
        yield text[:cut]
    yield held
