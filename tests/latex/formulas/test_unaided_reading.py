"""Steps with no comment: inferred sorts, opaque terms, and the facts that are in force."""

import random

import pytest

from workbench.document.step import Context, Conventions, Description, Fact, PaperStep, Unread
from workbench.formulas.mentions import symbols_in
from workbench.formulas.setting import without_macros
from workbench.formulas.tidy import tidy
from workbench.formulas.unaided import StepReader
from workbench.formulas.untidy import as_latex
from workbench.formulas.usage import uses_in
from workbench.kernel import term as t
from workbench.notation.claims import read
from workbench.notation.printing import show
from workbench.tex.lexer import lex
from workbench.tex.tokens import LatexError, Token

AT = Token("")


def tokens(text):
    return tuple(tidy(without_macros(lex(text)), tolerant=True))


def fact(text, general="", *conditions, kind="hypothesis"):
    own, written = tokens(text), tuple(map(tokens, conditions))
    return Fact(kind, own, text, AT, symbols_in(own), written, frozenset(general.split()))


def reader(text, *facts, near="", conventions=None, **nouns):
    context = Context(
        tuple(fact(each) if isinstance(each, str) else each for each in facts),
        {symbol: Description(noun, AT) for symbol, noun in nouns.items()},
        uses=uses_in(tokens(near)),
        conventions=conventions or Conventions(),
    )
    return StepReader(PaperStep(AT, 1, AT, tokens(text), text, context=context))


def claim(text, *facts, **options):
    """The statement, and after it the declarations."""
    step = reader(text, *facts, **options)
    written = step.written(step.claim().term)
    return " | ".join([written.statement, *written.given])


def first_fact(text, *facts, **options):
    step = reader(text, *facts, **options)
    return show(step.fact(step.step.context.facts[0]).term)


def sides(text, *facts, **options):
    term = reader(text, *facts, **options).claim().term
    return term.args[0].args[0].args if term.op == "AlmostSurely" else term.args


