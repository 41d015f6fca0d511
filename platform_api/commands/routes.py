from typing import Annotated

from fastapi import APIRouter, Depends, Path

from platform_api.auth.access import Operator
from platform_api.clusters.lookup import FoundCluster
from platform_api.clusters.requests import acknowledged
from platform_api.clusters.schemas import ClusterView
from platform_api.clusters.writer import Terms, Writer
from platform_api.commands.orders import Cancel, Start, command_of
from platform_api.plans.schemas import Plan
from platform_api.services import Services
from platform_api.web.bodies import body_of
from platform_api.web.params import CLUSTER, DryRun, IfMatch
from platform_core.resources.base import Input
from platform_core.resources.requests import Acknowledgement

router = APIRouter(prefix=f"{CLUSTER}/commands/{{command}}", tags=["commands"])

CommandName = Annotated[str, Path(max_length=253, description="The `name` of one of the engine's `commands`.")]
NoArguments = Annotated[Input, Depends(body_of(Input))]
"""A command takes none, so a body such as `{"dryRun": true}` is refused rather than ignored."""


@router.post("")
async def run_command(
    caller: Operator,
    found: FoundCluster,
    command: CommandName,
    _: NoArguments,
    services: Services,
    if_match: IfMatch = None,
    dry_run: DryRun = False,
) -> Acknowledgement | Plan:
    """It begins once the cluster is whole and at rest. While it waits or runs, repeating this answers for that one."""
    writer = await Writer.of(services, caller, found.row)
    order = Start(command_of(writer.engine, command))
    outcome = await writer.write(order, Terms(dry_run, if_match))
    return outcome if isinstance(outcome, Plan) else await acknowledged(writer, outcome, order.id)


@router.delete("")
async def cancel_command(
    caller: Operator,
    found: FoundCluster,
    command: CommandName,
    _: NoArguments,
    services: Services,
    if_match: IfMatch = None,
    dry_run: DryRun = False,
) -> ClusterView | Plan:
    """Cancels it if it waits or runs. What it has done so far stays done."""
    writer = await Writer.of(services, caller, found.row)
    outcome = await writer.write(Cancel(command_of(writer.engine, command)), Terms(dry_run, if_match))
    return outcome if isinstance(outcome, Plan) else await writer.view(outcome)
