"""What the words around a step show: that it is a slip, or how it is to be read."""

import pytest

from tests.latex.refereeing.outcomes import SETTLED

CUBE = r"\[ (1+\epsilon)^3 \le 1 + 4\epsilon. \]"
LINEAR = r"\[ 3n + 10 \le 4n. \]"
SQUARES = r"\[ (a+b+c)^2 \le 2(a^2+b^2+c^2). \]"
HALVED = r"We have \[ a \le b + \frac{a}{2}. \]"
TOLERANCE = r"We have \[ a \le b + 2\epsilon. \]"
REGRET = r"We have \[ 2\eta D \le R^2 + \eta^2 G^2. \] Dividing by $2\eta$,"
TRIANGLE = r"By the triangle inequality, \[ d(x,z) \le d(x,y) + d(y,z). \]"
NONZERO = r"Let $V$ be a Banach space and $u \in V$ with $u \ne 0$. Then"
OF_A_PRODUCT = r"Then \[ \log(ab) = \log a + \log b. \]"


@pytest.mark.parametrize(
    "text",
    [
        r"For all $x>0$ we have \[ x + \frac1x \ge 3. \]",
        r"For any real numbers $a,b$, \[ ab \le \frac{a^2+b^2}{4}. \]",
        rf"For $0 < \epsilon \le 1$, {CUBE}",
        rf"For $n \ge 1$, {LINEAR}",
        r"With $t \le 1/2$ one has \[ 0.2 \exp(t \log^2 3) \le 0.336. \]",
    ],
)
def test_a_bound_that_fails_in_its_stated_range_is_suspect(last, text):
    assert last(text).verdict == "suspect"


@pytest.mark.parametrize(
    "text",
    [
        r"We restrict attention to the unit interval. For all $x$, \[ x^2 + x^3 \le 2x. \]",
        rf"For all $n \ge n_0$, {LINEAR}",
        rf"We take $n$ large throughout. For $n \ge 1$, {LINEAR}",
        rf"Choosing $\epsilon \le 1$ appropriately, we get {CUBE}",
        r"For every odd prime $p$, \[ p^2 - 1 \ge 2p+2. \]",
        r"The case $n=1$ is trivial. For $n \ge 1$ we get \[ n + 1 + \frac1n \le 2 n. \]",
        r"With $t < 1/2$ one has \[ 0.2 \exp(t \log^2 3) \le 0.336. \]",
    ],
)
def test_a_range_may_be_narrower_than_its_formula(last, text):
    assert last(text).verdict == "undecided"


@pytest.mark.parametrize(
    ("text", "other"),
    [
        (rf"For $n \ge 1$ large enough, {LINEAR}", ("large", "small")),
        (rf"For $0 < \epsilon \le 1$ sufficiently small, {CUBE}", ("1 + 4", "1 + 3")),
        (r"Let $N$ be sufficiently large. \[ \log\log N \ge \frac12 \log\log N. \]", (r"\ge", "<")),
    ],
)
def test_one_threshold_proves_what_is_claimed_far_enough_out(last, text, other):
    found = last(text)
    assert found.verdict in ("proved", "conditional")
    assert any("enough" in fact.text for fact in found.finding.used)
    assert last(text.replace(*other)).verdict not in ("proved", "follows", "conditional")


def test_a_wrong_constant_in_a_classical_inequality_is_mended(last):
    found = last(rf"By Cauchy-Schwarz, {SQUARES}")
    assert (found.verdict, found.finding.repair.change) == ("suspect", "3 for 2")


@pytest.mark.parametrize(
    "text",
    [
        rf"By Cauchy-Schwarz and sparsity, {SQUARES}",
        rf"At most two of $a,b,c$ are nonzero. By Cauchy-Schwarz, {SQUARES}",
        rf"By Cauchy-Schwarz, {SQUARES} Here we used sparsity.",
        rf"By Cauchy-Schwarz, {SQUARES} One of the three terms always vanishes.",
        r"Let $u$ and $v$ be orthogonal. By the triangle inequality,"
        r"\[ \|u+v+w\| \le \sqrt{\|u\|^2+\|v\|^2} + \|w\|. \]",
    ],
)
def test_a_classical_inequality_may_have_help(last, text):
    assert last(text).verdict != "suspect"


