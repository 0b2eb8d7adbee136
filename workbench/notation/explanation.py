"""A proof as a person reads it. It is plain data, which each format only renders."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Maths:
    """A formula in the notation, and in LaTeX that is cut where a line may break."""

    text: str
    pieces: tuple[str, ...]

    def __str__(self) -> str:
        return self.text


Words = tuple[str | Maths, ...]


def _text(words: Words) -> str:
    return "".join(map(str, words))


@dataclass(frozen=True)
class ChainLink:
    """One row of a chain, such as `<= b` with its reason."""

    formula: Maths
    reason: Words = ()


@dataclass(frozen=True)
class ProofStep:
    """A sentence with no closing stop. A chain runs on from `words`, which end with its start."""

    number: str  # such as "2.1"; a routine check has none
    words: Words
    links: tuple[ChainLink, ...] = ()
    steps: tuple[ProofStep, ...] = ()  # what it rests on
    is_open: bool = False  # whether `steps` show before the reader asks for them
    checks: tuple[ProofStep, ...] = ()  # routine steps, which show only on request

    def rows(self, indent: int, *, full: bool) -> Iterator[str]:
        label = " " * indent + (f"{self.number}. " if self.number else "- ")
        below = (*self.steps, *self.checks) if full else self.steps * self.is_open
        start, *later = self._sentence()
        folded = len(self.steps) * (not below)
        end = ":" if below and self.steps else "."
        end += f" [{folded} step{'s' * (folded > 1)} folded]" * bool(folded)
        *rows, last = [label + start, *(" " * (len(label) + 2) + row for row in later)]
        yield from (*rows, last + end)
        for step in below:
            yield from step.rows(indent + 2, full=full)

    def _sentence(self) -> list[str]:
        rows = [
            str(link.formula) + f", {_text(link.reason)}" * bool(link.reason) for link in self.links
        ]
        return [" ".join([_text(self.words), *rows[:1]]), *rows[1:]]


@dataclass(frozen=True)
class Explanation:
    conclusion: str  # what the kernel concluded, or why there are no steps
    steps: tuple[ProofStep, ...] = ()
    checks: tuple[ProofStep, ...] = ()
    facts: tuple[str, ...] = ()  # the classical results that it uses, with their references
    notes: tuple[str, ...] = ()  # sentences that no format may leave out

    @classmethod
    def from_data(cls, data: Any) -> Explanation:
        """From JSON, in which each part is the mapping of its fields."""
        steps, checks = _steps(data["steps"]), _steps(data["checks"])
        facts, notes = (tuple(map(str, data[name])) for name in ("facts", "notes"))
        return cls(str(data["conclusion"]), steps, checks, facts, notes)

    def text(self, *, full: bool = False) -> str:
        """With `full`, nothing is folded, and the references come last."""
        shown = (*self.steps, *self.checks * full)
        rows = [row for step in shown for row in step.rows(0, full=full)]
        facts = [f"Facts used: {'; '.join(self.facts)}."] * bool(full and self.facts)
        return "\n".join([self.conclusion, *rows, *facts, *self.notes])

    def __str__(self) -> str:
        return self.text()


def _steps(data: Any) -> tuple[ProofStep, ...]:
    return tuple(
        ProofStep(
            str(step["number"]),
            _words(step["words"]),
            tuple(ChainLink(_maths(k["formula"]), _words(k["reason"])) for k in step["links"]),
            _steps(step["steps"]),
            bool(step["is_open"]),
            _steps(step["checks"]),
        )
        for step in data
    )


def _words(data: Any) -> Words:
    return tuple(word if isinstance(word, str) else _maths(word) for word in data)


def _maths(data: Any) -> Maths:
    return Maths(str(data["text"]), tuple(map(str, data["pieces"])))
