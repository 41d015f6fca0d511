"""One backup, from Pending to Completed or Failed. It gets one pod, and fails with that pod."""

import base64
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from operators.runtime import credentials
from operators.runtime.backups import layout
from operators.runtime.backups.pod import Success, name_for, outcome, pod_for
from operators.runtime.backups.records import Record
from operators.runtime.hosting import Hosting
from operators.runtime.revisions import Revisions
from operators.runtime.templates import BUNDLE_KEY, bundle_secret
from platform_agent.backups.bucket import DATA
from platform_core.config.checks import MASK
from platform_core.kube.errors import Forbidden, Invalid
from platform_core.kube.kinds import MEMBER, POD, SECRET, Json
from platform_core.resources.backup import Backup, BackupPhase
from platform_core.resources.cluster import Cluster
from platform_core.resources.engine import Capability
from platform_core.resources.placeholders import member_values
from platform_core.resources.restore import spec_to_keep
from platform_core.resources.status import MemberStatus
from platform_core.store import StoreUnavailable
from platform_core.store.keys import bundle_key

GIVES_UP_AFTER = timedelta(minutes=30)
"""Of waiting for anything but another backup."""


class Taking:
    def __init__(self, hosting: Hosting, record: Record, cluster: Cluster | None) -> None:
        """`cluster` is the one that the backup is of, if that still exists."""
        self._hosting = hosting
        self._record = record
        self._cluster = cluster

    @property
    def _backup(self) -> Backup:
        return self._record.backup

    async def wait(self, reason: str) -> None:
        if datetime.now(UTC) > self._backup.created + GIVES_UP_AFTER:
            await self._fail(f"it could not start: {reason}")
        else:
            await self._record.amend(phase=BackupPhase.PENDING, message=reason)

    async def start(self) -> None:
        hosting, cluster = self._hosting, self._cluster
        if Capability.BACKUP not in hosting.published.capabilities:
            return await self._fail(f"{hosting.published.title} has no backups")
        if cluster is None:
            return await self._fail("its cluster was deleted")
        status = cluster.status
        if not status.bootstrapped:
            return await self.wait("the cluster is still being created")
        proven_first = sorted(status.members, key=lambda member: member.pin.revision != status.stable_revision)
        if (member := hosting.engine.backup_source(proven_first)) is None:
            return await self.wait("no member that it could be taken from is serving")
        try:
            await self._launch(cluster, member)
        except StoreUnavailable as error:
            await self.wait(str(error))
        except (Forbidden, Invalid) as refusal:
            await self._fail(f"its pod cannot be created: {refusal.message}")
        return None

    async def _launch(self, cluster: Cluster, member: MemberStatus) -> None:
        hosting, catalog, backup = self._hosting, self._hosting.catalog, self._backup
        shelf = hosting.shelves.of(cluster.project)
        revision = Revisions(hosting, cluster)[member.pin.revision]
        secret = await hosting.kube.get(SECRET, cluster.project, bundle_secret(cluster, revision.bundle))
        bundle = base64.b64decode(secret["data"][BUNDLE_KEY])
        folder = layout.backup_folder(catalog.name, cluster.name, backup.created, backup.uid)
        await shelf.keep_config(folder, bundle)
        with suppress(StoreUnavailable):  # For the preview of a restore. It is no reason to go without a backup.
            await hosting.store.put(bundle_key(hosting.settings.site, cluster.project, revision.bundle), bundle)
        await self._record.amend(
            phase=BackupPhase.RUNNING,
            message="",
            engine=catalog.name,
            kind=catalog.kind,
            cluster_uid=cluster.uid,
            version=revision.version,
            member=member.name,
            location=shelf.location.address,
            folder=folder,
            started_at=datetime.now(UTC).replace(microsecond=0),
            cluster_spec=spec_to_keep(catalog, cluster, revision),
        )
        template = (await hosting.kube.get(MEMBER, cluster.project, member.name))["spec"]["template"]
        values = member_values(catalog, cluster, member.pool, member.ordinal, member.pin.resources)
        pod = await hosting.create(POD, pod_for(self._backup, hosting.engine.backup, member, template, values))
        await self._record.amend(pod_uid=pod["metadata"]["uid"])

    async def follow(self) -> None:
        pod = self._pod()
        if pod is None:
            # Without a UID on record, the operator ended just before it made the pod.
            return await (self._fail("its pod was deleted") if self._backup.status.pod_uid else self.start())
        await self._record.amend(pod_uid=pod["metadata"]["uid"])
        match outcome(pod, self._node(pod), datetime.now(UTC)):
            case Success() as success:
                await self._complete(success)
            case str() as cause:
                await self._fail(self._masked(cause))
            case None if self._cluster is None and pod["status"]["phase"] == "Pending":
                await self._fail("its cluster was deleted")
        return None

    async def _complete(self, success: Success) -> None:
        shelf, status = self._hosting.shelves.of(self._backup.project), self._backup.status
        contents = await shelf.contents(status.folder or "")
        if not {DATA, layout.CONFIG} <= contents.keys():
            return await self._fail(f"it is not in {shelf.location.address}; did the backup location change meanwhile?")
        done = {
            "phase": BackupPhase.COMPLETED,
            "message": "",
            "completed_at": success.at,
            "size_bytes": contents[DATA].size,
            "point_in_time": success.point_in_time,
        }
        await shelf.record(self._backup, status.model_copy(update=done))
        await self._record.amend(**done)
        if self._cluster:
            await self._hosting.announce(self._cluster, "BackupCompleted", f"{self._backup.name} is complete")
        return None

    async def _fail(self, cause: str) -> None:
        now = datetime.now(UTC).replace(microsecond=0)
        await self._record.amend(phase=BackupPhase.FAILED, message=cause[:1000], completed_at=now)
        if self._cluster:
            await self._hosting.announce(self._cluster, "BackupFailed", f"{self._backup.name}: {cause}", warning=True)

    async def end_pod(self) -> bool:
        """True once nothing can write to the backup's folder any more."""
        if (pod := self._pod()) is None:
            return True
        node = self._node(pod)
        await self._hosting.delete(POD, pod, grace_seconds=None if node and node["ready"] else 0)
        return False

    def _pod(self) -> Json | None:
        return self._hosting.caches.owned[POD].get(self._backup.project, name_for(self._backup))

    def _node(self, pod: Json) -> Json | None:
        return self._hosting.caches.nodes.get(None, pod["spec"].get("nodeName", ""))

    def _masked(self, text: str) -> str:
        if logins := self._cluster and credentials.cached(self._hosting, self._cluster):
            text = logins.masked(text)
        with suppress(StoreUnavailable):
            key = self._hosting.shelves.of(self._backup.project).location.secret_key
            text = text.replace(key.get_secret_value(), MASK)
        return text
