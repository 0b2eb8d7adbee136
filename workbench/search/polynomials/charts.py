"""Frames for a goal: coordinates that do away with its equations and straighten its domain."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import combinations, product
from math import lcm

from flint import fmpq, fmpq_mat

from workbench.kernel import term as t
from workbench.kernel.algebra import normal_form
from workbench.kernel.context import excess, linear
from workbench.kernel.frames import Frame
from workbench.kernel.goal import Goal
from workbench.kernel.rational import Ratio
from workbench.kernel.term import Term, rel
from workbench.search import algebra
from workbench.search.regrouping import product_of, sum_of

_MAX_SIZE = 150  # of a hypothesis that is looked at


@dataclass(frozen=True)
class Chart:
    """A frame in the making."""

    goal: Goal
    bounds: tuple[Term, ...]  # linear inequalities in the coordinates
    curved: tuple[Term, ...]  # the other inequalities, in the variables
    values: dict[Term, Term] = field(default_factory=dict)
    slacks: tuple[Term, ...] = ()  # new coordinates, which are >= 0
    unit: Term | None = None  # a term in `values` that a hypothesis makes 1

    def frames(self) -> Iterator[tuple[Frame, Term | None]]:
        """Each with its unit. The first leaves out the curved inequalities, seldom needed."""
        chart = self._with_roots_as_coordinates()._with_walls_as_coordinates()
        gone = {x.value for x, value in chart.values.items() if not _holds_openly(value, x, chart)}
        names = sorted(self.goal.formula.free.union(*(v.free for v in chart.values.values())))
        known = self.goal.context
        signed = [
            x for x in map(t.var, names) if x.value not in gone and known.sees(rel(x, ">=", 0))
        ]
        walls = [b for b in chart.bounds if not _is_plain(excess(b)[0], signed)]
        frame = Frame(
            t.both(*(rel(y, ">=", 0) for y in (*signed, *chart.slacks))),
            t.both(*walls),
            t.both(*(rel(x, "==", value) for x, value in chart.values.items())),
            t.TRUE,
        )
        yield frame, chart.unit
        if strict := [h for h in chart.curved if "=" not in h.op]:
            yield frame._replace(kept=t.both(*strict)), chart.unit

    def _with_roots_as_coordinates(self) -> Chart:
        """Variables of which several roots are taken become powers."""
        powers = (n for n in t.subterms(self.goal.formula) if n.op == "pow" and n.free)
        monomial = (n for n in powers if "add" not in n.ops and not t.is_whole(n.args[1]))
        indices = [n.args[1].value.denominator for n in monomial]
        if len(indices) < 2 or self.slacks:
            return self
        index, names = lcm(*indices), algebra.variables(self.goal.formula)
        if not all(self.goal.context.sees(rel(x, ">=", 0)) for x in names):
            return self
        roots = {x: x ** Fraction(1, index) for x in names}
        bounds, curved = [], list(self.curved)
        for bound in self.bounds:
            weights = linear(excess(bound)[0])
            if not _is_linear(bound):
                return self
            if sorted(weights.values()) == [-1, 1] and weights.keys() <= roots.keys():
                bounds.append(rel(t.add(*(w * roots[x] for x, w in weights.items())), ">=", 0))
            elif not _is_plain(excess(bound)[0], names):
                curved.append(bound)
        values = {x: root**index for x, root in roots.items()}
        return replace(
            self._through(values), bounds=(*bounds,), curved=(*curved,), slacks=(*roots.values(),)
        )

    def _with_walls_as_coordinates(self) -> Chart:
        """A domain with as many walls as variables is an orthant, as for a triangle's sides."""
        names = sorted(frozenset[str]().union(*(b.free for b in self.bounds)))
        if self.slacks or not all(map(_is_linear, self.bounds)):
            return self
        if all(len(linear(excess(b)[0])) == 1 for b in self.bounds):
            return self
        walls = list(dict.fromkeys(excess(b)[0] for b in self.bounds))
        # Where there are more, those that only give a variable's sign are the likeliest to follow.
        walls.sort(key=lambda wall: len(linear(wall)) == 1)
        atoms = [*map(t.var, names), t.ONE]
        rows = [[fmpq(*linear(w).get(x, 0).as_integer_ratio()) for x in atoms] for w in walls]
        corner, must = [fmpq(0)] * len(names) + [fmpq(1)], sum(len(linear(w)) > 1 for w in walls)
        if must > len(names):
            return self
        for extra in combinations(range(must, len(walls)), len(names) - must):
            chosen = [*range(must), *extra]
            matrix = fmpq_mat([*(rows[k] for k in chosen), corner])
            if matrix.det() and min((fmpq_mat(rows) * matrix.inv()).entries()) >= 0:
                slacks = [walls[k] for k in chosen]
                values = {
                    x: sum_of(
                        product_of([Fraction(str(w)), y])
                        for w, y in zip(row, (*slacks, t.ONE), strict=True)
                        if w
                    )
                    for x, row in zip(atoms[:-1], matrix.inv().tolist(), strict=False)
                }
                moved = {x: value for x, value in values.items() if value is not x}
                others = tuple(y for y in slacks if y.op != "var")
                return replace(self._through(moved), bounds=(), slacks=others)
        return self

    def _through(self, inner: dict[Term, Term]) -> Chart:
        """The chart with these values for its coordinates."""

        def put(term: Term) -> Term:
            if term.op == "var" or not term.free:
                return inner.get(term, term)
            return Term(term.op, tuple(map(put, term.args)), term.value)

        values = inner | {x: put(value) for x, value in self.values.items()}
        return replace(self, values=values, unit=self.unit and put(self.unit))


