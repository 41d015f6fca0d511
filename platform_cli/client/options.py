"""The arguments and options that commands share, and the live names that a shell completes them with."""

import re
from collections.abc import Callable, Iterable
from typing import Annotated

import typer

from platform_cli.client.api import Api, connect
from platform_cli.client.exits import Failure
from platform_cli.client.output import Format

COMPLETION_SECONDS = 2.0


def _completing(names: Callable[[Api], Iterable[str]]) -> Callable[[typer.Context, str], list[str]]:
    def complete(ctx: typer.Context, incomplete: str) -> list[str]:
        try:
            with connect(ctx.params.get("project"), COMPLETION_SECONDS) as api:
                # Some shells evaluate what they are offered.
                return [name for name in names(api) if name.startswith(incomplete) and re.fullmatch(r"[\w.-]+", name)]
        except (Failure, OSError):
            return []

    return complete


def _names(path: str) -> Callable[[Api], list[str]]:
    return lambda api: [each["metadata"]["name"] for each in api.items(path, project=api.profile.project)]


def _members(api: Api) -> list[str]:
    clusters = api.items("/clusters", project=api.profile.project)
    return [member["name"] for cluster in clusters for member in cluster["status"]["members"]]


clusters = _completing(_names("/clusters"))
backups = _completing(_names("/backups"))
jobs = _completing(_names("/jobs"))
workloads = _completing(_names("/workloads"))
members = _completing(_members)
projects = _completing(lambda api: [project["name"] for project in api.items("/projects")])

Cluster = Annotated[str, typer.Argument(help="The cluster's name.", autocompletion=clusters)]
Project = Annotated[
    str | None,
    typer.Option("--project", "-p", help="Default: MOORAGE_PROJECT, or the login's.", autocompletion=projects),
]
Output = Annotated[Format, typer.Option("--output", "-o", help="With json or yaml, stdout has nothing else.")]
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Do not ask.")]
Note = Annotated[str, typer.Option("--note", "-m", help="Why, for the history.")]
Wait = Annotated[bool, typer.Option(help="Show the progress until it ends.")]
Timeout = Annotated[int, typer.Option(min=0, metavar="SECONDS", help="Stop waiting after this long. The work goes on.")]
ExitCode = Annotated[bool, typer.Option("--exit-code", help="End with 10 if there are differences.")]

TIMEOUT = 1800
