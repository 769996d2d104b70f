"""The report of other sources, label sets, methods and runs, on synthetic data."""

from dataclasses import replace

import pandas as pd
import pytest

import propagene
from propagene.data.reference import Reference
from propagene.data.run import PREDICTIONS
from tests.fixtures.awkward import FORMULA, MARKUP, SCRIPT
from tests.fixtures.datasets import changed
from tests.fixtures.reference import relatives_of
from tests.real_sets import arguments_for

pytestmark = pytest.mark.xdist_group("reports")  # so that one browser serves them

TABS = ("findings", "predictions", "trust", "inputs")


@pytest.fixture
def file(tmp_path):
    return tmp_path / "report.html"


def every_page(reader, file, run):
    """Open each tab, and the pages of the first row. Give all their text."""
    first = run.predictions[["protein", "term"]].head(1).melt().to_numpy()
    text = "\n".join(reader.open(file, *path).text() for path in [*zip(TABS), *first])
    assert not any(word in text for word in ("NaN", "undefined", "null", "[object", "false\n"))
    return text


def with_every_source(example):
    """Add a second network, pathways, electronic terms, and a reference that has a copy of all."""
    pathways = example.complexes.assign(term="path:" + example.complexes["complex"])
    terms = pathways.rename(columns={"term": "id"}).assign(aspect="KEGG")
    hidden = example.annotations["protein"] < "SYN00060"
    copies = "R" + example.ids
    tables = {
        "associations": example.interactions[::2].assign(source="coexpression", score=-0.5),
        "annotations": pd.concat([example.annotations[~hidden], pathways]),
        "inferred": example.annotations[hidden][::2].assign(evidence="IEA"),
        "ontology": propagene.Ontology.from_tables(
            pd.concat([example.ontology.terms, terms]), example.ontology.relations
        ),
        "reference": Reference.from_tables(
            pd.DataFrame({"id": copies, "organism": "Mus musculus"}),
            example.annotations.assign(protein="R" + example.annotations["protein"]),
        ),
        "reference_hits": pd.DataFrame(
            {"protein": example.ids, "reference": copies, "bit_score": 200.0, "identity": 0.61}
        ),
    }
    return changed(example, **tables)


def test_every_source_and_label_set_is_shown(reader, example, file):
    dataset = with_every_source(example)
    run = propagene.run_method(dataset)
    propagene.report(dataset, file, run=run)
    text = every_page(reader, file, run)
    assert all(word in text for word in ("KEGG", "How much each network counts", "coexpression"))
    row = run.predictions.query("status == 'electronic'").iloc[0]
    support = propagene.explain(dataset, row["protein"], row["term"], run=run).support
    reader.open(file, "protein", row["protein"], term=row["term"])
    assert set(reader.supporters()) == set(support["source"]) >= {"reference", "electronic"}
    assert all(
        word in reader.page.text_content("[data-source=reference]")
        for word in ("Mus musculus", "61%")
    )


def test_another_method_and_a_list_from_the_command_line(cli, reader, example, example_files, file):
    hits = file.with_name("hits.gmt")
    members = example.complexes.groupby("complex")["protein"].agg("\t".join)[:2]
    hits.write_text(f"one/1\t\t{members.iloc[0]}\ntwo\t\t{members.iloc[1]}\nnone\t\tNOPE\n")
    options = ["--proteins", hits, *arguments_for(example_files)]
    cli("report", "--method", "nc", "--out", file, *options)
    text = every_page(reader, file, propagene.run_method(example, "nc"))
    assert all(word in text for word in ("not probabilities", "Quantile", "synthetic_interactions"))
    assert "Synthetic data" in reader.text("header")
    cli("expand", "--html", file, *options)
    assert "The list holds together." in reader.open(file, "lists", "two").text()
    expected = propagene.expand(example, hits).query("list == 'two'")
    assert reader.saved("candidates")["protein"].tolist() == expected["protein"].tolist()
    cli("enrich", "--html", file, *options)
    assert "No name is that of one protein" in reader.open(file, "lists", "none").text()
    reader.open(file).page.get_by_role("link", name="one/1").click()
    reader.expect_title("one/1")
    assert members.index[0] in set(reader.saved("enrichment")["term"])
    protein = members.iloc[0].split()[0]
    assert "Known" in reader.open(file, "protein", protein).text()


def test_runs_that_are_not_checked(reader, example, awkward, file, empty_cache):
    run = propagene.run_method(example, "nc")
    propagene.report(example, file, run=replace(run, method="ensemble"), check=False)
    assert "were not checked" in every_page(reader, file, run)
    assert not (empty_cache / "models").exists()
    propagene.report(awkward, file, run=replace(run, outdated=True, dataset="old.tsv"))
    assert "earlier dataset (old.tsv)" in every_page(reader, file, run)
    run = propagene.run_method(awkward, "nc", proteins="B")
    propagene.report(awkward, file, run=run)
    assert "0 of 1 protein got a prediction" in every_page(reader, file, run)


