"""Turning the names, settings and sweeps of an evaluation into the methods to compare."""

import logging
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from propagene.arguments import one_of
from propagene.engine.core.method import Method
from propagene.engine.evaluation.benchmark import Benchmark
from propagene.engine.evaluation.comparison import Candidate
from propagene.engine.methods import DEFAULT
from propagene.engine.prediction.blocks import check_inputs
from propagene.errors import InputError, PropageneError
from propagene.files import StrPath
from propagene.workflow.methods import make_method, split_settings

logger = logging.getLogger(__name__)

type Methods = str | Method | Iterable[str | Method] | None

# In the order of each paper's own table.
PAPERS = {
    "phn": ("phn", "nc", "zhang", "dcs", "dscp", "npf", "pon", "grapfi"),
    "funpred": (
        *("funpred3", "funpred2", "fpred-apriori", "funpred1", "funpred1:version=1.2", "deepgo"),
        *("chi2:levels=2", "chi2", "nc:levels=2,top=3", "nc:top=3", "fs-weight:levels=2"),
        *("fs-weight", "nrc", "zhang", "dcs", "dscp", "pon"),
    ),
}


@dataclass(frozen=True, kw_only=True, eq=False)
class Comparison:
    """What :func:`propagene.evaluate` measures beside its methods, and how it varies them.

    Parameters
    ----------
    settings
        Parameters to change in each method that has them.
    sweep
        Values of parameters, each combination of which is tried.
    paper
        ``"phn"`` or ``"funpred"`` adds those of that paper's methods that can be run.
    predictions
        Files or frames of ``protein``, ``term`` and ``score``, measured beside the methods.

    Examples
    --------
    >>> sweep = propagene.Comparison(sweep={"top": [1, 3]})
    >>> list(propagene.evaluate(dataset, methods="nc", aspects="BP", comparison=sweep)["title"])
    ['nc top=1', 'nc top=3']
    """

    settings: Mapping[str, Any] = field(default_factory=dict)
    sweep: Mapping[str, Iterable[Any]] = field(default_factory=dict)
    paper: str | None = None
    predictions: StrPath | pd.DataFrame | Sequence[StrPath | pd.DataFrame] = ()

    def __post_init__(self) -> None:
        if self.paper is not None:
            one_of("paper", self.paper, list(PAPERS))
        for name in ("settings", "sweep"):
            if not isinstance(given := getattr(self, name), Mapping):
                raise InputError(f"``{name}`` must be a dict, by parameter, not {given!r}.")


def make_candidates(methods: Methods, comparison: Comparison) -> list[Candidate]:
    """Make the named methods, then the paper's, once for each combination of swept values."""
    settings = {str(key).replace("-", "_"): value for key, value in comparison.settings.items()}
    values = {
        str(k).replace("-", "_"): _distinct(k, swept) for k, swept in comparison.sweep.items()
    }
    named = _by_name(_listed(methods))
    has_tables = not isinstance(comparison.predictions, list | tuple) or comparison.predictions
    if not (named or comparison.paper or has_tables):
        named = {DEFAULT: DEFAULT}
    candidates, known = [], set[str]()
    for name in dict.fromkeys([*named, *PAPERS.get(comparison.paper or "", ())]):
        with _leaving_out(name, optional=name not in named):
            method = make_method(named.get(name, name))
            keys, own = method.parameters.keys(), split_settings(name)[1].keys()
            known |= keys
            method = make_method(method, {k: v for k, v in settings.items() if k in keys - own})
            candidate = Candidate(name, method, optional=name not in named)
            candidates += _swept(candidate, method, {k: v for k, v in values.items() if k in keys})
    if unknown := [key for key in (*settings, *values) if key not in known]:
        listed = ", ".join(sorted(known)) or "none"
        raise InputError(f"No method here has a parameter {unknown[0]!r}. They have: {listed}.")
    return candidates


def runnable(candidates: list[Candidate], benchmark: Benchmark, aspect: str) -> list[Candidate]:
    """Keep the methods that have their inputs and suit the protocol."""
    kept = []
    for candidate in candidates:
        if (method := candidate.method) is None:
            continue
        with _leaving_out(candidate.name, optional=candidate.optional):
            if method.trained and benchmark.design.protocol == "loo":
                raise InputError(
                    f"{method.name} is trained, and leave-one-out would train it once for each "
                    "protein. Use ``protocol='kfold'``."
                )
            check_inputs(method, benchmark.seen_by(method).task(aspect, np.empty(0, np.intp)))
            kept.append(candidate)
    if candidates and not kept:
        raise InputError("None of the methods can be run on this data.")
    return kept


@contextmanager
def _leaving_out(name: str, *, optional: bool) -> Iterator[None]:
    """Let the block fail, with a message, for a method that the user did not name."""
    try:
        yield
    except PropageneError as error:
        if not optional:
            raise
        logger.warning("%s is left out. %s", name, error)


def _listed(values: Any) -> list[Any]:
    if values is None:
        return []
    return [values] if isinstance(values, str) or not isinstance(values, Iterable) else list(values)


def _by_name(methods: Sequence[str | Method]) -> dict[str, str | Method]:
    """Name each object after its class's name and the parameters that differ from the defaults."""
    named: dict[str, str | Method] = {}
    for method in methods:
        if not isinstance(method, str | Method):
            raise InputError(f"A method is a name or an instance of Method, not {method!r}.")
        name = method if isinstance(method, str) else _name_of(method)
        while named.get(name, method) is not method and not isinstance(method, str):
            name += "'"
        named[name] = method
    return named


def _name_of(method: Method) -> str:
    name = type(method).__name__ if method.name == Method.name else method.name
    changed = [
        f"{key}={value}"
        for key, value in method.parameters.items()
        if isinstance(value, str | int | float | None) and value != getattr(type(method), key, None)
    ]
    return f"{name}:{','.join(changed)}" if changed else name


def _distinct(key: str, values: Iterable[Any]) -> list[Any]:
    distinct = list(
        dict.fromkeys(values.split(",") if isinstance(values, str) else _listed(values))
    )
    if not distinct:
        raise InputError(f"The sweep of {key} has no values.")
    return distinct


def _swept(
    candidate: Candidate, method: Method, values: Mapping[str, list[Any]]
) -> list[Candidate]:
    variants = {}
    for combination in product(*values.values()):
        variant = make_method(method, dict(zip(values, combination, strict=True)))
        swept = {key: variant.parameters[key] for key in values}
        variants[str(swept)] = replace(candidate, predictor=variant, swept=swept)
    return list(variants.values())