CLAIMS = [
    (r"|x| \le n(1 + y)", [r"x \in C"], "Abs(x) <= n*(1 + y)"),
    (r"\pi(x) \le x", [], "pi_of(x) <= x | pi_of: R -> R"),
    (r"|a|, |b| \le 1", [], "Abs(a) <= 1 and Abs(b) <= 1"),
    (r"P^T v = v", [], "Transpose(P)*v == v | P in R^(dim, dim) | v in R^dim"),
    (r"y^T X(a - b) = 0", [], "Inner(y, X*(a - b)) == 0 | X in R^(dim, dim) | a, b, y in R^dim"),
    (r"n(n+1) + f(x+1) = e^x + \pi", [], "n*(n + 1) + f(x + 1) == exp(x) + pi | f: R -> R"),
    (r"a_{n+1} \le a_n + \mu_{k^*}", [], "a(n + 1) <= a(n) + mu_kstar | a: Z -> R"),
    (
        r"x^{t+1} = x^t - \eta g^t",
        ["x^0 = 1", "g^0 = 1"],
        "x_of(t + 1) == x_of(t) - eta*g_of(t) | g_of, x_of: R -> R",
    ),
    (r"(1-q)^{t+1} \le q^t", [], "(1 - q)^(t + 1) <= q^t"),
    (
        "x^{(k+1)} = Y_{k,t} + f_t(w)",
        [],
        "x_of(k + 1) == Y_k_t + f_t(w) | f_t: R -> R | x_of: Z -> R",
    ),
    (
        r"\|w_{t+1} - u\|^2 = \|w_t - u\|^2 - 2\eta\langle g_t, u\rangle",
        [],
        "Norm(w(t + 1) - u)^2 == Norm(w(t) - u)^2 - 2*eta*Inner(g_t, u) | g_t, u in Hilbert | "
        "w: Z -> Hilbert",
    ),
    (r"\|x + cy\| \le \|x\|", [], "Norm(x + c*y) <= Norm(x) | x, y in Banach"),
    (
        r"\|u+v\|_{H^1} \le \|u\|_{H^1} + \|v\|_{L^1}",
        [],
        "Norm(u + v) <= Norm(u) + norm_L_1(v) | u, v in Hilbert | norm_L_1: Hilbert -> R",
    ),
    (
        r"\|Tx\| \le L\|x\|",
        [],
        "Norm(applied_T(x)) <= L*Norm(x) | x in Banach | applied_T: Banach -> Banach",
    ),
    (
        r"\nabla f(x)^\top (y-x) \le 0",
        [],
        "Inner(Grad(f, x), y - x) <= 0 | x, y in R^dim | f: R^dim -> R",
    ),
    (
        r"\langle \nabla f_t(w), w\rangle \ge 0",
        [r"\forall t: f_t \text{ is convex}"],
        "Inner(Grad((u) -> f(t, u), w), w) >= 0 | f: (R, Hilbert) -> R | w in Hilbert",
    ),
    (
        r"x^T A x \ge \lambda |x|^2",
        [],
        "Inner(x, A*x) >= lambda*Norm(x)^2 | A in R^(dim, dim) | x in R^dim",
    ),
    ("A^{-1}BA = B", [], "Inverse(A)*B*A == B | A, B in R^(dim, dim)"),
    (r"\|x\|_1 \ge x_i", [r"x \in \mathbb{R}^d"], "Norm(x, 1) >= x[i] | x in R^d"),
    (r"|s| \ge \sigma", [r"s = \sigma + iT"], "Abs(s) >= sigma | s in C"),
    (r"z\bar z = |z|^2", [r"z \in \mathbb{C}"], "z*conjugate(z) == Abs(z)^2 | z in C"),
    (r"e \ge 2", ["e = u - v"], "e_ >= 2"),
    (r"\ln|C| \le p", [r"C \subset \Theta"], "log(size_C) <= p"),
    (r"f'(x) = \Delta x", [], "f'(x) == xDelta | f: R -> R"),
    (r"\mathbb{E}[cX] = c\,\mathbb{E} X^2", [], "Expect(c*X) == c*Expect(X^2) | X in Random"),
    (r"\mathbb{E}[X] = X", [], "AlmostSurely(Expect(X) == X) | X in Random"),
    (
        r"\mathbb{P}(A \cup B^c) \le \mathbb{P}(X > t)",
        ["t > 0"],
        "Prob(holds_A > 0 or holds_B <= 0) <= Prob(X > t) | X, holds_A, holds_B in Random",
    ),
    (
        r"\mathbb{E}[2X + Y \mid Z = 1] = 0",
        [],
        "AlmostSurely(2*E_X_given_Z_is_1 + E_Y_given_Z_is_1 == 0) | E_X_given_Z_is_1, "
        "E_Y_given_Z_is_1 in Random",
    ),
    (
        r"\mathbb{E}[f(X)] \ge f(\mathbb{E}[X])",
        [],
        "Expect(f(X)) >= f(Expect(X)) | f: R -> R | X in Random",
    ),
    (
        r"\int_\Omega u v\,dx \le \|u\|_{L^2(\Omega)}",
        [],
        "Integral(u_of(x)*v_of(x), (x, measure_Omega)) <= sqrt(Integral(Abs(u_of(x))^2, (x, "
        "measure_Omega))) | u_of, v_of: R -> R | measure_Omega in Measure",
    ),
    (
        r"\int_E c f\,d\mu = 2c",
        [],
        "Integral(Indicator(holds_in_E(x) > 0)*c*f_of(x), (x, measure_mu)) == 2*c | f_of, "
        "holds_in_E: R -> R | measure_mu in Measure",
    ),
    (r"\int_0^1 c x\,dx = y", [], "Integral(c*x, (x, 0, 1)) == y"),
    (r"\frac{P_{XY}}{P_Y} = P_{X|Y}", [], "P_XY/P_Y == P_XY/P_Y"),
    (
        r"\mathrm{kl}(\mu_a, \mu_b) \ge \mathbb{H}[X + Y]",
        [],
        "kl(mu_a, mu_b) >= H_X_plus_Y | kl: (R, R) -> R",
    ),
]


@pytest.mark.parametrize(("text", "facts", "expected"), CLAIMS)
def test_sorts_are_inferred_from_use(text, facts, expected):
    assert claim(text, *facts) == expected


@pytest.mark.parametrize(("text", "facts", "expected"), CLAIMS)
def test_the_notation_reads_back_what_is_written(text, facts, expected):
    step = reader(text, *facts)
    own = step.claim()
    given = [*own.implied, *own.presumed, *(step.fact(f).term for f in step.step.context.facts)]
    written = step.written(own.term, given)
    back = read(written.statement, written.given)
    assert show(back.statement) == written.statement
    assert t.variables_of(back.statement) == t.variables_of(own.term)


