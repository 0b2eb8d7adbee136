"""A statement with its hypotheses, declarations and abbreviations, read as one claim."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from workbench.kernel import term as t
from workbench.kernel.claim import Claim
from workbench.kernel.errors import NotationError
from workbench.kernel.parser import NAME
from workbench.kernel.sorts import INTEGER, NORMED, REAL, IllSorted, Sort, Symbol
from workbench.kernel.term import Term
from workbench.notation import ambiguity, measures
from workbench.notation.bound_variables import (
    check_hypotheses_on_bound_variables,
    declared_integers,
    doubt_about_indices,
    with_declarations,
)
from workbench.notation.errors import TextError
from workbench.notation.finite_sets import declaration_of
from workbench.notation.moving_variables import (
    check_motion,
    doubt_about_motion,
    with_dependent_variables,
)
from workbench.notation.printing import declaration
from workbench.notation.reader import Capture, Reader, reader_of
from workbench.notation.run_together import check_names, doubt_about_names
from workbench.notation.syntax import upright

_NAMES = rf"\s*({NAME}(?:\s*,\s*{NAME})*)\s*"
_SORT = rf"{NAME}(?:\s*\^\s*\w+|\s*\^?\s*\([^<=>]*\))?"
_MEMBERS = re.compile(rf"{_NAMES}(?:\sin\s|∈)\s*({_SORT})\s*")
_MEASURES = re.compile(rf"{_NAMES}(?:\sin\s|∈)\s*Measure\s*(?:\((.+)\))?\s*")
_FUNCTIONS = re.compile(rf"{_NAMES}:(.+?)(?:->|→)(.+)", re.DOTALL)
_HAS_E = re.compile(r"(?<!\w)e(?!\w)")


@dataclass(frozen=True)
class Reading:
    """A claim's text as terms. `given` has a formula for each entry that is no declaration."""

    reader: Reader
    statement: Term
    given: tuple[Term, ...]

    @property
    def assumed(self) -> tuple[Term, ...]:
        """The hypotheses, and all that stands before an `implies`."""
        guards = (node.args[0] for node in t.subterms(self.statement) if node.op == "implies")
        return (*self.given, *guards)

    @property
    def doubt(self) -> str | None:
        """Why a counterexample may be to another claim than was meant."""
        about_e = ambiguity.doubt_about_e(self.statement, self.assumed)
        about_names = doubt_about_names(self.statement, self.assumed, self.reader.let)
        about_indices = doubt_about_indices(self.statement, self.given)
        return about_e or about_names or about_indices or doubt_about_motion(self.assumed)


def declared_symbols(given: Sequence[str]) -> list[Symbol]:
    """The variables that the entries declare to be anything but real numbers."""
    symbols: list[Symbol] = []
    for entry in given:
        symbols += declared_by(entry, symbols)
    return symbols


def declarations_in(given: Sequence[str]) -> tuple[list[str], set[Term]]:
    """Each declaration as it was read, and the hypotheses that go without saying beside them."""
    symbols, texts, implied = list[Symbol](), list[str](), set[Term]()
    for entry in given:
        if declared := declared_by(entry, symbols):
            symbols += declared
            texts.append(declaration(*declared))
            implied.add(_implied_by(declared))
    return texts, implied


def _implied_by(declared: Sequence[Symbol]) -> Term:
    sizes = map(t.var, sorted(declared[0].sort.sizes))
    whole = (t.both(t.call("integer", n), t.rel(n, ">=", 1)) for n in sizes)
    return t.both(*whole, *map(declaration_of, declared), *map(measures.positivity_of, declared))


def declared_by(entry: str, earlier: Sequence[Symbol]) -> list[Symbol]:
    return [*_declared_by(entry, tuple(earlier))]


@lru_cache(maxsize=500)  # Each reading of a claim asks three times.
def _declared_by(entry: str, earlier: tuple[Symbol, ...]) -> list[Symbol]:
    text = upright(entry)
    if match := _FUNCTIONS.fullmatch(text):
        reader = Reader(symbols=earlier)
        try:
            wanted, gives = reader.sorts(match[2]), reader.sorts(match[3])
            if len(gives) > 1:
                raise IllSorted("a function has one value")
            sort = Sort("function", *wanted, *gives)
        except IllSorted:
            raise TextError("write a function as f: R -> R or c: (Z, Z) -> R", entry, 1) from None
    elif match := _MEASURES.fullmatch(text):
        space = Reader(symbols=earlier).sorts(match[2])[0] if match[2] else REAL
        if space.kind not in NORMED | {"real"}:
            raise TextError("a measure is on R, or on a space of vectors or matrices", entry, 1)
        return [s for name in re.findall(NAME, match[1]) for s in measures.symbols_of(name, space)]
    elif (match := _MEMBERS.fullmatch(text)) and match[2] not in ("Z", "R"):
        try:
            sort = Reader(symbols=earlier).sorts(match[2])[0]
        except TextError as error:
            raise TextError(error.args[0], entry, match.start(2) + error.column) from None
    else:
        return []
    names = re.findall(NAME, match[1])
    return [] if sort in (REAL, INTEGER) else [Symbol(name, sort) for name in names]


