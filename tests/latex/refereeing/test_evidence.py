"""Repairs that show a slip, each beside a step that a missed hypothesis would explain."""

import pytest

from tests.latex.refereeing.outcomes import SETTLED

CHAIN = r"""Let $a, b > 0$, with $u$ as in the second phase.
\[ u \le (a+b)^2 + c %s 2a^2 + 2b^2 + c \le v. \]"""
MIXTURE = r"\[ \sum_{i=1}^n p_i (x_i + y_i) = \sum_{i=1}^n p_i x_i + \sum_{i=1}^n %s y_i. \]"
LAST_TERM = r"\[ \sum_{k=1}^{n+1} a_k b_k = \sum_{k=1}^{n} a_k b_k + a_{%s} b_{n+1}. \]"
MEANS = r"\[ \mathbb{E}[(X + Y)^2] = \mathbb{E}[X^2] + %s \mathbb{E}[XY] + \mathbb{E}[Y^2]. \]"
INTEGRAL = r"""\[ \frac{1}{3} \left( 6 \int_0^\infty \frac{f(x)}{g(x)} dx + 12 c \right)
= %s \int_0^\infty \frac{f(x)}{g(x)} dx + 4 c. \]"""
COMPLEX = r"""Let $F, G : \mathbb{C} \to \mathbb{C}$ and $s \in \mathbb{C}$.
\[ (F(s) + G(s))^2 - G(s)^2 = F(s) (F(s) + %s G(s)). \]"""


def test_a_sign_that_opposes_its_chain_is_turned(links):
    assert links(CHAIN % r"\le")[1].verdict in SETTLED
    found = links(CHAIN % r"\ge")[1]
    assert (found.verdict, found.finding.repair.change) == ("suspect", r"\le for \ge")


def test_a_chain_that_points_one_way_may_rest_on_a_hypothesis(links):
    found = links(r"With $u$ as in the second phase, \[ u \ge a^2 + b^2 + c \ge c + k \ge v. \]")
    assert {each.verdict for each in found} == {"undecided"}


@pytest.mark.parametrize(
    ("text", "right", "wrong", "change"),
    [
        (MIXTURE, "p_i", "", "with p_{i}"),
        (LAST_TERM, "n+1", "n", "with +1"),
        (MEANS, "2", "4", "2 for 4"),
        (COMPLEX, "2", "4", "2 for 4"),
    ],
)
def test_a_slip_in_an_equation_is_mended(last, text, right, wrong, change):
    assert last(text % right).verdict in SETTLED
    found = last(text % wrong)
    assert (found.verdict, found.finding.repair.change) == ("suspect", change)


def test_a_hard_term_stands_as_an_unknown_and_is_named(last):
    assert last(INTEGRAL % "2").verdict != "suspect"
    found = last(INTEGRAL % "3").finding
    assert found.repair.change == "2 for 3"
    assert found.opaque["term_1"].startswith(r"\int")


@pytest.mark.parametrize(
    "text",
    [
        r"\[ \langle u, v \rangle^2 + \|v\|^2 = \|u\|^2 \|v\|^2 \cos^2\theta + \|u\|^2 \|v\|^2. \]",
        r"By stationarity, \[ \mathbb{E}[X_{n+1}^2 + Y] = \mathbb{E}[X_n^2] + \mathbb{E}[Y]. \]",
        r"We get \[ c = -2. \] Next, \[ x(t) = 5 \cos t + c \] and \[ x(0) = 0. \] So"
        r"\[ x(0) = 5 \cos 0 + c = 5 + c. \]",
        r"Let $p \in \Delta_n$. \[ \sum_{i=1}^n p_i (y_i - b) = \sum_{i=1}^n p_i y_i - b. \]",
        r"Let $u_{n+1} = u_n + h f(u_n)$. At a steady state, \[ u_n = u_n + h f(u_n). \]",
        r"In the homoscedastic model, \[ \frac{s_1^2}{n} + \frac{s_2^2}{m}"
        r"= s_1^2 \left( \frac1n + \frac1m \right). \]",
        r"The constant term vanishes. Hence"
        r"\[ \sum_{k=0}^n a_k x^k = x \sum_{k=1}^n a_k x^{k-1}. \]",
        r"The variables are binary, so"
        r"\[ \sum_{i=1}^n z_i (z_i + a_i) = \sum_{i=1}^n z_i + \sum_{i=1}^n z_i a_i. \]",
        r"Let $\xi$ be the noise. \[ \mathbb{E}[X^2 + \xi X] = \mathbb{E}[X^2] + \mathbb{E}[X] \]"
        r"by its normalisation.",
        r"\[ 3 \int_0^1 f(x) dx + 2 \int_0^1 g(x) dx = 5 \int_0^1 f(x) dx. \]",
        r"\[ 2 \int_0^\infty e^{-x} dx + c = 2 \int_0^\infty x e^{-x} dx + c. \]",
    ],
)
def test_an_equation_that_a_missed_fact_explains_raises_no_alarm(links, text):
    assert "suspect" not in {each.verdict for each in links(text)}


