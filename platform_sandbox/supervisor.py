"""The process that stays: it runs the components, starts again those that end, and takes orders on a socket.

Run as `python -m platform_sandbox.supervisor FOLDER [CONSOLE_FD]`, by `lifecycle` alone.
"""

import asyncio
import contextlib
import json
import os
import signal
import socket
import sys
import time
from pathlib import Path

from platform_core.backoff import Backoff
from platform_sandbox import control, network
from platform_sandbox.components import PARTS, Component, components, part_of, select
from platform_sandbox.errors import SandboxError
from platform_sandbox.state import Folder, State
from platform_sandbox.system import run, signal_tree, tail

_LOG_BYTES = 32 * 2**20
_STEADY_SECONDS = 10


class Runner:
    """Keeps one component running, from `start` until `stop`."""

    def __init__(self, state: State, component: Component) -> None:
        self._state = state
        self.component = component
        self._log = state.folder.log(component.name)
        self._keeper: asyncio.Task[None] | None = None
        self._process: asyncio.subprocess.Process | None = None
        self._orders = asyncio.Lock()
        self._exits = 0
        self._frozen = False

    @property
    def _pid(self) -> int | None:
        return self._process.pid if self._process and self._process.returncode is None else None

    async def start(self) -> None:
        async with self._orders:
            if self._keeper is None:
                self._keeper = asyncio.create_task(self._keep(await self._spawn()))

    async def stop(self, number: signal.Signals | None = None) -> None:
        async with self._orders:
            if self._keeper is None or self._process is None:
                return
            self._keeper.cancel()
            await asyncio.wait([self._keeper])
            self._keeper = None
            number = number or self.component.stop_signal
            if number is not signal.SIGKILL and self._pid:
                self.freeze(frozen=False)
                self._process.send_signal(number)
                with contextlib.suppress(TimeoutError):
                    await asyncio.wait_for(self._process.wait(), self.component.grace_seconds)
            await self.crash()

    async def crash(self) -> None:
        if self._process and (pid := self._pid):
            signal_tree(pid, signal.SIGKILL)
            await self._process.wait()

    def freeze(self, *, frozen: bool) -> None:
        if (pid := self._pid) and frozen != self._frozen:
            signal_tree(pid, signal.SIGSTOP if frozen else signal.SIGCONT)
            self._frozen = frozen

    async def ready(self) -> None:
        name, exits, deadline = self.component.name, self._exits, time.monotonic() + control.READY_SECONDS
        while not (self._pid and await asyncio.to_thread(self.component.is_ready)):
            if self._keeper is None:
                raise SandboxError(f"{name} is stopped.")
            if self._exits > exits or time.monotonic() > deadline:
                problem = "ended" if self._exits > exits else f"is not ready after {control.READY_SECONDS} s"
                raise SandboxError(f"{name} {problem}. The end of {self._log}:\n{tail(self._log)}")
            await asyncio.sleep(0.1)

    async def status(self) -> control.Status:
        condition: control.Condition
        if self._keeper is None:
            condition = "stopped"
        elif self._pid is None:
            condition = "restarting"
        elif self._frozen:
            condition = "frozen"
        else:
            condition = "ready" if await asyncio.to_thread(self.component.is_ready) else "not ready"
        return control.Status(self.component.name, condition, self._pid, self._exits)

    async def _keep(self, process: asyncio.subprocess.Process) -> None:
        backoff = Backoff(first=0.5, cap=10)
        while True:
            began = time.monotonic()
            await process.wait()
            self._exits += 1
            if time.monotonic() - began > _STEADY_SECONDS:
                backoff.reset()
            await backoff.wait()
            process = await self._spawn()

    async def _spawn(self) -> asyncio.subprocess.Process:
        if self._log.exists() and self._log.stat().st_size > _LOG_BYTES:
            self._log.replace(self._log.with_suffix(".old"))
        inherited = {name: os.environ[name] for name in ("PATH", "PYTHONPATH") if name in os.environ}
        environment = {**inherited, "HOME": str(self._state.folder.data("home")), **self.component.environment}
        with self._log.open("ab") as log:
            self._process = await asyncio.create_subprocess_exec(
                # Without a PID namespace, this is what ends the components when the supervisor is killed.
                *("setpriv", "--pdeathsig=KILL", *self.component.command),
                env=environment,
                stdin=asyncio.subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        self._frozen = False
        return self._process


class Supervisor:
    def __init__(self, state: State) -> None:
        self._state = state
        self._runners = {component.name: Runner(state, component) for component in components(state)}
        self._ending = asyncio.Event()

    async def serve(self, console: socket.socket | None) -> None:
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, self._ending.set)
        if console:
            await asyncio.start_server(self._relay, sock=console)
        with control.socket_path(self._state.folder) as path:
            await asyncio.start_unix_server(self._answer, path)
        await self._ending.wait()
        # The parts go first, while the servers that they must take leave of are still there.
        parts = [runner for name, runner in self._runners.items() if part_of(name) in PARTS]
        await asyncio.gather(*(runner.stop() for runner in parts))
        await asyncio.gather(*(runner.stop() for runner in self._runners.values()))

    async def _answer(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with contextlib.closing(writer), contextlib.suppress(ConnectionError):
            if not (line := await reader.readline()):
                return
            order, wanted = json.loads(line)
            try:
                names = select(wanted, self._runners) if wanted else list(self._runners)
                answer: dict[str, object] = {
                    "result": await asyncio.gather(*(self._obey(order, name) for name in names))
                }
            except SandboxError as error:
                answer = {"error": str(error)}
            writer.write(json.dumps(answer).encode())
            await writer.drain()

    async def _obey(self, order: control.Order, name: str) -> control.Status | None:
        runner = self._runners[name]
        followers = [each for each in self._runners.values() if each.component.follows == name]
        if order in ("stop", "kill", "freeze"):
            await asyncio.gather(*(follower.stop() for follower in followers))
        match order:
            case "status":
                return await runner.status()
            case "start":
                await runner.start()
            case "ready":
                await runner.ready()
            case "stop":
                await runner.stop()
            case "kill":
                await runner.stop(signal.SIGKILL)
            case "crash":
                await runner.crash()
            case "freeze" | "thaw":
                runner.freeze(frozen=order == "freeze")
            case "disconnect" | "connect":
                if part_of(name) != "node":
                    raise SandboxError(f"Only a node has a cable to pull, and {name} is none.")
                network.plug(int(name.removeprefix("node-")), connected=order == "connect")
            case "shutdown":
                self._ending.set()
        if followers and order in ("start", "thaw"):
            await runner.ready()
            await asyncio.gather(*(follower.start() for follower in followers))
        return None

    async def _relay(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        """Joins a connection to the machine's loopback with one to the API. This is the only way in."""
        with contextlib.closing(writer), contextlib.suppress(OSError):
            api = asyncio.open_connection("127.0.0.1", self._state.ports["api"])
            api_reader, api_writer = await asyncio.wait_for(api, 10)
            with contextlib.closing(api_writer):
                requests = asyncio.create_task(_copy(reader, api_writer))
                await _copy(api_reader, writer)
                requests.cancel()


async def _copy(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    with contextlib.suppress(OSError):
        while chunk := await reader.read(2**16):
            writer.write(chunk)
            await writer.drain()
    with contextlib.suppress(OSError):
        writer.write_eof()


def main(folder: Folder, console: socket.socket | None) -> None:
    state = State.load(folder)
    if state.isolated:
        network.create(state.nodes, folder.root / "config")
        # Shared, so that a volume mounted here appears in every node.
        volumes = folder.data("volumes")
        volumes.mkdir(exist_ok=True)
        run("mount", "--bind", "--make-shared", volumes, volumes)
    asyncio.run(Supervisor(state).serve(console))


if __name__ == "__main__":
    main(Folder(Path(sys.argv[1])), socket.socket(fileno=int(sys.argv[2])) if sys.argv[2:] else None)
