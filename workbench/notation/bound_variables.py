"""What hypotheses mean for a bound variable of the same name.

A sum or an integral has a range of its own. A limit and an extremum do not, so their variable is
an integer if it is declared so. Any other hypothesis on it may be meant as its range, and where
that could matter the claim is refused.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import pairwise

from workbench.kernel import asymptotics
from workbench.kernel import term as t
from workbench.kernel.asymptotics import Expansion
from workbench.kernel.binders import COUNTED, RECORDS
from workbench.kernel.context import context, difference
from workbench.kernel.errors import NotationError, Rejected
from workbench.kernel.interval import SIGNS
from workbench.kernel.sorts import REAL
from workbench.kernel.term import Term
from workbench.notation.printing import show

_WITHOUT_RANGE = frozenset(op for op in RECORDS if RECORDS[op].form in ("limit", "constrained"))
_INDEXED = ("application", "entry")
Known = tuple[Term, ...]


def declared_integers(*formulas: Term) -> frozenset[str]:
    parts = (part for part in t.conjuncts(t.both(*formulas)) if part.op == "integer")
    return frozenset(part.args[0].value for part in parts if part.args[0].op == "var")


def _guards(node: Term) -> Iterator[tuple[Term, Known]]:
    """Each argument of a node, with the formulas that the node puts in force there."""
    if node.op == "lambda":
        yield node.args[0], tuple(t.conjuncts(t.both(*node.args[1:])))
        yield from ((constraint, ()) for constraint in node.args[1:])
        return
    known: Known = ()
    for part in node.args:
        yield part, known
        if node.op in t.CONNECTIVES and "<~" not in part.ops:
            known = (*known, *t.conjuncts(t.negate(part) if node.op == "or" else part))


def with_declarations(term: Term, integers: Collection[str]) -> Term:
    """The term with its limits at infinity, and its extrema, along the integers where declared."""
    done: dict[tuple[Term, frozenset[str]], Term] = {}

    def visit(node: Term, whole: frozenset[str]) -> Term:
        if node.ops.isdisjoint(_WITHOUT_RANGE):
            return node
        if (node, whole) not in done:
            args = tuple(
                visit(arg, whole | declared_integers(*known)) for arg, known in _guards(node)
            )
            node_, key = Term(node.op, args, node.value), (node, whole)
            done[key] = _along_integers(node_, whole) if node.op in _WITHOUT_RANGE else node_
        return done[node, whole]

    return visit(term, frozenset(integers))


def _along_integers(bound: Term, integers: frozenset[str]) -> Term:
    scope = bound.args[0]
    if RECORDS[bound.op].form == "limit":
        ranges = (node for node in t.subterms(scope.args[0]) if node.op in COUNTED)
        ends = {end.value for node in ranges for end in node.args[1:] if end.op == "var"}
        counts = bound.args[1].op == "oo" and scope.value[0] in integers | ends
        return Term(bound.op, bound.args, "Z") if counts else bound
    body, constraint = scope.args
    missing = [n for n in scope.value if n in integers - declared_integers(constraint)]
    constraint = t.both(*(t.call("integer", t.var(name)) for name in missing), constraint)
    return Term(bound.op, (Term("lambda", (body, constraint), scope.value),)) if missing else bound


def check_hypotheses_on_bound_variables(statement: Term, given: Known) -> None:
    """Raises NotationError if a hypothesis may be meant for a bound variable."""
    hypotheses = tuple(t.conjuncts(t.both(*given)))
    conclusion = statement
    while conclusion.op == "implies":
        conclusion = conclusion.args[1]
    seen: set[tuple[Term, Known]] = set()

    def visit(node: Term, known: Known, used: frozenset[str]) -> None:
        if node.ops.isdisjoint(RECORDS) or (node, known) in seen:
            return
        seen.add((node, known))
        if node.op in t.RELATIONS:
            used |= node.free
        if node.op in RECORDS:
            _check_definitions(node, known)
        if node.op in _WITHOUT_RANGE:
            _check(node, known, used)
        elif node.op == "lambda":
            known = tuple(h for h in known if h.free.isdisjoint(node.value))
        for arg, guards in _guards(node):
            # An extremum's constraint is plainly about its own variables, and no hypothesis.
            visit(arg, known if node.op == "lambda" else (*known, *guards), used)

    visit(statement, hypotheses, conclusion.free)
    for hypothesis in hypotheses:
        visit(hypothesis, tuple(h for h in hypotheses if h is not hypothesis), conclusion.free)


def _looks_like_a_range(names: tuple[str, ...], used: frozenset[str]) -> bool:
    """As `(x, a, b)` where the claim speaks of a or b, and unlike `(x, y, z)`."""
    is_a_run = all(ord(b[-1]) == ord(a[-1]) + 1 for a, b in pairwise(names))
    return len(names) == 3 and not (is_a_run or names[0] in used or used.isdisjoint(names))


def _check_definitions(bound: Term, known: Known) -> None:
    """Given `y == x^2`, `Derivative(y, x)` is 0, which is hardly what was meant."""
    scope = bound.args[0]
    for equation in (h for h in known if h.op == "=="):
        y, value = equation.args
        if y.op == "var" and y.value in scope.free - value.free:
            for name in sorted(value.free.intersection(scope.value)):
                raise NotationError(
                    f"{bound.op} binds {name}, but {show(equation)} does not make {y.value} vary "
                    f"with it: define {y.value}({name}) with let, or rename one of the two"
                )


def takes_no_range(extremum: str) -> str:
    return f"{extremum} takes no range: write {extremum}(f, x, a <= x <= b)"


def _check(bound: Term, known: Known, used: frozenset[str]) -> None:
    """`used` are the variables that the claim speaks of outside the hypotheses."""
    scope, is_limit = bound.args[0], RECORDS[bound.op].form == "limit"
    if _looks_like_a_range(scope.value, used):
        raise NotationError(takes_no_range(bound.op))
    others = tuple(h for h in known if h.free.isdisjoint(scope.value))
    for name in scope.value:
        x = t.var(name)
        has_range = is_limit or (
            name in scope.args[1].free and not _only_declares(scope.args[1], x)
        )
        if name in used and has_range:
            continue
        for hypothesis in (h for h in known if name in h.free and not _only_declares(h, x)):
            if is_limit and not _is_harmless(hypothesis, bound, others):
                example = f'Limit(f, {name}, {show(bound.args[1])}, "+")'
                advice = f"give the limit its side, as in {example}"
                if bound.args[1].op == "oo" or hypothesis.op not in t.RELATIONS:
                    advice = f"write {name} in terms of a variable that is free to move"
            elif not is_limit and not context((*others, *t.conjuncts(scope.args[1]))).holds(
                hypothesis
            ):
                advice = (
                    f"put it in the constraint, as in {bound.op}(f, {name}, {show(hypothesis)})"
                )
            else:
                continue
            raise NotationError(
                f"{bound.op} binds {name}, so the hypothesis {show(hypothesis)} does not reach it: "
                f"{advice}, or rename one of the two"
            )


def _only_declares(formula: Term, x: Term) -> bool:
    about = (part for part in t.conjuncts(formula) if x.value in part.free)
    return all(part.op in ("integer", "defined") and part.args[0] is x for part in about)


def _is_harmless(hypothesis: Term, limit: Term, others: Known) -> bool:
    """Whether the limit is the same if its variable has to meet the hypothesis."""
    (name,), point, known = limit.args[0].value, limit.args[1], context(others)
    if hypothesis.op in t.RELATIONS and not hypothesis.kinds:
        if name in point.free:
            return True
        with suppress(Rejected):
            near = (
                t.substitute(
                    difference(hypothesis), {name: asymptotics.approach(name, point, side)}
                )
                for side in (["+"] if point.op == "oo" else limit.value)
            )
            signs = [asymptotics.examine(known, f, name, Expansion.eventual_sign) for f in near]
            if all(sign in SIGNS[hypothesis.op] for sign in signs):
                return True
    # A limit that exists is the same along every part of the way.
    with suppress(Rejected):
        body, sides = limit.args[0].args[0], [limit.value] if point.op == "oo" else limit.value
        return len({asymptotics.limit(known, body, name, point, side) for side in sides}) == 1
    return False


def doubt_about_indices(statement: Term, given: Known) -> str | None:
    """`a(k) >= 0` speaks of one k, though it is meant of all if the statement has no such k.

    Nor does `Exists(C in R, ...)` speak of the statement's C.
    """
    for existence in (h for h in t.conjuncts(t.both(*given)) if h.op == "Exists"):
        scope = existence.args[0]
        if names := statement.free.intersection(scope.value) - declared_integers(scope.args[0]):
            return f"it is false if {min(names)} is another than in {show(existence)}: drop Exists"
    for hypothesis, names in at_stray_indices(statement, given):
        return (
            f"it is false if {show(hypothesis)} holds for just one {min(names)}: "
            "write ForAll if it holds for all"
        )
    return None


def at_stray_indices(statement: Term, given: Known) -> Iterator[tuple[Term, frozenset[str]]]:
    """The hypotheses on the statement's sequences, each with the indices that it alone has."""
    nodes = [*t.subterms(statement, enter_binders=True)]
    bound = {name for node in nodes if node.op == "lambda" for name in node.value}
    loose = (bound | declared_integers(*given)) - statement.free
    for hypothesis in (h for h in given if not h.symbols.isdisjoint(statement.symbols)):
        uses = (n for n in t.subterms(hypothesis, enter_binders=True) if n.op in _INDEXED)
        places = (arg for use in uses for arg in use.args if arg.sort is REAL)
        used = {name for place in places for name in place.free - place.sizes}
        if hypothesis.ops.isdisjoint(t.ASYMPTOTIC) and (names := hypothesis.free & used & loose):
            yield hypothesis, names
