"""The command that searches a project."""

import json
from itertools import chain, islice
from typing import Annotated

from cyclopts import Parameter

from citu.cli.options import AsJson, FilterOptions, Folder
from citu.cli.terminal import plain, progress_bar, tell
from citu.model.errors import UserError
from citu.model.messages import Message
from citu.model.selection import Selection
from citu.project import DEFAULT_FOLDER, Project


def search(
    *query: Annotated[str, Parameter(allow_leading_hyphen=True)],
    filters: FilterOptions | None = None,
    as_json: AsJson = False,
    folder: Folder = DEFAULT_FOLDER,
) -> None:
    """List every document that holds the query."""
    for word in query:
        if word.startswith("--") and word[2:3].isalpha():
            raise UserError("search.no_option", option=word)
    selection = (filters or FilterOptions()).selection(" ".join(query))
    if selection == Selection():
        raise UserError("search.no_query")
    with progress_bar() as progress:
        hits = Project(folder).search(selection, progress)
        first = list(islice(hits, 1))  # the wait is before the first
    for hit in chain(first, hits):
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
    tell(Message("search.found", count=Project(folder).count(selection).message()))
