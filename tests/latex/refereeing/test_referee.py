"""Small papers, from their LaTeX to the kernel's verdict on their last display."""

from random import Random

import pytest

from tests.latex.refereeing.outcomes import SETTLED


def test_only_the_hypotheses_that_the_proof_uses_are_listed(last):
    found = last(r"Let $x \ge 1$, $y > 0$ and $z \le x$. Then \[ 2x + 1 + y^2 \le 3x + y^2. \]")
    assert (found.verdict, found.used) == ("proved", {r"x\ge1"})


def test_a_definition_is_written_out(last):
    found = last(r"Let $p > q > 0$, and set $r = p - q$. Then \[ (p + q) r = p^2 - q^2. \]")
    assert (found.verdict, found.used) == ("proved", {"r=p-q"})


def test_two_statements_are_joined_through_a_symbol_that_the_step_lacks(last):
    found = last(r"We have \[ a \le u + 1. \] Also \[ u \le 2b. \] Hence \[ a \le 2b + 1. \]")
    assert (found.verdict, len(found.finding.formula.setting.assumes)) == ("follows", 2)


def test_a_general_statement_is_used_at_another_index(last):
    general = r"Suppose that $a_{k+1} \le a_k / 2$ for all $k \ge 0$."
    assert last(rf"{general} Then \[ a_2 \le a_0 / 4. \]").verdict == "proved"
    assert last(rf"{general} Then \[ a_0 \le a_{{-1}} / 2. \]").verdict not in SETTLED


@pytest.mark.parametrize(
    ("step", "needs"),
    [
        (r"\sqrt{a + b} \le \sqrt{a} + \sqrt{b}", {"a >= 0", "b >= 0"}),
        (r"\frac{x^2 - 1}{x - 1} = x + 1", {"x - 1 != 0"}),
        (r"\frac{1}{n^2} \le \frac{1}{n}", {"n > 0"}),
    ],
)
def test_what_goes_unsaid_is_named(last, step, needs):
    found = last(rf"We have \[ {step}. \]")
    assert (found.verdict, found.needs - {"n in Z"}) == ("conditional", needs)


@pytest.mark.parametrize(
    "text",
    [
        r"Let $x \in \mathbb{R}$. Then \[ |x| = x. \]",
        r"Let $x > -1$. Then \[ |x| = x. \]",
        r"Let $n \ge 1$ be an integer. Then \[ n + 2 \le 2n. \]",
        r"We know that $u < 0$. Then \[ |u| + 1 = u + 1. \]",
        r"Let $T > 0$ be the final time. Then \[ \sqrt{T} \le T. \]",
        r"Let $x \ne 0$. Then \[ x + 1/x \ge 2. \]",
        r"Let $n \in \mathbb{Z}$. Then \[ n^3 \ge n. \]",
        r"Then \[ |a_n + a_m| = a_n + a_m. \]",
        r"Let $a = b$. Then \[ \frac{a^2 - b^2}{a - b} = a + b. \]",
        r"Then \[ \sum_{n=1}^\infty \frac{1}{n(n+1)} = \sum_{n=1}^\infty \frac1n"
        r" - \sum_{n=1}^\infty \frac{1}{n+1}. \]",
        r"Then \[ b \ge 0. \]",
        r"Then \[ n \ge 2. \]",
        r"Then \[ f(x) > 0. \]",
    ],
)
def test_a_need_narrows_no_stated_range_and_is_not_the_step(last, text):
    assert last(text).verdict not in SETTLED


def test_nothing_follows_from_statements_that_contradict_each_other(last):
    found = last(r"We have \[ a \le b. \] Also \[ b + 1 \le a. \] So \[ a b = 7. \]")
    assert found.verdict not in SETTLED


@pytest.mark.parametrize(
    ("step", "repair"),
    [
        (r"(a + b)^2 = a^2 - 2ab + b^2", r"(a + b)^2 = a^2 + 2ab + b^2"),
        (r"\sum_{k=1}^n k = \frac{n(n-1)}{2}", r"\sum_{k=1}^n k = \frac{n(n+1)}{2}"),
        (r"\int_0^4 8\pi \, dx = 30\pi", r"\int_0^4 8\pi \, dx = 32\pi"),
        (r"a^2 + b^2 \le 2ab", r"a^2 + b^2 \ge 2ab"),
    ],
)
def test_a_slip_gets_its_repair_as_latex(last, step, repair):
    found = last(rf"We have \[ {step}. \]")
    assert (found.verdict, found.finding.repair.latex) == ("suspect", repair)


