"""Compile the loops of a build on every core, and before the build needs them if there is time.

numba compiles one function at a time in a process, so child processes share the work. Each takes the next loop of
`loops.txt` whose lock is free, and marks it as done. The machine code itself goes into numba's own cache. A loop
that is not listed, or is called with other types, is still compiled when it is first called.
"""

import gc
import hashlib
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

from filelock import FileLock, Timeout

from citu import children
from citu.model.messages import Message
from citu.model.settings import Progress

LISTING = Path(__file__).with_name("loops.txt")
"""Each line has a module, a function and the types of its arguments. `python -m benchmarks.list_loops` writes it."""
MOST_CHILDREN = 5
"""Each spends two seconds loading the compiler, so more would find nothing left to do."""
_ROOT = Path(__file__).parents[1]
_ALL = "all"


class Loops:
    """The listed loops, and how far this installation has come with them."""

    def __init__(self, listing: Path = LISTING) -> None:
        self._listing, self._children = listing, list[threading.Thread]()

    def begin(self) -> None:
        """Have child processes start on what is not compiled, and return at once. They end when this process does."""
        if not self._children and not self._is_done(_ALL):
            for _ in range(min((os.cpu_count() or 1) - 1, MOST_CHILDREN)):
                self._children.append(threading.Thread(target=self._keep_child, daemon=True))
                self._children[-1].start()

    def finish(self, progress: Progress) -> None:
        """Compile what is left, beside the children, and return once all is done."""
        if self._is_done(_ALL):
            return
        progress(Message("build.compiling"), 0.0)
        self.begin()
        for _ in self.compile():
            progress(
                Message("build.compiling"), 0.05 * sum(map(self._is_done, self._loops)) / len(self._loops)
            )

    def compile(self) -> Iterator[str]:
        """Compile the loops that nobody else is at, and then wait for the others. Names each that it compiled."""
        with suppress(OSError):  # if the marks cannot be kept, the build compiles as it goes
            for blocking in (False, True):
                for name in self._loops:
                    with suppress(Timeout), FileLock(self._folder / f"{name}.lock", blocking=blocking):
                        if not self._is_done(name):
                            _compile(name, self._loops[name])
                            self._mark(name).write_text(self._stamp, encoding="ascii")
                            yield name
            self._mark(_ALL).write_text(self._stamp, encoding="ascii")

    def _keep_child(self) -> None:
        with suppress(OSError):
            child, _ = children.launch(__name__, {"listing": str(self._listing)}, Path(os.devnull))
            child.wait()
            children.hang_up(child)

    def _is_done(self, name: str) -> bool:
        try:
            return self._mark(name).read_bytes() == self._stamp.encode()
        except OSError:
            return False

    def _mark(self, name: str) -> Path:
        """Give a loop's mark. It has the suffix of numba's own files, so that whatever clears those clears it."""
        return self._folder / f"{name}.nbi"

    @cached_property
    def _loops(self) -> dict[str, list[str]]:
        """A function's whole name → its signatures."""
        loops: dict[str, list[str]] = {}
        for line in self._listing.read_text(encoding="ascii").splitlines():
            name, signature = line.split(" ", 1)
            loops.setdefault(name, []).append(signature)
        return loops

    @cached_property
    def _folder(self) -> Path:
        """Where the marks are: in the first of the places for numba's cache that can be written in."""
        for place in _cache_folders(self._listing.parent):
            folder = place / f"citu-{_digest(self._listing)}"
            with suppress(OSError):
                folder.mkdir(parents=True, exist_ok=True)
                (folder / "writable").touch()
                break
        return folder

    @cached_property
    def _stamp(self) -> str:
        """What changes with Python, numba, the list and the loops' files."""
        numba = find_spec("numba")
        assert numba and numba.origin
        files = {_ROOT.joinpath(*name.split(".")[:-1]).with_suffix(".py") for name in self._loops}
        times = [file.stat().st_mtime_ns for file in sorted({Path(numba.origin), *files}) if file.exists()]
        return _digest((sys.version, self._loops, times))


def _cache_folders(source: Path) -> Iterator[Path]:
    """List the places that numba tries. Asking it would take loading it, which most commands do without."""
    if given := os.environ.get("NUMBA_CACHE_DIR"):
        yield Path(given)
    yield source / "__pycache__"
    import platformdirs

    yield platformdirs.user_cache_path("numba", appauthor=False)


def _digest(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:16]


def _compile(name: str, signatures: list[str]) -> None:
    from numba.core import errors, types

    module, _, function = name.rpartition(".")
    # A line that is out of date costs only time, and must not stop a build.
    with suppress(ImportError, LookupError, NameError, TypeError, errors.NumbaError):
        own = vars(import_module(module))
        for signature in signatures:  # read as numba reads one, but with the module's named tuples too
            own[function].compile(eval(f"({signature},)", own | vars(types)))


loops = Loops()

if __name__ == "__main__":
    order = children.read_order()
    children.end_with_parent()
    children.report_started()
    gc.disable()  # the compiler makes so many objects that looking through them takes a fifth of its time
    list(Loops(Path(order["listing"])).compile())
    os._exit(0)
