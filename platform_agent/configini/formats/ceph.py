"""ceph.conf: options in sections, with blanks, hyphens and underscores alike in their names."""

import re
from collections.abc import Iterator

from platform_agent.configini.errors import ConfigError
from platform_agent.configini.formats.base import Format, Setting

_BEFORE_COMMENT = re.compile(r"(?:\\.|[^#;])*")
_QUOTED = re.compile(r"""(["'])(?:\\.|(?!\1)[^\\])*\1""")


def _split(text: str) -> list[str]:
    return re.findall(r"[^\n]*\n|[^\n]+", text)


def _settings(lines: list[str], path: str) -> Iterator[Setting]:
    """A setting counts whatever its section, since a daemon's own section goes before `global`."""
    in_section, index = False, 0
    while index < len(lines):
        first, content = index, lines[index].strip()
        while content.endswith("\\") and index + 1 < len(lines):
            index += 1
            content = content[:-1] + lines[index].strip()
        if content.startswith("["):
            if "]" not in content:
                raise ConfigError("the section's name is not closed with ]", path, first + 1)
            in_section = True
        elif content and content[0] not in "#;":
            if not in_section:
                raise ConfigError("this option is in no section; put [global] on a line above it", path, first + 1)
            yield _option(content, path, first, index)
        index += 1


def _option(content: str, path: str, first: int, last: int) -> Setting:
    name, equals, value = (part.strip() for part in content.partition("="))
    if not equals or not name:
        raise ConfigError("an option is written as name = value; begin a comment with # or ;", path, first + 1)
    quoted, plain = _QUOTED.match(value), _BEFORE_COMMENT.match(value)
    assert plain is not None
    value = quoted[0][1:-1] if quoted else plain[0].strip()
    return Setting(re.sub(r"[\s_-]+", "_", name), re.sub(r"\\(.)", r"\1", value), first, last)


FORMAT = Format(_split, _settings, separator=" = ", heading="[global]")
