"""Takes each device from its probe to its wiping. In between it belongs to a member, which the planner looks after.

Why no foreign data is overwritten: the hook `probe` only reads, a member is created only for a device that has passed
it, and the hook `clean` wipes only a device that bears this cluster's id for it. Both run as Jobs on the device's node.
A Job is deleted only after its outcome is in the cluster's status, so a crash at most runs one again.
"""

import contextlib
from dataclasses import dataclass
from datetime import datetime, timedelta

from operators.runtime.contract import Credentials, EngineError
from operators.runtime.hosting import Hosting
from operators.runtime.observe import Look
from operators.runtime.templates import bind
from platform_core.kube.errors import Conflict
from platform_core.kube.kinds import POD, Json, Kind
from platform_core.planner.situation import pause_reason
from platform_core.resources import names
from platform_core.resources.base import fingerprint
from platform_core.resources.cluster import Cluster
from platform_core.resources.devices import Device, DeviceState, DeviceStatus
from platform_core.resources.spec import PausableStep

JOB = Kind("batch", "v1", "Job", "jobs")
RULES: list[Json] = [{"apiGroups": [JOB.group], "resources": [JOB.plural], "verbs": ["get", "create", "delete"]}]

FIRST_RETRY, LAST_RETRY = timedelta(seconds=10), timedelta(minutes=5)
_WATCHED = {"backoffLimit": 0, "activeDeadlineSeconds": 900, "ttlSecondsAfterFinished": 60}
"""The operator starts another if it fails. The deadline is enough to pull the image."""
_LEFT_ALONE = {"backoffLimit": 5, "ttlSecondsAfterFinished": 24 * 3600}
"""It waits for a node that is down, and stays for a person to see."""
_HOOKS = {DeviceState.PROBING: "probe", DeviceState.REFUSED: "probe", DeviceState.CLEANING: "clean"}
_RELEASED = (DeviceState.IN_USE, DeviceState.RELEASING, DeviceState.CLEANING)


@dataclass(frozen=True)
class Workshop:
    """Runs an image's hooks on devices."""

    hosting: Hosting
    cluster: Cluster
    credentials: Credentials
    image: str

    async def outcome(self, status: DeviceStatus) -> tuple[bool | None, str]:
        """Whether its hook has succeeded, and what it said. None while it runs; this starts it if need be."""
        kube, project = self.hosting.kube, self.cluster.project
        job = await kube.find(JOB, project, self._name(status))
        if job is None:
            await self._start(status, self.hosting.metadata(self.cluster, self._name(status)), _WATCHED)
            return None, ""
        failed = [each for each in job.get("status", {}).get("conditions", []) if each["type"] == "Failed"]
        pods = await kube.list(POD, project, labels=f"batch.kubernetes.io/controller-uid={job['metadata']['uid']}")
        said = next(filter(None, map(_last_words, pods)), "")
        if job.get("status", {}).get("succeeded"):
            return True, said
        return (False, said or failed[0].get("message", "")) if failed else (None, "" if _ended(pods) else said)

    async def wipe_after_deletion(self, device: Device) -> None:
        """This Job has no owner. It fails, and tries again, for as long as the member's pod holds the device."""
        status = DeviceStatus(node=device.node, path=device.path, state=DeviceState.CLEANING, failures=-1)
        await self._start(status, {"namespace": self.cluster.project, "name": self._name(status)}, _LEFT_ALONE)

    async def clear_away(self, before: list[DeviceStatus], after: list[DeviceStatus]) -> None:
        """Deletes the Jobs whose outcome the status has by now."""
        jobs_before, jobs_after = ({self._name(s) for s in each if s.state in _HOOKS} for each in (before, after))
        for name in jobs_before - jobs_after:
            await self.hosting.kube.delete(JOB, self.cluster.project, name, propagation="Background")

    def _name(self, status: DeviceStatus) -> str:
        mark = fingerprint(self.cluster.uid, status.node, status.path, status.failures)
        return f"{self.cluster.name}-{_HOOKS[status.state]}-{mark[:10]}"

    async def _start(self, status: DeviceStatus, metadata: Json, spec: Json) -> None:
        container = {
            "name": names.ENGINE_CONTAINER,
            "image": self.image,
            "command": [f"/script/engine/{_HOOKS[status.state]}"],
            "terminationMessagePolicy": "FallbackToLogsOnError",
            "resources": {"requests": {"cpu": "10m", "memory": "64Mi"}, "limits": {"memory": "64Mi"}},
        }
        pod = {
            "restartPolicy": "Never",
            "automountServiceAccountToken": False,
            "enableServiceLinks": False,
            "imagePullSecrets": [{"name": secret} for secret in self.hosting.settings.image_pull_secrets],
            # A node that is being emptied is usually cordoned first.
            "tolerations": [{"key": "node.kubernetes.io/unschedulable", "operator": "Exists"}],
            "containers": [container],
        }
        bind(pod, status.device, self.credentials.device_id(status.device))
        with contextlib.suppress(Conflict):
            await self.hosting.kube.create(JOB, {"metadata": metadata, "spec": spec | {"template": {"spec": pod}}})


