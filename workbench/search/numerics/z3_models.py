"""Ask z3 for the values in a model. They only suggest a point or some weights."""

from __future__ import annotations

from collections.abc import Iterable

from workbench.kernel import smt

_SHORT = 6_000  # characters of a problem that is solved again sooner than z3 starts again


def values(script: str, effort: int, tactic: str, terms: Iterable[str], options: str) -> str | None:
    """What z3 prints for the terms under these options, or None if it finds no model."""
    # To ask for a value where there is no model is an error, which costs z3 its context.
    if len(script) < _SHORT and smt.ask(script, effort, tactic).strip() != "sat":
        return None
    asked = "".join(f"(eval {term} :completion true)" for term in terms)
    verdict, _, printed = smt.ask(script, effort, tactic, options + asked).partition("\n")
    return printed if verdict == "sat" else None
