"""z3 is spared the degrees at which no budget would stop it."""

import pytest
from verdicts import outcome

from workbench.kernel import smt
from workbench.notation.claims import read_claim
from workbench.search.prover import may_stall_z3


@pytest.mark.parametrize(
    ("statement", "may_stall"),
    [
        ("(5^(1/59))^23*sqrt(x) >= x^2", True),
        ("x^9043 > x + 1", True),
        ("x^(1/3) + x^20 >= sqrt(x)", False),
        ("x^y >= 1", False),
    ],
)
def test_only_high_roots_and_powers_may_stall_it(statement, may_stall):
    assert may_stall_z3(read_claim(statement, []).statement) == may_stall


def test_such_a_hypothesis_is_kept_from_it(monkeypatch):
    ask, scripts = smt.ask, []
    monkeypatch.setattr(smt, "ask", lambda text, *rest: scripts.append(text) or ask(text, *rest))
    assert outcome("Abs(x) + Abs(y) >= Abs(x - y) | x^9043 >= y") == "proved"
    assert scripts and not any("9043" in text or len(text) > 9043 for text in scripts)
