"""Turns a spec into a numbered revision, and keeps revisions and their bundles for as long as they may be needed.

A revision is made only when the user's own fields change or an Update is requested. That is why a newer Moorage, with
other images and templates, restarts nothing.
"""

import base64
import contextlib
from collections.abc import Mapping
from datetime import datetime

from operators.runtime.hosting import Hosting
from operators.runtime.templates import BUNDLE_KEY, bundle_secret, pool_template
from platform_core.config.bundle import ConfigError, digest, pack, unpack
from platform_core.config.checks import check_files
from platform_core.kube.errors import Conflict
from platform_core.kube.kinds import CONTROLLER_REVISION, MEMBER, SECRET, Json
from platform_core.planner.situation import Situation
from platform_core.resources.base import fingerprint
from platform_core.resources.cluster import Cluster, resolve_pools, resolve_version
from platform_core.resources.confinement import secret_problem
from platform_core.resources.requests import Action
from platform_core.resources.revision import PoolRevision, Revision, RevisionSource, content_digest
from platform_core.resources.spec import ConfigSpec
from platform_core.resources.status import ClusterStatus
from platform_core.resources.validation import revision_problems
from platform_core.store import ObjectMissing, StoreUnavailable, StoreUntrusted
from platform_core.store.aside import fetch
from platform_core.store.keys import bundle_key

KEPT = 10
"""Besides those in use."""
_WARNINGS = 20


class _Unusable(Exception):
    """Why the spec cannot become a revision now."""


