"""Notation and wording that a step rests on. Each is changed once, so that it no longer follows."""

import pytest

from tests.latex.refereeing.outcomes import SETTLED

TWINS = {
    "a set that is given by a condition": (
        r"Let $S = \{ x \in X : w(x) \le c \}$ and $y \in S$. Then \[ 2 w(y) \le 2c. \]",
        r"y \in S",
        r"y \in X",
    ),
    "a sum over a set": (
        r"Suppose $a_i \le b$ for all $i \in S$. Then \[ \sum_{i \in S} a_i \le b |S|. \]",
        r"all $i \in S$",
        r"all $i \in T$",
    ),
    "a bound on a bilinear form": (
        r"Let $a$ be a bilinear form with $a(v,v) \ge \|v\|^2$ for all $v$ and"
        r" $|a(u,v)| \le M \|u\| \|v\|$ for all $u,v$. Then"
        r"\[ a(e, e - w) \le M \|e\| \|e - w\|. \]",
        "for all $u,v$",
        "for some $u,v$",
    ),
    "two assumptions in one sentence": (
        r"Suppose $|K(h) - L(h)| \le \epsilon$ for all $h$, and $K(g) \le K(h^*)$. Then"
        r"\[ L(g) \le L(h^*) + 2\epsilon. \]",
        "K(h^*)",
        "L(h^*) + 1",
    ),
    "the complement of an event": (
        r"Let $E$ be an event with $\mathbb{P}(E) \ge 1 - \delta$. Then"
        r"\[ \mathbb{P}(E^c) \le \delta. \]",
        r"\ge 1",
        r"\le 1",
    ),
    "a projection": (
        r"Let $P$ be an orthogonal projection matrix. Then"
        r"\[ \|x - Px\|^2 = \|x\|^2 - \|Px\|^2. \]",
        "an orthogonal",
        "a",
    ),
    "a clause that interrupts": (
        r"By the triangle inequality, where $d$ is the metric of $X$,"
        r"\[ d(x,z) \le d(x,y) + d(y,z). \]",
        "+",
        "-",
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
        r"\[ \mathbb{E}_{x}[\mathbb{E}_{w}[(f(x) + g(w))^2]]"
        r"\le \mathbb{E}_{x,w}[2 f(x)^2 + 2 g(w)^2]. \]",
        r"\mathbb{E}_{x,w}",
        r"\mathbb{E}_{x,z}",
    ),
    "a derivative that is given by a formula": (
        r"Consider the limit $\lim_{x \to 2} h(x)$. We have \[ h'(x) = 3x^2 + 1. \]"
        r"Hence \[ \lim_{x \to 2} h'(x) = 13. \]",
        "We have",
        "At the critical point $x$ we have",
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
        r"\sum_{n=k}^\infty 2",
        r"\sum_{n=k}^{k} 2",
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
        r"Because $|a| \le c$ and $|b| \le c$, \[ (a-b)^2 \le 2 c^2. \]",
        r"For even $k$ we have \[ f(k) = k/2. \] So \[ \sum_{k=1}^n f(k) = \sum_{k=1}^n k/2. \]",
        r"Let $\vec{x}$ and $\vec{y}$ be independent random vectors, $\vec{x} \perp \vec{y}$."
        r"\[ \langle \vec{x}, \vec{y} \rangle = 0. \]",
        r"Let $X$ be a random variable, $B = [0,X]$ and $M = \sup_{t \in B} g(t)$. Then"
        r"\[ \mathbb{E}[X M] = M \mathbb{E}[X]. \]",
        r"Let $J$ be the energy and $v \in V$. \[ |J(v)| \le \|v\|_V \|J\|_{V^*}. \]",
        r"Let $S \subset \mathbb{R}$. Then \[ \sum_{k \in S} k^2 \ge \sum_{k \in S} |k|. \]",
        r"Assume $a_i \le 1$ for all odd $i \in S$. Then \[ \sum_{i \in S} a_i \le |S|. \]",
        r"Consider the limit $n \to \infty$. Then \[ a_n \le 1, \] so"
        r"\[ \sum_{n=1}^N a_n \le N. \]",
        r"Let $u, v \in \mathbb{R}^n$ with $u \perp_A v$. Then \[ u^\top v = 0. \]",
        r"Let $T$ be a piecewise linear map with $\|T(x)\| \le \|x\|$ for all $x$. Then"
        r"\[ \|T(u) - T(v)\| \le \|u - v\|. \]",
        r"Assume $a_i \le 1$ for all but one $i \in S$. Then \[ \sum_{i \in S} a_i \le |S|. \]",
        r"The last iterate has $a_k \le 1$. Then \[ \sum_{k=1}^n a_k \le n. \]",
        r"Let $a$ be a bilinear form with $a(e, v) = 0$ for all discrete $v$. \[ a(e, u) = 0. \]",
        r"Consider the limit $\lim_{x \to 0} f(x)$. We have \[ f(x) = 1 + x. \] So"
        r"\[ \int_0^1 f(x) dx = \frac32. \]",
        r"Consider the limit $\lim_{x \to 0} f(x)$. We have \[ f(x) = 1 + x. \] So"
        r"\[ \lim_{x \to 5} f(x) = 6. \]",
        r"\[ \mathbb{E}_{X,Y}[XY] - \mathbb{E}_X[\mathbb{E}_Y[XY]] = 0. \]",
        r"Let $a_n = n$. Then \[ \frac{\sum_{n=1}^\infty a_n}{\sum_{n=1}^\infty a_n} = 1. \]",
        r"Let $f(x) = 1/x$. Then \[ \int_0^1 f(x) dx + 1 - \int_0^1 f(x) dx = 1. \]",
        r"For each $i \in S$, with probability $1-\delta$, $a_i \le 1$. Then"
        r"\[ \sum_{i \in S} a_i \le |S|. \]",
        r"Let $S$ be a random set and $Y \le \sup_{x \in S} f(x)$. Then"
        r"\[ \mathbb{E}[Y] \le \sup_{x \in S} f(x). \]",
        r"Let $S = \{i : a_i > 1\}$. Now we add the index $j$ to $S$. Then"
        r"\[ \sum_{i \in S} a_i \ge |S|. \]",
        r"Let $A(t)$ and $B(t)$ be matrices. Then"
        r"\[ \int_0^1 A(t) dt \int_0^1 B(t) dt = \int_0^1 B(t) dt \int_0^1 A(t) dt. \]",
        r"\[ \frac{dy}{dt} = \frac{\partial y}{\partial t}. \]",
        r"Define $g'(x) = \lim_{h \to 0} G(h)$. Then \[ g'(1) = g'(2). \]",
        r"Let $X$ be a random variable and $\mathcal{F} = \{ z \mapsto z X \}$."
        r"\[ \mathbb{E}[X \sup_{f \in \mathcal{F}} f(1)]"
        r"= \mathbb{E}[X] \mathbb{E}[\sup_{f \in \mathcal{F}} f(1)]. \]",
    ],
)
def test_a_text_says_no_more_than_it_shows(last, text):
    assert last(text).verdict not in SETTLED
