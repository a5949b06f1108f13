"""A report with every system of the preset `paper` and every optional table, from random figures."""

import random
from itertools import product

import pytest

from argframe.conclusions.records import Conclusion
from argframe.conclusions.reranking import Weight, Weights
from argframe.data.entrust_release import OUTPUT_SUFFIXES
from argframe.data.frames import FRAME_NUMBERS
from argframe.data.marked import MarkedText
from argframe.evaluation.controls import CONTROLS
from argframe.evaluation.judge.records import Accuracy
from argframe.evaluation.measured import OutputMetrics
from argframe.evaluation.statistics import Resampler
from argframe.models.records import HeldOutResult
from argframe.reframing.records import Reframing
from argframe.report import conclusion_tables, reframing_tables, rows
from argframe.report.contents import Report, StudyResults
from argframe.report.leaders import build_lead_row
from argframe.report.page import render_page
from argframe.report.study_tables import COLUMNS
from argframe.study.ratings import Problem
from argframe.study.rows import Agreement, StudyScore, Tracking

RESAMPLER = Resampler(50, 1)
TASKS = ("partisan", "fear")
CONCLUSION_METRICS = ("rouge1", "rougeL", "bertscore")
RATES = ("edited", "intact", "calm", "trust", "meaning", "fluent", "success")
# The longest names lead, as the worst case for the first screen.
CONCLUSION_MEANS = {
    "specF+genFConcl+smoothing+frame-rerank": 60,
    "specF+genFArg+smoothing+frame-rerank": 50,
    "specF+genFArg+smoothing+rerank": 40,
}
SUCCESS_COUNTS = {"released-human": 20, "released-no-entailment": 11, "entrust-filtered": 10}
PREMISES = [
    "The mayor’s “death tax” failed , sadly.",
    "It 's a plan that we do n't need.",
    "Taxes (x+1) rose.",
]


def create_outputs(get_metrics):
    return [OutputMetrics(id=str(index), group=str(index), metrics=get_metrics(index)) for index in range(20)]


def create_conclusion_fields(registry, generator):
    def measure_system(system):
        mean = CONCLUSION_MEANS.get(system, 20)
        return create_outputs(lambda _: {name: generator.gauss(mean, 5) for name in CONCLUSION_METRICS})

    systems = {spec.name: measure_system(spec.name) for spec in registry.specs}
    verdicts = create_outputs(lambda index: {"valid": 100, "novel": 100 * (index % 2), "both": 0})
    arguments = [
        Conclusion(id=premise, topic="Rates", premise=premise, frame="cost", conclusion="Yes", reference="No")
        for premise in PREMISES
    ]
    outputs = dict.fromkeys(systems, arguments)
    weights = Weights(scores={"uncontradicted_entailment": Weight(weight=-123.456, scale=1)})
    return build_lead_row("conclusions", "rouge1", systems, registry.oracles, RESAMPLER), {
        "conclusions": list(conclusion_tables.build_score_rows(systems, registry, RESAMPLER)),
        "differences": [
            *conclusion_tables.build_difference_rows(systems, registry, RESAMPLER),
            *conclusion_tables.build_strongest_rows(systems, registry, RESAMPLER),
        ],
        "omega": [rows.OmegaScore(system="specF+genFArg+smoothing+frame-rerank", rouge1=1, chosen=True)],
        "copying": list(conclusion_tables.build_copying_rows(outputs, registry, RESAMPLER)),
        "seeds": list(
            conclusion_tables.build_seed_rows(
                systems | {f"{name}+seed2": systems["best"] for name in systems}
            )
        ),
        "weights": {spec.name: weights for spec in registry.specs if spec.reranks and spec.variant},
        "conclusion_outputs": outputs,
        "judged": list(
            conclusion_tables.build_score_rows(
                dict.fromkeys([*systems, *CONTROLS], verdicts), registry, RESAMPLER
            )
        ),
    }


