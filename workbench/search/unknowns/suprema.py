"""The points at which a supremum or an infimum is worth comparing with its body."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice, product

from workbench.kernel import term as t
from workbench.kernel.binders import RECORDS
from workbench.kernel.calculus import derivative
from workbench.kernel.goal import Goal
from workbench.kernel.sorts import INNER_PRODUCT, LINEAR, REAL
from workbench.kernel.term import Term
from workbench.search.numerics import roots, sampling
from workbench.search.unknowns import triggers
from workbench.search.unknowns.atoms import atoms, ground_terms, has_unknowns

BOUNDS = frozenset(name for name, record in RECORDS.items() if record.form == "bounded")
Member = tuple[Term, ...]


class Bound:
    """A supremum or an infimum in a goal, in new variables."""

    def __init__(self, goal: Goal, term: Term) -> None:
        self.goal, self.term = goal, term
        self.sign = 1 if RECORDS[term.op].toward == ">=" else -1
        self.variables, (self.body, self.constraint) = t.opened(term.args[0], goal.variables)
        plain = Goal(tuple(h for h in goal.hypotheses if not has_unknowns(h)), t.TRUE)
        self.within = plain.assume(
            *(c for c in t.conjuncts(self.constraint) if not has_unknowns(c))
        )

    def ends(self, x: Term) -> list[sampling.Bound]:
        own = {variable.value for variable in self.variables}
        found = sampling.bounds(self.within.hypotheses, x.value) if x.sort is REAL else ()
        return [bound for bound in found if bound.op != "!=" and own.isdisjoint(bound.end.free)]

    def integer_range(self) -> tuple[Term, Term] | None:
        """Two numbers between which every variable is an integer."""
        lows, highs = (
            [b.end for x in self.variables for b in self.ends(x) if sign in b.op] for sign in "><"
        )
        if not (lows and highs and all(map(self.within.context.is_integer, self.variables))):
            return None
        low, high = lows[0], highs[0]
        for other in lows[1:]:
            low = low if other is low else t.call("Min", low, other)
        for other in highs[1:]:
            high = high if other is high else t.call("Max", high, other)
        return low, high

    def matched(self, terms: list[Term]) -> Iterator[Member]:
        unknowns = [x.value for x in self.variables]
        for values in triggers.instances(
            unknowns, t.both(t.call("defined", self.body), self.constraint), terms
        ):
            yield tuple(values[x] for x in unknowns)

    def plain_members(self) -> Iterator[Member]:
        """The goal's own variables, the ends of the range, and where the slope vanishes."""
        terms = ground_terms(self.goal)
        options = [list(dict.fromkeys(self._plain_values(x, terms))) for x in self.variables]
        for values in islice(product(*options), 24):
            chosen = {x.value: value for x, value in zip(self.variables, values, strict=True)}
            conditions = t.conjuncts(t.substitute(self.constraint, chosen))
            known = self.goal.context
            if any(
                c.op == "integer" and c.args[0].op == "var" and not known.sees(c)
                for c in conditions
            ):
                continue
            if not any(known.holds(t.negate(c)) for c in conditions):
                yield values

    def _plain_values(self, x: Term, terms: list[Term]) -> Iterator[Term]:
        yield from self._on_the_sphere(x, terms)
        yield from self._at_the_vertex(x)
        yield from (v for v in terms if v.op in ("var", "symbol") and v.sort is x.sort)
        if x.sort is not REAL:
            yield from [Term("zero", (), x.sort)] if x.sort.kind in LINEAR else []
            return
        ends = self.ends(x)
        yield from (bound.end for bound in ends if "=" in bound.op)
        if len(self.variables) == 1 and not has_unknowns(self.body):
            yield from roots.solve(self.within, derivative(self.body, x.value), x)
        if len(ends) == 2 and not self.within.context.is_integer(x):
            yield (ends[0].end + ends[1].end) / 2
        yield from (bound.end + (1 if ">" in bound.op else -1) for bound in ends)
        yield t.ZERO

    def _on_the_sphere(self, x: Term, terms: list[Term]) -> Iterator[Term]:
        guards = (c for c in t.conjuncts(self.constraint) if c.op in ("<=", "=="))
        for size, radius in (c.args for c in guards if c.args[0].op == "Norm"):
            for other in (n for n in terms if n.op == "Norm" and n.args[0].sort is x.sort):
                if size.args[0] is x and self.goal.context.sees(t.rel(other, ">", 0)):
                    yield t.call("scale", self.sign * radius / other, other.args[0])

    def _at_the_vertex(self, x: Term) -> Iterator[Term]:
        """Where a*Inner(x, v) + b*Norm(x)^2 has no slope."""
        if x.sort.kind not in INNER_PRODUCT or len(self.variables) != 1:
            return
        moving = [a for a in atoms(self.body) if x.value in a.symbols]
        pairs = [a for a in moving if a.op == "Inner" and x in a.args]
        if len(moving) != 2 or len(pairs) != 1 or t.call("Norm", x) not in moving:
            return
        (v,) = [a for a in pairs[0].args if a is not x] or [x]
        s = self.goal.fresh("s", self.body)
        along = t.replace(t.replace(self.body, pairs[0], s), t.call("Norm", x), s)
        if x.value not in v.symbols and not has_unknowns(slope := derivative(along, s.value)):
            yield from (t.call("scale", c, v) for c in roots.solve(self.within, slope, s)[:1])

    def paths(self, n: Term) -> Iterator[Term]:
        """Ways to the ends that the one variable does not reach."""
        (x,), is_whole = self.variables, self.within.context.is_integer(self.variables[0])
        ends = {sign: [b for b in self.ends(x) if sign in b.op] for sign in "><"}
        for sign, inward in ((">", 1), ("<", -1)):
            other = ends["<" if sign == ">" else ">"]
            if not ends[sign]:
                yield (other[0].end if other else t.ZERO) - inward * n
            elif "=" not in ends[sign][0].op and not is_whole:
                end = ends[sign][0].end
                yield end + ((other[0].end - end) if other else t.num(inward)) / n
