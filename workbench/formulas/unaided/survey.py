"""The sort of each symbol of a step: the space of its vectors, and which norm is that space's."""

from __future__ import annotations

import re
from collections import Counter
from functools import cached_property
from itertools import pairwise

from workbench.formulas.appearances import (
    stem_and_form,
)
from workbench.formulas.pieces import (
    Piece,
    cut,
    every_piece,
    flat_text,
    joined,
)
from workbench.formulas.unaided.evidence import usage_of
from workbench.formulas.unaided.kinds import Kinds, is_bold
from workbench.formulas.unaided.sizes import with_fitting_sizes
from workbench.kernel.sorts import BANACH, COMPLEX, HILBERT, REAL, Sort, Symbol

_SIZES = re.compile(r"R\^(?:(\w+)|\((\w+), (\w+)\))\)?$")

_HILBERTIAN = re.compile(r"2|(L|\\ell )[_^]\{2\}(\(.*\))?|H\^\{[^{}]*\}(\(.*\))?")

_NO_NORM = re.compile(r"0|.*(,\\infty |0\.|1/|\\frac\{1\}).*|\\ell [_^]\{0\}")


_OF_A_NORM = r"\bnorm(ed)?\b|Banach|\\cdot *\\\| *:?="
_OTHER_SPACES = frozenset({"L", "C", "W", "ell"})
_USUALLY_LISTS = frozenset({"x", "y", "z", "w", "theta", "beta"})
_USUALLY_MATRICES = frozenset({"A", "B", "M", "Sigma"})


def _holds(text: str, pattern: str) -> bool:
    return bool(re.search(pattern, text, re.IGNORECASE))


