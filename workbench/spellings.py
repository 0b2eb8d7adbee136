"""How each function of the notation is spelled in LaTeX, SymPy, mpmath and numpy: a line each.

Nothing here is trusted, and what a function means is in its record, in `kernel/functions`.
"""

from __future__ import annotations

from typing import Literal, NamedTuple

# How the arguments are written in LaTeX:
#   call       in brackets after the head
#   operator   also without brackets, as in \log x
#   angular    likewise, and the argument may go on after a bracket, as in \sin(n + 1)x
#   indexed    the leading ones as scripts, as in J_n(x). Such a letter is typeset, but never read
#   fenced     between the two commands given
Style = Literal["call", "operator", "angular", "indexed", "fenced"]


class Spelling(NamedTuple):
    """Where SymPy or mpmath has no name, it is given the `definition` in the function's record."""

    name: str
    latex: str
    style: Style
    sympy: str | None
    mpmath: str | None
    also_read: str = ""  # words that LaTeX may use besides the name, as \ln or \operatorname{ln}
    numpy: str | None = None  # without it, samples in bulk treat the value as an unknown


_LINES = (
    Spelling("exp", r"\exp", "operator", "exp", "exp", numpy="exp"),
    Spelling("log", r"\log", "operator", "log", "log", "ln Log", numpy="log"),
    Spelling("sin", r"\sin", "angular", "sin", "sin", numpy="sin"),
    Spelling("cos", r"\cos", "angular", "cos", "cos", numpy="cos"),
    Spelling("tan", r"\tan", "angular", "tan", "tan", numpy="tan"),
    Spelling("cot", r"\cot", "angular", "cot", "cot"),
    Spelling("sec", r"\sec", "angular", "sec", "sec"),
    Spelling("csc", r"\csc", "angular", "csc", "csc"),
    Spelling("sinc", r"\operatorname{sinc}", "angular", "sinc", "sinc"),
    Spelling("asin", r"\arcsin", "operator", "asin", "asin", "arsin arcsin", numpy="arcsin"),
    Spelling("acos", r"\arccos", "operator", "acos", "acos", "arcos arccos", numpy="arccos"),
    Spelling("atan", r"\arctan", "operator", "atan", "atan", "artan arctan", numpy="arctan"),
    Spelling("sinh", r"\sinh", "angular", "sinh", "sinh", numpy="sinh"),
    Spelling("cosh", r"\cosh", "angular", "cosh", "cosh", numpy="cosh"),
    Spelling("tanh", r"\tanh", "angular", "tanh", "tanh", numpy="tanh"),
    Spelling("asinh", r"\operatorname{arsinh}", "operator", "asinh", "asinh", "arsinh arcsinh"),
    Spelling("acosh", r"\operatorname{arcosh}", "operator", "acosh", "acosh", "arcosh arccosh"),
    Spelling("atanh", r"\operatorname{artanh}", "operator", "atanh", "atanh", "artanh arctanh"),
    Spelling("Abs", r"\lvert \rvert", "fenced", "Abs", "fabs", numpy="abs"),
    Spelling("sign", r"\operatorname{sgn}", "operator", "sign", "sign", "sgn", numpy="sign"),
    Spelling("floor", r"\lfloor \rfloor", "fenced", "floor", "floor", numpy="floor"),
    Spelling("ceiling", r"\lceil \rceil", "fenced", "ceiling", "ceil", numpy="ceil"),
    Spelling("Min", r"\min", "call", "Min", "min", "min", numpy="minimum"),
    Spelling("Max", r"\max", "call", "Max", "max", "max", numpy="maximum"),
    Spelling("gamma", r"\Gamma", "call", "gamma", "gamma"),
    Spelling("rgamma", r"\operatorname{rgamma}", "call", None, "rgamma"),
    Spelling("loggamma", r"\operatorname{loggamma}", "call", "loggamma", "loggamma"),
    Spelling("factorial", r"\operatorname{factorial}", "call", "factorial", "factorial"),
    Spelling("binomial", r"\operatorname{binomial}", "call", "binomial", "binomial"),
    Spelling("beta", r"\mathrm{B}", "call", "beta", "beta", "B"),
    Spelling("digamma", r"\operatorname{digamma}", "call", "digamma", "digamma"),
    Spelling("polygamma", r"\operatorname{polygamma}", "call", "polygamma", "psi"),
    Spelling("harmonic", r"\mathrm{H}", "indexed", "harmonic", "harmonic"),
    Spelling("zeta", r"\zeta", "call", "zeta", "zeta"),
    Spelling("erf", r"\operatorname{erf}", "operator", "erf", "erf"),
    Spelling("erfc", r"\operatorname{erfc}", "operator", "erfc", "erfc"),
    Spelling("Ei", r"\operatorname{Ei}", "call", "Ei", "ei"),
    Spelling("Si", r"\operatorname{Si}", "call", "Si", "si"),
    Spelling("LambertW", r"\operatorname{LambertW}", "call", "LambertW", "lambertw"),
    Spelling("besselj", r"\mathrm{J}", "indexed", "besselj", "besselj"),
    Spelling("legendre", r"\mathrm{P}", "indexed", "legendre", "legendre"),
    Spelling("chebyshevt", r"\mathrm{T}", "indexed", "chebyshevt", "chebyt"),
    Spelling("gegenbauer", r"\mathrm{C}", "indexed", "gegenbauer", "gegenbauer"),
    Spelling("polylog", r"\operatorname{Li}", "indexed", "polylog", "polylog"),
)
SPELLINGS = {line.name: line for line in _LINES}

# Names in LaTeX and SymPy for one function over another, which the notation writes out.
QUOTIENTS = {
    "coth": ("cosh", "sinh"),
    "sech": (None, "cosh"),
    "csch": (None, "sinh"),
}


def in_style(*styles: Style) -> dict[str, Spelling]:
    return {line.name: line for line in _LINES if line.style in styles}
