"""One watch for each mirrored kind. Together they keep the backlog equal to "Kubernetes minus the mirror"."""

import asyncio
from collections.abc import Callable
from typing import Any, NoReturn

import structlog

from platform_core.db.mirror import Category
from platform_core.kube.client import KubeClient
from platform_core.kube.kinds import Json
from platform_core.kube.listwatch import ListWatch, Receiver
from platform_core.resources import names
from watchdog import rows
from watchdog.backlog import Backlog
from watchdog.deeds import AUDITED
from watchdog.foreign import REGISTRATIONS, ForeignKinds, ProjectNames
from watchdog.head_start import HeadStart
from watchdog.rows import Row, Source
from watchdog.timeline import Timeline
from watchdog.witness import Witness, Witnessed
from watchdog.writer import Held

log = structlog.get_logger()

_ALWAYS = (
    *(rows.NODES, rows.VOLUMES, rows.REVISIONS, rows.BACKUPS, rows.DATABASES),
    *rows.WORKLOADS,
    *rows.WORKLOAD_PARTS,
)
_SUBJECTS = (Category.CLUSTER, Category.POD, Category.VOLUME, *rows.OF_WORKLOADS)


class Watches:
    def __init__(self, kube: KubeClient, backlog: Backlog, held: Held, witness: Witness, watch_seconds: int) -> None:
        self._kube = kube
        self._backlog = backlog
        self._held = held
        self._witness = witness
        self._watch_seconds = watch_seconds
        self._timeline = Timeline(backlog)
        self._tasks = asyncio.TaskGroup()
        self._watches: dict[Source, ListWatch[Any]] = {}

    @property
    def healthy(self) -> bool:
        return rows.EVENTS in self._watches and all(watch.healthy for watch in self._watches.values())

    async def run(self, newest_pod: int | None) -> NoReturn:
        async with self._tasks:
            pods = HeadStart(self._differ(rows.PODS), newest_pod or 0)
            if newest_pod:
                self._tasks.create_task(pods.run(self._kube, rows.PODS, self._watch_seconds))
            self._start(rows.PODS, pods)
            self._follow(rows.ENGINES, self._follow_engine)
            foreign = ForeignKinds(self._kube, self._backlog, self._held, self._witness, self._watch_seconds)
            self._start(rows.PROJECTS, ProjectNames(foreign, self._differ(rows.PROJECTS)))
            self._start(REGISTRATIONS, foreign)
            self._tasks.create_task(foreign.run(), name="foreign kinds")
            for source in _ALWAYS:
                self._follow(source)
            # Deleting an Engine stops no cluster, so a kind is followed for as long as any of it is mirrored.
            for category, source_of in ((Category.CLUSTER, rows.clusters_of), (Category.JOB, rows.jobs_of)):
                mirrored = {kind for its_category, kind in self._held if its_category is category}
                for kind in mirrored | self._witness.kinds(category):
                    self._follow(source_of(kind))
            # Events come last, since only so many of them can wait for their subjects.
            await self._watches[rows.ENGINES].tried.wait()
            for watch in list(self._watches.values()):
                await watch.tried.wait()
            self._start(rows.EVENTS, self._timeline)
        raise AssertionError("a watch never returns")

    def _follow_engine(self, engine: Json) -> None:
        name, spec = engine["metadata"]["name"], engine.get("spec", {})
        kind, job_kind = spec.get("kind", ""), spec.get("jobKind", "")
        if rows.CLUSTER_KIND.fullmatch(kind):
            self._follow(rows.clusters_of(kind))
        else:
            log.warning("ignoring an Engine whose kind is no cluster's", engine=name, kind=kind)
        if rows.JOB_KIND.fullmatch(job_kind):
            self._follow(rows.jobs_of(job_kind))
        elif job_kind:
            log.warning("ignoring a jobKind that does not end in Job", engine=name, kind=job_kind)

    def _follow(self, source: Source, on_object: Callable[[Json], None] | None = None) -> None:
        if source not in self._watches:
            self._start(source, self._differ(source, on_object))

    def _differ(self, source: Source, on_object: Callable[[Json], None] | None = None) -> "_Differ":
        digests = self._held.pop((source.category, source.kind.kind), {})
        return _Differ(source, digests, self._backlog, self._timeline, on_object)

    def _start(self, source: Source, receiver: Receiver[Any]) -> None:
        audited = source.category in AUDITED
        if audited:
            receiver = Witnessed(self._witness, source, receiver)
        watch = ListWatch(
            self._kube,
            source.kind,
            receiver,
            labels=source.labels,
            watch_seconds=self._watch_seconds,
            optional=source.kind.group == names.GROUP,
            managers=audited,
        )
        self._watches[source] = watch
        self._tasks.create_task(watch.run(), name=f"watch {source.kind.kind}")


class _Differ:
    """Receives one kind's watch. It keeps a digest of each object, and passes on only what differs."""

    def __init__(
        self,
        source: Source,
        digests: dict[str, int],
        backlog: Backlog,
        timeline: Timeline,
        on_object: Callable[[Json], None] | None,
    ) -> None:
        self._source = source
        self._digests = digests
        self._backlog = backlog
        self._timeline = timeline
        self._on_object = on_object

    def keep(self, obj: Json) -> Row | None:
        try:
            row = self._source.row(obj)
        except (LookupError, TypeError, AttributeError) as error:
            # Anyone may put our labels on an object of any shape. It must not stop the mirror of all the others.
            metadata = obj["metadata"]
            log.warning(
                "cannot mirror an object",
                kind=self._source.kind.kind,
                namespace=metadata.get("namespace"),
                name=metadata["name"],
                cause=repr(error),
            )
            return None
        if self._on_object:
            self._on_object(obj)
        return row

    def listed(self, items: list[Row | None], version: str) -> None:
        found = {row.uid: row for row in items if row}
        for uid in self._digests.keys() - found.keys():
            self._remove(uid)
        for row in found.values():
            self._put(row)

    def changed(self, obj: Json) -> None:
        if row := self.keep(obj):
            self._put(row)

    def deleted(self, obj: Json) -> None:
        self._remove(obj["metadata"]["uid"])

    def reached(self, version: str) -> None:
        pass

    def _put(self, row: Row) -> None:
        if self._digests.get(row.uid) != row.digest:
            self._digests[row.uid] = row.digest
            self._backlog.put(row)
        if self._source.category in _SUBJECTS:
            self._timeline.subject_seen(self._source.category, row)

    def _remove(self, uid: str) -> None:
        if self._digests.pop(uid, None) is not None and self._source.category not in rows.HISTORY:
            self._backlog.remove(uid)
        if self._source.category in _SUBJECTS:
            self._timeline.subject_gone(uid)
