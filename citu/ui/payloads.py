"""A map and a document as the code in `web/` takes them, whether from the server or from a file."""

from dataclasses import asdict

from citu.atlas import Atlas
from citu.views import Reading

_DIGITS = 3
"""A thousandth of a cell is under a pixel at the deepest zoom."""


def map_payload(atlas: Atlas) -> dict[str, object]:
    dots = atlas.dots()
    return {
        "build": atlas.build,
        "width": atlas.width,
        "height": atlas.height,
        "regions": [
            {
                "id": region.id,
                "parent": region.parent,
                "label": region.label,
                "phrases": region.label_phrases,
                "size": region.size,
                "colour": region.colour,
                "anchor": region.anchor,
                "outline": [
                    [(round(x, _DIGITS), round(y, _DIGITS)) for x, y in ring] for ring in region.outline
                ],
            }
            for region in atlas.regions
        ],
        # In columns, since the keys would otherwise be a third of the bytes.
        "dots": {
            "id": [dot.id for dot in dots],
            "title": [dot.title for dot in dots],
            "x": [round(dot.x, _DIGITS) for dot in dots],
            "y": [round(dot.y, _DIGITS) for dot in dots],
            "region": [dot.region for dot in dots],
        },
    }


def reading_payload(reading: Reading) -> dict[str, object]:
    document = reading.document
    return {
        "id": document.id,
        "url": document.url,
        "date": document.date,
        "source": document.source,
        "region": reading.region,
        "keyphrases": reading.keyphrases,
        "title": [asdict(passage) for passage in reading.title],
        "text": [asdict(passage) for passage in reading.text],
    }
