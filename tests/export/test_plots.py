"""A plot shows where a claim fails."""

import numpy as np
import pytest

from workbench import Lemma, check, fit_rate, prove
from workbench.errors import NotPlottable
from workbench.export.picture import Picture, logarithmic


def drawn(result):
    """The points of the left side, the right side and their difference."""
    above, below = result.plot().axes
    left, _, right, *_ = above.lines
    return map(
        np.array,
        (left.get_xdata(), left.get_ydata(), right.get_ydata(), below.lines[1].get_ydata()),
    )


def test_a_refuted_claim_plots_both_sides_and_the_counterexample():
    result = prove("x*(1 - x) <= 1/8", given=["0 <= x <= 1"])
    x, left, right, gap = drawn(result)
    assert (x[0], x[-1]) == (0, 1)
    assert np.allclose([left, right, gap], [x * (1 - x), 0 * x + 1 / 8, x * (1 - x) - 1 / 8])
    figure = result.plot()
    assert figure.axes[0].lines[-1].get_label() == f"counterexample: x = {result.witness['x']}"
    assert figure._repr_png_().startswith(b"\x89PNG")


def test_an_integer_variable_is_plotted_at_the_integers():
    x, left, *_ = drawn(prove("2^n >= n^2", given=["n in Z", "n >= 1"]))
    assert list(x[:5]) == [1, 2, 3, 4, 5]
    assert np.allclose(left, 2**x)


def test_several_variables_give_a_slice_through_the_counterexample():
    result = prove("sqrt(x + y) == sqrt(x) + sqrt(y)", given=["x >= 0", "y >= 0"])
    x, left, right, _ = drawn(result)
    y = float(result.witness["y"])
    assert np.allclose([left, right], [np.sqrt(x + y), np.sqrt(x) + np.sqrt(y)])
    assert f"y = {result.witness['y']}" in result.plot().description


def test_partial_sums_are_shown_where_they_cross_the_bound():
    n, left, _, gap = drawn(prove("Sum(1/k, (k, 1, n)) <= 5", given=["n in Z", "n >= 1"]))
    assert np.allclose(left, [sum(1 / k for k in range(1, int(m) + 1)) for m in n])
    assert np.array_equal(gap > 0, n >= 83)
    assert n[0] < 83 < n[-1]


@pytest.mark.parametrize(
    ("claim", "given"),
    [
        ("x^10 <= exp(x)", []),
        ("(x - 1/3)^2 >= 1e-12", []),
        ("exp(x) <= 1 + x + 1e-9", ["0 <= x <= 1e-4"]),
    ],
)
def test_the_failure_takes_up_a_visible_part_of_the_difference(claim, given):
    axes = prove(claim, given=given).plot().axes[1]
    (failure,), (low, high) = axes.lines[2].get_ydata(), axes.get_ylim()
    assert abs(failure) > 0.02 * (high - low)
    assert low < 0 < high


def test_only_the_link_that_fails_is_drawn():
    x, left, right, _ = drawn(prove("x/(1 + x) < log(1 + x) < x/2", given=["x > 0"]))
    inside = x > 0
    assert np.allclose([left[inside], right[inside]], [np.log(1 + x[inside]), x[inside] / 2])


def test_a_variable_that_a_hypothesis_defines_moves_along():
    result = prove("y <= 2*x", given=["y == x^2", "x >= 0"])
    x, left, right, _ = drawn(result)
    assert np.allclose([left, right], [x**2, 2 * x])
    assert "Moving with it: y" in result.plot().description


def test_an_entry_of_a_vector_moves():
    result = prove("Norm(x + y)^2 <= Norm(x)^2 + Norm(y)^2", given=["x, y in Hilbert"])
    _, left, right, gap = drawn(result)
    assert np.allclose(gap, left - right)
    assert gap.min() < 0 < gap.max()


def test_a_path_shows_the_quotient_that_grows():
    (line,) = prove("x^2 <~ x", given=["x >= 1"]).plot().axes[0].lines
    assert np.all(np.diff(line.get_ydata()) > 0)


def test_a_suspect_step_is_plotted(tmp_path):
    (paper := tmp_path / "note.md").write_text(
        "Let $a, b$ be real numbers. Then\n\n$$(a - b)^2 = a^2 + 2ab + b^2.$$\n"
    )
    (result,) = (r for r in check(paper, jobs=1) if r.verdict == "suspect")
    a, left, _, gap = drawn(result)
    b = float(result.witness["b"])
    assert np.allclose([left, gap], [(a - b) ** 2, -4 * a * b])


@pytest.mark.parametrize(
    ("claim", "reason"), [("x^2 >= 0", "needs a counterexample"), ("1 > 2", "has no variable")]
)
def test_other_results_say_why_they_have_no_plot(claim, reason):
    with pytest.raises(NotPlottable, match=reason):
        prove(claim).plot()


def test_greek_letters_are_drawn_as_such_and_functions_by_name():
    picture = prove("gamma(delta) <= mu", given=["delta >= 1", "mu == 1"]).plot()
    assert picture.axes[-1].get_xlabel() == "δ"
    assert picture.axes[0].get_title("left") == "With μ = 1."
    assert picture.legends[0].texts[0].get_text() == "left: gamma(δ)"


def test_a_rate_has_labelled_axes():
    def measure(rng, size):
        return fit_rate([1, 2, 4], [1, 0.5, 0.26], x_label="neurons n", y_label="cost in $ or $")

    lemma = Lemma("Rate")
    lemma.experiment("rate", "", seed=1, quick=1, at_most=0)(measure)
    (axes,) = check(lemma, jobs=1)["rate"].plot().axes
    assert (axes.get_xlabel(), axes.get_ylabel()) == ("neurons n", "cost in $ or $")


def test_a_double_integral_is_plotted():
    double = "Integral(Integral(x*u + v, (u, 0, v)), (v, 0, 1))"
    x, left, *_ = drawn(prove(f"{double} <= 1/2", given=["0 <= x <= 4"]))
    assert np.allclose(left, x / 6 + 1 / 3)


def test_a_logarithmic_axis_is_labelled_in_plain_text():
    logarithmic(axes := Picture().subplots(), "xy")
    axes.plot([2, 6], [1e-3, 1e12])
    axes.figure.draw_without_rendering()
    assert "3 × 10⁰" in [label.get_text() for label in axes.get_xticklabels(minor=True)]
    assert "10⁻²" in [label.get_text() for label in axes.get_yticklabels()]
