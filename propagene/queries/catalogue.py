"""The saved Cypher: one file a query, under ``cypher/``."""

import re
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

from propagene.errors import InputError, suggest

# The queries in cypher/explore, in the order of the guide.
EXPLORING = (
    "overview",
    "find",
    "partners",
    "neighbourhood",
    "neighbourhood-sizes",
    "weights",
    "node-weight",
    "edge-weights",
    "memberships",
    "annotations",
    "predictions",
    "term-proteins",
    "candidates",
    "clusters",
    "cluster",
)
DEFAULTS: dict[str, Any] = {"alpha": 0.9, "beta": 0.8, "limit": 25}


@cache
def cypher(name: str) -> str:
    """Return the text of a saved query, such as ``read/dataset``."""
    return (files(__package__) / "cypher" / f"{name}.cypher").read_text("utf-8")


@dataclass(frozen=True)
class SavedQuery:
    """A query for people to run. Its file opens with a title and a description, as comments."""

    name: str
    title: str
    description: str
    body: str

    @property
    def parameters(self) -> list[str]:
        """The names of its parameters, those without a default first."""
        used = dict.fromkeys(re.findall(r"\$(\w+)", self.body))
        return sorted(used, key=DEFAULTS.__contains__)

    @property
    def usage(self) -> str:
        """Its name and parameters, as the command line takes them."""
        pairs = (
            f"[{key}={DEFAULTS[key]}]" if key in DEFAULTS else f"{key}={key.upper()}"
            for key in self.parameters
        )
        return " ".join([self.name, *pairs])


def saved_query(name: str) -> SavedQuery:
    """Return the exploring query of this name."""
    spelling = name.lower().replace("_", "-")
    if spelling not in EXPLORING:
        hint = suggest(name, EXPLORING) or " `propagene query` lists them."
        raise InputError(f"No query is called {name!r}.{hint}")
    header, body = cypher(f"explore/{spelling}").split("\n\n", 1)
    title, *description = (line.removeprefix("// ") for line in header.splitlines())
    return SavedQuery(spelling, title, " ".join(description), body.strip())
