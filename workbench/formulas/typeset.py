"""Terms to LaTeX that amsmath, MathJax and our own grammar all read."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from workbench.formulas import object_forms
from workbench.formulas.boxes import (
    AND,
    ATOM,
    BREAK,
    IMPLIES,
    OPERATOR,
    OR,
    POWER,
    PRODUCT,
    RELATION,
    SUM,
    WIDE,
    Box,
    applied,
    fence,
    fits,
    is_short,
    joined,
    led_by,
    name_box,
    named,
    row,
    scripted,
    words,
)
from workbench.formulas.special_functions import may_be_double_zeta
from workbench.kernel import term as t
from workbench.kernel.binders import BINDERS, EXTREMA, RANGES, record_of
from workbench.kernel.objects.probability import almost_surely, is_random
from workbench.kernel.sorts import INTEGER, Symbol
from workbench.kernel.term import Term
from workbench.notation.finite_sets import set_counted_by
from workbench.notation.printing import bare_function, show, spread, without_minus
from workbench.spellings import SPELLINGS, in_style

_RELATIONS = {
    "==": "=", "!=": r"\ne", "<": "<", "<=": r"\le", ">": ">", ">=": r"\ge", "<~": r"\lesssim",
    "~": r"\sim", "->": r"\to",
}  # fmt: skip
_CONSTANTS = {
    "pi": r"\pi", "E": r"\mathrm{e}", "EulerGamma": r"\gamma_{\mathrm{E}}",
    "Catalan": r"\mathrm{Catalan}",
}  # fmt: skip
_OPERATORS = in_style("operator", "angular")
_ANGULAR = tuple(line.latex for line in in_style("angular").values())
_LARGE = {
    "Integral": r"\int", "Sum": r"\sum", "Product": r"\prod", "Limit": r"\lim",
    "Maximum": r"\max", "Minimum": r"\min",
}  # fmt: skip


def typeset(term: Term) -> str:
    """The term as one LaTeX formula, without dollar signs."""
    return _box(term).solid.strip()


def pieces(term: Term) -> list[str]:
    """The formula cut where a line may break. Each piece is a formula of its own."""
    return _box(term).pieces


def declaration_pieces(symbols: Sequence[Symbol]) -> list[str]:
    """Likewise for the declaration of variables of one sort."""
    return object_forms.declaration(symbols).pieces


def decimal_pieces(text: str) -> list[str]:
    """Digits such as "1.25e-7" as they were computed, in groups of five if there are many."""
    digits, _, exponent = text.partition("e")
    whole, point, places = digits.rstrip(".…").partition(".")
    groups = (
        [places] if len(places) <= 15 else [places[i : i + 5] for i in range(0, len(places), 5)]
    )
    *leading, units = _digits(whole).text.split(BREAK)
    found = [*leading, *(group + r"\," for group in [units + point + groups[0], *groups[1:]])]
    found[-1] = found[-1].removesuffix(r"\,") + r"\ldots" * digits.endswith((".", "…"))
    if exponent:
        found[-1] += rf" \cdot 10^{{{int(exponent)}}}"
    return found


def _at(level: int, term: Term) -> Box:
    box = _box(term)
    return box if box.level >= level else fence(box)


@lru_cache(maxsize=4096)  # a term too wide for one form is asked for again, at every level
def _box(term: Term) -> Box:
    op = term.op
    if form := object_forms.FORMS.get(op):
        return form(_box, term)
    if (positive := without_minus(term)) is not None:
        return row(SUM, Box("-", 0.8), _at(OPERATOR, positive))
    if op == "num":
        return _number(term)
    if op == "var":
        return object_forms.real_variable(term)
    if op == "const":
        return Box(_CONSTANTS[term.value], {"EulerGamma": 1.2, "Catalan": 3.5}.get(term.value, 0.6))
    if op == "oo":
        return Box(r"\infty", 1) if term.value > 0 else Box(r"-\infty", 1.8, SUM)
    if op == "add":
        return _sum(term.args)
    if op == "mul" or _divisor(term):
        return _product(term.args if op == "mul" else (term,))
    if op == "pow":
        return _power(*term.args)
    if op in t.FORMULAS or op in _RELATIONS:
        return _formula(term)
    return _binder(term) if op in BINDERS else _function(term)


def _number(term: Term) -> Box:
    top, _, bottom = show(term).partition("/")
    if bottom:
        return _fraction(_digits(top), _digits(bottom))
    digits, _, exponent = top.partition("e")
    if not exponent:
        return _digits(digits)
    scale = scripted(_digits("10"), upper=_digits(exponent))
    return scale if digits == "1" else row(PRODUCT, _digits(digits), r" \cdot ", scale)


def _digits(text: str) -> Box:
    step = len(text) if 0.5 * len(text) <= WIDE else 10
    return Box(BREAK.join(text[i : i + step] for i in range(0, len(text), step)), 0.5 * len(text))


def _fraction(top: Box, bottom: Box) -> Box:
    width = max(top.width, bottom.width)
    if width <= WIDE:
        return Box(rf"\frac{{{top.solid}}}{{{bottom.solid}}}", width + 0.3, POWER, tall=True)
    top = top if top.level >= PRODUCT else fence(top)
    bottom = bottom if bottom.level == ATOM else fence(bottom)
    return row(OPERATOR, top, r" \big/ ", bottom)


def _sum(terms: tuple[Term, ...]) -> Box:
    parts: list[Box | str] = []
    for position, term in enumerate(terms):
        positive = without_minus(term) if position else None
        box = _at(OPERATOR if position else SUM, positive or term)
        if term.ops & BINDERS:
            scopes = [s for s in t.subterms(term, enter_binders=True) if s.op == "lambda"]
            later = frozenset[str]().union(*[other.free for other in terms[position + 1 :]])
            if box.level < PRODUCT and any(later.intersection(s.value) for s in scopes):
                box = fence(box)
        parts += [" - " if positive else " + ", box]
    return row(SUM, *parts[1:])


def _divisor(term: Term) -> Term | None:
    return term.args[0] if term.op == "pow" and term.args[1] is t.num(-1) else None


def _product(factors: tuple[Term, ...]) -> Box:
    """`a*b/c/d*e` keeps its order: a fraction, then e."""
    quotients: list[tuple[list[Term], list[Term]]] = [([], [])]
    for factor in factors:
        if divisor := _divisor(factor):
            quotients[-1][1].append(divisor)
        elif quotients[-1][1]:
            quotients.append(([factor], []))
        else:
            quotients[-1][0].append(factor)
    boxes = []
    for above, below in quotients:
        if below:
            boxes.append(
                _fraction(
                    _side_by_side([*map(_box, above or [t.ONE])]),
                    _side_by_side([*map(_box, below)]),
                )
            )
        else:
            boxes += map(_box, above)
    return _side_by_side(boxes)


def _side_by_side(boxes: list[Box]) -> Box:
    if len(boxes) == 1:
        return boxes[0]
    boxes = [
        box if box.level >= (OPERATOR if last else PRODUCT) else fence(box)
        for last, box in zip([False] * (len(boxes) - 1) + [True], boxes, strict=True)
    ]
    parts: list[Box | str] = [boxes[0]]
    for before, box in itertools.pairwise(boxes):
        # A dot keeps 2*3 from reading as 23, 2*(1/2) as two and a half, d*x as a differential,
        # and sin(n + 1)*x as the sine of a product.
        numeric = box.text[0].isdigit() or (
            before.text[-1].isdigit() and box.text.startswith(r"\frac")
        )
        differential = before.text.split()[-1] == "d" and box.text[0] != "("
        angle = before.text.startswith(_ANGULAR) and not box.text.startswith(_ANGULAR)
        dotted = numeric or differential or angle
        parts += [r" \cdot " if dotted else " " if before.text[-1].isdigit() else r"\, ", box]
    return row(min(PRODUCT, boxes[-1].level), *parts)


def _power(base: Term, exponent: Term) -> Box:
    if exponent is t.HALF and (inside := _box(base)).width <= WIDE:
        return Box(rf"\sqrt{{{inside.solid}}}", inside.width + 1.1, POWER, inside.tall)
    upper = _exponent(exponent)
    if not fits(upper):
        return named("pow", [_box(base), upper])
    if base.op in _OPERATORS and base.op != "exp" and t.is_whole(exponent) and exponent.value > 0:
        head = scripted(Box(SPELLINGS[base.op].latex, 0.6 * len(base.op)), upper=upper)
        return replace(applied(head, [_box(base.args[0])]), level=POWER)
    box = _box(base)
    if box.text.startswith(r"\binom") and base.op == "binomial":
        box = replace(box, text=f"{{{box.text}}}")  # MathML needs to be told what is raised
    positive_part = base.op == "Max" and box.text.endswith("_{+}")
    is_raised_whole = base.op not in (*_OPERATORS, "Expect", "Trace")
    plain = (box.level == ATOM and is_raised_whole) or positive_part
    if not is_short(box, upper):
        # Both are wide, so the line may break before the bracket that carries the exponent.
        box = Box(rf"\Bigl({box.text} {BREAK}\Bigr)", box.width + 1.2, tall=True)
        return scripted(box, upper=upper)
    return scripted(box if plain else fence(box), upper=upper)


def _exponent(term: Term) -> Box:
    if term.op == "num" and "/" in (text := show(term)):
        return _digits(text)
    return _box(term)


def _function(term: Term) -> Box:
    op, args = term.op, [*map(_box, spread(term))]
    line = SPELLINGS.get(op)
    if line and line.style == "fenced":
        return fence(args[0], *(f"{command} " for command in line.latex.split()))
    if op == "Max" and len(args) == 2 and term.args[1] is t.ZERO:
        return scripted(fence(args[0]), Box("+", 0.8))
    if op in ("factorial", "factorial2"):
        plain = args[0].level == ATOM and not term.args[0].args
        return row(
            POWER,
            args[0] if plain else fence(args[0]),
            Box("!" if op == "factorial" else "!!", 0.3),
        )
    if op == "exp":
        return object_forms.exponential(args[0])
    if op == "binomial" and (width := max(arg.width for arg in args)) <= WIDE:
        return Box(rf"\binom{{{args[0].solid}}}{{{args[1].solid}}}", width + 1.6, tall=True)
    if line and line.style == "indexed" and fits(*(indices := args[: max(1, len(args) - 1)])):
        upper = fence(joined(ATOM, ", ", indices[1:])) if indices[1:] else None
        head = scripted(Box(line.latex, 0.8), indices[0], upper)
        return applied(head, args[-1:]) if args[1:] else head
    if line and line.style == "hypergeometric":
        groups = [joined(ATOM, ", ", args[:-2]), *args[-2:]]
        return applied(Box(line.latex, 1.6), [joined(ATOM, "; ", groups)])
    if op == "call":
        return applied(name_box(term.value), args)
    if op == "apply":
        order, head = term.args[0], name_box(term.value)
        if t.is_whole(order) and 0 <= order.value <= 3:
            return applied(replace(head, text=head.text + "'" * int(order.value)), args[1:])
        return applied(scripted(head, upper=fence(args[0])), args[1:])
    if op == "hurwitz" and may_be_double_zeta(term.args[0], term.args[1]):
        return named(op, args)
    if not line or line.style == "indexed" or line.latex == rf"\operatorname{{{op}}}":
        return named(op, args)
    return applied(Box(line.latex, 0.6 * len(op)), args)


def _binder(term: Term) -> Box:
    op, (scope, *rest) = term.op, term.args
    body, variable, ends = scope.args[0], name_box(scope.value[0]), [*map(_box, rest)]
    if op in EXTREMA:
        variable = joined(ATOM, ", ", [*map(name_box, scope.value)])
        ends = [_box(scope.args[1])] if scope.args[1] is not t.TRUE else []
    if not fits(variable, *ends):
        side = [words(term.value)] if term.value in ("+", "-", "Z") else []
        return named(op, [_box(body), variable, *ends, *side])
    if record_of(term).form == "point":
        return _evaluated(_box(body), variable, ends[0])
    if record_of(term).form == "derivative":
        return _derivative(term, variable, ends[0], ends[1])
    sign = Box(_LARGE[op], 1.6, tall=True)
    if op == "Integral":
        differential = Box(rf"\mathrm{{d}}{variable.text}", variable.width + 0.6)
        integrand = _at(OPERATOR if body.op == "Integral" else PRODUCT, body)
        integrand = row(OPERATOR, integrand, Box(r"\, ", 0.2), differential)
        return led_by(OPERATOR, scripted(sign, *ends), integrand)
    if op in RANGES and rest[0] is t.ONE and (members := set_counted_by(rest[1])):
        head = scripted(sign, row(ATOM, variable, r" \in ", name_box(members)))
    elif op in RANGES:
        head = scripted(sign, row(ATOM, variable, "=", ends[0]), ends[1])
    elif op == "Limit":
        point = ends[0]
        if term.value in ("+", "-"):
            point = scripted(_at(ATOM, rest[0]), upper=Box(term.value, 0.8))
        whole: list[Box | str] = (
            [r",\, ", variable, Box(r" \in \mathbb{Z}", 2)] if term.value == "Z" else []
        )
        head = scripted(sign, row(ATOM, variable, r" \to ", point, *whole))
    else:
        head = scripted(sign, joined(ATOM, r" \,:\, ", [variable, *ends]))
    last_is_free = body.op == "mul" and body.args[-1].free.isdisjoint(scope.value)
    enclosed = op in ("Product", *EXTREMA) and (last_is_free or body.ops & BINDERS)
    return led_by(OPERATOR, head, fence(_box(body)) if enclosed else _at(OPERATOR, body))


def _derivative(term: Term, variable: Box, order: Box, point: Box) -> Box:
    scope, times, at = term.args
    body = scope.args[0]
    if body.op == "apply" and body.args == (t.ZERO, t.var(scope.value[0])) and times is not t.ZERO:
        return _function(Term("apply", (times, at), body.value))
    if body.op == "application" and bare_function(scope) and times is not t.ZERO:
        return _function(Term("apply", (times, at), body.value.name))
    top, bottom = (
        Box(r"\mathrm{d}", 0.6),
        Box(rf"\mathrm{{d}}{variable.text}", variable.width + 0.6),
    )
    if times is not t.ONE:
        top, bottom = scripted(top, upper=order), scripted(bottom, upper=order)
    derivative = led_by(OPERATOR, _fraction(top, bottom), _at(ATOM, body))
    return derivative if at is t.var(scope.value[0]) else _evaluated(derivative, variable, point)


def _evaluated(body: Box, variable: Box, point: Box) -> Box:
    if not is_short(body, point):
        barred = Box(rf"{fence(body).text} {BREAK}\Big|", body.width + 2, tall=body.tall)
    elif body.width > WIDE:
        barred = row(ATOM, fence(body), Box(r"\Big|", 0.4))
    else:
        barred = Box(rf"\left.{body.solid}\right|", body.width + 0.6, tall=body.tall)
    return replace(scripted(barred, row(ATOM, variable, "=", point)), level=OPERATOR)


def _formula(formula: Term) -> Box:
    op, args = formula.op, formula.args
    if op in _RELATIONS:
        return joined(RELATION, f" {_RELATIONS[op]} ", [*map(_box, args)])
    if op in ("integer", "defined"):
        return object_forms.member(_box(args[0]), INTEGER if op == "integer" else args[0].sort)
    if op == "undefined":
        return row(RELATION, _box(args[0]), " ", words(" is undefined"))
    if op == "not":
        return row(RELATION, Box(r"\lnot ", 0.7), fence(_box(args[0])))
    if op == "implies":
        conclusion = _at(
            IMPLIES if args[1].op == "AlmostSurely" and not is_random(args[0]) else OR, args[1]
        )
        return row(IMPLIES, _at(OR, args[0]), r" \;\Rightarrow\; ", conclusion)
    if not args:
        return _formula(t.rel(0, "==", int(op == "or")))
    if op == "and" and all(arg.op == "AlmostSurely" for arg in args):
        return _box(almost_surely(t.both(*(arg.args[0].args[0] for arg in args))))
    parts: list[Box | str] = [_at(RELATION, args[0])]
    for before, link in itertools.pairwise(args):
        if op == "and" and {before.op, link.op} <= {*_RELATIONS} and before.args[1] is link.args[0]:
            parts += [f" {_RELATIONS[link.op]} ", _box(link.args[1])]
        else:
            parts += [Box(r"\;", 0.3), words(f" {op} "), r"\; ", _at(RELATION, link)]
    return row(AND if op == "and" else OR, *parts)