class Revisions:
    def __init__(self, hosting: Hosting, cluster: Cluster) -> None:
        self._hosting = hosting
        self._cluster = cluster
        self._objects = {obj["revision"]: obj for obj in hosting.caches.of(cluster, CONTROLLER_REVISION)}
        self._all = {number: Revision.model_validate(obj["data"]) for number, obj in sorted(self._objects.items())}

    def __getitem__(self, number: int) -> Revision:
        return self._all[number]

    @property
    def latest(self) -> Revision | None:
        return next(reversed(self._all.values()), None)

    @property
    def proven(self) -> Revision:
        """The stable one, or the latest until there is such."""
        return self._all.get(self._cluster.status.stable_revision or 0) or self._all[max(self._all)]

    async def settle(self, now: datetime) -> ClusterStatus:
        """Makes the spec's revision if it is missing, and returns the status with all that it says of revisions."""
        problem = None
        try:
            await self._advance(now)
        except (_Unusable, ConfigError) as error:
            problem = str(error)
        status, latest = self._cluster.status, self.latest
        pinned = {member["spec"]["pin"]["revision"] for member in self._hosting.caches.of(self._cluster, MEMBER)}
        in_use = [r for r in self._all.values() if r is latest or r.number in {status.stable_revision, *pinned}]
        await self._tidy(in_use)

        # A summary outlives a ControllerRevision that someone deleted, so that its members can still be moved off it.
        summaries = {summary.number: summary for summary in status.revisions if summary.number in pinned}
        summaries |= {revision.number: revision.summary() for revision in in_use}
        return status.model_copy(
            update={
                "revision": latest.number if latest else None,
                "stable_revision": status.stable_revision if status.stable_revision in self._all else None,
                "revisions": [summary for _, summary in sorted(summaries.items())],
                "revision_problem": problem,
                "update_waiting": latest is not None and self._outdated(latest),
                "rollout_id": status.rollout_id if problem else self._cluster.spec.rollout.id,
            }
        )

    async def _advance(self, now: datetime) -> None:
        cluster, latest = self._cluster, self.latest
        source, rollout = RevisionSource.of(cluster.spec), cluster.spec.rollout
        new_id = rollout.id not in (cluster.status.rollout_id, latest.rollout_id if latest else None)
        restored = self._all.get(rollout.restores or 0) if new_id else None
        requests = Situation(self._hosting.catalog, cluster, now).open_requests.values()
        update = latest is not None and any(r.action is Action.UPDATE for r in requests) and self._outdated(latest)
        if latest and latest.source.meaning() == source.meaning():
            restores = restored and restored.content == latest.content and restored.templates != latest.templates
            if not (update or restores):
                return

        catalog = self._hosting.catalog
        if problems := list(revision_problems(catalog, cluster)):
            raise _Unusable("; ".join(map(str, problems)))
        for name in source.config.secrets:
            secret = await self._hosting.kube.find(SECRET, cluster.project, name)
            if message := secret_problem(name, secret["type"] if secret else None):
                raise _Unusable(f"spec.config.secrets: {message}")
        version = resolve_version(catalog, cluster)
        bundle, files, warnings = await self._freeze_files(source.config)
        content = content_digest(version, files, source.config.secrets)
        alike = [revision for revision in self._all.values() if revision.content == content and not update]
        like = restored if restored in alike else next(reversed(alike), None)
        image = like.image if like else self._hosting.image(version) or self._retired_image(version)
        templates = like.templates if like else self._templates(image, source.config)
        revision = Revision(
            number=max([*self._all, cluster.status.revision or 0]) + 1,
            version=version,
            content=content,
            pools={
                name: PoolRevision(digest=fingerprint(templates[name], files), resources=pool.resources)
                for name, pool in resolve_pools(catalog, cluster.spec).items()
            },
            source=source,
            image=image,
            bundle=bundle,
            files=files,
            warnings=warnings,
            templates=templates,
            rollout_id=rollout.id if new_id else None,
        )
        repeated = [other.number for other in self._all.values() if other.runs_like(revision) and other is not latest]
        restores_number = rollout.restores if rollout.restores in repeated else max(repeated, default=None)
        await self._record(revision.model_copy(update={"restores": restores_number}))

    async def _record(self, revision: Revision) -> None:
        cluster = self._cluster
        metadata = self._hosting.metadata(cluster, f"{cluster.name}-{cluster.uid[:8]}-{revision.number}")
        body = {"metadata": metadata, "revision": revision.number, "data": revision.wire()}
        self._objects[revision.number] = await self._hosting.create(CONTROLLER_REVISION, body)
        self._all[revision.number] = revision
        repeats = f", which repeats revision {revision.restores}" if revision.restores else ""
        await self._hosting.announce(cluster, "NewRevision", f"the spec became revision {revision.number}{repeats}")

    def _templates(self, image: str, config: ConfigSpec) -> dict[str, Json]:
        pools = self._hosting.published.pools
        return {pool.name: pool_template(self._hosting, self._cluster, pool, image, config.secrets) for pool in pools}

    def _outdated(self, revision: Revision) -> bool:
        image = self._hosting.image(revision.version)
        return image is not None and self._templates(image, revision.source.config) != revision.templates

    def _retired_image(self, version: str) -> str:
        """A cluster whose version has left the catalog can still change its config."""
        for revision in reversed(self._all.values()):
            if revision.version == version:
                return revision.image
        raise _Unusable(f"there is no image for version {version}")

    async def _freeze_files(self, config: ConfigSpec) -> tuple[str, dict[str, str], list[str]]:
        """The digest of a bundle that is safely in its Secret, the digests of its files, and the warnings on them."""
        for revision in reversed(self._all.values()):
            if revision.source.config == config:
                return revision.bundle, revision.files, revision.warnings  # So a rollback needs no object store.
        files, bundle = await self._load(config)
        warnings = check_files(self._hosting.catalog, self._cluster, files)
        await self._keep(digest(bundle), bundle)
        return digest(bundle), {path: digest(content) for path, content in files.items()}, warnings[:_WARNINGS]

    async def _load(self, config: ConfigSpec) -> tuple[Mapping[str, bytes], bytes]:
        defaults = {path: text.encode() for path, text in self._hosting.published.files.items()}
        if config.bundle is None:
            files = defaults | {path: text.encode() for path, text in config.files.items()}
            return files, pack(files)
        key = bundle_key(self._hosting.settings.site, self._cluster.project, config.bundle)
        try:
            bundle = await fetch(self._hosting.store, key)
        except ObjectMissing as error:
            raise _Unusable(f"the object store has no bundle {config.bundle} in this project") from error
        except StoreUntrusted as error:
            raise _Unusable(f"{error}; see the operator's MOORAGE_S3_CA_FILE") from error
        except StoreUnavailable as error:
            raise _Unusable(f"the object store (S3) does not answer, so {config.bundle} cannot be fetched") from error
        if digest(bundle) != config.bundle:
            raise _Unusable(f"what the object store holds as {config.bundle} has another digest")
        given = unpack(bundle)
        files = defaults | given
        return files, bundle if files == given else pack(files)

    async def _keep(self, bundle_digest: str, bundle: bytes) -> None:
        metadata = self._hosting.metadata(self._cluster, bundle_secret(self._cluster, bundle_digest))
        body = {"metadata": metadata, "immutable": True, "data": {BUNDLE_KEY: base64.b64encode(bundle).decode()}}
        with contextlib.suppress(Conflict):
            await self._hosting.create(SECRET, body)

    async def _tidy(self, in_use: list[Revision]) -> None:
        for number in list(self._all)[:-KEPT]:
            if self._all[number] not in in_use:
                await self._hosting.delete(CONTROLLER_REVISION, self._objects[number])
                del self._all[number]

        secrets = {
            s["metadata"]["name"]: s for s in self._hosting.caches.of(self._cluster, SECRET) if s.get("immutable")
        }
        pinned = [member["spec"]["bundle"] for member in self._hosting.caches.of(self._cluster, MEMBER)]
        needed = {bundle_secret(self._cluster, each) for each in [*pinned, *(r.bundle for r in self._all.values())]}
        for name in secrets.keys() - needed:
            await self._hosting.delete(SECRET, secrets[name])
        for revision in in_use:
            if bundle_secret(self._cluster, revision.bundle) not in secrets:
                await self._restore_bundle(revision)

    async def _restore_bundle(self, revision: Revision) -> None:
        """Someone deleted its Secret, without which no pod of the revision can start."""
        with contextlib.suppress(_Unusable):
            files, bundle = await self._load(revision.source.config)
            if {path: digest(content) for path, content in files.items()} == revision.files:
                await self._keep(revision.bundle, bundle)
