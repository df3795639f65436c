"""The command that searches a project."""

import json
from itertools import chain, islice
from typing import Annotated

from cyclopts import Parameter

from citu.cli.options import AsJson, Folder
from citu.cli.terminal import counted, plain, progress_bar, tell
from citu.errors import UserError
from citu.project import DEFAULT_FOLDER, Project
from citu.selection import Selection


def search(
    *query: Annotated[str, Parameter(allow_leading_hyphen=True)],
    source: tuple[str, ...] = (),
    since: str | None = None,
    until: str | None = None,
    column: tuple[str, ...] = (),
    region: int | None = None,
    as_json: AsJson = False,
    folder: Folder = DEFAULT_FOLDER,
) -> None:
    """List every document that holds the query.

    Parameters
    ----------
    query
        Terms that must all occur. Also "exact words", this OR that, and -without.
    source
        Only from this site or file. Repeat it for several.
    since
        Only from this year, month or day on: 2024, 2024-03 or 2024-03-05.
    until
        Only up to the end of this year, month or day.
    column
        Only with this NAME=VALUE in an imported column. Repeat it for several.
    region
        Only in the region with this id.
    """
    for word in query:
        if word.startswith("--") and word[2:3].isalpha():
            raise UserError(f"There is no option {word}. See `citu search --help`.")
    columns: dict[str, list[str]] = {}
    for name, equals, value in (given.partition("=") for given in column):
        if not equals:
            raise UserError(f"--column takes NAME=VALUE, not “{name}”.")
        columns.setdefault(name, []).append(value)
    selection = Selection(" ".join(query).strip(), source, since, until, columns, region)
    if selection == Selection():
        raise UserError("Say what to search for, as in `citu search 汽车`.")
    with progress_bar() as progress:
        hits = Project(folder).search(selection, progress)
        first = list(islice(hits, 1))  # the wait is before the first
    count = 0
    for hit in chain(first, hits):
        count += 1
        if as_json:
            fields = {name: value for name, value in vars(hit).items() if name != "heading"}
            print(
                json.dumps(
                    fields | {"snippet": "".join(part.text for part in hit.snippet)}, ensure_ascii=False
                )
            )
        else:
            snippet = "".join(f"【{part.text}】" if part.phrase else part.text for part in hit.snippet)
            print("\t".join(map(plain, (hit.id, hit.date or "", hit.title, snippet))))
    tell(f"{counted(count, 'document')} found.")
