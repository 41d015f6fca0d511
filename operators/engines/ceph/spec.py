"""The specs of a `CephCluster` and of its companions."""

from typing import Annotated, Literal

from pydantic import Field, StrictBool, StrictInt, StringConstraints

from platform_core.resources.base import Input
from platform_core.resources.companion import CompanionSpec
from platform_core.resources.quantity import Bytes
from platform_core.resources.spec import ClusterSpec, DeletionPolicy


class Dashboard(Input):
    enabled: StrictBool = True
    """Ceph's own pages, behind the cluster's login."""


class CephSpec(ClusterSpec):
    """`storage` lists the devices, and `resources` are those of each OSD. Monitors and managers are under `pools`."""

    dashboard: Dashboard = Dashboard()


class StoredSpec(CompanionSpec):
    replicas: Annotated[StrictInt, Field(ge=2, le=10)] = 3
    """How many copies of each object. Unset: 3."""
    failure_domain: Literal["host", "osd"] = "host"
    """Whether each copy is on another node, or only on another device."""
    deletion_policy: DeletionPolicy = DeletionPolicy.RETAIN
    """Whether the data outlives this resource."""


class BlockPoolSpec(StoredSpec):
    """A pool for RBD images and plain objects. It has this resource's name."""

    quota: Bytes | None = None
    """Writes wait once it holds this much."""


class FilesystemSpec(StoredSpec):
    """A CephFS of this resource's name, with its two pools and its metadata servers."""

    active_count: Annotated[StrictInt, Field(ge=1, le=8)] = 1
    """How many metadata servers share its work. The cluster keeps one more in reserve."""


class ObjectStoreSpec(StoredSpec):
    """The cluster's S3 gateway, with its pools and a user. A cluster has at most one."""

    gateways: Annotated[StrictInt, Field(ge=1, le=20)] = 2


_Capability = Annotated[str, StringConstraints(min_length=1, max_length=1000)]


class Caps(Input):
    """In Ceph's own words, such as `profile rbd pool=images`."""

    mon: _Capability = "allow r"
    mgr: _Capability | None = None
    osd: _Capability | None = None
    mds: _Capability | None = None


class ClientSpec(CompanionSpec):
    """A Ceph user, client.moorage.NAME, whose key is kept in a Secret. Deleting this resource revokes the key."""

    caps: Caps = Caps()