def test_a_run_for_one_term_or_protein_leaves_the_others_their_pages(reader, example, file):
    rows = propagene.predict(example)
    other = rows.iloc[-1]
    for asked in (
        {"proteins": rows["protein"][0]},
        {"selection": propagene.Selection(term=rows["term"][0], top=1)},
    ):
        run = propagene.run_method(example, **asked)
        propagene.report(example, file, run=run)
        assert "1 of 1 protein" in every_page(reader, file, run)
        if other["aspect"] in run.aspects:
            assert other["term_name"] in reader.open(file, "protein", other["protein"]).text()


def test_annotated_proteins_have_their_further_terms(reader, example, file):
    further = propagene.run_method(example, selection=propagene.Selection(new=True))
    expected = further.predictions.sort_values(["protein", "term"])["score"].tolist()
    for run in (propagene.run_method(example), further):
        propagene.report(example, file, run=run)
        rows = reader.open(file, "predictions", among="").saved("predictions")
        rows = rows[rows["in_run"] == (run is further)].sort_values(["protein", "term"])
        assert rows["score"].tolist() == pytest.approx(expected, abs=0.001)
    assert expected
    assert "only later annotations can check" in every_page(reader, file, further)


def test_an_organism_with_no_annotations(reader, example, file):
    dataset = changed(example, annotations=None, inferred=None, reference=relatives_of(example))
    run = propagene.run_method(dataset)
    propagene.report(dataset, file, run=run)
    text = every_page(reader, file, run)
    assert all(words in text for words in ("Unchecked", "calibrated on other organisms", "Alpha"))
    assert "base rate" in reader.text("hgroup")


def test_new_sequences_have_none_of_the_datasets_evidence(reader, example, file):
    proteins = example.proteins[example.proteins["id"].isin(example.annotations["protein"])]
    taken = proteins["id"].iloc[1]
    run = propagene.run_method(example, query={taken: proteins["sequence"].iloc[0]})
    stored = replace(run, predictions=run.predictions[list(PREDICTIONS)])
    for each in (stored, run):
        propagene.report(example, file, run=each)
        assert "new sequences have no known terms" in every_page(reader, file, run)
    reader.open(file, "protein", taken)
    assert all(words in reader.text() for words in ("No term is known", "no link in any network"))
    assert run.predictions["donor"].iloc[0] in reader.text(".supporters")


def test_a_large_network_keeps_each_proteins_strongest_link(reader, example, file, monkeypatch):
    monkeypatch.setattr("propagene.reporting.pages.dataset_tables.MOST_PAIRS", len(example.ids))
    propagene.report(example, file, method="nc", check=False)
    assert "only each protein's strongest links" in reader.open(file, "inputs").text()
    held = reader.page.evaluate(
        """import("scripts/data/tables.js").then(({ load }) => load("links"))
           .then(([links]) => links.where("source", 0).flatMap((at) => [at.first, at.second]))"""
    )
    assert len(held) / 2 <= len(example.ids) < len(example.interactions)
    assert set(example.ids[held]) == set(example.interactions[["protein_a", "protein_b"]].stack())


def test_one_proteins_file_has_the_same_reasons_and_little_else(reader, example, file):
    run, single = propagene.run_method(example), file.with_name("protein.html")
    n_partners = example.interactions[["protein_a", "protein_b"]].stack().value_counts()
    is_typical = run.predictions["protein"].isin(n_partners.index[n_partners.between(5, 10)])
    protein, term = run.predictions[is_typical].iloc[0][["protein", "term"]]
    propagene.report(example, file, run=run, check=False)
    propagene.explain(example, protein, run=run, html=single)
    expected = reader.open(file, "protein", protein, term=term).text(".reasons")
    assert reader.open(single, term=term).text(".reasons") == expected
    held = "import('scripts/data/dataset.js').then(({ proteins }) => proteins.length)"
    assert reader.page.evaluate(held) < len(example.ids) / 5
    unlisted = run.candidates.query("protein == @protein").nsmallest(1, "score")["term"].item()
    verdict = propagene.explain(example, protein, unlisted, run=run, html=single).verdict
    assert reader.open(single).text(".verdict") == verdict
    assert reader.page.locator(".shares").count() == 1


def test_names_stay_text(reader, awkward, file):
    propagene.explain(awkward, SCRIPT, method="nc", html=file)
    assert all(text in reader.open(file).text() for text in (SCRIPT, FORMULA, MARKUP))
    propagene.report(awkward, file, method="nc", proteins={SCRIPT: [FORMULA, "B", SCRIPT]})
    every_page(reader, file, propagene.run_method(awkward, "nc"))
    reader.open(file).search("<script>", SCRIPT)
    assert all(text in reader.text() for text in (FORMULA, MARKUP))
    assert reader.page.locator("img").count() == 0
    assert set(reader.open(file).saved("members")["protein"]) == {f"'{FORMULA}", "B", SCRIPT}


def test_a_stored_run_gives_the_same_rows(cli, reader, database, example, file):
    propagene.load(example, database)
    run = propagene.run_method(database)
    cli("report", "--out", file)
    assert "Share right" in every_page(reader, file, run)
    saved = reader.open(file, "predictions").saved("predictions")
    key = ["protein", "term", "status", "evidence"]
    assert sorted(saved[key].to_numpy().tolist()) == sorted(
        run.predictions[key].to_numpy().tolist()
    )
    cli("explain", saved["protein"][0], "--html", file)
    assert reader.open(file).page.locator(".shares").count() == 1
