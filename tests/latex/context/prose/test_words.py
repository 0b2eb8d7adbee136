"""What words say of a symbol, what they leave unread, and what they lay down for a whole text."""

import pytest

from workbench.formulas.untidy import as_latex
from workbench.tex.tokens import texts


def table(text):
    return [tuple(map(str.strip, line.split("»"))) for line in text.strip().splitlines()]


PROPERTIES = r"""
Let $a$ and $b$ be positive. » a>0; b>0
Let $x > 0$ and $n$ be an integer. » n\in\mathbb{Z}
Fix a sufficiently large positive integer $n$. » n\text{islargeenough}; n>0; n\in\mathbb{Z}
For all non-negative integers $m, n$, » m\ge0; n\ge0; m\in\mathbb{Z}; n\in\mathbb{Z}
Let $n$ be even. » \frac{n}{2}\in\mathbb{Z}
Let $t$ be between $0$ and $1$. » 0\let\le1
Suppose that $x + y$ is at most $1$. » x+y\le1
Let $K$ be the number of arms and $p$ the probability of a win. » K\in\mathbb{Z}; K\ge0; p\in[0,1]
Let $r$ be the distance from $x$ to $y$. » r\ge0
Let $f$ be a convex, $L$-smooth function. » f\text{isconvex}; f\text{is}L\text{-smooth}
Let $f$ be convex and $g$ be concave on $[0,1]$. » f\text{isconvex}; g\text{isconcaveon}[0,1]
Let $f: [a, b] \to \mathbb{R}$ be continuous. » f\text{iscontinuouson}[a,b]
Let $f$ be a function from $A$ to $B$. » f:A\toB
Let $v$ be a unit vector and $A$ a positive semidefinite matrix. » \|v\|=1; A\succeq0
Let $X$ and $Y$ be independent. » X,Y\text{areindependent}
Let $X$ be a random variable with mean $\mu$. » \mathbb{E}[X]=\mu
Suppose $x = 0$ or $x = 1$. » x=0\lorx=1
Suppose $f$ is not convex. »
Suppose $f$ is convex or concave. »
Suppose $f$ is log-concave. »
Suppose $f$ is locally convex. »
Suppose $f$ is convex in $x$. »
Suppose $f$ is even. »
Suppose $f$ is $L$-Lipschitz with respect to the other norm. »
Let $A$ be a positive operator. »
Let $C$ be a convex set. »
Let $K \subset \mathbb{R}^d$ be convex. »
Let $f$ be a positive function. »
Let $y$ be the integer part of $x$. »
Let $g$ be the negative gradient. »
Let $N$ be the expected number of pulls. »
Let $t$ be between $a$ and $b$. »
Suppose that the trace of $A$ is positive. »
Let $a$ and $b$ be positive and negative, respectively. »
Suppose $C$ is independent of $N$. »
Suppose $c$ is constant in $x$. »
It is false that $x$ is positive. »
"""

UNREAD = r"""
Then $a \le 1$ for $n$ sufficiently large. » n
Let $x$ be the minimiser. » x
Suppose that $A$ has full rank. » A
Here $d$ is the dimension. » d
The number of arms $K$ is known. » K
Let $x$ be as in Lemma \ref{three}. » x
Let $X$ be i.i.d. Bernoulli. » X
The point $x$ minimises the loss. » x
Solve $x^2 = y$. » x y
Let $a$ and $b$ be positive reals with $a < b$. »
Let $f$ be a convex function, and suppose that $x > 0$. »
Thus, multiplying by $x$, we get $x^2 > x$. »
"""

MOVES = r"""
Case 1: $x > 0$. » case
First suppose that $x > 0$. » case
Now assume $x < 0$. » next case
Otherwise $x < 0$. » next case, otherwise
In either case, $x \ne 0$. » end of cases
Suppose for a contradiction that $x > 1$. » contradiction
Then $1 < 0$, a contradiction. » contradicted
We argue by induction on $n$. » induction
Suppose that the bound holds for $n$. » induction hypothesis
W.l.o.g. $a < b$. » without loss
For example, take $x = 2$. » example
This completes the proof. » end of proof
This completes the proof of the claim. »
"""


@pytest.mark.parametrize(("text", "expected"), table(PROPERTIES))
def test_properties(clauses, text, expected):
    found = [as_latex(c.tokens).replace(" ", "") for c in clauses(text) if c.is_property]
    assert sorted(found) == sorted(filter(None, expected.split("; ")))


