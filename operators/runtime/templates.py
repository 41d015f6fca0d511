"""Pod templates: a pool's, which a revision freezes, and a member's, which is that with its identity filled in."""

import copy
import json
from collections.abc import Mapping

from operators.runtime.contract import PodShape
from operators.runtime.hosting import Hosting
from platform_core.kube.kinds import Json
from platform_core.resources import names
from platform_core.resources.cluster import Cluster
from platform_core.resources.devices import Device
from platform_core.resources.engine import Capability, EngineSpec, PoolDefinition
from platform_core.resources.placeholders import member_values
from platform_core.resources.revision import Pin, Revision
from platform_core.resources.spec import RunState

BUNDLE_KEY = "bundle.tar.gz"
_INPUTS = "/run/moorage"
_USER = 1000
_NEVER = 2**31 - 1


def bundle_secret(cluster: Cluster, digest: str) -> str:
    return f"{cluster.name}-{cluster.uid[:8]}-{digest.removeprefix('sha256:')[:16]}"


def pool_template(hosting: Hosting, cluster: Cluster, pool: PoolDefinition, image: str, secrets: list[str]) -> Json:
    shape = hosting.engine.pod(pool.name)
    labels = hosting.labels(cluster) | {names.POOL: pool.name}
    logins = [{"secret": {"name": name(cluster.name)}} for name in (names.credentials_secret, names.internal_secret)]
    volumes: dict[str, tuple[str, Json]] = {
        "config": ("/config", {"emptyDir": {}}),
        "tmp": ("/tmp", {"emptyDir": {}}),
        "topology": (f"{_INPUTS}/topology", {"configMap": {"name": names.topology_config_map(cluster.name)}}),
        "credentials": (f"{_INPUTS}/credentials", {"projected": {"sources": logins}}),
    }
    if Capability.BACKUP in hosting.published.capabilities or hosting.engine.mounts_backup_location:
        location = {"secretName": names.BACKUP_LOCATION, "optional": True}
        volumes["backups"] = (f"{_INPUTS}/backups", {"secret": location})
    if pool.advertises:
        item = {"path": "placement.json", "fieldRef": {"fieldPath": f"metadata.annotations['{names.PLACEMENT}']"}}
        volumes["placement"] = (f"{_INPUTS}/placement", {"downwardAPI": {"items": [item]}})
    for name in sorted(set(secrets)):
        # Optional, so that a missing Secret fails the member with a message instead of hanging it before it starts.
        volumes[f"secret-{name}"] = (f"{_INPUTS}/secrets/{name}", {"secret": {"secretName": name, "optional": True}})
    mounts = {name: path for name, (path, _) in volumes.items()} | {"bundle": f"{_INPUTS}/bundle"} | pool.volumes
    return {
        "metadata": {
            "labels": labels,
            "annotations": {"kubectl.kubernetes.io/default-container": names.ENGINE_CONTAINER},
        },
        "spec": {
            "subdomain": names.headless_service(cluster.name),
            "serviceAccountName": names.service_account(cluster.name),
            "automountServiceAccountToken": hosting.engine.labels_itself(pool.name),
            "enableServiceLinks": False,
            "terminationGracePeriodSeconds": shape.grace_seconds,
            "securityContext": {
                "runAsNonRoot": True,
                "runAsUser": _USER,
                "runAsGroup": _USER,
                "fsGroup": _USER,
                "fsGroupChangePolicy": "OnRootMismatch",
                "seccompProfile": {"type": "RuntimeDefault"},
            },
            "affinity": _spread({key: labels[key] for key in (names.CLUSTER_UID, names.POOL)}),
            "containers": _containers(hosting.published, shape, image, mounts),
            "volumes": [{"name": name, **source} for name, (_, source) in volumes.items()],
        },
    }


