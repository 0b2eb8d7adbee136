r"""The strict grammar of values: sums, products, powers, brackets and numbers.

    sum      [+|-] product {(+|-) product}
    product  factor {[\cdot | /] factor}
    factor   atom [_+] [!] [^power]  |  a name or function (`names`)  |  \sum, \int... (`binders`)

Wherever two careful readers could differ, it raises an error that says what to write.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from fractions import Fraction

from workbench.formulas import (
    arithmetic,
    binders,
    dots,
    evaluation,
    integrals,
    names,
    objects,
    orders,
    probability,
)
from workbench.formulas.cursor import Cursor, letter, lone_name
from workbench.formulas.parser import Factors
from workbench.formulas.scope import Doubt, Scope
from workbench.formulas.tidy import EVALUATED, MAX_DEPTH, every_token, outermost, too_deep
from workbench.formulas.vocabulary import BRACKETS, function_word
from workbench.kernel import term as t
from workbench.kernel.binders import BINDERS
from workbench.kernel.parser import minus
from workbench.kernel.sorts import REAL, IllSorted
from workbench.kernel.term import Term
from workbench.notation.syntax import MAX_DIGITS
from workbench.tex.tokens import GLUED, THIN, LatexError, Token, Tokens, texts

MAX_FACTORS = 100
_DIGITS = frozenset("0123456789")
_FENCES = {r"\lvert": "Abs", "|": "Abs", r"\lfloor": "floor", r"\lceil": "ceiling"}
_LATTICE = {r"\wedge": "Min", r"\vee": "Max"}
_STARTERS = frozenset(
    {*BRACKETS, *_DIGITS, *binders.SIGNS, "{", r"\frac", r"\binom", r"\sqrt", r"\mathrm{e}"}
)


class Grammar:
    """`relation` reads a condition, and `constraint` one that has to say all about its range."""

    def __init__(
        self,
        scope: Scope,
        relation: Callable[[Tokens, Token], Term],
        constraint: Callable[[Tokens, Token], Term],
    ) -> None:
        self.scope, self.relation, self.constraint = scope, relation, constraint
        self.cursor = Cursor((), Token(""))
        self.depth = 0
        self.integrals = 0  # those that still wait for their differential, within this bracket
        self.open_bar = ""  # the | or \| that would close the innermost bracket

    def value(self, tokens: Tokens, owner: Token) -> Term:
        return self.within(tokens, owner, self.sum)

    def within(self, tokens: Tokens, owner: Token, rule: Callable[[], Term]) -> Term:
        """Applies a rule that has to use up all the tokens."""
        saved = self.cursor, self.integrals, self.open_bar, self.depth
        self.cursor, self.integrals, self.open_bar = Cursor(tokens, owner), 0, ""
        try:
            result = rule()
            if self.cursor.peek().text:
                raise self.cursor.unexpected()
            return result
        except IllSorted as error:
            raise LatexError(str(error), tokens[0] if tokens else owner) from None
        finally:
            self.cursor, self.integrals, self.open_bar, self.depth = saved

    def sum(self) -> Term:
        terms: list[Term] = []
        indices: set[str] = set()
        if self.scope.unaided:
            evaluation.bracket_sum_under_bar(self)
        gap, sign = None, self.cursor.accept("+", "-")
        while sign or not terms:
            start = self.cursor.peek()
            if terms and self.cursor.accept(r"\dots"):
                self.cursor.accept(r"\dots")  # repeated across a line break
                terms.append(dots.GAP)
                gap, sign = start, self.cursor.accept("+", "-")
                continue
            factors = self.factors(terms)
            term = self.multiplied(factors)
            if indices and (escaped := indices & self.scope.free(term)):
                raise binders.out_of_reach(min(escaped), start)
            indices.update(*(binders.reaching(self, *factor) for factor in factors))
            negate = arithmetic.negated if term.op == "row" else minus
            terms.append(negate(term) if sign and sign.text == "-" else term)
            sign = self.cursor.accept("+", "-")
        terms = dots.filled(self, "Sum", terms, gap) if gap else terms
        if self.scope.unaided and not terms[1:] and self.cursor.peek().text in _LATTICE:
            return self.least_or_most(terms[0])
        return terms[0] if len(terms) == 1 else arithmetic.added(terms)

    def least_or_most(self, term: Term) -> Term:
        r"""`a \wedge b`. Beside a + it would be unclear which binds more tightly."""
        sign = self.cursor.peek().text
        while self.cursor.accept(sign):
            term = t.call(_LATTICE[sign], term, self.multiplied(self.factors()))
        return term

    def multiplied(self, factors: Factors) -> Term:
        terms = [term for _, term in factors]
        if any(term.sort is not REAL for term in terms):
            return arithmetic.multiplied(terms) if terms[1:] else terms[0]
        if len(terms) > 1 and terms[1].op == "pow" and terms[1].args[1] is t.num(-1):
            terms[:2] = [_quotient(terms[0], terms[1].args[0])]
        parts = (*(terms[0].args if terms[0].op == "mul" else terms[:1]), *terms[1:])
        return parts[0] if len(parts) == 1 else Term("mul", parts)

    def factors(self, earlier: Sequence[Term] = ()) -> Factors:
        """One product. `earlier` holds the terms of the sum before it."""
        cursor = self.cursor
        factors = [(cursor.peek(), self.factor())]
        divided, cuts, gap = False, list[int](), None
        while True:
            if bar := cursor.accept(EVALUATED):
                factors = evaluation.under_bar(self, bar, factors, earlier)
                continue
            sign = cursor.accept(r"\cdot", "/")
            if sign and sign.text != "/" and self.integrals and integrals.at_differential(self):
                sign = None  # as in f(x) \cdot dx
            if not (sign and sign.text == "/") and cursor.peek().text == r"\dots":
                factors.append((gap := cursor.take(), dots.GAP))
                continue
            if not sign and not self.at_factor():
                if gap:
                    terms = dots.filled(self, "Product", [term for _, term in factors], gap)
                    return [(gap, term) for term in terms]
                return self.with_dot_product(factors, cuts) if cuts else factors
            start = cursor.peek()
            if len(factors) > MAX_FACTORS:
                raise LatexError(f"a product is past the limit of {MAX_FACTORS} factors", start)
            if divided and not (sign and sign.text == r"\cdot"):
                self.doubt("it is unclear how far the / reaches", r"use \frac or brackets", start)
            if not sign and factors[-1][1] is not dots.GAP:
                self.check_side_by_side(factors)
            # As in 1/2\pi and n/2k, a letter that follows closely is in the denominator too.
            goes_on = divided and bool(letter(start)) and start.gap < THIN and start.text != "e"
            if divided and not sign and self.prefers("/ reaches otherwise"):
                goes_on = not goes_on
            divided = sign.text == "/" if sign else goes_on
            term = self.factor()
            binders.check_after(self, factors, start, term)
            cuts += [len(factors)] if sign and not divided and not sign.args else []
            factors.append((start, arithmetic.reciprocal(term) if divided else term))

    def doubt(self, problem: str, advice: str, at: Token) -> None:
        """An error under a comment. With none, the evident reading is taken, as a guess."""
        if not self.scope.unaided:
            raise LatexError(f"{problem}: {advice}", at)
        self.scope.unaided.guess(problem)

    def prefers(self, rival: str) -> bool:
        return bool(self.scope.unaided and self.scope.unaided.prefers(rival))

    def with_dot_product(self, factors: Factors, places: list[int]) -> Factors:
        """Two vectors with one dot between them. `places` are the positions that follow one."""
        vectors = [i for i, (_, term) in enumerate(factors) if arithmetic.is_vector(term)]
        cuts = [dot for dot in places if len(vectors) == 2 and vectors[0] < dot <= vectors[1]]
        if len(cuts) != 1 or any(term.op == "row" for _, term in factors):
            return factors
        x, y = (self.multiplied(part) for part in (factors[: cuts[0]], factors[cuts[0] :]))
        return [(factors[0][0], arithmetic.inner(x, y))]

    def at_factor(self) -> bool:
        token = self.cursor.peek()
        if self.integrals and integrals.at_differential(self):
            return False
        if token.text in ("|", r"\|"):
            return token.text != self.open_bar
        if self.scope.unaided and self.scope.unaided.starts_factor(token):
            return True
        is_named = letter(token) or function_word(token.text) or probability.word_here(self)
        is_sign = token.text in _STARTERS or token.text in binders.BOUNDS
        return bool(is_sign or is_named or objects.starts_here(self))

    def check_side_by_side(self, factors: Factors) -> None:
        token, before, (first, last) = self.cursor.peek(), self.cursor.peek(-1), factors[-1]
        if token.text in _DIGITS:
            ahead = 1
            while self.cursor.peek(ahead).text in _DIGITS:
                ahead += 1
            powered = self.cursor.peek(ahead).text == "^"
            is_closed = before.text in (")", "!", r"\frac")
            if before.text in _DIGITS or not (powered or is_closed):
                problem = r"a number after a factor needs \cdot, or _ or ^ with braces"
                if not self.scope.unaided or (before.text in _DIGITS and not powered):
                    raise LatexError(problem, token)
                self.scope.unaided.guess("a number after a factor is taken for another factor")
        if (
            before.text == ")"
            and not self.scope.unaided
            and token.text == "("
            and letter(self.cursor.peek(1))
            and self.cursor.peek(2).text == ")"
            and self.cursor.peek(3).text != "_"
        ):
            raise LatexError(
                "this may be a function's argument, as in (f + g)(x): for a product, drop the "
                "brackets",
                token,
            )
        whole = first.text in _DIGITS and last.op == "num"
        if (
            whole
            and token.text == r"\frac"
            and {*texts([*token.args[0], *token.args[1]])} <= _DIGITS
        ):
            self.doubt("this may be a mixed number", r"put + or \cdot before the fraction", token)
        if (
            token.text == "|"
            and not self.scope.unaided
            and first.text != "|"
            and any(start.text == "|" for start, _ in factors)
        ):
            raise LatexError(r"the bars pair up in two ways: use \left| and \right|", token)

    def factor(self) -> Term:
        unaided = self.scope.unaided
        return unaided.factor(self, self.strict_factor) if unaided else self.strict_factor()

    def strict_factor(self) -> Term:
        cursor, token = self.cursor, self.cursor.peek()
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise too_deep(token)
        if binders.starts_here(self):
            term = binders.read(self)
        elif probability.word_here(self):
            term = probability.read(self)
        elif objects.starts_here(self):
            term = objects.read(self)
        elif orders.starts_here(self):
            term = orders.read(self)
        elif letter(token) or function_word(token.text):
            term = names.read(self)
        else:
            term = self.atom()
            lower, upper = cursor.scripts()
            if token.text == "[" and lower and upper and texts(lower.args[0]) != ["+"]:
                term = evaluation.between(self, term, lower, upper)
            elif token.text in ("[", "(") and lower and not upper and evaluation.names_point(lower):
                term = evaluation.at_point(self, term, lower)
            else:
                term = self.scripted(term, lower, upper)
        self.depth -= 1
        if cursor.peek().text in ("^", "_", "!", "'"):
            raise LatexError(
                f"cannot tell what this {cursor.peek().text} applies to", cursor.peek()
            )
        return term

    def postfix(self, term: Term) -> Term:
        lower, upper = self.cursor.scripts()
        return self.scripted(term, lower, upper)

    def scripted(self, term: Term, lower: Token | None, upper: Token | None) -> Term:
        if term.sort is not REAL:
            return objects.with_scripts(self, term, lower, upper)
        if lower:
            if texts(lower.args[0]) != ["+"]:
                raise LatexError("the only subscript that is read here is the + of (x)_+", lower)
            term = t.call("Max", term, 0)
        if not lower and not upper and (bang := self.cursor.accept("!")):
            op = "factorial2" if self.cursor.accept("!") else "factorial"
            if self.cursor.peek().text == "!":
                raise LatexError("triple factorials are not read: write a product", bang)
            term, upper = t.call(op, term), self.cursor.accept("^")
        if upper and texts(upper.args[0]) == ["+"]:
            return t.call("Max", term, 0)
        if not upper:
            return term
        if self.scope.unaided and term.op == "num" and texts(upper.args[0]) == [r"\circ"]:
            self.scope.unaided.guess("degrees are taken for those of an angle")
            return term / 180 * t.PI
        exponent = self.exponent(upper)
        is_euler = term is t.E or (term is t.var("e") and "e" not in self.scope.declared)
        # The search knows more of exp than of the powers of e.
        is_varying = term is t.E and self.scope.unaided and exponent.op != "num"
        if is_euler and (exponent.sort is not REAL or is_varying):
            return arithmetic.function_of("exp", exponent)
        return arithmetic.raised(term, exponent)

    def exponent(self, upper: Token) -> Term:
        tokens = upper.args[0]
        if texts(tokens[:1]) == ["("] and len(outermost(tokens)) == 1 and len(tokens) == 3:
            raise LatexError(
                "an exponent in brackets may be a derivative or a label: drop them for a power, or "
                "declare the function",
                upper,
            )
        if texts(tokens) == ["T"]:
            doubt = LatexError("^T may mean a transpose: declare 'T in R' for a power", upper)
            self.scope.doubts.append(Doubt("T", doubt, unless="declared"))
        return self.value(tokens, upper)

    def atom(self) -> Term:
        cursor, token = self.cursor, self.cursor.peek()
        is_decimal = cursor.peek(1).text in _DIGITS and cursor.peek(1).gap == GLUED
        if token.text in _DIGITS or (token.text == "." and is_decimal):
            return self.number()
        if (
            token.text in ("|", r"\lvert")
            and self.scope.objects
            and (size := objects.size_of_set(self))
        ):
            return size
        if token.text in BRACKETS or token.text == "|":
            return self.bracket()
        if token.text not in _STARTERS:
            raise cursor.unexpected("a value")
        cursor.take()
        if token.text == r"\mathrm{e}":
            return t.E
        if token.text == "{":
            return self.braced(token)
        if token.text == r"\frac":
            top = integrals.without_differential(self, token)
            return _quotient(self.value(top, token), self.value(token.args[1], token))
        values = [self.value(argument, token) for argument in token.args]
        if token.text == r"\binom":
            return t.call("binomial", *values)
        return t.call("root", *values) if values[1:] else arithmetic.function_of("sqrt", values[0])

    def braced(self, group: Token) -> Term:
        """Braces under a script, as in {x_1}^2: fine if what they hold looks like one thing."""
        tokens = group.args[0]
        rest = {tokens[position].text for position in outermost(tokens)[1:]}
        if not tokens or not (
            rest <= {"_", "'"} or lone_name(tokens) or set(texts(tokens)) <= _DIGITS
        ):
            self.doubt("braces print nothing, so they do not group", "use ( ) here", group)
        return self.value(tokens, group)

    def number(self) -> Term:
        cursor, start = self.cursor, self.cursor.peek()
        digits = cursor.take().text
        while (token := cursor.peek()).gap == GLUED and len(digits) <= MAX_DIGITS:
            is_point = token.text == "." and "." not in digits and cursor.peek(1).text in _DIGITS
            if not is_point and token.text not in _DIGITS:
                break
            digits += cursor.take().text
        if len(digits) > MAX_DIGITS:
            raise LatexError(f"a number is past the limit of {MAX_DIGITS} digits", start)
        if self.scope.unaided and re.fullmatch("0[01]+", digits):
            raise LatexError("this may be a word or a number in another base", start)
        ahead = [cursor.peek(i) for i in range(3)]
        if cursor.accept(r"\%"):
            self.doubt("a percentage is taken for hundredths", r"write \frac{...}{100}", start)
            return t.num(Fraction(digits) / 100)
        if re.match("[eE][-+]?[0-9]", "".join(" " * a.gap + a.text for a in ahead)):
            raise LatexError(
                r"write 10^{-5} for a power of ten, or 2\,e - 5 for Euler's number", start
            )
        return t.num(Fraction(digits))

    def bracket(self, *, is_argument: bool = False) -> Term:
        cursor = self.cursor
        before, opener, start = cursor.peek(-1), cursor.peek(), cursor.position + 1
        if all(cursor.peek(ahead).text == "|" for ahead in (0, 1, 3, 4)):
            raise LatexError(r"write a norm as \|x\|, and an absolute value as |x|", opener)
        term = self.fenced(BRACKETS.get(opener.text, "|"))
        inside = texts(cursor.tokens[start : cursor.position - 1])
        # Brackets that group nothing are there to mean something.
        needless = (
            term.op != "add"
            and term.sort is REAL
            and not {*BRACKETS} & {*inside}
            and cursor.peek().text not in ("^", "_")
        )
        is_grouping = self.scope.unaided and opener.text == "[" and not term.ops.isdisjoint(BINDERS)
        if opener.text in ("[", r"\{") and needless and not (is_argument or is_grouping):
            problem = "these brackets may mean an integer or fractional part"
            if opener.text == r"\{" and self.has_fractional_parts(before):
                self.doubt(problem, r"use ( ) or \lfloor", opener)
                return term - t.call("floor", term)
            if opener.text == r"\{" or term.op == "var":  # or a set
                raise LatexError(rf"{problem}: use ( ) or \lfloor", opener)
            self.doubt(problem, r"use ( ) or \lfloor", opener)
        return (
            arithmetic.function_of(_FENCES[opener.text], term) if opener.text in _FENCES else term
        )

    def has_fractional_parts(self, before: Token) -> bool:
        r"""Whether \{x\} is a number here: the formula is of that kind, and it is no argument."""
        words = {
            x.text for x in every_token(self.scope.unaided.tokens if self.scope.unaided else ())
        }
        has_sets = not words.isdisjoint((r"\in", r"\cup", r"\cap", r"\setminus", r"\mu"))
        is_argument = before.text in ("(", "[", ",", "|", r"\lvert") or bool(letter(before))
        return not words.isdisjoint((r"\int", r"\lfloor")) and not has_sets and not is_argument

    def fenced(self, closer: str) -> Term:
        """The sum between the opening sign under the cursor and `closer`."""
        saved = self.integrals, self.open_bar
        self.integrals, self.open_bar = 0, self.cursor.take().text
        term = self.sum()
        self.integrals, self.open_bar = saved
        self.cursor.expect(closer)
        return term


def _quotient(top: Term, bottom: Term) -> Term:
    if top.sort is not REAL or bottom.sort is not REAL:
        return arithmetic.multiplied([top, arithmetic.reciprocal(bottom)])
    if t.is_whole(top) and t.is_whole(bottom) and bottom.value:
        return t.num(top.value / bottom.value)
    return Term(
        "mul", (*(top.args if top.op == "mul" else (top,)), Term("pow", (bottom, t.num(-1))))
    )
