"""What the search, the reading and the reports go by in a function. No verdict rests on it."""

PERIODIC = frozenset({"cos", "cot", "csc", "sec", "sin", "tan"})
ORTHOGONAL = ("legendre", "chebyshevt", "gegenbauer")
# The slope of each is a simpler function, so it arises by integration.
PRIMITIVES = frozenset(
    {"Ei", "Si", "asin", "atan", "digamma", "erfc", "log", "loggamma", "polygamma"}
)
# Exponentially or faster, for a large positive argument.
FAST_GROWING = frozenset({"Ei", "cosh", "exp", "factorial", "gamma", "sinh"})
INVERSES = {"asin": "sin", "atan": "tan", "exp": "log", "log": "exp"}

# What the records of these functions take from the literature, as results cite it.
_LAWS = {
    "zeta's values at integers and its pole (DLMF 25.2, 25.6)": "zeta",
    "Gamma's recurrence, special values and asymptotic series (DLMF 5.4, 5.5, 5.11, 5.15)": (
        "polygamma digamma harmonic gamma rgamma loggamma factorial beta binomial"
    ),
    "the error function's derivative and asymptotic series (DLMF 7.2, 7.12)": "erf erfc",
    "the laws of exp and log (DLMF 4.2, 4.8, 4.28, 4.37)": (
        "exp log sinh cosh tanh asinh acosh atanh"
    ),
    "the exponential integral's derivative and series (DLMF 6.2, 6.6, 6.12)": "Ei",
    "the recurrences of orthogonal polynomials (DLMF 18.9)": "legendre chebyshevt gegenbauer",
    "the addition formulas (DLMF 4.21, 4.23)": "sin cos tan cot sec csc asin acos atan",
    "the power series of the sine (DLMF 4.19.1)": "sinc",
    "the sine integral's derivative and series (DLMF 6.2, 6.6, 6.12)": "Si",
    "the polylogarithm's series, derivative and special values (DLMF 25.12)": "polylog",
}
LAWS = {name: laws for laws, names in _LAWS.items() for name in names.split()}
