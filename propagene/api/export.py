"""Writing predictions, the graph and the dataset in other tools' formats."""

from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from propagene.api.graphs import to_networkx
from propagene.data.run import Run
from propagene.engine.core.method import Method
from propagene.engine.evaluation.result import Evaluation
from propagene.errors import InputError
from propagene.files import (
    EXPORT_FORMATS,
    TABLE_FORMATS,
    StrPath,
    format_of,
)
from propagene.reporting.backup import write_backup
from propagene.reporting.evaluation import write_evaluation
from propagene.reporting.graphml import write_graphml
from propagene.reporting.tables import write_table
from propagene.workflow.export import write_run
from propagene.workflow.inputs import Data, dataset_of, protect_inputs
from propagene.workflow.runs import run_of


def export(
    data: Data | Evaluation | pd.DataFrame,
    out: StrPath | None = None,
    *,
    file_format: str | None = None,
    run: Run | Evaluation | str | None = None,
    method: str | Method | None = None,
    around: str | Iterable[str] | None = None,
    steps: int = 1,
) -> None:
    """Write predictions, the network, the dataset or any result to a file, or to standard output.

    Parameters
    ----------
    data
        A dataset or a database; or a result: any table, or an evaluation.
    out
        The file, which may not be one of the inputs. An evaluation's summary goes into a file, and
        all its tables and figures into a folder, which is a name with no ending.
    file_format
        For a table, ``"tsv"``, ``"csv"``, ``"json"``, ``"xlsx"`` or ``"parquet"``; for predictions,
        also ``"cafa"`` or ``"gaf"``; for the network, ``"graphml"``; for the whole dataset,
        ``"tables"``, a folder that :func:`read` reads back. By default, the one that ``out`` ends
        in, or else TSV.
    run, method
        Whose predictions: a run, a stored run's id, or a method to run now. By default, the latest
        stored run, or else the default method.
    around, steps
        Cut the network down to the proteins within ``steps`` interactions of these.

    Examples
    --------
    >>> propagene.export(dataset, "predictions.gaf", method="nc")
    >>> Path("predictions.gaf").read_text("utf-8").splitlines()[0]
    '!gaf-version: 2.2'
    """
    if isinstance(data, Evaluation):
        _write_evaluation(data, out, file_format)
        return
    if isinstance(data, pd.DataFrame):
        write_table(data if data.index.name is None else data.reset_index(), out, file_format)
        return
    if isinstance(data, Run):
        raise InputError("Give the run's dataset or database first: export(data, out, run=run).")
    if isinstance(run, Evaluation):
        protect_inputs(data, out)
        _write_evaluation(run, out, file_format)
        return
    file_format = format_of(out, file_format, EXPORT_FORMATS)
    protect_inputs(data, out)
    if around is not None and file_format != "graphml":
        raise InputError("Only the network can be cut down: use ``file_format='graphml'``.")
    if (run or method) and file_format in ("graphml", "tables"):
        raise InputError(f"The format {file_format} holds no predictions, so it takes no run.")
    if file_format == "graphml":
        write_graphml(to_networkx(data, around=around, steps=steps), out)
    elif file_format != "tables":
        write_run(run_of(data, run, method), data, out, file_format)
    elif out is None:
        raise InputError("The tables go into a folder. Name it with ``out``.")
    else:
        write_backup(dataset_of(data), out)


def _write_evaluation(evaluation: Evaluation, out: StrPath | None, file_format: str | None) -> None:
    is_folder = out is not None and (Path(out).is_dir() or not Path(out).suffix)
    if out is not None and (file_format == "tables" or (is_folder and file_format is None)):
        write_evaluation(evaluation, out)
    else:
        write_table(evaluation.summary, out, format_of(out, file_format, TABLE_FORMATS))
