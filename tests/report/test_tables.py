from argframe.conclusions.records import Conclusion
from argframe.conclusions.registry import ConclusionRegistry
from argframe.conclusions.variants import Variant
from argframe.evaluation.measured import OutputMetrics
from argframe.evaluation.statistics import Resampler
from argframe.report.conclusion_tables import (
    build_difference_rows,
    build_omega_rows,
    build_seed_rows,
    build_strongest_rows,
)
from argframe.report.reframing_tables import build_significance_rows
from argframe.report.rows import ReframingScore, read_rows, write_rows
from argframe.report.table import Cell, Table

RESAMPLER = Resampler(200, 1)


def create_registry(*systems):
    """The systems of these variants, `best`, and the baselines that need no frame."""
    return ConclusionRegistry(variants=list(map(Variant.from_name, systems)), has_frames=False)


def create_outputs(*values):
    return [OutputMetrics(id=str(n), group=str(n), metrics={"m": value}) for n, value in enumerate(values)]


def create_shifted_outputs(shift):
    return create_outputs(*(10 * n + shift for n in range(6)))


def test_differences_are_paired_by_id_and_made_only_against_systems_that_ran():
    systems = {
        "best": create_shifted_outputs(7),
        "prompted": create_shifted_outputs(4),
        "no-frame": create_shifted_outputs(0)[::-1],
        "specF+smoothing": create_shifted_outputs(2),
        "specF+smoothing+rerank": create_shifted_outputs(5),
        "baseline-lead": create_shifted_outputs(1),
    }
    rows = build_difference_rows(systems, create_registry("no-frame", "specF+smoothing+rerank"), RESAMPLER)
    assert [(row.system, row.against, row.low, row.high) for row in rows] == [
        ("best", "no-frame", 7, 7),
        ("prompted", "no-frame", 4, 4),
        ("specF+smoothing", "no-frame", 2, 2),
        ("specF+smoothing+rerank", "no-frame", 5, 5),
        ("specF+smoothing+rerank", "specF+smoothing", 3, 3),
    ]


def test_an_oracle_is_never_chosen():
    texts = {"no-frame": "rents fall", "specF": "tolls fail", "genFConcl": "tolls work"}
    fields = {"id": "1", "topic": "", "premise": "", "frame": "", "reference": "tolls work"}
    rows = build_omega_rows(
        {system: [Conclusion(conclusion=text, **fields)] for system, text in texts.items()},
        create_registry(*texts),
    )
    assert [(row.rouge1, row.chosen) for row in rows] == [(0, False), (50, True), (100, False)]


def test_systems_are_tested_against_entrust():
    [row] = build_significance_rows(
        "fear",
        {"entrust": create_shifted_outputs(3), "copy": create_shifted_outputs(1)},
        "entrust",
        RESAMPLER,
    )
    assert (row.system, row.difference, row.p) == ("copy", -2, 2 / 64)


def test_rows_round_trip_through_csv(tmp_path):
    row = ReframingScore(task="fear", system="a, b", metric="m", value=-0.25, low=None, high=None, n=1)
    write_rows(tmp_path / "rows.csv", ReframingScore, [row])
    assert read_rows(tmp_path / "rows.csv", ReframingScore) == [row]


def test_best_is_compared_with_the_strongest_non_oracle_system():
    means = {"best": 5, "prompted": 3, "no-frame": 1, "specF": 2, "genFConcl": 4, "baseline-topic": 3}
    systems = {name: create_outputs(mean, mean) for name, mean in means.items()}
    rows = build_strongest_rows(systems, create_registry("no-frame", "specF", "genFConcl"), Resampler(100, 0))
    assert [(row.against, row.value) for row in rows] == [("specF", 3), ("specF", 1)]


def test_the_spread_is_computed_over_the_seed_means():
    systems = {
        "specF+rerank": create_outputs(0, 2),
        "specF+seed2+rerank": create_outputs(3, 3),
        "specF+seed7+rerank": create_outputs(4, 6),
    }
    [row] = build_seed_rows(systems)
    assert (row.system, row.mean, row.deviation, row.lowest, row.highest, row.seeds) == (
        "specF+rerank",
        3,
        2,
        1,
        5,
        3,
    )


def test_rows_are_sorted_within_their_groups_with_missing_figures_last():
    values = [("b", None), ("a", 1), ("b", -2), ("b", "undefined"), ("a", 3), ("b", 10)]
    table = Table("t", [], ["labels", "F1"], [list(map(Cell, row)) for row in values])
    rows = table.sort_rows("F1", get_group=lambda row: row[0].value).rows
    assert [row[1].value for row in rows] == [10, -2, None, "undefined", 3, 1]


def test_a_value_that_rounds_to_zero_has_no_minus_sign():
    assert [Cell(-0.01, format_spec).text for format_spec in (".1f", "+.1f", ".2f")] == [
        "0.0",
        "+0.0",
        "-0.01",
    ]
