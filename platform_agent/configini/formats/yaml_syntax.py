"""Reads one YAML document, and keeps the place of each key. Anchors, aliases, tags and complex keys are refused."""

import re
import sys
from bisect import bisect
from typing import NamedTuple, NoReturn, TypeAlias

from platform_agent.configini.budget import MAX_KEY_LENGTH, MAX_NESTING, Budget
from platform_agent.configini.errors import ConfigError
from platform_agent.configini.formats.document import LINE_BREAK

Value: TypeAlias = "str | list[Value] | dict[str, Pair] | None"


class Pair(NamedTuple):
    value: Value
    start: int
    end: int
    """Between braces, after the comma that follows it."""
    in_braces: bool
    quoted: bool
    """Whether the key is."""


_THEN_BLANK = r"(?![^ \t\r\n])"
_FIRST = r"""(?:[^-?:,\[\]{}#&*!|>'"%@` \t\r\n]|[-?:](?=[^ \t\r\n]))"""
_WORDS = r"(?:[^: \t\r\n]|:(?=[^ \t\r\n])|[ \t]++(?=[^#:\r\n]|:[^ \t\r\n]))++"
_FLOW_WORDS = r"(?:[^: \t\r\n,\[\]{}]|:(?=[^ \t\r\n,\[\]{}])|[ \t]++(?=[^#:\r\n,\[\]{}]|:[^ \t\r\n,\[\]{}]))++"
_QUOTED = re.compile(r""""(?:[^"\\]|\\.)*+"|'(?:[^']|'')*+'""", re.DOTALL)
_PLAIN = {False: re.compile(rf"(?={_FIRST}){_WORDS}"), True: re.compile(rf"(?![?:])(?={_FIRST}){_FLOW_WORDS}")}
_CONTINUED = {
    in_flow: re.compile(rf"(?P<gap>[ \t]*+[\r\n][ \r\n]*+)(?![#\t])(?P<words>{words})")
    for in_flow, words in ((False, _WORDS), (True, _FLOW_WORDS))
}
_KEY = re.compile(
    rf"(?:(?P<quoted>{_QUOTED.pattern}) *+|(?P<plain>{_PLAIN[False].pattern})[ \t]*+):{_THEN_BLANK}", re.S
)
_DASH = re.compile(rf"-{_THEN_BLANK}")
_MARKER = re.compile(rf"(?<![^\r\n])(?:---|\.\.\.){_THEN_BLANK}")
_DIRECTIVE = re.compile(rf"(?<![^\r\n])%YAML +1\.[12]{_THEN_BLANK}")
_NOTHING = re.compile(r"(?:[ \r\n]++|#[^\r\n]*+)*+")
_TRAILING = re.compile(r"[ \t]*+")
_HEADER = re.compile(r"[|>](?P<signs>[-+][1-9]?|[1-9][-+]?|)(?: ++(?:#[^\r\n]*+)?)?(?:\r\n|\r|\n|\Z)")
_LINE = re.compile(r"(?P<indent> *+)(?P<rest>[^\r\n]*+)(?P<ending>\r\n|\r|\n|\Z)")
_NULL = ("~", "null", "Null", "NULL")
# U+0085, U+2028 and U+2029 end a line for some parsers and not for others.
_FORBIDDEN = re.compile(r"[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff]")
_IN_SINGLE = re.compile(r"''|[ \t\r\n]+")
_IN_DOUBLE = re.compile(r"(?s)\\(?:x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|[\r\n][ \t\r\n]*|.)|[ \t\r\n]+")
_ESCAPED = dict(zip('0abt\tnvfre "/\\N_LP', '\0\a\b\t\t\n\v\f\r\x1b "/\\\x85\xa0\u2028\u2029', strict=True))
_QUOTE_IT = "put text that begins so in quotes, or give its placeholder the filter |json"
_UNEXPECTED = {
    "&": f"anchors are not supported; write the value out, or {_QUOTE_IT}",
    "*": f"aliases are not supported; write the value out, or {_QUOTE_IT}",
    "!": f"tags are not supported; remove it, or {_QUOTE_IT}",
    "?": f"keys that begin with ? are not supported; {_QUOTE_IT}",
    '"': "this quote is not closed",
    "'": "this quote is not closed",
    "": "the file ends before a bracket is closed",
}


