"""Puts the features together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache

from fastapi import Depends, FastAPI
from fastapi.openapi.utils import get_openapi

from platform_api import probes
from platform_api.alerts import routes as alerts
from platform_api.audit import routes as audit
from platform_api.audit.trail import settling
from platform_api.auth import routes as auth
from platform_api.auth.access import COOKIE
from platform_api.backups import location
from platform_api.backups import routes as backups
from platform_api.clusters import routes as clusters
from platform_api.commands import routes as commands
from platform_api.connection import routes as connection
from platform_api.console.static import console
from platform_api.databases import routes as databases
from platform_api.engines import routes as engines
from platform_api.events import routes as events
from platform_api.files import archives
from platform_api.files import routes as files
from platform_api.foreign import kinds as foreign_kinds
from platform_api.foreign import pods as foreign_pods
from platform_api.foreign import routes as foreign
from platform_api.jobs import logs as job_logs
from platform_api.jobs import routes as jobs
from platform_api.members import inside
from platform_api.members import routes as members
from platform_api.members.schemas import TerminalEnd, TerminalInput, TerminalResize
from platform_api.metrics import routes as metrics
from platform_api.nodes import routes as nodes
from platform_api.projects import routes as projects
from platform_api.quotas import routes as quotas
from platform_api.rollouts import routes as rollouts
from platform_api.services import Backends
from platform_api.signin import routes as signin
from platform_api.sites import routes as sites
from platform_api.stream import routes as stream
from platform_api.stream.frames import StreamFrame
from platform_api.teams import routes as teams
from platform_api.timeline import routes as timeline
from platform_api.volumes import routes as volumes
from platform_api.web import problems, schema
from platform_api.web.middleware import Envelope
from platform_api.web.undeclared import refuse_undeclared
from platform_api.workloads import deletion, file_routes, leftovers, pods, releases, tree_routes
from platform_api.workloads import rollouts as workload_rollouts
from platform_api.workloads import routes as workloads
from platform_core.kube.kinds import Json

PREFIX = "/api/v1"
FEATURES = (
    signin,
    auth,
    teams,
    quotas,
    engines,
    sites,
    projects,
    clusters,
    connection,
    backups,
    location,
    databases,
    jobs,
    job_logs,
    workloads,
    workload_rollouts,
    releases,
    pods,
    file_routes,
    tree_routes,
    deletion,
    leftovers,
    foreign_kinds,
    foreign,
    foreign_pods,
    members,
    inside,
    commands,
    metrics,
    alerts,
    files,
    archives,
    rollouts,
    events,
    timeline,
    volumes,
    nodes,
    audit,
    stream,
)


def create_app(backends: Backends | None) -> FastAPI:
    """Without backends, the app can only describe itself."""

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[dict[str, Backends | None]]:
        yield {"backends": backends}

    # FastAPI's own pages of documentation load their scripts from another host.
    app = FastAPI(
        lifespan=lifespan,
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        generate_unique_id_function=schema.operation_id,
    )
    app.include_router(probes.router)
    # With this scope, an outcome is recorded before the answer leaves.
    always = [Depends(settling, scope="function"), Depends(refuse_undeclared)]
    for feature in FEATURES:
        app.include_router(feature.router, prefix=PREFIX, dependencies=always)
    app.router.default = console()
    app.add_middleware(Envelope)
    problems.install(app)

    @cache
    def describe() -> Json:
        return schema.complete(
            get_openapi(title="Moorage", version="v1", routes=app.routes),
            COOKIE,
            [
                (StreamFrame, "serialization"),
                (TerminalEnd, "serialization"),
                (TerminalInput, "validation"),
                (TerminalResize, "validation"),
            ],
        )

    app.openapi = describe  # type: ignore[method-assign]
    return app
