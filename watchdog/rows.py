"""What the mirror keeps of each kind of object. A field that is not named here never leaves Kubernetes."""

import hashlib
import re
from collections.abc import Callable
from dataclasses import dataclass

import orjson

from platform_core.db.mirror import Category
from platform_core.kube import kinds
from platform_core.kube.kinds import Json, Kind
from platform_core.resources import names, workload

# Kubernetes bounds neither an Event's name nor its message, and a name that outgrows an index would fail its batch.
MAX_NAME = 253
MAX_MESSAGE = 4096

CLUSTER_KIND = re.compile(r"[A-Z][A-Za-z0-9]*Cluster")
JOB_KIND = re.compile(r"[A-Z][A-Za-z0-9]*Job")

HISTORY = (Category.REVISION, Category.EVENT)
"""These stay in the mirror after Kubernetes has dropped them, for as long as their cluster exists."""
OF_WORKLOADS = (Category.WORKLOAD, Category.WORKLOAD_PART)


@dataclass(frozen=True, slots=True)
class Row:
    uid: str
    namespace: str
    name: str
    created: str
    cluster_uid: str | None
    digest: int
    """Of the mirrored fields."""
    json: bytes
    """The columns of `objects`, ready to send. Bytes take far less memory than dicts would."""


@dataclass(frozen=True, slots=True)
class Source:
    """One kind, which of its objects are Moorage's, and what is kept of each besides its metadata."""

    category: Category
    kind: Kind
    fields: Callable[[Json], Json]
    labels: str | None = None

    def body(self, obj: Json) -> Json:
        metadata = obj["metadata"]
        kept = _pick(metadata, "name", "namespace", "uid", "labels", "creationTimestamp", "deletionTimestamp")
        of_a_workload = self.category in OF_WORKLOADS
        if self.kind.group == names.GROUP or (of_a_workload and "generation" in metadata):
            kept["generation"] = metadata["generation"]
        if (of_a_workload or self.category is Category.CLUSTER) and (owners := metadata.get("ownerReferences")):
            kept["ownerReferences"] = [_pick(owner, "apiVersion", "kind", "name", "uid") for owner in owners]
        if ours := {key: value for key, value in metadata.get("annotations", {}).items() if _OURS.match(key)}:
            kept["annotations"] = ours
        return {"apiVersion": self.kind.api_version, "kind": self.kind.kind, "metadata": kept, **self.fields(obj)}

    def row(self, obj: Json) -> Row:
        metadata = obj["metadata"]
        own = metadata["uid"] if self.category is Category.CLUSTER else None
        cluster_uid = own or workload.label(obj, workload.ID if self.category in OF_WORKLOADS else names.CLUSTER_UID)
        return self.row_of(self.body(obj), metadata["resourceVersion"], cluster_uid or None)

    def row_of(self, body: Json, version: str, cluster_uid: str | None) -> Row:
        metadata = body["metadata"]
        uid, namespace, name = metadata["uid"], metadata.get("namespace", ""), metadata["name"]
        columns = {
            "uid": uid,
            "category": self.category,
            "api_group": self.kind.group,
            "kind": self.kind.kind,
            "project": name if self.category is Category.PROJECT else namespace,
            "name": name[:MAX_NAME],
            "cluster_uid": cluster_uid,
            "version": int(version),
        }
        return Row(uid, namespace, name, metadata["creationTimestamp"], cluster_uid, *_encoded(columns, body))


def foreign_row(category: Category, uid: str, project: str, name: str, body: Json) -> Row:
    """For what comes from Alertmanager. It has no resourceVersion, and knows a cluster only by name."""
    columns = {
        "uid": uid,
        "category": category,
        "api_group": names.GROUP,
        "kind": category.title(),
        "project": project[:MAX_NAME],
        "name": name[:MAX_NAME],
        "version": 0,
    }
    return Row(uid, project, name, "", None, *_encoded(columns, body))


def _encoded(columns: Json, body: Json) -> tuple[int, bytes]:
    encoded = orjson.dumps(body, option=orjson.OPT_SORT_KEYS)
    digest = int.from_bytes(hashlib.blake2b(encoded, digest_size=8).digest(), signed=True)
    whole = orjson.dumps(columns | {"digest": digest, "body": orjson.Fragment(encoded)})
    # A copy, since orjson's result keeps its whole buffer, of 4 KiB or more.
    return digest, memoryview(without_nul(whole)).tobytes()


_OURS = re.compile(
    rf"([a-z0-9.-]+\.)?{re.escape(names.GROUP)}/|volume\.kubernetes\.io/selected-node$|{re.escape(workload.REVISION)}$"
)
_ESCAPE = re.compile(rb"\\(?:(u0000)|.)")


def without_nul(encoded: bytes) -> bytes:
    """Postgres refuses a NUL in jsonb, and with it the whole batch."""
    if rb"\u0000" not in encoded:
        return encoded
    return _ESCAPE.sub(lambda escape: rb"\ufffd" if escape[1] else escape[0], encoded)


def _pick(obj: Json, *keys: str) -> Json:
    return {key: obj[key] for key in keys if key in obj}


