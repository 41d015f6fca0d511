"""Who decides what a privileged engine's pods run is root on their nodes. So that is left to platform admins."""

from platform_api.auth.access import Caller
from platform_api.engines.catalog import engines_by_kind
from platform_api.plans.preview import Proposal
from platform_api.projects.views import is_privileged
from platform_api.services import Backends
from platform_api.web.problems import Problem
from platform_core.db.mirror import Mirrored
from platform_core.kube.client import KubeClient
from platform_core.kube.kinds import NAMESPACE
from platform_core.resources.engine import EngineSpec

_FOR_OPERATORS = ("paused", "pausedSteps", "members")
"""With these and with requests, whoever is on call can restart, stop and resize members."""


async def check_write(kube: KubeClient, caller: Caller, proposal: Proposal) -> None:
    engine, before, after = proposal.engine, proposal.before, proposal.after["spec"]
    if not engine.privileged:
        return
    if before is None:
        _require_admin(caller, engine, "create one")
        if not is_privileged(await kube.get(NAMESPACE, None, project := proposal.cluster.project)):
            advice = f'mark {project} so, with PUT /api/v1/projects/{project} and {{"privileged": true}}'
            raise Problem.of_field("project", f"{engine.title} runs only in a privileged project; {advice}", 409)
    elif changed := sorted(
        key for key in {*before["spec"], *after} - {*_FOR_OPERATORS} if before["spec"].get(key) != after.get(key)
    ):
        _require_admin(caller, engine, f"change spec.{changed[0]}")


async def require_admin_if_privileged(services: Backends, caller: Caller, cluster: Mirrored, deed: str) -> None:
    """A kind that has left the catalog may be privileged, for all that is known, if its members have devices."""
    async with services.reads.connect() as connection:
        engine = (await engines_by_kind(connection, cluster.site)).get(cluster.kind)
    if engine and engine.privileged:
        _require_admin(caller, engine, deed)
    elif not caller.admin and cluster.body.get("status", {}).get("devices"):
        raise Problem(403, f"{cluster.name} has raw devices, so only an admin of the platform may {deed}")


def _require_admin(caller: Caller, engine: EngineSpec, deed: str) -> None:
    if not caller.admin:
        raise Problem(403, f"a {engine.kind} runs privileged pods, so only an admin of the platform may {deed}")
