"""Ties a new cluster to the backup that it is restored from, before it has a revision or a member."""

from datetime import UTC, datetime

from operators.runtime.hosting import Blocked, Hosting
from operators.runtime.status import Ledger
from platform_core.kube.errors import Invalid
from platform_core.resources.backup import Backup
from platform_core.resources.restore import inherited, restore_problems
from platform_core.resources.status import Origin
from platform_core.store import StoreUnavailable
from platform_core.store.keys import bundle_key

_CONDITION = "CannotRestore"


async def settle(hosting: Hosting, ledger: Ledger) -> None:
    """What the spec leaves to the backup is written into it, so that the cluster outlives the backup."""
    cluster = ledger.cluster
    if (asked := cluster.spec.restore) is None or cluster.status.restored_from:
        return
    resource = hosting.caches.backups.get(cluster.project, asked.backup)
    if resource is None:
        raise Blocked(_CONDITION, f"the project has no backup {asked.backup}")
    backup = Backup.parse(resource)
    if problems := list(restore_problems(hosting.catalog, cluster.spec, backup, datetime.now(UTC))):
        raise Blocked(_CONDITION, "; ".join(map(str, problems)))
    fields = inherited(ledger.resource["spec"], backup)
    try:
        if "config" in fields and not await publish_config(hosting, backup):
            raise Blocked(_CONDITION, f"the config of {backup.name} is missing or damaged; give spec.config")
        if fields:
            await ledger.extend_spec(fields)
    except (StoreUnavailable, Invalid) as error:
        raise Blocked(_CONDITION, str(error)) from error
    status = backup.status
    await ledger.amend(
        restored_from=Origin(
            backup=backup.name, cluster_uid=status.cluster_uid or "", folder=status.folder or "", time=asked.time
        )
    )
    until = f", and its log up to {asked.time}" if asked.time else ""
    await hosting.announce(cluster, "Restoring", f"it starts from the backup {backup.name}{until}")


async def publish_config(hosting: Hosting, backup: Backup) -> bool:
    """Copies a backup's bundle to the platform's store, where a spec can name it. False if the backup has lost it."""
    wanted = backup.status.cluster_spec.get("config", {}).get("bundle", "")
    bundle = await hosting.shelves.of(backup.project).config(backup.status.folder or "", wanted)
    if bundle is not None:
        await hosting.store.put(bundle_key(hosting.settings.site, backup.project, wanted), bundle)
    return bundle is not None
