"""The pod that takes one backup: what it is made of, and what its end means."""

import json
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta

from operators.runtime.contract import BackupShape
from operators.runtime.templates import environment
from platform_agent.backups.ship import part_mib
from platform_core.kube.kinds import BACKUP, Json
from platform_core.resources import names
from platform_core.resources.backup import Backup
from platform_core.resources.quantity import byte_count
from platform_core.resources.status import MemberStatus

STARTS_WITHIN = timedelta(minutes=15)
ENDS_WITHIN = timedelta(hours=24)

_CONTAINER = "backup"
_VOLUMES = ("tmp", "topology", "credentials", "backups")
_UPLOAD_MIB = 160
"""For rclone, zstd and Python, besides the three parts that are in flight."""
_LOG_LINES = 4


@dataclass(frozen=True)
class Success:
    at: datetime
    point_in_time: bool


def name_for(backup: Backup) -> str:
    return f"{backup.name}-{backup.uid[:8]}"


def pod_for(backup: Backup, shape: BackupShape, member: MemberStatus, template: Json, values: dict[str, str]) -> Json:
    """`template` is the member's own, so that the tools are those of the version that it runs."""
    spec = template["spec"]
    engine = next(container for container in spec["containers"] if container["name"] == names.ENGINE_CONTAINER)
    claims = {each["name"] for each in spec["volumes"] if shape.reads_volume and "persistentVolumeClaim" in each}
    volume_bytes = byte_count(member.capacity or member.storage or "0")
    memory = {"memory": str(byte_count(shape.memory) + (_UPLOAD_MIB + 3 * part_mib(volume_bytes)) * 2**20)}
    values = values | {"backup.folder": backup.status.folder or "", "backup.volumeBytes": str(volume_bytes)}
    container = {
        "name": _CONTAINER,
        "command": ["tini", "-g", "--", "python3", "-m", "platform_agent.backups.ship"],
        "workingDir": "/tmp",
        "env": [environment("MOORAGE_VALUES", json.dumps(values))],
        "resources": {"requests": {"cpu": "50m"} | memory, "limits": memory},
        "volumeMounts": [
            mount | {"readOnly": mount["name"] != "tmp"}
            for mount in engine["volumeMounts"]
            if mount["name"] in (*_VOLUMES, *claims)
        ],
        **{key: engine[key] for key in ("image", "securityContext", "terminationMessagePolicy")},
    }
    beside = {"matchFields": [{"key": "metadata.name", "operator": "In", "values": [member.pod and member.pod.node]}]}
    affinity = {"nodeAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": {"nodeSelectorTerms": [beside]}}}
    owner = {"apiVersion": BACKUP.api_version, "kind": BACKUP.kind, "name": backup.name, "uid": backup.uid}
    return {
        "metadata": {
            "namespace": backup.project,
            "name": name_for(backup),
            "labels": {names.ENGINE: backup.status.engine, names.BACKUP_UID: backup.uid},
            "ownerReferences": [owner | {"controller": True}],
        },
        "spec": {
            "restartPolicy": "Never",
            "activeDeadlineSeconds": int(ENDS_WITHIN.total_seconds()),
            "terminationGracePeriodSeconds": 5,
            "serviceAccountName": spec["serviceAccountName"],
            "automountServiceAccountToken": False,
            "enableServiceLinks": False,
            "securityContext": spec["securityContext"],
            "affinity": affinity if claims else {},
            "containers": [container],
            "volumes": [each for each in spec["volumes"] if each["name"] in (*_VOLUMES, *claims)],
        },
    }


def outcome(pod: Json, node: Json | None, now: datetime) -> Success | str | None:
    """Why it failed, or None while it may still succeed."""
    status = pod.get("status", {})
    states = {each["name"]: each["state"] for each in status.get("containerStatuses", [])}
    state = states.get(_CONTAINER, {})
    if ended := state.get("terminated"):
        if ended["exitCode"] == 0:
            with suppress(ValueError, KeyError):
                notes = json.loads(ended["message"])
                return Success(datetime.fromisoformat(ended["finishedAt"]), notes["pointInTime"])
        said = " | ".join(ended.get("message", "").strip().splitlines()[-_LOG_LINES:])
        cause = status.get("message") or f"{ended.get('reason')}, exit code {ended['exitCode']}"
        return f"its pod ended ({cause}){said and ': '}{said}"
    if status.get("phase") == "Failed":
        return f"its pod was ended: {status.get('message', 'no reason given')}"
    if (home := pod["spec"].get("nodeName")) and not (node and node["ready"]):
        return f"its node {home} is lost"
    if "running" not in state and now > datetime.fromisoformat(pod["metadata"]["creationTimestamp"]) + STARTS_WITHIN:
        held = [
            each["message"]
            for each in status.get("conditions", [])
            if each["type"] == "PodScheduled" and "message" in each
        ]
        return f"its pod did not start: {next(iter(held), None) or state.get('waiting', {}).get('reason')}"
    return None
