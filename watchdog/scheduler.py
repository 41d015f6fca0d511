"""Creates the Backup for each slot of each cluster's schedule.

That create is the only write and the only record. A Backup's name follows from its cluster and slot, so a second
attempt, by whichever leader, is a Conflict; and the operator moves `status.backups.dueAfter` on when it sees it.
The scheduler has watches of its own, because the mirror's wait for Postgres.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import NoReturn

import structlog
from pydantic import ValidationError

from platform_core.kube import kinds
from platform_core.kube.client import KubeClient
from platform_core.kube.errors import Conflict, KubeError
from platform_core.kube.informer import Informer
from platform_core.kube.kinds import Json
from platform_core.kube.listwatch import WATCH_SECONDS
from platform_core.planner.situation import pause_reason
from platform_core.resources.backup import BackupSpec, new_backup
from platform_core.resources.base import fingerprint
from platform_core.resources.engine import EngineSpec
from platform_core.resources.schedule import Schedule
from platform_core.resources.spec import ClusterSpec
from platform_core.resources.status import BackupSummary
from watchdog.rows import CLUSTER_KIND

log = structlog.get_logger()

AT_ONCE = 32
LAST_RETRY_SECONDS = 30

_NOW = datetime.min.replace(tzinfo=UTC)
_NEVER = datetime.max.replace(tzinfo=UTC)


def backup_name(cluster: str, cluster_uid: str, slot: datetime) -> str:
    """Leaders of different releases must agree on it."""
    return f"{cluster}-{slot.astimezone(UTC):%Y%m%d-%H%M}-{fingerprint(cluster_uid)[:4]}"


@dataclass
class _Alarm:
    """For one cluster. A change of its plan makes a new one."""

    kind: str
    cluster: Json
    at: datetime = _NOW
    failures: int = 0


class Scheduler:
    def __init__(
        self,
        kube: KubeClient,
        watch_seconds: int = WATCH_SECONDS,
        clock: Callable[[], datetime] = lambda: datetime.now(UTC),
    ) -> None:
        self._kube = kube
        self._watch_seconds = watch_seconds
        self._clock = clock
        self._engines: dict[str, EngineSpec] = {}
        """By kind. One that is deleted stays, as its clusters do."""
        self._alarms: dict[str, _Alarm] = {}
        """By the cluster's UID."""
        self._tasks = asyncio.TaskGroup()
        self._turns = asyncio.Semaphore(AT_ONCE)

    async def run(self) -> NoReturn:
        async with self._tasks:
            self._follow(kinds.ENGINE, self._on_engine)
            while True:
                # Every second, rather than a timer a slot: timers follow neither a clock that is set nor a suspend.
                await asyncio.sleep(1 - self._clock().microsecond / 1e6)
                now = self._clock()
                for alarm in self._alarms.values():
                    if alarm.at <= now:
                        alarm.at = _NEVER
                        self._tasks.create_task(self._ring(alarm))
        raise AssertionError("the loop never ends")

    def _follow(
        self,
        kind: kinds.Kind,
        handler: Callable[[Json | None, Json | None], None],
        trim: Callable[[Json], Json] | None = None,
    ) -> None:
        informer = Informer(self._kube, kind, trim=trim, watch_seconds=self._watch_seconds)
        informer.subscribe(handler)
        self._tasks.create_task(informer.run(), name=f"schedule {kind.kind}")

    def _on_engine(self, old: Json | None, new: Json | None) -> None:
        if new is None:
            return
        try:
            engine = EngineSpec.model_validate(new.get("spec"))
        except ValidationError:
            log.warning("ignoring an Engine that cannot be read", engine=new["metadata"]["name"])
            return
        if not CLUSTER_KIND.fullmatch(engine.kind):
            return
        known, self._engines[engine.kind] = self._engines.get(engine.kind), engine
        if known is None:
            self._follow(kinds.cluster_kind(engine.kind), partial(self._on_cluster, engine.kind), _trim)
        elif known.paused != engine.paused:
            self._alarms |= {uid: _Alarm(a.kind, a.cluster) for uid, a in self._alarms.items() if a.kind == engine.kind}

    def _on_cluster(self, kind: str, old: Json | None, new: Json | None) -> None:
        if old and new and _meaning(old) == _meaning(new):
            return
        if old:
            self._alarms.pop(old["metadata"]["uid"], None)
        if new and "backup" in new["spec"]:
            self._alarms[new["metadata"]["uid"]] = _Alarm(kind, new)

    async def _ring(self, alarm: _Alarm) -> None:
        if (plan := self._plan(alarm.kind, alarm.cluster)) is None:
            return
        timetable, after = plan
        try:
            if timetable.due(after, self._clock()):
                async with self._turns:
                    # With nothing fired, the cache is behind. Should the watch bring no news, look again soon.
                    if (slot := await self._fire(alarm)) is None:
                        alarm.at = self._clock() + timedelta(seconds=LAST_RETRY_SECONDS)
                        return
                after = slot
        except KubeError as error:
            metadata = alarm.cluster["metadata"]
            where = {"project": metadata["namespace"], "cluster": metadata["name"]}
            log.warning("cannot create a scheduled backup; retrying", **where, cause=error.message)
            alarm.at = self._clock() + timedelta(seconds=min(2**alarm.failures, LAST_RETRY_SECONDS))
            alarm.failures += 1
        else:
            alarm.at, alarm.failures = next(iter(timetable.upcoming(after, 1)), _NEVER), 0

    async def _fire(self, alarm: _Alarm) -> datetime | None:
        """Goes by the cluster as it is now: a leader that was frozen or cut off has an old one in its cache."""
        project, name, uid = (alarm.cluster["metadata"][key] for key in ("namespace", "name", "uid"))
        found = await self._kube.list(kinds.cluster_kind(alarm.kind), project, fields=f"metadata.name={name}")
        plan = next((self._plan(alarm.kind, _trim(each)) for each in found if each["metadata"]["uid"] == uid), None)
        if plan is None or (slot := plan[0].due(plan[1], self._clock())) is None:
            return None
        spec, engine = BackupSpec(cluster=name, slot=slot), self._engines[alarm.kind].name
        with suppress(Conflict):
            await self._kube.create(kinds.BACKUP, new_backup(backup_name(name, uid, slot), project, spec, engine, uid))
            log.info("created a scheduled backup", project=project, cluster=name, slot=slot.isoformat())
        return slot

    def _plan(self, kind: str, cluster: Json) -> tuple[Schedule, datetime] | None:
        """The schedule in force, and the time after which its slots are due."""
        try:
            spec = ClusterSpec.model_validate(cluster["spec"], extra="ignore")
            summary = BackupSummary.model_validate(cluster["backups"])
        except ValidationError:
            return None  # Its operator reports that.
        plan = spec.backup
        if plan is None or not plan.enabled or cluster["deleting"] or pause_reason(self._engines[kind], spec):
            return None
        # Until the operator has seen this very plan, `dueAfter` is another's, and could make a slot of the past due.
        if summary.schedule != f"{plan.schedule} {plan.time_zone}" or not summary.due_after or plan.timetable.problem:
            return None
        return plan.timetable, summary.due_after


def _trim(cluster: Json) -> Json:
    metadata, spec = cluster["metadata"], cluster.get("spec") or {}
    summary = (cluster.get("status") or {}).get("backups") or {}
    return {
        "metadata": {key: metadata[key] for key in ("namespace", "name", "uid", "resourceVersion")},
        "deleting": "deletionTimestamp" in metadata,
        "spec": {key: spec[key] for key in ("backup", "paused") if key in spec},
        "backups": {key: summary[key] for key in ("schedule", "dueAfter") if key in summary},
    }


def _meaning(cluster: Json) -> Json:
    return cluster | {"metadata": cluster["metadata"]["uid"]}
