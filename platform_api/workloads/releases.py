"""Canary and blue-green releases: a second Deployment, and the selector of the first one's Service.

A release is its second Deployment, whose annotations say how far people have taken it. Each request writes one thing
at a time, in an order in which every state between two writes serves, and from which the same request goes on.
"""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Depends, Response

from platform_api.audit.trail import Deed, retract, settle
from platform_api.auth.access import Operator
from platform_api.clusters.writer import Terms
from platform_api.plans.diffs import field_changes
from platform_api.plans.schemas import Plan
from platform_api.quotas.guard import Ask
from platform_api.services import Services
from platform_api.web.bodies import body_of, merge_patch, takes, validated
from platform_api.web.params import DryRun, Force, IfMatch
from platform_api.web.problems import Problem
from platform_api.workloads import following, manifests, secrets, spec
from platform_api.workloads.family import Family, name_of
from platform_api.workloads.files import WorkloadFiles
from platform_api.workloads.lookup import WORKLOAD, FoundWorkload
from platform_api.workloads.routes import answer, writer_for
from platform_api.workloads.schemas import PromoteBody, ReleaseBody, ReleasePhase, ReleaseStrategy, WorkloadView
from platform_api.workloads.spec import PodFields
from platform_api.workloads.status import Step, release_of, step_of
from platform_api.workloads.writer import Draft, Writer, in_our_words
from platform_core.kube.errors import Conflict, NotFound
from platform_core.kube.kinds import Json
from platform_core.resources import workload
from platform_core.resources.base import fingerprint
from platform_core.resources.workload import DEPLOYMENT, WorkloadKind

router = APIRouter(prefix=f"{WORKLOAD}/release", tags=["workloads"])

_OPEN = (ReleasePhase.STARTING, ReleasePhase.FAILED, ReleasePhase.READY)


@router.put("", openapi_extra=takes(ReleaseBody))
async def start_release(
    caller: Operator,
    found: FoundWorkload,
    body: Annotated[ReleaseBody, Depends(body_of(ReleaseBody))],
    services: Services,
    response: Response,
    if_match: IfMatch = None,
    dry_run: DryRun = False,
) -> WorkloadView | Plan:
    """Starts new pods beside the present ones. Until it is promoted, it can be put again with other values."""
    writer = writer_for(services, caller, found, Terms(dry_run, if_match, body.token, body.note))
    return await answer(writer, await writer.persist(lambda: _start(writer, body)), response)


@router.post("/promote", openapi_extra=takes(PromoteBody))
async def promote_release(
    caller: Operator,
    found: FoundWorkload,
    body: Annotated[PromoteBody, Depends(body_of(PromoteBody))],
    services: Services,
    response: Response,
    force: Force = False,
    if_match: IfMatch = None,
    dry_run: DryRun = False,
) -> WorkloadView | Plan:
    """Takes every step that can be taken now. Repeat it until `release` is null: a blue-green one takes two."""
    writer = writer_for(services, caller, found, Terms(dry_run, if_match))
    return await answer(writer, await writer.persist(lambda: _promote(writer, hold=body.hold, force=force)), response)


@router.post("/abort")
async def abort_release(
    caller: Operator,
    found: FoundWorkload,
    services: Services,
    response: Response,
    if_match: IfMatch = None,
    dry_run: DryRun = False,
) -> WorkloadView | Plan:
    """Sends all traffic to the old pods, and then removes the new ones."""
    writer = writer_for(services, caller, found, Terms(dry_run, if_match))

    async def attempt() -> Family | Plan:
        family = await writer.read()
        if (release := release_of(family)) is None or family.candidate is None:
            return await _nothing(writer, family)
        if release.phase in (ReleasePhase.PROMOTING, ReleasePhase.PROMOTED):
            raise Problem(409, "the old pods are being replaced already; promote the release to its end, and undo that")
        return await _end(writer, family, family.candidate, Deed.ABORT_RELEASE, release.phase)

    return await answer(writer, await writer.persist(attempt), response)


