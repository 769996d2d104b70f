"""From what a caller gives (files, folders, frames, graphs) to one reading for each."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING
from zipfile import BadZipFile

import numpy as np
import pandas as pd

from propagene.errors import InputError, suggest
from propagene.files import StrPath, data_files
from propagene.loader.formats import read_described
from propagene.loader.formats.backup import read_backup_table, read_manifest
from propagene.loader.identifiers.keys import KnownNames
from propagene.loader.input import Input, Request
from propagene.loader.options import NAMED_ROLES, ROLES, ColumnChoice, Options
from propagene.loader.reading import NETWORKS, Reading
from propagene.loader.tables.matrices import adjacency_pairs
from propagene.loader.tables.readers import READERS, read_plain, role_of

if TYPE_CHECKING:
    import networkx as nx

type One = StrPath | pd.DataFrame | pd.Series | nx.Graph
type Given = One | Sequence[Given] | Mapping[str, Given] | None
_ROLE_OF_STEM = {role: role for role in ROLES} | {"proteins": "aliases"}


def read_all(
    by_role: Mapping[str | None, Given],
    options: Options,
    columns: Mapping[str, ColumnChoice] | None = None,
    known: Sequence[Reading] = (),
) -> list[Reading]:
    """Read every input, and return the readings in the order given.

    Plain tables are read last, since their columns are judged by the others' proteins.
    """
    choices, used = columns or {}, set[str]()
    read: list[Reading | Input] = []
    for role, given in by_role.items():
        for one, request, is_backup in _flatten(given, Request(role, options=options)):
            name = _name(one, request)
            keys = (name, Path(name).name, request.label, request.role or "")
            if key := next((key for key in keys if key in choices), ""):
                role_given = request.role or role_of(choices[key])
                request = replace(request, role=role_given, columns=choices[key])
                used.add(key)
            read.append((is_backup and read_backup_table(Path(name))) or _open(one, name, request))
    if unused := sorted(set(choices) - used):
        names = [Path(each.report.name).name for each in read]
        cause = f"``columns`` names {unused[0]}, which is not among the inputs."
        raise InputError(cause + suggest(unused[0], names))
    plain = {place: each for place, each in enumerate(read) if isinstance(each, Input)}
    for place in sorted(plain, key=lambda place: list(READERS).index(plain[place].role or "")):
        source = plain.pop(place)
        unread = partial(_words_in, plain.values()) if plain and source.role in NETWORKS else None
        others = KnownNames([*known, *(each for each in read if isinstance(each, Reading))], unread)
        read[place] = _counted(read_plain(source, others), source.request)
    return [each for each in read if isinstance(each, Reading)]


def _words_in(tables: Iterable[Input]) -> list[pd.Series]:
    """List what may be proteins in tables of memberships. Numbers would meet by chance."""
    others = [source.table for source in tables if source.role not in (*NETWORKS, "embeddings")]
    columns = [pd.Series(table.column(index).unique()) for table in others for index in (0, 1)]
    return [cells[cells.str.contains("[A-Za-z]")] for cells in columns]


def _flatten(given: Given, request: Request) -> Iterator[tuple[One, Request, bool]]:
    """Yield each input, what was said of it, and whether it lies in a backup."""
    if given is None:
        return
    if isinstance(given, Mapping) and request.role in NAMED_ROLES and not request.label:
        for name, each in given.items():
            yield from _flatten(each, replace(request, label=str(name)))
    elif isinstance(given, list | tuple | set | Iterator):
        for each in sorted(given, key=str) if isinstance(given, set) else given:
            yield from _flatten(each, request)
    elif isinstance(given, str | os.PathLike) and Path(given).is_dir():
        if not (files := data_files(Path(given))):
            raise InputError(f"{given} holds no input file.")
        is_backup = request.role is None and read_manifest(given) is not None
        for file in files:
            stem = file.name.partition(".")[0].lower().removeprefix("synthetic_")
            yield file, replace(request, role=request.role or _ROLE_OF_STEM.get(stem)), is_backup
    else:
        yield given, request, False


def _name(one: One, request: Request) -> str:
    if isinstance(one, str | os.PathLike):
        return os.fspath(one)
    return f"the {request.label or request.role or 'given'} table"


def _open(one: One, name: str, request: Request) -> Reading | Input:
    """Read an input whose format describes itself, or else return it open."""
    if request.role in (None, *NETWORKS) and hasattr(type(one), "edges"):
        one, request = _edges(one), replace(request, role=request.role or "interactions")
    elif request.role is None and ".sif" in Path(name.lower()).suffixes:
        request = replace(request, role="interactions")
    elif request.role == "embeddings" and name.endswith(".npz"):
        one = _vectors(name)
    if isinstance(one, str | os.PathLike):
        source = Input.from_file(one, request)
    elif isinstance(one, pd.DataFrame | pd.Series):
        frame = pd.DataFrame(one)
        if request.role in NETWORKS and len(frame) > 1 and _is_labelled_square(frame):
            frame = adjacency_pairs(frame)
        source = Input.from_frame(frame, name, request)
    else:
        parameter = f"``{request.role}``" if request.role else "An input"
        raise InputError(f"{parameter} takes paths or pandas frames, not {type(one).__name__}.")
    reading = read_described(source)
    return source if reading is None else _counted(reading, request)


def _is_labelled_square(frame: pd.DataFrame) -> bool:
    is_numeric = all(map(pd.api.types.is_numeric_dtype, frame.dtypes))
    is_labelled = not frame.columns.equals(pd.RangeIndex(len(frame)))
    return is_numeric and is_labelled and set(frame.index) == set(frame.columns)


def _counted(reading: Reading, request: Request) -> Reading:
    n_rows = sum(map(len, reading.tables.values())) + reading.report.dropped.total()
    if not (n_read := reading.n_read or n_rows):
        raise reading.report.error("it has no rows of data.")
    return replace(reading, n_read=n_read, label=request.label)


def _edges(graph: nx.Graph) -> pd.DataFrame:
    edges = [(a, b, d.get("score", d.get("weight"))) for a, b, d in graph.edges(data=True)]
    pairs = pd.DataFrame(edges, columns=["protein_a", "protein_b", "score"])
    return pairs.astype({"protein_a": "str", "protein_b": "str"})


def _vectors(file: str) -> pd.DataFrame:
    try:
        with np.load(file) as arrays:
            return pd.DataFrame(np.stack(list(arrays.values())), list(arrays))
    except (ValueError, TypeError, OSError, EOFError, BadZipFile) as error:
        raise InputError(f"{file} does not hold one vector a protein: {error}") from error
