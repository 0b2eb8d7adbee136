"""How the theorems about unknown objects follow from the axioms."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from workbench.derived import rules
from workbench.derived.inference import paired
from workbench.kernel import term as t
from workbench.kernel.context import excess
from workbench.kernel.term import Term, rel
from workbench.search.theorems.object_script import ObjectScript
from workbench.search.theorems.script import formula

Derivation = Callable[[ObjectScript], None]
DERIVATIONS: dict[str, Derivation] = {}


def _derives(name: str) -> Callable[[Derivation], Derivation]:
    return lambda derivation: DERIVATIONS.setdefault(name, derivation)


def _telling_vectors(form: str, x: str = "x", y: str = "y") -> tuple[str, str]:
    """A form that is not negative at these meets Cauchy-Schwarz. The second is for a null y."""
    a, b, c = form.format(x, x), form.format(y, y), form.format(x, y)
    return f"({b}*{x} - {c}*{y})", f"({c}*{x} - ({a} + 1)*{y})"


@_derives("Cauchy-Schwarz")
def _(script: ObjectScript) -> None:
    script.expand(*(f"Norm({v})^2" for v in _telling_vectors("Inner({}, {})")))


def _on_a_ball(script: ObjectScript, sign: str = "") -> None:
    bound, value = script.chain.goal.formula.args
    centre, best = script.read("0*v"), f"({sign}radius/Norm(v))*v"
    with script.applying(rules.least_bound(bound, value, centre)) as each:
        each.use("Cauchy-Schwarz", x="w", y="v")
    with script.case("Norm(v) > 0") as nonzero:
        nonzero.expand(f"Norm({best})^2", f"Inner({best}, v)")
        nonzero.apply(rules.upper_bound(bound, nonzero.read(best)))
    script.apply(rules.upper_bound(bound, centre))
    script.expand("Inner(0*v, v)")


DERIVATIONS["largest on a ball"] = DERIVATIONS["largest modulus on a ball"] = _on_a_ball
DERIVATIONS["least on a ball"] = partial(_on_a_ball, sign="-")


@_derives("semidefinite Cauchy-Schwarz")
def _(script: ObjectScript) -> None:
    for v in ("x", "y", *_telling_vectors("Inner({}, A*{})")):
        script.use("semidefinite form", A="A", x=v)
        script.expand(f"Inner({v}, A*{v})")
    script.expand("Inner(x, A*y)")


@_derives("Frobenius inner product")
def _(script: ObjectScript) -> None:
    matrices = "A", "B", "A + B", *_telling_vectors("Inner({}, {})", "A", "B")
    a, b, total, first, second = (f"Frobenius({m})" for m in matrices)
    letters = {"a": a, "b": b, "c": "Inner(A, B)"}
    script.lemma(
        "a >= 0 and b >= 0 and u >= 0 and v >= 0 and u == b^4*a^2 - c^2*b^2"
        " and v == c^2*a^2 - 2*c^2*(a^2 + 1) + (a^2 + 1)^2*b^2",
        "Abs(c) <= a*b",
        **letters | {"u": f"{first}^2", "v": f"{second}^2"},
    )
    given = "a >= 0 and b >= 0 and Abs(c) <= a*b and s^2 == a^2 + 2*c + b^2"
    script.lemma(given, "s <= a + b", **letters, s=total)


@_derives("Euclidean norm")
def _(script: ObjectScript) -> None:
    script.use("inner product by entries", x="x", y="x")
    script.expand("Inner(x, x)")
    total = script.chain.goal.formula.args[1]
    script.apply(rules.linearity(total, t.ZERO, t.ONE, script.read("Sum(x[i]*x[i], (i, 1, d))")))


@_derives("one-sided inverse")
def _(script: ObjectScript) -> None:
    kernel = "ForAll(v in R^n, Norm({}*v) == 0 implies Norm(v) == 0)"
    with script.showing(kernel.format("B")) as inner:
        inner.use("operator norm", A="A", x="B*v")
        inner.expand("Norm(A*(B*v))")
    script.use("trivial kernel", A="B")
    with script.showing(kernel.format("A")) as inner:
        both_ways = "Norm((A*B)*(Inverse(B)*v))"
        with inner.showing(f"{both_ways} == Norm(A*v)") as plain:
            plain.apply(rules.forget(script.read("A*B == Identity(n)")))
            plain.identity(plain.read(f"{both_ways} == Norm(A*(B*(Inverse(B)*v)))"))
        inner.identity(inner.read(f"{both_ways} == Norm(Inverse(B)*v)"))
        inner.use("operator norm", A="B", x="Inverse(B)*v")
        inner.expand("Norm(B*(Inverse(B)*v))")
    script.use("trivial kernel", A="A")


@_derives("norm of a symmetric matrix")
def _(script: ObjectScript) -> None:
    """If A stretches v most, then A*v + Norm(A)*v is an eigenvector, or else v is."""
    script.use("attained norm", A="A")
    script.apply(rules.obtain(script.latest))
    up, down = "(A*v + Norm(A)*v)", "(A*v - Norm(A)*v)"
    for u in ("v", up, down):
        with script.showing(f"Abs(Inner({u}, A*{u})) <= Norm(A)*Norm({u})^2") as inner:
            inner.use("Cauchy-Schwarz", x=u, y=f"A*{u}")
            inner.use("operator norm", A="A", x=u)
            inner.lemma(
                "c <= a*b and b <= k*a and a >= 0",
                "c <= k*a^2",
                a=f"Norm({u})",
                b=f"Norm(A*{u})",
                c=f"Abs(Inner({u}, A*{u}))",
                k="Norm(A)",
            )
    form, unit = f"Inner({up}, A*{up})", f"({up}/Norm({up}))"
    script.lemma(
        "k >= 0 and n == 1 and m == k and Abs(c) <= k*n^2 and Abs(a) <= k*u^2 and Abs(b) <= k*w^2"
        " and a == b + 4*k*m^2 and u^2 == m^2 + 2*k*c + k^2*n^2 and w^2 == m^2 - 2*k*c + k^2*n^2",
        "a == k*u^2 and (u == 0 implies Abs(c) == k)",
        **{"a": form, "b": f"Inner({down}, A*{down})", "c": "Inner(v, A*v)", "k": "Norm(A)"},
        **{"m": "Norm(A*v)", "n": "Norm(v)", "u": f"Norm({up})", "w": f"Norm({down})"},
    )
    with script.case(f"Norm({up}) == 0") as case:
        case.apply(rules.by_witness(case.read("v")))
    script.apply(rules.by_witness(script.read(unit)))
    script.lemma(
        "k >= 0 and u != 0 and a == k*u^2 and q*u^2 == a and n^2 == 1 and n >= 0",
        "n == 1 and Abs(q) == k",
        **{"a": form, "k": "Norm(A)", "u": f"Norm({up})"},
        **{"n": f"Norm({unit})", "q": f"Inner({unit}, A*{unit})"},
    )


def _largest(script: ObjectScript, x: str) -> tuple[Term, Term]:
    """That no entry is larger than the maximum norm, and that one is as large."""
    script.use("largest entry", x=x)
    bound, attained = script.chain.goal.hypotheses[-2:]
    return bound, attained


@_derives("Minkowski at infinity")
def _(script: ObjectScript) -> None:
    script.apply(rules.obtain(_largest(script, "x + y")[1]))
    for x in "xy":
        script.instance(_largest(script, x)[0], "i")
    script.expand("(x + y)[i]")
    script.by_arithmetic()


@contextmanager
def _summing(script: ObjectScript, *weighted: tuple[str, str]) -> Iterator[ObjectScript]:
    """Assume that a combination of sums over the entries is not negative, as its terms are not."""
    whole = script.read(f"Sum({' + '.join(f'({c})*({body})' for c, body in weighted)}, (i, 1, d))")
    pieces = (script.read(x) for c, body in weighted for x in (c, f"Sum({body}, (i, 1, d))"))
    script.apply(rules.linearity(whole, t.ZERO, *pieces))
    with script.applying(rules.positivity(whole, 0)) as each:
        yield each


@_derives("Hölder at infinity")
def _(script: ObjectScript) -> None:
    script.use("inner product by entries", x="x", y="y")
    script.use("p-norm", x="x", alpha="1")
    bound = _largest(script, "y")[0]
    for sign in ("1", "-1"):
        with _summing(script, ("Norm(y, oo)", "Abs(x[i])"), (sign, "x[i]*y[i]")) as each:
            each.instance(bound, "i")


_GAP = "(f(y) - f(x) - Inner(Grad(f, x), y - x))"


@_derives("concave tangent")
def _(script: ObjectScript) -> None:
    script.use("convex tangent", f="point: H -> -f(point)", x="x", y="y")


@_derives("strongly convex tangent")
def _(script: ObjectScript) -> None:
    script.use("convex tangent", f="point: H -> f(point) - mu/2*Inner(point, point)", x="x", y="y")


def _between_the_bounds(script: ObjectScript, tangent: str, mu: str) -> None:
    """The tangent bound at x and the descent lemma at y meet best at y - w/(L - mu)."""
    constants = {} if mu == "0" else {"mu": mu}
    w = f"(Grad(f, y) - Grad(f, x){' - mu*(y - x)' * len(constants)})"
    room = "(L - mu)" if constants else "L"
    gap = f"({_GAP}{' - mu/2*Norm(y - x)^2' * len(constants)})"
    script.have("Grad(f, x) in H and Grad(f, y) in H")
    with script.showing(f"Exists(s in R, ({room} > 0 implies s*{room} == 1) and s > 0)") as some:
        with some.case(f"{room} > 0") as case:
            case.apply(rules.by_witness(case.read(f"1/{room}")))
        some.apply(rules.by_witness(t.ONE))
    script.apply(rules.obtain(script.latest))
    z, slacks = f"(y - s*{w})", []
    for start, end in (("x", "y"), ("y", z)):
        script.use(tangent, f="f", x="x", y=end, **constants)
        slacks.append(excess(script.latest)[0])
        script.use("descent lemma", f="f", x=start, y=end, L="L")
        slacks.append(excess(script.latest)[0])
    letters = dict(zip("abcr", slacks, strict=True))
    script.lemma(
        "a >= 0 and b >= 0 and c >= 0 and r >= 0 and u >= 0 and v >= 0 and s > 0"
        " and (k > 0 implies s*k == 1)"
        " and g == a and k*u^2/2 - g == b and g - (s - k*s^2/2)*v^2 == c + r",
        "2*k*g >= v^2",
        **letters,
        g=gap,
        k=room,
        u="Norm(y - x)",
        v=f"Norm({w})",
    )
    for old, new in zip(script.chain.goal.formula.args, script.latest.args, strict=True):
        if old is not new:
            script.identity(rel(old, "==", new))
            script.apply(rules.rewrite(old, new))


@_derives("smooth convex")
def _(script: ObjectScript) -> None:
    _between_the_bounds(script, "convex tangent", "0")


@_derives("smooth strongly convex")
def _(script: ObjectScript) -> None:
    _between_the_bounds(script, "strongly convex tangent", "mu")


@_derives("quadratic growth")
def _(script: ObjectScript) -> None:
    """Otherwise a point of the chord near x would lie below the minimum."""
    curved, least = script.chain.goal.hypotheses[-2:]
    script.instance(least, "y")
    with script.case("f(y) >= f(x) + mu/2*Norm(y - x)^2"):
        pass
    with script.showing(
        "Exists(s in R, 0 < s < 1 and f(y) - f(x) < (1 - s)*mu/2*Norm(y - x)^2)"
    ) as some:
        some.apply(rules.by_witness(some.read("1/2 - (f(y) - f(x))/(mu*Norm(y - x)^2)")))
    script.apply(rules.obtain(script.latest))
    script.instance(least, "s*y + (1 - s)*x")
    script.apply(rules.spelled_out(curved))
    script.instance(script.latest, "y", "x", "s")


def _in_range(script: ObjectScript, value: str) -> None:
    """Assume the hypothesis about each j from first to last, at this value."""
    general = next(h for h in script.chain.goal.hypotheses if h.op == "ForAll")
    script.instance(general, value)


@_derives("mean of a product")
def _(script: ObjectScript) -> None:
    independence = script.read("Independent(Y)")
    product, means = "Product(Y(j), (j, first, {}))", "Product(Expect(Y(j)), (j, first, {}))"
    with script.case("last < first") as empty:
        _mean_of_nothing(empty, product.format("last"), means.format("last"))
    so_far = f"Expect({product.format('k')}) == {means.format('k')}"
    with script.showing(f"ForAll(k in Z, first - 1 <= k <= last implies {so_far})") as each:
        each.apply(rules.induction(t.var("k"), each.read("first - 1"), 1))
        _in_range(each, "k + 1")
        before, new = each.read(f"Expect({product.format('k')})"), each.read("Expect(Y(k + 1))")
        each.apply(rules.factorise(independence, before, new, t.var("k")))
        joint, longer = each.latest.args[0], each.read(f"Expect({product.format('k + 1')})")
        each.have(f"AlmostSurely({product.format('k + 1')} == {product.format('k')}*Y(k + 1))")
        each.apply(rules.linearity(longer, t.ZERO, t.ONE, joint))
        each.have(f"{means.format('k + 1')} == {means.format('k')}*Expect(Y(k + 1))")
        each.by_arithmetic()
    script.instance(script.latest, "last")


def _mean_of_nothing(script: ObjectScript, product: str, means: str) -> None:
    script.apply(rules.linearity(script.read(f"Expect({product})"), t.ONE))
    script.apply(rules.empty(script.read(means)))


@_derives("root mean square")
def _(script: ObjectScript) -> None:
    spread = "Expect((X - Expect(X))^2)"
    script.combine(spread, "Expect(X)^2", "1", "Expect(X^2)", "-2*Expect(X)", "Expect(X)")
    script.apply(rules.positivity(script.read(spread), 0))


@_derives("random combination")
def _(script: ObjectScript) -> None:
    over, spread = "(j, first, last)", "Expect(Norm(Y(j)*x(j) - 0*x(j))^2)"
    each = f"Expect(Y(j)*x(j)) == 0*x(j) and {spread} == square(j)*Norm(x(j))^2"
    with script.showing(f"ForAll(j in Z, first <= j <= last implies {each})") as term:
        _in_range(term, "j")
        with term.showing("Expect(Norm(x(j))*Y(j)) == 0") as size:
            size.combine("Expect(Norm(x(j))*Y(j))", "0", "Norm(x(j))", "Expect(Y(j))")
        term.apply(
            rules.dominated(*map(term.read, ("Expect(Y(j)*x(j))", "Expect(Norm(x(j))*Y(j))")))
        )
        with term.showing(f"{spread} == square(j)*Norm(x(j))^2") as size:
            size.combine(spread, "0", "Norm(x(j))^2", "Expect(Y(j)^2)")
    script.use(
        "variance of a sum", Y="j: R -> random: Y(j)*x(j)", mean="j: R -> 0*x(j)", v="0*x(0)"
    )
    stated, wanted = script.latest.args[0], script.chain.goal.formula.args[0]
    script.apply(rules.linearity(wanted, t.ZERO, t.ONE, stated))
    script.combine(f"Sum({spread}, {over})", "0", "1", f"Sum(square(j)*Norm(x(j))^2, {over})")
    script.have(f"Norm(c*Sum(0*x(j), {over}) + 0*x(0)) == 0")


@_derives("union bound")
def _(script: ObjectScript) -> None:
    total, means = "Sum(Y(j), (j, first, last))", "Sum(Expect(Y(j)), (j, first, last))"
    signs = "ForAll(j in Z, first <= j <= last implies AlmostSurely(Y(j) >= 0))"
    covered = script.latest
    with script.showing(signs) as each:
        _in_range(each, "j")
    script.apply(rules.exchange(script.read(f"Expect({total})"), script.read(means)))
    with script.showing(f"AlmostSurely({total} - X >= 0)") as there:
        there.apply(rules.at_an_outcome(script.read(signs), covered))
        either = there.latest
        whole = there.chain.goal.formula.args[0].args[0]
        there.apply(rules.positivity(whole, 0))
        with there.applying(rules.cases(either.args[0])) as case:
            case.by_arithmetic()
        with there.proving(either.args[1]) as other:
            other.by_arithmetic()
        there.apply(rules.obtain(either.args[1]))
        with there.proving(rel(there.latest.args[1], "<=", whole)):
            pass
        there.by_arithmetic()
    gap = script.read(f"Expect({total} - X)")
    means_of_parts = map(script.read, (f"Expect({total})", "-1", "Expect(X)"))
    script.apply(rules.linearity(gap, t.ZERO, t.ONE, *means_of_parts))
    script.apply(rules.positivity(gap, 0))
    script.by_arithmetic()


@_derives("Frobenius norm")
def _(script: ObjectScript) -> None:
    script.use("trace", A="A*Transpose(A)")
    script.use("matrix times matrix", A="A", B="Transpose(A)")
    script.identity(script.read("Frobenius(A)^2 == Trace(A*Transpose(A))"))
    entries, rows = script.chain.goal.hypotheses[-2], script.chain.goal.formula.args[1]
    diagonal = script.read("Sum((A*Transpose(A))[i, i], (i, 1, m))")
    with script.applying(rules.linearity(rows, t.ZERO, t.ONE, diagonal)) as row:
        row.instance(entries, "i", "i")
        squares = row.chain.goal.formula.args[0]
        row.apply(rules.linearity(squares, t.ZERO, t.ONE, row.latest.args[1]))
        row.by_arithmetic()
    script.by_arithmetic()


@_derives("hoeffding inequality")
def _(script: ObjectScript) -> None:
    """Chernoff's bound, at the best s."""
    n, width, over = "(last - first + 1)", "(high - low)", "(j, first, last)"
    with script.showing(f"Exists(s in R, s >= 0 and s*{n}*{width}^2 == 4*gap)") as some:
        some.apply(rules.by_witness(some.read(f"4*gap/({n}*{width}^2)")))
    script.apply(rules.obtain(script.latest))
    one, rate = "Expect(exp(s*Y(j)))", f"(s*mean + s^2*{width}^2/8)"
    each = f"ForAll(j in Z, first <= j <= last implies {one} > 0 and log({one}) <= {rate})"
    with script.showing(each) as term:
        _in_range(term, "j")
        term.use("hoeffding lemma", X="random: Y(j)", s="s", low="low", high="high")
        term.apply(rules.positivity(term.read(one), 1))
        term.searched(
            "0 < a <= exp(s*m + b) and m <= c and s >= 0",
            "log(a) <= s*c + b",
            **{"a": one, "m": "Expect(Y(j))", "c": "mean", "b": f"s^2*{width}^2/8"},
        )
        term.by_arithmetic()
    script.use("mean of a product", Y="j: R -> random: exp(s*Y(j))")
    product, means, logs = (
        f"Product(exp(s*Y(j)), {over})",
        f"Product({one}, {over})",
        f"Sum(log({one}), {over})",
    )
    with script.showing(f"{means} == exp({logs})") as same:
        same.apply(rules.logarithm(same.read(means)))
    script.have(f"{logs} <= {n}*{rate}")
    event, level = f"Sum(Y(j), {over}) - {n}*mean >= gap", f"s*({n}*mean + gap)"
    with script.showing(f"AlmostSurely({product} >= exp({level})*Indicator({event}))") as there:
        there.apply(rules.at_an_outcome())
        long, bound = there.chain.goal.formula.args
        there.apply(rules.logarithm(long))
        power = there.chain.goal.formula.args[0].args[0]
        (summed,) = (n for n in t.subterms(bound, enter_binders=True) if n.op == "Sum")
        there.apply(rules.linearity(power, t.ZERO, there.read("s"), summed))
        pairs = paired({"a": power, "b": summed, "c": there.read(f"{n}*mean")})
        chernoff = "exp(a) >= exp(s*(c + gap))*Indicator(b - c >= gap)"
        there.apply(rules.lemma(formula("s >= 0 and a == s*b"), formula(chernoff), *pairs))
        there.by_arithmetic()
    script.apply(rules.dominated(script.read(f"Prob({event})"), script.read("Expect(1)")))
    gap = f"Expect({product} - exp({level})*Indicator({event}))"
    script.combine(gap, "0", "1", f"Expect({product})", f"-exp({level})", f"Prob({event})")
    script.apply(rules.positivity(script.read(gap), 0))
    exponent, chance = f"-2*gap^2/({n}*{width}^2)", f"Prob({event})"
    script.lemma(
        "n > 0 and w > 0 and s*n*w^2 == 4*gap and a <= n*(s*mean + s^2*w^2/8)",
        "a - s*(n*mean + gap) <= -2*gap^2/(n*w^2)",
        **{"n": n, "w": width, "a": logs},
    )
    with script.showing(f"exp({level})*{chance} <= exp({logs})") as markov:
        markov.by_arithmetic()
    letters = {"a": logs, "b": level, "c": exponent, "p": chance}
    script.searched("exp(b)*p <= exp(a) and a - b <= c", "p <= exp(c)", **letters)
