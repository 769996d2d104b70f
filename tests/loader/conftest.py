import itertools

import pytest

import propagene


@pytest.fixture
def save(tmp_path):
    """Write text or bytes to a new file, whose name says nothing of its format."""
    numbers = itertools.count(1)

    def write(content):
        path = tmp_path / f"input{next(numbers)}.txt"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def read(save):
    """`propagene.read`, given the files' contents in place of their paths."""

    def read_contents(*contents, options=None, **by_role):
        files = {role: save(content) for role, content in by_role.items()}
        return propagene.read(*map(save, contents), **files, **(options or {}))

    return read_contents
