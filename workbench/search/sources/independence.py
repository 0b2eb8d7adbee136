"""What independence gives: means of products, variances of sums, and Hoeffding's bounds."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import combinations

from workbench.derived import rules
from workbench.derived.inference import Inference
from workbench.kernel import term as t
from workbench.kernel.binders import is_finite_fold
from workbench.kernel.calculus import derivative
from workbench.kernel.errors import Rejected
from workbench.kernel.objects.probability import expectation, is_random, variable
from workbench.kernel.objects.record import written
from workbench.kernel.sorts import REAL
from workbench.kernel.term import Term, rel
from workbench.search import algebra
from workbench.search.functionals import terms
from workbench.search.functionals.derivation import Derivation, Point, looking_inside
from workbench.search.functionals.normal_form import normalise
from workbench.search.functionals.summing import have_summed, plainly
from workbench.search.functionals.termwise import searching
from workbench.search.sources.functionals import deriving
from workbench.search.unknowns import events
from workbench.search.unknowns.events import OUTCOME, variable_of
from workbench.search.unknowns.scene import Scene, axiom, source
from workbench.search.vectors.terms import unscaled

_BRIEF = 100


def _means(scene: Scene) -> list[Term]:
    return [mean for mean in scene.of("Expect") if mean.sort is REAL and not is_random(mean)]


def _ways_to_factor(monomial: Term) -> Iterator[tuple[Term, Term]]:
    if monomial.op == "Inner":
        yield monomial.args[0], monomial.args[1]
    if monomial.op == "exp":
        factors = [t.call("exp", part) for part in algebra.addends(monomial.args[0])]
    else:
        factors = [*algebra.multiplicands(monomial)]
    for count in range(1, len(factors) // 2 + 1) if len(factors) <= 4 else ():
        for chosen in combinations(factors, count):
            yield t.mul(*chosen), t.mul(*(f for f in factors if f not in chosen))


def _cuts(part: Term) -> list[Term]:
    """The indices up to which a factor may use a sequence."""
    nodes = t.subterms(part)
    found = (
        n.args[2] if n.op in ("Sum", "Product") else n.args[0]
        for n in nodes
        if n.op in ("Sum", "Product", "application")
    )
    return [cut for cut in found if cut.sort is REAL and not is_random(cut)]


def _factorise(scene: Scene, x: Term, y: Term) -> bool:
    for independence in scene.assumed("Independent") if is_random(x) and is_random(y) else ():
        for a, b in ((x, y), (y, x)):
            for cut in _cuts(a) if len(independence.args) == 1 else [t.ZERO]:
                if scene.learn(rules.factorise(independence, expectation(a), expectation(b), cut)):
                    return True
    return False


@source(having={"Independent"})
def means_of_products(scene: Scene) -> None:
    for mean in _means(scene):
        body = variable_of(mean)
        for monomial in (body, *terms.monomials(scene.goal.context, OUTCOME, body)[0]):
            any(_factorise(scene, x, y) for x, y in _ways_to_factor(monomial))
        if (event := events.event_of(mean)) is not None:
            _joint_event(scene, mean, event)


def _joint_event(scene: Scene, mean: Term, event: Term) -> None:
    parts = t.conjuncts(event)
    if event.op in ("<", "<=", ">", ">="):
        extreme = "Max" if "<" in event.op else "Min"
        parts = [
            rel(x, event.op, event.args[1])
            for x in event.args[0].args
            if event.args[0].op == extreme
        ]
    if len(parts) > 1:
        x, y = written("Indicator", parts[0]), written("Indicator", t.both(*parts[1:]))
        joint = expectation(Term("mul", (x, y)))
        scene.have_after(rel(joint, "==", mean), rules.linearity(joint, t.ZERO, t.ONE, mean))
        _factorise(scene, x, y)


def _random_ranges(term: Term, op: str) -> list[Term]:
    return [n for n in t.subterms(term) if n.op == op and is_finite_fold(n) and is_random(n)]


def _as_sequence(scene: Scene, bound: Term) -> tuple[Term, Term, Term]:
    """A new index, the range's term there, and the lambda of those terms as random variables."""
    (k,), (body,) = t.opened(bound.args[0], scene.goal.variables)
    return k, body, Term("lambda", (variable(body),), (k.value,))