async def _start(writer: Writer, body: ReleaseBody) -> Family | Plan:
    family = await writer.read()
    replicas, live, draft = _replicas(family, body), family.candidate, Draft.of(family)
    fields = validated(PodFields, merge_patch(family.pods.fields.wire(), body.spec), "spec")
    if fields.ports != family.spec.ports:
        raise Problem.of_field("spec.ports", "both versions stand behind one Service, so a release keeps the ports")
    draft.spec = draft.spec.model_copy(update=dict(fields))
    draft.contents = await (await WorkloadFiles.open(writer.services, writer.site, family)).saved()
    pods = draft.wanted()
    if pods.meaning == family.pods.meaning:
        raise Problem.of_field("spec", "the new pods would be as the old ones; change a field, or save a file", 409)
    spec.check(family.kind, draft.spec)
    await writer.check_pods(draft)

    notes = {workload.AUTHOR: writer.caller.username, workload.NOTE: body.note}
    notes |= {workload.STRATEGY: body.strategy.value, workload.STEP: Step.OPEN.value}
    wanted = manifests.candidate(family.main, pods, replicas, notes)
    if live:
        wanted["metadata"] = live["metadata"] | {"annotations": live["metadata"].get("annotations", {}) | notes}
    elif (
        await writer.kube.find(DEPLOYMENT, writer.project, name_of(wanted)) and (await writer.read()).candidate is None
    ):
        raise Problem(409, f"there is a Deployment {name_of(wanted)} that is no release of {family.name}; delete it")
    if fields.ports:
        await following.refuse_if_service_is_anothers(writer.kube, family.main, name_of(wanted))
    send = partial(_replace, writer) if live else partial(writer.kube.create, DEPLOYMENT)
    with in_our_words():
        after = await send(wanted, dry_run=True)

    changed = not live or (manifests.pods_of(live).meaning, live["spec"]["replicas"]) != (pods.meaning, replicas)
    changes = [
        *field_changes("release", None, {"strategy": body.strategy.value, "replicas": replicas}),
        *field_changes("spec", family.pods.fields.given(), manifests.pods_of(after).fields.given()),
    ]
    ask = Ask(writer.services, writer.site, writer.project, DEPLOYMENT.kind, live, after)
    token = fingerprint(family.etag, body.strategy, replicas, pods.meaning)
    if writer.terms.dry_run:
        files, blockers = await writer.file_diffs(draft, family.pods, pods), await ask.blockers()
        return Plan(
            token=token, changed=changed, changes=changes, files=files, blockers=blockers, warnings=draft.warnings
        )
    if not changed:
        return await _nothing(writer, family)
    writer.check_token(token)
    await writer.record(Deed.START_RELEASE, [*changes, *field_changes("files", family.pods.files, pods.files)])
    async with ask.granted():
        if pods.secret:
            await secrets.freeze(writer.kube, family.main, pods.secret, draft.contents)
        await send(wanted)
    await settle(writer.services)
    return await writer.finish(family.main)


def _replicas(family: Family, body: ReleaseBody) -> int:
    """Or why this release cannot be had."""
    if family.kind is not WorkloadKind.DEPLOYMENT:
        raise Problem(409, f"{family.name} is a {family.kind}; only a Deployment has releases")
    release = release_of(family)
    if release and release.phase not in _OPEN:
        raise Problem(409, f"the release is {release.phase}; first take it to its end")
    if release and release.strategy is not body.strategy:
        raise Problem.of_field("strategy", f"a {release.strategy} release is under way; abort it first", 409)
    if body.strategy is ReleaseStrategy.CANARY:
        return body.replicas or 1
    if body.replicas:
        raise Problem.of_field("replicas", "a blue-green release has as many pods as it replaces")
    if not family.spec.ports:
        raise Problem.of_field("strategy", f"{family.name} has no ports, so there is no traffic to switch", 409)
    return int(family.main["spec"]["replicas"])


