"""Which expectations of a step keep their laws, and which of its symbols are random.

The commonest subscript on E and P names the one law that is read. Any symbol under those may be
random, unless the step also has it outside them, or counts with it. The kernel has no conditional
mean of a vector, so where one is wanted, the condition that all the means share names the law.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property

from workbench.formulas.appearances import (
    bound_names,
    head_key,
    is_capital,
    is_exponential,
    mean_word,
    stem_and_form,
)
from workbench.formulas.mentions import symbols_in
from workbench.formulas.pieces import (
    ADDITIONS,
    COMPARISONS,
    ORDERS,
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
from workbench.formulas.symbols import GREEK
from workbench.formulas.unaided.evidence import usage_of
from workbench.formulas.unaided.survey import Survey
from workbench.formulas.vocabulary import COMPLEMENTS, COUNTERS
from workbench.tex.tokens import texts

# With a bound of its own, such as L > 0, one of these is a constant.
_PARAMETERS = frozenset("ctuCDGKLR").union(filter(str.islower, GREEK))
_RANDOM = (
    r"(stopping|hitting|first|exit) time|number of (times|successes|heads|visits|pulls|draws)"
    r"|estimator|uniform(?= on| over| sign)|\w+ of the sample"
    r"|first (index|round|step|iteration)|random (sub)?(set|sample|class|family|interval)"
    r"|(set|class) (of )?(visited|sampled|(selected|chosen|learned) (from|by|at))"
)
_THRESHOLDS = frozenset({"epsilon", "varepsilon", "delta", "lambda", "t", "u"})
_OF_TRANSFORMS = frozenset({"theta", "lambda", "alpha", "s", "t", "z"})
_DRAWN = re.compile(r"random|drawn|sampl|prior|chosen|\bdepend|\\sim\b|empirical")
_TIME = re.compile(r"([tk]?)([-+]?\d+)?")
_ENDS = ADDITIONS | COMPARISONS | SEPARATORS | {r"\cdot", "/"}


def law_of(sign: Piece) -> str:
    """A bold parameter is often left plain under another sign."""
    return re.sub(r"\\mathbf\{([^{}]*)\}", r"\1", flat_text(sign.tokens[1:]))


def operand_of(rest: Sequence[Piece]) -> list[Piece]:
    r"""What follows E and lies under it: a bracket, or as in \mathbb{E} X Y^2, a product."""
    if rest and rest[0].head.text in ("(", "[", r"\{") and rest[0].kind == "group":
        return [rest[0]]
    operand: list[Piece] = []
    for piece in rest:
        is_next = mean_word(piece) and any(not mean_word(p) and p.stem for p in operand)
        if is_next or (piece.kind == "sign" and piece.head.text in _ENDS):
            break
        operand.append(piece)
    return operand


def given_in(operand: Sequence[Piece]) -> list[Piece]:
    r"""The one name that a mean is given, as in `[g_t \mid F_t]`."""
    _, *given = cut(operand[0].inner, (r"\mid", "|")) if operand else [[]]
    return given[0] if len(given) == 1 == len(given[0]) and given[0][0].stem else []


def _is_later(name: Piece, past: Piece) -> bool:
    """Texts differ on whether F_{t-1} knows x_t, so that is not counted."""
    own, known = (_TIME.fullmatch(flat_text(p.below)) for p in (name, past))
    if not (own and known and own[1] and known[0]):
        return False
    if not known[1]:
        return True
    ahead, behind = int(own[2] or 0), int(known[2] or 0)
    return own[1] == known[1] and ahead - behind > (ahead <= 0)


def _outside_means(found: Sequence[Piece]) -> Iterator[Piece]:
    """The names that lie under no mean."""
    skipped = 0
    for position, piece in enumerate(found):
        if skipped:
            skipped -= 1
        elif mean_word(piece):
            skipped = len(operand_of(found[position + 1 :]))
        else:
            yield from [piece] * bool(piece.stem)
            for part in piece.held:
                yield from _outside_means(part)


class Randomness:
    """`law` is None if every expectation and probability is an opaque term."""

    def __init__(self, survey: Survey) -> None:
        self.survey, self.keys = survey, set[str]()
        self._outside = [*_outside_means(survey.own.pieces)]
        self._means: list[tuple[Piece, list[Piece]]] = []
        self._thresholds: set[str] = set()  # what stands alone on the right in an event
        self.law: str | None = None
        self.given = ""  # the condition that names it, if any
        if survey.own.has_means:
            self._find(survey.own.pieces)
            self._settle()
        self.stems = {stem_and_form(key)[0] for key in self.keys}

    def _find(self, found: Sequence[Piece]) -> None:
        skipped = 0
        for position, piece in enumerate(found):
            if skipped:
                skipped -= 1
            elif mean_word(piece):
                operand = operand_of(found[position + 1 :])
                self._means.append((piece, operand))
                skipped = len(operand)
            else:
                for part in piece.held:
                    self._find(part)

    def _settle(self) -> None:
        survey = self.survey
        bound = {key for key, words in survey.own.words.items() if "bound" in words}
        laws = Counter(law_of(sign) for sign, _ in self._means)
        is_alone = len(self._means) == 1 and mean_word(self._means[0][0]) == "Prob"
        facts = (token.text for fact in survey.context.facts for token in fact.tokens)
        is_general = any(f.general and usage_of(f.tokens).has_means for f in survey.context.facts)
        is_idle = is_alone and not is_general and not any("independent" in text for text in facts)
        is_idle = is_idle and not _is_compound(self._means[0][1])
        if not laws or is_idle:
            return
        self.given = self._shared_condition()
        self.law = "|" + self.given if self.given else laws.most_common(1)[0][0]
        outside = {flat_text(name.tokens[: 1 + bool(name.lower)]) for name in self._outside}
        for sign, operand in self._means:
            if self.law_at(sign, operand) == self.law:
                self._take(sign, operand, outside)
        for key in survey.forms():
            stem = stem_and_form(key)[0]
            if self._is_called_random(stem) or survey.says(key, "random"):
                self.keys.update([key] * (key not in bound))
        self._spread()
        if self.law:
            self._spread_to_increments()

    def law_at(self, sign: Piece, operand: Sequence[Piece]) -> str:
        is_given = self.given and flat_text(joined(given_in(operand))) == self.given
        return law_of(sign) or ("|" + self.given if is_given else "")

    def _shared_condition(self) -> str:
        conditions = {flat_text(joined(given_in(operand))) for _, operand in self._means}
        if len(conditions) > 1 or any(law_of(sign) for sign, _ in self._means):
            return ""
        (condition,), survey = conditions, self.survey
        signs = (p for usage in survey.usages for p in every_piece(usage.pieces) if mean_word(p))
        is_wanted = any(
            flat_text(joined(given_in([sign.bracket]))) == condition
            and survey.holds_vector(cut(sign.bracket.inner, (r"\mid", "|"))[0])
            for sign in signs
            if sign.bracket and condition
        )
        return condition * is_wanted

    def _is_called_random(self, stem: str) -> bool:
        return self.survey.is_called(stem, "[Rr]andom") or self.survey.is_said_to_be(stem, _RANDOM)

    def _spread(self) -> None:
        """A constant Z in `Y = X + Z` would say more than the text does."""
        survey, count = self.survey, -1
        formulas = [_names_to_draw(usage.pieces) for usage in survey.usages[1:]]
        sure = self._sure()
        while count != len(self.keys):
            count = len(self.keys)
            self._spread_by_definitions()
            for usage, names in zip(survey.usages[1:], formulas, strict=True):
                if usage.has_means or any(map(self._is_random, names)):
                    self.keys |= self._unexplained([*filter(self._is_new, names)]) - sure

    def _spread_by_definitions(self) -> None:
        for name, value in self.survey.definitions:
            if self._holds_random(value) and not self._is_fixed(name):
                self.keys.add(self.survey.key(name))

    def _spread_to_increments(self) -> None:
        """If x_{t+1} = x_t - g_t is random given the past, something new in it must be."""
        survey = self.survey
        for name, value in survey.definitions:
            names = [p for p in every_piece(value) if p.stem]
            others = [p for p in names if p.stem != name.stem]
            is_recursion = len(others) < len(names) and self._is_random(name)
            if is_recursion and not any(map(self._is_random, others)):
                terms = (p for p in others if p.lower and survey.holds_vector([p]))
                self.keys.update(survey.key(p) for p in terms if not p.bracket)

    def _sure(self) -> set[str]:
        """What the step's numbers outside its means are made of, unless that is plainly random."""
        survey = self.survey
        for _ in survey.definitions:
            self._spread_by_definitions()
        sure = {survey.key(name) for name in self._outside} - self.keys
        for _ in range(2):
            values = [value for name, value in survey.definitions if survey.key(name) in sure]
            sure |= {survey.key(p) for value in values for p in _outside_means(value)}
        return sure

    def _holds_random(self, found: Sequence[Piece]) -> bool:
        """Outside its means, and outside a mutual information, which is a number."""
        lists = ((p, *p.bracket.inner) for p in every_piece(found) if p.stem == "I" and p.bracket)
        listed = {id(p.head) for each in lists if has_sign(each, ";") for p in each}
        drawn = {id(p.head) for p in _names_to_draw(found)}
        names = (p for p in _outside_means(found) if id(p.head) in drawn)
        return any(self._is_random(p) and id(p.head) not in listed for p in names)

    def _is_random(self, piece: Piece) -> bool:
        return bool(piece.stem) and self.survey.key(piece) in self.keys

    def _is_new(self, name: Piece) -> bool:
        """Whether only the facts have it, and it is no parameter or variable of theirs."""
        survey, key = self.survey, self.survey.key(name)
        is_variable = key == name.stem and name.stem in survey.moving and name.stem.islower()
        is_variable = is_variable or (key == name.stem and survey.says(key, "bound", "whole"))
        if (
            head_key(name) in survey.own.words
            or is_variable
            or mean_word(name)
            or key in ("L", "C")
        ):
            return False
        return not self._is_fixed(name) and not self._is_parameter(name)

    def _unexplained(self, names: list[Piece]) -> set[str]:
        """Their keys, but for the functions that are random through an argument."""
        survey = self.survey
        keys = {survey.key(name) for name in names if not survey.applies(name)}
        for name in (name for name in names if survey.applies(name)):
            arguments = every_piece(name.bracket.inner if name.bracket else [])
            if not any(survey.key(p) in keys | self.keys for p in arguments if p.stem):
                keys.add(survey.key(name))
        return keys

    def _take(self, sign: Piece, operand: list[Piece], outside: set[str]) -> None:
        survey = self.survey
        self.keys.update(survey.key(name) for name in bound_names(sign.below) if _draws(sign))
        every = [*every_piece(operand)]
        spaces = {id(x) for p in every if p.kind in ("norm", "bars") for x in p.below}
        names = [p for p in every if p.stem and not mean_word(p)]
        names = [p for p in names if id(p.head) not in spaces or (p.lower and is_capital(p.stem))]
        names = [n for n in names if not self._is_fixed(n) and id(n.head) not in _classes(every)]
        events = cut(operand[0].inner, ",") if operand and mean_word(sign) == "Prob" else []
        ends = (sides[-1] for event in events if len(sides := cut(event, ORDERS)) == 2)
        self._thresholds.update(end[0].stem for end in ends if len(end) == 1)
        given = cut(operand[0].inner, (r"\mid", "|"))[1:] if operand else []
        self.keys.update(survey.key(p) for part in given for p in part if p in names)
        past = (*given_in(operand), sign)[0]
        later = (p for p in names if _is_later(p, past) and survey.holds_vector([p]))
        self.keys.update(map(survey.key, later))
        unseen = [
            name
            for name in names
            if flat_text(name.tokens[: 1 + bool(name.lower)]) not in outside
            or survey.is_seen(survey.key(name), "random")
            or (not self.law and not given and self._looks_random(name))
        ]
        likely = [name for name in unseen if not self._is_parameter(name)]
        chosen = likely or [name for name in names if not self._is_parameter(name)] or names
        self.keys |= self._unexplained(chosen)

    def _looks_random(self, name: Piece) -> bool:
        """To take X or an iterate x_t out of an expectation is a common slip."""
        is_iterate = bool(name.lower) and self.survey.kind(self.survey.key(name)) == "vector"
        is_iterate = is_iterate and not symbols_in(name.below).isdisjoint("tk")
        return is_iterate or name.stem in ("X", "Y", "Z", "tau", "xi")

    def _is_fixed(self, name: Piece) -> bool:
        survey, key = self.survey, self.survey.key(name)
        if survey.own.says(key, "bound") and not name.lower:
            return True
        return name.is_bare and (name.stem in ("e", "pi") or survey.is_unit(name))

    @cached_property
    def _coefficients(self) -> set[str]:
        """The a and b of `Y = aX + b`, and the mu of `E[X] = mu`."""
        found = set()
        spoken_of = {symbol for words in self.survey.context.unread for symbol in words.symbols}
        for usage in self.survey.usages[1:]:
            sides = cut(usage.pieces, "=")
            if len(sides) != 2 or not all(sides):
                continue
            (first, *rest), value = sides
            if first.stem in ("X", "Y", "Z") and not rest:
                stems = {p.stem for p in value}
                is_affine = not stems.isdisjoint(("X", "Y", "Z"))
                found |= {"a", "b"} & stems - spoken_of if is_affine else set()
            elif mean_word(first) and len(first.tokens) == len(rest) == len(value) == 1:
                is_plain = not has_sign(rest[0].inner, (r"\mid", "|"))
                found |= {value[0].stem} if is_plain else set()
        return found

    @cached_property
    def _points_of_transforms(self) -> set[str]:
        r"""The \theta of E[e^{\theta X}] and the z of E[z^X], if the step has them nowhere else."""
        every = [p for _, operand in self._means for p in every_piece(operand)]
        calls = (p.bracket.inner for p in every if p.head.text == r"\exp" and p.bracket)
        powers = (pieces(p.above) for p in every if is_exponential(p))
        exponents = [[*every_piece(each)] for each in (*calls, *powers)]
        exponents += [[p, *pieces(p.above)] for p in every if p.stem in ("s", "z") and p.upper]
        drawn = (each for each in exponents if any(is_capital(p.stem) for p in each))
        inside = {id(p.head) for each in drawn for p in each}
        elsewhere = {p.stem for p in every if p.lower or id(p.head) not in inside}
        unread = (x.symbols for x in self.survey.context.unread if _DRAWN.search(x.text))
        averaged = (symbols_in(sign.below) for sign, _ in self._means)
        made = {name.stem for name, _ in self.survey.definitions}.union(*unread, *averaged)
        return {p.stem for p in every} & _OF_TRANSFORMS - elsewhere - made

    def _is_parameter(self, name: Piece) -> bool:
        survey, key = self.survey, self.survey.key(name)
        if self._is_called_random(name.stem) or survey.is_seen(key, "random"):
            return False
        if name.stem in ("c", "C") and key[-1] != ")" and not symbols_in(name.below):
            return True
        if name.is_bare and name.stem in _THRESHOLDS and name.stem in self._thresholds:
            return True
        if not name.lower and name.stem in self._points_of_transforms:
            return True
        if name.is_bare and name.stem in self._coefficients:
            return True
        if key != name.stem:
            return survey.is_called(name.stem, "constant")
        is_counter = name.stem in (*COUNTERS, "t", "T", "K") and survey.is_seen(
            key, "whole", "index"
        )
        is_bounded = any(usage.says(key, "real") and not usage.has_means for usage in survey.usages)
        is_counter = is_counter or (is_bounded and name.stem in _PARAMETERS)
        is_general = name.stem in survey.moving and not is_capital(name.stem)
        is_general = is_general and survey.kind(key) == "number" and survey.is_real(key)
        return is_counter or is_general or survey.is_called(name.stem, "constant|number|integer")


