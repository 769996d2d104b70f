from dataclasses import replace
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import propagene
from propagene import DatabaseError, Dataset, InputError
from propagene.ogm import GOTerm, Protein, repository
from propagene.queries.graph import LINKED_HITS
from propagene.queries.runs import read_run
from tests.queries.small import assert_same, complete, count, small, star, table
from tests.real_sets import arguments_for, inputs_of


def test_every_table_round_trips(database):
    propagene.load(complete(), database)
    assert_same(propagene.pull(database), complete())
    assert_same(propagene.pull(database), complete())  # now from the snapshot
    assert count(database, "({id: 'A'})-[:INTERACTS_WITH {score_experiments: 0.25}]-()") == 1
    assert count(database, "(:ReferenceProtein)") == LINKED_HITS
    assert count(database, "(:ReferenceProtein {taxon: '9606'})-[:ANNOTATED_WITH]->()") == 2


def test_reference_proteins_are_never_taken_for_the_datasets_own(database):
    propagene.load(complete(), database)
    assert propagene.query(database, "term-proteins", term="repair")["protein"].tolist() == ["E"]
    with pytest.raises(InputError, match="No protein is called"):
        propagene.pull(database, around="R00")
    models = repository(database)
    assert [protein.id for protein in models.get(GOTerm, "GO:4").proteins] == ["E"]
    assert [hit.taxon for hit in models.get(Protein, "B").reference_hits] == ["9606"]
    models.graph.service.connector.close()
    part = propagene.pull(database, around="B", steps=0)
    assert (part.ids.tolist(), part.reference.ids.tolist()) == (["B"], ["R01"])


def test_the_references_embeddings_round_trip(database):
    vectors = pd.DataFrame([[0.5, 2], [1, -3]], ["UNHIT", "R00"])
    dataset = replace(complete(), reference=complete().reference.with_embeddings(vectors))
    assert dataset.checksum != complete().checksum
    propagene.load(dataset, database)
    for _ in ("from the server", "from the snapshot"):
        assert_same(propagene.pull(database), dataset)


def test_an_empty_dataset_round_trips(database):
    propagene.load(Dataset.from_tables(), database)
    assert_same(propagene.pull(database), Dataset.from_tables())


names = st.text(min_size=1, max_size=4)
rows = st.tuples(names, names, st.floats(0, 1), st.text(max_size=3), st.lists(st.text(max_size=2)))


@settings(max_examples=8, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(rows, min_size=1, max_size=6))
def test_any_text_round_trips(database, edges):
    interactions = table("protein_a protein_b score source descriptions", *edges)
    dataset = Dataset.from_tables(interactions=interactions)
    propagene.load(dataset, database, replace=True)
    assert_same(propagene.pull(database), dataset)


def test_loading_over_a_dataset_needs_replace(loaded):
    with pytest.raises(InputError, match="``replace``"):
        propagene.load(star(2), loaded)
    assert_same(propagene.pull(loaded), small())
    propagene.load(star(2), loaded, replace=True)
    assert_same(propagene.pull(loaded), star(2))
    assert count(loaded, "(:!PropageneTable)") == 4  # three proteins and the Dataset node


def test_the_database_and_the_files_give_the_same_rows(database, shared, cli):
    files = arguments_for(inputs_of("phn-2022", shared))
    assert "3,145 network proteins, 11,854 interactions" in cli("load", *files).stderr
    predict = ("predict", "--method", "phn", "--aspect", "BP")
    rows = cli(*predict).stdout
    assert rows == cli(*predict, *files).stdout
    assert count(database, "()-[:PREDICTED]->()") == len(rows.splitlines()) - 1 > 500


def test_other_peoples_nodes_and_relationships_are_kept(database):
    database.cypher(
        "CREATE (:Protein {id: 'A', name: 'theirs'})-[:INTERACTS_WITH {score: 7}]->(z:Protein),"
        "(:GOTerm {id: 'GO:1', aspect: 'MF'}), (:Dataset {id: 1}), (:Run {kind: 'predictions'}) "
        "SET z.id = 'Z'"
    )
    theirs = "MATCH (n:!Propagene&!PropageneFormer) RETURN elementId(n), properties(n) ORDER BY n"
    propagene.load(small(), database)
    assert_same(propagene.pull(database), small())
    assert propagene.list_runs(database).empty
    assert propagene.query(database, "partners", protein="A")["protein"].tolist() == ["B", "C"]
    database.cypher(
        "MATCH (a:Propagene {id: 'A'}), (e:Propagene {id: 'E'}), (t:Propagene {id: 'GO:2'}) "
        "CREATE (note:Note)-[:ABOUT {why: 'kinase'}]->(a), (note)-[:ABOUT]->(e), (t)-[:MINE]->(a)"
    )
    before = database.cypher(theirs)

    smaller = Dataset.from_tables(interactions=table("protein_a protein_b", ("A", "B")))
    propagene.load(smaller, database, replace=True)
    assert_same(propagene.pull(database), smaller)
    assert count(database, "(:Note)-[:ABOUT {why: 'kinase'}]->(:Protein:Propagene {id: 'A'})") == 1
    assert count(database, "(:Note)-[:ABOUT]->(:PropageneFormer {label: 'Protein', id: 'E'})") == 1

    propagene.load(small(), database, replace=True)
    pd.testing.assert_frame_equal(database.cypher(theirs), before)
    assert count(database, "({name: 'theirs'})-[:INTERACTS_WITH {score: 7}]->({id: 'Z'})") == 1
    assert count(database, "(:Note)-[:ABOUT]->(:Protein:Propagene)") == 2
    assert count(database, "(:GOTerm {id: 'GO:2'})-[:MINE]->(:Protein {name: 'Alpha'})") == 1
    assert count(database, "(:PropageneFormer)") == 0


