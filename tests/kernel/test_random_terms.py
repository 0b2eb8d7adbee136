"""Enclosures, normal forms, derivatives and expansions of random terms, against mpmath."""

from contextlib import suppress
from fractions import Fraction

import oracle
import pytest
import random_terms as random_
from hypothesis import given
from oracle import Undefined, Unsure, mp
from random_terms import RANDOM, seeded

from workbench.kernel import asymptotics, ball
from workbench.kernel import term as t
from workbench.kernel.algebra import simplify
from workbench.kernel.calculus import collected_derivative, derivative, smoothness
from workbench.kernel.context import context
from workbench.kernel.errors import Rejected
from workbench.kernel.functions.record import FUNCTIONS
from workbench.kernel.quadrature import quadrature

STEP = Fraction(1, 10**12)
X = t.var("x")


def within(value, enclosure):
    return oracle.inside(value, enclosure.lower(), enclosure.upper())


def slope(term, at):
    """A central difference. It raises `Undefined` unless the term is defined on both sides."""
    before, after = (oracle.value(term, at | {"x": at["x"] + h}) for h in (-STEP, STEP))
    return (oracle.real(after) - oracle.real(before)) / oracle.real(2 * STEP)


@seeded(400)
@given(RANDOM)
def test_what_the_context_sees_is_true_at_a_point_of_it(random):
    term, at, value = random_.sample(random, 3)
    known = context(random_.around(random, at))
    assert oracle.inside(value, *known.range(term))
    with suppress(Unsure):
        assert oracle.sign(value) in known.signs(term)
        assert not known.is_integer(term) or oracle.is_integer(value)


@seeded(400)
@given(RANDOM)
def test_a_finite_ball_shows_a_term_defined_and_holds_its_value(random):
    term, at = random_.term(random, 3), random_.point(random)
    with suppress(Rejected, Unsure), ball.precision(random.choice((8, 30, 100))):
        found = ball.Program(term)({name: ball.from_fraction(x) for name, x in at.items()})
        assert within(oracle.value(term, at), found)


@seeded(300)
@given(RANDOM)
def test_a_series_on_a_ball_holds_the_value_and_the_slope(random):
    term, at, value = random_.sample(random, 3, "x")
    with suppress(Rejected, Unsure), ball.precision(64, 3):
        other = at["x"] + random.choice((1, -1)) * Fraction(1, random.choice((1, 8, 1000)))
        span = ball.from_fraction(at["x"]).union(ball.from_fraction(other))
        level, rise, _ = ball.Program(term).taylor("x", span)
        assert within(value, level)
        assert within(slope(term, at), rise + (1 + abs(rise)) * ball.arb(0, 1e-9))


@pytest.mark.parametrize("radius", [1e-9, 1e-14])
@pytest.mark.parametrize("op", sorted(FUNCTIONS.keys() - {"bernoulli", "factorial2", "fibonacci"}))
def test_higher_taylor_coefficients_agree_with_mpmath(op, radius):
    inner = X**2 + X + (1 if op == "acosh" else 0)
    term = t.call(op, *[3, Fraction(1, 3), Fraction(1, 4)][: FUNCTIONS[op].arity - 1], inner)
    centre, step = Fraction(2, 5), Fraction(1, 10**7)
    with ball.precision(100, 6):
        found = ball.Program(term).taylor("x", ball.from_fraction(centre) + ball.arb(0, radius))
    values = [oracle.real(oracle.value(term, {"x": centre + j * step})) for j in range(6)]
    for order, enclosure in enumerate(found):
        coefficient = mp.difference(values, order) / oracle.real(step) ** order / mp.fac(order)
        scale = max(1, float(abs(coefficient)))
        assert within(coefficient, enclosure + ball.arb(0, 1e-4 * scale))
        assert enclosure.rad() < 0.01 * scale


@seeded(400)
@given(RANDOM)
def test_a_normal_form_is_defined_and_equal_where_the_term_is_defined(random):
    term, at, value = random_.sample(random, 3)
    with suppress(Rejected, Unsure):
        form = simplify(context(random_.around(random, at)), term)
        assert oracle.close(oracle.value(form, at), value, 15)


