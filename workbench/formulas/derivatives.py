r"""Derivatives that are written as fractions: `\frac{d}{dx} f` and `\frac{d^2 y}{dx^2}`."""

from __future__ import annotations

from workbench.formulas import dependence
from workbench.formulas.cursor import letter, lone_name
from workbench.formulas.mentions import symbols_in
from workbench.formulas.objects import enclosed
from workbench.formulas.parser import Parser
from workbench.formulas.pieces import Piece, flat_text, pieces
from workbench.formulas.scope import Unaided
from workbench.formulas.tidy import EVALUATED, every_token, like, split
from workbench.formulas.usage import Usage
from workbench.kernel import term as t
from workbench.kernel.objects.record import written
from workbench.kernel.sorts import REAL, Sort
from workbench.kernel.term import Term
from workbench.tex.tokens import LatexError, Token, Tokens, texts

_DIFFERENTIALS = ("d", r"\mathrm{d}", r"\partial")
_USUALLY_VARYING = frozenset("qrsuvwxyzAFMPQSV") | {"theta", "phi", "varphi", "psi", "rho"}


def is_derivative(token: Token) -> bool:
    if token.text != r"\frac" or not all(token.args):
        return False
    top, bottom = token.args
    if top[0].text not in _DIFFERENTIALS or bottom[0].text != top[0].text:
        return False
    return top[0].text != "d" or bool(lone_name([x for x in bottom[1:] if x.text != "^"]))


def read(g: Parser, fraction: Token) -> Term:
    top, bottom = (list(half[1:]) for half in fraction.args)
    above = top.pop(0) if texts(top[:1]) == ["^"] else None
    below = bottom.pop() if texts(bottom[-1:]) == ["^"] else None
    orders = [g.value(script.args[0], script) if script else t.ONE for script in (above, below)]
    name = lone_name(bottom)
    if not name or orders[0] is not orders[1]:
        raise LatexError(r"write a derivative in one variable, as \frac{d^n}{dx^n}", fraction)
    if unaided := g.scope.unaided:
        return _unaided(g, unaided, fraction, top, bottom, orders[0])
    body = g.within(top, fraction, g.factor) if top else _operand(g)
    if name not in g.scope.free(body) and g.scope.free(body):
        raise LatexError(
            f"nothing here depends on {name}: declare how, as in 'let y = ...' or 'function y' "
            f"with y({name})",
            fraction,
        )
    return Term("Derivative", (g.scope.bind((name,), fraction, body), orders[0], t.var(name)))


def _operand(g: Parser) -> Term:
    if g.cursor.peek().text in ("[", r"\{"):
        return g.postfix(g.bracket(is_argument=True))
    return g.factor()


def _unaided(
    g: Parser, unaided: Unaided, fraction: Token, top: Tokens, bottom: Tokens, order: Term
) -> Term:
    name, cursor = lone_name(bottom) or "", g.cursor
    if unaided.sort_of(name) is not REAL:
        raise LatexError("a derivative is read only in a real variable", fraction)
    if _is_also_total(unaided, fraction):
        raise LatexError("a total derivative is not read beside the partial one", fraction)
    point, is_applied = t.var(name), len(pieces(top)) == 1 and cursor.peek().text == "("
    if is_applied and unaided.function(g, top):  # as in \frac{df}{dx}(a)
        if len(split(inside := enclosed(g), ",", ";")) > 1:
            raise LatexError(f"cannot tell which argument {name} is", fraction)
        point, top = (
            g.value(inside, fraction),
            [*top, *like(fraction, "("), *bottom, *like(fraction, ")")],
        )
    elif is_applied and _may_be_a_point(pieces(cursor.tokens[cursor.position :])[0], fraction):
        raise LatexError("this bracket may hold the point of the derivative", fraction)
    elif not top:
        top = _operand_ahead(g, unaided)
    elif top[1:2] and top[1].text == "(" and name not in symbols_in(top) and _is_at_a_point(top):
        raise LatexError("this bracket may hold the point of the derivative", fraction)
    top = dependence.written_out(g, top, {name})
    is_partial = fraction.args[0][0].text == r"\partial"
    varying = _varying(unaided, top, bottom, is_partial=is_partial)
    unaided.depend(varying, name)
    if varying and not any(map(letter, fraction.args[0][1:])):
        unaided.guess(f"{min(varying)} is taken to vary with {name}")
    with g.scope.binding({name: None}):
        body = g.value(top, fraction)
    if others := (body.free - {name}) & _USUALLY_VARYING:
        unaided.guess(f"{min(others)} is taken not to vary with {name}")
    _presume_continuous_integrands(unaided, body, name)
    return g.postfix(Term("Derivative", (g.scope.bind((name,), fraction, body), order, point)))


