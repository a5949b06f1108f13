"""The `argframe` command. Each subcommand imports its libraries lazily, to keep startup fast."""

import gc
import os
import shlex
import shutil
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from argframe.cli.screen import escape_control_characters, flush_or_discard_stdout, print_lines, print_message
from argframe.errors import BAD_INPUT, InputError
from argframe.io import NO_SPACE_ERRORS, report_write_errors
from argframe.library_settings import QUIET_LIBRARIES

DEFAULT_TERMINAL_SIZE = (100, 40)
FAILED_VERIFICATION = 1
GC_THRESHOLD = 200_000
PASS_THROUGH = {"allow_extra_args": True, "ignore_unknown_options": True}
RUN_HELP = """\
Usage: argframe run [TARGET]... [SNAKEMAKE OPTIONS]

  Run the workflow in this directory. Results go to results/NAME/.

Targets:
  report       Both tasks, and the report page. The default.
  conclusions  Train and evaluate the models that write conclusions.
  reframing    Train and evaluate the models that reframe wording.
  validation   Measure each judge, check and system against people's labels.
  adapters     Train and export the adapters that ship with argframe.
  ablation     Measure what each idea adds to the systems `best`.
  external     Score your own systems, without training.
  study        Write the raters' packets, and tabulate returned ratings.
  fetch        Download all data and base models.

Common options:
  --cores N|all           How many cores to use.
  --config preset=PRESET  demo, laptop, workstation or paper. Name targets first.
  --config limit=N        A trial run on N examples.
  --configfile FILE       Read settings from FILE.
  --profile slurm         Submit the jobs to a Slurm cluster.
  -n, --dry-run           List the jobs, and run none.
  -k, --keep-going        After a failure, run the jobs that do not depend on it.
  --snakemake-help        Show all of Snakemake's options.

Example: argframe run conclusions --cores all --config preset=laptop"""

