"""A name with its scripts and arguments: a variable, a term of a sequence, a function's value."""

from __future__ import annotations

import re

from workbench.formulas import arithmetic, names
from workbench.formulas.appearances import (
    USUALLY_FUNCTIONS,
    has_label,
    head_key,
    is_call,
    is_exponential,
    is_transposed,
)
from workbench.formulas.mentions import symbols_in
from workbench.formulas.objects import UNIT
from workbench.formulas.parser import Parser
from workbench.formulas.pieces import (
    COMPARISONS,
    SEPARATORS,
    Piece,
    cut,
    every_piece,
    flat_text,
    has_sign,
    head_name,
    natural_name,
    pieces,
    with_bracket,
)
from workbench.formulas.tidy import every_token
from workbench.formulas.unaided import partials
from workbench.formulas.unaided.attempt import Attempt
from workbench.formulas.unaided.opaque import (
    Template,
    evident_sort,
    is_order,
    is_placeholder,
    opaque_term,
)
from workbench.formulas.unaided.operators import no_number, operated
from workbench.formulas.unaided.spelling import HALVES, scripted, spoken
from workbench.formulas.unaided.unknowns import Opaque, expanded
from workbench.formulas.untidy import as_latex
from workbench.formulas.vocabulary import COUNTERS
from workbench.kernel import term as t
from workbench.kernel.objects.record import written
from workbench.kernel.sorts import COMPLEX, REAL, Sort, Symbol
from workbench.kernel.term import Term
from workbench.tex.tokens import LatexError, Token, Tokens, texts

_SPECIAL_FUNCTIONS = {"Gamma": "gamma", "zeta": "zeta"}
_NO_NUMBERS = re.compile(
    r"diag|span|supp|ker|ran|range|im|conv|cl|int|dom|epi|Id|id|Hom|End|vec|curl|rot|grad|Hess"
    r"|[Pp]roj|prox|softmax|Unif\w*|Ber\w*|Bin\w*|Poi\w*"
)


def read(a: Attempt, g: Parser) -> Term:
    cursor, survey = g.cursor, a.survey
    name = with_bracket(cursor.tokens, cursor.position)
    after = cursor.position + len(name.tokens)
    following = with_bracket(cursor.tokens, after) if after < len(cursor.tokens) else None
    if following and (term := operated(a, g, name, following)):
        return term
    _refuse_word(a, g, name)
    if is_placeholder(name):
        raise LatexError(f"{name.stem} may stand for another value each time", name.head)
    if is_order(a, name):
        raise LatexError(f"cannot read this order of growth, {name.stem}(...)", name.head)
    if derivative := partials.of_a_formula(a, g, name):
        return derivative
    applies, own = survey.application(name), natural_name(name)
    if a.is_bound(g, own) and name.bracket and not is_call(name):
        applies = False
    if name.bracket and applies is not False:
        return _applied(a, g, name, name.bracket, is_sure=bool(applies))
    cursor.position = after
    if constant := _constant(a, g, name):
        return g.scripted(constant, None, name.upper)
    if survey.kind(head_key(name)) == "matrix" and flat_text(name.above).lstrip("-") in HALVES:
        return _root_of_matrix(a, g, name)
    is_power = not name.upper or not _is_index(a, g, name)
    if a.is_bound(g, own) and is_power and not a.hidden_arguments(g, name):
        return g.scripted(_bound(a, g, name, own), None, name.upper)
    if entry := _entry(a, g, name):
        return entry
    return g.scripted(_unknown(a, g, name, None, is_power), None, name.upper if is_power else None)


def _refuse_word(a: Attempt, g: Parser, name: Piece) -> None:
    r"""As in `n \text{ even}`, a word may be a remark and no factor."""
    text, before = name.head.text, g.cursor.peek(-1).text
    if text.startswith(r"\text") and len(name.tokens) == 1 and not name.bracket:
        is_first = before in ("", "+", "-", "(", "[", r"\cdot", "/")
        if not is_first or g.cursor.peek(1).text.isalnum():
            raise LatexError(f"cannot read the word '{text[6:-1]}'", name.head)
    if text[-1] == "}" and _NO_NUMBERS.fullmatch(name.stem):
        if a.survey.kind(a.survey.key(name)) != "vector":
            raise LatexError(f"cannot tell what sort of thing {name.stem} gives", name.head)


