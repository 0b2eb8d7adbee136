r"""What the way in which a symbol is written shows about it, found without reading the formula.

A symbol has up to four forms, which may differ in sort: `x`, `x_` (with a subscript), `x__` (with
several) and `x()` (applied). The evidence on a form is a set of these words:

    plain, bare    it stands with no bracket after it; and does so in arithmetic, as a number would
    applied        as in f(x) or a(u, v), which nobody writes for a product
    factor         as in n(n + 1)
    real, scalar   in an inequality or an interval; in a denominator, an exponent or a logarithm
    index, whole   in a subscript; it counts the terms of a sum, or ends one
    shifted        its subscript is a formula, as in a_{n+1}; `divided` as in a_{n/2}
    iterate        its superscript is an index; `unraised` if it is seen with none
    vector, matrix, complex, set, random
    inverted       it is in a product that shows no numbers, such as A^{-1} B, or AB beside BA
    inner, dual    it is in an inner product; it is under a dual norm
    bound, member  a sign such as \sum binds it; it lies in a set that is no set of numbers
    ranges         it is bound as such a member
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from workbench.formulas.appearances import (
    USUALLY_FUNCTIONS,
    Expression,
    bound_names,
    builder_parts,
    has_label,
    head_key,
    inner_product_parts,
    is_call,
    is_capital,
    is_differential,
    is_exponential,
    is_transposed,
    is_turned,
    mean_word,
    sort_in,
    stem_and_form,
)
from workbench.formulas.pieces import (
    ADDITIONS,
    BIG_OPERATORS,
    COMPARISONS,
    INCLUSIONS,
    INTEGRALS,
    ORDERS,
    SEPARATORS,
    SET_OPERATIONS,
    Piece,
    cut,
    every_piece,
    flat_text,
    has_sign,
    joined,
    natural_name,
    pieces,
)
from workbench.formulas.vectorial import Vectors
from workbench.formulas.vocabulary import COUNTERS, SEMIDEFINITE, function_word
from workbench.tex.tokens import Tokens, texts

RATIOS = ("gamma", "rho", "lambda", "eta", "delta", "q")  # usually raised to a power
OF_MATRICES = re.compile(r"\\det|\\(mathrm|text)\{(det|[Tt]r|[Tt]race|rank)\}")
_OF_COMPLEX = re.compile(r"\\(Re|Im)|\\(mathrm|text)\{(Re|Im)\}")
_NUMBERS = re.compile(r"\\mathbb\{[RZNQ]\}(_\{.*\}|\^\{[-+*]\}|\^\{\\ast \})*(\\setminus.*)?")


def uses_in(tokens: Tokens) -> dict[str, frozenset[str]]:
    """For each symbol, words such as `applied` or `_vector`: a form, and the evidence on it."""
    usage = Usage(tokens)
    vectors = Vectors(lambda key: usage.says(key, "real", "scalar"), usage.applies)
    vectors.spread(usage.vectorial, usage.alike)
    found = defaultdict[str, set[str]](set)
    for key, words in [*usage.words.items(), *((key, {"vector"}) for key in vectors.keys)]:
        stem, form = stem_and_form(key)
        found[stem].update([form + word for word in words])
    return {stem: frozenset(words) for stem, words in found.items()}


class Usage:
    """The evidence of one formula. `vectorial` holds vectors, and `alike` sums of one sort."""

    def __init__(self, tokens: Tokens) -> None:
        self.pieces = pieces(tokens)
        self.words = defaultdict[str, set[str]](set)
        self.vectorial: list[Expression] = []
        self.alike: list[list[Expression]] = []
        self.products: list[list[str]] = []  # the names that are multiplied together
        self.arguments: dict[str, Expression] = {}  # the last at which each function is taken
        self.subscripts = defaultdict[str, set[str]](set)  # the symbols in those of each stem
        self.sorts: dict[str, str] = {}  # as declared, in the notation
        self.bound: set[str] = set()  # by their names in the notation
        self.alone: set[str] = set()  # the names that end a product, and so act on nothing
        self.sets: dict[str, str] = {}  # the symbol of the set that each member lies in
        self.events: set[str] = set()  # the names whose probability is taken
        self._pairs: set[tuple[str, str]] = set()  # of names side by side
        self.norms: list[str] = []  # their subscripts
        self.inner_products: list[tuple[str, str]] = []  # their brackets and subscripts
        self.has_rows = self.has_dots = self.has_means = self.has_integrals = False
        self.has_exponential = False
        self._integrals = self.squared_norms = 0
        self._exponents: list[Piece] = []  # the A and B among those of e
        self._dots, self._has_own_dot = list[Expression](), False
        self._formula(self.pieces, "")
        if self._has_own_dot:
            self.vectorial += self._dots
            self.inner_products.append((r"\langle", ""))
        if len({name.stem for name in self._exponents}) > 1:
            self._note(self._exponents, "matrix")

    def says(self, key: str, *words: str) -> bool:
        return key in self.words and not self.words[key].isdisjoint(words)

    def applies(self, name: Piece) -> bool:
        head = head_key(name)
        return bool(name.bracket) and (self.says(head, "applied") or name.stem in USUALLY_FUNCTIONS)

    def _note(self, found: Sequence[Piece], *words: str) -> None:
        for piece in found:
            if piece.kind == "name":
                is_applied = piece.bracket and (is_call(piece) or "matrix" not in words)
                self.words[piece.stem + "()" if is_applied else head_key(piece)].update(words)

    def _bind(self, names: Sequence[Piece]) -> None:
        self._note(names, "bound", "plain")
        self.bound.update(filter(None, (natural_name(name) for name in names if name.stem)))

    def _formula(self, found: Expression, role: str) -> None:
        if self._signature(found):
            return
        if len(found) == 3 and found[1].head.text == r"\perp":
            self.alike.append([found[:1], found[2:]])
        waiting: Expression = []
        for clause in cut(found, SEPARATORS):
            sides = cut(clause, COMPARISONS)
            if len(sides) == 1:
                waiting = [*waiting, *clause] if len(clause) == 1 else []
                self._value(clause, role)
                continue
            signs = [p.head.text for p in clause if p.kind == "sign" and p.head.text in COMPARISONS]
            subjects = [*waiting, *sides[0]] if len(sides[0]) <= 2 else []
            is_ordered = not ORDERS.isdisjoint(signs)
            for side in sides:
                self._value(side, "real" if is_ordered else "")
            if is_ordered:
                self._note(waiting, "real")
            elif signs[0] == r"\sim":
                self._note(subjects, "random")
            elif not SEMIDEFINITE.isdisjoint(signs):
                self._note([p for p in clause if is_capital(p.stem)], "matrix")
            elif not INCLUSIONS.isdisjoint(signs):
                self._note([p for side in sides for p in side[:1]], "set")
            elif r"\in" not in signs and r"\notin" not in signs:
                self.alike.append(sides)
            if signs[-1] in (r"\in", r"\notin"):
                self._members(subjects if len(signs) == 1 else sides[-2][:1], sides[-1])
            waiting = []

    def _signature(self, found: Expression) -> bool:
        r"""Takes `f, g: A \to B`."""
        heads, *rest = cut(found, ":")
        if len(rest) != 1 or len(spaces := cut(rest[0], (r"\to", r"\mapsto"))) != 2:
            return False
        if has_sign(heads, COMPARISONS):
            return False
        sort = sort_in(spaces[1])
        for name in (p for p in heads if p.kind == "name"):
            self.words[head_key(name)].add("applied")
            self._declare(name.stem + "()", sort)
        return True

    def _declare(self, key: str, sort: str) -> bool:
        word = "complex" * (sort == "C") or "vector" * bool(re.match(r"[RCZN](\\_.)?\^[\w(]", sort))
        if word:
            self.sorts.setdefault(key, sort)
            self.words[key].add("matrix" if re.match(r".\^\(.*,", sort) else word)
        return bool(word)

    def _members(self, subjects: Expression, collection: Expression) -> None:
        tokens = joined(collection)
        first = collection[0] if collection else None
        is_listed = first and first.kind == "group" and not first.upper and len(collection) == 1
        is_listed = is_listed and first and not has_sign(first.inner, (":", r"\mid", "|"))
        for name in (p for p in subjects if p.kind == "name"):
            key = name.stem + "()" if name.bracket else head_key(name)
            if _NUMBERS.fullmatch(flat_text(tokens)) or is_listed:
                self.words[key].add("real")
                if texts(tokens) == [r"\mathbb{R}"]:
                    self.sorts.setdefault(key, "R")
                is_run = first and first.head.text == "[" and not has_sign(first.inner, ",")
                if is_run or tokens[0].text[-2:] in ("Z}", "N}") or r"\dots" in texts(tokens):
                    self.words[key].add("whole")
            elif first and first.kind == "group" and first.upper:
                self.words[key].add("vector")
            elif not self._declare(key, sort_in(collection)):
                self.words[key].add("member")
                self.sets[key] = first.stem if first else ""
        if first and not is_listed:
            self._note(collection[:1], "set")

    def _value(self, found: Expression, role: str) -> None:
        if has_sign(found, SET_OPERATIONS):
            self._note([p for part in cut(found, SET_OPERATIONS) for p in part[:1]], "set")
            role = ""
        summands = cut(found, ADDITIONS)
        if len(summands) > 1:
            self.alike.append([found])
        is_arithmetic = bool(role) or len(found) > 1
        for summand in summands:
            self._product(summand, role, is_arithmetic)

    def _product(self, found: Expression, role: str, is_arithmetic: bool) -> None:
        if any(p.upper and is_turned(p) for p in found):
            role = "" if self._rows(found) else role
        names: list[str] = []
        outer, before, skipped = self._integrals, None, None
        is_dotted = has_sign(found, [r"\cdot"])
        for position, piece in enumerate(found):
            own = role if before is None else self._role_after(before, piece, role)
            if piece is skipped:
                pass
            elif mean_word(piece):
                self.has_means = True
                self._formula(pieces(piece.below), "")
            elif self._integrals and is_differential(found, position):
                skipped = found[position + 1]
                variables = skipped.bracket.inner if skipped.bracket else [skipped]
                is_measure = not skipped.bracket and skipped.stem in ("mu", "nu", "P")
                self._bind([] if is_measure else [p for p in variables if not p.bracket])
            elif piece.kind == "name":
                is_operand = bool(before and before.head.text in (r"\nabla", r"\partial"))
                # Either side of a dot may be a vector, and what is integrated may be a function.
                own = "" if is_operand or (is_dotted and own == "real") else own
                self._name(piece, own, is_arithmetic and not is_operand and not self._integrals)
                names += [head_key(piece)] * (not piece.bracket)
                skipped = piece.bracket if self.applies(piece) else None
                if skipped:
                    self._call(piece, skipped)
            elif piece.kind != "sign":
                self._other(piece, "" if is_dotted and own == "real" else own, before)
            if piece.upper and piece.head.text not in BIG_OPERATORS and not is_transposed(piece):
                is_power = texts(piece.above) != ["T"] and not (piece.stem and has_label(piece))
                self._value(pieces(piece.above), _scalar(own) if is_power else "")
            before = piece
        self._integrals = outer
        if before and before.stem and is_arithmetic and not outer:
            self.alone.add(head_key(before))
        self._inverses(found)
        self._commuted(found)
        if len(names) > 1:
            self.products.append(names)

    def _inverses(self, found: Expression) -> None:
        """Numbers are divided, so the capitals of A^{-1} B A and (AB)^{-1} are matrices."""
        for piece in found:
            if piece.upper and texts(piece.above) == ["-", "1"] and not piece.bracket:
                factors = [*found, *(piece.inner if not has_sign(piece.inner, ADDITIONS) else ())]
                capitals = [p for p in factors if is_capital(p.stem) and not p.bracket]
                is_own = piece in capitals or any(p in capitals for p in piece.inner)
                self._note(capitals if is_own and capitals[1:] else [], "inverted")

    def _commuted(self, found: Expression) -> None:
        r"""Nobody writes both AB and BA of numbers, nor U U^* or a^\dagger."""
        for first, second in pairwise(found):
            if first.stem and second.stem and not first.bracket and not second.bracket:
                keys = head_key(first), head_key(second)
                are_large = all(is_capital(key) or "hat" in key for key in keys)
                is_adjoint = keys[0] == keys[1] and first.is_starred != second.is_starred
                is_turned = keys[0] != keys[1] and keys[::-1] in self._pairs
                self._pairs.add(keys)
                self._note([first, second] * (are_large and (is_adjoint or is_turned)), "inverted")
        self._note([p for p in found if p.upper and texts(p.above) == [r"\dagger"]], "inverted")

    def _role_after(self, before: Piece, piece: Piece, role: str) -> str:
        text, operands = before.head.text, [piece] if piece.kind == "name" else piece.inner
        if text == "/":
            return _scalar(role)
        if mean_word(before):
            exponents = (p.stem for base in operands for p in pieces(base.above))
            is_alone = len(operands) == 1 and {"X", "Y", "Z"}.isdisjoint(exponents)
            self._note(operands if is_alone else [], "random")
            if mean_word(before) == "Prob":
                parts = cut(cut(operands, ("|", r"\mid"))[0], (",", *SET_OPERATIONS))
                self.events.update(
                    p[0].stem for p in parts if len(p) == 1 and is_capital(p[0].stem)
                )
            return role if mean_word(before) != "Prob" else ""
        if len(text) < 3:
            return role
        if OF_MATRICES.fullmatch(text):
            self._note([p for p in operands if is_capital(p.stem)], "matrix")
        elif _OF_COMPLEX.fullmatch(text):
            is_product = any(p.stem.endswith("bar") for p in operands) and len(operands) == 2
            self._note(operands if len(operands) == 1 or is_product else [], "complex")
            plain = [pieces(p.head.args[0]) for p in operands if p.stem.endswith("bar")]
            self._note([p for names in plain for p in names], "complex")
        elif function_word(text) and text not in BIG_OPERATORS:
            return _scalar(role)
        elif text == r"\nabla" and piece.bracket and len(piece.bracket.inner) == 1:
            self.vectorial.append(piece.bracket.inner)
            is_used = piece.bracket.bracket or texts(piece.bracket.above) == ["-", "1"]
            self.has_rows |= texts(before.above) == ["2"] and bool(is_used)  # so it is a Hessian
        elif before.kind == "other" and text not in BIG_OPERATORS and not before.head.args:
            return role if text == r"\dots" else ""
        elif before.kind == "name" and len(before.stem) > 1 and text[-1] == "}":
            return ""
        return "" if OF_MATRICES.fullmatch(text) or _OF_COMPLEX.fullmatch(text) else role

    def _rows(self, found: Expression) -> bool:
        r"""Takes the evidence of x^\top A y, and says whether there was a transpose."""
        factors = [p for p in found if p.kind in ("name", "group")]
        calls = {id(p.bracket): p for p in found if self._calls(p)}
        gradients = {id(p) for sign, p in pairwise(found) if sign.head.text == r"\nabla"}
        factors = [p for p in factors if not (p.bracket and id(p.bracket) in calls)]
        is_found = False
        for position, piece in enumerate(factors):
            rest = factors[position + 1 :]
            is_sure = is_transposed(piece)
            if not is_sure and (
                texts(piece.above) != ["T"] or not self._may_be_row(piece, factors)
            ):
                continue
            is_found = self.has_rows = True
            call = calls.get(id(piece))
            inside = [call] if call else [p for p in (piece, *piece.inner) if p.kind == "name"]
            if id(call or piece) not in gradients:
                if inside and all(is_capital(p.stem) for p in inside):
                    self._note(inside, "matrix")
                    continue
                self.vectorial.append([call, piece] if call else [piece])
            self.inner_products.append((r"\langle", ""))
            while rest and is_capital(rest[0].stem):
                self._note([rest.pop(0)], "matrix")
            if rest and id(rest[0]) not in calls and id(rest[0]) not in gradients:
                self.vectorial.append(rest[:1])
        return is_found

    def _calls(self, piece: Piece) -> bool:
        return piece.kind == "name" and bool(piece.bracket) and is_call(piece)

    def _may_be_row(self, piece: Piece, factors: Expression) -> bool:
        """Whether ^T is a transpose, as in x^T y, and no power, as in (1 - a)^T d or q^T."""
        if piece.kind == "group":
            if not piece.inner or any(p.kind == "number" for p in cut(piece.inner, ADDITIONS)[0]):
                return False
        elif piece.stem in RATIOS:
            held = (p.inner for p in every_piece(self.pieces) if p.kind == "norm")
            return any(name.stem == piece.stem for inner in held for name in inner[-1:])
        return piece.stem != "e" and (len(factors) > 1 or is_capital(piece.stem))

    def _name(self, name: Piece, role: str, is_arithmetic: bool) -> None:
        words = self.words[head_key(name)]
        if name.lower:
            self._subscript(name)
        above = texts(name.above)
        if is_exponential(name):
            self.has_exponential = True
            exponent = [p for p in every_piece(pieces(name.above)) if p.stem]
            if all(p.is_bare and p.stem in ("A", "B", "s", "t") for p in exponent):
                self._exponents += [p for p in exponent if is_capital(p.stem)]
        if above and above[0] != "(" and has_label(name) and name.stem not in RATIOS:
            words.add("iterate")
        if name.upper and name.bracket and is_call(name):
            self._note(pieces(name.above), "index")
        if not name.upper or "".join(above).isdigit():
            words.add("unraised")
        if name.bracket:
            inner = name.bracket.inner
            if is_call(name):
                words.add("applied")
            elif any(p.stem == name.stem and not p.bracket and not p.lower for p in inner):
                words.add("factor")
            if role and self.applies(name):
                self.words[name.stem + "()"].update(role.split())
            return
        words.add("plain")
        words.update(role.split())
        if is_arithmetic and (role != "real" or name.stem not in USUALLY_FUNCTIONS):
            words.add("bare")
        if above and above[0] in "23456789" and not is_capital(name.stem) and not self._integrals:
            words.add("scalar")

    def _subscript(self, name: Piece) -> None:
        below = pieces(name.below)
        if has_sign(below, ADDITIONS) or any(p.kind == "number" for p in below[:-1]):
            self.words[head_key(name)].add("shifted")
            self._note([p for p in below if p.stem in (*COUNTERS, "t", "T", "K", "M")], "whole")
        if has_sign(below, "/") or r"\frac" in texts(name.below):
            self.words[head_key(name)].add("divided")
        self.subscripts[name.stem].update(p.stem for p in every_piece(below) if p.stem)
        for piece in below:
            if piece.kind == "name":
                self.words[head_key(piece)].add("index")
        self._formula(below, "")

    def _call(self, name: Piece, bracket: Piece) -> None:
        self.arguments[head_key(name)] = bracket.inner
        self._formula(bracket.inner, "")
        if bracket.upper:
            self._value(pieces(bracket.above), "scalar")

    def _other(self, piece: Piece, role: str, before: Piece | None) -> None:
        text = piece.head.text
        if piece.kind == "norm":
            self.norms.append(mark := flat_text(piece.below))
            self.squared_norms += texts(piece.above) == ["2"]
            self.vectorial.append(piece.inner)
            if mark in ("*", r"\ast ", r"\star "):
                self._note(piece.inner, "dual")
            # What stands alone under a norm may be a function.
            self._integrals, outer = 1, self._integrals
            self._formula(piece.inner, "")
            self._integrals = outer
        elif piece.kind == "group" and (parts := inner_product_parts(piece, before)):
            self.inner_products.append((text, flat_text(piece.below)))
            self.vectorial += parts
            self._note(piece.inner, "inner")
            self._formula(piece.inner, "")
        elif text == r"\{" and (member := builder_parts(piece)):
            self._bind(member[0][:1])
            self._formula(piece.inner, "")
        elif piece.kind == "group":
            self._dotted(piece.inner)
            is_listed = has_sign(piece.inner, SEPARATORS)
            is_argument = before and before.bracket is piece and before.kind == "name"
            self._formula(piece.inner, "" if is_listed or is_argument else role)
        elif piece.kind == "bars":
            self.vectorial += [piece.inner] * bool(piece.lower)
            self._formula(piece.inner, "")
        elif text in BIG_OPERATORS:
            self._operator(piece)
        elif text == r"\dots":
            self.has_dots = True
        else:
            if piece.lower:
                self._formula(pieces(piece.below), "")
            roles = {r"\frac": (role, _scalar(role)), r"\sqrt": (_scalar(role),), "{": (role,)}.get(
                text, ()
            )
            for number, argument in enumerate(piece.head.args if text != r"\cdot" else ()):
                self._formula(pieces(argument), roles[number] if number < len(roles) else "")

    def _dotted(self, found: Expression) -> None:
        r"""Nobody brackets (b \cdot b) of a number. Then (b \cdot c) is a dot product too."""
        if len(found) == 3 and found[0].stem and found[2].stem and found[1].head.text == r"\cdot":
            self._dots += [found[:1], found[2:]]
            is_same = flat_text(found[0].tokens) == flat_text(found[2].tokens)
            self._has_own_dot |= is_same and not found[0].upper

    def _operator(self, sign: Piece) -> None:
        text, below = sign.head.text, pieces(sign.below)
        if text in INTEGRALS:
            if sign.upper:
                self._value([*below], "real")
                self._value(pieces(sign.above), "real")
            elif len(below) <= 2:
                self._note(below[:1], "set")
            self._integrals += 1
            self.has_integrals = True
            return
        names = bound_names(sign.below)
        self._bind(names)
        self._note([p for p in below if p.stem == "i"], "index")
        if sign.upper:
            ends = [*cut(below, "=")[-1], *pieces(sign.above)]
            self._note(names, "real", "whole")
            self._value(pieces(sign.above), "real")
            if not any(p.upper or p.kind not in ("name", "number", "sign") for p in ends):
                self._note([] if has_sign(ends, "/") else ends, "whole")
        elif text != r"\lim" and not has_sign(below, ORDERS):
            self._note([p for p in names if p.stem not in COUNTERS], "ranges")
        self._formula(below, "")


def _scalar(role: str) -> str:
    """The role of an exponent or a denominator, in an expression that has this role."""
    return "real scalar" if "real" in role else "scalar"
