"""The audit entries that lie between two states of an object. What Moorage's own parts wrote makes none."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from typing import Any, Self

from platform_core.audit import workloads
from platform_core.audit.deeds import Deed, DeedSource
from platform_core.audit.jobs import for_the_trail
from platform_core.audit.naming import name_of
from platform_core.config.bundle import digest
from platform_core.db.mirror import Category
from platform_core.kube import kinds
from platform_core.kube.kinds import Json
from platform_core.resources import names
from platform_core.resources.requests import PREFIX, Action, Outcome, Request, read_requests
from watchdog import authors, foreign_deeds
from watchdog.authors import OURS, UNKNOWN, Manager, Path
from watchdog.rows import Source

AUDITED = (Category.CLUSTER, Category.DATABASE, Category.BACKUP, Category.JOB, Category.WORKLOAD, Category.ENGINE)

_SCHEDULE = ("spec", "backup")
_CREATIONS: dict[str, Deed] = {
    Category.CLUSTER: Deed.CREATE_CLUSTER,
    Category.DATABASE: Deed.SET_DATABASE,
    Category.BACKUP: Deed.BACK_UP,
    Category.JOB: Deed.SUBMIT_JOB,
    Category.WORKLOAD: Deed.CREATE_WORKLOAD,
    Category.FOREIGN: Deed.CREATE_FOREIGN_OBJECT,
    Category.FOREIGN_KIND: Deed.SET_FOREIGN_KIND,
}


@dataclass(frozen=True, slots=True)
class State:
    """What people choose of an object. It is stored, so a field that is added later needs a default."""

    category: str
    kind: str
    project: str | None
    name: str
    uid: str
    cluster_uid: str | None
    database_uid: str | None
    """Of the Database that owns this cluster."""
    created: str
    generation: int
    deleting: bool
    chosen: Json
    requests: dict[str, str]
    written: dict[str, str]
    """The time of each field manager."""

    @classmethod
    def of(cls, source: Source, obj: Json, managers: list[Manager], known: Self | None) -> Self:
        metadata = obj["metadata"]
        labels, owners = metadata.get("labels", {}), metadata.get("ownerReferences", ())
        same_spec = known and known.generation == metadata["generation"]
        spec = known.chosen["spec"] if known and same_spec else _shown(source.category, obj.get("spec", {}))
        own_labels = {} if source.category is Category.ENGINE else labels
        # A busy cluster's jobs would crowd all else out of its timeline.
        of_cluster = None if source.category is Category.JOB else labels.get(names.CLUSTER_UID)
        return cls(
            category=source.category,
            kind=source.kind.kind,
            project=metadata.get("namespace"),
            name=metadata["name"],
            uid=metadata["uid"],
            cluster_uid=metadata["uid"] if source.category is Category.CLUSTER else of_cluster,
            database_uid=next((each["uid"] for each in owners if each["kind"] == kinds.DATABASE.kind), None),
            created=metadata["creationTimestamp"],
            generation=metadata["generation"],
            deleting="deletionTimestamp" in metadata,
            chosen={"spec": spec, "metadata": {"labels": own_labels}},
            requests={key: value for key, value in metadata.get("annotations", {}).items() if key.startswith(PREFIX)},
            written={manager.key: manager.time for manager in managers},
        )

    @property
    def last_written(self) -> str:
        return max([self.created, *self.written.values()])


@dataclass(frozen=True, slots=True)
class Change:
    path: Path
    before: Any
    after: Any

    @property
    def field(self) -> str:
        return ".".join(self.path)


@dataclass(frozen=True, slots=True)
class Excuse:
    """An entry which shows that a change with no author was Moorage's. The API records a deed before it does it."""

    entry: Json
    """What its row must contain."""
    since: str | None = None
    generation: int | None = None


@dataclass(frozen=True, slots=True)
class Found:
    actor: str
    action: Deed
    detail: Json = field(default_factory=dict)
    changes: list[Change] = field(default_factory=list)
    unless: list[Excuse] = field(default_factory=list)

    def entry(self, state: State, once: str, *, live: bool) -> Json:
        cluster: str | None = state.name
        about: Json = {"kind": state.kind}
        if state.category == Category.BACKUP:
            cluster, about = state.chosen["spec"].get("cluster"), {"backup": state.name}
        elif state.category == Category.JOB:
            cluster, about = state.chosen["spec"].get("cluster"), {"job": state.name}
        elif state.category == Category.ENGINE:
            about = {"engine": state.name}
        elif state.category == Category.WORKLOAD:
            cluster, about = None, {"kind": state.kind, "workload": state.name}
        elif state.category in foreign_deeds.CHANGES:
            cluster, about = None, foreign_deeds.about(state.category, state.kind, state.name)
        changes = [{"field": each.field, "before": each.before, "after": each.after} for each in self.changes]
        return {
            "once": once,
            "actor": self.actor,
            "action": self.action,
            "project": state.project,
            "cluster": cluster if state.project else None,
            "cluster_uid": state.cluster_uid,
            "changes": foreign_deeds.told(state.category, changes),
            "detail": about | self.detail | ({} if live else {"late": True}),
            "unless": [asdict(excuse) for excuse in self.unless],
        }


