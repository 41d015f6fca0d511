"""`moorage get`."""

from collections.abc import Callable
from datetime import UTC, datetime
from enum import StrEnum
from typing import Annotated

import typer

from platform_cli.client import options
from platform_cli.client.api import Api, connect, route
from platform_cli.client.exits import Code, Failure
from platform_cli.client.options import Output, Project
from platform_cli.client.output import Format, Json, listed, result, table, tell


class Kind(StrEnum):
    CLUSTERS = "clusters"
    DATABASES = "databases"
    MEMBERS = "members"
    ROLLOUTS = "rollouts"
    FILES = "files"
    EVENTS = "events"
    TIMELINE = "timeline"
    BACKUPS = "backups"
    JOBS = "jobs"
    ALERTS = "alerts"
    WORKLOADS = "workloads"
    PODS = "pods"
    RUNS = "runs"
    LEFTOVERS = "leftovers"
    PROJECTS = "projects"
    ENGINES = "engines"
    SITES = "sites"


def _age(time: str | None) -> str | None:
    if time is None:
        return None
    seconds = max(0, int((datetime.now(UTC) - datetime.fromisoformat(time)).total_seconds()))
    units = (("d", 86400), ("h", 3600), ("m", 60))
    return next((f"{seconds // size}{unit}" for unit, size in units if seconds >= 2 * size), f"{seconds}s")


def _ready(resource: Json) -> str:
    return "{readyReplicas}/{replicas}".format_map(resource["status"])


def _happened(entry: Json) -> str:
    if deed := entry["deed"]:
        outcome = "" if deed["outcome"] == "Succeeded" else f"({deed['outcome']})"
        words = [f"{deed['actor']}:", deed["action"], deed["member"] or deed["subject"], outcome, deed["note"]]
    elif rollout := entry["rollout"]:
        words = [f"revision {rollout['revision'] or '-'}:", rollout["state"], rollout["message"]]
    elif backup := entry["backup"]:
        words = [f"{backup['name']}:", backup["phase"], backup["message"]]
    else:
        words = [f"{entry['event']['objectName']}:", entry["event"]["message"]]
    return " ".join(filter(None, words))


Column = str | Callable[[Json], object]
"""A dotted path into an item, or a function of it."""

_NAMED: dict[str, Column] = {"PROJECT": "metadata.namespace", "NAME": "metadata.name"}
_STATE: dict[str, Column] = {
    "VERSION": "status.version",
    "PHASE": "status.phase",
    "READY": _ready,
    "AGE": lambda item: _age(item["metadata"]["creationTimestamp"]),
    "MESSAGE": "status.message",
}


def _plain(*keys: str) -> dict[str, Column]:
    return {key.upper(): key for key in keys}


def _since(key: str) -> dict[str, Column]:
    return {"AGE": lambda item: _age(item[key])}


_COLUMNS: dict[Kind, dict[str, Column]] = {
    Kind.CLUSTERS: _NAMED | _plain("kind") | _STATE,
    Kind.DATABASES: {**_NAMED, "ENGINE": "spec.engine", **_STATE},
    Kind.MEMBERS: _plain("name", "role", "state", "ready", "revision", "restarts", "node", "message"),
    Kind.ROLLOUTS: _plain("revision", "state", "version") | _since("createdAt") | _plain("author", "note", "message"),
    Kind.FILES: _plain("path", "version", "source", "state", "size", "author", "note"),
    Kind.EVENTS: {**_since("lastAt"), **_plain("type", "reason"), "OBJECT": "objectName", **_plain("message")},
    Kind.TIMELINE: {**_since("at"), **_plain("kind"), "WHAT": _happened},
    Kind.BACKUPS: {
        **_NAMED,
        "CLUSTER": "spec.cluster",
        "PHASE": "status.phase",
        "BYTES": "status.sizeBytes",
        "AGE": lambda backup: _age(backup["status"]["startedAt"]),
        "MESSAGE": "status.message",
    },
    Kind.JOBS: {
        **_NAMED,
        "CLUSTER": "spec.cluster",
        "PHASE": "status.phase",
        "EXIT": "status.exitCode",
        "AGE": _STATE["AGE"],
        "MESSAGE": "status.message",
    },
    Kind.WORKLOADS: {
        **_NAMED,
        **_plain("kind"),
        "PHASE": "status.phase",
        "RELEASE": lambda workload: workload["release"] and "{strategy} {phase}".format_map(workload["release"]),
        "NEXT RUN": lambda workload: next(iter(workload["status"]["nextRuns"]), None),
        "AGE": _STATE["AGE"],
        "MESSAGE": "status.message",
    },
    Kind.PODS: _plain("name", "phase", "ready", "revision", "release", "restarts", "node", "message"),
    Kind.RUNS: {
        **_plain("name"),
        "PHASE": "status.phase",
        "BY": "startedBy",
        **_since("createdAt"),
        "MESSAGE": "status.message",
    },
    Kind.LEFTOVERS: _plain("kind", "name", "workload", "state") | _since("createdAt"),
    Kind.ALERTS: _plain("severity", "state", "name", "project", "cluster") | _since("startsAt") | _plain("summary"),
    Kind.PROJECTS: _plain("name", "site") | _since("createdAt") | _plain("description"),
    Kind.SITES: {
        **_plain("name", "stale"),
        "HEARTBEAT": lambda site: _age(site["heartbeatAt"]),
        **_plain("alerting"),
    },
    Kind.ENGINES: {
        **_plain("name", "kind", "site"),
        "DEFAULT": "defaultVersion",
        "VERSIONS": lambda engine: ", ".join(each["version"] for each in engine["versions"]),
    },
}