@pytest.mark.parametrize(
    "text",
    [
        rf"{HALVED} Rearranging gives \[ a \le b. \]",
        rf"{TOLERANCE} Thus \[ a - b \le \epsilon. \]",
        rf"{REGRET} \[ D \le \frac{{R^2}}{{2\eta}} + \frac{{\eta^2 G^2}}{{2}}. \]",
        r"We have \[ 2u \le 2v + 8. \] Hence \[ u \le v + 2. \]",
        r"We have \[ nR \le 1 + pnR + nC. \] So \[ p \ge 1 - \frac{C}{R} + \frac{1}{nR}. \]",
        r"We have \[ a \le \frac{8b}{u^2} + 1. \] To sum up, \[ a \le \frac{8b}{u} + 1. \]",
    ],
)
def test_a_slip_in_a_rearrangement_is_suspect(last, text):
    assert last(text).verdict == "suspect"


@pytest.mark.parametrize(
    "text",
    [
        rf"{HALVED} By symmetry the factor can be halved. Hence \[ a \le b. \]",
        rf"{TOLERANCE} Rescaling $\epsilon$, we thus get \[ a - b \le \epsilon. \]",
        rf"{TOLERANCE} Now replace $\epsilon$ by $\epsilon/2$. Thus \[ a - b \le \epsilon. \]",
        r"We have \[ x \le y + 2z, \] where the last term is nonpositive. So \[ x - y \le z. \]",
        r"We have \[ a \le C h b + \frac{a}{2}. \] Hence \[ a \le C h b. \]",
        r"We have \[ 2e < 2v + 4. \] Dividing by $2$, \[ e \le v + 1. \]",
        rf"{REGRET} \[ D \le \frac{{R^2}}{{2\eta}} + \frac{{G^2}}{{2}}. \]",
        r"We have \[ R \le 2\eta + 3\eta^2. \] Simplifying, \[ R \le 2\eta + 3\eta. \]",
        r"We have \[ a + \eta^2 u \le b + 2\eta^3 u. \] Rearranging, \[ a \le b + \eta^3 u. \]",
        r"We have \[ a \le 2b + \epsilon^2. \] To sum up, \[ a \le 2b + \epsilon. \]",
    ],
)
def test_a_rearrangement_may_do_more_than_it_says(last, text):
    assert last(text).verdict != "suspect"


@pytest.mark.parametrize(
    "text",
    [
        r"Suppose $e \ge 3$. Then \[ e^2 \ge 3 \cdot 3. \]",
        r"Suppose that $\sqrt2 = 7/5$. Then \[ 2 \cdot 25 = 49. \]",
        r"We define $\exp(x) = 2^x = e^{x\ln 2}$. For all $x \in [0,1]$, \[ \exp(x) \le 1 + x. \]",
        r"All exponentials are to base 2. For all $x\in[0,1]$, \[ \exp(x) \le 1 + x. \]",
        r"For $x \le 0$, we argue as before. Elsewhere \[ |x| + x^2 = x + x^2. \]",
    ],
)
def test_what_is_sound_as_it_is_meant_is_not_suspect(last, text):
    assert last(text).verdict != "suspect"


def test_the_triangle_inequality_makes_a_metric(last):
    assert last(TRIANGLE).verdict in SETTLED
    assert last(TRIANGLE.replace("By the triangle inequality", "Now")).verdict not in SETTLED


