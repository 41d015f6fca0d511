"""Formats whose settings nest. A line can be neither dropped from such a file nor added to it without knowing where."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import ClassVar, NamedTuple

from platform_agent.configini.budget import Budget
from platform_agent.configini.formats.base import Setting
from platform_agent.configini.placeholders import Escape

OVERRIDDEN = "[Moorage owns this]"
DEFAULTS_TITLE = "Moorage's defaults, for what the file does not set"
OWNED_TITLE = "Set by Moorage"
LINE_BREAK = re.compile(r"\r\n|\r|\n")

Pairs = Sequence[tuple[str, str]]
"""Keys and values as plain text, which the document escapes."""


class Entry(NamedTuple):
    setting: Setting
    start: int
    end: int
    """Its place in the text."""
    includes: bool = False
    """Whether its value is a pattern for files that are read in its place."""


class Edit(NamedTuple):
    start: int
    end: int
    text: str


class Document(ABC):
    """One file. Making it raises ConfigError for what the engine would refuse or misread."""

    ignore_case: ClassVar[bool] = False

    def __init__(self, text: str, path: str, budget: Budget) -> None:
        self.text = text
        self.path = path
        self.newline = "\r\n" if "\r\n" in text else "\n"
        self.entries = list(self._read(budget))
        """In the order of the text, each before those inside it."""

    @classmethod
    def encoding(cls, content: bytes, path: str) -> str | None:
        """The codec that the file declares. None: the format has no such thing, and is UTF-8."""
        return None

    @classmethod
    def escape(cls, text: str) -> Escape | None:
        """For the placeholders in this text that name no filter."""
        return None

    @classmethod
    def merged(cls, path: str, paths: Iterable[str]) -> dict[str, bool]:
        """The files that the engine lays over this one unasked, and whether each is in this format."""
        return {}

    @abstractmethod
    def _read(self, budget: Budget) -> Iterable[Entry]: ...

    @abstractmethod
    def rewritten(self, removed: Sequence[Entry], defaults: Pairs, owned: Pairs) -> str:
        """Every setting that stays is on the line where it was."""

    def rewritten_as_part(self, removed: Sequence[Entry], owned: Pairs) -> str:
        """For a file that is included in, or laid over, the one that has `owned`."""
        return self.rewritten(removed, (), ())

    def _edited(self, edits: Iterable[Edit]) -> str:
        pieces, position = [], 0
        for edit in sorted(edits, key=lambda edit: (edit.start, edit.end)):
            pieces += [self.text[position : edit.start], edit.text]
            position = edit.end
        return "".join([*pieces, self.text[position:]])


def line_at(text: str, position: int) -> int:
    return text.count("\n", 0, position) + text.count("\r", 0, position) - text.count("\r\n", 0, position) + 1
