"""Run one of our modules in a process of its own. Crawls and the app's jobs both start this way."""

import json
import os
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

_STARTED = b"started\n"


def launch(module: str, order: dict[str, Any], log: Path) -> tuple["subprocess.Popen[bytes]", bool]:
    """The child, and whether it has started its work. If not, it ends: with status 0 if another is at it.

    The child's stdin stays open until `hang_up`, so that it can tell whether its parent lives.
    """
    # The child imports the packages that we did, never a folder of the same name in the working directory.
    path = filter(None, [str(Path(__file__).parents[1]), os.environ.get("PYTHONPATH")])
    environment = os.environ | {"PYTHONSAFEPATH": "1", "PYTHONPATH": os.pathsep.join(path), "PYTHONUTF8": "1"}
    with log.open("ab") as errors:
        child = subprocess.Popen(
            [sys.executable, "-m", module],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=errors,
            env=environment,
            # Out of the terminal's reach on POSIX and on Windows: what Ctrl-C means is the parent's decision.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
    assert child.stdin and child.stdout
    with suppress(OSError):  # it has ended, and its status and its log say why
        child.stdin.write(json.dumps(order).encode() + b"\n")
        child.stdin.flush()
    with child.stdout:
        return child, child.stdout.readline() == _STARTED


def hang_up(child: "subprocess.Popen[bytes]") -> None:
    with suppress(OSError):
        if child.stdin:
            child.stdin.close()


def read_order() -> dict[str, Any]:
    """In the child: what `launch` was given."""
    order: dict[str, Any] = json.loads(sys.stdin.buffer.readline())
    return order


def end_with_parent() -> None:
    """In the child: end as soon as the parent hangs up or dies.

    The pipe is first moved away from stdin. On Windows, whatever touches stdin while a thread reads it hangs,
    as a new Python process and a first import of NumPy do (cpython #78961, numpy #24290).
    """
    pipe = os.dup(sys.stdin.fileno())
    with Path(os.devnull).open("rb") as nothing:
        os.dup2(nothing.fileno(), sys.stdin.fileno())

    def wait() -> None:
        os.read(pipe, 1)
        os._exit(0)

    threading.Thread(target=wait, daemon=True).start()


def clear_log() -> None:
    """In the child: drop what earlier children logged. On Windows it would else write on at the old end."""
    os.ftruncate(sys.stderr.fileno(), 0)
    os.lseek(sys.stderr.fileno(), 0, os.SEEK_SET)


def report_started() -> None:
    """In the child: let `launch` return. Nobody reads stdout after this, so it joins the log."""
    os.write(sys.stdout.fileno(), _STARTED)
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
