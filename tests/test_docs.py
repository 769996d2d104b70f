"""Runs each page's bash and python blocks, in order, in an empty folder."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def page_name(page):
    return str(page.relative_to(ROOT))


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "(?:bash|python)")], ids=page_name
)
def test_the_commands_run(page, request, tmp_path):
    shell, python = "".join(blocks(page, "bash")), "".join(blocks(page, "python"))
    environment = {
        k: v for k, v in os.environ.items() if not k.startswith(("NEO4J_", "PROPAGENE_PROJECT"))
    }
    environment["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    if "DATA" in shell + python:
        environment["DATA"] = str(request.getfixturevalue("shared") / "data")

    def run(*command):
        done = subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr

    try:
        run("bash", "-euc", shell)
        run(sys.executable, "-c", python)
    finally:
        if (tmp_path / ".propagene").exists():
            run("propagene", "db", "stop")


@pytest.mark.parametrize("page", PAGES, ids=page_name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


@pytest.mark.parametrize("script", sorted((ROOT / "examples").glob("*.py")), ids=page_name)
def test_the_examples_run(script, tmp_path):
    done = subprocess.run([sys.executable, script], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert done.stdout
