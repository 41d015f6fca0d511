"""History, rollouts of files, undo, restart, and a CronJob's runs."""

from datetime import UTC, datetime
from typing import Annotated

from fastapi import APIRouter, Depends, Response

from platform_api.audit.trail import Deed, retract
from platform_api.auth.access import Operator, Viewer
from platform_api.auth.viewers import shown_to
from platform_api.clusters.writer import Terms
from platform_api.plans.schemas import Plan
from platform_api.quotas.guard import Ask
from platform_api.services import Services
from platform_api.web.bodies import body_of, takes
from platform_api.web.pages import Page
from platform_api.web.params import DryRun, IfMatch, Note
from platform_api.web.problems import Problem
from platform_api.workloads import manifests, secrets
from platform_api.workloads.family import Family, has_ended, name_of, newest_first, owners_of
from platform_api.workloads.files import WorkloadFiles
from platform_api.workloads.lookup import WORKLOAD, FoundWorkload
from platform_api.workloads.routes import answer, writer_for
from platform_api.workloads.schemas import RunBody, WorkloadRevision, WorkloadRolloutBody, WorkloadRun, WorkloadView
from platform_api.workloads.status import trouble_of
from platform_api.workloads.templates import Pods
from platform_api.workloads.views import revision_views, run_view
from platform_api.workloads.writer import RESTORES, Draft, Writer, new_id
from platform_core.db.mirror import Category
from platform_core.resources import workload
from platform_core.resources.workload import WorkloadKind, annotation

router = APIRouter(prefix=WORKLOAD, tags=["workloads"])


@router.get("/rollouts")
async def list_workload_rollouts(caller: Viewer, found: FoundWorkload) -> Page[WorkloadRevision]:
    """The revisions that Kubernetes keeps, newest first. Jobs and CronJobs have none."""
    views = [shown_to(caller, found.row.project, view) for view in revision_views(found.family)]
    return Page(items=views, cursor=found.cursor)


@router.post("/rollouts", openapi_extra=takes(WorkloadRolloutBody))
async def start_workload_rollout(
    caller: Operator,
    found: FoundWorkload,
    body: Annotated[WorkloadRolloutBody, Depends(body_of(WorkloadRolloutBody))],
    services: Services,
    response: Response,
    if_match: IfMatch = None,
    dry_run: DryRun = False,
) -> WorkloadView | Plan:
    """Rolls out the saved files, or goes back to a revision's pods and files. The saved files stay as they are."""
    writer = writer_for(services, caller, found, Terms(dry_run, if_match, body.token, body.note))

    async def change(family: Family, draft: Draft) -> None:
        if body.revision is None:
            files = await WorkloadFiles.open(services, writer.site, family)
            draft.deed, draft.contents = Deed.ROLL_OUT, await files.saved()
        elif annotation(family.main, RESTORES) != str(body.revision) or body.revision in family.revisions:
            await _go_back(writer, family, draft, body.revision)

    return await answer(writer, await writer.edit(change), response)


@router.post("/restart")
async def restart_workload(
    caller: Operator,
    found: FoundWorkload,
    services: Services,
    response: Response,
    note: Note = "",
    if_match: IfMatch = None,
    dry_run: DryRun = False,
) -> WorkloadView | Plan:
    """Replaces every pod, as a rollout does. Send If-Match, and a repeated request does not do so again."""

    async def change(family: Family, draft: Draft) -> None:
        if family.kind in (WorkloadKind.JOB, WorkloadKind.CRON_JOB):
            raise Problem(409, f"{family.name} is a {family.kind}, whose pods are not restarted")
        now = datetime.now(UTC).isoformat(timespec="milliseconds")
        draft.deed, draft.pods = Deed.RESTART, Pods(draft.pods.fields, draft.pods.files, draft.pods.secret, now)

    writer = writer_for(services, caller, found, Terms(dry_run, if_match, note=note))
    return await answer(writer, await writer.edit(change), response)


@router.get("/runs")
async def list_workload_runs(caller: Viewer, found: FoundWorkload) -> Page[WorkloadRun]:
    """The Jobs that a CronJob keeps, newest first."""
    family = found.family
    return Page(items=[run_view(family, job) for job in newest_first(family.owned(workload.JOB))], cursor=found.cursor)


@router.post("/runs", openapi_extra=takes(RunBody), responses={201: {"model": WorkloadRun}})
async def run_workload(
    caller: Operator,
    found: FoundWorkload,
    body: Annotated[RunBody, Depends(body_of(RunBody))],
    services: Services,
    response: Response,
    if_match: IfMatch = None,
    dry_run: DryRun = False,
) -> WorkloadRun | Plan:
    """Runs a CronJob now, even a suspended one. 200 if the run with that id exists."""
    writer = writer_for(services, caller, found, Terms(dry_run, if_match))
    name = f"{writer.name}-run-{body.id or new_id()[:8]}"

    async def attempt() -> WorkloadRun | Plan:
        family = await writer.read()
        if family.kind is not WorkloadKind.CRON_JOB:
            raise Problem(409, f"{family.name} is a {family.kind}; only a CronJob can be run")
        if job := await writer.kube.find(workload.JOB, writer.project, name):
            if family.main["metadata"]["uid"] not in owners_of(job):
                raise Problem.of_field("id", f"there is a Job {name} that is no run of {family.name}", 409)
            await retract(services)
            return Plan.of_field("run", name, name) if dry_run else run_view(family, job)
        wanted = manifests.run(family.main, name, caller.username)
        ask = Ask(services, writer.site, writer.project, workload.JOB.kind, None, wanted)
        active = [name_of(each) for each in family.owned(workload.JOB) if not has_ended(each)]
        policy = family.spec.concurrency_policy
        blockers = [f"{each} still runs, and concurrencyPolicy is {policy}" for each in active if policy != "Allow"]
        if dry_run:
            return Plan.of_field("run", None, name).model_copy(update={"blockers": blockers + await ask.blockers()})
        if blockers:
            raise Problem(409, f"{'; '.join(blockers)}: wait until it has ended", blockers=blockers)
        await writer.record(Deed.RUN_WORKLOAD, [], run=name)
        async with ask.granted():
            job = await writer.kube.create(workload.JOB, wanted)
        await services.until_row(Category.WORKLOAD_PART, job, lambda row: row is not None)
        response.status_code = 201
        return run_view(family, job)

    return await writer.persist(attempt)


async def _go_back(writer: Writer, family: Family, draft: Draft, number: int) -> None:
    if number not in family.revisions:
        kept = f"choose {', '.join(map(str, sorted(family.revisions)))}" if family.revisions else "it keeps none"
        raise Problem.of_field("revision", f"{family.name} has no revision {number}; {kept}", 404)
    pods = manifests.pods_of(family.revisions[number])
    if (await secrets.frozen(writer.kube, family.main, pods)).contents.keys() != pods.files.keys():
        raise Problem.of_field("revision", f"the Secret {pods.secret} that held its files is gone", 410)
    draft.take(pods)
    draft.deed, draft.detail = Deed.ROLL_BACK, {"revision": number}
    if family.spec.pod_management_policy == "OrderedReady":
        draft.warnings += [
            f"a StatefulSet waits for {name_of(pod)} to be ready before it replaces it; delete that pod afterwards"
            for pod in family.living_pods(manifests.STABLE)
            if trouble_of(pod)
        ]
