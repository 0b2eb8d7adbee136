"""Gives each token to the rule for its kind, and drops what is mere layout."""

from __future__ import annotations

import re
import string

from workbench.formulas.symbols import GREEK, greek_name
from workbench.formulas.tidy import delimiters, fonts, marks, tables
from workbench.formulas.tidy.braces import without_braces
from workbench.formulas.tidy.prescripts import with_prescripts
from workbench.formulas.tidy.state import ARITY, FONTS, SPACES, Left, State
from workbench.formulas.tidy.tokens import (
    CASES,
    MAX_DEPTH,
    STACK,
    split,
)
from workbench.formulas.vocabulary import (
    ACCENTS,
    SYNONYMS,
    refusal,
)
from workbench.tex.tokens import (
    GLUED,
    THICK,
    THIN,
    WIDE,
    LatexError,
    Token,
    Tokens,
    commands,
    spelled,
    texts,
)

_SILENT = commands(
    "nonumber notag displaystyle textstyle scriptstyle limits nolimits allowbreak xspace relax "
    "qedhere qed ensuremath boxed mathop mathord mathinner smash mathclap mathopen mathclose "
    "shoveleft shoveright lefteqn MoveEqLeft protect displaybreak mathstrut strut nobreak "
    "scriptscriptstyle displaylimits mathllap mathrlap small footnotesize normalsize large "
    "tiny scriptsize Large hidewidth checkmark footnotemark cancel bcancel xcancel nonscript "
    "allowdisplaybreaks unskip ignorespaces vcenter"
)
_WITH_SILENT_ARGUMENT = commands(
    "label color textcolor vphantom vspace index wbstatus cancelto mathcolor"
)
_KERNS = commands("hskip kern mkern mskip")
_LENGTH = re.compile(r"[-+]?[0-9.]+(pt|mm|cm|em|ex|in|mu)")
_MARKED_LETTERS = commands("dot ddot check breve mathring")
_RESIZED = commands("raisebox scalebox")
_OLD_FONTS = {r"\cal": r"\mathcal", r"\bf": r"\mathbf"}
_WITH_WIDE_ARGUMENT = (r"\hspace", r"\mspace", r"\phantom", r"\hphantom")
_SIZE = re.compile(r"\\(?:m?(left|right)|[Bb]igg?([lrm]?))")
_BRACES = {r"\underbrace": "_", r"\overbrace": "^"}  # each with the script that holds its remark
_INFIX = {r"\over": r"\frac", r"\choose": r"\binom", r"\atop": STACK}
_PAIRS = {
    ("<", "="): r"\le", (">", "="): r"\ge", ("=", "="): "=", (":", "="): r"\coloneqq",
    ("=", ":"): r"\eqqcolon", (r"\vcentcolon", "="): r"\coloneqq", (r"\not", "="): r"\ne",
    ("<", "~"): r"\lesssim",
}  # fmt: skip
_AS_THEY_ARE = frozenset([*string.ascii_letters, *"0123456789()[]+-,", *commands(" ".join(GREEK))])
_SUPERSCRIPTS = {"²": "2", "³": "3"}


