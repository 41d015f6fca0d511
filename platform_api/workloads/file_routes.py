"""A cluster's routes for files, at a workload's address."""

from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response

from platform_api.auth.access import Operator, Viewer
from platform_api.clusters.lookup import Found
from platform_api.files import archives, routes
from platform_api.files.archives import ZIP, Replace, Strip
from platform_api.files.routes import RAW, FilePath, RevisionNumber, VersionNumber
from platform_api.files.schemas import ArchivePlan, FileVersion, FileView, SavedArchive, SavedFile
from platform_api.plans.schemas import FileDiff, Plan
from platform_api.services import Services
from platform_api.web.pages import Page
from platform_api.web.params import DryRun, IfMatch, Note, PlanToken
from platform_api.workloads.files import WorkloadFiles
from platform_api.workloads.lookup import WORKLOAD, FoundWorkload

router = APIRouter(prefix=WORKLOAD, tags=["workloads"])

_UPLOAD = {"requestBody": {"required": True, **RAW}}


async def _files(found: FoundWorkload, services: Services) -> WorkloadFiles:
    return await WorkloadFiles.open(services, found.row.site, found.family)


Files = Annotated[WorkloadFiles, Depends(_files)]


@router.get("/files")
async def list_workload_files(caller: Viewer, found: FoundWorkload, files: Files) -> Page[FileView]:
    """A deleted file is listed for as long as it still runs."""
    return await routes.list_files(caller, Found(found.row, found.cursor), files)


@router.get("/files/{path:path}", response_class=Response, responses={200: RAW})
async def get_workload_file(
    caller: Operator, path: FilePath, files: Files, version: VersionNumber = None, revision: RevisionNumber = None
) -> Response:
    """The bytes as they were saved. The ETag is the version."""
    return await routes.get_file(caller, path, files, version, revision)


@router.put("/files/{path:path}", openapi_extra=_UPLOAD)
async def save_workload_file(
    caller: Operator,
    path: FilePath,
    files: Files,
    request: Request,
    response: Response,
    note: Note = "",
    if_match: IfMatch = None,
    dry_run: DryRun = False,
) -> SavedFile | Plan:
    """Stores the body byte for byte as a new version. No pod sees it before a rollout or a release."""
    return await routes.save_file(caller, path, files, request, response, note, if_match, dry_run)


@router.delete("/files/{path:path}")
async def delete_workload_file(
    caller: Operator,
    path: FilePath,
    files: Files,
    response: Response,
    note: Note = "",
    if_match: IfMatch = None,
    dry_run: DryRun = False,
) -> SavedFile | Plan:
    """Its versions are kept."""
    return await routes.delete_file(caller, path, files, response, note, if_match, dry_run)


@router.get("/versions/{path:path}")
async def list_workload_file_versions(
    caller: Viewer, path: FilePath, found: FoundWorkload, files: Files
) -> Page[FileVersion]:
    """Newest first."""
    return await routes.list_file_versions(caller, path, Found(found.row, found.cursor), files)


@router.get("/diff")
async def diff_workload_files(caller: Operator, found: FoundWorkload, files: Files) -> Page[FileDiff]:
    """What is saved, against what the workload runs or is rolling out."""
    return await routes.diff_files(caller, Found(found.row, found.cursor), files)


@router.get("/archive", response_class=Response, responses={200: {"content": {ZIP: {}}}})
async def download_workload_archive(caller: Operator, files: Files) -> Response:
    """A zip of the saved files. Its ETag can guard an upload."""
    return await archives.download_archive(caller, files)


@router.post("/archive", openapi_extra=_UPLOAD)
async def upload_workload_archive(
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
    """Saves every file of a zip, tar or tar.gz, or none."""
    return await archives.upload_archive(
        caller, files, request, response, replace, strip, note, token, if_match, dry_run
    )
