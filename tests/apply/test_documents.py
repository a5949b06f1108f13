"""Documents through the real Reframer, with a stub pipeline that edits every span."""

import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from argframe.apply import Reframer
from argframe.apply.model_options import ModelOptions
from argframe.cli import text_commands
from argframe.errors import InputError
from argframe.reframing.confinement import confine_edits
from argframe.reframing.edits import Rewrite
from argframe.reframing.replacement import create_replacement_edit

REPLACEMENTS = {
    "threat": "issue",
    "disaster": "setback",
    "danger": "serious concern",
    "death tax": "estate tax",
    "illegal aliens": "migrants",
}


class StubPipeline:
    def __init__(self):
        self.sentences = []

    def propose_edits(self, passages):
        self.sentences += [passage.text for passage in passages]
        return [
            Rewrite([self.edit_span(passage.text, *span) for span in passage.spans]) for passage in passages
        ]

    def edit_span(self, text, start, end):
        return create_replacement_edit(text, (start, end), REPLACEMENTS.get(text[start:end].lower(), "thing"))


@pytest.fixture(scope="module")
def reframer():
    return Reframer(system="prompted")


@pytest.fixture(scope="module", autouse=True)
def pipeline(reframer):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Reframer, "_pipeline", StubPipeline())
        patch.setattr(text_commands, "Reframer", lambda *arguments, **options: reframer)
        patch.setattr(text_commands, "find_default_run", lambda: None)
        yield reframer._pipeline


def reframe_file(directory, name, content):
    (directory / name).write_bytes(content)
    text_commands.run_reframe(
        None, None, directory / name, directory / f"out-{name}", None, False, ModelOptions()
    )
    return (directory / f"out-{name}").read_bytes()


def expand_template(template):
    """The input and the expected output, where ⟨old|new⟩ is an edit."""
    return [re.sub(r"⟨([^|]*)\|([^⟩]*)⟩", group, template) for group in (r"\1", r"\2")]


@pytest.mark.parametrize(
    "template",
    [
        '"It is one threat. It is one disaster," she said of the ⟨threat|issue⟩.',
        "“The threat\nis real,” she said of the ⟨threat|issue⟩.",
        "‘It’s the workers’ threat,’ she said of the ⟨threat|issue⟩.",
        "'It's the workers' threat,' she said of the ⟨threat|issue⟩ to the owners' rights.",
        "She wrote « the threat is real » and „the threat grows“ and »no threat« on the ⟨threat|issue⟩.",
        '"He called it "the disaster" and the threat," she said of the ⟨threat|issue⟩.',
        'He said " the threat is real " of the ⟨threat|issue⟩ .',
        "“One threat. One disaster.\n\n“Another threat. The end.\n\n“No threat.” The ⟨threat|issue⟩ grew.",
        '"One threat. One disaster.\n\nAnother threat. The end." The ⟨threat|issue⟩ grew.',
        '"A 5" pipe is no threat," she said of the ⟨threat|issue⟩.',
        '"The threat ends in 2030" was the ⟨threat|issue⟩ to the 5" pipe.',
        'The 5" pipe is the ⟨threat|issue⟩ to the 6" pipe.',
        "In the '90s the ⟨threat|issue⟩ to the workers' rights wasn't the ⟨disaster|setback⟩.",
        "Tell 'em of the ⟨threat|issue⟩. The workers' ⟨disaster|setback⟩ is near.",
        'A stray " is here. The ⟨threat|issue⟩ grew.\n\nThe ⟨threat|issue⟩ is "the disaster" now.',
        'to the threat," she said of the ⟨threat|issue⟩.',
        "> The threat\nis the disaster.\n\nThe ⟨threat|issue⟩ grew.",
        'Type `"` for the ⟨threat|issue⟩ and `"` again, not `the threat`.',
    ],
)
def test_quotations_are_unchanged_and_the_prose_around_them_is_edited(reframer, template):
    text, expected = expand_template(template)
    assert reframer.reframe(text).reframed == expected


