"""Fonts, accents and words."""

from __future__ import annotations

import re

from workbench.formulas.cursor import letter
from workbench.formulas.tidy.state import SPACES, TEXT, UPRIGHT, State
from workbench.formulas.vocabulary import ACCENTS, function_word
from workbench.tex.stream import Stream
from workbench.tex.tokens import (
    GLUED,
    THICK,
    WIDE,
    Token,
    Tokens,
    braced,
    spelled,
    texts,
)

_IN_ANOTHER_FONT = re.compile(r"\\math(bb|bf|sf|ds|rm) ?\{? ?[EPV] ?\}?")  # as an operator's name
_FONT_COMMAND = re.compile(r"\\(operatorname|mathrm|text(up|rm|normal)?|rm|mathop|ensuremath)|[{}]")
_WORDS = {
    "and": r"\land", "or": r"\lor", "implies": r"\implies", "iff": r"\iff",
    "if and only if": r"\iff", ".": ".", ",": ",", ";": ";", r"\%": r"\%",
}  # fmt: skip


def marked_letter(state: State, token: Token) -> None:
    r"""\dot w is a name of its own."""
    first, *rest = state.argument(token) or [token]
    name = first.text.lstrip("\\")
    if name.isalpha() and not first.args and texts(rest) in ([], ["_"]):
        state.emit(token, rf"\mathit{{{name}{token.text[1:]}}}")
        state.output += rest
    else:
        state.emit(token, token.text, [first, *rest])


def old_font(state: State, token: Token, font: str) -> None:
    """It lasts to the end of its group."""
    for part in reversed(list(iter(state.stream.next, None))):
        is_letter = part.text.isalpha() or (part.text == "1" and font == r"\mathbf")
        state.stream.push([token._replace(text=font, gap=part.gap), part][not is_letter :])


def bold(command: Token, content: Tokens) -> list[Token]:
    r"""Each letter of `\mathbf{x^* + y}` on its own. Empty for a word, which stays one name."""
    is_word = len(content) > 2 or not "".join(texts(content[1:])).islower()
    is_word = is_word or not content[0].text.isupper()
    if not content or (content[1:] and is_word and all(x.text.isalpha() for x in content)):
        return []
    return [_in_bold(command, token) for token in content]


def _in_bold(command: Token, token: Token) -> Token:
    if not letter(token) or token.text == r"\mathbf":
        return token
    if token.text in ACCENTS and ACCENTS[token.text] in ("bar", "hat", "tilde"):
        return token._replace(args=((_in_bold(command, token.args[0][0]),),))
    inner = token._replace(gap=GLUED)
    return command._replace(text=r"\mathbf", gap=token.gap, args=((inner,),))


def boxed(state: State, token: Token, content: Tokens) -> None:
    """What a box holds is text, unless it stands between $ signs."""
    is_formula = texts(content).count("$") == 2 and texts([content[0], content[-1]]) == ["$", "$"]
    if is_formula:
        state.stream.push(braced(content[1:-1], token))
    else:
        state.stream.push([token._replace(text=r"\text"), *braced(content, token)])


def font(state: State, token: Token) -> None:
    state.stream.accept("*")
    if token.text == r"\rm":
        content = list(iter(state.stream.next, None))
    else:
        content = state.stream.argument(token)
    if token.text in TEXT and "$" in texts(content):  # \text{for $x > 0$}
        if texts([content[0], content[-1]]) == ["(", ")"]:  # a remark beside the formula
            inside = braced(content[1:-1], token)
            state.stream.push([content[0]._replace(gap=WIDE), token, *inside, content[-1]])
            return
        rest = Stream(content)
        content, formula = rest.until("$", token), rest.until("$", token)
        tail = braced(list(iter(rest.next, None)), token)
        state.stream.push([*formula, token._replace(final=True), *tail])
    if token.text in UPRIGHT or state.tolerant:  # as in \mathrm{\textup{argmin}}
        content = _without_inner_font(content)
    word = spelled([c._replace(text=" ") if c.text in SPACES else c for c in content])
    word = " ".join(word.split()).replace(r"\_", "_")
    if token.text == r"\mathit" and state.tolerant and (len(word) == 1 or word[:1] == "\\"):
        state.stream.push(braced(content, token))  # A letter is in italics anyway.
    elif token.text in (r"\mathit", r"\mathsf", r"\mathbb"):
        state.emit(token, f"{token.text}{{{word}}}")
    elif token.text in UPRIGHT and _IN_ANOTHER_FONT.fullmatch(word):
        state.stream.push(content)
    elif word in _WORDS:
        state.emit(token, _WORDS[word])
    elif token.text not in TEXT and re.fullmatch(r"d([a-z]|\^\d)", word):
        state.emit(token, r"\mathrm{d}")
        state.stream.push(content[1:])
    elif word:
        upright = rf"\mathrm{{{word}}}"
        is_symbol = token.text not in TEXT or word in ("d", "e") or function_word(upright)
        state.emit(token, upright if is_symbol else rf"\text{{{word}}}")
    elif token.text in TEXT and not token.final:  # nothing but space
        state.gap = max(state.gap, THICK)


def _without_inner_font(content: list[Token]) -> list[Token]:
    letters = [token for token in content if not _FONT_COMMAND.fullmatch(token.text)]
    return letters if all(token.text.isalpha() for token in letters) else content
