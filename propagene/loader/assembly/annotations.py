"""Which annotations count as labels, and the term and aspect of each."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from propagene.data.dataset import SCHEMAS
from propagene.data.ontology import ASPECTS, NO_DATA, UNNAMED_ASPECT, Ontology
from propagene.data.tables import conform, positions
from propagene.errors import InputError
from propagene.loader.cells import NO_VALUE, distinct, numbers, per_value
from propagene.loader.options import EVIDENCE_CODES, Options
from propagene.loader.reading import Reading
from propagene.loader.report import Report
from propagene.loader.vocabulary import normalise_aspects, normalise_evidence, normalise_terms

_DATE_FORMS = ("%d/%m/%Y", "%m/%d/%Y", "%d/%m/%y", "%m/%d/%y", "%d.%m.%Y", "%d %b %Y", "%d-%b-%y")
_EXCEL_EPOCH = "1899-12-30"
_SCHEMA = {
    **SCHEMAS["annotations"],
    "aspect": "",
    "name": "",
    "is_label": True,
    "is_copy": False,
    "is_unasked": False,
}


class Settled(NamedTuple):
    """The readings, in whose annotations ``is_label`` marks those that count; and the terms."""

    readings: list[Reading]
    ontology: Ontology


def settle_annotations(
    readings: list[Reading], source: Reading | None, options: Options
) -> Settled:
    """Judge each annotation's evidence, and give it a live term of ``source`` or a flat one."""
    tables = {r: _by_evidence(r, options) for r in readings if "annotations" in r.tables}
    if any((rows["is_label"] & (rows["evidence"] != "")).any() for rows in tables.values()):
        for rows in tables.values():
            rows.loc[rows["is_unasked"], "evidence"] = "IEA"
            rows["is_label"] &= ~rows["is_unasked"] | _counts(rows["evidence"], options)
    ontology = source and source.ontology
    flat, n_unnamed = [], 0
    for reading, rows in tables.items():
        asked = normalise_aspects(pd.Series([reading.label]))[0]
        if source and ontology and not _is_label_set(asked, ontology):
            rows = in_ontology(reading, rows, source)
        elif ontology:
            is_taken = rows["term"].isin(ontology.ids[ontology.terms["aspect"] != asked])
            rows = rows.assign(term=rows["term"].mask(is_taken, f"{asked}:" + rows["term"]))
            rows = rows.assign(aspect=asked)
            flat.append(_flat_terms(reading, rows))
        else:
            aspects = rows["aspect"] if reading.is_backup else normalise_aspects(rows["aspect"])
            aspects = aspects.mask(pd.Series(asked not in ("", *ASPECTS), rows.index), asked)
            n_unnamed += not asked and bool(((aspects == "") & rows["is_label"]).any())
            name = asked or f"{UNNAMED_ASPECT}{n_unnamed if n_unnamed > 1 else ''}"
            rows = rows.assign(aspect=aspects.mask(aspects == "", name))
        if asked:
            rows = reading.report.drop(rows, rows["aspect"] != asked, f"not of aspect {asked}")
        if not ontology:
            flat.append(_flat_terms(reading, rows))
        tables[reading] = rows
    settled = [r.with_tables(annotations=tables[r]) if r in tables else r for r in readings]
    return Settled(settled, _with_flat_terms(ontology or Ontology.from_tables(), flat))


def refuse_without_labels(readings: list[Reading], options: Options) -> None:
    """Stop if files were given for their annotations, and the evidence filter has left none."""
    annotated = [(r, r.tables["annotations"]) for r in readings if "annotations" in r.tables]
    if any((rows["is_label"] & ~rows["negated"]).any() for _, rows in annotated):
        return
    for reading, rows in annotated:
        if len(reading.tables) == 1 and not (reading.is_backup or rows["is_label"].all()):
            found = ", ".join(sorted(rows["evidence"][~rows["is_label"]].unique())[:8])
            cause = f"no row has {options.preset} evidence, only {found}. "
            cause += "Choose with ``evidence``, or give"
            if found == NO_DATA:
                cause = "every row says that nothing is known (ND). Give"
            raise reading.report.error(f"{cause} a ``reference`` to learn from.")


