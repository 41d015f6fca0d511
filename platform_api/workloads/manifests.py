"""The objects of a workload, to and from its spec. Nothing here does I/O."""

import base64
import copy
from collections.abc import Mapping

from platform_api.workloads import templates
from platform_api.workloads.spec import OF_A_RUN, OWN_FIELDS, ROLLING, WorkloadSpec
from platform_api.workloads.templates import Pods
from platform_core.config.bundle import digest
from platform_core.kube.kinds import Json
from platform_core.resources import names, workload
from platform_core.resources.workload import WorkloadKind, label

STABLE, NEXT = "stable", "next"

_RUNS = (WorkloadKind.JOB, WorkloadKind.CRON_JOB)
_STRATEGY = {WorkloadKind.DEPLOYMENT: "strategy", WorkloadKind.DAEMON_SET: "updateStrategy"}
_OUR_DEFAULTS = {"timeZone": "UTC", "concurrencyPolicy": "Forbid"}


def next_name(name: str) -> str:
    """Of a release's Deployment and Service."""
    return f"{name}-{NEXT}"


def blank(kind: WorkloadKind, project: str, name: str, id_: str) -> Json:
    labels = {workload.NAME: name, workload.ID: id_, workload.MAIN: kind.value}
    main: Json = {"kind": kind.value, "metadata": {"name": name, "namespace": project, "labels": labels}, "spec": {}}
    if kind not in _RUNS:
        main["spec"]["selector"] = {"matchLabels": selector(main, STABLE)}
    if kind is WorkloadKind.STATEFUL_SET:
        main["spec"]["serviceName"] = name
    if kind is WorkloadKind.CRON_JOB:
        main["spec"]["jobTemplate"] = {"metadata": {"labels": part_labels(main)}, "spec": {}}
    return main


def part_labels(main: Json) -> dict[str, str]:
    """People's own labels stay on the workload itself, where no Service or policy selects by them."""
    return {key: label(main, key) for key in (workload.NAME, workload.ID)}


def own_labels(main: Json) -> dict[str, str]:
    return {key: value for key, value in main["metadata"].get("labels", {}).items() if not is_reserved(key)}


def is_reserved(key: str) -> bool:
    return f".{key}".partition("/")[0].endswith(f".{names.GROUP}")


def selector(main: Json, track: str | None) -> dict[str, str]:
    return {workload.ID: label(main, workload.ID)} | ({workload.TRACK: track} if track else {})


def read_spec(main: Json) -> WorkloadSpec:
    kind, template = WorkloadKind(main["kind"]), workload.template_of(main)
    found = {key: _holder(main, key).get(key) for key in OWN_FIELDS[kind]}
    if kind is WorkloadKind.STATEFUL_SET:
        found["volumes"] = _read_volumes(main)
    if "minReadySeconds" in found:
        found["minReadySeconds"] = found["minReadySeconds"] or 0
    return templates.readable(WorkloadSpec, templates.fields_of(template) | found)


def pods_of(obj: Json) -> Pods:
    return templates.read(workload.template_of(obj))


def with_spec(main: Json, spec: WorkloadSpec, pods: Pods | None, labels: Mapping[str, str]) -> Json:
    """Without `pods` the template stays as it is, so that a newer Moorage restarts nothing.

    With them it is replaced whole. What an admin of Kubernetes has added to it was not meant for another image.
    """
    main, kind = copy.deepcopy(main), WorkloadKind(main["kind"])
    ours = {key: value for key, value in main["metadata"]["labels"].items() if is_reserved(key)}
    main["metadata"]["labels"] = {**labels, **ours}
    given = _OUR_DEFAULTS | spec.wire()
    if kind is WorkloadKind.DAEMON_SET and given.get("maxSurge") not in (None, 0, "0%"):
        given.setdefault("maxUnavailable", 0)  # It may have only one of the two.
    # Only what differs, so that a value which kubectl has set and the spec cannot hold is left alone.
    had = read_spec(main).wire() if "uid" in main["metadata"] else {}
    for key in OWN_FIELDS[kind]:
        if key != "volumes" and given.get(key) != had.get(key):
            if key in ROLLING and "rollingUpdate" not in main["spec"].get(_STRATEGY[kind], {}):
                main["spec"][_STRATEGY[kind]] = {"type": "RollingUpdate", "rollingUpdate": {}}
            _holder(main, key)[key] = given.get(key)
    if kind is WorkloadKind.STATEFUL_SET:
        main["spec"].setdefault("volumeClaimTemplates", _claims(main, spec))
    if pods:
        restart = "Never" if kind in _RUNS else "Always"
        pod_labels = part_labels(main) | selector(main, STABLE)
        workload.job_spec(main)["template"] = templates.render(pods, pod_labels, spec.volumes or {}, restart=restart)
    return main


