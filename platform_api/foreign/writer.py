"""Writes to an object of a registered kind. Its own CRD and webhooks judge each, in a dry run first."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Self

from platform_api.audit.trail import Deed, record, retract
from platform_api.auth.access import Caller
from platform_api.clusters.views import etag
from platform_api.foreign.lookup import Place
from platform_api.foreign.schemas import ForeignObjectBody, ForeignObjectView
from platform_api.foreign.views import object_views
from platform_api.plans.diffs import field_changes
from platform_api.plans.schemas import FieldChange, Plan
from platform_api.services import Backends, going
from platform_api.web.params import check_address, check_match
from platform_api.web.problems import Problem
from platform_core.db.engine import DATABASE_DOWN
from platform_core.db.mirror import Category, Mirrored
from platform_core.kube.client import KubeClient
from platform_core.kube.errors import Conflict, Forbidden, KubeError, NotFound
from platform_core.kube.kinds import NAMESPACE, Json
from platform_core.resources import names
from platform_core.resources.base import fingerprint
from platform_core.resources.foreign import FOREIGN_KIND, TO_API, ForeignKindState
from platform_core.resources.foreign_objects import HIDDEN, LAST_APPLIED, body_of, concealed

ATTEMPTS = 5
"""Its operator may write its status between our read and our write."""

Wish = Callable[[Json | None], ForeignObjectBody]
"""From the spec, labels and annotations as they are, or None if there is no such object."""


@dataclass(frozen=True)
class Written:
    view: ForeignObjectView
    created: bool


class Writer:
    def __init__(self, services: Backends, caller: Caller, place: Place, name: str) -> None:
        self._services, self._caller, self._place, self._name = services, caller, place, name
        self._resource = place.registration.spec.resource
        self._kube = services.kube(place.registration.site)

    @classmethod
    async def of(cls, services: Backends, caller: Caller, place: Place, name: str) -> Self:
        """Refuses unless the caller may write this kind now."""
        known = place.registration
        title, status = known.metadata.name, known.status
        if known.spec.admins_only and not caller.admin:
            raise Problem(403, f"only an admin of the platform may write a {known.spec.resource.qualified}")
        if not caller.admin and known.spec.resource.group != names.GROUP:
            await _require_confinement(services.kube(known.site), place)
        # Without the mirror, a write would make an object that nobody can see.
        if status.state not in (ForeignKindState.MIRRORED, ForeignKindState.FAILING):
            raise Problem(409, f"the foreign kind {title} is {status.state}: {status.message}")
        # A mirror that is behind must not let in what an admin has just ruled out.
        live = await services.kube(known.site).find(FOREIGN_KIND, None, title)
        if live is None or etag(live) != etag({"metadata": known.metadata.wire()}):
            raise Problem(409, f"the foreign kind {title} has changed, and the mirror does not show it yet; try again")
        return cls(services, caller, place, name)

    async def write(self, wish: Wish, if_match: str | None, *, dry_run: bool) -> Written | Plan:
        for _ in range(ATTEMPTS):
            with suppress(Conflict), self._explained():
                return await self._attempt(wish, if_match, dry_run=dry_run)
        raise Problem(409, f"{self._name} is being changed by others all the time; try again")

    async def delete(self, if_match: str | None, *, dry_run: bool) -> ForeignObjectView | Plan:
        served, project = self._resource.served, self._place.project
        with self._explained():
            live = await self._kube.find(served, project, self._name)
            if live is None:
                raise self._place.missing(self._name)
            check_match(if_match, etag(live), self._name)
            if not dry_run:
                await self._record(Deed.DELETE_FOREIGN_OBJECT, [], uid=live["metadata"]["uid"])
            await self._kube.delete(served, project, self._name, uid=live["metadata"]["uid"], dry_run=dry_run)
        if dry_run:
            warning = "its own operator decides what becomes of its pods and its data, and Moorage keeps no copy"
            return Plan.of_field(self._resource.qualified, self._name, None, warning)
        await self._services.until_row(Category.FOREIGN, live, going)
        live["metadata"].setdefault("deletionTimestamp", datetime.now(UTC).isoformat(timespec="seconds"))
        return await self._view(live)

    async def _attempt(self, wish: Wish, if_match: str | None, *, dry_run: bool) -> Written | Plan:
        live = await self._kube.find(self._resource.served, self._place.project, self._name)
        before = _chosen(live) if live else None
        wanted = self._wanted(wish(before), live)
        check_match(if_match, etag(live) if live else None, self._name)
        send = self._kube.replace if live else self._kube.create
        # Compared with the server's answer, a field that only gets its default back is no change.
        after = _chosen(await send(self._resource.served, wanted, dry_run=True))
        changes = [each for part in after for each in field_changes(part, (before or {}).get(part), after[part])]
        changed = live is None or after != before
        if dry_run:
            return Plan(token=fingerprint(before, after), changed=changed, changes=changes)
        if live and not changed:
            await retract(self._services)
            return Written(await self._view(live), created=False)
        await self._record(Deed.CHANGE_FOREIGN_OBJECT if live else Deed.CREATE_FOREIGN_OBJECT, changes)
        written = await send(self._resource.served, wanted)
        version = int(written["metadata"]["resourceVersion"])

        def shown(row: Mirrored | None) -> bool:
            return row is not None and row.version >= version

        await self._services.until_row(Category.FOREIGN, written, shown)
        return Written(await self._view(written), created=live is None)

    def _wanted(self, body: ForeignObjectBody, live: Json | None) -> Json:
        served, given = self._resource.served, body.metadata
        check_address(given.namespace, given.name, self._place.project, self._name)
        for field, sent, ours in (
            ("apiVersion", body.api_version, served.api_version),
            ("kind", body.kind, served.kind),
        ):
            if sent not in (None, ours):
                title = self._place.registration.metadata.name
                raise Problem.of_field(field, f"the body says {sent}, and the foreign kind {title} says {ours}")
        for field in (*_hidden("spec", body.spec), *_hidden("metadata.annotations", given.annotations)):
            raise Problem.of_field(field, f"{HIDDEN} stands for what a viewer may not read; read it as an operator")
        metadata: Json = dict(live["metadata"]) if live else {"name": self._name, "namespace": self._place.project}
        if given.labels is not None:
            metadata["labels"] = given.labels
        if given.annotations is not None:
            unseen = {key: value for key, value in metadata.get("annotations", {}).items() if key == LAST_APPLIED}
            metadata["annotations"] = given.annotations | unseen
        return (live or {}) | {"metadata": metadata, "spec": body.spec}

    async def _record(self, deed: Deed, changes: list[FieldChange], **detail: str) -> None:
        told = [
            each
            if each.field.startswith("metadata.labels.")
            else FieldChange(field=each.field, before=concealed(each.before), after=concealed(each.after))
            for each in changes
        ]
        about = {"kind": self._resource.qualified, "object": self._name, **detail}
        await record(self._services, self._caller, deed, self._place.project, None, told, **about)

    async def _view(self, obj: Json) -> ForeignObjectView:
        """A write stands even if Postgres has gone since."""
        known = self._place.registration
        body = body_of(known.metadata.name, known.spec, obj)
        with suppress(*DATABASE_DOWN):
            async with self._services.reads.connect() as connection:
                return (await object_views(connection, [(known.site, body)]))[0]
        return ForeignObjectView.of(known.site, body, stale=True)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        """For the refusals that Moorage's own kinds do not meet."""
        crd = self._resource.crd
        try:
            yield
        except KubeError as error:
            if "failed calling webhook" in error.message:
                raise Problem(
                    503, f"the operator of {crd} must be asked, and does not answer: {error.message}"
                ) from None
            if isinstance(error, Forbidden) and 'is forbidden: User "' in error.message:
                advice = f"apply its ClusterRole, labelled {TO_API}, with kubectl"
                raise Problem(409, f"Moorage's API has no right to write {crd}; {advice}") from None
            if isinstance(error, NotFound) or any(each.get("field", "<nil>") != "<nil>" for each in error.causes):
                raise
            # A webhook or a policy chooses its own status, and need not name a field.
            if 400 <= error.status < 500 and (error.status == 422 or "denied" in error.message):
                raise Problem.of_field("spec", error.message) from None
            raise


async def _require_confinement(kube: KubeClient, place: Place) -> None:
    """Many a spec holds a pod template. Only Pod Security then keeps its writer from being root on a node."""
    namespace = await kube.get(NAMESPACE, None, place.project)
    if namespace["metadata"].get("labels", {}).get(names.POD_SECURITY) not in ("restricted", "baseline"):
        kind = place.registration.spec.resource.qualified
        cause = f"project {place.project} enforces neither the restricted nor the baseline Pod Security level"
        raise Problem(403, f"{cause}, so only an admin of the platform may write a {kind} there")


def _chosen(obj: Json) -> Json:
    metadata = obj["metadata"]
    annotations = {key: value for key, value in metadata.get("annotations", {}).items() if key != LAST_APPLIED}
    return {"metadata": {"labels": metadata.get("labels", {}), "annotations": annotations}, "spec": obj.get("spec", {})}


def _hidden(field: str, value: object) -> Iterator[str]:
    if value == HIDDEN:
        yield field
    elif isinstance(value, dict | list):
        for key, each in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _hidden(f"{field}.{key}", each)