@seeded(300)
@given(RANDOM)
def test_a_derivative_is_right_where_the_term_is_called_smooth(random):
    term, at = random_.term(random, 3), random_.point(random)
    with suppress(Rejected, Unsure):
        if all(oracle.truth(condition, at) for condition in smoothness(term, "x")):
            for differentiate in (derivative, collected_derivative):
                assert oracle.close(oracle.value(differentiate(term, "x"), at), slope(term, at), 8)


@seeded(200)
@given(RANDOM)
def test_a_term_is_defined_near_a_point_and_close_to_its_limit_there(random):
    term, at = random_.term(random, 3), random_.point(random)
    centre, side = random.choice((0, 0, 1, -1, at["x"])), random.choice("+-")
    known = context(tuple(h for h in random_.around(random, at) if "x" not in h.free))
    try:
        for part in asymptotics.constant_parts(term, "x"):
            oracle.value(part, at)
        found = asymptotics.limit(known, term, "x", t.num(centre), side)
    except (Rejected, RecursionError, Undefined, Unsure):
        return
    steps = (Fraction(f"{side}1/{10**digits}") for digits in (7, 28))
    with suppress(Unsure):
        near, nearer = (oracle.real(oracle.value(term, at | {"x": centre + h})) for h in steps)
        if found.op == "oo":
            assert found.value * (nearer - near) > 0
        else:
            target = oracle.real(oracle.value(found, at))
            assert abs(nearer - target) <= max(abs(near - target) * 0.99, 1e-4)


def size(monomial, x):
    """A monomial's value. Its keys are depths of logarithm, or other monomials."""
    exponent = ball.arb(0)
    for key, power in monomial:
        scale = x if isinstance(key, int) else size(key, x)
        for _ in range(key if isinstance(key, int) else 0):
            scale = scale.log()
        exponent += ball.Program(power)({}) * scale
    return exponent.exp()


@seeded(150)
@given(RANDOM)
def test_an_expansion_at_infinity_errs_by_no_more_than_it_says(random):
    def excess(x):
        """How many times the stated bound the error is, at least."""
        kept = sum(ball.Program(c)({}) * size(m, x) for m, c in series.terms)
        error = abs(ball.Program(term)({"x": x}) - kept).lower()
        return error * 10**50 if series.error is None else error / size(series.error, x)

    near = random.choice((X, X, 1 / X, -1 / X, 1 - 1 / X))
    term = t.substitute(random.choice((random_.term, random_.kindred))(random, 3, "x"), {"x": near})
    with suppress(Rejected, RecursionError), ball.precision(1_500):
        series = asymptotics.Expansion(context(()), "x", 3).of(term)
        far, farther = (excess(ball.arb(10**digits) + ball.arb.pi()) for digits in (6, 30))
        assert not (farther > 1_000 and farther > 3 * far and far > 0)


@seeded(40)
@given(RANDOM)
def test_quadrature_holds_the_integral(random):
    term, at, _ = random_.sample(random, 2, "x")
    low, high = at["x"], at["x"] + Fraction(1, 3)
    with suppress(Rejected, Undefined, Unsure), ball.precision(64):
        ball.Program(term).taylor("x", ball.from_fraction(low).union(ball.from_fraction(high)))
        found = quadrature(t.binder("Integral", term, "x", low, high), 12)
        value, error = mp.quad(
            lambda x: oracle.real(oracle.value(term, {"x": x})),
            [oracle.real(low), oracle.real(high)],
            method="gauss-legendre",
            maxdegree=3,
            error=True,
        )
        slack = ball.arb(float(error) * 1000 + 1e-20)
        assert oracle.inside(value, (found[0] - slack).lower(), (found[1] + slack).upper())


@seeded(200)
@given(RANDOM)
def test_substitution_captures_no_variable(random):
    def nested(depth):
        body = random_.term(random, 1) + (nested(depth - 1) if depth else 0) * X
        return t.binder("Subs", body, random.choice("xyn"), random_.term(random, 0))

    term, at = nested(2), random_.point(random)
    values = {name: random_.term(random, 0) for name in random.sample("xyn", 2)}
    with suppress(Undefined, Unsure):
        moved = at | {name: oracle.value(value, at) for name, value in values.items()}
        assert oracle.close(oracle.value(t.substitute(term, values), at), oracle.value(term, moved))