def _constant(a: Attempt, g: Parser, name: Piece) -> Term | None:
    survey, stem = a.survey, name.stem
    if survey.is_unit(name) and not a.is_bound(g, stem):
        if stem == "i" and stem not in a.conventions.imaginary_units and not survey.shows_unit:
            a.guess("i is taken for the imaginary unit")
        return UNIT
    if stem == "i" and not name.lower and survey.shows_unit and not a.is_bound(g, stem):
        if not survey.own.says(stem, "index") and a.prefers("i, the imaginary unit"):
            return UNIT
    if stem in ("I", "Ibf") and survey.space.kind == "euclidean" and not a.is_bound(g, stem):
        is_sized = not name.lower or flat_text(name.below) in map(str, survey.space.parameters)
        if is_sized and survey.has_matrices and not survey.is_defined(name):
            return arithmetic.identity() if survey.has_own_sizes else _identity(survey.space)
    if stem.endswith("bar") and survey.kind(stem[:-3]) == "complex" and name.is_bare:
        if not survey.is_defined(name) and not name.bracket:
            return written("conjugate", g.value(name.head.args[0], name.head))
    if stem not in ("e", "pi") or name.lower or name.primes or name.is_starred:
        return None
    is_variable = survey.kind(stem) != "number" or a.moves(g, stem) or survey.is_defined(name)
    is_variable = is_variable or survey.says(stem, "member", "index", "random")
    is_variable = is_variable or survey.is_called(stem, "^(?!a number|a constant|a function)")
    is_at_zero = texts(name.above) == ["0"] and survey.kind(stem) in ("number", "complex")
    if is_at_zero and stem == "e" and _is_an_error(a):
        return None
    is_raised = survey.own.has_exponential or is_exponential(name) or is_at_zero
    if is_variable and not (stem == "e" and is_raised):
        return None
    return t.E if stem == "e" else t.PI


def _is_an_error(a: Attempt) -> bool:
    """Whether the text has given the letter e to a sequence of its own."""
    said = (words.text for words in a.survey.context.unread if "e" in words.symbols)
    names = (p for usage in a.survey.usages for p in every_piece(usage.pieces))
    has_starts = any(p.stem in ("u", "U", "x", "y") and texts(p.above) == ["0"] for p in names)
    return has_starts or any(re.search(r"\b(?:error|residual)", text) for text in said)


def _root_of_matrix(a: Attempt, g: Parser, name: Piece) -> Term:
    """A matrix of its own, which `laws` ties to the one under the root."""
    plain = [token for token in name.tokens if token is not name.upper]
    (marked,) = pieces([*plain, *scripted(name.head, "^", r"\text{half}")])
    root = _unknown(a, g, marked, None, is_power=False)
    return arithmetic.raised(root, -t.ONE) if name.above[0].text == "-" else root


def _identity(space: Sort) -> Term:
    return arithmetic.identity(space.parameters[0])


def _bound(a: Attempt, g: Parser, name: Piece, own: str) -> Term:
    variable, sort = a.variable(g, own), a.survey.sort(head_key(name))
    if a.survey.kind(head_key(name)) in ("thing", "operator") and not a.is_whole(own):
        raise no_number(a, name)
    if variable.sort is not REAL or sort is REAL or a.survey.own.says(head_key(name), "real"):
        return variable
    return a.unknowns.term(f"point:{own}", lambda: f"{own}_at", sort, [variable])


