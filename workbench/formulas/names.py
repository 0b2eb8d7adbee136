"""Factors that start with a name: variables, abbreviations and functions."""

from __future__ import annotations

import re

from workbench.formulas import arithmetic, dots, objects
from workbench.formulas.cursor import (
    Cursor,
    closer,
    index_parts,
    letter,
    variable_name,
    written_name,
)
from workbench.formulas.parser import Parser
from workbench.formulas.scope import Doubt
from workbench.formulas.special_functions import is_ours, is_redefined, may_be_double_zeta, note_use
from workbench.formulas.tidy import every_token, outermost, split
from workbench.formulas.vocabulary import (
    ANGULAR,
    BRACKETS,
    COUNTERS,
    FREE_WORDS,
    FUNCTIONS,
    OPERATORS,
    WITHOUT_BRACKETS,
    function_word,
)
from workbench.kernel import term as t
from workbench.kernel.functions import record
from workbench.kernel.sorts import REAL, IllSorted
from workbench.kernel.term import Term
from workbench.notation.abbreviations import stand_in
from workbench.notation.reader import is_reserved_function
from workbench.spellings import QUOTIENTS
from workbench.tex.tokens import BLANK, GLUED, THIN, LatexError, Token, Tokens, texts

_GROUPING = ("(", "[", r"\{")
_GREEK_FUNCTIONS = {"Gamma": ("gamma", "uppergamma"), "zeta": ("zeta", "hurwitz")}
_MARKED = {
    ("Li", "_"): "polylog", ("Ai", "'"): "airyaiprime", ("Bi", "'"): "airybiprime",
    ("erf", "-1"): "erfinv",
}  # fmt: skip
_INVERTIBLE = ("sin", "cos", "tan", "sinh", "cosh", "tanh")
_PREFIXES = {"d": "a differential", "Delta": "a difference or the Laplacian"}
# Typed without its backslash, a word would be read as a product of its letters.
_BARE_WORD = re.compile(
    r"(arc)?(sin|cos|tan|cot)|log|ln|exp|max|min|sqrt|abs|erf|lim|sup|inf|sum|pi$|oo$|and$|or$|for$|if$|in$"
    r"|eps|alpha|beta|[Gg]amma|delta|theta|lambda|sigma|omega"
)


def function_name(name: str) -> str:
    """The name in the notation of an author's function, which must not be one of ours."""
    return name + "_" * (is_reserved_function(name) or name in OPERATORS)


def listed(tokens: Tokens) -> list[Tokens]:
    r"""A function's arguments: `x, y`, `x; \theta` or `p \| q`. Two double bars make a norm."""
    return split(tokens, ",", ";", *[r"\|"] * (texts(tokens).count(r"\|") == 1))


def read(g: Parser) -> Term:
    cursor, scope = g.cursor, g.scope
    if not scope.unaided:
        _refuse_bare_word(g)
    if term := _with_marks(g):
        return term
    word = function_word(cursor.peek().text) or _applied_free_word(g)
    token = cursor.peek()
    if word:
        note_use(scope, word)
        return _operator(g, cursor.take(), word)
    if scope.unaided:
        return scope.unaided.name(g)
    stem, primes, lower, upper = written_name(cursor)
    if term := objects.named(g, token, stem, primes, lower, upper):
        return term
    positive_part = lower if lower and texts(lower.args[0]) == ["+"] else None
    lower = None if positive_part else lower
    if token.text == r"\mathrm{Catalan}" or (
        stem == "gamma" and lower and texts(lower.args[0]) == [r"\mathrm{E}"]
    ):
        constant = Term("const", (), "EulerGamma" if lower else "Catalan")
        return g.scripted(constant, positive_part, upper)
    # A prime is part of a name if that name is declared, and otherwise a derivative.
    for base, order in ((stem + "prime" * primes, 0), (stem, primes)):
        name = function_name(variable_name(base, lower)) if not lower or index_parts(lower) else ""
        known = scope.abbreviations.get(name)
        if lower and base in scope.indexed and not (known and not known.indices):
            indices = [g.value(part, lower) for part in split(lower.args[0], ",")]
            return _call(g, token, scope.indexed[base], indices, order, upper)
        if name in scope.functions or (known and known.parameters):
            if positive_part:
                raise LatexError(f"write ({name}(x))_+ for a positive part", positive_part)
            return _call(g, token, name, [], order, upper)
    name = variable_name(stem + "prime" * primes, lower)
    if (
        name in _GREEK_FUNCTIONS
        and cursor.peek().text == "("
        and name not in scope.declared
        and not positive_part
    ):
        problem = (
            f"{name}(...) may be a function or a product: for a product, declare '{name} in R'"
        )
        scope.doubts.append(Doubt(name, LatexError(problem, token), unless="absent"))
        return _greek_function(g, token, _GREEK_FUNCTIONS[name][_count_arguments(g) == 2], upper)
    if lower:
        scope.subscripts[name] = set(index_parts(lower) or ())
    if upper and texts(upper.args[0]) == ["+"]:
        problem = f"{name}^+ may be a name or a positive part: rename it, or write ({name})_+"
        scope.doubts.append(Doubt(name, LatexError(problem, token)))
    else:
        _note_variable(g, token, name)
    return g.scripted(t.PI if name == "pi" else t.var(name), positive_part, upper)


