"""Figures of the network and of its annotations."""

from collections.abc import Mapping
from textwrap import fill, shorten

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from scipy import sparse

from propagene.engine.linalg.matrices import Dense, Mask, Rows, Sparse

COLOURS = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00")
GREY = "#C8CCD2"
MOST_EDGES = 30_000  # more would only darken the page
N_LABELS = 12
GOLDEN_ANGLE = np.pi * (3 - np.sqrt(5))
GAP = 1.2


def network_figure(
    weights: Sparse, modules: Rows, groups: Mapping[str, Mask], labels: Mapping[int, str]
) -> Figure:
    """Draw each module as a disc of proteins, coloured by group, and label some proteins."""
    figure, axes, places, size = _network(weights, modules)
    x, y = places.T
    rest = ~np.any([np.zeros(len(places), bool), *groups.values()], axis=0)
    axes.scatter(x[rest], y[rest], s=size, c=GREY, linewidths=0)
    for (name, members), colour in zip(groups.items(), COLOURS, strict=False):
        is_few = bool(members.sum() < 100)
        label = f"{name} ({members.sum():,})"
        axes.scatter(
            x[members], y[members], s=max(size, 30 * is_few), c=colour, linewidths=0, label=label
        )
    for row, text in labels.items():
        _label(axes, text, places[row])
    if groups:
        figure.legend(loc="outside lower center", ncols=len(groups), frameon=False, markerscale=2)
    return figure


def clusters_figure(weights: Sparse, clusters: Rows, names: pd.Series) -> Figure:
    """Draw each cluster as a disc of proteins, and name the largest."""
    figure, axes, places, size = _network(weights, clusters)
    axes.scatter(
        places[:, 0], places[:, 1], s=size, c=np.take(COLOURS, clusters, mode="wrap"), linewidths=0
    )
    for number in pd.Series(clusters).value_counts().index[:N_LABELS]:
        text = shorten(f"{number} {names[number].partition('; ')[0]}", 40, placeholder="…")
        _label(axes, fill(text, 20), places[clusters == number].mean(axis=0))
    return figure


def distributions_figure(counts: Mapping[str, Rows]) -> Figure:
    """Draw a histogram of each count, over the proteins that have any."""
    figure = Figure((3 * len(counts), 2.8), layout="constrained")
    panels = figure.subplots(1, len(counts), squeeze=False)[0]
    for axes, (name, values) in zip(panels, counts.items(), strict=True):
        edges = np.arange(0.5, values.max() + 1 + values.max() // 40, 1 + values.max() // 40)
        axes.hist(values[values > 0], edges, color=COLOURS[0], log=True, rwidth=0.9)
        axes.set(xlabel=f"{name} of a protein", title=f"{np.mean(values == 0):.0%} have none")
        axes.xaxis.set_major_locator(MaxNLocator(5, integer=True))
        axes.yaxis.set(major_formatter="{x:,.0f}", minor_formatter="")
    panels[0].set_ylabel("Proteins")
    return figure


def _network(weights: Sparse, modules: Rows) -> tuple[Figure, Axes, Dense, float]:
    figure = Figure((9, 9), layout="constrained")
    axes, places = figure.subplots(), _layout(modules, weights.sum(axis=1))
    edges = sparse.triu(weights).tocoo()
    # Edges within a module first, and strong ones before weak ones.
    drawn = np.lexsort((-edges.data, modules[edges.row] != modules[edges.col]))[:MOST_EDGES]
    lines = np.stack([places[edges.row[drawn]], places[edges.col[drawn]]], axis=1)
    alpha = float(np.clip(500 / max(1, len(drawn)), 0.04, 0.4))
    style = {"colors": "0.4", "linewidths": 0.4, "alpha": alpha, "zorder": 0, "rasterized": True}
    axes.add_collection(LineCollection(list(lines), **style))  # type: ignore[arg-type]
    axes.set_aspect("equal")
    axes.set_axis_off()
    return figure, axes, places, min(80, (700 / float(np.ptp(places) + 2)) ** 2)


def _layout(modules: Rows, strengths: Dense) -> Dense:
    """Pack one disc a module, the largest in the middle, each with its hubs at its centre."""
    _, module_of, sizes = np.unique(modules, return_inverse=True, return_counts=True)
    radii = np.sqrt(sizes) + GAP / 2
    spots = sunflower(np.arange(int(3 * np.square(radii).sum()) + 200))
    room, centres = np.full(len(spots), np.inf), np.empty((len(sizes), 2))
    for module in np.argsort(-sizes, kind="stable"):
        centres[module] = spots[np.argmax(room >= min(radii[module], room.max()))]
        room = np.minimum(room, np.hypot(*(spots - centres[module]).T) - radii[module])
    ranks = pd.Series(-strengths).groupby(module_of).rank(method="first").to_numpy() - 1
    return centres[module_of] + sunflower(ranks)


def sunflower(ranks: np.ndarray) -> Dense:
    """Spread points evenly over a disc, from its centre outwards."""
    angles = ranks * GOLDEN_ANGLE
    return np.sqrt(ranks + 0.5)[:, None] * np.column_stack([np.cos(angles), np.sin(angles)])


def _label(axes: Axes, text: str, place: Dense) -> None:
    box = {"facecolor": "white", "alpha": 0.8, "edgecolor": "none", "pad": 1}
    offset = {"xytext": (0, 5), "textcoords": "offset points"}
    axes.annotate(text, (place[0], place[1]), ha="center", fontsize=7, bbox=box, **offset)  # type: ignore[arg-type]
