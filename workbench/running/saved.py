"""Saved certificates: their format, and checking them again with the kernel alone.

docs/certificates.md describes the format. A file holds every proof that its claim rests on.
"""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import asdict, replace
from hashlib import sha256
from pathlib import Path
from threading import Lock
from typing import Any, TypeVar, get_args, get_type_hints

from workbench.authoring.formula import Formula, PaperSetting
from workbench.authoring.steps import Place, Role, Step
from workbench.errors import BadInput
from workbench.result import Grounds, Hypothesis, Result
from workbench.running.task import Submit, Task

VERSION = 2
MAX_FILE_BYTES = 100 * 2**20
_MOST_REMEMBERED = 1_000  # replays
_CONCLUSIONS = ("verdict", "covered", "value", "witness")
_SAVED_VERDICTS = ("proved", "refuted", "partial", "cited", "follows", "conditional", "suspect")
_NOT_IN_VERSION_1 = {"setting": None, "cross_checked": None}
Record = dict[str, Any]
Part = TypeVar("Part")


def document_of(result: Result) -> Record:
    """What the file of a result with a certificate holds."""
    earlier: dict[Step, Record] = {}
    document = {"version": VERSION, **_record(result, earlier), "premises": [*earlier.values()]}
    if result.grounds and (place := result.step.place):
        written = {"latex": result.step.latex, "label": result.step.label, "place": asdict(place)}
        document["as_written"] = written | asdict(result.grounds)
    return document | {"digest": digest(document)}


def _record(result: Result, earlier: dict[Step, Record]) -> Record:
    assert result.step.formula is not None
    for premise in result.premises:
        if premise.step not in earlier:
            record = _record(premise, earlier)
            earlier[premise.step] = record
    return {
        "id": result.id,
        "source": result.source,
        "ref": result.ref,
        "role": result.role,
        **{
            name: value for name, value in asdict(result.step.formula).items() if name != "is_cited"
        },
        "instance": result.step.instance,
        **{name: getattr(result, name) for name in _CONCLUSIONS},
        "assumes": result.assumes,
        "cross_checked": result.cross_checked,
        "using": [list(earlier).index(premise.step) for premise in result.premises],
        "certificate": json.loads(result.certificate or "null"),
    }


def digest(document: Record) -> str:
    content = {name: value for name, value in document.items() if name != "digest"}
    return sha256(json.dumps(content, sort_keys=True, separators=(",", ":")).encode()).hexdigest()


def saved_files(path: Path) -> list[Path]:
    files = [path] if path.is_file() else sorted(path.glob("*.json"))
    if not files:
        raise BadInput(f"there is no saved certificate in {path}")
    return files


def verify_files(files: list[Path], submit: Submit, jobs: int, seconds: float) -> Iterator[Result]:
    # Some threads wait for a replay that another has asked for, or read the next file.
    threads, once = ThreadPoolExecutor(2 * jobs), _once(submit)
    try:
        yield from threads.map(lambda file: _verify(file, once, seconds), files)
    finally:
        threads.shutdown(wait=False, cancel_futures=True)


def _once(submit: Submit) -> Submit:
    """A premise is in the file of each claim that uses it. The very same task is done only once."""
    answers: dict[bytes, Future[Result]] = {}
    lock = Lock()

    def submit_if_new(task: Task) -> Future[Result]:
        key = sha256(ascii((vars(task) | {"step": vars(task.step)}).items()).encode()).digest()
        with lock:
            answers[key] = answer = answers.pop(key, None) or submit(task)
            if len(answers) > _MOST_REMEMBERED:
                del answers[next(iter(answers))]
        return answer

    return submit_if_new


def _verify(file: Path, submit: Submit, seconds: float) -> Result:
    try:
        document = _document(file)
        records = [*document["premises"], document]
        if document["version"] == 1:
            records = [record | _NOT_IN_VERSION_1 for record in records]
        steps = [_step(record, position) for position, record in enumerate(records)]
        written = document.get("as_written")
        steps[-1], grounds = _as_written(steps[-1], written) if written else (steps[-1], None)
        intact = document["digest"] == digest(document)
    except (KeyError, TypeError, ValueError, OSError, RecursionError) as error:
        fault = f"it has no field {error}" if isinstance(error, KeyError) else error
        reason = f"{file.name} is not a saved certificate: {fault}"
        return Result(Step(file.name), "error", reason, bad_input=True)
    last = steps[-1]
    if not intact:
        reason = f"{file.name} was changed after it was saved"
        return Result(last, "error", reason, document["statement"], tuple(document["given"]))
    results: list[Result] = []
    for record, step in zip(records, steps, strict=True):
        result = _replay(record, step, results, submit, seconds)
        if step is not last and not result.can_be_assumed:
            reason = f"its premise {step.id} does not stand: {result.reason}"
            verdict: Any = "undecided" if result.verdict == "undecided" else "error"
            return Result(last, verdict, reason, document["statement"], tuple(document["given"]))
        results.append(result)
    if grounds and not (results[-1].setting and results[-1].setting.repair):
        grounds = replace(grounds, repair=None)
    return replace(results[-1], grounds=grounds, seconds=sum(result.seconds for result in results))


