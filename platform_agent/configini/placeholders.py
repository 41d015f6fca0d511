"""`@@{name}` and `@@{name|filter}`: one pass and no logic. A value is never searched for further placeholders."""

import json
import re
from collections.abc import Callable, Mapping

from platform_agent.configini.budget import Budget
from platform_agent.configini.errors import ConfigError

OPENING = "@@{"
_PLACEHOLDER = re.compile(r"@@\{(?:(?P<inside>[^{}\r\n]{0,400})\})?")
_LINE_BREAK = re.compile(r"\r\n|\r|\n")
_ESCAPES = {"\n": r"\n", "\r": r"\r", "\t": r"\t"}


def _xml(value: str) -> str:
    return re.sub(r"""[&<>"'\t\r\n]""", lambda found: f"&#{ord(found[0])};", value)


def _quote(value: str) -> str:
    def escape(found: re.Match[str]) -> str:
        character = found[0]
        return _ESCAPES.get(character) or (f"\\{character}" if character.isprintable() else f"\\x{ord(character):02x}")

    return '"' + re.sub(r'[\\"$`\x00-\x1f\x7f]', escape, value) + '"'


def _properties(value: str) -> str:
    """ASCII only, since Java reads some properties files as Latin-1 and others as UTF-8."""

    def escape(found: re.Match[str]) -> str:
        character = found[0]
        if " " <= character <= "~":
            return f"\\{character}"
        units = character.encode("utf-16-be", "surrogatepass")
        return _ESCAPES.get(character) or "\\u" + units.hex(" ", 2).replace(" ", "\\u")

    return re.sub(r"[\\ =:#!]|[^ -~]", escape, value)


FILTERS: dict[str, Callable[[str], str]] = {"xml": _xml, "json": json.dumps, "quote": _quote, "properties": _properties}


Escape = Callable[[str, int], str]
"""From a value and the position of its placeholder. It stands in where that names no filter."""


def fill(
    text: str,
    values: Mapping[str, str],
    path: str,
    *,
    keep_lines: bool,
    budget: Budget | None = None,
    escape: Escape | None = None,
) -> str:
    """With `keep_lines`, a value that would begin a line of its own, and so could add a setting, is refused."""
    budget = budget or Budget()
    budget.placeholders.spend(text.count(OPENING), path)

    def replace(found: re.Match[str]) -> str:
        try:
            plain = (lambda value: escape(value, found.start())) if escape else str
            value = _expand(found["inside"], values, keep_lines, plain)
            budget.filled.spend(len(value))
        except ConfigError as error:
            line = len(_LINE_BREAK.findall(text, 0, found.start())) + 1
            raise type(error)(error.cause, path, line) from None
        return value

    return _PLACEHOLDER.sub(replace, text)


def _parts(inside: str) -> tuple[str, str | None]:
    name, bar, filter_name = inside.partition("|")
    return name.strip(" "), filter_name.strip(" ") if bar else None


def _expand(inside: str | None, values: Mapping[str, str], keep_lines: bool, plain: Callable[[str], str]) -> str:
    if inside is None:
        raise ConfigError("@@{ is not closed on its line; write @@{} for a literal @@{")
    if not inside:
        return OPENING
    name, filter_name = _parts(inside)
    if name not in values:
        raise ConfigError(f"there is no placeholder {name!r}; {_advice(name, values)}")
    if filter_name is not None and filter_name not in FILTERS:
        raise ConfigError(f"there is no filter {filter_name!r}; choose {', '.join(FILTERS)}")
    value = (plain if filter_name is None else FILTERS[filter_name])(values[name])
    if keep_lines and _LINE_BREAK.search(value):
        raise ConfigError(f"the value of {name} holds a line break; remove it, or add a filter that escapes it")
    return value


def _advice(name: str, values: Mapping[str, str]) -> str:
    if name.startswith("secret.") and name.count(".") > 1:
        return "a Secret must be listed in spec.config.secrets, and must have that key"
    related = [known for known in values if known.partition(".")[0] == name.partition(".")[0]]
    return f"choose {', '.join(sorted(related or values))}"
