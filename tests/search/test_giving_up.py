"""Work that leads nowhere is cut short, and what lies close to it is still decided."""

import pytest
from verdicts import claim_of, each_claim, outcome

from workbench.derived.citations import Z3, cited
from workbench.kernel import smt
from workbench.kernel import term as t
from workbench.kernel.check import check
from workbench.kernel.goal import Goal
from workbench.notation.reader import Reader
from workbench.search import algebra, certify
from workbench.search.analysis import antiderivatives
from workbench.search.numerics import roots, sampling, z3_models
from workbench.search.problem import Problem, Stuck

X, ANYWHERE = t.var("x"), Goal((), t.TRUE)
ROOTS = "sqrt(2*a/(a + b)) + sqrt(2*b/(b + c)) + sqrt(2*c/(c + a))"
ABC = "a > 0; b > 0; c > 0"


def term(text):
    return Reader().term(text)


@each_claim(
    proved={
        "waves that fall fast": "Integral(cos(9*x)*exp(-x), (x, 0, oo)) == 1/82",
        "an identity": "sin(2*x) == 2*sin(x)*cos(x)",
        "a strict inequality with room": f"{ROOTS} < 3.2 | {ABC}",
        "a sine between two zeros": "3*sin(pi*x/2) != 0 | 0 < x < 2",
        "sides that meet at a hole": "sin(x)/x < 1 | 0 < x <= pi",
    },
    false={
        "a strict inequality with no room": f"{ROOTS} < 3 | {ABC}",
        "a sine up to a zero": "3*sin(pi*x/2) != 0 | 0 < x <= 2",
        "an identity but for one sign": "sqrt((x + 3)^2) == x + 3",
    },
    undefined={
        "waves that do not fall": "Integral(cos(9*x)*(1 + exp(-x)), (x, 0, oo)) == 1/82",
        "tiny waves that do not fall": "Sum((-1)^k/10^30, (k, 0, oo)) < 1",
        "an identity but for one point": "(x^2 - 9)/(x - 3) == x + 3",
    },
)
def test_verdicts(line, expected):
    assert outcome(line) == expected


def test_a_longer_time_out_buys_more_search(monkeypatch):
    def work_in(seconds):
        provers = set()

        def fail(prover, *_):
            provers.add(prover)
            while True:
                prover.charge(50, object())

        monkeypatch.setattr(certify, "_proof", fail)
        with pytest.raises(Stuck, match="No method applied"):
            certify.certify(Problem(claim_of("a(0)^2 >= 0 | a: Z -> R"), seconds=seconds))
        return provers.pop().work

    assert work_in(600) > 5 * work_in(60)


def test_parts_do_not_trade_two_logarithms_for_ever(monkeypatch):
    find, calls = antiderivatives.find, []
    monkeypatch.setattr(antiderivatives, "find", lambda *args: calls.append(args) or find(*args))
    inside = ANYWHERE.assume(t.rel(X, ">", 0), t.rel(X, "<", 2))
    assert find(inside, term("log(x)^2*log(2 - x)^2"), X) is None
    assert 0 < len(calls) < 150


def test_a_swollen_form_is_not_written_out():
    swollen = term("(a + b + c + d + 1)^14 + 1")
    assert algebra.tidy(ANYWHERE, swollen) is swollen
    assert algebra.is_zero(ANYWHERE, swollen - term("(1 + d + c + b + a)^14") - 1)


@pytest.mark.parametrize(
    ("text", "varies"), [("sin(x)^2 + cos(x)^2 + y", False), ("sin(x)^2 + cos(y)^2", True)]
)
def test_two_values_show_that_a_term_varies(text, varies):
    assert sampling.varies_with(ANYWHERE, term(text), X) is varies


@pytest.mark.parametrize(
    ("text", "count"), [("x^2 + 4", 0), ("x^2 + 2*x + 2", 0), ("x^2 - 3", 2), ("x^3 + 2", 1)]
)
def test_only_real_roots_are_suggested(text, count):
    assert len(roots.solve(ANYWHERE, term(text), X)) == count


def test_a_problem_with_no_model_costs_z3_no_context(monkeypatch):
    problem = "(declare-const x Real)(assert (= x 2))"
    assert float(z3_models.values(problem, 50, "smt", ["x"], "")) == 2
    monkeypatch.setattr(smt.z3, "Context", None)
    for _ in range(len(smt._IDLE[False]) + 1):
        assert z3_models.values(f"{problem}(assert (< x 0))", 50, "smt", ["x"], "") is None


def test_a_hypothesis_with_slack_needs_no_z3():
    claim = claim_of("x^3 >= 7*x implies x^3 + x >= 7*x or x < 0")
    judgement = check(claim, certify.certify(Problem(claim, seconds=60)))
    assert judgement.verdict == "proved" and Z3 not in cited(judgement)
