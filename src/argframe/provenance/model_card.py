"""The README of a trained model, from the record of its training."""

from collections.abc import Mapping
from pathlib import Path

import yaml

from argframe.models.records import HISTORY_FILE, History
from argframe.provenance.changes import flatten_settings, format_value
from argframe.provenance.record import JobRecord
from argframe.records import read_record

CONCLUSION_LIMITS = "A conclusion may not follow from its premise, or may take the opposite stance."
REFRAMING_LIMITS = (
    "A reframing can change a text's meaning, and can mislead. "
    "The model learned from forum posts and may repeat their words and biases."
)
TRIAL_NOTICE = (
    "**This model comes from a trial run.** It had a few updates on a few rows, and is unfit for use.\n"
)
PURPOSES = {
    "train_classifier": "A classifier or regressor that labels or scores text inside the workflow.",
    "train_detector": "Tags loaded and alarmist wording. It learned mostly from US news.",
    "train_generator": f"Writes a conclusion for a topic and a premise. {CONCLUSION_LIMITS}",
    "train_best_generator": f"Writes a conclusion when told to in plain words. {CONCLUSION_LIMITS}",
    "train_reframer": f"Rewrites a sentence towards the emotions of a control code. {REFRAMING_LIMITS}",
    "train_gst": f"Rebuilds a sentence from its content and some attribute words. {REFRAMING_LIMITS}",
}


def write_model_cards(record: JobRecord, outputs: Mapping[str, Path]) -> None:
    if record.script in PURPOSES:
        for name, directory in outputs.items():
            history = read_record(directory / HISTORY_FILE, History)
            (directory / "README.md").write_text(render_model_card(name, record, history), encoding="utf-8")


def render_model_card(name: str, record: JobRecord, history: History) -> str:
    """The card has no timestamp or job ID, so that identical training gives an identical directory."""
    [base_model] = record.models.values()
    metadata = {"library_name": "transformers", "language": "en", "tags": ["argframe"]}
    environment = record.environment
    data_files = (
        item
        for artifact, files in record.inputs.items()
        if artifact not in record.models
        for item in files.items()
    )
    lines = [
        "---",
        yaml.safe_dump(metadata | ({"base_model": base_model.name} if base_model.revision else {})) + "---",
        f"\n# {name}\n",
        *([TRIAL_NOTICE] if "trial" in record.settings else []),
        f"{PURPOSES[record.script]} Made for research on English text.",
        "\n## Origin\n",
        f"- Base model: {base_model.name}, revision {base_model.revision or 'local'}",
        f"- Its licence: {base_model.licence or 'not stated'}",
        f"- Code: `{record.script}`, digest {record.code.digest}, commit {environment.commit or 'unknown'}"
        + (" with uncommitted changes" if environment.dirty else ""),
        f"- torch {environment.packages['torch']}, transformers {environment.packages['transformers']}",
        f"- Trained on {record.execution.device} in {history.precision}",
        "\n## Data\n",
        *(f"- `{file}`, sha256 {sha256}" for file, sha256 in data_files),
        f"\n{history.examples.kept} training and dev examples. "
        "`argframe audit` on this directory lists their sources and licences.",
        "\n## Training\n",
        "| epoch | training loss | dev loss |\n|---|---|---|",
        *(
            f"| {number}{' (kept)' * (number == history.best_epoch)} "
            f"| {epoch.train_loss:.4f} | {epoch.dev_loss:.4f} |"
            for number, epoch in enumerate(history.epochs, start=1)
        ),
        "\n| setting | value |\n|---|---|",
        *(f"| `{key}` | {format_value(value)} |" for key, value in flatten_settings(record.settings).items()),
    ]
    return "\n".join(lines) + "\n"