def _classes(every: list[Piece]) -> set[int]:
    r"""The tokens of the plain set in \sup_{f \in F}, which nobody draws at random."""
    bounds = (pieces(p.below) for p in every if p.head.text in (r"\sup", r"\inf"))
    sets = (below[2] for below in bounds if len(below) == 3 and below[1].head.text == r"\in")
    return {id(name.head) for name in sets if not name.lower and not name.stem.endswith("hat")}


def _names_to_draw(found: Sequence[Piece]) -> list[Piece]:
    r"""Neither a class, nor the z of \{z \mapsto f(z)\}, which is no sample of that name."""
    every = [*every_piece(found)]
    maps = (sides for p in every if len(sides := cut(p.inner, (r"\mapsto",))) == 2)
    mapped = {x for left, _ in maps for x in symbols_in(joined(cut(left, (r"\in",))[0]))}
    classes = _classes(every) & {id(p.head) for p in every if p.stem.endswith("cal")}
    names = (p for p in every if p.stem and id(p.head) not in classes)
    return [p for p in names if not (p.is_bare and p.stem in mapped)]


def _is_compound(operand: Sequence[Piece]) -> bool:
    """A complement, a union or an intersection of named events."""
    event = operand[0].inner if operand else []
    is_named = all(p.kind in ("name", "sign") for p in event) and not has_sign(event, COMPARISONS)
    is_a_complement = any(flat_text(p.above) in COMPLEMENTS for p in event)
    return is_named and (is_a_complement or has_sign(event, SET_OPERATIONS))


def _draws(sign: Piece) -> bool:
    r"""Whether the subscript lists what is drawn, as `x \sim P` does, and names no law or time."""
    return r"\sim" in texts(sign.below)
