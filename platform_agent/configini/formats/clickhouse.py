"""ClickHouse's XML. A key is the path of an element below the root; of elements with one name, the first is read."""

import posixpath
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from platform_agent.configini.budget import MAX_KEY_LENGTH, Budget
from platform_agent.configini.errors import ConfigError
from platform_agent.configini.formats.base import Setting
from platform_agent.configini.formats.document import Edit, Entry, Pairs
from platform_agent.configini.formats.markup import Element, Markup

_ELSEWHERE = ("incl", "from_zk", "from_env", "remove")
"""With one of these attributes, an element's content is not what the file has in it."""
_IS_XML = {".xml": True, ".conf": True, ".yaml": False, ".yml": False}


class ClickHouse(Markup):
    roots = ("clickhouse", "yandex")
    encodings = r"utf-?8|(us-)?ascii|iso-8859-1"

    @classmethod
    def merged(cls, path: str, paths: Iterable[str]) -> dict[str, bool]:
        folders = (f"{posixpath.splitext(path)[0]}.d", posixpath.join(posixpath.dirname(path), "conf.d"))
        return {
            each: _IS_XML[extension]
            for each in sorted(paths)
            if posixpath.dirname(each) in folders
            and not posixpath.basename(each).startswith(".")
            and (extension := posixpath.splitext(each)[1].lower()) in _IS_XML
        }

    def _read(self, budget: Budget) -> Iterator[Entry]:
        return self._below(self.root, "")

    def _below(self, parent: Element, prefix: str) -> Iterator[Entry]:
        for element in parent.children:
            key = prefix + element.name
            if len(key) > MAX_KEY_LENGTH:
                cause = f"this element's path is longer than {MAX_KEY_LENGTH} characters"
                raise ConfigError(cause, self.path, element.first + 1)
            doubt = "Moorage cannot see what this includes, nor remove the keys that it owns there"
            text = element.text.strip() if element.children else element.text
            setting = Setting(key, text, element.first, element.last, doubt if element.name == "include" else None)
            yield Entry(setting, element.start, element.end)
            yield from self._below(element, f"{key}/")

    def rewritten(self, removed: Sequence[Entry], defaults: Pairs, owned: Pairs) -> str:
        gone = {entry.start for entry in removed}
        defaults = [(key, value) for key, value in defaults if not any(map(_elsewhere, self._parents(key, gone)))]
        return self._edited([*self._commented(removed), *self._setting([*defaults, *owned], gone)])

    def rewritten_as_part(self, removed: Sequence[Entry], owned: Pairs) -> str:
        """An element that replaces the main file's would take our keys with it, so it gets them too."""
        gone = {entry.start for entry in removed}
        lost = [
            (key, value)
            for key, value in owned
            if any("replace" in parent.attributes or _elsewhere(parent) for parent in self._parents(key, gone))
        ]
        return self._edited([*self._commented(removed), *self._setting(lost, gone)])

    def _parents(self, key: str, gone: set[int]) -> list[Element]:
        """Those of the key's parents that the file has, from the outside in."""
        parents = [self.root]
        for name in key.split("/")[:-1]:
            found = next((each for each in parents[-1].children if each.name == name and each.start not in gone), None)
            if found is None:
                break
            parents.append(found)
        return parents[1:]

    def _setting(self, pairs: Pairs, gone: set[int]) -> Iterator[Edit]:
        missing: dict[Element, list[tuple[str, str]]] = defaultdict(list)
        for key, value in pairs:
            parents = self._parents(key, gone)
            for parent in parents:
                if attribute := _elsewhere(parent):
                    cause = f"Moorage sets {key}, so <{parent.name}> cannot have {attribute}; write its content here"
                    raise ConfigError(cause, self.path, parent.first + 1)
            rest = key.split("/", len(parents))[-1]
            missing[parents[-1] if parents else self.root].append((rest, self._escaped(key, value)))
        for parent, inner in missing.items():
            if any(child.name == "include" for child in parent.children):
                yield from self._inserted(parent, _elements(inner), ())
            else:
                yield from self._inserted(parent, (), _elements(inner))


def _elsewhere(element: Element) -> str | None:
    return next((name for name in _ELSEWHERE if name in element.attributes), None)


def _elements(pairs: Pairs) -> list[str]:
    """Keys with a parent in common share one element for it."""
    leaves = [(key, text) for key, text in pairs if "/" not in key]
    groups: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for key, text in pairs:
        name, slash, rest = key.partition("/")
        if slash:
            groups[name].append((rest, text))
    nested = [(name, "".join(_elements(inner))) for name, inner in groups.items()]
    return [f"<{name}>{content}</{name}>" for name, content in (*leaves, *nested)]