class Reader:
    def __init__(self, text: str, path: str, budget: Budget) -> None:
        self._text, self._path, self._budget = text, path, budget
        self._at = 0
        self._end = 0
        """Of the last token."""
        self.lines = [0, *(found.end() for found in LINE_BREAK.finditer(text))]
        """Where each begins."""
        self.unended: tuple[int, int] | None = None
        """The signs of a block scalar whose last line ends the file, and would grow by a line break after it."""
        if forbidden := _FORBIDDEN.search(text):
            self._at = forbidden.start()
            self._refuse("it holds an invisible character, or a byte that is not UTF-8; save it as plain UTF-8")
        self._open()
        self.start = self._at
        self.root = self._node(-1, 0, after_key=True)
        self._skip()
        self.end = self._at
        """Of the document, with the comments that follow it."""
        self._close()

    def line(self, position: int) -> int:
        return bisect(self.lines, position) - 1

    def column(self, position: int) -> int:
        return position - self.lines[self.line(position)]

    def _open(self) -> None:
        self._skip()
        directive = self._take(_DIRECTIVE)
        self._skip()
        if self._text.startswith("---", self._at) and self._take(_MARKER):
            self._skip()
        elif directive or self._text.startswith("...", self._at):
            self._refuse("the document must begin with --- here")

    def _close(self) -> None:
        while self._text.startswith("...", self._at) and self._take(_MARKER):
            self._skip()
        if self._at < len(self._text):
            second = self._at > self.end or _MARKER.match(self._text, self._at)
            self._refuse("the file may hold only one document" if second else "this is not in line with the keys above")

    def _node(self, parent: int, depth: int, *, after_key: bool) -> Value:
        """What follows a colon or a dash in column `parent`."""
        self._skip()
        column, fresh, dash = self.column(self._at), self._begins_line(), _DASH.match(self._text, self._at)
        if self._is_over() or (fresh and column <= parent and not (column == parent and dash and after_key)):
            return None
        self._count(depth)
        if dash or _KEY.match(self._text, self._at):
            if after_key and not fresh:
                self._refuse("a value that holds ': ' or begins with '- ' must be in quotes")
            return self._sequence(column, depth) if dash else self._map(column, depth)
        if self._text[self._at] in "|>":
            return self._block_scalar(max(parent, 0))
        return self._inline(parent, depth, in_flow=False)

    def _map(self, column: int, depth: int) -> dict[str, Pair]:
        pairs: dict[str, Pair] = {}
        while True:
            start, found = self._at, _KEY.match(self._text, self._at)
            if found is None:
                special = self._text[start] in "&*!?"
                self._refuse(_UNEXPECTED[self._text[start]] if special else "write key: value, with a blank after :")
            key = found["plain"] or self._unquoted(found["quoted"])
            self._check_key(key, start, found.end(), pairs)
            self._at = self._end = found.end()
            value = self._node(column, depth + 1, after_key=True)
            pairs[key] = Pair(value, start, self._end, in_braces=False, quoted=not found["plain"])
            if not self._goes_on(column):
                return pairs

    def _sequence(self, column: int, depth: int) -> list[Value]:
        items = []
        while self._take(_DASH):
            items.append(self._node(column, depth + 1, after_key=False))
            if not self._goes_on(column):
                break
        return items

    def _goes_on(self, column: int) -> bool:
        self._skip()
        if self._is_over():
            return False
        if not self._begins_line():
            self._refuse("the value has ended before this; check the indentation, or put all of the value in quotes")
        if self.column(self._at) > column:
            self._refuse("this is not in line with the keys above")
        return self.column(self._at) == column

    def _inline(self, parent: int, depth: int, *, in_flow: bool) -> Value:
        if self._text.startswith(("[", "{"), self._at):
            return self._flow(depth)
        quoted = self._text.startswith(("'", '"'), self._at)
        text = self._scalar(parent, in_flow=in_flow)
        return None if text in _NULL and not quoted else text

    def _flow(self, depth: int) -> Value:
        closing = "]" if self._text[self._at] == "[" else "}"
        items: list[Value] = []
        pairs: dict[str, Pair] = {}
        self._sign(self._text[self._at])
        while not self._sign(closing):
            self._count(depth + 1)
            start = self._at
            if closing == "]" and self._text.startswith(("[", "{"), start):
                items.append(self._flow(depth + 1))
                self._comma(closing)
                continue
            quoted, key, value = self._text.startswith(("'", '"'), start), self._scalar(-1, in_flow=True), None
            if keyed := self._sign(":"):
                self._check_key(key, start, self._end, pairs)
                self._skip()
                if not self._text.startswith((",", closing), self._at):
                    value = self._inline(-1, depth + 1, in_flow=True)
            self._comma(closing)
            pair = Pair(value, start, self._end, in_braces=True, quoted=quoted)
            if closing == "]":
                items.append({key: pair} if keyed else key)
            elif keyed:
                pairs[key] = pair
            else:
                self._refuse("between braces, write key: value, with a blank after :")
        return items if closing == "]" else pairs

    def _comma(self, closing: str) -> None:
        if not self._sign(",") and not self._text.startswith(closing, self._at):
            self._refuse(f"a comma or {closing} must come here")

    def _scalar(self, parent: int, *, in_flow: bool) -> str:
        if quoted := _QUOTED.match(self._text, self._at):
            text = self._unquoted(quoted[0])
            self._at = self._end = quoted.end()
            return text
        found = None if self._is_over() else self._take(_PLAIN[in_flow])
        if found is None:
            self._refuse(_UNEXPECTED.get(self._text[self._at : self._at + 1], f"no value can begin here; {_QUOTE_IT}"))
        pieces = [found[0]]
        while more := _CONTINUED[in_flow].match(self._text, self._at):
            if self.column(more.start("words")) <= parent or _MARKER.match(self._text, more.start("words")):
                break
            pieces += [_folded(more["gap"]), more["words"]]
            self._at = self._end = more.end()
        self._take(_TRAILING)
        return "".join(pieces)

    def _unquoted(self, source: str) -> str:
        def resolve(found: re.Match[str]) -> str:
            if found[0] == "''":
                return "'"
            if found[0][0] != "\\":
                return _folded(found[0])
            escape = found[0][1:]
            if escape[0] in "\r\n":
                return "\n" * (len(LINE_BREAK.findall(escape)) - 1)
            if len(escape) > 1 and int(escape[1:], 16) <= sys.maxunicode:
                return chr(int(escape[1:], 16))
            return _ESCAPED.get(escape) or self._refuse(r"this is no escape; write \\ for a backslash")

        if _MARKER.search(source):
            self._refuse("this quote is not closed before the document ends")
        return (_IN_DOUBLE if source[0] == '"' else _IN_SINGLE).sub(resolve, source[1:-1])

    def _block_scalar(self, parent: int) -> str:
        header = self._take(_HEADER) or self._refuse(f"the text of a block begins on the next line; or {_QUOTE_IT}")
        digit = header["signs"].strip("+-")
        indent = parent + int(digit) if digit else self._indent(parent + 1)
        lines = []
        for line in _LINE.finditer(self._text, self._at):
            content = (line["indent"] + line["rest"])[indent:]
            if (line["rest"] and len(line["indent"]) < indent) or not (content or line["ending"]):
                break
            lines.append(content + ("\n" if line["ending"] else ""))
            self._at = self._end = line.end()
            if not line["ending"]:
                self.unended = header.span("signs")
        text = "".join(lines)
        body = text.rstrip("\n")
        ending = text[len(body) :]
        if header[0][0] == ">":
            body = re.sub(r"(?m)^([^ \t\n].*+)\n(\n*+)(?=[^ \t])", lambda found: found[1] + (found[2] or " "), body)
        if "+" in header["signs"]:
            return body + ending
        return body + ending[:1] if body and "-" not in header["signs"] else body

    def _indent(self, least: int) -> int:
        for line in _LINE.finditer(self._text, self._at):
            least = max(least, len(line["indent"]))
            if line["rest"]:
                break
        return least

    def _check_key(self, key: str, start: int, end: int, earlier: dict[str, Pair]) -> None:
        if end - start > MAX_KEY_LENGTH or self.line(start) != self.line(end - 1):
            self._refuse(f"a key and its colon must be on one line, within {MAX_KEY_LENGTH} characters")
        if key in earlier:
            self._refuse(f"this key is also on line {self.line(earlier[key].start) + 1}; keep one, or merge the two")

    def _count(self, depth: int) -> None:
        self._budget.nodes.spend(1, self._path, self.line(self._at) + 1)
        if depth > MAX_NESTING:
            self._refuse(f"values are nested more than {MAX_NESTING} deep")

    def _skip(self) -> None:
        nothing = _NOTHING.match(self._text, self._at)
        assert nothing is not None
        self._at = nothing.end()
        if self._text.startswith("\t", self._at):
            self._refuse("YAML allows no tab here; use spaces")

    def _take(self, token: re.Pattern[str]) -> re.Match[str] | None:
        if found := token.match(self._text, self._at):
            self._at = self._end = found.end()
        return found

    def _sign(self, sign: str) -> bool:
        self._skip()
        if found := self._text.startswith(sign, self._at):
            self._at = self._end = self._at + 1
        return found

    def _begins_line(self) -> bool:
        return self.line(self._end - 1) < self.line(self._at)

    def _is_over(self) -> bool:
        return self._at == len(self._text) or bool(_MARKER.match(self._text, self._at))

    def _refuse(self, cause: str) -> NoReturn:
        raise ConfigError(cause, self._path, self.line(self._at) + 1)


def _folded(blanks: str) -> str:
    breaks = len(LINE_BREAK.findall(blanks))
    return blanks if breaks == 0 else "\n" * (breaks - 1) or " "