def _affine_in(scene: Scene, term: Term, total: Term) -> tuple[Term, Term] | None:
    """(c, v) with term = c*total + v, and neither random."""
    if term is total:
        return t.ONE, t.ZERO if term.sort is REAL else Term("zero", (), term.sort)
    if term.sort is REAL:
        x = scene.goal.fresh("s")
        f = t.replace(term, total, x)
        with suppress(Rejected):
            c = algebra.plain(derivative(f, x.value))
            if not is_random(f) and x.value not in c.free:
                return c, t.substitute(f, {x.value: t.ZERO})
    elif term.op == "scale" and (inner := _affine_in(scene, term.args[1], total)):
        return term.args[0] * inner[0], t.call("scale", term.args[0], inner[1])
    elif term.op == "plus" and len(moving := [*filter(is_random, term.args)]) == 1:
        if inner := _affine_in(scene, moving[0], total):
            return inner[0], t.call("plus", inner[1], *(a for a in term.args if not is_random(a)))
    return None


def _stated_mean(point: Point, body: Term) -> Term:
    mean = expectation(body)
    equations = (h.args for h in point.assumed("==") if t.canonical(h.args[0]) is t.canonical(mean))
    if stated := next((value for _, value in equations), None):
        return stated
    if body.op == "scale" and not is_random(body.args[1]):
        return t.call("scale", _stated_mean(point, body.args[0]), body.args[1])
    fixed = [factor for factor in algebra.multiplicands(body) if not is_random(factor)]
    if fixed and is_random(body):
        rest = _stated_mean(point, t.mul(*filter(is_random, body.args)))
        return rest if rest is t.ZERO else t.mul(*fixed, rest)
    return mean


def _at_a_term(work: Derivation, bound: Term, *wanted: Term) -> tuple[Point, Term]:
    """A point of the range, with the hypotheses' instances for the term there."""
    like = t.binder("Sum", t.ZERO, "j", *bound.args[1:])
    point = Point(work, like)
    body = t.body_at(bound, point.x)
    means = map(expectation, (body, *(n for n in t.subterms(body) if n.op == "sample")))
    point.instantiate(*(t.call("defined", term) for term in (*means, body)), *wanted)
    return point, body


def known_mean(work: Derivation, x: Term) -> Term | None:
    """Of a multiple of a sum whose terms all have one stated mean."""
    for total in _random_ranges(x, "Sum"):
        point, body = _at_a_term(work, total)
        mean, affine = _stated_mean(point, body), _affine_in(work, x, total)
        if affine and point.x.value not in mean.free:
            return affine[0] * (total.args[2] - total.args[1] + 1) * mean + affine[1]
    return None


def _spread_of(mean: Term) -> Term | None:
    """The variable whose variance this is."""
    inner = (n for n in t.subterms(variable_of(mean)) if n.op == "Expect" and n.sort is REAL)
    variables = map(variable_of, inner)
    return next((x for x in variables if written("Variance", x) is mean), None)


@source(having={"Independent"})
@deriving
def means_by_terms(work: Derivation, functionals: list[Term]) -> None:
    for mean in (f for f in functionals if f.op == "Expect" and not is_random(f)):
        have_mean_by_terms(work, mean)


def have_mean_by_terms(work: Derivation, mean: Term) -> None:
    """The mean of a square of a sum, or of a product, from the means of its terms."""
    body = variable_of(mean)
    if body.op == "pow" and body.args[1] is t.num(2):
        _have_second_moment(work, mean, body.args[0])
    else:
        _have_mean_of_product(work, mean, body)


