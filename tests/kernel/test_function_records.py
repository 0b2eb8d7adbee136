"""Every field of every function's record, against mpmath."""

from contextlib import suppress
from fractions import Fraction
from itertools import pairwise, product

import oracle
import pytest
from flint import arb
from oracle import Undefined, Unsure, mp

from workbench.derived import traits
from workbench.kernel import ball, interval, smt
from workbench.kernel import term as t
from workbench.kernel.algebra import simplify
from workbench.kernel.asymptotics import Expansion
from workbench.kernel.calculus import derivative, smoothness
from workbench.kernel.context import context
from workbench.kernel.errors import Rejected
from workbench.kernel.functions.record import FUNCTIONS, Function
from workbench.kernel.sorts import IllSorted
from workbench.kernel.term import Term

X = t.var("x")
LAST = sorted(
    {
        side * Fraction(n)
        for n in ("0", "1/3", "1/2", "1", "3/2", "2", "3", "9/2", "23/3")
        for side in (1, -1)
    }
)
OTHERS = [Fraction(n) for n in ("0", "1", "3", "-1", "1/2", "-3/2")]
STEP = Fraction(1, 10**12)


def having(*fields):
    """Run a test on the records that give one of these fields, or on all."""
    chosen = [f for f in FUNCTIONS.values() if not fields or any(getattr(f, n) for n in fields)]
    return pytest.mark.parametrize("record", chosen, ids=lambda record: record.name)


def leading(record):
    return product(OTHERS, repeat=record.arity - 1)


def value(term, x=None):
    return oracle.value(term, {"x": x})


def states(record):
    """Each point's arguments, with mpmath's value there, or else `Undefined` or `Unsure`."""
    for first, x in product(leading(record), LAST):
        args = tuple(map(t.num, (*first, x)))
        try:
            yield args, value(t.call(record.name, *args))
        except (Undefined, Unsure) as state:
            yield args, type(state)


def values(record):
    found = [(args, y) for args, y in states(record) if y not in (Undefined, Unsure)]
    assert len(found) >= 5
    return found


def moving(record, args):
    return t.call(record.name, *args[:-1], X)


def within(y, enclosure):
    return oracle.inside(y, enclosure.lower(), enclosure.upper())


def slope_at(term, x):
    before, after = (oracle.real(value(term, x + h)) for h in (-STEP, STEP))
    return (after - before) / oracle.real(2 * STEP)


def test_a_record_cannot_be_made_without_a_domain():
    with pytest.raises(TypeError, match="domain"):
        Function(name="Shi")


def test_an_undeclared_name_makes_no_term():
    with pytest.raises(IllSorted):
        t.call("Shi", -1)
    with pytest.raises(IllSorted):
        t.call("sin", 1, 2)


@having()
def test_the_domain_and_where_conventions_agree(record):
    for args, y in states(record):
        with suppress(Unsure):
            inside = oracle.truth(record.domain(*args), {})
            agreed = not record.agreed or oracle.truth(record.agreed(*args), {})
            assert inside == (y not in (Undefined, Unsure)), args
            assert agreed or y is Unsure, args


@having("definition")
def test_a_definition_has_the_same_values_and_the_same_domain(record):
    for args, y in states(record):
        with suppress(Unsure):
            if oracle.truth(record.domain(*args), {}):
                assert oracle.close(value(record.definition(*args)), y)
            else:
                with pytest.raises((Undefined, Unsure)):
                    value(record.definition(*args))


@having()
def test_a_ball_holds_the_value_and_fails_outside_the_domain(record):
    enclosed = 0
    for args, y in states(record):
        with ball.precision(100), suppress(Rejected):
            found = ball.function(record.name, *(ball.from_fraction(a.value) for a in args))
            assert y not in (Undefined, Unsure), args
            assert within(y, found), args
            enclosed += found.rad() < 1e-15
    assert enclosed >= 5


@pytest.mark.parametrize(
    ("name", "pole"), [("tan", t.PI / 2), ("sec", t.PI / 2), ("cot", t.PI), ("csc", t.PI)]
)
def test_there_is_no_ball_at_an_irrational_pole(name, pole):
    with pytest.raises(Rejected):
        ball.Program(t.call(name, pole))({})


