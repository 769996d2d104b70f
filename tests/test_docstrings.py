"""The public names' docstrings: their sections, their examples, and the reference made of them."""

import doctest
import inspect
from operator import attrgetter
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import propagene
from docs.build_api import NAMES, PAGE, entries, method_parameters, page, sections
from propagene.engine.methods import REGISTRY, method_class

PUBLIC = {name: attrgetter(name)(propagene) for name in NAMES}
FUNCTIONS = [name for name in propagene.__all__ if inspect.isfunction(getattr(propagene, name))]
CLASSES = [name for name in propagene.__all__ if name not in FUNCTIONS and "Error" not in name]
EXAMPLES = {
    name: sections(documented)["Examples"]
    for name, documented in PUBLIC.items()
    if "Examples" in sections(documented) and not hasattr(documented, "__wrapped__")
}
ON_NEO4J = [name for name, text in EXAMPLES.items() if "database" in text]


def names_in(described):
    return {name.lstrip("*") for names in described for name in names.split(", ")}


@pytest.fixture
def run_example(example, tmp_path, monkeypatch):
    def run(name, **variables):
        monkeypatch.chdir(tmp_path)
        variables |= {"propagene": propagene, "np": np, "pd": pd, "Path": Path, "dataset": example}
        test = doctest.DocTestParser().get_doctest(EXAMPLES[name], variables, name, None, None)
        report = []
        doctest.DocTestRunner(verbose=False).run(test, out=report.append)
        assert test.examples
        assert not report, "".join(report)

    return run


@pytest.mark.parametrize("name", [name for name in EXAMPLES if name not in ON_NEO4J])
def test_the_example_runs(run_example, name):
    run_example(name)


def test_the_examples_run_on_neo4j(run_example, example, database):
    propagene.load(example, database)
    for name in ON_NEO4J:  # the demo, which replaces the dataset, is the last
        run_example(name, database=database)


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_function_describes_its_parameters_and_result_and_has_an_example(name):
    found, signature = sections(PUBLIC[name]), inspect.signature(PUBLIC[name])
    assert names_in(entries(found.get("Parameters", ""))) == set(signature.parameters)
    assert ("Returns" in found) == (signature.return_annotation is not None)
    assert "Examples" in found


@pytest.mark.parametrize("name", CLASSES)
def test_a_class_has_an_example(name):
    assert name in EXAMPLES


@pytest.mark.parametrize("name", REGISTRY)
def test_a_method_describes_its_parameters_and_cites_its_paper(name):
    method = method_class(name)
    assert names_in(method_parameters(method)) == set(method().parameters)
    assert method.citation or name in ("ensemble", "transfer")  # which are our own


def test_the_reference_is_current():
    assert {name for name in NAMES if "." not in name} == set(propagene.__all__)
    is_current = PAGE.read_text("utf-8") == page()
    assert is_current, "docs/api.md is out of date. Run `python docs/build_api.py`."
