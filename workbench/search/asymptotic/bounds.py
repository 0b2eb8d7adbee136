"""Bound a term's unknown parts, and so write each as its lower bound plus a share of the gap."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice

from workbench.kernel import eventual
from workbench.kernel import term as t
from workbench.kernel.binders import FUNCTIONALS, inside
from workbench.kernel.certificate import Proof
from workbench.kernel.context import FLIPPED, difference
from workbench.kernel.goal import Goal
from workbench.kernel.interval import SIGNS
from workbench.kernel.sorts import REAL
from workbench.kernel.term import Term, call, rel
from workbench.search import algebra
from workbench.search.analysis.linear_combinations import line_in
from workbench.search.analysis.strategies import evaluator
from workbench.search.analysis.symbolic_bounds import Search
from workbench.search.asymptotic import forms
from workbench.search.asymptotic.script import Script
from workbench.search.methods.sequences import by_induction_on_an_index
from workbench.search.numerics import sampling
from workbench.search.prover import Prover
from workbench.search.unknowns.atoms import atoms, has_unknowns

_RISING = ("exp", "log", "atan", "tanh", "sinh", "floor", "ceiling", "harmonic")
_TOWARD = {1: "<=", -1: ">="}  # how a term stands to its upper and its lower bound
Bounded = tuple[Script, Term]


def stated_bounds(hypotheses: Sequence[Term], atom: Term, side: int, known: Goal) -> Iterator[Term]:
    """The upper (`side` 1) or lower bounds that the hypotheses put on the atom."""
    for h in (h for h in hypotheses if h.op in (*algebra.ORDER, "==") and atom in t.subterms(h)):
        for (own, other), op in ((h.args, h.op), (h.args[::-1], FLIPPED[h.op])):
            if own.op == "Abs" and "<" in op:
                both_ways = rel(own.args[0], "<=", other), rel(own.args[0], ">=", -other)
                yield from stated_bounds(both_ways, atom, side, known)
        gap = difference(h)
        letter = t.var(t.renamed("y", t.variables_of(h, *known.hypotheses)))
        line = algebra.polynomial_in(known, t.replace(gap, atom, letter), letter)
        if line and len(line) == 2 and (sign := known.context.sign(line[1])):
            if h.op == "==" or ("<" in h.op) == (sign == side):
                yield algebra.tidy(known, -line[0] / line[1])


def _substituted(
    term: Term, side: int, known: Goal, bound: Callable[[Term, int], Term | None], parts: list[Term]
) -> Term | None:
    """A bound on a sum or product, from bounds on the `parts`."""
    if term in parts:
        return bound(term, side)
    varying = [arg for arg in term.args if any(node in parts for node in t.subterms(arg))]
    if not varying:
        return term
    signs = [known.context.signs(arg) for arg in term.args]
    if term.op == "mul":
        steady = known.context.signs(t.mul(*(a for a in term.args if a not in varying)))
        if steady <= SIGNS["<="]:
            side = -side
        elif not steady <= SIGNS[">="]:
            return None
        if varying[1:] and any(
            -1 in s for a, s in zip(term.args, signs, strict=True) if a in varying
        ):
            return None
    elif term.op not in ("add", "Max", "Min"):
        return None
    args = [_substituted(arg, side, known, bound, parts) for arg in term.args]
    return t.rebuild(term, tuple(filter(None, args))) if all(args) else None


def _termwise(script: Script, bound: Term, side: int) -> Term | None:
    """A sum or integral of bounds on the body."""
    k = t.var(t.renamed(bound.args[0].value[0], script.near.names))
    within, body = script.near.known.assume(inside(bound, k)), t.body_at(bound, k)
    parts = [atom for atom in atoms(body) if k.value in atom.free]
    facts = [
        part
        for atom in parts
        for _, _, instance in forms.instances_at(within, atom)
        for part in t.conjuncts(forms.conclusion_of(instance))
    ]

    def own(atom: Term, toward: int) -> Term | None:
        found = stated_bounds(facts, atom, toward, within)
        return next((b for b in found if all(a.value != atom.value for a in atoms(b))), None)

    edge = _substituted(body, side, within.assume(*facts), own, parts)
    if edge is None:  # A bound on its size may do.
        sizes = {a: [own(a, 1), own(a, -1)] for a in parts}
        if not all(all(pair) for pair in sizes.values()):
            return None
        edge = _size(
            body,
            {
                a: t.add(*{call("Abs", algebra.tidy(within, call("Abs", b))) for b in pair if b})
                for a, pair in sizes.items()
            },
        )
        edge = edge and side * algebra.tidy(within, edge)
    if edge is None or algebra.is_zero(within, edge):
        return edge and t.ZERO
    scale, rest = (t.ONE, edge) if edge.kinds else algebra.separate(within, edge, k)
    return scale * t.binder(bound.op, rest, k.value, *bound.args[1:])


def _size(term: Term, sizes: dict[Term, Term]) -> Term | None:
    """A bound on a polynomial's absolute value, from those on some of its parts."""
    if term in sizes or not any(node in sizes for node in t.subterms(term)):
        return sizes.get(term) or call("Abs", term)
    if term.op == "pow" and term.args[1].op == "num" and term.args[1].value > 0:
        return (base := _size(term.args[0], sizes)) and base ** term.args[1]
    args = [_size(arg, sizes) for arg in term.args]
    fits = term.op in ("add", "mul", "Abs") and all(args)
    return t.rebuild(term, tuple(filter(None, args))) if fits else None