def member_template(
    engine: EngineSpec, cluster: Cluster, revision: Revision, pool: str, ordinal: int, pin: Pin
) -> Json:
    name = names.member_name(cluster.name, pool, ordinal)
    mode = RunState.DEBUG if pin.state is RunState.DEBUG else RunState.RUNNING
    template = copy.deepcopy(revision.templates[pool])
    template["metadata"]["labels"][names.MEMBER] = name
    template["metadata"]["annotations"] |= {names.STAMP: pin.stamp, names.MODE: mode.value}

    spec = template["spec"]
    spec["hostname"] = name
    spec["volumes"].append({"name": "bundle", "secret": {"secretName": bundle_secret(cluster, revision.bundle)}})
    for volume in engine.pool(pool).volumes:
        spec["volumes"].append({"name": volume, "persistentVolumeClaim": {"claimName": names.claim_name(volume, name)}})

    values = member_values(engine, cluster, pool, ordinal, pin.resources)
    for container in spec["containers"]:
        container["env"] = [
            *container.get("env", []),
            environment("MOORAGE_MODE", mode.value),
            environment("MOORAGE_VALUES", json.dumps(values)),
        ]
    main = spec["containers"][0]
    main["resources"] = pin.resources.wire()
    if mode is RunState.DEBUG:
        spec["containers"] = [{key: value for key, value in main.items() if key not in ("startupProbe", "lifecycle")}]
    return template


def bind(pod: Json, device: Device, device_id: str) -> None:
    """Ties a pod's spec to a device. Its first container runs as root, with the node's /dev under /host."""
    on_node = {"matchFields": [{"key": "metadata.name", "operator": "In", "values": [device.node]}]}
    pod["affinity"] = {
        "nodeAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": {"nodeSelectorTerms": [on_node]}}
    }
    pod.setdefault("volumes", []).append({"name": "devices", "hostPath": {"path": "/dev", "type": "Directory"}})
    main = pod["containers"][0]
    main.setdefault("volumeMounts", []).append({"name": "devices", "mountPath": "/host/dev"})
    values = {"MOORAGE_NODE": device.node, "MOORAGE_DEVICE": f"/host{device.path}", "MOORAGE_DEVICE_ID": device_id}
    main.setdefault("env", []).extend(environment(name, value) for name, value in values.items())
    main["securityContext"] = {
        "privileged": True,
        "runAsNonRoot": False,
        "runAsUser": 0,
        "readOnlyRootFilesystem": True,
    }


def _containers(engine: EngineSpec, shape: PodShape, image: str, mounts: Mapping[str, str]) -> list[Json]:
    def container(name: str, command: str, ports: Mapping[str, int]) -> Json:
        return {
            "name": name,
            "image": image,
            "command": [command],
            "ports": [{"name": port, "containerPort": number} for port, number in ports.items()],
            "volumeMounts": [{"name": volume, "mountPath": path} for volume, path in mounts.items()],
            "terminationMessagePolicy": "FallbackToLogsOnError",
            "securityContext": {
                "allowPrivilegeEscalation": False,
                "readOnlyRootFilesystem": True,
                "capabilities": {"drop": ["ALL"]},
            },
        }

    main = container(names.ENGINE_CONTAINER, "/script/entrypoint.sh", shape.ports) | {
        "env": [environment("MOORAGE_RULES", json.dumps([rules.wire() for rules in engine.rules]))],
        # Until the first success nothing is probed for liveness, so no recovery is killed for taking long. Only that
        # first success is worth a probe every second.
        "startupProbe": _probe("readiness", period=1, failures=_NEVER),
        "readinessProbe": _probe("readiness", period=5, failures=2),
        "livenessProbe": _probe("liveness", period=20, failures=6),
    }
    if shape.pre_stop:
        main["lifecycle"] = {"preStop": {"exec": {"command": list(shape.pre_stop)}}}
    sidecars = [
        container(sidecar.name, f"/script/engine/{sidecar.name}", sidecar.ports)
        | {"resources": {"requests": {"cpu": "10m", "memory": sidecar.memory}, "limits": {"memory": sidecar.memory}}}
        for sidecar in shape.sidecars
    ]
    return [main, *sidecars]


def environment(name: str, value: str) -> Json:
    return {"name": name, "value": value.replace("$", "$$")}  # The kubelet would expand $(NAME).


def _probe(script: str, *, period: int, failures: int) -> Json:
    command = [f"/script/{script}.sh"]
    return {"exec": {"command": command}, "periodSeconds": period, "failureThreshold": failures, "timeoutSeconds": 5}


def _spread(pool: Mapping[str, str]) -> Json:
    """Over nodes first, then zones. Both are preferences, so that a pool may be larger than its site."""
    terms = [
        {"weight": weight, "podAffinityTerm": {"topologyKey": key, "labelSelector": {"matchLabels": pool}}}
        for key, weight in (("kubernetes.io/hostname", 100), ("topology.kubernetes.io/zone", 50))
    ]
    return {"podAntiAffinity": {"preferredDuringSchedulingIgnoredDuringExecution": terms}}
