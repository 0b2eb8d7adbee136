"""Scores a claims file by kind, with plain SymPy, plain z3 and triples beside the workbench.

Each row needs a `truth` of "true" or "false", and may have a `suite` or a `kind`. All the tools get
the same time-out. triples is left out unless the extra `benchmark` is installed. The exit status is
1 if the workbench gave a wrong verdict or an error.
"""

import json
import multiprocessing
import sys
from collections import Counter
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time

import click
from baselines import ask_sympy, ask_triples, ask_z3

import workbench
from workbench.notation.claims import read_claim

BASELINES = {"SymPy": ask_sympy, "z3": ask_z3} | (
    {"triples": ask_triples} if find_spec("triples") else {}
)
RIGHT = {"true": "proved", "false": "refuted"}


def answer(ask, row):
    """The verdict, and the CPU time that it took."""
    given = row.get("given") or []
    with suppress(Exception):  # A tool that cannot take a claim has not decided it.
        claim = read_claim(row["statement"], [given] if isinstance(given, str) else given)
        start = process_time()
        return ask(claim), process_time() - start
    return "undecided", 0


def baseline(ask, row, timeout):
    """In a process of its own, since no tool can be interrupted."""
    with multiprocessing.get_context("fork").Pool(1) as pool:
        try:
            return pool.apply_async(answer, (ask, row)).get(timeout)
        except multiprocessing.TimeoutError:
            return "undecided", timeout


def score(rows, tool):
    decided = Counter(
        row[tool] == RIGHT[row["truth"]] for row in rows if row[tool] in RIGHT.values()
    )
    return f"{decided[True]} | {decided[False]}"


def line(name, rows, tools):
    times = [row["seconds"] for row in rows if row["workbench"] in RIGHT.values()]
    speed = f"{1000 * median(times):.0f}" if times else ""
    scores = " | ".join(score(rows, tool) for tool in tools)
    return f"| {name} | {len(rows)} | {speed} | {scores} |"


def race(rows, tool):
    both = [row for row in rows if row["workbench"] == row[tool] == "proved"]
    if not both:
        return f"{tool} and the workbench prove no row in common."
    ours, theirs = (
        1000 * median(row[key] for row in both) for key in ("seconds", f"{tool} seconds")
    )
    return f"{tool} proves {len(both)} of our rows, in a median of {theirs:.0f} ms to {ours:.0f}."


def group(row):
    return row.get("suite") or row.get("kind", "other")


@click.command(help=__doc__)
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--timeout", default=10.0, help="Seconds for each claim and tool.")
@click.option("--alone", is_flag=True, help="Leave out the other tools.")
@click.option("--beside", multiple=True, type=click.Choice([*BASELINES]), help="Run only these.")
@click.option("--only", help="Take only the rows of this suite or kind.")
def main(file, timeout, alone, beside, only):
    others = [] if alone else [*(beside or BASELINES)]
    for tool in others:  # so that no claim is charged with what a tool loads on its first use
        answer(
            BASELINES[tool], {"statement": "a^3 + b^3 >= a*b*(a + b)", "given": ["a > 0", "b > 0"]}
        )
    lines = file.read_text(encoding="utf-8-sig").split("\n")
    rows = [json.loads(text) for text in lines if text.strip()]
    rows = [row for row in rows if only in (None, group(row))]
    if not rows:
        raise click.UsageError("there are no such rows")
    for row in rows:
        row["truth"] = str(row.get("truth")).lower()
        if row["truth"] not in RIGHT:
            raise click.UsageError(f'the row {row.get("id")} has no truth of "true" or "false"')
    with TemporaryDirectory() as folder:
        chosen = Path(folder, file.name) if only else file
        if only:
            chosen.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
        audit = workbench.check(chosen, jobs=1, timeout=timeout, cache=False)
    for row, result in zip(rows, audit, strict=True):
        row |= {"workbench": result.verdict, "seconds": result.seconds}
        for tool in others:
            row[tool], row[f"{tool} seconds"] = baseline(BASELINES[tool], row, timeout)
    tools = ["workbench", *others]
    print("| Kind | Rows | Median ms | " + " | ".join(f"{t} right | wrong" for t in tools) + " |")
    print("|---" * (3 + 2 * len(tools)) + "|")
    for kind in sorted(set(map(group, rows))):
        print(line(kind, [row for row in rows if group(row) == kind], tools))
    for truth in RIGHT:
        print(line(f"all {truth}", [row for row in rows if row["truth"] == truth], tools))
    print(line("all", rows, tools))
    for tool in others:
        print(f"\n{race(rows, tool)}")
    missed = [row for row in rows if row["workbench"] != RIGHT[row["truth"]]]
    for row in missed:
        print(f"{row['workbench']}: {row.get('id', row['statement'])}", file=sys.stderr)
    sys.exit(any(row["workbench"] != "undecided" for row in missed))


if __name__ == "__main__":
    main()
