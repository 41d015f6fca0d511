"""Who decides what a privileged engine's pods run is root on their nodes. So that is left to platform admins."""

from collections.abc import Mapping

from platform_api.auth.access import Caller
from platform_api.engines.catalog import engines_by_kind
from platform_api.plans.preview import Proposal
from platform_api.projects.contents import list_kinds
from platform_api.projects.views import is_privileged
from platform_api.services import Backends
from platform_api.web.problems import Problem
from platform_core.db.mirror import Mirrored
from platform_core.kube.kinds import MEMBER, NAMESPACE, POD, SECRET, Json, cluster_kind
from platform_core.resources import names
from platform_core.resources.engine import EngineSpec
from platform_core.resources.workload import MAIN_KINDS, label

_FOR_OPERATORS = ("paused", "pausedSteps", "members")
"""With these and with requests, whoever is on call can restart, stop and resize members."""


async def check_write(services: Backends, site: str, caller: Caller, proposal: Proposal) -> None:
    engine, before, after = proposal.engine, proposal.before, proposal.after["spec"]
    if not engine.privileged:
        return
    if before is None:
        _require_admin(caller, engine, "create one")
        if not is_privileged(await services.kube(site).get(NAMESPACE, None, project := proposal.cluster.project)):
            advice = f'mark {project} so, with PUT /api/v1/projects/{project} and {{"privileged": true}}'
            raise Problem.of_field("project", f"{engine.title} runs only in a privileged project; {advice}", 409)
        await _refuse_if_login_is_awaited(services, site, engine, project, proposal.cluster.name)
    elif changed := sorted(
        key for key in {*before["spec"], *after} - {*_FOR_OPERATORS} if before["spec"].get(key) != after.get(key)
    ):
        _require_admin(caller, engine, f"change spec.{changed[0]}")


async def require_admin_if_privileged(services: Backends, caller: Caller, cluster: Mirrored, deed: str) -> None:
    """A kind that has left the catalog may be privileged, for all that is known, if its members have devices."""
    engine = (await _engines(services, cluster.site)).get(cluster.kind)
    if engine and engine.privileged:
        _require_admin(caller, engine, deed)
    elif not caller.admin and cluster.body.get("status", {}).get("devices"):
        raise Problem(403, f"{cluster.name} has raw devices, so only an admin of the platform may {deed}")


async def require_admin_for_volume(services: Backends, caller: Caller, site: str, claim: Json) -> None:
    """Without its monitors' volumes, what a retained cluster has on its devices is lost."""
    for engine in (await _engines(services, site)).values():
        if engine.privileged and label(claim, names.ENGINE) == engine.name:
            _require_admin(caller, engine, "delete its volumes")


async def login_problem(services: Backends, site: str, project: str, secret: str) -> str | None:
    """Why no pod may mount this Secret, if it is or will be a privileged cluster's login. Operators can enter pods."""
    cluster = secret.removesuffix(names.credentials_secret(""))
    if cluster == secret:
        return None
    kube = services.kube(site)
    live = await kube.find(SECRET, project, secret)
    for engine in (await _engines(services, site)).values():
        if engine.privileged and (
            (live and label(live, names.ENGINE) == engine.name)
            or await kube.find(cluster_kind(engine.kind), project, cluster)
        ):
            return f"the Secret {secret} is the login of a {engine.kind}, which is for admins of the platform only"
    return None


async def _refuse_if_login_is_awaited(
    services: Backends, site: str, engine: EngineSpec, project: str, name: str
) -> None:
    """A Secret can be named before it exists, and is mounted as soon as it does."""
    secret = names.credentials_secret(name)
    kinds = {*map(cluster_kind, await _engines(services, site)), MEMBER, POD, *MAIN_KINDS}
    for each in await list_kinds(services.kube(site), sorted(kinds, key=lambda kind: kind.kind), project):
        its_own = (label(each, names.ENGINE), label(each, names.CLUSTER)) == (engine.name, name)
        if not its_own and _mentions(each["spec"], secret):
            cause = f"the {each['kind']} {each['metadata']['name']} names the Secret {secret}, and would get the login"
            raise Problem.of_field("metadata.name", f"{cause}; change that, or use another name", 409)


def _mentions(value: object, text: str) -> bool:
    if isinstance(value, dict | list):
        return any(_mentions(each, text) for each in (value.values() if isinstance(value, dict) else value))
    return value == text


async def _engines(services: Backends, site: str) -> Mapping[str, EngineSpec]:
    async with services.reads.connect() as connection:
        return await engines_by_kind(connection, site)


def _require_admin(caller: Caller, engine: EngineSpec, deed: str) -> None:
    if not caller.admin:
        raise Problem(403, f"a {engine.kind} runs privileged pods, so only an admin of the platform may {deed}")
