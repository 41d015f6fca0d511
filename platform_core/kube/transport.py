"""HTTP to the kube-apiserver: credentials, connection pools and deadlines. It knows nothing of objects."""

import asyncio
import enum
import os
import random
import ssl
import time
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import AbstractContextManager, AsyncExitStack, asynccontextmanager, contextmanager, nullcontext
from functools import partial
from pathlib import Path
from typing import Self
from urllib.request import getproxies

import aiohttp
from kubernetes_asyncio.client import Configuration
from kubernetes_asyncio.client.rest import RESTClientObject
from kubernetes_asyncio.config import ConfigException, load_incluster_config, load_kube_config
from kubernetes_asyncio.config.kube_config import KubeConfigLoader
from yarl import URL

from platform_core.kube.errors import Unavailable, from_response
from platform_core.tenure import require_tenure

Query = Sequence[tuple[str, str]]

ANY = "*/*"
CONNECT_SECONDS = 3.0
TOKEN_REFRESH_SECONDS = 60.0
THROTTLED_ATTEMPTS = 4
STARTING_SECONDS = 60.0
"""A server that refuses /readyz for longer is not starting: its roles or a proxy forbid the question."""


class Lane(enum.Enum):
    """Each lane has a connection pool of its own, so that a full one holds up no other."""

    CALLS = enum.auto()
    ELECTION = enum.auto()
    WATCHES = enum.auto()
    COMMANDS = enum.auto()
    USER_STREAMS = enum.auto()


Guard = Callable[[Lane], AbstractContextManager[object]]
"""Stands around each request until it is answered, and sees its `KubeError`."""

_CONNECTIONS = {Lane.CALLS: 64, Lane.ELECTION: 32, Lane.WATCHES: 256, Lane.COMMANDS: 32, Lane.USER_STREAMS: 512}


@contextmanager
def reaching_kubernetes() -> Iterator[None]:
    """Turns a missed deadline or a broken connection into `Unavailable`."""
    try:
        yield
    except TimeoutError as error:
        raise Unavailable(0, "Timeout", "the kube-apiserver did not answer in time") from error
    except (aiohttp.ClientError, OSError) as error:
        raise Unavailable(0, "Unreachable", f"the kube-apiserver cannot be reached: {error}") from error
    except ConfigException as error:
        raise Unavailable(0, "NoCredentials", f"the token for Kubernetes cannot be refreshed: {error}") from error


def _only_within_tenure() -> aiohttp.TraceConfig:
    """aiohttp gives these signals just before it writes to the socket, after any wait for a connection or a retry."""

    async def check(*_: object) -> None:
        require_tenure(partial(Unavailable, 0, "NotLeading"))

    trace = aiohttp.TraceConfig()
    trace.on_request_headers_sent.append(check)
    trace.on_request_chunk_sent.append(check)
    trace.freeze()
    return trace


