"""my.cnf: options in groups, of which only the server's are settings. Keys are given in their plainest spelling."""

import re
from collections.abc import Iterator

from platform_agent.configini.errors import ConfigError
from platform_agent.configini.formats.base import Format, Setting

_BLANKS = " \t\r\n\v\f"
_LONGEST_LINE = 4094
_SERVER_GROUP = re.compile(r"(?i)mysqld(-\d+\.\d+)?|server")
_INCLUDE = re.compile(r"!\s*include(?P<folder>dir)?\s+(?P<path>.+)")
# A quote that is never closed hides every # after it.
_BEFORE_COMMENT = re.compile(r"""(?:[^#"']|"(?:\\.|[^"])*"?|'(?:\\.|[^'])*'?)*""")
_ESCAPE = re.compile(r"""\\([ntrbs"'\\])""")
_ESCAPED = {"n": "\n", "t": "\t", "r": "\r", "b": "\b", "s": " "}


def _split(text: str) -> list[str]:
    return re.findall(r"[^\n]*\n|[^\n]+", text)


def _settings(lines: list[str], path: str) -> Iterator[Setting]:
    group = None
    for index, line in enumerate(lines):
        content = line.strip(_BLANKS)
        if "\r" in content:
            raise ConfigError("a line ends with a bare carriage return; save the file with LF or CRLF", path, index + 1)
        if len(line.encode("utf-8", "surrogateescape")) > _LONGEST_LINE:
            raise ConfigError(f"MySQL would read this as two lines; keep it to {_LONGEST_LINE} bytes", path, index + 1)
        if not content or content[0] in "#;":
            continue
        if content[0] == "!":
            if include := _INCLUDE.fullmatch(content):
                yield Setting("!include", include["path"] + ("/*.cnf" if include["folder"] else ""), index, index)
        elif content[0] == "[":
            if "]" not in content:
                raise ConfigError("the group's name is not closed with ]", path, index + 1)
            group = content[1 : content.index("]")].rstrip(_BLANKS)
        elif group is None:
            raise ConfigError("this option is in no group; put [mysqld] on a line above it", path, index + 1)
        elif _SERVER_GROUP.fullmatch(group):
            yield _option(content, path, index)


def _option(content: str, path: str, index: int) -> Setting:
    kept = _BEFORE_COMMENT.match(content)
    assert kept is not None
    name, _, value = (part.strip(_BLANKS) for part in kept[0].partition("="))
    if not re.fullmatch(r"[!-~]+", name):
        cause = "an option is written as name = value, and its name holds only ASCII and no blank"
        raise ConfigError(f"{cause}; retype it, or begin the line with # if it is a comment", path, index + 1)
    key = name.lower().replace("-", "_").removeprefix("loose_")
    doubt = None
    if len(value) > 1 and value[0] == value[-1] and value[0] in "\"'":
        value = value[1:-1]
    elif kept.end() < len(content) and kept[0][-1] not in _BLANKS:
        doubt = f"in the value of {key}, # begins a comment; put the value in quotes to keep it"
    return Setting(key, _ESCAPE.sub(lambda escape: _ESCAPED.get(escape[1], escape[1]), value), index, index, doubt)


FORMAT = Format(_split, _settings, separator="=", ignore_case=True, include="!include", heading="[mysqld]")
