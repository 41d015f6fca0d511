"""The spec of a `FlinkCluster`. Its job is declared in its files, so that a change of the job is a revision."""

from enum import StrEnum

from pydantic import StrictBool

from platform_core.resources.spec import ClusterSpec


class UpgradeMode(StrEnum):
    SAVEPOINT = "Savepoint"
    LAST_CHECKPOINT = "LastCheckpoint"


class FlinkSpec(ClusterSpec):
    """`replicas` and `resources` describe the TaskManagers."""

    suspended: StrictBool = False
    """Stops the job as a change does, and keeps it stopped."""
    upgrade_mode: UpgradeMode = UpgradeMode.SAVEPOINT
    """LastCheckpoint stops the job without a savepoint, for one that cannot take any. It repeats what came since."""
