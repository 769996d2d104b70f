import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from propagene import Dataset, InputError, Ontology

rows = st.lists(st.tuples(*[st.sampled_from(["A", "B", "b", "007", "7"])] * 2, st.floats(0, 1)))


def network(pairs):
    table = pd.DataFrame(pairs, columns=["protein_a", "protein_b", "score"])
    return Dataset.from_tables(interactions=table)


@given(rows)
def test_each_pair_is_kept_once_with_its_best_score_whatever_the_order(pairs):
    best = {}
    for a, b, score in pairs:
        if a != b:
            best[min(a, b), max(a, b)] = max(score, best.get((min(a, b), max(a, b)), 0))
    for given_rows in (pairs, [(b, a, score) for a, b, score in reversed(pairs)]):
        kept = network(given_rows).interactions[["protein_a", "protein_b", "score"]]
        assert list(kept.itertuples(index=False)) == [
            (*pair, s) for pair, s in sorted(best.items())
        ]


def test_a_self_loop_puts_a_protein_in_the_network_without_an_edge():
    dataset = Dataset.from_tables(
        interactions=pd.DataFrame({"protein_a": ["A"], "protein_b": ["A"]}),
        domains=pd.DataFrame({"protein": ["B"], "domain": ["X"]}),
    )
    assert dataset.proteins["in_network"].tolist() == [True, False]
    assert dataset.interactions.empty


@pytest.fixture
def named():
    proteins = {
        "id": ["YAA001W", "YAA002W"],
        "name": ["ABC1", "ABC2"],
        "aliases": [["Q00001", "TWIN", "ABC2"], ["TWIN"]],
    }
    return Dataset.from_tables(proteins=pd.DataFrame(proteins))


@pytest.mark.parametrize("name", ["yaa001w", " abc1 ", "4932.YAA001W", "Q00001-2"])
def test_a_protein_is_found_by_any_name(named, name):
    assert named.find(name) == "YAA001W"


def test_a_name_outranks_another_proteins_alias(named):
    assert named.find("ABC2") == "YAA002W"


@pytest.mark.parametrize(
    ("name", "message"), [("twin", "YAA001W, YAA002W"), ("ABC11", "mean ABC1")]
)
def test_an_unclear_name_gets_choices(named, name, message):
    with pytest.raises(InputError, match=message):
        named.find(name)


def test_ancestors_stay_within_an_aspect_and_survive_a_cycle():
    ontology = Ontology.from_tables(
        pd.DataFrame({"id": list("abcm"), "aspect": ["BP", "BP", "BP", "MF"]}),
        pd.DataFrame({"child": list("abcm"), "parent": list("bcba")}),
    )
    reached = ["".join(ontology.ids[row]) for row in ontology.ancestors.toarray()]
    assert reached == ["abc", "bc", "bc", "m"]
