"""Carries steps out. Where a step has several writes, their order makes a crash after any one of them harmless."""

from operators.runtime import credentials
from operators.runtime.caches import annotation
from operators.runtime.contract import DONE, EngineError, Progress
from operators.runtime.diagnosis import Footprint
from operators.runtime.hosting import Hosting
from operators.runtime.observe import Look
from operators.runtime.revisions import Revisions
from operators.runtime.templates import bind, member_template
from platform_core.kube.kinds import MEMBER, POD, PVC, Json
from platform_core.planner import steps
from platform_core.resources import names
from platform_core.resources.devices import Device
from platform_core.resources.member import MemberRecord
from platform_core.resources.revision import Pin
from platform_core.resources.spec import RunState
from platform_core.tenure import require_tenure


class Hands:
    def __init__(self, hosting: Hosting, revisions: Revisions, look: Look) -> None:
        self._hosting = hosting
        self._revisions = revisions
        self._look = look
        self._cluster = look.context.cluster
        self._members = {name: footprint.member for name, footprint in look.footprints.items()}

    async def take(self, step: steps.Step) -> Progress:
        require_tenure(EngineError)
        engine, context, survey = self._hosting.engine, self._look.context, self._look.survey
        match step:
            case steps.Bootstrap():
                return await engine.bootstrap(context, survey)
            case steps.PrepareRollout():
                return await engine.before_rollout(context, survey)
            case steps.FinishRollout():
                return await engine.after_rollout(context, survey)
            case steps.Upkeep():
                return await engine.upkeep(context, survey)
            case steps.Run():
                return await engine.run(context, survey, step.command)
            case steps.NewPassword():
                await credentials.rotate(self._hosting, self._cluster, context.credentials, step.mark)
            case steps.SetPassword():
                return await engine.set_password(context, survey)
            case steps.HandOver():
                return await engine.hand_over(context, survey, context.peer(step.member))
            case steps.Join():
                return await engine.join(context, survey, context.peer(step.member))
            case steps.Drain():
                return await engine.drain(context, survey, context.peer(step.member))
            case steps.Forget():
                return await engine.forget(context, survey, step.member)
            case steps.Create():
                await self._create(step)
            case steps.MemberStep():
                await self._change(step, self._look.footprints[step.member])
        return DONE

    async def _change(self, step: steps.MemberStep, footprint: Footprint) -> None:
        record = footprint.record
        # The Member always changes before the pod goes, since the next pod is made from it.
        match step:
            case steps.ResizeVolume():
                await self._update(step.member, {"storage": step.size})
            case steps.Repin():
                await self._update(step.member, self._pinned(record, step.pin))
            case steps.Start():
                await self._update(step.member, self._pinned(record, step.pin) | _next_launch(footprint))
            case steps.Replace():
                await self._update(step.member, self._pinned(record, step.pin) | _next_launch(footprint))
                await self._delete_pod(footprint)
            case steps.Stop():
                await self._update(
                    step.member, {"pin": record.pin.model_copy(update={"state": RunState.STOPPED}).wire()}
                )
                await self._delete_pod(footprint)
            case steps.Rebuild():
                await self._update(step.member, _next_launch(footprint))
                for claim in footprint.claims:  # Kubernetes holds each until the pod is gone.
                    await self._hosting.delete(PVC, claim)
                # No kubelet will confirm the end of a pod on a lost node. Who asks for a rebuild vouches for it.
                await self._delete_pod(footprint, at_once=bool(footprint.facts and footprint.facts.node_lost))
            case steps.Remove():
                await self._hosting.delete(MEMBER, footprint.member)
                await self._delete_pod(footprint)

    async def _create(self, step: steps.Create) -> None:
        record = MemberRecord(
            cluster=self._cluster.name,
            pool=step.pool,
            ordinal=step.ordinal,
            volumes=list(self._look.context.catalog.pool(step.pool).volumes),
            storage=step.storage,
            device=step.device,
            **self._frozen(step.pool, step.ordinal, step.pin, step.device),
        )
        metadata = self._hosting.metadata(self._cluster, step.member)
        metadata["labels"] |= {names.POOL: step.pool, names.MEMBER: step.member}
        await self._hosting.create(MEMBER, {"metadata": metadata, "spec": record.wire()})

    def _pinned(self, record: MemberRecord, pin: Pin) -> Json:
        if pin.stamp == record.pin.stamp:
            return {"pin": pin.wire()}  # The frozen template stays, so a restart gives the very same pod.
        return self._frozen(record.pool, record.ordinal, pin, record.device)

    def _frozen(self, pool: str, ordinal: int, pin: Pin, device: Device | None) -> Json:
        try:
            revision = self._revisions[pin.revision]
        except KeyError:
            raise EngineError(f"the ControllerRevision of revision {pin.revision} was deleted; roll out anew") from None
        template = member_template(self._look.context.catalog, self._cluster, revision, pool, ordinal, pin)
        if device:
            bind(template["spec"], device, self._look.context.credentials.device_id(device))
        return {"pin": pin.wire(), "bundle": revision.bundle, "template": template}

    async def _update(self, name: str, change: Json) -> None:
        live = self._members[name]
        if (spec := live["spec"] | change) != live["spec"]:
            written = await self._hosting.kube.replace(MEMBER, live | {"spec": spec})
            self._members[name] = self._hosting.remember(MEMBER, written)

    async def _delete_pod(self, footprint: Footprint, *, at_once: bool = False) -> None:
        if footprint.pod:
            await self._hosting.delete(POD, footprint.pod, grace_seconds=0 if at_once else None)


def _next_launch(footprint: Footprint) -> Json:
    last = int(annotation(footprint.pod, names.LAUNCH) or 0) if footprint.pod else footprint.report.launched
    return {"launch": last + 1}
