"""Show that a term is a scale times a remainder of a given order."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import partial
from math import factorial, inf

from workbench.derived import rules
from workbench.kernel import eventual
from workbench.kernel import term as t
from workbench.kernel.asymptotics import Expansion
from workbench.kernel.binders import BINDERS
from workbench.kernel.calculus import derivative
from workbench.kernel.certificate import Proof
from workbench.kernel.claim import Claim
from workbench.kernel.errors import Rejected
from workbench.kernel.functions.record import FUNCTIONS
from workbench.kernel.goal import Goal
from workbench.kernel.series import Series
from workbench.kernel.term import Term, call, rel
from workbench.search import algebra, implied_constants
from workbench.search.asymptotic import bounds, forms, sums
from workbench.search.asymptotic.largest_entries import entry_by_entry
from workbench.search.asymptotic.script import Script, seems_hopeless
from workbench.search.unknowns.atoms import has_unknowns

# A script in which the term is known to equal the remainder times the scale, and that remainder.
Quotient = tuple[Script, Term]
_MOST_MOVING = 2


def quotient(script: Script, term: Term, scale: Term, order: str) -> Quotient | None:
    script = forms.resolved(script, term + scale)
    for following, remainder in _candidates(script, term, scale, order):
        if done := following.having(rel(term, "==", remainder * scale)):
            return _with_its_constant(done, remainder) or (done, remainder)
    return None


def _with_its_constant(script: Script, remainder: Term) -> Quotient | None:
    """One remainder with a known bound, so that the result can name the constant."""
    near = script.near
    if not near.is_uniform or remainder in near.constants:
        return None
    size = bounds.size_of(script, remainder)
    named = size and replace(script, forms=()).step(eventual.dominated, remainder, t.ONE, size)
    if not named:
        return None
    return replace(named, forms=((named.newest, remainder), *script.forms)), named.newest


def _candidates(script: Script, term: Term, scale: Term, order: str) -> Iterator[Quotient]:
    top, bottom = script.explicit(term), script.explicit(scale)
    is_explicit = script.near.is_uniform and order == "O" and not has_unknowns(top, bottom)
    if is_explicit and _is_plain(script, top, bottom):
        yield from _part_by_part(script, top, bottom)
        yield from _by_a_constant(script, top, bottom, is_brief=True)
    yield from _by_expanding(script, top, bottom, order)
    if is_explicit and top.op == "mul" and "Max" in top.ops and _is_weighted(script, top):
        yield from _of_each_term(script, top, (top,), bottom, order)
    for form in dict.fromkeys((top, term)) if forms.opaque_parts(script, top) else ():
        if found := sums.by_increments(script, form, bottom, order):
            yield found
    if script.near.is_uniform:
        yield from _by_bounds_and_constants(script, top, bottom, order)
    yield from _by_bounds(script, top, bottom, order)
    for degree in (1, 2, 3, 4):
        if (linear := _with_taylor_forms(script, top + bottom, degree)) is script:
            break
        pair = linear.explicit(top), linear.explicit(bottom)
        yield from _by_expanding(linear, *pair, order)
        yield from _by_bounds(linear, *pair, order)
    if script.is_thorough:
        yield from _term_by_term(script, top, bottom, order)
    yield from _by_bounds(script, top, bottom, order, of_functions=True)
    if script.is_thorough:
        if not script.near.is_uniform:
            yield from _by_bounds_and_constants(script, top, bottom, order)
        yield from _by_the_limit(script, top, bottom, order)
        yield from _by_a_growing_argument(script, top, bottom, order)
        if order == "O":
            yield from _by_a_constant(script, top, bottom)
        else:
            yield from _by_guesses(script, top, bottom, _totals(script, top, "o"), is_brief=False)


def _is_plain(script: Script, *terms: Term) -> bool:
    return not has_unknowns(*terms) and t.variables_of(*terms).isdisjoint(script.near.remainders)


def _part_by_part(script: Script, top: Term, bottom: Term) -> Iterator[Quotient]:
    yield from filter(None, [entry_by_entry(script, top, bottom, _of_one_entry)])
    if not script.near.fixed.isdisjoint(top.free):
        yield from _by_what_moves(script, top, bottom)


def _by_what_moves(script: Script, top: Term, bottom: Term) -> Iterator[Quotient]:
    """Shared factors, and what the constant may depend on, only distract the search for it."""
    near = script.near
    powers: defaultdict[Term, Fraction] = defaultdict(Fraction)
    for base, exponent in _powers(near.known, top / bottom):
        powers[base] += exponent
    factors = [base if n == 1 else base ** t.num(n) for base, n in powers.items() if n]
    moving = t.mul(*(factor for factor in factors if not near.is_fixed(factor)))
    fixed = t.mul(*filter(near.is_fixed, factors))
    if moving is t.ONE:
        yield script.defining(fixed), fixed
    elif len(moving.free) <= _MOST_MOVING and near.fixed.isdisjoint(moving.free):
        for found, remainder in _by_a_constant(script, moving, t.ONE, is_brief=True):
            yield replace(found, forms=(*script.forms, (remainder, moving))), fixed * remainder


def _powers(known: Goal, term: Term, n: Fraction = Fraction(1)) -> Iterator[tuple[Term, Fraction]]:
    """A root of a product of positive factors is split too."""
    bases = term.args if term.op == "mul" else term.args[:1] * (term.op == "pow")
    is_positive = all(known.context.sees(rel(base, ">", 0)) for base in bases)
    if term.op == "mul" and (n.denominator == 1 or is_positive):
        for factor in term.args:
            yield from _powers(known, factor, n)
    elif (
        term.op == "pow"
        and term.args[1].op == "num"
        and (is_positive or (t.is_whole(term.args[1]) and n.denominator == 1))
    ):
        yield from _powers(known, term.args[0], term.args[1].value * n)
    else:
        yield term, n


def _of_one_entry(script: Script, top: Term, bottom: Term) -> Quotient | None:
    for following, remainder in _by_what_moves(script, top, bottom):
        if done := following.having(rel(top, "==", remainder * bottom)):
            return done, remainder
    return None


def _ratios(script: Script, top: Term, bottom: Term) -> Iterator[Term]:
    yield top / bottom
    yield algebra.tidy(script.near.known, top / bottom)


def _by_expanding(script: Script, top: Term, bottom: Term, order: str) -> Iterator[Quotient]:
    for ratio in _ratios(script, top, bottom):
        if script.has_order(ratio, order):
            yield script.defining(ratio), ratio
    # A remainder under a root is not negative, which its expansion cannot show.
    ratio = unsigned = algebra.tidy(script.near.known, top / bottom)
    for root in (n for n in t.subterms(ratio) if n.op == "pow" and not t.is_whole(n.args[1])):
        if not root.args[0].free.isdisjoint(script.near.remainders):
            unsigned = t.replace(unsigned, root, call("Abs", root.args[0]) ** root.args[1])
    if unsigned is not ratio and script.has_order(unsigned, order):
        yield script, unsigned


def _named(
    script: Script, wider: Script, ratio: Term, form: Term, order: str
) -> Iterator[Quotient]:
    """A remainder that is the ratio, which the wider script shows to have a small form."""
    if wider.has_order(form, order):
        size = bounds.size_of(wider, form) if order == "O" else None
        ready = wider.defining(form).having(rel(ratio, "==", form))
        if named := ready and replace(ready, forms=((ratio, form),)).step(
            eventual.dominated, ratio, t.ONE, size or call("Abs", form)
        ):
            yield replace(named, forms=(*script.forms, (named.newest, ratio))), named.newest


def _by_bounds(
    script: Script, top: Term, bottom: Term, order: str, *, of_functions: bool = False
) -> Iterator[Quotient]:
    if not forms.opaque_parts(script, top + bottom):
        return
    if forms.opaque_parts(script, bottom):
        script = bounds.positive(script, bottom)
    for ratio in [*dict.fromkeys(_ratios(script, top, bottom))][::-1]:
        wider = bounds.with_shares(sums.with_tails(script, ratio), ratio, of_functions=of_functions)
        wider = sums.with_sizes(wider, ratio)
        yield from _named(script, wider, ratio, wider.explicit(ratio), order)


def _by_bounds_and_constants(
    script: Script, top: Term, bottom: Term, order: str
) -> Iterator[Quotient]:
    """Bound the unknown objects, and leave what is left in real variables to the search for <~."""
    if not has_unknowns(top):
        return
    wider = bounds.with_shares(script, top, of_functions=False, keeps_variables=True)
    if (form := wider.explicit(top)) is not top and (known := wider.having(rel(top, "==", form))):
        yield from _term_by_term(known, form, wider.explicit(bottom), order)


def _with_taylor_forms(script: Script, term: Term, degree: int) -> Script:
    """With Taylor's formula for each function whose unknown argument is bounded."""
    y = t.var(t.renamed("y", script.near.names))
    for node in t.subterms(term):
        node = t.rebuild(node, tuple(map(script.explicit, node.args))) if node.args else node
        is_power = (
            node.op == "pow" and not t.is_whole(node.args[1]) and script.near.is_fixed(node.args[1])
        )
        if not (is_power or (node.op in FUNCTIONS and len(node.args) == 1)):
            continue
        inner = node.args[0]
        if t.variables_of(inner) <= {
            *script.near.fixed,
            script.near.x.value,
        } and not forms.opaque_parts(script, inner):
            continue
        wider = bounds.with_shares(script, inner, of_functions=False)
        centre = wider.examine(wider.explicit(inner), _centre)
        if centre is None:
            continue
        with suppress(Rejected):
            f = slope = t.rebuild(node, (centre + y, *node.args[1:]))
            parts = []
            for k in range(degree):
                value = algebra.tidy(script.near.known, t.substitute(slope, {y.value: t.ZERO}))
                parts += [value / factorial(k) * (y**k if k else 1)] * (value is not t.ZERO)
                slope = derivative(slope, y.value)
            functions = (Term("lambda", (g,), (y.value,)) for g in (f - t.add(*parts), y**degree))
            small = inner - centre
            if done := wider.step(eventual.composed, *functions, small, wider.explicit(small)):
                form = t.substitute(t.add(*parts, done.newest * y**degree), {y.value: small})
                script = replace(done, forms=script.forms).with_form(node, form) or script
    return script