def _is_index(a: Attempt, g: Parser, name: Piece) -> bool:
    """Whether the superscript belongs to the name."""
    kind, above = a.survey.kind(a.survey.key(name)), texts(name.above)
    if kind in ("vector", "matrix") and (is_transposed(name) or above == ["T"]):
        return not is_transposed(name) and not a.survey.has_rows
    if kind == "matrix" and above[:1] == ["-"]:
        return False
    is_pointwise = any(a.depends_on(name, p) and not p.keeps_sorts for p in a.points)
    if above in (["0"], ["1"]) and kind == "number" and not name.lower:
        is_a_variable = a.is_bound(g, name.stem)
        if not a.survey.has_moving_superscript(name.stem) and (is_a_variable or a.prefers("x^0")):
            return False
    if "".join(above).isdigit() and above != ["0"] and (is_pointwise or kind == "number"):
        return not is_pointwise and a.survey.is_iterate(name)
    if name.stem in ("M", "X", "Y", "Z") and {r"\tau", r"\wedge"} & {*above}:
        return True  # a stopped process
    is_named = any(a.survey.kind(symbol) == "thing" for symbol in symbols_in(name.above))
    if is_named and len(name.above) == 1:
        return True
    if _is_mark(name.above) or (a.survey.is_iterate(name) and not is_pointwise):
        return True
    if name.lower and len(above) == 1 and kind == "number":
        a.guess(f"the superscript of {as_latex(name.tokens)} is taken for a power")
    return has_label(name)


def _is_mark(above: Tokens) -> bool:
    r"""Whether a superscript is a sign or a word, as in x^+, A^\dagger or w^{\text{opt}}."""
    found = pieces(above)
    last = found[-1] if found else None
    if not last or has_sign(found, COMPARISONS | SEPARATORS) or last.kind == "sign":
        return True
    is_word = last.head.text[-1] == "}" and bool(last.stem) and last.stem != "irm"
    return len(found) == 1 and (is_word or (last.kind == "other" and not last.head.args))


def _entry(a: Attempt, g: Parser, name: Piece) -> Term | None:
    """The x_i of a vector x in R^d, or the A_{ij} of a matrix."""
    survey, whole = a.survey, head_name(name)
    sort = survey.sort(name.stem) if name.lower and survey.says(name.stem, "plain") else REAL
    if sort is REAL or survey.kind(head_key(name)) != "number":
        return None
    places = [piece for part in cut(pieces(name.below), ",") for piece in part]
    is_plain = all(p.is_bare and p.stem in ("i", "j", "k", "l", "ell") for p in places)
    is_sized = sort.kind in ("euclidean", "matrix") and survey.declared(name.stem)
    if not (is_plain and is_sized and len(places) == len(sort.parameters)) or a.points:
        a.guess(f"{as_latex(name.tokens)} is not taken for an entry of {whole}")
        return None
    if a.is_coded(g, whole) or (
        name.upper and sort.kind == "matrix" and texts(name.above) != ["2"]
    ):
        return None
    indices = [a.variable(g, place.stem) for place in places]
    for index, size in zip(indices, sort.parameters, strict=True):
        if index.op == "var" and not a.is_bound(g, index.value):
            last = t.var(size) if isinstance(size, str) else t.num(size)
            a.imply(t.both(t.rel(1, "<=", index), t.rel(index, "<=", last)))
    return g.scripted(written("[]", a.variable(g, whole), *indices), None, name.upper)


