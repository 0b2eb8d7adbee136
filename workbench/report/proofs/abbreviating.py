"""Puts the author's abbreviations back, which the kernel had written out."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from workbench.kernel import term as t
from workbench.kernel.sorts import REAL
from workbench.kernel.term import Term, Variable

_LEAST = 4  # nodes of a body, below which it would be seen everywhere


class Abbreviations:
    """Each definition is `name(parameters) == body`. A body is sought as typed, and as tidied."""

    def __init__(self, definitions: Sequence[Term], tidy: Callable[[Term], Term]) -> None:
        pairs = [d.args for d in definitions if d.args[0].op in ("var", "call")]
        forms = {(head, form) for head, body in pairs for form in (body, tidy(body))}
        kept = (pair for pair in forms if pair[1].size >= _LEAST + pair[0].size - 1)
        self._forms = sorted(kept, key=lambda pair: (-pair[1].size, pair[0].value))
        self._done: dict[tuple[Term, frozenset[Variable]], Term] = {}

    def put_back(self, term: Term, bound: frozenset[Variable] = frozenset()) -> Term:
        if not self._forms or not term.args:
            return term
        if (term, bound) not in self._done:
            self._done[term, bound] = self._shortened(term, bound)
        return self._done[term, bound]

    def _shortened(self, term: Term, bound: frozenset[Variable]) -> Term:
        for head, body in self._forms if term.sort is REAL else ():
            if body.op != term.op:
                continue
            values: dict[Term, Term | None] = dict.fromkeys(head.args)
            is_captured = not bound.isdisjoint(t.variables_of(body) - head.free)
            if not is_captured and _matches(body, term, values, frozenset()):
                if all(values.values()):
                    args = (self.put_back(value, bound) for value in values.values() if value)
                    return Term(head.op, tuple(args), head.value)
        inner = bound.union(term.value) if term.op == "lambda" else bound
        return Term(term.op, tuple(self.put_back(arg, inner) for arg in term.args), term.value)


def _matches(
    pattern: Term, term: Term, values: dict[Term, Term | None], bound: frozenset[Variable]
) -> bool:
    if pattern in values and pattern.value not in bound:
        values[pattern] = values[pattern] or term
        return values[pattern] is term and term.sort is REAL and bound.isdisjoint(term.free)
    if (pattern.op, pattern.value, len(pattern.args)) != (term.op, term.value, len(term.args)):
        return False
    inner = bound.union(term.value) if term.op == "lambda" else bound
    return all(_matches(a, b, values, inner) for a, b in zip(pattern.args, term.args, strict=True))
