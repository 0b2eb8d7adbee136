"""Opaque terms: a text with its variables and indices taken out, applied to those."""

from __future__ import annotations

import re
from collections.abc import Sequence

from workbench.formulas.appearances import head_key, is_capital, mean_word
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
    head_name,
    joined,
    natural_name,
    pieces,
)
from workbench.formulas.symbols import undecorated
from workbench.formulas.unaided.attempt import Attempt
from workbench.formulas.unaided.randomness import law_of
from workbench.formulas.unaided.reach import reach_of, surely_bound
from workbench.formulas.unaided.spelling import spoken
from workbench.formulas.unaided.unknowns import Opaque
from workbench.formulas.vocabulary import COUNTERS, function_word
from workbench.kernel import term as t
from workbench.kernel.objects.probability import is_random
from workbench.kernel.sorts import COMPLEX, REAL, IllSorted, Sort
from workbench.kernel.term import Term
from workbench.tex.tokens import LatexError, Tokens, texts

_ORDERS = frozenset(
    stem + accent
    for stem in ("O", "o", "Ocal", "Orm", "Theta", "Omega")
    for accent in ("", "tilde")
)
_TWO_VALUED = (r"\pm", r"\mp")
_MAY_BIND = BIG_OPERATORS | {r"\partial", r"\forall", r"\exists", r"\mapsto", r"\{", r"\mathrm{d}"}


