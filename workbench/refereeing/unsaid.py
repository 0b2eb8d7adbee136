"""The conditions that authors leave unsaid. None narrows a range that the text states."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator, Sequence

from workbench.document.step import Context, Unread
from workbench.formulas.pieces import flat_text
from workbench.formulas.symbols import undecorated
from workbench.kernel import term as t
from workbench.kernel.binders import COUNTED, FUNCTIONALS, inside
from workbench.kernel.context import context, linear
from workbench.kernel.existence import may_be_presumed
from workbench.kernel.goal import Goal
from workbench.kernel.sorts import INTEGER, REAL, Symbol
from workbench.kernel.term import Term, call, rel

_NEGATIVE = re.compile(
    r"(?<!non)(?<!non-)negative|non-?positive"
    r"|(<|\\leq?)\s*(0(?![.\d])|-)|^\s*-|[(\[]\s*-"  # as in x < 0, -1 < x and [-1, 1]
)
_HAS_MEAN_ZERO = re.compile(r"\\mathbb\{E\}[^=+]*=0")
_OF_BOTH_SIGNS = re.compile(r"rademacher|gaussian|\bnormal(?:ly)?\b|random signs?")
_COUNTING = frozenset(["d", "i", "j", "k", "l", "ell", "m", "n", "K", "M", "N", "T"])


def signs(names: Collection[str], stated: Sequence[Term]) -> Iterator[Term]:
    """That each number with no stated lower end is positive."""
    known = context(tuple(stated))
    for x in map(t.var, sorted(names)):
        if _is_open_below(x, stated) and 1 in known.signs(x):
            yield (
                rel(x, ">=", 1)
                if x in known.integers and known.range(x)[1] >= 1
                else rel(x, ">", 0)
            )


def perhaps_negative(ranges: Sequence[Term], unread: Sequence[Unread]) -> frozenset[str]:
    """By an earlier statement, or by words that may still be in force."""
    stated = (h.free for h in ranges if 1 not in context((h,)).signs(t.var(min(h.free))))
    worded = (u.symbols for u in unread if len(u.symbols) <= 2 and _NEGATIVE.search(u.text))
    return frozenset[str]().union(*stated, *worded)


def centred(step: Term, said: Context) -> frozenset[str]:
    """Those with mean 0, or of a law that takes both signs."""
    means = (f.symbols for f in said.facts if _HAS_MEAN_ZERO.fullmatch(flat_text(f.tokens)))
    laws = (words.symbols for words in said.unread if _OF_BOTH_SIGNS.search(words.text))
    stems = frozenset[str]().union(*means, *laws)
    names = map(t.name_of, t.variables_of(step))
    return frozenset(name for name in names if name.partition("_")[0] in stems)


def of_either_sign(step: Term, hypotheses: Sequence[Term]) -> frozenset[str]:
    """What is put between bars or tested for its sign, and an integer that counts nothing."""
    nodes = [*t.subterms(step, enter_binders=True)]
    barred = (part for node in nodes if node.op == "Abs" for part in linear(node.args[0]))
    cases = (case for node in nodes if node.op == "Piecewise" for case in node.args)
    tests = (test for case in cases for test in case.args[1:] if t.ZERO in test.args)
    tested = (x for test in tests for x in test.args)
    counting = step.sizes.union(*(e.free for n in nodes if n.op in COUNTED for e in n.args[1:]))
    whole = (h.args[0] for h in hypotheses if h.op == "integer" and h.free.isdisjoint(counting))
    return frozenset(
        t.name_of(x.value) for x in (*barred, *tested, *whole) if x.op in ("var", "application")
    )


def bounded_in_size(premises: Iterable[Term]) -> frozenset[str]:
    """The a of |a| <= 1. In |a - b| <= 1, both may well be positive."""
    nodes = (node for premise in premises for node in t.subterms(premise, enter_binders=True))
    barred = (node.args[0] for node in nodes if node.op == "Abs")
    return frozenset(t.name_of(x.value) for x in barred if x.op in ("var", "application"))


def divided_by_their_size(statement: Term) -> frozenset[str]:
    """Nobody writes m/|m| for a positive m."""
    nodes = t.subterms(statement, enter_binders=True)
    sizes = (node.args[0] for node in nodes if node.op == "pow" and node.args[1] is t.num(-1))
    return frozenset[str]().union(*(of_either_sign(size, ()) for size in sizes))


def indices(names: Collection[str], stated: Sequence[Term]) -> Iterator[Term]:
    """That an index, or a letter which usually counts, is a whole number, and from 2 on."""
    known, subscripts = context(tuple(stated)), _asked_to_be_whole(stated)
    for name in sorted(names):
        x, stem = t.var(name), undecorated(name.partition("_")[0])
        if call("defined", x) in stated or known.range(x)[1].is_finite():
            continue
        if x not in known.integers and rel(x, ">", 0) in stated and stem != "n":
            continue  # That is how a real number is introduced.
        if x not in known.integers and (stem in _COUNTING or name in subscripts):
            yield t.both(call("integer", x), *[rel(x, ">=", 1)] * _is_open_below(x, stated))
        if (x in known.integers or stem in _COUNTING) and _is_open_below(x, stated):
            yield t.both(*[call("integer", x)] * (x not in known.integers), rel(x, ">=", 2))


def _asked_to_be_whole(stated: Sequence[Term]) -> frozenset[str]:
    """The s of x_s, once a statement about every x_t has been used there."""
    guards = (g for h in stated if h.op == "implies" for g in t.conjuncts(h.args[0]))
    indices = (g.args[0] for g in guards if g.op == "integer" and not g.symbols)
    shifted = (x for x in indices if len(x.free) == 1 and {*map(abs, linear(x).values())} == {1})
    return frozenset[str]().union(*(x.free for x in shifted if x.ops <= {"var", "add", "num"}))


def _is_open_below(x: Term, stated: Sequence[Term]) -> bool:
    is_real = call("defined", x) in stated or rel(x, "!=", 0) in stated
    return not is_real and not context(tuple(stated)).range(x)[0].is_finite()


def signs_of_values(formula: Term, stated: Sequence[Term]) -> Iterator[Term]:
    """That a sequence or a function, of whose range the text says nothing, is positive."""
    sides = (side for h in stated for n in t.subterms(h, enter_binders=True) for side in _ranged(n))
    described, outside = {side.value for side in sides}, {*t.subterms(formula)}
    for node in t.subterms(formula, enter_binders=True):
        if node.op == "application" and node.sort is REAL and node.value not in described:
            yield rel(node, ">", 0) if node in outside else _positive_everywhere(node.value)


def signs_under_logarithms(formula: Term, stated: Sequence[Term]) -> Iterator[Term]:
    """Those of them that let the logarithm of a product or a quotient be taken apart."""
    logarithms = (n for n in t.subterms(formula, enter_binders=True) if n.op == "log")
    inside = t.variables_of(*(n for n in logarithms if n.args[0].op == "mul"))
    return (need for need in signs_of_values(formula, stated) if need.symbols <= inside)


def _ranged(node: Term) -> Iterator[Term]:
    """The value that this relation bounds below by a number."""
    if node.op in ("<", "<=", ">", ">="):
        small, large = node.args if "<" in node.op else node.args[::-1]
        if large.op == "application" and small.op == "num":
            yield large


def _positive_everywhere(function: Symbol) -> Term:
    *wanted, _ = function.sort.parameters
    variables = [
        t.var(f"k_{i}" if sort in (REAL, INTEGER) else Symbol(f"k_{i}", sort))
        for i, sort in enumerate(wanted, 1)
    ]
    whole = [
        call("integer", x) for x, sort in zip(variables, wanted, strict=True) if sort is INTEGER
    ]
    positive = rel(Term("application", tuple(variables), function), ">", 0)
    return _for_all(variables, whole, positive)


def definedness(formula: Term, stated: Sequence[Term]) -> Iterator[Term]:
    """That its divisions, roots, logarithms and the like have values, where that is not plain."""
    start = Goal((), t.TRUE).assume(*stated)
    for goal in start.defined(formula):
        condition = goal.formula
        if condition.op == "defined" and may_be_presumed(condition.args[0]):
            guards = goal.hypotheses[len(start.hypotheses) :]
            for need in _within(condition.args[0], goal):
                inner = t.both(*guards, need).free - start.names - formula.free
                yield _for_all([*map(t.var, sorted(inner))], guards, need)
        if condition.op == "or" and condition.args:  # of a power, whose base is mostly positive
            condition = condition.args[0]
        if condition.op in ("defined", "or") or goal.context.sees(t.negate(condition)):
            continue
        if condition.op == "!=" and _is_real_in_disguise(condition.args[0]):
            continue
        guards, condition = goal.hypotheses[len(start.hypotheses) :], _plainer(condition)
        inner = t.both(*guards, condition).free - start.names - formula.free
        if condition.free.isdisjoint(inner) and all(guard.free & inner for guard in guards):
            guards, inner = (), frozenset()  # It does not turn on the index.
        if t.variables_of(condition):
            yield _for_all([*map(t.var, sorted(inner))], guards, condition)


def _plainer(condition: Term) -> Term:
    """That u is positive, for the logarithm of 1/u."""
    if condition.op == ">" and condition.args[1] is t.ZERO and condition.args[0].op == "pow":
        base, exponent = condition.args[0].args
        if exponent is -t.ONE and base.op in ("var", "application"):
            return rel(base, ">", 0)
    return condition


def whole_ends(formula: Term) -> Iterator[Term]:
    """That an inner sum ends at a whole number, for each index of the sum around it."""
    for outer in (node for node in t.subterms(formula) if node.op in COUNTED):
        (k,), (body,) = t.opened(outer.args[0], formula.free)
        ends = (n.args[2] for n in t.subterms(body) if n.op in COUNTED)
        for end in (end for end in ends if end.op == "application" and k.value in end.free):
            whole = t.both(call("integer", end), rel(end, ">=", 0))
            yield _for_all([k], t.conjuncts(inside(outer, k)), whole)


def _within(presumed: Term, goal: Goal) -> Iterator[Term]:
    """What the body of a mean needs almost surely, and that of a supremum whatever its variable."""
    if presumed.op not in ("Expect", "Sup", "Inf"):
        return
    own, (body, *_) = t.opened(presumed.args[0], goal.variables)
    names = tuple(x.value for x in own)
    for need in definedness(body, goal.hypotheses):
        if t.variables_of(need).isdisjoint(names):
            yield need
        elif presumed.op == "Expect" and need.op != "ForAll":
            yield call("AlmostSurely", Term("lambda", (need,), names))


def _is_real_in_disguise(term: Term) -> bool:
    """Or a power of such a number. Its sign shows that it is not 0."""
    if term.op == "complex_pow":
        return _is_real_in_disguise(term.args[0])
    return term.op == "complex" and term.args[1] is t.ZERO


def convergence(formula: Term) -> Iterator[Term]:
    """That its explicit series and improper integrals converge, if that turns on their symbols."""
    for node in t.subterms(formula):
        is_endless = node.op in FUNCTIONALS and any(end.op == "oo" for end in node.args[1:])
        if is_endless and node.free and not node.symbols:
            yield call("defined", node)


def contractions(formula: Term) -> Iterator[Term]:
    """That the 1 - u under a power is positive, as a rate of convergence is."""
    for node in t.subterms(formula, enter_binders=True):
        if node.op == "pow" and node.args[0].op == "add" and node.args[0].free <= formula.free:
            weights = linear(node.args[0])
            if weights.get(t.ONE) == 1 and all(w < 0 for x, w in weights.items() if x is not t.ONE):
                yield rel(node.args[0], ">", 0)


def _for_all(variables: Sequence[Term], guards: Sequence[Term], conclusion: Term) -> Term:
    formula = call("implies", t.both(*guards), conclusion) if guards else conclusion
    return t.quantified("ForAll", [x.value for x in variables], formula) if variables else formula


def weaker(need: Term) -> list[Term]:
    """What might do in its place, the weakest first."""
    if need.op not in (">", ">=") or need.args[0].op != "var":
        return []
    x = need.args[0]
    ladder = [rel(x, op, least) for op, least in ((">=", 0), (">", 0), (">=", 1), (">=", 2))]
    return ladder[: ladder.index(need)] if need in ladder else []
