"""`moorage apply`, `plan` and `delete`."""

from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from platform_cli.client import foreign_apply, options
from platform_cli.client.api import Api, connect, route
from platform_cli.client.exits import Code, Failure
from platform_cli.client.job import require_success, until_ended
from platform_cli.client.options import TIMEOUT, ExitCode, Note, Output, Project, Timeout, Wait, Yes
from platform_cli.client.output import Format, Json, confirm, listed, plan_text, result, say, tell
from platform_cli.client.progress import Progress, until_ready
from platform_cli.client.workload_progress import KINDS, tree_lines, until_settled

if TYPE_CHECKING:
    from platform_cli.client.documents import Document

DATABASE = "Database"

_METADATA = {
    *("name", "namespace", "labels", "annotations", "uid", "generation", "resourceVersion", "generateName", "selfLink"),
    *("creationTimestamp", "deletionTimestamp", "deletionGracePeriodSeconds"),
    *("finalizers", "ownerReferences", "managedFields"),
}
"""All that Kubernetes has. The server ignores other keys, so a misspelt `namespace` would mean the default project."""

_WAITS = {"jobs": until_ended, "workloads": until_settled, foreign_apply.COLLECTION: foreign_apply.until_healthy}

Files = Annotated[
    list[str],
    typer.Option("--filename", "-f", metavar="PATH", help="A YAML or JSON file, a folder, or - for standard input."),
]


class Deletable(StrEnum):
    CLUSTER = "cluster"
    DATABASE = "database"
    BACKUP = "backup"
    JOB = "job"
    WORKLOAD = "workload"


class Cascade(StrEnum):
    BACKGROUND = "background"
    FOREGROUND = "foreground"
    ORPHAN = "orphan"


@dataclass(frozen=True)
class _Checked:
    document: "Document"
    title: str
    collection: str
    path: str
    plan: Json


def apply(
    files: Files,
    project: Project = None,
    note: Note = "",
    wait: Wait = False,
    timeout: Timeout = TIMEOUT,
    output: Output = Format.TEXT,
) -> None:
    """Create or change clusters, Databases and workloads, and submit jobs. The server checks all before any write."""
    with connect(project) as api:
        checked, written = _check_all(api, files, project), list[Json]()
        for each in checked:
            body = each.document.body
            query = {"note": note} if note and each.collection in ("clusters", "workloads") else {}
            try:
                response = api.send("PUT", each.path, query, json=body)
            except Failure as failure:
                done = f"{len(written)} of {len(checked)} documents were applied. It is safe to apply all again."
                raise Failure(failure.code, f"{each.document.where(failure.field)}: {failure}\n{done}") from None
            written.append(response.json())
            outcome = "created" if response.status_code == 201 else "changed" if each.plan["changed"] else "unchanged"
            (say if output is Format.TEXT else tell)(f"{each.title} {outcome}")
            for warning in each.plan["warnings"] if each.plan["changed"] else ():
                tell(f"Warning: {warning}")
        if wait:
            progress = Progress(timeout)
            written = [
                _WAITS.get(each.collection, until_ready)(api, each.path, it, progress)
                for each, it in zip(checked, written, strict=True)
            ]
    result(output, listed(written), "")
    for each, it in zip(checked, written, strict=True):
        if wait and each.collection == "jobs":
            require_success(it)


def plan(files: Files, project: Project = None, exit_code: ExitCode = False, output: Output = Format.TEXT) -> None:
    """Show what `apply` would change, and which members would restart."""
    with connect(project) as api:
        checked = _check_all(api, files, project)
    text = "\n\n".join(f"{each.title}\n{plan_text(each.plan)}" for each in checked)
    result(output, listed([{"resource": each.title} | each.plan for each in checked]), text)
    if exit_code and any(each.plan["changed"] for each in checked):
        raise typer.Exit(Code.DIFFERS)