class Template:
    """A text, in which `#` stands for each of `args` in turn and `#2` for the third again."""

    def __init__(self, a: Attempt, g: Parser) -> None:
        self.a, self.g = a, g
        self.key = ""
        self.args: list[Term] = []
        self.hidden: list[str] = []
        self.is_random = self.has_text = False
        self._places: dict[str, int] = {}
        self._inner: dict[str, str] = {}  # the variables that the text itself binds
        self._by_value = True

    def add_value(self, term: Term) -> None:
        self.key += "#"
        self.args.append(term)

    def add_head(self, name: Piece) -> None:
        self.key += head_name(name) + " "
        self.a.swallowed.append(name)
        hidden = self.a.hidden_arguments(self.g, name)
        self.key += "".join(self._inner.get(x, "") for x in (undecorated(name.stem), *hidden))
        self.hidden += [x for x in hidden if x not in self._inner]
        self.is_random |= self.a.survey.key(name) in self.a.randomness.keys

    def add_text(self, found: Sequence[Piece]) -> None:
        """Under a sign that binds, equal values need not give equal results, so none is taken."""
        every = [*every_piece(found)]
        _refuse_several_values(self.a, every)
        saved, self.has_text = self._by_value, True
        self._by_value = saved and not any(
            p.head.text in _MAY_BIND or (p.lower and mean_word(p)) for p in every
        )
        self._walk(found)
        self._by_value = saved

    def _walk(self, found: Sequence[Piece]) -> None:
        outer, ends = self._inner, list[tuple[int, dict[str, str]]]()
        for position, piece in enumerate(found):
            while ends and ends[-1][0] <= position:
                self._inner = ends.pop()[1]
            if piece.head.text in BIG_OPERATORS and piece.lower:
                reach = reach_of(found[position:])
                ends.append((position + 1 + len(reach.body) + len(reach.differential), self._inner))
                names = [n for n in surely_bound(piece, reach) if n not in self.g.scope.bound]
                marks = {name: f"@{len(self._inner) + i}" for i, name in enumerate(names)}
                self._inner = (
                    {**self._inner, **marks}
                    if marks.keys().isdisjoint(self._inner)
                    else self._inner
                )
            before, was_random = found[position - 1] if position else None, self.is_random
            if piece.stem and not mean_word(piece):
                self._name(piece, before)
            else:
                self._other(piece)
            if before and before.bracket is piece and self._is_full_mean(before, piece):
                self.is_random = was_random
        self._inner = outer

    def _is_full_mean(self, sign: Piece, bracket: Piece) -> bool:
        is_given = has_sign(bracket.inner, (r"\mid", "|"))
        return (
            bool(mean_word(sign)) and not is_given and law_of(sign) in ("", self.a.randomness.law)
        )

    def _other(self, piece: Piece) -> None:
        head = piece.head
        is_whole = piece.stem or piece.kind == "sign" or not head.args
        self.key += flat_text([head if is_whole else head._replace(args=())])
        for argument in () if is_whole else head.args:
            self.key += "{"
            self._group("", argument)
        if piece.kind == "number":
            self.key += "".join(x.text for x in piece.tokens[1:] if x.text not in ("_", "^", "'"))
        elif piece.kind in ("group", "bars", "norm"):
            self._walk(piece.inner)
            self.key += flat_text([piece.tokens[len(piece.inside) + 1]])
        self.key += "'" * piece.primes + "*" * piece.is_starred
        self._group("_{", piece.below)
        self._group("^{", piece.above)

    def _group(self, opener: str, tokens: Tokens) -> None:
        if tokens:
            self.key += opener
            self._walk(pieces(tokens))
            self.key += "}"

    def _name(self, name: Piece, before: Piece | None) -> None:
        a, g, own = self.a, self.g, natural_name(name)
        is_variable = (
            own in a.survey.bound
            or a.is_bound(g, own)
            or (own.rstrip("_") == name.stem and a.moves(g, name.stem))
            or (bool(name.primes) and not name.lower and self._is_peer(name))
        )
        is_variable = is_variable and not a.survey.applies(name)
        if own in self._inner:
            self.key += self._inner[own]
        elif is_variable and not a.hidden_arguments(g, name) and not is_random(a.variable(g, own)):
            # The x of \partial_x names a direction, besides having a value.
            is_named = not self._by_value and any(x in self.key for x in (r"\partial", r"\nabla"))
            self.key += own * (is_named or bool(before and before.stem == "d"))
            if own not in self._places:
                self._places[own] = len(self.args)
                self.add_value(a.variable(g, own))
            else:
                self.key += f"#{self._places[own]}"
            if name.lower:
                self._group("_{", name.below)
        else:
            self.hidden += [own] * (is_variable and not is_random(a.variable(g, own)))
            self.add_head(name)
            if name.lower and self._by_value:
                self.add_subscript(name)
            else:
                self._group("_{", name.below)
        self._group("^{", name.above)

    def _is_peer(self, name: Piece) -> bool:
        """As y' is of a y that moves, so that a general statement covers both."""
        a, stem = self.a, name.stem
        return stem[0].islower() and a.moves(self.g, stem) and not a.survey.is_function(stem)

    def add_subscript(self, name: Piece) -> None:
        a = self.a
        moves = any(a.moves(self.g, symbol) for symbol in symbols_in(name.below))
        end = "".join(texts(name.below))
        is_last = end in ("T", "K", "N") and a.survey.kind(end) == "number"
        if is_last and a.survey.says(name.stem + "_", "shifted") and not self._inner:
            self.key += "_{"  # Beside x_{t+1}, the T of x_T is a number.
            self.add_value(self.g.value(name.below, name.head))
            self.key += ",}"
        elif (moves or a.survey.is_indexed(name.stem)) and natural_name(name) not in a.survey.radii:
            self.add_indices("_{", name.below)
        else:
            self._group("_{", name.below)

    def add_indices(self, opener: str, tokens: Tokens) -> None:
        self.key += opener
        found = pieces(tokens)
        if (
            texts(tokens[:1]) == ["("]
            and len(found) == 1
            and len(found[0].inside) + 2 == len(tokens)
        ):
            self.key, found = self.key + "(", found[0].inner
        for part in (index for listed in cut(found, ",") for index in _side_by_side(listed)):
            is_product = len(part) > 1 and sum(bool(p.stem) for p in part[:2]) == 2
            value = None if is_product else self.value_of(part, is_index=True)
            if value is not None and value.sort is REAL:
                self.add_value(value)
            else:
                self._walk(part)
            self.key += ","
        self.key += "}"

    def add_arguments(self, head: Piece, bracket: Piece) -> None:
        """Those of an operator such as H are no values, unless they are evidently numbers."""
        self.key += bracket.head.text
        is_pointwise = not is_capital(head.stem) and head.head.text[-1] != "}"
        is_pointwise = is_pointwise or self.a.survey.is_called(head.stem, "function")
        separators = [p for p in bracket.inner if p.kind == "sign" and p.head.text in SEPARATORS]
        is_event = has_sign(bracket.inner, COMPARISONS | {":"})
        # The value of f(x_1, ..., x_n) rests on more than the first and the last.
        is_run = any(piece.head.text == r"\dots" for piece in bracket.inner)
        parts = [bracket.inner] if is_event or is_run else cut(bracket.inner, SEPARATORS)
        for number, part in enumerate(parts):
            self.key += flat_text(separators[number - 1].tokens) if number else ""
            value = self.value_of(part, is_pointwise=is_pointwise)
            if value is not None and (is_pointwise or not is_random(value)):
                self.add_value(value)
            else:
                self.add_text(part)
        self.key += ")"

    def value_of(
        self, part: Sequence[Piece], *, is_index: bool = False, is_pointwise: bool = False
    ) -> Term | None:
        """None unless it is read, and is evidently a number, a vector or the like."""
        a, g = self.a, self.g
        if not part or has_sign(part, COMPARISONS | SEPARATORS) or self._inner:
            return None
        if is_index and any(
            p.head.text[-1] == "}" or function_word(p.head.text) for p in part[-1:]
        ):
            return None
        if is_tuple(part):
            return None
        if not is_index and (code := self._code(part)):
            return code
        if not self._is_evident(part, is_index, is_pointwise):
            return None
        try:
            with a.undone_on_failure(g):
                value = g.value(joined(part), part[0].head)
        except (LatexError, IllSorted):
            return None
        is_finished = t.is_object(value) and "row" not in value.ops and "O" not in value.ops
        return value if is_finished and all(" " not in size for size in value.sizes) else None

    def _code(self, part: Sequence[Piece]) -> Term | None:
        """A real variable that stands for a point, a tile or the like."""
        a, name = self.a, part[0]
        if part[1:] or not name.stem[:1].islower() or name.upper or name.lower:
            return None
        is_thing = a.survey.kind(name.stem) == "thing" and name.stem not in a.randomness.keys
        if not is_thing or a.hidden_arguments(self.g, name):
            return None
        return a.variable(self.g, natural_name(name))

    def _is_evident(self, part: Sequence[Piece], is_index: bool, is_pointwise: bool) -> bool:
        """The XY of H(XY) or P_{XY} is no product, nor is the X^n of H(X^n) a power."""
        a, survey = self.a, self.a.survey
        capitals = [p for p in part if is_capital(p.stem) and not survey.applies(p)]
        if is_pointwise:
            is_vector = survey.holds_vector([*part])
            return is_vector or sum(is_unexplained(a, name) for name in capitals) < 2
        if (
            len(part) == 1
            and capitals
            and natural_name(part[0]) in survey.bound | self.g.scope.bound
        ):
            return True
        keys = [survey.key(name) for name in capitals]
        is_lone = len(part) == 1 and not part[0].upper and not is_index
        return all(
            survey.is_real(key) or (is_lone and survey.kind(key) in ("vector", "matrix"))
            for key in keys
        )

    def finish(self) -> None:
        """The hidden arguments come last, as if they had been written."""
        shown = set(self.args)
        hidden = [self.a.variable(self.g, name) for name in dict.fromkeys(self.hidden)]
        if hidden := [variable for variable in hidden if variable not in shown]:
            self.key += "(" + ",".join("#" * len(hidden)) + ")"
            self.args += hidden


