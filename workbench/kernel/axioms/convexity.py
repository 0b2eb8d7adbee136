"""Gradients of convex and of smooth functions.

Nesterov is Lectures on Convex Optimization (2018), Rockafellar is Convex Analysis
(1970), and Bauschke and Combettes is Convex Analysis and Monotone Operator Theory (2017).
"""

from workbench.kernel.axioms.probability import for_each_index
from workbench.kernel.schema import Schema

_ONE_POINT, _TWO_POINTS = ("f: H -> R", "x: H"), ("f: H -> R", "x y: H")
_EXISTS = "Grad(f, x) in H"
_GAP = "f(y) - f(x) - Inner(Grad(f, x), y - x)"
_SUPPORT = "the existence of a supporting line or plane (Rockafellar, Theorem 23.4)"

AXIOMS = {
    # Not in Hilbert, where even a linear function need not be continuous.
    "subgradient": Schema(
        _SUPPORT,
        "Exists(g in R^d, ForAll(y in R^d, f(y) >= f(x) + Inner(g, y - x)))",
        ("Convex(f)",),
        ("f: R^d -> R", "x: R^d"),
    ),
    "supporting line": Schema(
        _SUPPORT,
        "Exists(g in R, ForAll(y in R, f(y) >= f(x) + g*(y - x)))",
        ("Convex(f)",),
        ("f: R -> R",),
    ),
    "finite jensen": Schema(
        "Jensen's inequality for finitely many points (Bauschke and Combettes, Chapter 8)",
        "f(z) <= Sum(p(j)*f(x(j)), (j, first, last))",
        (
            "Convex(f)",
            "first in Z",
            "last in Z",
            for_each_index("p(j) >= 0"),
            "Sum(p(j), (j, first, last)) == 1",
            "z == Sum(p(j)*x(j), (j, first, last))",
        ),
        ("f: H -> R", "p: Z -> R", "x: Z -> H", "z: H"),
    ),
    "convex tangent": Schema(
        "the tangent bound for a convex function (Bauschke and Combettes, Proposition 17.7)",
        f"{_GAP} >= 0",
        ("Convex(f)", _EXISTS),
        _TWO_POINTS,
    ),
    "descent lemma": Schema(
        "the descent lemma (Nesterov, Lemma 1.2.3)",
        f"-L/2*Norm(y - x)^2 <= {_GAP} <= L/2*Norm(y - x)^2",
        ("LipschitzGradient(f, L)",),
        _TWO_POINTS,
    ),
    "bounded gradient": Schema(
        "the bound on the gradient of a Lipschitz function (Bauschke and Combettes, Chapter 17)",
        "Norm(Grad(f, x)) <= Abs(L)",
        ("Lipschitz(f, L)", _EXISTS),
        _ONE_POINT,
    ),
    "monotone slope": Schema(
        "the sign of the derivative of a monotone function (from its definition, DLMF 1.4(iii))",
        "c*Grad(f, x) >= 0",
        ("ForAll(y in R, x <= y implies c*f(x) <= c*f(y))", "Grad(f, x) in R"),
        ("f: R -> R",),
    ),
    "stationary point": Schema(
        "Fermat's theorem on extrema (Nesterov, Theorem 1.2.1)",
        "Grad(f, x) == 0",
        ("ForAll(y in H, c*f(x) <= c*f(y))", "c != 0", _EXISTS),
        _ONE_POINT,
    ),
}