app = typer.Typer(
    help="Framed conclusions and argument reframing.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


class SnakemakeCommand(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Pass all arguments on unchanged. The parser would drop the `--` that ends Snakemake's --config."""
        super().parse_args(ctx, list(args))
        ctx.args = args
        return args


RunOption = Annotated[
    Path | None,
    typer.Option(
        "--from", metavar="DIR", help="A results directory. Default: the only one here, or else none."
    ),
]
ModelOption = Annotated[
    str | None,
    typer.Option(
        "--model", metavar="NAME", help="An instruction model: a hub name, a directory or a server's."
    ),
]
BaseUrlOption = Annotated[
    str | None,
    typer.Option("--base-url", metavar="URL", help="An OpenAI-compatible server, which gets your text."),
]
PromptOption = Annotated[Path | None, typer.Option("--prompt", metavar="FILE", help="Your own prompt file.")]
TextFileOption = Annotated[
    Path | None,
    typer.Option("--input", metavar="FILE", help="A text or Markdown file, or a table with a column text."),
]
PhrasesOption = Annotated[
    Path | None, typer.Option("--phrases", metavar="FILE", help="Your own partisan phrases.")
]
OutputOption = Annotated[
    Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write a .jsonl, .csv or .xlsx file.")
]


@app.command()
def init() -> None:
    """Write config.yaml and slurm/ into this directory."""
    from argframe.workflow.project import write_user_files

    _print_escaped([*write_user_files(), "Next: argframe run --cores all"])


@app.command(cls=SnakemakeCommand, context_settings=PASS_THROUGH, add_help_option=False)
def run(context: typer.Context) -> None:
    """Run the workflow in this directory. Takes any Snakemake argument."""
    from argframe.workflow.project import exec_snakemake

    if {"--help", "-h"}.isdisjoint(context.args):
        exec_snakemake(["--help"] if "--snakemake-help" in context.args else context.args)
    else:
        print_lines([RUN_HELP])


@app.command()
def inspect(
    kind: Annotated[
        str, typer.Argument(help="arguments, premises, frames, lexicon, phrases, texts, ratings or labels.")
    ],
    file: Path,
    output: OutputOption = None,
) -> None:
    """Show the records that the workflow would read from a file."""
    from argframe.cli import commands

    commands.run_inspect(kind, file, output)


@app.command()
def conclude(
    results: RunOption = None,
    topic: Annotated[str | None, typer.Option(help="What the debate is about.")] = None,
    premise: Annotated[str | None, typer.Option(help="The text to conclude from.")] = None,
    file: Annotated[
        Path | None, typer.Option("--input", metavar="FILE", help="A table of topic, premise[, frame, id].")
    ] = None,
    frame: Annotated[
        list[str] | None, typer.Option(help="A generic frame's name or number, or any label. Repeatable.")
    ] = None,
    system: Annotated[str | None, typer.Option(help="Default: best; prompted with --model.")] = None,
    novelty: Annotated[
        float | None, typer.Option(help="From 0 to about 0.5: newer words, less validity.")
    ] = None,
    explain: Annotated[bool, typer.Option("--explain", help="Show the candidates and their scores.")] = False,
    model: ModelOption = None,
    base_url: BaseUrlOption = None,
    prompt: PromptOption = None,
    output: OutputOption = None,
) -> None:
    """Write a premise's conclusion for each frame, or for its likeliest frames."""
    _reject_file_name(premise, "--premise")
    from argframe.apply import Question
    from argframe.apply.model_options import ModelOptions
    from argframe.cli import commands

    if file and topic is None and premise is None:
        source: Question | Path = file
    elif not file and topic is not None and premise is not None:
        source = Question(topic=topic, premise=premise)
    else:
        raise InputError("Give either --topic and --premise, or --input FILE.")
    options = ModelOptions(model, base_url, prompt)
    commands.run_conclude(results, system, frame or [], source, explain, output, novelty, options)


@app.command()
def frames(
    text: Annotated[str | None, typer.Argument(help="The text to read.")] = None,
    results: RunOption = None,
    file: Annotated[
        Path | None,
        typer.Option("--input", metavar="FILE", help="One text per line, or a table with a column text."),
    ] = None,
    output: OutputOption = None,
) -> None:
    """Give the likeliest generic frames of a text."""
    source = _select_source(text, file)
    from argframe.cli import commands

    commands.run_frames(results, source, output)


@app.command()
def detect(
    text: Annotated[str | None, typer.Argument(help="The text to read.")] = None,
    results: RunOption = None,
    file: TextFileOption = None,
    phrases: PhrasesOption = None,
    output: OutputOption = None,
) -> None:
    """Find loaded, fearful and partisan wording in prose."""
    source = _select_source(text, file)
    from argframe.cli import text_commands

    text_commands.run_detect(results, phrases, source, output)


@app.command()
def reframe(
    text: Annotated[str | None, typer.Argument(help="[[Marks]] choose the words to replace.")] = None,
    results: RunOption = None,
    file: TextFileOption = None,
    phrases: PhrasesOption = None,
    system: Annotated[
        str | None, typer.Option(help="Such as entrust-strict. Default: best; prompted with --model.")
    ] = None,
    explain: Annotated[
        bool, typer.Option("--explain", help="Show each span's scores and alternatives.")
    ] = False,
    model: ModelOption = None,
    base_url: BaseUrlOption = None,
    prompt: PromptOption = None,
    output: OutputOption = None,
) -> None:
    """Replace loaded wording in prose. -o FILE.txt or .md writes a document, and .html a page to review."""
    source = _select_source(text, file)
    from argframe.apply.model_options import ModelOptions
    from argframe.cli import text_commands

    text_commands.run_reframe(
        results, phrases, source, output, system, explain, ModelOptions(model, base_url, prompt)
    )


@app.command()
def judge(
    file: Annotated[
        Path, typer.Option("--input", metavar="FILE", help="A table of topic, premise, conclusion.")
    ],
    results: Annotated[
        Path | None,
        typer.Option("--from", metavar="DIR", help="A results directory. Default: pretrained models."),
    ] = None,
    model: ModelOption = None,
    base_url: BaseUrlOption = None,
    output: OutputOption = None,
) -> None:
    """Have a model judge whether each conclusion is valid and novel."""
    from argframe.apply.model_options import ModelOptions
    from argframe.cli import commands

    commands.run_judge(results, file, output, ModelOptions(model, base_url))


@app.command(
    cls=SnakemakeCommand, context_settings=PASS_THROUGH, options_metavar="[TARGET] [SNAKEMAKE OPTIONS]"
)
def status(context: typer.Context) -> None:
    """Say what is stale, and why. Give it the --config or --configfile that you give snakemake."""
    from argframe.workflow.status import format_status

    _print_escaped(format_status(context.args))


@app.command()
def audit(
    path: Annotated[Path, typer.Argument(help="A result, such as results/demo/report/conclusions.csv.")],
    system: Annotated[str | None, typer.Option(help="With --metric: trace one number of a table.")] = None,
    metric: Annotated[str | None, typer.Option(help="That number's metric, such as rouge1.")] = None,
    where: Annotated[
        list[str] | None,
        typer.Option(metavar="COLUMN=VALUE", help="Select among several rows, as in task=fear. Repeatable."),
    ] = None,
    check: Annotated[bool, typer.Option("--verify", help="Rehash the chain; exit 1 on any fault.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the whole records, for programs.")] = False,
    crate: Annotated[Path | None, typer.Option(metavar="DIR", help="Verify, and export an RO-Crate.")] = None,
) -> None:
    """Trace a result, or one number of a table, back to its sources and base models."""
    from argframe.provenance.audit import build_audit, format_tree, format_verification
    from argframe.provenance.chain import locate_artifact, trace_chain
    from argframe.provenance.verify import verify_chain

    run, artifact = locate_artifact(path)
    chain = trace_chain(run, [artifact])
    lines: Iterable[str]
    if system is None and metric is None and not where:
        audit_record = build_audit(chain, verify_chain(chain) if check or crate else None)
        lines = [] if audit_record.verification else format_tree(audit_record)
    elif crate:
        raise InputError("--crate exports a whole result. Omit --system, --metric and --where.")
    elif chain.other_runs:
        raise InputError(f"{path} aggregates other runs. Audit a table of the run that sweep_runs.csv names.")
    else:
        from argframe.report.score_audit import build_score_audit, format_score_audit
        from argframe.report.score_selection import select_scores

        score_audit = build_score_audit(chain, select_scores(path, system, metric, where or []), check)
        audit_record, lines = score_audit, format_score_audit(score_audit)
    verification = audit_record.verification
    if as_json:
        print_lines([audit_record.model_dump_json(indent=2)])
    else:
        _print_escaped([*lines, *(format_verification(verification) if verification else [])])
    if verification and verification.faults:
        raise typer.Exit(FAILED_VERIFICATION)
    if crate:
        from argframe.provenance.crate import export_crate

        omitted = export_crate(chain, crate)
        print(
            f"Wrote {crate}. It only describes {len(omitted)} results that it may not hold.", file=sys.stderr
        )


@app.command()
def diff(
    runs: Annotated[list[Path], typer.Argument(help="Two or more results directories.")],
) -> None:
    """Show which settings, data and code differ among runs, and how each metric moved from the first."""
    from argframe.report.run_comparison import compare_runs

    _print_escaped(compare_runs(runs, shutil.get_terminal_size(DEFAULT_TERMINAL_SIZE).columns))


def _select_source(text: str | None, file: Path | None) -> str | Path:
    _reject_file_name(text, "the argument")
    source = file if text is None else text
    if source is None or (file and text is not None):
        raise InputError("Give either a text or --input FILE.")
    return source


def _reject_file_name(text: str | None, parameter: str) -> None:
    if text and Path(text).is_file():
        raise InputError(
            f"{text} is a file, and {parameter} takes the text itself. Use --input {shlex.quote(text)}"
        )


def _print_escaped(lines: Iterable[str]) -> None:
    print_lines(map(escape_control_characters, lines))


def main() -> None:
    os.environ.update(QUIET_LIBRARIES | os.environ)
    # With the default threshold, garbage collection during the libraries' imports takes seconds.
    gc.set_threshold(GC_THRESHOLD)
    try:
        with report_write_errors("the output", NO_SPACE_ERRORS):
            app()
    except InputError as error:
        flush_or_discard_stdout()
        print_message(str(error))
        sys.exit(BAD_INPUT)
