"""The `citu` command. Progress goes to stderr and results to stdout."""

import gc
import os
import sys
from collections.abc import Callable

from cyclopts import App, CycloptsError, Parameter

from citu.cli import add, crawl, export, map, phrases, search, status, table
from citu.cli.terminal import tell, worded
from citu.model.errors import UserError
from citu.model.messages import Message

app = App(
    name="citu",
    help="Turn Chinese web sites and files into a map of their topics.",
    default_parameter=Parameter(negative=(), show_default=False),
)
COMMANDS: dict[str, Callable[..., int | None]] = {
    "demo": map.demo,
    "map": map.map_sources,
    "crawl": crawl.crawl,
    "add": add.add,
    "build": map.build,
    "update": crawl.update,
    "open": map.open_app,
    "search": search.search,
    "table": table.table,
    "theme": table.theme,
    "phrases": phrases.phrases,
    "status": status.status,
    "export": export.export,
    "evaluate": phrases.evaluate,
}
for order, (name, command) in enumerate(COMMANDS.items()):
    app.command(command, name=name)
    app[name].sort_key = order


def main() -> None:
    # A build makes millions of small objects and hardly any cycles. Looking for those less often saves a tenth.
    gc.set_threshold(100_000)
    os.environ["PYTHONSAFEPATH"] = "1"  # no worker imports from the working folder, which may be anyone's
    try:
        app(print_error=False, exit_on_error=False)
    except CycloptsError as error:
        _fail(Message("terminal.usage", cause=" ".join(str(error).split())), 2)
    except UserError as error:
        _fail(error.message)
    except BrokenPipeError:  # the reader of our output has had enough
        sys.stderr.close()
    except OSError as error:
        _fail(
            Message("terminal.file_error", file=error.filename or "citu", cause=error.strerror or str(error))
        )


def _fail(message: Message, exit_status: int = 1) -> None:
    tell(f"citu: {worded(message)}")
    sys.exit(exit_status)