def test_one_repair_mends_both_links_of_a_slip_in_a_chain(links):
    first, second = links(r"We have \[ (x + 1)^2 - 1 = x^2 + 3x = x (x + 2). \]")
    assert (first.verdict, second.verdict) == ("suspect", "suspect")
    assert (first.finding.repair.mends, second.finding.repair.mends) == (1, -1)
    assert first.finding.repair.change == second.finding.repair.change


@pytest.mark.parametrize(
    "step",
    [
        r"x^2 \le x",  # for x <= 1
        r"2x + 1 \le 3x",  # for x >= 1
        r"\epsilon + \epsilon^2 \le 2\epsilon",
        r"3 (a + b) = 3a",  # for b = 0
        r"2 f(x) + y = 2 f(z) + y",  # for x = z
        r"\|u\|^2 (c + 1) = c + 1",  # for a unit vector
        r"2x + 3 = 5x - 6",  # for the x that is sought
        r"x^2 + x = 2x",
        r"(p + q)^2 = p + q",
        r"0 = 1",
        r"\log 8 = 3",
        r"H(X|Y) + H(Y) = H(Y|X) + H(X)",
    ],
)
def test_a_step_that_a_missed_hypothesis_explains_raises_no_alarm(last, step):
    assert last(rf"We have \[ {step}. \]").verdict != "suspect"


def test_a_counterexample_meets_the_earlier_statements(last):
    step = r"So \[ (a + b)^2 = a^2 - 2ab + b^2. \]"
    assert last(rf"We have \[ ab = 0. \] {step}").verdict == "follows"


def test_an_open_step_says_what_would_help(last):
    found = last(r"We have \[ x^2 \le x. \]").finding
    assert "seems to fail at x = " in found.reason
    assert found.hint.startswith("% check-hint:")


@pytest.mark.parametrize("seed", range(6))
def test_an_expansion_is_settled_and_its_damaged_copy_never_is(last, seed):
    random = Random(seed)
    a, b, c, d = (random.randint(2, 9) for _ in range(4))
    coefficients = [a * c, a * d + b * c, b * d]

    def verdict():
        expanded = "{} x^2 + {} x y + {} y^2".format(*coefficients)
        return last(rf"We have \[ ({a} x + {b} y)({c} x + {d} y) = {expanded}. \]").verdict

    assert verdict() == "proved"
    coefficients[random.randrange(3)] += random.choice((-3, -1, 1, 7))
    assert verdict() == "suspect"


@pytest.mark.parametrize(
    "text",
    [
        r"For any $t$, \[ a_t \le b_t - b_{t+1} + c. \]"
        r" So \[ \sum_{t=1}^T a_t \le b_1 - b_{T+1} + cT. \]",
        r"Then \[ \mathbb{E} \sup_{h \in H} (h(X) - h(Y))"
        r" \le \mathbb{E} \sup_{h \in H} h(X) + \mathbb{E} \sup_{h \in H} (-2 h(Y) / 2). \]",
        r"Let $d = \inf_{w \in W} \|v - w\|$ and $z \in W$."
        r" Then \[ 1 - \|v - z\|^2 \le 1 - d^2. \]",
        r"So \[ \Big|\sum_{n=1}^N \frac{a_n}{n^{s + iT}}\Big|"
        r" \le \sum_{n=1}^N \frac{|a_n|}{n^s}. \]",
    ],
)
def test_the_usual_moves_of_a_proof_are_settled(last, text):
    assert last(text).verdict in SETTLED


@pytest.mark.parametrize("end", ["d", r"d \ge 1"])
def test_a_more_generous_constant_is_no_evidence_where_a_range_may_be_missing(links, end):
    text = r"Let $\delta > 0$ and $i < r$. Then \[ (\frac{d}{2} + \delta)(r - i + 1) > END. \]"
    assert links(text.replace("END", end))[0].verdict == "undecided"