def test_edits_by_hand_count(loaded, caplog):
    loaded.cypher(
        """
        MATCH (a:Protein {id: 'A'})-[ab:INTERACTS_WITH]-(b:Protein {id: 'B'}),
          (:Protein {id: 'D'})-[de:INTERACTS_WITH]-(e:Protein {id: 'E'}), (t:GOTerm {id: 'GO:4'})
        SET ab.score = '0.25', a.aliases = 'solo', a.name = 7, b.locations = [1],
          e.in_network = 'no'
        DELETE de
        CREATE (new:Protein {id: 'NEW', name: 'Added'})-[:INTERACTS_WITH]->(e),
          (e)-[:INTERACTS_WITH {score: 900}]->(a), (a)-[:INTERACTS_WITH]->(a),
          (b)-[:INTERACTS_WITH {score: 0.1}]->(a), (:Protein)-[:INTERACTS_WITH]->(a),
          (a)-[:ANNOTATED_WITH {date: date('2024-05-01')}]->(t),
          (a)-[:HAS_DOMAIN]->(:Domain {id: 5})
        """
    )
    dataset = propagene.pull(loaded)
    scores = dataset.interactions.set_index(["protein_a", "protein_b"])["score"].to_dict()
    assert scores == {
        ("A", "B"): 0.25,
        ("A", "C"): 0,
        ("A", "E"): 1,
        ("B", "C"): 1,
        ("C", "D"): 1 / 3,
        ("E", "NEW"): 1,
    }
    assert "outside [0, 1]" in caplog.text
    assert (dataset.find("solo"), dataset.find("added"), dataset.names["A"]) == ("A", "NEW", "7")
    assert dataset.annotations.iloc[0].tolist() == ["A", "GO:4", "", False, "2024-05-01"]
    assert "5" in dataset.domains["domain"].array
    predicted = propagene.predict(loaded, method="nc", proteins="NEW")
    assert predicted["term"].tolist() == ["GO:4"]
    assert propagene.query(loaded, "predictions", protein="added")["term"].tolist() == ["GO:4"]


def test_a_subgraph_holds_what_is_within_its_steps(loaded):
    assert propagene.pull(loaded, around="alpha", steps=0).ids.tolist() == ["A"]
    part = propagene.pull(loaded, around=["alpha"], steps=2)
    assert part.ids.tolist() == ["A", "B", "C", "D"]
    assert part.interactions.equals(small().interactions[:4])
    assert part.ontology.ids.tolist() == ["GO:1", "GO:2", "GO:3"]
    assert len(propagene.pull(loaded, around="A", steps=10**9).ids) == 5


def test_a_newer_store_is_refused_and_left_alone(loaded):
    loaded.cypher("MATCH (d:Dataset) SET d.format_version = 3 CREATE (:PropageneHidden)")
    for action in (propagene.pull, lambda db: propagene.load(star(1), db, replace=True)):
        with pytest.raises(DatabaseError, match=r"format version 3.*Upgrade"):
            action(loaded)
    assert count(loaded, "(:PropageneHidden)") == 1


def test_a_store_of_format_version_1_opens(database):
    packed = {
        "embedding": bytes.fromhex("0000803f000000c0"),
        "candidates": bytes.fromhex("28b52ffd200d690000010000000000403f010000c0bf"),
    }
    database.cypher((Path(__file__).parent / "store_version_1.cypher").read_text(), **packed)
    dataset = propagene.pull(database)
    assert dataset.summary().loc[lambda n: n > 0].tolist() == [2, 2, 1, 1, 1, 1, 2, 1, 1, 1]
    assert dataset.interactions.iloc[0].tolist() == ["A", "B", 0.5, "a.tsv", ["two hybrid"]]
    assert dataset.embeddings.loc["A"].tolist() == [1, -2]
    assert dataset.provenance.sources[0].dropped == {"repeated": 1}
    stored = propagene.list_runs(database).query("kind == 'predictions'")["id"].item()
    run = read_run(database, stored, protein="A")
    assert run.predictions.iloc[0].tolist()[:8] == [
        "A",
        "GO:2",
        0.75,
        "BP",
        "Alpha",
        "growth",
        "interactions",
        False,
    ]
    assert run.candidates.iloc[0].tolist() == ["A", "BP", "GO:2", 0.75, True, -1.5]
    assert read_run(database, stored).unpredicted.iloc[0].tolist() == ["B", "BP", "no evidence"]
    assert propagene.query(database, "cluster", cluster=1)["protein"].tolist() == ["A"]


def test_an_empty_database_says_so(database, cli):
    assert "Nothing is loaded" in cli("predict", "--method", "nc", exit_code=2).stderr