def _have_second_moment(work: Derivation, mean: Term, base: Term) -> None:
    inner = base.args[0] if base.op in ("Norm", "Abs") else base
    for total in _random_ranges(inner, "Sum"):
        sequence, (first, last) = _as_sequence(work, total)[2], total.args[1:]
        ends = {"Y": sequence, "first": first, "last": last}
        if (x := _spread_of(mean)) and (affine := _affine_in(work, x, total)):
            _have_value(
                work, mean, axiom("variances add", X=variable(x), c=affine[0], v=affine[1], **ends)
            )
        elif _have_random_combination(work, mean, inner, total):
            continue
        elif affine := _affine_in(work, inner, total):
            point, body = _at_a_term(work, total)
            each = _stated_mean(point, body)
            # The kernel takes a sum of vectors apart only if its body holds an operator.
            each = t.call("scale", 1, each) if each.op in ("symbol", "zero") else each
            means = Term("lambda", (each,), (point.x.value,))
            _have_value(
                work, mean, axiom("variance of a sum", mean=means, c=affine[0], v=affine[1], **ends)
            )


def _have_random_combination(work: Derivation, mean: Term, inner: Term, total: Term) -> bool:
    """Of fixed vectors or numbers, with random weights that have the mean 0."""
    point, body = _at_a_term(work, total)
    if body.sort is REAL:
        factors = algebra.multiplicands(body)
        weight = t.mul(*filter(is_random, factors))
        fixed = t.mul(*(f for f in factors if not is_random(f)))
    else:
        weight, fixed = unscaled(body)
    affine = _affine_in(work, inner, total)
    if not affine or is_random(fixed) or _stated_mean(point, weight) is not t.ZERO:
        return False
    if fixed is t.ONE or any(n.op in ("add", "plus") for n in t.subterms(inner)):
        return False
    square = _stated_mean(point, weight**2)
    for stated in (h.args[0].args[0] for h in point.assumed("AlmostSurely")):
        if stated.op == "==" and stated.args[0] is weight**2 and not is_random(stated.args[1]):
            square = stated.args[1]
    y, x, squares = (
        Term("lambda", (part,), (point.x.value,)) for part in (variable(weight), fixed, square)
    )
    ends = dict(zip(("first", "last"), total.args[1:], strict=True))
    use = axiom("random combination", Y=y, x=x, square=squares, c=affine[0], **ends)
    return _have_value(work, mean, use)


def _have_mean_of_product(work: Derivation, mean: Term, body: Term) -> None:
    products = [body] if body.op == "Product" and is_finite_fold(body) else []
    for total in _random_ranges(body.args[0], "Sum") if body.op == "exp" else ():
        affine = _affine_in(work, body.args[0], total)
        if affine and algebra.is_zero(work.goal, affine[1]):
            k, term, _ = _as_sequence(work, total)
            products.append(
                t.binder("Product", t.call("exp", affine[0] * term), k.value, *total.args[1:])
            )
    for product in products:
        sequence, (first, last) = _as_sequence(work, product)[2], product.args[1:]
        _have_value(work, mean, axiom("mean of a product", Y=sequence, first=first, last=last))


def _have_value(work: Derivation, mean: Term, use: Inference | None) -> bool:
    """Offer what an axiom says of an expectation that is the mean, but for its spelling."""
    if not (use and (goals := work.prover.subgoals(work.goal.with_formula(t.TRUE), use))):
        return False
    same, value = goals[-1].hypotheses[-1].args
    if same.op != "Expect":
        return False
    steps = [rules.linearity(mean, t.ZERO, t.ONE, same)] * (same is not mean)
    equation = rel(mean, "==", value)
    return not work.is_new(equation) or work.have_after(equation, use, *steps)


def _sure_bounds(work: Derivation, body: Term) -> tuple[Term, Term] | None:
    there = Point(work, expectation(body))
    found = dict(events.bounds_on(there.goal, t.substitute(body, {OUTCOME.value: there.x})))
    size = [end for op, end in events.bounds_on(there.goal, t.call("Abs", body)) if op == "<"]
    if len(found) == 2:
        return found[">"], found["<"]
    if body.op == "Piecewise":
        return t.ZERO, t.ONE
    return (-size[0], size[0]) if size else None


