"""Simplify, factor and take apart terms, by way of the kernel's normal form."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache

from workbench.derived import traits
from workbench.kernel import term as t
from workbench.kernel.algebra import normal_form
from workbench.kernel.binders import BINDERS
from workbench.kernel.context import Context, context
from workbench.kernel.errors import Rejected, require
from workbench.kernel.goal import Goal
from workbench.kernel.rational import Ratio
from workbench.kernel.term import Term
from workbench.search import families

ORDER = ("<", "<=", ">", ">=")
PRIMITIVES = traits.PRIMITIVES | {"Integral"}
ALGEBRAIC = {"num", "var", "add", "mul", "pow", *families.SEMIALGEBRAIC} | t.FORMULAS
_LARGEST = 10_000  # nodes
_MOST_MONOMIALS = 1_500


@lru_cache(maxsize=20_000)
def is_algebraic(term: Term) -> bool:
    """Whether z3 can read the term in full."""
    exponents = (node.args[1] for node in t.subterms(term) if node.op == "pow")
    return term.ops <= ALGEBRAIC and all(k.op == "num" for k in exponents)


def binders(term: Term) -> list[Term]:
    """The binders outside any other's scope, innermost first."""
    return [n for n in t.subterms(term) if n.op in BINDERS] if term.ops & BINDERS else []


def variables(term: Term) -> list[Term]:
    return [t.var(name) for name in sorted(term.free)]


def addends(term: Term) -> tuple[Term, ...]:
    return term.args if term.op == "add" else (term,)


def multiplicands(term: Term) -> tuple[Term, ...]:
    return term.args if term.op == "mul" else (term,)


def form_of(known: Context, term: Term) -> Ratio:
    """The normal form of a term that the search made, which may have swollen past any use."""
    require(term.size <= _LARGEST, "the term is too large to search")
    return normal_form(known, term)


def _written(form: Ratio) -> Term:
    require(len(form.top) + len(form.bottom) <= _MOST_MONOMIALS, "it is too large to search")
    return form.term()


def tidy(goal: Goal, term: Term) -> Term:
    """The normal form, or the term itself if it has none."""
    return term if term.op in ("num", "var", "oo") else _tidy(goal.context, term)


@lru_cache(maxsize=20_000)
def _tidy(known: Context, term: Term) -> Term:
    try:
        return _written(form_of(known, term))
    except Rejected:
        return term


def plain(term: Term) -> Term:
    """The normal form under no hypotheses."""
    return tidy(Goal((), t.TRUE), term)


def is_zero(goal: Goal, term: Term) -> bool:
    return tidy(goal, term) is t.ZERO


def atoms(form: Ratio) -> list[Term]:
    """The atoms in a form's numerator, latest first."""
    degrees = form.top.degrees()
    return [atom for place, atom in sorted(form.ring.atoms.items()) if degrees[place] > 0]


def coefficients(form: Ratio, atom: Term) -> list[Ratio] | None:
    """The form as a polynomial in one atom, lowest power first."""
    ring = form.ring
    if atom not in ring.places:
        return [form]
    place = ring.places[atom]
    if form.bottom.degrees()[place] > 0 or form.top.degrees()[place] > 64:
        return None
    found, rest, x = [], form.top, ring.context.gen(place)
    while not rest.is_zero():
        rest, low = divmod(rest, x)
        found.append(ring.ratio(low, form.bottom))
    return found or [form]


def polynomial_in(goal: Goal, term: Term, x: Term) -> list[Term] | None:
    """Coefficients free of x, lowest power first, if the term is a polynomial in x."""
    parts = coefficients(form_of(goal.context, term), x)
    terms = [part.term() for part in parts or ()]
    return (
        terms
        if parts
        and not any(x in t.subterms(c) or (x.op == "var" and x.free & c.free) for c in terms)
        else None
    )


def numerator(form: Ratio) -> Ratio:
    return Ratio(form.ring, form.top, form.ring.one)


def denominator(form: Ratio) -> Ratio:
    return Ratio(form.ring, form.bottom, form.ring.one)


@lru_cache(maxsize=5_000)
def factors(known: Context, term: Term) -> tuple[Fraction, tuple[tuple[Term, int], ...]]:
    """A rational scale, and each irreducible factor with its exponent."""
    form = form_of(known, term)
    if form.top.is_zero():
        return Fraction(0), ()
    scale, found = form.factors()
    return scale, tuple((_written(factor), count) for factor, count in found)


def product(scale: Fraction | int, parts: Iterable[tuple[Term, int]]) -> Term:
    return t.mul(scale, *(factor**count for factor, count in parts))


def factored(goal: Goal, term: Term) -> Term:
    return product(*factors(goal.context, term))


def separate(goal: Goal, term: Term, x: Term) -> tuple[Term, Term]:
    """(c, rest) with term = c*rest and c free of x."""
    scale, parts = factors(goal.context, term)
    moving = [(f, k) for f, k in parts if x.value in f.free]
    return product(scale, (pair for pair in parts if pair not in moving)), product(1, moving)


def at(term: Term, x: Term, value: t.Operand) -> Term:
    """The term with a value for x."""
    return t.substitute(term, {x.value: t.num(value)})


def pivot(form: Ratio, candidates: Sequence[Term]) -> Ratio:
    """The coefficient to divide by, so that a derivative has fewer terms in these atoms.

    A logarithm loses its highest power once that has a constant coefficient, and an exponential
    its lowest.
    """
    present = [atom for atom in candidates if atom in atoms(form)]
    outer = [a for a in present if not any(a is not b and a in t.subterms(b) for b in present)]
    atom = next((a for a in outer if a.op in PRIMITIVES), outer[0] if outer else None)
    if atom is None or not (weights := coefficients(form, atom)):
        return form
    others = [other for other in present if other is not atom]
    if atom.op in PRIMITIVES:
        return pivot(weights[-1], others)
    power, lowest = next((k, w) for k, w in enumerate(weights) if not w.top.is_zero())
    return pivot(lowest, others) * form.ring.generator(atom) ** power


NOTHING = context(())
