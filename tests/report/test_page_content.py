"""What a reader sees on the page of the widest report."""

import re
from dataclasses import replace

import pytest

from argframe.report import page as page_module
from argframe.report.glossary import Glossary
from argframe.report.page_tables import build_page_tables

LIST_BOLD_TEXTS = """[...document.querySelectorAll("body *")]
    .filter(element => getComputedStyle(element).fontWeight > 400 && element.textContent)
    .map(element => element.textContent)"""
LIST_HIGHLIGHTS = "[...CSS.highlights.get('match')].map(String)"
LEADER = "specF+genFArg+smoothing+frame-rerank"


@pytest.fixture
def page(browser, widest_page):
    page = browser.new_page()
    page.goto(widest_page.as_uri())
    return page


def read_text(page, selector):
    return " ".join(page.locator(selector).inner_text().split())


def test_the_first_screen_answers_for_each_task_at_desktop_and_phone_size(page, widest_report):
    for width, height in [(1280, 800), (390, 844)]:
        page.set_viewport_size({"width": width, "height": height})
        box = page.locator("#summary").bounding_box()
        assert box["y"] + box["height"] <= height
        assert page.evaluate("document.documentElement.scrollWidth") <= width

    assert "its figures mean nothing" in read_text(page, "#summary .notice")
    lead, text = widest_report.leads["conclusions"], read_text(page, "#lead-conclusions")
    for expected in [
        "write an argument's conclusion",
        f"{LEADER} wins clearly",
        "ROUGE-1: word overlap",
        "Runner-up: specF+genFArg+smoothing+rerank",
        f"+{lead.difference:.1f}, clear (95 % interval {lead.low:.1f} to {lead.high:.1f}",
        "n = 20 arguments on 20 topics.",
        "unranked: an oracle",
    ]:
        assert expected in text
    text = read_text(page, "#lead-fear")
    for expected in [
        "released-no-entailment leads, but it may be chance",
        "Runner-up: entrust-filtered 50.0",
        "+5.0, not clear",
        "the human rewrites (100.0)",
    ]:
        assert expected in text


def test_a_tie_on_one_topic_names_no_leader(widest_report, tmp_path, monkeypatch):
    monkeypatch.setattr(page_module, "plot_intervals", lambda *_: "")
    changes = {"difference": 0, "low": None, "high": None, "p": 1, "clear": False, "groups": 1}
    leads = {task: lead.model_copy(update=changes) for task, lead in widest_report.leads.items()}
    html = page_module.render_page(replace(widest_report, leads=leads), tmp_path)
    assert html.count("No winner") == html.count("(no interval;") == 3
    assert "on 1 topic, too few to tell." in html
    assert "<b>" not in html


def test_only_leaders_are_bold_and_unranked_rows_are_tagged(page):
    assert set(page.evaluate(LIST_BOLD_TEXTS)) == {LEADER, "released-no-entailment"}
    assert page.locator("#table-conclusions tbody th").all_inner_texts()[:2] == [
        "specF+genFConcl+smoothing+frame-rerank oracle",
        f"{LEADER} chosen",
    ]
    cells = page.locator("#table-reframing-fear tbody tr").first.locator("th, td").all_inner_texts()
    assert cells[:2] == ["released-human human", "100*\n84 to 100"]
    intervals = [text.split(" to ") for text in page.locator("td small:not(.paper)").all_text_contents()]
    assert all(float(low) < float(high) for low, high in intervals)
    assert "Differs from entrust with p < 0.05" in read_text(page, "#legend-reframing-fear")


def test_tables_are_sorted_and_their_legends_define_every_system_and_metric(widest_report):
    glossary = Glossary(widest_report.conclusion_registry, widest_report.reframing_registry)
    tables = [table for table in build_page_tables(widest_report).values() if table.columns[0] == "system"]
    assert len(tables) == 13
    for table in tables:
        legend, columns = glossary.explain_table(table), dict(table.iterate_columns())
        name_parts = {part for cell in columns["system"] for part in re.split(r"\+| vs ", cell.value)}
        assert name_parts <= legend.systems.keys(), table.name
        undefined = {name for name in table.columns if name.removesuffix(" SD") not in legend.metrics}
        assert undefined <= {"system", "metric", "against", "arguments", "inputs"}, table.name
        assert {tag for cell in table.cells for tag in cell.tags} <= legend.symbols.keys()
        values = [cell.value for cell in columns[table.sorted_by]]
        # That table is sorted within each system.
        assert values == sorted(values, reverse=True) or table.name == "against-strongest"


def test_the_search_ignores_quotes_and_spaces_before_punctuation_and_highlights_matches(page):
    for query, expected in {
        "mayor's": ["mayor’s"],
        '"DEATH tax" failed,': ["death", "tax", "failed ,"],
        "failed , sadly": ["failed ,", "sadly"],
        "it’s don't": ["It 's", "do n't"],
        "(x+1)": ["(x+1)"],
    }.items():
        page.get_by_role("searchbox").fill(query)
        assert page.locator("article:visible").count() == 1, query
        assert sorted(page.evaluate(LIST_HIGHLIGHTS)) == sorted(expected)

    # The match spans an insertion and the text after it.
    page.get_by_role("searchbox").fill("wind,")
    assert set(page.evaluate(LIST_HIGHLIGHTS)) == {"wind,"}
    page.get_by_role("searchbox").fill("deathtax")
    assert (page.locator("article:visible").count(), page.evaluate(LIST_HIGHLIGHTS)) == (0, [])
    page.get_by_role("searchbox").fill("“”")
    assert page.locator("article:visible").count() == 5