def _centre(expansion: Expansion, s: Series) -> Term | None:
    """The limit, or 0 for a series that is only bounded."""
    _, constant, small = expansion.parts(s)
    if eventual.order_of(expansion, s) is None:
        return None
    return constant if expansion.vanishes(small) else t.ZERO


def _is_weighted(script: Script, term: Term) -> bool:
    """Whether each factor is free of remainders, or has no other variables."""
    names = script.near.remainders.keys()
    return all(f.free <= names or f.free.isdisjoint(names) for f in algebra.multiplicands(term))


def _term_by_term(script: Script, top: Term, bottom: Term, order: str) -> Iterator[Quotient]:
    """Each term is its remainders times a rest, which is compared with the scale on its own."""
    tidy = algebra.tidy(script.near.known, top)
    over, *under = algebra.multiplicands(tidy)
    ways = [tuple(t.mul(part, *under) for part in algebra.addends(over))]
    # The terms as they are written may hold cancellations that are needed.
    if all(_is_weighted(script, part) for part in algebra.addends(top)):
        ways.insert(0, algebra.addends(top))
    for parts in sorted(dict.fromkeys(ways), key=len):
        if len(parts) <= 12 and (parts[1:] or not top.free.isdisjoint(script.near.remainders)):
            yield from _of_each_term(script, top, parts, bottom, order)


