"""The command that searches a project."""

import json
from itertools import chain, islice
from typing import Annotated

from cyclopts import Parameter

from citu.cli.options import AsJson, FilterOptions, Folder, typed_query
from citu.cli.terminal import plain, tell, waiting
from citu.model.errors import UserError
from citu.model.messages import Message
from citu.model.selection import Selection
from citu.project import DEFAULT_FOLDER, Project


def search(
    *query: Annotated[str, Parameter(allow_leading_hyphen=True)],
    filters: FilterOptions | None = None,
    mentions: Annotated[bool, Parameter(negative="")] = False,
    as_json: AsJson = False,
    folder: Folder = DEFAULT_FOLDER,
) -> None:
    """List every document that holds the query."""
    selection = (filters or FilterOptions()).selection(typed_query("search", *query))
    if selection == Selection():
        raise UserError("search.no_query")
    if mentions:
        _list_mentions(Project(folder), selection, as_json)
        return
    with waiting():
        hits = Project(folder).search(selection)
        first = list(islice(hits, 1))  # the wait is before the first
    for hit in chain(first, hits):
        if as_json:
            fields = {name: value for name, value in vars(hit).items() if name not in ("heading", "stretch")}
            fields |= {"start": hit.stretch[0], "end": hit.stretch[1]} if hit.stretch else {}
            print(
                json.dumps(
                    fields | {"snippet": "".join(part.text for part in hit.snippet)}, ensure_ascii=False
                )
            )
        else:
            snippet = "".join(f"【{part.text}】" if part.phrase else part.text for part in hit.snippet)
            print("\t".join(map(plain, (hit.id, hit.date or "", hit.title, snippet))))
    tell(Message("search.found", count=Project(folder).count(selection).message()))


def _list_mentions(project: Project, selection: Selection, as_json: bool) -> None:
    with waiting():
        if project.search_backlog():
            project.prepare_search()
        count = project.views.count_mentions(selection)
    for mention in project.mentions(selection):
        before, match, after = mention.before, mention.match, mention.after
        if as_json:
            print(json.dumps(vars(mention) | {"snippet": before + match + after}, ensure_ascii=False))
        else:
            context = " ".join(f"{before}【{match}】{after}".split())
            print("\t".join(map(plain, (mention.id, mention.date or "", mention.title, context))))
    tell(Message("mentions.found", count=count.message()))
    if len(count.terms) > 1:
        tell(Message("mentions.terms", terms=[f"{term} {n}" for term, n in count.terms.items()]))
