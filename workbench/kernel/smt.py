"""Polynomial problems, sent to z3. Every other function becomes an unknown.

Division and roots are total here, so callers must prove definedness separately. Every axiom can
be met whatever an undefined part is taken to be.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from itertools import combinations
from threading import Lock
from time import process_time
from typing import Any

import z3
from flint import fmpz

from workbench.kernel import term as t
from workbench.kernel.domains import domain
from workbench.kernel.errors import require
from workbench.kernel.functions.record import FUNCTIONS
from workbench.kernel.memo import is_checking, remembered
from workbench.kernel.term import Term

MAX_POWER = 64
_LONG = 1_000  # the effort from which a check starts z3 again when it stalls


def point_of_rising(op: str) -> tuple[int, int] | None:
    """A point on the graph of a strictly increasing function."""
    monotone = FUNCTIONS[op].monotone if op in FUNCTIONS else None
    return monotone.through if monotone else None


def _number(value: Fraction) -> str:
    text = f"(/ {fmpz(abs(value.numerator))}.0 {fmpz(value.denominator)}.0)"
    return f"(- {text})" if value < 0 else text


class Script:
    """Formulas in SMT-LIB. Unless `integers` is set, integer terms are relaxed to real ones."""

    def __init__(self, is_integer: Callable[[Term], bool], *, integers: bool) -> None:
        self.is_integer, self.integers = is_integer, integers
        self.names: dict[Term, str] = {}
        self.unknowns: list[Term] = []
        self.alike: dict[Term, str] = {}  # the first of those that differ only in bound names
        self.lines: list[str] = []

    def assume(self, formula: Term) -> None:
        self.lines.append(f"(assert {self.formula(formula)})")

    def formula(self, formula: Term) -> str:
        """A consequence of the formula. Negations are pushed inward, so parts may be weakened."""
        op, args = formula.op, formula.args
        require(not formula.kinds, "z3 is given real numbers only")
        if op in t.QUANTIFIERS:
            is_universal = op == "ForAll"
            text = self.flag(formula if is_universal else t.negate(formula))
            return text if is_universal else f"(not {text})"
        if op in ("and", "or"):
            return f"({op} {str(op == 'and').lower()} {' '.join(map(self.formula, args))})"
        if op == "implies":
            return self.formula(t.either(t.negate(args[0]), args[1]))
        if op in t.RELATIONS:
            return self.relation(op, *args)
        if op == "not" and t.negate(args[0]) is not formula:
            return self.formula(t.negate(args[0]))
        atom = args[0] if op == "not" else formula
        if atom.op not in ("integer", "defined"):
            return f"(not {self.flag(atom)})" if op == "not" else self.flag(atom)
        if atom.op == "defined" or self.is_integer(atom.args[0]):
            return "false" if op == "not" else "true"
        text = f"(is_int {self.value(atom.args[0])})" if self.integers else self.flag(atom)
        return f"(not {text})" if op == "not" else text

    def flag(self, atom: Term) -> str:
        if (atom := t.canonical(atom)) not in self.names:
            self.names[atom] = self.declare("Bool")
        return self.names[atom]

    def relation(self, op: str, left: Term, right: Term) -> str:
        a, b = self.value(left), self.value(right)
        if op in ("<", ">", "!=") and self.is_integer(left) and self.is_integer(right):
            below, above = f"(<= (+ {a} 1.0) {b})", f"(>= {a} (+ {b} 1.0))"
            return {"<": below, ">": above, "!=": f"(or {below} {above})"}[op]
        return f"({ {'==': '=', '!=': 'distinct'}.get(op, op) } {a} {b})"

    def declare(self, sort: str) -> str:
        name = f"v{len(self.lines)}"
        self.lines.append(f"(declare-const {name} {sort})")
        return name

    def value(self, term: Term) -> str:
        if term not in self.names:
            text = self.translate(term)
            if len(text) > 200:
                name = f"v{len(self.lines)}"
                self.lines.append(f"(define-fun {name} () Real {text})")
                text = name
            self.names[term] = text
        return self.names[term]

    def translate(self, term: Term) -> str:
        op, args = term.op, term.args
        if op == "num":
            return _number(term.value)
        if op in ("add", "mul"):
            return f"({'+' if op == 'add' else '*'} {' '.join(map(self.value, args))})"
        if op in FUNCTIONS and (exact := FUNCTIONS[op].in_z3):
            return exact(*map(self.value, args))
        if op == "pow" and args[1].op == "num":
            top, bottom = args[1].value.numerator, args[1].value.denominator
            if max(abs(top), bottom) <= MAX_POWER and (top != 1 or bottom == 1):
                root = args[0] if bottom == 1 else args[0] ** Fraction(1, bottom)
                product = f"(* 1.0 1.0 {' '.join([self.value(root)] * abs(top))})"
                return f"(/ 1.0 {product})" if top < 0 else product
        whole = self.integers and self.is_integer(term)
        self.names[term] = f"(to_real {self.declare('Int')})" if whole else self.declare("Real")
        self.describe(term)
        return self.names[term]

    def describe(self, term: Term) -> None:
        """What is said of an unknown: the definition of a root, its axiom, or that it increases."""
        op, me = term.op, self.names[term]
        x = self.value(term.args[0]) if op == "pow" or op in FUNCTIONS else ""
        exponent = term.args[1].value if op == "pow" and term.args[1].op == "num" else Fraction(0)
        if exponent.numerator == 1 and exponent.denominator <= MAX_POWER:
            power = " ".join([me] * exponent.denominator)
            self.lines.append(f"(assert (=> (>= {x} 0.0) (and (>= {me} 0.0) (= (* {power}) {x}))))")
            return
        self.unknowns.append(term)
        if (first := self.alike.setdefault(t.canonical(term), me)) != me:
            self.lines.append(f"(assert (= {me} {first}))")
        if op == "Piecewise" and not term.args[0].kinds:
            (value, condition), (otherwise,) = (scope.args for scope in term.args)
            self.assume(t.either(t.negate(condition), t.rel(term, "==", value)))
            self.assume(t.either(condition, t.rel(term, "==", otherwise)))
        elif op in FUNCTIONS and (axiom := FUNCTIONS[op].z3_axiom):
            self.lines.append(f"(assert {axiom(me, *map(self.value, term.args))})")
        elif through := point_of_rising(op):
            point, height = (_number(Fraction(c)) for c in through)
            self.same_order([term], (x, point), (me, height))

    def same_order(self, atoms: list[Term], inputs: Iterable[str], outputs: Iterable[str]) -> None:
        guards = [self.formula(t.negate(domain(atom))) for atom in atoms]
        x, y = " ".join(inputs), " ".join(outputs)
        order = f"(and (= (< {x}) (< {y})) (= (> {x}) (> {y})))"
        self.lines.append(f"(assert (or {' '.join(guards)} {order}))")

    def finish(self) -> str:
        increasing = [atom for atom in self.unknowns if point_of_rising(atom.op)][:8]
        for pair in combinations(increasing, 2):
            if pair[0].op == pair[1].op:
                inputs = [self.value(atom.args[0]) for atom in pair]
                self.same_order(list(pair), inputs, map(self.value, pair))
        for atom in self.unknowns:
            if atom.op in FUNCTIONS and (companion := FUNCTIONS[atom.op].companion):
                other, identity = companion(*atom.args)
                if other in self.names:
                    self.assume(identity)
        return "\n".join(self.lines)


# A context goes back only after a clean answer, so no assertion can outlive its problem.
# Checks have contexts of their own.
_IDLE: dict[bool, list[Any]] = {False: [], True: []}
_WATCHER = ThreadPoolExecutor(1)


def ask(script: str, effort: int, tactic: str, then: str = "") -> str:
    """z3's answer. The budget is in z3's own steps, with CPU time as the backstop."""
    budget = f"(set-option :rlimit {effort * 300})"
    check = f"(check-sat-using {tactic})(set-option :rlimit 0)"
    idle = _IDLE[is_checking()]
    solver = idle.pop() if idle else z3.Context()
    deadline, asking = process_time() + effort * 0.006 + 0.1, Lock()
    try:
        # The search's timer may raise anywhere. Unlike `finally`, a lock still lets the watcher go.
        with asking:
            _WATCHER.submit(_interrupt_at, deadline, solver, asking)
            answer = z3.Z3_eval_smtlib2_string(
                solver.ref(), f"(push){budget}{script}{check}{then}(pop)"
            )
    except z3.Z3Exception:
        return "unknown"
    if process_time() < deadline:  # or an interrupt may still be on its way
        idle.append(solver)
    return str(answer)


def drop_contexts_of_search() -> None:
    _IDLE[False].clear()


def _interrupt_at(deadline: float, solver: Any, asking: Lock) -> None:
    """z3's own time-out counts wall time, with which a busy machine would lose proofs."""
    while not asking.acquire(timeout=max(deadline - process_time(), 0.01)):
        if process_time() >= deadline and asking.locked():
            solver.interrupt()


