"""What standard notation says of the opaque terms that a step has, as formulas to be read.

Each is offered as a premise like any other, and a result lists those that it presumes.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from workbench.document.step import Fact
from workbench.formulas.appearances import bound_names, head_key, is_capital, mean_word
from workbench.formulas.mentions import symbols_in
from workbench.formulas.pieces import (
    COMPARISONS,
    SEPARATORS,
    SET_OPERATIONS,
    Piece,
    cut,
    every_piece,
    flat_text,
    has_sign,
    joined,
    pieces,
)
from workbench.formulas.unaided.evidence import usage_of
from workbench.formulas.unaided.membership import operands
from workbench.formulas.unaided.randomness import given_in
from workbench.formulas.unaided.reach import reach_of
from workbench.formulas.unaided.spelling import HALVES, scripted, spliced, tokens_of
from workbench.formulas.unaided.squares import is_said_to_be_symmetric
from workbench.formulas.unaided.survey import Survey
from workbench.formulas.untidy import as_latex
from workbench.tex.tokens import Token, Tokens, texts

_MEASURES = frozenset({"mu", "nu", "P", "vol", "Vol", "meas", "area"})
_DIVERGENCES = re.compile(r"KL|kl|TV")
_UNIONS = (r"\bigcup", r"\cup")
_PROJECTIONS = frozenset({"Pi", "proj", "Proj"})
_EXTREMES = (("max", r"\le"), ("min", r"\ge"))
_MOST_LAWS = 30
_MOST_VECTORS = 4


class Size(NamedTuple):
    r"""A measure's value, such as \mu(A) or |A|."""

    before: Tokens
    inner: list[Piece]
    after: Tokens

    def of(self, collection: Tokens) -> list[Token]:
        return [*self.before, *collection, *self.after]


def laws_of(survey: Survey, tokens: Tokens) -> list[Fact]:
    """Those of the step or of one of its facts. They hold at all values of what that binds."""
    usage, at = usage_of(tuple(tokens)), tokens[0]
    rules = (
        _of_sizes,
        _of_optima,
        _of_divergences,
        _of_norms,
        _of_operators,
        _of_roots,
        _of_information,
        _of_distributions,
        _of_iterates,
    )
    found = {flat_text(law): law for rule in rules for law in rule(survey, usage.pieces, at)}
    bound = frozenset(key.rstrip("_") for key in usage.words if usage.says(key, "bound"))
    bound |= {"x"} if survey.own.has_integrals else set()
    return [
        Fact("hypothesis", tuple(law), as_latex(law), at, symbols_in(law), general=bound)
        for law in [*found.values()][:_MOST_LAWS]
    ]


def measured(survey: Survey, found: list[Piece] | None = None) -> Iterator[Size]:
    for piece in every_piece(survey.own.pieces if found is None else found):
        is_measure = piece.stem in _MEASURES and not survey.is_said_to_be(piece.stem, "signed")
        is_measure = is_measure or mean_word(piece) == "Prob" or piece.head.text == r"\#"
        is_bars = piece.kind == "bars" and not piece.lower
        group = piece if is_bars else piece.bracket if is_measure else None
        if group and group.inner and not has_sign(group.inner, COMPARISONS | SEPARATORS):
            before = [piece.head] if is_bars else [*piece.tokens, group.head]
            yield Size(before, group.inner, [group.tokens[len(group.inside) + 1]])


def _of_sizes(survey: Survey, found: list[Piece], at: Token) -> Iterator[Tokens]:
    for size in measured(survey, found):
        first, whole = size.inner[0], size.of(joined(size.inner))
        is_probability = bool(mean_word(pieces(whole)[0]))
        if is_probability and survey.own.has_means and len([*measured(survey)]) > 1:
            continue  # The kernel knows these.
        sign, parts = operands(size.inner)
        sizes = [size.of(joined(part)) for part in parts]
        if sign == r"\cup":
            yield spliced(at, whole, r"\le", *(x for each in sizes for x in ("+", each)))
            yield from (spliced(at, each, r"\le", whole) for each in sizes)
        elif sign:
            yield from (
                spliced(at, whole, r"\le", x) for x in sizes[: None if sign == r"\cap" else 1]
            )
        if len(parts) == 2 and sign != r"\cap":
            shared = size.of(spliced(at, joined(parts[0]), r"\cap", joined(parts[1])))
            if all(len(part) <= 2 for part in parts):
                added = spliced(at, "+", sizes[1]) if sign == r"\cup" else []
                yield spliced(at, whole, "+", shared, "=", sizes[0], added)
            if sign == r"\setminus":
                yield spliced(at, sizes[0], r"\le", whole, "+", sizes[1])
        scripts, body = _united(size.inner)
        if body:
            yield spliced(at, whole, r"\le \sum", scripts, size.of(joined(body)))
        is_set = sign or body or (first.stem and survey.kind(survey.key(first)) == "thing")
        if is_set or (is_capital(first.stem) and len(size.before) > 1):
            yield spliced(at, whole, r"\ge 0")