def _greek_function(g: Parser, token: Token, op: str, upper: Token | None) -> Term:
    if op != "hurwitz":
        return built_in(g, token, op, upper)
    s, a = _arguments(g, token, 2)
    if may_be_double_zeta(s, a, g.scope.facts):
        advice = r"write \operatorname{hurwitz} for Hurwitz's function"
        raise LatexError(f"this may be a double zeta value: {advice}", token)
    return _raised(g, t.call(op, s, a), upper) if upper else g.postfix(t.call(op, s, a))


def _count_arguments(g: Parser, ahead: int = 0) -> int:
    """In the brackets that open there, or 0 if none do."""
    if g.cursor.peek(ahead).text not in _GROUPING:
        return 0
    rest = Cursor(g.cursor.tokens[g.cursor.position + ahead :], g.cursor.peek())
    return len(listed(rest.tokens[1 : closer(rest)]))


def _upright_word(token: Token) -> str:
    return letter(token) if token.text.startswith((r"\mathrm", r"\text")) else ""


def _marked_function(g: Parser, ahead: int = 0) -> str:
    r"""The function of \mathrm{Li}_s(x), \mathrm{Ai}'(x) or \mathrm{erf}^{-1}(x)."""
    token, mark = g.cursor.peek(ahead), g.cursor.peek(ahead + 1)
    word = _upright_word(token) or function_word(token.text)
    sign = "".join(texts(mark.args[0])) if mark.text == "^" else mark.text
    op = _MARKED.get((word, sign), "")
    if not op or _count_arguments(g, ahead + 2) != 1:
        return ""
    if word == "erf":
        return "" if _own_meaning(g, word) or is_redefined(g.scope, word) else op
    return op if is_ours(g.scope, word) else ""


def _with_marks(g: Parser) -> Term | None:
    if not (op := _marked_function(g)):
        return None
    token, mark = g.cursor.take(), g.cursor.take()
    note_use(g.scope, _upright_word(token))
    order = [g.value(mark.args[0], mark)] if mark.text == "_" else []
    return g.postfix(t.call(op, *order, *_arguments(g, token, 1)))


def _applied_free_word(g: Parser, ahead: int = 0) -> str:
    r"""The Si of \mathrm{Si}(x), unless the author has a variable or a function of that name."""
    word = _upright_word(g.cursor.peek(ahead))
    if word not in FREE_WORDS or not is_ours(g.scope, word):
        return ""
    ahead += 1 + (g.cursor.peek(ahead + 1).text == "^")
    following, arity = g.cursor.peek(ahead), record.FUNCTIONS[FUNCTIONS[word]].arity
    if g.scope.unaided and _count_arguments(g, ahead) not in (0, arity):
        return ""  # as in Bi(n, p), a distribution
    is_bare = letter(following) or following.text.isdigit() or following.text == r"\frac"
    is_applied = following.text in _GROUPING or (is_bare and FUNCTIONS[word] in WITHOUT_BRACKETS)
    return word if is_applied else ""


def _refuse_bare_word(g: Parser) -> None:
    word = ""
    while (
        len(word) < 8
        and len((token := g.cursor.peek(len(word))).text) == 1
        and token.text.isalpha()
    ):
        if word and token.gap > GLUED:
            break
        word += token.text
    before = g.cursor.peek(-1)
    inside_word = g.cursor.peek().gap == GLUED and before.text.isalpha()
    if (match := _BARE_WORD.match(word)) and not (inside_word and len(match[0]) < 3):
        raise LatexError(
            f"'{match[0]}' would be a product of letters: write it as a command, or space the "
            "letters",
            g.cursor.peek(),
        )


