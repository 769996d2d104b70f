"""Named networks, associations, label sets and inferred annotations."""

import pandas as pd
import pytest

import propagene
from propagene import InputError
from propagene.data.dataset import SCHEMAS
from propagene.loader.lists import read_lists
from tests.loader.toy import INTERPROSCAN, OBO, T, gaf, pairs, rows, tabbed
from tests.queries.small import small

FULL = """protein1 protein2 homology experiments experiments_transferred database combined_score
9606.A 9606.B 300 500 0 0 500
9606.B 9606.A 300 500 0 0 500
9606.A 9606.C 0 0 200 0 200
"""


def sources(table):
    return {
        name: rows(part, "protein_a", "protein_b", "score")
        for name, part in table.groupby("source")
    }


def named(folder, name, text):
    (folder / name).write_text(text)
    return folder / name


def test_one_plain_network_has_no_sources(read):
    assert read(interactions="A\tB\n").source_scores.empty


def test_each_channel_with_scores_is_a_source(read):
    assert sources(read(FULL).source_scores) == {
        "interactions": [("A", "B", 0.5), ("A", "C", 0.2)],
        "experiments": [("A", "B", 0.5)],
        "experiments_transferred": [("A", "C", 0.2)],
    }
    chosen = read(FULL, options={"channels": ["experiments_transferred"]})
    assert set(sources(chosen.source_scores)) == {"interactions", "experiments_transferred"}
    assert list(pairs(chosen)) == [("A", "C")]


def test_files_are_named_as_asked_or_after_themselves(tmp_path):
    first = named(tmp_path, "Y2H-2020.tsv", "A\tB\t0.5\n")
    second = named(tmp_path, "domains.txt", "B\tA\t0.7\nB\tC\t0.1\n")
    dataset = propagene.read(interactions=[first, second])
    assert sources(dataset.source_scores) == {
        "Y2H_2020": [("A", "B", 0.5)],
        "domains_2": [("A", "B", 0.7), ("B", "C", 0.1)],
    }
    assert pairs(dataset) == {("A", "B"): 0.7, ("B", "C"): 0.1}
    mixed = propagene.read(interactions=[first, {"apms": second}])
    assert set(mixed.source_scores["source"]) == {"interactions", "apms"}
    assert set(propagene.read(interactions={"y2h": first}).source_scores["source"]) == {"y2h"}


def test_channels_are_prefixed_only_where_they_clash(save):
    other = "protein1 protein2 experiments database combined_score\nA B 100 900 900\n"
    dataset = propagene.read(interactions={"old": save(FULL), "new": save(other)})
    assert set(dataset.source_scores["source"]) == {
        *("old", "old_experiments", "experiments_transferred"),
        *("new", "new_experiments", "database"),
    }


@pytest.mark.parametrize("name", ["Domains", "prior", "two words", "=1", "x" * 40, "associations"])
def test_a_name_that_no_source_may_have(save, name):
    with pytest.raises(InputError, match="cannot name"):
        propagene.read(interactions={name: save("A\tB\n")})


def test_associations_keep_their_sign_and_need_no_physical_network(read, save):
    files = {"genetic": save("A B -4\nB C 2\nB A 1\n"), "coex": save("a\tc\t0.3\n")}
    dataset = read(annotations=f"A\t{T[3]}\n", options={"associations": files})
    assert sources(dataset.associations) == {
        "coex": [("A", "C", 0.3)],
        "genetic": [("A", "B", -1), ("B", "C", 0.5)],
    }
    assert dataset.interactions.empty


def test_the_command_line_names_sources_and_label_sets(save):
    import click

    from propagene.cli.inputs import input_options

    read = []
    command = click.command()(input_options(lambda inputs: read.append(inputs.read())))
    pairs, sets = save("A\tB\tC\n"), save("A\tmap1\n")
    arguments = ["--associations", f"co-ex={pairs}", "--annotations", f"KEGG={sets}"]
    command.main(
        [*arguments, "--columns", f"{pairs}:protein_a=1,protein_b=3"], standalone_mode=False
    )
    assert sources(read[0].associations) == {"co-ex": [("A", "C", 1)]}
    assert read[0].aspects == ("KEGG",)


def test_a_label_set_joins_the_ontology_with_its_names(save, tmp_path):
    gmt = named(tmp_path, "p.gmt", f"map 1\tGlycolysis\tA\tB\n{T[3]}\thttp://x.org\tB\n")
    dataset = propagene.read(save(OBO), save(gaf("A in T3 IDA")), annotations={"KEGG": gmt})
    terms = dataset.ontology.terms.query("aspect == 'KEGG'")
    assert rows(terms, "id", "name") == [(f"KEGG:{T[3]}", ""), ("map 1", "Glycolysis")]
    assert dataset.aspects == ("BP", "KEGG")
    assert len(dataset.annotations) == 4


