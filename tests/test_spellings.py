"""Every function is spelled in LaTeX and in the libraries, and means the same in each."""

from fractions import Fraction

import mpmath
import numpy as np
import pytest
import sympy

from workbench import prove
from workbench.formulas.reading import read_latex
from workbench.formulas.typeset import typeset
from workbench.kernel import term as t
from workbench.kernel.errors import NotationError
from workbench.kernel.functions.record import FUNCTIONS
from workbench.notation.claims import read_claim
from workbench.notation.printing import show
from workbench.notation.reader import Reader
from workbench.notation.sympy_bridge import Untranslatable, to_sympy, to_term
from workbench.report.counterexample import Counterexample
from workbench.report.curves import sample
from workbench.search.numerics import cross_check, independent, numeric, quick_estimates
from workbench.spellings import SPELLINGS

each_function = pytest.mark.parametrize("name", FUNCTIONS)


def use_of(name, last):
    return t.call(name, *[3, Fraction(1, 3), Fraction(1, 4)][: FUNCTIONS[name].arity - 1], last)


def constant(name):
    if name in ("bernoulli", "factorial2", "fibonacci"):
        return t.call(name, 6)
    return use_of(name, Fraction(7, 5) if name == "acosh" else Fraction(2, 5))


def symbol(term):
    return sympy.Symbol(term.value) if term.op == "var" else None


def variable(node):
    return t.var(node.name) if node.is_Symbol else None


def test_each_record_has_one_line():
    assert SPELLINGS.keys() == FUNCTIONS.keys()
    for name, line in SPELLINGS.items():
        assert line.mpmath or FUNCTIONS[name].definition
        assert line.sympy or not hasattr(sympy, name)


@each_function
def test_mpmath_agrees_with_the_kernel(name):
    digits = numeric.value(constant(name)).str(40, radius=False)
    assert cross_check.confirms(constant(name), digits, 60)


@pytest.mark.parametrize("name", [name for name in FUNCTIONS if SPELLINGS[name].numpy])
def test_numpy_agrees_with_the_kernel(name):
    found = getattr(np, SPELLINGS[name].numpy)(*(float(arg.value) for arg in constant(name).args))
    assert found == pytest.approx(numeric.approximate(constant(name)))


def test_a_definition_is_enough(monkeypatch):
    monkeypatch.setitem(SPELLINGS, "cot", SPELLINGS["cot"]._replace(mpmath=None))
    assert independent.Evaluator(20)(t.call("cot", 1), {}) == pytest.approx(mpmath.cot(1))


@pytest.mark.parametrize("name", [name for name in FUNCTIONS if SPELLINGS[name].sympy])
def test_sympy_agrees_in_both_directions(name):
    expected = pytest.approx(numeric.approximate(constant(name)))
    assert float(to_sympy(constant(name), symbol)) == expected
    names = t.call(name, *map(t.var, "abcd"[: FUNCTIONS[name].arity]))
    back = to_term(to_sympy(names, symbol), variable)
    assert back is names or back is FUNCTIONS[name].written_out(*names.args)


@pytest.mark.parametrize("name", [n for n in FUNCTIONS if SPELLINGS[n].style != "indexed"])
def test_latex_is_read_as_it_is_typeset(name):
    formula = t.rel(use_of(name, t.var("x")), ">", 0)
    read = read_claim(read_latex(typeset(formula)).statement).statement
    assert read is formula or (name == "exp" and show(read) in ("E^x > 0", "e^x > 0"))


@pytest.mark.parametrize(
    ("formula", "comment", "expected"),
    [
        (r"\cot x + \sec^2 x = \csc 2x", "", "cot(x) + sec(x)^2 == csc(2*x)"),
        (r"\operatorname{sinc} x \le \mathrm{sinc}^2(2x)", "", "sinc(x) <= sinc(2*x)^2"),
        (r"\text{Si}(x) \le \sin x \operatorname{Ei}(x)", "", "Si(x) <= sin(x)*Ei(x)"),
        (r"\mathrm{Si}(x + 1) > 0", r"\mathrm{Si} > 0", "Si*(x + 1) > 0"),
        (r"\mathrm{Ei} > 0", "let Ei = 2", "Ei > 0"),
        (
            r"\left[ x \cot x \right]_{x=0}^1 > 0",
            "",
            'Limit(x*cot(x), x, 1, "-") - Limit(x*cot(x), x, 0, "+") > 0',
        ),
        (r"\cot x > 0", "let cot(x) = 1", "cot_(x) > 0"),
    ],
)
def test_latex_spellings(formula, comment, expected):
    assert read_latex(formula, [comment]).statement == expected


def test_a_word_is_no_function_without_its_argument():
    with pytest.raises(NotationError, match="Si may mean"):
        read_latex(r"\mathrm{Si} > 0")


@pytest.mark.parametrize(
    ("statement", "options", "verdict"),
    [
        ("Si + cot > 0", {"given": ["Si > 0", "cot > 0"]}, "proved"),
        ("sinc(1) == 0", {"let": {"sinc(x)": "sin(pi*x)/(pi*x)"}}, "proved"),
        ("sec == 60", {"let": {"sec": "60"}}, "proved"),
        ("Si(0) == 0", {"functions": {"Si": "smooth"}}, "refuted"),
        (r"\mathrm{Si}(0) = 0", {"given": ["function Si"], "latex": True}, "refuted"),
        (
            r"\operatorname{sinc}(1) = 0",
            {"given": [r"let sinc(x) = \frac{\sin(\pi x)}{\pi x}"], "latex": True},
            "proved",
        ),
        (sympy.Ei(-(sympy.Symbol("x") ** 2) - 1) < sympy.sinc(sympy.Symbol("y")) + 1, {}, "proved"),
    ],
)
def test_a_user_may_take_a_name_or_leave_it(statement, options, verdict):
    assert prove(statement, **options).verdict == verdict


@pytest.mark.parametrize("name", ["cot", "sec", "csc", "sinc", "Ei", "Si"])
def test_a_plot_has_the_values(name):
    claim = read_claim(f"{name}(x) > 9", ["1/2 <= x <= 1"])
    curves = sample(Counterexample({"x": (t.ONE,)}, claim.statement, claim.given[0].args))
    (_, heights), _ = curves.sides
    assert heights[-1] == pytest.approx(float(getattr(mpmath, name.lower())(1)))


def test_other_operators_have_no_value():
    unknown = Reader(functions=["f"]).term("f(1)")
    for term in (unknown, t.binder("Integral", unknown * t.var("x"), "x", 0, 1)):
        assert numeric.value(term) is quick_estimates.value(term) is None
        assert independent.estimate(term) is None
        with pytest.raises(Untranslatable):
            to_sympy(term, symbol)
