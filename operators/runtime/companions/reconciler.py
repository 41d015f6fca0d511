"""Keeps each companion of one kind provided, and withdraws it before its resource goes."""

import asyncio
import base64
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, Literal

from operators.runtime import credentials, observe
from operators.runtime.caches import deleting
from operators.runtime.companions import manifests
from operators.runtime.contract import Companion, Context, EngineError, Provision, Refusal
from operators.runtime.hosting import Hosting
from operators.runtime.queue import Key, Queue
from platform_core.kube.errors import Conflict, NotFound
from platform_core.kube.informer import Informer
from platform_core.kube.kinds import SECRET, Json
from platform_core.planner.situation import pause_reason
from platform_core.resources import names
from platform_core.resources.companion import CompanionPhase, CompanionStatus
from platform_core.resources.foreign import FOREIGN_KIND
from platform_core.resources.status import Condition
from platform_core.tenure import require_tenure

FINALIZER = f"{names.GROUP}/companion"
VERB_SECONDS = 120.0
PENDING_SECONDS, REST_SECONDS, CACHE_LAG_SECONDS = 3.0, 60.0, 0.25
WORKERS = 4


class Companions:
    def __init__(self, hosting: Hosting, companion: Companion[Any]) -> None:
        self._hosting = hosting
        self._companion = companion
        self._queue = Queue(f"{hosting.published.name}/{manifests.kind_of(companion).plural}")
        self.informer = Informer(hosting.kube, manifests.kind_of(companion))

    async def run(self) -> None:
        """Call it once `informer` and the hosting's caches are running and synced."""
        self.informer.subscribe(self._on_change)
        await self._queue.run(self._reconcile, WORKERS)

    async def publish(self) -> None:
        registration = manifests.registration(self._hosting.published, self._companion)
        await self._hosting.kube.apply(FOREIGN_KIND, registration)

    def _on_change(self, old: Json | None, new: Json | None) -> None:
        # A deletion raises the generation too.
        if new and (old is None or _intent(old) != _intent(new)):
            self._queue.add((new["metadata"]["namespace"], new["metadata"]["name"]))

    async def _reconcile(self, key: Key) -> float | None:
        resource = self.informer.get(*key)
        if resource is None:
            return None
        try:
            return await _Pass(self._hosting, self._companion, self.informer, resource).advance()
        except (Conflict, NotFound):
            return CACHE_LAG_SECONDS


def _intent(resource: Json) -> tuple[str, int]:
    return resource["metadata"]["uid"], resource["metadata"]["generation"]


