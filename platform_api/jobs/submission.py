"""The one path by which the API creates a job. Its name is what makes it run once, so nothing here replaces one."""

import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Self

from platform_api.audit.trail import Deed, record, retract
from platform_api.auth.access import Caller
from platform_api.auth.viewers import refuse_hidden_text
from platform_api.clusters.writer import ATTEMPTS
from platform_api.engines.catalog import EngineView, engines_by_kind
from platform_api.jobs.schemas import AnyJobSpec, JobBody, read_job_spec
from platform_api.plans.diffs import field_changes
from platform_api.plans.schemas import Plan
from platform_api.quotas.guard import Ask
from platform_api.services import Backends
from platform_api.web.problems import Cause, Problem
from platform_core.audit.jobs import for_the_trail
from platform_core.backoff import Backoff
from platform_core.db.mirror import Category, Mirrored, get_object
from platform_core.kube.errors import Conflict
from platform_core.kube.kinds import Json, job_kind
from platform_core.resources import names
from platform_core.resources.base import fingerprint
from platform_core.resources.job import MAX_JOB_NAME


@dataclass(frozen=True)
class Submitted:
    resource: Json
    created: bool


@dataclass(frozen=True)
class Submission:
    services: Backends
    caller: Caller
    site: str
    engines: dict[str, EngineView]
    """By their kind of job."""
    cluster: Mirrored | None
    project: str
    name: str
    body: JobBody

    @classmethod
    async def of(cls, services: Backends, caller: Caller, project: str, name: str, body: JobBody) -> Self:
        async with services.reads.connect() as connection:
            home = await get_object(connection, Category.PROJECT, project, project)
            if home is None:
                raise Problem(404, f"there is no project {project}")
            catalog = await engines_by_kind(connection, home.site)
            cluster = await get_object(connection, Category.CLUSTER, project, body.spec.cluster)
        engines = {engine.job_kind: engine for engine in catalog.values() if engine.job_kind}
        if body.kind not in engines:
            choice = f"choose {', '.join(engines)}" if engines else "none of its engines takes jobs"
            raise Problem.of_field("kind", f"site {home.site} has no job of kind {body.kind}; {choice}")
        if not re.fullmatch(names.NAME_PATTERN, name) or len(name) > MAX_JOB_NAME:
            letters = f"at most {MAX_JOB_NAME} lower-case letters, digits and hyphens"
            raise Problem.of_field("metadata.name", f"use {letters}, from a letter to a letter or digit")
        return cls(services, caller, home.site, engines, cluster, project, name, body)

    async def submit(self, *, dry_run: bool) -> Submitted | Plan:
        """Of many who submit it at once, one does, and the others then find it. A Plan is of one that is new."""
        backoff = Backoff(0.01, 0.2)
        for _ in range(ATTEMPTS):
            if live := await self._namesake():
                await retract(self.services)
                self._refuse_if_another(live)
                return Submitted(live, created=False)
            with suppress(Conflict):
                return await self._create(dry_run)
            await backoff.wait()
        raise Problem(409, f"others keep making and deleting {self.name}, and nothing was written; try again")

    async def _namesake(self) -> Json | None:
        kube = self.services.kube(self.site)
        for kind in self.engines:
            if live := await kube.find(job_kind(kind), self.project, self.name):
                return live
        return None

    def _refuse_if_another(self, live: Json) -> None:
        """A cancellation is no difference: repeating the request that made it must still succeed."""
        if "deletionTimestamp" in live["metadata"]:
            raise Problem.of_field("metadata.name", f"{self.name} is being deleted; wait until it has gone", 409)
        wanted, labels = self.body.metadata.labels or {}, live["metadata"].get("labels", {})
        changes = [
            *field_changes("kind", live["kind"], self.body.kind),
            *field_changes("metadata.labels", {key: labels.get(key) for key in wanted}, wanted),
            *field_changes("spec", _spelled(read_job_spec(live)), _spelled(self.body.spec)),
        ]
        if fields := [change.field for change in changes if change.field != "spec.cancel"]:
            advice = "a job cannot be changed, so choose another name, or delete it first"
            raise Problem.of_field(
                "metadata.name", f"{self.name} exists, and differs in {', '.join(fields)}; {advice}", 409
            )

    async def _create(self, dry_run: bool) -> Submitted | Plan:
        spec, kind = _spelled(self.body.spec), job_kind(self.body.kind)
        self._check(spec)
        labels = self.body.metadata.labels or {}
        wanted = {"metadata": {"name": self.name, "namespace": self.project, "labels": labels}, "spec": spec}
        changes = [*field_changes("metadata.labels", None, labels), *field_changes("spec", None, for_the_trail(spec))]
        ask, kube = Ask(self.services, self.site, self.project, kind.kind, None, wanted), self.services.kube(self.site)
        if dry_run:
            await kube.create(kind, wanted, dry_run=True)
            blockers, token = await ask.blockers(), fingerprint(wanted)
            return Plan(token=token, changed=True, changes=changes, blockers=blockers, warnings=self._warnings())
        await record(
            self.services, self.caller, Deed.SUBMIT_JOB, self.project, cluster_of(wanted), changes, job=self.name
        )
        async with ask.granted():
            return Submitted(await kube.create(kind, wanted), created=True)

    def _check(self, spec: Json) -> None:
        """The values of an engine's own fields are left for the kube-apiserver to validate."""
        engine, given = self.engines[self.body.kind], self.body.spec.given()
        if (known := engine.job_schema.get("properties", {})) and (unknown := sorted(given.keys() - known.keys())):
            message = f"a {self.body.kind} has no such field"
            raise Problem.of_causes([Cause(field=f"spec.{key}", message=message) for key in unknown])
        refuse_hidden_text(spec)
        if self.cluster and self.cluster.kind != engine.kind:
            message = f"{self.cluster.name} is a {self.cluster.kind}, and a {self.body.kind} runs on a {engine.kind}"
            raise Problem.of_field("spec.cluster", message)

    def _warnings(self) -> list[str]:
        """A missing cluster refuses nothing, since one file may hold both."""
        name = self.body.spec.cluster
        if self.cluster is None:
            return [f"project {self.project} has no cluster {name} now; the job waits for it"]
        if self.cluster.body.get("spec", {}).get("paused") or self.engines[self.body.kind].paused:
            return [f"{name} is paused; the job waits until it is resumed"]
        return []


def cluster_of(job: Json) -> Json:
    """For the audit trail. By name alone, which keeps a busy cluster's jobs out of its timeline."""
    return {"metadata": {"name": job["spec"]["cluster"]}}


def _spelled(spec: AnyJobSpec) -> Json:
    """In one spelling: without defaults, nulls, and fields that are empty."""
    return {key: value for key, value in spec.given().items() if value not in (None, [], {})}
