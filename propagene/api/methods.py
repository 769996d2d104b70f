"""Listing the methods, and making one from its name."""

from collections.abc import Mapping
from inspect import getdoc
from typing import Any

import pandas as pd

from propagene.engine.method import Method
from propagene.engine.methods import REGISTRY, configure, method_class


def methods() -> pd.DataFrame:
    """List every method with its inputs, default parameters and citation."""
    return pd.DataFrame(
        {
            "method": method.name,
            "reconstruction": method.reconstruction,
            "needs": ", ".join(method.needs),
            "uses": ", ".join(method.uses),
            "parameters": " ".join(f"{key}={value}" for key, value in method.parameters.items()),
            "summary": (getdoc(method) or "").partition("\n")[0],
            "citation": method.citation,
        }
        for method in (method_class(name)() for name in REGISTRY)
    )


def make_method(method: str | Method, settings: Mapping[str, Any] | None = None) -> Method:
    """Return the named method, or the given one, with these parameters changed."""
    if isinstance(method, str):
        return configure(method_class(method), settings or {})
    return configure(type(method), {**method.parameters, **settings}) if settings else method
