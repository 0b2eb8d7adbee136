"""The commands that the grammar knows, and what to say about those that it refuses."""

from __future__ import annotations

import re

from workbench.formulas.symbols import DECORATIONS, GREEK
from workbench.notation.reader import is_reserved_function
from workbench.spellings import QUOTIENTS, SPELLINGS, in_style
from workbench.tex.tokens import commands


def _spellings(table: dict[str, str]) -> dict[str, str]:
    return {other: usual for usual, others in table.items() for other in others.split()}


SYNONYMS = _spellings({
    r"\le": r"\leq \leqslant \leqq ≤ ⩽", r"\ge": r"\geq \geqslant \geqq ≥ ⩾", r"\ne": r"\neq ≠",
    "<": r"\lt", ">": r"\gt", r"\lesssim": "≲", r"\gtrsim": "≳", "-": "− –", "'": "’ ′",
    r"\asymp": r"\eqsim ≍",
    r"\cdot": r"\times · × ⋅ \cdotp", r"\ast": "∗",
    "/": r"\div", "|": r"\vert", r"\|": r"\Vert ‖",
    r"\langle": "⟨", r"\rangle": "⟩", r"\nabla": "∇", r"\exists": "∃", r"\top": "⊤", r"\sim": "∼",
    r"\succeq": r"\succcurlyeq ⪰", r"\preceq": r"\preccurlyeq ⪯", r"\mathbb{C}": "ℂ",
    r"\mathbf": r"\bm \boldsymbol \pmb", r"\mathbb": r"\mathds \mathbbm \Bbb",
    r"\mathfrak": r"\frak", r"\vec": r"\Vec", r"\pm": "±", r"\approx": "≈", r"\partial": "∂",
    r"\{": r"\lbrace", r"\}": r"\rbrace", "[": r"\lbrack", "]": r"\rbrack", ":": r"\colon",
    r"\frac": r"\dfrac \tfrac \cfrac \nicefrac \sfrac", r"\binom": r"\dbinom \tbinom",
    r"\to": r"\rightarrow \longrightarrow →", r"\downarrow": r"\searrow", r"\uparrow": r"\nearrow",
    r"\implies": r"\Rightarrow \Longrightarrow ⇒", r"\iff": r"\Leftrightarrow \Longleftrightarrow",
    r"\lnot": r"\neg", r"\in": "∈", r"\infty": "∞", r"\forall": "∀", r"\int": "∫", r"\sum": "∑",
    r"\dots": r"\ldots \cdots \dotsc \dotsb \dotsm \hdots …",
    r"\bar": r"\overline \widebar", r"\hat": r"\widehat",
    r"\tilde": r"\widetilde", r"\coloneqq": r"\coloneq \colonequals ≔",
    r"\eqqcolon": r"\eqcolon \equalscolon ≕",
    r"\triangleq": "≜ ≝", r"\rm": r"\operator@font", r"\mathsf": r"\textsf \mathtt \texttt",
    r"\mathbb{Z}": "ℤ",
    r"\mathbb{R}": "ℝ", r"\mathbb{N}": "ℕ", r"\mathrm{d}": r"\dd",
})  # fmt: skip
RELATIONS = {
    "=": "==", r"\ne": "!=", "<": "<", r"\le": "<=", ">": ">", r"\ge": ">=",
    r"\lesssim": "<~", r"\gtrsim": ">~", r"\asymp": "~",
}  # fmt: skip
SEMIDEFINITE = commands("succeq succ preceq prec")
VAGUE_RELATIONS = commands("approx sim simeq cong ll gg equiv propto coloneqq eqqcolon triangleq")
CONNECTIVES = frozenset({r"\implies", r"\iff", r"\land", r"\lor"})
BRACKETS = {
    "(": ")", "[": "]", r"\{": r"\}", r"\lvert": r"\rvert", r"\lfloor": r"\rfloor",
    r"\lceil": r"\rceil", r"\lVert": r"\rVert", r"\langle": r"\rangle",
}  # fmt: skip
TRANSPOSES = (r"\top", r"\intercal", r"\mathsf{T}", r"\mathrm{T}", r"\text{T}")
QUANTIFIERS = {r"\forall": "ForAll", r"\exists": "Exists"}
COUNTERS = frozenset("ijklmnN") | {"ell"}  # letters that readers take for integers
ALMOST_SURELY = re.compile(r"\\(text|mathrm)\{,? ?(a\. ?s\.?|almost surely\.?)\}")
ACCENTS = {command: suffix for suffix, command in DECORATIONS.items()}

# The function that each word names, as in \ln and \operatorname{ln}.
FUNCTIONS = {name: name for name in QUOTIENTS} | {
    word: name for name, line in SPELLINGS.items() for word in (name, *line.also_read.split())
}
ANGULAR = frozenset({*in_style("angular"), *QUOTIENTS})
# These may go without brackets, as in \sin x.
WITHOUT_BRACKETS = ANGULAR.union(in_style("operator"))
# These are read as any other name is, unless the author applies one without declaring it.
FREE_WORDS = frozenset(
    word
    for word, name in FUNCTIONS.items()
    if name in SPELLINGS and not is_reserved_function(name) and SPELLINGS[name].latex != f"\\{word}"
)
OPERATORS = frozenset(w for w, name in FUNCTIONS.items() if name in WITHOUT_BRACKETS) - FREE_WORDS

