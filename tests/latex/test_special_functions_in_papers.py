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


@pytest.mark.parametrize(
    ("meaning", "usually_true", "true_here"),
    [
        (r"Define $\mathrm{erf}(y) := 2y$.", r"\mathrm{erf}(2) < 1", r"\mathrm{erf}(2) = 4"),
        (
            r"Let \[ \operatorname{erf}(y) = \int_0^y e^{-t^2}\,dt. \]",
            r"\operatorname{erf}(2) > 0.99",
            r"\operatorname{erf}(2) < 0.9",
        ),
        (
            r"We take $\operatorname{sign}(0) = 1$. Let $x \in \mathbb{R}$.",
            r"\operatorname{sgn}(-x) = -\operatorname{sgn}(x)",
            r"\operatorname{sgn}(0)^2 = 1",
        ),
        (
            r"Define \[ \mathrm{sign}(t) = \begin{cases} 1 & t \ge 0 \\ -1 & t < 0 \end{cases} \]",
            r"\mathrm{sign}(0) = 0",
            r"\mathrm{sign}(0) + 1 = 2",
        ),
        (r"Define $\log(y) := \max(1, \ln y)$.", r"\log(1) = 0", r"\log(1) = 1"),
        (r"Let $\log y = \max(1, \ln y)$.", r"\log(1) = 0", r"\log(1) = 1"),
        (r"We write $\log y$ for $\max(1, \ln y)$.", r"\log(1) = 0", r"\log(1) = 1"),
        (
            r"Here $\mathrm{sgn}(x) = 1$ if $x \ge 0$, and $-1$ otherwise.",
            r"\mathrm{sgn}(0) = 0",
            r"\mathrm{sgn}(0) + 1 = 2",
        ),
        (r"Throughout, $\log x = \ln(e + x)$.", r"\log(1) = 0", r"\log(1) > 1"),
        (r"By convention $\exp(x) = 2^x$.", r"\exp(1) > 2", r"\exp(3) = 8"),
        (
            r"Let $\mathrm{Bi}(y)$ denote the geometric bias.",
            r"\mathrm{Bi}(2) > 0",
            r"\mathrm{Bi}(2) < 1",
        ),
    ],
)
def test_a_redefined_function_is_not_the_standard_one(verdict, meaning, usually_true, true_here):
    assert verdict(rf"{meaning} Then \[ {usually_true}. \]") == "open"
    assert verdict(rf"{meaning} Then \[ {true_here}. \]") != "suspect"


@pytest.mark.parametrize(
    ("meaning", "step"),
    [
        (r"Define $\log x := \int_1^x dt/t$.", r"\log 1 = 0"),
        (r"Define $\log x := \ln x$.", r"\log e = 1"),
        (r"Define $\log x := \max(1, \ln x)$.", r"\ln 1 = 0"),
        (r"Define $\exp(x) := e^x$.", r"\exp(0) = 1"),
        (r"Define $\sinh x := (e^x - e^{-x})/2$.", r"\sinh 0 = 0"),
        (r"We set $\mathrm{sign}(0) = 0$.", r"\mathrm{sign}(0) + \mathrm{sign}(2) = 1"),
        (r"Let $\mathrm{Ci}(x)$ denote the cosine integral.", r"\mathrm{Ci}(1) > 0"),
    ],
)
def test_the_usual_definition_changes_nothing(verdict, meaning, step):
    assert verdict(rf"{meaning} Then \[ {step}. \]") == "proved"


@pytest.mark.parametrize(
    ("supposed", "step"),
    [
        (r"\pi > 4", r"\pi^2 > 16"),
        (r"\log 2 > 3", r"\log 4 > 6"),
        (r"\mathrm{Si}(2) > 3", r"\mathrm{Si}(2) > 2"),
    ],
)
def test_what_follows_from_a_false_supposition_is_no_slip(verdict, supposed, step):
    assert verdict(rf"We have \[ {step}. \]") == "suspect"
    assert verdict(rf"Suppose ${supposed}$. Then \[ {step}. \]") != "suspect"
