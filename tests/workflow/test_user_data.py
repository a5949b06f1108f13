"""The DAG omits the jobs that a user's data cannot support."""

from project import read_rows

from argframe.data.arguments import Argument
from argframe.records import read_records
from argframe.reframing.records import Reframing


def test_user_premises_and_texts_need_no_forum_posts_and_no_released_test_set(fresh, tmp_path):
    (tmp_path / "lines.txt").write_text("A dire threat to all of us.\n")
    fresh.configure(paths=dict.fromkeys(["premises", "texts"], str(tmp_path / "lines.txt")))
    jobs = fresh.find_pending_jobs("reframing")
    assert "reframing/outputs/own/entrust.jsonl" in jobs
    assert not [
        output for output in jobs if any(part in output for part in ("unit", "posts", "/fear.", "/fear/"))
    ]


def test_arguments_without_frames_train_no_variant_that_reads_one(fresh, tmp_path):
    (tmp_path / "mine.csv").write_text("topic,premise,conclusion\nt,p,c\n")
    fresh.configure(paths={"arguments": str(tmp_path / "mine.csv")})
    plan = fresh.run("snakemake", "conclusions", "--dry-run")
    assert "The variants are now no-frame, genFConcl, no-frame+smoothing." in plan
    assert "no-frame+smoothing+rerank.jsonl" in plan
    assert "baseline-topic-frame.jsonl" not in plan


def test_a_frame_number_is_expanded_to_its_name(fresh, tmp_path):
    rows = "".join(f"topic {index},premise {index},c,{index % 2 + 1}\n" for index in range(40))
    (tmp_path / "mine.csv").write_text(f"topic,premise,conclusion,frame\n{rows}")
    fresh.configure(paths={"arguments": str(tmp_path / "mine.csv")})
    fresh.build("data/arguments/train.jsonl")
    train = read_records(fresh.results / "data/arguments/train.jsonl", Argument)
    assert {argument.frame for argument in train} == {"economic", "capacity and resources"}


def test_outputs_beside_the_test_inputs_are_scored_as_systems(fresh, tmp_path):
    release = tmp_path / "release"
    release.mkdir()
    for task in ("partisan", "fallacies"):
        (release / f"{task}final.source").write_text("trust <V> A <A0> crisis <A0> looms")
    (release / "fallaciesgoldhuman").write_text("A test looms")
    fresh.configure(paths={"demo_reframing_test": str(release)})
    released = {output for output in fresh.find_pending_jobs("reframing") if "released" in output}
    output = "reframing/outputs/fear/released-human.jsonl"
    assert released == {output, "reframing/metrics/fear/released.jsonl"}
    fresh.build(output)
    [row] = read_records(fresh.results / output, Reframing)
    assert (row.text, row.reframed) == ("A crisis looms", "A test looms")


def test_an_argument_without_a_frame_is_no_example_of_other(fresh, tmp_path):
    rows = "".join(
        f"topic {index // 3},premise {index},mine,{['', 'economic', 'morality'][index % 3]}\n"
        for index in range(30)
    )
    (tmp_path / "mine.csv").write_text(f"topic,premise,conclusion,frame\n{rows}")
    fresh.configure(paths={"arguments": str(tmp_path / "mine.csv")}, weak_frame_labels=True)
    fresh.build("data/examples/frame_classifier/train.jsonl")
    examples = read_rows(fresh.results / "data/examples/frame_classifier/train.jsonl")
    assert {example["target"] for example in examples if example["text"] == "mine"} == {
        "economic",
        "morality",
    }
