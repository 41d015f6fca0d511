"""`moorage foreign`. Objects and registrations are written with `moorage apply`."""

from typing import Annotated

import typer

from platform_cli.client.api import Api, connect, route
from platform_cli.client.exits import Code, Failure
from platform_cli.client.inside import Tail, print_log
from platform_cli.client.options import Output, Project, Yes
from platform_cli.client.output import Format, Json, confirm, listed, result, table, tell

app = typer.Typer(help="Other operators' resources, such as Strimzi's Kafka.", no_args_is_help=True)

_KIND_HELP = "A registration's name, as `moorage foreign kinds` lists it."

Kind = Annotated[str, typer.Argument(metavar="KIND", help=_KIND_HELP)]
Name = Annotated[str, typer.Argument(help="The object's name.")]
Site = Annotated[str | None, typer.Option(help="Needed where there are several.")]


@app.command()
def kinds(output: Output = Format.TEXT) -> None:
    """List the registered kinds, and what keeps any from being mirrored."""
    with connect(None) as api:
        items = api.items("/foreign-kinds")
    rows = [
        [
            each["metadata"]["name"],
            "{kind}.{group}".format_map(each["spec"]["resource"]),
            each["site"],
            each["spec"]["adminsOnly"],
            each["status"]["state"],
            each["status"]["message"],
        ]
        for each in items
    ]
    _show(output, listed(items), ["NAME", "KIND", "SITE", "ADMINS ONLY", "STATE", "MESSAGE"], rows, "foreign kinds")


@app.command()
def example(kind: Kind, name: Name, site: Site = None) -> None:
    """Print a document to start from, for `moorage apply`."""
    with connect(None) as api:
        spec = api.get(route("foreign-kinds", kind), site=site)["spec"]
    head = {"apiVersion": "{group}/{version}".format_map(spec["resource"]), "kind": spec["resource"]["kind"]}
    result(Format.YAML, head | {"metadata": {"name": name}, "spec": spec["example"]}, "")


@app.command()
def get(
    kind: Annotated[str | None, typer.Argument(metavar="[KIND]", help=f"{_KIND_HELP} Default: all.")] = None,
    name: Annotated[str | None, typer.Argument(help="One of its objects.")] = None,
    project: Project = None,
    everywhere: Annotated[bool, typer.Option("--all-projects", "-A", help="Ignore the default project.")] = False,
    output: Output = Format.TEXT,
) -> None:
    """List objects with their health, and those of one kind with its columns."""
    with connect(project) as api:
        if kind is not None and name is not None:
            items = [value := api.get(_path(api, kind, name))]
        else:
            value = listed(items := _many(api, kind, None if everywhere else api.profile.project))
    titles = list(dict.fromkeys(cell["title"] for each in items for cell in each["columns"])) if kind else []
    rows = [
        [
            each["metadata"]["namespace"],
            each["metadata"]["name"],
            each["foreignKind"],
            each["health"]["state"],
            *map({cell["title"]: cell["value"] for cell in each["columns"]}.get, titles),
            each["health"]["message"],
        ]
        for each in items
    ]
    _show(output, value, ["PROJECT", "NAME", "KIND", "STATE", *map(str.upper, titles), "MESSAGE"], rows, "objects")
    if any(each["stale"] for each in items):
        tell("The server's view is behind, so some of this may be out of date.")


@app.command()
def pods(kind: Kind, name: Name, project: Project = None, output: Output = Format.TEXT) -> None:
    """List an object's pods."""
    with connect(project) as api:
        items = api.items(f"{_path(api, kind, name)}/pods")
    keys = ("name", "phase", "ready", "restarts", "node", "reason")
    _show(output, listed(items), [key.upper() for key in keys], [[each[key] for key in keys] for each in items], "pods")


@app.command()
def logs(
    kind: Kind,
    name: Name,
    pod: Annotated[str, typer.Argument(help="As `moorage foreign pods` lists it.")],
    project: Project = None,
    follow: Annotated[bool, typer.Option("--follow", "-f", help="Go on until the container ends.")] = False,
    previous: Annotated[bool, typer.Option("--previous", help="Of the container before its last restart.")] = False,
    tail: Tail = 1000,
    container: Annotated[str | None, typer.Option("--container", "-c", help="Default: the first.")] = None,
) -> None:
    """Print the log of one of an object's pods."""
    with connect(project) as api:
        path = _path(api, kind, name) + route("pods", pod, "logs")
        print_log(api, path, follow=follow, previous=previous, tail=tail, container=container)


@app.command()
def delete(kind: Kind, name: Name, project: Project = None, yes: Yes = False, output: Output = Format.TEXT) -> None:
    """Delete an object. Its own operator decides what becomes of its data."""
    with connect(project) as api:
        what = f"{kind} {api.project}/{name}"
        result(output, _delete(api, _path(api, kind, name), f"Delete {what}?", yes), f"{what} is being deleted.")


@app.command()
def unregister(kind: Kind, site: Site = None, yes: Yes = False, output: Output = Format.TEXT) -> None:
    """Remove a registration. Its objects stay in Kubernetes."""
    with connect(None) as api:
        removed = _delete(api, route("foreign-kinds", kind), f"Unregister {kind}?", yes, site=site)
    result(output, removed, f"{kind} is no longer registered.")


def _path(api: Api, kind: str, name: str) -> str:
    return route("projects", api.project, "foreign", kind, name)


def _many(api: Api, kind: str | None, project: str | None) -> list[Json]:
    if items := api.items("/foreign", project=project, foreignKind=kind):
        return items
    # A misspelt project or kind is not an empty one, nor is a kind that cannot be read.
    site = api.get(route("projects", project))["site"] if project else None
    if kind and (status := api.get(route("foreign-kinds", kind), site=site)["status"])["state"] != "Mirrored":
        raise Failure(Code.REFUSED, f"{kind} is {status['state']}: {status['message']}")
    return []


def _delete(api: Api, path: str, question: str, yes: bool, **query: object) -> Json:
    # The answer is about the one that was shown, and not a namesake.
    etag = api.send("GET", path, query).headers["etag"]
    for warning in api.call("DELETE", path, None, dryRun=True, **query)["warnings"]:
        tell(f"Warning: {warning}")
    confirm(question, yes)
    deleted: Json = api.send("DELETE", path, query, headers={"If-Match": etag}).json()
    return deleted


def _show(output: Format, value: Json, titles: list[str], rows: list[list[object]], what: str) -> None:
    result(output, value, table(titles, rows) if rows else "")
    if not rows:
        tell(f"No {what}.")
