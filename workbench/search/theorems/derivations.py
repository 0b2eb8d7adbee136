"""How the theorems are proved: by the search, after the steps here that it would not find."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from workbench.derived import rules, theorems
from workbench.derived.encoding import encode
from workbench.derived.theorems.objects import OBJECTS
from workbench.kernel import term as t
from workbench.kernel.calculus import derivative
from workbench.kernel.certificate import Certificate
from workbench.kernel.check import check, deep_recursion
from workbench.kernel.claim import Claim
from workbench.kernel.goal import Goal
from workbench.kernel.schema import Binding
from workbench.kernel.term import INFINITY, MINUS_INFINITY, PI, ZERO, rel
from workbench.notation.printing import show
from workbench.search.hints import Hints
from workbench.search.method import all_methods
from workbench.search.problem import Stuck
from workbench.search.prover import Chain, OutOfTime, Prover
from workbench.search.theorems import about_objects, library
from workbench.search.theorems.object_script import ObjectScript
from workbench.search.theorems.script import Script, formula, term

_SECONDS = 60
Derivation = Callable[[Script], None]
_DERIVATIONS: dict[str, Derivation] = {}
_REFLECTION = {"g": "rgamma(x)*rgamma(1 - x)", "s": "sin(pi*x)", "c": "cos(pi*x)", "p": "pi"}


def certificate(name: str) -> dict[str, Any]:
    """A new certificate for a theorem, which the kernel has accepted. Raises `Stuck`."""

    def derive(chain: Chain) -> Script:
        script = Script(chain)
        if name in _DERIVATIONS:
            _DERIVATIONS[name](script)
        for step in theorems.THEOREMS[name].steps:
            script.have(step)
        return script

    return _certificate(name, list(theorems.THEOREMS), theorems.as_claim(name), derive)


def certificate_in_sorts(name: str, binding: Binding) -> dict[str, Any]:
    """The same for a theorem about unknown objects."""

    def derive(chain: Chain) -> Script:
        about_objects.DERIVATIONS[name](script := ObjectScript(chain, binding))
        return script

    return _certificate(name, list(OBJECTS), OBJECTS[name].as_claim(binding), derive)


def _certificate(
    name: str, names: list[str], claim: Claim, derive: Callable[[Chain], Script]
) -> dict[str, Any]:
    prover = Prover(all_methods(), (), Hints(), _SECONDS)
    prover.unproved_theorems = names[names.index(name) :]
    chain = Chain(prover, Goal((), claim.statement).assume(*claim.given), prover.depth)
    try:
        with deep_recursion():
            found = encode(claim, Certificate("proof", (derive(chain).finish(),)))
    except OutOfTime:
        raise Stuck(f"time ran out in proving {show(claim.statement)}") from None
    check(claim, found)
    return found


def _derives(name: str) -> Callable[[Derivation], Derivation]:
    return lambda derivation: _DERIVATIONS.setdefault(name, derivation)


def _differentiate(script: Script, name: str, order: int) -> None:
    """Assume a derivative of an identity that holds for every x."""
    x, y = t.var("x"), t.var("y")
    left, right = library.stated((name, {"x": y})).args
    bound = t.binder("Derivative", left, "y", order, x)
    slopes = library.as_claim(name).statement.args
    for _ in range(order):
        slopes = tuple(derivative(side, "x") for side in slopes)
    with script.proving(rel(slopes[0], "==", slopes[1])) as inner:
        inner.apply(rules.rewrite(slopes[0], bound))
        inner.apply(rules.locally(bound, y, right, MINUS_INFINITY, INFINITY))


def _not_an_integer(script: Script, z: str, known: str, in_terms_of_z: str) -> None:
    """z is no integer, as otherwise `known` would be one."""
    with (
        script.proving(formula(f"not {z} in Z")) as inner,
        inner.applying(rules.cases(formula(f"{z} in Z"))) as whole,
    ):
        whole.lemma("m in Z and y == m", "y in Z", m=in_terms_of_z, y=known)
        whole.apply(rules.absurd(formula(f"{known} in Z")))


def _from_lerch(script: Script, square: str) -> None:
    with script.applying(rules.cases(formula("x > 0"))) as case:
        case.evaluate("lerch series", a="1/2", x=square)
    script.suppose("x < 0")
    script.evaluate("lerch series", a="1/2", x=square)


@_derives("first binomials")
def _(script: Script) -> None:
    """Weigh the terms by powers of d/n, and go on to the whole binomial sum."""
    weighted, plain = "Sum(binomial(n, k)*(d/n)^k, (k, {}))", "Sum(binomial(n, k), (k, 0, d))"
    head, tail, whole = (weighted.format(ends) for ends in ("0, d", "d + 1, n", "0, n"))
    script.know("binomial theorem", x="d/n", y="1")
    stated = script.chain.goal.hypotheses[-1].args[0]
    script.apply(rules.linearity(term(whole), t.ZERO, t.ONE, stated))
    gap = term("Sum(binomial(n, k)*((d/n)^k - (d/n)^d), (k, 0, d))")
    script.apply(rules.linearity(gap, *map(term, ("0", "1", head, "-(d/n)^d", plain))))
    with script.applying(rules.positivity(gap, 0)) as each:
        each.lemma("0 < x <= 1 and k <= d", "x^k - x^d >= 0", x="d/n")
        each.lemma("a >= 0 and b >= 0", "a*b >= 0", a="binomial(n, k)", b="(d/n)^k - (d/n)^d")
    script.apply(rules.positivity(term(tail), 0))
    with script.proving(formula(f"{whole} == {head} + {tail}")) as cut:
        cut.apply(rules.split(term(whole), term("d")))
    script.lemma("d > 0 and n > 0", "(d/n + 1)^n <= (d/n)^d*(E*n/d)^d", d="d")
    script.have("(d/n)^d > 0")
    script.by_arithmetic()


@_derives("sine off the integers")
def _(script: Script) -> None:
    _not_an_integer(script, "1 - x", "x", "1 - (1 - x)")
    script.have("gamma(x)*rgamma(x) == 1 and gamma(1 - x)*rgamma(1 - x) == 1")
    script.know("gamma reflection", x="x")


@_derives("Jordan")
def _(script: Script) -> None:
    script.suppose("a < pi")
    script.suppose("a > -pi")
    for piece, bound in (
        ("a >= pi/2", "sin(a) >= 2/pi*(pi - a)"),
        ("a >= 0", "sin(a) >= 2/pi*a"),
        ("a >= -pi/2", "-sin(a) >= -2/pi*a"),
    ):
        with script.applying(rules.cases(formula(piece))) as case:
            case.have(bound)
    script.have("-sin(a) >= 2/pi*(pi + a)")


@_derives("negative binomial")
def _(script: Script) -> None:
    script.apply(rules.induction(t.var("k"), ZERO, depth=1))
    script.know("binomial recurrence", x="-a", k="k")


@_derives("zero angle")
def _(script: Script) -> None:
    script.have("cos(2*u) == 1 - 2*sin(u)^2")
    for side in ("u > 0", "u < 0"):
        with script.applying(rules.cases(formula(side))) as case:
            case.apply(rules.absurd(formula("sin(u) == 0")))
            case.apply(rules.forget(*(h for h in case.chain.goal.hypotheses if h.op == "==")))


@_derives("digamma reflection")
def _(script: Script) -> None:
    _not_an_integer(script, "1 - x", "x", "1 - (1 - x)")
    script.know("sine off the integers", x="x")
    _differentiate(script, "gamma reflection", 1)
    script.know("gamma reflection", x="x")
    script.lemma(
        "p > 0 and s != 0 and g == s/p and g*(a - b) == c",
        "a == b + p*c/s",
        a="digamma(1 - x)",
        b="digamma(x)",
        **_REFLECTION,
    )


@_derives("trigamma reflection")
def _(script: Script) -> None:
    _not_an_integer(script, "1 - x", "x", "1 - (1 - x)")
    script.know("sine off the integers", x="x")
    _differentiate(script, "gamma reflection", 2)
    script.know("gamma reflection", x="x")
    script.know("digamma reflection", x="x")
    script.lemma(
        "p > 0 and s != 0 and c^2 + s^2 == 1 and g == s/p and d == p*c/s"
        " and g*(d^2 - a - b) == -p*s",
        "a == p^2/s^2 - b",
        a="polygamma(1, 1 - x)",
        b="polygamma(1, x)",
        d="digamma(1 - x) - digamma(x)",
        **_REFLECTION,
    )


@_derives("digamma duplication")
def _(script: Script) -> None:
    """The normal form knows the equation, so what takes work is that its terms are defined."""
    script.suppose("x <= 0")
    script.have("not 2*x in Z")
    _not_an_integer(script, "x", "2*x", "2*x")
    _not_an_integer(script, "x + 1/2", "2*x", "2*(x + 1/2) - 1")


@_derives("binomial absorption")
def _(script: Script) -> None:
    script.apply(rules.induction(t.var("k"), ZERO, depth=1))
    script.know("binomial recurrence", x="x + 1", k="k + 1")
    script.know("binomial recurrence", x="x", k="k")


@_derives("lambert inverse")
def _(script: Script) -> None:
    script.know("lambert", x="x*exp(x)")
    script.know("x exp x increasing", a="x", b="LambertW(x*exp(x))")
    script.know("x exp x increasing", a="LambertW(x*exp(x))", b="x")


@_derives("chebyshev cosine")
def _(script: Script) -> None:
    script.apply(rules.induction(t.var("n"), ZERO, depth=2))
    script.know("chebyshevt recurrence", n="n + 1", x="x")


@_derives("besselj reflection")
def _(script: Script) -> None:
    script.apply(
        rules.rewrite(term("besselj(-n, x)"), term("Integral(cos(x*sin(t) + n*t), (t, 0, pi))/pi"))
    )
    site = script.range
    script.go_on(site.substituted(PI - site.x, ZERO, PI, -1), "the reflection")
    script.evaluate("bessel integral", n="n", x="x")


@_derives("besselj half")
def _(script: Script) -> None:
    for order, name, wave in (("1/2", "sine series", "sin"), ("-1/2", "cosine series", "cos")):
        with script.proving(formula(f"besselj({order}, x) == sqrt(2/(pi*x))*{wave}(x)")) as inner:
            series, value = library.stated(("bessel series", {"a": term(order)})).args
            inner.know("bessel series", a=order, x="x")
            inner.apply(rules.rewrite(value, series))
            inner.evaluate(name, x="x")


@_derives("binomial series")
def _(script: Script) -> None:
    site = script.range
    k = site.x.value
    body = site.standard_body(("newton series", {"a": term("-a"), "x": term("-x")}))
    with script.applying(rules.telescope(site.bound, site.x, ZERO, t.ONE, body)) as each:
        each.know("negative binomial", a="a", k=k)
    script.evaluate("newton series", a="-a", x="-x")


@_derives("logarithm series")
def _(script: Script) -> None:
    script.evaluate("lerch series", a="1", x="x")


@_derives("arctangent series")
def _(script: Script) -> None:
    _from_lerch(script, "-x^2")


@_derives("hyperbolic arctangent series")
def _(script: Script) -> None:
    _from_lerch(script, "x^2")


@_derives("cosine transform")
def _(script: Script) -> None:
    site = script.range
    x, a = site.x, t.var("a")
    sine = t.call("sin", x)
    script.go_on(site.rewritten(x ** (a - 1) * sine, [(1 - a, x ** (a - 2) * sine)]), "parts")


@_derives("discriminant")
def _discriminant(script: Script) -> None:
    script.apply(rules.by_witness(term("(b + (c^2 - a*b)/(a + 1))/c")))
    script.lemma(
        "c != 0 and u > b and b >= 0 and a*u <= c^2",
        "(u/c)^2*a + b - 2*(u/c)*c < 0",
        u="b + (c^2 - a*b)/(a + 1)",
    )


@_derives("room in a power")
def _room_in_a_power(script: Script) -> None:
    larger = "b^q + (c - a*b^q)/(a + 1)"
    script.lemma(
        "b >= 0 and q > 0 and u > b^q", "u > 0 and (b > 0 implies q*log(b) < log(u))", u=larger
    )
    script.lemma(
        "b >= 0 and q > 0 and u > 0 and (b > 0 implies q*log(b) < log(u))", "u^(1/q) > b", u=larger
    )
    script.lemma("u > 0 and q > 0 and a*u < c", "a*(u^(1/q))^q < c", u=larger)
    script.apply(rules.by_witness(term(f"({larger})^(1/q)")))


@_derives("scaled young")
def _scaled_young(script: Script) -> None:
    shares = "r > 0 and q > 0 and r + q == 1 and a >= 0 and b >= 0"
    script.lemma(shares, "a^r*b^q <= r*a + q*b", a="a/s", b="b/t")
    script.lemma("a >= 0 and s > 0 and r > 0", "a^r == s^r*(a/s)^r")
    script.lemma("a >= 0 and s > 0 and r > 0", "a^r == s^r*(a/s)^r", a="b", s="t", r="q")
    script.lemma(
        "u > 0 and v > 0 and c <= (u*x)*(v*y) and x*y <= z",
        "u*v*z - c >= 0",
        u="s^r",
        v="t^q",
        x="(a/s)^r",
        y="(b/t)^q",
        z="r*a/s + q*b/t",
    )


@_derives("best young")
def _best_young(script: Script) -> None:
    for values in ({"a": "a^r"}, {"a": "t^q", "b": "a", "q": "r"}):
        script.know("room in a power", **values)
        script.apply(rules.obtain(script.chain.goal.hypotheses[-1]))
    script.apply(rules.by_witness(term("t_1"), term("t")))
    script.lemma(
        "u > 0 and u < c and r > 0 and q > 0 and r + q == 1 and 0 <= a < s and 0 <= b < t",
        "u*(r*a/s + q*b/t) - c < 0",
        u="t_1^r*t^q",
        s="t_1",
    )


@_derives("power chord")
def _power_chord(script: Script) -> None:
    script.suppose("c > 0")
    tangent = "a >= 0 and c > 0 and s > 0 and r > 0 and r <= 1"
    for values in ({}, {"a": "b", "s": "1 - s"}):
        script.lemma(tangent, "r*s^(1 - 1/r)*a >= c*(a^r/c^r - (1 - r)*s)", **values)
    script.lemma(
        "r > 0 and c > 0 and z > 0 and z <= x + y and r*u >= c*(x/z - (1 - r)*s)"
        " and r*v >= c*(y/z - (1 - r)*(1 - s))",
        "u + v - c >= 0",
        u="s^(1 - 1/r)*a",
        v="(1 - s)^(1 - 1/r)*b",
        x="a^r",
        y="b^r",
        z="c^r",
    )


@_derives("best chord")
def _best_chord(script: Script) -> None:
    share = "(c^r + a^r - b^r)/(2*c^r)"
    script.have("c > 0")
    script.lemma(
        "x >= 0 and y >= 0 and z > x + y",
        "0 < (z + x - y)/(2*z) < 1 and x < (z + x - y)/(2*z)*z and y < (1 - (z + x - y)/(2*z))*z",
        x="a^r",
        y="b^r",
        z="c^r",
    )
    below = "a >= 0 and c > 0 and s > 0 and r > 0 and a^r < s*c^r"
    script.lemma(below, "s^(1 - 1/r)*a < s*c", s=share)
    script.lemma(below, "s^(1 - 1/r)*a < s*c", s=f"1 - {share}", a="b")
    script.apply(rules.by_witness(term(share)))
