"""What the XML formats share: a tree that knows each element's place in the text, and edits that keep its lines."""

import codecs
import re
from bisect import bisect
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import ClassVar, NoReturn
from xml.parsers import expat

from platform_agent.configini.budget import MAX_KEY_LENGTH, MAX_NESTING, Budget
from platform_agent.configini.errors import ConfigError
from platform_agent.configini.formats.document import OVERRIDDEN, Document, Edit, Entry, line_at
from platform_agent.configini.placeholders import FILTERS, Escape

_DECLARATION = re.compile(r"""\ufeff?<\?xml\s[^>]{0,200}?encoding\s*=\s*["']([\w.-]{1,40})["']""", re.ASCII)
_MARKS = {codecs.BOM_UTF8: "utf-8", codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
_FORBIDDEN = re.compile(r"[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_LITERAL = re.compile(r"<!--.*?(?:-->|\Z)|<!\[CDATA\[.*?(?:]]>|\Z)", re.DOTALL)
_TAG = re.compile(r"""<(?P<name>[^ \t\r\n/>]*)(?:[^>"']|"[^"]*"|'[^']*')*+>""")
_ADVICE = {
    expat.errors.XML_ERROR_INVALID_TOKEN: "write & as &amp; and < as &lt;, and keep -- out of comments",
    expat.errors.XML_ERROR_UNDEFINED_ENTITY: "write & as &amp;",
    expat.errors.XML_ERROR_MISPLACED_XML_PI: "nothing may come before <?xml, not even a blank line",
    expat.errors.XML_ERROR_NO_ELEMENTS: "the root element is missing, or not closed",
    expat.errors.XML_ERROR_UNBOUND_PREFIX: "declare it with xmlns",
}


@dataclass(slots=True, eq=False)
class Element:
    name: str
    attributes: dict[str, str]
    """Names are without their namespace."""
    start: int
    inside: int
    """Just after its start tag."""
    first: int
    last: int = 0
    """The indexes of the lines that it spans."""
    closing: int | None = None
    """Where its end tag begins. None for `<name/>`."""
    end: int = 0
    pieces: list[str] = field(default_factory=list)
    children: list["Element"] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "".join(self.pieces)

    def descendants(self) -> Iterator["Element"]:
        waiting = self.children[::-1]
        while waiting:
            yield (element := waiting.pop())
            waiting += reversed(element.children)


class Markup(Document):
    roots: ClassVar[tuple[str, ...]]
    encodings: ClassVar[str]
    """An expression for those that the engine reads, besides UTF-16."""

    def __init__(self, text: str, path: str, budget: Budget) -> None:
        self.root = _Reader(text, path, budget).read()
        if self.root.name not in self.roots:
            wanted = " or ".join(f"<{name}>" for name in self.roots)
            raise ConfigError(f"the root element must be {wanted}", path, self.root.first + 1)
        super().__init__(text, path, budget)

    @classmethod
    def encoding(cls, content: bytes, path: str) -> str:
        marked = next((codec for mark, codec in _MARKS.items() if content.startswith(mark)), None)
        declaration = _DECLARATION.match(content[:1000].decode(marked or "utf-8", "replace"))
        declared = declaration[1].lower() if declaration else None
        if marked in ("utf-16-le", "utf-16-be"):
            if declared and not declared.startswith("utf-16"):
                raise ConfigError(f"it is UTF-16, and declares {declared}; save it as UTF-8", path, 1)
        elif declared and not re.fullmatch(cls.encodings, declared):
            cause = f'the engine cannot read it as {declared}; save it as UTF-8, and declare encoding="UTF-8"'
            raise ConfigError(cause, path, 1)
        return marked or declared or "utf-8"

    @classmethod
    def escape(cls, text: str) -> Escape:
        bounds = [position for literal in _LITERAL.finditer(text) for position in literal.span()]

        def escape(value: str, position: int) -> str:
            index, escaped = bisect(bounds, position), FILTERS["xml"](value)
            if index % 2 == 0:
                return escaped
            in_comment = text.startswith("<!--", bounds[index - 1])
            return escaped.replace("-", "&#45;") if in_comment else f"]]>{escaped}<![CDATA["

        return escape

    def _escaped(self, key: str, text: str) -> str:
        if _FORBIDDEN.search(text):
            raise ConfigError(f"{key} cannot be set: its value holds a character that XML does not allow", self.path)
        return FILTERS["xml"](text).encode("ascii", "xmlcharrefreplace").decode()

    def _commented(self, entries: Sequence[Entry]) -> Iterator[Edit]:
        for entry in entries:
            # A comment cannot hold two hyphens in a row.
            content = re.sub(r"-(?=-)", "- ", self.text[entry.start : entry.end])
            yield Edit(entry.start, entry.end, f"<!-- {OVERRIDDEN} {content} -->")

    def _inserted(self, parent: Element, first: Sequence[str], last: Sequence[str]) -> Iterator[Edit]:
        """Only the root's end has no setting after it, so only there can ours have lines of their own."""
        head, tail = "".join(first), "".join(last)
        if last and parent is self.root:
            tail = "".join(f"{self.newline}  {each}" for each in last) + self.newline
        if parent.closing is not None:
            yield from (Edit(parent.inside, parent.inside, head), Edit(parent.closing, parent.closing, tail))
        elif head or tail:
            yield Edit(parent.end - len("/>"), parent.end, f">{head}{tail}</{_tag(self.text, parent.start)['name']}>")


class _Reader:
    def __init__(self, text: str, path: str, budget: Budget) -> None:
        if forbidden := _FORBIDDEN.search(text):
            cause = "it holds a control character, which XML does not allow; remove it, or save the file as UTF-8"
            raise ConfigError(cause, path, line_at(text, forbidden.start()))
        self._text, self._bytes, self._path, self._budget = text, text.encode(), path, budget
        self._byte = self._character = 0
        self._open = [Element("", {}, 0, 0, 0)]
        self._parser = parser = expat.ParserCreate("utf-8", namespace_separator=" ")
        parser.buffer_text = True
        parser.StartDoctypeDeclHandler = self._doctype
        parser.StartNamespaceDeclHandler = self._namespace
        parser.StartElementHandler = self._start
        parser.EndElementHandler = self._end
        parser.CharacterDataHandler = lambda text: self._open[-1].pieces.append(text)

    def read(self) -> Element:
        try:
            self._parser.Parse(self._bytes, True)
        except expat.ExpatError as error:
            cause = expat.errors.messages[error.code]
            advice = f"; {_ADVICE[cause]}" if cause in _ADVICE else ""
            raise ConfigError(f"it is not valid XML: {cause}{advice}", self._path, error.lineno) from None
        return self._open[0].children[0]

    def _doctype(self, _name: str, system: str | None, _public: str | None, declarations: int) -> None:
        if system is not None or declarations:
            self._refuse("a DOCTYPE that declares entities or names another file is not supported; write them out")

    def _namespace(self, _prefix: str | None, uri: str | None) -> None:
        # The parser copies it into every name that uses it.
        if len(uri or "") > MAX_KEY_LENGTH:
            self._refuse(f"a namespace has at most {MAX_KEY_LENGTH} characters")

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        line, start = self._parser.CurrentLineNumber, self._position()
        self._budget.nodes.spend(1 + len(attributes), self._path, line)
        if len(self._open) > MAX_NESTING:
            self._refuse(f"elements are nested more than {MAX_NESTING} deep")
        local = {key.rpartition(" ")[2]: value for key, value in attributes.items()}
        element = Element(name.rpartition(" ")[2], local, start, _tag(self._text, start).end(), line - 1)
        self._open[-1].children.append(element)
        self._open.append(element)

    def _end(self, _name: str) -> None:
        element = self._open.pop()
        element.last, element.end = self._parser.CurrentLineNumber - 1, element.inside
        if not self._text.endswith("/>", 0, element.inside):
            element.closing = self._position()
            element.end = self._text.index(">", element.closing) + 1

    def _position(self) -> int:
        """The parser counts bytes."""
        byte = self._parser.CurrentByteIndex
        self._character += len(self._bytes[self._byte : byte].decode())
        self._byte = byte
        return self._character

    def _refuse(self, cause: str) -> NoReturn:
        raise ConfigError(cause, self._path, self._parser.CurrentLineNumber)


def _tag(text: str, position: int) -> re.Match[str]:
    tag = _TAG.match(text, position)
    assert tag is not None
    return tag
