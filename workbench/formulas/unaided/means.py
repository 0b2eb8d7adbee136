"""Expectations, probabilities and indicators, in a step that has no comment."""

from __future__ import annotations

import re

from workbench.formulas.appearances import is_call, mean_word
from workbench.formulas.mentions import symbols_in
from workbench.formulas.parser import Parser
from workbench.formulas.pieces import (
    BIG_OPERATORS,
    COMPARISONS,
    SEPARATORS,
    Piece,
    cut,
    every_piece,
    flat_text,
    has_sign,
    joined,
    pieces,
)
from workbench.formulas.probability import conditioned, covariance, event_in, expected
from workbench.formulas.tidy import like, split
from workbench.formulas.unaided.attempt import Attempt
from workbench.formulas.unaided.evidence import usage_of
from workbench.formulas.unaided.opaque import evident_sort, opaque_term
from workbench.formulas.unaided.randomness import given_in, law_of, operand_of
from workbench.formulas.unaided.spelling import tokens_of
from workbench.formulas.unaided.unknowns import Opaque
from workbench.formulas.unaided.vectors import unraised
from workbench.formulas.untidy import as_latex
from workbench.kernel.objects.probability import is_measurable, is_random
from workbench.kernel.objects.record import written
from workbench.kernel.sorts import REAL, IllSorted, Sort
from workbench.kernel.term import Term
from workbench.tex.tokens import LatexError, Token, Tokens, texts

INDICATORS = (r"\mathbb{1}", r"\mathbb{I}", r"\mathbf{1}")
_BRACKETS = ("(", "[", r"\{")


def mean(a: Attempt, g: Parser, run: list[Piece]) -> Term:
    sign, operand = run[0], operand_of(run[1:])
    word = mean_word(sign)
    is_bracketed = bool(operand) and operand[0].head.text in _BRACKETS
    if not (operand[0].inner if is_bracketed else operand and word == "Expect"):
        raise LatexError(f"cannot tell what {sign.head.text} applies to", sign.head)
    if word == "Expect" and _is_mean_of_a_power(a, operand):
        a.guess(f"the power in {as_latex(joined([sign, *operand]))} is taken to lie under the mean")
        is_bracketed = False
    last, upper = operand[-1], operand[-1].upper if is_bracketed else None
    # In E(X - a)^2 the power may lie inside or outside.
    is_clear = not upper or word != "Expect" or len(last.inner) == 1 + bool(last.inner[0].bracket)
    is_clear = is_clear and not (is_bracketed and (last.lower or last.primes or last.is_starred))
    is_clear = is_clear and not (upper and texts(last.above) == ["+"])
    inside = last.inside if is_bracketed else joined(operand)
    rest = run[1 + len(operand) :]
    if word == "Expect" and last.head.text == "(" and _may_go_on(a, rest):
        operand, is_clear = [*operand, *operand_of(rest)], False
    end = g.cursor.position + len(joined([sign, *operand]))
    cause = ""
    body, *given = cut(pieces(inside), (r"\mid", "|"))
    is_main = a.randomness.law_at(sign, operand) == a.randomness.law
    condition = joined(given_in(operand)) if is_main and a.randomness.given else []
    is_main = is_main and symbols_in([*sign.tokens[1:], *condition]).isdisjoint(a.around(g))
    is_timed = word == "Expect" and a.randomness.law == "" and _names_a_time(sign)
    if is_main and condition:
        a.fixed |= symbols_in(condition)
        inside, given = joined(body), []
    # The kernel takes a plain expectation apart by itself.
    is_split = word == "Expect" and is_bracketed and is_clear and bool(given or not is_main)
    if is_split and (linear := _linearly(sign, last, body)):
        g.cursor.position = end
        return g.scripted(g.value(linear, sign.head), None, upper)
    if is_clear and (is_main or is_timed):
        try:
            with a.undone_on_failure(g):
                term = _read(a, g, sign, inside)
                g.cursor.position = end
                return g.scripted(term, None, upper)
        except (LatexError, IllSorted) as error:
            cause = str(error)
    tokens = (*sign.tokens, *(unraised(last) if upper and is_clear else joined(operand)))
    sort = evident_sort(a, body) if word == "Expect" else REAL
    if sort is None or (word in ("Variance", "Cov") and evident_sort(a, body) is not REAL):
        raise LatexError(f"cannot tell what sort of thing {sign.head.text} gives here", sign.head)
    least, most = {"Prob": (0, 1), "Variance": (0, None)}.get(word, (None, None))
    about = Opaque(tokens, least, most, cause=cause)
    is_sure = not given and (is_main or not law_of(sign))
    term = opaque_term(a, g, about, sort=sort, is_sure=is_sure)
    g.cursor.position = end
    return g.scripted(term, None, upper if is_clear else None)


