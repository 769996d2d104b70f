"""A dataset as a folder of files that the loader reads back unchanged."""

import json
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

from propagene.data.dataset import MANIFEST, Dataset
from propagene.data.ontology import DO_NOT_ANNOTATE, NAMESPACES, TERMS, Ontology
from propagene.data.tables import TEXT_LIST
from propagene.errors import InputError
from propagene.files import StrPath
from propagene.reporting.tables import write_table

_OBO_ESCAPES = str.maketrans({"\\": r"\\", "\n": r"\n", "\t": r"\t", "!": r"\!", "{": r"\{"})


def write_backup(dataset: Dataset, out: StrPath) -> None:
    """Write one file a role into a new or empty folder, whole or not at all."""
    folder = Path(out).resolve()
    if folder.exists() and (folder.is_file() or any(folder.iterdir())):
        raise InputError(f"{out} is not an empty folder. Name a new one for the tables.")
    folder.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=folder.parent, prefix=".") as temporary:
        draft = Path(temporary) / "tables"
        draft.mkdir()
        for role, table in _tables(dataset).items():
            if len(table):
                lists = table.columns[table.dtypes == TEXT_LIST]
                cells = {name: list(map(json.dumps, table[name].tolist())) for name in lists}
                write_table(table.assign(**cells), draft / f"{role}.tsv", exact=True)
        if _needs_obo(dataset):
            (draft / "ontology.obo").write_text(_obo(dataset.ontology), "utf-8")
        (draft / MANIFEST).write_text(json.dumps(asdict(dataset.provenance), indent=2))
        draft.replace(folder)


def _tables(dataset: Dataset) -> dict[str, pd.DataFrame]:
    proteins = dataset.proteins.rename(columns={"id": "protein", "locations": "location"})
    aspects = dataset.ontology.terms.set_index("id")["aspect"]
    return {
        "proteins": dataset.proteins[["id", "name", "aliases", "in_network"]],
        "interactions": dataset.interactions,
        "domains": dataset.domains,
        "complexes": dataset.complexes,
        "annotations": dataset.annotations.assign(aspect=dataset.annotations["term"].map(aspects)),
        "inferred": dataset.inferred.assign(aspect=dataset.inferred["term"].map(aspects)),
        "homologs": dataset.homologs,
        "source_scores": dataset.source_scores,
        "associations": dataset.associations,
        "reference_hits": dataset.reference_hits,
        "reference_proteins": dataset.reference.proteins,
        "reference_annotations": dataset.reference.annotations,
        "reference_embeddings": dataset.reference.embeddings.reset_index(names="protein"),
        "sequences": proteins.loc[proteins["sequence"] != "", ["protein", "sequence"]],
        "locations": proteins.loc[proteins["location"].list.len() > 0, ["protein", "location"]],
        "embeddings": dataset.embeddings.reset_index(names="protein"),
    }


def _needs_obo(dataset: Dataset) -> bool:
    """Tell whether the ontology holds more than the annotations' own terms and aspects."""
    ontology = dataset.ontology
    is_bare = not ontology.release and ontology.is_flat and (ontology.names == "").all()
    used = pd.concat([dataset.annotations["term"], dataset.inferred["term"]])
    return not (is_bare and ontology.ids.isin(used.unique()).all())


def _word(term: str) -> str:
    return term.translate(_OBO_ESCAPES).replace(" ", r"\W")


def _obo(ontology: Ontology) -> str:
    links: dict[str, list[str]] = {}
    for child, parent, relation in ontology.relations.to_numpy():
        tag = "is_a:" if relation == "is_a" else f"relationship: {relation}"
        links.setdefault(child, []).append(f"{tag} {_word(parent)}")
    lines = ["format-version: 1.2", f"data-version: {ontology.release}"]
    for term, name, aspect, alt_ids, is_too_general in zip(
        *(ontology.terms[column].tolist() for column in TERMS), strict=True
    ):
        lines += ["", "[Term]", f"id: {_word(term)}", f"name: {name.translate(_OBO_ESCAPES)}"]
        lines += [f"namespace: {NAMESPACES.get(aspect, aspect)}", *links.get(term, ())]
        lines += [f"alt_id: {_word(other)}" for other in alt_ids]
        lines += [f"subset: {DO_NOT_ANNOTATE}"] * is_too_general
    return "\n".join([*lines, ""])
