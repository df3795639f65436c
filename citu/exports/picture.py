"""Draw the map for a report, as .svg or .png. Lengths are in points, and y grows downwards."""

import threading
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import shapely
from lxml import etree
from matplotlib import rc_context, style
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.patches import PathPatch
from matplotlib.path import Path as Curve
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from citu.exports import fonts, lettering
from citu.exports.lettering import LEADING, Label, Line
from citu.exports.scope import ExportScope
from citu.model.errors import UserError
from citu.model.views import Count, Region
from citu.store import watching

WIDTH, TALLEST, MARGIN = 720.0, 540.0, 10.0
DPI = 300
"""3,000 pixels across, which prints sharply on A4 either way up."""
DOTS = 20_000
"""At most: more would merge into a flat tone, and make an SVG file slow to open."""
HUES = ("#77aadd", "#ee8866", "#44bb99", "#eed266", "#ffaabb", "#bbcc55", "#99ddff", "#b09ad0")
INK, QUIET, BORDER = "#26272b", "#55544e", "#77736a"
"""As in the app's light theme."""
_TINTS = (0.35, 0.2, 0.5, 0.27, 0.43, 0.15, 0.56, 0.31)
_REACHES = (5, 10, 20, 40)
"""How far beyond its region a long name may reach."""
_KEY_SIZE, _KEY_COLUMNS = 8.0, 3
_SETTINGS_LOCK = threading.Lock()
"""Matplotlib's settings belong to the whole process."""


@dataclass(frozen=True)
class _Frame:
    """Takes the map's coordinates to the page's."""

    corner: NDArray[np.float64]
    scale: float
    width: float
    height: float

    @classmethod
    def around(cls, regions: Sequence[Region], width: float) -> "_Frame":
        points = np.concatenate([ring for region in regions for ring in region.outline])
        across, down = np.ptp(points, axis=0)
        scale = min((width - 2 * MARGIN) / across, TALLEST / down)
        inset = np.array([(width - across * scale) / 2, MARGIN])
        return cls(points.min(axis=0) - inset / scale, scale, width, down * scale + 2 * MARGIN)

    def place(self, points: Any) -> NDArray[np.float64]:
        return (np.reshape(np.asarray(points, dtype=float), (-1, 2)) - self.corner) * self.scale


def write_png(scope: ExportScope, file: Path) -> None:
    with settings([chinese_font()]):
        draw(scope).savefig(file, dpi=DPI)


