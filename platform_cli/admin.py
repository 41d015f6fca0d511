"""`moorage admin`: the first login and token, which cannot come from an API that lets nobody in yet."""

import sys
from typing import Annotated

import typer

from platform_cli.failures import database_url, fail

app = typer.Typer(help="Create an administrator or a token, straight in the database.", no_args_is_help=True)


@app.command()
def create(username: str) -> None:
    """Make sure that this administrator exists. The password is asked for, or read from standard input."""
    from platform_api.auth.bootstrap import ensure_admin

    with database_url() as url:
        if sys.stdin.isatty():
            password = typer.prompt("Password", hide_input=True, confirmation_prompt=True)
        else:
            password = sys.stdin.readline().rstrip("\r\n")
        try:
            ensure_admin(url, username, password)
        except ValueError as error:
            fail(str(error))


@app.command()
def token(username: str, name: Annotated[str, typer.Option(help="What the token is for.")] = "cli") -> None:
    """Print a new API token of this user's."""
    from platform_api.auth.bootstrap import issue_token

    with database_url() as url:
        try:
            print(issue_token(url, username, name))
        except (LookupError, ValueError) as error:
            fail(str(error))