@pytest.mark.parametrize(
    "template",
    [
        'See [the ⟨threat|issue⟩](a/threat.md "The threat") and ![the threat](threat.png).',
        "See [the ⟨threat|issue⟩][threat], [threat][] and [threat].\n\n[threat]: threat 'The threat'",
        "See [the ⟨threat|issue⟩][threat] and[^threat] too.",
        "See <https://a.org/threat>, www.a.org/threat, threat@a.org and threat.org on the ⟨threat|issue⟩.",
        "Open ~/threat, C:\\threat\\a, threat.txt or the_threat with --threat for the ⟨threat|issue⟩.",
        "Follow #threat and @threat for the ⟨threat|issue⟩.",
        "The ⟨threat|issue⟩:\n\n~~~\nthe threat\n\nthe threat\n~~~\n\n    the threat\n",
        '<p title="threat">\nthe threat\n</p>\n\nThe <b id="threat">⟨threat|issue⟩</b> <code>threat</code>.',
        "---\ntitle: The threat\n---\nThe ⟨threat|issue⟩ is real.\n\n---\nThe ⟨threat|issue⟩ grew.\n\n---\n",
        "| é | b |\n|---|---|\n| the ⟨threat|issue⟩ | `threat` |",
        "Café 😀 &amp; the _⟨threat|issue⟩_, {{ threat }} and the $5-$10 ⟨threat|issue⟩.",
        "It is ⟨a|an⟩ **⟨threat|issue⟩** and ⟨a|an⟩ [⟨threat|issue⟩](u).",
        "It is [a] threat.\n\n[a]: u",
        "End the ⟨death|estate⟩ *tax* for⟨ illegal|⟩ *⟨aliens|migrants⟩* now.",
        "    The ⟨threat|issue⟩ is real\nand it grows.\n\n\tThe ⟨threat|issue⟩ grew.",
    ],
)
def test_markup_addresses_and_code_are_unchanged(reframer, template):
    text, expected = expand_template(template)
    assert reframer.reframe(text).reframed == expected


@pytest.mark.parametrize(("separator", "line_count"), [("\n", 200), ("\n\n", 10)])
def test_two_distant_unpaired_quotes_enclose_no_quotation(reframer, separator, line_count):
    lines = [
        '"It was cut off here.',
        *["The ⟨threat|issue⟩ is real to us."] * line_count,
        'And so was this."',
    ]
    text, expected = expand_template(separator.join(lines))
    assert reframer.reframe(text).reframed == expected


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "template",
    [
        "- End the ⟨death|estate⟩\n  tax, ⟨a|an⟩\n  ⟨threat|issue⟩ to all.",
        "It helps⟨ illegal|⟩\n⟨aliens|migrants⟩.",
        "It helps\n⟨illegal|migrants⟩\n⟨aliens |⟩who work.",
        "It helps\n⟨illegal\naliens|migrants⟩.",
        "End the ⟨death|estate⟩  \ntax now.",
        "They blame the Civil\nWar for this.",
    ],
)
def test_a_wrapped_paragraph_keeps_its_line_breaks(reframer, template, newline):
    text, expected = expand_template(template.replace("\n", newline))
    assert reframer.reframe(text).reframed == expected


def test_the_pipeline_receives_whole_sentences_without_markup(reframer, pipeline):
    reframer.reframe("1. Hello there. The **new** [plan](a.md) is\r\n   the `x` threat &amp; more. Bye.")
    assert pipeline.sentences[-1] == "The new plan is the x threat & more."