def part_metadata(main: Json, name: str, owner: Json | None = None) -> Json:
    owner = owner or main
    reference = {
        "apiVersion": workload.BY_NAME[owner["kind"]].api_version,
        "kind": owner["kind"],
        "name": owner["metadata"]["name"],
        "uid": owner["metadata"]["uid"],
        "controller": True,
        "blockOwnerDeletion": True,
    }
    project = main["metadata"]["namespace"]
    return {"name": name, "namespace": project, "labels": part_labels(main), "ownerReferences": [reference]}


def has_service(kind: str, ports: Mapping[str, int]) -> bool:
    return kind == WorkloadKind.STATEFUL_SET or (bool(ports) and kind not in _RUNS)


def service(main: Json, owner: Json, track: str | None) -> Json | None:
    """Of the workload, or of its release. Ports go by name, so a new number reaches each pod as it rolls."""
    ports = pods_of(owner).fields.ports
    if not has_service(main["kind"], ports):
        return None
    spec: Json = {
        "selector": selector(main, track),
        "ports": [{"name": name, "port": ports[name], "targetPort": name, "protocol": "TCP"} for name in sorted(ports)],
    }
    if main["kind"] == WorkloadKind.STATEFUL_SET:
        spec["clusterIP"] = "None"
    return {"metadata": part_metadata(main, owner["metadata"]["name"], owner), "spec": spec}


def candidate(main: Json, pods: Pods, replicas: int, annotations: Mapping[str, str]) -> Json:
    """A release's own Deployment. It never surges, so its replicas are all that it takes of a quota."""
    metadata = part_metadata(main, next_name(main["metadata"]["name"])) | {"annotations": dict(annotations)}
    spec = {
        "replicas": replicas,
        "selector": {"matchLabels": selector(main, NEXT)},
        "strategy": {"type": "RollingUpdate", "rollingUpdate": {"maxSurge": 0, "maxUnavailable": 1}},
        "revisionHistoryLimit": 0,
        "template": templates.render(pods, part_labels(main) | selector(main, NEXT), {}, restart="Always"),
        **{key: main["spec"].get(key) for key in ("minReadySeconds", "progressDeadlineSeconds")},
    }
    return {"kind": workload.DEPLOYMENT.kind, "metadata": metadata, "spec": spec}


def run(main: Json, name: str, author: str) -> Json:
    metadata = part_metadata(main, name) | {"annotations": {workload.BY_HAND: author}}
    return {"kind": workload.JOB.kind, "metadata": metadata, "spec": workload.job_spec(main)}


def files_secret(main: Json, name: str, files: Mapping[str, bytes]) -> Json:
    data = {templates.key_of(digest(content)): base64.b64encode(content).decode() for content in files.values()}
    return {"metadata": part_metadata(main, name), "immutable": True, "data": data}


def _holder(main: Json, key: str) -> Json:
    """The part of Kubernetes' object that has this field of the spec."""
    holder: Json = main["spec"]
    if key in ROLLING:
        holder = holder.get(_STRATEGY[WorkloadKind(main["kind"])], {}).get("rollingUpdate", {})
    elif key in OF_A_RUN:
        holder = workload.job_spec(main)
    return holder


def _claims(main: Json, spec: WorkloadSpec) -> list[Json]:
    return [
        {
            "metadata": {"name": templates.claim_template(name), "labels": part_labels(main)},
            "spec": {
                "accessModes": ["ReadWriteOnce"],
                "storageClassName": volume.storage_class,
                "resources": {"requests": {"storage": templates.whole_bytes(volume.storage)}},
            },
        }
        for name, volume in sorted((spec.volumes or {}).items())
    ]


def _read_volumes(main: Json) -> Json:
    mounts = workload.template_of(main)["spec"]["containers"][0].get("volumeMounts", ())
    paths = {each["name"]: each["mountPath"] for each in mounts}
    return {
        name.removeprefix(templates.claim_template("")): {
            "path": paths[name],
            "storage": claim["spec"].get("resources", {}).get("requests", {}).get("storage"),
            "storageClass": claim["spec"].get("storageClassName"),
        }
        for claim in main["spec"].get("volumeClaimTemplates", ())
        if (name := claim["metadata"].get("name")) in paths
    }
