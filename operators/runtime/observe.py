"""One look at a cluster: Kubernetes first, then the engine."""

import asyncio
import base64
from collections.abc import Mapping
from dataclasses import dataclass, replace

from operators.runtime.caches import deleting, label
from operators.runtime.contract import Context, Credentials, Peer, Report, Survey
from operators.runtime.diagnosis import Diagnosis, Footprint
from operators.runtime.hosting import Hosting
from platform_agent.configini.placeholders import FILTERS
from platform_core.config.checks import MASK
from platform_core.kube.kinds import MEMBER, POD, PVC, SECRET, Json
from platform_core.resources import names
from platform_core.resources.cluster import Cluster, leaves, wanted_sizes
from platform_core.resources.status import Health, MemberStatus

OBSERVE_SECONDS = 15.0


@dataclass(frozen=True)
class Look:
    context: Context
    """Its cluster's status has the members as they were just seen."""
    survey: Survey
    footprints: dict[str, Footprint]

    def with_status(self, **fields: object) -> "Look":
        cluster = replace(self.context.cluster, status=self.context.cluster.status.model_copy(update=fields))
        return replace(self, context=replace(self.context, cluster=cluster))


def cached_footprints(hosting: Hosting, cluster: Cluster) -> dict[str, Footprint]:
    return _footprints(hosting, *(hosting.caches.of(cluster, kind) for kind in (PVC, POD, MEMBER)))


async def fresh_footprints(hosting: Hosting, cluster: Cluster) -> dict[str, Footprint]:
    """Claims are read before pods. So if a pod is still there, no claim read is a replacement made after it went."""
    selector = f"{names.CLUSTER_UID}={cluster.uid}"
    lists = [await hosting.kube.list(kind, cluster.project, labels=selector) for kind in (PVC, POD, MEMBER)]
    return _footprints(hosting, *lists)


def _footprints(hosting: Hosting, claims: list[Json], pods: list[Json], members: list[Json]) -> dict[str, Footprint]:
    by_owner = {owner["uid"]: pod for pod in pods for owner in pod["metadata"].get("ownerReferences", [])}
    found = {}
    for member in sorted(members, key=lambda member: (member["spec"]["pool"], member["spec"]["ordinal"])):
        name, pod = member["metadata"]["name"], by_owner.get(member["metadata"]["uid"])
        node = hosting.caches.nodes.get(None, pod["spec"].get("nodeName", "")) if pod else None
        own = [claim for claim in claims if label(claim, names.MEMBER) == name]
        found[name] = Footprint(member, pod, node, own)
    return found


def context_of(
    hosting: Hosting, cluster: Cluster, credentials: Credentials, footprints: dict[str, Footprint]
) -> Context:
    catalog = hosting.catalog
    sizes = wanted_sizes(catalog, cluster)
    peers = [
        Peer(
            name=name,
            pool=footprint.record.pool,
            ordinal=footprint.record.ordinal,
            host=names.member_host(name, cluster.name, cluster.project, catalog.cluster_domain),
            address=footprint.address,
            labelled_role=label(footprint.pod, names.ROLE) if footprint.pod else None,
            leaving=leaves(cluster, sizes[footprint.record.pool], footprint.record.ordinal, footprint.record.device),
            device=footprint.record.device,
        )
        for name, footprint in footprints.items()
    ]
    return Context(catalog, cluster, peers, credentials, hosting.kube)


async def look(hosting: Hosting, cluster: Cluster, credentials: Credentials, footprints: dict[str, Footprint]) -> Look:
    context = context_of(hosting, cluster, credentials, footprints)
    async with asyncio.timeout(OBSERVE_SECONDS):
        survey: Survey = await hosting.engine.observe(context)
    members = [_status(name, each, survey.reports.get(name, Report())) for name, each in footprints.items()]
    judged = []
    for member in members:
        verdict = hosting.engine.can_stop(survey, member, [other for other in members if other is not member])
        if problems := cluster.status.dependency_problems:  # It might not come back.
            verdict = verdict.model_copy(update={"blockers": [*verdict.blockers, *problems]})
        log = member.last_log and await _masked(hosting, context, footprints[member.name], member.last_log)
        judged.append(member.model_copy(update={"can_stop": verdict, "last_log": log}))
    lasting: dict[str, Mapping[str, object] | None]
    lasting = {"facts": survey.facts, "barred_versions": survey.barred_versions, "floors": survey.floors}
    lasting |= {"demands": survey.demands}
    seen = {"members": judged, "strangers": list(survey.strangers), "upkeep": survey.upkeep}
    seen |= {"trouble": survey.trouble, "jobs": list(survey.jobs)}
    seen |= {"prepared_revision": None} if survey.unprepared else {}
    status = cluster.status.model_copy(update=seen | {k: dict(v) for k, v in lasting.items() if v is not None})
    return Look(replace(context, cluster=replace(cluster, status=status)), survey, footprints)


def _status(name: str, footprint: Footprint, report: Report) -> MemberStatus:
    found = footprint.diagnosis or _reported(footprint, report)
    record, asked = footprint.record, footprint.diagnosis is None
    return MemberStatus(
        name=name,
        pool=record.pool,
        ordinal=record.ordinal,
        device=record.device,
        pin=record.pin,
        pod=footprint.facts,
        health=found.health,
        message=found.message,
        last_log=found.last_log,
        role=report.role if asked else None,
        leader=report.leader and asked,
        membership=report.membership,
        storage=record.storage,
        capacity=footprint.capacity,
        volume_problem=footprint.volume_problem,
        volume_going=footprint.pod is not None and any(map(deleting, footprint.claims)),
    )


def _reported(footprint: Footprint, report: Report) -> Diagnosis:
    if report.health is Health.UNKNOWN:
        if footprint.starting:
            return Diagnosis(Health.RECOVERING, report.message or "it is starting")
        silence = report.message or "it does not answer"
        if footprint.ready:
            silence += f"; its pod is ready, so if this lasts, check that the operator can reach {footprint.address}"
        return Diagnosis(Health.UNKNOWN, silence)
    if report.health is Health.SERVING and not footprint.ready:
        return Diagnosis(Health.RECOVERING, "its pod is not ready yet")
    return Diagnosis(report.health, report.message)


async def _masked(hosting: Hosting, context: Context, footprint: Footprint, log: str) -> str:
    """An engine that rejects a line of its config tends to print it, with the secrets filled in."""
    values = {context.credentials.password, context.credentials.internal_password}
    for volume in footprint.record.template["spec"]["volumes"]:
        if volume["name"].startswith("secret-"):
            secret = await hosting.kube.find(SECRET, context.cluster.project, volume["secret"]["secretName"])
            for encoded in (secret or {}).get("data", {}).values():
                values.update(base64.b64decode(encoded).decode(errors="replace").splitlines())
    spellings = {spell(value).strip('"') for value in values for spell in (str, *FILTERS.values())}
    for value in sorted(filter(None, spellings), key=len, reverse=True):
        log = log.replace(value, MASK)
    return log