def is_tuple(part: Sequence[Piece]) -> bool:
    """Alone as an argument or a member, (x, y) is no inner product."""
    first = part[0]
    is_plain = len(part) == 1 and first.head.text == "(" and not (first.lower or first.upper)
    return is_plain and has_sign(first.inner, ",")


def is_unexplained(a: Attempt, name: Piece) -> bool:
    """Whether it is taken for a number only because nothing says otherwise."""
    survey, key = a.survey, a.survey.key(name)
    if survey.kind(key) != "number" or key in a.randomness.keys or survey.applies(name):
        return False
    return not survey.is_real(key) and not survey.is_whole(key)


def _side_by_side(index: list[Piece]) -> list[list[Piece]]:
    """The two indices of a_{ij} or a_{1j}. That of a_{2n} is one."""
    are_single = all(p.kind in ("name", "number") and len(p.tokens) <= 2 for p in index)
    if len(index) < 2 or not are_single or any(p.bracket for p in index):
        return [index]
    is_multiple = len(index) == 2 and index[0].head.text in "23456789" and index[0].kind == "number"
    if is_multiple and index[1].stem in COUNTERS - {"i", "j"}:
        return [index]
    return [[piece] for piece in index]


def is_order(a: Attempt, name: Piece) -> bool:
    if name.stem not in _ORDERS or not name.bracket or name.bracket.head.text != "(":
        return False
    is_own = a.survey.is_defined(name) or a.survey.is_seen(name.stem + "()", "set")
    is_own = is_own or (name.stem in ("Theta", "Omega") and a.survey.is_seen(name.stem, "set"))
    is_own = is_own or len(cut(pieces(name.bracket.inside), ",")) > 1
    return not is_own or name.stem in ("O", "o", "Ocal")