def _may_be_a_point(bracket: Piece, fraction: Token) -> bool:
    """After a plain d, as in a differential equation, a sum is a factor."""
    is_partial = fraction.args[0][0].text == r"\partial"
    has_the_variable = symbols_in(bracket.inside) & symbols_in(fraction.args[1])
    return len(bracket.inner) == 1 or (is_partial and bool(has_the_variable))


def _is_at_a_point(top: Tokens) -> bool:
    """As the g(0) of dg(0)/dt is. That of dg(x)/dt may move with t."""
    head, *rest = pieces(top)
    return bool(head.stem) and rest == [head.bracket] and not symbols_in(rest[0].inside)


def _is_also_total(unaided: Unaided, fraction: Token) -> bool:
    """Whether the formula has the same derivative with both kinds of d."""
    own = [flat_text(half[1:]) for half in fraction.args]
    alike = (x for x in every_token(unaided.tokens) if is_derivative(x))
    kinds = {x.args[0][0].text for x in alike if [flat_text(h[1:]) for h in x.args] == own}
    return bool(fraction.args[0][1:]) and r"\partial" in kinds and len(kinds) > 1


def _presume_continuous_integrands(unaided: Unaided, body: Term, name: str) -> None:
    """Whoever differentiates an integral in its end takes the integrand to be continuous."""
    for node in t.subterms(body):
        if node.op == "Integral" and name in node.free - node.args[0].free and unaided.is_claim:
            for f in (f for f in node.symbols if f.sort is Sort("function", REAL, REAL)):
                value = Term("application", (t.var(name),), f)
                unaided.presume(written("Continuous", Term("lambda", (value,), (name,))))


def _operand_ahead(g: Parser, unaided: Unaided) -> Tokens:
    """Takes a bracket, or else the whole product."""
    cursor, start = g.cursor, g.cursor.position
    is_closed = cursor.peek().text in ("(", "[", r"\{")
    count = 1 if is_closed and _operand(g) else len(g.factors())
    ahead = cursor.tokens[start : cursor.position]
    if tokens := split(ahead, EVALUATED)[0]:  # a bar applies to the derivative
        cursor.position = start + len(tokens)
    if count > 1 or g.at_factor():
        unaided.guess("it is unclear how far the derivative reaches")
    if is_closed and tokens[-1].text in ("]", r"\}"):
        return tokens[1:-1]
    return tokens


def _varying(unaided: Unaided, body: Tokens, variable: Tokens, *, is_partial: bool) -> set[str]:
    """The letters in the body that are functions of the variable, though they do not show it."""
    own, letters = letter(variable[0]), symbols_in(body) - {"e", "pi"}
    if len(found := pieces(body)) == 1 and found[0].stem and not found[0].upper:
        return {found[0].stem} - {own} if own not in symbols_in(body[1:]) else set()
    if own not in letters:
        return set(letters & _USUALLY_VARYING)
    differentiated = {
        letter(token.args[0][-1])
        for token in every_token(unaided.step.tokens)
        if is_derivative(token) and lone_name(token.args[1][1:]) == own and token.args[0][1:]
    }
    if own == "x" and not is_partial:  # as in implicit differentiation, unless a sign binds it
        differentiated |= {"y"} - Usage(body).bound
    differentiated |= {"u", "v", *"xy" * (own == "t")} - Usage(body).bound
    if is_partial and own in ("x", "y", "z", "t"):
        return set(letters & {"u", "v", "w", "f", "g"}) - Usage(body).bound
    return set() if is_partial else differentiated.intersection(letters) - {own}
