"""All that the conformance suite needs of an engine, which exports it as `TRIAL` from its module `trial`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Protocol


class Client(Protocol):
    """Connects as an application would, given the cluster's credentials Secret. After any error it is replaced."""

    def __init__(self, connection: Mapping[str, str]) -> None: ...

    def write(self, number: int) -> None:
        """Returns only once the engine has acknowledged the write."""

    def read_all(self) -> set[int]: ...

    def close(self) -> None: ...


@dataclass(frozen=True)
class Trial:
    client: type[Client] | None
    """None for an engine that stores nothing. That gives `works` instead."""
    file: str
    """A default file, to which the suite adds the lines below."""
    harmless_line: str
    took_effect: Callable[[str, Mapping[str, str]], bool]
    """Asks the member at a host, with the Secret's values, whether it runs with the harmless line."""
    fatal_line: str
    """One with which the engine exits at once."""
    logs_in: Callable[[str, Mapping[str, str]], bool]
    """Whether the member at a host grants a new connection the rights of the Secret's login. No answer is an error."""
    endangered: Callable[[Mapping[str, str]], list[str]] | None = None
    """Asks, with the Secret's values, what has fewer copies than are promised. In a planned operation, nothing may."""
    may_be_down: Callable[[int], int] = lambda size: (size - 1) // 2
    """How many members of a cluster of that size."""
    works: Callable[[Mapping[str, str]], bool] | None = None
    """Whether the cluster, asked with the Secret's values, takes work."""
    spec: Mapping[str, Any] = field(default_factory=dict)
    """For the clusters under trial, where the defaults are more than a small machine carries."""
    leaderless: bool = False
    """Otherwise one member of the front pool leads."""
    leader_resumes: bool = False
    """Whether a killed leader that is back within seconds leads again."""
    login_pools: tuple[str, ...] | None = None
    """Those whose members ask for the login, if not all do."""
    metrics_pools: tuple[str, ...] | None = None
    """Those whose members serve metrics, if not all do."""
    companions: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    """Specs by kind, for what the client needs inside the cluster. It is given the values of their Secrets too."""
    patience: float = 240
    """The seconds that a whole rollout may take on a small machine."""
