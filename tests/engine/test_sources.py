"""Any source and any label set, through predict, evaluate and explain."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy.special import logit

import propagene
from propagene.data.reference import Reference
from propagene.engine.core import source_builders
from propagene.engine.core.evidence import Evidence
from propagene.engine.core.sources import Groups
from propagene.engine.core.task import Proteome
from propagene.engine.methods.ensemble.method import Ensemble
from propagene.engine.prediction.blocks import predict
from tests.fixtures.datasets import changed

ENDS = ["protein_a", "protein_b"]


@pytest.fixture(scope="module")
def processes(example):
    """Each annotated protein's first process."""
    rows = example.annotations[example.annotations["term"] < "GO:991"]
    return rows.drop_duplicates("protein")[["protein", "term"]]


@pytest.fixture(scope="module")
def plain(example):
    """The network and the annotations alone."""
    tables = {name: getattr(example, name) for name in ("interactions", "annotations", "ontology")}
    return propagene.Dataset.from_tables(**tables)


def fmax(dataset, method="ensemble"):
    return propagene.evaluate(dataset, methods=method, folds=3, aspects="BP")["fmax"][0]


def test_a_new_source_is_one_function(plain, processes, monkeypatch):
    def operons(dataset, proteins):
        rows = processes.assign(term="operon " + processes["term"].str[-2:], name="")
        yield Groups.from_table("operons", rows, proteins)

    builders = [*source_builders.BUILDERS, operons]
    monkeypatch.setattr("propagene.engine.core.evidence.BUILDERS", builders)
    found = propagene.explain(plain, *processes.iloc[0])
    assert found.terms.filter(like="share_").iloc[0].idxmax() == "share_operons"
    assert found.support.query("source == 'operons'")["id"].str.startswith("operon").all()
    assert "operons +" in str(found)
    assert fmax(plain) > fmax(plain, "ensemble:without=operons") + 0.05


def test_a_random_network_changes_nothing(plain):
    ends = np.random.default_rng(0).choice(plain.ids, (3000, 2))
    noise = pd.DataFrame(ends, columns=ENDS).assign(score=1.0, source="noise")
    both = pd.concat([plain.interactions.assign(source="real"), noise])[[*ENDS, "score", "source"]]
    noisy = propagene.run_method(
        changed(plain, interactions=both, source_scores=both), aspects="BP"
    )
    assert noisy.parameters["network_weights"] == {"real": 1}
    clean = propagene.run_method(plain, aspects="BP")
    np.testing.assert_allclose(noisy.candidates["score"], clean.candidates["score"], atol=1e-5)


@pytest.mark.parametrize("score", [0.5, -0.5])
def test_associations_of_either_sign_have_a_share(plain, processes, score):
    pairs = processes.merge(processes, on="term").set_axis(
        ["protein_a", "term", "protein_b"], axis=1
    )
    dataset = changed(plain, associations=pairs.assign(source="screen", score=score))
    assert fmax(dataset) > fmax(plain) + 0.05
    found = propagene.explain(dataset, *processes.iloc[0])
    shares = found.terms.filter(like="share_").iloc[0]
    assert shares.idxmax() == "share_screen"
    assert shares.sum() == pytest.approx(logit(found.terms["score"][0]), abs=1e-3)
    assert set(found.support.query("source == 'screen'")["weight"]) == {score}


def test_an_edited_score_outranks_the_sources():
    pairs = pd.DataFrame({"protein_a": "A", "protein_b": list("BCD"), "score": [0.2, 0.5, 0.9]})
    scores = pairs[:2].assign(score=0.5, source="screen")
    dataset = propagene.Dataset.from_tables(interactions=pairs, source_scores=scores)
    found = {s.name: s.weights.toarray()[0] for s in Evidence.from_dataset(dataset).loaded}
    np.testing.assert_allclose(found["screen"], [0, 0.2, 0.5, 0])
    np.testing.assert_allclose(found["interactions"], [0, 0, 0, 0.9])


