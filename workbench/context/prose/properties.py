"""Spells out what a phrase means for each of its subjects, as a formula."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from workbench.context.prose.lexicon import (
    BETWEEN,
    INDEPENDENT,
    OF_A_SEQUENCE,
    ONE_LAW,
    PARITY,
    SUB_GAUSSIAN,
)
from workbench.context.prose.phrases import Phrase
from workbench.context.prose.slots import Slot, family_member
from workbench.document.step import Written
from workbench.formulas.cursor import letter
from workbench.formulas.mentions import symbols_in
from workbench.formulas.pieces import flat_text
from workbench.formulas.tidy import outermost, split, tidy
from workbench.formulas.vocabulary import COUNTERS
from workbench.tex.lexer import lex
from workbench.tex.tokens import Token, Tokens, texts

_ONE_VARIANCE = r"\operatorname{Var}(X) = \operatorname{Var}(A)"


@dataclass(frozen=True, slots=True)
class Property:
    slot: Slot
    tokens: Written
    index: Written = ()  # the range of a list such as x_1, ..., x_n, whose index it is general in


def properties(phrase: Phrase) -> Iterator[Property]:
    """Sets `is_read` to False if a meaning does not fit its subject."""
    for meaning, slots in phrase.meanings:
        if meaning == INDEPENDENT:
            yield from _independence(phrase)
            continue
        if meaning == ONE_LAW:
            yield from _moments_of_one_law(phrase)
            continue
        if meaning in OF_A_SEQUENCE.values() and not slots:
            yield from _monotony(phrase, meaning)
            continue
        arguments = [slot.tokens for slot in slots]
        for slot in phrase.subjects:
            index, member = _run(slot)
            names = [member] if index else [slot.tokens] if slot.kind == "T" else slot.subjects
            for name in names or [()]:
                if name and all(arguments) and _fits(meaning, phrase, slot, name, arguments):
                    yield Property(slot, _said(meaning, phrase, slot, name, arguments), index)
                    phrase.is_read &= not _may_be_a_set(meaning, phrase, name)
                else:
                    phrase.is_read = False


def membership(relation: Slot, domain: Slot) -> Written:
    """That the relation's variable lies in the interval; empty if either is in doubt."""
    variables = (relation.symbols - domain.symbols) & set("stuxy")
    if len(variables) != 1 or not _is_interval(domain.tokens):
        return ()
    at = domain.formula.at
    return filled(r"X \in A", at, [at.as_built_in(*variables)], domain.tokens)


def _is_of_function(meaning: str) -> bool:
    return r"\text{ is" in meaning or meaning.startswith("X:")


def _fits(meaning: str, phrase: Phrase, slot: Slot, name: Tokens, arguments: list[Written]) -> bool:
    if phrase.domain and not (_is_of_function(meaning) and _is_interval(phrase.domain.tokens)):
        return False
    if slot.sign == ":":
        return _is_of_function(meaning)
    if meaning == SUB_GAUSSIAN:  # some write the variance, and some its root
        is_a_root = texts(arguments[0]) in (["1"], [r"\sigma"], [r"\sigma", "_"])
        return is_a_root and "v" not in symbols_in([*name, *arguments[0]])
    if meaning.startswith(r"\forall v"):  # only of a function's bare name, and with no domain
        return (
            set(texts(arguments[0][1:])) <= {"_", "^"}
            and "v" not in symbols_in([*name, *arguments[0]])
            and not slot.sign
        )
    if meaning == BETWEEN:  # only numerals tell which end is the lower
        return _are_rising(*arguments)
    if meaning in PARITY.values() and not phrase.noun:
        return _is_count(name)
    return bool(phrase.noun) or "convex" not in meaning or not slot.sign.startswith(r"\subset")


def _said(
    meaning: str, phrase: Phrase, slot: Slot, name: Tokens, arguments: list[Written]
) -> Written:
    subject = family_member(name) or name
    if not _is_of_function(meaning):
        return filled(meaning, slot.formula.at, subject, *arguments)
    is_applied = slot.kind != "T" and texts(subject[1:2]) == ["("] and _is_of_variables(subject)
    function = subject[:1] if is_applied or family_member(name) else subject
    *start, last = filled(meaning, slot.formula.at, function, *arguments)
    domain = phrase.domain.tokens if phrase.domain else _interval_of(slot)
    if not domain or not last.text.startswith(r"\text"):
        return (*start, last)
    placed = _substituted(domain, slot.formula.at, {})
    return (*start, last._replace(text=last.text[:-1] + " on}"), *placed)


def _are_rising(low: Tokens, high: Tokens) -> bool:
    ends = ["".join(texts(end)) for end in (low, high)]
    return all(re.fullmatch(r"-?[0-9]+", end) for end in ends) and int(ends[0]) < int(ends[1])