def _conditions(status: Json, types: tuple[str, ...], *keys: str) -> list[Json]:
    return [_pick(each, "type", "status", *keys) for each in status.get("conditions", ()) if each["type"] in types]


def _spec_and_status(obj: Json) -> Json:
    return _pick(obj, "spec", "status")


def _project(namespace: Json) -> Json:
    return {"status": _pick(namespace["status"], "phase")}


def _node(node: Json) -> Json:
    return {
        "spec": {"unschedulable": node["spec"].get("unschedulable", False)},
        "status": {"conditions": _conditions(node["status"], ("Ready",), "reason", "lastTransitionTime")},
    }


def _pod(pod: Json) -> Json:
    status = pod["status"]
    return {
        "spec": _pick(pod["spec"], "nodeName"),
        "status": {
            **_pick(status, "phase", "reason", "podIP", "startTime"),
            "conditions": _conditions(status, ("Ready", "PodScheduled"), "reason", "message"),
            "containerStatuses": [_container(each) for each in status.get("containerStatuses", ())],
        },
    }


def _container(status: Json) -> Json:
    kept = _pick(status, "name", "ready", "restartCount")
    for when in ("state", "lastState"):
        # Not the message: that of an ended container can be the tail of its log, secrets and all.
        kept[when] = {
            state: _pick(detail, "reason", "exitCode", "startedAt", "finishedAt")
            for state, detail in status.get(when, {}).items()
        }
    return kept


def _volume(claim: Json) -> Json:
    spec, status = claim["spec"], claim["status"]
    resizing = ("Resizing", "FileSystemResizePending", "ControllerResizeError", "NodeResizeError")
    return {
        "spec": {**_pick(spec, "storageClassName", "volumeName"), "resources": _pick(spec["resources"], "requests")},
        "status": {**_pick(status, "phase", "capacity"), "conditions": _conditions(status, resizing, "message")},
    }


def _revision(revision: Json) -> Json:
    data = {key: value for key, value in revision["data"].items() if key != "templates"}
    return {"revision": revision["revision"], "data": data}


def _event(event: Json) -> Json:
    """Events come in two generations, which keep their times, count and author in different fields."""
    series = event.get("series") or {}
    first = event.get("firstTimestamp") or event.get("eventTime") or event["metadata"]["creationTimestamp"]
    return {
        **_pick(event, "type", "reason"),
        "message": event.get("message", "")[:MAX_MESSAGE],
        "involvedObject": _pick(event["involvedObject"], "apiVersion", "kind", "name", "uid"),
        "count": series.get("count") or event.get("count") or 1,
        "firstTimestamp": first,
        "lastTimestamp": series.get("lastObservedTime") or event.get("lastTimestamp") or first,
        "source": {"component": event.get("source", {}).get("component") or event.get("reportingComponent", "")},
    }


def _workload_pod(pod: Json) -> Json:
    """With what a quota counts."""
    kept = _pod(pod)
    kept["spec"]["containers"] = [_pick(each, "name", "resources") for each in pod["spec"]["containers"]]
    return kept


def _workload_revision(revision: Json) -> Json:
    return {"revision": revision["revision"], "data": {"spec": {"template": revision["data"]["spec"]["template"]}}}


def _service(service: Json) -> Json:
    return {"spec": _pick(service["spec"], "selector", "ports", "clusterIP")}


_OF_PARTS = {
    kinds.POD: _workload_pod,
    kinds.PVC: _volume,
    kinds.SERVICE: _service,
    kinds.CONTROLLER_REVISION: _workload_revision,
}
_OF_A_CLUSTER = f"{names.CLUSTER},{names.CLUSTER_UID}"

ENGINES = Source(Category.ENGINE, kinds.ENGINE, _spec_and_status)
PROJECTS = Source(Category.PROJECT, kinds.NAMESPACE, _project, names.PROJECT)
NODES = Source(Category.NODE, kinds.NODE, _node)
PODS = Source(Category.POD, kinds.POD, _pod, _OF_A_CLUSTER)
VOLUMES = Source(Category.VOLUME, kinds.PVC, _volume, _OF_A_CLUSTER)
REVISIONS = Source(Category.REVISION, kinds.CONTROLLER_REVISION, _revision, _OF_A_CLUSTER)
BACKUPS = Source(Category.BACKUP, kinds.BACKUP, _spec_and_status)
DATABASES = Source(Category.DATABASE, kinds.DATABASE, _spec_and_status)
EVENTS = Source(Category.EVENT, kinds.EVENT, _event)
WORKLOADS = tuple(Source(Category.WORKLOAD, kind, _spec_and_status, workload.MAINS) for kind in workload.MAIN_KINDS)
WORKLOAD_PARTS = tuple(
    Source(Category.WORKLOAD_PART, kind, _OF_PARTS.get(kind, _spec_and_status), workload.PARTS)
    for kind in workload.PART_KINDS
)


def clusters_of(kind: str) -> Source:
    return Source(Category.CLUSTER, kinds.cluster_kind(kind), _spec_and_status)


def jobs_of(kind: str) -> Source:
    return Source(Category.JOB, kinds.job_kind(kind), _spec_and_status)
