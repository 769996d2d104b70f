from propagene.example import write_example


def contents(folder, seed):
    return [path.read_bytes() for path in write_example(folder, n_proteins=80, seed=seed).values()]


def test_the_seed_alone_decides_the_files(tmp_path):
    assert contents(tmp_path / "a", 1) == contents(tmp_path / "b", 1) != contents(tmp_path / "c", 2)


def test_it_reads_whole_and_says_that_it_is_synthetic(example):
    assert example.aspects == ("BP", "MF", "CC")
    assert example.summary()[["proteins", "interactions", "sequences"]].tolist() == [300, 1800, 300]
    assert "synthetic" in repr(example)
