"""The tiny models generate random text, so sampling and entailment are stubbed; the rest is real."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from argframe.apply import Reframer
from argframe.apply.documents import create_finder
from argframe.apply.model_store import PretrainedModels
from argframe.errors import InputError
from argframe.models.entailment import Entailment
from argframe.reframing.confinement import confine_edits
from argframe.reframing.documents.passages import Passage
from argframe.reframing.documents.selection import find_editable_spans
from argframe.reframing.edits import apply_edits
from argframe.reframing.span_words import find_word_spans
from argframe.reframing.systems.entrust.sampling import ReframingSampler
from argframe.text import find_sentence_starts

SAMPLES = [
    {"threat": "murder"},
    {"threat": "banana"},
    {"threat": "question", "real": "fake"},
    {"a threat": "an issue", "death tax": "estate tax"},
]


@pytest.fixture
def stub_models(monkeypatch):
    def sample_texts(self, items, *settings):
        def apply_replacements(text, replacements):
            for old, new in replacements.items():
                text = text.replace(old, new)
            return text

        return [[apply_replacements(item.text, replacements) for replacements in SAMPLES] for item in items]

    def compute_probabilities(self, pairs):
        scores = {"murder": 0.99, "banana": 0.1, "question": 0.8, "estate": 0.6, "issue": 0.7}
        return [
            next(score for word, score in scores.items() if word in first + second) for first, second in pairs
        ]

    monkeypatch.setattr(ReframingSampler, "sample_reframings", sample_texts)
    monkeypatch.setattr(Entailment, "compute_probabilities", compute_probabilities)


@pytest.fixture(scope="module")
def reframer(finished):
    return Reframer(finished.results, system="entrust-strict")


def test_the_confined_edit_without_fear_words_and_with_the_highest_entailment_is_selected(
    reframer, stub_models
):
    result = reframer.reframe("Hello.  It is a REAL, real threat !")
    assert result.reframed == "Hello.  It is a REAL, real question !"
    assert [(edit.start, edit.before) for edit in result.edits] == [(27, "threat")]
    assert (result.entailment, result.notes) == (0.8, [])


def test_the_number_of_edited_spans_takes_precedence_over_entailment(reframer, stub_models):
    assert reframer.reframe("The death tax is a threat.").reframed == "The estate tax is an issue."


def test_marks_disable_detection_and_unedited_spans_get_a_note(reframer, stub_models):
    result = reframer.reframe("A threat to [[our town]].")
    assert (result.text, result.reframed) == ("A threat to our town.",) * 2
    assert (result.notes, result.entailment) == (['No safe change for "our town".'], None)
    assert reframer.reframe("The bus comes at ten.").notes == ["Nothing to change."]


def test_entrust_confines_edits_to_the_spans_and_has_no_entailment_threshold(finished, monkeypatch):
    monkeypatch.setattr(
        ReframingSampler, "sample_reframings", lambda *_: [["So it is an urgent problem, I guess"]]
    )
    scores = {"So it is an urgent problem, I guess": 0.1, "It is an urgent problem, I think.": 0.2}
    monkeypatch.setattr(
        Entailment, "compute_probabilities", lambda _, pairs: [scores[text] for text, _ in pairs]
    )
    result = Reframer(finished.results, system="entrust").reframe("It is a [[dire threat]], I think.")
    assert (result.reframed, result.entailment) == ("It is an urgent problem, I think.", 0.2)


def test_a_document_is_byte_identical_outside_the_edits(finished, argframe, stub_models, tmp_path):
    document = "\ufeff  Title\t\r\n\r\n \r\nNo\u00a0news\u2028here.   One threat… “</s>” [SEP]\rEnd"
    (tmp_path / "it's mine.txt").write_bytes(document.encode())
    argframe(
        "reframe",
        "--from",
        finished.results,
        "--system=entrust-strict",
        "--input",
        tmp_path / "it's mine.txt",
        "-o",
        tmp_path / "out.txt",
    )
    assert (tmp_path / "out.txt").read_bytes() == document.replace("threat", "question").encode()


@pytest.mark.parametrize("system", ["entrust", "entrust-strict"])
def test_a_sentence_of_too_many_tokens_is_rejected_with_its_location(finished, system):
    texts = ["A threat.", "A threat " + "7;" * 490, "A danger."]
    with pytest.raises(InputError, match=r"^text 2: .*'A threat"):
        list(Reframer(finished.results, system=system).reframe_all(texts))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Historians blame the Civil War for this danger.", ["danger"]),
        ("War is coming. Danger follows.", ["War", "Danger"]),
        ("The Coming War On Drivers", ["War"]),
        ("Everyone knows this is WAR.", ["WAR"]),
        ("The Cold War is over.", []),
        ("The Coming War on the Roads", ["War"]),
        ("Mr. Savage saw a threat.", ["threat"]),
        ("See https://example.org/war-threat on this danger abuse@example.org", ["danger"]),
    ],
)
def test_a_proper_name_is_not_a_fear_word(text, expected):
    [spans] = find_editable_spans([text], create_finder(PretrainedModels(), None, None))
    assert [text[start:end] for start, end in spans] == expected


def test_user_phrases_override_the_phrases_of_the_run(finished, argframe, tmp_path):
    (tmp_path / "phrases.txt").write_text("number nine")
    text = "Take the Number-Nine bus."
    options = ["--system=prompted", "--phrases", tmp_path / "phrases.txt"]
    printed = argframe("reframe", "--from", finished.results, *options, text)
    result = json.loads(printed)
    assert result["notes"] != ["Nothing to change."]
    assert result["reframed"].startswith("Take the")
    assert result["reframed"].endswith("bus.")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("an [[open mark", "text 1, column 4: the mark is never closed"),
        ("word " * 20_001, "the text has 100,005 characters"),
        ("[[a]] b " * 31, "has 31 spans; the limit is 30"),
        ("a threat " + "and so on " * 100, "the limit is 1,000"),
    ],
    ids=["mark", "document", "spans", "sentence"],
)
def test_input_over_a_limit_is_rejected(reframer, text, message):
    with pytest.raises(InputError, match=message):
        reframer.reframe(text)


@pytest.mark.parametrize(
    ("rewritten", "expected"),
    [
        ("So it is an urgent problem, I guess", "It is an urgent problem, I think."),
        ("It is a problem, I think", "It is a problem, I think."),
        ("It is a very dire threat, I think", "It is a dire threat, I think."),
        ("It was bad, I think", "It is a dire threat, I think."),
    ],
)
def test_only_edits_within_a_span_are_kept(rewritten, expected):
    text = "It is a dire threat, I think."
    assert apply_edits(text, confine_edits(text, [(8, 19)], rewritten)) == expected


@given(st.text('ab .!?\n\r"é∯(1', max_size=40), st.randoms())
def test_passages_preserve_the_offsets_of_every_span(text, random):
    spans = [span for span in find_word_spans(text) if random.random() < 0.5]
    passages = list(Passage(0, text, tuple(spans)).split_at_boundaries(find_sentence_starts(text)))
    assert [
        (passage.start + start, passage.start + end) for passage in passages for start, end in passage.spans
    ] == spans
    assert all(text.startswith(passage.text, passage.start) for passage in passages)
