"""Option objects, whose fields a verb also takes as keywords."""

from collections.abc import Mapping
from dataclasses import fields, replace
from typing import TYPE_CHECKING, Any

from propagene.errors import InputError, suggest

if TYPE_CHECKING:
    from _typeshed import DataclassInstance


def with_keywords[T: DataclassInstance](
    keywords: Mapping[str, Any], name: str, kind: type[T], given: T | None
) -> T:
    """Return the object, or a default one, with those of the keywords that are its fields.

    A keyword that is None counts as not given.
    """
    if given is not None and not isinstance(given, kind):
        raise InputError(f"``{name}`` must be a propagene.{kind.__name__}, not {given!r}.")
    own = {f.name: keywords[f.name] for f in fields(kind) if keywords.get(f.name) is not None}
    return replace(given or kind(), **own)


def refuse_others(keywords: Mapping[str, Any], *kinds: type[DataclassInstance]) -> None:
    """Refuse a keyword that is a field of none of the classes."""
    known = [field.name for kind in kinds for field in fields(kind)]
    if unknown := [key for key in keywords if key not in known]:
        raise InputError(f"There is no option {unknown[0]!r}.{suggest(unknown[0], known)}")
