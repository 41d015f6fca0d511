from typing import Annotated, Literal

from fastapi import APIRouter, Query

from platform_api.audit.trail import Deed
from platform_api.auth.access import Operator
from platform_api.clusters.writer import Terms
from platform_api.plans.schemas import Plan
from platform_api.services import Services, going
from platform_api.web.params import DryRun, IfMatch, check_match
from platform_api.workloads.family import Family, is_deleting, live_family, missing
from platform_api.workloads.files import WorkloadFiles
from platform_api.workloads.lookup import WORKLOAD, FoundWorkload
from platform_api.workloads.routes import writer_for
from platform_api.workloads.schemas import DeletionPlan, Propagation, WorkloadPhase, WorkloadView
from platform_api.workloads.secrets import files_secrets
from platform_api.workloads.trees import tree_of
from platform_api.workloads.views import workload_view
from platform_core.db.mirror import Category
from platform_core.kube.kinds import PVC, Json
from platform_core.resources import workload

router = APIRouter(tags=["workloads"])

_POLICIES: dict[Propagation, Literal["Background", "Foreground", "Orphan"]] = {
    Propagation.BACKGROUND: "Background",
    Propagation.FOREGROUND: "Foreground",
    Propagation.ORPHAN: "Orphan",
}
_MEANING = "Background: it goes at once, and what it owns after. Foreground: it goes last. Orphan: only it goes."


@router.delete(WORKLOAD)
async def delete_workload(
    caller: Operator,
    found: FoundWorkload,
    services: Services,
    propagation: Annotated[Propagation, Query(description=_MEANING)] = Propagation.BACKGROUND,
    if_match: IfMatch = None,
    dry_run: DryRun = False,
) -> WorkloadView | DeletionPlan:
    """Its volumes always stay. Its saved files go with it."""
    writer = writer_for(services, caller, found, Terms())
    family = await live_family(writer.kube, writer.project, writer.name)
    if family is None:
        raise missing(writer.project, writer.name)
    if not is_deleting(family.main):
        check_match(if_match, family.etag, writer.name)
    if dry_run:
        files = await WorkloadFiles.open(services, writer.site, family)
        return _plan(family, await files_secrets(writer.kube, family.main), propagation, saved=bool(files.heads))
    if not is_deleting(family.main):
        kind, uid = workload.BY_NAME[family.kind], family.main["metadata"]["uid"]
        await writer.record(Deed.DELETE_WORKLOAD, [], kind=family.kind, propagation=propagation, uid=uid)
        await writer.kube.delete(kind, writer.project, writer.name, uid=uid, propagation=_POLICIES[propagation])
        await services.until_row(Category.WORKLOAD, family.main, going)
    view = workload_view(writer.site, family, {}, stale=False)
    deleting = view.status.model_copy(update={"phase": WorkloadPhase.DELETING})
    return view.model_copy(update={"status": deleting, "files_pending": False})


def _plan(family: Family, secrets: list[Json], propagation: Propagation, *, saved: bool) -> DeletionPlan:
    tree = tree_of(family.main, [*family.parts, *secrets], 0)
    goes, stays, warnings = tree.root, tree.unowned, []
    if propagation is Propagation.ORPHAN and goes.children:
        goes, stays = goes.model_copy(update={"children": []}), [*goes.children, *stays]
        warnings.append("what it owns runs on as leftovers, and counts against the quota")
    if any(each.kind == PVC.kind for each in stays):
        warnings.append("its volumes stay, until they are deleted on purpose")
    if saved:
        warnings.append("its saved files go with it, in all their versions; download them first if they are needed")
    plan = Plan.of_field("workload", family.name, None, *warnings)
    return DeletionPlan(**dict(plan), goes=[goes], stays=stays)
