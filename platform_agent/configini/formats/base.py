"""What is known of a format."""

from collections.abc import Callable, Iterator
from typing import NamedTuple


class Setting(NamedTuple):
    key: str
    value: str
    """Both as the engine understands them, with quotes and escapes resolved."""
    first: int
    last: int
    """The indexes of the lines that it spans."""
    doubt: str | None = None
    """Why the engine may read it otherwise than its author meant."""


class Format(NamedTuple):
    split: Callable[[str], list[str]]
    """Into the lines that the engine counts, each with its ending."""
    settings: Callable[[list[str], str], Iterator[Setting]]
    """From those lines and the file's path. It raises ConfigError for what the engine would refuse or misread."""
    separator: str
    ignore_case: bool = False
    include: str | None = None
    """The key that reads another file in its place."""
    heading: str | None = None
    """A line that must come before ours, since the user's file may end in a group that the engine skips."""
