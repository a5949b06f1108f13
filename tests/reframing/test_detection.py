import pytest
from lemminflect import getAllInflections
from simplemma import lemmatize

from argframe.data.lexicon import LexiconEntry
from argframe.data.marked import MarkedText
from argframe.reframing.detection import (
    EVERYDAY_WORDS,
    FIXED_TERMS,
    evaluate_fear_finder,
    find_fear_spans,
    find_phrases,
)
from argframe.reframing.finders import SpanFinder
from argframe.reframing.lexicon import Lexicon


def find_spans(text, lexicon, phrases):
    [spans] = SpanFinder(lexicon, tuple(phrases)).find_spans([text])
    return [(span.start, span.end) for span in spans]


def slice_spans(text, spans):
    return [text[start:end] for start, end in spans]


def test_fear_words_are_found_by_word_or_lemma(lexicon):
    text = "Dire  threats killed an honest promise, the menace's end."
    assert slice_spans(text, find_fear_spans(text, lexicon)) == ["Dire  threats killed", "menace's"]


def test_a_fixed_term_is_not_marked():
    lexicon = Lexicon(LexiconEntry(word=word, emotions=["fear"]) for word in ("disaster", "attack", "dire"))
    text = "Dire natural disasters bring disaster, heart attacks and a Natural-Disaster attack."
    assert slice_spans(text, find_fear_spans(text, lexicon)) == ["Dire", "disaster", "attack"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Coal-fired plants in war-torn lands are a much-feared threat.", ["threat"]),
        ("A war - a threat--a danger", ["war", "threat", "danger"]),
        ("At worst, it puts jobs at risk, and that risk is the worst.", ["risk", "worst"]),
        ("End the death-tax.", ["death-tax"]),
    ],
    ids=["compounds", "dashes", "idioms", "a listed phrase"],
)
def test_no_fear_word_is_found_within_a_compound_or_an_idiom(fear_lexicon, text, expected):
    assert slice_spans(text, find_spans(text, fear_lexicon, ["death tax"])) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Governments changed the rules for married couples.", []),
        ("The government's hospitals face a military attack.", ["attack"]),
        ("Big government is a threat to the courts.", ["Big government", "threat"]),
    ],
)
def test_an_everyday_word_is_only_found_within_a_listed_phrase(fear_lexicon, text, expected):
    assert slice_spans(text, find_spans(text, fear_lexicon, ["big government"])) == expected


def test_no_inflection_of_an_everyday_word_is_detected(fear_lexicon):
    lemmas = [word for word in EVERYDAY_WORDS if lemmatize(word, lang="en") == word]
    forms = [
        form for lemma in lemmas for spellings in getAllInflections(lemma).values() for form in spellings
    ]
    text = ", ".join(forms)
    assert {"resigns", "worshipped", "anomalies"} < set(forms)
    assert slice_spans(text, find_fear_spans(text, fear_lexicon)) == []


def test_the_plural_of_a_fixed_term_is_not_detected(fear_lexicon):
    parts = (term.rpartition(" ") for term in FIXED_TERMS if " of " not in term)
    plurals = [
        f"{start} {plural}" for start, _, head in parts for plural in getAllInflections(head).get("NNS", ())
    ]
    text = ", ".join(plurals)
    assert {"emergency rooms", "mental illnesses"} < set(plurals)
    assert slice_spans(text, find_fear_spans(text, fear_lexicon)) == []


def test_phrases_are_whole_words_in_any_case():
    text = "The Death-Tax, death taxes and a death  tax hike (c++)."
    spans = find_phrases(text, ["death tax", "tax hike", "++"])
    assert slice_spans(text, spans) == ["Death-Tax", "death  tax hike"]


def test_precision_and_recall_count_words(lexicon):
    # Found: dire, threat. Marked: threat, to, all.
    result = evaluate_fear_finder([MarkedText(id="1", text="a dire threat to all", spans=[(7, 20)])], lexicon)
    assert (result.precision, result.recall) == pytest.approx((50, 100 / 3))


def test_the_finder_evaluation_excludes_exempt_words():
    lexicon = Lexicon(LexiconEntry(word=word, emotions=["fear"]) for word in ("change", "dire"))
    result = evaluate_fear_finder([MarkedText(id="1", text="dire climate change", spans=[(0, 4)])], lexicon)
    assert (result.found, result.precision) == (1, 100)


@pytest.mark.parametrize("phrase", ["U.S. regime", "tax & spend", "1% elite", "9/11 truthers"])
def test_a_phrase_may_contain_punctuation(phrase):
    assert find_phrases(f"The {phrase}, they say.", [phrase]) == ((4, 4 + len(phrase)),)


def test_no_found_span_crosses_a_line():
    assert find_phrases("war\n\nterror death\ntax", ["war", "terror", "death tax"]) == ((0, 3), (5, 11))


def test_an_underscore_in_a_phrase_matches_a_space():
    assert find_phrases("the death tax", ["death_tax"]) == ((4, 13),)