@pytest.mark.parametrize(
    "words",
    [
        "Let $d$ be the Kullback-Leibler divergence.",
        "Let $d$ denote the squared Euclidean distance.",
        "Let $d(p,q)$ denote the relative entropy.",
        "Denote by $d(p,q)$ the relative entropy.",
        r"Let $d(p,q) = \mathrm{KL}(p \| q)$.",
        "We cannot conclude",
    ],
)
def test_the_triangle_inequality_makes_no_metric_of_something_else(last, words):
    assert last(f"{words} {TRIANGLE}").verdict not in SETTLED


@pytest.mark.parametrize(
    ("true", "false"),
    [
        (
            r"For $x \ge 1$, we argue as follows. We have \[ x^2 + 1 \ge x + 1. \]",
            r"If $x \ge 1$, we proceed to the next round. We have \[ x^2 + 1 \ge x + 1. \]",
        ),
        (
            r"For $p \ge 2$, we prove this by induction. We have \[ p^2 \ge 2p. \]",
            r"For $p \ge 2$, we prove this in the appendix. We have \[ p^2 \ge 2p. \]",
        ),
        (
            r"For $n = 1$, we argue as follows. We get \[ n^2 + n = 2n. \]",
            r"For $n = 1$, we argue as follows. For larger values we get \[ n^2 + n = 2n. \]",
        ),
        (
            r"\begin{align*} (a+b)^2 &= a^2 + c && (c \stackrel{\Delta}{=} 2ab + b^2) \end{align*}",
            r"\begin{align*} (a+b)^2 &= a^2 + c && (c \stackrel{\Delta}{=} b^2) \end{align*}",
        ),
        (
            rf"We define $\log x = \log_e x = \ln x$. {OF_A_PRODUCT}",
            rf"We set $\log x := \max\{{\ln x, 1\}} =: L(x)$. {OF_A_PRODUCT}",
        ),
        (
            rf"By $\log$ we mean the natural logarithm. {OF_A_PRODUCT}",
            rf"By $\log$ we mean the truncated logarithm $\max(1,\ln x)$. {OF_A_PRODUCT}",
        ),
        (
            r"We define \begin{align*} \log x &= \log_e x = \ln x. \end{align*}"
            r"Then \[ \log(1+x) \le x. \]",
            r"We define $\log x = \log_b x$. Then \[ \log(1+x) \le x. \]",
        ),
        (
            r"Let $X,Y$ be random variables. So \[ \mathbb{E}[I(X;Y) X] = I(X;Y)\mathbb{E}[X]. \]",
            r"Let $X,Y$ be random variables. So \[ \mathbb{E}[I(X,Y) X] = I(X,Y)\mathbb{E}[X]. \]",
        ),
        (
            r"We have \[ \sum_{i=1}^n \sum_{j=1}^{m_i} 1 = \sum_{i=1}^n m_i. \]",
            r"We have \[ \sum_{i=1}^n \sum_{j=0}^{m_i} 1 = \sum_{i=1}^n m_i. \]",
        ),
        (
            rf"{NONZERO}\[ \frac{{f(u)}}{{\|u\|}} \le \sup_{{v\in V}} \frac{{|f(v)|}}{{\|v\|}}. \]",
            rf"{NONZERO}\[ \frac{{f(u)}}{{\|u\|}} \le \inf_{{v\in V}} \frac{{|f(v)|}}{{\|v\|}}. \]",
        ),
    ],
)
def test_a_reading_settles_a_step_and_not_its_near_miss(last, true, false):
    assert last(true).verdict in SETTLED
    assert last(false).verdict not in SETTLED


def test_beside_exp_a_logarithm_is_not_to_base_ten(last):
    assert last(r"We have \[ \exp(\log^2 3) \le 2. \]").verdict == "suspect"
    assert last(r"We have \[ 1 + \log^2 3 \le 2. \]").verdict == "undecided"


def test_a_need_that_does_not_turn_on_the_index_is_not_quantified(last):
    found = last(r"We have \[ \sum_{i=1}^n \log(1/\delta) = -n\log\delta. \]")
    assert "delta > 0" in found.needs
    assert not any("ForAll" in need for need in found.needs)