def _united(found: list[Piece]) -> tuple[Tokens, list[Piece]]:
    r"""The scripts and the body of \bigcup_{i=1}^n A_i."""
    tokens = joined(found)
    if tokens[0].text not in _UNIONS or texts(tokens[1:2]) != ["_"]:
        return (), []
    scripts = tokens[1 : 2 + (texts(tokens[2:3]) == ["^"])]
    body = pieces(tokens[1 + len(scripts) :])
    return scripts, [] if has_sign(body, SET_OPERATIONS) else body


def _of_optima(survey: Survey, found: list[Piece], at: Token) -> Iterator[Tokens]:
    for side in cut(found, COMPARISONS):
        if side and side[0].head.text in (r"\argmin", r"\argmax") and bound_names(side[0].below):
            tokens = joined([side[0], *reach_of(side).body])
            yield spliced(at, tokens, r"\in", tokens)


def _of_divergences(survey: Survey, found: list[Piece], at: Token) -> Iterator[Tokens]:
    for name in every_piece(found):
        if name.stem and name.bracket and len(cut(name.bracket.inner, SEPARATORS)) == 2:
            is_named = _DIVERGENCES.search(flat_text(name.tokens))
            if is_named or (name.stem == "D" and has_sign(name.bracket.inner, [r"\|"])):
                value = [*name.tokens, *name.bracket.tokens[: len(name.bracket.inside) + 2]]
                yield spliced(at, value, r"\ge 0")


def _of_norms(survey: Survey, found: list[Piece], at: Token) -> Iterator[Tokens]:
    for norm in (piece for piece in every_piece(found) if piece.kind == "norm" and piece.lower):
        whole, mark = [x for x in norm.tokens if x is not norm.upper], pieces(norm.below)
        name = norm.inner[0] if len(norm.inner) == 1 else None
        if flat_text(norm.below) in (r"\infty ", r"L^{\infty }") and name and name.stem:
            for point in _points_of(survey, name):
                value = spliced(at, r"\lvert", name.tokens, "(", point, r") \rvert")
                yield spliced(at, value, r"\le", whole)
        elif name and name.is_bare and (space := _predual(mark)):
            yield from _of_a_functional(survey, name, whole, space)
        elif len(mark) == 1 and mark[0].stem and survey.kind(survey.key(mark[0])) == "matrix":
            x = spliced(at, "(", norm.inside, ")")
            row = spliced(at, x, scripted(at, "^", r"\top"))
            yield spliced(at, whole, scripted(at, "^", "2"), "=", row, norm.below, r"\cdot", x)


def _predual(mark: list[Piece]) -> Tokens:
    """The V of V^* and V'."""
    space = mark[0] if len(mark) == 1 and is_capital(mark[0].stem) else None
    is_dual = space and not space.lower and bool(space.primes) != bool(space.is_starred)
    return [space.head] if space and is_dual else ()


def _of_a_functional(survey: Survey, f: Piece, norm: Tokens, space: Tokens) -> Iterator[Tokens]:
    """The dual norm, if the step applies f to vectors that have that space's norm."""
    at, lower = f.head, scripted(f.head, "_", space)
    is_linear = survey.is_linear(f.stem) or survey.says(head_key(f), "member")
    for x in _points_of(survey, f) if flat_text(space) == survey.norm else ():
        size = spliced(at, r"\lvert", f.tokens, "(", x, r") \rvert")
        length = spliced(at, r"\lVert", x, r"\rVert", lower)
        if symbols_in(x) <= survey.own.bound and len(x) == 1:
            ratio = at._replace(text=r"\frac", args=(tuple(size), tuple(length)))
            yield spliced(at, norm, r"= \sup", scripted(at, "_", x, r"\in", space), [ratio])
        elif is_linear:
            yield spliced(at, x, r"\in", space, r"\implies", size, r"\le", norm, length)


