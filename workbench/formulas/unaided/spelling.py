"""One spelling for what authors write in several ways, and names for what they have not named."""

from __future__ import annotations

import re
from dataclasses import replace

from workbench.document.step import Fact
from workbench.formulas.appearances import bound_names, is_turned
from workbench.formulas.cursor import letter
from workbench.formulas.pieces import (
    COMPARISONS,
    ORDERS,
    SEPARATORS,
    Piece,
    cut,
    flat_text,
    has_sign,
    joined,
    piece_at,
    pieces,
)
from workbench.formulas.symbols import typeset_name
from workbench.formulas.tidy import like, split, tidy
from workbench.formulas.unaided.reordering import in_usual_order, may_be_dependent
from workbench.formulas.vocabulary import CONNECTIVES
from workbench.tex.lexer import lex
from workbench.tex.tokens import BLANK, GLUED, Token, Tokens, texts

HALVES = ("1/2", r"\frac{1}{2}")
_AS_EQUALS = (r"\coloneqq", r"\eqqcolon", r"\triangleq")
# Typed without a backslash, these would be products of their letters.
_WORDS = re.compile(
    r"(arc)?(sin|cos|tan)h?|log|ln|exp|max|min|sup|inf|det|dim|deg|[Vv]ar|[Cc]ov|KL|Pr|[Tt]r"
    r"|(?=.*[aeiou])[A-Za-z][a-z]{3,}"
)
_BARS = ((r"\lvert", r"\rvert", "|"), (r"\lVert", r"\rVert", r"\|"))
_SPOKEN = {
    "|": "given", "+": "plus", "-": "minus", "=": "is", "<": "lt", ">": "gt", "'": "prime",
    "*": "star", r"\nabla": "grad", r"\partial": "d",
    **dict.fromkeys((r"\frac", r"\cdot", r"\langle", r"\rangle", r"\dots"), ""),
}  # fmt: skip
_INCREMENTED = frozenset("xyzs") | {r"\theta", r"\lambda"}  # \Delta x is one name
_IN_TWO_FONTS = {
    (r"\mathbb{V}", r"\mathrm{ar}"): r"\mathrm{Var}",
    (r"\mathbb{C}", r"\mathrm{ov}"): r"\mathrm{Cov}",
    (r"\mathbb{P}", r"\mathrm{r}"): r"\Pr",
}
_CONNECTIVES = {r"\vee": r"\lor", r"\bigvee": r"\lor", r"\wedge": r"\land", r"\bigwedge": r"\land"}
_VARIANCE = re.compile(r"\\(mathrm|text)\{[Vv]ar\}")
_AFTER_A_TERM: list[list[str]] = [[], *([sign] for sign in (*"+-),", *COMPARISONS))]
_LONGEST_NAME, _LONGEST_EVENT = 28, 80


def respelled(tokens: Tokens) -> list[Token]:
    r"""With `=` for `:=`, a word for `Var` or `\arg\min`, and plain bars where one is unpaired."""
    words = [token.text for token in tokens]
    plain = dict.fromkeys(_AS_EQUALS, "=")
    for left, right, bar in _BARS:
        if words.count(left) != words.count(right):
            plain |= {left: bar, right: bar}
    if _has_plain_mean(tokens):
        plain["E"] = r"\mathbb{E}"
    after = (tokens[i + 1 : i + 4] for i, word in enumerate(words) if word == r"\Delta")
    has_increments = all(map(_is_incremented, after))
    result: list[Token] = []
    position = 0
    while position < len(tokens):
        token, end = tokens[position], position + 1
        following = words[end] if words[end:] else ""
        if _is_all_ones(token, following):
            token = token._replace(text=r"\vec", args=(tuple(like(token, r"\mathit{ones}")),))
        elif word := _IN_TWO_FONTS.get((token.text, following.replace(r"\text", r"\mathrm"))):
            token, end = token._replace(text=word), end + 1
        elif token.text == "I" and _is_event(pieces(tokens[end : end + _LONGEST_EVENT])):
            token = token._replace(text=r"\mathbb{1}")
        elif token.args and not letter(token):
            token = token._replace(args=tuple(tuple(respelled(part)) for part in token.args))
        elif token.text in plain:
            token = token._replace(text=plain[token.text])
        elif token.text == r"\Delta" and has_increments:
            token, end = token._replace(text=rf"\mathit{{{letter(tokens[end])}Delta}}"), end + 1
        elif token.text == r"\not" and words[end : end + 1] == [r"\in"]:
            token, end = token._replace(text=r"\notin"), end + 1
        elif token.text == r"\arg" and words[end : end + 1] in ([r"\min"], [r"\max"]):
            token, end = token._replace(text=r"\arg" + words[end][1:]), end + 1
        elif match := re.fullmatch(r"\\(?:mathrm|text)\{arg\W*(min|max)\}", token.text):
            token = token._replace(text=r"\arg" + match[1])
        elif _is_letter(token) and not (result and _is_letter(result[-1]) and token.gap == GLUED):
            last = end
            while last < len(tokens) and _is_letter(tokens[last]) and tokens[last].gap == GLUED:
                last += 1
            word = "".join(words[position:last])
            is_applied = words[last : last + 1] in (["("], ["["], ["_"], [r"\{"])
            if (is_applied or len(word) > 4 or word in ("log", "sin", "cos")) and _WORDS.fullmatch(
                word
            ):
                token, end = token._replace(text=rf"\mathrm{{{word}}}"), last
        result.append(token)
        position = end
    return in_usual_order(_with_joint_means(_with_connectives(_with_bracketed_variances(result))))


