r"""A general fact about things that are no numbers, put in the step's own terms.

From `H(XY) = H(X) + H(Y|X)` and a step with `H(WZ)` comes `H(WZ) = H(W) + H(Z|W)`. The work is
done on tokens, since no term shows what stands inside an opaque one.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice, pairwise

from workbench.document.step import Fact, Written
from workbench.formulas.appearances import is_capital
from workbench.formulas.cursor import letter
from workbench.formulas.mentions import symbols_in
from workbench.formulas.pieces import (
    COMPARISONS,
    SEPARATORS,
    Piece,
    every_piece,
    flat_text,
    has_sign,
    joined,
    pieces,
)
from workbench.formulas.symbols import undecorated
from workbench.formulas.tidy import nesting
from workbench.formulas.unaided.evidence import usage_of
from workbench.formulas.unaided.spelling import respelled
from workbench.formulas.unaided.survey import Survey
from workbench.formulas.vocabulary import BRACKETS
from workbench.tex.tokens import Token, Tokens

MAX_INSTANCES = 12
_MAX_MATCHES = 60  # of one term of the fact
_LONGEST = 24  # tokens that one symbol may stand for
_BOUNDARIES = SEPARATORS | {"", *BRACKETS, *BRACKETS.values()}

Binding = Mapping[str, Written]


def instances_of(
    survey: Survey, fact: Fact, fixed: set[str], among: Sequence[Tokens]
) -> list[Fact]:
    """`fixed` are its general symbols that no quantifier covers. The best fitting come first."""
    tokens, conditions = respelled(fact.tokens), [*map(respelled, fact.conditions)]
    everything = [*tokens, *(token for condition in conditions for token in condition)]
    names = [p for p in every_piece(pieces(everything)) if p.stem]
    bound = {name for part in (fact.tokens, *fact.conditions) for name in _bound_in(part)}
    free = {symbol for symbol in fixed - bound if _stands_alone(survey, symbol, names)}
    if fact.kind != "definition":
        # Hardly anything holds of every function, so one that meets no condition is a given one.
        assumed = symbols_in(everything[len(tokens) :])
        free -= {name.stem for name in names if survey.applies(name)} - assumed
    patterns = [term for term in _terms(tokens) if free & symbols_in(term)]
    targets = [*{flat_text(x): x for part in among for x in _terms(respelled(part))}.values()]
    matcher = _Matcher(free, fact.general - fixed | bound)
    matches = [
        [*islice((b for x in targets for b in matcher.match(pattern, x, {})), _MAX_MATCHES)]
        for pattern in patterns
    ]
    wanted = free & symbols_in([token for pattern in patterns for token in pattern])
    found: dict[str, tuple[int, Binding]] = {}
    for binding in islice(_combined(matches, wanted), 4 * _MAX_MATCHES):
        binding = {s: value for s, value in binding.items() if flat_text(value) != _own(s, names)}
        if binding and all(_fits(survey, s, value, names, bound) for s, value in binding.items()):
            text = flat_text(_substituted(tokens, binding))
            found.setdefault(text, (-sum(flat_text(x) in text for x in targets), binding))
    best = [binding for _, binding in sorted(found.values(), key=lambda pair: pair[0])]
    moving = {name for part in among for name in _bound_in(tuple(part))}
    return [_instance(fact, binding, moving) for binding in best[:MAX_INSTANCES]]


def under_linear_maps(survey: Survey, fact: Fact) -> frozenset[str]:
    """Such a map is expanded as it is read, so a sum must be put in before that."""
    pairs = pairwise(every_piece(usage_of(fact.tokens).pieces))
    operands = (p.bracket or after for p, after in pairs if survey.is_linear(p.stem))
    return symbols_in(joined([*operands]))


def _own(symbol: str, names: list[Piece]) -> str:
    return next(flat_text(name.tokens[:1]) for name in names if name.stem == symbol)


def _bound_in(tokens: Written) -> set[str]:
    usage = usage_of(tokens)
    return {key.rstrip("_") for key in usage.words if usage.says(key, "bound")}


def _instance(fact: Fact, binding: Binding, moving: set[str]) -> Fact:
    """It holds at every value of a variable that the step binds."""
    tokens = tuple(_substituted(respelled(fact.tokens), binding))
    conditions = tuple(tuple(_substituted(respelled(c), binding)) for c in fact.conditions)
    brought = symbols_in([token for value in binding.values() for token in value])
    return replace(
        fact,
        tokens=tokens,
        conditions=conditions,
        symbols=symbols_in([*tokens, *(token for each in conditions for token in each)]),
        general=fact.general.difference(binding, brought) | (brought & moving - fact.symbols),
    )


def _stands_alone(survey: Survey, symbol: str, names: list[Piece]) -> bool:
    r"""Whether nothing else in the fact is made from it, as \mathcal{X} may be from X."""
    return any(name.stem == symbol for name in names) and not any(
        name.stem != symbol
        and (
            undecorated(name.stem) == symbol
            or symbol in survey.hidden.get(survey.key(name), set()) - symbols_in(name.tokens)
        )
        for name in names
    )


def _fits(survey: Survey, symbol: str, value: Written, names: list[Piece], bound: set[str]) -> bool:
    found = pieces(value)
    if bound & symbols_in(value) or has_sign(found, COMPARISONS):
        return False
    if any(name.stem == symbol and (len(name.tokens) > 1 or name.bracket) for name in names):
        is_scripted = any(name.stem == symbol and len(name.tokens) > 1 for name in names)
        if len(found) > 1 or not found[0].stem or (is_scripted and len(value) > 1):
            return False
    kinds = {survey.kind(survey.key(piece)) for piece in found if piece.stem}
    own = survey.kind(symbol)
    if own == "number" and survey.is_real(symbol):
        return kinds <= {"number"} and not survey.is_whole(symbol)
    return kinds <= ({"number", "thing"} if own in ("number", "thing") else {own, "number"})


def _terms(tokens: Tokens) -> Iterator[list[Token]]:
    """What may be an opaque term: a name with its subscript or arguments, bars, a norm, a mean."""
    for piece in every_piece(pieces(tokens)):
        own = [token for token in piece.tokens if token is not piece.upper]
        if piece.bracket and (piece.stem or piece.head.text.startswith((r"\math", r"\Pr"))):
            yield [*piece.tokens, *piece.bracket.tokens[: len(piece.bracket.inside) + 2]]
        elif piece.kind in ("bars", "norm") or (piece.stem and piece.lower):
            yield own


class _Matcher:
    """`free` symbols are bound to tokens. `wild` ones match anything, and stay as they are."""

    def __init__(self, free: set[str], wild: frozenset[str]) -> None:
        self.free, self.wild, self.steps = free, wild, 0

    def match(self, pattern: Tokens, target: Tokens, binding: Binding) -> Iterator[Binding]:
        self.steps += 1
        if not pattern or not target or self.steps > 20_000:
            yield from [binding] * (not pattern and not target)
            return
        first, symbol = pattern[0], letter(pattern[0])
        if symbol in self.free or symbol in self.wild:
            for end in _ends(target):
                value = tuple(target[:end])
                if symbol in self.wild:
                    yield from self.match(pattern[1:], target[end:], binding)
                elif flat_text(binding.get(symbol, value)) == flat_text(value):
                    yield from self.match(pattern[1:], target[end:], {**binding, symbol: value})
        elif symbol or not first.args:
            if flat_text([first]) == flat_text(target[:1]):
                yield from self.match(pattern[1:], target[1:], binding)
        elif first.text == target[0].text and len(first.args) == len(target[0].args):
            bindings = [binding]
            for own, other in zip(first.args, target[0].args, strict=True):
                bindings = [b for each in bindings for b in self.match(own, other, each)]
            for each in bindings:
                yield from self.match(pattern[1:], target[1:], each)


def _ends(target: Tokens) -> Iterator[int]:
    """Where a run of tokens can end that stands for one symbol."""
    depth = 0
    for end, token in enumerate(target[:_LONGEST], 1):
        depth += nesting(token)
        is_script = end == 1 and token.text in ("_", "^", "'")
        if depth < 0 or is_script or (not depth and token.text in SEPARATORS):
            return
        if not depth:
            yield end


def _combined(matches: list[list[Binding]], wanted: set[str]) -> Iterator[Binding]:
    """Those that give each wanted symbol a value, from as few terms as can do so."""

    def extended(binding: Binding, rest: list[list[Binding]]) -> Iterator[Binding]:
        if wanted <= binding.keys():
            yield binding
            return
        for position, others in enumerate(rest):
            for other in others:
                shared = (flat_text(binding.get(s, v)) == flat_text(v) for s, v in other.items())
                if other.keys() - binding.keys() and all(shared):
                    yield from extended({**binding, **other}, rest[position + 1 :])

    ordered = sorted(filter(None, matches), key=lambda found: -len(found[0]))
    covered = {symbol for found in ordered for symbol in found[0]}
    return extended({}, ordered) if wanted and wanted <= covered else iter(())


def _substituted(tokens: Tokens, binding: Binding, is_argument: bool = False) -> list[Token]:
    """A value gets brackets unless it is one name, stands alone, or lists variables as XY does."""
    result: list[Token] = []
    depth = 0
    for position, token in enumerate(tokens):
        depth += nesting(token)
        if (value := binding.get(letter(token))) is None:
            if token.args and not letter(token) and token.text != r"\cdot":
                inside = is_argument or depth > 0 or token.text == "_"
                args = tuple(tuple(_substituted(part, binding, inside)) for part in token.args)
                token = token._replace(args=args)
            result.append(token)
            continue
        found = pieces(value)
        before, after = (
            tokens[i].text if 0 <= i < len(tokens) else "" for i in (position - 1, position + 1)
        )
        is_list = all(is_capital(p.stem) and not p.bracket for p in found) and (
            is_argument or depth
        )
        is_list = is_list and before != "/" and after not in ("^", "_", "!")
        is_alone = before in _BOUNDARIES and after in _BOUNDARIES and before != ")" and after != "("
        if len(found) > 1 and not is_list and not is_alone:
            value = (token._replace(text="(", args=()), *value, token._replace(text=")", args=()))
        result += [value[0]._replace(gap=token.gap), *value[1:]]
    return result