def _points_of(survey: Survey, function: Piece) -> Iterator[Tokens]:
    """Where the step takes it. Under an integral, that is anywhere."""
    for name in every_piece(survey.own.pieces):
        if name.stem == function.stem and name.bracket and survey.applies(name):
            yield name.bracket.inside
    if survey.own.has_integrals:
        yield tokens_of("x", function.head)


def _of_operators(survey: Survey, found: list[Piece], at: Token) -> Iterator[Tokens]:
    """The norm of a linear map, the extreme eigenvalues and the projection on a convex set."""
    every, own = [*every_piece(found)], [*every_piece(survey.own.pieces)]
    norms = [p for p in own if p.kind == "norm" and flat_text(p.below) == survey.norm]
    of_vectors = [norm for norm in norms if survey.holds_vector(norm.inner)][:_MOST_VECTORS]

    def norm_of(*parts: str | Tokens) -> list[Token]:
        return spliced(at, r"\lVert", *parts, r"\rVert", [*filter(None, [norms[0].lower])])

    for name in (p for p in every if p.stem and of_vectors):
        argument = name.bracket.inside if name.bracket else ()
        value = spliced(at, name.tokens, "(", argument, ")")
        is_euclidean = survey.norm in ("", "2")
        if survey.is_linear(name.stem) and is_capital(name.stem) and not name.lower:
            for x in (norm.inside for norm in of_vectors):
                size = spliced(at, r"\lVert", name.tokens, r"\rVert")
                yield spliced(at, norm_of(name.tokens, "(", x, ")"), r"\le", size, norm_of(x))
        elif name.stem == "lambda" and argument and is_euclidean and not name.upper:
            sign = next((s for word, s in _EXTREMES if word in flat_text(name.below)), "")
            for x in (spliced(at, "(", norm.inside, ")") for norm in of_vectors if sign):
                form = spliced(
                    at, x, scripted(at, "^", r"\top"), r"\cdot (", argument, r") \cdot", x
                )
                yield spliced(at, form, sign, value, norm_of(x), scripted(at, "^", "2"))
        elif name.stem in _PROJECTIONS and name.lower and argument and not name.upper:
            yield spliced(at, value, r"\in", name.below)
            points = {flat_text(p.tokens): p.tokens for p in own if _is_point(survey, p)}
            for z in [*points.values()][: _MOST_VECTORS * is_euclidean]:
                nearer = spliced(at, norm_of(value, "-", z), r"\le", norm_of(argument, "-", z))
                yield spliced(at, z, r"\in", name.below, r"\implies", nearer)


def _of_roots(survey: Survey, found: list[Piece], at: Token) -> Iterator[Tokens]:
    """Unless the text says what it means by the root, as it would of a Cholesky factor."""
    worded = " ".join(words.text for words in survey.context.unread).replace(" ", "")
    defined = {flat_text(name.tokens) for name, _ in survey.definitions}
    for name in every_piece(found):
        is_root = name.stem and flat_text(name.above).lstrip("-") in HALVES
        is_explained = flat_text(name.tokens) in defined or f"{flat_text(name.tokens)}$" in worded
        if is_root and survey.kind(head_key(name)) == "matrix" and not is_explained:
            matrix = [token for token in name.tokens if token is not name.upper]
            root = spliced(at, matrix, scripted(at, "^", "1 / 2"))
            yield spliced(at, matrix, "=", root, root)
            if is_said_to_be_symmetric(survey, name.stem):
                yield spliced(at, "(", root, ")", scripted(at, "^", r"\top"), "=", root)


def _is_point(survey: Survey, name: Piece) -> bool:
    return bool(name.stem) and not name.bracket and survey.kind(survey.key(name)) == "vector"


