"""What an evaluation found."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, fields
from functools import cached_property, wraps
from typing import Any, Self

import numpy as np
import pandas as pd

from propagene.engine.evaluation.measures import PER_PROTEIN, Measures, from_means
from propagene.engine.linalg.matrices import blocks, divide
from propagene.errors import InputError

KEYS = ["method", "aspect", "title"]
MEASURES = [
    *("precision", "recall", "f", "fmax", "wfmax", "smin", "aupr", "auroc", "coverage"),
    *("threshold", "calibration_error", "n_proteins", "seconds"),
]
SWEPT = "swept_"  # begins the summary's column for a swept parameter
DEGREES = {"0": 0, "1": 1, "2-4": 4, "5-9": 9, "10-24": 24, "25-99": 99, "100+": np.inf}
IDENTITIES = {"no hit": 0, "to 30%": 0.3, "30-50%": 0.5, "50-70%": 0.7, "70-100%": 1}
TERM_SIZES = {"1-2": 2, "3-9": 9, "10-29": 29, "30-99": 99, "100-299": 299, "300+": np.inf}
N_RESAMPLES = 1000


@dataclass(frozen=True, eq=False, repr=False)
class Evaluation:
    """All the tables. Each has ``method``, ``aspect`` and ``title``, the name to show.

    Attributes
    ----------
    summary
        One row per method and aspect, averaged over the repeats.
    proteins
        One row per tested protein and repeat, with its ``fold``, its ``degree``, its part of
        each measure and, if the design asks, its ``identity`` to the nearest annotated protein.
    curves
        ``x`` and ``y`` of each ``curve``: ``f_by_size``, ``roc`` and ``precision_recall``.
    reliability
        For probabilities, in tenths from ``score_from``: ``n_terms``, their mean ``score`` and
        their ``precision``.
    terms
        For each ``term``: the ``n_proteins`` tested that carry it, and the ``auroc`` and ``aupr``
        (average precision) of its ranking of the tested proteins.
    settings
        What is needed to run it again; JSON types only.
    conventions
        Sentences that say how it was measured.

    Examples
    --------
    >>> evaluation = propagene.run_evaluation(dataset, methods="nc", aspects="BP")
    >>> list(evaluation.terms.columns[3:])
    ['term', 'term_name', 'n_proteins', 'auroc', 'aupr']
    """

    summary: pd.DataFrame
    proteins: pd.DataFrame
    curves: pd.DataFrame
    reliability: pd.DataFrame
    terms: pd.DataFrame
    settings: Mapping[str, Any]
    conventions: tuple[str, ...]

    @classmethod
    def collect(
        cls,
        parts: Iterable[tuple[Mapping[str, Any], Measures]],
        settings: Mapping[str, Any],
        conventions: Iterable[str],
    ) -> Self:
        """Join measures, each with its ``KEYS`` and any other facts for its summary row."""
        tables: dict[str, list[pd.DataFrame]] = {table.name: [] for table in fields(Measures)}
        for facts, measures in parts:
            for name, collected in tables.items():
                shown = facts if name == "summary" else {key: facts[key] for key in KEYS}
                collected.append(getattr(measures, name).assign(**shown))
        summary, proteins, curves, reliability, terms = (
            _keys_first(pd.concat(collected, ignore_index=True)) for collected in tables.values()
        )
        summary = _summary(summary, proteins)
        curves = curves.groupby([*KEYS, "curve", "x"], sort=False, as_index=False).mean()
        pooled = _pooled(reliability), _over_repeats(terms)
        return cls(summary, proteins, curves, *pooled, settings, tuple(conventions))

    @cached_property
    def by_degree(self) -> pd.DataFrame:
        """The measures for proteins with few and many partners, at the overall thresholds."""
        return self._by("degree", DEGREES)

    @cached_property
    def by_identity(self) -> pd.DataFrame:
        """The measures by identity to the nearest annotated protein that was not hidden."""
        if "identity" not in self.proteins:
            raise InputError("No sequences were aligned. Evaluate with ``by_identity=True``.")
        return self._by("identity", IDENTITIES)

    @cached_property
    def by_term_size(self) -> pd.DataFrame:
        """The terms' mean ``auroc`` and ``aupr``, by how many tested proteins carry them."""
        groups = _stratified(self.terms, self.terms["n_proteins"].rename("term_size"), TERM_SIZES)
        table = groups[["auroc", "aupr"]].mean().assign(n_terms=groups.size())
        return table.droplevel("row").reset_index()

    @cached_property
    def intervals(self) -> pd.DataFrame:
        """95% bootstrap intervals of each ``measure``, and of its gain over the first method.

        All methods see the same resampled proteins, and keep their best thresholds.
        """
        tables = []
        for _, proteins in self.proteins.groupby("aspect", sort=False):
            ids, first = pd.Index(proteins["protein"].unique()), None
            for keys, values in proteins.groupby(KEYS, sort=False):
                drawn = _resampled(values, ids, self.settings.get("seed", 0))
                first = drawn if first is None else first
                table = _ranges(drawn, "value", "low", "high").join(
                    _ranges(drawn - first, "difference", "difference_low", "difference_high")
                )
                named = dict(zip(KEYS, keys, strict=True))
                tables.append(table.reset_index(names="measure").assign(**named))
        return _keys_first(pd.concat(tables, ignore_index=True))

    def _by(self, column: str, bounds: Mapping[str, float]) -> pd.DataFrame:
        groups = _stratified(self.proteins, self.proteins[column], bounds)
        table = from_means(groups[PER_PROTEIN].mean())
        return table.assign(n_proteins=groups["protein"].nunique()).droplevel("row").reset_index()

    def __repr__(self) -> str:
        methods, aspects = (", ".join(self.summary[key].unique()) for key in ("title", "aspect"))
        return f"<Evaluation of {methods} in {aspects}>"


