"""Inequalities in many bounded variables, each true one beside a false one."""

from verdicts import each_claim, outcome

CUBE = "; ".join(f"1 <= {name} <= 2" for name in "abcdef")
ANGLES = " + ".join(
    f"atan(({p}*{q} - {r})/sqrt(a*b*c + d*e*f + {p}*{r} - 1))*sqrt({q})"
    for p, q, r in ("abc", "bcd", "cde", "def", "efa", "fab")
)
TRUE = {
    "shared roots in six variables": f"{ANGLES} > -0.8 | {CUBE}",
    "alternatives": f"atan(a*b) > c or exp(c - 1) > a*b/3 + 1/10 or a > 3/2 | {CUBE}",
    "a constraint": f"sin(a*b) + sin(b*c) + sin(c*d) > 2.33 | {CUBE}; a*b + b*c + c*d <= 4",
}
FALSE = {
    "shared roots in six variables": f"{ANGLES} > 0.1 | {CUBE}",
    "alternatives": f"atan(a*b) > c or exp(c - 1) > a*b/2 + 1/10 or a > 3/2 | {CUBE}",
    "a constraint": f"sin(a*b) + sin(b*c) + sin(c*d) > 2.53 | {CUBE}; a*b + b*c + c*d <= 4",
}


@each_claim(proved=TRUE, false=FALSE)
def test_the_outcome(line, expected):
    assert outcome(line) == expected
