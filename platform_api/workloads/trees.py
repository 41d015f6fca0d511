"""Who owns what, by `ownerReferences`. It is all that Kubernetes' garbage collector goes by."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from platform_api.workloads.family import condition, is_deleting, name_of, owners_of
from platform_api.workloads.schemas import OwnedObject, OwnershipTree
from platform_core.kube.kinds import Json


def tree_of(root: Json, parts: Sequence[Json], cursor: int) -> OwnershipTree:
    """A part whose owner has gone is about to follow it, and is left out."""
    top, *unowned = forest([root, *(each for each in ordered(parts) if not owners_of(each))], parts)
    return OwnershipTree(root=top, unowned=unowned, cursor=cursor)


def forest(roots: Iterable[Json], parts: Sequence[Json]) -> list[OwnedObject]:
    children: dict[str, list[Json]] = defaultdict(list)
    for part in ordered(parts):
        for owner in owners_of(part):
            children[owner].append(part)

    def grown(obj: Json) -> OwnedObject:
        # Taken away as they are used, so that references which go in a circle come to an end.
        own = children.pop(obj["metadata"]["uid"], [])
        return leaf(obj).model_copy(update={"children": [grown(each) for each in own]})

    return [grown(each) for each in roots]


def leaf(obj: Json) -> OwnedObject:
    uid = obj["metadata"]["uid"]
    return OwnedObject(kind=obj["kind"], name=name_of(obj), uid=uid, state=_state(obj), deleting=is_deleting(obj))


def ordered(objects: Iterable[Json]) -> list[Json]:
    return sorted(objects, key=lambda each: (each["kind"], len(name_of(each)), name_of(each)))


def _state(obj: Json) -> str:
    spec, status = obj.get("spec", {}), obj.get("status", {})
    match obj["kind"]:
        case "Deployment" | "ReplicaSet" | "StatefulSet":
            return f"{status.get('readyReplicas', 0)}/{spec.get('replicas', 0)} ready"
        case "DaemonSet":
            return f"{status.get('numberReady', 0)}/{status.get('desiredNumberScheduled', 0)} ready"
        case "Job":
            return "Failed" if condition(obj, "Failed") else f"{status.get('succeeded', 0)} succeeded"
        case "Pod" if condition(obj, "Ready"):
            return "Ready"
        case "PersistentVolumeClaim" if size := status.get("capacity", {}).get("storage"):
            return str(size)
    return str(status.get("phase", ""))