@dataclass
class _Pass:
    hosting: Hosting
    companion: Companion[Any]
    informer: Informer
    resource: Json

    async def advance(self) -> float | None:
        metadata = self.resource["metadata"]
        spec = self.companion.spec_model.model_validate(self.resource["spec"], extra="ignore")
        others = [name for name in metadata.get("finalizers", []) if name != FINALIZER]
        home = self.hosting.caches.clusters.get(metadata["namespace"], spec.cluster)
        if deleting(self.resource):
            if self._status.provided and home and not deleting(home):
                try:
                    async with asyncio.timeout(VERB_SECONDS):
                        await self.companion.withdraw(self._context(home), metadata["name"], spec)
                except (EngineError, TimeoutError) as error:
                    return await self._report(CompanionPhase.DELETING, str(error) or "the cluster does not answer")
            await self._set_finalizers(others)
            return None
        await self._set_finalizers([*others, FINALIZER])
        if home is None or deleting(home):
            return await self._report(
                CompanionPhase.PENDING, f"there is no {self.hosting.published.kind} {spec.cluster}"
            )
        return await self._provide(home, spec)

    async def _provide(self, home: Json, spec: Any) -> float:
        try:
            context = self._context(home)
            if paused := pause_reason(context.catalog, context.cluster.spec):
                answered = self._status.observed_generation == self.resource["metadata"]["generation"]
                return PENDING_SECONDS if answered else await self._report(CompanionPhase.PENDING, paused)
            async with asyncio.timeout(VERB_SECONDS):
                provision = await self.companion.provide(context, self.resource["metadata"]["name"], spec)
            secret = await self._keep_secret(provision)
        except Refusal as refusal:
            return await self._report(CompanionPhase.REFUSED, str(refusal))
        except (EngineError, TimeoutError) as error:
            return await self._report(CompanionPhase.PENDING, str(error) or "the cluster does not answer")
        phase = CompanionPhase.PENDING if provision.pending else CompanionPhase.READY
        made = {"provided": True, "facts": dict(provision.facts), "secret": secret or self._status.secret}
        return await self._report(phase, provision.pending or "", **made)

    def _context(self, home: Json) -> Context:
        require_tenure(EngineError)
        cluster, _ = self.hosting.read(home)
        logins = credentials.cached(self.hosting, cluster)
        if logins is None or not cluster.status.bootstrapped:
            raise EngineError(f"{cluster.name} is not running yet")
        return observe.context_of(self.hosting, cluster, logins, observe.cached_footprints(self.hosting, cluster))

    async def _keep_secret(self, provision: Provision) -> str | None:
        if not provision.secret:
            return None
        kube, metadata = self.hosting.kube, self.resource["metadata"]
        project, name = metadata["namespace"], f"{metadata['name']}-{self.companion.kind.lower()}"
        data = {key: base64.b64encode(value.encode()).decode() for key, value in provision.secret.items()}
        live = await kube.find(SECRET, project, name)
        if live is None:
            owner = {"apiVersion": names.API_VERSION, "kind": self.companion.kind, "controller": True}
            owners = [owner | {key: metadata[key] for key in ("name", "uid")}]
            await kube.create(
                SECRET, {"metadata": {"namespace": project, "name": name, "ownerReferences": owners}, "data": data}
            )
        elif all(owner["uid"] != metadata["uid"] for owner in live["metadata"].get("ownerReferences", [])):
            await self._report(self._status.phase, self._status.message, provided=True)
            raise Refusal(f"the Secret {name} belongs to something else; delete that, or use another name")
        elif live.get("data") != data:
            await kube.patch(SECRET, project, name, {"metadata": {"uid": live["metadata"]["uid"]}, "data": data})
        return name

    @property
    def _status(self) -> CompanionStatus:
        return CompanionStatus.model_validate(self.resource.get("status", {}))

    async def _set_finalizers(self, finalizers: list[str]) -> None:
        metadata = self.resource["metadata"]
        if set(finalizers) != set(metadata.get("finalizers", [])):
            patch = {"metadata": {"finalizers": finalizers, "resourceVersion": metadata["resourceVersion"]}}
            self.resource = await self.hosting.kube.patch(
                self.informer.kind, metadata["namespace"], metadata["name"], patch
            )
            if not deleting(self.resource):
                self.informer.remember(self.resource)

    async def _report(self, phase: CompanionPhase, message: str, **more: object) -> float:
        """Returns when to look again."""
        before, generation = self._status, self.resource["metadata"]["generation"]
        ready: Literal["True", "False"] = "True" if phase is CompanionPhase.READY else "False"
        since = (each.last_transition_time for each in before.conditions if each.status == ready)
        condition = Condition(
            type="Ready",
            status=ready,
            reason=phase,
            message=message,
            observed_generation=generation,
            last_transition_time=next(since, datetime.now(UTC).replace(microsecond=0)),
        )
        change = {"phase": phase, "message": message, "observed_generation": generation, "conditions": [condition]}
        if (status := before.model_copy(update=change | more)) != before:
            body = self.resource | {"status": status.wire()}
            self.resource = await self.hosting.kube.replace(self.informer.kind, body, subresource="status")
            self.informer.remember(self.resource)
        return REST_SECONDS if phase in (CompanionPhase.READY, CompanionPhase.REFUSED) else PENDING_SECONDS
