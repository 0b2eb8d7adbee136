"""Theorems about unknown objects, stated as the axioms are and with the same references."""

from workbench.kernel.axioms.probability import INDEPENDENT_RANGE, for_each_index
from workbench.kernel.schema import Schema

_TWO_POINTS, _EXISTS = ("f: H -> R", "x y: H"), "Grad(f, x) in H"
_GAP = "f(y) - f(x) - Inner(Grad(f, x), y - x)"
_BALL, _ON_A_BALL = "w in H, Norm(w) <= radius", "the case of equality in Cauchy-Schwarz (HJ 5.1)"

# A proof may use the theorems before its own.
OBJECTS = {
    "Cauchy-Schwarz": Schema(
        "the Cauchy-Schwarz inequality (HJ 5.1)",
        "Abs(Inner(x, y)) <= Norm(x)*Norm(y)",
        sorts=("x y: H",),
    ),
    "largest on a ball": Schema(
        _ON_A_BALL, f"Sup(Inner(w, v), {_BALL}) == radius*Norm(v)", ("radius >= 0",), ("v: H",)
    ),
    "least on a ball": Schema(
        _ON_A_BALL, f"Inf(Inner(w, v), {_BALL}) == -radius*Norm(v)", ("radius >= 0",), ("v: H",)
    ),
    "largest modulus on a ball": Schema(
        _ON_A_BALL, f"Sup(Abs(Inner(w, v)), {_BALL}) == radius*Norm(v)", ("radius >= 0",), ("v: H",)
    ),
    "Euclidean norm": Schema(
        "the definition of the norm", "Norm(x)^2 == Sum(x[i]^2, (i, 1, d))", sorts=("x: R^d",)
    ),
    "Minkowski at infinity": Schema(
        "Minkowski's inequality (HJ appendix B)",
        "Norm(x + y, oo) <= Norm(x, oo) + Norm(y, oo)",
        sorts=("x y: R^d",),
    ),
    "Hölder at infinity": Schema(
        "Hölder's inequality (HJ appendix B)",
        "Abs(Inner(x, y)) <= Norm(x, 1)*Norm(y, oo)",
        sorts=("x y: R^d",),
    ),
    "semidefinite Cauchy-Schwarz": Schema(
        "the Cauchy-Schwarz inequality for a semidefinite form (HJ 5.1)",
        "Inner(x, A*y)^2 <= Inner(x, A*x)*Inner(y, A*y)",
        ("PSD(A)",),
        ("A: R^(n, n)", "x y: R^n"),
    ),
    "Frobenius inner product": Schema(
        "the Cauchy-Schwarz and triangle inequalities for the Frobenius norm (HJ 5.2)",
        "Abs(Inner(A, B)) <= Frobenius(A)*Frobenius(B)"
        " and Frobenius(A + B) <= Frobenius(A) + Frobenius(B)",
        sorts=("A B: R^(m, n)",),
    ),
    "one-sided inverse": Schema(
        "the inverse of a square matrix (HJ 0.5)",
        "Invertible(A) and Invertible(B)",
        ("A*B == Identity(n)",),
        ("A B: R^(n, n)",),
    ),
    "concave tangent": Schema(
        "the tangent bound for a concave function (Bauschke and Combettes, Proposition 17.7)",
        f"{_GAP} <= 0",
        ("Concave(f)", _EXISTS),
        _TWO_POINTS,
    ),
    "strongly convex tangent": Schema(
        "the quadratic lower bound for a strongly convex function (Nesterov, Theorem 2.1.9)",
        f"{_GAP} >= mu/2*Norm(y - x)^2",
        ("StronglyConvex(f, mu)", _EXISTS),
        _TWO_POINTS,
    ),
    "norm of a symmetric matrix": Schema(
        "Rayleigh's theorem (HJ 4.2)",
        "Exists(v in R^n, Norm(v) == 1 and Abs(Inner(v, A*v)) == Norm(A))",
        ("Symmetric(A)",),
        ("A: R^(n, n)",),
    ),
    "smooth convex": Schema(
        "the lower bound for a smooth convex function (Nesterov, Theorem 2.1.5)",
        f"2*L*({_GAP}) >= Norm(Grad(f, y) - Grad(f, x))^2",
        ("Convex(f)", "LipschitzGradient(f, L)"),
        _TWO_POINTS,
    ),
    "smooth strongly convex": Schema(
        "the lower bound for a smooth, strongly convex function (from Nesterov, Theorem 2.1.5)",
        f"2*(L - mu)*({_GAP} - mu/2*Norm(y - x)^2) >= Norm(Grad(f, y) - Grad(f, x) - mu*(y - x))^2",
        ("StronglyConvex(f, mu)", "LipschitzGradient(f, L)"),
        _TWO_POINTS,
    ),
    "quadratic growth": Schema(
        "the growth of a strongly convex function away from its minimum (Nesterov, Theorem 2.1.8)",
        "f(y) >= f(x) + mu/2*Norm(y - x)^2",
        ("StronglyConvex(f, mu)", "ForAll(z in H, f(x) <= f(z))"),
        _TWO_POINTS,
    ),
    "Frobenius norm": Schema(
        "the definition of the Frobenius norm",
        "Frobenius(A)^2 == Sum(Sum(A[i, j]^2, (j, 1, n)), (i, 1, m))",
        sorts=("A: R^(m, n)",),
    ),
    "mean of a product": Schema(
        "the mean of a product of independent variables",
        "Expect(Product(Y(j), (j, first, last))) == Product(Expect(Y(j)), (j, first, last))",
        (*INDEPENDENT_RANGE, for_each_index("Expect(Y(j)) in R")),
        sorts=("Y: Z -> Random",),
    ),
    "root mean square": Schema(
        "the Cauchy-Schwarz inequality for a mean",
        "Expect(X) <= sqrt(Expect(X^2))",
        ("Expect(X) in R", "Expect(X^2) in R"),
        sorts=("X: Random",),
    ),
    "random combination": Schema(
        "Bienaymé's identity for a combination of vectors with independent, centred weights",
        "Expect(Norm(c*Sum(Y(j)*x(j), (j, first, last)))^2)"
        " == c^2*Sum(square(j)*Norm(x(j))^2, (j, first, last))",
        (*INDEPENDENT_RANGE, for_each_index("Expect(Y(j)) == 0 and Expect(Y(j)^2) == square(j)")),
        sorts=("Y: Z -> Random", "x: Z -> H", "square: Z -> R"),
    ),
    "union bound": Schema(
        "the union bound",
        "Expect(X) <= Sum(Expect(Y(j)), (j, first, last))",
        (
            "first in Z and last in Z and Expect(X) in R",
            for_each_index("Expect(Y(j)) in R and AlmostSurely(Y(j) >= 0)"),
            "AlmostSurely(X <= 0 or Exists(j in Z, first <= j <= last and X <= Y(j)))",
        ),
        sorts=("X: Random", "Y: Z -> Random"),
    ),
    "hoeffding inequality": Schema(
        "Hoeffding's inequality (Hoeffding 1963, Theorem 2)",
        "Prob(Sum(Y(j), (j, first, last)) - (last - first + 1)*mean >= gap)"
        " <= exp(-2*gap^2/((last - first + 1)*(high - low)^2))",
        (
            *INDEPENDENT_RANGE,
            "first <= last and low < high and gap >= 0",
            for_each_index("AlmostSurely(low <= Y(j) <= high) and Expect(Y(j)) <= mean"),
        ),
        sorts=("Y: Z -> Random",),
    ),
}