def test_nearby_formulas_tell_a_function_from_a_factor():
    assert claim("h(x+1) = y", near="h(t) = 0") == "h(x + 1) == y | h: R -> R"
    assert claim("h(x+1) = y", near="2h + 1 > 0") == "h*(x + 1) == y"
    assert "may be a product" in reader("h(x+1) = y").claim().guesses[0]


def test_a_claim_about_sets_that_only_repeats_an_inferred_sort_is_refused():
    with pytest.raises(LatexError, match="claim about sets"):
        reader(r"\mathbf{u} \in \mathbb{R}^d").claim()


@pytest.mark.parametrize(
    ("text", "rival"),
    [
        (r"\log 8 = 3", "log(8)/log(2) == 3"),
        (r"\sin 30 = y", "sin(1/6*pi) == y"),
        (r"1/2x = y", "1/2*x == y"),
        (r"\log(1+x)^2 = y", "log((1 + x)^2) == y"),
    ],
)
def test_an_ambiguous_step_has_rival_readings(text, rival):
    assert rival in [show(other.claim().term) for other in reader(text).rivals()]
    assert not [*reader("a + b = c").rivals()]


def test_a_domain_may_be_null():
    assert "Indicator(holds_in_E(x) > 0)" in claim(r"\int_E 1 \,dx > 0")


def test_y_varies_with_x_under_a_total_derivative():
    assert "x*y_of(x)" in claim(r"\frac{d}{dx}(xy) = y")
    assert "x*y," in claim(r"\frac{\partial}{\partial x}(xy) = y")


def test_a_function_varies_under_a_partial_derivative():
    assert "t*u_of(t)" in claim(r"\frac{\partial}{\partial t}(tu) = u")


def test_a_name_may_depend_on_an_index_that_unread_words_put_beside_it():
    text = r"\sum_{i=1}^n r a_i = 0"
    unread = Unread("let $r$ be the rank of $A_i$", AT, frozenset("rAi"))
    step = PaperStep(AT, 1, AT, tokens(text), text, context=Context(unread=(unread,)))
    assert "r_of(i)*a(i)" in show(StepReader(step).claim().term)


@pytest.mark.parametrize("rest", [r"\mathrm{const}", r"\mathrm{poly}(n)", r"(\cdots)"])
def test_a_placeholder_is_no_term(rest):
    with pytest.raises(LatexError):
        reader(f"a = x + {rest}").claim()


@pytest.mark.parametrize("text", ["AB - BA = 0", "U U^* = U^* U", r"a a^\dagger = a^\dagger a"])
def test_a_step_about_commuting_is_about_matrices(text):
    assert "R^(dim, dim)" in claim(text)


def test_a_capital_does_not_leave_an_expectation():
    assert "X, Y in Random" in claim(r"\mathbb{E}[XY] = X\mathbb{E}[Y]")
    iterate = r"\mathbb{E}[\langle g_t, x_t\rangle] = \langle \mathbb{E}[g_t], x_t\rangle"
    assert "g_t, x_t in Random(Hilbert)" in claim(iterate)


def test_a_norm_of_which_unread_words_speak_may_be_any():
    text = r"\|u+v\|^2 \le 2\|u\|^2 + 2\|v\|^2"
    context = Context(unread=(Unread("an arbitrary norm", AT, frozenset("uv")),))
    term = StepReader(PaperStep(AT, 1, AT, tokens(text), text, context=context)).claim().term
    assert {str(symbol.sort) for symbol in term.symbols} == {"Banach"}


def test_a_power_after_a_doubtful_bracket_is_no_square():
    left, _ = sides(r"a(x+1)^2 \ge 0")
    assert left.op == "var"


@pytest.mark.parametrize(
    ("text", "facts", "nouns"),
    [
        ("AB = BA", [], {"A": "an operator", "B": "an operator"}),
        ("A + B = B", [], {"A": "a set"}),
        ("(ab)^2 = a^2 b^2", [r"a, b \in G"], {"G": "a space or a group"}),
        ("gh = hg", [r"g, h \in G"], {}),
        (r"x \times y = y \times x", [r"x, y \in \mathbb{R}^3"], {}),
        (r"A \le B", [], {"A": "a matrix", "B": "a matrix"}),
        (r"\mathrm{diag}(a) b = b \, \mathrm{diag}(a)", [], {}),
        (r"x \le y \text{ otherwise}", [], {}),
    ],
)
def test_what_may_not_commute_is_never_a_number(text, facts, nouns):
    with pytest.raises(LatexError):
        reader(text, *facts, **nouns).claim()