def size_of(script: Script, term: Term) -> Term | None:
    """A fixed bound on the term's absolute value, from those on its remainders."""
    size = _size(term, dict(script.near.constants))
    return algebra.tidy(script.near.known, size) if size and script.near.is_fixed(size) else None


def _unrolled(script: Script, atom: Term, side: int) -> Iterator[Term]:
    """The bound that a(k) <= r*a(k - 1) + d suggests, where r and d are the same for every k."""
    if atom.op != "application" or [arg.sort for arg in atom.args] != [REAL]:
        return
    if not atom.args[0].free:
        return
    known, (n,) = script.near.known, atom.args
    k, letter = (t.var(t.renamed(name, script.near.names)) for name in "ky")
    term = t.rebuild(atom, (k,))
    for _, _, instance in forms.instances_at(known, term):
        guards = [
            g
            for node in t.subterms(instance)
            if node.op == "implies"
            for g in t.conjuncts(node.args[0])
        ]
        firsts = [b.end for b in sampling.bounds(tuple(guards), k.value) if b.op == ">="]
        for bound in stated_bounds(t.conjuncts(forms.conclusion_of(instance)), term, side, known):
            line = line_in(known, t.replace(bound, t.rebuild(atom, (k - 1,)), letter), letter)
            if (
                firsts
                and line
                and line[1] is not t.ZERO
                and k.value not in (line[0] * line[1]).free
            ):
                (step, rate), count = line, n - firsts[0] + 1
                start = t.rebuild(atom, (firsts[0] - 1,))
                if rate is t.ONE:
                    yield start + step * count
                else:
                    level = t.ZERO if step is t.ZERO else step / (1 - rate)
                    yield rate**count * (start - level) + level


def _by_induction(prover: Prover, goal: Goal) -> Proof | None:
    return by_induction_on_an_index(prover, goal, prover.depth)


def _of_an_atom(script: Script, atom: Term, side: int, busy: tuple[Term, ...]) -> Iterator[Bounded]:
    known = script.near.known
    inequalities = [h for h in known.hypotheses if h.op != "=="]
    stated = [script.explicit(b) for b in stated_bounds(inequalities, atom, side, known)]
    if atom.op == "application":  # A recurrence bounds a term only by its neighbours.
        stated = [b for b in stated if all(a.value != atom.value or not a.free for a in atoms(b))]
    usable = [b for b in stated if not set(t.subterms(b)) & {atom, *busy}]
    # A bound that moves is likely the sharper one.
    for edge in sorted(usable, key=script.near.is_fixed):
        if found := script.having(rel(atom, _TOWARD[side], edge)):
            yield found, edge
    if atom.op in FUNCTIONALS and has_unknowns(atom):
        edge_of_body = _termwise(script, atom, side)
        if edge_of_body and (found := script.having(rel(atom, _TOWARD[side], edge_of_body))):
            yield forms.resolved(found, edge_of_body), edge_of_body
    for edge in _unrolled(script, atom, side) if script.is_thorough else ():
        induct = partial(_by_induction, script.prover)
        if found := script.having(rel(atom, _TOWARD[side], edge), induct):
            yield found, edge
    if known.context.signs(side * atom) <= SIGNS["<="]:
        yield script, t.ZERO
    elif atom.op in FUNCTIONALS and not has_unknowns(atom) and script.is_thorough:
        search = Search(script.prover, known, evaluator(script.prover))
        for estimate in islice(search.below(-side * atom), 2):
            lemma = rel(-side * atom, ">=", estimate.value)
            if found := script.having(lemma, lambda goal, own=estimate: own.prove(">=")):  # type: ignore[misc]
                yield found, -side * estimate.value