def _is_all_ones(token: Token, following: str) -> bool:
    if token.text == r"\vec":
        return texts(token.args[0]) == ["1"]
    return token.text == r"\mathbf{1}" and following not in ("_", "(", "[", r"\{")


def _is_event(found: list[Piece]) -> bool:
    """Whether these start with an inequality in brackets."""
    inner = found[0].inner if found and found[0].head.text in ("(", "[", r"\{") else []
    if len(inner) == 1 and inner[0].head.text == r"\{":
        inner = inner[0].inner
    return has_sign(inner, ORDERS) and not has_sign(inner, SEPARATORS - {r"\land"})


def _with_connectives(tokens: list[Token]) -> list[Token]:
    r"""The \vee of `(x > 0) \vee (y > 0)` is no maximum."""
    if _CONNECTIVES.keys().isdisjoint(texts(tokens)):
        return tokens
    found, result = pieces(tokens), list[Token]()
    for position, piece in enumerate(found):
        sides = found[max(position - 1, 0) : position], found[position + 1 : position + 2]
        if piece.head.text in _CONNECTIVES and all(map(_is_event, sides)):
            result.append(piece.head._replace(text=_CONNECTIVES[piece.head.text]))
        elif piece.kind == "group" and piece.inside:
            rest = piece.tokens[1 + len(piece.inside) :]
            result += [piece.head, *_with_connectives([*piece.inside]), *rest]
        else:
            result += piece.tokens
    return result


def _with_bracketed_variances(tokens: list[Token]) -> list[Token]:
    """Var X as Var(X), where nothing follows that could lie under it."""
    places = [i for i, token in enumerate(tokens[:-1]) if _VARIANCE.fullmatch(token.text)]
    for start in (place + 1 for place in reversed(places)):
        name = piece_at(tokens, start)
        end = start + len(name.tokens)
        is_a_variable = name.stem and name.stem not in "fgh" and not name.upper
        if is_a_variable and texts(tokens[end : end + 1]) in _AFTER_A_TERM:
            tokens[start:end] = spliced(tokens[start]._replace(gap=GLUED), "(", name.tokens, ")")
    return tokens


def _with_joint_means(tokens: list[Token]) -> list[Token]:
    """E_x[E_y[Z]] as E_{x,y}[Z], if the formula has such a mean too."""
    if texts(tokens).count(r"\mathbb{E}") < 3:
        return tokens
    found = pieces(tokens)
    means = [(i, p) for i, p in enumerate(found) if _is_marked_mean(p)]
    for position, outer in means:
        inner = outer.bracket.inner if outer.bracket else []
        if len(inner) != 2 or not _is_marked_mean(inner[0]) or inner[1].upper:
            continue
        both = scripted(outer.head, "_", outer.below, ",", inner[0].below)
        is_whole = not (found[position + 1].upper or may_be_dependent(split(both[0].args[0], ",")))
        if is_whole and any(flat_text(p.tokens[1:]) == flat_text(both) for _, p in means):
            before, after = joined(found[:position]), joined(found[position + 2 :])
            return [*before, outer.head, *both, *inner[1].tokens, *after]
    return tokens


