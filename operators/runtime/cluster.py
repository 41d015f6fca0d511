"""The cluster reconciler: observe, plan, record, act. It is the only thing in Moorage that deletes a member's pod."""

import asyncio
import contextlib
import random
import time
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import structlog

from operators.runtime import credentials, dependencies, devices, observe, owned, placement, retained
from operators.runtime.act import Hands
from operators.runtime.backups import origin, records
from operators.runtime.caches import deleting
from operators.runtime.contract import Credentials, EngineError
from operators.runtime.hosting import Blocked, Hosting
from operators.runtime.monitoring.numbers import EngineMetrics
from operators.runtime.monitoring.states import StateMetrics
from operators.runtime.observe import Look
from operators.runtime.pacing import poll_delay
from operators.runtime.queue import Key, Queue
from operators.runtime.revisions import Revisions
from operators.runtime.status import Ledger
from platform_core.kube.errors import Conflict, KubeError, NotFound
from platform_core.kube.kinds import POD
from platform_core.planner import backups, steps
from platform_core.planner.effects import finished
from platform_core.planner.plan import Plan, plan
from platform_core.planner.summary import summarize
from platform_core.resources import names
from platform_core.resources.cluster import Cluster
from platform_core.resources.devices import DeviceState
from platform_core.resources.spec import DeletionPolicy
from platform_core.resources.status import Phase
from platform_core.resources.validation import expose_problems

log = structlog.get_logger()

STEP_SECONDS = 60.0
FINALIZE_WITHIN = timedelta(minutes=1)
LASTING_AFTER_FAILURES = 3