def test_a_miscopied_definition_is_restored(last):
    text = r"""Define $S = \{ x : w(x) \le 2^{5m} 2^{-k} \}$. For $x \in S$ we get
    \[ w(x) \le 2^{%sm} 2^{-k}. \]"""
    assert last(text % 5).verdict in SETTLED
    found = last(text % 3)
    assert (found.verdict, found.finding.repair.change) == ("suspect", "5 for 3")


def test_a_constant_that_the_next_estimate_gave_away_is_restored(links):
    text = r"""Let $a, b > 0$. Then
    \[ (a+b)^2 \le %s (a^2 + b^2) \le 4 \max(a, b)^2. \]"""
    assert links(text % 2)[0].verdict in SETTLED
    found = links(text % 1.5)[0]
    assert (found.verdict, found.finding.repair.change) == ("suspect", "2 for 1.5")


def test_a_reason_in_words_may_give_the_sharper_constant(links):
    text = r"""Let $u, v$ be vectors. By the angle condition,
    \[ \langle u,v \rangle \le \frac14 (\|u\|^2 + \|v\|^2) \le \frac12 (\|u\|^2 + \|v\|^2). \]"""
    assert links(text)[0].verdict == "undecided"


@pytest.mark.parametrize(
    "text",
    [
        r"Since $t < T$, \[ \eta (t+1) \le \eta T. \]",
        r"Since $r \le R$, \[ 1 + \frac{2r}{\epsilon} \le \frac{3R}{\epsilon}. \]",
    ],
)
def test_a_stated_reason_need_not_be_the_only_one(last, text):
    assert last(text).verdict != "suspect"


def test_a_bound_with_a_generic_constant_is_not_turned(links):
    found = links(r"So \[ R \le L^2 (d^{-2} + C d^{-1} + 2 C d^{-3/2}) \le C L^2 d^{-1}. \]")
    assert found[1].verdict == "undecided"


def test_a_minus_sign_that_moved_into_a_fraction_is_no_miscopy(last):
    text = r"""We have \begin{equation}\label{e} \Pr[A_i] \le 2 \exp(-\frac{3 n t^2}{8 s^2}).
    \end{equation} By \eqref{e} and a union bound,
    \[ \Pr[B] \le 2 K \exp(\frac{-3 n t^2}{8 s^2}). \]"""
    assert last(text).verdict == "undecided"


def test_a_lost_root_in_a_denominator_is_restored(last):
    text = r"Taking $h = 1/\sqrt{T}$, \[ \frac{D}{h T} + h G = \frac{D + G}{%s}. \]"
    assert last(text % r"\sqrt{T}").verdict in SETTLED
    assert last(text % "T").finding.repair.change == r"\sqrt{T} for T"


def test_a_counterexample_meets_what_the_repair_needs(last):
    text = r"\[ \sum_{i=1}^n p_i \log\frac{p_i}{q_i} = -\sum_{i=1}^n %s \log\frac{q_i}{p_i}. \]"
    found = last(text % "")
    assert (found.verdict, found.finding.repair.change) == ("suspect", "with p_{i}")
