r"""The {}_2F_1 of a hypergeometric function, as one word."""

from __future__ import annotations

from workbench.formulas.vocabulary import BRACKETS, RELATIONS
from workbench.tex.tokens import THIN, Token, texts

_NO_BASES = ("", "+", "-", ",", "&", r"\cdot", *RELATIONS, *BRACKETS)


def with_prescripts(tokens: list[Token]) -> list[Token]:
    """In x_2F_1(...) the first subscript is that of x."""
    result, skipped = list[Token](), 0
    for i, token in enumerate(tokens):
        if skipped:
            skipped -= 1
        elif (
            token.text == "_" and (word := _word(tokens[i : i + 4])) and _stands_free(result, token)
        ):
            result.append(token._replace(text=rf"\mathrm{{{word}}}", args=()))
            skipped = 2
        elif token.text == "{" and (word := _word([*token.args[0], *tokens[i + 1 : i + 2]])):
            result.append(token._replace(text=rf"\mathrm{{{word}}}", args=()))
        else:
            result.append(token)
    return result


def _word(tokens: list[Token]) -> str:
    if texts(tokens) not in (["_", "F", "_", "("], ["_", r"\mathrm{F}", "_", "("]):
        return ""
    word = "hyp{}f{}".format(*("".join(texts(script.args[0])) for script in tokens[::2]))
    return word if word in ("hyp1f1", "hyp2f1") else ""


def _stands_free(before: list[Token], script: Token) -> bool:
    is_empty = bool(before) and before[-1].text == "{" and not before[-1].args[0]
    return is_empty or script.gap >= THIN or "".join(texts(before[-1:])) in _NO_BASES
