"""Serves the default StorageClass, in place of a CSI driver. Run as `python -m platform_sandbox.provisioner FOLDER`."""

import asyncio
import contextlib
import sys
from datetime import UTC, datetime
from pathlib import Path

import structlog

from platform_core.kube.client import KubeClient
from platform_core.kube.errors import Conflict, KubeError
from platform_core.kube.informer import Informer
from platform_core.kube.kinds import EVENT, PVC, STORAGE_CLASS, Json, Kind
from platform_core.logs import configure_logging
from platform_core.resources.quantity import byte_count
from platform_sandbox.disks import Disks
from platform_sandbox.errors import SandboxError
from platform_sandbox.state import Folder

NAME = "moorage.io/sandbox"
PV = Kind("", "v1", "PersistentVolume", "persistentvolumes", namespaced=False)

_CLASS = {
    "metadata": {"name": "standard", "annotations": {"storageclass.kubernetes.io/is-default-class": "true"}},
    "provisioner": NAME,
    "volumeBindingMode": "WaitForFirstConsumer",
    "allowVolumeExpansion": True,
}
_RETRY_SECONDS = 1

log = structlog.get_logger()


class Provisioner:
    def __init__(self, kube: KubeClient, disks: Disks) -> None:
        self._kube = kube
        self._disks = disks
        self._claims = Informer(kube, PVC)
        self._volumes = Informer(kube, PV)
        self._classes = Informer(kube, STORAGE_CLASS)
        self._changed = asyncio.Event()

    async def run(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            for informer in (self._claims, self._volumes, self._classes):
                informer.subscribe(lambda old, new: self._changed.set())
                tasks.create_task(informer.run())
                await informer.synced.wait()
            while True:
                self._changed.clear()
                settled = await self._pass()
                with contextlib.suppress(TimeoutError):
                    await asyncio.wait_for(self._changed.wait(), None if settled else _RETRY_SECONDS)

    async def _pass(self) -> bool:
        """Looks at everything, which is cheap at a sandbox's size. One failure holds up nothing else."""
        steps = [
            self._publish_class(),
            *map(self._serve, self._claims.values()),
            *map(self._reclaim, self._disks.names()),
        ]
        settled = True
        for outcome in await asyncio.gather(*steps, return_exceptions=True):
            if isinstance(outcome, KubeError | SandboxError | OSError):
                log.warning("Will try again", error=str(outcome))
                settled = False
            elif outcome is not None:
                raise outcome
        return settled

    async def _publish_class(self) -> None:
        if self._classes.get(None, "standard") is None:
            self._classes.remember(await self._kube.apply(STORAGE_CLASS, _CLASS))

    async def _serve(self, claim: Json) -> None:
        annotations = claim["metadata"].get("annotations", {})
        if (
            annotations.get("volume.kubernetes.io/storage-provisioner") != NAME
            or "deletionTimestamp" in claim["metadata"]
        ):
            return
        if claim["status"].get("phase") == "Bound":
            await self._grow(claim)
        elif (node := annotations.get("volume.kubernetes.io/selected-node")) and not claim["spec"].get("volumeName"):
            await self._provision(claim, node)

    async def _provision(self, claim: Json, node: str) -> None:
        name, spec = _volume_name(claim), claim["spec"]
        storage_class = self._classes.get(None, spec["storageClassName"])
        if self._volumes.get(None, name) or storage_class is None:
            return
        if refusal := self._refusal(claim):
            await self._refuse(claim, "ProvisioningFailed", refusal, {})
            return
        await asyncio.to_thread(self._disks.create, name, byte_count(_requested(claim)))
        on_node = {"key": "kubernetes.io/hostname", "operator": "In", "values": [node]}
        volume = {
            "metadata": {"name": name, "annotations": {"pv.kubernetes.io/provisioned-by": NAME}},
            "spec": {
                "capacity": {"storage": _requested(claim)},
                "accessModes": spec["accessModes"],
                "storageClassName": spec["storageClassName"],
                "persistentVolumeReclaimPolicy": storage_class["reclaimPolicy"],
                "claimRef": _reference(claim),
                "local": {"path": str(self._disks.path(name))},
                "nodeAffinity": {"required": {"nodeSelectorTerms": [{"matchExpressions": [on_node]}]}},
            },
        }
        with contextlib.suppress(Conflict):
            self._volumes.remember(await self._kube.create(PV, volume))
            log.info("Created", volume=name, claim=claim["metadata"]["name"], node=node)

    async def _grow(self, claim: Json) -> None:
        name, size, status = claim["spec"]["volumeName"], _requested(claim), claim["status"]
        if byte_count(size) > byte_count(status["capacity"]["storage"]):
            if refusal := self._refusal(claim):
                infeasible = {"allocatedResourceStatuses": {"storage": "ControllerResizeInfeasible"}}
                await self._refuse(claim, "ControllerResizeError", refusal, infeasible)
                return
            await asyncio.to_thread(self._disks.grow, name, byte_count(size))
            await self._kube.patch(PV, None, name, {"spec": {"capacity": {"storage": size}}})
            log.info("Grew", volume=name, size=size)
        elif not any(condition["type"] == "ControllerResizeError" for condition in status.get("conditions", ())):
            return
        await self._set_status(
            claim, {"capacity": {"storage": size}, "conditions": None, "allocatedResourceStatuses": None}
        )

    async def _reclaim(self, name: str) -> None:
        volume = self._volumes.get(None, name)
        if volume is None:
            # Either its PersistentVolume was deleted by hand, or is about to be created for a claim that waits.
            if all(_volume_name(claim) != name for claim in self._claims.values()) and not await self._kube.find(
                PV, None, name
            ):
                await asyncio.to_thread(self._disks.delete, name)
                log.info("Deleted", volume=name)
        elif (
            volume["status"].get("phase") == "Released" and volume["spec"]["persistentVolumeReclaimPolicy"] == "Delete"
        ):
            await asyncio.to_thread(self._disks.delete, name)
            await self._kube.delete(PV, None, name, uid=volume["metadata"]["uid"])
            log.info("Deleted", volume=name)

    def _refusal(self, claim: Json) -> str | None:
        if claim["spec"].get("volumeMode") == "Block":
            return "the sandbox has no block volumes"
        if byte_count(_requested(claim)) > self._disks.largest:
            return f"{_requested(claim)} is more than the machine's whole disk ({self._disks.largest >> 30}Gi)"
        return None

    async def _refuse(self, claim: Json, reason: str, message: str, status: Json) -> None:
        if any(condition.get("message") == message for condition in claim["status"].get("conditions", ())):
            return
        now = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
        event = {
            "metadata": {"generateName": f"{claim['metadata']['name']}.", "namespace": claim["metadata"]["namespace"]},
            "involvedObject": _reference(claim),
            "type": "Warning",
            "reason": "VolumeResizeFailed" if status else reason,
            "message": message,
            "source": {"component": NAME},
            "firstTimestamp": now,
            "lastTimestamp": now,
            "count": 1,
        }
        await self._kube.create(EVENT, event)
        condition = {"type": reason, "status": "True", "message": message, "lastTransitionTime": now}
        await self._set_status(claim, status | {"conditions": [condition]})

    async def _set_status(self, claim: Json, status: Json) -> None:
        namespace, name = claim["metadata"]["namespace"], claim["metadata"]["name"]
        self._claims.remember(await self._kube.patch(PVC, namespace, name, {"status": status}, subresource="status"))


def _volume_name(claim: Json) -> str:
    return f"pvc-{claim['metadata']['uid']}"


def _requested(claim: Json) -> str:
    return str(claim["spec"]["resources"]["requests"]["storage"])


def _reference(claim: Json) -> Json:
    return {
        "apiVersion": "v1",
        "kind": PVC.kind,
        **{key: claim["metadata"][key] for key in ("namespace", "name", "uid")},
    }


async def main(folder: Folder) -> None:
    configure_logging("info")
    disks = Disks(folder.data("volumes"))
    for name in disks.names():
        try:
            disks.mount(name)
        except SandboxError as error:
            log.error("Cannot mount", volume=name, error=str(error))
    async with KubeClient.connect(folder.kubeconfig(), "moorage-sandbox") as kube:
        await Provisioner(kube, disks).run()


if __name__ == "__main__":
    asyncio.run(main(Folder(Path(sys.argv[1]))))
