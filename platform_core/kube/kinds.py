"""The kinds of object that Moorage reads or writes, and where the kube-apiserver serves each."""

from dataclasses import dataclass
from typing import Any

Json = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Kind:
    group: str
    version: str
    kind: str
    plural: str
    namespaced: bool = True

    @property
    def api_version(self) -> str:
        return f"{self.group}/{self.version}" if self.group else self.version


POD = Kind("", "v1", "Pod", "pods")
PVC = Kind("", "v1", "PersistentVolumeClaim", "persistentvolumeclaims")
SERVICE = Kind("", "v1", "Service", "services")
SECRET = Kind("", "v1", "Secret", "secrets")
CONFIG_MAP = Kind("", "v1", "ConfigMap", "configmaps")
SERVICE_ACCOUNT = Kind("", "v1", "ServiceAccount", "serviceaccounts")
NAMESPACE = Kind("", "v1", "Namespace", "namespaces", namespaced=False)
NODE = Kind("", "v1", "Node", "nodes", namespaced=False)
EVENT = Kind("", "v1", "Event", "events")
LEASE = Kind("coordination.k8s.io", "v1", "Lease", "leases")
ROLE = Kind("rbac.authorization.k8s.io", "v1", "Role", "roles")
ROLE_BINDING = Kind("rbac.authorization.k8s.io", "v1", "RoleBinding", "rolebindings")
PDB = Kind("policy", "v1", "PodDisruptionBudget", "poddisruptionbudgets")
CONTROLLER_REVISION = Kind("apps", "v1", "ControllerRevision", "controllerrevisions")
STORAGE_CLASS = Kind("storage.k8s.io", "v1", "StorageClass", "storageclasses", namespaced=False)
CRD = Kind("apiextensions.k8s.io", "v1", "CustomResourceDefinition", "customresourcedefinitions", namespaced=False)
MEMBER = Kind("moorage.io", "v1", "Member", "members")
BACKUP = Kind("moorage.io", "v1", "Backup", "backups")
DATABASE = Kind("moorage.io", "v1", "Database", "databases")
ENGINE = Kind("moorage.io", "v1", "Engine", "engines", namespaced=False)


def cluster_kind(kind: str) -> Kind:
    """Of an engine's clusters, such as `RedisCluster`."""
    return Kind("moorage.io", "v1", kind, f"{kind.lower()}s")


def job_kind(kind: str) -> Kind:
    """Of an engine's jobs, such as `SparkJob`."""
    return Kind("moorage.io", "v1", kind, f"{kind.lower()}s")