TACTICS = ("qfnra-nlsat", "(then simplify smt)", "qfnra")


@remembered(5_000)
def _answers(script: str, tactic: int) -> dict[int, bool]:
    return {}


@remembered(1)
def believed() -> set[str]:
    """The problems on which `unsat` was taken on trust. A check starts with none."""
    return set()


def is_unsatisfiable(script: str, effort: int, tactic: int) -> bool:
    """Only the answer `unsat` counts. `effort` is roughly in milliseconds."""
    answers = _answers(script, tactic)
    if any(unsat for spent, unsat in answers.items() if spent <= effort):
        return True
    if effort not in answers:
        is_long = is_checking() and effort >= _LONG
        answer = (
            _with_restarts(script, effort, tactic)
            if is_long
            else ask(script, effort, TACTICS[tactic])
        )
        answers[effort] = answer.strip() == "unsat"
        if answers[effort] and is_checking():
            believed().add(script)
    return answers[effort]


def _with_restarts(script: str, effort: int, tactic: int) -> str:
    """z3's time varies wildly with the order of the variables, and that with a context's past."""
    answer = "unknown"
    for seed, share in enumerate((10, 10, 10, 10, 10, 10, 3, 3, 1)):
        shuffled = seed not in (0, 1, 8) and tactic != 1
        order = f"(using-params {TACTICS[tactic]} :seed {seed} :shuffle_vars true)"
        # The first tries are short even if much is allowed, or one stall would cost a tenth of it.
        allowed = min(effort // share, 300 << seed)
        answer = ask(script, allowed, order if shuffled else TACTICS[tactic]).strip()
        if answer in ("sat", "unsat"):
            break
        _IDLE[True].clear()
    return answer