@pytest.mark.parametrize(
    "text",
    [
        r"H(X|Y) = H\left( X \mid Y \right)",
        r"\|f\|_{H^1}^2 + \|g\|_V + \|h\|_V = \lVert f \rVert^2_{H^1} + \|g\|_V + \|h\|_V",
        r"\mu(A\cup B) = \mu\bigl(A \cup B\bigr)",
        r"\arg\min_{w} \sum_{i=1}^n f_i(w) = \operatorname*{argmin}_{v} \sum_{j=1}^n f_j(v)",
    ],
)
def test_the_same_text_is_the_same_term(text):
    left, right = sides(text)
    assert left is right


@pytest.mark.parametrize(
    ("text", "facts"),
    [
        ("H(XY) = H(YX)", []),
        ("I(X;Y|Z) = I(X,Y|Z)", []),
        (r"\|x\|_1 = \|x\|_2", []),
        (r"\|x\|_* = \|x\|", []),
        (r"\mathbb{E}_P[X] = \mathbb{E}_Q[X]", []),
        (r"\int_A f \,d\mu = \int_B f \,d\mu", []),
        (r"\int_\Omega f \,dx = \int_\Omega f \,ds", []),
        (r"\partial_x u = \partial_y u", [fact("x + y > 0", "x y")]),
        ("a_{1j} = a_j", ["a_{j+1} > 0"]),
        (r"\arg\min_x g(x, x_1) = \arg\min_y g(y, x_1)", []),
    ],
)
def test_different_things_are_different_unknowns(text, facts):
    left, right = sides(text, *facts)
    assert left.op != right.op or t.variables_of(left) - {"x", "y"} != t.variables_of(right) - {
        "x",
        "y",
    }


@pytest.mark.parametrize(
    ("text", "facts"),
    [
        (r"\sum_{i=1}^n H(X_i | Y) = 0", []),
        (r"\sum_{i=1}^n \Pr(E_i \text{ fails}) = 0", []),
        (r"\sum_{t=1}^T \|x\|_t = 0", []),
        (r"\sum_{m_1=1}^M \mu_{m_1^*} = 0", []),
        (r"\sum_{i=1}^n a = 0", ["a = i^2"]),
        (r"\int_0^1 u \,dx = 0", []),
        (r"\int_0^1 f \,dx = 2f", []),
        (r"\int_0^1 \|u\|^2 \,dt = 0", []),
        (r"\lim_{n \to \infty} S = 0", []),
        (r"\sup_{f \in \mathcal{F}} f(z) = 0", []),
        (r"\sup_{f \in \mathcal{F}} \|\hat{f}\| = 0", []),
        (r"\max_{P_X} I(X;Y) = 0", []),
    ],
)
def test_no_name_hides_a_bound_variable(text, facts):
    scope = sides(text, *facts)[0].args[0]
    assert t.variables_of(scope.args[0]) & set(scope.value)


@pytest.mark.parametrize(
    ("text", "facts"),
    [
        (r"\|x + y\|_{1/2} \le 1", []),
        (r"\|x + y\|_p \le 1", ["0 < p < 1"]),
        (r"\|2x\|_0 \le 1", []),
        (r"\|fg\| \le 1", []),
        (r"|A + B| \le 1", []),
    ],
)
def test_only_a_norm_has_the_laws_of_one(text, facts):
    step = reader(text, *facts).claim()
    assert step.term.ops.isdisjoint({"Norm", "Abs"})
    assert step.opaque and step.presumed


def test_an_opaque_probability_is_listed_with_its_bounds():
    step = reader(r"\Pr(\text{the test fails}) \le \delta").claim()
    ((name, written),) = step.opaque.items()
    assert as_latex(written).replace(" ", "") == r"\Pr(\text{thetestfails})"
    assert [*map(show, step.presumed)] == [f"{name} >= 0", f"{name} <= 1"]