def _note_variable(g: Parser, token: Token, name: str) -> None:
    """`x(1-x)` is a product if x is a variable elsewhere. Nobody writes a product as `C(d)`."""
    cursor, scope = g.cursor, g.scope
    declare = f"declare '{name} in R' for a variable"
    if cursor.peek().text in _GROUPING:
        as_function = f"'let {name}(x) = ...', 'function {name}' or '{name}: R -> R' for a function"
        if name in ("O", "o", "Ocal"):
            as_function = r"a moving variable, as in 'n \to \infty', or 'uniform O', for an order"
        end = closer(cursor)
        inside, after = (
            cursor.tokens[cursor.position + 1 : end],
            texts(cursor.tokens[end + 1 : end + 2]),
        )
        single = all(part.text.isdigit() for part in inside) or (
            letter(inside[0]) and set(texts(inside[1:])) <= {"_", "'"}
        )
        if (single and after != ["_"]) or len(split(inside, ",", ";")) > 1:
            if name == "B":
                as_function += r", or write \mathrm{B} for the Beta function"
            raise LatexError(
                rf"{name}(...) is not a known function: declare {as_function}, or write \cdot",
                token,
            )
        if name not in ("pi", "e", *scope.abbreviations):
            problem = f"{name}(...) may be a product or a function: {declare}, or {as_function}"
            scope.doubts.append(Doubt(name, LatexError(problem, token)))
    else:
        scope.variables.add(name)
    if meaning := _other_meaning(g, token, name):
        problem = f"{name} may mean {meaning}: {declare}, or 'let {name} = ...'"
        scope.doubts.append(Doubt(name, LatexError(problem, token), unless="declared"))


def _other_meaning(g: Parser, token: Token, name: str) -> str:
    """What an undeclared name may be, other than a real variable."""
    following = g.cursor.peek()
    is_prefix = g.cursor.peek(-1) is token and letter(following) and following.gap < THIN
    if is_prefix and name in _PREFIXES:
        return _PREFIXES[name]
    if is_prefix and token.text in (r"\mathfrak", r"\mathscr") and name[0].isupper():
        return "an operator"
    if is_prefix and token.text.startswith(r"\mathsf"):
        return "an operator"
    if token.text.startswith((r"\mathrm", r"\text", r"\mathcal")):
        return "a constant, a set or an operator"
    stem = name.partition("_")[0]
    if stem.endswith("star"):
        return "a conjugate or an adjoint"
    return (
        r"the imaginary unit (say so by 'i = \sqrt{-1}')"
        if name == "i"
        else "a derivative" * ("prime" in stem)
    )


def _arguments(g: Parser, head: Token, count: int | None) -> list[Term]:
    cursor, opener = g.cursor, g.cursor.peek()
    if opener.text not in _GROUPING:
        raise LatexError(f"{head.text} is a function and needs its argument in brackets", head)
    end = closer(cursor)
    parts = listed(cursor.tokens[cursor.position + 1 : end])
    cursor.position = end
    cursor.expect(BRACKETS[opener.text])
    if len(parts) != count if count else len(parts) < 2:
        raise LatexError(
            f"{head.text} takes {count or 'two or more'} argument{'s' * (count != 1)}", head
        )
    return [
        dots.GAP if not count and texts(part) == [r"\dots"] else g.value(part, opener)
        for part in parts
    ]


def _call(
    g: Parser, token: Token, name: str, indices: list[Term], primes: int, upper: Token | None
) -> Term:
    """An author's function or sequence, perhaps differentiated."""
    known = g.scope.abbreviations.get(name)
    if len(indices) != (known.indices if known else 0):
        raise LatexError(f"the subscript does not match that of {name}", token)
    count = len(known.parameters) - len(indices) if known else 1
    order = t.num(primes)
    if count and upper:
        if primes or texts(upper.args[0][:1]) != ["("] or len(outermost(upper.args[0])) > 1:
            raise LatexError(
                f"this may be a power, an iterate or an inverse: write {name}(x)^2 for a power",
                upper,
            )
        order, upper = g.value(upper.args[0], upper), None
    arguments = _arguments(g, token, count) if count else []

    def applied(*values: Term) -> Term:
        if not known:
            return Term("apply", (t.ZERO, *values), name)
        return stand_in(name, known.body, (*indices, *values))

    if order is t.ZERO:
        return g.postfix(applied(*arguments)) if count else g.scripted(applied(), None, upper)
    if count != 1:
        raise LatexError(f"{name} has no single argument to differentiate by", token)
    taken = {*g.scope.free(applied(order)), *g.scope.abbreviations, *g.scope.functions}
    variable = t.fresh(arguments[0].value if arguments[0].op == "var" else "t", taken)
    return g.postfix(t.binder("Derivative", applied(t.var(variable)), variable, order, *arguments))