def write_svg(scope: ExportScope, file: Path) -> None:
    """The words stay text, in whichever Chinese font the reader has."""
    with settings([]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        draw(scope).savefig(file)
    drawing = etree.parse(file)
    drawing.docinfo.clear()  # it names a DTD on the web
    families = ", ".join(f"'{name}'" for name in fonts.USUAL)
    for text in drawing.iterfind(".//{*}text"):
        text.set("style", text.get("style", "").replace("'DejaVu Sans'", f"{families}, sans-serif"))
    drawing.getroot().set("{http://www.w3.org/XML/1998/namespace}lang", "zh")
    drawing.write(file, encoding="utf-8", xml_declaration=True)


def chinese_font() -> str:
    if (family := fonts.chinese_family()) is None:
        raise UserError("export.no_font")
    return family


@contextmanager
def settings(families: list[str]) -> Iterator[None]:
    """Have Matplotlib draw in these fonts, and read no text as a formula."""
    with (
        _SETTINGS_LOCK,
        style.context("default"),
        rc_context(
            {"font.family": [*families, "DejaVu Sans"], "svg.fonttype": "none", "text.parse_math": False}
        ),
    ):
        yield


def draw(scope: ExportScope, width: float = WIDTH) -> Figure:
    atlas, stem = scope.mapped(), scope.selection.region
    parts = atlas.regions_with(atlas.tree.parts(stem))
    regions = sorted((region for region in parts if region.outline), key=lambda region: -region.size)
    frame = _Frame.around(regions, width)
    figure = Figure()
    axes = figure.add_axes((0, 0, 1, 1))
    axes.set_axis_off()
    for region in watching.counted(regions, 3 * len(regions)):
        _paint_land(axes, frame, scope, region)
    labels, key = _letter(frame, scope, regions)
    _paint_dots(axes, frame, scope, labels)
    for label in labels:
        left, y, right, _ = label.box.bounds
        y += (label.box.bounds[3] - y - sum(line.size for line in label.lines) * LEADING) / 2
        for line in label.lines:
            _write(axes, (left + right) / 2, y, line, "center")
            y += line.size * LEADING
    height = _write_foot(axes, frame, key, scope)
    axes.set(xlim=(0, width), ylim=(height, 0))
    figure.set_size_inches(width / 72, height / 72)
    return figure


def _paint_land(axes: Axes, frame: _Frame, scope: ExportScope, region: Region) -> None:
    def patch(part: Region, **looks: Any) -> PathPatch:
        curve = Curve.make_compound_path(*(Curve(ring, closed=True) for ring in _rings(_land(frame, part))))
        drawn = PathPatch(curve, joinstyle="round", **looks)
        axes.add_artist(drawn)
        return drawn

    hue = HUES[scope.path(region.id)[0].colour]
    if region.id not in scope.sizes:
        patch(region, facecolor="#f4f3f0", linewidth=0)
    else:
        tint = _TINTS[0 if region.parent is None else region.colour]
        land = patch(region, facecolor=_mix(hue, "white", tint), linewidth=0)
        for part in scope.atlas.children(region.id):
            patch(part, fill=False, edgecolor=_mix(hue, INK, 0.6), linewidth=0.3, alpha=0.25)
        # The ribbon of deeper colour that an atlas runs along the inside of a border.
        for width in (9, 4.5):
            patch(region, fill=False, edgecolor=hue, linewidth=width, alpha=0.3).set_clip_path(land)
    patch(region, fill=False, edgecolor=BORDER, linewidth=0.7, zorder=3)


def _land(frame: _Frame, region: Region) -> BaseGeometry:
    """By the even-odd rule."""
    rings = (shapely.Polygon(frame.place(ring)).buffer(0) for ring in region.outline)
    land: BaseGeometry = shapely.Polygon()
    for ring in rings:
        land ^= ring
    return land


def _rings(land: BaseGeometry) -> list[NDArray[np.float64]]:
    """Matplotlib leaves a hole open only if it winds against its shell."""
    rings = shapely.get_rings(shapely.get_parts(shapely.orient_polygons(land)))
    return [shapely.get_coordinates(ring) for ring in rings]


def _letter(frame: _Frame, scope: ExportScope, regions: Sequence[Region]) -> tuple[list[Label], list[str]]:
    """Give the labels, and the key's line for each region that has no room for one.

    A long name that its region cannot hold, however it is wrapped, reaches over the border where no label is.
    """
    labels: list[Label] = []
    key: list[str] = []
    crowded = []
    for region in regions:
        if size := scope.sizes.get(region.id):
            land, anchor = _land(frame, region), shapely.Point(frame.place(region.label_point)[0])
            if label := lettering.label(land, anchor, region.label_parts, size):
                labels.append(label)
            else:
                crowded.append((region, size, land, anchor))
    page = shapely.box(0, 0, frame.width, frame.height)
    for region, size, land, anchor in crowded:
        free = page - shapely.union_all([label.box for label in labels])
        reaches = _REACHES if lettering.width(region.label_parts[0]) > lettering.LONG else ()
        tries = (
            lettering.label(land.buffer(reach) & free, anchor, region.label_parts[:1], size)
            for reach in reaches
        )
        label = next((label for label in tries if label and land.contains(label.box.centroid)), None)
        if label is None:
            number = f"[{len(key) + 1}]"
            label = lettering.marker(land & free, anchor, number)
            key.append(f"{number} {size:,} · {region.label}")
        labels += [label] if label else []
    return labels, key


def _paint_dots(axes: Axes, frame: _Frame, scope: ExportScope, labels: Sequence[Label]) -> None:
    dots = [(x, y, scope.path(id)[0].colour) for x, y, id in scope.selected.dots(DOTS)]
    points, colours = frame.place([dot[:2] for dot in dots]), np.array([dot[2] for dot in dots])
    covered = shapely.contains_xy(shapely.union_all([label.box for label in labels]), *points.T)
    diameter = float(np.clip(22 / len(dots) ** 0.3, 1.1, 4))
    opacity = min(0.15 + diameter / 6, 0.8)
    for colour, hue in enumerate(HUES):
        # Dots under a label are faint, so that they do not read as strokes of its characters.
        for chosen, alpha in ((covered, opacity / 4), (~covered, opacity)):
            x, y = points[chosen & (colours == colour)].T
            axes.plot(
                x, y, "o", color=_mix(hue, INK, 0.55), markersize=diameter, markeredgewidth=0, alpha=alpha
            )


def _write_foot(axes: Axes, frame: _Frame, key: Sequence[str], scope: ExportScope) -> float:
    """The key and the caption. Gives the height of the page."""
    top, across = frame.height, frame.width - 2 * MARGIN
    column, pitch = across / _KEY_COLUMNS, _KEY_SIZE * 1.5
    lines = [line for entry in key for line in lettering.wrapped(entry, column / _KEY_SIZE - 1)]
    rows = -(-len(lines) // _KEY_COLUMNS)
    for index, text in enumerate(lines):
        _write(
            axes, MARGIN + index // rows * column, top + index % rows * pitch, Line(text, _KEY_SIZE), "left"
        )
    top += rows * pitch
    size = f"n = {scope.size:,}"
    if scope.atlas.unit != "document":
        size = Count(scope.size, unit=scope.atlas.unit).message().worded(scope.language)
    caption = lettering.one_line(" · ".join([size, *scope.terms()]))
    caption = lettering.shortened(caption, across / _KEY_SIZE)
    _write(axes, MARGIN, top, Line(caption, _KEY_SIZE, quiet=True), "left")
    return top + pitch + MARGIN / 2


def _write(axes: Axes, x: float, top: float, line: Line, align: str) -> None:
    colour = QUIET if line.quiet else INK
    axes.text(x, top + line.size * 1.03, line.text, size=line.size, color=colour, ha=align, zorder=4)


def _mix(colour: str, other: str, share: float) -> tuple[float, float, float]:
    red, green, blue = share * np.array(to_rgb(colour)) + (1 - share) * np.array(to_rgb(other))
    return red, green, blue