def _of_a_function(script: Script, node: Term, side: int, busy: tuple[Term, ...]) -> Bounded | None:
    inner, direction = node.args[0], int(node.op in _RISING)
    if node.op == "pow" and not forms.opaque_parts(script, node.args[1]):
        direction = script.near.known.context.sign(node.args[1]) or 0
        if t.is_whole(node.args[1]):  # Such a power is monotone only on one side of 0.
            script = positive(script, inner, busy)
    if direction and (found := bound_on(script, inner, side * direction, busy)):
        edge = t.rebuild(node, (found[1], *node.args[1:]))
        ready = found[0].defining(edge).towards(rel(found[1], ">", 0))
        if any(
            ready.near.known.context.sees(t.negate(g.formula))
            for g in ready.near.known.defined(edge)
            if g.formula.op in t.RELATIONS
        ):
            return None
        ready = ready.having(rel(inner, _TOWARD[side * direction], found[1])) or ready
        if done := ready.having(rel(node, _TOWARD[side], edge)):
            return done, edge
    zero = script.near.known.context.signs(side * node) <= SIGNS["<="]
    return (script, t.ZERO) if zero else None


def positive(script: Script, term: Term, busy: tuple[Term, ...] = ()) -> Script:
    """With the term known to be positive, if a lower bound shows that."""
    wanted = rel(term, ">", 0)
    if script.near.known.context.sees(wanted) or not (found := bound_on(script, term, -1, busy)):
        return script
    if found[0].near.known.context.sees(rel(found[1], "==", 0)):
        return script
    return found[0].towards(rel(found[1], ">", 0)).having(wanted) or script


def _nonlinear_parts(script: Script, term: Term) -> list[Term]:
    """The largest parts with unknowns in them that are no sums, products, maxima or minima."""
    if not forms.opaque_parts(script, term):
        return []
    if term.op not in ("add", "mul", "Max", "Min"):
        return [term]
    return list(dict.fromkeys(p for arg in term.args for p in _nonlinear_parts(script, arg)))


def bound_on(script: Script, term: Term, side: int, busy: tuple[Term, ...] = ()) -> Bounded | None:
    """An upper (`side` 1) or lower bound, with the bounds on the term's parts known."""

    def own(part: Term, toward: int) -> Term | None:
        nonlocal script
        if part in forms.opaque_parts(script, part):
            found = next(_of_an_atom(script, part, toward, busy), None)
            if found and len(busy) < 3:  # The bound may hold unknowns of its own.
                edge = found[0].explicit(found[1])
                found = bound_on(found[0], edge, toward, (*busy, part)) or found
        else:
            found = _of_a_function(script, part, toward, busy)
        script = found[0] if found else script
        return found[1] if found else None

    edge = _substituted(term, side, script.near.known, own, _nonlinear_parts(script, term))
    return (script, edge) if edge else None


def between(script: Script, part: Term, low: Term, high: Term) -> Script | None:
    is_centred = algebra.is_zero(script.near.known, low + high)
    start, width = (t.ZERO, high) if is_centred else (low, high - low)
    shared = script.step(eventual.dominated, part - start, width, t.ONE)
    return shared and shared.with_form(part, start + shared.newest * width)


def with_shares(
    script: Script, term: Term, *, of_functions: bool, keeps_variables: bool = False
) -> Script:
    """With a form for each unknown part that has two bounds, or for each function of such parts."""
    busy: tuple[Term, ...] = ()
    for _ in range(3):
        current = script.explicit(term)
        find = _nonlinear_parts if of_functions else forms.opaque_parts
        for part in (p for p in find(script, current)[::-1] if p not in busy):
            if keeps_variables and not has_unknowns(part):
                continue
            if part in forms.opaque_parts(script, part):
                low = next(_of_an_atom(script, part, -1, busy), None)
                high = low and next(_of_an_atom(low[0], part, 1, busy), None)
            else:
                low = _of_a_function(script, part, -1, busy)
                high = low and _of_a_function(low[0], part, 1, busy)
            busy = (*busy, part)
            if low and high:
                # The bounds are about the parts as they stand, not about their forms.
                done = between(replace(high[0], forms=()), part, low[1], high[1])
                script = replace(done, forms=(*high[0].forms, *done.forms)) if done else script
    return script
