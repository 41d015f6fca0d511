"""The one path by which the API changes a cluster: read it, edit, check, plan, record the intent, write.

The write to the kube-apiserver comes last and is the commit. What goes before it (a bundle in S3, an intent in
Postgres) means nothing until then, so a failure at any point leaves nothing half applied.
"""

import asyncio
import copy
import secrets
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Self

from sqlalchemy.dialects.postgresql import insert

from platform_api.audit.naming import name_of, without_contents
from platform_api.audit.trail import Deed, record, retract, settle
from platform_api.auth.access import Caller
from platform_api.clusters import guards, privileges, specs
from platform_api.clusters.schemas import ClusterView
from platform_api.clusters.stored import read_cluster
from platform_api.clusters.views import cluster_view, cluster_views, etag
from platform_api.engines.catalog import engine_of
from platform_api.files.contents import digests_of
from platform_api.plans.preview import FileSet, Proposal
from platform_api.plans.schemas import Plan
from platform_api.quotas.guard import Ask
from platform_api.rollouts.history import find_revision, plan_token_of
from platform_api.services import Backends
from platform_api.web.bodies import difference
from platform_api.web.params import check_match
from platform_api.web.problems import Problem
from platform_core.backoff import Backoff
from platform_core.config.bundle import pack
from platform_core.config.checks import check_files
from platform_core.db.engine import DATABASE_DOWN
from platform_core.db.mirror import Category, Mirrored
from platform_core.db.records import rollout_intents
from platform_core.kube.errors import Conflict
from platform_core.kube.kinds import SECRET, Json, cluster_kind
from platform_core.resources import names
from platform_core.resources.cluster import Cluster
from platform_core.resources.confinement import secret_problem
from platform_core.resources.engine import EngineSpec
from platform_core.resources.requests import PREFIX
from platform_core.store import ObjectMissing, StoreUnavailable

ATTEMPTS = 12


@dataclass
class Draft:
    """The cluster as it is now, for an edit to change in place."""

    engine: EngineSpec
    resource: Json
    id: str
    """Of the write, the same in each attempt. It names the rollout or the request that the write makes."""
    bundle: bytes | None = None
    files: Mapping[str, bytes] | None = None
    """A bundle for the spec to name, and the files in it."""
    digests: Mapping[str, str] | None = None
    """Of the files that the spec will mean, where the operator has them already."""
    makes_revision: bool = False
    """Although version, resources and config may stay as they are."""
    restores: int | None = None
    canary_given: bool = False
    deeds: dict[Deed, Json] = field(default_factory=dict)
    """For the audit trail, with their details: those that no changed field shows."""
    blockers: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    """For the plan: what the edit knows, and no member's step shows."""

    @property
    def spec(self) -> Json:
        spec: Json = self.resource["spec"]
        return spec

    @property
    def cluster(self) -> Cluster:
        return self.proposal().cluster

    def proposal(self) -> Proposal:
        """The draft so far, for an edit that changes neither version nor config."""
        return Proposal(self.engine, None, {**self.resource, "spec": specs.normalized(self.engine, self.spec)}, None)


Edit = Callable[[Draft], Awaitable[None]]


@dataclass(frozen=True)
class Terms:
    """What the caller asks of a write, besides its content."""

    dry_run: bool = False
    if_match: str | None = None
    token: str | None = None
    note: str = ""


@dataclass(frozen=True)
class Written:
    resource: Json
    created: bool
    rollout_id: str | None
    """Set if this write began a rollout."""


