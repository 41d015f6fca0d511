"""What `up` shows while it works."""

import contextlib
import time
from collections.abc import Callable, Iterator

from rich.console import Console
from rich.markup import escape

_console = Console(stderr=True, highlight=False, soft_wrap=True)


@contextlib.contextmanager
def step(title: str) -> Iterator[Callable[[str], None]]:
    """Gives a function that says how far the step is: beside a spinner on a terminal, as lines in a log."""
    began, shown = time.monotonic(), ""

    def report(detail: str) -> None:
        nonlocal shown
        spinner.update(f"{title}: {escape(detail)}")
        if detail != shown and not _console.is_terminal:
            _console.print(f"    {escape(detail)}")
        shown = detail

    if not _console.is_terminal:
        _console.print(f"  {title} ...")
    with _console.status(title) as spinner:
        yield report
    _console.print(f"[green]✓[/] {title} [dim]({time.monotonic() - began:.0f} s)[/]")


def warn(message: str) -> None:
    _console.print(f"[yellow]![/] {escape(message)}")
