"""A map and a document as the code in `web/` takes them, whether from the server or from a file."""

from dataclasses import asdict

from citu.atlas import Atlas
from citu.findings.views import Table
from citu.model.views import UNNAMED, Dot, Reading, Region
from extraction.text.clutter import find_clutter
from extraction.words.line_breaks import line_breaks

MAP_DOTS = 30_000
"""At most, at first: more would merge into a flat tone, and slow down dragging."""
BRANCH_DOTS = 2000
"""At most, for a region that is opened. Several may be in view."""
_SCALE = 1000
"""Three decimals are about a pixel in the smallest regions of a million documents. `round(x, 3)` is far slower."""

Payload = dict[str, object]


def whole_map(atlas: Atlas) -> Payload:
    """The top two levels, and as many dots as the eye can use."""
    return branch(atlas, None, with_dots=False) | {
        "unit": atlas.unit,
        "tooFew": bool(atlas.too_few),
        "width": atlas.width,
        "height": atlas.height,
        "size": sum(region.size for region in atlas.children(None)),
        "dots": _columns(atlas.dots(limit=MAP_DOTS)),
    }


def branch(atlas: Atlas, stem: int | None, with_dots: bool) -> Payload:
    """The two levels below a region, parents first."""
    tree = atlas.tree
    children = tree.children(stem)
    regions = atlas.regions_with([*children, *(id for child in children for id in tree.children(child))])
    return {
        "build": atlas.build,
        "drawing": atlas.drawing,
        "regions": [region_payload(region, bool(tree.children(region.id))) for region in regions],
        "dots": _columns(atlas.dots(stem, BRANCH_DOTS)) if with_dots else None,
    }


def dot(atlas: Atlas, id: str) -> Payload | None:
    found = atlas.dot(id)
    if found is None:
        return None
    return asdict(found) | {"lineage": atlas.tree.lineage(found.region)}


def region_payload(region: Region, opens: bool) -> Payload:
    return {
        "id": region.id,
        "parent": region.parent,
        "opens": opens,
        "label": region.label or UNNAMED,
        "phrases": region.label_parts,
        "inTwoLines": _in_two_lines(region.label_parts[0]),
        "modelName": region.by_model and region.by_model.name,
        "evidence": [vars(evidence) for evidence in region.evidence],
        "neighbours": region.neighbours,
        "remainder": region.remainder,
        "new": region.new,
        "size": region.size,
        "colour": region.colour,
        "labelPoint": region.label_point,
        "outline": [
            [(round(x * _SCALE) / _SCALE, round(y * _SCALE) / _SCALE) for x, y in ring]
            for ring in region.outline
        ],
    }


def _in_two_lines(phrase: str) -> list[str]:
    """Break a phrase as near to its middle as its words allow, if they do."""
    cut = min(line_breaks(phrase), key=lambda place: abs(2 * place - len(phrase)), default=0)
    return [phrase[:cut].rstrip(), phrase[cut:]] if cut else [phrase]


def _columns(dots: list[Dot]) -> Payload:
    """In columns, since the keys would otherwise be a third of the bytes."""
    return {
        "id": [dot.id for dot in dots],
        "x": [round(dot.x * _SCALE) / _SCALE for dot in dots],
        "y": [round(dot.y * _SCALE) / _SCALE for dot in dots],
    }


def reading(reading: Reading) -> Payload:
    document = reading.document
    return {
        "id": document.id,
        "url": document.url,
        "date": document.date,
        "source": document.source,
        "vanished": document.vanished,
        "region": reading.region,
        "keyphrases": reading.keyphrases,
        "duplicates": [asdict(entry) for entry in reading.duplicates],
        "duplicateOf": reading.duplicate_of,
        "passage": reading.passage,
        "stretch": reading.stretch,
        "excluded": reading.excluded,
        "title": [asdict(span) for span in reading.title],
        "text": [asdict(span) for span in reading.text],
        "clutter": find_clutter(document.text),
    }


def table(found: Table) -> dict[str, object]:
    """Give a table as `web/tables/table-view.js` takes it. Its notes are messages."""
    return vars(found) | {
        "rows": list(map(vars, found.rows)),
        "count": vars(found.count),
        "notes": found.notes(),
    }
