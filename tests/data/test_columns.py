"""Synonyms of column names and stances."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from argframe.apply.judge import read_inferences
from argframe.apply.validation import read_questions
from argframe.data.columns import KNOWN_NAMES, Columns
from argframe.data.judgements import read_judgements
from argframe.data.tables import read_table
from argframe.data.webis import read_arguments
from argframe.errors import InputError
from argframe.row_counts import RowCounts


@pytest.fixture
def write_csv(tmp_path):
    def write_file(text, encoding="utf-8"):
        (tmp_path / "a.csv").write_bytes(text.encode(encoding))
        return tmp_path / "a.csv"

    return write_file


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
@pytest.mark.parametrize(
    "header",
    [
        "Topic,Evidence,Claim,Stance,Frame,Validity,Novelty",
        "motion,reasons,thesis,side,aspect,valid,novel",
        "topics,premises,Conclusion Text,position,frames,validity,novelty",
    ],
)
def test_every_reader_accepts_the_synonyms(write_csv, header, encoding):
    file = write_csv(f"{header}\r\nCafés,Rent is €9,Cap it,For,cost,TRUE,-1\r\n", encoding)
    texts = {"topic": "Cafés", "premise": "Rent is €9", "conclusion": "Cap it"}
    [argument], [question] = read_arguments(file, RowCounts()), read_questions(file)
    [inference], [judgement] = read_inferences(file), read_judgements(file)
    assert argument.model_dump(exclude={"id"}) == texts | {"stance": "pro", "frame": "cost"}
    assert (question.topic, question.premise, question.frames) == ("Cafés", "Rent is €9", ("cost",))
    assert dict(inference) == texts
    assert dict(judgement) == texts | {"valid": True, "novel": False}


@pytest.mark.parametrize(
    "header", ["claim,topic,premise,conclusion,evidence", "claim,motion,premise,conclusion,evidence"]
)
def test_an_exact_name_takes_precedence_over_a_synonym(write_csv, header):
    [argument] = read_arguments(write_csv(f"{header}\nx,t,p,c,y\n"), RowCounts())
    assert (argument.topic, argument.premise, argument.conclusion) == ("t", "p", "c")


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(sorted(KNOWN_NAMES - {"topic", "premise", "stance"})), max_size=6))
def test_other_columns_never_affect_a_header_with_the_exact_names(other_names):
    columns = Columns(["topic", "premise"], ["stance"], {})
    assert columns.resolve_indices("a.csv", ["premise", "topic", *other_names]) == {"premise": 0, "topic": 1}


def test_a_title_that_is_a_synonym_is_not_the_header(write_csv):
    assert [row["text"] for row in read_table(write_csv("Comments\ntext\nToo slow\n"), ["text"])] == [
        "Too slow"
    ]


def test_two_synonyms_of_one_column_are_both_named(write_csv):
    with pytest.raises(
        InputError, match="line 1: the columns 'Reason' and 'Evidence' could each be 'premise'"
    ):
        read_arguments(write_csv("Topic,Reason,Evidence,Claim\nt,r,e,c\n"), RowCounts())


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["For", "SUPPORT", "in  favour", "Pro.", "+1", "1.0"], "pro"),
        (["Against", "attacks", "oppose", "contra", "\N{MINUS SIGN}1", "-1E+00"], "con"),
        (["Neutral", "N/A", ""], None),
    ],
)
def test_stance_synonyms(write_csv, cells, expected):
    row_counts = RowCounts()
    file = write_csv("topic,premise,conclusion,stance\n" + "".join(f"t,p,c,{cell}\n" for cell in cells))
    assert [argument.stance for argument in read_arguments(file, row_counts)] == [expected] * len(cells)
    assert row_counts.changed.get("no stance") == (None if expected else 3)


def test_the_ambiguous_stance_zero_is_rejected(write_csv):
    with pytest.raises(InputError, match="line 2: '0' is not a known stance"):
        read_arguments(write_csv("topic,premise,conclusion,stance\nt,p,c,0\n"), RowCounts())
