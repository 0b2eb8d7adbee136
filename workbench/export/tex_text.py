"""Users' text as LaTeX that prints it, in any document that pdflatex can compile."""

from __future__ import annotations

import re
import unicodedata
from functools import lru_cache

from pylatexenc.latexencode import get_builtin_uni2latex_dict

_OWN = {
    "|": r"\textbar", '"': r"\texttt{\char34}", "`": r"\`{}", "[": "[", "]": "]",
    "·": r"$\cdot$", "×": r"$\times$", "±": r"$\pm$", "√": r"$\surd$", "½": "1/2", "′": "$'$",
}  # fmt: skip
_NEEDS_T1 = "«»ÐÞðþĄąĐđĘęĮįŊŋŲų‚„‹›"
_ACCENTS = {"\u0302": r"\hat", "\u0303": r"\tilde", "\u0304": r"\bar"}
# pylatexenc's commands for other characters need packages that the reader may not load.
_PORTABLE = re.compile("(?![∟∯∰∱∻∾≆≋≌≙≛≸≹])[ -ňŊ-žΑ-ωϑϕϵ‐-…ℂ-ℤ←-↕↦⇐-⇔∀-⊥⋅⌈-⌋⟨⟩]")
_LONGEST_WORD = 15


def tex_text(text: str) -> str:
    return " ".join(map(_word, unicodedata.normalize("NFC", text).split(" ")))


@lru_cache(maxsize=10_000)
def _word(word: str) -> str:
    """A long word, such as an id, may break after punctuation, or anywhere if it has none."""
    if len(word) <= _LONGEST_WORD:
        return _letters(word)
    parts = re.findall(r"[^/.:,*+(-]*[/.:,*+(-]+|[^/.:,*+(-]+", word)
    for number, part in reversed([*enumerate(parts)]):
        if max(map(len, part.split("_"))) > _LONGEST_WORD:
            parts[number : number + 1] = re.findall(".{1,6}[\u0302-\u0304]?", part)
    return r"\allowbreak ".join(map(_letters, parts))


def _letters(text: str) -> str:
    latex = "".join(
        rf"${_ACCENTS[accent]}{{\mbox{{{_character(letter)}}}}}$" if accent else _character(letter)
        for letter, accent in re.findall("(.)([\u0302-\u0304]?)", text)
    )
    return re.sub("-(?=-)", "-{}", latex)


def _character(character: str) -> str:
    kind, _, code = unicodedata.decomposition(character).partition(" ")
    table = get_builtin_uni2latex_dict()
    if character in "#$%&_{}":
        return "\\" + character
    if character in _OWN:
        return f"{{{_OWN[character]}}}"
    if kind in ("<super>", "<sub>") and " " not in code:
        return rf"\text{kind[1:-1]}script{{{_character(chr(int(code, 16)))}}}"
    if ord(character) in table and _PORTABLE.match(character):
        font = r"\fontencoding{T1}\selectfont" * (character in _NEEDS_T1)
        return "{" + font + str(table[ord(character)]).replace("mathscr", "mathcal") + "}"
    return character if character.isascii() else f"{{[}}U+{ord(character):04X}{{]}}"
