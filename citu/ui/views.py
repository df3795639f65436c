"""What the page asks about columns, mentions, phrases and the SOM's cells."""

from dataclasses import asdict
from itertools import islice

from citu import Project, Selection
from citu.model.errors import UserError
from citu.ui.answers import Answer, Arguments

SAVED_MENTIONS = 50_000


def _selection(arguments: Arguments) -> Selection:
    return Selection.from_url(arguments["selection"])


def _leading(project: Project, arguments: Arguments) -> object:
    return [vars(leading) for leading in project.views.leading_values(_selection(arguments))]


def _columns(project: Project, _: Arguments) -> object:
    columns = project.views.columns()
    return [
        {"name": name, "values": len(column.labels), "isList": column.is_list}
        for name, column in columns.items()
        if not column.is_running
    ]


def _colouring(project: Project, arguments: Arguments) -> object:
    by = arguments["by"]
    found = project.views.colouring(
        by.removeprefix("col."), _selection(arguments), is_column=by.startswith("col.")
    )
    legend = [vars(swatch) for swatch in found.legend]
    return {"legend": legend, "isOrdered": found.is_ordered, "dots": list(zip(*found.dots, strict=True))}


def _mentions(project: Project, arguments: Arguments) -> object:
    selection, offset = _selection(arguments), int(arguments["offset"])
    listed, counts = project.views.mention_page(selection, offset)
    count = None if offset else project.views.count_mentions(selection)
    return {
        "mentions": [vars(mention) for mention in listed],
        "counts": list(counts.items()),
        "count": count and vars(count) | {"terms": list(count.terms.items()), "message": count.message()},
    }


def _all_mentions(project: Project, arguments: Arguments) -> object:
    return [vars(mention) for mention in islice(project.mentions(_selection(arguments)), SAVED_MENTIONS)]


def _phrases(project: Project, arguments: Arguments) -> object:
    return asdict(project.views.phrases(_selection(arguments), column=arguments["column"] or None))


def _network(project: Project, arguments: Arguments) -> object:
    found = project.views.network(_selection(arguments), column=arguments["column"] or None)
    links = [vars(link) for link in found.links]
    return {"count": vars(found.count), "phrases": [vars(node) for node in found.nodes], "links": links}


def _network_file(project: Project, arguments: Arguments) -> object:
    from citu.exports.networks import EXPORTED, network_text

    found = project.views.network(_selection(arguments), EXPORTED, arguments["column"] or None)
    return network_text(found, arguments["suffix"])


def _cells(project: Project, arguments: Arguments) -> object:
    try:
        found = project.views.cells(_selection(arguments))
    except UserError as error:
        if error.message.code != "som.no_cells":
            raise
        return {"problem": error.message}
    return {"cells": [vars(cell) for cell in found.cells], "count": vars(found.count)}


def _cell_entries(project: Project, arguments: Arguments) -> object:
    entries = project.views.in_cell(int(arguments["cell"]), _selection(arguments), int(arguments["offset"]))
    return [vars(entry) for entry in entries]


QUESTIONS: dict[str, Answer] = {
    "cells": _cells,
    "cell-entries": _cell_entries,
    "leading": _leading,
    "columns": _columns,
    "colouring": _colouring,
    "mentions": _mentions,
    "all-mentions": _all_mentions,
    "phrases": _phrases,
    "network": _network,
    "network-file": _network_file,
}
