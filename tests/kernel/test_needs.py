"""What a step of a paper may list as going unsaid."""

import pytest

from workbench.kernel.check import check
from workbench.kernel.claim import Claim, Setting
from workbench.kernel.errors import NotationError, Rejected
from workbench.notation.claims import read_claim
from workbench.search.certify import certify
from workbench.search.problem import Problem


def needing(condition):
    claim = read_claim("Expect(log(X/Y)) <= Expect(X/Y)", ["X, Y in Random(R)", condition])
    return Claim(claim.statement, claim.given, setting=Setting(needs=claim.given[-1:]))


@pytest.mark.parametrize("condition", ["Y != 0", "X/Y > 0"])
def test_a_domain_may_be_needed_almost_surely(condition):
    assert needing(f"AlmostSurely({condition})").setting.needs[0].op == "AlmostSurely"


@pytest.mark.parametrize("condition", ["X > 0", "X > Y", "X > 5", "X == 1", "X - Y > 0"])
def test_nothing_else_may(condition):
    with pytest.raises(NotationError, match="may need only"):
        needing(f"AlmostSurely({condition})")


def test_a_repair_may_need_its_own_domain_and_no_more():
    def with_repair(repair, condition):
        claim = read_claim("x/y == x", ["y != 0", condition])
        setting = Setting(needs=claim.given[-1:], repair=read_claim(repair, []).statement)
        return Claim(claim.statement, claim.given, setting=setting)

    assert with_repair("x/y == x/(x - y)", "x - y != 0").setting.needs
    with pytest.raises(NotationError, match="may need only"):
        with_repair("x/y == x/(x + y)", "x - y != 0")


def test_a_proof_may_not_borrow_what_a_repair_needs():
    claim = read_claim("x > 3", ["x - 5 > 0"])
    setting = Setting(needs=claim.given, repair=read_claim("log(x - 5) == 0", []).statement)
    with pytest.raises(Rejected, match="only its repair"):
        check(Claim(claim.statement, claim.given, setting=setting), certify(Problem(claim)))
