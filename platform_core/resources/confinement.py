"""The two places where a spec names something that could lead out of its project. API and operator both go by this."""

from collections.abc import Iterable
from fnmatch import fnmatchcase

from platform_core.resources import names

EXPOSE_ANNOTATIONS = (
    "service.beta.kubernetes.io/aws-load-balancer-type",
    "service.beta.kubernetes.io/aws-load-balancer-scheme",
    "service.beta.kubernetes.io/aws-load-balancer-nlb-target-type",
    "service.beta.kubernetes.io/azure-load-balancer-internal",
    "service.beta.kubernetes.io/alibaba-cloud-loadbalancer-address-type",
    "service.beta.kubernetes.io/load-balancer-source-ranges",
    "networking.gke.io/load-balancer-type",
)
"""These choose a kind of load balancer. Others can name a DNS record, an address or a balancer that is another's."""

_PLAIN_SECRETS = ("Opaque", "kubernetes.io/tls", "kubernetes.io/basic-auth")


def may_annotate(key: str, allowed: Iterable[str]) -> bool:
    """Kubernetes keeps keys without a prefix for users' own notes."""
    if key.startswith(f"{names.GROUP}/"):
        return False
    return "/" not in key or any(fnmatchcase(key, pattern) for pattern in allowed)


def secret_problem(name: str, type_: str | None) -> str | None:
    """A ServiceAccount's token or a registry's login lies in the namespace, and opens more than the project.

    `type_` is None for one that does not exist. Its name still counts, since a cluster may come to have it.
    """
    if name.endswith(ending := names.internal_secret("")):
        return f"the Secret {name} cannot be mounted: names that end in {ending} are those of clusters' own passwords"
    if type_ is None or type_ in _PLAIN_SECRETS:
        return None
    return f"the Secret {name} is a {type_}, and members may mount only {', '.join(_PLAIN_SECRETS)}"
