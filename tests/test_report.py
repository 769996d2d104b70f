"""The report and the card in a real browser, and the figures."""

import pytest

import propagene
from tests.fixtures.awkward import FORMULA, MARKUP, SCRIPT
from tests.real_sets import arguments_for


def test_the_report_is_searched_and_opens_a_card(cli, page, example, example_files, tmp_path):
    cli("report", "--out", tmp_path / "report.html", *arguments_for(example_files))
    page.goto((tmp_path / "report.html").as_uri())
    protein = page.locator("#table tbody tr td:first-child").last.inner_text()
    page.get_by_role("searchbox").fill(protein)
    page.wait_for_selector("text=filtered from")
    assert set(page.locator("#table tbody tr td:first-child").all_inner_texts()) == {protein}
    page.locator("#table tbody tr").first.click()
    assert protein in page.inner_text("#card h3")
    assert "share of the log-odds" in page.inner_text("#card")
    assert page.locator("#card canvas").count() == 1
    for text in ("Synthetic data", "Share right", "synthetic_interactions.tsv"):
        assert text in page.inner_text("body")
    assert (page.console_errors, page.outside_requests) == ([], [])


def test_names_stay_text_on_both_pages(page, awkward, tmp_path):
    dialogs = []
    page.on("dialog", lambda dialog: (dialogs.append(dialog.message), dialog.dismiss()))
    propagene.report(awkward, tmp_path / "report.html", method="nc")
    propagene.explain(awkward, SCRIPT, method="nc", html=tmp_path / "card.html")
    for name in ("report.html", "card.html"):
        page.goto((tmp_path / name).as_uri())
        page.wait_for_selector("#card canvas")
        assert all(text in page.inner_text("#card") for text in (SCRIPT, FORMULA, MARKUP))
        assert page.locator("img").count() == 0
    assert (dialogs, page.console_errors, page.outside_requests) == ([], [], [])


def test_a_report_with_no_prediction_opens(page, awkward, tmp_path):
    run = propagene.run_method(awkward, "nc", proteins="B")
    propagene.report(awkward, tmp_path / "report.html", run=run)
    page.goto((tmp_path / "report.html").as_uri())
    assert "no term for 1" in page.inner_text("body")
    assert page.console_errors == []


@pytest.mark.parametrize(
    ("options", "shown"),
    [
        (["network", "--protein", "syn00003"], "SYN00003"),
        (["locations"], "nucleus"),
        (["clusters", "--method", "leiden"], "synthetic"),
        (["distributions"], "Domains of a protein"),
    ],
)
def test_figures(cli, example_files, tmp_path, options, shown):
    cli("figure", *options, "--out", tmp_path / "f.svg", *arguments_for(example_files))
    assert shown in (tmp_path / "f.svg").read_text()
    assert "Synthetic data" in (tmp_path / "f.svg").read_text()


def test_names_stay_text_in_figures(awkward, tmp_path):
    propagene.figure(awkward, "network", highlight=[SCRIPT, "B"], out=tmp_path / "f.svg")
    assert "&lt;script&gt;" in (tmp_path / "f.svg").read_text()
