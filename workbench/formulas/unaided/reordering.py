"""Constructs that authors write in several orders, each put in the one that the grammar reads."""

from __future__ import annotations

from itertools import pairwise

from workbench.formulas.appearances import bound_names, is_differential, mean_word
from workbench.formulas.mentions import symbols_in
from workbench.formulas.pieces import (
    COMPARISONS,
    Piece,
    cut,
    every_piece,
    flat_text,
    has_sign,
    joined,
    pieces,
    with_bracket,
)
from workbench.formulas.reach import free_names
from workbench.formulas.tidy import like, split
from workbench.tex.tokens import THIN, Token, Tokens, commands, texts

_BOUNDS = commands("sup inf max min")
_MEASURES = commands("mu nu pi lambda rho") | {"P", "Q", r"\mathbb{P}"}
_HEADS = _BOUNDS | _MEASURES | {r"\mathbb{E}"}

Rewritten = tuple[list[Token], int]  # with the number of tokens that they replace


def in_usual_order(tokens: list[Token]) -> list[Token]:
    if _HEADS.isdisjoint(texts(tokens)):
        return tokens
    words = texts(tokens)
    measures = sum(pair in (("(", "d"), ("(", r"\mathrm{d}")) for pair in pairwise(words))
    has_signs = words.count(r"\int") >= measures  # one for each measure
    for position in reversed(range(len(tokens))):
        if tokens[position].text in _HEADS:
            tokens[position:] = rest = _with_plain_law(tokens[position:])
            if found := _bound(rest) or (has_signs and _measure(rest)) or _means(rest):
                tokens[position : position + found[1]] = found[0]
    return tokens


def _with_plain_law(tokens: list[Token]) -> list[Token]:
    """E_{x_1, ..., x_n} as E_x, and so too E_{x_i} where what follows binds i."""
    if tokens[0].text != r"\mathbb{E}" or texts(tokens[1:2]) != ["_"]:
        return tokens
    sign, *rest = pieces(tokens)
    listed = split(sign.below, r"\sim")[0]
    parts = split(listed, ",")
    indices = [flat_text(x.args[0]) if x.text == "_" else "" for x in listed]
    names = [[x for x in part if x.text != "_"] for part in parts if texts(part) != [r"\dots"]]
    is_run = [*filter(None, indices)] in (["1", "n"], ["1", "2", "n"])
    is_run = is_run and len({*map(flat_text, names)}) == 1 and len(parts) == len(names) + 1
    is_bound = {*indices} == {"", "i"} and indices.count("i") == len(parts) and bool(rest)
    if is_run and not _goes_past_the_run(flat_text(names[0]), rest[:1]):
        plain = [*names[0]]
    elif is_bound and "i" in symbols_in(rest[0].tokens) and "i" not in free_names(rest[:1]):
        plain = [x for x in listed if x.text != "_"]
    else:
        return tokens
    lower = tokens[1]._replace(args=((*plain, *sign.below[len(listed) :]),))
    return [tokens[0], lower, *tokens[2:]]


def _goes_past_the_run(name: str, body: list[Piece]) -> bool:
    """As x_0 and x_{n+1} do, over which E_{x_1, ..., x_n} does not average."""
    terms = (p for p in every_piece(body) if flat_text(p.tokens[:1]) == name)
    return any(p.below[1:] or texts(p.below) == ["0"] for p in terms)


def _bound(tokens: Tokens) -> Rewritten | None:
    r"""\sup \{f(x) : x \in A\} as \sup_{x \in A} (f(x))."""
    sign = tokens[0]
    if sign.text not in _BOUNDS or texts(tokens[1:2]) != [r"\{"]:
        return None
    braces = with_bracket(tokens, 1)
    parts = cut(braces.inner, (":", r"\mid"))
    if len(parts) != 2 or len(parts[0]) < 2 or has_sign(parts[0], COMPARISONS | {","}):
        return None
    value, condition = map(joined, parts)
    names = {name.stem for name in bound_names(condition)}
    if not names or not names <= symbols_in(value) or braces.upper or braces.lower:
        return None
    (lower,) = like(sign, "_")
    bound = [sign, lower._replace(args=(tuple(condition),)), *like(sign, "("), *value]
    return [*like(sign, "("), *bound, *like(sign, ")", ")")], 1 + len(braces.tokens)


def _measure(tokens: Tokens) -> Rewritten | None:
    r"""\mu(dx) as d\mu(x)."""
    if tokens[0].text not in _MEASURES:
        return None
    name = with_bracket(tokens, 0)
    inner = name.bracket.inner if name.bracket else []
    if not name.bracket or len(inner) != 2 or not is_differential(inner, 0):
        return None
    head = name.head._replace(text="P") if name.head.text == r"\mathbb{P}" else name.head
    d = inner[0].head._replace(text=r"\mathrm{d}", gap=THIN)
    point = [*like(head, "("), *inner[1].tokens, *like(head, ")")]
    return [d, head, *name.tokens[1:], *point], len(name.tokens) + len(name.bracket.tokens)


def _means(tokens: Tokens) -> Rewritten | None:
    """E_y[E_x[f]] and E_y E_x[f] as E_{x,y}[f]."""
    if tokens[0].text != r"\mathbb{E}" or texts(tokens[1:2]) != ["_"]:
        return None
    outer, *rest = pieces(tokens)
    is_nested = bool(rest) and rest[0].head.text == "[" and not rest[0].upper
    inner = rest[0].inner if is_nested else rest[:2]
    if len(inner) != 2 or mean_word(inner[0]) != "Expect" or inner[1].head.text != "[":
        return None
    lists = [_drawn(sign, inner[1]) for sign in (outer, inner[0])]
    if not all(lists) or inner[1].upper or has_sign(inner[1].inner, (r"\mid", "|")):
        return None
    drawn = sorted([*lists[0], *lists[1]], key=flat_text)
    if len({flat_text(split(each, r"\sim")[0]) for each in drawn}) < len(drawn):
        return None
    joint = r"\otimes" if may_be_dependent(drawn) else ","
    listed = [token for each in drawn for token in (*like(outer.head, joint), *each)][1:]
    merged = [outer.head, tokens[1]._replace(args=(tuple(listed),)), *inner[1].tokens]
    return merged, len(joined([outer, *(rest[:1] if is_nested else inner)]))


def may_be_dependent(drawn: list[Tokens]) -> bool:
    """Then one mean after the other may be over the product of their laws."""
    return {flat_text(each).lower() for each in drawn} >= {"x", "y"}


def _drawn(sign: Piece, operand: Piece) -> list[Tokens]:
    r"""Each `x` or `x \sim P` of the subscript. None if it may name a law or a time."""
    parts = split(sign.below, ",")
    subjects = [pieces(split(part, r"\sim")[0]) for part in parts]
    held = symbols_in(operand.tokens) - {"t", "P", "Q", "theta"}
    are_drawn = all(len(names) == 1 and names[0].stem in held for names in subjects)
    share_a_law = 0 < texts(sign.below).count(r"\sim") < len(parts)
    return parts if are_drawn and not share_a_law and not sign.upper else []
