from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy.special import logit

import propagene
from propagene.data.reference import Reference
from propagene.engine.methods.transfer import kept, splits
from propagene.engine.methods.transfer.alignments import Alignments
from propagene.engine.methods.transfer.clades import Clades
from propagene.engine.methods.transfer.donors import Donors
from tests.fixtures.reference import diverged, relatives_of


@pytest.fixture(scope="module")
def unannotated(example):
    return replace(example, annotations=example.annotations[:0], reference=relatives_of(example))


@pytest.fixture(scope="module")
def run(unannotated):
    return propagene.run_method(unannotated)


def fmax(dataset, example, *methods):
    later = example.annotations.query("~negated")
    table = propagene.evaluate(dataset, methods=methods or None, later=later)
    return table.groupby("method", sort=False)["fmax"].mean().to_numpy()


def test_with_no_annotation_the_default_beats_diamondscore_and_gains_by_the_network(
    unannotated, example
):
    methods = ["ensemble", "ensemble:without=interactions+complexes", "diamondscore"]
    whole, unlinked, baseline = (fmax(unannotated, example, method)[0] for method in methods)
    assert whole > max(unlinked + 0.01, baseline + 0.03)


def test_shares_add_up_to_the_log_odds_and_no_parent_is_below_its_child(run, example):
    assert run.probabilistic
    scored = run.candidates
    shares = scored.filter(like="share_")
    assert {"share_reference", "share_interactions"} <= set(shares)
    np.testing.assert_allclose(shares.sum(axis=1), logit(scored["score"]), atol=1e-3)
    scores = scored[["protein", "term", "score"]].astype({"term": "str"})
    relations = example.ontology.relations
    pairs = scores.merge(relations, left_on="term", right_on="child").merge(
        scores, left_on=["protein", "parent"], right_on=["protein", "term"]
    )
    assert len(pairs)
    assert (pairs["score_y"] >= pairs["score_x"]).all()


def test_explain_names_the_donor_its_organism_and_the_identity(unannotated, run):
    row = run.predictions.query("evidence == 'reference'").iloc[0]
    explanation = propagene.explain(unannotated, row["protein"], term=row["term"])
    assert explanation.terms["base_rate"][0] == pytest.approx(row["base_rate"])
    details = explanation.support.query("source == 'reference'")["detail"]
    assert len(details)
    assert details.str.match(r"(Alpha|Beta|Gamma); \d+% identity").all()


def test_the_kept_training_is_the_one_that_was_made(unannotated, empty_cache):
    made, read = (kept.trained_on(unannotated.reference, unannotated.ontology) for _ in range(2))
    assert made is not read
    for aspect, model in made.models.items():
        np.testing.assert_equal(vars(read.models[aspect].by_profile), vars(model.by_profile))
        np.testing.assert_equal(read.models[aspect].weights, model.weights)


def test_embeddings_reach_the_donors_that_alignment_misses(unannotated, example):
    rng, reference = np.random.default_rng(0), unannotated.reference
    own = pd.DataFrame(rng.normal(size=(len(example.ids), 32)), example.ids, dtype="f4")
    founders = reference.ids.str.replace("Alpha|Beta|Gamma", "", regex=True)
    theirs = own.loc[founders].set_axis(reference.ids) + rng.normal(0, 0.3, (len(founders), 32))
    proteins = unannotated.proteins.copy()
    proteins["sequence"] = [diverged(rng, sequence, 1) for sequence in proteins["sequence"]]
    plain = replace(unannotated, proteins=proteins, embeddings=own)
    embedded = replace(plain, reference=reference.with_embeddings(theirs))
    assert fmax(embedded, example) > fmax(plain, example) + 0.05
    scored = propagene.run_method(embedded, aspects="BP").candidates
    assert scored["share_embeddings"].max() > 1
    shares = scored.filter(like="share_").sum(axis=1)
    np.testing.assert_allclose(shares, logit(scored["score"]), atol=1e-3)
    with pytest.raises(propagene.InputError, match="one model"):
        propagene.predict(replace(embedded, embeddings=own.iloc[:, :8]))


def test_an_electronic_term_is_raised_and_a_negated_one_is_never_scored(unannotated, run):
    scores = run.candidates.astype({"protein": "str", "term": "str"}).set_index(["protein", "term"])
    scores = scores[scores["share_reference"] > -1]  # against the hits, it is raised less
    weak, strong = (scores["score"].sub(score).abs().idxmin() for score in (0.05, 0.9))
    inferred, negated = (pd.DataFrame([p], columns=["protein", "term"]) for p in (weak, strong))
    dataset = replace(
        unannotated,
        inferred=inferred.assign(evidence="IEA"),
        annotations=negated.assign(evidence="IDA", negated=True, date=""),
    )
    after = propagene.run_method(dataset).candidates.set_index(["protein", "term"])
    assert after["score"][weak] > 0.2
    assert after["share_electronic"][weak] > 1
    assert strong not in after.index


