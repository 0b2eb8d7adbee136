"""Functionals as terms: their ranges, their bodies, and combinations of them."""

from __future__ import annotations

from collections.abc import Iterable

from workbench.kernel import term as t
from workbench.kernel.algebra import normal_forms
from workbench.kernel.binders import FUNCTIONALS, is_finite_fold
from workbench.kernel.context import Context
from workbench.kernel.goal import Goal
from workbench.kernel.objects.record import written
from workbench.kernel.rational import Ratio
from workbench.kernel.sorts import OMEGA, REAL, Symbol
from workbench.kernel.term import Term
from workbench.search import algebra

OPS = FUNCTIONALS | {"Expect"}
Range = tuple[str, tuple[Term, ...]]
Weights = dict[Term, Term]  # a weight for each term; that of 1 is the constant part


def is_functional(term: Term) -> bool:
    return term.op in OPS and term.sort is REAL


def is_finite_sum(term: Term) -> bool:
    return term.op == "Sum" and is_finite_fold(term)


def functionals_in(*terms: Term) -> list[Term]:
    """Those outside every binder."""
    nodes = (n for term in terms if not OPS.isdisjoint(term.ops) for n in t.subterms(term))
    return list(filter(is_functional, dict.fromkeys(nodes)))


def constants_in(functional: Term) -> list[Term]:
    """The terms in its body that do not vary with its point, such as the mean in a variance."""
    scope = functional.args[0]
    nodes = t.subterms(scope.args[0]) if not OPS.isdisjoint(scope.ops) else ()
    inner = (each for n in nodes for each in (*(constants_in(n) if n.op in OPS else ()), n))
    return [f for f in inner if t.variables_of(f).isdisjoint(scope.value)]


def range_of(functional: Term) -> Range:
    return functional.op, functional.args[1:]


def by_range(functionals: Iterable[Term]) -> list[list[Term]]:
    groups: dict[Range, list[Term]] = {}
    for functional in functionals:
        groups.setdefault(range_of(functional), []).append(functional)
    return list(groups.values())


def mass(functional: Term) -> Term | None:
    """Its value on the constant 1, if that is finite."""
    if functional.op == "Expect":
        return t.ONE
    _, low, high = functional.args
    if "oo" in (low.op, high.op):
        return None
    return algebra.plain(high - low + int(functional.op == "Sum"))


def depends(term: Term, x: Term) -> bool:
    return x.value in term.free or x.value in term.symbols


def over(like: Term, x: Term, body: Term) -> Term:
    """The functional with the same range as `like`, of a body in x."""
    if like.op == "Expect" and OMEGA not in body.symbols:
        body, x = t.substitute(body, {x.value: t.var(OMEGA)}), t.var(OMEGA)
    return Term(like.op, (Term("lambda", (body,), (x.value,)), *like.args[1:]))


def multiplied_out(goal: Goal, square: Term) -> Term | None:
    """The square of a finite sum, or of its norm, as a double sum."""
    if square.op != "pow" or square.args[1] is not t.num(2):
        return None
    whole = square.args[0].args[0] if square.args[0].op == "Norm" else square.args[0]
    if not is_finite_sum(whole) or whole.sort.kind == "banach":
        return None
    (i,), (first,) = t.opened(whole.args[0], goal.variables)
    (j,), (second,) = t.opened(whole.args[0], {*goal.variables, i.value})
    return over(whole, i, over(whole, j, written("Inner", first, second)))


def value_of(like: Term, weights: Weights) -> Term:
    """A combination of functionals with the range of `like`, in which 1 stands for a body."""
    return t.add(*(w * ((mass(like) or f) if f is t.ONE else f) for f, w in weights.items()))


def combined(*scaled: tuple[Term, Weights]) -> Weights:
    """A linear combination, without the weights that cancel."""
    parts: dict[Term, list[Term]] = {}
    for scale, weights in scaled:
        for term, weight in weights.items():
            parts.setdefault(term, []).append(scale * weight)
    tidy = ((term, algebra.plain(t.add(*each))) for term, each in parts.items())
    return {term: weight for term, weight in tidy if weight is not t.ZERO}


def monomials(known: Context, x: Term, *bodies: Term) -> list[Weights]:
    """Each body as a combination of products of atoms in x, with weights that are free of x."""
    return [_monomials(form, x) for form in normal_forms(known, bodies)]


def _monomials(form: Ratio, x: Term) -> Weights:
    divisor = form.ring.constant(1)
    for factor, count in algebra.denominator(form).factors()[1]:
        divisor = divisor if depends(factor.term(), x) else divisor * factor**count
    return combined(
        *((t.num(w) / divisor.term(), _split(p, x)) for w, p in (form * divisor).pieces())
    )


def _split(piece: Ratio, x: Term) -> Weights:
    scale, factors = piece.factors()
    powers = [_power(factor.term(), count) for factor, count in factors]
    moving = [power for power in powers if depends(power, x)]
    anonymous = {x.value: t.var(Symbol("·", x.sort) if x.op == "symbol" else "·")}
    moving.sort(key=lambda power: repr(t.canonical(t.substitute(power, anonymous))))
    return {t.mul(*moving): t.mul(scale, *(p for p in powers if not depends(p, x)))}


def _power(base: Term, count: int) -> Term:
    """One spelling for a power, whichever unit the normal form chose for its exponents."""
    if count != 1 and base.op == "exp":
        return t.call("exp", algebra.plain(count * base.args[0]))
    if count != 1 and base.op == "pow" and not t.is_whole(base.args[1]):
        return t.power(base.args[0], algebra.plain(count * base.args[1]))
    return base**count


def linear_in(term: Term, functionals: list[Term]) -> Weights:
    """The term as a combination of these functionals. What is not linear in them counts as 1's."""
    if term in functionals:
        return {term: t.ONE}
    if term.op == "pow" and term.args[0] in functionals and term.args[1] is t.num(2):
        return {term.args[0]: term.args[0]}
    if term.op == "add":
        return combined(*((t.ONE, linear_in(part, functionals)) for part in term.args))
    if term.op == "mul":
        parts = [linear_in(part, functionals) for part in term.args]
        places = [i for i, part in enumerate(parts) if part.keys() - {t.ONE}]
        if places:
            i = max(places, key=lambda place: term.args[place].size)
            return combined((t.mul(*term.args[:i], *term.args[i + 1 :]), parts[i]))
    return {t.ONE: term}
