"""Flink's config.yaml. Flink joins the keys of nested maps with dots, so one setting has many spellings."""

import json
import re
from collections.abc import Iterator, Sequence

from platform_agent.configini.budget import MAX_KEY_LENGTH, Budget
from platform_agent.configini.errors import ConfigError
from platform_agent.configini.formats.base import Setting
from platform_agent.configini.formats.document import (
    DEFAULTS_TITLE,
    OVERRIDDEN,
    OWNED_TITLE,
    Document,
    Edit,
    Entry,
    Pairs,
)
from platform_agent.configini.formats.yaml_syntax import Pair, Reader, Value

_NOT_TEXT = re.compile(
    r"~|null|Null|NULL|true|True|TRUE|false|False|FALSE|0o[0-7]+|0x[0-9a-fA-F]+"
    r"|[-+]?(\.[0-9]++|[0-9]++(\.[0-9]*+)?)([eE][-+]?[0-9]+)?"
)
_FALSE_BLANK = re.compile("[\u00a0\u2000-\u200b\u202f\u3000\uff1a]")


class Yaml(Document):
    def _read(self, budget: Budget) -> Iterator[Entry]:
        self._reader = reader = Reader(self.text, self.path, budget)
        if not isinstance(reader.root, dict) and reader.start < reader.end:
            raise ConfigError("write key: value, with a blank after :", self.path, reader.line(reader.start) + 1)
        self._root = reader.root if isinstance(reader.root, dict) else {}
        lines: dict[str, int] = {}
        for key, pair in self._leaves(self._root, ""):
            first, last = reader.line(pair.start), reader.line(pair.end - 1)
            doubt = f"{key} is also set on line {lines[key] + 1}, and the later one counts" if key in lines else None
            lines[key] = first
            yield Entry(Setting(key, _shown(pair.value), first, last, doubt), pair.start, pair.end)

    def _leaves(self, pairs: dict[str, Pair], prefix: str) -> Iterator[tuple[str, Pair]]:
        for name, pair in pairs.items():
            if cause := _fault(prefix, name, pair):
                raise ConfigError(cause, self.path, self._reader.line(pair.start) + 1)
            if isinstance(pair.value, dict):
                yield from self._leaves(pair.value, f"{prefix}{name}.")
            else:
                yield prefix + name, pair

    def rewritten(self, removed: Sequence[Entry], defaults: Pairs, owned: Pairs) -> str:
        reader, gone = self._reader, {entry.start for entry in removed}
        dropped = list(_dropped(self._root, gone))
        starts = {pair.start for pair in dropped}
        taken = {name: pair for name, pair in self._root.items() if pair.start not in starts}
        used = {*taken, *(key for key, _ in (*defaults, *owned))}
        blocks = {
            title: [self._spelled(key, value, taken, used) for key, value in pairs]
            for title, pairs in ((DEFAULTS_TITLE, defaults), (OWNED_TITLE, owned))
            if pairs
        }
        edits = [edit for pair in dropped for edit in self._without(pair)]
        if self.text.startswith("{", reader.start):
            ours = "".join(f"{line}, " for lines in blocks.values() for line in lines)
            edits.append(Edit(reader.start + 1, reader.start + 1, ours))
        elif blocks:
            edits += self._appended(blocks, max((pair.end for pair in dropped), default=0))
        return self._edited(edits)

    def _without(self, pair: Pair) -> Iterator[Edit]:
        reader = self._reader
        if pair.in_braces:
            yield Edit(pair.start, pair.end, re.sub(r"[^\r\n]", " ", self.text[pair.start : pair.end]))
        else:
            for start in reader.lines[reader.line(pair.start) : reader.line(pair.end - 1) + 1]:
                yield Edit(start, start, f"# {OVERRIDDEN} ")

    def _appended(self, blocks: dict[str, list[str]], dropped_until: int) -> Iterator[Edit]:
        reader = self._reader
        indent = " " * reader.column(reader.start) if self._root else ""
        lines = [line for title, block in blocks.items() for line in (f"# {title}", *(indent + each for each in block))]
        # A blank line could become a part of a block scalar, and so could the break that ends its last line.
        position = reader.lines[reader.line(reader.end)]
        if reader.unended or self.text[position : reader.end].strip(" "):
            position, lines = reader.end, ["", *lines]
        if reader.unended and dropped_until < len(self.text):
            start, end = reader.unended
            yield Edit(start, end, self.text[start:end].strip("+-") + "-")
        yield Edit(position, position, "".join(line + self.newline for line in lines))

    def _spelled(self, key: str, value: str, taken: dict[str, Pair], used: set[str]) -> str:
        """Flat, unless the file has a map of that very name: `a.b: 1` cannot stand beside `a.b: {c: 2}`."""
        if key not in taken:
            return f"{_key(key)}: {json.dumps(value)}"
        for dot in re.finditer(r"\.", key):
            if (outer := key[: dot.start()]) not in used:
                used.add(outer)
                return f"{_key(outer)}: {{{_key(key[dot.end() :])}: {json.dumps(value)}}}"
        cause = f"Moorage sets {key}, so it cannot be a map too; write the keys below it in full, as {key}.name"
        raise ConfigError(cause, self.path, self._reader.line(taken[key].start) + 1)


def _fault(prefix: str, name: str, pair: Pair) -> str | None:
    if len(prefix) + len(name) > MAX_KEY_LENGTH:
        return f"with those above it, this key is longer than {MAX_KEY_LENGTH} characters"
    if stray := _FALSE_BLANK.search(name):
        return f"the key holds U+{ord(stray[0]):04X}, which only looks like a blank or a colon; retype it"
    if not pair.quoted and (name == "<<" or _NOT_TEXT.fullmatch(name)):
        return "YAML does not take this key for text; put it in quotes"
    if pair.value is None:
        return 'Flink refuses a key without a value; give it one, such as "", or remove it'
    return None


def _dropped(pairs: dict[str, Pair], gone: set[int]) -> Iterator[Pair]:
    """A map goes with the last of its keys, since Flink would refuse what is left of it."""
    for pair in pairs.values():
        if pair.start in gone:
            yield pair
        elif isinstance(pair.value, dict):
            inner = list(_dropped(pair.value, gone))
            emptied = inner and [each.start for each in inner] == [each.start for each in pair.value.values()]
            yield from [pair] if emptied else inner


def _key(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z][\w.-]*", key, re.ASCII) and not _NOT_TEXT.fullmatch(key) else json.dumps(key)


def _shown(value: Value) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_shown, value))}]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {_shown(pair.value)}" for key, pair in value.items()) + "}"
    return "null" if value is None else value