def _as_written(step: Step, record: Record) -> tuple[Step, Grounds]:
    """What ties a step to its paper. It only informs: the kernel sees none of it."""
    from workbench.refereeing.finding import Repair  # which loads the reader of papers

    def made(kind: Callable[..., Part], given: Record) -> Part:
        types = get_type_hints(kind)
        if not all(isinstance(value, types[name]) for name, value in dict(given).items()):
            raise ValueError('its field "as_written" has the wrong type')
        return kind(**given)

    place, opaque = made(Place, record["place"]), dict(record["opaque"])
    used = tuple(made(Hypothesis, entry) for entry in record["hypotheses"])
    repair = made(Repair, record["repair"]) if record["repair"] else None
    latex, label = str(record["latex"]), record["label"] and str(record["label"])
    placed = replace(step, place=place, location=str(place), latex=latex, label=label)
    return placed, Grounds(used, {name: str(text) for name, text in opaque.items()}, "", repair)


def _replay(
    record: Record, step: Step, earlier: list[Result], submit: Submit, seconds: float
) -> Result:
    if step.expect == "cited":
        return Result(step, "cited", "taken unchecked", assumes=tuple(record["assumes"]))
    premises = [earlier[position] for position in record["using"]]
    formulas = tuple(formula for premise in premises if (formula := premise.as_premise))
    task = Task("replay", step, seconds, formulas, json.dumps(record["certificate"]))
    result = submit(task).result()
    for name in _CONCLUSIONS if result.certificate else ():
        if getattr(result, name) != record[name]:
            reason = f"the file's {name} is {record[name]}, the kernel's {getattr(result, name)}"
            return Result(step, "error", reason, result.statement, result.given)
    # Modelling steps are known from the file alone. Citations are counted again.
    result = replace(result, step=step, premises=tuple(premises), assumes=tuple(record["assumes"]))
    result = replace(result, cross_checked=record["cross_checked"] if result.value else None)
    return result.resting_on([premises[position] for position in result.used])


def _document(file: Path) -> Record:
    if file.stat().st_size > MAX_FILE_BYTES:
        raise ValueError(f"it is larger than the limit of {MAX_FILE_BYTES >> 20} MB")
    document = json.loads(file.read_text(encoding="utf-8-sig"))
    if not isinstance(document, dict) or document["version"] not in range(1, VERSION + 1):
        raise ValueError(f"this program reads versions 1 to {VERSION} of the format")
    if document["verdict"] == "cited":
        raise ValueError("it holds no proof")
    return document


def _step(record: Record, position: int) -> Step:
    def texts(name: str, kind: type, within: Record = record) -> Any:
        value: Any = within[name]
        entries = value.values() if isinstance(value, dict) else [value] if kind is str else value
        if not isinstance(value, kind) or not all(isinstance(entry, str) for entry in entries):
            raise ValueError(f'its field "{name}" has the wrong type')
        return tuple(value) if isinstance(value, list) else value

    def optional(name: str, within: Record = record) -> Any:
        return None if within[name] is None else texts(name, str, within)

    setting = None
    if (own := record["setting"]) is not None:
        assumes, needs, presumes = (texts(n, list, own) for n in ("assumes", "needs", "presumes"))
        setting = PaperSetting(assumes, needs, presumes, optional("repair", own))
    if record["cross_checked"] not in (None, True, False):
        raise ValueError('its field "cross_checked" has the wrong type')

    formula = Formula(
        texts("statement", str),
        texts("given", list),
        texts("let", dict),
        texts("functions", dict),
        texts("depends_on", list),
        record["constant"] is True,
        optional("equals"),
        setting,
    )
    texts("assumes", list), texts("witness", dict), optional("covered"), optional("value")
    if not all(type(index) is int and 0 <= index < position for index in record["using"]):
        raise ValueError("a claim may use only the premises that stand before it")
    verdict, role = record["verdict"], record["role"]
    if setting and (formula.constant or verdict == "cited"):
        raise ValueError("a constant or a citation is no step of a paper")
    if verdict not in _SAVED_VERDICTS or role not in get_args(Role):
        raise ValueError("its verdict or role is unknown")
    if (record["certificate"] is None) != (verdict == "cited"):
        raise ValueError("a citation has no certificate, and every other claim has one")
    step = Step(texts("id", str), role, formula, source=optional("source"), ref=optional("ref"))
    return replace(step, expect=verdict, instance=texts("instance", str))