@having()
def test_a_series_holds_the_value_and_the_slope_and_fails_outside_the_domain(record):
    for (args, y), radius in product(states(record), (0, 0.01)):
        f, x = moving(record, args), args[-1].value
        with ball.precision(100, 3), suppress(Rejected):
            level, rise, _ = ball.Program(f).taylor("x", ball.from_fraction(x) + arb(0, radius))
            assert y not in (Undefined, Unsure), args
            for near in (x, x + Fraction(radius) * 9 / 10):
                assert within(value(f, near), level), args
                assert within(slope_at(f, near), rise + (1 + abs(rise)) * arb(0, 1e-15)), args


@having("slope", "smooth_form", "definition")
def test_the_slope_is_right_wherever_the_function_is_called_smooth(record):
    checked = 0
    for args, _ in states(record):
        f, x = moving(record, args), args[-1].value
        with suppress(Rejected, Unsure):
            if all(oracle.truth(c, {"x": x}) for c in smoothness(f, "x")):
                assert oracle.close(value(derivative(f, "x"), x), slope_at(f, x), 15), args
                checked += 1
    assert checked >= 3


@having("is_continuous", "is_lipschitz", "is_analytic")
def test_a_continuous_function_does_not_jump(record):
    for (args, y), step in product(values(record), (STEP, -STEP)):
        with suppress(Unsure, *[Undefined] * record.is_continuous):
            gap = oracle.real(value(moving(record, args), args[-1].value + step)) - oracle.real(y)
            assert abs(gap) < (2e-12 if record.is_lipschitz else 1e-5 * (1 + abs(y))), args


@having()
def test_a_range_holds_every_value(record):
    ends = [interval.NEG_INF, *(ball.from_fraction(x) for x in LAST[::2]), interval.INF]
    for args, y in values(record):
        *first, x = (interval.around(ball.from_fraction(arg.value)) for arg in args)
        for low, high in product(ends, ends):
            if low <= x[0] and x[1] <= high:
                span = (
                    low.lower() if low.is_finite() else low,
                    high.upper() if high.is_finite() else high,
                )
                assert oracle.inside(y, *interval.function(record.name, *first, span)), args
                assert oracle.inside(y, *interval.Enclosures({X: span})(moving(record, args)))


@having("monotone")
def test_a_monotone_function_is_so(record):
    direction, (low, high), through = record.monotone
    found = [(args[0].value, oracle.real(y)) for args, y in values(record)]
    assert low is None or low <= found[0][0]
    assert high is None or found[-1][0] <= high
    rises = [direction * (b - a) for (_, a), (_, b) in pairwise(found)]
    assert min(rises) > 0 if through else min(rises) >= 0
    assert not through or oracle.close(value(t.call(record.name, through[0])), through[1])


@having()
def test_bounds_signs_and_integrality(record):
    low, high = record.bounds
    names = [t.var(f"x{i}") for i in range(record.arity)]
    for args, y in values(record):
        assert (low is None or low <= y) and (high is None or y <= high)
        if record.is_integer or (record.keeps_integers and all(map(t.is_whole, args))):
            assert oracle.close(y, mp.nint(oracle.real(y)))
        sides = (
            t.rel(x, "<" if a.value < 0 else ">" if a.value else "==", 0)
            for x, a in zip(names, args, strict=True)
        )
        for known, at in ((context(()), args), (context(tuple(sides)), names)):
            with suppress(Unsure):
                assert not record.signs or oracle.sign(y) in record.signs(known, *at), args


@having("in_z3", "z3_axiom")
def test_what_z3_is_told_is_true(record):
    for args, y in values(record):
        script = smt.Script(lambda term: False, integers=False)
        result, *numbers = map(script.value, (t.num(y), *args))
        told = (
            f"(= {result} {record.in_z3(*numbers)})"
            if record.in_z3
            else record.z3_axiom(result, *numbers)
        )
        assert smt.is_unsatisfiable(f"(assert (not {told}))", 100, 1), args


@having("companion")
def test_a_companion_is_tied_by_a_true_equation(record):
    for args, _ in values(record):
        assert oracle.close(*map(value, record.companion(*args)[1].args))


@having("normal_form")
def test_a_normal_form_has_the_same_value(record):
    for args, y in values(record):
        x = args[-1].value
        near = context((t.rel(X, ">=", x), t.rel(X, "<", x + Fraction(1, 8))))
        for known, f, at in (
            (context(()), t.call(record.name, *args), x),
            (near, moving(record, args), x),
            (context(()), t.call(record.name, *args[:-1], -X), -x),
        ):
            with suppress(Rejected, Unsure):
                assert oracle.close(value(simplify(known, f), at), y), args


