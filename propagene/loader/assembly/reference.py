"""The annotated proteins of other organisms, which are never joined to the dataset's names."""

import pandas as pd

from propagene.data.reference import ANNOTATIONS, PROTEINS, Reference
from propagene.data.tables import conform, positions
from propagene.errors import InputError
from propagene.loader.assembly.annotations import in_ontology
from propagene.loader.cells import extract, first_given, per_value
from propagene.loader.download.organisms import canonical
from propagene.loader.identifiers.keys import KnownNames, keys_of, undecorated
from propagene.loader.options import EXPERIMENTAL
from propagene.loader.reading import Rank, Reading
from propagene.loader.vocabulary import normalise_evidence, normalise_terms

_NAMES = {"protein": "", "alias": "", "rank": 0}


def build_reference(
    readings: list[Reading], source: Reading | None, own: list[Reading], taxon: str
) -> Reference:
    """Keep the proteins that have a sequence and a term, and are not of the dataset's organism.

    Parameters
    ----------
    readings, source, own
        The reference's files, the ontology, and the dataset's own inputs.
    """
    if not readings:
        return Reference.from_tables()
    if source is None and not all(reading.is_backup for reading in readings):
        raise InputError("A ``reference`` needs an ``ontology``, to which its terms are mapped.")
    names = conform(pd.concat([pd.DataFrame(), *(t for r in readings for t in r.names)]), _NAMES)
    names = names.assign(protein=per_value(names["protein"], undecorated))
    sequences = {r: rows for r in readings if (rows := _proteins(r, names)) is not None}
    annotated = {r: rows for r in readings if (rows := _annotations(r, source)) is not None}
    if not (sequences and annotated):
        lacking = "annotations (GAF)" if sequences else "sequences (FASTA)"
        raise InputError(f"The ``reference`` has no {lacking}. It needs both, or a UniProt export.")
    proteins = pd.concat(sequences.values(), ignore_index=True).drop_duplicates("id")
    ids = pd.Index(proteins["id"])
    for rows in annotated.values():
        rows["protein"] = per_value(rows["protein"], lambda given: _joined(given, ids, names))
    annotations = pd.concat(annotated.values(), ignore_index=True)
    taxa = annotations.drop_duplicates("protein").set_index("protein")["taxon"]
    proteins["taxon"] = first_given(proteins["taxon"], _looked_up(taxa, proteins["id"]))

    is_own = _is_own_organism(proteins, own, taxon)
    own_ids = ids[is_own]
    has_term = (
        positions(pd.Index(annotations["protein"][~annotations["negated"]].unique()), ids) >= 0
    )
    is_settled = ids.isin([i for r, rows in sequences.items() if r.is_backup for i in rows["id"]])
    kept = ids[(has_term | is_settled) & ~is_own]
    for tables, column, lack in ((sequences, "id", "term"), (annotated, "protein", "sequence")):
        for reading, rows in tables.items():
            is_own_row = positions(own_ids, rows[column]) >= 0
            is_lacking = (positions(kept, rows[column]) < 0) & ~is_own_row
            reading.report.count_dropped(is_own_row, "of the dataset's own organism")
            reading.report.count_dropped(is_lacking, f"of a protein with no {lack}")
    if not len(kept):
        why = "is of another organism and has" if is_own.any() else "has"
        raise InputError(f"No protein of the ``reference`` {why} both a sequence and a term.")
    return Reference.from_tables(
        proteins[positions(kept, ids) >= 0],
        annotations[positions(kept, annotations["protein"]) >= 0],
    )


def split_hits(reading: Reading, reference: Reference, others: list[Reading]) -> Reading:
    """Move the hits on reference proteins from a table of ``homologs`` to ``reference_hits``."""
    if "homologs" not in reading.tables or reading.is_backup or not len(reference.ids):
        return reading
    rows, keys = reading.tables["homologs"], pd.Index(keys_of(reference.ids.to_series()))
    query, subject = rows["protein_a"], rows["protein_b"]
    found, swapped = (positions(keys, per_value(end, keys_of)) for end in (subject, query))
    if (swapped >= 0).sum() > (found >= 0).sum():
        query, subject, found = subject, query, swapped
    if (found < 0).all():
        return reading
    hits = rows[found >= 0].assign(protein=query, reference=reference.ids.take(found[found >= 0]))
    known = KnownNames([other for other in others if other is not reading])
    is_paralog = (found < 0) & (per_value(subject, known.has) | subject.isin(query.unique()))
    reading.report.count_dropped(
        (found < 0) & ~is_paralog, "hit on a protein outside the reference"
    )
    return reading.with_tables(
        homologs=rows[is_paralog], reference_hits=hits.drop(columns=["protein_a", "protein_b"])
    )