class Tidier(State):
    def run(self) -> list[Token]:
        while token := self.stream.next():
            if token.text in _AS_THEY_ARE and self.gap <= token.gap:  # most tokens, so it is quick
                self.output.append(token)
                self.gap = GLUED
            else:
                self.read(token)
        for position, token in enumerate(self.output):
            if token.text in _INFIX and self.depth:
                halves = tuple(self.output[:position]), tuple(self.output[position + 1 :])
                return [token._replace(text=_INFIX[token.text], args=halves)]
        plain = without_braces(with_prescripts(self.output), self.tolerant)
        return delimiters.with_double_bars(plain) if self.tolerant else plain

    def read(self, token: Token) -> None:
        text, stream = SYNONYMS.get(token.text, token.text), self.stream
        self.gap = max(self.gap, token.gap)
        following = stream.peek()
        if following and (text, following.text) in _PAIRS and following.gap == GLUED:
            self.emit(token, _PAIRS[text, stream.take(token).text])
        elif text == "." and texts(self.output[-2:]) == [".", "."]:
            self.output[-2:] = [self.output[-2]._replace(text=r"\dots")]
        elif text in SPACES:
            is_doubled = self.gap == SPACES[text] and self.gap in (THIN, THICK)
            self.gap = self.gap + 1 if is_doubled else max(self.gap, SPACES[text])
        elif text in _WITH_SILENT_ARGUMENT or text in _WITH_WIDE_ARGUMENT:
            stream.accept("*")
            if text.endswith("color"):
                stream.option()
            stream.argument(token)
            self.gap = WIDE if text in _WITH_WIDE_ARGUMENT else self.gap
        elif text in (r"\sup", r"\inf") and texts(self.output[-1:]) == [r"\lim"]:
            self.output[-1] = self.output[-1]._replace(text=r"\lim" + text[1:])
        elif text in _RESIZED:
            stream.argument(token)
            while stream.option() is not None:
                pass
            fonts.boxed(self, token, stream.argument(token))
        elif text in _KERNS:
            self.kern(token)
        elif size := _SIZE.fullmatch(text):
            delimiters.delimiter(self, token, size[1] or size[2])
        elif text == "{":
            self.emit(token, text, self.inner(stream.until("}", token)))
        elif text in _BRACES:
            self.emit(token, "{", self.inner(stream.argument(token)))
            if mark := stream.accept(_BRACES[text]):
                marks.skip_remark(self, mark)
        elif text == r"\root":
            index = self.inner(stream.until(r"\of", token))
            self.emit(token, r"\sqrt", self.argument(token), index)
        elif text == STACK:
            self.emit(token, STACK, *filter(None, split(self.argument(token), "\\\\")))
        elif text == r"\genfrac":
            self.general_fraction(token)
        elif text in _MARKED_LETTERS and self.tolerant:
            fonts.marked_letter(self, token)
        elif text in _OLD_FONTS:
            fonts.old_font(self, token, _OLD_FONTS[text])
        elif text in ARITY:
            self.command(token, text)
        elif text in (*FONTS, r"\rm"):
            fonts.font(self, token._replace(text=text))
        elif text in marks.STACKED:
            marks.stacked(self, token, stream.argument(token), stream.argument(token))
        elif text == r"\xrightarrow":
            marks.arrow(self, token, [*(stream.option() or ()), *stream.argument(token)])
        elif text == r"\to" and following and following.text == "_":
            marks.arrow(self, token, stream.argument(stream.take(token)))
        elif text in (r"\mathbin", r"\mathrel"):
            marks.operator(self, token, stream.argument(token))
        elif text == r"\tag":
            marks.tag(self, token)
        elif text in (CASES, r"\begin{dcases}"):
            tables.cases(self, token)
        elif text == r"\begin{array}" and self.lefts[-1:] == [Left(r"\{", len(self.output) - 1)]:
            self.gap = self.output.pop().gap  # cases, with the brace drawn by hand
            stream.argument(token)
            tables.cases(self, token)
        elif text.startswith(r"\begin{") and self.tolerant:
            self.emit(token, text, tables.environment(self, token))
        elif text == r"\middle":
            bar = spelled(stream.argument(token))
            self.emit(token, r"\mid" if bar in ("|", r"\vert") else bar)
        elif token.text in (r"\times", "×"):  # between vectors, it is no dot
            self.emit(token, text, [token])
        elif text.startswith(r"\begin{"):
            raise LatexError(refusal(text), token)
        elif text == "*" and following and self.is_beside_number(following):
            self.emit(token, r"\cdot")
        elif text in _SUPERSCRIPTS:
            self.emit(token, "^", [token._replace(text=_SUPERSCRIPTS[text])])
        elif text not in _SILENT:
            self.emit(token, "\\" + name if len(text) == 1 and (name := greek_name(text)) else text)

    def kern(self, token: Token) -> None:
        length = ""
        while not _LENGTH.fullmatch(length):
            length += self.stream.take(token).text
            if len(length) > 20:
                raise LatexError(f"cannot read the length after {token.text}", token)
        is_wide = token.text == r"\hskip" and length[0] != "-"
        self.gap = WIDE if is_wide else self.gap

    def general_fraction(self, token: Token) -> None:
        left, right, rule, _ = (spelled(self.stream.argument(token)) for _ in range(4))
        shape = left + right, bool(re.fullmatch(r"0+(pt|mm|cm|em|ex)", rule))
        names = {("", False): r"\frac", ("", True): STACK, ("()", True): r"\binom"}
        self.emit(token, names.get(shape, token.text), self.argument(token), self.argument(token))

    def is_beside_number(self, following: Token) -> bool:
        """Only there is * surely a product. Even 1 may be a function, as in Dirichlet's 1 * f."""
        before = "".join(texts(self.output[-2:]))
        return bool(re.search(r"\d\d$|[02-9]$", before) or re.fullmatch("[02-9]", following.text))

    def inner(self, tokens: Tokens) -> list[Token]:
        if len(tokens) == 1 and tokens[0].text in _AS_THEY_ARE and self.depth < MAX_DEPTH:
            return [tokens[0]]
        return Tidier(tokens, self.depth + 1, self.tolerant).run()

    def command(self, token: Token, text: str) -> None:
        index = self.stream.option() if text == r"\sqrt" else None
        arguments = [self.argument(token) for _ in range(ARITY[text])]
        if index is not None:
            arguments.append(self.inner(index))
        if text == "^" and arguments[0] and set(texts(arguments[0])) == {r"\prime"}:
            for _ in arguments[0]:
                self.emit(token, "'")
        elif text == r"\mathbf" and texts(arguments[0]) == ["1"]:
            self.emit(token, r"\mathbf{1}")
        elif text == r"\mathbf" and self.tolerant and (parts := fonts.bold(token, arguments[0])):
            self.output += [parts[0]._replace(gap=self.gap), *parts[1:]]
            self.gap = GLUED
        elif text in ACCENTS and texts(arguments[0][1:]) == ["_"]:  # \hat{x_1} is \hat{x}_1
            self.emit(token, text, arguments[0][:1])
            self.output.append(arguments[0][1])
        elif text != "_" or not delimiters.evaluation_bar(self, arguments[0]):
            self.emit(token, text, *arguments)
