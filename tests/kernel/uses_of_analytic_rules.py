"""Uses of the rules for coverings, scales, exchanges and improper integrals. See test_rules.py."""

_SQUARE = "given 0 <= x <= 1; 0 <= y <= 1"
# Its two iterated integrals over the unit square are 1/2 and -1/2.
_SKEW = "Integral(1/(1 + x)^2, (x, 0, 1)) == -1/2 | @ | u | Integral((u - y)/(u + y)^3, (y, 0, 1))"
_ONE = "Integral(1, (y, 0, 1))"
_UNEQUAL = f"Integral(2, (x, 0, 1)) == 1 | @ | u | {_ONE}"
_TWICE = "Integral(2*x, (x, 0, 1)) == 1 | @ | u | Integral(u, (y, 0, 2))"

USES = {
    "cover": {
        "valid": f"atan(x + y) + exp(-x*y) > 9/10 {_SQUARE} | 3 | 2000",
        "valid, with alternatives": f"x > y or log(y - x + 1/10) > -3 {_SQUARE} | 2 | 9000",
        "valid, with a constraint": f"x*y < 0.26 {_SQUARE}; x + y <= 1 | 2 | 9000 | x + y <= 1",
        "a constraint is a hypothesis": f"x*y < 0.26 {_SQUARE} | 2 | 9000 | x + y <= 1",
        "an equation has no margin": f"x + 2 == y {_SQUARE} | 2 | 900",
        "it holds at a corner": f"x*y < 1 {_SQUARE} | 2 | 9000",
        "and in a narrow dip": f"(x - 1/3)^2 + (y - 1/7)^2 > 10^-9 {_SQUARE} | 3 | 9000",
        "a part that counts for nothing is defined": f"0*log(x) + y > -1 {_SQUARE} | 2 | 9000",
        "so is a root that is squared": f"sqrt(x - 1/2)^2 + y > -1 {_SQUARE} | 2 | 9000",
        "so is the root of a variable": "sqrt(x)^2 > -2 given -1 <= x <= 1 | 2 | 9000",
        "so is a constant beside a kink": f"Max(log(-1), x) + y > -1 {_SQUARE} | 2 | 900",
        "so is an earlier alternative": f"1/(x - y) > 0 or x < 2 {_SQUARE} | 2 | 9000",
        "the variables are bounded": "x + y < 10^40 given x >= 0; 0 <= y <= 1 | 2 | 900",
    },
    "limit_in_scales": {
        "valid": "Limit(exp(x)*(sin(1/x + exp(-x)) - sin(1/x)), x, oo) == 1 | @",
        "the sides agree": "Limit(Abs(x)/x, x, 0) == 1 | @",
        "the limit is finite": "Limit(exp(exp(x + exp(-x))) - exp(exp(x)), x, oo) == 0 | @",
        "a coefficient is defined": "Limit(exp(-x)*log(sin(1/x) - 1/x), x, oo) == 0 | @",
        "a divisor does not vanish": "Limit(exp(-x)/(sin(1/x)^2 + cos(1/x)^2 - 1), x, oo) == 0 | @",
        "the constants are defined": "Limit(exp(-exp(x))/a, x, oo) == 0 | @",
        "a coefficient has a limit": "Limit(sin(x + exp(-exp(x))), x, oo) == 0 | @",
        "the hypotheses are not about the bound variable": (
            "Limit(sin(pi*x), x, oo) == 0 given x in Z | @"
        ),
    },
    "tonelli": {
        "valid": f"{_TWICE} | 1",
        "a sum is no integral": f"Sum(1, (k, 0, 1)) == 1 | @ | u | {_ONE} | 1",
        "a product is not linear": (
            "Integral(x^2, (x, 0, 1)) == 1/4 | @ | u | Product(u, (k, 1, 2)) | 1"
        ),
        "the variable is new": (f"Integral(x, (x, 0, 3)) == 3 given u == 1 | @ | u | {_ONE} | 1"),
        "the inner range is fixed": (
            "Integral(x, (x, 0, 1)) == u | @ | v | Integral(1, (y, 0, v)) | 1"
        ),
        "the integrand is the inner integral": f"{_UNEQUAL} | 1",
        # Without it, Lebesgue's integral need not be Riemann's. No simple false claim shows that.
        "the integrand is continuous": (
            "Integral(floor(x), (x, 0, 2)) == 1 | @ | u | Integral(floor(u), (y, 0, 1)) | 1"
        ),
        "the ends are in order": f"Integral(5, (x, 1, 0)) == -1 | @ | u | {_ONE} | 1",
        "so are the inner ends": (
            "Integral(1/(1 + x)^2, (x, 0, 1)) == -1/2 | @ | u"
            " | Integral((y - u)/(u + y)^3, (y, 1, 0)) | 1"
        ),
        "the body has one sign": f"{_SKEW} | 1",
    },
    "fubini": {
        "valid": f"{_TWICE} | Integral(1, (y, 0, 2))",
        "the integrand is the inner integral": f"{_UNEQUAL} | {_ONE}",
        "the ranges agree": f"{_SKEW} | Integral(1/(u + y)^2, (y, 1, 2))",
        "the majorant is one": f"{_SKEW} | {_ONE}",
        "it is integrable": f"{_SKEW} | Integral(1/(u + y)^2, (y, 0, 1))",
    },
    "fubini_on_a_rectangle": {
        "valid": _TWICE,
        "the integrand is the inner integral": _UNEQUAL,
        "the body is continuous at the corner": _SKEW,
        "the ranges are finite": (
            "Integral(-1/(1 + x)^2, (x, 1, oo)) == 1/2 | @ | u"
            " | Integral((u - y)/(u + y)^3, (y, 1, oo))"
        ),
    },
    "pole": {
        "valid": "undefined: Integral(1/(cos(x) - x), (x, 0, 1)) | u | 1 | cos(u) - u | 0 | 1",
        "a sum has no poles between its terms": (
            "undefined: Sum(1/(k - 1/2), (k, 0, 1)) | u | 1 | u - 1/2 | 0 | 1"
        ),
        "the variable is new": (
            "undefined: Integral(1/u, (x, -1, 1)) given u == 1 | u | 1 | u | -1 | 1"
        ),
        "the part starts in the range": "undefined: Integral(1/x, (x, 1, 2)) | u | 1 | u | -1 | 2",
        "and stops in it": "undefined: Integral(1/x, (x, -2, -1)) | u | 1 | u | -2 | 1",
        "and is not reversed": "undefined: Integral(1, (x, -1, 1)) | u | 1 | u | 1 | -1",
        "the divisor does not jump": (
            "undefined: Integral(1/(floor(x) + 1/2), (x, -1, 1)) | u | 1 | floor(u) + 1/2 | -1 | 1"
        ),
        "nor does the dividend": (
            "undefined: Integral(1, (x, -1, 1)) | u | u + 1 - sign(u)^2 | u | -1 | 1"
        ),
        "the dividend does not vanish": "undefined: Integral(1, (x, -1, 1)) | u | u | u | -1 | 1",
        "the integrand is the quotient": "undefined: Integral(1, (x, -1, 1)) | u | 1 | u | -1 | 1",
        "the sign changes": "undefined: Integral(1/x, (x, 1, 2)) | u | 1 | u | 1 | 2",
    },
    "improper": {
        "valid": "Integral(exp(-x)/sqrt(x), (x, 0, oo)) < 1.78 | @ | 12 | 24 | 5",
        "a sum is no integral": "Sum(1/k^2, (k, 1, oo)) < 3/2 | @ | 8 | 0 | 8",
        "there is no parameter": "Integral(a/sqrt(x), (x, 0, 1)) < 9 | @ | 8 | 8 | 0",
        "the integrand is defined": (
            "Integral(sqrt((x - 1/2)^2 - 1/10^4), (x, 0, 1)) < 9 | @ | 2 | 4 | 0"
        ),
        "the singularity is integrable": "Integral(1/sin(x), (x, 0, 1)) > 0 | @ | 8 | 8 | 0",
        "so is the tail": "Integral(1/(x*log(x)), (x, 2, oo)) > 0 | @ | 8 | 0 | 8",
        "the cuts are in order": "Integral(1, (x, 0, 1/100)) > 1/20 | @ | 8 | 4 | 4",
        "the ends are in order": "Integral(1/x^2, (x, oo, oo)) > 0 | @ | 8 | 4 | 8",
    },
}