async def settle(workshop: Workshop, look: Look, now: datetime) -> list[DeviceStatus]:
    cluster = look.context.cluster
    members = {member.device: member.name for member in cluster.status.members if member.device}
    known = {each.device: each for each in cluster.status.devices}
    settled = []
    for device in dict.fromkeys([*cluster.spec.devices, *members, *known]):
        fresh = DeviceStatus(node=device.node, path=device.path)
        if device in members:
            settled.append(fresh.model_copy(update={"state": DeviceState.IN_USE, "member": members[device]}))
        elif status := await _Pass(workshop, look, known.get(device, fresh), now).advance():
            settled.append(status)
    return settled


@dataclass(frozen=True)
class _Pass:
    """Over one device that has no member."""

    workshop: Workshop
    look: Look
    status: DeviceStatus
    now: datetime

    async def advance(self) -> DeviceStatus | None:
        """None once there is nothing left to say of it."""
        context, status = self.look.context, self.status
        listed = status.device in context.cluster.spec.devices
        if status.state is DeviceState.IN_USE:  # One that is still listed has lost its Member, and gets another.
            return self._entering(DeviceState.ACCEPTED if listed else DeviceState.RELEASING)
        if not listed and status.state not in _RELEASED:
            return None
        if status.state is DeviceState.ACCEPTED or (status.retry_at and self.now < status.retry_at):
            return status
        if pause_reason(context.catalog, context.cluster.spec, PausableStep.SCALING):
            return status
        if status.state is DeviceState.RELEASING:
            return await self._release()
        if status.state is not DeviceState.CLEANING:
            return await self._probe()
        return await self._clean() or (self._entering(DeviceState.PROBING) if listed else None)

    async def _probe(self) -> DeviceStatus:
        passed, said = await self.workshop.outcome(self.status) if self._node else (False, "there is no such node")
        if passed is None:
            refused_before = self.status.state is DeviceState.REFUSED
            return self.status if refused_before else self.status.model_copy(update={"message": said})
        if passed:
            return self._entering(DeviceState.ACCEPTED)
        return await self._failed(DeviceState.REFUSED, "DeviceRefused", said)

    async def _release(self) -> DeviceStatus:
        hosting, context = self.workshop.hosting, self.look.context
        if hosting.caches.owned[POD].get(context.cluster.project, self.status.member or "") and self._node_is_up:
            return self.status.model_copy(update={"message": "its pod is shutting down"})
        try:
            progress = await hosting.engine.release(context, self.look.survey, self.status.device)
        except EngineError as error:
            return self.status.model_copy(update={"message": str(error)})
        if progress.done:
            return self._entering(DeviceState.CLEANING)
        return self.status.model_copy(update={"message": progress.message or ""})

    async def _clean(self) -> DeviceStatus | None:
        announce, cluster, device = self.workshop.hosting.announce, self.workshop.cluster, self.status.device
        if self._node is None:
            await announce(cluster, "DeviceNotCleaned", f"{device} was not wiped, since its node is gone", warning=True)
            return None
        cleaned, said = await self.workshop.outcome(self.status)
        if cleaned is None:
            return self.status.model_copy(update={"message": said or self.status.message})
        if not cleaned:
            return await self._failed(DeviceState.CLEANING, "DeviceNotCleaned", said)
        await announce(cluster, "DeviceCleaned", f"{device} is no longer used: {said}")
        return None

    async def _failed(self, state: DeviceState, reason: str, message: str) -> DeviceStatus:
        delay = min(FIRST_RETRY * 2 ** min(self.status.failures, 10), LAST_RETRY)
        retry = {"failures": self.status.failures + 1, "retry_at": (self.now + delay).replace(microsecond=0)}
        failed = self.status.model_copy(update={"state": state, "message": message, **retry})
        if not self.status.failures or message != self.status.message:
            await self.workshop.hosting.announce(self.workshop.cluster, reason, str(failed), warning=True)
        return failed

    def _entering(self, state: DeviceState) -> DeviceStatus:
        member = self.status.member if state is DeviceState.RELEASING else None
        return DeviceStatus(node=self.status.node, path=self.status.path, state=state, member=member)

    @property
    def _node(self) -> Json | None:
        return self.workshop.hosting.caches.nodes.get(None, self.status.node)

    @property
    def _node_is_up(self) -> bool:
        return bool(self._node and self._node["ready"])


def _ended(pods: list[Json]) -> bool:
    return any(pod.get("status", {}).get("phase") in ("Failed", "Succeeded") for pod in pods)


def _last_words(pod: Json) -> str:
    """The hook's last line, or what keeps it from running."""
    status = pod.get("status", {})
    for container in status.get("containerStatuses", []):
        state = container["state"]
        if text := (state.get("terminated") or state.get("waiting") or {}).get("message", "").strip():
            return str(text.splitlines()[-1][:500])
    unschedulable = (each for each in status.get("conditions", []) if each.get("reason") == "Unschedulable")
    return next(
        (f"its node cannot take a pod: {each['message'].partition(' preemption:')[0]}" for each in unschedulable), ""
    )