def test_rows_that_are_no_labels_are_inferred_and_not_blocks_whatever_its_code(read):
    text = gaf("A in T3 IDA", "A in T4 IEA", "B in T3 IBA", "B NOT T4 IKR", "C in T1 ND")
    dataset = read(OBO, text)
    assert rows(dataset.annotations, "protein", "negated") == [("A", False), ("B", True)]
    inferred = rows(dataset.inferred, "protein", "evidence")
    assert inferred == [("A", "IEA"), ("B", "IBA"), ("C", "ND")]


def test_interproscans_terms_are_electronic(read):
    matches = INTERPROSCAN.replace("family", f"family\t{T[4]}(InterPro)")
    for dataset in (read(matches), read(matches, annotations=f"A\t{T[3]}\n")):
        assert rows(dataset.inferred, "term", "evidence") == [(T[4], "IEA")]
        assert T[4] in dataset.ontology.ids
        assert len(dataset.domains) == 1


def fasta(*proteins):
    return "".join(
        f">sp|{id}|X name OS={organism} OX={taxon} GN=G{id[-1]}\nMKVLE\n"
        for id, organism, taxon in proteins
    )


@pytest.fixture
def reference(tmp_path):
    folder = tmp_path / "reference"
    folder.mkdir()
    proteins = [(f"Q0000{n}", "Mus musculus", 10090) for n in (1, 2, 3)]
    proteins += [("Q00004", "Saccharomyces cerevisiae (strain S288c)", 559292)]
    proteins += [("Q00005", "Saccharomyces cerevisiae (strain RM11-1a)", 285006)]
    named(folder, "all.fasta", fasta(*proteins))
    terms = ["Q00001 in T6 IDA", "Q00001 NOT T4 IBA", "Q00002 in T3 IEA", "Q00009 in T3 IDA"]
    named(folder, "all.gaf", gaf(*terms, "Q00004 in T3 IDA", "Q00005 in T3 IDA"))
    return folder


def test_a_reference_holds_other_organisms_proteins_with_a_sequence_and_a_term(read, reference):
    own = ">G1 OS=Saccharomyces cerevisiae OX=4932\nMKV\n"
    dataset = read(OBO, own, options={"reference": reference})
    assert dataset.provenance.taxon == "4932"
    assert rows(dataset.proteins, "id", "aliases") == [("G1", [])]
    assert rows(dataset.reference.proteins, "id", "name", "taxon", "organism") == [
        ("Q00001", "G1", "10090", "Mus musculus")
    ]
    assert rows(dataset.reference.annotations, "term", "negated") == [(T[3], False), (T[4], True)]
    assert dataset.provenance.sources[2].dropped == {
        "of the dataset's own organism": 2,
        "of a protein with no term": 2,
    }
    with pytest.raises(InputError, match="needs an ``ontology``"):
        read(own, options={"reference": reference})


def test_a_uniprot_export_is_a_reference(read):
    export = "Entry\tOrganism\tOrganism (ID)\tGene Ontology IDs\tSequence\n"
    export += (
        f"Q00001\tMus musculus\t10090\t{T[3]}; {T[4]}\tMKV\nQ00002\tDanio rerio\t7955\t{T[3]}\tMW\n"
    )
    reference = read(OBO, ">g1\nMKV\n", reference=export).reference
    assert rows(reference.proteins, "id", "taxon") == [("Q00001", "10090"), ("Q00002", "7955")]
    assert len(reference.annotations) == 3


HIT = "{} {} 45.5 100 1 0 1 100 1 100 1e-30 {}"
HITS = tabbed(
    HIT.format("A", "sp|Q00001|X", 80), HIT.format("A", "Q00002", 70), HIT.format("A", "B", 60)
)


def test_hits_on_the_reference_are_no_proteins_of_the_dataset(read, reference):
    dataset = read(OBO, ">A\nMKV\n>B\nMKV\n", homologs=HITS, options={"reference": reference})
    assert rows(dataset.reference_hits, *dataset.reference_hits) == [("A", "Q00001", 80, 0.455)]
    assert rows(dataset.homologs, "protein_a", "protein_b") == [("A", "B")]
    assert list(dataset.ids) == ["A", "B"]


@pytest.mark.parametrize("apart", [False, True])
def test_vectors_of_the_reference_are_no_proteins_of_the_dataset(save, reference, apart):
    texts = ["A\t1\t2\n", "sp|Q00001|X\t3\t4\nQ00002\t5\t6\n"]
    files = [*map(save, texts if apart else ["".join(texts)])]
    dataset = propagene.read(save(OBO), save(">A\nMKV\n"), embeddings=files, reference=reference)
    assert list(dataset.ids) == ["A"]
    assert dataset.embeddings.T.to_dict("list") == {"A": [1, 2]}
    assert dataset.reference.embeddings.T.to_dict("list") == {"Q00001": [3, 4]}
    assert {"of a protein in no other input": 1} in [s.dropped for s in dataset.provenance.sources]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Z\t1\t2\nQ00001\t3\t4\n", "protein of the dataset. Use"),
        ("Z\t1\t2\nY\t3\t4\n", "or of the reference"),
    ],
)
def test_vectors_that_miss_the_dataset_are_refused(read, reference, text, cause):
    with pytest.raises(InputError, match=cause):
        read(OBO, ">A\nMKV\n", embeddings=text, options={"reference": reference})