def built_in(g: Parser, token: Token, op: str, upper: Token | None) -> Term:
    values = _arguments(g, token, None if op in ("Min", "Max") else record.FUNCTIONS[op].arity)
    if len(values) > 100:
        raise LatexError("a list is past the limit of 100 entries", token)
    if dots.GAP in values:
        return g.postfix(dots.extreme(g, "Sup" if op == "Max" else "Inf", values, token))
    while len(values) > 2 and op in ("Min", "Max") and g.scope.unaided:  # as the notation nests it
        values = [*values[:-2], t.call(op, *values[-2:])]
    term = t.call(op, *values[: record.FUNCTIONS[op].arity])
    for value in values[record.FUNCTIONS[op].arity :]:
        term = t.call(op, term, value)
    return _raised(g, term, upper) if upper else g.postfix(term)


def _raised(g: Parser, term: Term, upper: Token) -> Term:
    r"""The power in \sin^2 x."""
    exponent = g.exponent(upper)
    if exponent is t.num(-1) and g.scope.unaided and term.op in _INVERTIBLE:
        g.scope.unaided.guess("^{-1} is taken for the inverse function")
        return t.call("a" + term.op, *term.args)
    if exponent is t.num(-1):
        raise LatexError(
            r"^{-1} may be the inverse or the reciprocal: write \arcsin, say, or \frac", upper
        )
    return arithmetic.raised(term, exponent)


def _own_meaning(g: Parser, word: str) -> str:
    r"""The author's function that takes the place of a built-in one. \log and \ln are two."""
    op = FUNCTIONS.get(word)
    alike = [other for other in sorted(OPERATORS) if FUNCTIONS[other] == op != "log"]
    for spelling in (word, *alike):
        name = function_name(spelling)
        if name != spelling and (name in g.scope.abbreviations or name in g.scope.functions):
            return name
    return ""


def _operator(g: Parser, token: Token, word: str) -> Term:
    cursor = g.cursor
    lower, upper = cursor.scripts()
    if lower and word != "log":
        raise LatexError(f"cannot read a subscript on {token.text}", lower)
    own = "" if lower else _own_meaning(g, word)
    if not (own or lower) and is_redefined(g.scope, word):
        raise LatexError(f"the text gives {word} a meaning of its own", token)
    if word == "log" and not lower and not own:
        problem = r"the text gives \log a base of its own: declare it, as in 'let \log = \log_2'"
        g.scope.doubts.append(Doubt(word, LatexError(problem, token), unless="natural"))
    if own and word not in OPERATORS:
        return _call(g, token, own, [], 0, upper)
    if FUNCTIONS[word] not in WITHOUT_BRACKETS:
        return built_in(g, token, FUNCTIONS[word], upper)
    op, bracketed = FUNCTIONS[word], cursor.peek().text in _GROUPING
    argument = g.bracket(is_argument=True) if bracketed else _bare_argument(g, token, op, upper)
    following = cursor.peek().text
    unclear = f"this {following} may apply to the argument or to the value of {token.text}"
    if bracketed and following in ("!", "_"):
        raise LatexError(f"{unclear}: add brackets", cursor.peek())
    if bracketed and following == "^" and argument.args and op != "exp":
        g.doubt(unclear, "add brackets", cursor.peek())
        is_inside = op == "log" and not "".join(texts(cursor.peek().args[0][:1])).isdigit()
        if is_inside != g.prefers("the power belongs elsewhere"):  # as in \log(1 + x)^n
            argument = g.postfix(argument)
    if bracketed and argument.op == "add" and _may_go_on(g, op):
        unclear = f"this may still belong to the argument of {token.text}"
        g.doubt(unclear, r"add brackets, or \cdot", cursor.peek())
        if op == "log" or (argument.free <= COUNTERS and cursor.peek().gap < THIN):
            argument = g.multiplied([(token, argument), (cursor.peek(), g.factor())])
    is_round = t.is_whole(argument) and argument.value and not argument.value % 15
    if op in ANGULAR and is_round and g.prefers("angles are in degrees"):
        argument = argument / 180 * t.PI
    if own:
        known = g.scope.abbreviations.get(own)
        if known and len(known.parameters) != 1:
            raise LatexError(f"{token.text} takes one argument", token)
        term = Term("call", (argument,), own) if known else Term("apply", (t.ZERO, argument), own)
    elif op in QUOTIENTS:
        top, bottom = (t.call(name, argument) if name else t.ONE for name in QUOTIENTS[op])
        term = top / bottom
    else:
        term = arithmetic.function_of(op, argument)
    if lower:
        term = _to_base(term, g.value(lower.args[0], lower))
    elif word == "log" and (unaided := g.scope.unaided):
        base = unaided.conventions.log_base
        if base and texts(base) != ["e"]:
            term = _to_base(term, g.value(base, token))
        elif not base:
            if base is not None:
                unaided.guess(r"the text leaves the base of \log open")
            has_exp = any(each.text == r"\exp" for each in every_token(unaided.step.tokens))
            for usual in (2,) if has_exp else (2, 10):
                if term.sort is REAL and g.prefers(f"logarithms are to base {usual}"):
                    term = _to_base(term, t.num(usual))
    if upper:
        return _raised(g, term, upper)
    return g.postfix(term) if bracketed else term


