"""Revisions: everything that a member is pinned to. They are kept as ControllerRevisions, with `Revision` as data."""

from collections.abc import Mapping
from typing import Any, Self

from platform_core.resources.base import Input, Model, fingerprint
from platform_core.resources.quantity import Resources
from platform_core.resources.spec import ClusterSpec, ConfigSpec, ExposeType, RunState


class RevisionSource(Input):
    """The fields of a spec that make a revision, as the user gave them. Writing them back is a rollback."""

    version: str | None = None
    resources: Resources = Resources()
    pool_resources: dict[str, Resources] = {}
    config: ConfigSpec = ConfigSpec()

    @classmethod
    def of(cls, spec: ClusterSpec) -> Self:
        pools = {name: pool.resources for name, pool in spec.pools.items() if pool.resources != Resources()}
        return cls(version=spec.version, resources=spec.resources, pool_resources=pools, config=spec.config)

    def meaning(self) -> str:
        pools = {name: resources.meaning() for name, resources in self.pool_resources.items()}
        config = self.config
        return fingerprint(
            self.version, self.resources.meaning(), pools, config.bundle, config.files, sorted(config.secrets)
        )


class PoolRevision(Model):
    digest: str
    """Of the pool's pod template, image included, and of every file."""
    resources: Resources


class RevisionSummary(Model):
    """As much of a revision as the planner needs."""

    number: int
    version: str
    content: str
    """See `content_digest`."""
    pools: dict[str, PoolRevision]

    def runs_like(self, other: "RevisionSummary") -> bool:
        """Whether members would be the same on either."""
        return self._meaning() == other._meaning()

    def _meaning(self) -> dict[str, object]:
        return {name: (pool.digest, pool.resources.meaning()) for name, pool in self.pools.items()}


class Revision(RevisionSummary):
    source: RevisionSource
    image: str
    bundle: str
    """The digest of what pods mount: the user's files, and the defaults for the rest."""
    files: dict[str, str]
    """The digest of each file in that bundle, by path."""
    warnings: list[str] = []
    """About the files: keys that the platform owns, and settings that weaken durability."""
    templates: dict[str, dict[str, Any]] = {}
    """The pod template of each pool, before a member's name and resources are filled in."""
    rollout_id: str | None = None
    """`spec.rollout.id`, if it changed together with this revision."""
    restores: int | None = None
    """The earlier revision that this one repeats."""

    def summary(self) -> RevisionSummary:
        return RevisionSummary(number=self.number, version=self.version, content=self.content, pools=self.pools)


def content_digest(version: str, files: Mapping[str, str], secrets: list[str]) -> str:
    """Of what users choose, resources apart. Revisions with equal content share one image and pod template.

    It covers the files' digests and not the bundle's, which depends on the build of zlib that packed it.
    """
    return fingerprint(version, dict(files), sorted(secrets))


class Pin(Model):
    """What one member's pod is made from."""

    revision: int
    state: RunState
    resources: Resources
    expose: ExposeType | None = None
    """Only for a member that advertises its address."""
    password: str | None = None
    """The stamp of the clients' password, only where a member takes a new one by restarting."""
    stamp: str
    """Equal for two pins exactly when moving from one to the other needs no new pod."""

    @classmethod
    def to(
        cls,
        revision: RevisionSummary,
        pool: str,
        state: RunState,
        own: Resources,
        expose: ExposeType | None,
        password: str | None,
    ) -> "Pin":
        frozen = revision.pools[pool]
        resources = own.over(frozen.resources)
        stamp = fingerprint(frozen.digest, resources.meaning(), state is RunState.DEBUG, expose, password)
        # Not validated: the planner explains a merge that does not fit, and never applies it.
        return cls.model_construct(
            revision=revision.number, state=state, resources=resources, expose=expose, password=password, stamp=stamp
        )
