"""Kubernetes Events: which cluster each is about, if any.

An Event bears none of its subject's labels, so it is tied to a cluster through the subject's UID. The two arrive
on separate watches, in either order: an Event waits for its subject, and a deleted subject is remembered a while.
"""

from collections import OrderedDict, deque
from dataclasses import dataclass

from platform_core.db.mirror import Category
from platform_core.kube import kinds
from platform_core.kube.kinds import Json
from platform_core.resources import names, workload
from watchdog.backlog import Backlog
from watchdog.rows import EVENTS, Row

MAX_WAITING = 2000
MAX_DEPARTED = 5000


Subject = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class _Event:
    subject: Subject
    version: str
    body: Json


@dataclass(frozen=True, slots=True)
class _Owner:
    uid: str
    cluster_uid: str
    since: str
    """Earlier Events are about an earlier bearer of the name."""


class Timeline:
    """Receives the watch on Events, and is told of the objects that they may be about."""

    def __init__(self, backlog: Backlog) -> None:
        self._backlog = backlog
        self._owners: dict[Subject, _Owner] = {}
        self._subjects: dict[str, list[Subject]] = {}
        self._departed: deque[str] = deque()
        self._waiting: dict[Subject, dict[str, _Event]] = {}
        self._arrivals: OrderedDict[str, Subject] = OrderedDict()

    def subject_seen(self, category: Category, row: Row) -> None:
        if row.cluster_uid is None:
            return
        subjects: dict[Subject, str] = {(row.namespace, row.uid): ""}
        if category is Category.CLUSTER:
            subjects[_members_of(row.namespace, row.name)] = row.created
        self._subjects[row.uid] = list(subjects)
        for subject, since in subjects.items():
            self._owners[subject] = _Owner(row.uid, row.cluster_uid, since)
            for uid, event in self._waiting.pop(subject, {}).items():
                del self._arrivals[uid]
                self._place(event)

    def subject_gone(self, uid: str) -> None:
        self._departed.append(uid)
        if len(self._departed) > MAX_DEPARTED:
            oldest = self._departed.popleft()
            for subject in self._subjects.pop(oldest, ()):
                if subject in self._owners and self._owners[subject].uid == oldest:
                    del self._owners[subject]

    def keep(self, obj: Json) -> _Event | None:
        subject = _subject(obj)
        return None if subject is None else _Event(subject, obj["metadata"]["resourceVersion"], EVENTS.body(obj))

    def listed(self, items: list[_Event | None], version: str) -> None:
        for event in filter(None, items):
            self._place(event)

    def changed(self, obj: Json) -> None:
        if event := self.keep(obj):
            self._place(event)

    def deleted(self, obj: Json) -> None:
        """Kubernetes drops an Event after an hour. The mirror keeps it."""

    def reached(self, version: str) -> None:
        pass

    def _place(self, event: _Event) -> None:
        metadata, owner = event.body["metadata"], self._owners.get(event.subject)
        if owner is None:
            self._wait(metadata["uid"], event)
        elif metadata["creationTimestamp"] >= owner.since:
            self._backlog.put(EVENTS.row_of(event.body, event.version, owner.cluster_uid))

    def _wait(self, uid: str, event: _Event) -> None:
        """Most of these are about other people's pods, and leave again by the far end of the queue."""
        self._stop_waiting(uid)
        self._arrivals[uid] = event.subject
        self._waiting.setdefault(event.subject, {})[uid] = event
        if len(self._arrivals) > MAX_WAITING:
            self._stop_waiting(next(iter(self._arrivals)))

    def _stop_waiting(self, uid: str) -> None:
        if (subject := self._arrivals.pop(uid, None)) is not None:
            del self._waiting[subject][uid]
            if not self._waiting[subject]:
                del self._waiting[subject]


def _subject(event: Json) -> Subject | None:
    """The Event's own namespace is part of it, so that no project can write into another's timeline."""
    namespace, about = event["metadata"]["namespace"], event["involvedObject"]
    ours = about.get("apiVersion") == names.API_VERSION
    if ours and about.get("kind") == kinds.MEMBER.kind:
        return _members_of(namespace, about.get("name", "").rsplit("-", 2)[0])
    if ours or about.get("kind") in workload.BY_NAME:  # Those of a cluster, pods and volumes, are among them.
        return namespace, about.get("uid", "")
    return None


def _members_of(namespace: str, cluster: str) -> Subject:
    """Members are not watched, so their UIDs are not known; but their names begin with their cluster's."""
    return namespace, cluster, kinds.MEMBER.kind
