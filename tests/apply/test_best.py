"""The system `best` through the commands, with scripted proposals and scores."""

import json

import pytest
from chat_server import build_completion, serve_chat

from argframe.apply import Detector, Reframer
from argframe.errors import InputError
from argframe.reframing.detector import LoadednessScorer
from argframe.reframing.span_words import find_word_spans
from argframe.reframing.systems.substitution.verifier import EditVerifier

LOADEDNESS = {"disaster": 0.9, "absurd": 0.8, "alleged": 0.9, "fiasco": 0.85, "savage": 0.9, "cruel": 0.9}
PROPOSALS = {
    "disaster": "fiasco | banana | setback | error",
    "absurd": "purple | absurd",
    "alleged": "known",
    "savage": "harsh | severe",
    "cruel": "harsh",
    "death tax": build_completion("estate", finish_reason="length"),
}
ACCEPTABILITY = {"fiasco": 0.99, "setback": 0.8, "error": 0.9, "harsh": 0.9, "severe": 0.8}


@pytest.fixture(autouse=True)
def scripted_scores(shipped_models, monkeypatch):
    def score_sentences(self, sentences):
        return [
            {span: LOADEDNESS.get(text[slice(*span)].lower(), 0.01) for span in find_word_spans(text)}
            for text in sentences
        ]

    def score_replacements(self, replacements):
        return [
            0.95 if (text[slice(*span)], wording) == ("alleged", "") else ACCEPTABILITY.get(wording, 0.1)
            for text, span, wording in replacements
        ]

    monkeypatch.setattr(LoadednessScorer, "_score_sentences", score_sentences)
    monkeypatch.setattr(EditVerifier, "score_replacements", score_replacements)


@pytest.fixture
def base_url():
    with serve_chat(lambda request: PROPOSALS[request.text.partition("[[")[2].partition("]]")[0]]) as server:
        yield server.base_url


@pytest.fixture
def reframer(base_url):
    return Reframer(system="best", model="scripted", base_url=base_url)


@pytest.fixture
def reframe(argframe, base_url):
    return lambda *arguments: argframe(
        "reframe", "--system=best", "--model=m", "--base-url", base_url, *arguments
    )


def test_the_acceptable_and_neutral_proposal_of_the_highest_merit_is_applied(reframer):
    result = reframer.reframe("Hello there. It was a disaster.")
    assert (result.reframed, result.entailment, result.notes) == ("Hello there. It was an error.", 0.9, [])


def test_a_span_without_a_safe_proposal_stays(reframer):
    result = reframer.reframe("An absurd plan.")
    assert (result.reframed, result.notes) == ("An absurd plan.", ['No safe change for "absurd".'])


def test_an_edit_may_be_a_deletion(reframer):
    assert reframer.reframe("He is an alleged professor.").reframed == "He is a professor."


def test_two_spans_of_a_sentence_never_get_one_wording(reframer):
    assert reframer.reframe("A cruel and savage law.").reframed == "A harsh and severe law."


def test_a_deletion_moves_no_word_into_markup(reframer):
    assert reframer.reframe("He is an **alleged** professor.").edits == []


def test_a_cut_reply_is_named_and_nothing_is_deleted(reframer, monkeypatch):
    monkeypatch.setitem(ACCEPTABILITY, "", 0.99)
    result = reframer.reframe("End the death tax.")
    assert (result.edits, result.notes) == (
        [],
        ['No safe change for "death tax": the model\'s reply was cut.'],
    )


def test_explain_gives_the_category_the_scores_and_three_alternatives(reframe):
    assert "suggestions" not in json.loads(reframe("It was a disaster."))
    [suggestion] = json.loads(reframe("--explain", "It was a disaster."))["suggestions"]
    assert [suggestion[key] for key in ("start", "end", "category", "score")] == [9, 17, "fear", 0.9]
    assert [(row["text"], row["acceptability"], row["is_safe"]) for row in suggestion["alternatives"]] == [
        ("error", 0.9, True),
        ("setback", 0.8, True),
        ("fiasco", 0.99, False),
    ]


def test_detect_gives_source_offsets_and_categories_and_skips_quotations(argframe):
    text = 'The **absurd** death tax is a disaster, not "a fiasco".'
    result = json.loads(argframe("detect", text.replace("**absurd** ", "**absurd** new ")))
    assert [list(span.values()) for span in result["spans"]] == [
        [6, 12, "absurd", 0.8, "loaded"],
        [19, 28, "death tax", 0.01, "listed phrase"],
        [34, 42, "disaster", 0.9, "fear"],
    ]
    assert result["notes"] == ['Not changed in a quotation: "fiasco".']


def test_a_weak_word_is_found_only_in_a_sentence_that_is_probably_loaded(monkeypatch):
    monkeypatch.setitem(LOADEDNESS, "odd", 0.6)
    result = Detector().detect("It is odd. An odd, odd plan for the new school.")
    assert [span.start for span in result.spans] == [14, 19]


def test_marks_and_phrases_hold_for_the_detector(tmp_path):
    (tmp_path / "phrases.txt").write_text("bus lane")
    results = Detector(phrases=tmp_path / "phrases.txt").detect_all(
        ["A [[plan]], a disaster.", "The Bus Lane."]
    )
    assert [[(span.text, span.category) for span in result.spans] for result in results] == [
        [("plan", "marked")],
        [("Bus Lane", "listed phrase")],
    ]


def test_a_run_that_built_no_reframing_gets_the_shipped_models_with_a_note(tmp_path):
    (tmp_path / "run/provenance").mkdir(parents=True)
    (tmp_path / "run/config.yaml").write_text("preset: laptop")
    detector = Detector(tmp_path / "run")
    assert [span.category for span in detector.detect("It was a disaster.").spans] == ["fear"]
    assert "so the shipped ones are used" in detector.notes[0]


def test_a_system_that_needs_training_asks_for_a_run():
    with pytest.raises(InputError, match="This system needs a trained run"):
        Reframer(system="entrust")


def test_a_review_page_refuses_a_table(reframe, tmp_path):
    (tmp_path / "a.csv").write_text("text\nA disaster.\n")
    with pytest.raises(InputError, match="holds records"):
        reframe("--input", "a.csv", "-o", "review.html")


def test_a_review_of_a_markdown_file_saves_exactly_the_accepted_edits(reframe, browser, tmp_path):
    source = "# A disaster 😀\r\n\r\nAn *absurd* by an alleged\r\npeer is `a disaster`.\r\n\r\n- savage"
    (tmp_path / "notes.md").write_bytes(source.encode())
    reframe("--input", "notes.md", "-o", "review.html")
    page = browser.new_page()
    page.goto((tmp_path / "review.html").as_uri())
    for key in "2rra":
        page.keyboard.press(key)
    page.reload()
    with page.expect_download() as download:
        page.keyboard.press("s")
    expected = source.replace("A disaster", "A setback").replace("savage", "harsh")
    assert download.value.path().read_bytes() == expected.encode()