@pytest.mark.parametrize(
    ("text", "sample", "expected"),
    [
        ("It is a real\nthreat to all.", "It is a real to all.", "It is a real\nto all."),
        ("It is a real *threat* to all.", "It is a real to all.", "It is a real *threat* to all."),
        (
            "It is the *threat* to all.",
            "It is the big open issue to all.",
            "It is the *big open issue* to all.",
        ),
        ("It is the threat to all.", "It is the big *issue to all.", "It is the threat to all."),
    ],
)
def test_sampled_edits_break_no_markup(reframer, pipeline, monkeypatch, text, sample, expected):
    def propose_edits(passages):
        return [Rewrite(confine_edits(passage.text, passage.spans, sample)) for passage in passages]

    monkeypatch.setattr(pipeline, "propose_edits", propose_edits)
    result = reframer.reframe(text)
    assert result.reframed == expected
    assert ('No safe change for "threat".' in result.notes) == (text == expected)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('"It is a [[threat]], and a disaster," he said.', '"It is an issue, and a disaster," he said.'),
        ("> End the [[death\n> tax]] now.", "> End the estate\n> tax now."),
        ("C'est un [[disaster]] pour la ville.", "C'est un setback pour la ville."),
        ("Run `[[ -f a ]]` and `b]]` on the threat.", "Run `[[ -f a ]]` and `b]]` on the issue."),
        ("```\n[[table\n<A0>\n```\nThe threat [[1]](u).", "```\n[[table\n<A0>\n```\nThe issue [[1]](u)."),
        ("The [[threat `x` disaster]] grew.", "The issue `x` setback grew."),
    ],
)
def test_a_mark_overrides_a_quotation_and_is_plain_text_in_code(reframer, text, expected):
    assert reframer.reframe(text).reframed == expected


def test_a_malformed_mark_in_a_document_is_rejected_with_its_line_number(tmp_path):
    with pytest.raises(InputError, match=r"a\.md, line 3, column 5: the mark is never closed"):
        reframe_file(tmp_path, "a.md", b"Title\r\n\r\nThe [[threat")


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ('He said "the threat is a disaster".', 'a quotation: "threat", "disaster"'),
        ("See ![the threat](a.png).", 'a link target or other markup: "threat"'),
        ("Follow #threat today.", 'an address, path, hashtag or handle: "threat"'),
        ("Type `the threat` here.", 'code: "threat"'),
        ("Ce projet est un danger pour nos enfants.", 'text that is not English: "danger"'),
        ("Das war gestern nicht so.", 'text that is not English: "war"'),
        ("El terror no tiene lugar aquí.", 'text that is not English: "terror"'),
        ("Nous avons tous vu la fumée. Danger !", 'text that is not English: "Danger"'),
    ],
)
def test_protected_text_gets_a_note(reframer, text, note):
    result = reframer.reframe(text)
    assert (result.reframed, result.notes) == (text, [f"Not changed in {note}."])


@pytest.mark.parametrize(
    "text",
    [
        "Danger ahead",
        "Terror in Paris",
        "Illegal aliens",
        "A DISASTER!",
        "Sarkozy Condemns Violence",
        "He said “je ne sais pas pourquoi nous sommes ici” of the threat.",
        "Nous avons tous vu la fumée dans la ville. The threat is real.",
    ],
)
def test_short_english_text_is_edited(reframer, text):
    assert reframer.reframe(text).edits


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_document_is_written_back_in_its_encoding(tmp_path, capsys, encoding):
    text, expected = expand_template("Café\r\n\r\n“The threat” is the ⟨death|estate⟩\r\ntax.\r\n \r\n")
    assert reframe_file(tmp_path, "a.txt", text.encode(encoding)) == expected.encode(encoding)
    assert capsys.readouterr().err.endswith('a.txt, line 3: Not changed in a quotation: "threat".\n')


@pytest.mark.parametrize(
    ("name", "expected"),
    [("a.txt", ["# Title", "End the thing", "tax."]), ("a.md", ["# Title", "End the estate\ntax."])],
)
def test_records_are_lines_of_text_and_blocks_of_markdown(argframe, tmp_path, name, expected):
    (tmp_path / name).write_text("# Title\n\nEnd the death\ntax.\n")
    lines = argframe("reframe", "--input", tmp_path / name).splitlines()
    assert [json.loads(line)["reframed"] for line in lines] == expected