_OF_A_WORKLOADS_ROLLOUTS: dict[str, Column] = {
    **_plain("revision", "current", "pods"),
    "IMAGE": "spec.image",
    **_since("createdAt"),
    **_plain("author", "note"),
}


def get(
    kind: Annotated[Kind, typer.Argument(metavar="KIND", help=f"{', '.join(Kind)}.")],
    name: Annotated[
        str | None,
        typer.Argument(
            help="One of them; or the cluster or workload that they are of.", autocompletion=options.clusters
        ),
    ] = None,
    project: Project = None,
    everywhere: Annotated[bool, typer.Option("--all-projects", "-A", help="Ignore the default project.")] = False,
    output: Output = Format.TEXT,
) -> None:
    """List clusters, members, rollouts, backups, jobs, workloads and more."""
    with connect(project) as api:
        if name is not None and (path := _one(api, kind, name)):
            items = [value := api.get(path)]
        else:
            value = listed(items := _many(api, kind, name, None if everywhere else api.profile.project))
        if kind is Kind.ALERTS:
            for site in api.items("/sites"):
                if site["alerting"] != "Working":
                    tell(f"Alerts may be missing: alerting at the site {site['name']} is {site['alerting']}.")
    columns = _OF_A_WORKLOADS_ROLLOUTS if items and "current" in items[0] else _COLUMNS[kind]
    rows = [[_read(item, column) for column in columns.values()] for item in items]
    result(output, value, table(columns, rows) if rows else "")
    if not items:
        tell(f"No {kind}.")
    if any(item.get("stale") for item in items):
        tell("The server's view is behind, so some of this may be out of date.")


def _one(api: Api, kind: Kind, name: str) -> str | None:
    if kind in (Kind.CLUSTERS, Kind.DATABASES, Kind.WORKLOADS):
        return route("projects", api.project, kind, name)
    return route(kind, name) if kind in (Kind.PROJECTS, Kind.ENGINES, Kind.SITES) else None


def _many(api: Api, kind: Kind, cluster: str | None, project: str | None) -> list[Json]:
    if kind in (Kind.PROJECTS, Kind.ENGINES, Kind.SITES):
        return api.items(route(kind))
    if kind is Kind.LEFTOVERS:
        return [each for each in api.items(route("projects", api.project, kind)) if cluster in (None, each["workload"])]
    if kind in (Kind.PODS, Kind.RUNS):
        if cluster is None:
            raise Failure(Code.BAD_INPUT, f"Name the workload: moorage get {kind} WORKLOAD")
        return api.items(api.workload(cluster) + route(kind))
    if cluster is None:
        if kind not in (Kind.CLUSTERS, Kind.DATABASES, Kind.BACKUPS, Kind.JOBS, Kind.ALERTS, Kind.WORKLOADS):
            raise Failure(Code.BAD_INPUT, f"Name the cluster: moorage get {kind} CLUSTER")
        items = api.items(route(kind), project=project)
        if project and not items:
            api.get(route("projects", project))  # A misspelt project is not an empty one.
        return items
    if kind is Kind.JOBS:
        jobs = api.items(route("projects", api.project, kind), cluster=cluster)
        if not jobs:
            api.get(api.cluster(cluster))  # Jobs may wait for their cluster, or outlast it.
        return jobs
    if kind is Kind.ALERTS:
        api.get(api.cluster(cluster))
        return api.items("/alerts", project=api.project, cluster=cluster)
    if kind in (Kind.ROLLOUTS, Kind.FILES, Kind.EVENTS):
        return api.items(api.cluster_or_workload(cluster) + route(kind))
    return api.items(api.cluster(cluster) + route(kind))


def _read(item: Json, column: Column) -> object:
    if not isinstance(column, str):
        return column(item)
    parent, _, key = column.rpartition(".")
    return (item[parent] if parent else item)[key]
