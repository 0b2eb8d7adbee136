"""The kind of each symbol of a step, from what the text calls it and from how it is written.

The step's own evidence comes first, then that of its facts from the nearest on, and then that of
the formulas around it. A symbol of which nothing is known is a real number.
"""

from __future__ import annotations

import re
from functools import cached_property
from itertools import pairwise

from workbench.document.step import PaperStep
from workbench.formulas.appearances import (
    USUALLY_FUNCTIONS,
    has_label,
    head_key,
    is_capital,
    is_turned,
    stem_and_form,
)
from workbench.formulas.pieces import (
    BIG_OPERATORS,
    ORDERS,
    Piece,
    cut,
    every_piece,
    has_sign,
)
from workbench.formulas.scope import Kind
from workbench.formulas.unaided.evidence import Evidence, usage_of
from workbench.formulas.unaided.fitting import refitted
from workbench.formulas.unaided.shapes import Shapes
from workbench.formulas.usage import RATIOS
from workbench.formulas.vectorial import Vectors
from workbench.formulas.vocabulary import COUNTERS
from workbench.tex.tokens import texts

_MOST_FITTED = 12  # facts


def is_bold(key: str) -> bool:
    return bool(re.search("bf|vec", key[1:])) and not is_capital(key)


class Kinds(Evidence):
    def __init__(
        self, step: PaperStep, *, is_wary: bool = False, rival: str = "", oblong: str = ""
    ) -> None:
        """A wary one takes nothing for a vector or a complex number on other formulas' word.

        `oblong` is the stem of a matrix that gets two sizes of its own.
        """
        self.is_wary, self.rival, self.oblong = is_wary, rival, oblong
        super().__init__(step)
        self._linear: list[list[Piece]] = []  # the arguments of linear maps
        self._kinds: dict[str, Kind] = {}
        self._vectors = self._find_vectors()
        self.narrowed: list[str] = []  # taken for numbers against the evidence
        self._fit()
        # A general statement about anything else is used at the step's terms, by `instances`.
        general = frozenset[str]().union(*(fact.general for fact in self.context.facts))
        self.moving.update(symbol for symbol in general if self._is_value(symbol))

    def _fit(self) -> None:
        """The step first, and then each fact in what the formulas before it leave open."""
        settled: set[str] = set()
        for usage in self.usages[: 1 + _MOST_FITTED]:
            shapes = Shapes(usage, self.applies)
            for key, kind in refitted(self, shapes, settled).items():
                self.narrowed += [key] * (kind == "number" and usage is self.own)
                self._kinds[key] = kind
                (self._vectors.keys.add if kind == "vector" else self._vectors.keys.discard)(key)
            settled.update(shapes.keys, usage.words)

    def reluctance(self, key: str) -> int | None:
        (stem, form), kind = stem_and_form(key), self.kind(key)
        if kind == "complex" or self.own.says(key, "whole") or self.is_declared_real(key):
            return None
        if kind == "number":
            is_counter = self.own.says(key, "index") and stem in (*COUNTERS, "t")
            if is_counter or (key == "pi" and not self.says(key, "bare")):
                return None
            is_shown = self.own.says(key, "scalar") or self.described(stem, form) == "number"
            return 3 if is_shown else 2 if self.is_seen(key, "real", "scalar") else 1
        if self.own.says(key, "set", "vector") or (is_bold(key) and not form):
            return None
        is_told = self.says(key, "vector") or self.described(stem, form) or is_bold(key)
        if kind == "vector" and not is_told and not self._shows_arrays:
            return -1
        return 4 if self.says(key, "matrix", "inverted", "vector") else 2

    @cached_property
    def _shows_arrays(self) -> bool:
        has_gradient = any(p.head.text == r"\nabla" for p in every_piece(self.own.pieces))
        keys = (key for key in self.own.words if is_bold(key) or self.kind(key) == "matrix")
        return bool(self.own.vectorial or self.own.has_rows or has_gradient or any(keys))

    def _is_value(self, symbol: str) -> bool:
        kind = self.kind(symbol)
        is_evident = not is_capital(symbol) or kind != "number" or self.is_real(symbol)
        is_point = kind == "thing" and symbol[0].islower()
        return is_point or (kind not in ("thing", "operator") and is_evident)

    def _find_vectors(self) -> Vectors:
        def is_number(key: str) -> bool:
            if self.is_declared_real(key):  # Its \|x\| is the distance to the nearest integer.
                return True
            if key in alone.keys:  # An x \ge 0 may be said of its entries, or of its values.
                return self.own.says(key, "scalar", "whole")
            if self.own.says(key, "real", "scalar", "whole"):
                return True
            stem, form = stem_and_form(key)
            is_said = self.described(stem, form) in ("number", "complex")
            return is_said or self.says(key, "real", "scalar", "whole")

        for usage in self.usages:
            for head, arguments in usage.arguments.items():
                self._linear += cut(arguments, ",") if self.is_linear(head.rstrip("_")) else []
        alone = Vectors(lambda key: False, self.applies)
        for expression in self.own.vectorial:
            for summand in cut(expression, "+-"):
                is_call = len(summand) == 2 and summand[0].stem and self.applies(summand[0])
                alone.mark(summand if len(summand) == 1 or is_call else [])
        vectors = Vectors(is_number, self.applies, lambda key: self.is_near(key, "real", "scalar"))
        if self.is_wary:
            vectors.keys.update(key for key in self.forms() if is_bold(key) and not is_number(key))
            vectors.spread(self.own.vectorial, self.own.alike)
            return vectors
        vectors.keys.update(
            key for key in self.forms() if self._is_given_as_vector(key) and not is_number(key)
        )
        for names in (names for usage in self.usages for names in usage.products):
            for first, second in pairwise(names):
                is_matrix = self.says(first, "matrix") or self.described(first) == "matrix"
                if (
                    is_matrix
                    and is_capital(first)
                    and second[0].islower()
                    and not is_number(second)
                ):
                    vectors.keys.update([second] * (second != "t"))
        for argument in self._linear:
            vectors.mark(argument)
        vectors.spread(
            [e for usage in self.usages for e in usage.vectorial],
            [sides for usage in self.usages for sides in usage.alike],
        )
        for head, own in self.own.arguments.items():  # The v of "f* <= f(v) for all v".
            others = (usage.arguments.get(head, []) for usage in self.usages[1:])
            for point in (x for x in others if len(x) == 1 and vectors.holds(own)):
                vectors.mark(point if point[0].stem == "v" and not has_sign(own, ",") else [])
        # Where nothing says otherwise, u and u_h are of one sort.
        for stem, form in map(stem_and_form, sorted(vectors.keys)):
            other = stem + {"": "_", "_": ""}.get(form, form)
            is_apart = self.is_seen(other, "real", "scalar", "whole", "set", "matrix", "index")
            if not is_apart and not (other[-1] == "_" and self._may_be_entry(stem)):
                vectors.keys.add(other)
        return vectors

    def _is_given_as_vector(self, key: str) -> bool:
        stem, form = stem_and_form(key)
        if self.says(key, "vector") or self.described(stem, form) == "vector":
            return form != "_" or not self._may_be_entry(stem) or self.says(key, "vector")
        if is_bold(key):
            return form != "_" or not self._may_be_entry(stem) or "bf" in stem
        return self.is_near(key, "vector") and not self.is_near(key, "real", "scalar", "whole")

    def is_declared_array(self, name: str) -> bool:
        is_said = self.says(name, "vector", "matrix") or self.described(name) in (
            "vector",
            "matrix",
        )
        return is_said and not self.is_declared_real(name)

    def _may_be_entry(self, stem: str) -> bool:
        return self.says(stem, "plain") and self.subscripts.get(stem, set()) <= {"i", "j"}

    def holds_vector(self, expression: list[Piece]) -> bool:
        return self._vectors.holds(expression)

    def kind(self, key: str) -> Kind:
        if key not in self._kinds:
            self._kinds[key] = "number"  # A definition may refer to itself.
            self._kinds[key] = self._kind(key)
        return self._kinds[key]

    def _kind(self, key: str) -> Kind:
        stem, form = stem_and_form(key)
        described, own = self.described(stem, form), self.own
        is_counted = own.says(key, "whole") or (own.says(key, "scalar") and not is_capital(stem))
        if self.is_called(stem, "no real") and self.says(key, "member"):
            is_counted = own.says(key, "whole")
        if described in ("matrix", "operator") and not is_capital(stem):
            is_counted = is_counted or own.says(key, "real")
        if described == "matrix" and self._meets_matrix(key):
            return described
        if described == "matrix" and not is_capital(stem) and key in self._vectors.keys:
            return "vector"
        if described in ("matrix", "operator", "thing") and not is_counted:
            is_entry = form == "_" and own.says(key, "real", "scalar")
            if not is_entry and not (described == "thing" and key in self._vectors.keys):
                return described
        if own.says(key, "matrix") or (
            self.says(key, "matrix", "inverted") and not self.is_real(key)
        ):
            return "matrix"
        if is_capital(stem) and (self._is_made_of_matrices(key) or self._meets_a_dyad(key)):
            return "matrix"
        if key in self._vectors.keys:
            is_matrix = is_capital(stem) and (self.is_near(key, "matrix") or self._acts(key))
            return "matrix" if is_matrix else "vector"
        if self._is_multiplied_member(key, in_a_group=True):
            return "thing"
        if own.says(key, "set") and not own.says(key, "real", "scalar"):
            return "thing"
        if self._is_complex(key, described):
            return "complex"
        if described == "number" or own.says(key, "real", "whole") or is_counted:
            return "number"
        if form == "()" and stem.islower():  # Elsewhere it may give the image of a set.
            return "number"
        if self.says(key, "set"):
            return "thing"
        if self.says(key, "real", "scalar", "whole"):
            return "number"
        if (self.is_near(key, "matrix") and not self.is_called(stem, "random")) or (
            is_capital(stem) and "bf" in stem[1:] and form != "__"
        ):
            return "matrix"
        if self.is_near(key, "real", "scalar", "whole"):
            return "number"
        is_ornate = form != "()" and re.search("cal|frak|scr", stem[1:])
        if self.is_near(key, "set") or is_ornate or self._is_multiplied_member(key):
            return "thing"
        return "number"

    def _is_made_of_matrices(self, key: str) -> bool:
        """As the P of `P = X (X^T X)^{-1} X^T` is."""
        sides = (cut(usage.pieces, "=") for usage in self.usages[1:])
        values = (s[1] for s in sides if len(s) == 2 and [*map(head_key, s[0])] == [key])
        return any(
            value[0].stem
            and self.kind(head_key(value[0])) == "matrix"
            and not value[0].lower
            and all(p.stem or p.head.text in ("(", "+", "-") for p in value)
            and not any(p.stem and self.holds_vector([p]) for p in every_piece(value))
            for value in filter(None, values)
        )

    def _meets_a_dyad(self, key: str) -> bool:
        r"""As both capitals of `A = B + \vec{u} \vec{v}^\top` do."""
        for usage in self.usages:
            parts = cut(usage.pieces, "=+-")
            if any([*map(head_key, part)] == [key] and not part[0].upper for part in parts):
                vectors = ([p for p in part if p.stem and is_bold(p.stem)] for part in parts)
                if any([*map(is_turned, own)] == [False, True] for own in vectors):
                    return True
        return False

    def _meets_matrix(self, key: str) -> bool:
        """Whether it is multiplied by another small letter that the text calls a matrix."""
        peers = (name for names in self.own.products if key in names for name in names)
        small = {name for name in peers if name.islower() and self.described(name) == "matrix"}
        return key in small and len(small) > 1

    def _acts(self, key: str) -> bool:
        """Whether it stands before a vector."""
        pairs = (
            pair for usage in self.usages for names in usage.products for pair in pairwise(names)
        )
        is_dotted = any(has_sign(usage.pieces, [r"\cdot"]) for usage in self.usages[:1])
        return not is_dotted and any(
            first == key and second in self._vectors.keys and not is_capital(second)
            for first, second in pairs
        )

    def _is_multiplied_member(self, key: str, *, in_a_group: bool = False) -> bool:
        """The members of an unknown set need not commute."""

        def is_member(other: str) -> bool:
            if in_a_group:  # where powers and inverses show no number
                sets = (usage.sets.get(other, "") for usage in self.usages)
                is_inside = any(name == "G" or self.is_called(name, "group") for name in sets)
                return is_inside and not self.own.says(other, "real", "whole")
            return self.says(other, "member") and not self.is_seen(other, "real", "scalar", "index")

        return is_member(key) and any(
            key in names and sum(map(is_member, names)) > 1
            for usage in self.usages
            for names in usage.products
        )

    def _is_complex(self, key: str, described: Kind | None) -> bool:
        stem, form = stem_and_form(key)
        if self.says(key, "real", "whole") and not self.own.says(key, "complex"):
            return False
        if self.is_wary and not self.own.says(key, "complex") and self._is_ordered:
            return False
        if described == "complex" or self.says(key, "complex"):
            return True
        if described is None and self._is_complex_by_custom(key):
            return True
        if described is None and self.is_near(key, "complex"):
            return not self.is_near(key, "real", "whole")
        values = [value for name, value in self.definitions if self.key(name) == key]
        values += [self.arguments(stem) or []] * (form == "()")
        return any(map(self.holds_complex, values))

    def _is_complex_by_custom(self, key: str) -> bool:
        """As a character is, or a Fourier transform or the s of zeta(s) in a step with moduli."""
        stem, form = stem_and_form(key)
        if self.is_said_to_be(stem, r"character\b|root of unity|fourier (transform|coefficient)"):
            return True
        if not any(piece.kind == "bars" for piece in every_piece(self.own.pieces)):
            return False
        held = {p.stem for p in self.arguments("zeta" if key == "s" else stem) or ()}
        is_transform = form == "()" and stem.endswith("hat") and bool(held & {"xi", "omega"})
        return is_transform or (key == "s" and "s" in held)

    def holds_complex(self, expression: list[Piece]) -> bool:
        for before, piece in zip([None, *expression], expression, strict=False):
            if before and re.search(r"Re|Im|arg", before.head.text):
                continue
            if piece.kind == "name":
                if self.is_unit(piece) or self.kind(self.key(piece)) == "complex":
                    return True
            if piece.kind not in ("bars", "norm") and piece.head.text not in BIG_OPERATORS:
                held = (*(() if piece.stem else piece.head.args), piece.above, piece.inside)
                if any(self.holds_complex(usage_of(tuple(part)).pieces) for part in held if part):
                    return True
        return False

    @cached_property
    def _is_ordered(self) -> bool:
        """Whether the step is an inequality with nothing in it that a complex number would need."""
        every = [*every_piece(self.own.pieces)]
        return has_sign(self.own.pieces, ORDERS) and not any(p.kind == "bars" for p in every)

    def is_whole(self, key: str) -> bool:
        stem = stem_and_form(key)[0]
        if self.says(key, "whole") or self.is_called(stem, "integer|natural| Z$"):
            return True
        return stem in COUNTERS and self.says(key, "index") and self.kind(key) == "number"

    def is_counter(self, key: str) -> bool:
        """Whether it counts in the step itself. A fact may have its own use for the letter."""
        is_index = key in COUNTERS and self.own.says(key, "index") and self.kind(key) == "number"
        return (is_index or self.own.says(key, "whole")) and not self.own.says(key, "bound")

    def is_indexed(self, stem: str) -> bool:
        """Whether its subscripts are read as arguments. Otherwise each makes a name of its own."""
        symbols = self.subscripts.get(stem, set())
        is_shifted = self.says(stem + "_", "shifted") or self.says(stem + "__", "shifted")
        is_listed = symbols and any(usage.has_dots for usage in self.usages)
        return bool(is_listed or is_shifted or symbols & self.moving)

    def is_iterate(self, name: Piece) -> bool:
        """Whether its superscript is an index or a label, and no power."""
        head, above = head_key(name), texts(name.above)
        if has_label(name):
            return True
        if self.kind(self.key(name)) in ("vector", "thing", "operator"):
            return True
        if (
            "".join(above).lstrip("-").isdigit()
            and above != ["1"]
            and not self.says(head, "iterate")
        ):
            return False
        if self.says(head, "iterate") or above == ["1"]:
            return not (self.own.says(head, "bound") and not name.lower)
        if name.lower and above in (["t"], ["t", "+", "1"], ["t", "-", "1"]):
            return name.stem not in RATIOS or not self.is_seen(head, "unraised")
        is_raised_always = name.lower and not self.is_seen(head, "unraised")
        is_label = is_raised_always and above in (["t"], ["i"], ["j"], ["l"], [r"\ell"])
        return bool(is_label) or name.stem in USUALLY_FUNCTIONS

    @property
    def holds_more_than_numbers(self) -> bool:
        keys = (key for key in self.forms() if self.own.words.keys() & {key, key.rstrip("()")})
        return any(self.kind(key) in ("vector", "complex") for key in keys)
