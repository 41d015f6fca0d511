"""Notes what is changed through Kubernetes, for the audit trail.

Unlike the mirror's backlog, its notes are not merged: each write that a watch delivers is judged by itself. An entry
is stored together with the state that it leads to, so the next leader goes on from exactly there.
"""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from typing import Generic, TypeVar

import structlog

from platform_core.kube.kinds import Json
from platform_core.kube.listwatch import Receiver
from watchdog import deeds
from watchdog.authors import Manager
from watchdog.deeds import Sighting, State
from watchdog.rows import Source

log = structlog.get_logger()

T = TypeVar("T")

BATCH_NOTES = 200


@dataclass(frozen=True, slots=True)
class Note:
    uid: str
    state: State | None
    """None once the object is gone."""
    entries: list[Json]


class Witness:
    def __init__(self, known: Iterable[State] = ()) -> None:
        self._known = {state.uid: state for state in known}
        self._notes: deque[Note] = deque()

    def __len__(self) -> int:
        return len(self._notes)

    def kinds(self, category: str) -> set[str]:
        return {state.kind for state in self._known.values() if state.category == category}

    def uids(self, kind: str) -> set[str]:
        return {uid for uid, state in self._known.items() if state.kind == kind}

    def forget(self, uid: str) -> None:
        """For an object that is no longer Moorage's business, and was not deleted."""
        if self._known.pop(uid, None):
            self._notes.append(Note(uid, None, []))

    def next_batch(self) -> list[Note]:
        return list(islice(self._notes, BATCH_NOTES))

    def confirm(self, batch: list[Note]) -> None:
        for _ in batch:
            self._notes.popleft()

    def look(self, source: Source, obj: Json) -> Sighting | None:
        """None if nothing but its status is new, or if it has a shape that must not stop the watch."""
        known = self._known.get(obj["metadata"]["uid"])
        try:
            managers = Manager.all_of(obj)
            state = State.of(source, obj, managers, known)
            return None if state == known else Sighting.of(state, managers, obj)
        except (LookupError, TypeError, AttributeError) as error:
            log.warning(
                "cannot audit an object", kind=source.kind.kind, name=obj["metadata"]["name"], cause=repr(error)
            )
            return None

    def saw(self, seen: Sighting, *, live: bool) -> None:
        state, old = seen.state, self._known.get(seen.state.uid)
        found = enumerate(deeds.between(old, seen, live=live))
        entries = [each.entry(state, f"{state.uid}/{seen.version}/{number}", live=live) for number, each in found]
        if state.deleting and not (old and old.deleting):
            entries += self._deletion(state, live=live)
        self._known[state.uid] = state
        self._notes.append(Note(state.uid, state, entries))

    def gone(self, uid: str, *, live: bool) -> None:
        if state := self._known.pop(uid, None):
            self._notes.append(Note(uid, None, [] if state.deleting else self._deletion(state, live=live)))

    def only(self, kind: str, uids: set[str]) -> None:
        for uid in [uid for uid, state in self._known.items() if state.kind == kind and uid not in uids]:
            self.gone(uid, live=False)

    def _deletion(self, state: State, *, live: bool) -> list[Json]:
        database = self._known.get(state.database_uid or "")
        if state.database_uid and (database is None or database.deleting):
            return []
        return [each.entry(state, f"{state.uid}/deleted", live=live) for each in deeds.deletion(state)]


class Witnessed(Generic[T]):
    """Shows one kind's watch to the witness, and passes it on."""

    def __init__(self, witness: Witness, source: Source, receiver: Receiver[T]) -> None:
        self._witness = witness
        self._source = source
        self._receiver = receiver

    def keep(self, obj: Json) -> tuple[str, Sighting | None, T]:
        return obj["metadata"]["uid"], self._witness.look(self._source, obj), self._receiver.keep(obj)

    def listed(self, items: list[tuple[str, Sighting | None, T]], version: str) -> None:
        self._witness.only(self._source.kind.kind, {uid for uid, _, _ in items})
        for _, seen, _ in items:
            if seen:
                self._witness.saw(seen, live=False)
        self._receiver.listed([kept for _, _, kept in items], version)

    def changed(self, obj: Json) -> None:
        if seen := self._witness.look(self._source, obj):
            self._witness.saw(seen, live=True)
        self._receiver.changed(obj)

    def deleted(self, obj: Json) -> None:
        self._witness.gone(obj["metadata"]["uid"], live=True)
        self._receiver.deleted(obj)

    def reached(self, version: str) -> None:
        self._receiver.reached(version)
