"""Mirrors and audits the objects of one registered kind. A failure shows only in the registration's status."""

import asyncio
import random
from collections.abc import Callable, Container
from dataclasses import dataclass, field, replace
from typing import NoReturn

import structlog

from platform_core.backoff import Backoff
from platform_core.db.mirror import Category
from platform_core.kube.client import KubeClient
from platform_core.kube.errors import Forbidden, Gone, KubeError, NotFound
from platform_core.kube.kinds import Json
from platform_core.resources.foreign import TO_WATCHDOG, ForeignKindSpec, ForeignKindState, ForeignKindStatus
from platform_core.resources.foreign_objects import body_of
from watchdog.backlog import Backlog
from watchdog.deeds import Sighting
from watchdog.foreign_deeds import for_the_witness
from watchdog.rows import Row, Source
from watchdog.witness import Witness

log = structlog.get_logger()


@dataclass
class Shelf:
    """One kind's rows in the mirror. It outlasts a follower, so that the next writes only what differs."""

    backlog: Backlog
    digests: dict[str, int] = field(default_factory=dict)

    def put(self, row: Row) -> None:
        if self.digests.get(row.uid) != row.digest:
            self.digests[row.uid] = row.digest
            self.backlog.put(row)

    def remove(self, uid: str) -> None:
        if self.digests.pop(uid, None) is not None:
            self.backlog.remove(uid)

    def keep_only(self, uids: Container[str]) -> None:
        for uid in [uid for uid in self.digests if uid not in uids]:
            self.remove(uid)


@dataclass(frozen=True)
class Surroundings:
    kube: KubeClient
    witness: Witness
    projects: Container[str]
    watch_seconds: int


class _Refused(Exception):
    pass


class Follower:
    def __init__(
        self,
        name: str,
        spec: ForeignKindSpec,
        shelf: Shelf,
        around: Surroundings,
        tell: Callable[[], None],
    ) -> None:
        self._name, self._spec, self._shelf, self._around, self._tell = name, spec, shelf, around, tell
        self._resource = spec.resource
        self._source = Source(Category.FOREIGN, replace(spec.resource.served, kind=spec.resource.qualified), dict)
        self.status = ForeignKindStatus()
        """`tell` is called when it changes."""
        self.namespaces: set[str] = set()
        """Where it has met objects. If one of these becomes a project or ceases to be one, it must list again."""

    async def run(self) -> NoReturn:
        backoff, clock = Backoff(), asyncio.get_running_loop().time
        while True:
            try:
                await self._check()
                version = await self._list()
                while True:
                    started = clock()
                    version = await self._watch(version)
                    if clock() - started >= 1:
                        backoff.reset()
                    else:
                        await backoff.wait()
            except Gone:
                pass
            except (KubeError, _Refused) as error:
                self._failed(error)
            await backoff.wait()

    async def _check(self) -> None:
        """A list is labelled with the kind that was asked for, so only discovery shows a wrong one."""
        offered = self._resource.among(await self._around.kube.kinds_beside(self._resource.served))
        if offered is None:
            raise NotFound(404, "NotFound", self._resource.crd)
        if fault := self._resource.mismatch(offered):
            raise _Refused(fault[1])

    async def _list(self) -> str:
        witness, version = self._around.witness, ""
        found: dict[str, tuple[Row | None, Sighting | None]] = {}
        outside: set[str] = set()
        async for items, snapshot in self._around.kube.pages(self._resource.served, managers=True):
            version = snapshot
            for obj in items:
                if self._in_a_project(obj):
                    found[obj["metadata"]["uid"]] = self._read(obj)
                else:
                    outside.add(obj["metadata"]["uid"])
        for uid in outside:
            witness.forget(uid)
        witness.only(self._resource.qualified, set(found))
        self._shelf.keep_only(found)
        for row, seen in found.values():
            self._take(row, seen, live=False)
        return version

    async def _watch(self, version: str) -> str:
        least = self._around.watch_seconds
        seconds = random.randint(least, least * 5 // 4)
        async with self._around.kube.watch(self._resource.served, version, seconds=seconds, managers=True) as events:
            self._become(ForeignKindState.MIRRORED, "")
            async for change, obj in events:
                version = obj["metadata"]["resourceVersion"]
                if change == "DELETED":
                    self._around.witness.gone(obj["metadata"]["uid"], live=True)
                    self._shelf.remove(obj["metadata"]["uid"])
                elif change != "BOOKMARK" and self._in_a_project(obj):
                    self._take(*self._read(obj), live=True)
        return version

    def _in_a_project(self, obj: Json) -> bool:
        namespace = obj["metadata"].get("namespace", "")
        self.namespaces.add(namespace)
        return namespace in self._around.projects

    def _read(self, obj: Json) -> tuple[Row | None, Sighting | None]:
        try:
            row = self._source.row_of(body_of(self._name, self._spec, obj), obj["metadata"]["resourceVersion"], None)
        except (LookupError, TypeError, AttributeError, ValueError) as error:
            # One object must not stop the mirror of all the others.
            log.warning("cannot mirror an object", kind=self._name, name=obj["metadata"]["name"], cause=repr(error))
            return None, None
        return row, self._around.witness.look(self._source, for_the_witness(Category.FOREIGN, obj))

    def _take(self, row: Row | None, seen: Sighting | None, *, live: bool) -> None:
        if seen:
            self._around.witness.saw(seen, live=live)
        if row:
            self._shelf.put(row)

    def _failed(self, error: KubeError | _Refused) -> None:
        crd = self._resource.crd
        match error:
            case _Refused():
                state, message = ForeignKindState.REFUSED, str(error)
            case NotFound():
                state = ForeignKindState.NOT_INSTALLED
                message = f"the site does not serve {crd} in version {self._resource.version}; install its operator"
            case Forbidden():
                state = ForeignKindState.FORBIDDEN
                message = f"the watchdog may not list and watch {crd}; apply a ClusterRole labelled {TO_WATCHDOG}"
            case _:
                state, message = ForeignKindState.FAILING, f"{crd} cannot be read just now: {error.message}"
        # The witness keeps what it knows: an object that cannot be seen has not been deleted.
        if state is not ForeignKindState.FAILING:
            self._shelf.keep_only(())
        self._become(state, message)

    def _become(self, state: ForeignKindState, message: str) -> None:
        if state is not self.status.state:
            self.status = ForeignKindStatus(state=state, message=message)
            self._tell()
