"""Terms to LaTeX and back."""

import random
import subprocess

import pytest

from workbench.export.mathml import mathml
from workbench.formulas.boxes import BREAK
from workbench.formulas.reading import read_latex
from workbench.formulas.typeset import pieces, typeset
from workbench.kernel import term as t
from workbench.kernel.binders import BINDERS
from workbench.kernel.errors import NotationError
from workbench.kernel.functions.record import FUNCTIONS
from workbench.notation.claims import read_claim
from workbench.notation.printing import spread
from workbench.notation.reader import Reader
from workbench.spellings import in_style

NAMES = [
    "x",
    "y",
    "n",
    "d",
    "alpha",
    "gamma",
    "gamma_0",
    "x_12",
    "cbar_1",
    "C_opt",
    "xprime_1",
    "width",
]
ATOMS = [*NAMES, "0", "1", "2", "17", "1/2", "0.37", "1e-9", "pi", "E", "EulerGamma", "Catalan"]
# Printed as J, P and so on, which the reader does not take for granted.
INDEXED = in_style("indexed").keys() - {"polylog"}
COMMENT = [
    *(f"{typeset(t.var(name))} \\in \\mathbb{{R}}" for name in NAMES),
    "function r",
]
SHAPES = [
    *["{} + {}", "{} - {}", "{}*{}", "{}/{}", "{}*{}/{}", "{}/{}*{}", "-{}", "{}^{}"] * 3,
    *["sqrt({})", "{}^2", "r({})", "Max({}, 0)", "Min({}, {}, {})"],
    *["Integral(u*{}, (u, {}, oo))", "Sum(u + {}, (u, 1, {}))", "Product({}*u, (u, {}, 9))"],
    *['Limit({}/u, u, {}, "+")', "Limit(u*{}, u, -oo)", "Maximum(u*{}, u, 0 <= u <= {})"],
    *["Derivative(x*{}, (x, 2))", "Subs(u + {}, u, {})", "Derivative(r(x), x)"],
    *[
        f"{name}({', '.join(['{}'] * arity)})"
        for name, arity in ((f.name, f.arity) for f in FUNCTIONS.values())
        if name not in INDEXED
    ],
]


def expression(rng, depth):
    if depth == 0 or rng.random() < 0.15:
        return rng.choice(ATOMS)
    shape = rng.choice(SHAPES)
    return shape.format(*(f"({expression(rng, depth - 1)})" for _ in range(shape.count("{}"))))


def canonical(term):
    """Forgets the grouping and order of sums and products, and nothing else."""
    if term.op == "Derivative" and term.args[0].args[0].op == "apply":
        return t.Term("apply", (canonical(term.args[1]), canonical(term.args[2])), "r")
    args = [canonical(arg) for arg in spread(term)]
    if term.op in ("Min", "Max"):
        return t.Term("call", tuple(args), term.op)
    if term.op == "exp":
        return t.power(t.E, args[0])
    if term.op == "pow" and args[1] is t.num(-1) and args[0].op == "mul":
        return canonical(t.mul(*(t.power(factor, -1) for factor in args[0].args)))
    if term.op in ("add", "mul", "pow"):
        term = {"add": t.add, "mul": t.mul, "pow": t.power}[term.op](*args)
        args = sorted(term.args, key=repr) if term.op != "pow" else term.args
    return t.Term(term.op, tuple(args), term.value)


@pytest.mark.parametrize("seed", range(10))
def test_a_typeset_formula_reads_back_as_itself(seed):
    rng, refused = random.Random(seed), 0
    for _ in range(40):
        text = f"{expression(rng, 3)} {rng.choice([*t.NEGATED, '<~'])} {expression(rng, 2)}"
        formula = Reader(functions=["r"]).formula(text)
        latex = typeset(formula)
        if r"\operatorname{pow}" in latex or any(f"{{{op}}}" in latex for op in BINDERS):
            refused += 1  # too wide for a script, so written as a call
            continue
        try:
            read_claim(text, functions={"r": "smooth"})
        except NotationError:
            refused += 1  # ambiguous in the plain notation too
            continue
        reading = read_latex(latex, COMMENT)
        again = read_claim(reading.statement, functions=reading.functions).statement
        assert canonical(again) is canonical(formula), f"{text}\n{latex}\n{reading.statement}"
    assert refused < 12