def _of_each_term(
    script: Script, top: Term, parts: tuple[Term, ...], bottom: Term, order: str
) -> Iterator[Quotient]:
    total, equations = t.ZERO, []
    for part in parts:
        factors = algebra.multiplicands(part)
        small = [f for f in factors if f.free and f.free <= script.near.remainders.keys()]
        weight, rest = t.mul(*small), t.mul(*(f for f in factors if f not in small))
        own = "O" if script.has_order(weight, order) else order
        if not (found := next(_of_one_term(script, rest, bottom, own), None)):
            return
        if not (done := found[0].having(equation := rel(rest, "==", found[1] * bottom))):
            return
        script, total = replace(done, forms=script.forms), total + weight * found[1]
        equations.append((weight, equation))
    prove = partial(script.combining, weighted=equations)
    if script.has_order(total, order):
        if whole := script.having(rel(top, "==", total * bottom), prove):
            yield whole, total


def _of_one_term(script: Script, top: Term, bottom: Term, order: str) -> Iterator[Quotient]:
    yield from _by_expanding(script, top, bottom, order)
    if script.near.is_uniform and order == "O" and _is_plain(script, top, bottom):
        yield from _part_by_part(script, top, bottom)
    yield from _by_bounds(script, top, bottom, order)
    if order == "O":
        ratio = algebra.tidy(script.near.known, top / bottom)
        if ratio.size < top.size:
            for found, remainder in _by_a_constant(script, ratio, t.ONE):
                yield replace(found, forms=(*script.forms, (remainder, ratio))), remainder
        yield from _by_a_constant(script, top, bottom)
    yield from _by_bounds(script, top, bottom, order, of_functions=True)


