"""Takes each job from Pending to its end.

Why none runs twice: a driver's pod is created with a scheduling gate, and never restarts. The gate is lifted only for
the pod whose UID is in the job's status, and that is written once, by a write that names the version it had read.
Why none is dropped: until that write, every pass makes the pod again if it is missing.
"""

import asyncio
import base64
import json
from datetime import UTC, datetime

from pydantic import ValidationError

from operators.runtime import credentials
from operators.runtime.caches import deleting, label
from operators.runtime.contract import EngineError
from operators.runtime.hosting import Hosting
from operators.runtime.jobs import driver, log
from operators.runtime.queue import LAST_RETRY_SECONDS, Key, Queue
from platform_core.kube.errors import Conflict, Forbidden, Invalid, KubeError, NotFound
from platform_core.kube.informer import Informer
from platform_core.kube.kinds import MEMBER, POD, SECRET, Json, job_kind
from platform_core.planner.situation import pause_reason
from platform_core.resources import names
from platform_core.resources.cluster import Cluster
from platform_core.resources.job import LOG_KEY, JobPhase, JobSpec, JobStatus
from platform_core.resources.placeholders import member_values
from platform_core.resources.status import MemberStatus

WORKERS = 8
CACHE_LAG_SECONDS = 0.25
LOG_TRIES = 16
"""A log that cannot be read keeps a job from ending for so many tries, which take about five minutes."""

_CANCELLED = JobStatus(phase=JobPhase.CANCELLED, message="it was cancelled")
_ORPHANED = JobStatus(phase=JobPhase.FAILED, message="its cluster was deleted")


def rules(kind: str) -> list[Json]:
    plural = job_kind(kind).plural
    return [
        {"apiGroups": [names.GROUP], "resources": [plural], "verbs": ["get", "list", "watch"]},
        {"apiGroups": [names.GROUP], "resources": [f"{plural}/status"], "verbs": ["update"]},
        {"apiGroups": [""], "resources": ["pods/log"], "verbs": ["get"]},
    ]


class Jobs:
    def __init__(self, hosting: Hosting, kind: str) -> None:
        self._hosting = hosting
        self._queue = Queue(f"{hosting.published.name}/jobs")
        self.informer = Informer(hosting.kube, job_kind(kind), indexes={"unfinished": _unfinished_on})

    async def run(self) -> None:
        """Call it once `informer` and the hosting's caches are running and synced."""
        caches = self._hosting.caches
        self.informer.subscribe(self._on_job)
        caches.owned[POD].subscribe(self._on_pod)
        caches.clusters.subscribe(self._on_cluster)
        await self._queue.run(self._reconcile, WORKERS)

    def _on_job(self, old: Json | None, new: Json | None) -> None:
        if new:
            self._queue.add((new["metadata"]["namespace"], new["metadata"]["name"]))

    def _on_pod(self, old: Json | None, new: Json | None) -> None:
        if (pod := new or old) and label(pod, names.RUNS_ON):
            for owner in pod["metadata"].get("ownerReferences", []):
                self._queue.add((pod["metadata"]["namespace"], owner["name"]))

    def _on_cluster(self, old: Json | None, new: Json | None) -> None:
        if cluster := new or old:
            key = cluster["metadata"]["namespace"], cluster["metadata"]["name"]
            for job in self.informer.by_index("unfinished", key):
                self._on_job(None, job)

    async def _reconcile(self, key: Key) -> float | None:
        job = self.informer.get(*key)
        if job is None or deleting(job):
            return None
        run = _Pass(self._hosting, self.informer, job, last_try=self._queue.failures(key) >= LOG_TRIES)
        try:
            await run.advance()
        except (Conflict, NotFound):
            return CACHE_LAG_SECONDS
        # Nothing tells us of a lost node, a lifted pause of the engine, or a quota that has room again.
        return None if run.status.phase.final else LAST_RETRY_SECONDS


def _unfinished_on(job: Json) -> list[Key]:
    ended = JobPhase(job.get("status", {}).get("phase", JobPhase.PENDING)).final
    return [] if ended else [(job["metadata"]["namespace"], job["spec"]["cluster"])]


