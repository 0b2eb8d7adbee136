"""Everyday steps of papers on learning and optimisation, within the work that a step is given."""

import pytest
from verdicts import each_claim, outcome, proves

from workbench.kernel.check import deep_recursion
from workbench.notation.claims import read_claim
from workbench.search.certify import new_prover, proof_of

WORK = 450
A = ["a, b, h: Z -> R", "T in Z", "T >= 1"]
POSITIVE = [*A, "ForAll(t in Z, a(t) > 0)"]
DAMPED = [*A, "0 < q < 1", "ForAll(t in Z, t >= 0 implies a(t + 1) <= q*a(t) + b(t))"]
V = ["x, g: Z -> Hilbert", "u in Hilbert", "T in Z", "T >= 1"]
X = ["X: Z -> Random", "n in Z", "n >= 1"]
SIGNS = [*X, "Independent(X)", "ForAll(i in Z, X(i)^2 == 1)", "ForAll(i in Z, Expect(X(i)) == 0)"]
ALL, UPTO, EACH = "(t, 1, T)", "i in Z, 1 <= i <= n", "(i, 1, n)"
SO_FAR, BALL = "Sum(a(s), (s, 1, t))", "w in Hilbert, Norm(w) <= B"
STEPS = [
    ("a(T) <= q^T*a(0) + Sum(q^(T - {} - t)*b(t), (t, 0, T - 1))", DAMPED, "1", "0"),
    ("a(T) <= q^T*a(0) + Sum(q^t*b(T - {} - t), (t, 0, T - 1))", DAMPED, "1", "0"),
    (
        "a(T) <= q^T*a(0) + c*Sum(q^t, (t, {}, T - 1))",
        [*A, "0 < q < 1", "ForAll(t in Z, a(t + 1) <= q*a(t) + c)"],
        "0",
        "1",
    ),
    (
        f"a(T + 1) <= Product(h(t), {ALL})*a(1) + Sum(b(t)*Product(h(s), (s, {{}}, T)), {ALL})",
        [*A, "ForAll(t in Z, h(t) > 0)", "ForAll(t in Z, a(t + 1) <= h(t)*a(t) + b(t))"],
        "t + 1",
        "t",
    ),
    (
        f"x(T) == q^T*x(0) + {{}}*Sum(q^(T - t)*g(t), {ALL})",
        [*V, "0 < q < 1", "ForAll(t in Z, x(t) == q*x(t - 1) + (1 - q)*g(t))"],
        "(1 - q)",
        "q",
    ),
    (f"Sum(a(t)/sqrt({SO_FAR}), {ALL}) <= {{}}*sqrt(Sum(a(t), {ALL}))", POSITIVE, "2", "3/2"),
    (f"Sum(a(t)/(1 + {SO_FAR}), {ALL}) {{}} log(1 + Sum(a(t), {ALL}))", POSITIVE, "<=", ">="),
    (
        f"Sum(a(t), {ALL})^2 == Sum(a(t)^2, {ALL}) + 2*Sum(Sum(a(s)*a(t), (s, {{}}, T)), {ALL})",
        A,
        "t + 1",
        "t",
    ),
    (
        f"Norm(Sum(g(t), {ALL}))^2 == Sum(Norm(g(t))^2, {ALL})"
        f" + {{}}*Sum(Sum(Inner(g(s), g(t)), (s, 1, t - 1)), {ALL})",
        V,
        "2",
        "1",
    ),
    (
        f"Sum((a(t) - a(t + 1))/h(t), {ALL}) <= D/h({{}})",
        [*A, "ForAll(t in Z, 0 <= a(t) <= D)", "ForAll(t in Z, 0 < h(t + 1) <= h(t))"],
        "T",
        "1",
    ),
    (
        f"Sum(Sum(q^(t - s)*a(s), (s, 1, t)), {ALL}) <= {{}}*Sum(a(t), {ALL})/(1 - q)",
        [*POSITIVE, "0 < q < 1"],
        "1",
        "q",
    ),
    (f"Prob(Sup(X(i), {UPTO}) >= t) <= Sum(Prob(X(i) {{}} t), {EACH})", X, ">=", ">"),
    (f"Prob(Inf(Abs(X(i)), {UPTO}) < t) {{}} Sum(Prob(Abs(X(i)) < t), {EACH})", X, "<=", ">="),
    (f"Prob(Sup(X(i), {UPTO}) <= t) >= 1 - Sum(Prob(X(i) {{}} t), {EACH})", X, ">", "<"),
    (
        f"Expect(Sum(Indicator(X(i) > 0)*Y(i), {EACH})) <= {{}}*Sum(Prob(X(i) > 0), {EACH})",
        [*X, "Y: Z -> Random", "ForAll(i in Z, 0 <= Y(i) <= M)"],
        "M",
        "M/2",
    ),
    (
        f"Expect(Norm(Sum(X(i)*x(i), {EACH}))^2) == Sum(Norm(x(i))^{{}}, {EACH})",
        [*SIGNS, "x: Z -> Hilbert"],
        "2",
        "1",
    ),
    (
        f"Expect(Norm(Sum(X(i)*x(i), {EACH}))) {{}} sqrt(Sum(Norm(x(i))^2, {EACH}))",
        [*SIGNS, "x: Z -> Hilbert"],
        "<=",
        ">=",
    ),
    (
        f"Expect(exp(S)) == Product(Expect(exp(X(i))), {EACH})",
        [*X, "S in Random", "Independent(X)", f"S == {{}}*Sum(X(i), {EACH})"],
        "1",
        "2",
    ),
    ("Expect(Y) == Integral(Prob(Y > t), (t, 0, oo))", ["Y in Random", "Y >= {}"], "0", "-1"),
    ("Expect(Y^2) == {}*Integral(t*Prob(Abs(Y) >= t), (t, 0, oo))", ["Y in Random"], "2", "1"),
    (
        "Expect(Y) <= {} + Integral(Prob(Y > t), (t, c, oo))",
        ["Y in Random", "Y >= 0", "c > 0"],
        "c",
        "c/2",
    ),
    (
        f"Sup(Sum(a(t)*Inner(w, x(t)), {ALL}), {BALL}) == {{}}*Norm(Sum(a(t)*x(t), {ALL}))",
        [*V, "a: Z -> R", "B > 0"],
        "B",
        "B^2",
    ),
    (f"Inf(Inner(u - x(1), w), {BALL}) == {{}}B*Norm(u - x(1))", [*V, "B > 0"], "-", ""),
    ("Sup(Inner(w, u) - c*Norm(w)^2, w in Hilbert) == Norm(u)^2/({}*c)", [*V, "c > 0"], "4", "2"),
    (
        "Sup(Inner(u, x(k) - g(k)) + Inner(u, g(k)), k in Z) == Sup(Inner(u, {}(k)), k in Z)",
        V,
        "x",
        "g",
    ),
    (
        "Sum(binomial(2*m, i), (i, 0, d)) <= ({}*m/d)^d",
        ["m in Z", "d in Z", "1 <= d <= m"],
        "2*E",
        "2",
    ),
]


