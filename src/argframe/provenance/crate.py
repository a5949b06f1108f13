"""Export a chain as a Workflow Run RO-Crate."""

from datetime import timedelta
from io import BytesIO
from pathlib import Path
from typing import Any

from rocrate.model import ContextEntity
from rocrate.rocrate import ROCrate

from argframe.errors import InputError
from argframe.io import report_write_errors
from argframe.locations import ROOT
from argframe.provenance.chain import Chain, trace_chain
from argframe.provenance.changes import flatten_settings, format_value
from argframe.provenance.model_card import PURPOSES
from argframe.provenance.record import RECORDS, JobRecord, get_record_path, serialize_record
from argframe.provenance.redaction import PANEL_SETTING, RedactedRecord, redact_chain

PROFILES = {
    "https://w3id.org/ro/wfrun/process/0.5": "Process Run Crate",
    "https://w3id.org/ro/wfrun/workflow/0.5": "Workflow Run Crate",
    "https://w3id.org/workflowhub/workflow-ro-crate/1.0": "Workflow RO-Crate",
}
WORKFLOW_RUN_CONTEXT = "https://w3id.org/ro/terms/workflow-run/context"
QUOTES_REDACTED_NAMES = "it quotes names that were redacted"
# The scripts whose outputs contain only numbers and none of the input text. Stored records use these names.
FIGURES_ONLY = {
    "calibrate_focus",
    "calibrate_judge",
    "evaluate_classifier",
    "evaluate_finder",
    "fit_best_weights",
    "fit_weights",
    "measure_reframings",
    "tabulate_ablation",
    "tabulate_conclusions",
    "tabulate_controls",
    "tabulate_judged",
    "tabulate_leaders",
    "tabulate_reframing",
    "tabulate_seeds",
    "tabulate_study",
    "tabulate_tallies",
    "tabulate_validation",
}


def get_reason_to_withhold(chain: Chain, artifact: str) -> str | None:
    if model := chain.base_models.get(artifact):
        return f"the base model {model.name}, revision {model.revision or 'local'}"
    if chain.records[artifact].script in FIGURES_ONLY:
        return None
    upstream = trace_chain(chain.run_directory, [artifact])
    if restricted_sources := [name for name, source in upstream.sources.items() if not source.redistribute]:
        return f"it holds or derives from {', '.join(restricted_sources)}, which may not be redistributed"
    if any(PANEL_SETTING in record.settings for record in upstream.records.values()):
        return "it names the raters"
    # The page quotes the records of all its upstream jobs.
    is_page = chain.records[artifact].script == "write_page"
    if is_page and any(isinstance(chain.records[name], RedactedRecord) for name in upstream.records):
        return QUOTES_REDACTED_NAMES
    return None


def export_crate(chain: Chain, output_directory: Path) -> list[str]:
    """Write the crate, and return the artifacts that it describes but does not contain."""
    if chain.other_runs:
        raise InputError(
            f"{chain.result} compares several runs, and a crate holds one. Export each run's report."
        )
    if output_directory.exists() and (output_directory.is_file() or any(output_directory.iterdir())):
        raise InputError(f"{output_directory} is in use. Give --crate a new or empty directory.")
    chain = redact_chain(chain)
    crate = ROCrate(version="1.1")
    crate.metadata.extra_contexts.append(WORKFLOW_RUN_CONTEXT)
    crate.name = f"argframe: {chain.result}"
    crate.description = (
        "A result of the argframe workflow, with the jobs and data behind it. "
        "Placeholders stand for the names of the user's own files, model directories and raters."
    )
    crate.license = "The workflow is under the MIT licence. Each source states its own."
    crate.root_dataset["conformsTo"] = [
        _add_entity(crate, url, "CreativeWork", name=name, version=url.rpartition("/")[2])
        for url, name in PROFILES.items()
    ]
    reasons = {artifact: get_reason_to_withhold(chain, artifact) for artifact in chain.records}
    entities = {
        artifact: _add_artifact(crate, chain, artifact, reason) for artifact, reason in reasons.items()
    }
    jobs = {record.seal: record for record in chain.records.values()}
    actions = [_add_job(crate, record, entities) for record in jobs.values()]
    crate.root_dataset["mentions"] = [_add_run(crate, chain, entities), *actions]
    with report_write_errors(output_directory):
        crate.write(output_directory)
    return [artifact for artifact, reason in reasons.items() if reason]


