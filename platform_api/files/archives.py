"""All of a cluster's files at once, in an archive."""

import asyncio
from datetime import UTC, datetime
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from platform_api.auth.access import Operator
from platform_api.files.contents import digests_of
from platform_api.files.routes import RAW, Files, read_upload
from platform_api.files.saved import SavedFiles
from platform_api.files.schemas import ArchivePlan, SavedArchive
from platform_api.plans.diffs import file_diffs
from platform_api.plans.schemas import FileDiff, FileState, FileWarning
from platform_api.web.params import CLUSTER, DryRun, IfMatch, Note, PlanToken, check_match
from platform_api.web.problems import Problem
from platform_core.config.archive import MAX_ARCHIVE_BYTES, read_archive, write_zip
from platform_core.resources.base import fingerprint

router = APIRouter(prefix=f"{CLUSTER}/archive", tags=["files"])

ZIP = "application/zip"

Replace = Annotated[bool, Query(description="Also delete the saved files that the archive lacks.")]
Strip = Annotated[
    int | None, Query(ge=0, le=128, description="How many folders to take off each path. Unset: those that wrap it.")
]


@router.get("", response_class=Response, responses={200: {"content": {ZIP: {}}}})
async def download_archive(caller: Operator, files: Files) -> Response:
    """A zip of the saved files, over the engine's defaults. Its ETag can guard an upload."""
    archive = await asyncio.to_thread(write_zip, await files.saved(), datetime.now(UTC))
    headers = {"ETag": files.etag, "Content-Disposition": f'attachment; filename="{files.row.name}-config.zip"'}
    return Response(archive, media_type=ZIP, headers=headers)


@router.post("", openapi_extra={"requestBody": {"required": True, **RAW}})
async def upload_archive(
    caller: Operator,
    files: Files,
    request: Request,
    response: Response,
    replace: Replace = False,
    strip: Strip = None,
    note: Note = "",
    token: PlanToken = None,
    if_match: IfMatch = None,
    dry_run: DryRun = False,
) -> SavedArchive | ArchivePlan:
    """Saves every file of a zip, tar or tar.gz, or none. No member sees them before a rollout."""
    data = await read_upload(request, MAX_ARCHIVE_BYTES, "an archive")
    await files.authorize(caller)
    before = await files.saved()
    archive = await asyncio.to_thread(read_archive, data, before.keys(), strip)
    wanted: dict[str, bytes | None] = {**dict.fromkeys(files.heads if replace else ()), **archive.files}
    edits = files.unsaved(wanted)
    after, findings = await files.check(edits)
    planned, warnings = fingerprint(files.etag, digests_of(after)), FileWarning.list_of(findings)
    # A repeated upload is no conflict, though its first attempt has moved the versions on.
    if edits:
        check_match(if_match, files.etag, "the set of files")
        if token not in (None, planned):
            raise Problem.of_field("token", "the saved files or the archive have changed since that plan", 409)
    if dry_run:
        diffs = {diff.path: diff for diff in await asyncio.to_thread(file_diffs, digests_of(before), before, after)}
        for path in (path for path, content in edits.items() if content is None):
            # Also where the engine's default will stand in for it.
            diffs[path] = FileDiff(path=path, state=FileState.DELETED, diff=diffs[path].diff if path in diffs else "")
        return ArchivePlan(
            token=planned,
            changed=bool(edits),
            files=[diffs[path] for path in sorted(diffs)],
            warnings=list(map(str, findings)),
            file_warnings=warnings,
            unchanged=sorted(archive.files.keys() - edits.keys()),
            skipped=archive.skipped,
            folder=archive.folder,
        )

    def untouched(now: SavedFiles) -> None:
        if now.etag != files.etag:
            raise Problem(409, "someone saved a file meanwhile, and nothing of the archive was saved; try again")

    saved = await files.commit(edits, caller, note, untouched) if edits else files
    response.headers["ETag"] = saved.etag
    views = saved.views()
    return SavedArchive(
        files=[views[path] for path in sorted(edits)], warnings=warnings, skipped=archive.skipped, folder=archive.folder
    )