def _by_the_limit(script: Script, top: Term, bottom: Term, order: str) -> Iterator[Quotient]:
    """The methods for limits know L'Hôpital's rule, and how to squeeze a sum or an integral."""
    near, ratio = script.near, top / bottom
    is_whole = near.point.op == "oo" and near.x in near.known.context.integers
    side = "Z" if is_whole else "+-" if near.point.op == "oo" else near.side
    bound = t.binder("Limit", ratio, near.x.value, near.point, side=side)
    if has_unknowns(ratio) or not (ratio.ops & BINDERS and near.is_fixed(bound)):
        return
    value = t.ZERO if order == "o" else forms.closed_form(script, bound)
    if value and (done := script.step(eventual.limit, bound, value)):
        yield done, value + done.newest


def _by_a_growing_argument(
    script: Script, top: Term, bottom: Term, order: str
) -> Iterator[Quotient]:
    """The ratio is a function of one unknown, which a lower bound drives to oo."""
    ratio, y = top / bottom, t.var(t.renamed("y", script.near.names))
    for part in forms.opaque_parts(script, ratio):
        body = t.replace(ratio, part, 1 / call("Abs", y))
        function, scale = (Term("lambda", (g,), (y.value,)) for g in (body, t.ONE))
        if script.near.is_fixed(function):
            ready = bounds.with_shares(bounds.positive(script, part), 1 / part, of_functions=True)
            small = 1 / part
            if done := ready.step(eventual.composed, function, scale, small, ready.explicit(small)):
                if done.has_order(done.newest, order):
                    same = t.substitute(body, {y.value: small})
                    yield replace(done, forms=(*script.forms, (done.newest, same))), done.newest


def _totals(script: Script, top: Term, order: str) -> list[Term]:
    """Guesses at a factor, for a term that its objects' laws bound by those with remainders."""
    remainders = script.near.remainders
    own = [call("Abs", t.var(name)) for name in remainders if remainders[name] in (order, "o")]
    total = t.add(*own)
    return [total, 2 * total + total**2] if own and has_unknowns(top) else []


def _size(script: Script, scale: Term) -> Term:
    return scale if script.near.known.context.holds(rel(scale, ">=", 0)) else call("Abs", scale)


def _by_a_constant(
    script: Script, top: Term, bottom: Term, *, is_brief: bool = False
) -> Iterator[Quotient]:
    """As for `top <~ bottom`, with a constant that may depend on all that is fixed."""
    prover, near = script.prover, script.near
    if near.x.value in (top * bottom).free:
        script = script.towards(script.far_enough)
    known, guesses = script.near.known, [*prover.hints.constant]
    if has_unknowns(top, bottom) or not (top * bottom).free.isdisjoint(near.remainders):
        guesses += (t.ONE, *_totals(script, top, "O"), *map(t.num, (3, 10)[: prover.budget(1, 2)]))
        sizes = [call("Abs", t.var(name)) for name in sorted(known.names & near.fixed)]
        guesses += [t.add(1, *sizes) ** k for k in (1, 2) if sizes]
    else:
        bound = rel(top, "<~", _size(script, bottom))
        plain = Goal(tuple(h for h in known.hypotheses if not has_unknowns(h)), bound)
        claim = Claim(bound, (), tuple(sorted(bound.free & near.fixed)))
        guesses += dict.fromkeys(implied_constants.constants(prover, claim, plain, bound))
    yield from _by_guesses(script, top, bottom, guesses, is_brief=is_brief)


def _without_estimates(script: Script, goal: Goal) -> Proof | None:
    """They say nothing of a bound in plain variables, and hide how few those are."""
    prover, remainders = script.prover, script.near.remainders
    named = [h for h in goal.hypotheses if not h.free.isdisjoint(remainders)]
    if named and _is_plain(script, goal.formula) and not script.is_thorough:
        return prover.by(goal, prover.depth, rules.forget(*named))
    return prover.prove(goal, prover.depth)


def _by_guesses(
    script: Script, top: Term, bottom: Term, factors: list[Term], *, is_brief: bool
) -> Iterator[Quotient]:
    prover, bare = script.prover, replace(script, forms=())
    # A roomier factor may have an easy proof, so none is tried at length before all are.
    for work in (40, 300, inf)[: 1 if is_brief else prover.budget(2, 3)]:
        for factor in factors:
            lemma = rel(call("Abs", top), "<=", factor * _size(script, bottom))
            prove = partial(_without_estimates, script)
            search = partial(prove, goal := script.near.goal(lemma))
            if not seems_hopeless(goal) and prover.briefly(search, work) is not None:
                bounded = bare.having(lemma, prove)
                if done := bounded and bounded.step(eventual.dominated, top, bottom, factor):
                    yield replace(done, forms=script.forms), done.newest
                    return
