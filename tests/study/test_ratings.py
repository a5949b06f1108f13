from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from argframe.evaluation.statistics import Resampler
from argframe.study.analysis import Study
from argframe.study.designs import Item, KeyEntry
from argframe.study.packets import assign_items, write_packets
from argframe.study.ratings import Rating, filter_ratings, read_ratings
from argframe.study.settings import Panel

SINGLE = Item(design="single", shown={"Conclusion": "=1+1 é"}, aspects=("valid", "novel"))
PAIR = Item(design="pairs", shown={"A": "one", "B": "two"}, aspects=("valid", "novel"))
SCALED = Item(design="reframing", shown={"Version": "v"}, aspects=("fluency",))
ITEMS = {item.id: item for item in (SINGLE, PAIR, SCALED)}
HEADER = "format,study,rater,item,valid,novel,fluency\n"


def count_ratings(directory, **files):
    for name, text in files.items():
        (directory / f"{name}.csv").write_text(text, encoding="utf-8")
    filtered = filter_ratings(read_ratings(directory), "mine", ITEMS)
    answers = [(rating.rater, rating.aspect, rating.answer) for rating in filtered.ratings]
    return answers, [f"{problem.place}: {problem.problem}" for problem in filtered.problems]


def test_an_items_id_is_part_of_the_stored_format():
    assert SCALED.id == "reframing-ea21353cc21a823d"


def test_a_sheet_that_a_spreadsheet_saved_again_reads_the_same(tmp_path):
    sheet = (
        "\ufeffMy ratings\r\n\r\nItem;Rater;Study;Format;NOVEL;Valid;Fluency\r\n"
        f"{SINGLE.id.upper()};Ann;Mine;1,0;Can't decide;Y;n/a\r\n;;;;;;\r\n{SCALED.id};ann;mine;1;;;4,0\r\n"
    )
    assert count_ratings(tmp_path, a=sheet) == (
        [("ann", "valid", "yes"), ("ann", "novel", "undecided"), ("ann", "fluency", "4")],
        [],
    )


@pytest.mark.parametrize("study_name", ["CAF\u00c9", "cafe\u0301", "\uff43af\u00e9"])
def test_a_study_name_matches_in_any_case_and_unicode_form(tmp_path, study_name):
    (tmp_path / "a.csv").write_text(f"{HEADER}1,{study_name},ann,{SINGLE.id},yes", encoding="utf-8")
    filtered = filter_ratings(read_ratings(tmp_path), "Caf\u00e9", ITEMS)
    assert ([rating.answer for rating in filtered.ratings], filtered.problems) == (["yes"], [])


def test_a_sheet_saved_as_unicode_text_is_read(tmp_path):
    sheet = f"{HEADER}1,mine,Zoë,{SCALED.id},,,4\n".replace(",", "\t")
    (tmp_path / "a.txt").write_bytes(sheet.encode("utf-16"))
    parsed = read_ratings(tmp_path)
    assert [(rating.rater, rating.answer) for rating in parsed.ratings] == [("zoë", "4")]
    assert parsed.problems == []


def test_swapped_sides_are_mapped_back_to_the_key(tmp_path):
    answers, _ = count_ratings(tmp_path, a=f"{HEADER}1,mine,ann,{PAIR.id}x,A,tie\n1,mine,bo,{PAIR.id},A\n")
    assert answers == [("ann", "valid", "b"), ("ann", "novel", "tie"), ("bo", "valid", "a")]


def test_a_duplicate_counts_once_and_conflicting_answers_do_not_count(tmp_path):
    row = f"{HEADER}1,mine,ann,{SINGLE.id},yes,"
    assert count_ratings(tmp_path, a=row + "no", b=row + "yes") == (
        [("ann", "valid", "yes")],
        [
            "b.csv, line 2: repeats a.csv, line 2, and counts once.",
            "b.csv, line 2: novel is also in a.csv, line 2. The answers differ, so none counts.",
        ],
    )


@pytest.mark.parametrize(
    ("row", "problem"),
    [
        (f"1,mine,bo,{SCALED.id},,,6", "'6' is not a known fluency"),
        (f"1,theirs,bo,{SCALED.id},,,3", "is from the study theirs"),
        (f"2,mine,bo,{SCALED.id},,,3", "'2' is not a known format"),
        (f"1,mine,,{SCALED.id},,,3", "lacks its item or its rater"),
        (f"1,mine,bo,{SCALED.id},3", "valid was not asked"),
        (
            f"1,mine,bo,{SCALED.model_copy(update={'shown': {'Version': 'V'}}).id},,,3",
            "rates a text that is no output",
        ),
        ('1,mine,bo,"', "a quote is unclosed"),
    ],
)
def test_an_invalid_row_is_reported_and_the_valid_row_counts(tmp_path, row, problem):
    answers, [message] = count_ratings(tmp_path, a=f"{HEADER}1,mine,ann,{SCALED.id},,,5\n{row}\n")
    assert answers == [("ann", "fluency", "5")]
    assert message.startswith(f"a.csv, line 3: {problem}")


