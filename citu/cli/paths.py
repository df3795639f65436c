"""Read typed paths as a Unix shell would. cmd and PowerShell pass `~` and `*.xlsx` on as they are."""

import glob
import os
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter, Token


def typed_path(typed: str) -> Path:
    """Put the user's folder in place of `~`. A name such as Word's `~$报告.docx` stays as it is."""
    return Path(os.path.expanduser(typed) if re.match(r"~($|[/\\])", typed) else typed)  # noqa: PTH111 - Path's raises


def matching_paths(typed: Iterable[str | Path]) -> list[Path]:
    """Replace each pattern with `*` or `?` by what it matches. One that matches nothing stays, to be reported."""
    paths: list[Path] = []
    for path in (typed_path(str(one)) for one in typed):
        pattern = str(path).replace(
            "[", "[[]"
        )  # brackets are common in names, and Windows has no such pattern
        matches = [] if os.path.lexists(path) else sorted(glob.glob(pattern, recursive=True))  # noqa: PTH207
        paths += map(Path, matches or [str(path)])
    return paths


def _convert(_: type, tokens: Sequence[Token]) -> Path:
    return typed_path(tokens[0].value)


TypedPath = Annotated[Path, Parameter(converter=_convert)]
"""The type of a command's parameter that names one file or folder."""
