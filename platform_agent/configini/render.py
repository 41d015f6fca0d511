"""Fills in a bundle's placeholders, and lays the engine's owned keys and defaults over its files."""

import codecs
import posixpath
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from fnmatch import fnmatchcase
from typing import NamedTuple

from platform_agent.configini.budget import MAX_INCLUDE_BYTES, MAX_INCLUDE_DEPTH, Budget
from platform_agent.configini.errors import ConfigError, where
from platform_agent.configini.formats.base import Format, Setting
from platform_agent.configini.formats.document import (
    DEFAULTS_TITLE,
    OVERRIDDEN,
    OWNED_TITLE,
    Document,
    Entry,
    Pairs,
    line_at,
)
from platform_agent.configini.placeholders import OPENING, fill
from platform_agent.configini.rules import Rules

CONFIG_FOLDER = "/config"
_MAX_WARNING = 1000
_WIDE_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)


class Finding(NamedTuple):
    """A warning. It may name a key, and never quotes a value."""

    path: str
    line: int | None
    message: str

    def __str__(self) -> str:
        return f"{where(self.path, self.line)}: {self.message}"


class Rendering(NamedTuple):
    files: dict[str, bytes]
    warnings: list[Finding]


def decode(content: bytes) -> str:
    return content.decode("utf-8", "surrogateescape")


