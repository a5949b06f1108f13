from pathlib import Path

from argframe.provenance.adapter_export import export_adapter


def main(model: Path, output_directory: Path, results: Path, terms: Path | None = None) -> None:
    terms_artifact = terms.relative_to(results).as_posix() if terms else None
    export_adapter(results, model.relative_to(results).as_posix(), output_directory, terms_artifact)