def _of_information(survey: Survey, found: list[Piece], at: Token) -> Iterator[Tokens]:
    """Mutual information is not negative, whatever is given."""
    terms = (p.bracket for p in every_piece(found) if p.is_bare and p.stem in "HI" and p.bracket)
    names = sorted({p.stem for term in terms for p in term.inner if p.stem})
    if len(names) == 3 and all(len(name) == 1 and name.isupper() for name in names):
        for given in names:
            x, y = (name for name in names if name != given)
            yield spliced(at, "I (", x, ";", y, "|", given, r") \ge 0")
    heads = (p for p in every_piece(found) if p.head.text in ("H", r"\mathbb{H}") and p.bracket)
    joint = [(h, cut(h.bracket.inner, ",")) for h in heads if h.bracket and len(h.tokens) == 1]
    lists = {frozenset(flat_text(joined(x)) for x in parts): parts for _, parts in joint}
    variables = {flat_text(joined(x)): joined(x) for parts in lists.values() for x in parts}

    def listed(texts_: frozenset[str]) -> list[Token]:
        return [x for text in sorted(texts_) for x in spliced(at, ",", variables[text])][1:]

    for one, other in combinations(lists, 2):
        if one | other in lists and one - other and other - one:
            shared = spliced(at, "|", listed(one & other)) if one & other else []
            between = spliced(at, listed(one - other), ";", listed(other - one), shared)
            yield spliced(at, "I (", between, r") \ge 0")


def _of_distributions(survey: Survey, found: list[Piece], at: Token) -> Iterator[Tokens]:
    """P_{XY}(x, y) is not negative, sums to P_X(x), and gives the entropy."""
    every = [*every_piece(found)]
    if not any(piece.head.text == r"\sum" for piece in every):
        return
    for name in (p for p in every if p.stem in ("P", "p") and p.bracket and p.lower):
        variables = sorted(x.text for x in name.below if x.text not in (",", "|", r"\mid"))
        points = sorted(x.text for x in name.bracket.inside if x.text.isalpha())  # type: ignore[union-attr]
        if not {*variables} <= {*"XYZ"} or [x.lower() for x in variables] != points:
            continue

        def law(listed: list[str], head: str = name.stem) -> list[Token]:
            lower = scripted(at, "_", " ".join(listed))
            return spliced(at, head, lower, "(", " , ".join(listed).lower(), ")")

        def total(listed: list[str]) -> list[Token]:
            return spliced(at, r"\sum", scripted(at, "_", " , ".join(listed).lower()))

        yield spliced(at, law(variables), r"\ge 0")
        for summed in variables:
            rest = [x for x in variables if x != summed]
            yield spliced(at, total([summed]), law(variables), "=", law(rest) if rest else "1")
        if any(piece.stem == "H" and piece.bracket for piece in every):
            entropy = spliced(at, "H (", " ".join(variables), ") = -", total(variables))
            yield spliced(at, entropy, law(variables), r"\log", law(variables))


def _of_iterates(survey: Survey, found: list[Piece], at: Token) -> Iterator[Tokens]:
    """A mean knows the x_t that it is given. So do E_t and F_t, if x_{t+1} is made from x_t."""
    for sign in (p for p in every_piece(found) if mean_word(p) == "Expect" and not p.upper):
        given = given_in([sign.bracket]) if sign.bracket and not sign.lower else []
        condition = spliced(at, r"\mid", joined(given)) if given else []
        if given and survey.holds_vector(given):
            known = [joined(given)]
        else:
            is_past = not given or re.fullmatch("[FGH](cal|scr)", given[0].stem)
            past = (*given, sign)[0]
            known = [
                x for x in _iterates(survey, past.below) if is_past and _knows(survey, past, x)
            ]
        yield from (spliced(at, x, "=", sign.tokens, "[", x, condition, "]") for x in known)


def _knows(survey: Survey, past: Piece, iterate: Tokens) -> bool:
    """Not if the time is what is drawn, or if the past is said to end with x_{t-1}."""
    time = flat_text(past.below)
    is_drawn = survey.is_said_to_be(time, "drawn|sampled|uniform|random")
    said = [words.text for words in survey.context.unread if past.stem in words.symbols]
    said += [fact.text for fact in survey.context.facts if past.stem in fact.symbols]
    ends_before = rf"dots ?, ?{re.escape(iterate[0].text)}_\{{{time} ?- ?1\}}"
    is_earlier = any(re.search(ends_before, text) for text in said)
    return not (is_drawn or is_earlier or survey.is_called(time, "random"))


def _iterates(survey: Survey, time: Tokens) -> Iterator[list[Token]]:
    index = texts(time)
    for name, value in survey.definitions if index in (["t"], ["k"]) else ():
        earlier = (p for p in every_piece(value) if p.stem == name.stem and not p.primes)
        now = next((p for p in earlier if texts(p.below) == index), None)
        if now and now.lower and texts(name.below) == [*index, "+", "1"] and not name.upper:
            yield [now.head, now.lower]