def delete(
    kind: Annotated[Deletable, typer.Argument(metavar="KIND", help="cluster, database, backup, job or workload.")],
    name: Annotated[str, typer.Argument(autocompletion=options.clusters)],
    project: Project = None,
    yes: Yes = False,
    force: Annotated[bool, typer.Option("--force", help="Delete even a cluster's last good backup.")] = False,
    cascade: Annotated[
        Cascade | None, typer.Option(help="What a workload owns goes after it, before it, or not.")
    ] = None,
    output: Output = Format.TEXT,
) -> None:
    """Delete a cluster, a Database, a backup, a job or a workload, after saying what becomes of its data."""
    if cascade and kind is not Deletable.WORKLOAD:
        raise Failure(Code.BAD_INPUT, "--cascade is only for workloads.")
    with connect(project) as api:
        path = route("projects", api.project, f"{kind}s", name)
        query = {"force": force and kind is Deletable.BACKUP, "propagation": cascade and cascade.title()}
        # The answer is about the one that was shown, and not a namesake or a later deletion policy.
        etag = api.send("GET", path).headers.get("etag")
        planned = api.call("DELETE", path, None, dryRun=True, **query)
        for fate in ("goes", "stays"):
            if planned.get(fate):
                tell("\n".join([f"What {fate}:", *tree_lines(planned[fate], 1)]))
        for warning in planned["warnings"]:
            tell(f"Warning: {warning}")
        confirm(f"Delete the {kind} {api.project}/{name}?", yes)
        deleted = api.send("DELETE", path, query, headers={"If-Match": etag} if etag else {}).json()
        result(output, deleted, f"The {kind} {api.project}/{name} is being deleted.")


def _check_all(api: Api, files: list[str], project: str | None) -> list[_Checked]:
    from platform_cli.client.documents import read

    documents = foreign_apply.without_roles(read(files))
    collections = {DATABASE: "databases"} | dict.fromkeys(KINDS, "workloads")
    for engine in api.items("/engines"):
        collections |= {engine["kind"]: "clusters"} | ({kind: "jobs"} if (kind := engine.get("jobKind")) else {})
    checked, failures = list[_Checked](), list[Failure]()
    seen: dict[tuple[str, str, bool], str] = {}
    others = foreign_apply.Router(api)
    for document in documents:
        try:
            if others.claims(document.body):
                place = partial(_address, api, document.body, [document.body["kind"]], project)
                title, path = others.address(document.body, place, document.where())
                planned = api.call("PUT", path, document.body, dryRun=True)
                checked.append(_Checked(document, title, foreign_apply.COLLECTION, path, planned))
                continue
            home, name = _address(api, document.body, sorted(collections), project)
            kind = document.body["kind"]
            address = home, name, collections[kind] == "jobs"  # A Database shares its name with its cluster.
            if address in seen:
                raise Failure(Code.BAD_INPUT, f"{home}/{name} is also at {seen[address]}")
            seen[address] = document.where()
            path = route("projects", home, collections[kind], name)
            planned = api.call("PUT", path, document.body, dryRun=True)
            checked.append(_Checked(document, f"{kind} {home}/{name}", collections[kind], path, planned))
        except Failure as failure:
            if failure.code is Code.UNAVAILABLE:
                raise
            failures.append(Failure(failure.code, f"{document.where(failure.field)}: {failure}"))
    if failures:
        raise Failure(failures[0].code, "\n".join([*map(str, failures), "Nothing was changed."]))
    return checked


def _address(api: Api, body: Json, kinds: list[str], project: str | None) -> tuple[str, str]:
    if body.get("kind") not in kinds:
        given = f"there is no kind {body['kind']!r}" if body.get("kind") else "it has no kind"
        raise Failure(Code.BAD_INPUT, f"{given}; choose from {', '.join(kinds)}", "kind")
    metadata = body.get("metadata")
    if not isinstance(metadata, dict) or not isinstance(metadata.get("name"), str):
        raise Failure(Code.BAD_INPUT, "it has no metadata.name", "metadata")
    if unknown := sorted(metadata.keys() - _METADATA):
        raise Failure(Code.BAD_INPUT, f"metadata has no field {unknown[0]!r}", f"metadata.{unknown[0]}")
    if not metadata["name"].isprintable():
        raise Failure(Code.BAD_INPUT, f"the name {metadata['name']!r} has an invisible character", "metadata.name")
    home = str(metadata.get("namespace") or api.project)
    if project not in (None, home):
        raise Failure(Code.BAD_INPUT, f"its namespace is {home}, but --project is {project}", "metadata.namespace")
    return home, metadata["name"]
