"""`moorage logs` and `shell`. What a member prints passes through as it is."""

import sys
from typing import Annotated

import typer

from platform_cli.client import options
from platform_cli.client.api import SECONDS, Api, connect
from platform_cli.client.options import Project

Target = Annotated[
    str, typer.Argument(help="A member; or a cluster, for its leader or first member.", autocompletion=options.members)
]
Container = Annotated[str | None, typer.Option("--container", "-c", help="Default: the engine's.")]
Tail = Annotated[int, typer.Option(min=0, help="How many of the last lines.")]


def logs(
    member: Target,
    project: Project = None,
    follow: Annotated[bool, typer.Option("--follow", "-f", help="Go on until the container ends.")] = False,
    previous: Annotated[bool, typer.Option("--previous", help="Of the container before its last restart.")] = False,
    tail: Tail = 1000,
    container: Container = None,
) -> None:
    """Print a member's log."""
    with connect(project) as api:
        path = f"{api.member(member, or_cluster=True)}/logs"
        print_log(api, path, follow=follow, previous=previous, tail=tail, container=container)


def print_log(api: Api, path: str, *, follow: bool, **query: object) -> None:
    import httpx

    timeout = httpx.Timeout(SECONDS, read=None if follow else SECONDS)
    with api.stream("GET", path, {"follow": follow, **query}, timeout=timeout) as log:
        for chunk in log.iter_bytes():
            sys.stdout.buffer.write(chunk)
            sys.stdout.buffer.flush()


def shell(member: Target, project: Project = None, container: Container = None) -> None:
    """Open a shell in a member, and end with its exit code. Commands can also be piped in."""
    from platform_cli.client.terminal import attach

    with connect(project) as api:
        raise typer.Exit(attach(api, api.member(member, or_cluster=True), container))