def _unknown(a: Attempt, g: Parser, name: Piece, bracket: Piece | None, is_power: bool) -> Term:
    """Without its power, if it has one."""
    survey, own = a.survey, natural_name(name)
    is_pointwise = any(a.depends_on(name, p) and not p.keeps_sorts for p in a.points)
    key = name.stem + "()" if bracket or is_pointwise else head_key(name)
    if survey.kind(key) in ("thing", "operator"):
        raise no_number(a, name)
    template, sort = Template(a, g), survey.sort(key)
    if bracket and is_pointwise and survey.kind(key) == "vector":
        sort = REAL  # The value was a function, which is now taken at the point.
    template.add_head(name)
    if name.lower:
        template.add_subscript(name)
    if not is_power:
        template.add_indices("^{", name.above)
    indices = len(template.args)
    if bracket:
        template.add_arguments(name, bracket)
    template.finish()
    if survey.is_generic(name.stem) and len(name.tokens) <= 1 + bool(name.upper):
        a.guess(f"{name.stem} may stand for another constant each time")
        if not a.shares_constants:
            return _generic_constant(a, name)
    if sort is REAL and any(arg.sort is COMPLEX for arg in template.args[indices:]):
        sort = REAL if survey.says(key, "real") else COMPLEX
    tokens = [x for x in name.tokens if not (is_power and x is name.upper)]
    tokens += bracket.tokens[: len(bracket.inside) + 2] if bracket else []
    if own and not template.args and not bracket and is_power:
        a.swallowed.remove(name)
        _note_doubts(a, name)
        is_usual = sort is a.sort_of(own)
        return a.variable(g, own) if is_usual else a.unknowns.term(own, lambda: own, sort)
    is_explained = survey.is_defined(name) or survey.is_called(name.stem, "function|->")
    is_explained = is_explained or survey.has_a_property(name.stem)
    is_opaque = template.has_text or (bracket and not is_explained) or not (own or template.args)
    is_opaque = is_opaque or (not is_power and not indices) or bool(template.hidden and not bracket)
    is_distance = (
        len(template.args) == indices + 2 and not template.has_text and not template.hidden
    )
    is_distance = is_distance and survey.is_distance(name.stem)
    about = Opaque(tuple(tokens), is_symbol=is_power, is_distance=is_distance)
    are_whole = indices and all(_is_whole(a, name, index) for index in template.args[:indices])
    for index in template.args[: indices if are_whole else 0]:
        a.imply(t.both(*(t.call("integer", t.var(x)) for x in sorted(index.free))))

    def at(*arguments: Term) -> Term:
        return a.unknowns.term(
            template.key,
            lambda: spoken(template.key),
            Sort("random", sort) if template.is_random else sort,
            [*template.args[:indices], *arguments],
            indices=indices if are_whole else 0,
            opaque=about if is_opaque or is_distance else None,
        )

    is_linear = survey.is_linear(name.stem) and not template.has_text and not template.hidden
    return expanded(at, *template.args[indices:]) if is_linear else at(*template.args[indices:])


def _is_whole(a: Attempt, name: Piece, index: Term) -> bool:
    """Whether all the indices of this stem are whole, so that it is a sequence."""
    symbols = a.survey.subscripts.get(name.stem, set())
    numbers = (node for node in t.subterms(index) if node.op == "num")
    is_counted = index.ops <= {"var", "num", "add", "mul"} and all(map(t.is_whole, numbers))
    are_counters = all(x in COUNTERS or a.is_whole(x) for x in index.free)
    is_counted = is_counted and not a.survey.says(head_key(name), "divided")
    return is_counted and are_counters and all(map(a.survey.is_whole, symbols))


def _note_doubts(a: Attempt, name: Piece) -> None:
    survey, text = a.survey, as_latex(name.tokens[: 1 + name.primes])
    head = head_key(name)
    if survey.says(head, "scalar", "whole") or (survey.says(head, "real") and not name.primes):
        return
    if survey.kind(head) == "vector" and not survey.is_function(head) and not survey.has_rows:
        return
    is_function = survey.says(head, "applied") or survey.is_called(name.stem, "function|->")
    if is_function and survey.kind(head) == "number":
        a.guess(f"{text} is taken for a number, though it is a function elsewhere")
    elif name.primes and not survey.is_defined(name) and not survey.is_real(head):
        a.guess(f"{text} is taken for a variable of its own")
    elif name.head.text[-1] == "}" and len(name.stem) > 3 and not survey.is_defined(name):
        a.guess(f"{name.stem} is taken for a variable")


def _generic_constant(a: Attempt, name: Piece) -> Term:
    at = name.head
    key = f"generic:{name.stem}:{at.file}:{at.line}:{at.column}:{len(a.swallowed)}"
    about = Opaque((at,), least=0, is_symbol=True)
    return a.unknowns.term(key, lambda: f"{name.stem}_other", REAL, opaque=about)


