from pathlib import Path

from argframe.workflow.base_models import link_hub_model, link_local_model


def main(
    output_directory: Path, role: str, model: str | dict[str, str], local_models: dict[str, Path]
) -> None:
    """`model` is a hub name, or the hashes of the files in a local directory."""
    if isinstance(model, str):
        link_hub_model(role, model, output_directory)
    else:
        link_local_model(role, local_models[role], output_directory)
