"""Turning inline files into saved ones. Members go on reading the same bytes."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, field

from platform_api.clusters.writer import Draft, Writer, Written
from platform_api.files.contents import encoded
from platform_api.files.workspace import Workspace
from platform_core.config.bundle import digest, pack
from platform_core.db.engine import DATABASE_DOWN
from platform_core.kube.kinds import Json
from platform_core.store import StoreUnavailable


@dataclass
class InlineFiles:
    """Those that one write takes out of the spec."""

    files: dict[str, bytes] = field(default_factory=dict)

    async def freeze(self, draft: Draft, before: Json, sent: Json) -> None:
        """Puts them in a bundle, if the write removes `config.files` as a whole and says nothing of a bundle."""
        config = sent.get("config")
        removed = isinstance(config, dict) and config.get("files", "kept") is None and "bundle" not in config
        self.files = encoded(before.get("config", {}).get("files", {})) if removed else {}
        if self.files:
            draft.files = encoded(draft.engine.files) | self.files
            draft.bundle = await asyncio.to_thread(pack, draft.files)
            draft.spec["config"] = {**draft.spec["config"], "bundle": digest(draft.bundle)}
            draft.warnings.append("the inline files stay, as saved files; to be rid of one, delete it and roll out")

    async def save_versions(self, writer: Writer, written: Written) -> None:
        """The write stands even if this fails: a cluster with no versions takes them from its bundle."""
        if self.files:
            with suppress(StoreUnavailable, *DATABASE_DOWN):
                workspace = await Workspace.open(writer.services, writer.row_of(written))
                await workspace.adopt(self.files, writer.caller.username, "it was inline")
