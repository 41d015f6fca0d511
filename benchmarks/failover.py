"""How long writes stop when a primary goes, and how many are lost, against the same client on an undisturbed cluster.

The client is the engine's own `trial`. It writes through the Service, one number at a time, and reconnects after any
error. `python -m benchmarks.failover [ENGINE...]` runs it for some of the engines whose Service follows a primary.
"""

import asyncio
import base64
import contextlib
import importlib
import itertools
import secrets
import sys
import threading
import time
from collections.abc import Awaitable, Callable, Mapping, Sequence
from datetime import UTC, datetime, timedelta

from operators.runtime.catalog import cluster_kind, engines
from operators.runtime.trial import Trial
from platform_core.kube.client import KubeClient
from platform_core.kube.kinds import NAMESPACE, POD, SECRET
from platform_core.resources import names
from platform_core.resources.requests import PREFIX, Action, Request
from platform_core.resources.status import ClusterStatus, MemberStatus, Phase
from platform_sandbox import control
from platform_sandbox.state import Folder

UNDISTURBED_SECONDS = 10
NAME = "failover"


class Writer(threading.Thread):
    def __init__(self, trial: Trial, connection: Mapping[str, str]) -> None:
        super().__init__(daemon=True)
        assert trial.client, "an engine that has a primary takes writes"
        self._client, self._connection = trial.client, connection
        self.ended = threading.Event()
        self.acknowledged: list[tuple[int, float]] = []
        """Each number, and when."""

    def run(self) -> None:
        numbers = itertools.count(time.time_ns())
        while not self.ended.wait(0.05):
            with contextlib.suppress(Exception), contextlib.closing(self._client(self._connection)) as client:
                while not self.ended.wait(0.01):
                    client.write(number := next(numbers))
                    self.acknowledged.append((number, time.monotonic()))

    async def flowing(self) -> None:
        goal = len(self.acknowledged) + 20
        while len(self.acknowledged) < goal:  # noqa: ASYNC110
            await asyncio.sleep(0.1)

    def longest_gap(self) -> float:
        return max(later - earlier for (_, earlier), (_, later) in itertools.pairwise(self.acknowledged))

    def lost(self) -> int:
        with contextlib.closing(self._client(self._connection)) as client:
            return len({number for number, _ in self.acknowledged} - client.read_all())


class Bench:
    def __init__(self, kube: KubeClient, project: str, engine: str) -> None:
        self._kube, self._project, self._engine = kube, project, engines()[engine]
        self._kind = cluster_kind(self._engine)
        self._trial: Trial = importlib.import_module("..trial", type(self._engine).__module__).TRIAL

    async def run(self) -> None:
        metadata = {"namespace": self._project, "name": NAME}
        await self._kube.create(self._kind, {"metadata": metadata, "spec": {"deletionPolicy": "Delete"}})
        await self._ready()
        secret = await self._kube.get(SECRET, self._project, names.credentials_secret(NAME))
        connection = {key: base64.b64decode(value).decode() for key, value in secret["data"].items()}
        scenarios: list[tuple[str, str, Callable[[MemberStatus, Writer], Awaitable[None]]]] = [
            ("undisturbed", "the baseline", self._leave_alone),
            ("switchover", "aim: 5 s", self._switch_over),
            ("primary's pod deleted", "aim: 5 s", self._delete_pod),
            ("primary's node lost", "aim: 30 s", self._cut_off),
        ]
        for title, aim, disturb in scenarios:
            primary = next(member for member in (await self._ready()).members if member.leader)
            writer = Writer(self._trial, connection)
            writer.start()
            try:
                await writer.flowing()
                await disturb(primary, writer)
                await self._ready()  # The return of the former primary counts too.
                await writer.flowing()
            finally:
                writer.ended.set()
            await asyncio.to_thread(writer.join)
            lost = await asyncio.to_thread(writer.lost)
            print(
                f"{self._engine.definition.title:10} {title:21} longest gap {writer.longest_gap():5.2f} s ({aim});"
                f" lost {lost} of {len(writer.acknowledged)} acknowledged writes",
                flush=True,
            )

    async def _leave_alone(self, primary: MemberStatus, writer: Writer) -> None:
        await asyncio.sleep(UNDISTURBED_SECONDS)

    async def _switch_over(self, primary: MemberStatus, writer: Writer) -> None:
        expires = datetime.now(UTC) + timedelta(minutes=5)
        request = Request(action=Action.SWITCHOVER, member=primary.name, pod_uid=primary.pod_uid, expires=expires)
        annotations = {PREFIX + NAME: request.model_dump_json(by_alias=True, exclude_none=True)}
        await self._kube.patch(self._kind, self._project, NAME, {"metadata": {"annotations": annotations}})
        await self._replaced(primary)

    async def _delete_pod(self, primary: MemberStatus, writer: Writer) -> None:
        await self._kube.delete(POD, self._project, primary.name)
        await self._until(lambda status: all(member.pod_uid != primary.pod_uid for member in status.members))

    async def _cut_off(self, primary: MemberStatus, writer: Writer) -> None:
        """Its connections go silent, which takes longer to notice than a refusal."""
        assert primary.pod
        assert primary.pod.node
        await asyncio.to_thread(control.send, Folder.chosen(), "disconnect", primary.pod.node)
        try:
            async with asyncio.timeout(180):
                await self._replaced(primary)
                await writer.flowing()
        finally:
            await asyncio.to_thread(control.send, Folder.chosen(), "connect", primary.pod.node)
            await asyncio.to_thread(control.send, Folder.chosen(), "ready", primary.pod.node)

    async def _replaced(self, primary: MemberStatus) -> None:
        await self._until(lambda status: any(m.leader and m.name != primary.name for m in status.members))

    async def _ready(self) -> ClusterStatus:
        return await self._until(lambda status: status.phase is Phase.READY)

    async def _until(self, holds: Callable[[ClusterStatus], bool]) -> ClusterStatus:
        while True:
            resource = await self._kube.get(self._kind, self._project, NAME)
            if holds(status := ClusterStatus.model_validate(resource.get("status", {}))):
                return status
            await asyncio.sleep(0.25)


def with_a_primary() -> list[str]:
    return [name for name, engine in engines().items() if engine.follows_primary]


async def main(chosen: Sequence[str] = ()) -> None:
    for engine in chosen or with_a_primary():
        async with KubeClient.connect(None, "moorage-benchmark") as kube, asyncio.timeout(1800):
            project = f"bench-{secrets.token_hex(3)}"
            await kube.create(NAMESPACE, {"metadata": {"name": project, "labels": {names.PROJECT: project}}})
            try:
                await Bench(kube, project, engine).run()
            finally:
                await kube.delete(NAMESPACE, None, project)
            while await kube.list(POD, project):  # noqa: ASYNC110
                await asyncio.sleep(0.5)  # The next begins on idle nodes.


if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(with_a_primary()):
        sys.exit(f"cannot measure {', '.join(sorted(unknown))}; choose {', '.join(with_a_primary())}")
    asyncio.run(main(sys.argv[1:]))
