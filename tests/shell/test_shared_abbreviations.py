"""Abbreviations are read once for all the claims that have them. Nothing else is shared."""

import pytest

from workbench.kernel.errors import NotationError
from workbench.notation.claims import read_claim

LET = {"K": "x^2"}


def test_a_fault_of_one_claim_does_not_pass_to_the_next():
    with pytest.raises(NotationError, match="may be the claim's own x"):
        read_claim("Integral(K, (x, 0, 1)) <= x", let=LET)
    assert read_claim("K >= x", let=LET) == read_claim("x^2 >= x")


def test_each_claim_gives_an_abbreviation_its_own_sorts():
    for given in (["x in C"], [], ["x in C"]):
        assert read_claim("K == 1", given, let=LET) == read_claim("x^2 == 1", given)
