"""Proxies on loopback that put a fault between one test's client and a real server, and disturb nobody else."""

import asyncio
from contextlib import asynccontextmanager, suppress

import aiohttp
import yaml
from aiohttp import web
from kubernetes_asyncio.client import Configuration
from kubernetes_asyncio.client.rest import RESTClientObject
from kubernetes_asyncio.config import load_kube_config
from yarl import URL


class TcpProxy:
    def __init__(self, target):
        self._target = URL(target)
        self._flowing = asyncio.Event()
        self._flowing.set()
        self._refusing = False
        self._links = set()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._link, "127.0.0.1", 0)
        self.url = str(self._target.with_host("127.0.0.1").with_port(self._server.sockets[0].getsockname()[1]))
        return self

    async def __aexit__(self, *_):
        self._server.close()
        self.cut()
        await asyncio.gather(*self._links, return_exceptions=True)

    def cut(self):
        self._refusing = True
        for link in self._links:
            link.cancel()

    def freeze(self):
        """Connections stay open, and what was sent meanwhile arrives after `mend`."""
        self._flowing.clear()

    def mend(self):
        self._refusing = False
        self._flowing.set()

    async def _link(self, reader, writer):
        self._links.add(asyncio.current_task())
        try:
            if not self._refusing:
                far_reader, far_writer = await asyncio.open_connection(self._target.host, self._target.port)
                await asyncio.gather(self._pump(reader, far_writer), self._pump(far_reader, writer))
        except (OSError, asyncio.CancelledError):
            pass
        finally:
            writer.close()
            self._links.discard(asyncio.current_task())

    async def _pump(self, reader, writer):
        try:
            while data := await reader.read(65536):
                await self._flowing.wait()
                writer.write(data)
                await writer.drain()
        finally:
            writer.close()


class KubeProxy:
    """Passes requests on with the credentials of a kubeconfig. Clients reach it through `self.kubeconfig`."""

    def __init__(self, configuration, session, kubeconfig):
        self._configuration = configuration
        self._session = session
        self._watches = set()
        self._swallowed = set()
        self._flowing = asyncio.Event()
        self._flowing.set()
        self.kubeconfig = kubeconfig
        self.requests = []
        self.answer = lambda request: None
        """Gives a status to answer with, in place of the server."""

    def swallow_watches(self):
        """The open watches stay open, and carry nothing more: not even their end."""
        self._swallowed |= self._watches

    def break_watches(self):
        for connection in self._watches:
            connection.abort()

    def delay_watches(self):
        self._flowing.clear()

    def resume_watches(self):
        self._flowing.set()

    async def handle(self, request):
        self.requests.append(request)
        if status := self.answer(request):
            return web.Response(status=status, headers={"Retry-After": "0"})
        headers = {"Content-Type": request.content_type}
        if token := await self._configuration.get_api_key_with_prefix("BearerToken"):
            headers["Authorization"] = token
        url = URL(self._configuration.host + request.raw_path, encoded=True)
        async with self._session.request(request.method, url, data=await request.read(), headers=headers) as far:
            if "watch" not in request.query:
                return web.Response(status=far.status, body=await far.read())
            response = web.StreamResponse(status=far.status)
            await response.prepare(request)
            return await self._relay_watch(request, far, response)

    async def _relay_watch(self, request, far, response):
        connection = request.transport
        self._watches.add(connection)
        try:
            with suppress(aiohttp.ClientError, ConnectionError):
                async for chunk in far.content.iter_any():
                    await self._flowing.wait()
                    if connection not in self._swallowed:
                        await response.write(chunk)
            if connection in self._swallowed:
                await asyncio.Event().wait()
            return response
        finally:
            self._watches.discard(connection)


@asynccontextmanager
async def kube_proxy(kubeconfig, folder):
    configuration = Configuration()
    await load_kube_config(str(kubeconfig), client_configuration=configuration, persist_config=False)
    async with RESTClientObject(configuration).pool_manager as session:
        proxy = KubeProxy(configuration, session, folder / "proxy.kubeconfig")
        runner = web.ServerRunner(web.Server(proxy.handle, handler_cancellation=True), shutdown_timeout=0.1)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        proxy.port = runner.addresses[0][1]
        config = {
            "current-context": "proxy",
            "contexts": [{"name": "proxy", "context": {"cluster": "proxy", "user": "proxy"}}],
            "clusters": [{"name": "proxy", "cluster": {"server": f"http://127.0.0.1:{proxy.port}"}}],
            "users": [{"name": "proxy", "user": {"tokenFile": str(folder / "token")}}],
        }
        (folder / "token").write_text("first")
        proxy.kubeconfig.write_text(yaml.safe_dump(config))
        try:
            yield proxy
        finally:
            await runner.cleanup()
