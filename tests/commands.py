"""Run the `citu` command."""

import io
import os
import subprocess
import sys
from contextlib import chdir, redirect_stderr, redirect_stdout
from unittest import mock

from citu.cli import main


def in_own_process(folder, *arguments, **options):
    """Run the command as a shell does. The options are those of `subprocess.run`."""
    command = [sys.executable, "-m", "citu", *map(str, arguments)]
    return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", **options)


def in_this_process(folder, *arguments):
    """Give what `in_own_process` would, without the seconds that it takes to load the libraries again."""
    command, status = ["citu", *map(str, arguments)], 0
    out, errors = streams = [io.TextIOWrapper(io.BytesIO(), encoding="utf-8") for _ in range(2)]
    with (
        chdir(folder),
        redirect_stdout(out),
        redirect_stderr(errors),
        mock.patch.dict(os.environ),
        mock.patch.object(sys, "argv", command),
    ):
        try:
            main()
        except SystemExit as end:
            status = end.code or 0
    printed = (stream.detach().getvalue().decode() for stream in streams)
    return subprocess.CompletedProcess(command, status, *printed)
