"""Inequalities by subdivision, equations in logarithms, and what is said of z3."""

import pytest
from verdicts import certificate_for, claim_of, each_claim, outcome

from workbench.derived import rules
from workbench.derived.citations import Z3, cited
from workbench.derived.encoding import encode
from workbench.kernel.certificate import Certificate
from workbench.kernel.check import check
from workbench.search.certify import certify
from workbench.search.problem import Problem, Stuck

ABC = "a > 0; b > 0; c > 0"
ABCD = f"{ABC}; d > 0; a + b + c + d == 4"
# Each holds with the first constant, and fails with the second.
SHARP = {
    "a product of 1": (
        f"a^2/(b + 2) + b^2/(c + 2) + c^2/(a + 2) >= K | {ABC}; a*b*c == 1",
        1,
        1.01,
    ),
    "a sum of squares": (
        f"1/(2 - a) + 1/(2 - b) + 1/(2 - c) >= K | {ABC}; a^2 + b^2 + c^2 == 3",
        3,
        3.01,
    ),
    "a product of at least 1": (
        f"a^3 + b^3 + c^3 >= K*(a*b + b*c + c*a) | {ABC}; a*b*c >= 1",
        1,
        1.01,
    ),
    "a triangle": (
        "a^2 + b^2 + c^2 <= K*(a*b + b*c + c*a) | a + b > c; b + c > a; c + a > b",
        2,
        1.9,
    ),
    "an irrational case of equality": ("(a^2 + b^2 + c^2)^2 >= K*(a^3*b + b^3*c + c^3*a)", 3, 3.01),
    "square roots": (
        f"sqrt(a/(a + b)) + sqrt(b/(b + c)) + sqrt(c/(c + a)) <= K/sqrt(2) | {ABC}",
        3,
        2.99,
    ),
    "roots of variables": (
        f"sqrt(a) + sqrt(b) + sqrt(c) >= K*(a*b + b*c + c*a) | {ABC}; a + b + c == 3",
        1,
        1.01,
    ),
    "Hölder": (
        f"a/sqrt(a^2 + 15*b*c) + b/sqrt(b^2 + 15*c*a) + c/sqrt(c^2 + 15*a*b) >= K | {ABC}",
        0.75,
        0.76,
    ),
    "four variables": (
        f"a/(1 + b^2) + b/(1 + c^2) + c/(1 + d^2) + d/(1 + a^2) >= K | {ABCD}",
        2,
        2.1,
    ),
}
SOLVED = {
    "a variable that may be 0": (
        "a*b + b*c + c*a - a*b*c <= K | a >= 0; b >= 0; c >= 0; a^2 + b^2 + c^2 + a*b*c == 4",
        2,
        1.9,
    ),
    "one exponent": ("x == K | 3^x*9^(x - 1) == 3^10", 4, 5),
    "two exponents": ("x*y == K | 2^x == 7; 7^y == 8", 3, 2),
    "nested logarithms": ("x == K | x > 1; log(log(x)/log(3))/log(2) == 2", 81, 9),
}


def with_constant(table, place):
    return {name: row[0].replace("K", str(row[place])) for name, row in table.items()}


def facts_of(line):
    claim = claim_of(line)
    judgement = check(claim, certificate_for(claim))
    assert judgement.verdict == "proved"
    return cited(judgement)


@each_claim(proved=with_constant(SOLVED, 1), false=with_constant(SHARP | SOLVED, 2))
def test_verdicts(line, expected):
    assert outcome(line) == expected


@pytest.mark.parametrize(
    "line",
    [
        *with_constant(SHARP, 1).values(),
        "Abs(sin(x) - x) <= 1/5 | 0 <= x <= 1",
        "x + y <= 5 | x <= 2*z; y + 2*z <= 5",
        "(a*c + b*d)^2 <= (a^2 + b^2)*(c^2 + d^2)",
        "(1 + 1/n)^n < 3 | n >= 1",
    ],
)
def test_a_proof_does_without_z3(line):
    assert Z3 not in facts_of(line)


@pytest.mark.parametrize(
    ("line", "step", "is_trusted"),
    [
        ("x^2 - x + 1 > 0", rules.arithmetic(0, 1_000), True),
        ("Abs(x^2 - x + 1) == x^2 - x + 1", rules.identity(), True),
        ("Abs(x^2 + 1) == x^2 + 1", rules.identity(), False),
    ],
)
def test_the_facts_name_z3_even_where_no_step_does(line, step, is_trusted):
    claim = claim_of(line)
    judgement = check(claim, encode(claim, Certificate("proof", (step.proved_by(),))))
    assert (Z3 in cited(judgement)) is is_trusted


def test_a_search_that_has_led_nowhere_begins_no_further_level(monkeypatch):
    levels = set()

    def record(prover, *_):
        levels.add(prover.level)
        prover.work += 10**6

    monkeypatch.setattr("workbench.search.certify._proof", record)
    monkeypatch.setattr("workbench.search.certify.Refuter.briefly", lambda _: None)
    with pytest.raises(Stuck):
        certify(Problem(claim_of("x^2 + 1 > x"), seconds=60))
    assert levels == {0}