@dataclass(frozen=True, slots=True)
class Sighting:
    state: State
    managers: list[Manager]
    version: str
    waiting: frozenset[str]
    """The requests that the operator has not finished with."""

    @classmethod
    def of(cls, state: State, managers: list[Manager], obj: Json) -> Self:
        answers = obj.get("status", {}).get("requests", ())
        waiting = frozenset(PREFIX + each["id"] for each in answers if each["outcome"] == Outcome.WAITING)
        return cls(state, managers, obj["metadata"]["resourceVersion"], waiting)


def between(old: State | None, seen: Sighting, *, live: bool) -> list[Found]:
    """`live` says that one write led from the one to the other. Otherwise any number did, by anyone."""
    changes = list(_differences((), old.chosen if old else None, seen.state.chosen))
    found = _changed(old, seen, changes, live=live) if old else _created(seen, changes)
    return [each for each in (*found, *_requested(old, seen)) if each.actor not in OURS]


def deletion(state: State) -> list[Found]:
    """Kubernetes never tells who deleted."""
    with_project = Excuse({"action": Deed.DELETE_PROJECT}, state.created)
    with_database = Excuse({"action": Deed.DELETE_DATABASE, "detail": {"database": state.name}}, state.created)
    if state.category == Category.CLUSTER:
        asked = Excuse({"action": Deed.DELETE_CLUSTER, "cluster_uid": state.uid})
        excuses = [asked, with_project, *([with_database] if state.database_uid else [])]
        return [Found(UNKNOWN, Deed.DELETE_CLUSTER, unless=excuses)]
    if state.category == Category.DATABASE:
        return [Found(UNKNOWN, Deed.DELETE_DATABASE, {"database": state.name}, unless=[with_database, with_project])]
    if state.category == Category.JOB:
        asked = Excuse({"action": Deed.DELETE_JOB, "detail": {"job": state.name}}, state.created)
        return [Found(UNKNOWN, Deed.DELETE_JOB, unless=[asked, with_project])]
    # The operator removes one that was discarded, and the discarding was the deed.
    if state.category == Category.BACKUP and not state.chosen["spec"].get("discard"):
        asked = Excuse({"action": Deed.DELETE_BACKUP, "detail": {"backup": state.name}}, state.created)
        return [Found(UNKNOWN, Deed.DELETE_BACKUP, unless=[asked, with_project])]
    # Kubernetes itself deletes a Job that has a time to live.
    if state.category == Category.WORKLOAD and "ttlSecondsAfterFinished" not in state.chosen["spec"]:
        asked = Excuse({"action": Deed.DELETE_WORKLOAD, "detail": {"uid": state.uid}}, state.created)
        return [Found(UNKNOWN, Deed.DELETE_WORKLOAD, unless=[asked, with_project])]
    if deed := foreign_deeds.DELETIONS.get(state.category):
        asked = Excuse({"action": deed, "detail": {"uid": state.uid}}, state.created)
        return [Found(UNKNOWN, deed, unless=[asked, with_project])]
    return []


def _created(seen: Sighting, changes: list[Change]) -> Iterator[Found]:
    state, creator = seen.state, authors.creator(seen.managers)
    by_author = _grouped(changes, [authors.owner(seen.managers, each.path) or creator for each in changes])
    if state.category != Category.ENGINE:
        yield Found(creator, _CREATIONS[state.category], {"createdAt": state.created}, by_author.pop(creator, []))
    for author, later in by_author.items():
        deed, detail = _name(state, later)
        yield Found(author, deed, detail | {"beforeUnknown": True}, later)


def _changed(old: State, seen: Sighting, changes: list[Change], *, live: bool) -> Iterator[Found]:
    owners = [UNKNOWN if each.after is None else authors.owner(seen.managers, each.path) for each in changes]
    if live:
        moved = [manager.name for manager in seen.managers if old.written.get(manager.key) != manager.time]
        owners = [moved[0] if len(moved) == 1 else next(filter(None, owners), UNKNOWN)] * len(changes)
    for author, together in _grouped(changes, owners).items():
        # Of fields that went unobserved, the API may have removed some and not others.
        for part in [together] if author or live else [[each] for each in together]:
            excuses = [] if author else [excuse for each in part for excuse in _excuses(old, each)]
            yield Found(author, *_name(seen.state, part), part, excuses)