def in_ontology(reading: Reading, rows: pd.DataFrame, source: Reading) -> pd.DataFrame:
    """Keep the rows whose term is live or leads to one that is, with that term and its aspect."""
    report, ontology = reading.report, source.ontology
    assert ontology is not None
    primary = ontology.primary_ids
    found = positions(primary.index, rows["term"])
    if len(rows) and not rows["term"].str.contains(r":\d").any():  # the terms' names, perhaps
        named = ontology.terms.drop_duplicates("name", keep=False)
        by_name = positions(pd.Index(named["name"].str.lower()), rows["term"].str.lower())
        ids = np.append(positions(primary.index, named["id"]), -1)[by_name]
        found = np.where(found < 0, ids, found)
    lost = rows["term"][found < 0]
    if len(lost) == len(rows) > 0 and len(reading.tables) == 1:
        cause = f"none of its terms, such as {lost.iloc[0]!r}, is live in {source.report.name}."
        hint = " If they are labels of another kind, name them, as in ``annotations`` KEGG=FILE."
        raise report.error(cause + hint * (not lost.iloc[0].startswith("GO:")))
    if len(lost):
        retired = conform(source.tables.get("obsolete"), {"term": "", "consider": ""})
        obsolete = lost.map(retired.set_index("term")["consider"]).astype("str")
        hints = (" (consider " + obsolete + ")").where(obsolete != "", "")
        report.note("obsolete", (lost + hints).dropna())
        report.note("not in the ontology", lost[obsolete.isna()])
        releases = [each.release or "undated" for each in (reading, source)]
        report.notes.append("releases: annotations {}, ontology {}".format(*releases))
        report.count_dropped(obsolete.notna(), "obsolete term")
        report.count_dropped(obsolete.isna(), "unknown term")
    rows = rows[found >= 0]
    live = pd.Series(primary.array.take(found[found >= 0]), rows.index)
    report.repair(live != rows["term"], "secondary or replaced term id")
    aspects = ontology.terms["aspect"].array.take(positions(ontology.ids, live))
    return rows.assign(term=live, aspect=aspects)


def _by_evidence(reading: Reading, options: Options) -> pd.DataFrame:
    rows = conform(reading.tables["annotations"], _SCHEMA)
    if reading.is_backup and options.evidence is None:
        return rows
    evidence = normalise_evidence(rows["evidence"])
    rows = rows.assign(
        evidence=evidence,
        is_label=_counts(evidence, options) | rows["negated"],
        term=rows["term"] if reading.is_backup else per_value(rows["term"], normalise_terms),
        date=per_value(rows["date"], lambda dates: _iso_dates(dates, reading.report)),
    )
    codes = pd.Series(evidence[~rows["is_label"]].unique())
    reading.report.note("unknown evidence codes", codes[~codes.isin(EVIDENCE_CODES)])
    return rows


def _counts(evidence: pd.Series, options: Options) -> pd.Series:
    codes = options.evidence_codes
    return (evidence != NO_DATA) & (codes is None or evidence.isin([*codes, ""]))


def _iso_dates(dates: pd.Series, report: Report) -> pd.Series:
    """Spell dates as ISO does. Where day and month cannot be told apart, none is guessed."""
    dates = dates.str.replace(
        r"^(\d{4})[-/]?(\d\d)[-/]?(\d\d)(?:[ T].*)?$", r"\1-\2-\3", regex=True
    )
    odd = dates[~dates.str.fullmatch(r"\d{4}(?:-\d\d){0,2}|") & ~dates.isin(NO_VALUE)]
    if odd.empty:
        return dates
    read = [pd.to_datetime(odd, format=form, errors="coerce") for form in _DATE_FORMS]
    days = numbers(odd).where(odd.str.fullmatch(r"\d{5}"))
    read.append(pd.to_datetime(days, unit="D", origin=_EXCEL_EPOCH))
    spelt = {tuple(each.dt.strftime("%Y-%m-%d")) for each in read if each.notna().all()}
    if len(spelt) != 1:
        report.note("dates that are unreadable or ambiguous, and left out", odd)
    iso = pd.Series(spelt.pop() if len(spelt) == 1 else "", odd.index, dtype="str")
    return dates.mask(dates.index.isin(odd.index), iso)


def _is_label_set(aspect: str, ontology: Ontology) -> bool:
    """Tell whether a name is that of flat labels, and of none of the ontology's hierarchies."""
    if aspect in ("", *ASPECTS):
        return False
    own = ontology.ids[ontology.terms["aspect"] == aspect]
    return not ontology.relations["child"].isin(own).any()


def _flat_terms(reading: Reading, rows: pd.DataFrame) -> pd.DataFrame:
    terms = distinct(rows[["term", "aspect", "name", "is_label"]])
    return terms.rename(columns={"term": "id"}).assign(file=reading.report.name)


def _with_flat_terms(ontology: Ontology, flat: list[pd.DataFrame]) -> Ontology:
    if not flat:
        return ontology
    terms = pd.concat(flat).sort_values(["is_label", "name"], ascending=False, kind="stable")
    labels = terms[terms["is_label"]].drop_duplicates(["id", "aspect"])
    if len(twice := labels[labels.duplicated("id", keep=False)]):
        one, other = twice.sort_values(["id", "aspect"]).head(2).to_dict("records")
        raise InputError(
            f"The label {one['id']!r} is in aspect {one['aspect']} in {one['file']} and in "
            f"{other['aspect']} in {other['file']}. Give both one aspect, as in ``annotations`` "
            "BP=FILE, or give an ``ontology``, or rename the label."
        )
    terms = pd.concat([ontology.terms, Ontology.from_tables(terms).terms])
    return Ontology.from_tables(terms, ontology.relations, ontology.release)
