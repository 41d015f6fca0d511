import asyncio
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Request, Response

from platform_api.auth.access import Caller, Operator, Viewer
from platform_api.clusters.lookup import FoundCluster
from platform_api.files import versions
from platform_api.files.contents import digests_of
from platform_api.files.saved import SavedFiles
from platform_api.files.schemas import FileVersion, FileView, SavedFile
from platform_api.files.workspace import Workspace
from platform_api.plans.diffs import file_diffs
from platform_api.plans.schemas import FileDiff, FileState, FileWarning, Plan
from platform_api.services import Services
from platform_api.web.bodies import read_body
from platform_api.web.pages import Page
from platform_api.web.params import CLUSTER, MAX_NUMBER, DryRun, IfMatch, Note
from platform_api.web.problems import Problem
from platform_core.config.bundle import MAX_FILE_BYTES, ConfigError, check_path
from platform_core.resources.base import fingerprint

router = APIRouter(prefix=CLUSTER, tags=["files"])

OCTETS = "application/octet-stream"
RAW: dict[str, Any] = {"content": {OCTETS: {"schema": {"type": "string", "format": "binary"}}}}


async def _path(path: str) -> str:
    try:
        check_path(path)
    except ConfigError as error:
        raise Problem.of_field("path", error.cause) from None
    return path


async def _workspace(found: FoundCluster, services: Services) -> Workspace:
    return await Workspace.open(services, found.row)


VersionNumber = Annotated[int | None, Query(ge=0, le=MAX_NUMBER, description="A saved version; 0 is the default.")]
RevisionNumber = Annotated[int | None, Query(ge=1, le=MAX_NUMBER, description="As that revision froze it.")]
FilePath = Annotated[str, Depends(_path)]
Files = Annotated[SavedFiles, Depends(_workspace)]


@router.get("/files")
async def list_files(caller: Viewer, found: FoundCluster, files: Files) -> Page[FileView]:
    """A deleted file is listed for as long as it still runs."""
    views = [view for view in files.views().values() if view.digest or view.state is FileState.DELETED]
    return Page(items=views, cursor=found.cursor)


@router.get("/files/{path:path}", response_class=Response, responses={200: RAW})
async def get_file(
    caller: Operator,
    path: FilePath,
    files: Files,
    version: VersionNumber = None,
    revision: RevisionNumber = None,
) -> Response:
    """The bytes as they were saved. The ETag is the version."""
    if version is not None and revision is not None:
        raise Problem.of_field("revision", "ask for a version or for a revision, not both")
    if revision is not None:
        return Response(await _frozen(files, path, revision), media_type=OCTETS)
    if version == 0 and path in files.engine.files and path not in files.inline:
        return Response(files.engine.files[path], media_type=OCTETS, headers={"ETag": '"0"'})
    wanted: FileVersion | None = files.views().get(path)
    if version is not None and (wanted is None or wanted.version != version):
        wanted = next((each for each in await files.history(path) if each.version == version), None)
    if wanted is None:
        raise Problem(404, f"there is no file {path}" if version is None else f"{path} has no version {version}")
    return Response(await files.read(path, wanted), media_type=OCTETS, headers={"ETag": f'"{wanted.version}"'})


@router.put("/files/{path:path}", openapi_extra={"requestBody": {"required": True, **RAW}})
async def save_file(
    caller: Operator,
    path: FilePath,
    files: Files,
    request: Request,
    response: Response,
    note: Note = "",
    if_match: IfMatch = None,
    dry_run: DryRun = False,
) -> SavedFile | Plan:
    """Stores the body byte for byte as a new version. No member sees it before a rollout."""
    content = await read_upload(request, MAX_FILE_BYTES, "a file")
    return await _change(files, path, content, caller, note, if_match, dry_run, response)


@router.delete("/files/{path:path}")
async def delete_file(
    caller: Operator,
    path: FilePath,
    files: Files,
    response: Response,
    note: Note = "",
    if_match: IfMatch = None,
    dry_run: DryRun = False,
) -> SavedFile | Plan:
    """Its versions are kept. If the engine has a default for the path, that stands in again."""
    if path not in files.views():
        raise Problem(404, f"there is no file {path}")
    return await _change(files, path, None, caller, note, if_match, dry_run, response)


@router.get("/versions/{path:path}")
async def list_file_versions(caller: Viewer, path: FilePath, found: FoundCluster, files: Files) -> Page[FileVersion]:
    """Newest first."""
    history = await files.history(path)
    if path in files.engine.files:
        history.append(versions.default_version(files.engine.files[path].encode()))
    if not history and path not in files.inline:
        raise Problem(404, f"there is no file {path}")
    return Page(items=history, cursor=found.cursor)


@router.get("/diff")
async def diff_files(caller: Operator, found: FoundCluster, files: Files) -> Page[FileDiff]:
    """What is saved, against the revision that the cluster runs or is rolling out."""
    running, saved = await files.running(), await files.saved()
    diffs = await asyncio.to_thread(file_diffs, running.digests, running.contents, saved)
    return Page(items=diffs, cursor=found.cursor)


async def read_upload(request: Request, limit: int, what: str) -> bytes:
    if request.headers.get("content-type", "").startswith("multipart/"):
        raise Problem.of_field("Content-Type", "send the file itself, as `curl --data-binary @FILE` does", 415)
    return await read_body(request, limit, what)


async def _frozen(files: SavedFiles, path: str, number: int) -> bytes:
    frozen = await files.of_revision(number)
    if path not in frozen.digests:
        raise Problem(404, f"revision {number} has no file {path}")
    if path not in frozen.contents:
        raise Problem(410, f"nothing still has {path} as revision {number} froze it")
    return frozen.contents[path]


async def _change(
    files: SavedFiles,
    path: str,
    content: bytes | None,
    caller: Caller,
    note: str,
    if_match: str | None,
    dry_run: bool,
    response: Response,
) -> SavedFile | Plan:
    await files.authorize(caller)
    # A repeated write is no conflict, though its first attempt has moved the version on.
    changed = bool(files.unsaved({path: content}))
    if changed:
        files.check_match(path, if_match)
    after, findings = await files.check({path: content})
    warnings = FileWarning.list_of(findings)
    if dry_run:
        before = await files.saved()
        return Plan(
            token=fingerprint(files.row.uid, digests_of(after)),
            changed=changed,
            files=await asyncio.to_thread(file_diffs, digests_of(before), before, after),
            warnings=list(map(str, findings)),
            file_warnings=warnings,
        )
    saved = await files.commit({path: content}, caller, note, lambda now: now.check_match(path, if_match))
    view = saved.views()[path]
    response.headers["ETag"] = f'"{view.version}"'
    return SavedFile(**dict(view), warnings=warnings)
