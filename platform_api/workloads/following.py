"""The objects that follow from a workload and its release: its Services, and the end of the second Deployment.

No operator tends these. Every write ends here, whether or not it changed anything, so repeating a request finishes
what a crash has cut short.
"""

from contextlib import suppress

from platform_api.clusters.writer import ATTEMPTS
from platform_api.web.problems import Problem
from platform_api.workloads import manifests
from platform_api.workloads.family import Family, is_deleting, name_of
from platform_api.workloads.schemas import ReleaseStrategy
from platform_api.workloads.status import Step, step_of, strategy_of
from platform_core.kube.client import KubeClient
from platform_core.kube.errors import Conflict, NotFound
from platform_core.kube.kinds import SERVICE, Json
from platform_core.resources import workload
from platform_core.resources.workload import label


async def follow(kube: KubeClient, main: Json) -> Family:
    """It ends only on a reading that needs no write. So of two requests that race, the later state is what stays."""
    project, name = main["metadata"]["namespace"], name_of(main)
    for _ in range(ATTEMPTS):
        now = await kube.find(workload.BY_NAME[main["kind"]], project, name)
        if now is None or now["metadata"]["uid"] != main["metadata"]["uid"]:
            return Family(main, [])  # The write stands. A Job's time to live can be over at once.
        family = await Family.around(kube, now)
        with suppress(Conflict, NotFound):
            if is_deleting(now) or not await _write_once(kube, family):
                return family
    raise Problem(409, f"others keep changing {name}, and its Service may lag behind; repeat the request")


async def refuse_if_service_is_anothers(kube: KubeClient, main: Json, name: str) -> None:
    live = await kube.find(SERVICE, main["metadata"]["namespace"], name)
    if live and label(live, workload.ID) != label(main, workload.ID):
        message = f"there is a Service {name} that is not this workload's; delete that, or use another name"
        raise Problem.of_field("metadata.name", message, 409)


async def _write_once(kube: KubeClient, family: Family) -> bool:
    main, candidate = family.main, family.candidate
    if await _ensure(kube, family, family.name, manifests.service(main, main, _serving(candidate))):
        return True
    if candidate is None or is_deleting(candidate):
        return False
    if step_of(candidate) is Step.ENDING:
        # Only now that no traffic is sent its way.
        project, uid = main["metadata"]["namespace"], candidate["metadata"]["uid"]
        await kube.delete(workload.DEPLOYMENT, project, name_of(candidate), uid=uid, propagation="Background")
        return True
    return await _ensure(kube, family, name_of(candidate), manifests.service(main, candidate, manifests.NEXT))


def _serving(candidate: Json | None) -> str | None:
    """The track that the Service selects; None for both."""
    if candidate is None or is_deleting(candidate) or step_of(candidate) is Step.ENDING:
        return manifests.STABLE
    if strategy_of(candidate) is ReleaseStrategy.CANARY:
        return None
    return manifests.NEXT if step_of(candidate) is Step.SWITCHED else manifests.STABLE


async def _ensure(kube: KubeClient, family: Family, name: str, wanted: Json | None) -> bool:
    """Whether it wrote."""
    live = family.service(name)
    if wanted is None:
        if live is None or is_deleting(live):
            return False
        return await kube.delete(SERVICE, live["metadata"]["namespace"], name, uid=live["metadata"]["uid"])
    if live is None:
        await refuse_if_service_is_anothers(kube, family.main, name)
        await kube.create(SERVICE, wanted)
        return True
    owners = wanted["metadata"]["ownerReferences"]
    # An admin may have given it another type, and with that a node port.
    ports = [{key: value for key, value in port.items() if key != "nodePort"} for port in live["spec"].get("ports", ())]
    has = (live["spec"].get("selector"), ports, live["metadata"].get("ownerReferences"))
    if has == (wanted["spec"]["selector"], wanted["spec"]["ports"], owners):
        return False
    metadata = live["metadata"] | {"ownerReferences": owners}
    await kube.replace(SERVICE, live | {"metadata": metadata, "spec": live["spec"] | wanted["spec"]})
    return True
