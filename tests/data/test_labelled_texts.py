import pytest

from argframe.data.labelled_texts import read_cola, read_units
from argframe.errors import InputError
from argframe.row_counts import RowCounts


def test_each_cola_file_is_one_split(tmp_path):
    (tmp_path / "in_domain_train.tsv").write_text('x\t1\t\t"Go, she said.\nx\t0\t*\tShe go.\n')
    (tmp_path / "in_domain_dev.tsv").write_text("x\t1\t\tShe goes.\n")
    (tmp_path / "out_of_domain_dev.tsv").write_text("y\t0\t??\tGoes she.")
    splits = read_cola(tmp_path, RowCounts())
    assert {name: [(text.text, text.label) for text in texts] for name, texts in splits.items()} == {
        "train": [('"Go, she said.', 1), ("She go.", 0)],
        "dev": [("She goes.", 1)],
        "test": [("Goes she.", 0)],
    }


def test_a_missing_cola_file_is_named(tmp_path):
    (tmp_path / "in_domain_train.tsv").write_text("x\t1\t\tShe goes.\n")
    with pytest.raises(InputError, match=r"no file named in_domain_dev\.tsv"):
        read_cola(tmp_path, RowCounts())


def read_unit_files(directory, train, test, row_counts):
    (directory / "claimtrain.tsv").write_text(train)
    (directory / "claimdev.tsv").write_text(test)
    return read_units(directory, row_counts)


def test_a_unit_in_both_files_is_kept_for_testing(tmp_path):
    row_counts = RowCounts()
    splits = read_unit_files(
        tmp_path, '"Hello\t0\nRails last.\t2\n...\t0\nBuild it"\t1\n', "rails last\t2\n", row_counts
    )
    assert [(unit.text, unit.label) for unit in splits["train"]] == [('"Hello', 0), ('Build it"', 1)]
    assert [unit.text for unit in splits["test"]] == ["rails last"]
    assert row_counts == RowCounts(
        read=5, dropped={"no words": 1, "training unit that is also in the test set": 1}
    )


@pytest.mark.parametrize(
    ("train", "message"),
    [
        ("a\t3\n", "line 1: '3' is not a known label"),
        ("", "holds no labelled text"),
        ("b\t1\n", "is also in"),
    ],
)
def test_unusable_training_units_are_rejected(tmp_path, train, message):
    with pytest.raises(InputError, match=message):
        read_unit_files(tmp_path, train, "b\t1\n", RowCounts())