def _applied(a: Attempt, g: Parser, name: Piece, bracket: Piece, *, is_sure: bool) -> Term:
    survey, cursor = a.survey, g.cursor
    if name.is_bare and name.stem in _SPECIAL_FUNCTIONS and not survey.is_defined(name):
        is_own = survey.says(name.stem, "plain") or survey.is_called(name.stem, ".")
        is_real = evident_sort(a, bracket.inner) is REAL and not has_sign(bracket.inner, SEPARATORS)
        if is_real and not is_own:
            a.guess(f"{name.head.text} is taken for the {name.stem} function")
            return names.built_in(g, cursor.take(), _SPECIAL_FUNCTIONS[name.stem], None)
    cursor.position += len(name.tokens) + len(bracket.tokens)
    tokens = [*name.tokens, *bracket.tokens]
    if not is_sure:
        a.guess(f"{as_latex(tokens)} is taken for a function's value, though it may be a product")
    is_followed = bool(bracket.upper or cursor.peek().text == "!")
    if bracket.primes or bracket.is_starred or bracket.lower or (is_followed and not is_sure):
        if not (sort := evident_sort(a, [name, bracket])):
            raise no_number(a, name)
        return opaque_term(a, g, Opaque(tuple(tokens)), sort=sort)
    if derivative := _derivative(a, g, name, bracket):
        return g.scripted(derivative, None, bracket.upper)
    if name.upper and "".join(texts(name.above)).lstrip("-").isdigit():
        a.guess(f"{as_latex(name.tokens)} is taken for a function of its own")
    is_row = is_transposed(name)
    value = _unknown(a, g, name, bracket, is_power=not name.upper or is_row)
    return g.scripted(value, None, name.upper if is_row else bracket.upper)


def _derivative(a: Attempt, g: Parser, name: Piece, bracket: Piece) -> Term | None:
    """f'(x) and f^{(k)}(x), for a real function of a real variable."""
    is_ordered = has_label(name) and texts(name.above[:1]) == ["("] and not name.primes
    # Without a factorial beside it, as in Taylor's formula, x^{(k)}(t) may be an iterate.
    is_expanded = any(token.text == "!" for token in every_token(a.step.tokens))
    is_ordered = is_ordered and ((name.stem in USUALLY_FUNCTIONS and not name.lower) or is_expanded)
    is_primed = name.primes and not name.upper and name.head.text[-1] != "}"
    if not (is_primed or is_ordered) or has_sign(bracket.inner, SEPARATORS | COMPARISONS):
        return None
    if a.is_bound(g, natural_name(name)) or a.survey.is_introduced(name):
        return None
    point = Template(a, g).value_of(bracket.inner, is_pointwise=True)
    plain = [x for x in name.tokens if x.text != "'" and x is not name.upper]
    f = function_of(a, g, plain, REAL) if point and point.sort is REAL else None
    if not point or not f or f.args[0].sort is not REAL:
        return None
    order = g.value(name.above, name.head) if is_ordered else t.num(name.primes)
    return t.call("Derivative", f, order, point)


def function_of(a: Attempt, g: Parser, tokens: Tokens, domain: Sort) -> Term | None:
    """The lambda of a name such as f or f_t."""
    found = pieces(tokens)
    if len(found) != 1 or not found[0].stem:
        return None
    name, at = found[0], tokens[0]
    letter = next(x for x in ("u", "v", "w", "xi", "chi") if x == "chi" or not a.survey.has(x))
    argument = Token(letter if len(letter) == 1 else "\\" + letter, at.file, at.line, at.column)
    opener, closer = (argument._replace(text=text) for text in "()")
    name = with_bracket([*tokens, opener, argument, closer], 0)
    variable = letter if domain is REAL else Symbol(letter, domain)
    with (
        g.scope.binding({letter: None if isinstance(variable, str) else variable}),
        a.at_points(()),
    ):
        body = _unknown(a, g, name, name.bracket, is_power=not name.upper)
    return Term("lambda", (body,), (variable,))
