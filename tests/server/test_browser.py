import re
import webbrowser

from playwright.sync_api import expect

import propagene
from propagene.queries.catalogue import EXPLORING, saved_query
from tests.queries.small import small

PATIENCE = 60_000  # milliseconds


def test_the_guide_runs_in_the_real_browser(private_database, server, cli, page, monkeypatch):
    propagene.load(small(), private_database)
    opened = []
    monkeypatch.setattr(webbrowser, "open", opened.append)
    assert cli("db", "browse").stdout.split() == opened

    page.set_default_timeout(PATIENCE)
    page.goto(opened[0])
    page.get_by_test_id("password").fill(server.password)
    page.get_by_test_id("connect").click()
    guide = page.get_by_test_id("carousel")
    expect(page.get_by_test_id("rawParamData")).to_contain_text('"protein": "C"', timeout=PATIENCE)
    for _ in range(EXPLORING.index("partners") + 1):
        page.get_by_test_id("nextSlide").first.click()
    expect(guide).to_contain_text(saved_query("partners").title)
    guide.locator("pre.runnable").click()
    expect(page.get_by_test_id("activeEditor").first).to_contain_text("MATCH", timeout=PATIENCE)
    page.get_by_test_id("editor-Run").click()

    nodes = page.locator("svg g.node")
    expect(nodes).to_have_count(4, timeout=PATIENCE)
    captions = {re.sub(r"\s", "", text) for text in nodes.all_text_contents()}
    assert captions == {"Alpha", "<script>", "C", "D"}
    expect(nodes.first.locator("circle.b-outline")).to_have_attribute("fill", "#56B4E9")
    assert page.outside_requests == []