def _excuses(old: State, change: Change) -> Iterator[Excuse]:
    if deed := foreign_deeds.CHANGES.get(old.category):
        about = foreign_deeds.about(old.category, old.kind, old.name)
        listed_as: Json = {"field": change.field, **({"after": None} if change.after is None else {})}
        yield Excuse({"action": deed, "detail": about, "changes": [listed_as]}, old.last_written)
        return
    if old.category == Category.WORKLOAD:
        # The API's fields are not Kubernetes' own, so any of its writes to that generation will do.
        yield Excuse({"source": DeedSource.MOORAGE, "detail": {"workload": old.name}}, old.created, old.generation)
        return
    name = f"{change.field}.schedule" if change.path == _SCHEDULE else change.field
    # The API shows a field that went back to its default with that default.
    for side in ({"after": None}, {"before": change.before}):
        listed = {"changes": [{"field": name, **side}]}
        if old.category == Category.CLUSTER:
            yield Excuse(listed | {"cluster_uid": old.uid, "source": DeedSource.MOORAGE}, generation=old.generation)
        if old.category == Category.DATABASE or old.database_uid:
            yield Excuse(listed | {"action": Deed.SET_DATABASE}, old.last_written)


def _requested(old: State | None, seen: Sighting) -> Iterator[Found]:
    before, after = old.requests if old else {}, seen.state.requests
    for key, value in after.items():
        if before.get(key) != value:
            yield Found(authors.owner(seen.managers, ("metadata", "annotations", key)), *_name_request(key, value))
    for key in sorted((before.keys() - after.keys()) & seen.waiting):
        deed, detail = _name_request(key, before[key])
        if old and deed is Deed.RUN_COMMAND:
            asked = Excuse({"action": Deed.CANCEL_COMMAND, "cluster_uid": old.uid}, old.last_written)
            yield Found(UNKNOWN, Deed.CANCEL_COMMAND, detail, unless=[asked])


def _name_request(key: str, value: str) -> tuple[Deed, Json]:
    ((id_, request),) = read_requests({key: value}).items()
    if not isinstance(request, Request):
        return Deed.CHANGE_CLUSTER, {"request": id_, "why": "the request cannot be read"}
    detail = {"request": id_, "member": request.member, "command": request.command, "forced": request.force}
    deed = Deed.RUN_COMMAND if request.action is Action.RUN else Deed(request.action)
    return deed, {name: each for name, each in detail.items() if each}


def _name(state: State, changes: list[Change]) -> tuple[Deed, Json]:
    if deed := foreign_deeds.CHANGES.get(state.category):
        return deed, {}
    if state.category == Category.WORKLOAD:
        return Deed.SCALE if [each.field for each in changes] == ["spec.replicas"] else Deed.CHANGE_WORKLOAD, {}
    if state.category == Category.ENGINE:
        return Deed.CHANGE_ENGINE, {}
    if state.category == Category.DATABASE:
        return Deed.SET_DATABASE, {}
    if state.category == Category.BACKUP:
        discarded = any(each.path == ("spec", "discard") and each.after for each in changes)
        return Deed.DELETE_BACKUP if discarded else Deed.CHANGE_BACKUP, {}
    if state.category == Category.JOB:
        cancelled = any(each.path == ("spec", "cancel") and each.after for each in changes)
        return Deed.CANCEL_JOB if cancelled else Deed.CHANGE_JOB, {}
    with suppress(TypeError):  # Another engine's CRD may let values of any type in.
        return name_of(changes)
    return Deed.CHANGE_CLUSTER, {}


def _grouped(changes: list[Change], owners: list[str]) -> dict[str, list[Change]]:
    groups: dict[str, list[Change]] = {}
    for change, owner in zip(changes, owners, strict=True):
        groups.setdefault(owner, []).append(change)
    return groups


def _differences(path: Path, before: object, after: object) -> Iterator[Change]:
    # A schedule of nothing but defaults is stored as {}.
    if path == _SCHEDULE and (before, after) in ((None, {}), ({}, None)):
        yield Change(path, before, after)
    elif isinstance(before, dict | None) and isinstance(after, dict | None):
        old, new = before or {}, after or {}
        for key in sorted({*old, *new}):
            yield from _differences((*path, key), old.get(key), new.get(key))
    elif before != after:
        yield Change(path, before, after)


def _shown(category: Category, spec: Json) -> Json:
    """As the API shows a spec in the trail: inline files by their digests, and no id of a rollout."""
    if category in foreign_deeds.CHANGES:
        return spec
    if category is Category.WORKLOAD:
        return workloads.for_the_trail(spec)
    if category is Category.ENGINE:
        return {key: spec[key] for key in ("paused", "images") if key in spec}
    if category is Category.JOB:
        return for_the_trail(spec)
    shown = dict(spec)
    if files := spec.get("config", {}).get("files"):
        shown["config"] = spec["config"] | {"files": {path: digest(str(text).encode()) for path, text in files.items()}}
    if "rollout" in spec:
        shown["rollout"] = {key: value for key, value in spec["rollout"].items() if key != "id"}
    return shown