class Survey(Kinds):
    def domain(self, stem: str) -> Sort:
        """That of a function of one argument."""
        if (arguments := self.arguments(stem)) is not None:
            return self.space if self.holds_vector(arguments) else REAL
        return self.space if self.is_called(stem, r"R\^.*->|(Hilbert|Banach) ->") else REAL

    @cached_property
    def _arrays(self) -> dict[str, tuple[int | str, ...]]:
        """The step's vectors and matrices, or if it has none its facts', with their known sizes."""
        keys = [key for key in self.forms() if self.kind(key) in ("vector", "matrix")]
        symbols = {stem_and_form(key)[0] for key in self.own.words}
        found = {}
        for key in [key for key in keys if stem_and_form(key)[0] in symbols] or keys:
            match = _SIZES.search(self.declared(key))
            sizes = [*filter(None, match.groups())] if match else []
            is_fit = len(sizes) == 1 + (self.kind(key) == "matrix") and "0" not in sizes
            is_fit = is_fit and not any(self.says(size, "bound") for size in sizes)
            found[key] = tuple(int(n) if n.isdigit() else n for n in sizes) if is_fit else ()
        if all(len({*sizes}) < 2 for sizes in found.values()):
            return found
        found = {key: () for key in keys if self.kind(key) == "vector"} | found
        vectors = {key for key in found if self.kind(key) == "vector"}
        formulas = (usage.pieces for usage in self.usages)
        fitted = with_fitting_sizes(found, vectors, self.key, formulas)
        return {k: sizes for k, sizes in fitted.items() if sizes or stem_and_form(k)[0] in symbols}

    @cached_property
    def has_matrices(self) -> bool:
        return any(self.kind(key) == "matrix" for key in self._arrays)

    @cached_property
    def has_rows(self) -> bool:
        return any(usage.has_rows for usage in self.usages)

    @cached_property
    def is_complex_space(self) -> bool:
        stems = [stem_and_form(key)[0] for key in self._arrays]
        if self._is_said(r"\bcomplex\b"):
            return True
        return any(self.declared(key).startswith("C^") for key in self._arrays) or any(
            self.is_called(stem, "complex") for stem in stems
        )

    @cached_property
    def has_own_sizes(self) -> bool:
        return bool(self._arrays) and all(self._arrays.values())

    def is_norm(self, mark: str) -> bool:
        """Whether the subscript names no quasi-norm, such as that of an exponent below 1."""
        if mark == "0":  # It counts the entries of a list, and is the L^2 norm of a function.
            return self.own.has_integrals or self._has_pairs
        exponent = re.search(r"(?:^|\^\{)([pqr])\b", mark)
        small = exponent and re.compile(rf"{exponent[1]}(<|\\le )1\b|{exponent[1]}\\in \(0,1")
        facts = (flat_text(fact.tokens) for fact in self.context.facts)
        return not _NO_NORM.fullmatch(mark) and not (small and any(map(small.search, facts)))

    @cached_property
    def _has_pairs(self) -> bool:
        """As in the (f, v) of finite elements."""
        found = self.own.pieces
        called = {id(p.bracket) for p in found if p.stem}
        groups = (p for p in found if p.head.text == "(" and id(p) not in called)
        return any(len(cut(group.inner, ",")) == 2 for group in groups)

    @cached_property
    def has_entries(self) -> bool:
        """Whether its norms are evidently those of lists of numbers."""
        stems = [stem_and_form(key)[0] for key in self._arrays]
        is_listed = any(self.is_called(stem, "vector") or is_bold(stem) for stem in stems)
        is_usual = {*stems} <= _USUALLY_LISTS and not self._suggests_another_norm
        is_listed = is_listed or self.own.has_rows or (bool(stems) and is_usual)
        is_listed = is_listed and not any(self.is_function(stem) for stem in stems)
        marks = {*self.own.norms} & {"1", "2", r"\infty "}
        return self.has_own_sizes or (is_listed and len(marks) > 1)

    def declared(self, key: str) -> str:
        if sort := super().declared(key):
            return sort
        if self.oblong and key == self.oblong:
            return "R^(rows, columns)"
        is_listed = key in self._summed_entries and self.kind(key + "_") == "number"
        if is_listed and self.kind(key) == "vector" and not self.is_function(key):
            return f"R^{self._summed_entries[key]}"
        return ""

    @cached_property
    def _summed_entries(self) -> dict[str, str]:
        """The d for each x with an x_i in the step, if its sums all run from 1 to that d."""
        sums = [piece for piece in every_piece(self.own.pieces) if piece.head.text == r"\sum"]
        ranges = {flat_text(sign.below[1:]) + flat_text(sign.above) for sign in sums}
        if ranges not in ({"=1d"}, {"=1n"}):
            return {}
        indices = {sign.below[0].text for sign in sums}
        size, subscripts = ranges.pop()[-1], self.own.subscripts
        stems = (x for x, own in subscripts.items() if own and own <= indices & {"i", "j"})
        return {stem: size for stem in stems if not self.says(stem + "_", "shifted")}

    @cached_property
    def norm(self) -> str:
        """The subscript of the norm that keeps its laws. Any other norm is an opaque term."""
        for usage in self.usages:
            marks = [m for m in usage.norms if self.is_norm(m)]
            if marks:
                duals = {m + end for m in marks for end in ("'", "^{*}", "^*")}
                return Counter(m for m in marks if m not in duals).most_common(1)[0][0]
        return ""

    @cached_property
    def _inner_product(self) -> tuple[str, str | None]:
        for usage in self.usages:
            if usage.inner_products:
                return Counter(usage.inner_products).most_common(1)[0][0]
        return "", None

    @property
    def inner_bracket(self) -> str:
        return self._inner_product[0]

    @property
    def inner_product(self) -> str | None:
        """The subscript of the inner product that keeps its laws, if there is one."""
        return self._inner_product[1]

    @cached_property
    def space(self) -> Sort:
        """Spaces of different sizes lie in a common one, so one serves for those not declared."""
        sizes = {size for sizes in self._arrays.values() for size in sizes}
        if self.has_matrices or self.has_rows or self.has_entries:
            return Sort("euclidean", sizes.pop() if len(sizes) == 1 else "dim")
        if len(sizes) == 1 and self.is_euclidean(self.norm):
            return Sort("euclidean", sizes.pop())
        if self.own.inner_products or not self.own.norms or self.is_euclidean(self.norm):
            return HILBERT
        return BANACH

    def _is_said(self, pattern: str, unless: str = "$^") -> bool:
        """In words that were not read."""
        said = (unread.text for unread in self.context.unread)
        return any(_holds(text, pattern) and not _holds(text, unless) for text in said)

    @property
    def _looks_euclidean(self) -> bool:
        """By two squared norms, one beside matrices or smoothness, or the norm of a gradient."""
        said = (token.text for fact in self.context.facts for token in fact.tokens[-1:])
        if self.own.squared_norms and any(text.endswith("-smooth}") for text in said):
            return True
        has_gradient = any(p.head.text == r"\nabla" for p in self.own.pieces)
        nearest = next((usage for usage in self.usages if usage.norms), self.own)
        if nearest.squared_norms and (self.has_matrices or has_gradient):
            return True
        norms = (p for p in every_piece(self.own.pieces) if p.kind == "norm" and not p.lower)
        runs = (pairwise(norm.inner) for norm in norms)
        return self.own.squared_norms > 1 or any(
            sign.head.text == r"\nabla" and name.bracket and self.holds_vector(name.bracket.inner)
            for run in runs
            for sign, name in run
        )

    def is_euclidean(self, mark: str) -> bool:
        """Whether the norm with this subscript is that of the inner product."""
        keys, inner = self._arrays, self.inner_product
        if mark in ("0", "") and self._has_pairs and inner is None and self.norm == mark:
            return not self._is_said(_OF_A_NORM, unless="Euclid|Hilbert")
        if mark and inner != mark:
            is_usual = mark == "2" and not inner and not self._may_be_operator_norm(mark)
            is_only = mark == self.norm and not self.own.inner_products and "" not in self.own.norms
            is_only = is_only and not self._may_be_operator_norm(mark)
            return bool(_HILBERTIAN.fullmatch(mark)) and (is_only or is_usual)
        if mark:
            return True
        stems = [stem_and_form(key)[0] for key in keys]
        is_general = any(self.is_seen(key, "dual") for key in keys) or any(
            self.is_called(stem, "Banach|normed") for stem in stems
        )
        is_general = is_general or self._is_said(_OF_A_NORM, unless="Euclid|Hilbert")
        is_general = is_general or self._names_another_norm
        if inner or is_general or (self.norm not in ("", "2") and self.is_euclidean(self.norm)):
            return False
        return (
            inner == ""
            or (self._looks_euclidean and not self._suggests_another_norm)
            or any(keys.values())
            or any(self.is_near(key, "inner") for key in keys)
            or any(self.is_called(stem, "Hilbert|inner") for stem in stems)
        )

    def is_linear_space(self, stem: str) -> bool:
        is_other = self.is_said_to_be(stem, r"(affine|metric|convex)\b")
        return bool(stem) and self.is_called(stem, "space") and not is_other

    @cached_property
    def ambient(self) -> str:
        """The letter of the space in which every vector lies, if the text shows one."""
        sets = {own for u in self.usages for key, own in u.sets.items() if key in self._arrays}
        name = sets.pop() if len(sets) == 1 else ""
        inclusions = (cut(usage.pieces, (r"\subset", r"\subseteq")) for usage in self.usages)
        is_part = any(rest and flat_text(joined(first)) == name for first, *rest in inclusions)
        if not name or is_part or self.is_said_to_be(name, r"\w*subs(pace|et)"):
            return ""
        is_whole = self.is_said_to_be(name, r"(hilbert|banach|normed|vector|product) space")
        return name if is_whole or {*self.own.norms} == {name} else ""

    def _may_be_operator_norm(self, mark: str) -> bool:
        keys = [key for key in self._arrays if self.kind(key) == "vector"]
        stems = {stem_and_form(key)[0] for key in keys if not self.declared(key)}
        return mark in ("", "2") and self.inner_product is None and bool(stems & _USUALLY_MATRICES)

    @cached_property
    def _suggests_another_norm(self) -> bool:
        """As a member of L^p or C[0, 1] does."""
        for fact in self.context.facts:
            listed, *sets = cut(usage_of(fact.tokens).pieces, [r"\in"])
            space = sets[0][0] if len(sets) == 1 and sets[0] else None
            if space and space.stem in _OTHER_SPACES and (space.upper or space.bracket):
                is_own = any(name.stem in self._arrays for name in listed)
                if is_own and (space.stem == "C" or flat_text(space.above) != "2"):
                    return True
        return self._may_be_operator_norm("")

    @cached_property
    def _names_another_norm(self) -> bool:
        """In words, or by a formula for the plain norm."""
        if self._is_said(r"\\ell ?_\{?(1|p|\\infty)\W* geometry"):
            return True
        return any(
            self._defines_another_norm(usage_of(f.tokens).pieces) for f in self.context.facts
        )

    def _defines_another_norm(self, found: list[Piece]) -> bool:
        left, *right = cut(found, ["=", r"\coloneqq"])
        if len(left) != 1 or left[0].kind != "norm" or left[0].lower or left[0].upper:
            return False
        if len(right) != 1 or not right[0] or not self.holds_vector(left[0].inner):
            return False
        first = right[0][0]
        is_marked = first.kind == "norm" and flat_text(first.below) not in ("", "2")
        return is_marked or first.head.text in (r"\max", r"\sup", r"\sum")

    @cached_property
    def objects(self) -> dict[str, Symbol]:
        """The plain vectors and the like, so that a sign that binds one knows its sort."""
        sorts = {key: self.sort(key) for key in self.words if not stem_and_form(key)[1]}
        return {name: Symbol(name, sort) for name, sort in sorts.items() if sort is not REAL}

    def sort(self, key: str) -> Sort:
        kind = self.kind(key)
        if kind not in ("vector", "matrix"):
            return COMPLEX if kind == "complex" else REAL
        if self.has_own_sizes and (sizes := self._arrays.get(key)):
            return Sort("euclidean" if kind == "vector" else "matrix", *sizes)
        if kind == "vector":
            return self.space
        size = self.space.parameters[0] if self.space.parameters else "dim"
        return Sort("matrix", size, size)
