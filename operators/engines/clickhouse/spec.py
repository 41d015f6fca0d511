"""The spec of a `ClickHouseCluster`."""

from typing import Annotated

from pydantic import ConfigDict, Field, StrictInt

from platform_core.resources.base import rule
from platform_core.resources.spec import ClusterSpec

DEFAULT_REPLICAS = 2
"""In all, and for each shard."""
MOST_PER_SHARD = 3
"""ClickHouse 18 names a folder after all the replicas of a shard, with their logins, and a name has 255 bytes."""

_PER_SHARD = f"?replicasPerShard.orValue({DEFAULT_REPLICAS})"
_WHOLE_SHARDS = f"self.?replicas.orValue({DEFAULT_REPLICAS}) % self.{_PER_SHARD} == 0"


class ClickHouseSpec(ClusterSpec):
    """`replicas` counts the servers of all shards."""

    model_config = ConfigDict(
        json_schema_extra={
            "x-kubernetes-validations": [
                dict(
                    rule(
                        _WHOLE_SHARDS,
                        "give a multiple of replicasPerShard: it counts the servers of all shards",
                        ".replicas",
                    )
                ),
                dict(
                    rule(
                        f"self.{_PER_SHARD} == oldSelf.{_PER_SHARD}",
                        "it is chosen when the cluster is created, since it decides each server's shard",
                        ".replicasPerShard",
                    )
                ),
            ]
        }
    )

    replicas_per_shard: Annotated[StrictInt, Field(ge=1, le=MOST_PER_SHARD)] = DEFAULT_REPLICAS
    """How many servers hold each shard. It cannot change later, and `replicas` is a multiple of it."""