def _is_mean_of_a_power(a: Attempt, operand: list[Piece]) -> bool:
    """As E(X - a)^2 is by custom, unless the text writes E(X^2) or E[(X - a)^2] beside it."""
    base = operand[0]
    if base.head.text != "(" or not base.upper or base.lower or texts(base.above) == ["+"]:
        return False
    if not has_sign(base.inner, "+-") or has_sign(base.inner, SEPARATORS | COMPARISONS):
        return False
    usages = (*a.survey.usages[:3], usage_of(tuple(a.tokens)))
    signs = (p for usage in usages for p in every_piece(usage.pieces) if mean_word(p) == "Expect")
    held = [p.bracket for p in signs if p.bracket and p.bracket.inner]
    powers = (p for p in held if p.inner[-1].upper and not has_sign(p.inner, "+-"))
    is_for_arguments = any(
        p.head.text == "(" or flat_text(p.inside) == flat_text(base.tokens) for p in powers
    )
    return not is_for_arguments and not a.prefers("a power of a mean")


def _linearly(sign: Piece, bracket: Piece, body: list[Piece]) -> list[Token] | None:
    """E[2 X + Y | Z] as 2 E[X | Z] + E[Y | Z]. None if there is nothing to take apart."""
    condition, summands = bracket.inside[len(joined(body)) :], cut(body, "+-")
    is_plain = not has_sign(body, COMPARISONS | SEPARATORS | {r"\pm", r"\mp"})
    # What follows a sign such as \sup may still lie under it.
    is_open = any(p.head.text in (*BIG_OPERATORS, r"\dots") for part in summands[:-1] for p in part)
    if (
        not is_plain
        or is_open
        or not all(summands[1:])
        or any(p.head.text == r"\dots" for p in body)
    ):
        return None
    opener, closer = like(bracket.head, "[", "]")
    signs = [p.head for p in body if p.kind == "sign" and p.head.text in "+-"]
    tokens: list[Token] = []
    is_changed = bool(signs)
    for summand, following in zip(summands, [*signs, None], strict=True):
        is_number = bool(summand) and not symbols_in(summand[0].tokens) and not summand[0].lower
        is_number = is_number and (summand[0].kind == "number" or summand[0].head.text == r"\frac")
        if is_number and (not summand[1:] or summand[1].kind != "sign"):
            tokens, summand, is_changed = [*tokens, *summand[0].tokens], summand[1:], True
        if summand:
            tokens += [*sign.tokens, opener, *joined(summand), *condition, closer]
        tokens += [following] if following else []
    return tokens if is_changed else None


def _may_go_on(a: Attempt, rest: list[Piece]) -> bool:
    """As in E(X - a)(Y - b) and E(X + 1)Y."""
    following = operand_of(rest) if rest and not mean_word(rest[0]) else []
    names = (p for piece in following for p in (piece, *piece.inner) if p.stem)
    return any(name.stem in a.randomness.stems or not a.randomness.stems for name in names)