def _is_marked_mean(sign: Piece) -> bool:
    return (
        sign.head.text == r"\mathbb{E}"
        and len(sign.tokens) == 2
        and bool(sign.lower and sign.bracket)
    )


def _is_incremented(after: Tokens) -> bool:
    r"""What follows a \Delta. The power in \Delta x^2 may be that of x alone."""
    if not after or after[0].text not in _INCREMENTED or after[0].gap > BLANK:
        return False
    name = pieces(after)[0]
    return not name.upper or is_turned(name) or texts(name.above[:1]) == ["("]


def _has_plain_mean(tokens: Tokens) -> bool:
    """As EX and E(X + 1) are."""
    words = "".join(" " * (token.gap > BLANK) + token.text[-1:] for token in tokens)
    return (
        "E" in texts(tokens)
        and bool(re.search(r"E(\(\d*)?[XYZ]", words))
        and not re.search(r"E($|[^(\[|XYZ])", words)
    )


def opened(fact: Fact) -> Fact:
    r"""With the x of `\forall x \in S: A \implies B` general, and the rest as conditions."""
    if not any(token.text == r"\forall" for token in fact.tokens):
        return fact
    found = pieces(fact.tokens)
    parts = cut(found, [r"\forall"])
    if parts[0] and len(parts) == 2 and not has_sign(parts[0], (*CONNECTIVES, r"\exists", ":")):
        head, body = parts[1], parts[0][: -1 if parts[0][-1].head.text == "," else None]
    elif not parts[0] and has_sign(parts[1], ":"):
        head = cut(parts[1], ":")[0]
        body = found[len(head) + 2 :]
    else:
        return fact
    names = bound_names(joined(head))
    if not body or not names or has_sign(head, (*CONNECTIVES, r"\exists", ":")):
        return fact
    conditions = [head] * has_sign(head, COMPARISONS)
    premise, *rest = cut(body, [r"\implies"])
    if len(rest) == 1 and premise and not has_sign(premise, (r"\forall", r"\exists", r"\iff")):
        conditions, body = [*conditions, premise], rest[0]
    return opened(
        replace(
            fact,
            tokens=tuple(joined(body)),
            conditions=(*fact.conditions, *(tuple(joined(each)) for each in conditions)),
            general=fact.general | {name.stem for name in names if name.is_bare},
        )
    )


def _is_letter(token: Token) -> bool:
    return len(token.text) == 1 and token.text.isascii() and token.text.isalpha()


def spliced(at: Token, *parts: str | Tokens) -> list[Token]:
    """Tokens, with new ones between them that are given as words with blanks."""
    runs = (like(at, *part.split()) if isinstance(part, str) else part for part in parts)
    return [token for run in runs for token in run]


def scripted(at: Token, script: str, *parts: str | Tokens) -> list[Token]:
    """A subscript or a superscript that holds these."""
    return [at._replace(text=script, gap=GLUED, args=(tuple(spliced(at, *parts)),))]


def tokens_of(name: str, at: Token) -> list[Token]:
    """Those of a variable of the notation."""
    return tidy(lex(typeset_name(name)[0], at), tolerant=True)


def spoken(text: str, prefix: str = "") -> str:
    """A name that recalls the flat text of a formula, such as H_X_given_Y."""
    text = re.sub(r"\\(math|text)[a-z]*\{|\\\||#\d*|@\d+", " ", text.replace(r"\#", " card "))
    words = [prefix] * bool(prefix)
    for part in re.findall(r"\\?[A-Za-z][A-Za-z0-9]*|\d+|.", text):
        is_silent = part == "|" and text.count("|") % 2 == 0
        word = "" if is_silent else _SPOKEN.get(part, re.sub("[^A-Za-z0-9]", "", part))
        if words and len("_".join(words)) + len(word) >= _LONGEST_NAME:
            break
        words += [word] * bool(word)
    name = "_".join(words)
    return name if name[:1].isalpha() else f"term_{name}".rstrip("_")
