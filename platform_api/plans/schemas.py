from collections.abc import Iterable
from enum import StrEnum
from typing import Any, Literal

from platform_agent.configini.render import Finding
from platform_core.planner.forecast import ForecastStep
from platform_core.resources.base import Model, fingerprint
from platform_core.resources.status import Wait


class FileState(StrEnum):
    ADDED = "Added"
    CHANGED = "Changed"
    DELETED = "Deleted"
    SAME = "Same"

    @classmethod
    def between(cls, before: object | None, after: object | None) -> "FileState":
        if before == after:
            return cls.SAME
        return cls.ADDED if before is None else cls.DELETED if after is None else cls.CHANGED


class FileDiff(Model):
    path: str
    state: FileState
    diff: str | None
    """Unified. Unset for a file that is binary or too large, or whose older bytes are no longer known."""


class FileWarning(Model):
    path: str
    line: int | None
    message: str

    @classmethod
    def list_of(cls, findings: Iterable[Finding]) -> list["FileWarning"]:
        return [cls(path=finding.path, line=finding.line, message=finding.message) for finding in findings]


class FieldChange(Model):
    field: str
    before: Any
    after: Any


class RenderedFile(Model):
    path: str
    content: str | None
    """With secrets masked. Unset for a binary file, and once the plan has grown too large."""


class RenderedMember(Model):
    name: str
    files: list[RenderedFile]


class Plan(Model):
    """The answer to `?dryRun=true`. It is advice: the operator asks the engine again before each step."""

    dry_run: Literal[True] = True
    token: str
    """Give it with a cluster's write or rollout, to insist on exactly these changes in exactly this order."""
    changed: bool
    changes: list[FieldChange] = []
    files: list[FileDiff] = []
    rendered: list[RenderedMember] = []
    """What each member would read, if the write makes a revision."""
    steps: list[ForecastStep] = []
    """In order."""
    restarts: list[str] = []
    """The members that would get a new pod, in order."""
    blockers: list[str] = []
    """What would hold the steps now."""
    waiting: list[Wait] = []
    """What would still be held after the steps: by a canary, a halt or a pause."""
    warnings: list[str] = []
    file_warnings: list[FileWarning] = []
    """Those of `warnings` that are about a file, with path and line apart."""
    notices: list[str] = []
    """What the engine wants its users to know."""

    @classmethod
    def of_field(cls, field: str, before: object, after: object, *warnings: str) -> "Plan":
        """For a write that changes one thing and restarts nothing."""
        changes = [FieldChange(field=field, before=before, after=after)] if before != after else []
        token = fingerprint(field, before, after)
        return cls(token=token, changed=bool(changes), changes=changes, warnings=list(warnings))