class _Pass:
    def __init__(self, hosting: Hosting, jobs: Informer, job: Json, *, last_try: bool) -> None:
        self._hosting = hosting
        self._jobs = jobs
        self._job = job
        self._last_try = last_try
        self._project: str = job["metadata"]["namespace"]
        self.status = JobStatus.model_validate(job.get("status", {}))
        resource = hosting.caches.clusters.get(self._project, job["spec"]["cluster"])
        self._cluster = hosting.read(resource)[0] if resource and not deleting(resource) else None

    async def advance(self) -> None:
        pod = self._hosting.caches.owned[POD].get(self._project, driver.name_for(self._job, "driver"))
        if self.status.phase.final:
            await self._clear(pod)
        elif self.status.pod_uid is None:
            await self._submit(pod)
        else:
            if pod is None or pod["metadata"]["uid"] != self.status.pod_uid:  # The cache alone fails no job.
                pod = await self._hosting.kube.find(POD, self._project, driver.name_for(self._job, "driver"))
            await self._follow(pod if pod and pod["metadata"]["uid"] == self.status.pod_uid else None)

    async def _submit(self, pod: Json | None) -> None:
        if self._job["spec"].get("cancel"):
            return await self._end(_CANCELLED.phase, _CANCELLED.message)
        if pod is None:
            member = self._model_member()
            if isinstance(member, str) or self._cluster is None:
                return await self._write(JobStatus(message=str(member)))
            try:
                pod = await self._create(self._cluster, member)
            except Forbidden as refusal:
                return await self._write(JobStatus(message=f"its driver cannot be created yet: {refusal.message}"))
            except Invalid as refusal:
                return await self._end(JobPhase.FAILED, f"its driver cannot be created: {refusal.message}")
            except ValidationError as error:  # Only the CRD accepts it, such as 10000Pi.
                cause = error.errors()[0]
                return await self._end(JobPhase.FAILED, f"spec.{'.'.join(map(str, cause['loc']))}: {cause['msg']}")
        name, uid = pod["metadata"]["name"], pod["metadata"]["uid"]
        return await self._write(JobStatus(message="its driver is starting", pod=name, pod_uid=uid))

    def _model_member(self) -> MemberStatus | str:
        """The member whose image and files the driver gets, or what the job waits for."""
        name, catalog = self._job["spec"]["cluster"], self._hosting.catalog
        if self._cluster is None:
            return f"it waits for the {catalog.kind} {name}, which does not exist"
        if paused := pause_reason(catalog, self._cluster.spec):
            return f"it waits while {paused}"
        status = self._cluster.status
        serving = (member for member in status.pool(catalog.front_pool.name) if member.serving and status.bootstrapped)
        return next(serving, f"it waits until {name} takes work")

    async def _create(self, cluster: Cluster, member: MemberStatus) -> Json:
        hosting, job = self._hosting, self._job
        spec = (hosting.engine.job_model or JobSpec).model_validate(job["spec"], extra="ignore")
        content = json.dumps({"name": job["metadata"]["name"], "spec": spec.wire()}, ensure_ascii=False)
        await self._store("spec", driver.SPEC_KEY, content.encode())
        resources = spec.resources.with_defaults(hosting.published.job_resources)
        template = (await hosting.kube.get(MEMBER, self._project, member.name))["spec"]["template"]
        values = member_values(hosting.catalog, cluster, member.pool, member.ordinal, resources)
        return await hosting.create(POD, driver.pod_for(job, resources, template, values))

    async def _follow(self, pod: Json | None) -> None:
        hosting = self._hosting
        orphaned = pod is not None and label(pod, names.RUNS_ON) != (self._cluster and self._cluster.uid)
        stop = _CANCELLED if self._job["spec"].get("cancel") else _ORPHANED if orphaned else None
        node = hosting.caches.nodes.get(None, pod["spec"].get("nodeName", "")) if pod else None
        status = driver.after(self.status, pod, node, stop=stop, now=datetime.now(UTC).replace(microsecond=0))
        readable = pod and driver.has_started(pod) and (status.exit_code is not None or (node and node["ready"]))
        if pod and readable and (status.phase.final or deleting(pod)):
            status = await self._with_log(status, pod)
        await self._write(status)
        if pod is None or status.phase.final:
            return
        if stop:  # Unlike a deletion, this leaves the log to be read.
            await hosting.patch(POD, pod, {"spec": {"activeDeadlineSeconds": 1}})
        elif driver.is_gated(pod):
            gates = (await hosting.kube.get(POD, self._project, pod["metadata"]["name"]))["spec"].get("schedulingGates")
            others = [gate for gate in gates or [] if gate["name"] != driver.GATE]  # Admission may add its own.
            await hosting.patch(POD, pod, {"spec": {"schedulingGates": others}})

    async def _with_log(self, status: JobStatus, pod: Json) -> JobStatus:
        """That of a pod which is being deleted is read at once, and may be gone already."""
        try:
            chunks = self._hosting.kube.logs(self._project, pod["metadata"]["name"], names.ENGINE_CONTAINER)
            text = await log.last_of(chunks)
            if text.startswith(b"unable to retrieve container logs"):  # A kubelet says that in place of the log.
                return status
            if logins := self._cluster and credentials.cached(self._hosting, self._cluster):
                text = logins.masked(text.decode(errors="surrogateescape")).encode(errors="surrogateescape")
            await self._store("log", LOG_KEY, await asyncio.to_thread(log.packed, text))
        except KubeError as error:
            if not (self._last_try or deleting(pod)):
                raise EngineError(f"cannot read the driver's log: {error.message}") from error
            lost = [] if status.log_secret else [f"its log could not be kept: {error.message}"]
            return status.model_copy(update={"message": "; ".join(filter(None, [status.message, *lost]))})
        return status.model_copy(update={"log_secret": driver.name_for(self._job, "log")})

    async def _store(self, part: str, key: str, content: bytes) -> None:
        """These Secrets have no label, so no cache holds them."""
        kube, metadata = self._hosting.kube, driver.metadata_for(self._job, part)
        data = {"data": {key: base64.b64encode(content).decode()}}
        try:
            await kube.create(SECRET, {"metadata": metadata} | data)
        except Conflict:
            await kube.patch(SECRET, self._project, metadata["name"], data)

    async def _clear(self, pod: Json | None) -> None:
        if pod and not deleting(pod):
            await self._hosting.delete(POD, pod)
        elif pod is None and self.status.pod:
            await self._hosting.kube.delete(SECRET, self._project, driver.name_for(self._job, "spec"))
            await self._write(self.status.model_copy(update={"pod": None}))

    async def _end(self, phase: JobPhase, message: str) -> None:
        await self._write(JobStatus(phase=phase, message=message, ended_at=datetime.now(UTC).replace(microsecond=0)))

    async def _write(self, status: JobStatus) -> None:
        if status != self.status or "status" not in self._job:
            body = self._job | {"status": status.wire()}
            self._job, self.status = (
                await self._hosting.kube.replace(self._jobs.kind, body, subresource="status"),
                status,
            )
            self._jobs.remember(self._job)