def excess(form, f, x):
    """The error of a form with remainders, as a multiple of what the remainders allow."""

    def with_share(term, share):
        args = tuple(with_share(arg, share) for arg in term.args)
        return share * args[0] if term.op == "remainder" else t.rebuild(term, args)

    with ball.precision(2_000):
        exact, kept, widened = (
            ball.Program(g)({"x": ball.from_fraction(x)})
            for g in (f, with_share(form, 0), with_share(form, 1))
        )
        error = abs(exact - kept)
        return float((error / (abs(widened - kept) + abs(exact) * arb(2) ** -1_500)).lower())


@having("at_infinity")
@pytest.mark.parametrize("length", [2, 4])
def test_a_form_at_infinity_errs_by_no_more_than_its_remainder(record, length):
    first = [t.num(2)] * (record.arity - 1)
    forms = {side: record.at_infinity(side, length, *first, X) for side in (1, -1)}
    assert any(forms.values())
    for side, form in forms.items():
        f = t.call(record.name, *first, X)
        for x in (Fraction(61 * side, 3), Fraction(701 * side, 3)) if form else ():
            assert excess(form, f, x) < 40


@having("at_singularity")
@pytest.mark.parametrize("length", [2, 4])
def test_a_form_at_a_singularity_errs_by_no_more_than_its_remainder(record, length):
    orders = {"polylog": (-1, 1, 2, 3, Fraction(5, 2)), "polygamma": (0,)}
    for order in orders.get(record.name, (2,)):
        check_singularities(record, length, [t.num(order)] * (record.arity - 1))


def check_singularities(record, length, first):
    forms = {c: record.at_singularity(t.num(c), length, *first, X) for c in (-2, 0, 1)}
    assert any(forms.values())
    for (c, form), step in product(forms.items(), (Fraction(1, 10**3), Fraction(1, 10**9))):
        for side in (1, -1) if form else ():
            f = t.call(record.name, *first, X)
            if oracle.truth(record.domain(*f.args), {"x": c + side * step}):
                assert excess(form, f, c + side * step) < 20
            else:
                with pytest.raises(Rejected):  # A form shows that the function is defined.
                    excess(form, t.ZERO, c + side * step)


@having()
def test_an_expansion_tends_to_the_value_nearby(record):
    for first, c, side in product(leading(record), (0, 1, Fraction(-3, 2)), (1, -1)):
        f = t.call(record.name, *first, c + side / X)
        with suppress(Rejected, Unsure):
            expansion = Expansion(context(()), "x", 3)
            large, constant, small = expansion.parts(expansion.of(f))
            nearby = value(f, Fraction(10**20))  # an expansion shows that this is defined
            if not large.terms and expansion.vanishes(small):
                assert oracle.close(value(constant), nearby, 6), (first, c, side)


@having("enveloping")
@pytest.mark.parametrize("count", [0, 1, 2, 5])
def test_an_enveloping_series_errs_by_a_share_of_its_next_term(record, count):
    for first in product(map(t.num, (0, 1, 2, 5)), repeat=record.arity - 1):
        parts = (t.call(record.name, *first, X), *record.enveloping(count, *first, X))
        for x in (Fraction(1, 2), Fraction(1), Fraction(7, 3), Fraction(8)):
            exact, cut, step = (oracle.real(value(f, x)) for f in parts)
            assert 0 < (exact - cut) / step < 1


@pytest.mark.parametrize("name", sorted({*traits.INVERSES, *traits.PERIODIC}))
def test_what_the_search_goes_by(name):
    for (x,), y in values(FUNCTIONS[name]):
        if inverse := traits.INVERSES.get(name):
            assert oracle.close(value(t.call(inverse, t.call(name, x))), x.value)
        else:
            assert oracle.close(value(Term(name, (x + 2 * t.PI,))), y)


def test_traits_are_of_functions_that_exist():
    assert {
        *traits.ORTHOGONAL,
        *traits.PRIMITIVES,
        *traits.FAST_GROWING,
        *traits.LAWS,
    } <= FUNCTIONS.keys()


def test_a_slope_is_not_differentiated_where_its_formula_fails():
    """Si is smooth at a, which may be 0, where the formula for the slope of sinc has a hole."""
    series = Expansion(context(()), "x", 4).of(t.call("Si", t.var("a") + 1 / X))
    assert [c.op for _, c in series.terms] == ["Si", "sinc"]
