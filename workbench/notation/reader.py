"""Reads what users type: the kernel's grammar, with abbreviations and everyday spellings.

An abbreviation stands for its text. Where a name in it, or in its argument, could belong to either
of two variables, that is an error and nothing is guessed.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from copy import copy
from difflib import get_close_matches
from functools import lru_cache
from typing import Any, NamedTuple

from lark import Token, Tree

from workbench.kernel import term as t
from workbench.kernel.binders import BINDERS, Binder
from workbench.kernel.errors import NotationError
from workbench.kernel.functions.record import FUNCTIONS
from workbench.kernel.objects.probability import is_random
from workbench.kernel.objects.record import SPELLINGS, written
from workbench.kernel.parser import NAME, SIGNS, Node, Parser, listed
from workbench.kernel.sorts import FORMULA, LINEAR, OMEGA, REAL, SMOOTH, IllSorted, Sort, Symbol
from workbench.kernel.term import Term
from workbench.notation import measures
from workbench.notation.abbreviations import stand_in
from workbench.notation.ambiguity import may_be_factorial
from workbench.notation.bound_variables import takes_no_range, with_declarations
from workbench.notation.errors import TextError
from workbench.notation.finite_sets import cardinality, membership, without_sets
from workbench.notation.randomness import almost_sure
from workbench.notation.syntax import MAX_DEPTH, MAX_DIGITS, MAX_SIZE, parse, upright
from workbench.spellings import HYPERGEOMETRIC, OVERLOADED

_ALIASES = {"abs": "Abs", "min": "Min", "max": "Max", "ln": "log"}
# Other functions' names may be a user's own variable, abbreviation or function.
_RESERVED = frozenset(
    """sqrt exp log sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh Abs sign floor
    ceiling Min Max rgamma loggamma digamma polygamma factorial binomial harmonic erf erfc besselj
    legendre chebyshevt gegenbauer LambertW""".split()  # noqa: SIM905
).union(BINDERS - {"Sup", "Inf", "Expect"}, _ALIASES)
_ONLY_AS_VARIABLES = ("gamma", "beta", "zeta")
_NOT_IN_THE_NOTATION = ("inf", "infinity", "infty", "Infinity", "zoo", "nan", "Pi", "PI")
_HEAD = re.compile(rf"\s*({NAME})\s*(?:\(\s*({NAME}(?:\s*,\s*{NAME})*)\s*\))?\s*")
_VARIABLE_J = re.compile(r"(?<![\w.])j(?!\w)")
_OPERATIONS = {
    "sum": "a sum",
    "product": "a product",
    "power": "a power",
    "comparison": "a relation",
}


def is_reserved_function(name: str) -> bool:
    """Whether no function of a user's own may have this name."""
    return name in _RESERVED or name in _ONLY_AS_VARIABLES


class Abbreviation(NamedTuple):
    parameters: tuple[str, ...]
    body: Term | None  # None if the text has no meaning while its parameters are real numbers


class Capture(NamedTuple):
    """A binder has taken a variable that an abbreviation leaves free."""

    variable: str
    abbreviation: str
    binder: Binder | None  # None for a quantifier


