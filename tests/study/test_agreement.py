import pytest

from argframe.study.agreement import compute_fleiss_kappa, compute_krippendorff_alpha

# Wikipedia's worked example of Fleiss' kappa: how many of 14 raters chose each of five categories.
FLEISS_COUNTS = [
    *[(0, 0, 0, 0, 14), (0, 2, 6, 4, 2), (0, 0, 3, 5, 6), (0, 3, 9, 2, 0), (2, 2, 8, 1, 1)],
    *[(7, 7, 0, 0, 0), (3, 2, 6, 3, 0), (2, 5, 3, 2, 2), (6, 5, 2, 1, 0), (0, 2, 2, 3, 7)],
]
# Krippendorff, "Computing Krippendorff's Alpha-Reliability" (2011): four observers, with missing values.
OBSERVERS = ["123321412...", "1233224125.3", ".3332342251.", "12332441251."]


def test_kappa_matches_the_worked_example_and_ignores_partly_rated_items():
    items = [[category for category, count in enumerate(row) for _ in range(count)] for row in FLEISS_COUNTS]
    assert compute_fleiss_kappa([*items, [0, 1], [2]]) == pytest.approx(0.210, abs=5e-4)


@pytest.mark.parametrize(("interval", "published"), [(False, 0.743), (True, 0.849)])
def test_alpha_matches_krippendorffs_example(interval, published):
    items = [[int(value) for value in unit if value != "."] for unit in zip(*OBSERVERS, strict=True)]
    assert compute_krippendorff_alpha(items, interval) == pytest.approx(published, abs=5e-4)


@pytest.mark.parametrize("items", [[], [["yes"], ["no"]], [["yes", "yes"], ["yes", "yes"], ["no"]]])
def test_agreement_without_a_pair_or_without_variation_is_undefined(items):
    assert (compute_fleiss_kappa(items), compute_krippendorff_alpha(items, False)) == (None, None)