def read_given(reader: Reader, entry: str) -> Term:
    """One entry of `given`. Only here may `m, n in Z` list several names.

    A declaration of another sort says that its sizes are integers from 1 on, and where the
    members of its finite sets lie.
    """
    if declared := declared_by(entry, [*reader.symbols.values()]):
        return _implied_by(declared)
    if (match := _MEMBERS.fullmatch(entry)) and "," in match[1]:
        return t.both(*(reader.formula(f"{n} in {match[2]}") for n in re.findall(NAME, match[1])))
    return reader.formula(entry, is_assumed=True)


def read(
    statement: str,
    given: Sequence[str] = (),
    let: Mapping[str, str] | None = None,
    functions: Mapping[str, str] | None = None,
) -> Reading:
    """The hypotheses settle what `e`, a limit and an extremum mean."""
    for name, kind in (functions or {}).items():
        if kind != "smooth":
            raise NotationError(f"the function {name} can be declared 'smooth', not {kind!r}")
    symbols = declared_symbols(given)

    def attempt(e_is_variable: bool) -> Reading:
        reader = reader_of(let, functions or (), symbols, e_is_variable=e_is_variable)
        hypotheses = [h for entry in given if (h := read_given(reader, entry)) is not t.TRUE]
        reader.integers = declared_integers(*hypotheses)
        declared = tuple(with_declarations(h, reader.integers) for h in hypotheses)
        formula = reader.formula(statement)
        # A size that only a quantifier names is an integer from 1 on too.
        sizes = map(t.var, sorted(t.both(formula, *declared).sizes - reader.integers))
        whole = (t.both(t.call("integer", n), t.rel(n, ">=", 1)) for n in sizes)
        return Reading(reader, formula, (*whole, *declared))

    if any(_HAS_E.search(upright(text)) for text in (statement, *given, *(let or {}).values())):
        reading = attempt(e_is_variable=True)
        if ambiguity.e_is_variable(reading.statement, reading.assumed):
            return reading
    return attempt(e_is_variable=False)


def reader_for_display(
    statement: str, given: Sequence[str], let: Mapping[str, str], functions: Mapping[str, str]
) -> Reader:
    """Reads the parts of this claim as `read` does, but leaves abbreviations as they are."""
    reader = read(statement, given, let, functions).reader
    shown = reader_of(
        let,
        (),
        reader.symbols.values(),
        e_is_variable=reader.e_is_variable,
        integers=frozenset(reader.integers),
        expand=False,
    )
    shown.first_uses = reader.first_uses
    return shown


def read_claim(
    statement: str,
    given: Sequence[str] = (),
    *,
    let: Mapping[str, str] | None = None,
    functions: Mapping[str, str] | None = None,
    depends_on: Sequence[str] = (),
    premises: Sequence[Claim] = (),
) -> Claim:
    return claim_of(read(statement, given, let, functions), depends_on, premises)


def claim_of(
    reading: Reading, depends_on: Sequence[str] = (), premises: Sequence[Claim] = ()
) -> Claim:
    """Raises NotationError if the text could as well mean another claim."""
    claim = Claim(reading.statement, reading.given, tuple(depends_on), tuple(premises))
    _check_captures(reading.reader.captures, claim)
    plain = tuple(h for h in claim.given if h.ops.isdisjoint(t.ASYMPTOTIC))
    check_hypotheses_on_bound_variables(claim.statement, plain)
    ambiguity.check_constants_are_not_bounded(reading.assumed)
    check_names(claim.statement, reading.assumed, reading.reader.let)
    if claim.is_asymptotic:
        guards = claim.assumptions[len(claim.given) :]
        statement, given = with_dependent_variables(claim.statement, claim.given, guards)
        check_motion(claim := replace(claim, statement=statement, given=given))
    return claim


def _check_captures(captures: Sequence[Capture], claim: Claim) -> None:
    """`Integral(K, (x, 0, 1))` integrates over K's x, unless the claim has an x of its own."""
    for name, abbreviation, binder in captures:
        form = binder.form if binder else "range"
        free = claim.variables if form == "range" else claim.statement.free
        if name in free and form not in ("derivative", "point"):
            raise NotationError(
                f"{name} in {abbreviation} may be the claim's own {name}, or the one that "
                f"{binder.name if binder else 'a quantifier'} binds: rename the bound one, or make "
                f"{name} a parameter, as in {abbreviation}({name})"
            )


def read_constant(
    value: str, equals: str | None = None, *, let: Mapping[str, str] | None = None
) -> Claim:
    """The claim that `value` is a real number (equal to `equals`), with a request for digits."""
    reader = Reader(let)
    constant = reader.term(value)
    if equals is None:
        return Claim(t.call("defined", constant), constant=constant)
    return Claim(t.rel(constant, "==", reader.term(equals)), constant=constant)