class Reader:
    """Reads formulas that share abbreviations and declarations.

    `let` maps "K" or "f(x, y)" to text. With `expand=False` abbreviations stay as names (a "var",
    or a "call" with the name as its value), for display only. `functions` are smooth, and `symbols`
    are all other variables that are no real numbers. A bound variable that is one of the `integers`
    is an integer too, where it could be either.
    """

    def __init__(
        self,
        let: Mapping[str, str] | None = None,
        functions: Collection[str] = (),
        *,
        symbols: Collection[Symbol] = (),
        e_is_variable: bool = False,
        integers: Collection[str] = (),
        expand: bool = True,
    ) -> None:
        self.integers, self.expand, self.e_is_variable = integers, expand, e_is_variable
        self.symbols: dict[str, Symbol] = {}
        self.let: dict[str, Abbreviation] = {}
        self.captures: list[Capture] = []  # in the formulas read so far
        self.captures_within: dict[str, list[Capture]] = {}  # each abbreviation
        self.texts: dict[str, str] = {}  # of the abbreviations
        self.first_uses: dict[str, tuple[Term, ...]] = {}  # the arguments of each abbreviation
        self.reread: dict[Any, Term] = {}
        for symbol in (*(Symbol(name, SMOOTH) for name in functions), *symbols):
            name = measures.measure_of(symbol) or symbol.name
            self._check_new_name(name, symbol.sort.kind in ("smooth", "function"))
            self.symbols[symbol.name] = symbol
        for head, text in (let or {}).items():
            self._abbreviate(head, text)

    def _check_new_name(self, name: str, is_function: bool) -> None:
        reserved = SIGNS.get(name, name) in (*_RESERVED, *t.CONSTANTS, "oo")
        if not re.fullmatch(NAME, name) or reserved or (is_function and name in _ONLY_AS_VARIABLES):
            raise NotationError(f"{name!r} cannot be declared: it is reserved, or not a name")
        if name in self.let or name in self.symbols:
            raise NotationError(f"{name!r} is declared twice")

    def _abbreviate(self, head: str, text: str) -> None:
        match = _HEAD.fullmatch(upright(head))
        if not match:
            raise NotationError(f"an abbreviation is named like K or f(x), not {head!r}")
        name, parameters = match[1], tuple(re.findall(NAME, match[2] or ""))
        self._check_new_name(name, bool(parameters))
        if any(name in symbol.sort.sizes for symbol in self.symbols.values()):
            raise NotationError(f"{name} is a size: write a numeral in its place, as in R^3")
        if len(set(parameters)) < len(parameters):
            raise NotationError(f"{head!r} declares a name twice")
        reading = _Reading(self, text, parameters)
        parse(text)
        try:
            new = Abbreviation(parameters, reading.whole())
        except NotationError:  # Where it is used, it is read again with its arguments' sorts.
            new = Abbreviation(parameters, None)
        if any(body and name in body.free - set(own) for own, body in (*self.let.values(), new)):
            raise NotationError(f"the abbreviation {name} is used before it is defined")
        self.let[name], self.captures_within[name] = new, reading.captures
        self.texts[name] = text

    def definition(self, name: str) -> Term:
        """The equation that shows an abbreviation, for the sorts at which it was first used."""
        parameters, body = self.let[name]
        used = self.first_uses.get(name) or tuple(map(t.var, parameters))
        args = tuple(stand_in(x, arg) for x, arg in zip(parameters, used, strict=True))
        if body is None or not all(map(_is_number, args)):
            body = without_sets(_Reading(self, name).read_again(name, args))
        if body.sort is FORMULA:
            raise NotationError(f"{name} is short for a relation")
        return t.rel(without_sets(stand_in(name, body, args)), "==", body)

    def _read(self, text: str, is_assumed: bool) -> Term:
        reading = _Reading(self, text, is_assumed=is_assumed)
        term = reading.whole()
        self.captures += reading.captures
        return term

    def formula(self, text: str, *, is_assumed: bool = False) -> Term:
        formula = self._read(text, is_assumed)
        if formula.sort is not FORMULA:
            raise TextError("expected a relation such as == or <=", text, len(text) + 1)
        return almost_sure(formula)

    def term(self, text: str) -> Term:
        term = self._read(text, False)
        if term.sort is FORMULA:
            raise TextError("expected a value, not a relation", text, 1)
        return term

    def sorts(self, text: str) -> list[Sort]:
        """One sort, or a list of them in brackets."""
        reading, tree = _Reading(self, text), parse(text)
        try:
            return [reading.sort(node) for node in listed(tree)]
        except IllSorted as error:
            raise reading.error(str(error), tree) from None


def reader_of(
    let: Mapping[str, str] | None,
    functions: Collection[str],
    symbols: Collection[Symbol],
    **options: Any,
) -> Reader:
    """A new reader. The claims of a lemma share abbreviations, which are read only once."""
    key = (*(let or {}).items(),), tuple(functions), tuple(symbols)
    reader = copy(_before_any_formula(*key, **options))
    vars(reader).update({name: copy(part) for name, part in vars(reader).items()})
    return reader


@lru_cache(maxsize=64)
def _before_any_formula(
    let: tuple[tuple[str, str], ...],
    functions: tuple[str, ...],
    symbols: tuple[Symbol, ...],
    **options: Any,
) -> Reader:
    return Reader(dict(let), functions, symbols=symbols, **options)


_USAGE = {
    "range": "f, (x, a, b)",
    "derivative": "f, (x, n)",
    "point": "f, x, a",
    "limit": "f, x, a",
    "constrained": "f, (x, y), constraint",
    "bounded": "f, x in R, constraint",
    "outcome": "X",
}