class Transport:
    def __init__(
        self,
        configuration: Configuration,
        loader: KubeConfigLoader | None,
        sessions: dict[Lane, aiohttp.ClientSession],
        timeout: float,
        guard: Guard = nullcontext,
    ) -> None:
        self._guard = guard
        self._configuration = configuration
        self._loader = loader
        self._sessions = sessions
        self._timeout = timeout
        self._refresh_at = time.monotonic() + TOKEN_REFRESH_SECONDS
        self._refused_since = self._refused_at = float("-inf")
        for session in sessions.values():
            session.trace_configs.append(_only_within_tenure())

    @classmethod
    @asynccontextmanager
    async def open(cls, kubeconfig: Path | None, timeout: float, guard: Guard = nullcontext) -> AsyncIterator[Self]:
        configuration = Configuration()
        # Else aiohttp would send a thread to look for a proxy before each request.
        configuration.trust_env = not {"http", "https", "wss"}.isdisjoint(getproxies())
        loader = None
        if source := kubeconfig or os.environ.get("KUBECONFIG"):
            loader = await load_kube_config(str(source), client_configuration=configuration, persist_config=False)
        elif "KUBERNETES_SERVICE_HOST" in os.environ:
            load_incluster_config(configuration)
        else:
            raise ConfigException(
                "no credentials for Kubernetes: set MOORAGE_KUBECONFIG or KUBECONFIG, or run in a pod"
            )
        async with AsyncExitStack() as stack:
            sessions = {
                lane: await stack.enter_async_context(RESTClientObject(configuration, maxsize=size).pool_manager)
                for lane, size in _CONNECTIONS.items()
            }
            yield cls(configuration, loader, sessions, timeout, guard)

    @classmethod
    @asynccontextmanager
    async def to(
        cls, server: str, tls: ssl.SSLContext, server_name: str | None, token: str | None, timeout: float, guard: Guard
    ) -> AsyncIterator[Self]:
        """With credentials that are in memory, and never change."""
        configuration = Configuration(host=server, api_key={"BearerToken": f"Bearer {token}"} if token else {})
        configuration.tls_server_name = server_name
        async with AsyncExitStack() as stack:
            sessions = {
                lane: await stack.enter_async_context(
                    aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=size, ssl=tls))
                )
                for lane, size in _CONNECTIONS.items()
            }
            yield cls(configuration, None, sessions, timeout, guard)

    async def call(
        self, lane: Lane, method: str, path: str, query: Query, body: bytes | None, content_type: str, accept: str = ANY
    ) -> bytes:
        """One request and its whole answer, within one deadline."""
        with self._guard(lane), reaching_kubernetes():
            async with (
                asyncio.timeout(self._timeout),
                await self._send(lane, method, path, query, body, content_type, accept) as response,
            ):
                return await response.read()

    @asynccontextmanager
    async def stream(self, lane: Lane, path: str, query: Query) -> AsyncIterator[aiohttp.StreamReader]:
        """The deadline covers the headers only: the caller knows how long the body may stay silent."""
        with self._guard(lane), reaching_kubernetes():
            async with asyncio.timeout(self._timeout):
                response = await self._send(lane, "GET", path, query, None, "application/json")
        async with response:
            yield response.content

    @asynccontextmanager
    async def websocket(
        self, lane: Lane, path: str, query: Query, protocols: Sequence[str]
    ) -> AsyncIterator[aiohttp.ClientWebSocketResponse]:
        with self._guard(lane), reaching_kubernetes():
            try:
                async with asyncio.timeout(self._timeout):
                    socket = await self._sessions[lane].ws_connect(
                        self._url(path, query),
                        protocols=protocols,
                        headers=await self._authorization(),
                        heartbeat=30,
                        timeout=aiohttp.ClientWSTimeout(ws_close=1),
                        proxy=self._configuration.proxy,
                        server_hostname=self._configuration.tls_server_name,
                    )
            except aiohttp.WSServerHandshakeError as error:
                message = f"the kube-apiserver refused {path} with status {error.status}"
                raise from_response(error.status, message.encode()) from error
        async with socket:
            yield socket

    async def _send(
        self, lane: Lane, method: str, path: str, query: Query, body: bytes | None, content_type: str, accept: str = ANY
    ) -> aiohttp.ClientResponse:
        """Repeats only what was refused before it ran (401, 403, 429), which is safe for writes too."""
        attempt, headers = 0, {"Content-Type": content_type, "Accept": accept, "Accept-Encoding": "identity"}
        while True:
            attempt += 1
            response = await self._sessions[lane].request(
                method,
                self._url(path, query),
                data=body,
                headers={**headers, **await self._authorization()},
                timeout=aiohttp.ClientTimeout(total=None, sock_connect=CONNECT_SECONDS),
                allow_redirects=False,
                proxy=self._configuration.proxy,
                server_hostname=self._configuration.tls_server_name,
            )
            if response.status < 300:
                return response
            async with response:
                refusal = from_response(response.status, await response.read())
            if response.status == 401 and attempt == 1:
                self._refresh_at = 0
            elif response.status == 403 and attempt == 1 and 'forbidden: User "' in refusal.message:
                # A kube-apiserver that is starting refuses everybody until it has read the roles. If it is ready
                # now, it may have become so since, so only a second refusal counts.
                if not await self._is_ready(lane):
                    raise Unavailable(503, "Starting", f"the kube-apiserver is not ready, and says: {refusal.message}")
            elif response.status == 429 and attempt < THROTTLED_ATTEMPTS:
                wait = response.headers.get("Retry-After", "")
                await asyncio.sleep((int(wait) if wait.isdecimal() else 1) * random.uniform(1, 1.25))
            else:
                raise refusal

    async def _is_ready(self, lane: Lane) -> bool:
        async with self._sessions[lane].get(
            self._url("/readyz", ()),
            headers=await self._authorization(),
            allow_redirects=False,
            proxy=self._configuration.proxy,
            server_hostname=self._configuration.tls_server_name,
        ) as response:
            if response.status != 403:
                return response.status not in (500, 503)
        now = time.monotonic()
        if now - self._refused_at > STARTING_SECONDS:  # The earlier refusals were of another start.
            self._refused_since = now
        self._refused_at = now
        return now - self._refused_since >= STARTING_SECONDS

    def _url(self, path: str, query: Query) -> URL:
        return URL(f"{self._configuration.host}{path}", encoded=True).with_query(query)

    async def _authorization(self) -> dict[str, str]:
        # The library refreshes a ServiceAccount's token by itself, but not a kubeconfig's token file or plugin.
        if self._loader and time.monotonic() >= self._refresh_at:
            self._refresh_at = time.monotonic() + TOKEN_REFRESH_SECONDS
            await self._loader.load_and_set(self._configuration)
        token = await self._configuration.get_api_key_with_prefix("BearerToken")
        return {"Authorization": token.strip()} if token else {}
