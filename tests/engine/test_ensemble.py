"""The default method, its probabilities and the homology search."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import xgboost
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from scipy.special import logit

import propagene
from propagene.engine.core.model import Prediction
from propagene.engine.core.task import Proteome
from propagene.engine.features.views import views_of
from propagene.engine.linalg.matrices import Sparse
from propagene.engine.linalg.pruning import strongest
from propagene.engine.linalg.top_k import top
from propagene.engine.methods.ensemble import regions
from propagene.engine.methods.ensemble.features import FeatureBuilder
from propagene.engine.methods.ensemble.forest import SECOND, Forest
from propagene.engine.methods.ensemble.kernel import Kernel
from propagene.engine.methods.ensemble.method import Ensemble
from propagene.engine.methods.ensemble.ridge import Ridge
from propagene.engine.methods.ensemble.trees import Trees
from propagene.engine.prediction.blocks import predict
from propagene.engine.prediction.calibration import precision_curve
from propagene.workflow.derive import derive
from propagene.workflow.inputs import dataset_of
from tests.engine.methods.baselines.test_properties import ONTOLOGY, PROTEINS, tables


@pytest.fixture(scope="module")
def run(example):
    return propagene.run_method(example, proteins=example.ids)


@pytest.fixture(scope="module")
def task(example):
    proteome = Proteome.from_dataset(derive(dataset_of(example), [Ensemble()]), network_only=False)
    return proteome.task("BP", np.flatnonzero(proteome.labels["BP"].is_donor)[:3])


def test_the_same_seed_gives_the_same_run(example, run, empty_cache):
    assert propagene.run_method(example, proteins=example.ids).candidates.equals(run.candidates)


def test_shares_add_up_and_no_parent_scores_below_its_child(example, run):
    rows = run.candidates.astype({"term": "str"})
    np.testing.assert_allclose(
        rows.filter(like="share_").sum(axis=1), logit(rows["score"]), atol=1e-3
    )
    links = rows.merge(example.ontology.relations, left_on="term", right_on="child")
    pairs = links.merge(rows, left_on=["protein", "parent"], right_on=["protein", "term"])
    assert len(pairs)
    assert (pairs["score_y"] >= pairs["score_x"]).all()


def test_the_main_evidence_is_what_made_the_example(run):
    main = (
        run.predictions.query("score > 0.7")
        .groupby("aspect")["evidence"]
        .agg(lambda e: e.mode()[0])
    )
    assert main["BP"] == "interactions"
    assert main["MF"] in ("domains", "homologs")


def test_a_donor_is_described_as_if_its_terms_were_hidden(task):
    views, donors = views_of(task.evidence), np.flatnonzero(task.labels.is_donor)
    kernel = Kernel.fit(views.views, task.labels, donors, np.random.default_rng(0))

    def described(posed, rows):
        ridge = Ridge(kernel, [], posed.labels, np.flatnonzero(posed.labels.is_donor))
        build = FeatureBuilder(posed, posed.labels, views)
        build.n_candidates = 10
        found = build(ridge, rows)
        table = pd.DataFrame(
            found.features.values, posed.labels.terms[found.terms], map(str, found.features.names)
        )
        # The votes of like term sets are weighted by frequencies that count all the donors.
        return table.drop(columns=table.filter(like="term sets")).assign(**found.pulls)

    for rows in task.targets[:, None]:
        shown, hidden = described(task, rows), described(task.hide(rows), rows)
        pd.testing.assert_frame_equal(shown, hidden, atol=1e-3)


def test_the_trees_that_score_a_donor_were_not_trained_on_it(task, monkeypatch):
    trained_on, scored = {}, {}

    class Watched(Forest):
        @classmethod
        def train(cls, tables, *others):
            trees = super().train(tables, *others)
            trained_on[trees] = {row for table in tables for row in table.rows}
            return trees

        def steps(self, candidates, *others):
            scored.setdefault(self, set()).update(candidates.rows)
            return super().steps(candidates, *others)

    monkeypatch.setattr("propagene.engine.methods.ensemble.fit.Forest", Watched)
    Ensemble().fit(task)
    assert len(set().union(*scored.values())) == task.evidence.n_proteins
    assert all(rows and not rows & scored[trees] for trees, rows in trained_on.items())


def test_the_trees_steps_add_up_to_xgboosts_margin(task, monkeypatch):
    boosters, train = [], xgboost.train
    monkeypatch.setattr(xgboost, "train", lambda *a: boosters.append(train(*a)) or boosters[-1])
    views, donors = views_of(task.evidence), np.flatnonzero(task.labels.is_donor)
    kernel = Kernel.fit(views.views, task.labels, donors, np.random.default_rng(0))
    found = FeatureBuilder(task, task.labels, views)(Ridge(kernel, [], task.labels, donors), donors)
    carried = task.labels.matrix[found.rows, found.terms]
    trees = Trees.train(found.features, SECOND, 0, label=carried, base_margin=0 * carried)
    steps = trees.steps(found.features)
    rows = xgboost.DMatrix(found.features.values, base_margin=np.zeros(len(found)))
    expected = boosters[0].predict(rows, output_margin=True)
    assert expected.std() > 0.1
    np.testing.assert_allclose(sum(steps.values()), expected, atol=1e-4)


def test_a_protein_that_was_no_target_is_scored_all_the_same(task):
    method, others = Ensemble(), np.arange(100, 110)
    method.fit(task)
    expected = predict(method, replace(task, targets=others)).scores.toarray()
    assert expected.any(axis=1).all()
    np.testing.assert_allclose(method.predict(others).scores, expected, atol=1e-3)


def test_terms_in_other_aspects_are_used(task):
    def scores(posed):
        method = Ensemble()
        method.fit(posed)
        return method.predict(posed.targets).shares["other_aspects"].toarray()

    hidden = task.hide(task.targets)
    assert not np.allclose(scores(hidden), scores(replace(hidden, context=task.context)))


def test_regions_lose_little(example, monkeypatch):
    def fmax():
        return propagene.evaluate(example, methods="ensemble:trees=false", folds=3, aspects="BP")[
            "fmax"
        ][0]

    whole = fmax()
    for name, value in {"MOST_DONORS": 50, "REGION_PROTEINS": 75, "REGION_DONORS": 100}.items():
        monkeypatch.setattr(regions, name, value)
    assert 0 < abs(fmax() - whole) < 0.04


def test_proteins_outside_the_network():
    dataset = propagene.Dataset.from_tables(
        proteins=pd.DataFrame({"id": ["E"]}),
        interactions=pd.DataFrame({"protein_a": ["A"], "protein_b": ["B"]}),
        domains=pd.DataFrame({"protein": ["A", "C"], "domain": "PF1"}),
        homologs=pd.DataFrame({"protein_a": ["A"], "protein_b": ["D"], "bit_score": 200.0}),
        annotations=pd.DataFrame({"protein": ["A", "B"], "term": ["x", "y"]}),
    )
    run = propagene.run_method(dataset, selection=propagene.Selection(top=1))
    found = run.predictions[["protein", "term", "evidence"]].to_numpy().tolist()
    assert found == [["C", "x", "domains"], ["D", "x", "homologs"]]
    assert run.unpredicted[["protein", "reason"]].to_numpy().tolist() == [["E", "no evidence"]]
    assert not run.probabilistic
    with pytest.raises(propagene.InputError, match="too little data"):
        propagene.predict(dataset, min_precision=0.5)


@settings(max_examples=25)
@given(
    interactions=st.none() | tables(PROTEINS, "protein_a", "protein_b"),
    domains=st.none() | tables("123", "protein", "domain"),
    annotations=tables("wxyz", "protein", "term"),
)
def test_any_dataset_gives_probabilities_of_carried_terms(**given_tables):
    dataset = propagene.Dataset.from_tables(ontology=ONTOLOGY, **given_tables)
    labels = Proteome.from_dataset(dataset, network_only=False).labels["labels"]
    assume(not labels.is_uniform)
    run, carried = propagene.run_method(dataset, proteins=dataset.ids), labels.terms
    assert run.candidates["score"].between(0, 1, inclusive="neither").all()
    assert run.candidates["term"].isin(carried).all()
    assert {*run.predictions["protein"], *run.unpredicted["protein"]} == set(dataset.ids)


def test_precision_is_counted_with_its_sample_size():
    terms = pd.DataFrame({"protein": list("ABCDEFGHIJ"), "term": list("xxxyyyyyyy")})
    dataset = propagene.Dataset.from_tables(annotations=terms)
    labels = Proteome.from_dataset(dataset, network_only=False).labels["labels"]
    scores = Sparse(np.tile(np.float32([0.9, 0]), (10, 1)))
    curve = precision_curve(Prediction(np.arange(10), labels.terms, scores, scores), labels)
    np.testing.assert_allclose(curve, [[0.9], [10], [3]])


def test_min_precision_holds_for_the_reported_terms(example):
    table = propagene.predict(example, proteins=example.ids, aspects="BP", min_precision=0.8)
    annotated = table[
        table["protein"].isin(
            example.annotations["protein"][example.annotations["term"] < "GO:991"]
        )
    ]
    assert annotated["known"].mean() == pytest.approx(0.8, abs=0.1)


def test_candidates_for_a_term_lack_it_and_come_best_first(example, run):
    term = run.predictions["term"].mode()[0]
    table = propagene.predict(example, term=term, top=5)
    assert table["term"].tolist() == [term] * 5
    assert table["score"].is_monotonic_decreasing
    assert not table["known"].any()


def test_an_unknown_source_cannot_be_left_out(example):
    with pytest.raises(propagene.InputError, match="Did you mean domains"):
        propagene.predict(example, method="ensemble:without=domain")


def test_leaving_out_a_source_removes_its_share(example):
    run = propagene.run_method(example, "ensemble:without=interactions+sequences", aspects="MF")
    shares = {name.removeprefix("share_") for name in run.candidates.filter(like="share_")}
    assert shares == {"prior", "domains", "complexes", "homologs", "other_aspects"}


@given(
    st.lists(st.lists(st.integers(-1, 3), min_size=5, max_size=5), min_size=1), st.integers(1, 6)
)
def test_pruning_equals_sorting(rows, count):
    weights = np.float32(rows)
    for form in (weights, Sparse(weights)):
        np.testing.assert_array_equal(
            strongest(form, count).toarray(), weights * top(weights, count)
        )


def test_the_default_beats_the_best_published_method_on_real_data(phn_2022):
    table = propagene.evaluate(
        phn_2022, methods=["ensemble", "gohpro"], folds=5, run_folds=1, aspects="BP"
    )
    assert table["f"][0] > max(0.6, table["f"][1] + 0.05)
    assert table["calibration_error"][0] < 0.03
