"""Faults in the higher functions' records and spellings that once gave a wrong verdict."""

from contextlib import suppress
from fractions import Fraction
from itertools import product

import oracle
import pytest
from kernel_tools import by, judge, read

from workbench.context.paper import read_paper
from workbench.document.step import PaperStep
from workbench.formulas.reading import read_latex
from workbench.kernel import asymptotics, scales
from workbench.kernel import term as t
from workbench.kernel.context import context
from workbench.kernel.errors import NotationError, Rejected
from workbench.kernel.functions.record import FUNCTIONS
from workbench.refereeing.referee import referee

X = t.var("x")


@pytest.mark.parametrize(("order", "verdict"), [("s >= 1", "rejected"), ("s > 1", "proved")])
@pytest.mark.parametrize("rule", ["limit", "limit_in_scales"])
def test_a_limit_of_hurwitz_needs_its_order_off_the_pole(rule, order, verdict):
    limit = "Limit(hurwitz(s, x)*exp(-x), x, oo)"
    assert judge(f"{limit} == 0 given {order}", by(rule, limit)) == verdict


@pytest.mark.parametrize("name", [n for n, f in FUNCTIONS.items() if f.at_infinity and f.arity > 1])
def test_a_form_at_infinity_shows_that_the_parameters_are_in_the_domain(name):
    for value, side in product(map(Fraction, ("-1", "0", "1/2", "1")), (1, -1)):
        f = t.call(name, t.var("p"), side * X)
        known = context((t.rel(t.var("p"), ">=", value), t.rel(t.var("p"), "<", value + 1)))
        with suppress(Rejected):
            scales.limit(known, f * t.call("exp", -2 * X), "x", t.INFINITY, "+")
            assert oracle.truth(FUNCTIONS[name].domain(*f.args), {"p": value, "x": Fraction(99)})


@pytest.mark.parametrize("argument", ["x", "c + x"])
def test_the_slope_of_an_incomplete_gamma_is_not_differentiated_at_its_hole(argument):
    # The second coefficient would hold 0^(n - 2), which is undefined for n = 1.
    known = context(tuple(t.conjuncts(read("n in Z and n >= 1"))))
    with pytest.raises(Rejected):
        asymptotics.limit(known, read(f"uppergamma(n, {argument})"), "x", t.ZERO, "-")


@pytest.mark.parametrize(
    ("formula", "comment"),
    [
        (r"\zeta(2, 1) = \zeta(3)", ""),
        (r"\zeta(s, 1) > 0", ""),
        (r"\zeta(s, t) > 0", ""),
        (r"\zeta(b, a) > 0", ""),
        (r"\zeta(n, a) > 0", "a in Z"),
    ],
)
def test_a_double_zeta_value_is_not_taken_for_hurwitzs(formula, comment):
    with pytest.raises(NotationError, match="double zeta"):
        read_latex(formula, [comment])


@pytest.mark.parametrize(
    "text", [r"\zeta(s, a + 1)^2", r"\zeta(2, \frac{1}{4})", r"\operatorname{hurwitz}(2, 1)"]
)
def test_hurwitzs_function_is_read_where_it_is_plain(text):
    assert "hurwitz" in read_latex(f"{text} > 0").statement


def finding(tmp_path, text):
    (path := tmp_path / "paper.tex").write_text(text)
    steps = (each for each in read_paper(path).in_order() if isinstance(each, PaperStep))
    return referee([step for step in steps if not step.is_inline][-1], 60)


@pytest.mark.parametrize(
    "text",
    [
        r"Let $\mathrm{Ci}(y)$ be the business index. Then \[ \mathrm{Ci}(2) \le 1. \]",
        r"Let $\mathrm{Ci}(y)$ be the integral of $f$ up to $y$. Then \[ \mathrm{Ci}(2) \le 1. \]",
        r"Let $\mathrm{Ai}(y)$ be the dairy output. Then \[ \mathrm{Ai}(2) < 1. \]",
        r"Let $\mathrm{Li}_k(x)$ be the logarithmic integral. Then \[ \mathrm{Li}_2(0) = 0. \]",
        r"Suppose that $\mathrm{Ci}(2) > 3$. Then \[ \mathrm{Ci}(2) > 2. \]",
    ],
)
def test_a_papers_own_word_gives_no_verdict_on_the_classical_function(tmp_path, text):
    assert not finding(tmp_path, text).certificate


def test_a_word_that_stands_alone_is_no_function_beside_it(tmp_path):
    text = r"We have \[ \mathrm{Bi}(1 + x) = \mathrm{Bi} + x\mathrm{Bi}. \]"
    assert "airybi" not in finding(tmp_path, text).formula.statement


@pytest.mark.parametrize(
    "text",
    [
        r"Let $\mathrm{Ci}(y)$ be the cosine integral. Then \[ \mathrm{Ci}(2) \le 1. \]",
        r"Let $\mathrm{Ai}$ be the Airy function. Then \[ \mathrm{Ai}'(2) < \mathrm{Ai}(2). \]",
    ],
)
def test_a_paper_may_name_the_classical_function(tmp_path, text):
    assert finding(tmp_path, text).certificate