def test_rounding_in_large_terms_that_cancel_is_no_failure(last):
    text = (
        r"Let $\eta > 0$, $u \in \mathbb{R}^d$, and $x_{t+1} = x_t - \eta g_t$ for all $t \ge 1$."
        r" Let $t \ge 1$. Then \[ \langle g_t, x_t - u \rangle ="
        r" \frac{\|x_t - u\|^2 - \|x_{t+1} - u\|^2}{2\eta} + \frac{\eta}{2} \|g_t\|^2. \]"
    )
    assert last(text).verdict in SETTLED


def test_both_links_get_the_repair_though_only_one_holds_the_defined_symbol(links):
    found = links(
        r"Let $T > 0$ and $D > 0$. Choose $\eta = \frac{D}{\sqrt{T}}$. Then \begin{align*}"
        r" \frac{D^2}{\eta} + 2 \eta T &= D\sqrt{T} + 3 D\sqrt{T} \\ &= 3D\sqrt{T}. \end{align*}"
    )
    repairs = [(link.finding.repair.change, link.finding.repair.mends) for link in found]
    assert repairs == [("2 for 3", 1), ("2 for 3", -1)]


UNREAD = r"Let $x$ be admissible, let $y$ be admissible, and let $n$ be admissible."


@pytest.mark.parametrize(
    ("text", "change"),
    [
        (r"\[ \sqrt{3n \log(1 + x^2) + y^2} \le \sqrt{2n \log(1 + x^2)} + |y|. \]", "2 for 3"),
        (r"Let $x > y > 0$. Then \[ \frac1x + \frac{y}{x^2} \le \frac{1}{x + y}. \]", "- for +"),
        (r"Let $m \le n$. Then \[ (n - m) x = (n - y) x - (y - m) x. \]", "+ for -"),
    ],
)
def test_a_mistyping_is_flagged_though_words_went_unread(last, text, change):
    found = last(f"{UNREAD} We have {text}")
    assert (found.verdict, found.finding.repair.change) == ("suspect", change)


@pytest.mark.parametrize(
    "text",
    [
        r"We showed \[ \Pr[X - m \ge t] \le e^{-t^2/2}. \]"
        r" Also \[ \Pr[X - m \le -t] \le e^{-t^2/2}. \]",
        r"Here \[ |f(x) + g(x) - 1| \le 0.9. \]"
        r" In the other region \[ |f(x) + g(x) - 1| \le 0.8. \]",
        r"Let $0 < s < 1$ and $v \ne 0$. In the limit \[ \|v\|^2 (1 + s) \le 2 s \|v\|^2. \]"
        "\n\nThis is a contradiction.",
        r"Let $\sigma_1, \dots, \sigma_n$ be i.i.d. Rademacher variables."
        r" Then \[ \mathbb{E} \sum_{i=1}^n \sigma_i c_i = 0. \]",
        r"Let $n$ be large enough. Then \[ n + \sqrt{n} + 1 \le \frac32 n + 1. \]",
        r"Then \[ \delta(z) \le \rho(z, y) + \delta(y) \le \frac{\delta(y)}{2} + \delta(y). \]",
    ],
)
def test_a_variant_or_an_absurdity_is_no_slip(links, text):
    assert "suspect" not in [link.verdict for link in links(text)]


