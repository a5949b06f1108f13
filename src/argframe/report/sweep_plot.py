"""Plot the headline scores that a sweep changes."""

from collections import defaultdict
from pathlib import Path

import matplotlib
from matplotlib.figure import Figure

from argframe.evaluation.statistics import Estimate
from argframe.report.plots import PRIMARY_COLOUR, STYLE
from argframe.report.sweep_tables import OMEGA_METRIC, Combinations

TITLES_BY_TASK = (
    {OMEGA_METRIC: "ROUGE-1 on Ω", "rouge1": "ROUGE-1 on test"},
    {"partisan_success": "success on partisan texts", "fear_success": "success on fear texts"},
    {"own_success": "success on your texts"},
)
COLUMN_COUNT = max(map(len, TITLES_BY_TASK))

type Panel = tuple[str, dict[int, Estimate]]
"""A title, and the estimates by the index of their combination."""


@matplotlib.rc_context(STYLE)
def plot_sweep(combinations: Combinations, path: Path) -> None:
    rows = select_panels(combinations)
    labels = [", ".join(values.values()) for values, _ in combinations]
    figure = Figure((9, 0.5 + len(rows) * (0.7 + 0.25 * len(labels))), layout="constrained")
    figure.suptitle(f"By {', '.join(combinations[0][0])}, with 95 % intervals", wrap=True)
    grid = figure.subplots(len(rows), COLUMN_COUNT, sharey=True, squeeze=False)
    for row_axes, panels in zip(grid, rows, strict=True):
        for axes, (title, estimates) in zip(row_axes, panels, strict=False):
            for index, (value, low, high, _) in estimates.items():
                axes.plot([low, high], [index, index], color=PRIMARY_COLOUR)
                axes.plot(value, index, "o", color=PRIMARY_COLOUR, markersize=4)
            axes.set(
                title=title, yticks=range(len(labels)), yticklabels=labels, ylim=(len(labels) - 0.5, -0.5)
            )
        for axes in row_axes[len(panels) :]:
            axes.set_visible(False)
    figure.savefig(path, metadata={"Date": None})


def select_panels(combinations: Combinations) -> list[list[Panel]]:
    """One row for each system and task whose scores differ between the combinations, or else the first."""
    estimates: defaultdict[str, defaultdict[str, dict[int, Estimate]]] = defaultdict(
        lambda: defaultdict(dict)
    )
    for index, (_, scores) in enumerate(combinations):
        for system, metric, estimate in scores:
            estimates[system][metric][index] = estimate
    rows = [
        panels
        for titles in TITLES_BY_TASK
        for system, by_metric in estimates.items()
        if (
            panels := [(f"{system}: {titles[name]}", by_metric[name]) for name in titles if name in by_metric]
        )
    ]
    varying = [row for row in rows if any(len(set(by_index.values())) > 1 for _, by_index in row)]
    return varying or rows[:1]
