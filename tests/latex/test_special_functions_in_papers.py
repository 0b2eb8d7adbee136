"""In a step with no comment, a word is a special function only if the paper leaves it so."""

import pytest


@pytest.mark.parametrize(
    ("text", "is_proved"),
    [
        (r"Let $y>0$. Then \[ \mathrm{Ci}(y) \le 1. \]", True),
        (r"Let $y>0$. Define $\mathrm{Ci}(y) := y^2$. Then \[ \mathrm{Ci}(y) \le 1. \]", False),
        (r"Let $\mathrm{Li}_2$ be the dilogarithm. Then \[ \mathrm{Li}_2(0) = 0. \]", True),
        (r"Let $y>0$. We write $\mathrm{Bi}(y)$ for the bias. \[ \mathrm{Bi}(y) > 0 \]", False),
        (r"We have \[ \mathrm{Li}_2(1) = \pi^2/6. \]", True),
        (r"We have \[ \mathrm{ff}(3, 2) = 6. \]", False),
        (r"We have \[ \mathrm{Bi}(n, p)^2 \ge 0. \]", True),
    ],
)
def test_a_word_of_the_papers_own_is_not_the_classical_function(verdict, text, is_proved):
    assert (verdict(text) == "proved") == is_proved


def test_a_prescript_is_no_subscript_of_what_stands_before_it(verdict):
    text = r"Let $0<x<1$. Then \[ x\,{}_2F_1(1,1;2;x) = -\log(1-x) \cdot {}_1F_1(0;1;x). \]"
    assert verdict(text) == "proved"
