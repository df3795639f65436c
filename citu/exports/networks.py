"""Write the network of phrases in the two formats that both VOSviewer and Gephi read: Pajek's, and GML.

Both are written as UTF-8. GML would have &#27700; for 水, but Gephi shows that as it stands. Neither format has
an escape on which the programs agree, so what would end a label becomes its full-width twin.
"""

import re
from pathlib import Path

from citu.exports.cells import printable
from citu.exports.scope import ExportScope
from citu.findings.network import Network, network
from citu.model.errors import UserError

EXPORTED = 200
"""Phrases. Both programs can thin a network out, so the file holds more than the app draws."""
_TWINS = str.maketrans('"\\<>', "＂＼＜＞")


def write_network(scope: ExportScope, file: Path) -> None:
    found = network(scope.mapped(), scope.selection, EXPORTED, None)
    file.write_text(network_text(found, file.suffix), encoding="utf-8", newline="\n")


def network_text(found: Network, suffix: str) -> str:
    if not found.nodes:
        raise UserError("mentions.no_phrases")
    return "".join(f"{line}\n" for line in (_gml if suffix == ".gml" else _pajek)(found))


def _pajek(found: Network) -> list[str]:
    return [
        f"*Vertices {len(found.nodes)}",
        *(f"{id} {_label(node.phrase)} {node.x:.4f} {node.y:.4f}" for id, node in enumerate(found.nodes, 1)),
        "*Edges",
        *(f"{link.source + 1} {link.target + 1} {link.count}" for link in found.links),
    ]


def _gml(found: Network) -> list[str]:
    lines = [
        'Creator "citu 词图"',
        "graph",
        "[",
        "  directed 0",
    ]  # Gephi tells the encoding by the first lines

    def block(name: str, **fields: object) -> None:
        lines.extend([f"  {name}", "  [", *(f"    {key} {value}" for key, value in fields.items()), "  ]"])

    for id, node in enumerate(found.nodes, 1):
        x, y = round(1000 * node.x), round(1000 * node.y)
        block("node", id=id, label=_label(node.phrase), x=x, y=y, weight=node.count, cluster=node.group + 1)
    for link in found.links:
        block("edge", source=link.source + 1, target=link.target + 1, value=link.count)
    return [*lines, "]"]


def _label(text: str) -> str:
    line = " ".join(printable(text).translate(_TWINS).split())
    return '"{}"'.format(re.sub(r"&(?=#?\w+;)", "＆", line))
