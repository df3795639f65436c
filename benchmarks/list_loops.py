"""python -m benchmarks.list_loops: write citu/loops.txt, the loops that a build and an update compile."""

import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from numba import types
from numba.core.dispatcher import Dispatcher

from citu import Project, compiling, sample

HELD_BACK = 3
"""The sample's articles that come in an update."""


def used() -> str:
    """Map the sample in this process, which must have run no loop before, and list what that called."""
    compiling.loops.finish = lambda progress: None  # type: ignore[method-assign]  # it would call the old list
    rows = [json.dumps({"title": story.title, "text": story.text}) for story in sample.articles()]
    with TemporaryDirectory() as scratch:
        project = Project(Path(scratch) / "project")
        for name, part in (("first", rows[HELD_BACK:] + rows[-1:]), ("later", rows[:HELD_BACK])):
            project.upload(f"{name}.jsonl", "\n".join(part).encode())
            project.build()
    modules = [module for name, module in sys.modules.items() if name.startswith(("extraction.", "somap."))]
    loops = {value for module in modules for value in vars(module).values() if isinstance(value, Dispatcher)}
    lines = [
        f"{loop.py_func.__module__}.{loop.py_func.__name__} {', '.join(map(_written, signature))}\n"
        for loop in loops
        for signature in loop.signatures
    ]
    # Those with many arguments take longest, and come first.
    return "".join(sorted(lines, key=lambda line: (-line.count(","), line)))


def _written(kind: Any) -> str:
    """Write a type in Python, with the names of `numba.types`."""
    if hasattr(kind, "instance_class"):  # a named tuple
        return f"BaseTuple.from_types([{', '.join(map(_written, kind))}], {kind.instance_class.__name__})"
    if isinstance(kind, types.Array) and kind.layout == "C" and kind.mutable and kind.aligned:
        return f"{_written(kind.dtype)}[{':, ' * (kind.ndim - 1)}::1]"
    return repr(kind)


if __name__ == "__main__":
    listed = used()
    Path(sys.argv[1] if sys.argv[1:] else compiling.LISTING).write_text(
        listed, encoding="ascii", newline="\n"
    )
