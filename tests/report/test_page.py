import csv
import json

from project import read_rows

HTML_TEXT = "<script>console.error('ran')</script><img src=x>"


def test_the_leaders_are_the_highest_non_oracle_rows_of_the_score_tables(finished):
    report = finished.results / "report"
    scores = [
        row | {"task": "conclusions"}
        for row in read_rows(report / "conclusions.csv")
        if row["oracle"] == "False"
    ]
    scores += read_rows(report / "reframing.csv")
    leads = read_rows(report / "leaders.csv")
    assert [lead["task"] for lead in leads] == ["conclusions", "partisan", "fear"]
    for lead in leads:
        values = {
            row["system"]: float(row["value"])
            for row in scores
            if (row["task"], row["metric"]) == (lead["task"], lead["metric"])
        }
        assert [values[lead["leader"]], values[lead["runner_up"]]] == sorted(values.values())[:-3:-1]


def test_no_rate_has_an_interval_without_width(finished):
    rows = [
        row
        for name in ("reframing", "judged", "steering", "novelty", "validation")
        for row in read_rows(finished.results / f"report/{name}.csv")
        if row["metric"] in ("intact", "success", "valid", "hit", "edited", "recall") and row["low"]
    ]
    assert [row for row in rows if row["value"] == "100.0"]
    assert [row for row in rows if row["low"] == row["high"]] == []


def test_the_exported_table_has_measured_and_published_values(finished):
    def read_system_rows(name):
        with (finished.results / "report" / name).open() as file:
            return [row for row in csv.DictReader(file) if row["system"] == "genFConcl"]

    [exported] = read_system_rows("tables/conclusions.csv")
    assert exported["ROUGE-1"] == read_system_rows("conclusions.csv")[0]["value"]
    assert (exported["ROUGE-1 paper"], exported["note"]) == ("31.6", "oracle")


def test_the_page_is_searchable_offline_and_fits_a_phone(browser, rerun):
    outputs = rerun.results / "conclusions/outputs/test/no-frame.jsonl"
    first, *rest = map(json.loads, outputs.read_text().splitlines())
    outputs.write_text("\n".join(map(json.dumps, [*rest, first | {"conclusion": HTML_TEXT}])))
    report = rerun.results / "report/index.html"
    rerun.run(
        "snakemake",
        "--cores=1",
        "--force",
        "results/paper/report/index.html",
        "--allowed-rules",
        "write_page",
    )

    page = browser.new_page(viewport={"width": 375, "height": 700})
    errors, requests = [], []
    page.on("console", lambda message: errors.append(message.text))
    page.on("pageerror", lambda error: errors.append(error))
    page.on("request", lambda request: requests.append(request.url))
    page.goto(report.as_uri())
    examples = page.locator("article:visible")
    assert examples.count() == 5
    page.get_by_role("searchbox").fill("CONSOLE.error script")
    assert examples.count() == 1
    assert HTML_TEXT in examples.inner_text()
    assert first["premise"] in examples.inner_text()
    assert "baseline-lead" in examples.locator("dt").all_inner_texts()

    page.get_by_role("searchbox").fill("")
    page.get_by_label("Task").select_option("fear")
    page.get_by_role("button", name="Show more").click()
    assert examples.count() == 8
    assert examples.locator("del").count()
    assert "copy" in examples.locator("dt").all_inner_texts()

    assert "There are none." in page.locator("#study + p").inner_text()
    assert "premise-sentence" in page.locator("#table-model-judged").inner_text()
    assert "no word with an emotion" in page.locator("#table-dropped-rows").inner_text()
    assert page.evaluate("[...document.images].filter(image => image.naturalWidth).length") == 3 * 3 + 1 + 16
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    assert (errors, [url for url in requests if not url.startswith("data:")]) == ([], [report.as_uri()])