def _holds_openly(term: Term, x: Term, chart: Chart) -> bool:
    """Whether x occurs outside the new coordinates."""
    if term in chart.slacks or x.value not in term.free:
        return False
    return term is x or any(_holds_openly(arg, x, chart) for arg in term.args)


def _is_plain(wall: Term, signed: list[Term]) -> bool:
    return all(w >= 0 and (x is t.ONE or x in signed) for x, w in linear(wall).items())


def _is_linear(relation: Term) -> bool:
    return all(x.op == "var" or x is t.ONE for x in linear(excess(relation)[0]))


def charts(goal: Goal) -> Iterator[Chart]:
    usable = [
        h
        for h in goal.hypotheses
        if h.op in (*algebra.ORDER, "==") and h.size < _MAX_SIZE and algebra.is_algebraic(h)
    ]
    equations = [h for h in usable if h.op == "==" and h.free & goal.formula.free]
    equations = [h for h in equations if not algebra.is_zero(goal, excess(h)[0])]
    names = goal.formula.free.union(*(h.free for h in equations))
    orders = [h for h in usable if h.op != "==" and h.free and h.free <= names]
    bounds = tuple(h for h in orders if _is_linear(h))
    plain = Chart(goal, bounds, tuple(h for h in orders if h not in bounds))
    if len(equations) == 1 and (scaled := _scaled(plain, equations[0])):
        yield scaled
    solved = _solved(plain, equations) if equations else None
    if not solved and len(equations) == 1:
        solved = _by_positive_root(plain, equations[0])
    if solved:
        yield solved
    if not equations:
        yield plain
    for hypothesis in plain.curved[:3] if not equations else ():
        yield from filter(None, (_scaled(plain, hypothesis), _up_to_bound(plain, hypothesis)))


def _as_ratio(goal: Goal, hypothesis: Term) -> tuple[Term, int, int] | None:
    """A ratio of forms that the hypothesis compares with 1, its degree, and on which side it is."""
    form = normal_form(goal.context, excess(hypothesis)[0])
    if any(atom.free and atom.op != "var" for atom in algebra.atoms(form)):
        return None
    ring, parts = form.ring, dict[int, Ratio]()
    for exponents, weight in form.top.terms():
        degree = sum(int(exponents[i]) for i, atom in ring.atoms.items() if atom.free)
        monomial = Ratio(ring, ring.context.term(weight, exponents), ring.one)
        parts[degree] = monomial + parts.get(degree, 0)
    if len(parts) != 2:
        return None
    (low, below), (high, above) = sorted(parts.items())
    sign = _strict_sign(goal, below.term())
    side = -sign * (hypothesis.op == "==" or _strict_sign(goal, algebra.denominator(form).term()))
    if not side:
        return None
    return product_of([(above * -sign).term(), (below * sign).term() ** -1]), high - low, side