def test_a_reference_id_outranks_an_alias_and_two_models_are_refused(save, reference):
    own = {"sequences": save(">A\nMKV\n"), "aliases": save("protein\talias\nA\tQ00001\n")}
    own |= {"ontology": save(OBO), "reference": reference, "taxon": 4932}
    dataset = propagene.read(**own, embeddings=save("A\t1\t2\nQ00001\t3\t4\n"))
    assert dataset.embeddings.T.to_dict("list") == {"A": [1, 2]}
    assert dataset.reference.embeddings.T.to_dict("list") == {"Q00001": [3, 4]}
    with pytest.raises(InputError, match="one model"):
        propagene.read(**own, embeddings=[save("A\t1\t2\n"), save("Q00001\t3\t4\t5\n")])


def test_vectors_under_pandas_row_numbers(read):
    dataset = read(embeddings=",id,0,1,2\n0,A,0.5,1.5,2\n1,B,3.5,4,5\n")
    assert dataset.embeddings.T.to_dict("list") == {"A": [0.5, 1.5, 2], "B": [3.5, 4, 5]}


def test_a_backup_holds_every_table(save, reference, tmp_path):
    dataset = propagene.read(
        *map(save, (OBO, FULL, HITS, gaf("A in T3 IDA", "B in T4 IEA", taxon=9606))),
        associations={"genetic": save("A\tD\t-0.123456789\n")},
        annotations={"KEGG": named(tmp_path, "p.gmt", "map {1}!\tA ! b {c=d}\tA\tB\n")},
        embeddings=save("A\t1\t2\nQ00001\t0.1\t4\n"),
        reference=reference,
    )
    propagene.export(dataset, tmp_path / "backup", file_format="tables")
    back = propagene.read(tmp_path / "backup")
    for table in SCHEMAS:
        assert table in ("domains", "complexes") or len(getattr(dataset, table))
        pd.testing.assert_frame_equal(
            getattr(back, table), getattr(dataset, table), check_exact=True
        )
    pd.testing.assert_frame_equal(back.ontology.terms, dataset.ontology.terms)
    pd.testing.assert_frame_equal(back.reference.proteins, dataset.reference.proteins)
    pd.testing.assert_frame_equal(back.reference.annotations, dataset.reference.annotations)
    pd.testing.assert_frame_equal(back.reference.embeddings, dataset.reference.embeddings)
    more = propagene.read(tmp_path / "backup", interactions={"y2h": save("B\tC\n")})
    assert set(more.source_scores["source"]) == {*dataset.source_scores["source"], "y2h"}


def test_a_backup_keeps_ids_that_reading_would_now_merge(tmp_path):
    ids = ["AT1G01010.1", "AT1G01010.2", "ATM", "Atm", "CON__P1", "#x;y"]
    dataset = propagene.Dataset.from_tables(
        proteins=pd.DataFrame({"id": ids[:1], "aliases": [["NP_1.1", "NP_1.2"]]}),
        interactions=pd.DataFrame({"protein_a": ids[:-1], "protein_b": ids[1:]}),
    )
    propagene.export(dataset, tmp_path / "backup", file_format="tables")
    back = propagene.read(tmp_path / "backup")
    pd.testing.assert_frame_equal(back.proteins, dataset.proteins)
    assert pairs(back) == pairs(dataset)


def test_gene_lists(tmp_path):
    assert read_lists(named(tmp_path, "up.txt", "gene\nB\nA\nB\n"), small()) == {"up": ["B", "A"]}
    sets = named(tmp_path, "sets.gmt", "up\t\tB\tA\ndown\tna\tC\n")
    assert read_lists(sets, small()) == {"up": ["B", "A"], "down": ["C"]}


@pytest.mark.parametrize(
    "text",
    ["ensembl_gene_id,gene_name,logFC\nENSG01,{},1.5\nENSG02,{},2\nENSG03,{},3\n", "{}, {}\n{}\n"],
)
def test_a_list_is_the_cells_that_name_the_datasets_proteins(example, tmp_path, text):
    names = example.ids[:3].tolist()
    assert read_lists(named(tmp_path, "up.csv", text.format(*names)), example) == {"up": names}


def test_our_own_gaf_in_an_input_folder_is_no_evidence(example_files, example, tmp_path):
    propagene.export(example, tmp_path / "ours.gaf", method="nc")
    with pytest.raises(propagene.InputError, match="propagene's predictions"):
        propagene.read(tmp_path, **example_files)
