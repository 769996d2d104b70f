"""What the verbs work on: a dataset in memory, or the one in a database."""

from collections.abc import Iterable
from hashlib import file_digest
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from propagene.arguments import several as several
from propagene.data.dataset import Dataset
from propagene.errors import InputError
from propagene.files import StrPath, check_outputs

if TYPE_CHECKING:
    from propagene.queries.database import Database

# The driver is slow to import, so work on files never does.
type Data = Dataset | Database
type Names = str | Iterable[str] | None


def database_of(data: Data) -> Database | None:
    """Return the database, or nothing for a dataset in memory."""
    if isinstance(data, Dataset):
        return None
    from propagene.queries.database import Database

    if not isinstance(data, Database):
        raise InputError(
            "The data must be a Dataset from propagene.read(FILES) or a Database from "
            f"propagene.connect(), not a {type(data).__name__}."
        )
    return data


def dataset_of(data: Data) -> Dataset:
    """Return the dataset, or pull the database's."""
    if isinstance(data, Dataset):
        return data
    from propagene.queries.pull import pull_dataset

    database_of(data)
    return pull_dataset(data)


def protect_inputs(data: Data, *outputs: StrPath | None) -> None:
    """Refuse to write over a file that the data was read from, known by its name and checksum."""
    paths = [Path(out) for out in outputs if out is not None]
    check_outputs(paths)
    if not (existing := [path for path in paths if path.is_file()]):
        return
    if isinstance(data, Dataset):
        sources = data.provenance.sources
    else:
        from propagene.queries.consistency import read_header

        database_of(data)
        sources = header.provenance.sources if (header := read_header(data)) else ()
    for path in existing:
        if checksums := {s.sha256 for s in sources if s.name in (path.name, path.resolve().name)}:
            with path.open("rb") as file:
                if file_digest(file, "sha256").hexdigest() in checksums:
                    raise InputError(f"{path} is one of the inputs. Name another file to write.")


def protein_names(proteins: Names | PathLike[str]) -> list[str]:
    """Accept names as :func:`several` does, or the path of a file of names."""
    if isinstance(proteins, PathLike):
        from propagene.loader.lists import read_names

        return read_names(Path(proteins))
    return several(proteins)
