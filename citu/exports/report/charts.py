"""Draw the report's charts as PNG, as wide as its text. Call these within `picture.settings`."""

from collections.abc import Sequence
from io import BytesIO

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter, StrMethodFormatter

from citu.exports.lettering import one_line, shortened, width
from citu.exports.picture import BORDER, INK, QUIET
from citu.exports.report.word import TEXT_WIDTH

WIDTH = TEXT_WIDTH / 2.54 * 72
"""Points, as are all lengths here."""
DPI, SIZE = 180, 8.0
_BAR = "#5b8db8"
_LONGEST_NAME = 16
"""Ems."""


class Bars:
    """A bar for each period. Setting up axes is most of a chart's cost, so one serves for all regions."""

    def __init__(self, periods: Sequence[str], height: float) -> None:
        self._figure, self._axes = _frame(periods, height, 38)
        self._bars = PolyCollection([], facecolors=_BAR, linewidths=0)
        self._axes.add_collection(self._bars, autolim=False)
        self._axes.spines[["top", "right", "left"]].set_visible(False)
        self._axes.set_axisbelow(True)
        self._axes.grid(axis="y", color="#e4e2dc", linewidth=0.5)

    def png(self, values: Sequence[float], *, are_shares: bool) -> bytes:
        self._bars.set_verts(
            [[(x - 0.4, 0), (x - 0.4, y), (x + 0.4, y), (x + 0.4, 0)] for x, y in enumerate(values)]
        )
        ticks = MaxNLocator(3, steps=[1, 2, 5, 10], integer=not are_shares).tick_values(0, max(values) or 1)
        self._axes.set(yticks=ticks, ylim=(0, ticks[-1]))
        decimals = 0 if ticks[1] >= 0.01 else 1
        self._axes.yaxis.set_major_formatter(
            PercentFormatter(1, decimals) if are_shares else StrMethodFormatter("{x:,.0f}")
        )
        return _png(self._figure)


def heat_map(periods: Sequence[str], names: Sequence[str], shares: Sequence[Sequence[float]]) -> bytes:
    """Draw rows × periods, the darker the larger a share is beside the largest of its row."""
    names = [shortened(one_line(name).replace(" · ", "/"), _LONGEST_NAME) for name in names]
    figure, axes = _frame(periods, 24 + min(12.5 * len(names), 560), 8 + SIZE * max(map(width, names)))
    cells = np.array(shares)
    cells = cells / np.maximum(cells.max(axis=1, keepdims=True), 1e-9)
    axes.imshow(cells, cmap="Blues", vmin=0, vmax=1.1, aspect="auto", interpolation="nearest")
    axes.set_yticks(range(len(names)), names, color=INK)
    axes.spines[:].set_visible(False)
    return _png(figure)


def _frame(periods: Sequence[str], height: float, left: float) -> tuple[Figure, Axes]:
    """Give axes with as many of the periods named as have room, the last among them."""
    figure, name_width = Figure((WIDTH / 72, height / 72), DPI), SIZE * (width(periods[0]) + 0.6)
    across = WIDTH - left - name_width / 2
    axes = figure.add_axes((left / WIDTH, 17 / height, across / WIDTH, 1 - 24 / height))
    places = range(len(periods))[:: -int(np.ceil(len(periods) * name_width / across))]
    axes.set_xticks(places, [periods[place] for place in places])
    axes.set_xlim(-0.6, len(periods) - 0.4)
    axes.tick_params(labelsize=SIZE, colors=QUIET, length=2, width=0.5)
    axes.tick_params(axis="y", length=0)
    axes.spines[:].set(color=BORDER, linewidth=0.5)
    return figure, axes


def _png(figure: Figure) -> bytes:
    figure.savefig(png := BytesIO(), format="png", pil_kwargs={"compress_level": 2})
    return png.getvalue()