def test_a_block_quote_in_a_text_file_ends_with_its_last_prefixed_line(tmp_path):
    text, expected = expand_template(
        "> The threat grew.\nThe ⟨threat|issue⟩ is small.\n> The threat is real.\n"
    )
    assert reframe_file(tmp_path, "a.txt", text.encode()) == expected.encode()


def test_a_long_document_without_punctuation_or_blank_lines_is_edited(tmp_path):
    text, expected = expand_template(("we talk " * 60 + "of the ⟨threat|issue⟩ again\n") * 210)
    assert len(text) > 100_000
    assert reframe_file(tmp_path, "a.txt", text.encode()) == expected.encode()


# A space in these templates may become a line break; "·" is a space that may not.
EDITABLE_PHRASES = [
    "the ⟨threat|issue⟩",
    "⟨a|an⟩ ⟨threat|issue⟩",
    "⟨a|an⟩ **⟨threat|issue⟩**",
    "the _⟨danger|serious·concern⟩_",
    "the ⟨death|estate⟩ tax",
    "the workers' ⟨disaster|setback⟩",
    'the 5" ⟨disaster|setback⟩',
    "the café’s ⟨threat|issue⟩",
    '[the ⟨threat|issue⟩](a/threat.md "the·disaster")',
    "[the ⟨disaster|setback⟩][threat]",
]
PROTECTED_PHRASES = [
    *(f"{left}a threat. It's the death tax,{right}" for left, right in ['""', "“”", "''", "‘’", "«»"]),
    "`a threat [[·x`",
    "[threat]",
    "<https://a.org/threat>",
    "https://a.org/a-threat?disaster",
    "threat@a.org",
    "docs/threat",
    "#threat",
    "@disaster",
    'the·<span·title="a·threat">plan</span>',
]
PROTECTED_BLOCKS = [
    "```sh\nif [[ a threat ]]\n\nthe disaster\n```",
    "***\n\n    The threat is a disaster.",
    "> The threat\n> is a disaster.",
    "<div>\nThe threat is a disaster.\n</div>",
    "“It is a threat. It is a disaster.\n\n“It is the death\ntax.”",
    "Cette loi est un danger pour\nnos enfants.",
]


@st.composite
def generate_paragraph(draw):
    phrases = st.lists(st.sampled_from(EDITABLE_PHRASES + PROTECTED_PHRASES), min_size=1, max_size=4)
    sentences = draw(st.lists(phrases, min_size=1, max_size=3))
    first_word, *words = " ".join(
        f"We have read about {' and '.join(parts)} today." for parts in sentences
    ).split(" ")
    prefix, indentation = draw(st.sampled_from([("", ""), ("- ", "  "), ("1. ", "   "), ("## ", None)]))
    separators = st.just(" ") if indentation is None else st.sampled_from([" ", " ", f"\n{indentation}"])
    return (prefix + first_word + "".join(draw(separators) + word for word in words)).replace("·", " ")


@settings(max_examples=150)
@given(
    st.sampled_from(["", "---\ntitle: The threat\n---\n"]),
    st.lists(generate_paragraph() | st.sampled_from(PROTECTED_BLOCKS), min_size=1, max_size=6),
    st.sampled_from(["\n", "\r\n"]),
)
def test_all_editable_prose_and_no_other_byte_changes(tmp_path_factory, front_matter, blocks, newline):
    template = front_matter + "\n\n".join([*blocks, "[threat]: a/threat.md 'A disaster'\n"])
    text, expected = expand_template(template.replace("\n", newline))
    assert reframe_file(tmp_path_factory.getbasetemp(), "a.md", text.encode()) == expected.encode()