def create_reframing_fields(registry, generator):
    def measure_system(system):
        return create_outputs(
            lambda index: (
                {"similarity": 100 if system == "copy" else generator.uniform(80, 100)}
                | dict.fromkeys(RATES, 100 * (index < SUCCESS_COUNTS.get(system, 0)))
                | {"softening": generator.gauss(-10, 1)}
            )
        )

    systems = {spec.name: measure_system(spec.name) for spec in registry.list_reported_specs("fear")}
    text = MarkedText(id="1", text="A brutal storm, again.", spans=((2, 14),))
    outputs = dict.fromkeys(systems, (Reframing.from_text(text, "A strong wind, again."),))
    return [build_lead_row(task, "success", systems, ["released-human"], RESAMPLER) for task in TASKS], {
        "reframing": [
            row for task in TASKS for row in reframing_tables.build_score_rows(task, systems, RESAMPLER)
        ],
        "tests": list(reframing_tables.build_significance_rows("fear", systems, "entrust", RESAMPLER)),
        "reframed": dict.fromkeys(TASKS, outputs),
    }


def create_study_results(systems):
    figures = {"value": -100, "low": -100, "high": 100, "n": 1000, "p": 0.01}
    questions = [{"design": design, "aspect": aspect} for design in COLUMNS for aspect in COLUMNS[design]]
    return StudyResults(
        [
            StudyScore(**question, system=system, against=system, **figures)
            for question in questions
            for system in (["entrust", "copy"] if question["design"] == "reframing" else systems)
        ],
        [
            Agreement(**question, items=9, rated=9, answers=9, kappa=None, alpha=-0.5)
            for question in questions
        ],
        [
            Tracking(**question, metric="similarity", spearman=-0.5, p=0.01, n=9)
            for question in questions
            if question["design"] == "reframing"
        ],
        [
            Problem(
                place="ratings/José_Müller/第一.csv, row 2", problem="The answer “#1 ~ $5” is unknown. " * 9
            )
        ],
    )


@pytest.fixture(scope="session")
def widest_report(paper, tmp_path_factory):
    generator = random.Random(1)
    conclusion_registry = paper.conclusion_registry
    reframing_registry = paper.reframing_registry.model_copy(
        update={"released": {task: list(OUTPUT_SUFFIXES) for task in TASKS}}
    )
    conclusion_lead, conclusion_fields = create_conclusion_fields(conclusion_registry, generator)
    reframing_leads, reframing_fields = create_reframing_fields(reframing_registry, generator)
    systems = list(conclusion_fields["conclusion_outputs"])
    confusion = dict.fromkeys(FRAME_NUMBERS, dict.fromkeys(FRAME_NUMBERS, 1234))
    return Report(
        run=tmp_path_factory.mktemp("report"),
        name="paper-trial",
        preset="paper",
        limit=48,
        reads_local_files=False,
        omission_notes=["A note."],
        weak_frame_labels=False,
        conclusion_registry=conclusion_registry,
        reframing_registry=reframing_registry,
        leads={lead.task: lead for lead in [conclusion_lead, *reframing_leads]},
        **conclusion_fields,
        **reframing_fields,
        **dict.fromkeys(("steering", "novelty", "validation", "terms"), ()),
        judge_accuracy=[
            Accuracy(
                judge="default", tested_on="labels", aspect="valid", balanced_accuracy=None, macro_f1=50, n=9
            )
        ],
        finder=None,
        pairs=None,
        study=create_study_results(systems),
        histories={},
        classifiers={"frame_classifier": HeldOutResult(metric="accuracy", value=5, n=9, confusion=confusion)},
        top_terms="frames/top_terms.csv",
        row_counts=[
            rows.RowCountRow(
                step=f"conclusions/generated/{system}/candidates/test",
                read=1234567,
                outcome=outcome,
                reason="cut at the judge's length",
                count=1234567,
            )
            for system, outcome in product(systems, ("kept", "dropped", "changed"))
        ],
    )


@pytest.fixture(scope="session")
def widest_page(widest_report):
    """The page's file. The exported tables are beside it, in `tables`."""
    file = widest_report.run / "index.html"
    file.write_text(render_page(widest_report, widest_report.run / "tables"), encoding="utf-8")
    return file