def test_a_list_with_dots_is_described_at_each_index(clauses):
    _, said = clauses(r"Let $a_1, \dots, a_n$ be positive.")
    (span,) = said.conditions
    assert as_latex(said.tokens).replace(" ", "") in ("a_i>0", "a_{i}>0")
    assert as_latex(span.tokens).replace(" ", "") == r"i\in\{1,\dots,n\}"
    assert said.general == {"i"}


@pytest.mark.parametrize(
    ("text", "role", "reach"),
    [("Let $x$ be positive.", "assumed", "onwards"),
     ("Thus $x$ is positive.", "asserted", "onwards"),
     ("If $x$ is positive, we are done.", "assumed", "sentence")],
)  # fmt: skip
def test_a_property_has_the_role_of_its_clause(clauses, text, role, reach):
    assert [(c.role, c.reach) for c in clauses(text) if c.is_property] == [(role, reach)]


@pytest.mark.parametrize(("text", "symbols"), table(UNREAD))
def test_unread(sentences, text, symbols):
    found = {name for s in sentences(text) for unread in s.unread for name in unread.symbols}
    assert found == set(symbols.split())


def test_assumptions_from_elsewhere_name_no_symbol(sentences):
    (sentence,) = sentences(r"Under the assumptions of Lemma \ref{one}, $a < b$.")
    assert frozenset() in [unread.symbols for unread in sentence.unread]


@pytest.mark.parametrize(
    ("text", "nouns"),
    [
        (r"Let $A$ be a matrix and $x_t$ a vector.", {"A": "a matrix", "x": "a vector"}),
        (r"Fix $\hat x \in \mathbb{R}^d$.", {"xhat": "a vector"}),
        ("Let $f$ be a function.", {"f": "a function"}),
        ("Let $A$ be symmetric.", {"A": "a matrix"}),
        ("Suppose that $v$ is orthogonal to $w$.", {}),
        ("Let $W$ be a symmetric channel.", {}),
        ("Let $T$ be a linear map.", {"T": "a linear operator"}),
        ("Let $T$ be a non-linear operator.", {"T": "an operator"}),
        (r"For a bilinear form $a(\cdot, \cdot)$,", {"a": "a bilinear form"}),
        (r"Let $u \in C^1(\Omega)$.", {}),
        (
            r"Let $A$ be $n \times n$, and $x$ a point in $\mathbb{R}^n$.",
            {"A": "a matrix", "x": "a vector"},
        ),
        ("The rows of $A$ are vectors.", {}),
        ("Let $x_i$ be a real number.", {}),
    ],
)
def test_descriptions(sentences, text, nouns):
    assert {name: said.noun for name, said in sentences(text)[0].descriptions} == nouns


@pytest.mark.parametrize(("text", "move"), table(MOVES))
def test_moves(sentences, text, move):
    assert sentences(text)[0].moves - {"supposition", "reached"} == set(move.split(", ")) - {""}


def test_a_sentence_names_what_it_starts_to_prove(sentences):
    assert sentences(r"We now prove Theorem \ref{main}.")[0].proves == ("main",)
    assert sentences(r"See the proof of Theorem \ref{main}.")[0].proves == ()


@pytest.mark.parametrize(
    ("text", "base"),
    [("All logarithms are to base $2$.", "2"),
     (r"We write $\log$ for the base-10 logarithm.", "10"),
     (r"Here $\log$ denotes the natural logarithm.", "e"), ("Take the natural logarithm.", ""),
     ("The base case is a log.", ""), (r"Some authors use $\log$ for base $10$.", ""),
     (r"We plot $\log_2 n$, the base 2 logarithm.", ""),
     (r"Here $\log$ is natural, and $\lg$ is to base $2$.", ""),
     ("Logarithms are to base 2, unless stated otherwise.", "2")],
)  # fmt: skip
def test_base_of_log(sentences, text, base):
    assert "".join(texts(sentences(text)[0].conventions.get("log_base", ()))) == base


@pytest.mark.parametrize(
    ("text", "conventions"),
    [
        (r"Let $\mathbb{N} = \{0, 1, \dots\}$.", {"naturals_start": 0}),
        (r"We write $\mathbb{N}$ for the set of positive integers.", {"naturals_start": 1}),
        (r"Here $i = \sqrt{-1}$.", {"imaginary_units": {"i"}}),
        (r"Here $i = \sqrt{2}$.", {}),
        ("The constant $C$ may change from line to line.", {"generic_constants": {"C"}}),
        ("Here $c$ is a constant independent of $h$.", {"generic_constants": {"c"}}),
        ("Let $c$ be a constant.", {}),
    ],
)
def test_conventions(sentences, text, conventions):
    assert sentences(text)[0].conventions == conventions
