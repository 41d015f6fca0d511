"""A `ForeignKind` registers another operator's kind: where it is served, and how to read its objects."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated, Any, Literal

from pydantic import Field, StrictBool

from platform_core.kube.kinds import Json, Kind
from platform_core.resources import names
from platform_core.resources.base import Input, Model
from platform_core.resources.foreign_paths import FieldPath

FOREIGN_KIND = Kind(names.GROUP, "v1", "ForeignKind", "foreignkinds", namespaced=False)

TO_API = f"{names.GROUP}/aggregate-to-api"
TO_WATCHDOG = f"{names.GROUP}/aggregate-to-watchdog"
"""On a ClusterRole, as "true": that part gets its rights."""

BUILT_IN_DOMAINS = ("k8s.io", "kubernetes.io")
OWN_PLURALS = ("members", "backups", "databases", "engines", FOREIGN_KIND.plural)
OWN_ENDINGS = ("clusters", "jobs")
"""Any engine may be installed later, with kinds that end so."""

BUILT_IN = "Kubernetes' own groups cannot be registered; name the group of an operator's CRD"
SERVED_ALREADY = "Moorage serves this kind itself"

_LABEL = "[a-z0-9]([-a-z0-9]*[a-z0-9])?"
_Title = Annotated[str, Field(min_length=1, max_length=100)]
_Values = Annotated[list[Annotated[str, Field(max_length=256)]], Field(max_length=32)]


class ForeignResource(Input):
    """As in the kind's CRD."""

    group: Annotated[str, Field(max_length=253, pattern=rf"^({_LABEL}(\.{_LABEL})*)?$")]
    version: Annotated[str, Field(max_length=63, pattern=f"^{_LABEL}$")]
    kind: Annotated[str, Field(max_length=63, pattern="^[A-Z][A-Za-z0-9]*$")]
    plural: Annotated[str, Field(max_length=63, pattern=f"^{_LABEL}$")]

    @property
    def served(self) -> Kind:
        return Kind(self.group, self.version, self.kind, self.plural)

    @property
    def qualified(self) -> str:
        """Its name in the mirror and the audit trail, where a kind alone would not tell Rook's from Moorage's."""
        return f"{self.kind}.{self.group}"

    @property
    def crd(self) -> str:
        return f"{self.plural}.{self.group}"

    def refusal(self) -> tuple[str, str] | None:
        """The field and the cause, if no registration may name this. The CRD has the same rules."""
        if "." not in self.group or f".{self.group}".endswith(tuple(f".{each}" for each in BUILT_IN_DOMAINS)):
            return "group", BUILT_IN
        for field, plural in (("plural", self.plural), ("kind", f"{self.kind.lower()}s")):
            if self.group == names.GROUP and (plural in OWN_PLURALS or plural.endswith(OWN_ENDINGS)):
                return field, SERVED_ALREADY
        return None

    def mismatch(self, offered: Kind) -> tuple[str, str] | None:
        """The same, given what the kube-apiserver serves under this plural."""
        if offered.kind != self.kind:
            return "kind", f"the kind of {self.crd} is {offered.kind}"
        if not offered.namespaced:
            return "plural", f"{self.crd} is cluster-scoped, and so belongs to no project"
        return None

    def among(self, offered: Iterable[Kind]) -> Kind | None:
        return next((each for each in offered if each.plural == self.plural), None)


class HealthCheck(Input):
    path: FieldPath
    ready: _Values = []
    progressing: _Values = []
    degraded: _Values = []
    failed: _Values = []
    otherwise: Literal["Progressing", "Degraded", "Failed"] = "Progressing"
    """What a value means that is in none of the lists."""
    message_path: FieldPath | None = None
    """Where the operator says why. Viewers see it."""


class HealthRules(HealthCheck):
    also: Annotated[list[HealthCheck], Field(max_length=8)] = []
    """Further checks. The worst of those whose path has a value counts."""
    observed_generation_path: FieldPath = ".status.observedGeneration"
    """An object whose number here is below its generation is not Ready."""


class ForeignColumn(Input):
    title: _Title
    path: FieldPath
    """Viewers see its value."""


class ForeignPods(Input):
    labels: Annotated[
        dict[
            Annotated[str, Field(max_length=317, pattern="^[A-Za-z0-9][-A-Za-z0-9_./]*$")],
            Annotated[str, Field(max_length=63, pattern=r"^([-A-Za-z0-9_.]|\{name\}|\{namespace\})+$")],
        ],
        Field(min_length=1, max_length=8),
    ]
    """Those of an object's pods, which are in its namespace. `{name}` and `{namespace}` stand for the object's."""


class ForeignKindSpec(Input):
    title: _Title
    description: Annotated[str, Field(max_length=2000)] = ""
    resource: ForeignResource
    health: HealthRules | None = None
    """Without it, health is Unknown."""
    columns: Annotated[list[ForeignColumn], Field(max_length=12)] = []
    pods: ForeignPods | None = None
    admins_only: StrictBool = False
    """Only an admin of the platform may create, change or delete its objects."""
    example: dict[str, Any] = {}
    """A spec to start from. Everybody who is logged in can read it."""


class ForeignKindState(StrEnum):
    PENDING = "Pending"
    """The watchdog has not taken it up yet."""
    MIRRORED = "Mirrored"
    NOT_INSTALLED = "NotInstalled"
    """The site has no such CRD, or does not serve that version."""
    FORBIDDEN = "Forbidden"
    """The watchdog lacks its ClusterRole."""
    FAILING = "Failing"
    REFUSED = "Refused"


class ForeignKindStatus(Model):
    """What the watchdog makes of a registration. It is in the mirror alone, since the watchdog writes no status."""

    state: ForeignKindState = ForeignKindState.PENDING
    message: str = ""
    """What is wrong, and what to do."""


def foreign_rights(part: str, account: str, namespace: str) -> list[Json]:
    """A ClusterRole without `rules`, which Kubernetes fills from all that have this part's label, and its binding."""
    label = {"api": TO_API, "watchdog": TO_WATCHDOG}.get(part)
    if label is None:
        return []
    group, name = "rbac.authorization.k8s.io", f"{account}-foreign"
    head = {"apiVersion": f"{group}/v1", "metadata": {"name": name}}
    binding = {
        "roleRef": {"apiGroup": group, "kind": "ClusterRole", "name": name},
        "subjects": [{"kind": "ServiceAccount", "name": account, "namespace": namespace}],
    }
    return [
        {
            **head,
            "kind": "ClusterRole",
            "aggregationRule": {"clusterRoleSelectors": [{"matchLabels": {label: "true"}}]},
        },
        {**head, "kind": "ClusterRoleBinding", **binding},
    ]