def encode(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


def render(files: Mapping[str, bytes], rules: Iterable[Rules], values: Mapping[str, str]) -> Rendering:
    result, budget = Rendering({}, []), Budget()
    ruled = [each for each in rules if each.path in files]
    for each in ruled:
        if isinstance(each.format, Format):
            _LineOverlay(files, each, values, result, budget).apply(each.format)
        else:
            _DocumentOverlay(files, each, values, result, budget).apply(each.format, (other.path for other in ruled))
    for path, content in files.items():
        if path in result.files:
            continue
        if b"\0" not in content:
            result.files[path] = encode(fill(decode(content), values, path, keep_lines=False, budget=budget))
            continue
        # A keystore may hold the opening by chance, so what is not plain text is passed on untouched.
        result.files[path] = content
        if OPENING.encode("utf-16-le")[:-1] in content:
            result.warnings.append(Finding(path, None, "placeholders are not filled in UTF-16; save it as UTF-8"))
    return result


class _Overlay(ABC):
    """One file with rules, and the files that it includes."""

    def __init__(
        self, files: Mapping[str, bytes], rules: Rules, values: Mapping[str, str], result: Rendering, budget: Budget
    ) -> None:
        self._files = files
        self._rules = rules
        self._values = values
        self._result = result
        self._budget = budget
        self._keys: set[str] = set()
        self._includes_unseen = False

    @abstractmethod
    def _follow(self, path: str, includers: Sequence[str]) -> None:
        """Takes the owned keys out of an included file."""

    def _unset(self) -> list[tuple[str, str]]:
        return [(key, value) for key, value in self._rules.defaults.items() if self._rules.fold(key) not in self._keys]

    def _is_owned(self, path: str, setting: Setting) -> bool:
        if reason := self._rules.why_owned(setting):
            self._warn(path, setting, f"{setting.key} is {reason}")
        return reason is not None

    def _keep(self, path: str, setting: Setting) -> None:
        self._keys.add(setting.key)
        for message in filter(None, [setting.doubt, *self._rules.cautions(setting)]):
            self._warn(path, setting, message)

    def _include(self, setting: Setting, includers: Sequence[str]) -> None:
        pattern, here = posixpath.normpath(setting.value), (includers[-1], setting.first + 1)
        self._budget.includes.spend(1, *here)
        if len(encode(pattern)) > MAX_INCLUDE_BYTES:
            raise ConfigError(f"the path to include is longer than {MAX_INCLUDE_BYTES} bytes", *here)
        if len(includers) > MAX_INCLUDE_DEPTH:
            raise ConfigError(f"includes are nested more than {MAX_INCLUDE_DEPTH} deep", *here)
        found = _matching(pattern, self._files)
        if not found:
            self._includes_unseen |= not pattern.startswith(f"{CONFIG_FOLDER}/")
            advice = f"a file that is saved as extra.conf is included as {CONFIG_FOLDER}/extra.conf"
            self._warn(includers[-1], setting, f"this includes none of the cluster's files; {advice}")
        for path in found:
            if path in includers:
                raise ConfigError(f"including {path} here makes a loop", *here)
            self._follow(path, includers)

    def _filled(self, key: str, text: str, *, keep_lines: bool) -> str:
        try:
            return fill(text, self._values, key, keep_lines=keep_lines)
        except ConfigError as error:
            raise ConfigError(f"{key} cannot be set: {error.cause}", self._rules.path) from None

    def _warn(self, path: str, setting: Setting, message: str) -> None:
        if len(message) > _MAX_WARNING:
            message = f"{message[: _MAX_WARNING // 2]}...{message[-_MAX_WARNING // 2 :]}"
        # A key may hold bytes that are not UTF-8, and from a \u escape a NUL or half a surrogate pair.
        printable = message if message.isprintable() else "".join(c if c.isprintable() else "\ufffd" for c in message)
        self._result.warnings.append(Finding(path, setting.first + 1, printable))


class _LineOverlay(_Overlay):
    """An owned line is commented out where it stands, and our own lines follow the last of the user's.

    So they win over any include, and a line number in the engine's error is the one in the user's editor.
    """

    def apply(self, format_: Format) -> None:
        self._format = format_
        text = self._read(self._rules.path, ())
        newline = "\r\n" if "\r\n" in text else "\n"
        defaults = self._block(DEFAULTS_TITLE, self._unset(), newline)
        owned = self._block(OWNED_TITLE, self._rules.owned_values, newline)
        if self._includes_unseen:
            # That file may set any of them. Only by coming first do they give way to it, though line numbers shift.
            text, defaults = defaults + text, ""
        if defaults or owned:
            # The blank line also ends a last line that the user left continued.
            text += (newline if text.endswith("\n") else newline * 2) + defaults + owned
        self._result.files[self._rules.path] = encode(text)

    def _follow(self, path: str, includers: Sequence[str]) -> None:
        if path not in self._result.files:
            self._result.files[path] = encode(self._read(path, includers))

    def _read(self, path: str, includers: Sequence[str]) -> str:
        text = fill(_plain_text(self._files[path], path), self._values, path, keep_lines=True, budget=self._budget)
        self._budget.parsed_bytes.spend(len(encode(text)), path)
        lines = self._format.split(text)
        self._budget.parsed_lines.spend(len(lines), path)
        for setting in list(self._format.settings(lines, path)):
            if self._is_owned(path, setting):
                for index in range(setting.first, setting.last + 1):
                    lines[index] = f"# {OVERRIDDEN} {lines[index]}"
            elif setting.key == self._format.include:
                self._include(setting, (*includers, path))
            else:
                self._keep(path, setting)
        return "".join(lines)

    def _block(self, title: str, settings: Pairs, newline: str) -> str:
        lines = list(filter(None, [f"# {title}", self._format.heading])) if settings else []
        lines += [self._filled(key, key + self._format.separator + value, keep_lines=True) for key, value in settings]
        return "".join(line + newline for line in lines)


class _DocumentOverlay(_Overlay):
    """Decides what goes and what is added. Where and how is for the document to know."""

    def apply(self, format_: type[Document], ruled: Iterable[str]) -> None:
        path = self._rules.path
        self._format = format_
        self._seen = set(ruled)  # A file with rules of its own is left to those.
        self._owned = self._pairs(self._rules.owned_values)
        document, codec = self._open(path)
        removed = self._judge(document, ())
        for other, readable in format_.merged(path, self._files).items():
            if readable:
                self._follow(other, (path,))
            else:
                message = f"Moorage cannot check this against the keys that it owns; write it in the format of {path}"
                self._result.warnings.append(Finding(other, None, message))
        text = document.rewritten(removed, self._pairs(self._unset()), self._owned)
        self._result.files[path] = text.encode(codec, "xmlcharrefreplace")

    def _follow(self, path: str, includers: Sequence[str]) -> None:
        if path not in self._seen:
            self._seen.add(path)
            document, codec = self._open(path)
            text = document.rewritten_as_part(self._judge(document, includers), self._owned)
            self._result.files[path] = text.encode(codec, "xmlcharrefreplace")

    def _open(self, path: str) -> tuple[Document, str]:
        # Two files with rules may include the same one. The second goes on from what the first has left.
        content = self._result.files.get(path, self._files[path])
        codec = self._format.encoding(content, path)
        text = _declared_text(content, codec, path) if codec else _plain_text(content, path)
        if path not in self._result.files:
            escape = self._format.escape(text) if OPENING in text else None
            text = fill(text, self._values, path, keep_lines=True, budget=self._budget, escape=escape)
        self._budget.parsed_bytes.spend(len(encode(text)), path)
        self._budget.parsed_lines.spend(line_at(text, len(text) - 1), path)
        return self._format(text, path, self._budget), codec or "utf-8"

    def _judge(self, document: Document, includers: Sequence[str]) -> list[Entry]:
        removed: list[Entry] = []
        for entry in document.entries:
            if removed and entry.start < removed[-1].end:
                continue
            if entry.includes:
                self._include(entry.setting, (*includers, document.path))
            elif self._is_owned(document.path, entry.setting):
                removed.append(entry)
            else:
                self._keep(document.path, entry.setting)
        return removed

    def _pairs(self, settings: Pairs) -> Pairs:
        return [
            (self._filled(key, key, keep_lines=True), self._filled(key, value, keep_lines=False))
            for key, value in settings
        ]


def _plain_text(content: bytes, path: str) -> str:
    if content.startswith(_WIDE_MARKS):
        raise ConfigError("it is UTF-16 or UTF-32, which the engine cannot read; save it as UTF-8", path, 1)
    if (nul := content.find(b"\0")) >= 0:
        cause = "it holds a NUL byte, so it is UTF-16 or not text at all; save it as UTF-8"
        raise ConfigError(cause, path, content.count(b"\n", 0, nul) + 1)
    # The engines would take a byte order mark for a part of the first key.
    return decode(content).lstrip("\ufeff")


def _declared_text(content: bytes, codec: str, path: str) -> str:
    try:
        return content.decode(codec)
    except UnicodeDecodeError as error:
        before = content[: error.start].decode(codec, "replace")
        cause = f"it is not valid {codec.upper()}; save it so, or declare the encoding that it has"
        raise ConfigError(cause, path, line_at(before, len(before))) from None


def _matching(pattern: str, paths: Iterable[str]) -> list[str]:
    """As glob(3): a wildcard matches bytes, and neither a slash nor a leading dot.

    On text, a range that spans much of Unicode would also take milliseconds to compile.
    """
    patterns = encode(pattern).split(b"/")

    def matches(parts: list[bytes]) -> bool:
        return len(patterns) == len(parts) and all(
            fnmatchcase(part, wanted) and (wanted.startswith(b".") or not part.startswith(b"."))
            for wanted, part in zip(patterns, parts, strict=True)
        )

    return sorted(path for path in paths if matches(encode(f"{CONFIG_FOLDER}/{path}").split(b"/")))
