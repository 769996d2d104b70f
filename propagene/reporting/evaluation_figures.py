"""The figures of an evaluation, each with one panel an aspect."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from propagene.engine.evaluation.result import SWEPT, Evaluation
from propagene.reporting.drawing import save, styled

type Styles = dict[str, dict[str, Any]]
type Panel = Callable[[Axes, pd.DataFrame], None]

CHOSEN_SET = {"precision": "Precision", "recall": "Recall", "f": "F"}
CURVES = {
    "f_by_size": ("Terms given to each protein (L)", "F"),
    "roc": ("False positive rate", "True positive rate"),
    "precision_recall": ("Recall", "Precision"),
}


def write_figures(evaluation: Evaluation, folder: Path, suffix: str) -> None:
    """Write each figure that the evaluation has data for."""
    summary, curves = evaluation.summary, evaluation.curves
    titles = summary["title"].unique()
    styles = {
        title: {"color": f"C{number % 10}", "linestyle": ("-", "--", ":")[number // 10 % 3]}
        for number, title in enumerate(titles)
    }
    swept = summary.columns[summary.columns.str.startswith(SWEPT)]
    panels: dict[str, tuple[pd.DataFrame, Panel]] = {
        "bars": (summary, _bars),
        "reliability": (evaluation.reliability, partial(_reliability, styles)),
        "sweep": (summary.dropna(subset=swept) if len(swept) == 1 else summary[:0], _sweep),
    }
    for name, labels in CURVES.items():
        panels[name] = (curves[curves["curve"] == name], partial(_lines, styles, labels))
    with styled():
        for name, (table, panel) in panels.items():
            path = folder / f"{name}.{suffix}"
            if table.empty:
                path.unlink(missing_ok=True)  # an earlier run's would pass for this one's
                continue
            height = max(3.6, 1 + 0.42 * len(titles)) if name == "bars" else 3.6 + len(titles) / 25
            save(_figure(table, panel, height), path)


def _figure(table: pd.DataFrame, panel: Panel, height: float) -> Figure:
    aspects = table.groupby("aspect", sort=False)
    figure = Figure((1.8 + 3.6 * len(aspects), height), layout="constrained")
    legend: dict[str, Any] = {}
    for axes, (aspect, rows) in zip(
        figure.subplots(1, len(aspects), squeeze=False, sharey=True)[0], aspects, strict=True
    ):
        panel(axes, rows)
        axes.set_title(str(aspect))
        axes.label_outer()
        legend |= {str(drawn.get_label()): drawn for drawn in (*axes.lines, *axes.containers)}
    shown = {label: drawn for label, drawn in legend.items() if not label.startswith("_child")}
    columns = min(len(shown), 2 * len(aspects))
    figure.legend(shown.values(), shown, loc="outside lower center", ncols=columns, frameon=False)
    return figure


def _bars(axes: Axes, rows: pd.DataFrame) -> None:
    titles = rows["title"].tolist()
    axes.yaxis.update_units(titles)  # the panels share one list of names
    places = np.asarray(axes.yaxis.convert_units(titles))
    for offset, (column, label) in enumerate(CHOSEN_SET.items(), -1):
        bars = axes.barh(places + 0.28 * offset, rows[column], 0.28, label=label)
        axes.bar_label(bars, fmt="%.2f", padding=2, fontsize=7)
    axes.set_xlim(0, 1.08)
    axes.yaxis.set_inverted(True)


def _lines(styles: Styles, labels: tuple[str, str], axes: Axes, rows: pd.DataFrame) -> None:
    for title, line in rows.sort_values("x", kind="stable").groupby("title", sort=False):
        axes.plot(line["x"], line["y"], label=title, **styles[str(title)])
    axes.set(xlabel=labels[0], ylabel=labels[1], xlim=(0, max(1, rows["x"].max())), ylim=(0, 1))


def _reliability(styles: Styles, axes: Axes, rows: pd.DataFrame) -> None:
    axes.plot([0, 1], [0, 1], color="0.8", linewidth=1)
    points = rows.rename(columns={"score": "x", "precision": "y"})
    marked = {title: style | {"marker": "o"} for title, style in styles.items()}
    _lines(marked, ("Score", "Share of terms that are right"), axes, points)


def _sweep(axes: Axes, rows: pd.DataFrame) -> None:
    parameter = rows.columns[-1]
    for method, line in rows.groupby("method", sort=False):
        name = f"{method} (reconstruction)" if line["reconstruction"].any() else method
        values = line[parameter] if line[parameter].dtype.kind in "if" else line[parameter].map(str)
        for column, label in CHOSEN_SET.items():
            axes.plot(values, line[column], marker="o", markersize=3, label=f"{name}: {label}")
    axes.set_xlabel(parameter.removeprefix(SWEPT))
