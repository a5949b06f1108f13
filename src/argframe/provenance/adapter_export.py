"""Export a trained model's LoRA adapter, small enough to ship, with its origin and terms."""

import json
import shutil
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save_file

from argframe.errors import InputError
from argframe.models.records import ADAPTED_FILES, ADAPTER_DIRECTORY, FRAME_TERMS_FILE, TRAINING_RECORD_FILE
from argframe.provenance.chain import trace_chain
from argframe.provenance.record import get_record_path

WEIGHTS_FILE, CONFIG_FILE = "adapter_model.safetensors", "adapter_config.json"


def export_adapter(run_directory: Path, artifact: str, output_directory: Path, terms: str | None) -> None:
    """`terms` is the artifact of a generator's frame term counts, which is exported with its adapter."""
    model = run_directory / artifact
    if not (model / ADAPTER_DIRECTORY).is_dir():
        raise InputError(f"{model} was trained without LoRA, so it has no adapter. Use preset=workstation.")
    shutil.copytree(
        model / ADAPTER_DIRECTORY, output_directory, copy_function=shutil.copyfile, dirs_exist_ok=True
    )
    weights = load_file(output_directory / WEIGHTS_FILE)
    save_file(
        {name: values.astype(np.float16) for name, values in weights.items()}, output_directory / WEIGHTS_FILE
    )
    chain = trace_chain(run_directory, [artifact, terms] if terms else [artifact])
    [base_model] = chain.records[artifact].models.values()
    config = json.loads((output_directory / CONFIG_FILE).read_bytes())
    config |= {"base_model_name_or_path": base_model.name, "revision": base_model.revision}
    (output_directory / CONFIG_FILE).write_text(json.dumps(config, indent=2) + "\n", encoding="utf-8")
    for name in ADAPTED_FILES:
        shutil.copyfile(model / name, output_directory / name)
    shutil.copyfile(get_record_path(run_directory, artifact), output_directory / TRAINING_RECORD_FILE)
    if terms:
        shutil.copyfile(run_directory / terms, output_directory / FRAME_TERMS_FILE)
    lines = [
        (model / "README.md").read_text(encoding="utf-8"),
        "## Terms\n",
        "This is the model's LoRA adapter, rounded to float16. argframe's MIT licence does not cover it: "
        "the terms of its base model and of its training data apply.\n",
        *(
            [f"`{FRAME_TERMS_FILE}` holds token counts by frame, and adds the frame corpora to that data.\n"]
            if terms
            else []
        ),
        "| training data | credit | licence |\n|---|---|---|",
        *(
            f"| `{Path(name).name}` | {source.credit} | {source.licence} |"
            for name, source in chain.sources.items()
        ),
    ]
    (output_directory / "README.md").write_text("\n".join(lines) + "\n", encoding="utf-8")