def _scaled(chart: Chart, hypothesis: Term) -> Chart | None:
    """Make the goal homogeneous, by a hypothesis that compares forms of two degrees."""
    if not (found := _as_ratio(chart.goal, hypothesis)):
        return None
    unit, degree, side = found
    scale = [Term("pow", (unit, t.num(Fraction(-1, degree))))]
    slacks = () if hypothesis.op == "==" else (unit ** Fraction(side, degree) - 1,)
    scale += [sum_of([slack, 1]) ** side for slack in slacks]
    values = {x: product_of([x, *scale]) for x in algebra.variables(hypothesis)}
    bounds, curved = [], [h for h in chart.curved if h is not hypothesis]
    for bound in chart.bounds:
        (f, op), is_within = excess(bound), bound.free <= hypothesis.free
        constant = linear(f).get(t.ONE, 0)
        if bound.free.isdisjoint(hypothesis.free) or (is_within and not constant):
            bounds.append(bound)
        elif is_within and not slacks and _is_linear(hypothesis):
            bounds.append(rel(algebra.plain(f + constant * (unit - 1)), op, 0))
        else:
            curved.append(bound)
    if degree > 1 and not chart.goal.context.sees(rel(unit, ">=", 0)):
        bounds.append(rel(unit, ">", 0))
    return Chart(chart.goal, (*bounds,), (*curved,), values, slacks, None if slacks else unit)


def _solutions(goal: Goal, f: Term) -> Iterator[tuple[Term, Term, int]]:
    """Each variable in which f is linear, its value where f is 0, and the sign of f's slope."""
    form = normal_form(goal.context, f)
    side = _strict_sign(goal, algebra.denominator(form).term())
    for x in reversed(algebra.variables(f)):
        parts = algebra.coefficients(algebra.numerator(form), x) or []
        if len(parts) == 2 and (sign := _strict_sign(goal, parts[1].term())):
            if x.value not in (value := (parts[0] / parts[1] * -1).term()).free:
                yield x, value, sign * side


def _strict_sign(goal: Goal, term: Term) -> int:
    signs = goal.context.signs(term)
    return max(signs) if len(signs) == 1 else 0


def _solved(chart: Chart, equations: list[Term]) -> Chart | None:
    """Solve each equation for a variable."""
    values: dict[Term, Term] = {}
    for equation in equations:
        f = t.substitute(excess(equation)[0], {x.value: value for x, value in values.items()})
        if not (found := min(_solutions(chart.goal, f), key=lambda s: s[1].size, default=None)):
            return None
        x, value, _ = found
        values = {y: algebra.at(old, x, value) for y, old in values.items()} | {x: value}
    return _with_values(chart, values)


def _by_positive_root(chart: Chart, equation: Term) -> Chart | None:
    """Solve a*x^2 + b*x == c, where a > 0, b >= 0 and x > 0. Then c > 0 too."""
    goal, f = chart.goal, excess(equation)[0]
    for x, side in product(reversed(algebra.variables(f)), (1, -1)):
        parts = algebra.polynomial_in(goal, f * side, x) or []
        if len(parts) == 3:
            c, b, a = -parts[0], parts[1], parts[2]
            if goal.context.sees(t.both(rel(a, ">", 0), rel(b, ">=", 0), rel(x, ">", 0))):
                solved = _with_values(chart, {x: ((b**2 + 4 * a * c) ** t.HALF - b) / (2 * a)})
                others = (h for h in solved.curved if h.free != x.free)
                return replace(solved, bounds=(*solved.bounds, rel(c, ">", 0)), curved=(*others,))
    return None


def _with_values(chart: Chart, values: dict[Term, Term]) -> Chart:
    bounds, curved = [], list(chart.curved)
    for bound in chart.bounds:
        moved = t.substitute(bound, {x.value: value for x, value in values.items()})
        if _is_linear(moved):
            bounds += [moved] * bool(moved.free)
        else:
            curved.append(bound)
    return replace(chart, bounds=(*bounds,), curved=(*curved,), values=values)


def _up_to_bound(chart: Chart, hypothesis: Term) -> Chart | None:
    """Where a hypothesis bounds one variable by the others, measure it from that bound."""
    for x, end, side in _solutions(chart.goal, excess(hypothesis)[0]):
        if side < 0 and chart.goal.context.sees(rel(x, ">", 0)):
            slack = product_of([end, x**-1]) - 1
            value = product_of([end, sum_of([slack, 1]) ** -1])
        elif side:
            slack = (x - end) * side
            value = sum_of([end, product_of([side, slack])])
        else:
            continue
        bounds = tuple(b for b in chart.bounds if x.value not in b.free)
        curved = tuple(h for h in (*chart.bounds, *chart.curved) if h not in (*bounds, hypothesis))
        return Chart(chart.goal, bounds, curved, {x: value}, (slack,))
    return None
