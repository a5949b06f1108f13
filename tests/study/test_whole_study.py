"""Scripted raters fill in their packets in Chromium, and the workflow makes tables of what they save."""

import re

import pytest
from project import FRAMED, read_rows

RERANKED = f"{FRAMED}+frame-rerank"
STUDY = {
    "panel": {"raters": ["ann", "bo"], "ratings_per_item": 2},
    "single": {"systems": ["no-frame"], "items": 3},
    "pairs": {"systems": [[RERANKED, "no-frame"]], "items": 3},
    "reframing": {"systems": ["lexrep"], "items": 1},
}


def rate_item(page, choose_key):
    """Answer the item on the screen, by keyboard."""
    shown = dict(
        zip(page.locator("dt").all_text_contents(), page.locator("dd").all_text_contents(), strict=True)
    )
    page.locator("#item").evaluate("item => item.scrollIntoView()")
    for _ in range(page.locator("fieldset").count()):
        page.keyboard.press(choose_key(shown))


def open_packet_over_http(page, packet):
    """Under load, Chromium sometimes clears a reloaded file URL's storage. No request leaves the browser."""
    page.route("**/*", lambda route: route.fulfill(path=packet))
    page.goto("http://localhost/packet.html")


def test_packets_are_rated_and_tabulated(browser, rerun, argframe, tmp_path):
    rerun.configure(study=STUDY)
    rerun.build("study")
    references = {
        (row["premise"], row["conclusion"]) for row in read_rows(rerun.results / "data/arguments/test.jsonl")
    }
    reranked = {
        row["conclusion"] for row in read_rows(rerun.results / f"conclusions/outputs/test/{RERANKED}.jsonl")
    }

    def choose_key(rater, shown):
        if "Conclusion" in shown:
            return "1" if (shown["Premise"], shown["Conclusion"]) in references else "2"
        if "A" in shown:
            return "1" if shown["A"] in reranked else "2"
        return {"ann": "5", "bo": "4"}[rater] if shown["Version"] == shown["Original"] else "2"

    ratings_directory, errors = rerun.directory / "ratings/paper", []
    for rater in STUDY["panel"]["raters"]:
        packet = rerun.results / f"study/packets/{rater}.html"
        assert not [
            name
            for name in ("no-frame", "rerank", "lexrep", '"reference"', '"random"')
            if name in packet.read_text()
        ]
        page = browser.new_page()
        page.on("pageerror", lambda error: errors.append(error))
        reloads = rater == "ann"
        if reloads:
            open_packet_over_http(page, packet)
        else:
            page.goto(packet.as_uri())
        total = int(page.locator("#done").inner_text().split()[2])
        for done in range(total):
            if reloads and done == total // 2:
                page.reload()
            assert page.locator("#done").inner_text() == f"{done} of {total} done"
            rate_item(page, lambda shown, rater=rater: choose_key(rater, shown))
            if done in (total // 2, total - 1):
                with page.expect_download() as download:
                    page.get_by_role("button", name="Save ratings").click()
                download.value.save_as(ratings_directory / f"{rater}-{done}.csv")
                if reloads:
                    page.reload()
    before = {file: file.read_bytes() for file in ratings_directory.iterdir()}
    rerun.build("report")

    assert errors == []
    assert {file: file.read_bytes() for file in ratings_directory.iterdir()} == before
    scores = {(row["system"], row["aspect"]): row for row in read_rows(rerun.results / "report/study.csv")}
    expected = {
        ("reference", "both"): (100, 3),
        ("random", "valid"): (0, 3),
        ("no-frame", "novel"): (0, 3),
        (RERANKED, "both"): (100, 3),
        ("copy", "fluency"): (4.5, 2),
        ("copy", "fear"): (4.5, 1),
        ("lexrep", "meaning"): (2, 2),
    }
    assert {key: (float(scores[key]["value"]), int(scores[key]["n"])) for key in expected} == expected
    # Three of three differences have one sign in two of eight ways.
    assert float(scores["reference", "valid"]["p"]) == 0.25
    agreement = {
        (row["design"], row["aspect"]): row for row in read_rows(rerun.results / "report/study_agreement.csv")
    }
    assert [agreement["single", "valid"][name] for name in ("answers", "kappa", "alpha")] == [
        "18",
        "1.0",
        "1.0",
    ]
    # For 5 4, 5 4, 2 2, 2 2: observed disagreement 4/8, expected 2·8·13.5/(8·7).
    assert float(agreement["reframing", "fluency"]["alpha"]) == pytest.approx(1 - 0.5 / (216 / 56), abs=1e-4)
    assert {
        row["problem"].rpartition(", ")[2] for row in read_rows(rerun.results / "report/study_problems.csv")
    } == {"and counts once."}
    assert 'id="table-study-pairs"' in (rerun.results / "report/index.html").read_text(encoding="utf-8")

    argframe("audit", rerun.results / "report/index.html", "--crate", tmp_path / "crate")
    for path in (tmp_path / "crate").rglob("*"):
        content = path.name.encode() + b" " + (path.read_bytes() if path.suffix in (".json", ".csv") else b"")
        assert not re.search(rb'"(ann|bo)"|\b(ann|bo)-\d+\.csv', content), path

    # Changed outputs inherit no ratings, although the system's name is the same.
    rerun.configure(decoding={"plain": {"max_tokens": 4}}, study=STUDY | {"pairs": {"items": 0}})
    rerun.build("study/counted.jsonl")
    rated = {row["item"] for row in read_rows(rerun.results / "study/counted.jsonl")}
    key = read_rows(rerun.results / "study/key.jsonl")
    assert {row["system"] for row in key if row["item_id"] not in rated} == {"no-frame"}
