"""A check uses nothing that the search left behind."""

import ast
from pathlib import Path

import pytest
from kernel_tools import claim_of

import workbench.kernel
from workbench.derived import rules
from workbench.derived.encoding import encode
from workbench.kernel import smt
from workbench.kernel.certificate import Certificate
from workbench.kernel.check import check, open_claim, reduce
from workbench.kernel.context import Context
from workbench.kernel.errors import Rejected
from workbench.kernel.memo import forget, in_isolation, remembered

KERNEL = Path(workbench.kernel.__file__).parent
CACHES = {"cache", "lru_cache"}
# Each gives an immutable thing that is built from the kernel's own text, or from a numeral.
CONSTANTS = {
    "schema.py": {"_read"},
    "parser.py": {"grammar"},
    "term/tree.py": {"_whole"},
}
# Registries that are filled on import, the tables that make equal things one object, and z3's idle
# contexts, of which checks have their own.
TABLES = {
    "functions/record.py": {"_RECORDS"},
    "memo.py": {"_CACHES"},
    "objects/record.py": {"_RECORDS", "_SPELLINGS"},
    "rule.py": {"RULES"},
    "smt.py": {"_IDLE"},
    "sorts.py": {"_INTERNED"},
    "term/tree.py": {"_INTERNED", "_SIGNATURES", "_OUTSIDE_PROOFS"},
}


@pytest.fixture(autouse=True)
def leave_no_poison():
    yield
    forget(of_checks=False)


@pytest.mark.parametrize(
    ("use", "owner", "name", "lie"),
    [
        (rules.signs(), Context, "sees", True),
        (rules.arithmetic(0, 100), smt, "ask", "unsat"),
    ],
)
def test_a_poisoned_cache_proves_nothing(monkeypatch, use, owner, name, lie):
    claim, certificate = claim_of("x > 1 given x > 0"), Certificate("proof", (use.proved_by(),))
    (goal,), _ = open_claim(claim, certificate)
    with monkeypatch.context() as patch:
        patch.setattr(owner, name, lambda *args, **named: lie)
        reduce(goal, use.rule, use.args, ())
    assert reduce(goal, use.rule, use.args, ()) == (), "the lie is remembered"
    with pytest.raises(Rejected):
        check(claim, encode(claim, certificate))


def test_nothing_remembered_passes_into_or_out_of_a_check():
    fresh = remembered(1)(lambda: object())
    searched = fresh()
    with in_isolation():
        checked = fresh()
        assert fresh() is checked is not searched
    with in_isolation():
        assert fresh() not in (checked, searched)
    assert fresh() is searched


def test_a_check_is_not_given_a_z3_context_of_the_search(monkeypatch):
    monkeypatch.setitem(smt._IDLE, False, ["poison"])
    claim, proof = claim_of("x^2 + 1 >= 2*x"), rules.arithmetic(0, 100).proved_by()
    assert check(claim, encode(claim, Certificate("proof", (proof,)))).verdict == "proved"


def found_in_the_kernel(find):
    trees = {
        p.relative_to(KERNEL).as_posix(): ast.parse(p.read_bytes()) for p in KERNEL.rglob("*.py")
    }
    return {name: found for name, tree in trees.items() if (found := set(find(tree)))}


def outside_functions(tree):
    classes = [node for node in tree.body if isinstance(node, ast.ClassDef)]
    return [node for scope in (tree, *classes) for node in scope.body]


def names_in(node):
    return {getattr(part, "id", None) or getattr(part, "attr", None) for part in ast.walk(node)}


def test_only_memo_caches_what_is_no_constant():
    def cached(tree):
        for node in outside_functions(tree):  # A cache inside a function ends with the call.
            decorators = getattr(node, "decorator_list", ())
            if any(CACHES & names_in(decorator) for decorator in decorators):
                yield node.name
            elif isinstance(node, ast.Assign) and CACHES & names_in(node):
                yield ast.unparse(node.targets[0])

    assert found_in_the_kernel(cached) == CONSTANTS


def test_no_module_keeps_a_table_of_its_own():
    def empty_tables(tree):
        for node in outside_functions(tree):
            if isinstance(node, ast.Assign | ast.AnnAssign) and node.value:
                text = ast.unparse(node.value)
                if text in ("{}", "[]", "set()") or ": []" in text or "dict(" in text[:12]:
                    yield ast.unparse(getattr(node, "target", None) or node.targets[0])

    def globals_set(tree):
        return (n for node in ast.walk(tree) if isinstance(node, ast.Global) for n in node.names)

    assert found_in_the_kernel(empty_tables) == TABLES
    assert found_in_the_kernel(globals_set) == {"memo.py": {"_depth"}}


def test_what_a_check_hands_over_never_comes_back():
    fresh = remembered(1)(lambda: object())
    searched = fresh()
    with in_isolation(hands_over=True):
        checked = fresh()
    assert fresh() is checked is not searched
    with in_isolation():
        assert fresh() not in (checked, searched)