def _may_be_a_set(meaning: str, phrase: Phrase, subject: Tokens) -> bool:
    """Its convexity is then read only by a step that applies it."""
    name = letter(subject[0])
    is_capital = name[:1].isupper() and name not in ("F", "G", "H", "J", "L", "Phi", "Psi")
    return is_capital and "convex" in meaning and not phrase.noun


def _is_count(subject: Tokens) -> bool:
    """ "Even" also describes a function."""
    return letter(subject[0]) in COUNTERS or letter(subject[0]) in ("p", "q", "d")


def _is_of_variables(name: Tokens) -> bool:
    return all(letter(token) or token.text in (",", r"\cdot") for token in name[2:-1])


def _is_interval(tokens: Tokens) -> bool:
    return bool(tokens) and tokens[0].text in "[(" and len(outermost(tokens)) == 1


def _interval_of(slot: Slot) -> Written:
    r"""The domain in `f: [0, 1] \to \mathbb{R}`."""
    if slot.sign != ":":
        return ()
    domain = split(split(slot.tokens, ":")[1], r"\to")[0]
    return tuple(domain) if _is_interval(domain) else ()


def _run(slot: Slot) -> tuple[Written, Written]:
    r"""For `x_1, \dots, x_n`: the range of an index, and x at that index."""
    names = slot.subjects
    if len(names) < 2 or r"\dots" not in texts(slot.tokens):
        return (), ()
    first, last = names[0], names[-1]
    if texts(first) != texts(last) or texts(first[1:]) != ["_"]:
        return (), ()
    start = re.match(r"[^,]*_\{(\d+)\},[^,]*_\{(\d+)\},", flat_text(slot.tokens))
    if start and int(start[2]) - int(start[1]) != 1:  # as in x_2, x_4, ...
        return (), ()
    at = slot.formula.at
    index = [at.as_built_in(next(name for name in "ijkl_" if name not in slot.symbols))]
    is_endless = slot.tokens[-1].text == r"\dots"
    shape = r"X \ge A" if is_endless else r"X \in \{A, \dots, B\}"
    span = filled(shape, at, index, first[1].args[0], last[1].args[0])
    return span, (first[0], first[1]._replace(args=(tuple(index),)))


def _monotony(phrase: Phrase, meaning: str) -> Iterator[Property]:
    for slot in phrase.subjects:
        for term in (family_member(name) or name for name in slot.subjects):
            index = term[1].args[0] if texts(term[1:]) == ["_"] else ()
            if len(index) != 1 or not letter(index[0]) or _run(slot)[0]:
                phrase.is_read = False
                continue
            at = slot.formula.at
            following = term[0], term[1]._replace(args=(filled("X + 1", at, index),))
            yield Property(
                slot, filled(meaning, at, term, following), filled(r"X \ge 1", at, index)
            )


def _moments_of_one_law(phrase: Phrase) -> Iterator[Property]:
    for slot in phrase.subjects:
        index, member = _run(slot)
        for moment in (r"\mathbb{E}[X] = \mathbb{E}[A]", _ONE_VARIANCE) if index else ():
            yield Property(slot, filled(moment, slot.formula.at, member, slot.subjects[0]), index)


def _independence(phrase: Phrase) -> Iterator[Property]:
    if not phrase.subjects:
        return
    slot, names = phrase.subjects[0], [name for s in phrase.subjects for name in s.subjects]
    at = slot.formula.at
    if len(phrase.subjects) == 1 and names and (_run(slot)[0] or not names[1:]):
        member = family_member(names[0]) or names[0]
        if texts(member[1:]) == ["_"]:
            yield Property(slot, filled(INDEPENDENT, at, member[:1]))
            return
    elif len(names) > 1 and not any(r"\dots" in texts(s.tokens) for s in phrase.subjects):
        listed = [token for name in names for token in (at.as_built_in(","), *name)][1:]
        yield Property(slot, filled(INDEPENDENT, at, listed))
        return
    phrase.is_read = False


@cache
def _template(meaning: str) -> Written:
    return tuple(tidy(lex(meaning)))


def filled(meaning: str, at: Token, *values: Tokens) -> Written:
    placed = (_substituted(value, at, {}) for value in values)
    return _substituted(_template(meaning), at, dict(zip("XAB", placed, strict=False)))


def _substituted(template: Sequence[Token], at: Token, values: dict[str, Tokens]) -> Written:
    result: list[Token] = []
    for token, following in zip(template, [*texts(template[1:]), ""], strict=False):
        if token.text not in values:
            args = tuple(_substituted(part, at, values) for part in token.args)
            result.append(Token(token.text, at.file, at.line, at.column, token.gap, args))
        elif following == "^" and any(t.text != "_" for t in values[token.text][1:]):
            result += at.as_built_in("("), *values[token.text], at.as_built_in(")")
        else:
            result += values[token.text]
    return tuple(result)