@pytest.mark.parametrize(
    ("true", "old", "new"),
    [
        (
            r"Let $x_{t+1} = x_t - \eta g_t$ for all $t$."
            r" Then \[ (x_{s+1} - u)^2 = (x_s - \eta g_s - u)^2. \]",
            "g_s - u",
            "g_s + u",
        ),
        (r"Then \[ \mathbb{E}[\log Y - \log X] = \mathbb{E}[\log (Y/X)]. \]", "Y/X", "X/Y"),
        (
            r"Then \[ \mathbb{E} \sup_{h \in H} \frac1n \sum_{i=1}^n X_i (h(i) + c) = \mathbb{E}"
            r" [\frac1n \sum_{i=1}^n X_i c + \sup_{h \in H} \frac1n \sum_{i=1}^n X_i h(i)]. \]",
            "X_i c +",
            "X_i c -",
        ),
        (
            r"Let $G$ be an antiderivative of $f$. Then \[ \frac{d}{dx} (G(x) + x) = f(x) + 1. \]",
            "+ 1",
            "- 1",
        ),
        (
            r"Let $n \ge 1$. Then \[ 2 (1 - \frac{1}{6 \sqrt{n}})^t \le 2 e^{-t/(6 \sqrt{n})}. \]",
            "-t/(6",
            "-t/(5",
        ),
        (
            r"We treat $d$ and $D$ as constants. Then"
            r" \[ O(N d \max((D/d)^{3/2}, (d D/p)^{3/2})) = O(N \max(1, p^{-3/2})). \]",
            "p^{-3/2}",
            "p^{-1/2}",
        ),
        (
            r"Let $p_n < 1$. Then"
            r" \[ f((1 - p_n) \sum_{i=1}^m \frac{x_i}{1 - p_n}) = f(\sum_{i=1}^m x_i). \]",
            "f((1 - p_n)",
            "f((1 + p_n)",
        ),
    ],
)
def test_a_step_is_settled_and_its_false_twin_is_not(last, true, old, new):
    assert last(true).verdict in SETTLED
    assert last(true.replace(old, new)).verdict not in SETTLED


def test_a_box_that_repeats_the_update_leaves_it_in_force(verdict):
    update = r"x_{t+1} = x_t - \eta g_t"
    text = (
        rf"\section{{A}} The method is \[ {update}. \]"
        rf" \begin{{figure}} Starting from $x_0$, repeat: \[ {update} \] \end{{figure}}"
        r" \section{B} \begin{proof} So \[ (x_{t+1} - u)^2 = (x_t - \eta g_t - u)^2. \] \end{proof}"
    )
    assert verdict(text) in SETTLED


@pytest.mark.parametrize(
    "text",
    [
        r"Let $x > 0$ be sufficiently small. Then \[ e^x - 1 \le 2x. \]",
        r"Let $n \ge 1$. Asymptotically, \[ n^2 + 10 n \le 2n^2. \]",
        r"Since $p$ is an odd prime, \[ p^2 - 1 \ge 2p + 2. \]",
        r"Since $m$ and $n$ are distinct positive integers, \[ m^2 + n^2 \ge 2mn + 1. \]",
        r"Let $X$ and $Y$ be uncorrelated and centred."
        r" Then \[ \mathbb{E}[(X+Y)^2] \le \mathbb{E}[X^2] + \mathbb{E}[Y^2]. \]",
        r"Let $\sigma$ be a Rademacher variable."
        r" By symmetry, \[ \mathbb{E}[|a + \sigma b|] = \mathbb{E}[|a - \sigma b|]. \]",
        r"In general \[ |e| \le C h |f| + \epsilon. \]"
        r" By duality, \[ |e| \le C h^2 |f| + 2\epsilon. \]",
        r"Let $a > 0$, $b > 0$. Suppose the minimum is interior."
        r" Then \[ (a+b)^2 \le a^2 + ab + b^2. \] So it is on the boundary.",
    ],
)
def test_a_repair_that_words_could_stand_in_for_is_no_evidence(last, text):
    assert last(text).verdict != "suspect"


@pytest.mark.parametrize(
    ("plain", "old", "new"),
    [
        (
            r"Let $f: \mathbb{R} \to \mathbb{R}$ be differentiable."
            r" Let $z$ be a minimiser of $f$. Then \[ f'(z) = 0. \]",
            r"f: \mathbb{R}",
            "f: [0, 1]",
        ),
        (
            r"Let $X$ be a Rademacher variable. Then \[ \mathbb{E}[X + 1] = 1. \]",
            "a Rademacher",
            "a biased Rademacher",
        ),
        (
            r"Let $X$ be a Bernoulli variable. Then \[ \mathbb{E}[X^2] = \mathbb{E}[X]. \]",
            "a Bernoulli",
            "a centered Bernoulli",
        ),
        (
            r"Let $X$ and $Y$ be positive. Then \[ (X + Y)^2 \ge X^2 + Y^2. \]",
            "positive",
            "standard Gaussian variables",
        ),
    ],
)
def test_words_that_change_the_meaning_stop_the_proof(last, plain, old, new):
    assert last(plain).verdict in SETTLED
    assert last(plain.replace(old, new)).verdict not in SETTLED
