"""Sums and tails of random variables. The index j runs from first to last."""

from workbench.kernel.schema import Schema

INDEPENDENT_RANGE = ("first in Z", "last in Z", "Independent(Y)")


def for_each_index(formula: str) -> str:
    return f"ForAll(j in Z, first <= j <= last implies {formula})"


def _moment_by_tails(op: str) -> Schema:
    """A tail is monotone, so it has a Riemann integral, to which its jumps make no difference."""
    return Schema(
        "the formula for a moment by the tails (Durrett, Probability: Theory and Examples, 2.2)",
        f"Expect(X^p) == Integral(p*t^(p - 1)*Prob(X {op} t), (t, 0, oo))",
        ("p > 0", "AlmostSurely(X >= 0)", "Expect(X^p) in R"),
        sorts=("X: Random",),
    )


AXIOMS = {
    "moment by tails": _moment_by_tails(">"),
    "moment by closed tails": _moment_by_tails(">="),
    "variance of a sum": Schema(
        "Bienaymé's identity for the variance of a sum of independent variables",
        "Expect(Norm(c*Sum(Y(j), (j, first, last)) + v)^2)"
        " == c^2*Sum(Expect(Norm(Y(j) - mean(j))^2), (j, first, last))"
        " + Norm(c*Sum(mean(j), (j, first, last)) + v)^2",
        (
            *INDEPENDENT_RANGE,
            for_each_index("Expect(Y(j)) == mean(j) and Expect(Norm(Y(j) - mean(j))^2) in R"),
        ),
        sorts=("Y: Z -> Random(H)", "mean: Z -> H", "v: H"),
    ),
    "variances add": Schema(
        "Bienaymé's identity for the variance of a sum of independent variables",
        "Variance(X) == c^2*Sum(Variance(Y(j)), (j, first, last))",
        (
            *INDEPENDENT_RANGE,
            "AlmostSurely(X == c*Sum(Y(j), (j, first, last)) + v)",
            for_each_index("Variance(Y(j)) in R"),
        ),
        sorts=("X: Random", "Y: Z -> Random"),
    ),
    "hoeffding lemma": Schema(
        "Hoeffding's lemma (Hoeffding 1963, (4.16))",
        "Expect(exp(s*X)) <= exp(s*Expect(X) + s^2*(high - low)^2/8)",
        ("AlmostSurely(low <= X <= high)",),
        sorts=("X: Random",),
    ),
}
