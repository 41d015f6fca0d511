"""The one path by which the API changes a workload: read it, edit, check, plan, record, write.

The write of the workload's own object is the commit. A Secret of files that goes before it means nothing until then,
and all that comes after it follows from it.
"""

import asyncio
import secrets as random
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from typing import TypeVar

from sqlalchemy.ext.asyncio import AsyncConnection

from platform_api.audit.trail import Deed, record, retract, settle
from platform_api.auth.access import Caller
from platform_api.auth.viewers import refuse_hidden_text
from platform_api.clusters.writer import ATTEMPTS, Terms
from platform_api.files.contents import digests_of
from platform_api.plans.diffs import field_changes, file_diffs
from platform_api.plans.schemas import FieldChange, FileDiff, Plan
from platform_api.quotas.guard import Ask
from platform_api.services import Backends
from platform_api.web.params import check_match
from platform_api.web.problems import Cause, Problem, explain
from platform_api.workloads import following, manifests, secrets, spec, templates
from platform_api.workloads.family import Family, has_ended, is_deleting, live_family, missing, name_of
from platform_api.workloads.schemas import ReleaseStrategy, WorkloadView
from platform_api.workloads.spec import WorkloadSpec
from platform_api.workloads.status import strategy_of
from platform_api.workloads.templates import Pods, whole_bytes
from platform_api.workloads.views import view_of, workload_view
from platform_core.audit.jobs import HIDDEN
from platform_core.backoff import Backoff
from platform_core.db.engine import DATABASE_DOWN
from platform_core.db.mirror import Category, get_object
from platform_core.kube.client import KubeClient
from platform_core.kube.errors import Conflict, Invalid
from platform_core.kube.kinds import Json
from platform_core.resources import workload
from platform_core.resources.base import fingerprint
from platform_core.resources.quantity import amount
from platform_core.resources.workload import WorkloadKind

T = TypeVar("T")

RESTORES = f"{workload.NAME}-restores"
"""The number that the present revision had when it was gone back to, by which a repeated undo is known."""

_FIXED = {
    WorkloadKind.STATEFUL_SET: "delete it with propagation Orphan, and create it again with `adopt`",
    WorkloadKind.JOB: "delete it first, or use another name",
}


@dataclass
class Draft:
    """The workload as it is now, for an edit to change."""

    main: Json
    """Of one that is being created, without a UID."""
    family: Family | None
    spec: WorkloadSpec
    labels: Mapping[str, str]
    pods: Pods
    """Its `fields` are taken from `spec`."""
    contents: Mapping[str, bytes] | None = None
    """Files to freeze, in place of those that `pods` names."""
    deed: Deed | None = None
    detail: Json = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, family: Family) -> "Draft":
        return cls(family.main, family, family.spec, manifests.own_labels(family.main), family.pods)

    def take(self, pods: Pods) -> None:
        self.pods, self.spec = pods, self.spec.model_copy(update=dict(pods.fields))

    def wanted(self) -> Pods:
        pods = replace(self.pods, fields=self.spec.pod)
        if self.contents is None or (digests := digests_of(self.contents)) == pods.files:
            return pods
        secrets.check_files(self.contents)
        return replace(pods, files=digests, secret=secrets.secret_name(self.main, digests) if digests else None)