@pytest.mark.parametrize("n_annotated", [1, 10, 60])
def test_a_few_annotations_do_no_harm(unannotated, example, n_annotated):
    annotated = example.annotations["protein"].isin(example.ids[::3][:n_annotated])
    others = replace(example, annotations=example.annotations[~annotated])
    thin = replace(unannotated, annotations=example.annotations[annotated])
    noise = 0.015  # the choice of 60 annotated proteins alone moves the gain from -0.01 to 0.02
    assert fmax(thin, others)[0] > fmax(unannotated, others)[0] - noise


@pytest.mark.parametrize("step", [1, 40, 1000])
def test_a_reference_of_one_organism_works_however_small(unannotated, example, step):
    reference = relatives_of(example, ["Alpha"], step=step)
    run = propagene.run_method(replace(unannotated, reference=reference))
    assert len(run.predictions)
    assert run.probabilistic == (step == 1)


def test_near_relatives_are_left_out_together(example):
    rng, distant = np.random.default_rng(1), relatives_of(example, step=1).proteins
    alpha = distant.query("organism == 'Alpha'")
    sister = alpha.assign(id="x" + alpha["id"], taxon="9", organism="Sister")
    sister["sequence"] = [diverged(rng, sequence, 0.1) for sequence in sister["sequence"]]
    reference = Reference.from_tables(pd.concat([distant, sister]))
    clades, organisms = splits.clades_of(reference), reference.proteins["organism"]
    first = next(splits.splits_of(reference, clades))
    assert set(organisms[first.queries]) == {"Alpha"}
    assert set(organisms[first.is_donor]) == {"Beta", "Gamma"}


@pytest.mark.parametrize(
    ("identities", "foreign"),
    [((0.4, 0.4), {"neuron", "axon", "plastid"}), ((0.6, 0.4), {"plastid"})],
)
def test_a_term_that_an_equally_near_clade_lacks_is_foreign(identities, foreign):
    ontology = propagene.Ontology.from_tables(
        pd.DataFrame({"id": ["root", "nucleus", "neuron", "axon", "plastid", "rare"]}),
        pd.DataFrame(
            {
                "child": ["nucleus", "neuron", "plastid", "rare", "axon"],
                "parent": [*["root"] * 4, "neuron"],
            }
        ),
    )
    animal = ["nucleus"] * 297 + ["neuron"] * 100 + ["axon", "rare", "rare"]
    plant = ["nucleus"] * 300 + ["plastid"] * 100
    ids = [f"P{number:03}" for number in range(800)]
    reference = Reference.from_tables(
        pd.DataFrame({"id": ids}), pd.DataFrame({"protein": ids, "term": animal + plant})
    )
    donors = Donors.from_reference(reference, ontology, np.repeat([0, 1], 400))
    hits = {"query": np.arange(800) % 400, "target": np.arange(800), "bit_score": 100}
    hits = pd.DataFrame(hits).assign(identity=np.repeat(identities, 400))
    marked = Clades.seen_from(Alignments.from_search(hits, (400, 800)), donors).guarded(donors)[1]
    assert set(donors.labels["labels"].terms[marked["labels"]]) == foreign


def test_diamondscore_by_hand():
    reference = Reference.from_tables(
        pd.DataFrame({"id": list("RST")}),
        pd.DataFrame({"protein": list("RRS"), "term": list("xyx")}),
    )
    dataset = propagene.Dataset.from_tables(
        ontology=propagene.Ontology.from_tables(pd.DataFrame({"id": list("xy")})),
        reference=reference,
        reference_hits=pd.DataFrame(
            {"protein": "A", "reference": list("RST"), "bit_score": [300, 100, 50]}
        ),
    )
    scores = propagene.predict(dataset, method="diamondscore").set_index("term")["score"]
    assert scores.to_dict() == pytest.approx({"x": 1, "y": 0.75})


def test_a_yeast_gets_no_plastid_or_nervous_system_but_keeps_its_spliceosome(shared):
    folder = shared / "data" / "reference"
    dataset = propagene.read(
        shared / "data" / "go" / "go_2019-01-27.obo.gz",
        shared / "data" / "yeast" / "uniprot_yeast_proteome.fasta.gz",
        reference=[*folder.glob("fly.*"), *folder.glob("arabidopsis.*")],
    )
    part = propagene.Dataset.from_tables(
        proteins=dataset.proteins[::6], ontology=dataset.ontology, reference=dataset.reference
    )
    scored = set(propagene.run_method(part, aspects=["BP", "CC"]).candidates["term"])
    assert not scored & set(map(part.ontology.find, ["plastid", "nervous system development"]))
    assert part.ontology.find("spliceosomal complex") in scored