@dataclass(frozen=True)
class Writer:
    services: Backends
    caller: Caller
    site: str
    engine: EngineSpec
    project: str
    name: str
    for_database: bool = False
    """It plans a change to the Database that owns the cluster."""

    @classmethod
    async def of(cls, services: Backends, caller: Caller, row: Mirrored) -> Self:
        async with services.reads.connect() as connection:
            engine = await engine_of(connection, row.site, row.kind)
        return cls(services, caller, row.site, engine, row.project, row.name)

    async def write(self, edit: Edit, terms: Terms, *, may_create: bool = False) -> Written | Plan:
        """The edit runs again on a fresh copy whenever someone else, usually the operator, has written meanwhile."""
        write_id, backoff = secrets.token_hex(8), Backoff(0.01, 0.2)
        for _ in range(ATTEMPTS):
            with suppress(Conflict):
                return await self._attempt(edit, terms, may_create, write_id)
            await backoff.wait()
        raise Problem(409, f"others keep changing {self.name}, and nothing was written; try again")

    async def view(self, written: Written) -> ClusterView:
        """Answers once the mirror shows the write. The write stands even if Postgres has gone since."""
        await self.until_shown(written)
        row = self.row_of(written)
        with suppress(*DATABASE_DOWN):
            async with self.services.reads.connect() as connection:
                return (await cluster_views(connection, [row]))[0]
        return cluster_view(self.site, row.body, stale=True)

    def row_of(self, written: Written) -> Mirrored:
        """As the mirror will have it."""
        metadata = written.resource["metadata"]
        ours = {key: value for key, value in metadata.get("annotations", {}).items() if f"{names.GROUP}/" in key}
        body = {**written.resource, "metadata": {**metadata, "annotations": ours}}
        uid = metadata["uid"]
        return Mirrored(
            self.site, uid, Category.CLUSTER, names.GROUP, self.engine.kind, self.project, self.name, uid, 0, body
        )

    async def until_shown(self, written: Written, also: Callable[[Json], bool] = lambda _: True) -> Json:
        """Waits for the mirror to show the write, and whatever else is hoped for. Returns the newest that it saw."""
        newest = written.resource
        version = int(newest["metadata"]["resourceVersion"])

        def shown(row: Mirrored | None) -> bool:
            nonlocal newest
            # A write that changed no mirrored field never raises the row's version.
            if row is None or (row.version < version and _chosen(row.body) != _chosen(written.resource)):
                return False
            newest = row.body
            return also(newest)

        await self.services.until_row(Category.CLUSTER, written.resource, shown)
        return newest

    async def _attempt(self, edit: Edit, terms: Terms, may_create: bool, write_id: str) -> Written | Plan:
        kube, kind = self.services.kube(self.site), cluster_kind(self.engine.kind)
        live = await kube.find(kind, self.project, self.name)
        if live is None and not may_create:
            raise Problem(404, f"project {self.project} has no cluster {self.name}")
        if live and "deletionTimestamp" in live["metadata"]:
            raise Problem(409, f"{self.name} is being deleted; wait until it has gone")
        check_match(terms.if_match, etag(live) if live else None, self.name)

        before = {**live, "spec": specs.as_stored(live)} if live else None
        blank = {"metadata": {"name": self.name, "namespace": self.project}, "spec": {}}
        draft = Draft(self.engine, copy.deepcopy(before or blank), write_id)
        await edit(draft)
        proposal = await self._propose(before, draft)
        after = proposal.after
        await privileges.check_write(self.services, self.site, self.caller, proposal)
        if not self.for_database:
            await guards.refuse_what_the_owner_would_undo(kube, proposal)
        ask = Ask(self.services, self.site, self.project, self.engine.kind, before, after)

        if terms.dry_run:
            await self._send(proposal, dry_run=True)
            plan = await self._plan(proposal, draft)
            blockers = [*([] if self.for_database else await ask.blockers()), *plan.blockers, *draft.blockers]
            more = {"blockers": blockers, "warnings": [*draft.warnings, *plan.warnings]}
            return plan.model_copy(update=more)
        if terms.token is not None and terms.token != proposal.token and not await self._repeats(proposal, terms):
            raise Problem.of_field("token", "the files, the spec or the order have changed since that plan", 409)
        if draft.bundle:
            await self.services.contents.put_bundle(self.site, self.project, draft.bundle)
        if live and after == before:
            await retract(self.services)  # An earlier attempt may have lost to its twin.
            return Written(live, created=False, rollout_id=None)
        if draft.makes_revision:
            await self._record_intent(write_id, proposal, terms)
        await self._record_deeds(draft, proposal, terms)
        async with ask.granted():
            written = await self._send(proposal)
        await settle(self.services, cluster_uid=written["metadata"]["uid"])
        return Written(written, live is None, write_id if draft.makes_revision else None)

    async def _record_deeds(self, draft: Draft, proposal: Proposal, terms: Terms) -> None:
        deeds, changes = dict(draft.deeds), list(map(without_contents, proposal.changes))
        main: Deed | None = next((deed for deed in (Deed.RESTORE, Deed.UPDATE) if deed in deeds), None)
        detail: Json = {}
        if main:
            detail = deeds.pop(main)
        elif proposal.before is None:
            main, detail = Deed.CREATE_CLUSTER, {"kind": self.engine.kind}
        elif draft.restores:
            main, detail = Deed.ROLL_BACK, {"revision": draft.restores}
        elif changes or not deeds:
            main, detail = name_of(changes)
        if main:
            more = {"rollout": draft.id if draft.makes_revision else None, "note": terms.note}
            detail = detail | {key: value for key, value in more.items() if value}
            await record(self.services, self.caller, main, self.project, proposal.after, changes, **detail)
        for deed, detail in deeds.items():
            await record(self.services, self.caller, deed, self.project, proposal.after, **detail)

    async def _send(self, proposal: Proposal, *, dry_run: bool = False) -> Json:
        """Only the difference, so that every other field keeps the spelling and the owner that Helm or Argo gave it."""
        kube, kind = self.services.kube(self.site), cluster_kind(self.engine.kind)
        if proposal.before is None:
            return await kube.create(kind, proposal.after, dry_run=dry_run)
        patch = difference(proposal.before, proposal.after)
        patch.setdefault("metadata", {})["resourceVersion"] = proposal.before["metadata"]["resourceVersion"]
        return await kube.patch(kind, self.project, self.name, patch, dry_run=dry_run)

    async def _propose(self, before: Json | None, draft: Draft) -> Proposal:
        """Checks the edited draft, and completes it with what follows from the edit."""
        draft.resource["spec"] = specs.normalized(self.engine, draft.spec)
        old, new = read_cluster(before) if before else None, draft.cluster
        specs.check(self.engine, old, new)
        await self._check_secrets(old, new)
        source, old_source = specs.source_of(self.engine, new), specs.source_of(self.engine, old) if old else None
        draft.makes_revision |= old_source is None or old_source.meaning() != source.meaning()

        new_config = old_source is None or old_source.config != source.config
        if draft.digests is None and (new_config or (old_source and old_source.version != source.version)):
            draft.files = await self._files(draft)
            draft.digests = digests_of(draft.files)
            if new_config:
                await asyncio.to_thread(check_files, self.engine, new, draft.files)
            if source.config.files:
                await asyncio.to_thread(pack, draft.files)

        rollout = new.spec.rollout
        if draft.makes_revision:
            # A new id would make a spent canary hold again, which nobody asked for.
            spent = new.status.canary and new.status.canary.revision is not None and not draft.canary_given
            max_updated = None if spent else rollout.max_updated
            draft.spec["rollout"] = {"id": draft.id, "restores": draft.restores, "maxUpdated": max_updated}
        elif old and rollout.id is None:
            draft.spec["rollout"] = {**old.spec.rollout.given(), "maxUpdated": rollout.max_updated}
        return Proposal(self.engine, before, draft.proposal().after, draft.digests)

    async def _check_secrets(self, old: Cluster | None, new: Cluster) -> None:
        for name in sorted(set(new.spec.config.secrets) - set(old.spec.config.secrets if old else ())):
            secret = await self.services.kube(self.site).find(SECRET, self.project, name)
            message = secret_problem(name, secret["type"] if secret else None)
            if message := message or await privileges.login_problem(self.services, self.site, self.project, name):
                raise Problem.of_field("spec.config.secrets", message)

    async def _files(self, draft: Draft) -> Mapping[str, bytes]:
        config = draft.cluster.spec.config
        try:
            return draft.files or await self.services.contents.of_config(self.site, self.project, self.engine, config)
        except ObjectMissing:
            message = f"project {self.project} has no bundle {config.bundle}; a rollout makes one from the saved files"
            raise Problem.of_field("spec.config.bundle", message) from None

    async def _plan(self, proposal: Proposal, draft: Draft) -> Plan:
        if not draft.makes_revision:
            return await asyncio.to_thread(proposal.plan, None, None)
        async with self.services.reads.connect() as connection:
            revision = await find_revision(connection, self.project, proposal.cluster.uid)
        contents, config = self.services.contents, proposal.cluster.spec.config
        running, files = FileSet({}, {}), draft.files
        try:
            files = files or await contents.of_config(self.site, self.project, self.engine, config)
            if revision:
                running = await contents.of_revision(self.site, self.project, self.engine, revision)
        except (StoreUnavailable, ObjectMissing) as error:
            if draft.bundle:
                raise
            # This write needs no S3, so neither may its plan: a rollback must be possible in any outage.
            draft.warnings.append(f"this plan cannot show the files, or how they differ: {error}")
            files = None
        return await asyncio.to_thread(proposal.plan, running, files)

    async def _repeats(self, proposal: Proposal, terms: Terms) -> bool:
        """Whether the plan that the token names is the one that was carried out last, with nothing left to do."""
        if proposal.before != proposal.after:
            return False
        async with self.services.reads.connect() as connection:
            return await plan_token_of(connection, proposal.cluster.spec.rollout.id) == terms.token

    async def _record_intent(self, rollout_id: str, proposal: Proposal, terms: Terms) -> None:
        intent = insert(rollout_intents).values(
            id=rollout_id,
            site=self.site,
            project=self.project,
            cluster=self.name,
            cluster_uid=proposal.cluster.uid or None,
            author=self.caller.username,
            note=terms.note,
            plan_token=terms.token,
        )
        async with self.services.database.begin() as connection:
            await connection.execute(intent.on_conflict_do_nothing())


def _chosen(resource: Json) -> tuple[Any, ...]:
    metadata = resource["metadata"]
    requests = {key: value for key, value in metadata.get("annotations", {}).items() if key.startswith(PREFIX)}
    return metadata["generation"], metadata.get("labels", {}), requests
