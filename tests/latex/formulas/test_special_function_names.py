"""The higher special functions in LaTeX and in SymPy's words, and the names that stay a user's."""

import pytest
import sympy

from workbench import prove
from workbench.formulas.reading import read_latex
from workbench.formulas.typeset import typeset
from workbench.kernel.errors import NotationError
from workbench.notation.reader import Reader


@pytest.mark.parametrize(
    ("formula", "comment", "expected"),
    [
        (
            r"\operatorname{Li}_2(x) + \text{Li}_{s+1}(x)^2 > 0",
            "",
            "polylog(2, x) + polylog(s + 1, x)^2 > 0",
        ),
        (r"\mathrm{Ai}'(x) < \mathrm{Bi}(x)", "", "airyaiprime(x) < airybi(x)"),
        (r"\sin x \mathrm{Li}_2(x) > \mathrm{Ci}(x)", "", "sin(x)*polylog(2, x) > Ci(x)"),
        (r"\Gamma(a, x) < \Gamma(a) \zeta(s, a)", "", "uppergamma(a, x) < gamma(a)*hurwitz(s, a)"),
        (r"x\,{}_2F_1(a, b; c; x) > 0", "", "x*hyp2f1(a, b, c, x) > 0"),
        (r"0 < {}_{1}F_{1}\left(a; b; x\right)", "", "0 < hyp1f1(a, b, x)"),
        (r"0 < {_2F_1}(a, b; c; x)", "", "0 < hyp2f1(a, b, c, x)"),
        (r"\operatorname{erf}^{-1}(x) > \operatorname{li}(x)", "", "erfinv(x) > li(x)"),
        (r"(2n - 1)!! < n!!^2", "", "factorial2(2*n - 1) < factorial2(n)^2"),
        (r"K(m) > 1", "let K(m) = elliptic_k(m)", "K(m) > 1"),
        (r"H_{n+1}(x) > 1", "let H_n(x) = hermite(n, x)", "H_n(n + 1, x) > 1"),
        (r"\mathrm{Li}_2(x) > 1", r"let \mathrm{Li}_s(x) = x^s", "Li_s(2, x) > 1"),
        (r"\mathrm{Ai}'(x) > 1", "function Ai", "Derivative(Ai(x), x) > 1"),
        (r"F_n + B_n > 1", "", "F_n + B_n > 1"),
    ],
)
def test_latex_spellings(formula, comment, expected):
    assert read_latex(formula, [comment]).statement == expected


@pytest.mark.parametrize(
    "formula",
    [
        *("K(m)", "I_n(x)", "H_n(x)", r"\Phi(x)", "(a)_n", r"\gamma(a, x)", r"\mathrm{Li}(x)"),
        *("x_2F_1(a, b; c; x)", "{}_3F_2(a, b, c; d, g; x)", "n!!!", r"\mathrm{EllipticK}(k)"),
    ],
)
def test_an_ambiguous_letter_is_not_taken_for_a_function(formula):
    with pytest.raises(NotationError):
        read_latex(f"{formula} > 0")


@pytest.mark.parametrize(
    ("text", "latex"),
    [
        ("jacobi(n, a, b, x)", r"\mathrm{P}_{n}^{(a, b)}(x)"),
        ("hyper((a, b), (c,), x)", "{}_2F_1(a, b; c; x)"),
        ("zeta(s, a)", r"\zeta(s, a)"),
        ("bernoulli(n, x)", r"\mathrm{B}_{n}(x)"),
        ("RisingFactorial(a, n)", r"\operatorname{rf}(a, n)"),
        ("elliptic_k(m)", r"\operatorname{elliptic\_k}(m)"),
        ("factorial2(n + 1)", "(n + 1)!!"),
    ],
)
def test_typesetting(text, latex):
    assert typeset(Reader().term(text)) == latex


_X = sympy.Symbol("x", positive=True)


@pytest.mark.parametrize(
    ("statement", "options", "verdict"),
    [
        ("li + rf > 0", {"given": ["li > 0", "rf > 0"]}, "proved"),
        ("fibonacci(3) == 9", {"let": {"fibonacci(n)": "n^2"}}, "proved"),
        ("bernoulli(1, 2) == 3", {"let": {"bernoulli(p, q)": "p + q"}}, "proved"),
        ("hermite(0) == 1", {"functions": {"hermite": "smooth"}}, "refuted"),
        ("bernoulli(0, 0) == 1", {"given": ["bernoulli: (R, R) -> R"]}, "refuted"),
        (sympy.hyper([1], [3], _X) > 0, {}, "proved"),
        (sympy.zeta(_X + 1, _X) < 0, {}, "refuted"),
    ],
)
def test_a_user_may_take_a_name_or_leave_it(statement, options, verdict):
    assert prove(statement, **options).verdict == verdict