def _proteins(reading: Reading, names: pd.DataFrame) -> pd.DataFrame | None:
    if "reference_proteins" in reading.tables:
        return conform(reading.tables["reference_proteins"], PROTEINS)
    if (rows := reading.tables.get("sequences")) is None:
        return None
    rows = rows.assign(id=undecorated(rows["protein"]), taxon=rows["organism_id"])
    is_isoform = rows["protein"].str.contains(r"-\d+(?:\||$)")
    rows = rows.iloc[is_isoform.argsort(kind="stable")]
    rows = reading.report.drop(rows, rows["id"].duplicated(), "second sequence of a protein")
    symbols = names[names["rank"] == Rank.SYMBOL].drop_duplicates("protein").set_index("protein")
    return conform(rows.assign(name=_looked_up(symbols["alias"], rows["id"])), PROTEINS)


def _annotations(reading: Reading, source: Reading | None) -> pd.DataFrame | None:
    schema = {**ANNOTATIONS, "taxon": ""}
    if "reference_annotations" in reading.tables:
        return conform(reading.tables["reference_annotations"], schema)
    if "annotations" not in reading.tables or source is None:
        return None
    rows = conform(reading.tables["annotations"], schema)
    rows["evidence"] = normalise_evidence(rows["evidence"])
    if (rows["evidence"] == "").any():
        reading.report.notes.append("its terms have no evidence codes, so all of them count")
    counts = rows["evidence"].isin([*EXPERIMENTAL, ""]) | rows["negated"]
    rows = reading.report.drop(rows, ~counts, "evidence not experimental")
    rows = in_ontology(reading, rows.assign(term=per_value(rows["term"], normalise_terms)), source)
    return reading.report.drop(rows, rows.duplicated(list(ANNOTATIONS)), "repeated").copy()


def _joined(given: pd.Series, ids: pd.Index, names: pd.DataFrame) -> pd.Series:
    """Call annotated proteins as their sequences are. Symbols recur across species: none joins."""
    given = undecorated(given)
    if not (is_apart := positions(ids, given) < 0).any():
        return given
    sure = names[names["rank"] < Rank.SYMBOL]
    links = pd.concat([sure, sure.rename(columns={"protein": "alias", "alias": "protein"})])
    links = links[positions(ids, links["protein"]) >= 0].drop_duplicates(["alias", "protein"])
    links = links.drop_duplicates("alias", keep=False).set_index("alias")["protein"]
    return given.mask(is_apart, _looked_up(links, given).replace("", None)).fillna(given)


def _is_own_organism(proteins: pd.DataFrame, own: list[Reading], taxon: str) -> pd.Series:
    """Find the proteins of the dataset's taxon, and of any strain that bears its species' name."""
    is_own = (proteins["taxon"].map(canonical) == canonical(taxon)) & (proteins["taxon"] != "")
    sequences = [rows for r in own if "organism" in (rows := r.tables.get("sequences", ()))]
    named = [proteins["organism"][is_own], *(rows["organism"].mode() for rows in sequences)]
    species = per_value(proteins["organism"], _species)
    is_own |= species.isin(_species(pd.concat(named).drop_duplicates())) & (species != "")
    if not taxon and not is_own.any():
        # With nothing else to go by, an organism is the dataset's if it shares its accessions.
        # Hits and embeddings name the reference's proteins too.
        mine = [r for r in own if not r.tables.keys() & {"homologs", "embeddings"}]
        is_shared = KnownNames(mine).has(proteins["id"])
        organism = proteins["taxon"] + species
        is_own = is_shared | (organism.isin(organism[is_shared].mode()) & (organism != ""))
    return is_own


def _species(organisms: pd.Series) -> pd.Series:
    names = extract(organisms.astype("str"), r"^(?P<x>\S+ [a-z]{3,})\b")
    return names.mask(names.str.contains("(?i)virus|phage|bacterium$|^candidatus"), "")


def _looked_up(values: pd.Series, keys: pd.Series) -> pd.Series:
    found = values.array.take(positions(values.index, keys), allow_fill=True, fill_value="")
    return pd.Series(found, keys.index, dtype="str")
