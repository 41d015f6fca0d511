"""Workloads and their parts as the API shows them."""

from collections import defaultdict
from collections.abc import Sequence

from sqlalchemy.ext.asyncio import AsyncConnection

from platform_api.files.versions import Heads, heads_of
from platform_api.members.views import container_view
from platform_api.workloads import manifests
from platform_api.workloads.family import Family, condition, is_deleting, name_of
from platform_api.workloads.schemas import WorkloadPod, WorkloadRevision, WorkloadRun, WorkloadView
from platform_api.workloads.status import of_job, release_of, status_of, trouble_of
from platform_core.db.mirror import Category, Mirrored, is_stale, list_objects, list_sites
from platform_core.kube.kinds import Json
from platform_core.resources import workload
from platform_core.resources.workload import annotation, label


def workload_view(site: str, family: Family, heads: Heads, *, stale: bool) -> WorkloadView:
    saved = {path: head.digest for path, head in heads.items() if head.digest}
    release = release_of(family)
    metadata = family.main["metadata"] | {"labels": manifests.own_labels(family.main), "annotations": {}}
    return WorkloadView(
        kind=family.kind,
        metadata=metadata,
        spec=family.spec,
        status=status_of(family),
        release=release,
        service=family.name if family.service(family.name) else None,
        id=family.id,
        etag=family.etag,
        site=site,
        stale=stale,
        files_pending=saved != (release.files if release else family.pods.files),
    )


async def view_of(connection: AsyncConnection, site: str, family: Family) -> WorkloadView:
    uid = family.main["metadata"]["uid"]
    heads = await heads_of(connection, [uid])
    return workload_view(site, family, heads[uid], stale=await is_stale(connection, site))


async def views_of(connection: AsyncConnection, rows: Sequence[Mirrored]) -> list[WorkloadView]:
    """The number of queries does not grow with the number of workloads."""
    fresh = {site.name for site in await list_sites(connection) if not site.stale}
    heads = await heads_of(connection, {row.uid for row in rows})
    parts: dict[tuple[str, str | None], list[Json]] = defaultdict(list)
    for part in (await list_objects(connection, Category.WORKLOAD_PART, projects={r.project for r in rows})).items:
        parts[part.project, part.cluster_uid].append(part.body)
    return [
        workload_view(
            row.site, Family(row.body, parts[row.project, row.cluster_uid]), heads[row.uid], stale=row.site not in fresh
        )
        for row in rows
    ]


def revision_views(family: Family) -> list[WorkloadRevision]:
    """Newest first."""
    numbers = [family.revision_of(pod) for pod in family.living_pods(manifests.STABLE)]
    views: list[WorkloadRevision] = []
    for number, record in sorted(family.revisions.items(), reverse=True):
        pods = manifests.pods_of(record)
        views.append(
            WorkloadRevision(
                revision=number,
                current=not views and pods.meaning == family.pods.meaning,
                pods=numbers.count(number),
                author=annotation(record, workload.AUTHOR) or None,
                note=annotation(record, workload.NOTE),
                created_at=record["metadata"]["creationTimestamp"],
                spec=pods.fields,
                files=dict(pods.files),
            )
        )
    return views


def pod_view(family: Family, pod: Json) -> WorkloadPod:
    metadata, status = pod["metadata"], pod["status"]
    containers = [container_view(each) for each in status.get("containerStatuses", ())]
    jobs = (each["name"] for each in metadata.get("ownerReferences", ()) if each["kind"] == workload.JOB.kind)
    return WorkloadPod(
        name=name_of(pod),
        uid=metadata["uid"],
        phase="Terminating" if is_deleting(pod) else status.get("phase", "Pending"),
        ready=bool(condition(pod, "Ready")) and not is_deleting(pod),
        restarts=sum(each.restarts for each in containers),
        containers=containers,
        node=pod["spec"].get("nodeName"),
        revision=family.revision_of(pod),
        release=label(pod, workload.TRACK) == manifests.NEXT,
        run=next(jobs, None),
        exit_code=containers[0].last_exit_code if containers else None,
        message=trouble_of(pod),
        created_at=metadata["creationTimestamp"],
    )


def run_view(family: Family, job: Json) -> WorkloadRun:
    return WorkloadRun(
        name=name_of(job),
        uid=job["metadata"]["uid"],
        started_by=annotation(job, workload.BY_HAND) or None,
        created_at=job["metadata"]["creationTimestamp"],
        status=of_job(family, job),
    )