def is_placeholder(piece: Piece) -> bool:
    r"""As \mathrm{const}, \mathrm{poly}(n) and (\dots) are, for what may differ each time."""
    if piece.kind == "group":
        return {*texts(piece.inside)} == {r"\dots"}
    return bool(re.fullmatch("[Cc]onst(ant)?|cst|[Pp]oly(log)?|negl|lot|hot", piece.stem))


def _refuse_several_values(a: Attempt, every: Sequence[Piece]) -> None:
    """The same text would not be the same value."""
    for piece in every:
        is_generic = piece.is_bare and a.survey.is_generic(piece.stem)
        if (
            is_order(a, piece)
            or is_placeholder(piece)
            or piece.head.text in _TWO_VALUED
            or (is_generic and not a.shares_constants)
        ):
            raise LatexError(f"cannot read the term around this {piece.head.text}", piece.head)


def opaque_term(
    a: Attempt,
    g: Parser,
    about: Opaque,
    *args: Term,
    role: str = "",
    sort: Sort = REAL,
    is_sure: bool = False,
    prefix: str = "",
) -> Term:
    """`is_sure` says that it is not random, whatever it holds."""
    template = Template(a, g)
    template.add_text(pieces(about.tokens))
    template.finish()
    if template.is_random and not is_sure:
        sort = Sort("random", sort)
    if is_sure and any(map(is_random, template.args)):
        raise LatexError("cannot tell what is random in this term", about.tokens[0])
    return a.unknowns.term(
        f"{role}:{template.key}",
        lambda: spoken(template.key, prefix or role.replace(" ", "_")),
        sort,
        [*template.args, *args],
        opaque=about,
    )


def evident_sort(a: Attempt, found: Sequence[Piece]) -> Sort | None:
    """That of a sum of products, if it holds nothing that may fail to commute or to cancel."""
    survey, skipped = a.survey, None
    for piece in found:
        if piece is skipped:
            continue
        if piece.stem and not mean_word(piece):
            skipped = piece.bracket if survey.applies(piece) else None
            is_pointwise = any(a.depends_on(piece, point) for point in a.points)
            key = piece.stem + "()" if is_pointwise or skipped else head_key(piece)
            if survey.kind(key) in ("matrix", "operator", "thing"):
                return None
        elif mean_word(piece) == "Prob" or piece.head.text in (r"\det", r"\dim", r"\#"):
            skipped = piece.bracket
        elif piece.head.text in ("(", "[") and not has_sign(piece.inner, SEPARATORS | COMPARISONS):
            if not evident_sort(a, piece.inner):
                return None
        elif piece.head.text in (r"\frac", r"\sqrt"):
            if not all(evident_sort(a, pieces(part)) for part in piece.head.args):
                return None
        elif piece.head.text.startswith(r"\begin") and "cases" not in piece.head.text:
            return None
    if survey.holds_vector([*found]) and not any(not point.keeps_sorts for point in a.points):
        return survey.space
    return COMPLEX if survey.holds_complex([*found]) else REAL
