"""A progress bar on standard error, drawn by Rich below the lines that are printed while it runs."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def progress_bar(total: int) -> Iterator[Callable[[], None]]:
    """Gives a function that counts one picture. Rich is imported only if there are several, and a terminal."""
    if total < 2 or not sys.stderr.isatty():
        yield lambda: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    columns = ("Reading", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn(compact=True), "left")
    console = Console(stderr=True, soft_wrap=True)
    shares_terminal = sys.stdout.isatty()
    with Progress(
        *columns, console=console, transient=True, redirect_stdout=shares_terminal, disable=not console.is_interactive
    ) as bar:
        task = bar.add_task("", total=total)
        yield lambda: bar.advance(task)
