import csv

from hypothesis import example, given
from hypothesis import strategies as st

from argframe.io import unescape_formula, write_csv


@example("x\r=SUM(1)")
@given(st.text("='-@a,\"\r\n\t", max_size=6))
def test_formula_escaping_round_trips(tmp_path_factory, text):
    file = tmp_path_factory.mktemp("csv") / "a.csv"
    write_csv(file, ["id", "text"], [[1, text]])
    with file.open(newline="") as stream:
        _, (_, cell) = csv.reader(stream)
    assert not cell.startswith(("=", "-", "@", "\t", "\r"))
    assert unescape_formula(cell) == text