@pytest.mark.parametrize(
    ("name", "latex"),
    [
        ("xy", r"\textsf{xy}"),
        ("xstar_1", r"{x_{1}^{*}}"),
        ("gfrak", r"\mathfrak{g}"),
        ("Bscr", r"\textsf{Bscr}"),
    ],
)
def test_a_long_name_is_not_typeset_like_a_product(name, latex):
    written = typeset(t.rel(t.var(name) ** 2, ">", 0))
    assert written == latex + "^{2} > 0"
    assert read_latex(written, [f"{name} in R"]).statement == f"{name}^2 > 0"


def check_pieces(formulas, tmp_path):
    for piece in (piece for formula in formulas for piece in formula):
        assert "\\" not in mathml(piece), piece
    body = "".join(rf"$\displaystyle {f' {BREAK}'.join(formula)}$" + "\n\n" for formula in formulas)
    (tmp_path / "all.tex").write_text(
        r"\documentclass{article}\usepackage{amsmath,amssymb}\textwidth=215pt"
        rf"\begin{{document}}\small\raggedright {body}\end{{document}}"
    )
    command = ["pdflatex", "-interaction=nonstopmode", "-draftmode", "all.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stdout
    assert r"Overfull \hbox" not in done.stdout


def test_random_formulas_fit_a_column_in_tex_and_convert_to_mathml(tmp_path, need):
    need("pdflatex")
    rng, reader = random.Random(0), Reader(functions=["r"])
    formulas = [pieces(reader.term(expression(rng, 5))) for _ in range(150)]
    check_pieces(formulas, tmp_path)


@pytest.mark.parametrize(
    ("text", "latex"),
    [
        ("x*(1 - x) <= 1/4", r"x\, (1 - x) \le \frac{1}{4}"),
        ("2*3^n/(a*b) > -x^2", r"\frac{2 \cdot 3^{n}}{a\, b} > -x^{2}"),
        ("sin(x)^2 != (-1)^n", r"\sin^{2}(x) \ne (-1)^{n}"),
        ("0 < eps <= K3", r"0 < \varepsilon \le K_{3}"),
        ("gamma(gamma_d) <~ (2*n)!", r"\Gamma(\gamma_{d}) \lesssim (2 n)!"),
        ("besselj(nu, x) == harmonic(n)", r"\mathrm{J}_{\nu}(x) = \mathrm{H}_{n}"),
        ("my_name in Z", r"\mathsf{my\_name} \in \mathbb{Z}"),
    ],
)
def test_typesets(text, latex):
    assert typeset(Reader().formula(text)) == latex


@pytest.mark.parametrize(
    "shape",
    ["{0}", "sqrt({0})", "1/({0})", "2^({0})", "Abs({0})", "Sum(k, (k, 1, {0}))", "9" * 900],
    ids=lambda shape: shape[:12],
)
def test_a_long_formula_comes_in_short_balanced_pieces(shape):
    polynomial = " + ".join(f"{k}*x^{k}/7" for k in range(2, 60))
    for piece in pieces(Reader().term(shape.format(polynomial))):
        assert len(piece) < 60
        assert piece.count("{") == piece.count("}")
        assert piece.count(r"\left") == piece.count(r"\right")


@pytest.mark.parametrize("shape", ["Integral({}, (x, 0, 1))", "Sum({}, (x, 1, n))"])
@pytest.mark.parametrize("terms", range(2, 12))
def test_a_line_never_breaks_between_a_large_sign_and_what_follows_it(shape, terms):
    body = " + ".join(f"{k}*x^{k}" for k in range(2, terms + 2))
    first = pieces(Reader().term(shape.format(body)))[0]
    assert "2 x^{2}" in first
