"""Follows the ForeignKinds, and keeps one follower running for each that may have one."""

import asyncio
from dataclasses import dataclass
from typing import Generic, NoReturn, TypeVar

import structlog
from pydantic import ValidationError

from platform_core.db.mirror import Category
from platform_core.kube.client import KubeClient
from platform_core.kube.kinds import Json
from platform_core.kube.listwatch import Receiver
from platform_core.resources.foreign import FOREIGN_KIND, ForeignKindSpec, ForeignKindState, ForeignKindStatus
from platform_core.resources.foreign_objects import with_text
from watchdog.backlog import Backlog
from watchdog.foreign_deeds import for_the_witness
from watchdog.foreign_follower import Follower, Shelf, Surroundings
from watchdog.rows import Source
from watchdog.witness import Witness
from watchdog.writer import Held

log = structlog.get_logger()

T = TypeVar("T")

MAX_KINDS = 100
"""Each holds a connection of the pool that Moorage's own watches need."""

REGISTRATIONS = Source(Category.FOREIGN_KIND, FOREIGN_KIND, lambda obj: {"spec": with_text(obj["spec"], str)})


@dataclass(frozen=True)
class _Running:
    generation: int
    follower: Follower
    task: asyncio.Task[NoReturn]


class ForeignKinds:
    """The receiver of the watch of registrations. No follower counts towards the health of the site."""

    def __init__(self, kube: KubeClient, backlog: Backlog, held: Held, witness: Witness, watch_seconds: int) -> None:
        self._backlog = backlog
        self._witness = witness
        self._projects: set[str] = set()
        self._around = Surroundings(kube, witness, self._projects, watch_seconds)
        self._own = Shelf(backlog, held.pop((Category.FOREIGN_KIND, FOREIGN_KIND.kind), {}))
        mirrored = {kind for category, kind in held if category is Category.FOREIGN} | witness.kinds(Category.FOREIGN)
        self._shelves = {kind: Shelf(backlog, held.pop((Category.FOREIGN, kind), {})) for kind in mirrored}
        self._registered: dict[str, Json] = {}
        self._running: dict[str, _Running] = {}
        self._listed = asyncio.Event()
        self._projects_listed = asyncio.Event()
        self._due = asyncio.Event()

    async def run(self) -> NoReturn:
        # Before both lists are in, every row would look like one to remove.
        await self._listed.wait()
        await self._projects_listed.wait()
        async with asyncio.TaskGroup() as tasks:
            while True:
                self._due.clear()
                self._settle(tasks)
                await self._due.wait()

    def projects_are(self, projects: set[str]) -> None:
        moved = projects ^ self._projects
        self._projects ^= moved
        self._projects_listed.set()
        for uid in [uid for uid, each in self._running.items() if not moved.isdisjoint(each.follower.namespaces)]:
            self._running.pop(uid).task.cancel()
            self._due.set()

    def keep(self, obj: Json) -> Json:
        return obj

    def listed(self, items: list[Json], version: str) -> None:
        self._registered = {}
        self._witness.only(FOREIGN_KIND.kind, {obj["metadata"]["uid"] for obj in items})
        for obj in items:
            self._note(obj, live=False)
        self._listed.set()
        self._due.set()

    def changed(self, obj: Json) -> None:
        self._note(obj, live=True)
        self._due.set()

    def deleted(self, obj: Json) -> None:
        self._witness.gone(obj["metadata"]["uid"], live=True)
        self._registered.pop(obj["metadata"]["uid"], None)
        self._due.set()

    def reached(self, version: str) -> None:
        pass

    def _note(self, obj: Json, *, live: bool) -> None:
        if seen := self._witness.look(REGISTRATIONS, for_the_witness(Category.FOREIGN_KIND, obj)):
            self._witness.saw(seen, live=live)
        self._registered[obj["metadata"]["uid"]] = obj

    def _settle(self, tasks: asyncio.TaskGroup) -> None:
        accepted = self._accept()
        for uid, each in list(self._running.items()):
            if uid not in accepted or self._registered[uid]["metadata"]["generation"] != each.generation:
                self._running.pop(uid).task.cancel()
        for kind in self._shelves.keys() - {spec.resource.qualified for spec in accepted.values()}:
            self._shelves.pop(kind).keep_only(())
            for uid in self._witness.uids(kind):
                self._witness.forget(uid)
        self._own.keep_only(self._registered)
        for uid in accepted.keys() - self._running.keys():
            obj, spec = self._registered[uid], accepted[uid]
            name = obj["metadata"]["name"]
            shelf = self._shelves.setdefault(spec.resource.qualified, Shelf(self._backlog))
            follower = Follower(name, spec, shelf, self._around, self._due.set)
            task = tasks.create_task(follower.run(), name=f"watch {name}")
            self._running[uid] = _Running(obj["metadata"]["generation"], follower, task)
        for uid, each in self._running.items():
            # Until a follower has tried, the row stays as it was, so that a new term changes none.
            if each.follower.status.state is not ForeignKindState.PENDING:
                self._show(self._registered[uid], each.follower.status)

    def _accept(self) -> dict[str, ForeignKindSpec]:
        """Of two for one kind the older holds, since an object has one row."""
        accepted: dict[str, ForeignKindSpec] = {}
        holders: dict[str, str] = {}
        for obj in sorted(self._registered.values(), key=_seniority):
            try:
                spec = ForeignKindSpec.model_validate(obj.get("spec"))
            except ValidationError as error:
                log.warning("cannot read a ForeignKind", name=obj["metadata"]["name"], cause=error.errors()[0]["msg"])
                self._own.remove(obj["metadata"]["uid"])
                continue
            kind = spec.resource.qualified
            if fault := spec.resource.refusal():
                why = fault[1]
            elif kind in holders:
                why = f"{kind} is already registered as {holders[kind]}"
            elif len(holders) >= MAX_KINDS:
                why = f"a site can have at most {MAX_KINDS} foreign kinds"
            else:
                holders[kind], accepted[obj["metadata"]["uid"]] = obj["metadata"]["name"], spec
                continue
            self._show(obj, ForeignKindStatus(state=ForeignKindState.REFUSED, message=why))
        return accepted

    def _show(self, obj: Json, status: ForeignKindStatus) -> None:
        metadata = obj["metadata"]
        row = REGISTRATIONS.row_of(
            REGISTRATIONS.body(obj) | {"status": status.wire()}, metadata["resourceVersion"], None
        )
        if status.message and self._own.digests.get(row.uid) != row.digest:
            log.warning("not mirroring a foreign kind", name=metadata["name"], cause=status.message)
        self._own.put(row)


def _seniority(obj: Json) -> tuple[str, str]:
    return obj["metadata"]["creationTimestamp"], obj["metadata"]["name"]


class ProjectNames(Generic[T]):
    """Tells the foreign kinds which namespaces are projects, and passes that watch on."""

    def __init__(self, foreign: ForeignKinds, receiver: Receiver[T]) -> None:
        self._foreign = foreign
        self._receiver = receiver
        self._names: set[str] = set()

    def keep(self, obj: Json) -> tuple[str, T]:
        return obj["metadata"]["name"], self._receiver.keep(obj)

    def listed(self, items: list[tuple[str, T]], version: str) -> None:
        self._receiver.listed([kept for _, kept in items], version)
        self._are({name for name, _ in items})

    def changed(self, obj: Json) -> None:
        self._receiver.changed(obj)
        self._are(self._names | {obj["metadata"]["name"]})

    def deleted(self, obj: Json) -> None:
        self._receiver.deleted(obj)
        self._are(self._names - {obj["metadata"]["name"]})

    def reached(self, version: str) -> None:
        self._receiver.reached(version)

    def _are(self, names: set[str]) -> None:
        self._names = names
        self._foreign.projects_are(names)
