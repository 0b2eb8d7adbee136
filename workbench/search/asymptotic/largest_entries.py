"""A maximum has the order of a scale if each of its entries has that of one of the scale's."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from workbench.derived import rules
from workbench.derived.inference import paired
from workbench.kernel import eventual
from workbench.kernel import term as t
from workbench.kernel.term import Term, call, rel
from workbench.search import algebra
from workbench.search.asymptotic.script import Script
from workbench.search.methods.maxima import largest, weighted_entries

Quotient = tuple[Script, Term]
Dividing = Callable[[Script, Term, Term], Quotient | None]
_MOST_TRIED = 2  # of the scale's entries, for each one on top
_WORK_FOR_ONE = 150


class _Lemma:
    """A bound that holds for any numbers in the place of its large parts."""

    def __init__(self) -> None:
        self.values: dict[str, Term] = {}

    def name(self, value: Term) -> Term:
        self.values[name := f"entry_{len(self.values)}"] = value
        return t.var(name)

    def shown(self, script: Script, given: list[Term], bound: Term) -> Script | None:
        wanted = t.substitute(bound, self.values)
        use = rules.lemma(t.both(*given), bound, *paired(self.values))
        return script.having_by(wanted, use)


def entry_by_entry(script: Script, top: Term, bottom: Term, divide: Dividing) -> Quotient | None:
    parts = algebra.addends(top)
    if not any(weighted_entries(script.near.known, part)[1][1:] for part in parts):
        return None
    found = _of_parts(replace(script, forms=()), top, bottom, divide)
    done = found and found[0].step(eventual.dominated, top, bottom, found[1])
    return (replace(done, forms=script.forms), done.newest) if done else None


def _of_parts(script: Script, top: Term, bottom: Term, divide: Dividing) -> Quotient | None:
    """With a factor c for which |top| <= c |bottom| is known."""
    lemma, scale = _Lemma(), call("Abs", bottom)
    if top.op == "add":
        parts, names = [*top.args], [*map(lemma.name, top.args)]
        whole = t.add(*names)
    else:
        weight, entries = weighted_entries(script.near.known, top)
        if not entries[1:]:
            return _bounded(script, top, bottom, divide)
        u, own = lemma.name(weight), [*map(lemma.name, entries)]
        parts, names = [weight * entry for entry in entries], [u * name for name in own]
        whole = u * largest(own)
    factors = []
    for part in parts:
        if not (found := _of_parts(script, part, bottom, divide)):
            return None
        script = found[0]
        factors.append(found[1])
    factor, shares = t.add(*factors), [lemma.name(each * scale) for each in factors]
    x, total = lemma.name(top), lemma.name(factor * scale)
    given = [rel(call("Abs", name), "<=", share) for name, share in zip(names, shares, strict=True)]
    given += [rel(x, "==", whole), rel(total, "==", t.add(*shares))]
    done = lemma.shown(script, given, rel(call("Abs", x), "<=", total))
    return (done, factor) if done else None


def _bounded(script: Script, top: Term, bottom: Term, divide: Dividing) -> Quotient | None:
    """By the entries of the scale whose variables are most like its own."""
    weight, entries = weighted_entries(script.near.known, bottom)
    brief = replace(script, is_thorough=False)
    for entry in sorted(entries, key=lambda e: len((weight * e).free ^ top.free))[:_MOST_TRIED]:
        search = partial(divide, brief, top, weight * entry)
        if not (found := script.prover.briefly(search, _WORK_FOR_ONE)):
            continue
        lemma, factor = _Lemma(), call("Abs", found[1])
        x, y, ratio, v = map(lemma.name, (top, bottom, found[1], weight))
        names = [*map(lemma.name, entries)]
        own = names[entries.index(entry)]
        given = [rel(x, "==", ratio * (v * own)), rel(y, "==", v * largest(names))]
        given += [rel(own, ">=", 0)] * (len(names) > 1)
        general = rel(call("Abs", x), "<=", call("Abs", ratio) * call("Abs", y))
        ready = replace(found[0], forms=(), is_thorough=script.is_thorough)
        if done := lemma.shown(ready, given, general):
            return done, factor
    return None
