"""The `citu` command. Progress goes to stderr and results to stdout."""

import atexit
import errno
import gc
import os
import sys

from cyclopts import CycloptsError, Parameter

from citu.cli.help import CommandLine
from citu.cli.terminal import prepare_streams, tell, worded
from citu.cli.usage import mistake
from citu.model.errors import UserError, cause_of
from citu.model.messages import Message

app = CommandLine(name="citu", default_parameter=Parameter(negative=(), show_default=False))
COMMANDS = {
    "home": "map:home",
    "demo": "map:demo",
    "map": "map:map_sources",
    "crawl": "crawl:crawl",
    "add": "add:add",
    "build": "map:build",
    "update": "crawl:update",
    "open": "map:open_app",
    "search": "search:search",
    "table": "table:table",
    "theme": "table:theme",
    "phrases": "phrases:phrases",
    "status": "status:status",
    "name": "name:name",
    "export": "export:export",
    "evaluate": "phrases:evaluate",
    "shortcut": "shortcut:shortcut",
}
"""Each command's module here, and its function. Only the one that is run is loaded."""
for word, command in COMMANDS.items():
    app.command(f"citu.cli.{command}", name=word)


def main() -> None:
    # A build makes millions of small objects and hardly any cycles. Looking for those less often saves a tenth.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)  # nor need Python look for them as it ends
    os.environ["PYTHONSAFEPATH"] = "1"  # no worker imports from the working folder, which may be anyone's
    prepare_streams()
    try:
        app(sys.argv[1:] or ["home"], print_error=False, exit_on_error=False)
    except CycloptsError as error:
        _fail(mistake(error), 2)
    except UserError as error:
        _fail(error.message)
    except OSError as error:
        if _is_broken_pipe(error):  # the reader of our output has had enough
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        else:
            _fail(Message("terminal.file_error", file=error.filename or "citu", cause=cause_of(error)))


def _is_broken_pipe(error: OSError) -> bool:
    """Windows calls a write to a closed pipe an invalid argument."""
    is_windows_kind = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or is_windows_kind


def _fail(message: Message, exit_status: int = 1) -> None:
    tell(f"citu: {worded(message)}")
    sys.exit(exit_status)