async def _promote(writer: Writer, *, hold: bool, force: bool) -> Family | Plan:
    family = await writer.read()
    if (release := release_of(family)) is None or (candidate := family.candidate) is None:
        return await _nothing(writer, family)
    phase, blue_green = release.phase, release.strategy is ReleaseStrategy.BLUE_GREEN
    if hold and not blue_green:
        raise Problem.of_field("hold", "only a blue-green release can hold its old pods")
    if phase is ReleasePhase.ABORTING:
        raise Problem(409, "the release is being aborted; repeat that")
    if hold and phase not in _OPEN:
        return await _nothing(writer, family)
    if phase is ReleasePhase.PROMOTED or (force and phase is ReleasePhase.PROMOTING):
        return await _end(writer, family, candidate, Deed.PROMOTE_RELEASE, phase)
    if phase is ReleasePhase.PROMOTING:
        return await _nothing(writer, family, f"{family.name} is still rolling: {release.message}")

    # Held pods may have failed since the switch, and then the old ones must not go either.
    unready = phase in (ReleasePhase.STARTING, ReleasePhase.FAILED) or release.ready < release.replicas
    blockers = [f"the new pods are not ready: {release.message}"] if unready and not force else []
    draft = _promoted(family, candidate, force=force)
    plan = await writer.on(Terms(dry_run=True)).write(draft)
    assert isinstance(plan, Plan)
    if hold:
        plan = Plan.of_field("release", phase, ReleasePhase.SWITCHED)
    if writer.terms.dry_run:
        return plan.model_copy(update={"blockers": [*blockers, *plan.blockers]})
    if plan.blockers:
        raise Problem(409, "; ".join(plan.blockers), blockers=plan.blockers)
    if blockers:
        raise Problem(409, f"{blockers[0]}; ?force=true promotes it all the same", blockers=blockers, forcible=True)

    await writer.record(Deed.PROMOTE_RELEASE, plan.changes, **draft.detail)
    if blue_green:
        # The traffic moves before any old pod goes.
        await _mark(writer, candidate, Step.SWITCHED)
        family = await writer.finish(family.main)
    if hold:
        return family
    # From here on the request's own writes have moved the ETag, so its If-Match no longer applies.
    going_on = writer.on(Terms(note=release.note))

    async def roll() -> Family | Plan:
        now = await going_on.read()
        if not now.candidate or _uid(now.candidate) != _uid(candidate) or step_of(now.candidate) is Step.ENDING:
            raise Problem(409, "somebody else has just ended the release")
        return await going_on.write(_promoted(now, candidate, force=force))

    outcome = await going_on.persist(roll)
    if blue_green:
        return outcome
    # The old pods have been all there beside a canary, so nothing is lost with it.
    await going_on.persist(lambda: _mark_afresh(writer, candidate))
    return await writer.finish(family.main)


def _promoted(family: Family, candidate: Json, *, force: bool) -> Draft:
    draft = Draft.of(family)
    draft.take(manifests.pods_of(candidate))
    draft.deed, draft.detail = Deed.PROMOTE_RELEASE, {"forced": True} if force else {}
    return draft


async def _end(writer: Writer, family: Family, candidate: Json, deed: Deed, phase: ReleasePhase) -> Family | Plan:
    plan = Plan.of_field("release", phase, None)
    if writer.terms.dry_run:
        going = sorted(map(name_of, family.living_pods(manifests.NEXT)))
        return plan.model_copy(update={"warnings": [f"the pod {name} is deleted" for name in going]})
    await writer.record(deed, plan.changes)
    await _mark(writer, candidate, Step.ENDING)
    return await writer.finish(family.main)


async def _nothing(writer: Writer, family: Family, *blockers: str) -> Family | Plan:
    """A repeat, which may still have the rest of its first attempt to do."""
    if writer.terms.dry_run:
        return Plan(token=fingerprint(family.etag), changed=False, blockers=list(blockers))
    await retract(writer.services)
    return await writer.finish(family.main)


async def _mark(writer: Writer, candidate: Json, step: Step) -> None:
    """With the version that was read, so that of a promotion and an abort that race, one finds the other."""
    if step_of(candidate) is not step:
        annotations = candidate["metadata"].get("annotations", {}) | {workload.STEP: step.value}
        await _replace(writer, candidate | {"metadata": candidate["metadata"] | {"annotations": annotations}})


async def _replace(writer: Writer, candidate: Json, *, dry_run: bool = False) -> Json:
    """That somebody has ended the release meanwhile is a conflict like any other: the request reads again."""
    try:
        return await writer.kube.replace(DEPLOYMENT, candidate, dry_run=dry_run)
    except NotFound as error:
        raise Conflict(409, "Conflict", error.message) from None


async def _mark_afresh(writer: Writer, candidate: Json) -> None:
    live = await writer.kube.find(DEPLOYMENT, writer.project, name_of(candidate))
    if live and _uid(live) == _uid(candidate):
        await _mark(writer, live, Step.ENDING)


def _uid(obj: Json) -> str:
    return str(obj["metadata"]["uid"])