def _read(a: Attempt, g: Parser, sign: Piece, tokens: Tokens) -> Term:
    word, at = mean_word(sign), sign.head
    inside, *given = conditioned(tokens, at)
    is_main = law_of(sign) == a.randomness.law or bool(a.randomness.given)
    if is_main:
        a.fixed |= symbols_in(sign.tokens[1:])
    if word == "Prob":
        if given and not _is_event(a, given[0]):
            raise LatexError("cannot tell whether an event or a variable is given", at)
        values = [event_in(g, part, at) for part in (inside, *given)]
        term = written("Prob", *values)
    else:
        values = [g.value(part, at) for part in split(inside, ",")]
        if len(values) != 1 + (word == "Cov") or (given and word != "Expect"):
            raise LatexError(f"cannot read these arguments of {at.text}", at)
        if given and _is_event(a, given[0]):
            if not is_main:
                raise LatexError("an expectation given this event is not read", at)
            return _given_an_event(a, g, values[0], given[0], at)
        parts = [part for each in given for part in split(each, ",")]
        is_run = any(texts(part) == [r"\dots"] for part in parts)
        known = [_history(a, g, given[0])] if is_run else [_known(a, g, part) for part in parts]
        if not is_main:
            known.append(_history(a, g, sign.tokens[:1], g.value(sign.below, at)))
        if not all(map(is_random, known)):
            raise LatexError("what is given does not seem to be random", at)
        if known and word == "Expect" and not is_random(values[0]):
            return values[0]
        if word == "Expect":
            term = written(word, *values, *known) if known else expected(*values)
        else:
            term = covariance(*values) if word == "Cov" else written(word, *values)
    if not is_random(values[0]) and values[0].free | values[0].symbols:
        raise LatexError(f"nothing under {at.text} seems to be random", at)
    if word == "Prob" and not is_measurable(values[0]):
        raise LatexError("this event may not be measurable", at)
    a.guess("the random variables are taken to have any law")
    return term


def _given_an_event(a: Attempt, g: Parser, value: Term, tokens: Tokens, at: Token) -> Term:
    """An equation, or a list with a variable in it, may be given though it has no chance."""
    found = pieces(tokens)
    is_listed = not all(_is_event(a, joined(part)) for part in cut(found, ","))
    event = None if is_listed or has_sign(found, "=") else event_in(g, tokens, at)
    if event is None or value.sort is not REAL or not (is_random(event) and is_measurable(event)):
        raise LatexError("an expectation given this event is not read", at)
    a.guess("the random variables are taken to have any law")
    return expected(Term("mul", (value, written("Indicator", event)))) / written("Prob", event)


def _names_a_time(sign: Piece) -> bool:
    """As the subscript of E_{t-1} does, for the mean given the past."""
    return not sign.upper and bool(re.fullmatch(r"_\{[tk]([-+]1)?\}", law_of(sign)))


def _known(a: Attempt, g: Parser, tokens: Tokens) -> Term:
    found = pieces(tokens)
    is_field = len(found) == 1 and re.fullmatch("[FGH](cal|scr)", found[0].stem)
    return (
        _history(a, g, tokens)
        if is_field and not found[0].upper
        else g.value(tokens, g.cursor.peek())
    )


def _history(a: Attempt, g: Parser, tokens: Tokens, *time: Term) -> Term:
    """A random variable that tells all that is known there."""
    return opaque_term(
        a, g, Opaque(tuple(tokens)), *time, role="history", sort=Sort("random", REAL), is_sure=True
    )


def _is_event(a: Attempt, tokens: Tokens) -> bool:
    found = pieces(tokens)
    names = [p for p in found if p.stem]
    are_sets = names and all(a.survey.is_event(p.stem) for p in names)
    return has_sign(found, COMPARISONS) or bool(are_sets)


def is_indicator(piece: Piece) -> bool:
    if piece.head.text in INDICATORS:
        return True
    return piece.kind == "number" and texts(piece.tokens[:2]) == ["1", "_"]


def indicator(a: Attempt, g: Parser, run: list[Piece]) -> Term:
    sign, following = run[0], run[1] if run[1:] else None
    bracket = following if following and following.head.text in _BRACKETS else None
    tokens, used = sign.below, [sign]
    if bracket and not sign.lower:
        tokens, used = bracket.inside, [sign, bracket]
    elif not sign.lower:
        raise LatexError(f"{sign.head.text} has no condition", sign.head)
    elif not any(has_sign(p, COMPARISONS | {r"\mid"}) for p in _levels(pieces(tokens))):
        inclusion = sign.head._replace(text=r"\in", args=())
        if bracket and bracket.head.text == "(" and (is_call(sign) or not a.points):
            tokens, used = [*bracket.inside, inclusion, *tokens], [sign, bracket]
        elif a.points:
            tokens = [*tokens_of(a.points[-1].variable, sign.head), inclusion, *tokens]
    elif bracket and sign.bracket and is_call(sign):
        raise LatexError("this may be an argument of the indicator or a factor", bracket.head)
    g.cursor.position += len(joined(used))
    value = written("Indicator", event_in(g, tokens, sign.head))
    return g.scripted(value, None, used[-1].upper)


def _levels(found: list[Piece]) -> list[list[Piece]]:
    return [found, found[0].inner] if len(found) == 1 else [found]