@dataclass(frozen=True)
class Writer:
    services: Backends
    caller: Caller
    site: str
    project: str
    name: str
    terms: Terms

    @property
    def kube(self) -> KubeClient:
        return self.services.kube(self.site)

    def on(self, terms: Terms) -> "Writer":
        return replace(self, terms=terms)

    async def persist(self, attempt: Callable[[], Awaitable[T]]) -> T:
        """Again on a fresh copy whenever someone else, usually Kubernetes' controller, has written meanwhile."""
        backoff = Backoff(0.01, 0.2)
        for _ in range(ATTEMPTS):
            with suppress(Conflict):
                return await attempt()
            await backoff.wait()
        raise Problem(409, f"others keep changing {self.name}; try again")

    async def find(self) -> Family | None:
        family = await live_family(self.kube, self.project, self.name)
        if family and is_deleting(family.main):
            raise Problem(409, f"{self.name} is being deleted; wait until it has gone")
        check_match(self.terms.if_match, family.etag if family else None, self.name)
        return family

    async def read(self) -> Family:
        if (family := await self.find()) is None:
            raise missing(self.project, self.name)
        return family

    async def edit(self, change: Callable[[Family, Draft], Awaitable[None]]) -> Family | Plan:
        async def attempt() -> Family | Plan:
            family = await self.read()
            await change(family, draft := Draft.of(family))
            return await self.write(draft)

        return await self.persist(attempt)

    async def write(self, draft: Draft) -> Family | Plan:
        """One attempt. What changes is told by Kubernetes' answer to a dry run, which has its defaults and spelling."""
        old, pods = draft.family, draft.wanted()
        rolls = old is None or pods.meaning != old.pods.meaning
        wanted = await self._checked(draft, pods if rolls else None)
        after = await self._send(wanted, dry_run=True)
        changes = list(_changes(old.main if old else None, after))
        if old and old.candidate and draft.deed is not Deed.PROMOTE_RELEASE:
            _refuse_during_release(old.candidate, changes, rolls=rolls)
        if old and old.kind is WorkloadKind.JOB and has_ended(old.main) and changes:
            draft.warnings.append(f"{self.name} has ended, and does not run again")
        ask = Ask(self.services, self.site, self.project, after["kind"], old.main if old else None, after)
        token = fingerprint(old.etag if old else None, [each.model_dump() for each in changes], pods.meaning)
        if self.terms.dry_run:
            # A CronJob's present runs keep their pods.
            restarted = old.living_pods(manifests.STABLE) if old and rolls and old.revisions else []
            return Plan(
                token=token,
                changed=bool(changes) or rolls,
                changes=changes,
                files=await self.file_diffs(draft, old.pods if old else None, pods),
                restarts=sorted(map(name_of, restarted), reverse=True),
                blockers=await ask.blockers(),
                warnings=draft.warnings,
            )
        if not changes and not rolls:
            await retract(self.services)  # An earlier attempt may have lost to its twin.
            return await self.finish(draft.main, pods, draft.contents)
        self.check_token(token)
        deed = draft.deed or _name(changes, created=old is None)
        recorded = [*changes, *field_changes("files", dict(old.pods.files) if old else None, dict(pods.files))]
        await self.record(deed, recorded, draft.main, kind=after["kind"], **draft.detail)
        async with ask.granted():
            if old and pods.secret and draft.contents:
                await secrets.freeze(self.kube, old.main, pods.secret, draft.contents)
            written = await self._send(wanted)
        await settle(self.services)
        return await self.finish(written, pods, draft.contents)

    async def finish(self, main: Json, pods: Pods | None = None, contents: Mapping[str, bytes] | None = None) -> Family:
        """A new workload's Secret can only come after it, since it needs an owner."""
        if pods and pods.secret and contents:
            await secrets.freeze(self.kube, main, pods.secret, contents)
        family = await following.follow(self.kube, main)
        await secrets.prune(self.kube, family)
        return family

    async def record(
        self, deed: Deed, changes: list[FieldChange], based_on: Json | None = None, **detail: object
    ) -> None:
        """The watchdog knows a write of ours to the workload's own object by the generation that it was based on."""
        about = {"metadata": {"generation": based_on["metadata"].get("generation")}} if based_on else None
        detail |= {"note": self.terms.note} if self.terms.note else {}
        told = list(map(_without_text, changes))
        await record(self.services, self.caller, deed, self.project, about, told, workload=self.name, **detail)

    def check_token(self, token: str) -> None:
        if self.terms.token not in (None, token):
            raise Problem.of_field("token", "the workload or its files have changed since that plan", 409)

    async def file_diffs(self, draft: Draft, old: Pods | None, new: Pods) -> list[FileDiff]:
        if (old.files if old else {}) == new.files:
            return []
        before = (await secrets.frozen(self.kube, draft.main, old)).contents if old else {}
        after = draft.contents or (await secrets.frozen(self.kube, draft.main, new)).contents
        return await asyncio.to_thread(file_diffs, old.files if old else {}, before, after)

    async def view(self, family: Family) -> WorkloadView:
        """Answers once the mirror shows the write. The write stands even if Postgres has gone since."""

        async def shown(connection: AsyncConnection) -> bool:
            row = await get_object(connection, Category.WORKLOAD, self.project, self.name)
            return row is not None and _chosen(await Family.mirrored(connection, row)) == _chosen(family)

        await self.services.until_mirrored(shown)
        with suppress(*DATABASE_DOWN):
            async with self.services.reads.connect() as connection:
                return await view_of(connection, self.site, family)
        return workload_view(self.site, family, {}, stale=True)

    async def check_pods(self, draft: Draft) -> None:
        refuse_hidden_text(draft.spec.wire())
        draft.warnings += await secrets.check_secrets(self.services, self.site, self.project, draft.spec)

    async def _checked(self, draft: Draft, pods: Pods | None) -> Json:
        kind = WorkloadKind(draft.main["kind"])
        spec.check(kind, draft.spec)
        if reserved := sorted(filter(manifests.is_reserved, draft.labels)):
            raise Problem.of_field(f"metadata.labels.{reserved[0]}", "labels under moorage.io are Moorage's own")
        if pods:
            await self.check_pods(draft)
        if pods and draft.family:
            lost = templates.unreadable(spec.PodFields, templates.fields_of(workload.template_of(draft.main)))
            draft.warnings += [f"spec.{key} has a value that Moorage cannot read, and loses it" for key in sorted(lost)]
        if draft.family:
            _refuse_what_is_fixed(draft.family, draft.spec, pods)
        if manifests.has_service(kind, draft.spec.ports):
            await following.refuse_if_service_is_anothers(self.kube, draft.main, self.name)
        wanted = manifests.with_spec(draft.main, draft.spec, pods, draft.labels)
        if pods:
            notes = {workload.AUTHOR: self.caller.username, workload.NOTE: self.terms.note}
            notes[RESTORES] = str(draft.detail.get("revision", ""))
            wanted["metadata"]["annotations"] = wanted["metadata"].get("annotations", {}) | notes
        return wanted

    async def _send(self, wanted: Json, *, dry_run: bool = False) -> Json:
        write = self.kube.replace if "uid" in wanted["metadata"] else self.kube.create
        with in_our_words():
            return await write(workload.BY_NAME[wanted["kind"]], wanted, dry_run=dry_run)