class ClusterReconciler:
    def __init__(self, hosting: Hosting, queue: Queue, metrics: EngineMetrics, states: StateMetrics) -> None:
        self._hosting = hosting
        self._queue = queue
        self._metrics = metrics
        self._states = states
        self._last_change: dict[Key, float] = {}

    async def __call__(self, key: Key) -> float | None:
        resource = self._hosting.caches.clusters.get(*key)
        if resource is None:
            self._metrics.forget(key)
            self._states.forget(key)
            self._last_change.pop(key, None)
            return None
        ledger, nobody_to_ask = Ledger(self._hosting, resource), False
        try:
            if deleting(resource):
                return await self._finalize(ledger)
            peers = (await self._converge(key, ledger)).context.peers
            nobody_to_ask = bool(peers) and not any(peer.address for peer in peers)
        except Blocked as blocked:
            status = ledger.cluster.status.model_copy(update={"phase": Phase.FAILED, "message": str(blocked)})
            await ledger.conclude(status, blocked)
        except (Conflict, NotFound):
            return self._hosting.engine.quickest_poll_seconds  # The cache was behind. That is no failure.
        except Exception as error:
            with contextlib.suppress(KubeError):
                await self._report(ledger, error, lasting=self._queue.failures(key) + 1 >= LASTING_AFTER_FAILURES)
            raise
        finally:
            self._states.record(ledger.cluster)
        return self._poll_delay(key, ledger, nobody_to_ask=nobody_to_ask)

    async def _converge(self, key: Key, ledger: Ledger) -> Look:
        hosting, now = self._hosting, datetime.now(UTC)
        if ledger.unreadable:
            raise Blocked("InvalidSpec", ledger.unreadable)
        await self._take_possession(ledger)
        await origin.settle(hosting, ledger)
        logins = await credentials.ensure(hosting, ledger.cluster)
        revisions = Revisions(hosting, ledger.cluster)
        status = await revisions.settle(now)
        if revisions.latest is None:
            raise Blocked("InvalidSpec", status.revision_problem or "")

        found = {
            "password": credentials.observed(hosting, ledger.cluster, logins),
            "dependencies": await dependencies.settle(hosting, ledger.cluster),
        }
        cluster = replace(ledger.cluster, status=status.model_copy(update=found))
        look = await observe.look(hosting, cluster, logins, observe.cached_footprints(hosting, cluster))
        workshop = devices.Workshop(hosting, cluster, logins, revisions.proven.image)
        look = look.with_status(devices=await devices.settle(workshop, look, now))
        planned = plan(look.context.catalog, look.context.cluster, now)

        # The intent is recorded, and the budgets are closed, before anything is done.
        status = summarize(look.context.catalog, cluster, planned, now)
        own, problem = records.of_cluster(hosting, cluster), hosting.shelves.problem(cluster.project)
        kept = backups.summarize(cluster.spec.backup, status.backups, own, problem, now)
        unheeded = [str(each) for each in expose_problems(look.context.catalog, cluster)]
        extras = {
            "backups": kept,
            "warnings": status.warnings + backups.warnings(kept) + revisions.latest.warnings + unheeded,
            "external": placement.external_addresses(hosting, look),
            "dependents": hosting.caches.dependents(cluster),
        }
        await ledger.conclude(status.model_copy(update=extras))
        await workshop.clear_away(cluster.status.devices, status.devices)
        await owned.ensure_surroundings(hosting, replace(look.context, cluster=ledger.cluster), _sizes(planned))
        await self._label_roles(look)
        await placement.tell_members(hosting, look)

        await self._carry_out(ledger, revisions, look, planned)
        await self._metrics.record(key, look)
        return look

    async def _carry_out(self, ledger: Ledger, revisions: Revisions, look: Look, planned: Plan) -> None:
        """A step that the engine keeps failing must hold up no repair, so its error is raised last."""
        hosting, hands = self._hosting, Hands(self._hosting, revisions, look)
        progress, errors = [], []
        for step in planned.steps:
            try:
                progress.append(await self._take(ledger, hands, step))
            except (EngineError, TimeoutError) as error:
                errors.append(error)
        if isinstance(planned.exclusive, steps.Disruption):
            if confirmed := await self._confirm(ledger, look, planned.exclusive):
                progress.append(await self._take(ledger, Hands(hosting, revisions, confirmed), planned.exclusive))
        elif planned.exclusive:
            progress.append(await self._take(ledger, hands, planned.exclusive))
        if errors:
            raise errors[0]
        await ledger.amend(progress=next(filter(None, progress), None), conditions=ledger.stalled(None))

    async def _take_possession(self, ledger: Ledger) -> None:
        finalizers = ledger.resource["metadata"].get("finalizers", [])
        if names.FINALIZER not in finalizers:
            await ledger.set_finalizers([*finalizers, names.FINALIZER])
        await owned.claim_name(self._hosting, ledger.cluster)
        if claims := await retained.left_behind(self._hosting, ledger.cluster):
            await ledger.amend(bootstrapped=True)  # First, so that no member ever starts afresh beside adopted data.
            await retained.adopt(self._hosting, ledger.cluster, claims)

    async def _confirm(self, ledger: Ledger, look: Look, step: steps.Disruption) -> Look | None:
        """Asks the kube-apiserver and the engine afresh. The step goes ahead only if it would be planned again."""
        if not await ledger.still_current():
            return None
        footprints = await observe.fresh_footprints(self._hosting, ledger.cluster)
        fresh = await observe.look(self._hosting, ledger.cluster, look.context.credentials, footprints)
        return (
            fresh if plan(fresh.context.catalog, fresh.context.cluster, datetime.now(UTC)).exclusive == step else None
        )

    async def _take(self, ledger: Ledger, hands: Hands, step: steps.Step) -> str | None:
        """Returns what the engine says of a step that it has not finished."""
        async with asyncio.timeout(STEP_SECONDS):
            progress = await hands.take(step)
        status = ledger.cluster.status
        state = {key: value for key, value in {**status.engine_state, **progress.remember}.items() if value}
        status = finished(status, step, progress.message or "", refused=progress.refused) if progress.done else status
        await ledger.write(status.model_copy(update={"engine_state": state}))
        if progress.done and not progress.refused and not isinstance(step, steps.Repin | steps.PrepareRollout):
            forced = isinstance(step, steps.Disruption) and step.forced
            subject = f"{step.member}: " if isinstance(step, steps.MemberStep) else ""
            message = f"{subject}{step.reason}{' (forced)' if forced else ''}"
            await self._hosting.announce(ledger.cluster, step.action, message, warning=forced)
        return None if progress.done else progress.message

    async def _label_roles(self, look: Look) -> None:
        for member in look.context.cluster.status.members:
            pod = None if self._hosting.engine.labels_itself(member.pool) else look.footprints[member.name].pod
            if pod and member.live_pod and member.role != look.context.peer(member.name).labelled_role:
                await self._hosting.patch(POD, pod, {"metadata": {"labels": {names.ROLE: member.role}}})

    async def _report(self, ledger: Ledger, error: Exception, *, lasting: bool) -> None:
        cause = str(error) if isinstance(error, EngineError | KubeError) else f"{type(error).__name__} in the operator"
        operation = ledger.cluster.status.operation
        await ledger.amend(
            operation=operation.model_copy(update={"error": cause}) if operation else None,
            conditions=ledger.stalled(cause) if lasting else ledger.cluster.status.conditions,
        )

    async def _finalize(self, ledger: Ledger) -> float | None:
        """Waits for no pod and no pause. Kubernetes collects the members once the finalizer is gone."""
        hosting, cluster, metadata = self._hosting, ledger.cluster, ledger.resource["metadata"]
        if names.FINALIZER not in metadata.get("finalizers", []):
            return None
        deletes = cluster.spec.deletion_policy is DeletionPolicy.DELETE
        message = f"its volumes and credentials are {'deleted too' if deletes else 'kept'}"
        await ledger.conclude(cluster.status.model_copy(update={"phase": Phase.DELETING, "message": message}))

        logins = credentials.cached(hosting, cluster)
        if logins and datetime.now(UTC) < datetime.fromisoformat(metadata["deletionTimestamp"]) + FINALIZE_WITHIN:
            context = observe.context_of(hosting, cluster, logins, observe.cached_footprints(hosting, cluster))
            async with asyncio.timeout(observe.OBSERVE_SECONDS):
                progress = await hosting.engine.finalize(context)
            if not progress.done:
                return 1.0
        await dependencies.release(hosting, cluster)
        if deletes:
            await self._wipe_devices(cluster, logins)
            await retained.delete_all(hosting, cluster)
        await ledger.set_finalizers([name for name in metadata["finalizers"] if name != names.FINALIZER])
        return None

    async def _wipe_devices(self, cluster: Cluster, logins: Credentials | None) -> None:
        revisions = Revisions(self._hosting, cluster)
        if logins and revisions.latest:
            workshop = devices.Workshop(self._hosting, cluster, logins, revisions.proven.image)
            for each in cluster.status.devices:
                if each.state is not DeviceState.REFUSED:
                    await workshop.wipe_after_deletion(each.device)

    def _poll_delay(self, key: Key, ledger: Ledger, *, nobody_to_ask: bool) -> float:
        if ledger.changed or key not in self._last_change:
            self._last_change[key] = time.monotonic()
        delay = poll_delay(
            ledger.cluster.status,
            time.monotonic() - self._last_change[key],
            quickest=self._hosting.engine.quickest_poll_seconds,
            clusters=self._hosting.caches.clusters.size,
            nobody_to_ask=nobody_to_ask and not ledger.changed,
        )
        return delay * random.uniform(0.9, 1)  # Clusters that began together drift apart.


def _sizes(planned: Plan) -> dict[str, int]:
    sizes = dict(planned.status.founders)
    created = [step for step in planned.steps if isinstance(step, steps.Create)]
    for pool, ordinal in [
        *((m.pool, m.ordinal) for m in planned.status.members),
        *((s.pool, s.ordinal) for s in created),
    ]:
        sizes[pool] = max(sizes.get(pool, 0), ordinal + 1)
    return sizes
