"""What the text says of the symbols of a step, and how it writes them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property, lru_cache

from workbench.document.step import DISTANCES, PaperStep, Written
from workbench.formulas.appearances import (
    FORMS,
    has_label,
    head_key,
    is_call,
    is_capital,
    multiplies_as_a_row,
    stem_and_form,
)
from workbench.formulas.cursor import letter
from workbench.formulas.mentions import symbols_in
from workbench.formulas.pieces import (
    BIG_OPERATORS,
    ORDERS,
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
from workbench.formulas.scope import Kind
from workbench.formulas.tidy import EVALUATED
from workbench.formulas.unaided.spelling import opened, respelled
from workbench.formulas.unaided.words import calls, made_from, names_a_metric
from workbench.formulas.usage import Usage
from workbench.formulas.vocabulary import COUNTERS
from workbench.tex.tokens import texts

# The first that matches a description's noun gives its kind.
_NOUNS: tuple[tuple[str, Kind], ...] = (
    ("matri", "matrix"),
    ("bilinear|functional", "number"),
    ("operator|linear map", "operator"),
    ("vector(?! space)", "vector"),
    ("complex", "complex"),
    (r"no real|\b(sub)?sets?\b|space|group|event|graph|class|family|interval", "thing"),
    ("number|integer|scalar|constant|variable of its own", "number"),
)

_SORTS: tuple[tuple[str, Kind], ...] = (
    (r"(Random\()?R\^\(.*,", "matrix"),
    (r"(Random\()?([RC]\^|Hilbert|Banach)", "vector"),
    ("C$", "complex"),
    ("FiniteSet", "thing"),
    ("[RZ]$", "number"),
)


_EXPONENTS = frozenset({"p", "q", "r", "s", "alpha", "beta", "theta"})


@lru_cache(maxsize=4_096)
def usage_of(tokens: Written) -> Usage:
    return Usage(respelled(tokens))


def _is_like(name: Piece, other: Piece) -> bool:
    """Whether the two differ at most in their subscripts and arguments."""
    shapes = [(head_name(p), bool(p.lower), bool(p.bracket)) for p in (name, other)]
    return shapes[0] == shapes[1]


def _is_small(stem: str) -> bool:
    return len(stem) == 1 and stem.islower()


def _holds_itself(name: Piece) -> bool:
    """As in p(1 - p) and f_i^r (1 - f_i)."""
    own, inner = flat_text([x for x in name.tokens if x is not name.upper]), name.bracket
    held = inner.inner if inner and (name.is_bare or has_sign(inner.inner, "+-")) else []
    return any(flat_text(p.tokens) == own and not p.bracket for p in held)


def _is_shift(inner: list[Piece]) -> bool:
    """As the t - 1 of N(t - 1) is."""
    return len(inner) == 3 and inner[0].stem in (*COUNTERS, "t", "T") and inner[2].kind == "number"


class Evidence:
    """A key is a symbol in one of its forms, such as `x`, `x_` or `x()`."""

    def __init__(self, step: PaperStep) -> None:
        self.context = context = replace(step.context, facts=tuple(map(opened, step.context.facts)))
        self.own = usage_of(step.tokens)
        self._said_with: dict[str, set[str]] = {}
        written = [step.before, step.after]
        written += [part for fact in context.facts for part in (fact.tokens, *fact.conditions)]
        self.usages = [self.own, *(usage_of(tokens) for tokens in written if tokens)]
        self.words: dict[str, set[str]] = {}  # of the step and its facts together
        self.subscripts: dict[str, set[str]] = {}
        for usage in self.usages:
            for key, words in usage.words.items():
                self.words.setdefault(key, set()).update(words)
            for stem, symbols in usage.subscripts.items():
                self.subscripts.setdefault(stem, set()).update(symbols)
        self.moving = {stem_and_form(key)[0] for key, w in self.words.items() if "bound" in w}
        self.bound = set[str]().union(*(usage.bound for usage in self.usages))

    def says(self, key: str, *words: str) -> bool:
        return key in self.words and not self.words[key].isdisjoint(words)

    def is_seen(self, key: str, *words: str) -> bool:
        """In the step, in its facts or in the formulas around it."""
        return self.says(key, *words) or self.is_near(key, *words)

    def is_near(self, key: str, *words: str) -> bool:
        stem, form = stem_and_form(key)
        uses = self.context.uses.get(stem)
        return bool(uses and any(form + word in uses for word in words))

    def is_called(self, stem: str, pattern: str) -> bool:
        said = self.context.descriptions.get(stem)
        return bool(said and re.search(pattern, f"{said.noun} {said.sort or ''}"))

    def is_said_to_be(self, symbol: str, noun: str) -> bool:
        """In words that were not read, such as "let $T$ be a stopping time"."""
        said = (unread.text for unread in self.context.unread if symbol in unread.symbols)
        return any(calls(symbol, noun, text) for text in said)

    def is_declared_real(self, key: str) -> bool:
        return self.described(key) == "number" and any(u.sorts.get(key) == "R" for u in self.usages)

    def is_linear(self, stem: str) -> bool:
        return self.is_called(stem, r"\b(bi)?linear")

    def has_moving_superscript(self, stem: str) -> bool:
        """As x^k and x^{t+1} have, beside which x^0 is the first iterate."""
        names = (p for usage in self.usages for p in every_piece(usage.pieces) if p.stem == stem)
        return any(symbols_in(name.above) & {"k", "t"} or name.is_starred for name in names)

    def has_a_property(self, stem: str) -> bool:
        """In words, such as that it is convex."""
        said = (fact.tokens for fact in self.context.facts if fact.kind == "hypothesis")
        return any(
            letter(tokens[0]) == stem and r"\text{is" in flat_text(tokens) for tokens in said
        )

    def is_function(self, head: str) -> bool:
        stem = stem_and_form(head)[0]
        return self.is_seen(head, "applied") or self.is_called(stem, "function|R.* ->")

    def application(self, name: Piece) -> bool | None:
        """Whether the bracket after a name holds its arguments. None if it may be a factor."""
        head, inner = head_key(name), name.bracket.inner if name.bracket else None
        if inner is None:
            return False
        if head == "g_" and self.own.says(head, "scalar") and has_sign(inner, "+-"):
            return False  # a gradient in one dimension, whose square stands beside it
        if is_call(name) and not (name.lower and _holds_itself(name)):
            return True
        if head in ("pi", "e", "i", "n") and not self.is_function(head):
            return False
        if multiplies_as_a_row(name) or _holds_itself(name):
            return False
        if is_capital(name.stem) and self.is_called(name.stem, "function"):
            return True
        if self.own.says(head, "applied") != self.own.says(head, "bare", "factor", "matrix"):
            return self.own.says(head, "applied")
        is_square = bool(name.bracket and name.bracket.head.text == "[" and has_sign(inner, "+-"))
        is_raised = "".join(texts(name.above)).isdigit() and not has_label(name)
        if name.upper and not has_label(name) and not _is_shift(inner):
            is_raised = is_raised or self.is_seen(head, "bare", "scalar", "whole")
        if (is_raised or (is_square and name.stem.islower())) and not self.is_function(head):
            return False
        if self.described(name.stem) in ("number", "matrix") and not self.says(head, "applied"):
            return False
        if self.is_called(name.stem, "function|R.* ->"):
            return True
        for says in (self.says, self.is_near):
            is_number = says(head, "bare", "factor", "whole", "matrix")
            if is_number and _is_shift(inner) and (name.upper or not self.is_real(head)):
                return None
            if says(head, "applied") != is_number:
                return not is_number
            if is_number:
                return None
        return None

    def applies(self, name: Piece) -> bool:
        return self.application(name) is not False

    def key(self, name: Piece) -> str:
        return name.stem + "()" if self.applies(name) else head_key(name)

    def described(self, stem: str, form: str = "") -> Kind | None:
        said = self.context.descriptions.get(stem)
        if said and said.noun == "a set" and _is_small(stem) and self.says(stem + form, "bare"):
            return None  # It once listed the points of a set.
        if not said or (form == "__" and re.search("vector|matri", said.noun)):
            return None
        if said.noun == "a matrix function":
            return "matrix"
        domain, _, sort = (said.sort or "").rpartition("-> ")
        if (form == "()") != bool(domain) and not (form == "_" and domain.startswith("Z")):
            if domain or form == "()":
                return "complex" if form == "()" and "complex" in said.noun else None
        by_sort = (kind for pattern, kind in _SORTS if re.match(pattern, sort))
        by_noun = (kind for pattern, kind in _NOUNS if re.search(pattern, said.noun))
        return next(by_sort, None) or (None if domain else next(by_noun, None))

    def forms(self) -> Iterator[str]:
        for key in self.words:
            yield key
            if self.says(key, "applied"):
                yield stem_and_form(key)[0] + "()"

    def is_unit(self, name: Piece) -> bool:
        """Whether it is the imaginary unit."""
        if name.lower or name.primes or name.is_starred:
            return False
        units = self.context.conventions.imaginary_units
        if name.stem not in ("i", "irm", *units) or self.own.says(name.stem, "index", "bound"):
            return False
        if name.stem in units or name.stem == "irm":
            return True
        is_number = self.is_seen("i", "index", "bound", "whole") or self.says("i", "real")
        return not is_number and self.described("i") != "number"

    @cached_property
    def shows_unit(self) -> bool:
        """Whether i is written as in x + iy, e^{i t} or 2 pi i."""
        texts_ = (flat_text(joined(usage.pieces)) for usage in self.usages)
        return any(re.search(r"[-+]i[ytxT]\b|e\^\{-?i|\\pi i", text) for text in texts_)

    def is_real(self, key: str) -> bool:
        """Whether something shows that it is a number, as opposed to nothing showing otherwise."""
        stem, form = stem_and_form(key)
        return self.says(key, "real", "scalar", "whole") or self.described(stem, form) == "number"

    def is_alone(self, key: str) -> bool:
        return any(key in usage.alone for usage in self.usages)

    def has(self, symbol: str) -> bool:
        return any(symbol + form in self.words for form in FORMS)

    def names_a_variable(self, name: str) -> bool:
        is_plain = self.own.says(name, "plain") or self.says(name, "bare", "index")
        return is_plain or name in self.bound

    def is_defined(self, name: Piece) -> bool:
        return any(_is_like(name, head) for head, _ in self.definitions)

    def is_given(self, name: Piece) -> bool:
        """Whether a formula gives it in any of its forms."""
        return any(head.stem == name.stem for head, _ in self.definitions)

    def is_introduced(self, name: Piece) -> bool:
        """Whether the text defines it, or puts it in a set, so that its prime is no derivative."""
        facts = (fact for fact in self.context.facts if fact.kind != "statement")
        for fact in facts:
            first, *rest = usage_of(fact.tokens).pieces or [name]
            is_set = bool(rest) and rest[0].head.text in (r"\in", ":")
            if _is_like(name, first) and is_set:
                return True
        return self.says(head_key(name), "member")

    def arguments(self, head: str) -> list[Piece] | None:
        found = (
            u.arguments[k] for u in self.usages for k in (head, head + "_") if k in u.arguments
        )
        return next(found, None)

    @cached_property
    def definitions(self) -> list[tuple[Piece, list[Piece]]]:
        """Each name that stands alone on the left of an equation among the facts, and its value."""
        found = []
        for fact in self.context.facts:
            left, *others = cut(usage_of(fact.tokens).pieces, "=")
            if others and left and left[0].stem and len(left) == 1 + bool(left[0].bracket):
                if not has_sign(others[0], ","):
                    found.append((left[0], others[0]))
        return found

    @cached_property
    def hidden(self) -> dict[str, set[str]]:
        """For a key, the symbols that its definition holds and that its name does not show."""
        found: dict[str, set[str]] = {}
        for name, value in self.definitions:
            shown = symbols_in([*name.tokens, *(name.bracket.tokens if name.bracket else ())])
            tokens = tuple(joined(value))
            bound = {key for key, words in usage_of(tokens).words.items() if "bound" in words}
            if any(p.lower and p.upper and p.head.text == "[" for p in value) or EVALUATED in texts(
                tokens
            ):
                bound |= self.bound  # as the x of [F(x)]_a^b is
            found.setdefault(self.key(name), set()).update(symbols_in(tokens) - shown - bound)
        for _ in found:
            grown = {
                key: symbols.union(*(found.get(s + form, ()) for s in symbols for form in FORMS))
                for key, symbols in found.items()
            }
            if grown == found:
                break
            found = grown
        return found

    def said_with(self, symbol: str) -> set[str]:
        """The letters from which unread words make it, as in "let $r$ be the rank of $A_i$"."""
        if symbol not in self._said_with:
            said = (unread.text for unread in self.context.unread if symbol in unread.symbols)
            self._said_with[symbol] = {x for text in said for x in made_from(symbol, text)}
        return self._said_with[symbol]

    def is_distance(self, stem: str) -> bool:
        said = (unread.text for unread in self.context.unread if stem in unread.symbols)
        # If the text has said what it is, to cite the triangle inequality may be the very error.
        is_named = self.context.wording.names_triangle_inequality and (
            stem in DISTANCES - self.context.conventions.own_distances
        )
        return stem == "dist" or is_named or any(names_a_metric(stem, text) for text in said)

    def is_event(self, stem: str) -> bool:
        return self.is_called(stem, "event") or any(stem in usage.events for usage in self.usages)

    def is_generic(self, symbol: str) -> bool:
        """Whether it is a constant that may differ from line to line."""
        is_other = self.says(symbol, "set", "bound", "member", "matrix", "vector")
        is_other = is_other or self.described(symbol) not in (None, "number")
        return symbol in self.context.conventions.generic_constants and not is_other

    @cached_property
    def pieces(self) -> list[Piece]:
        """Those with a subscript or a bracket, in the step and its facts."""
        every = (piece for usage in self.usages for piece in every_piece(usage.pieces))
        return [piece for piece in every if piece.lower or piece.bracket]

    @cached_property
    def radii(self) -> set[str]:
        r"""Names such as the B_w of \sup_{\|w\| \le B_w}, whose subscript is a mere label."""
        bounds = (cut(pieces(p.below), ORDERS) for p in self.pieces if p.head.text in BIG_OPERATORS)
        pairs = (sides for sides in bounds if [*map(len, sides)] == [1, 1])
        return {
            natural_name(radius)
            for (size,), (radius,) in pairs
            if size.kind == "norm" and radius.stem and texts(radius.below) == texts(size.inside)
        }

    @cached_property
    def ends(self) -> set[str]:
        """The symbols that are fixed under a sign: those of its range, and the p of |u|^p."""
        found: set[str] = set()
        for piece in every_piece(self.own.pieces):
            if piece.head.text in BIG_OPERATORS:
                found |= symbols_in(piece.tokens[1:])
            elif piece.kind in ("bars", "norm") or (piece.stem and piece.stem != "e"):
                scripts = [*piece.above, *(piece.below if piece.kind == "norm" else ())]
                found |= symbols_in(scripts) & _EXPONENTS
        return found

    def declared(self, key: str) -> str:
        """Its sort in the notation, if the text gives one."""
        for usage in self.usages:
            if usage.sorts.get(key, "R") != "R":
                return usage.sorts[key]
        said = self.context.descriptions.get(stem_and_form(key)[0])
        return (said.sort or "").rpartition("-> ")[2] if said else ""
