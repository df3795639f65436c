"""Write to the terminal. Users' text is never read as markup or as control codes."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from io import TextIOWrapper

from citu.model.languages import terminal_language
from citu.model.messages import Message
from citu.model.settings import Progress
from citu.store.watching import watched


def prepare_streams() -> None:
    """Write the same bytes to a pipe or a file on every system: Windows would use its code page and CR LF."""
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
            if not stream.isatty():
                stream.reconfigure(encoding="utf-8", errors=stream.errors, newline="\n")


def plain(text: str) -> str:
    """The text on one line, with nothing in it that a terminal would obey."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]+", " ", text)


def worded(message: str) -> str:
    """Word a message on one line, in the terminal's language."""
    return plain(message.worded(terminal_language()) if isinstance(message, Message) else message)


def say(message: Message) -> None:
    """Print a result."""
    print(worded(message))


def tell(message: str) -> None:
    """Print a remark, to stderr."""
    print(worded(message).rstrip(), file=sys.stderr)


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """Show the progress of some work, if stderr is a terminal."""
    remark = lru_cache(1)(_remark)  # a step is reported many times
    if not sys.stderr.isatty():
        yield lambda step, _: remark(step)
        return
    from rich.console import Console  # slow to load
    from rich.progress import BarColumn, SpinnerColumn, TextColumn, TimeElapsedColumn
    from rich.progress import Progress as Bar

    columns = (
        SpinnerColumn(),
        BarColumn(),
        TimeElapsedColumn(),
        TextColumn("{task.description}", markup=False),
    )
    with Bar(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(worded(Message("terminal.starting")), total=1)

        def show(step: Message, share: float) -> None:
            remark(step)
            bar.update(task, description=worded(step), completed=share)

        yield show


def _remark(step: Message) -> None:
    """Leave a line for how a build goes about its work, which is worth knowing after the bar has gone."""
    if step.code.startswith("learning."):
        tell(step)


@contextmanager
def waiting() -> Iterator[None]:
    """Show the progress of whatever the block waits for, and let Ctrl-C end even a long SQL statement."""
    with progress_bar() as progress, watched(progress):
        yield
