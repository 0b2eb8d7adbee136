"""Certificates, and their form as plain data. Reading one builds terms and runs nothing."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from workbench.kernel import term as t
from workbench.kernel.errors import Rejected, require
from workbench.kernel.sorts import Sort, Symbol
from workbench.kernel.term import Term

VERSION = 2
MAX_TERM_DEPTH = 1_000
MAX_TERM_SIZE = 50_000_000


@dataclass(frozen=True, eq=False)
class Proof:
    """A rule, its arguments, and a proof of each goal that it leaves."""

    rule: str
    args: tuple[Term, ...] = ()
    proofs: tuple[Proof, ...] = ()


@dataclass(frozen=True)
class Certificate:
    """`kind` names the opening that turns the claim, `values` and `args` into goals."""

    kind: str
    proofs: tuple[Proof, ...]
    args: tuple[Term, ...] = ()
    values: Mapping[str, tuple[Term, ...]] = field(default_factory=dict)
    example: Certificate | None = None  # beside a proof: a point that meets the hypotheses
    repair: Certificate | None = None  # beside a counterexample to a step: a proof of its repair


def _read(data: Any) -> Any:
    if isinstance(data, list):
        return tuple(map(_read, data))
    if not isinstance(data, dict):
        require(type(data) in (str, int, type(None)), "a term is malformed")
        return data
    if "kind" in data:
        return Sort(data["kind"], *_read(data["of"]))
    require(isinstance(sort := _read(data["sort"]), Sort), "a symbol has no sort")
    return Symbol(_read(data["name"]), sort)


def _pick(rows: list[Any], places: Any) -> tuple[Any, ...]:
    found = [rows[i] for i in places if type(i) is int and 0 <= i < len(rows)]
    require(len(found) == len(places), "a reference is out of range")
    return tuple(found)


def _term(op: Any, value: Any, args: tuple[Term, ...]) -> Term:
    value = Fraction(*(int(part, 16) for part in value.split("/"))) if op == "num" else _read(value)
    term = Term(op, args, value)
    require(term.depth <= MAX_TERM_DEPTH and term.size <= MAX_TERM_SIZE, "a term is too large")
    require(t.can_be_in_proof(term), f"{op} cannot stand in a proof")
    return term


def _part(data: Any, terms: list[Term], steps: list[Proof]) -> Certificate:
    return Certificate(
        str(data["kind"]),
        _pick(steps, data["proofs"]),
        _pick(terms, data["args"]),
        {str(name): _pick(terms, places) for name, places in data["values"].items()},
        **{name: _part(data[name], terms, steps) for name in ("example", "repair") if name in data},
    )


def read(data: Any) -> Certificate:
    """The claim that it was written for does not matter: it is checked against the one given."""
    terms: list[Term] = []
    steps: list[Proof] = []
    try:
        require(data["version"] == VERSION, f"the certificate is not of format version {VERSION}")
        for op, value, args in data["terms"]:
            terms.append(_term(op, value, _pick(terms, args)))
        for rule, args, proofs in data["steps"]:
            steps.append(Proof(str(rule), _pick(terms, args), _pick(steps, proofs)))
        return _part(data, terms, steps)
    except (AttributeError, LookupError, TypeError, ValueError, ZeroDivisionError) as error:
        raise Rejected("the certificate is malformed") from error