@source(having={"Independent"})
@deriving
def tails_of_sums(work: Derivation, functionals: list[Term]) -> None:
    if work.goal.formula.ops.isdisjoint({"exp", "log"}):
        return
    bounded = {t.canonical(h.args[0]) for h in work.assumed("<=") if h.args[1].op == "exp"}
    for chance in (f for f in functionals if t.canonical(f) not in bounded):
        have_hoeffding(work, chance)


def have_hoeffding(work: Derivation, chance: Term) -> None:
    """Bound the probability that a sum of bounded, independent terms is far from its mean."""
    before = len(work.facts)
    for tail in _tails(chance):
        for total in _random_ranges(tail.variable, "Sum"):
            _hoeffding(work, tail, total)
    if covers := {f.args[0]: f.args[1] for f in list(work.facts)[before:] if f.op == "<="}:
        work.commit()
        point, weights = Point(work, chance, *covers), dict.fromkeys(covers, t.ONE)
        with looking_inside(work.prover, work.goal):
            normalise(
                point, terms.functionals_in(*(b.args[0].args[1] for b in point.bodies.values()))
            )
        have_summed(work, point, weights | {chance: -t.ONE}, ">=", searching(point, _BRIEF))
        work.commit()
        work.have(rel(chance, "<=", t.add(*covers.values())), partial(plainly, work.prover))


def _tails(mean: Term) -> Iterator[events.Tail]:
    event = events.event_of(mean)
    if event is not None and (tail := events.tail_of(event)):
        signs = (1, -1) if tail.variable.op == "Abs" else ()
        yield from (events.Tail(sign * tail.variable.args[0], tail.level) for sign in signs)
        yield from [tail] * (not signs)


def _hoeffding(work: Derivation, tail: events.Tail, total: Term) -> None:
    point, body = _at_a_term(work, total)
    affine, ends = _affine_in(work, tail.variable, total), _sure_bounds(point, body)
    mean, (first, last) = _stated_mean(point, body), total.args[1:]
    sign = work.goal.context.sign(affine[0]) if affine else None
    if not (affine and ends and sign) or point.x.value in t.add(mean, *ends).free:
        return
    low, high = (sign * end for end in ends[::sign])
    k, term, _ = _as_sequence(work, total)
    gap = algebra.plain(
        (tail.level - affine[1]) / (sign * affine[0]) - (last - first + 1) * sign * mean
    )
    sequence = Term("lambda", (variable(sign * term),), (k.value,))
    work.axiom(
        "hoeffding inequality",
        Y=sequence,
        first=first,
        last=last,
        low=low,
        high=high,
        mean=sign * mean,
        gap=gap,
    )
    bounds = [fact.args[1] for fact in work.facts if fact.op == "<=" and fact.args[1].op == "exp"]
    for wanted in (n for n in t.subterms(work.goal.formula) if n.op == "exp"):
        for bound in bounds:
            if algebra.is_zero(work.goal, bound - wanted):
                work.have_by(rel(bound, "==", wanted), rules.identity())


@source(having={"AlmostSurely"})
@deriving
def exponential_means(work: Derivation, functionals: list[Term]) -> None:
    for mean in (f for f in functionals if f.op == "Expect" and variable_of(f).op == "exp"):
        exponent = variable_of(mean).args[0]
        samples = [n for n in t.subterms(exponent) if n.op == "sample"]
        affine = _affine_in(work, exponent, samples[0]) if len(samples) == 1 else None
        if affine and (ends := _sure_bounds(work, samples[0])):
            (s, shift), x = affine, samples[0]
            if algebra.is_zero(work.goal, shift):
                work.axiom("hoeffding lemma", X=variable(x), s=s, low=ends[0], high=ends[1])
            else:
                low, high = (end + shift / s for end in ends)
                work.axiom("hoeffding lemma", X=variable(x + shift / s), s=s, low=low, high=high)
