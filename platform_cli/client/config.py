"""`moorage config`: a cluster's saved files in a folder. Each side's change is judged against their last agreement."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import typer

from platform_cli.client.api import Api, connect, route
from platform_cli.client.exits import Code, Failure
from platform_cli.client.folder import Folder, digest
from platform_cli.client.options import Cluster, ExitCode, Note, Output, Project
from platform_cli.client.output import Format, Json, diff_text, listed, result, tell

app = typer.Typer(help="Edit a cluster's or a workload's files in a folder.", no_args_is_help=True)

Root = Annotated[Path | None, typer.Argument(file_okay=False, help="Default: a folder with the cluster's name.")]


@dataclass(frozen=True)
class _File:
    path: str
    address: str
    content: bytes | None
    base: str | None
    saved: Json | None

    @property
    def here(self) -> str | None:
        return None if self.content is None else digest(self.content)

    @property
    def there(self) -> str | None:
        return self.saved["digest"] if self.saved else None

    @property
    def edited_here(self) -> bool:
        return self.here not in (self.base, self.there)

    @property
    def saved_there(self) -> bool:
        return self.there not in (self.base, self.here)

    @property
    def news(self) -> str:
        if not self.saved:
            return f"{self.path} was deleted on the server"
        return f"{self.path} is at version {self.saved['version']}, by {self.saved['author'] or 'default'}"


@app.command()
def pull(
    cluster: Cluster,
    folder: Root = None,
    project: Project = None,
    force: Annotated[bool, typer.Option("--force", help="Give up your edits of the server's files.")] = False,
    output: Output = Format.TEXT,
) -> None:
    """Fetch the saved files, byte for byte. Your edits are kept."""
    with connect(project) as api:
        local, files = _compare(api, cluster, folder)
        if not force:
            clashes = [file for file in files if file.edited_here and file.saved_there]
            _refuse(clashes, "See `moorage config diff`; --force gives up your edits.")
        wanted = [file for file in files if file.saved_there or (force and file.saved and file.edited_here)]
        contents = {file.path: _fetch(api, file) for file in wanted}
    for path, content in contents.items():
        local.write(path, content)
        local.agree(path, None if content is None else digest(content))
    _note_agreements(local, files)
    for file in files:
        if file.edited_here and file.path not in contents:
            tell(f"Kept your change of {file.path}.")
    done = [{"path": path, "action": "deleted" if content is None else "pulled"} for path, content in contents.items()]
    text = "\n".join(f"{each['action']} {local.root / each['path']}" for each in done)
    result(output, listed(done), text or "There is nothing new on the server.")


@app.command()
def diff(
    cluster: Cluster,
    folder: Root = None,
    project: Project = None,
    exit_code: ExitCode = False,
    output: Output = Format.TEXT,
) -> None:
    """Compare the saved files with the folder."""
    with connect(project) as api:
        _, files = _compare(api, cluster, folder, must_exist=True)
        diffs = [_difference(file, _fetch(api, file)) for file in files if file.here != file.there]
    for file in files:
        if file.saved_there:
            tell(f"{file.news}, which you have not pulled.")
    result(output, listed(diffs), "\n".join(map(diff_text, diffs)))
    if exit_code and diffs:
        raise typer.Exit(Code.DIFFERS)


@app.command()
def push(
    cluster: Cluster,
    folder: Root = None,
    project: Project = None,
    note: Note = "",
    prune: Annotated[bool, typer.Option("--prune", help="Also delete the files that you deleted here.")] = False,
    force: Annotated[bool, typer.Option("--force", help="Save over what others saved since your pull.")] = False,
    output: Output = Format.TEXT,
) -> None:
    """Save your edits as new versions. No member sees them before `rollout start`."""
    with connect(project) as api:
        local, files = _compare(api, cluster, folder, must_exist=True)
        edited = [file for file in files if file.edited_here and (prune or file.content is not None)]
        if not force:
            # An engine's default is nobody's save.
            clashes = [file for file in edited if file.saved_there and not (file.saved and file.saved["version"] == 0)]
            _refuse(clashes, "See `moorage config diff`; --force saves yours on top.")
        owner = api.cluster_or_workload(cluster)
        versions = {file.path: _version(api, owner, file) for file in edited}
        for file in edited:
            _save(api, file, versions[file.path], {"dryRun": True})
        _note_agreements(local, files)
        saved = []
        for file in edited:
            saved.append(answer := _save(api, file, versions[file.path], {"note": note}))
            local.agree(file.path, file.here)
            tell(f"{'deleted' if file.content is None else 'saved'} {file.path} (version {answer['version']})")
            for warning in answer["warnings"]:
                place = ":".join(str(part) for part in (warning["path"], warning["line"]) if part)
                tell(f"Warning: {place}: {warning['message']}")
    for file in files:
        if file.edited_here and file.path not in versions:
            tell(f"{file.path} is deleted only here; --prune deletes it on the server.")
    command = "rollout start" if owner == api.cluster(cluster) else "workload rollout"
    advice = f"To put this to work: moorage {command} {cluster} -p {api.project}"
    result(output, listed(saved), advice if saved else "There is nothing to save.")


def _compare(api: Api, cluster: str, root: Path | None, *, must_exist: bool = False) -> tuple[Folder, list[_File]]:
    path, root = api.cluster_or_workload(cluster), root or Path(cluster)
    if must_exist and not root.is_dir():
        raise Failure(Code.BAD_INPUT, f"There is no folder {root}. `moorage config pull` makes it.")
    local = Folder(root, api.get(path)["metadata"]["uid"], f"{api.project}/{cluster}")
    saved = {file["path"]: file for file in api.items(f"{path}/files") if file["digest"]}
    contents = local.contents([*saved, *local.base])
    return local, [
        _File(name, path + route("files", *name.split("/")), contents.get(name), local.base.get(name), saved.get(name))
        for name in sorted({*saved, *contents, *local.base})
    ]


def _refuse(clashes: list[_File], advice: str) -> None:
    if clashes:
        lines = [f"{file.news}, and you have changed it too." for file in clashes]
        raise Failure(Code.REFUSED, "\n".join([*lines, f"Nothing was changed. {advice}"]))


def _note_agreements(local: Folder, files: list[_File]) -> None:
    for file in files:
        if file.here == file.there:
            local.agree(file.path, file.here)


def _fetch(api: Api, file: _File) -> bytes | None:
    return api.send("GET", file.address).content if file.saved else None


def _version(api: Api, owner: str, file: _File) -> int:
    """What a save must still find. A deleted file is not listed, but has a version."""
    if file.saved:
        return int(file.saved["version"])
    try:
        newest = api.items(owner + route("versions", *file.path.split("/")))[0]
    except Failure as failure:
        if failure.code is not Code.NOT_FOUND:
            raise Failure(failure.code, f"{file.path}: {failure}") from None
        return 0
    return 0 if newest["digest"] else int(newest["version"])


def _save(api: Api, file: _File, version: int, query: Json) -> Json:
    method = "DELETE" if file.content is None else "PUT"
    try:
        response = api.send(method, file.address, query, content=file.content, headers={"If-Match": f'"{version}"'})
    except Failure as failure:
        raise failure if file.path in str(failure) else Failure(failure.code, f"{file.path}: {failure}") from None
    answer: Json = response.json()
    return answer


def _difference(file: _File, saved: bytes | None) -> Json:
    import difflib
    import io

    state = "Added" if saved is None else "Deleted" if file.content is None else "Changed"
    sides, text = [saved or b"", file.content or b""], None
    if not any(b"\0" in side for side in sides):
        old, new = ([line.decode(errors="backslashreplace") for line in io.BytesIO(side)] for side in sides)
        lines = difflib.unified_diff(old, new, f"saved/{file.path}", f"local/{file.path}")
        text = "".join(line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n" for line in lines)
    return {"path": file.path, "state": state, "diff": text}