def is_found(statement, given):
    prover, claim = new_prover(60), read_claim(statement, given)
    with deep_recursion():
        return prover.briefly(lambda: proof_of(prover, claim), WORK) is not None


@pytest.mark.parametrize(("statement", "given", "right", "wrong"), STEPS)
def test_a_step_is_soon_proved_and_its_neighbour_is_not(statement, given, right, wrong):
    def filled(word):
        return statement.replace("{}", word), [entry.replace("{}", word) for entry in given]

    assert is_found(*filled(right))
    assert proves(*filled(right))
    assert not is_found(*filled(wrong))


GIVEN_FUNCTION = "g: R -> R; ForAll(x in R, x != 1 implies g(x) == (x^3 - 1)/(x - 1))"
ENTRIES = "Max(5*n/p^2, (7*d*n)^(3/2), 3*n)"
MAIN_TERM = "Abs(u + Sum(Abs(b(n))/n, (n, 2, N))*z - u)"
COEFFICIENTS = "b: Z -> C; u, z in C; N in Z; N >= 2"


@each_claim(
    proved={
        "a formula under a limit": f"Limit(g(x), x, 1) == 3 | {GIVEN_FUNCTION}",
        "a maximum, entry by entry": f"{ENTRIES} == O(Max(n/p^2, (d*n)^(3/2)))"
        " | n >= 1; d >= 1; 0 < p <= 1",
        "a main term that cancels": f"{MAIN_TERM} <= Sum(Abs(b(n))/n, (n, 2, N))"
        f" | {COEFFICIENTS}; Abs(z) <= 1",
    },
    false={
        "a formula at a point": f"g(2) == 6 | {GIVEN_FUNCTION}",
        "a bound on a supremum": "Sup(w(x), x in R, s(x) > 0) <= c"
        " | w, s: R -> R; c > 0; ForAll(x in R, s(x) > 0 implies w(x) <= 2*c)",
    },
)
def test_a_step_that_rests_on_a_formula_or_a_largest_part(line, expected):
    assert outcome(line) == expected


def test_one_entry_of_a_larger_order_is_enough_to_fail():
    assert not proves(f"{ENTRIES} == O(Max(n/p^2, d*n))", ["n >= 1", "d >= 1", "0 < p <= 1"], 2)
