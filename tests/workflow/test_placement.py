"""Where the jobs of the `paper` preset run on a cluster."""

import re

import pytest
from project import Project

from argframe.provenance.code import digest_code_files

RULE = re.compile(r"^rule (\w+):\n((?: .*\n)+)", re.M)
PARTITIONS = ["--default-resources", "slurm_partition=short", "slurm_gpu_partition=a100-80g"]


@pytest.fixture(scope="module")
def planned_jobs(tmp_path_factory):
    """For each job with a script: whether it is local, its rule, and its lines in the dry run."""
    project = Project.create(tmp_path_factory.mktemp("placement"), {"preset": "paper"})
    plan = project.run("snakemake", "--dry-run", "--profile=slurm", *PARTITIONS)
    # A dry run does not say which rules are local.
    source = "".join(file.read_text() for file in project.directory.glob("rules/*.smk"))
    local_rules = {rule for rule, lines in RULE.findall(source) if "localrule: True" in lines}
    return [(rule in local_rules, rule, lines) for rule, lines in RULE.findall(plan) if " log: " in lines]


def test_no_local_rule_loads_a_model(planned_jobs):
    with_model_input = {
        rule for is_local, rule, lines in planned_jobs if is_local and re.search(r"input: .*/models/", lines)
    }
    loaders = {"argframe/models/loading.py", "argframe/models/embeddings.py"}

    # count_frame_terms loads only a tokenizer.
    assert {rule for rule in with_model_input if loaders & digest_code_files(rule).keys()} == {
        "count_frame_terms"
    }


def test_the_rules_that_load_glove_request_enough_memory(planned_jobs):
    memory_mb = {
        rule: int(re.search(r"mem_mb=(\d+)", lines)[1])
        for _, rule, lines in planned_jobs
        if re.search(r"input: .*/models/base/word_vectors,", lines)
    }

    assert {"map_frames", "build_relatedness_examples"} <= memory_mb.keys()
    assert min(memory_mb.values()) > 6500


def test_jobs_with_and_without_a_gpu_use_separate_partitions(planned_jobs):
    assert {
        (" gpu=1" in lines, re.search(r"slurm_partition=([\w-]+)", lines)[1])
        for is_local, _, lines in planned_jobs
        if not is_local
    } == {(True, "a100-80g"), (False, "short")}
