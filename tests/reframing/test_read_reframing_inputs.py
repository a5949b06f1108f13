import runpy

from argframe.data.marked import MarkedText
from argframe.locations import SCRIPTS
from argframe.records import read_records


def test_the_workflow_finds_spans_only_in_editable_prose(tmp_path):
    texts, phrases, inputs = (tmp_path / name for name in ("texts.txt", "phrases.txt", "inputs.jsonl"))
    texts.write_text(
        '"No death tax," he said of the *death tax*.\nRun `[[ death tax ]]` on a.org/death-tax\n'
    )
    phrases.write_text("death tax\n")
    main = runpy.run_path(str(SCRIPTS / "read_reframing_inputs.py"))["main"]
    main(texts, inputs, tmp_path / "row_counts.json", "own", 1000, phrases=phrases)
    assert [item.spans for item in read_records(inputs, MarkedText)] == [((32, 41),), ()]
