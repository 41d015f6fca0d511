"""Hadoop's *-site.xml, as its `Configuration` reads it: the last of a name counts, unless an earlier one is final."""

import glob
import posixpath
import re
from collections.abc import Iterator, Sequence

from platform_agent.configini.budget import Budget
from platform_agent.configini.errors import ConfigError
from platform_agent.configini.formats.base import Setting
from platform_agent.configini.formats.document import DEFAULTS_TITLE, OWNED_TITLE, Entry, Pairs
from platform_agent.configini.formats.markup import Element, Markup

_FOLDER = "/config"
_BLANKS = " \t\r\n"


class Hadoop(Markup):
    roots = ("configuration",)
    encodings = r"utf-?8|(us-)?ascii|latin1|iso-8859-([1-9]|1[35])|(windows-|cp)125[0-8]|koi8-r"
    encodings += r"|gb(k|2312|18030)|big5|shift_jis|euc-(jp|kr)"

    def _read(self, budget: Budget) -> Iterator[Entry]:
        self._finals: set[int] = set()
        for element in self.root.descendants():
            if element.name == "property":
                yield Entry(self._setting(element), element.start, element.end)
            elif element.name == "include" and "href" in element.attributes:
                setting = Setting("xi:include", self._target(element.attributes["href"]), element.first, element.last)
                yield Entry(setting, element.start, element.end, includes=True)

    def _setting(self, element: Element) -> Setting:
        fields, given = dict(element.attributes), set()
        doubt = None
        for part in element.descendants():
            if part.name in ("property", "include"):
                cause = f"<{part.name}> is inside a <property>; close that one first"
                raise ConfigError(cause, self.path, part.first + 1)
            if part.name not in ("name", "value", "final"):
                continue
            if part.children:
                cause = f"Hadoop would drop the tags inside <{part.name}>; write < as &lt;"
                raise ConfigError(cause, self.path, part.first + 1)
            if part.name in given:
                doubt = f"this property has more than one <{part.name}>, and Hadoop reads only the last"
            given.add(part.name)
            if text := part.text:
                fields[part.name] = text.strip(_BLANKS) if part.name == "name" else text
        key = fields.get("name", "")
        if not key:
            doubt = "this property has no <name>, so Hadoop skips it"
        elif re.search(r"[\s\u200b\ufeff]", key):
            doubt = f"the name {key} holds a blank, which Hadoop takes for a part of it"
        if fields.get("final") == "true":
            self._finals.add(element.start)
        return Setting(key, fields.get("value", ""), element.first, element.last, doubt)

    def _target(self, href: str) -> str:
        """A relative one is looked for on the class path, where the cluster's files are."""
        href = re.sub(r"^file:(//(?=/))?", "", href)
        return glob.escape(href if "://" in href else posixpath.join(_FOLDER, href))

    def rewritten(self, removed: Sequence[Entry], defaults: Pairs, owned: Pairs) -> str:
        """Hadoop knows old names for many keys, and an include may set any, so order decides what we cannot see.

        Defaults come first, and give way. Owned keys are final, and come first if another final one could precede them.
        """
        first = self._properties(DEFAULTS_TITLE, defaults, "")
        last = self._properties(OWNED_TITLE, owned, "<final>true</final>")
        if self._finals - {entry.start for entry in removed} or any(entry.includes for entry in self.entries):
            first, last = first + last, []
        return self._edited([*self._commented(removed), *self._inserted(self.root, first, last)])

    def _properties(self, title: str, pairs: Pairs, more: str) -> list[str]:
        lines = [f"<!-- {title} -->"] if pairs else []
        for key, value in pairs:
            # Hadoop skips an empty element, and takes an empty attribute.
            opening = "<property>" if value else '<property value="">'
            name, text = self._escaped(key, key), self._escaped(key, value)
            lines.append(f"{opening}<name>{name}</name><value>{text}</value>{more}</property>")
        return lines
