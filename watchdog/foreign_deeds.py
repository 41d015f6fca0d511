"""What the audit trail needs to know of registrations and of their objects, beyond what holds for every kind."""

from functools import partial

from platform_core.audit.deeds import Deed
from platform_core.db.mirror import Category
from platform_core.kube.kinds import Json
from platform_core.resources import names
from platform_core.resources.base import fingerprint
from platform_core.resources.foreign_objects import concealed, with_text

CHANGES: dict[str, Deed] = {Category.FOREIGN: Deed.CHANGE_FOREIGN_OBJECT, Category.FOREIGN_KIND: Deed.SET_FOREIGN_KIND}
DELETIONS: dict[str, Deed] = {
    Category.FOREIGN: Deed.DELETE_FOREIGN_OBJECT,
    Category.FOREIGN_KIND: Deed.DELETE_FOREIGN_KIND,
}

_METADATA = (
    *("name", "namespace", "uid", "generation", "resourceVersion"),
    *("creationTimestamp", "deletionTimestamp", "managedFields"),
)


def for_the_witness(category: Category, obj: Json) -> Json:
    """Without what would tie it to a cluster or a Database. An object's text becomes hashes, which show a change."""
    metadata = {key: obj["metadata"][key] for key in _METADATA if key in obj["metadata"]}
    labels = {key: value for key, value in obj["metadata"].get("labels", {}).items() if key != names.CLUSTER_UID}
    spec = with_text(
        obj.get("spec", {}), partial(fingerprint, metadata["uid"]) if category is Category.FOREIGN else str
    )
    return {"metadata": metadata | {"labels": labels}, "spec": spec}


def about(category: str, kind: str, name: str) -> Json:
    return {"kind": kind, "object": name} if category == Category.FOREIGN else {"foreignKind": name}


def told(category: str, changes: list[Json]) -> list[Json]:
    """The hashes stay out of the trail, since a weak password could be guessed from one."""
    return [
        each | {side: concealed(each[side]) for side in ("before", "after")}
        if category == Category.FOREIGN and each["field"].startswith("spec")
        else each
        for each in changes
    ]