def test_only_a_counting_index_is_implied_to_be_whole():
    assert [*map(show, reader("a_{n+1} > n").claim().implied)] == ["n in Z"]
    assert reader("H_t(x) > t").claim().implied == ()


def test_a_linear_map_is_written_out_only_if_the_text_calls_it_so():
    left, right = sides("a(u + w, v) = a(u, v) + a(w, v)", a="a bilinear form")
    assert left is right
    left, right = sides("a(u + w, v) = a(u, v) + a(w, v)")
    assert left is not right


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("H(Y|X) = H(YX)", "H_X_Y - H_X == H_X_Y"),
        (r"\mathbb{I}[X:Y] = \mathbb{H}[X+Y]", "H_X + H_Y - H_X_Y == H_X_plus_Y"),
        ("H(XY|Y) = H(X,Y)", "H_X_Y_Y - H_Y == H_X_Y_"),
        ("P_{Y|X}(y|x) = P_{YX}(b, a)", "P_X_Y(x, y)/P_X(x) == P_X_Y(a, b)"),
        ("P_{AB} = P_{BA}", "P_AB == P_BA"),
        ("H(P,Q) = H(Q,P) + H(X|Y)", "H_P_Q == H_Q_P + (H_X_Y - H_Y)"),
    ],
)
def test_entropies_and_laws_are_put_in_terms_of_joint_ones(text, expected):
    assert show(reader(text).claim().term) == expected


def test_no_sign_goes_unsaid_of_a_proposition_or_of_a_formula_that_was_not_read():
    step = reader(r"\mathrm{kl}(a, b) + \det A = \mathbb{1}\{x \in S\}").claim()
    assert step.opaque.keys() - step.signless == {"kl"}
    assert step.signless == {"det_A", "holds_in_S"}


def test_a_claim_that_does_not_fit_its_facts_is_read_on_its_own():
    assert claim("x y = 2", r"\|x\| + \|y\| \le 1") == "x*y == 2"


FACTS = [
    (r"\|x\| > 0", [r"x \in C"], [], "holds_in_C(x) > 0"),
    (
        "y > 0",
        [r"f(x) \le f(x')", "x", r"x, x' \in [0, 1]"],
        [],
        "ForAll((x, xprime) in R, 0 <= x <= 1 and 0 <= xprime <= 1 implies f(x) <= f(xprime))",
    ),
    (
        r"\mathbb{E}[Y_t] > 0",
        [r"\mathbb{E}_{t-1}[Y_t] > 0"],
        [],
        "AlmostSurely(Expect(Y_t, history_E(t - 1)) > 0)",
    ),
    ("a > 0", [r"0 < a, b \le 1"], [], "0 < a <= 1 and 0 < b <= 1"),
    ("a > 0", [r"x, y > 0, z \in S"], [], "x > 0 and y > 0 and holds_in_S(z) > 0"),
    ("i > 0", [r"i = 1, \dots, n"], [], "i in Z and 1 <= i <= n"),
    ("i > 0", [r"1 \le i \ne j \le n"], [], "1 <= i != j <= n and 1 <= j and i <= n"),
    (
        "x_2 > 0",
        [r"x_1, \dots, x_n \in [0, 1]"],
        [],
        "ForAll(i in Z, 1 <= i <= n implies 0 <= x(i) <= 1)",
    ),
    ("f(y) > 0", [r"f: X \to [0, 1]"], [], "ForAll(u in R, 0 <= f(u) <= 1)"),
    ("a_m > 0", ["a_t > 0", "t", r"t \in [T]"], [], "ForAll(t in Z, 1 <= t <= T implies a(t) > 0)"),
    (
        "a_m > 0",
        [r"\forall n: n \ge 1 \implies a_n \ge 0"],
        [],
        "ForAll(n in Z, n >= 1 implies a(n) >= 0)",
    ),
    ("m > 0", [r"n^2 \ge n", "n"], [], "ForAll(n in Z, n^2 >= n)"),
    (
        r"\|y\| > 0",
        [r"f(x) \ge f(x_0) + \|x - x_0\|", "x"],
        [],
        "ForAll(x in Banach, f(x) >= f(x_0) + Norm(x - x_0))",
    ),
    ("y > 0", ["y = 2x", "x"], [], "y == 2*x"),
    ("p > 0", ["1/p + 1/p' = 1", "p", "p > 1"], [], "p > 1 implies 1/p + 1/pprime == 1"),
    (r"\|g\| > 0", [r"\|\hat f\| = \|f\|", "f"], [], "Norm(fhat) == Norm(f)"),
    ("m > 0", [r"n \ge K", "n"], ["K = n - 1"], "n >= K"),
    (
        r"\mathbb{E}[\sum_{i=1}^n X_i] = 0",
        [r"X_1, \dots, X_n \text{ are independent}"],
        [],
        "Independent(X)",
    ),
]


