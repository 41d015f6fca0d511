"""What others' claims on a cluster forbid: those of its dependents, and of the Database that owns it."""

from platform_api.clusters import specs
from platform_api.clusters.stored import read_status
from platform_api.databases.schemas import readable_spec
from platform_api.plans.preview import Proposal
from platform_api.services import Backends
from platform_api.web.problems import Cause, Problem
from platform_api.workloads.naming import refuse_if_a_workload_has
from platform_core.db.mirror import Category, list_objects
from platform_core.kube.client import KubeClient
from platform_core.kube.kinds import DATABASE, Json
from platform_core.resources import database
from platform_core.resources.spec import DeletionPolicy


def deletion_warning(policy: DeletionPolicy, *, devices: bool = False) -> str:
    deletes = policy is DeletionPolicy.DELETE
    fate = "are deleted with it" if deletes else "stay, until they are deleted on purpose"
    more = f"; its devices {'are wiped' if deletes else 'keep their data'}" if devices else ""
    return f"its volumes and credentials {fate}{more}"


async def refuse_if_depended_on(services: Backends, cluster: Json) -> None:
    project, name = cluster["metadata"]["namespace"], cluster["metadata"]["name"]
    async with services.reads.connect() as connection:
        others = (await list_objects(connection, Category.CLUSTER, projects=[project])).items
    # The status names a new dependent only after the operator's next pass.
    declared = [other.name for other in others if name in _declared_needs(other.body.get("spec", {}))]
    if dependents := sorted({*read_status(cluster).dependents, *declared} - {name}):
        blockers = [f"{dependent} depends on {name}" for dependent in dependents]
        raise Problem(
            409, f"{'; '.join(blockers)}: delete it first, or take this out of its dependsOn", blockers=blockers
        )


def _declared_needs(spec: Json) -> list[str]:
    return [*spec.get("dependsOn", ()), *spec.get("dependencies", {}).values()]


async def refuse_if_owned(kube: KubeClient, cluster: Json) -> None:
    if owner := await _owner(kube, cluster):
        name = owner["metadata"]["name"]
        raise Problem(409, f"the Database {name} would make this cluster again; delete that: DELETE {_path(owner)}")


async def refuse_what_the_owner_would_undo(kube: KubeClient, proposal: Proposal) -> None:
    before, after, cluster = proposal.before, proposal.after, proposal.cluster
    if before is None:
        await refuse_if_a_workload_has(kube, proposal.engine, cluster.project, cluster.name)
        if await kube.find(DATABASE, cluster.project, cluster.name):
            message = f"{cluster.name} is a Database, and a name is unique in its project"
            raise Problem.of_field("metadata.name", message, 409)
    elif before["spec"] != after["spec"] and (owner := await _owner(kube, before)):
        stated = database.cluster_spec(proposal.engine, readable_spec(owner)[0], database.present_version(cluster))
        wanted = specs.normalized(proposal.engine, stated)
        undone = [key for key in stated if after["spec"].get(key) not in (before["spec"].get(key), wanted.get(key))]
        if undone:
            message = f"the Database {cluster.name} sets this, and would put it back; change it there: PATCH "
            raise Problem.of_causes([Cause(field=f"spec.{key}", message=message + _path(owner)) for key in undone], 409)


async def _owner(kube: KubeClient, cluster: Json) -> Json | None:
    if (uid := database.owner_uid(cluster)) is None:
        return None
    owner = await kube.find(DATABASE, cluster["metadata"]["namespace"], cluster["metadata"]["name"])
    return owner if owner and owner["metadata"]["uid"] == uid and "deletionTimestamp" not in owner["metadata"] else None


def _path(owner: Json) -> str:
    return "/api/v1/projects/{namespace}/databases/{name}".format_map(owner["metadata"])
