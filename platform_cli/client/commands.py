"""Puts the client's commands into `moorage`."""

from collections.abc import Callable
from typing import Any

import typer
from typer.core import TyperGroup

from platform_cli.client import (
    backups,
    config,
    foreign,
    get,
    inside,
    job,
    login,
    member,
    resources,
    rollout,
    site,
    workload,
)
from platform_cli.client.exits import Code, Failure
from platform_cli.client.output import tell

PANEL = "Using a Moorage server"


class Explaining(TyperGroup):
    """Ends a command that failed with one message and its exit code."""

    def invoke(self, ctx: Any) -> Any:
        try:
            return super().invoke(ctx)
        except Failure as failure:
            tell(f"moorage: {failure}")
            raise typer.Exit(failure.code) from None
        except OSError as error:
            if error.filename is None:
                raise
            tell(f"moorage: {error.filename}: {error.strerror}")
            raise typer.Exit(Code.ERROR) from None


def add_to(app: typer.Typer) -> None:
    commands: list[Callable[..., None]] = [
        login.login,
        login.logout,
        get.get,
        resources.plan,
        resources.apply,
        resources.delete,
        workload.tree,
        inside.logs,
        inside.shell,
        backups.backup,
        backups.restore,
    ]
    for command in commands:
        app.command(rich_help_panel=PANEL)(command)
    groups = {"config": config.app, "rollout": rollout.app, "member": member.app, "job": job.app, "site": site.app}
    groups |= {"workload": workload.app, "foreign": foreign.app}
    for name, group in groups.items():
        app.add_typer(group, name=name, rich_help_panel=PANEL)
