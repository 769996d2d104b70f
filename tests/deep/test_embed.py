from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import propagene

pytestmark = pytest.mark.deep

MODEL = "facebook/esm2_t6_8M_UR50D"
SEQUENCES = {"A": "MKTAYIAKQRQISFVK", "B": "MKTAYIAKQRQISFVKSHFSRQ", "C": "GSGSGSGSJJGSGS"}


@pytest.fixture(scope="module")
def esm():
    pytest.importorskip("transformers")
    from propagene.engine.features import esm

    return esm


@pytest.fixture(scope="module")
def model(esm):
    return esm.LanguageModel(MODEL)


@pytest.fixture(autouse=True)
def empty_cache(esm, tmp_path, monkeypatch):
    monkeypatch.setattr("propagene.workflow.embedding_cache.user_cache", lambda: tmp_path)


def dataset_with(sequences):
    proteins = pd.Series(sequences, name="sequence").rename_axis("id").reset_index()
    return propagene.Dataset.from_tables(proteins=proteins)


def test_a_vector_is_the_mean_over_residues_whatever_the_batch(model):
    tokens = model.tokenizer(SEQUENCES["A"], return_tensors="pt")
    expected = model.encoder(**tokens).last_hidden_state[0, 1:-1].mean(0).detach().numpy()
    assert model.embed(list(SEQUENCES.values()))[0] == pytest.approx(expected, abs=1e-4)


def test_a_long_sequence_is_averaged_over_even_windows(esm, model, monkeypatch):
    assert [len(window) for window in esm.windows("A" * 2045)] == [682, 682, 681]
    monkeypatch.setattr(esm, "MAX_RESIDUES", 20)
    whole, first, second = model.embed([SEQUENCES["B"] + "W", "MKTAYIAKQRQI", "SFVKSHFSRQW"])
    assert whole == pytest.approx((12 * first + 11 * second) / 23, abs=1e-4)


def test_a_stopped_run_resumes_and_a_finished_one_needs_no_model(esm, monkeypatch):
    dataset = dataset_with(SEQUENCES | {"D": "", "E": "gsgsgsgsjjgsgs*"})
    embed, seen = esm.LanguageModel.embed, []

    def interrupted_once(self, batch):
        seen.extend(batch)
        if len(seen) == 2:
            raise KeyboardInterrupt
        return embed(self, batch)

    monkeypatch.setattr(esm, "BATCH_RESIDUES", 1)
    monkeypatch.setattr(esm.LanguageModel, "embed", interrupted_once)
    with pytest.raises(KeyboardInterrupt):
        propagene.embed(dataset)
    table = propagene.embed(dataset)
    assert sorted(seen) == sorted([*SEQUENCES.values(), seen[1]])
    assert table.index.tolist() == list("ABCE")
    assert table.loc["C"].tolist() == table.loc["E"].tolist()
    monkeypatch.delattr(esm, "LanguageModel")
    assert propagene.embed(dataset).equals(table)


def test_a_folder_is_a_new_model_once_its_weights_change(esm, tmp_path):
    saved = esm.EsmForMaskedLM.from_pretrained(MODEL)
    esm.AutoTokenizer.from_pretrained(MODEL).save_pretrained(tmp_path / "model")
    tables = []
    for _ in range(2):
        saved.save_pretrained(tmp_path / "model")
        tables.append(propagene.embed(dataset_with(SEQUENCES), model=tmp_path / "model").to_numpy())
        saved.esm.encoder.emb_layer_norm_after.bias.data += 1
    assert tables[1] == pytest.approx(tables[0] + 1, abs=1e-4)


def test_the_written_table_is_read_back(cli, tmp_path):
    fasta, out = tmp_path / "proteins.fasta", tmp_path / "embeddings.tsv"
    fasta.write_text("".join(f">{name}\n{text}\n" for name, text in SEQUENCES.items()))
    cli("embed", fasta, "--out", out)
    dataset = propagene.read(fasta, embeddings=out)
    assert dataset.embeddings.shape == (3, 320)
    np.testing.assert_allclose(dataset.embeddings, propagene.embed(dataset), rtol=1e-5)


def test_from_a_database_they_are_stored_there(database):
    from propagene.queries.pull import pull_dataset

    propagene.load(dataset_with(SEQUENCES), database)
    table = propagene.embed(database)
    np.testing.assert_array_equal(pull_dataset(database).embeddings, table)


def test_the_reference_is_embedded_and_stored_only_if_asked_for(database):
    reference = propagene.Reference.from_tables(pd.DataFrame({"id": ["R"], "sequence": "MKTAYW"}))
    dataset = replace(dataset_with(SEQUENCES), reference=reference)
    assert propagene.embed(dataset).index.tolist() == list("ABC")
    propagene.load(dataset, database)
    table = propagene.embed(database, with_reference=True)
    propagene.embed(database)
    pulled = propagene.pull(database)
    assert pulled.ids.tolist() == list("ABC")
    pd.testing.assert_frame_equal(pulled.reference.embeddings, table.loc[["R"]])
    narrow = reference.with_embeddings(pd.DataFrame([[1, 2]], ["R"]))
    propagene.load(replace(dataset, reference=narrow), database, replace=True)
    propagene.embed(database)
    assert propagene.pull(database).reference.embeddings.empty


@pytest.mark.parametrize(
    ("cuda", "mps", "device"), [(True, True, "cuda"), (False, True, "mps"), (False, False, "cpu")]
)
def test_a_gpu_is_chosen_if_there_is_one(esm, monkeypatch, cuda, mps, device):
    monkeypatch.setattr(esm.torch.cuda, "is_available", lambda: cuda)
    monkeypatch.setattr(esm.torch.backends.mps, "is_available", lambda: mps)
    assert esm.best_device() == device


def test_bad_input_is_named(tmp_path):
    with pytest.raises(propagene.InputError, match="needs sequences"):
        propagene.embed(dataset_with({"A": ""}))
    with pytest.raises(propagene.InputError, match="that has sequences"):
        propagene.embed(dataset_with(SEQUENCES), with_reference=True)
    with pytest.raises(propagene.InputError, match="Cannot load the model"):
        propagene.embed(dataset_with(SEQUENCES), model=tmp_path)
