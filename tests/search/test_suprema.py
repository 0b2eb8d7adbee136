"""Suprema and infima. Each true step stands beside a false one that must not be proved."""

import pytest
from verdicts import proves

F, AB = ["f, g: R -> R"], ["a, b: Z -> R", "n in Z", "n >= 1"]
ON, UPTO = "x in R, 0 <= x <= 1", "k in Z, 1 <= k <= n"
STEPS = [
    (f"Sup(f(x) + g(x), {ON}) {{}} Sup(f(x), {ON}) + Sup(g(x), {ON})", F, "<=", ">="),
    (f"Inf(f(x), {ON}) == {{}}Sup(-f(x), {ON})", F, "-", ""),
    (f"Sup(f(x) + c, {ON}) == Sup(f(x), {ON}) + {{}}", F, "c", "Abs(c)"),
    (f"Sup(c*f(x), {ON}) == c*Sup(f(x), {ON})", [*F, "{}"], "c >= 0", "c >= -1"),
    (f"Sup(f(x), {ON}) <= Sup(f(x), x in R, {{}} <= x <= 2)", F, "-1", "1/2"),
    (
        f"Sup(Inf(h(x, y), y in R), {ON}) {{}} Inf(Sup(h(x, y), {ON}), y in R)",
        ["h: (R, R) -> R"],
        "<=",
        ">=",
    ),
    (
        f"Abs(Sup(f(x), {ON}) - Sup(g(x), {ON})) <= {{}}Sup(Abs(f(x) - g(x)), {ON})",
        F,
        "",
        "1/2*",
    ),
    (f"Sup(a(k), {UPTO}) < {{}}", [*AB, "ForAll(k in Z, a(k) < c)"], "c", "c - 1/100"),
    ("Sup(a(k), k in Z, k >= 1) {} c", [*AB, "ForAll(k in Z, a(k) < c)"], "<=", "<"),
    (f"Sup(a(k), {UPTO})^2 <= {{}}", [*AB, "ForAll(k in Z, Abs(a(k)) <= B)"], "B^2", "B"),
    (f"sqrt(Sup(f(x)^2, {ON})) <= {{}}", [*F, "ForAll(x in R, f(x)^2 <= B)"], "sqrt(B)", "B"),
    ("Sup(x, x in R, 0 < x < 1) == {}", [], "1", "1/2"),
    ("Inf(1/k, k in Z, k >= 1) == {}", [], "0", "1/100"),
    ("Sup(t*y - t^2/2, t in R) == {}", [], "y^2/2", "y^2"),
    ("Inf(a/h + b*h, h in R, h > 0) == {}", ["a > 0", "b > 0"], "2*sqrt(a*b)", "sqrt(a*b)"),
    (
        "Sup(x - x^(n + 1), x in R, 0 <= x <= 1) == {}/(n + 1)*(n + 1)^(-1/n)",
        ["n in Z", "n >= 1"],
        "n",
        "1",
    ),
    ("Sup(p(s), s in S) >= {}", ["S in FiniteSet", "r in S", "p: S -> R"], "p(r)", "Abs(p(r))"),
    ("Sup({}, x in R, x > 0) in R", [], "1/(1 + x)", "1/x"),
]


@pytest.mark.parametrize(("statement", "given", "right", "wrong"), STEPS)
def test_a_step_is_proved_and_its_neighbour_is_not(statement, given, right, wrong):
    def filled(word):
        return statement.replace("{}", word), [entry.replace("{}", word) for entry in given]

    assert proves(*filled(right))
    assert not proves(*filled(wrong), seconds=0.5)