def _add_record(crate: ROCrate, chain: Chain, artifact: str) -> None:
    record, properties = chain.records[artifact], {"encodingFormat": "application/json"}
    content: Path | BytesIO = get_record_path(chain.run_directory, artifact)
    if isinstance(record, RedactedRecord):
        content, properties["description"] = BytesIO(serialize_record(record)), record.redacted
    crate.add_file(content, f"results/{RECORDS}/{artifact}.json", properties=properties)


def _add_artifact(crate: ROCrate, chain: Chain, artifact: str, withhold_reason: str | None) -> list[Any]:
    _add_record(crate, chain, artifact)
    record = chain.records[artifact]
    # A model's card quotes the record of its training.
    has_private_card = isinstance(record, RedactedRecord) and record.script in PURPOSES
    source = chain.sources.get(artifact)
    entities = []
    for file, sha256 in record.outputs[artifact].items():
        properties: dict[str, Any] = {"name": file, "sha256": sha256}
        if source:
            url = source.files[file.removeprefix(f"{artifact}/")].url
            properties |= {"creditText": source.credit, "license": source.licence, "url": url}
        reason = withhold_reason
        if has_private_card and file == f"{artifact}/README.md":
            reason = reason or QUOTES_REDACTED_NAMES
        if reason or not (chain.run_directory / file).is_file():
            description = f"Left out: {reason or 'it was absent from the results directory'}."
            entities.append(
                _add_entity(crate, f"#{file}", "CreativeWork", description=description, **properties)
            )
        else:
            entities.append(
                crate.add_file(
                    chain.run_directory / file, f"results/{file}", properties=_drop_empty_values(properties)
                )
            )
    return entities


def _add_job(crate: ROCrate, record: JobRecord, entities: dict[str, list[Any]]) -> Any:
    job_id = f"#job-{record.seal[:16]}"
    script_id = f"#{record.script}-{record.code.digest}"
    settings = [
        _add_entity(crate, f"{job_id}-{key}", "PropertyValue", name=key, value=format_value(value))
        for key, value in flatten_settings(record.settings).items()
    ]
    return _add_entity(
        crate,
        job_id,
        "CreateAction",
        name=record.script,
        instrument=_add_entity(
            crate, script_id, "SoftwareApplication", name=record.script, version=record.code.digest
        ),
        object=[*(entity for name in record.inputs for entity in entities[name]), *settings],
        result=[entity for name in record.outputs for entity in entities.get(name, [])],
        **_get_time_span([record]),
    )


def _add_run(crate: ROCrate, chain: Chain, entities: dict[str, list[Any]]) -> Any:
    note = "The workflow at the time of the export. Each job's record names the commit that it ran."
    workflow = crate.add_workflow(
        ROOT / "Snakefile", main=True, lang="snakemake", properties={"name": "argframe", "description": note}
    )
    for rule_file in sorted((ROOT / "rules").glob("*.smk")):
        crate.add_file(rule_file, f"rules/{rule_file.name}")
    return _add_entity(
        crate,
        "#run",
        "CreateAction",
        name=f"Build {chain.result}",
        instrument=workflow,
        object=[entity for name in [*chain.sources, *chain.base_models] for entity in entities[name]],
        result=entities[chain.result],
        **_get_time_span(list(chain.records.values())),
    )


def _get_time_span(records: list[JobRecord]) -> dict[str, str]:
    executions = [record.execution for record in records]
    start_time = min(execution.started for execution in executions)
    end_time = max(execution.started + timedelta(seconds=execution.seconds) for execution in executions)
    return {"startTime": start_time.isoformat(), "endTime": end_time.isoformat()}


def _add_entity(crate: ROCrate, identifier: str, entity_type: str, **properties: Any) -> Any:
    return crate.add(
        ContextEntity(crate, identifier, properties={"@type": entity_type, **_drop_empty_values(properties)})
    )


def _drop_empty_values(properties: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in properties.items() if value}
