"""The one path by which the API creates or changes a Database."""

from collections.abc import Callable
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from typing import Self

from platform_api.audit.trail import Deed, record, retract
from platform_api.auth.access import Caller
from platform_api.clusters.stored import read_cluster
from platform_api.clusters.views import etag
from platform_api.clusters.writer import ATTEMPTS, Draft, Terms, Writer
from platform_api.databases.schemas import DatabaseBody, readable_spec
from platform_api.engines.catalog import EngineView, engines_by_kind
from platform_api.plans.diffs import field_changes
from platform_api.plans.schemas import FieldChange, Plan
from platform_api.quotas.guard import Ask
from platform_api.services import Backends
from platform_api.web.bodies import difference
from platform_api.web.params import check_match
from platform_api.web.problems import Cause, Problem
from platform_api.workloads.naming import refuse_if_a_workload_has
from platform_core.backoff import Backoff
from platform_core.db.mirror import Category, Mirrored, get_object
from platform_core.kube.errors import Conflict
from platform_core.kube.kinds import DATABASE, Json
from platform_core.resources import database, names
from platform_core.resources.database import DatabaseSpec

Edit = Callable[[Json | None], DatabaseBody]
"""From the Database as it is now, if there is one, to what is wanted."""


@dataclass(frozen=True)
class Saved:
    resource: Json
    created: bool


@dataclass(frozen=True)
class DatabaseWriter:
    services: Backends
    caller: Caller
    site: str
    engines: list[EngineView]
    project: str
    name: str

    @classmethod
    async def of(cls, services: Backends, caller: Caller, project: str, name: str) -> Self:
        async with services.reads.connect() as connection:
            home = await get_object(connection, Category.PROJECT, project, project)
            if home is None:
                advice = f"there is no project {project}; create it with PUT /api/v1/projects/{project}"
                raise Problem.of_field("metadata.namespace", advice, 404)
            engines = await engines_by_kind(connection, home.site)
        if message := names.cluster_name_problem(name):
            raise Problem.of_field("metadata.name", message)
        return cls(services, caller, home.site, list(engines.values()), project, name)

    async def write(self, edit: Edit, terms: Terms) -> Saved | Plan:
        """Of many who create it at once, one does, and the others then find it."""
        backoff = Backoff(0.01, 0.2)
        for _ in range(ATTEMPTS):
            with suppress(Conflict):
                return await self._attempt(edit, terms)
            await backoff.wait()
        raise Problem(409, f"others keep changing {self.name}, and nothing was written; try again")

    async def _attempt(self, edit: Edit, terms: Terms) -> Saved | Plan:
        kube = self.services.kube(self.site)
        # In this order: a cluster that a Database has just made is then never seen without it.
        async with self.services.reads.connect() as connection:
            namesake = await get_object(connection, Category.CLUSTER, self.project, self.name)
        live = await kube.find(DATABASE, self.project, self.name)
        if live and "deletionTimestamp" in live["metadata"]:
            raise Problem(409, f"{self.name} is being deleted; wait until it has gone")
        check_match(terms.if_match, etag(live) if live else None, self.name)
        body = edit(live)
        if namesake and live is None:
            raise self._name_taken(namesake)

        owned = namesake if namesake and live and database.owner_uid(namesake.body) == live["metadata"]["uid"] else None
        before = _chosen(live)
        labels = before["metadata"]["labels"] if body.metadata.labels is None else body.metadata.labels
        after: Json = {"metadata": {"labels": labels}, "spec": body.spec.wire()}
        wanted = {"metadata": live["metadata"] if live else {"name": self.name}, "spec": after["spec"]}
        ask = Ask(self.services, self.site, self.project, database.KIND, live, wanted)
        within_quota = nullcontext() if terms.dry_run else ask.granted()
        if live is None:
            self._check(body.spec, None, None)
            engine = database.engine_for(self.engines, body.spec.engine)
            await refuse_if_a_workload_has(kube, engine, self.project, self.name)
            await self._record(before, after, None, terms)
            after["metadata"] |= {"name": self.name, "namespace": self.project}
            async with within_quota:
                resource = await kube.create(DATABASE, after, dry_run=terms.dry_run)
        elif patch := difference(before, after):
            self._check(body.spec, live, owned)
            await self._record(before, after, owned, terms)
            patch.setdefault("metadata", {})["resourceVersion"] = live["metadata"]["resourceVersion"]
            async with within_quota:
                resource = await kube.patch(DATABASE, self.project, self.name, patch, dry_run=terms.dry_run)
        else:
            await retract(self.services)
            resource = live
        if terms.dry_run:
            plan = await self._plan(body.spec, before, _chosen(resource), foreign=namesake is not owned)
            return plan.model_copy(update={"blockers": [*await ask.blockers(), *plan.blockers]})
        return Saved(resource, created=live is None)

    async def _record(self, before: Json, after: Json, owned: Mirrored | None, terms: Terms) -> None:
        if not terms.dry_run:
            cluster = owned.body if owned else {"metadata": {"name": self.name}}
            await record(self.services, self.caller, Deed.SET_DATABASE, self.project, cluster, _changes(before, after))

    def _name_taken(self, namesake: Mirrored) -> Problem:
        if database.owner_uid(namesake.body):
            message = f"the cluster of a deleted {self.name} is still there; wait until it has gone"
        else:
            message = f"{self.name} is a {namesake.kind} that no Database owns, and a name is unique in its project"
        return Problem.of_field("metadata.name", message, 409)

    def _check(self, spec: DatabaseSpec, live: Json | None, owned: Mirrored | None) -> None:
        """A problem that it already had stops no write."""
        before = readable_spec(live)[0] if live else None
        cluster = read_cluster(owned.body) if owned else None
        present = live.get("status", {}).get("version") if live else None
        old, new = (
            database.problems(self.engines, self.name, each, before=before, cluster=cluster, present=present)
            if each
            else []
            for each in (before, spec)
        )
        if causes := [Cause(field=each.field, message=each.message) for each in dict.fromkeys(new) if each not in old]:
            raise Problem.of_causes(causes)

    async def _plan(self, spec: DatabaseSpec, before: Json, after: Json, *, foreign: bool) -> Plan:
        """The Database's own changes, with the steps that its cluster would take for them."""
        changes = _changes(before, after)
        plan = Plan.of_field("spec", before, after)
        if changes and not foreign and (engine := database.engine_for(self.engines, spec.engine)):

            async def edit(draft: Draft) -> None:
                for withdrawn in before["spec"].keys() - after["spec"].keys() - database.STAYING:
                    draft.spec.pop(withdrawn, None)
                draft.spec.update(database.cluster_spec(engine, spec, database.present_version(draft.cluster)))

            writer = Writer(self.services, self.caller, self.site, engine, self.project, self.name, for_database=True)
            outcome = await writer.write(edit, Terms(dry_run=True), may_create=True)
            plan = outcome if isinstance(outcome, Plan) else plan
        return plan.model_copy(update={"changes": changes, "changed": bool(changes)})


def _changes(before: Json, after: Json) -> list[FieldChange]:
    return [change for part in after for change in field_changes(part, before[part], after[part])]


def _chosen(resource: Json | None) -> Json:
    """In one spelling. A spec that cannot be read stays as it is, for a write to mend."""
    if resource is None:
        return {"metadata": {"labels": {}}, "spec": {}}
    spec, problem = readable_spec(resource)
    labels = resource["metadata"].get("labels", {})
    return {"metadata": {"labels": labels}, "spec": resource["spec"] if problem else spec.wire()}
