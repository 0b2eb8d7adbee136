"""A step and its facts as terms, with the same names for the same things."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial

from workbench.document.step import Fact, PaperStep, Written
from workbench.formulas import arithmetic
from workbench.formulas.pieces import INCLUSIONS, ORDERS, SEPARATORS, has_sign
from workbench.formulas.ranges import without_clashes
from workbench.formulas.reading import Reading
from workbench.formulas.relations import Relations
from workbench.formulas.roots import without_roots
from workbench.formulas.scope import Scope
from workbench.formulas.tidy import every_token
from workbench.formulas.unaided.attempt import StartAgain, Variables, key_of
from workbench.formulas.unaided.conditions import about_sets, listed_claims
from workbench.formulas.unaided.consequences import consequences
from workbench.formulas.unaided.evidence import usage_of
from workbench.formulas.unaided.factors import MAX_WORK, Guide, TooLong
from workbench.formulas.unaided.generality import generalised
from workbench.formulas.unaided.instances import instances_of, under_linear_maps
from workbench.formulas.unaided.laws import laws_of
from workbench.formulas.unaided.metrics import laws_at
from workbench.formulas.unaided.quotients import without_zero_vectors
from workbench.formulas.unaided.randomness import Randomness
from workbench.formulas.unaided.spelling import opened, respelled
from workbench.formulas.unaided.squares import MayBeOblong, check_squares
from workbench.formulas.unaided.survey import Survey
from workbench.formulas.unaided.unknowns import Unknowns
from workbench.formulas.unaided.writing import in_notation
from workbench.formulas.unaided.written_matrices import entry_by_entry
from workbench.kernel import term as t
from workbench.kernel.errors import NotationError, Rejected
from workbench.kernel.sorts import FORMULA, IllSorted
from workbench.kernel.term import Term
from workbench.notation import measures
from workbench.notation.randomness import almost_sure
from workbench.tex.tokens import LatexError, Tokens

MAX_ATTEMPTS = 12
_OF_SETS = INCLUSIONS | {r"\in", r"\notin"}


@dataclass(frozen=True)
class Read:
    term: Term
    implied: tuple[Term, ...] = ()  # by the way of writing: an index is whole, a size is positive
    presumed: tuple[Term, ...] = ()  # of its opaque terms: a norm is at least 0
    opaque: Mapping[str, Written] = field(default_factory=dict)  # by name
    guesses: tuple[str, ...] = ()  # on which a counterexample would rest, and no proof does
    defines: Term | None = None  # a variable, or an application to the bound variables
    fixed: frozenset[str] = frozenset()  # with a fact's general symbols, those that it cannot vary
    signless: frozenset[str] = frozenset()  # the names whose sign cannot go unsaid


class StepReader:
    _survey: Survey
    _randomness: Randomness
    _unknowns: Unknowns

    def __init__(self, step: PaperStep, rival: str = "") -> None:
        self.step = step
        self._rivals: dict[str, None] = {}
        self._facts: dict[Fact, Read | LatexError] = {}
        self._laws: dict[Written, list[Read]] = {}
        self._depends_on: list[str] = []
        # The step comes first, since its sorts and what it binds decide how the facts are read.
        self._own = self._first_reading(Survey(step, rival=rival))
        if isinstance(error := self._own[0], MayBeOblong):
            self._read_again(Survey(step, rival=rival, oblong=error.stem))
        is_unread = isinstance(self._own[0], LatexError)
        if is_unread and self._survey.holds_more_than_numbers and not _has_cross(step.tokens):
            # A letter that is a vector in another formula may be a number in this one.
            self._read_again(Survey(step, is_wary=True, rival=rival))

    def _read_again(self, survey: Survey) -> None:
        first = self._survey, self._randomness, self._unknowns, self._own
        self._own = self._first_reading(survey)
        if isinstance(self._own[0], LatexError):
            self._survey, self._randomness, self._unknowns, self._own = first

    def _first_reading(self, survey: Survey) -> tuple[Read | LatexError, Variables]:
        self._survey, self._randomness = survey, Randomness(survey)
        has_integrals = any(usage.has_integrals for usage in survey.usages)
        self._unknowns, variables = Unknowns(survey.names_a_variable, has_integrals), Variables()
        _note_bound(variables, self.step.tokens)
        try:
            return self._claim(self.step.tokens, variables), variables
        except LatexError as error:
            return error, variables

    def claim(self, tokens: Tokens | None = None) -> Read:
        """The step, or a link beside it. Raises LatexError."""
        if tokens is not None:
            return self._claim(tokens, self._own[1].copy())
        if isinstance(read := self._own[0], LatexError):
            raise read
        return read

    def edited(self, tokens: Tokens) -> Read | None:
        """None if it is unread, or has a new opaque term. It then leaves no names behind."""
        known, self._unknowns = self._unknowns, self._unknowns.copy()
        with suppress(NotationError, Rejected):
            read = self.claim(tokens)
            if len(self._unknowns.opaque) == len(known.opaque):
                return read
        self._unknowns = known
        return None

    def _claim(self, tokens: Tokens, variables: Variables) -> Read:
        def rule(guide: Guide, relations: Relations) -> Term:
            for key in self._survey.narrowed:
                guide.guess(f"{key.rstrip('_()')} is taken for a number only here")
            parts = [x for each in listed_claims(guide.tokens) for x in entry_by_entry(guide, each)]
            formula = t.both(*(relations.formula(part, self.step.at) for part in parts))
            if formula.op == "defined" and formula.args[0].op in ("var", "symbol", "application"):
                raise LatexError("its sort was inferred, and not shown", tokens[0])
            if (arrays := sorted(filter(self._survey.is_declared_array, formula.free)))[1:]:
                # One such letter may have another use here. The product of two would commute.
                raise LatexError(f"{' and '.join(arrays)} are no numbers in the text", tokens[0])
            self._depends_on += relations.scope.depends_on
            if tokens is self.step.tokens:
                self._rivals = dict.fromkeys(guide.rivals)
            return formula

        try:
            return self._read(tokens, variables, rule, is_claim=True)
        except LatexError:
            found = usage_of(tuple(tokens)).pieces
            if not has_sign(found, _OF_SETS) or has_sign(found, SEPARATORS | ORDERS | {"="}):
                raise
        try:
            return self._read(
                tokens, variables, lambda a, r: about_sets(a, r.grammar, a.tokens), is_claim=True
            )
        except LatexError:
            raise LatexError("this claim about sets is not read", tokens[0]) from None

    def fact(self, fact: Fact) -> Read:
        """With its conditions, for all values of its general symbols. Raises LatexError."""
        if fact not in self._facts:
            variables, own = self._own[1].copy(), opened(fact)
            _note_bound(variables, own.tokens)
            try:
                self._facts[fact] = self._read(own.tokens, variables, partial(self._general, own))
            except LatexError as error:
                self._facts[fact] = error
        if isinstance(read := self._facts[fact], LatexError):
            raise read
        return read

    def _general(self, fact: Fact, guide: Guide, relations: Relations) -> Term:
        formula = generalised(guide, relations.grammar, fact)
        if self._randomness.given and "Independent" in formula.ops:
            raise LatexError("they need not be independent under the step's condition", fact.at)
        said = self.step.context.conventions.orders_depend_on
        if others := {*relations.scope.depends_on}.difference(self._depends_on, said):
            raise LatexError(f"its constant depends on {min(others)}, unlike the step's", fact.at)
        return formula

    def laws(self, terms: Sequence[Term], facts: Sequence[Fact] = ()) -> list[Read]:
        """What standard notation says of these terms, which come from the step and these facts."""
        found: list[Read] = []
        for tokens in (self.step.tokens, *(fact.tokens for fact in facts)):
            if tokens not in self._laws:
                self._laws[tokens] = [*self._read_laws(tokens)]
            found += self._laws[tokens]
        at_hand = laws_at(terms, self._unknowns.opaque, self._survey.norm)
        return [*found, *(Read(almost_sure(law)) for law in at_hand)]

    def _read_laws(self, tokens: Written) -> Iterator[Read]:
        for law in laws_of(self._survey, tokens):
            with suppress(LatexError):
                read = self.fact(law)
                if not any("was not understood" in x and law.text in x for x in read.guesses):
                    yield from (replace(read, term=part) for part in t.conjuncts(read.term))

    def instances(self, fact: Fact, among: Sequence[Tokens] = ()) -> list[Fact]:
        """Of a general fact about what is no number, at the terms of the step and of `among`."""
        own = opened(fact)
        try:
            fixed = own.general & self.fact(fact).fixed if own.general else frozenset()
        except LatexError:
            return []
        fixed |= own.general & under_linear_maps(self._survey, own)
        found = (
            instances_of(self._survey, own, {*fixed}, [self.step.tokens, *among]) if fixed else []
        )
        return [*found, *(x for each in (own, *found) for x in consequences(self._survey, each))]

    def rivals(self) -> Iterator[StepReader]:
        """One for each less likely reading. The step is wrong only if it is so in them all."""
        for rival in [*self._rivals]:
            reader = StepReader(self.step, rival)
            if not isinstance(reader._own[0], LatexError):
                yield reader

    def written(self, statement: Term, given: Sequence[Term] = ()) -> Reading:
        """In the notation, with the declarations that the terms need."""
        return in_notation(statement, given, self.depends_on(statement, given))

    def depends_on(self, statement: Term, given: Sequence[Term] = ()) -> tuple[str, ...]:
        """The variables on which the constant of an order may depend."""
        if statement.ops.isdisjoint(("O", "<~")):
            return ()
        conventions = self.step.context.conventions
        said, moving = (
            {*self._depends_on, *conventions.orders_depend_on},
            conventions.orders_depend_on_all_but,
        )
        return tuple(
            name
            for name in sorted(t.both(statement, *given).free)
            if name in said
            or (moving is not None and name not in moving and self._is_parameter(name))
        )

    def _is_parameter(self, name: str) -> bool:
        """A quantity that the text defines may be made of what moves."""
        defined = (head.stem for head, _ in self._survey.definitions)
        return name == key_of(name) and name not in (*self._unknowns.opaque, *defined)

    def cause(self, name: str) -> str:
        """Why the term with this opaque name was not read; empty if nothing could be said of it."""
        return self._unknowns.opaque[name].cause

    def _read(
        self,
        tokens: Tokens,
        variables: Variables,
        rule: Callable[[Guide, Relations], Term],
        *,
        is_claim: bool = False,
    ) -> Read:
        at, tokens = tokens[0] if tokens else self.step.at, respelled(tokens)
        parts = self.step, self._survey, self._randomness, self._unknowns, variables
        for _ in range(MAX_ATTEMPTS):
            guide = Guide(*parts, tokens, is_claim)
            try:
                term = rule(guide, Relations(Scope(guide, objects={**self._survey.objects})))
                _check_binders(term, variables)
                return self._finished(guide, term)
            except StartAgain:
                continue
            except TooLong:
                break
            except LatexError:
                raise
            except (NotationError, IllSorted, Rejected) as error:
                raise LatexError(str(error), at) from None
        raise LatexError(f"the formula is past the limit of {MAX_WORK} factors", at)

    def _finished(self, guide: Guide, term: Term) -> Read:
        if term.sort is not FORMULA:
            raise IllSorted("this is no relation")
        term = without_roots(term, frozenset(), guide.tokens[0])
        arithmetic.check_finished(term)
        check_squares(self._survey, term, guide.tokens[0], is_claim=guide.is_claim)
        term = _for_the_notation(almost_sure(without_zero_vectors(term)))
        names = sorted(map(t.name_of, t.variables_of(term)))
        opaque = {n: self._unknowns.opaque[n].tokens for n in names if n in self._unknowns.opaque}
        sizes = [t.var(size) for size in sorted(term.sizes)]
        whole = [t.var(n) for n in sorted(term.free) if n not in opaque and guide.is_counter(n)]
        implied = [t.call("integer", x) for x in (*sizes, *whole)]
        implied += [t.rel(size, ">=", 1) for size in sizes]
        implied += map(measures.positivity_of, sorted(term.symbols, key=lambda s: s.name))
        presumed = [fact for name in opaque for fact in self._unknowns.presumed(name)]
        signless = [name for name in opaque if not self._unknowns.opaque[name].is_symbol]
        signless += [symbol.name for symbol in term.symbols if measures.measure_of(symbol)]
        return Read(
            term,
            _about(term, [*implied, *guide.implied]),
            _about(term, [*presumed, *guide.presumed]),
            opaque,
            tuple(dict.fromkeys(guide.guesses)),
            guide.defines and _for_the_notation(guide.defines),
            fixed=frozenset(guide.fixed),
            signless=frozenset(signless),
        )


def _has_cross(tokens: Tokens) -> bool:
    """Between vectors it does not commute."""
    return any(token.text == r"\cdot" and token.args for token in every_token(tokens))


def _about(term: Term, formulas: list[Term]) -> tuple[Term, ...]:
    """A formula on a bound variable would speak of the free one of that name."""
    parts = [part for f in formulas for part in t.conjuncts(_for_the_notation(almost_sure(f)))]
    scopes = (n for n in t.subterms(term, enter_binders=True) if n.op == "lambda")
    bound = {variable for scope in scopes for variable in scope.value} - t.variables_of(term)
    return tuple(dict.fromkeys(part for part in parts if bound.isdisjoint(t.variables_of(part))))


def _for_the_notation(term: Term) -> Term:
    """There, e is Euler's number, and no bound variable has the name of a declared object."""
    if "e" in term.free:
        term = t.substitute(term, {"e": t.var("e_")})
    return without_clashes(term, frozenset({"e", *(s.name for s in term.symbols)} - {"ω"}))


def _note_bound(variables: Variables, tokens: Tokens) -> None:
    usage = usage_of(tuple(tokens))
    variables.bound |= usage.bound
    variables.ranging |= {name for name in usage.bound if usage.says(key_of(name), "ranges")}


def _check_binders(term: Term, variables: Variables) -> None:
    """A sign that took a vector's name for a real variable has not bound that vector."""
    for scope in (n for n in t.subterms(term, enter_binders=True) if n.op == "lambda"):
        inside = {t.name_of(v): v for v in t.variables_of(*scope.args)}
        if missed := {v for v in scope.value if isinstance(v, str) and inside.get(v, v) != v}:
            functions = {v for v in missed if t.sort_of(inside[v]).kind == "function"}
            if missed - functions - variables.coded:
                variables.coded |= missed - functions
                raise StartAgain