@pytest.mark.parametrize(("text", "own", "others", "expected"), FACTS)
def test_facts_are_read_with_their_conditions(text, own, others, expected):
    assert first_fact(text, fact(*own), *others) == expected


def test_a_condition_that_is_not_read_is_the_same_proposition_in_the_step():
    general, member = fact("g(x) > 0", "x", r"x \in S"), fact(r"y \in S")
    step = reader("g(y) > 0", general, member)
    at_y = t.body_at(step.fact(general).term, t.var("y"))
    assert at_y.args == (step.fact(member).term, step.claim().term)
    assert step.fact(member).guesses == (r"y \in S was not understood",)


def test_what_only_a_fact_adds_to_a_random_variable_is_random_too():
    step = reader(r"\mathrm{Var}(Y) = \mathrm{Var}(X)", "Y = X + Z")
    symbols = step.fact(step.step.context.facts[0]).term.symbols
    assert {symbol.name for symbol in symbols} == {"X", "Y", "Z"}


def test_a_definition_names_what_it_defines():
    definition = fact("g(x) := x^2", "x", kind="definition")
    assert show(reader("g(2) = 4", definition).fact(definition).defines) == "g(x)"


def test_only_one_fact_shares_a_generic_constant_with_the_step():
    near, far = fact(r"a \le C b"), fact(r"b \le C d")
    step = reader("a + C > 0", near, far, conventions=Conventions(generic_constants=frozenset("C")))
    assert "C" in step.fact(near).term.free
    assert "C" not in step.fact(far).term.free


def instances(text, general, *others):
    step = reader(text, general, *others)
    return step, [step.fact(each).term for each in step.instances(general)]


def test_a_general_fact_is_put_in_the_terms_of_the_step():
    step, found = instances(
        "I(WX;Y|Z) = H(WX|Z) - H(WX|YZ)", fact("I(A;B|C) = H(A|C) - H(A|BC)", "A B C")
    )
    assert found[0] is step.claim().term


def test_an_instance_holds_at_every_value_of_an_index_that_the_step_binds():
    _, found = instances(r"\sum_{i=1}^n H(X_i|Y) \le 1", fact(r"H(X|Y) \le H(X)", "X Y"))
    assert show(found[0]) == "ForAll(i in Z, H_X_Y(i) - H_Y <= H_X(i))"


def test_no_instance_leaves_behind_what_is_made_from_its_symbol():
    assert instances("H(Y) > 0", fact(r"H(X) \le \log |\mathcal{X}|", "X"))[1] == []


WORDS = r"""x y n i f g A X ( ) [ ] | \| , ; + - = \le \in 2 _i _{n+1} ^2 ^T ' \sum_{i=1}^n \int
    \int_\Omega dx \mathbb{E} \Pr \mathbb{1} \nabla \langle \rangle \sup_{x} \log \dots \cdot /
    \mid \forall : \frac{x}{y} \mathcal{F} \mathrm{kl} \det \{ \} \partial_x""".split()  # noqa: SIM905


def test_any_run_of_signs_is_read_or_refused():
    chance, outcomes = random.Random(0), set()
    for _ in range(600):
        left, right = (" ".join(chance.choices(WORDS, k=chance.randint(1, 6))) for _ in "lr")
        try:
            own = fact(f"{left} = {right}", "x X")
            step = reader(own.text, own)
            step.instances(own)
            outcomes.add(step.claim().term.sort.kind)
        except LatexError:
            outcomes.add("refused")
    assert outcomes == {"formula", "refused"}


def test_a_statement_that_assumes_nothing_of_a_function_is_about_that_one():
    def count(*conditions):
        stated = fact("r(t) \\le 1", "r", *conditions, kind="statement")
        return len(reader(r"A(t) \le 2", stated).instances(stated))

    assert (count(), count(r"r \in F")) == (0, 1)
