"""A copy of the checkout in which a test can run the workflow and edit any file."""

import csv
import json
import os
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import yaml

from argframe.config import load_config
from argframe.locations import ROOT

COPIED_DIRECTORIES = ["envs", "profiles", "resources", "rules", "slurm", "src", "workflow"]
FRAMED = "specF+genFArg+smoothing"


def read_rows(path):
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file) if path.suffix == ".csv" else map(json.loads, file))


def build_tiny_paper_config(models):
    """The `paper` preset, on the demo's files and tiny models, with three variants and one epoch."""
    paper = load_config({"preset": "paper"})
    one_epoch = {"training": {"min_epochs": 1, "max_epochs": 1}}
    one_lora_epoch = {"training": one_epoch["training"] | {"lora": {"frozen_layers": 0}}}
    tiny_lora = one_lora_epoch | {"max_examples": 64}
    reranked = {"smoothing": True, "rerank": ["frame-sensitive"]}
    return {
        "preset": "paper",
        "data": load_config({"preset": "demo"}).data.model_dump(),
        "models": {role: str(directory) for role, directory in models.items()},
        "precision": "fp32",
        "variants": [{"frames": []}, {"frames": ["genFConcl"]}, {"frames": ["specF", "genFArg"], **reranked}],
        "classifiers": {name: one_epoch for name, _ in paper.classifiers}
        | dict.fromkeys(("conclusion_verifier", "detector", "edit_verifier"), tiny_lora)
        | {"frame_classifier": one_lora_epoch}
        # A classifier that never predicts "premise" would leave no sentences for the pairs.
        | {"unit_classifier": {"training": {"learning_rate": 0.01, "warmup_steps": 1}}},
        "generator": one_epoch,
        "best_conclusions": {"generator": one_lora_epoch, "drawing": {"samples": 4}},
        "min_frame_fit": 0,
        "steering": {"premises": 2},
        "novelty_curve": {"values": [0, 1]},
        # A random verifier never reaches the default threshold.
        "best_reframing": {"acceptability": 0, "replacement_loadedness": 1},
        "judge": {"calibration": {"key_point_pairs": 12}},
        "validation_rows": 16,
        "reframer": one_epoch,
        "gst": {"search": {"max_tokens": 12}},
        "premise_bertscore": {"layer": 2},
        "bertscore": {"layer": 2},
        "dev_shares": {"pairs": 0.2},
        "resamples": 200,
        "study": {"single": {"items": 3}, "pairs": {"items": 3}, "reframing": {"items": 1}},
        "shards": 1,
        "resources": {kind: {"threads": 1, "mem_mb": 2000, "gpu": False} for kind, _ in paper.resources},
    }


@dataclass(frozen=True)
class Project:
    directory: Path

    @classmethod
    def create(cls, directory, config):
        for name in COPIED_DIRECTORIES:
            shutil.copytree(ROOT / name, directory / name, ignore=shutil.ignore_patterns("__pycache__"))
        shutil.copy(ROOT / "Snakefile", directory)
        (directory / "config.yaml").write_text(yaml.safe_dump(config))
        return cls(directory)

    @property
    def results(self):
        return self.directory / "results" / "paper"

    @property
    def environment(self):
        search_path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        return os.environ | {"PYTHONPATH": str(self.directory / "src"), "PATH": search_path}

    def copy(self, directory):
        return Project(shutil.copytree(self.directory, directory, symlinks=True))

    def configure(self, **sections):
        file = self.directory / "config.yaml"
        file.write_text(yaml.safe_dump(yaml.safe_load(file.read_text()) | sections))

    def edit(self, file, old, new):
        text = (self.directory / file).read_text(encoding="utf-8")
        assert old in text
        (self.directory / file).write_text(text.replace(old, new, 1), encoding="utf-8")

    def prepend_code(self, file, code):
        path = self.directory / file
        path.write_text(f"{code}\n{path.read_text(encoding='utf-8')}", encoding="utf-8")

    def run(self, *command, status=0):
        """Run `command`, check its exit status, and return its stdout and stderr."""
        process = subprocess.run(
            command,
            cwd=self.directory,
            env=self.environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        assert process.returncode == status, process.stdout[-6000:]
        return process.stdout

    def build(self, *targets, status=0):
        files = [f"results/paper/{target}" if "/" in target else target for target in targets]
        return self.run("snakemake", *files, "--cores=2", "--show-failed-logs", status=status)

    def find_pending_jobs(self, *arguments):
        """Map the first output of each job that Snakemake would run to the job's rule."""
        plan = self.run("snakemake", "--dry-run", *arguments)
        jobs = re.findall(
            r"^(?:local)?rule (\w+):\n(?: +input: .*\n)? +output: results/\w+/([^,\n]+)", plan, re.M
        )
        return {output: rule for rule, output in jobs}