def summary_of[**P](run: Callable[P, Evaluation], name: str) -> Callable[P, pd.DataFrame]:
    """Make the verb that takes the same arguments as ``run`` and returns the summary alone."""

    @wraps(run)
    def verb(*args: P.args, **kwargs: P.kwargs) -> pd.DataFrame:
        return run(*args, **kwargs).summary

    verb.__name__ = verb.__qualname__ = name
    return verb


def _keys_first(table: pd.DataFrame) -> pd.DataFrame:
    return table[[*KEYS, *table.columns.drop(KEYS)]]


def _summary(repeats: pd.DataFrame, proteins: pd.DataFrame) -> pd.DataFrame:
    how = {name: "mean" if name in MEASURES else "first" for name in repeats.columns.drop(KEYS)}
    summary = repeats.groupby(KEYS, sort=False).agg(how | {"seconds": "sum"})
    summary = summary.assign(n_proteins=proteins.groupby(KEYS)["protein"].nunique()).reset_index()
    first = ["method", "aspect", *MEASURES]
    return summary[[*first, *summary.columns.drop(first)]]


def _pooled(reliability: pd.DataFrame) -> pd.DataFrame:
    means = ["score", "precision"]
    sums = reliability.assign(**reliability[means].mul(reliability["n_terms"], axis=0))
    sums = sums.groupby([*KEYS, "score_from"], sort=False, as_index=False).sum()
    return sums.assign(**sums[means].div(sums["n_terms"], axis=0))


def _over_repeats(terms: pd.DataFrame) -> pd.DataFrame:
    means = terms.groupby([*KEYS, "term", "term_name"], sort=False, as_index=False).mean()
    return means.assign(n_proteins=means["n_proteins"].round().astype(int))


def _stratified(table: pd.DataFrame, values: pd.Series, bounds: Mapping[str, float]) -> Any:
    """Group the rows by method and aspect, in their order, then by the first bound not passed."""
    strata = pd.cut(values, [-np.inf, *bounds.values()], labels=list(bounds))
    return table.groupby([table.groupby(KEYS, sort=False).ngroup().rename("row"), *KEYS, strata])


def _resampled(proteins: pd.DataFrame, ids: pd.Index, seed: int) -> pd.DataFrame:
    """Give the measures of the proteins as they are, then of each resample of ``ids``."""
    totals = proteins.assign(n=1).groupby("protein")[[*PER_PROTEIN, "n"]].sum()
    values, rng = totals.reindex(ids, fill_value=0).to_numpy(float), np.random.default_rng(seed)
    sums = [values.sum(axis=0, keepdims=True)]
    for block in blocks(np.arange(N_RESAMPLES), len(ids)):
        drawn = rng.integers(len(ids), size=(len(block), len(ids)))
        sums.append(
            np.array([np.bincount(row, minlength=len(ids)) for row in drawn], float) @ values
        )
    summed = np.vstack(sums)
    return from_means(pd.DataFrame(divide(summed[:, :-1], summed[:, -1:]), columns=PER_PROTEIN))


def _ranges(drawn: pd.DataFrame, value: str, low: str, high: str) -> pd.DataFrame:
    ends = np.quantile(drawn[1:], [0.025, 0.975], axis=0)
    return pd.DataFrame({value: drawn.iloc[0], low: ends[0], high: ends[1]})
