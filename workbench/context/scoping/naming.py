"""Tells `x`, `x'` and `x_1` apart, which are one symbol, and finds those that a formula binds."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Literal, NamedTuple

from workbench.formulas.cursor import letter
from workbench.formulas.mentions import symbols_in
from workbench.formulas.pieces import flat_text
from workbench.formulas.tidy import nesting, outermost, split
from workbench.formulas.vocabulary import COUNTERS
from workbench.tex.tokens import Token, Tokens, commands, texts

ANY_INDEX = "?"
INDICES = COUNTERS | frozenset("tTd")  # on which an induction may run
_EVERYDAY_LETTERS = frozenset("abfghijkmnpqrstuvwxyz")
_RUNNING = re.compile(r"\?|([-+,\d']*([ijklmnstT]|\\ell ?)[-+,\d']*){1,2}")
_NEXT_ITERATE = re.compile(r"\^\(?[kt](\+1)?\)?|\^\([ijmn](\+1)?\)")
_BINDERS = commands(
    "sum prod bigcup bigcap bigoplus bigotimes max min sup inf lim limsup liminf mathrm{argmin} "
    "mathrm{argmax}"
)
_PARTINGS = ("(", "[", ",", ";", "|", r"\mid", r"\|")
_MARKS = commands("ast star dagger") | {"*", "+", "-"}
_ENDS_VARIABLES = commands("in subset subseteq to le ge ne") | {"=", "<", ">", ":"}


class Name(NamedTuple):
    symbol: str
    marks: str = ""  # primes and stars
    script: str = ""  # its subscript

    @property
    def runs(self) -> bool:
        """Whether its subscript is an index with no fixed value."""
        return bool(_RUNNING.fullmatch(self.script))


def is_everyday(name: Name) -> bool:
    """Nobody reserves such a letter for a whole paper."""
    return name == Name(name.symbol) and name.symbol in _EVERYDAY_LETTERS


def name_at(tokens: Tokens, position: int) -> tuple[Name, int]:
    """The name that starts with this letter, and where it ends."""
    marks = index = ""
    end = position + 1
    while end < len(tokens):
        token = tokens[end]
        if token.text == "_":
            index = flat_text(token.args[0])
        elif token.text == "'":
            marks += "'"
        elif token.text == "^" and len(token.args[0]) == 1 and token.args[0][0].text in _MARKS:
            marks += token.args[0][0].text.replace(r"\ast", "*").replace(r"\star", "*")
        else:
            break
        end += 1
    return Name(letter(tokens[position]), marks, index), end


def free_names(tokens: Tokens) -> set[Name]:
    """All but the variables of its sums, limits and definite integrals."""
    found: set[Name] = set()
    _collect(tokens, frozenset(), found)
    return found


def _collect(tokens: Tokens, bound: frozenset[str], found: set[Name]) -> None:
    if len(tokens) == 1 and not tokens[0].args:  # most scripts
        if (symbol := letter(tokens[0])) and symbol not in bound:
            found.add(Name(symbol))
        return
    limits_end, outer, depth, binder_depth = 0, bound, 0, 0
    before = bound
    for position, token in enumerate(tokens):
        text = token.text
        if symbol := letter(token):
            if symbol not in bound:
                found.add(name_at(tokens, position)[0])
        elif token.args:
            for argument in token.args:
                _collect(argument, before if position < limits_end else bound, found)
        elif text in _BINDERS or text == r"\int":
            scripts = [t for t in tokens[position + 1 : position + 3] if t.text in ("_", "^")]
            lower = next((script.args[0] for script in scripts if script.text == "_"), ())
            binder_depth = depth if bound == outer else binder_depth
            if text == r"\int":
                before, limits_end = bound, position + 1 + len(scripts)
                bound |= _differentials(tokens[position:]) if lower else frozenset()
            else:
                bound |= _variables_under(lower)
        elif bound is not outer:
            depth += nesting(token)
            if depth < binder_depth or (depth == binder_depth and text in _ENDS_VARIABLES):
                bound = outer


def _variables_under(lower: Tokens) -> frozenset[str]:
    parts = split(lower, *_ENDS_VARIABLES)
    variables = parts[1] if len(parts) == 3 and "=" not in texts(lower) else parts[0]
    return symbols_in([token for token in variables if letter(token)])


def _differentials(tokens: Tokens) -> frozenset[str]:
    flattened = [
        t for token in tokens for t in (token.args[0] if token.text == r"\frac" else [token])
    ]
    pairs = pairwise(flattened)
    return frozenset(letter(after) for d, after in pairs if d.text in ("d", r"\mathrm{d}"))


def introduced_in(tokens: Tokens, symbols: frozenset[str]) -> Iterator[Name]:
    r"""The first name of each symbol, and those that are listed as in `a_1, \dots, a_n > 0`."""
    seen: set[str] = set()
    for position, token in enumerate(tokens):
        symbol = letter(token)
        if symbol in symbols and (symbol not in seen or tokens[position - 1].text == ","):
            seen.add(symbol)
            name = name_at(tokens, position)[0]
            is_listed = bool(name.script) and r"\dots" in texts(tokens)
            yield name._replace(script=ANY_INDEX) if name.runs or is_listed else name
    yield from (Name(symbol) for symbol in sorted(symbols - seen))


def overlap(new: Name, old: Name) -> Literal["same", "maybe", "other"]:
    """Whether to introduce `new` is to speak of `old`, a name with the same symbol."""
    if new.marks != old.marks:
        return "other"
    if new.script == old.script or (new.script == ANY_INDEX and old.script):
        return "same"
    return "maybe" if not new.script and old.runs else "other"


def may_be_one(first: Name, second: Name) -> bool:
    """Whether what is said of one may bear on the other, as with `x`, `x_i` and `x_1`."""
    if first[:2] != second[:2]:
        return False
    return (
        first.script == second.script
        or first.runs
        or second.runs
        or not (first.script and second.script)
    )


def is_instance(name: Name, defined: Name) -> bool:
    """Whether a definition says something of the name."""
    if name[:2] != defined[:2]:
        return False
    script = defined.script.partition("^")[0]
    return name.script == script or name.runs or (defined.runs and bool(name.script))


class Head(NamedTuple):
    """What a definition defines."""

    name: Name
    symbols: frozenset[str]
    parameters: frozenset[str]
    arguments: set[Name]
    is_recursive: bool
    is_a_value: bool  # of a function, as f(0) is
    signature: str  # the brackets and the marks between its arguments


def head_of(left: Tokens, body: Tokens) -> Head | None:
    r"""For `y`, `a_n`, `f(x, y)` or `x_{t+1}`. None if the left side is no name."""
    if not left or not letter(left[0]):
        return None
    (name, end), used = name_at(left, 0), free_names(body)
    if texts(left[end : end + 1]) == ["^"]:
        upper = flat_text(left[end].args[0])
        if upper.isdigit() and upper != "0":
            return None
        name, end = name._replace(script=f"{name.script}^{upper}"), end + 1
    parameters = symbols_in(left[1:end]) & {each.symbol for each in used}
    is_iterate = bool(_NEXT_ITERATE.fullmatch(name.script)) and Name(*name[:2]) in used
    if parameters:
        name = name._replace(script="^" * is_iterate + ANY_INDEX)
    rest, is_a_value = left[end:], False
    if rest:
        if rest[0].text + rest[-1].text not in ("()", "[]") or len(outermost(rest)) > 1:
            return None
        arguments = split(rest[1:-1], *_PARTINGS[2:])
        is_a_value = not all(name_of(each) or texts(each) == [r"\dots"] for each in arguments)
        parameters |= frozenset() if is_a_value else symbols_in([each[0] for each in arguments])
    signature = "".join(
        "S" if t.text == r"\mathcal" else t.text * (t.text in _PARTINGS) for t in rest
    )
    is_recursive = (
        is_iterate
        or name in used
        or any(name.runs and old[:2] == name[:2] and old.script for old in used)
    )
    return Head(
        name,
        symbols_in(left),
        parameters - {name.symbol},
        free_names(rest),
        is_recursive,
        is_a_value,
        signature,
    )


def name_of(tokens: Tokens) -> Name | None:
    """If the tokens are a name and nothing more."""
    if not tokens or not letter(tokens[0]):
        return None
    name, end = name_at(tokens, 0)
    return name if end == len(tokens) else None


def tokens_of(symbols: frozenset[str], tokens: Tokens) -> list[Token]:
    """One token for each of these symbols."""
    found: dict[str, Token] = {}
    waiting = list(tokens)
    while waiting:
        token = waiting.pop()
        if symbol := letter(token):
            found[symbol] = token
        else:
            waiting += [part for argument in token.args for part in argument]
    return [found[symbol] for symbol in sorted(symbols & found.keys())]


def applied_in(tokens: Tokens) -> set[str]:
    """The symbols that seem to be functions: the `r` of `r(t)`, but not the `x` of `x(1 - y)`."""
    found: set[str] = set()
    for position, token in enumerate(tokens):
        found.update(*map(applied_in, token.args))
        rest = tokens[name_at(tokens, position)[1] :] if (symbol := letter(token)) else ()
        if texts(rest[:1]) == ["("]:
            inside = rest[1 : [*outermost(rest), len(rest)][1] - 1]
            if symbol in ("f", "g", "h") or not split(inside, "+", "-")[1:]:
                found.add(symbol)
    return found
