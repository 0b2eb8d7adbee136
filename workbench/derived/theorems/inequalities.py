"""Bounds on the elementary functions by tangents, parabolas and Lipschitz constants."""

from workbench.derived.theorems.theorem import Theorem

# p and q are the lengths of (a, b) and (c, d).
_LENGTHS = ("p >= 0", "q >= 0", "p^2 == a^2 + b^2", "q^2 == c^2 + d^2")

INEQUALITIES = {
    "plane product": Theorem(
        "the Cauchy-Schwarz inequality in the plane",
        "a*c + b*d <= p*q",
        _LENGTHS,
        steps=("(p*q)^2 == (a*c + b*d)^2 + (a*d - b*c)^2",),
    ),
    "plane sides": Theorem(
        "the bounds between a modulus and the two parts",
        "Abs(a) <= p and Abs(b) <= p and p <= Abs(a) + Abs(b)",
        ("p >= 0", "p^2 == a^2 + b^2"),
    ),
    "plane triangle": Theorem(
        "the triangle inequality for complex numbers",
        "r <= p + q",
        (*_LENGTHS, "r^2 == (a + c)^2 + (b + d)^2"),
        steps=("(p*q)^2 == (a*c + b*d)^2 + (a*d - b*c)^2", "a*c + b*d <= p*q", "r^2 <= (p + q)^2"),
    ),
    "exp tangent at zero": Theorem(
        "the tangent bound for exp", "exp(a) >= 1 + a", patterns=("exp(a)",)
    ),
    "log tangent at one": Theorem(
        "the tangent bound for log", "log(a) <= a - 1", ("a > 0",), patterns=("log(a)",)
    ),
    "entropy tangent at one": Theorem(
        "the tangent bound for x*log(x)", "a*log(a) >= a - 1", ("a > 0",), patterns=("log(a)",)
    ),
    "cos parabola": Theorem(
        "the quadratic bound for cos", "cos(a) >= 1 - a^2/2", patterns=("cos(a)",)
    ),
    "cosh parabola": Theorem(
        "the quadratic bound for cosh", "cosh(a) >= 1 + a^2/2", patterns=("cosh(a)",)
    ),
    "sinh size": Theorem(
        "the linear bound for sinh", "Abs(sinh(a)) >= Abs(a)", patterns=("sinh(a)",)
    ),
    "sin size": Theorem("the linear bound for sin", "Abs(sin(a)) <= Abs(a)", patterns=("sin(a)",)),
    "Jordan": Theorem(
        "Jordan's inequality",
        "Abs(sin(a)) >= 2/pi*Min(Abs(a), pi - Abs(a))",
    ),
    "atan range": Theorem("the range of atan", "-pi/2 < atan(a) < pi/2"),
    "atan size": Theorem(
        "the linear bound for atan", "Abs(atan(a)) <= Abs(a)", patterns=("atan(a)",)
    ),
    "tanh size": Theorem(
        "the linear bound for tanh", "Abs(tanh(a)) <= Abs(a)", patterns=("tanh(a)",)
    ),
    "sin lipschitz": Theorem(
        "the Lipschitz bound for sin",
        "Abs(sin(a) - sin(b)) <= Abs(a - b)",
        patterns=("sin(a); sin(b)",),
    ),
    "cos lipschitz": Theorem(
        "the Lipschitz bound for cos",
        "Abs(cos(a) - cos(b)) <= Abs(a - b)",
        patterns=("cos(a); cos(b)",),
    ),
    "atan lipschitz": Theorem(
        "the Lipschitz bound for atan",
        "Abs(atan(a) - atan(b)) <= Abs(a - b)",
        patterns=("atan(a); atan(b)",),
    ),
    "tanh lipschitz": Theorem(
        "the Lipschitz bound for tanh",
        "Abs(tanh(a) - tanh(b)) <= Abs(a - b)",
        patterns=("tanh(a); tanh(b)",),
    ),
    "exp tangent": Theorem(
        "the convexity of exp", "exp(a) >= exp(b)*(1 + a - b)", patterns=("exp(a); exp(b)",)
    ),
    "power below exp": Theorem(
        "the tangent bound for log",
        "a^b <= exp(b*(a - 1))",
        ("a > 0", "b >= 0"),
        patterns=("a^b; exp(b*(a - 1))",),
    ),
    "exp conjugate": Theorem(
        "the Fenchel-Young inequality for exp",
        "exp(a) >= b*(1 + a - log(b))",
        ("b > 0",),
        patterns=("exp(a); log(b)",),
    ),
    "log tangent": Theorem(
        "the concavity of log",
        "b*(log(a) - log(b)) <= a - b",
        ("a > 0", "b > 0"),
        patterns=("log(a); log(b)",),
    ),
}