def test_a_label_set_beside_go(cli, example_files, processes, tmp_path):
    members = processes.groupby("term")["protein"].agg("\t".join)
    lines = (f"map{term[-2:]}\tpathway {term[-2:]}\t{row}\n" for term, row in members.items())
    (gmt := tmp_path / "pathways.gmt").write_text("".join(lines))
    dataset = propagene.read(**example_files | {"annotations": {"KEGG": gmt}})
    assert dataset.aspects == ("KEGG",)
    assert propagene.evaluate(dataset, folds=3, run_folds=1)["fmax"][0] > 0.5
    inputs = [f"--{role}={file}" for role, file in example_files.items()] + [
        f"--annotations=KEGG={gmt}"
    ]
    rows = cli("predict", *inputs).stdout.splitlines()
    assert {row.split("\t")[3] for row in rows[1:]} == {"BP", "MF", "CC", "KEGG"}
    protein, term = next(row for row in rows if "\tKEGG\t" in row).split("\t")[:2]
    assert f"KEGG {term}" in cli("explain", protein, term, *inputs).stdout
    assert cli("report", *inputs).stdout.startswith("<!")


def test_locations_are_an_aspect_like_any_other(example):
    table = propagene.predict(example, aspects=["locations", "CC"], select="best-f")
    assert set(table["aspect"]) == {"locations", "CC"}
    protein, term = table.query("aspect == 'locations'").iloc[0][["protein", "term"]]
    assert propagene.explain(example, protein, term).terms["score"][0] > 0.2
    assert propagene.evaluate(example, aspects="locations", methods="nc")["fmax"][0] > 0.5


@pytest.fixture(scope="module")
def electronic(plain, processes):
    """Every annotated protein has its first process as IEA too, and thirty have only that."""
    unstudied = processes["protein"][:30]
    annotations = plain.annotations[~plain.annotations["protein"].isin(unstudied)]
    return changed(plain, annotations=annotations, inferred=processes.assign(evidence="IEA"))


def test_electronic_terms_are_evidence_and_marked(electronic, processes):
    table = propagene.predict(electronic, aspects="BP").merge(processes[:30])
    assert len(table) >= 25
    assert set(table["status"]) == {"electronic"}
    found = propagene.explain(electronic, *table.iloc[-1][["protein", "term"]])
    assert found.terms["share_electronic"][0] > 0.3
    assert found.support.query("source == 'electronic'")["detail"].tolist() == ["IEA"]


@pytest.mark.parametrize("code", ["IEA", "ND"])
def test_a_hidden_proteins_inferred_rows_reach_nothing(electronic, code):
    electronic = replace(electronic, inferred=electronic.inferred.assign(evidence=code))
    hidden = np.arange(0, 300, 4)
    others = electronic.inferred[~electronic.inferred["protein"].isin(electronic.ids[hidden])]

    def scores(dataset):
        task = Proteome.from_dataset(dataset, network_only=False).task("BP", hidden).hide(hidden)
        return predict(Ensemble(), task).scores.toarray()

    np.testing.assert_array_equal(scores(electronic), scores(replace(electronic, inferred=others)))


def test_electronic_terms_can_be_ignored_wholly(electronic):
    ignored = propagene.predict(electronic, method="ensemble:without=electronic", aspects="BP")
    absent = propagene.predict(replace(electronic, inferred=electronic.inferred[:0]), aspects="BP")
    np.testing.assert_allclose(ignored["score"], absent["score"])


def test_a_protein_of_which_curators_know_nothing_gets_lower_scores(electronic, processes):
    protein = processes["protein"].iloc[0]
    no_data = pd.DataFrame({"protein": [protein], "term": "GO:0008150", "evidence": "ND"})
    unlisted, listed = (
        propagene.predict(
            replace(electronic, inferred=rows), aspects="BP", proteins=[protein], top=5
        )
        for rows in (no_data[:0], no_data)
    )
    assert listed["term"].tolist() == unlisted["term"].tolist()
    assert (listed["score"] < unlisted["score"]).all()
    assert set(listed["status"]) == {"new"}
    assert "share_electronic" not in listed


def test_a_reference_proposes_a_term_that_no_protein_here_carries(plain, processes):
    protein, term = processes.iloc[0]
    carriers = plain.annotations["protein"][plain.annotations["term"] == term]
    donors = processes.assign(id="R" + processes["protein"], organism="Mus musculus")
    dataset = changed(
        plain,
        annotations=plain.annotations[~plain.annotations["protein"].isin(carriers)],
        reference=Reference.from_tables(
            donors, donors.assign(protein=donors["id"], evidence="IDA")
        ),
        reference_hits=donors.assign(reference=donors["id"], bit_score=300.0, identity=0.54),
    )
    found = propagene.explain(dataset, protein, term)
    assert found.terms["score"][0] > 0.1
    assert found.support[["source", "id", "detail"]].to_numpy().tolist() == [
        ["reference", f"R{protein}", "Mus musculus; 54% identity; IDA"]
    ]