class _Reading(Parser):
    usage = _USAGE

    def __init__(
        self, reader: Reader, text: str, parameters: Sequence[str] = (), *, is_assumed: bool = False
    ) -> None:
        super().__init__(text, reader.symbols)
        self.reader, self.is_assumed, self.depth = reader, is_assumed, 0
        self.bound = {name: name for name in parameters}
        self.binders: Mapping[str, Binder | None] = {}  # of the bound names that are no parameters
        self.captures: list[Capture] = []
        self.values: Mapping[str, Term] = {}  # of the parameters, where the text is read again
        self.undefined: Collection[str] = ()  # this abbreviation, and the later ones

    def error(self, problem: str, node: Node) -> NotationError:
        position = node.start_pos if isinstance(node, Token) else node.meta.start_pos
        return TextError(problem, self.text, (position or 0) + 1)

    def build(self, node: Node) -> Term:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise self.error(f"nesting is deeper than the limit of {MAX_DEPTH}", node)
        try:
            term = super().build(node)
        except IllSorted as error:
            raise self.misfit(error, node) from None
        self.depth -= 1
        if term.size > MAX_SIZE or term.depth > 3 * MAX_DEPTH:
            raise self.error("the formula is past the limit on size once it is written out", node)
        return term

    def check_digits(self, token: Token) -> None:
        exponent = token.lower().rstrip("j").replace("−", "-").partition("e")[2]
        if len(token) > MAX_DIGITS or abs(int(exponent or 0)) > MAX_DIGITS:
            raise self.error(f"a number is past the limit of {MAX_DIGITS} digits", token)

    def on_raised(self, base: Node, digits: Token) -> Term:
        self.check_digits(digits)
        return super().on_raised(base, digits)

    def on_power(self, base: Node, exponent: Node) -> Term:
        power = super().on_power(base, exponent)
        if power.op == "matpow" and isinstance(exponent, Token) and exponent == "T":
            if not self.text[: exponent.start_pos].rstrip().endswith("("):
                raise self.error(
                    "write Transpose(A) for the transpose, or A^(T) for a power", exponent
                )
        return power

    def whole(self) -> Term:
        return with_declarations(without_sets(self.finite(parse(self.text))), self.reader.integers)

    def misfit(self, error: IllSorted, node: Node) -> NotationError:
        if not isinstance(node, Tree):
            return self.error(str(error), node)
        piece = self.text[node.meta.start_pos : node.meta.end_pos]
        found = str(error).partition(" does not apply to ")[2]
        if not found:
            return self.error(f"{piece} has no meaning: {error}", node)
        what = _OPERATIONS.get(node.data) or str(node.children[0])
        return self.error(f"the sorts in {piece} do not fit: {what} cannot take {found}", node)

    def leaf(self, token: Token) -> Term:
        is_imaginary = token.type == "NUMBER" and token.endswith("j")
        if is_imaginary and token != "1j" and _VARIABLE_J.search(self.text):
            advice = f"write {token[:-1]}*j for a product, or {token[:-1]}*1j for a complex number"
            raise self.error(f"j is a variable here: {advice}", token)
        if token.type == "NUMBER":
            self.check_digits(token)
            if token.isdigit():  # To read it as a fraction takes ten times as long.
                return t.num(int(token))
        return super().leaf(token)

    def named(self, token: Token) -> Term:
        name, let = str(token), self.reader.let
        if name in self.values:
            return self.values[name]
        if self.variable(name):
            return super().named(token)
        if self.point_of_measure(token):
            raise self.error(f"{name} is a measure: write Integral(f(x), (x, {name}))", token)
        if name in let and not let[name].parameters:
            return self.abbreviated(token, ())
        if name == "e" and not self.reader.e_is_variable:
            return t.E
        if name in _RESERVED or name in let:
            raise self.error(f"{name} is a function and needs its argument in brackets", token)
        if name in _NOT_IN_THE_NOTATION:
            raise self.error(f"{name} is not in the notation, which has pi and oo", token)
        return super().named(token)

    def abbreviated(self, head: Token, args: tuple[Term, ...]) -> Term:
        name, body = str(head), self.reader.let[head].body
        self.reader.first_uses.setdefault(name, args)
        if self.reader.expand:
            return self.written_out(head, args)
        is_plain = body and t.is_object(body) and all(map(_is_number, args))
        return stand_in(name, body if body and is_plain else self.written_out(head, args), args)

    def read_again(self, name: str, args: tuple[Term, ...]) -> Term:
        """An abbreviation's text, with these values for its parameters."""
        reader = self.reader
        parameters, text = reader.let[name].parameters, reader.texts[name]
        if name in self.undefined:
            raise NotationError(f"the abbreviation {name} is used before it is defined")
        key = (name, args, *self.bound.values())
        if key not in reader.reread:
            inner = _Reading(reader, text)
            inner.values, inner.depth = dict(zip(parameters, args, strict=True)), self.depth
            inner.binders = {x: b for x, b in self.binders.items() if x not in parameters}
            inner.bound = {x: self.bound[x] for x in inner.binders} | {x: x for x in parameters}
            inner.undefined = [*reader.let][[*reader.let].index(name) :]
            reader.reread[key] = inner.finite(parse(text))
            self.captures += inner.captures
        own = set(re.findall(NAME, text)).difference(parameters)
        for x in sorted(own.intersection(map(t.name_of, t.variables_of(reader.reread[key])))):
            if x in self.bound and x not in self.binders:
                raise NotationError(
                    f"{x} is a parameter here, but a variable of the claim in {name}: "
                    "rename the parameter"
                )
            if x in self.binders:
                self.captures.append(Capture(x, name, self.binders[x]))
        return reader.reread[key]

    def check_means(self, head: Token, args: tuple[Term, ...]) -> None:
        """With F(t) for `Prob(X <= t)`, F(X) is a random number, and not `Prob(X <= X)`."""
        marks = {
            arg: t.var(f"#{i}" if arg.sort is REAL else Symbol(f"#{i}", arg.sort))
            for i, arg in enumerate(args)
            if is_random(arg)
        }
        body = self.read_again(str(head), tuple(marks.get(arg, arg) for arg in args))
        for scope in (n for n in t.subterms(body, enter_binders=True) if n.op == "lambda"):
            holds_mark = not t.variables_of(scope).isdisjoint(x.value for x in marks.values())
            if holds_mark and OMEGA in scope.value and is_random(scope.args[0]):
                problem = f"{head} takes a mean, which may or may not run over its random argument"
                raise self.error(f"{problem}: write it out", head)

    def written_out(self, head: Token, args: tuple[Term, ...]) -> Term:
        parameters, body = self.reader.let[head]
        if any(map(is_random, args)):
            self.check_means(head, args)
        if body is None or not all(map(_is_number, args)):
            return self.read_again(str(head), args)
        values = dict(zip(parameters, args, strict=True))
        for name in sorted(body.free.difference(parameters).intersection(self.bound)):
            if name not in self.binders:
                problem = f"{name} is a parameter here, but a variable of the claim in {head}"
                raise self.error(f"{problem}: rename the parameter, or pass it to {head}", head)
            self.captures.append(Capture(name, str(head), self.binders[name]))
        self.captures += self.reader.captures_within[head]
        if args and "lambda" in body.ops:
            for scope in (n for n in t.subterms(body, enter_binders=True) if n.op == "lambda"):
                incoming = t.variables_of(*(values[name] for name in scope.free & values.keys()))
                if clashes := sorted(map(t.name_of, incoming.intersection(scope.value))):
                    problem = f"{head} binds {clashes[0]}, which is in its argument too"
                    raise self.error(f"{problem}: rename the one in {head}", head)
        return t.substitute(body, values) if args else body

    def on_application(self, head: Token, *nodes: Node) -> Term:
        let = self.reader.let
        if head in let and let[head].parameters:
            args = self.arguments(head, nodes, len(let[head].parameters))
            return self.abbreviated(head, args)
        name = _ALIASES.get(head, str(head))
        if not self.variable(name):
            name = OVERLOADED.get((name, len(nodes)), name)
        if name == "hyper" and len(nodes) == 3 and not self.variable(name):
            above, below = map(listed, nodes[:2])
            if not (op := HYPERGEOMETRIC.get((len(above), len(below)))):
                raise self.error("hyper takes one or two parameters above, and one below", head)
            return t.call(op, *map(self.value, (*above, *below, nodes[2])))
        if name == "Card" and len(nodes) == 1 and not self.variable(name):
            return cardinality(self.finite_set(nodes[0]).parameters[0])
        if name == "Norm" and len(nodes) in (3, 4) and not self.variable(name):
            return self.norm_of_function(head, *nodes)
        if name in ("Min", "Max") and len(nodes) > 2:
            return _balanced(name, [*map(self.value, nodes)])
        if name == "log" and len(nodes) == 2:
            return t.call("log", self.value(nodes[0])) / t.call("log", self.value(nodes[1]))
        return super().on_application(head.update(value=name), *nodes)

    def on_primed(self, head: Token, node: Node) -> Term:
        """`f'(a)`, `f''(a)` and so on."""
        name = head.rstrip("'′″")
        f = self.operand(head.update(type="NAME", value=name))
        if f.op != "lambda":
            raise self.error(f"{name} is no function, so it has no derivative", head)
        return t.call("Derivative", f, len(head) - len(name) + head.count("″"), self.value(node))

    def operand(self, node: Node) -> Term:
        """The bare name of an abbreviation, or of a built-in function, is a function too."""
        if isinstance(node, Tree) and node.data == "approach":
            return self.function_in_place(*node.children)
        let = self.reader.let
        name = (
            _ALIASES.get(node, node) if isinstance(node, Token) and not self.variable(node) else ""
        )
        if name in let and let[name].parameters:
            assert isinstance(node, Token)
            arguments = tuple(self.parameter(name, x) for x in let[name].parameters)
            body = self.abbreviated(node, arguments)
            return Term("lambda", (body,), tuple(x.value for x in arguments))
        if name == "sqrt" or (
            name in _RESERVED and name in FUNCTIONS and FUNCTIONS[name].arity == 1
        ):
            u = t.var("u")
            return Term("lambda", (u**t.HALF if name == "sqrt" else t.call(name, u),), ("u",))
        return super().operand(node)

    def function_in_place(self, variable: Node, body: Node) -> Term:
        """`u -> f(t, u)`. The sort of u is the first that fits, of those in use."""
        functions = (s.sort for s in self.symbols.values() if s.sort.kind == "function")
        spaces = [p for sort in functions for p in sort.parameters[:-1] if p.kind in LINEAR]
        spaces += [s.sort for s in self.symbols.values() if s.sort.kind in ("euclidean", "hilbert")]
        saved = self.bound, self.binders, self.depth
        for sort in dict.fromkeys([REAL, *spaces]):
            with suppress(NotationError):
                return self.scope(None, [variable], sort, [body], ())
            self.bound, self.binders, self.depth = saved
        return self.scope(None, [variable], REAL, [body], ())

    def parameter(self, abbreviation: str, name: str) -> Term:
        """A new variable, of the sort that is declared for the parameter's name."""
        others = set(re.findall(NAME, self.reader.texts[abbreviation])) - {name}
        body = self.reader.let[abbreviation].body
        new = t.fresh(
            name, (*self.bound, *self.symbols, *others, *(body.free - {name} if body else ()))
        )
        sort = self.symbols[name].sort if name in self.symbols else REAL
        return t.var(Symbol(new, sort) if sort.kind in LINEAR else new)

    def point_of_measure(self, node: Node) -> Symbol | None:
        is_name = isinstance(node, Token) and node not in self.bound
        return self.symbols.get(measures.point_name(str(node))) if is_name else None

    def norm_of_function(self, head: Token, name: Node, exponent: Node, *where: Node) -> Term:
        """`Norm(f, p, a, b)` on a range, or `Norm(f, p, mu)` against a measure."""
        f, p = self.operand(name), self.value(exponent)
        if f.op != "lambda" or f.value[1:]:
            raise self.error("write Norm(f, p, a, b) or Norm(f, p, mu), for a function f", head)
        (x,), (body,) = t.opened(f, t.variables_of(p))
        size = Term("lambda", (Term("pow", (written("Norm", body), p)),), (x.value,))
        if len(where) == 2:
            total = t.call("Integral", size, *(self.value(end, infinite=True) for end in where))
        elif point := self.point_of_measure(where[0]):
            total = measures.integral(size, point)
        else:
            raise self.error("expected a measure that is declared, as by 'mu in Measure'", where[0])
        return Term("pow", (total, 1 / p))

    def finite_set(self, node: Node) -> Sort:
        sort = self.sort(node) if isinstance(node, Token) and self.variable(node) else None
        if sort is None or sort.kind != "element":
            raise self.error("expected a set that is declared, as by 'S in FiniteSet'", node)
        return sort

    def quantifier(self, head: Token, nodes: Sequence[Node]) -> Term:
        scope = super().quantifier(head, nodes).args[0]
        names, (body,), members = _over_integers(scope)
        if members is not t.TRUE:
            body = t.call("implies", members, body) if head == "ForAll" else t.both(members, body)
        return t.quantified(str(head), names, body)

    def unknown_function(self, head: Token) -> NotationError:
        names = [
            *FUNCTIONS,
            *BINDERS,
            *t.QUANTIFIERS,
            *SPELLINGS,
            "Piecewise",
            "sqrt",
            *self.symbols,
        ]
        known = get_close_matches(head, names, 1, 0.5)
        advice = f"did you mean {known[0]}?" if known and len(head) > 1 else "a product needs *"
        return self.error(f"unknown function {head} ({advice})", head)

    def on_implication(self, left: Node, right: Node) -> Term:
        outer, self.is_assumed = self.is_assumed, True
        guard = self.formula(left)
        self.is_assumed = outer
        return t.call("implies", guard, self.formula(right))

    def on_comparison(self, *parts: Any) -> Term:
        for left, sign, right in zip(parts[::2], parts[1::2], parts[2::2], strict=False):
            if sign == "!=" and not self.text[sign.start_pos - 1].isspace():
                sides = self.value(left), self.value(right)
                at, integers = sign.start_pos, self.reader.integers
                if may_be_factorial(self.text, at, *sides, integers, is_assumed=self.is_assumed):
                    advice = "write 'a != b' for 'is not', or 'a! == b' for a factorial"
                    raise self.error(f"this != could end a factorial: {advice}", sign)
        return super().on_comparison(*parts)

    def point_of_derivative(self, name: Node) -> Term:
        if self.value(name) is t.E:
            raise self.error("e is Euler's number unless a hypothesis bounds it", name)
        return super().point_of_derivative(name)

    def binder(self, record: Binder, head: Token, nodes: Sequence[Node]) -> Term:
        if record.folds and len(nodes) == 2 and len(pair := listed(nodes[1])) == 2:
            sort = self.finite_set(pair[1])
            (name,), (body,), _ = _over_integers(self.scope(record, pair[:1], sort, nodes[:1], ()))
            return t.binder(record.name, body, name, 1, cardinality(sort.parameters[0]))
        pair = listed(nodes[1]) if record.name == "Integral" and len(nodes) == 2 else []
        if len(pair) == 2 and (point := self.point_of_measure(pair[1])):
            space = point.sort.parameters[0]
            return measures.integral(self.scope(record, pair[:1], space, nodes[:1], ()), point)
        if record.form == "bounded":
            bound, (body, rest), members = _over_integers(
                super().binder(record, head, nodes).args[0]
            )
            return t.call(record.name, Term("lambda", (body, t.both(members, rest)), bound))
        names = listed(nodes[1]) if record.form == "constrained" and nodes[1:] else []
        advice = takes_no_range(head)
        if len(names) == 3 and not all(getattr(name, "type", "") == "NAME" for name in names):
            raise self.error(advice, head)
        bound = super().binder(record, head, nodes)
        if len(names) == 3:
            used = t.variables_of(*bound.args[0].args)
            if not used.issuperset(bound.args[0].value[1:]) and self.reader.expand:
                raise self.error(advice, head)
        return bound

    def scope(
        self,
        binder: Binder | None,
        tokens: list[Node],
        sort: Sort,
        values: Sequence[Node],
        formulas: Sequence[Node],
    ) -> Term:
        for token in tokens:
            if isinstance(token, Token) and token in self.reader.let:
                raise self.error(f"{token} has a value, so it cannot be a bound variable", token)
            if str(token) in (*self.values, *map(t.name_of, t.variables_of(*self.values.values()))):
                raise self.error(
                    f"{token} is bound here, and is in an argument too: rename it", token
                )
        outer, self.binders = (
            self.binders,
            {**self.binders, **dict.fromkeys(map(str, tokens), binder)},
        )
        scope = super().scope(binder, tokens, sort, values, formulas)
        self.binders = outer
        return scope


def _is_number(term: Term) -> bool:
    return term.sort is REAL and not is_random(term)


def _over_integers(scope: Term) -> tuple[Any, tuple[Term, ...], Term]:
    """A lambda's variables and parts with integers for members of a set, and the range of those."""
    members = [v for v in scope.value if t.sort_of(v).kind == "element"]
    if not members:
        return scope.value, scope.args, t.TRUE
    ranges = t.both(*(membership(t.var(v.name), v.sort) for v in members))
    return tuple(v.name for v in members), tuple(map(without_sets, scope.args)), ranges


def _balanced(op: str, parts: list[Term]) -> Term:
    """A long Min or Max as a shallow tree of pairs."""
    if len(parts) == 1:
        return parts[0]
    middle = len(parts) // 2
    return Term(op, (_balanced(op, parts[:middle]), _balanced(op, parts[middle:])))
