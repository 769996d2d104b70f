"""The methods, by name. A method's module is imported only when it is asked for."""

from collections.abc import Mapping
from pkgutil import resolve_name
from types import NoneType
from typing import Any, Literal, get_args, get_origin, get_type_hints

from propagene.engine.core.method import Configurable, Method
from propagene.errors import InputError, suggest

DEFAULT = "ensemble"

REGISTRY = {
    "ensemble": "ensemble.method:Ensemble",
    "transfer": "transfer.method:Transfer",
    "phn": "phn.method:PHN",
    "funpred3": "funpred.funpred3:FunPred3",
    "nc": "baselines.neighbour_counting:NeighbourCounting",
    "chi2": "baselines.chi_square:ChiSquare",
    "fs-weight": "baselines.fs_weight:FSWeight",
    "nrc": "baselines.nrc:NRC",
    "zhang": "baselines.domain_context:Zhang",
    "dcs": "baselines.domain_context:DCS",
    "dscp": "baselines.domain_context:DSCP",
    "pon": "baselines.pon:PON",
    "grapfi": "baselines.grapfi:GrAPFI",
    "npf": "baselines.npf:NPF",
    "funpred1": "funpred.funpred1:FunPred1",
    "funpred2": "funpred.funpred3:FunPred2",
    "fpred-apriori": "funpred.fpred_apriori:FPredApriori",
    "deepgo": "deepgo.method:DeepGO",
    "genemania": "baselines.genemania:GeneMANIA",
    "dsd": "baselines.diffusion_state:DSD",
    "glider": "baselines.diffusion_state:GLIDER",
    "gohpro": "baselines.gohpro:GOHPro",
    "homology": "baselines.homology:Homology",
    "diamondscore": "baselines.diamond_score:DiamondScore",
    "naive": "baselines.naive:Naive",
    "adjacency-ridge": "baselines.adjacency_ridge:AdjacencyRidge",
}

_BOOLEANS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


def method_class(name: str) -> type[Method]:
    """Find a registered method."""
    if name.lower() not in REGISTRY:
        raise InputError(
            f"No method is called {name!r}.{suggest(name, REGISTRY)} See `propagene methods`."
        )
    return resolve_name(f"{__name__}.{REGISTRY[name.lower()]}")


def configure[C: Configurable](kind: type[C], settings: Mapping[str, Any]) -> C:
    """Make a method, reading settings that are text as the types that its parameters declare."""
    known, types = kind().parameters, get_type_hints(kind)
    values = {}
    for given, value in settings.items():
        key = given.replace("-", "_")
        if key not in known:
            listed = ", ".join(known) or "none"
            raise InputError(f"{kind.name} has no parameter {given!r}. It has: {listed}.")
        values[key] = _parse(f"{kind.name}: {key}", value, types[key])
    return kind(**values)


def _parse(parameter: str, value: Any, declared: Any) -> Any:
    text = str(value).strip()
    options = get_args(declared)
    if get_origin(declared) is Literal:
        return _one_of(parameter, text, {str(option).lower(): option for option in options})
    if NoneType in options:
        return None if text.lower() == "none" else _parse(parameter, value, options[0])
    if declared is bool:
        return _one_of(parameter, text, _BOOLEANS)
    if declared not in (int, float):
        return value
    try:
        return declared(text)
    except ValueError:
        kind = "a whole number" if declared is int else "a number"
        raise InputError(f"{parameter} must be {kind}, not {text!r}.") from None


def _one_of(parameter: str, text: str, choices: Mapping[str, Any]) -> Any:
    if text.lower() not in choices:
        raise InputError(f"{parameter} must be one of {', '.join(choices)}, not {text!r}.")
    return choices[text.lower()]
