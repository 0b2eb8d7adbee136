"""Notation and wording that a step rests on. Each is changed once, so that it no longer follows."""

import pytest

from tests.latex.refereeing.outcomes import SETTLED

TWINS = {
    "a set that is given by a condition": (
        r"Let $S = \{ x \in X : w(x) \le c \}$ and $y \in S$. Then \[ 2 w(y) \le 2c. \]",
        r"y \in S",
        r"y \in X",
    ),
    "a dual norm": (
        r"Let $V$ be a Banach space, $f \in V^*$ and $v \in V$. Then"
        r"\[ |f(v)| \le \|f\|_{V^*} \|v\|_V. \]",
        r"\|v\|_V",
        r"\|v\|_W",
    ),
    "a dyad with the vector of ones": (
        r"Let $A = B + \vec{1} \vec{1}^\top$ and $u \perp \vec{1}$. Then"
        r"\[ u^\top A u = u^\top B u. \]",
        r"u \perp \vec{1}",
        r"w \perp \vec{1}",
    ),
    "a mean of a mean": (
        r"\[ \mathbb{E}_{x}[\mathbb{E}_{y}[(f(x) + g(y))^2]]"
        r"\le \mathbb{E}_{x,y}[2 f(x)^2 + 2 g(y)^2]. \]",
        r"\mathbb{E}_{x,y}",
        r"\mathbb{E}_{x,z}",
    ),
    "a derivative that is given by a formula": (
        r"The point $x$ moves slowly. We have \[ h'(x) = 3x^2 + 1. \]"
        r"Hence \[ \lim_{x \to 2} h'(x) = 13. \]",
        "h'(x) = 3x^2 + 1",
        "h'(x) = 13",
    ),
    "a formula under a limit": (
        r"Let $q(x) = \frac{x^2 - 1}{x - 1}$. Then \[ \lim_{x \to 1} q(x) = 2. \]",
        "= 2",
        "= 1",
    ),
    "an estimate that the sentence names": (
        r"Bounding $r \le 2s$, we get \[ 3r + s \le 7s. \]",
        r"r \le 2s",
        r"r \ge 2s",
    ),
    "series within series": (
        r"Let $q > 0$. \[ \sum_{k=0}^\infty \sum_{n=k}^\infty \sum_{j=0}^{n} 2^{-j} q^{n}"
        r"\le \sum_{k=0}^\infty \sum_{n=k}^\infty 2 q^{n}. \]",
        "2 q^{n}",
        "q^{n}",
    ),
    "a class of functions": (
        r"Let $z_1, \dots, z_n$ be i.i.d. and"
        r" $\mathcal{F} = \{ z \mapsto h(z) : h \in \mathcal{H} \}$."
        r"\[ \mathbb{E}[\sup_{f \in \mathcal{F}} (f(z_1) - f(z_2))] \le"
        r"\mathbb{E}[\sup_{f \in \mathcal{F}} f(z_1) + \sup_{f \in \mathcal{F}} (-f(z_2))]. \]",
        r"\le",
        r"\ge",
    ),
}


@pytest.mark.parametrize(("text", "old", "new"), TWINS.values(), ids=TWINS)
def test_a_step_follows_from_its_wording_alone(last, text, old, new):
    assert last(text).verdict in SETTLED
    assert last(text.replace(old, new)).verdict not in SETTLED


@pytest.mark.parametrize(
    "text",
    [
        r"Let $s_j = m_j / |m_j|$. Then \[ \sum_{j=1}^n s_j m_j = \sum_{j=1}^n m_j. \]",
        r"Define $g'(x) = \lim_{h \to 0} G(h)$. Then \[ g'(1) = g'(2). \]",
        r"Let $X$ be a random variable and $\mathcal{F} = \{ z \mapsto z X \}$."
        r"\[ \mathbb{E}[X \sup_{f \in \mathcal{F}} f(1)]"
        r"= \mathbb{E}[X] \mathbb{E}[\sup_{f \in \mathcal{F}} f(1)]. \]",
    ],
)
def test_a_definition_says_no_more_than_it_shows(last, text):
    assert last(text).verdict not in SETTLED