def new_id() -> str:
    return random.token_hex(8)


@contextmanager
def in_our_words() -> Iterator[None]:
    """Kubernetes names a field by its place in its own object."""
    try:
        yield
    except Invalid as error:
        if not (causes := explain(error).document.errors):
            raise
        known = {*spec.POD_FIELDS, *(name for fields in spec.OWN_FIELDS.values() for name in fields)}
        moved = []
        for cause in causes:
            ours = [word for step in cause.field.split(".") if (word := step.partition("[")[0]) in known]
            moved.append(Cause(field=f"spec.{ours[0]}" if ours else cause.field, message=cause.message))
        raise Problem.of_causes(moved) from None


def _chosen(family: Family) -> tuple[object, ...]:
    return family.etag, family.main["metadata"]["labels"], family.service(family.name) is None


def _changes(before: Json | None, after: Json) -> Iterator[FieldChange]:
    old_labels, old = (manifests.own_labels(before), manifests.read_spec(before).given()) if before else (None, None)
    yield from field_changes("metadata.labels", old_labels, manifests.own_labels(after))
    yield from field_changes("spec", old, manifests.read_spec(after).given())


def _without_text(change: FieldChange) -> FieldChange:
    """People put passwords in variables and arguments."""
    if not (change.field.startswith("spec.env.") or change.field.endswith((".command", ".args"))):
        return change
    before, after = (None if side is None else HIDDEN for side in (change.before, change.after))
    return FieldChange(field=change.field, before=before, after=after)


def _name(changes: list[FieldChange], *, created: bool) -> Deed:
    if created:
        return Deed.CREATE_WORKLOAD
    match [(change.field, change.after) for change in changes]:
        case [("spec.replicas" | "spec.parallelism", _)]:
            return Deed.SCALE
        case [("spec.suspend", suspended)]:
            return Deed.PAUSE if suspended else Deed.RESUME
    return Deed.CHANGE_WORKLOAD if changes else Deed.ROLL_OUT


def _refuse_during_release(candidate: Json, changes: list[FieldChange], *, rolls: bool) -> None:
    """A blue-green release has as many pods as it replaces, so that number must stand still too."""
    scales = any(change.field == "spec.replicas" for change in changes)
    if rolls or (scales and strategy_of(candidate) is ReleaseStrategy.BLUE_GREEN):
        raise Problem(409, "a release is under way; first promote it to its end, or abort it")


def _refuse_what_is_fixed(old: Family, new: WorkloadSpec, pods: Pods | None) -> None:
    fixed: dict[str, tuple[object, object]] = {}
    if old.kind is WorkloadKind.STATEFUL_SET:
        fixed["spec.volumes"] = _volumes(old.spec), _volumes(new)
        fixed["spec.podManagementPolicy"] = old.spec.pod_management_policy, new.pod_management_policy or "OrderedReady"
    if old.kind is WorkloadKind.JOB:
        fixed["spec.completionMode"] = old.spec.completion_mode, new.completion_mode or "NonIndexed"
        if pods:
            differing = field_changes("spec", old.pods.fields.wire(), new.pod.wire())
            names = [each.field for each in differing if not each.field.startswith("spec.resources")]
            fixed[next(iter(names), "spec.resources" if pods.files == old.pods.files else "files")] = False, True
    for name, (before, after) in fixed.items():
        if before != after:
            raise Problem.of_field(name, f"Kubernetes cannot change this of a {old.kind}; {_FIXED[old.kind]}", 409)


def _volumes(of: WorkloadSpec) -> Json:
    volumes = (of.volumes or {}).items()
    return {name: (each.path, amount(whole_bytes(each.storage)), each.storage_class) for name, each in volumes}