_LET = "declare it in the comment, as in "
_ADVICE = _spellings({
    r"a norm needs a vector: declare, say, 'x \in \mathbb{R}^d', or write |x| for a number": r"\|",
    "write the two signs as two displays": r"\pm \mp",
    r"write out the terms, or use \sum or \prod": r"\dots",
    r"only \lim is read": r"\limsup \liminf",
    r"for a ratio that tends to 1, name the moving variable in the comment, as in 'n \to \infty'":
        r"\sim",
    r"state it with =, \le, \lesssim, \asymp or \lim":
        r"\approx \simeq \cong \ll \gg \propto",
    r"write a limit with \lim, or as 'a_n \to L \text{ as } n \to \infty'": r"\to",
    "a definition asserts nothing: " + _LET + "'let K = 1/2'":
        r"\coloneqq \eqqcolon \triangleq \equiv",
    r"it may be a convolution or some other operation: write \cdot for a product of numbers":
        r"* \ast \star \bullet \diamond \odot \oplus \circledast \boxtimes \ltimes \rtimes",
    "the notation has no such operation on vectors or matrices": r"\otimes \det \dim",
    r"a transpose needs a vector or a matrix: declare, say, 'x \in \mathbb{R}^d'":
        r"\top \intercal",
    "declare a vector or a matrix by name, and state its entries as hypotheses":
        r"\begin{pmatrix} \begin{bmatrix} \begin{vmatrix} \begin{matrix}",
    "sets and maps are not read, except for events in a probability":
        r"\cap \cup \bigcap \bigcup \subset \subseteq \setminus \emptyset \mapsto \circ",
    r"write \min or \max, or \land or \lor between relations": r"\wedge \vee",
    r"its base is not the same everywhere: write \log_2 or \log_{10}": r"\lg",
    "it can only end a range, be the point of a limit, or follow < to claim a finite value":
        r"\infty",
    "write one integral sign for each variable, with its limits": r"\iint \iiint \oint",
    "put a quantifier at the start of a formula, with a colon after its variables": r"\exists",
    r"write a remainder with \lfloor, and divisibility as a/b \in \mathbb{Z}":
        r"\mod \bmod \pmod \mid",
    r"write the opposite relation, or \lnot(...)": r"\not \notin \nleq \ngeq",
    r"write a derivative as \frac{\partial}{\partial x}(...)": r"\partial",
})  # fmt: skip

_REASON = re.compile(
    r"\\text\{,? ?\(?(by|since|because|using|from(?! some))\b"
    r"(?!.*\b(for( all)?|if|when)\})|\\eqref",
    re.IGNORECASE,
)
_RESULT = re.compile(
    r"\b(inequality|identity|lemma|theorem|proposition|corollary|formula|rule|definition"
    r"|convexity|concavity|by parts|union bound|telescoping|AM-+GM|Cauchy|Jensen|Taylor|Young"
    r"|Markov|Chebyshev|Chernoff|Hoeffding|Stirling|Bernoulli|Fubini|H\S{1,5}lder)\b",
    re.IGNORECASE,
)
_RESTRICTION = re.compile(
    r"\b(for|if|when\w*|where|with|in|on|as|under|provided|assum\w+|unless|only|case|not)\b",
    re.IGNORECASE,
)
COMPLEMENTS = ("c", "C", r"\complement ", r"\mathrm{c}", r"\mathsf{c}")
# Whether a sign has its large side on the right, or on the left.
DIRECTIONS = {
    **dict.fromkeys(("<", *commands("le lesssim ll preceq prec subset subseteq")), 1),
    **dict.fromkeys((">", *commands("ge gtrsim gg succeq succ supset supseteq")), -1),
}


def is_reason(text: str, *, set_off: bool = True) -> bool:
    """Whether these words only say why a step holds, so that nothing is lost by skipping them."""
    names_result = text.startswith(r"\text" if set_off else r"\text{(") and _RESULT.search(text)
    is_assumed = ALMOST_SURELY.fullmatch(text)  # of every relation between random variables
    return bool(
        is_assumed or _REASON.match(text) or (names_result and not _RESTRICTION.search(text))
    )


def function_word(text: str) -> str:
    r"""The `sin` of `\sin` or `\mathrm{sin}`; empty if the token names no function."""
    word = text[8:-1] if text.startswith(r"\mathrm{") else text[1:] * text.startswith("\\")
    named = word in OPERATORS or word in ("max", "min", "lim")
    return (
        word if named or (word in FUNCTIONS and word not in FREE_WORDS and text[-1] == "}") else ""
    )


_KNOWN = frozenset(
    {*SYNONYMS, *SYNONYMS.values(), *BRACKETS, *BRACKETS.values(), *ACCENTS, *CONNECTIVES}
    | commands("sqrt prod sup inf mathrm mathbb mathit operatorname left right")
) - commands(
    "dd operator@font bm pmb mathds mathbbm Bbb frak mathtt texttt vec Vec pm approx partial"
)


def is_built_in(command: str) -> bool:
    """Whether the grammar gives the command a meaning even if the paper does not."""
    return command in _KNOWN or command[1:] in GREEK or bool(function_word(command))


def refusal(text: str) -> str:
    """Why this token cannot stand here, and what to do."""
    if text in _ADVICE:
        return f"cannot read {text}: {_ADVICE[text]}"
    if text.startswith(r"\text{"):
        return f"cannot read the words '{text[6:-1]}': state a condition in the comment instead"
    if text[1:].isalpha() and text[0] == "\\" and not is_built_in(text):
        return f"unknown command {text}: define it with \\newcommand, or write it another way"
    if text in ("\ufffd", "Ã", "Â", "â"):
        return "this character is garbled: save the file in the encoding that inputenc declares"
    return f"unexpected {text if text.isprintable() else ascii(text)}"