def test_a_filled_in_sheet_is_read_back_and_holds_no_formula(tmp_path):
    write_packets(
        tmp_path / "out", "mine", assign_items([SINGLE], Panel(raters=["ann"], ratings_per_item=1), 0)
    )
    sheet = (tmp_path / "out/sheets/ann-single.csv").read_text(encoding="utf-8")
    assert ",'=1+1 é,,,n/a,n/a" in sheet
    (tmp_path / "in").mkdir()
    answers = [("ann", "valid", "no"), ("ann", "novel", "yes")]
    assert count_ratings(tmp_path / "in", a=sheet.replace(",,,", ",no,yes,")) == (answers, [])


@given(st.integers(1, 30), st.integers(1, 5), st.integers(0, 3), st.integers(0, 9))
def test_each_item_is_assigned_to_distinct_raters_with_balanced_counts(
    item_count, ratings_per_item, extra_rater_count, seed
):
    items = [SINGLE.model_copy(update={"shown": {"Conclusion": str(n)}}) for n in range(item_count)]
    assignments = assign_items(
        items * 2,
        Panel(
            raters=[f"r{n}" for n in range(ratings_per_item + extra_rater_count)],
            ratings_per_item=ratings_per_item,
        ),
        seed,
    )
    assignment_counts = Counter(
        item_id for packet_items in assignments.values() for item_id in {item.id for item in packet_items}
    )
    assert assignment_counts == dict.fromkeys((item.id for item in items), ratings_per_item)
    assert max(map(len, assignments.values())) - min(map(len, assignments.values())) <= 1


def test_order_and_sides_differ_between_raters():
    items = [PAIR.model_copy(update={"shown": {"A": f"a{n}", "B": f"b{n}"}}) for n in range(20)]
    ann, bo = assign_items(items, Panel(raters=["ann", "bo"], ratings_per_item=2), 0).values()
    assert [item.shown["A"][1:] for item in ann] != [item.shown["A"][1:] for item in bo]
    assert {item.shown["A"] for item in ann} != {item.shown["A"] for item in bo}
    assert all(item.id.endswith("x") == item.shown["A"].startswith("b") for item in ann)


def test_a_yes_needs_a_majority_and_metrics_are_correlated_by_spearman():
    votes = ["yes yes undecided", "yes no", "yes undecided undecided", "no no no"]
    key = [KeyEntry(item_id=v, item=SINGLE, system="s", record=v, group=v) for v in votes]
    ratings = [
        Rating(study="", rater="", item=v, aspect="valid", answer=a, place="")
        for v in votes
        for a in v.split()
    ]
    study = Study(key, ratings)
    [score] = study.estimate_scores(Resampler(100, 0))
    assert (score.value, score.n, score.p) == (25, 4, None)
    # Ranks 4 3 2 1 against 3 4 2 1: 1 − 6·2 / (4·15).
    [tracking] = study.correlate_metrics(
        {("s", v): {"rouge1": r} for v, r in zip(votes, [30, 40, 20, 10], strict=True)}
    )
    assert tracking.spearman == pytest.approx(0.8)


def test_an_extra_cell_a_renamed_column_and_a_damaged_archive_affect_no_other_rating(tmp_path):
    (tmp_path / "c.zip").write_text("cut short")
    answers, problems = count_ratings(
        tmp_path,
        a=f"{HEADER}1,mine,bo,{SCALED.id},,,3,a remark\n1,mine,Zoe\u0308,{SCALED.id},,,５\n",
        b=f"format,study,rater,item,Answer.fluency\n1,mine,cy,{SCALED.id},4\n",
    )
    assert answers == [("zoë", "fluency", "5")]
    starts = ["a.csv, line 2: 8 cells", "b.csv: holds no answer", "c.zip: the zip archive is damaged"]
    assert [problem[: len(start)] for problem, start in zip(problems, starts, strict=True)] == starts


@pytest.mark.parametrize(("rated", "n"), [(15, 30), (3, 6)])
def test_unrated_pairs_do_not_bias_the_score_towards_a_tie(rated, n):
    key = [
        KeyEntry(item_id=name, item=PAIR, system="s", against="t", side=side, record=name, group=name)
        for side in ("a", "both")
        for name in (f"{side}{number}" for number in range(15))
    ]
    ratings = [
        Rating(study="", rater="", item=f"a{number}", aspect="valid", answer="a", place="")
        for number in range(rated)
    ]
    [score] = Study(key, ratings).estimate_scores(Resampler(100, 0))
    assert (score.aspect, score.value, score.n) == ("valid", 50, n)


def test_controls_are_excluded_from_the_correlation():
    key = [
        KeyEntry(item_id=s, item=SINGLE, system=s, record="r", group="r")
        for s in ("s", "reference", "random")
    ]
    ratings = [
        Rating(study="", rater="", item=e.item_id, aspect="valid", answer="yes", place="") for e in key
    ]
    [tracking] = Study(key, ratings).correlate_metrics({(entry.system, "r"): {"judged": 1} for entry in key})
    assert tracking.n == 1