def _to_base(logarithm: Term, base: Term) -> Term:
    if logarithm.sort is not REAL:
        raise IllSorted("a logarithm to a base is read only of a real number")
    return logarithm / t.call("log", base)


def _may_go_on(g: Parser, op: str) -> bool:
    r"""The brackets may hold only a first factor, as in \sin(n+1)x and \log(n+1)(n+2)."""
    following = g.cursor.peek()
    if op == "log":
        return following.text == "(" and following.gap < THIN
    is_exponential = following.text in ("e", r"\mathrm{e}") and g.cursor.peek(1).text == "^"
    return op in ANGULAR and g.at_factor() and not _at_function(g) and not is_exponential


def _bare_argument(g: Parser, head: Token, op: str, upper: Token | None) -> Term:
    r"""The x of \sin x, or a run such as 2\pi x. Only another function may follow it."""
    cursor = g.cursor
    factors = [(cursor.peek(), g.factor())]
    while g.at_factor() and letter(token := cursor.peek()) and not _at_function(g):
        _, last = factors[-1]
        may_be_spaced = token.text[0] == "\\" or (last.op == "num" and op in ANGULAR)
        if last.args or factors[-1][0].args or token.gap > (BLANK if may_be_spaced else GLUED):
            break
        factors.append((token, g.factor()))
    letters = [term for _, term in factors if term.free]
    powers = len(letters) > 1 and any(term.args for term in letters)
    following = cursor.peek().text
    numbers = following == r"\cdot" and not letters and cursor.peek(1).text.isdigit()
    is_divided = following == "/" and not _at_function(g, 1)
    argument, unclear = (
        g.multiplied(factors),
        f"it is unclear where the argument of {head.text} ends",
    )
    if not (powers or numbers or is_divided or (g.at_factor() and not _at_function(g))):
        return argument
    g.doubt(unclear, "put it in brackets", head)
    after = cursor.peek(is_divided)
    is_inside = argument is t.ONE or (op in ANGULAR and after.text.isdigit())
    if is_divided and is_inside != g.prefers("the argument ends elsewhere"):
        cursor.take()  # as in \log 1/\delta and \sin \pi/4
        return g.multiplied([(head, argument), (after, arithmetic.reciprocal(g.factor()))])
    is_apart = after.gap >= THIN or after.text == "e" or not letter(after)
    if (
        after.text == "(" and after.gap < THIN and not upper
    ):  # as in \log n(n + 1) and \log 2(n + 1)
        inside = cursor.tokens[cursor.position : closer(cursor)] if not is_divided else []
        is_apart = bool(letters) and argument.free.isdisjoint(map(letter, inside))
    elif not letters and not upper:
        is_apart = after.gap >= THIN
    is_over = letter(after) in argument.free if is_divided else is_apart
    # As in \sqrt{2 \log N / T}, where N/T would be in brackets.
    is_over = is_over or (
        is_divided and op == "log" and argument.op == "var" and after.text in ("T", "n", "t")
    )
    if powers or not (numbers or is_over):
        raise LatexError(unclear, head)
    return argument


def _at_function(g: Parser, ahead: int = 0) -> bool:
    text = g.cursor.peek(ahead).text
    word = function_word(text) or _applied_free_word(g, ahead) or _marked_function(g, ahead)
    return bool(word) or text in (r"\int", r"\sum", r"\prod")
