"""Every command on one set, against a running server, beside its Python call on a dataset.

Each runs once, in a new process. A call's time leaves out importing propagene's core and reading
the dataset. Homologs are searched for beforehand, and ``benchmarks.homology`` times that.
"""

import pickle
import tempfile
from collections.abc import Iterator
from contextlib import chdir
from pathlib import Path

import propagene
from benchmarks.neo4j_transfer import new_database
from benchmarks.timing import Measurement, measure_command, run_python
from propagene.api.data import dataset_of
from propagene.api.methods import make_method
from propagene.example import write_example
from tests.real_sets import arguments_for, inputs_of

TENFOLD = {"n_proteins": 60_000, "n_interactions": 1_800_000}
# The command, its Python call, and what the set must be or hold for it.
WORK = (
    ("predict --method phn --aspect BP", None, "tenfold"),
    ("predict --aspect BP", None, "tenfold"),
    ("predict --method phn", "predict(data, method='phn')", "real"),
    ("predict", "predict(data)", "real"),
    ("explain {protein}", "explain(database, protein)", ""),
    ("query weights protein={protein}", "query(database, 'weights', protein=protein)", ""),
    ("report --no-check --out r.html", "report(database, 'r.html', check=False)", ""),
    ("export --out p.cafa", "export(database, 'p.cafa')", ""),
    ("export --format tables --out a", "export(data, 'b', file_format='tables')", ""),
    ("runs", "list_runs(database)", ""),
    ("evaluate --method nc --aspect BP", "evaluate(data, methods='nc', aspects='BP')", ""),
    ("pairs --method nc --aspect BP", "pairs(data, method='nc', aspects='BP')", ""),
    ("cluster", "cluster(data)", ""),
    ("figure network --out f.png", "figure(data, 'network', out='f.png')", ""),
    ("features", "features(data)", "sequences"),
    ("localize --method nc", "localize(data, method='nc')", "locations"),
)
_CALL = """
import pathlib, pickle, sys, time
import propagene, propagene.dataset
data, inputs, protein, project = pickle.loads(pathlib.Path("given").read_bytes())
with propagene.connect(project=project) as database:
    start = time.perf_counter()
    eval("propagene." + sys.argv[1])
    print(time.perf_counter() - start)
"""


def run(shared: Path, name: str) -> Iterator[Measurement]:
    with tempfile.TemporaryDirectory() as folder, chdir(folder), new_database() as database:
        project = str(database.server.project)
        if name == "general":
            yield from _general(project)
            return
        inputs = write_example("in", **TENFOLD) if name == "tenfold" else inputs_of(name, shared)
        if name == "yeast":
            inputs["locations"] = inputs_of("funpred-2019", shared)["locations"]
        dataset = dataset_of(propagene.read(**inputs), [make_method("homology")])
        protein = dataset.ids[~dataset.ids.isin(dataset.annotations["protein"])]
        protein = protein.intersection(dataset.interactions["protein_a"].unique())[0]
        Path("given").write_bytes(pickle.dumps((dataset, inputs, protein, project)))
        yield measure_command("`load`", "load", "--project", project, *arguments_for(inputs))
        yield _call("`load`", "read(**inputs)")
        dataset_of(database, [make_method("homology")])
        for command, call, needed in WORK:
            if needed in ("", *inputs, "tenfold" if name == "tenfold" else "real"):
                work, words = f"`{command.format(protein='ID')}`", command.format(protein=protein)
                # The server plans a query on its first use, which would hide the usual time.
                repeats = 3 if "{protein}" in command else 1
                yield measure_command(work, *words.split(), "--project", project, repeats=repeats)
                if call and not (name == "human" and needed == "real"):  # minutes each
                    yield _call(work, call)


def _general(project: str) -> Iterator[Measurement]:
    for command in ("--help", "methods", f"db status --project {project}"):
        yield measure_command(f"`{command.split()[0]}`", *command.split(), repeats=5)
    yield measure_command("`demo`, on a running server", "demo", "--project", project)


def _call(work: str, call: str) -> Measurement:
    peak, seconds = run_python("-c", _CALL, call)
    return Measurement(work, f"propagene.{call.partition('(')[0]}", float(seconds), peak)
