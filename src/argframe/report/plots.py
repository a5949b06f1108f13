"""The page's plots, as SVG that is narrow enough for a phone screen."""

import io
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import matplotlib
import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from argframe.models.records import History
from argframe.report.table import Cell, Table

WIDTH_INCHES = 3.4
CURVE_POINTS = 80
PRIMARY_COLOUR, MUTED_COLOUR, ACCENT_COLOUR = "#1f5fa8", "#7c8591", "#c2571a"
STYLE: Any = {
    "font.size": 8.5,
    "axes.titlesize": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "argframe",
    "text.parse_math": False,
}


@matplotlib.rc_context(STYLE)
def plot_intervals(title: str, labels: Sequence[str], cells: Sequence[Cell]) -> str:
    """Plot differences with their intervals, in colour if they are significant."""
    figure = Figure((WIDTH_INCHES, 0.65 + 0.36 * len(cells)), layout="constrained")
    axes = figure.subplots()
    axes.axvline(0, color=MUTED_COLOUR, linewidth=0.8, linestyle=":")
    for index, (label, cell) in enumerate(zip(labels, cells, strict=True)):
        colour = PRIMARY_COLOUR if cell.significant else MUTED_COLOUR
        if cell.low is not None and cell.high is not None:
            axes.plot([cell.low, cell.high], [index, index], color=colour)
        axes.plot(cell.value or 0, index, "o", color=colour, markersize=4)
        axes.text(0, index - 0.25, label, transform=axes.get_yaxis_transform(), in_layout=False)
    axes.set(title=title, yticks=[], ylim=(len(cells) - 0.5, -0.8))
    axes.spines["left"].set_visible(False)
    return _render_svg(figure)


@matplotlib.rc_context(STYLE)
def plot_training(title: str, history: History) -> str:
    figure = Figure((WIDTH_INCHES, 2.0), layout="constrained")
    axes = figure.subplots()
    losses, epochs = history.step_losses, len(history.epochs)
    edges = np.linspace(0, len(losses), min(CURVE_POINTS, len(losses)) + 1).round().astype(int)
    means = [np.mean(losses[start:end]) for start, end in pairwise(edges)]
    axes.plot(edges[1:] * epochs / len(losses), means, color=PRIMARY_COLOUR, linewidth=1, label="train")
    dev = [epoch.dev_loss for epoch in history.epochs]
    axes.plot(range(1, epochs + 1), dev, "o-", color=ACCENT_COLOUR, markersize=4, linewidth=1, label="dev")
    axes.set(title=title, xlabel="epoch", ylabel="loss", xlim=(0, epochs * 1.03))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.legend(frameon=False)
    return _render_svg(figure)


@matplotlib.rc_context(STYLE)
def plot_novelty(table: Table) -> str:
    """Plot the judged shares in the columns of `table` against the setting in its first column."""
    figure = Figure((WIDTH_INCHES, 2.2), layout="constrained")
    axes = figure.subplots()
    (name, settings), *shares = table.iterate_columns()
    values = [float(cell.text) for cell in settings]
    for (label, cells), colour in zip(shares, (PRIMARY_COLOUR, ACCENT_COLOUR, MUTED_COLOUR), strict=True):
        axes.plot(values, [cell.value or 0 for cell in cells], "o-", color=colour, markersize=4, label=label)
    axes.set(xlabel=name, ylabel="% of the conclusions", ylim=(-3, 103))
    axes.legend(frameon=False)
    return _render_svg(figure)


def _render_svg(figure: Figure) -> str:
    text = io.StringIO()
    figure.savefig(text, format="svg", metadata={"Date": None})
    return text.getvalue()
