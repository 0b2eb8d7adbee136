"""`pytest lemmas/`: one test item a claim. The rest of the workbench loads only when needed."""

from __future__ import annotations

from collections.abc import Generator, Iterator, Sequence
from contextlib import ExitStack
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from workbench.authoring.importing import declares, has_tests

if TYPE_CHECKING:
    from _pytest.terminal import TerminalReporter

    from workbench.authoring.library import Library
    from workbench.authoring.steps import Step
    from workbench.running.runner import Runner

_LIBRARY: pytest.StashKey[Library] = pytest.StashKey()
_RUNNER: pytest.StashKey[Runner] = pytest.StashKey()
_CAVEAT = "lemma_caveat"
_AHEAD = 64  # so many of the next claims are begun before their turn


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("lemmas")
    group.addoption("--lemma-timeout", type=float, metavar="SECONDS", help="time for each claim")
    group.addoption("--lemma-scale", choices=("quick", "full"), default="quick", help="experiments")
    group.addoption("--lemma-no-cache", action="store_true", help="search for every proof afresh")


def pytest_terminal_summary(terminalreporter: TerminalReporter) -> None:
    """An item that passes prints nothing, so its caveats are listed at the end."""
    lines = [
        f"{report.nodeid}: {text}"
        for report in terminalreporter.stats.get("passed", ())
        for name, text in report.user_properties
        if name == _CAVEAT
    ]
    if lines:
        from workbench.report.plain_text import plain

        terminalreporter.section("claims that passed with a caveat", yellow=True)
        for line in lines:
            terminalreporter.line(plain(line))


def pytest_collection_finish(session: pytest.Session) -> None:
    for item, following in pairwise(session.items if _works_ahead(session.config) else ()):
        if isinstance(item, ClaimItem) and isinstance(following, ClaimItem):
            item.following = following


def _works_ahead(config: pytest.Config) -> bool:
    """Not where pytest-xdist shares out the items, or each item is to show its own time."""
    return not hasattr(config, "workerinput") and config.getoption("durations", None) is None


@pytest.hookimpl(wrapper=True)
def pytest_collect_file(
    file_path: Path, parent: pytest.Collector
) -> Generator[None, Sequence[pytest.Collector], Sequence[pytest.Collector]]:
    others = yield
    if not _is_lemma_module(file_path, parent.session):
        return others
    # pytest would import a file that is named on the command line a second time, by its own rules.
    kept = [collector for collector in others if type(collector) is not pytest.Module]
    return [*kept, LemmaModule.from_parent(parent, path=file_path)]


def _is_lemma_module(path: Path, session: pytest.Session) -> bool:
    if path.suffix != ".py":
        return False
    named = session.config.args_source == pytest.Config.ArgsSource.ARGS
    folders = path.parents if named else ()
    wanted = any(folder.name == "lemmas" for folder in path.parents) or any(
        map(session.isinitpath, folders)
    )
    if not session.isinitpath(path) and (path.name.startswith("_") or not wanted):
        return False
    return declares(path, "Lemma") and not has_tests(path)


class LemmaModule(pytest.File):
    def collect(self) -> Iterator[ClaimItem]:
        from workbench.authoring.library import Library
        from workbench.authoring.targets import open_module

        library = self.config.stash.setdefault(_LIBRARY, Library())
        section, steps = open_module(self.path, library)
        for step in steps:
            yield ClaimItem.from_parent(
                self, name=step.id.removeprefix(f"{section.id}/"), step=step
            )


class ClaimItem(pytest.Item):
    def __init__(self, *, step: Step, **node: Any) -> None:
        super().__init__(**node)
        self.step = step
        self.following: ClaimItem | None = None  # No claim is at work during another kind of test.

    def _next_steps(self) -> Iterator[Step]:
        """An experiment waits for its turn, so that what it prints goes with its item."""
        item = self
        for _ in range(_AHEAD):
            if item.following is None:
                return
            item = item.following
            if item.step.home and not item.step.trial:
                yield item.step

    def runtest(self) -> None:
        from workbench.report.plain_text import labelled
        from workbench.report.wording import caveats, in_full

        result = _runner(self.config).result(self.step, self._next_steps())
        # A report's properties reach the summary from pytest-xdist's workers too.
        self.user_properties += [(_CAVEAT, caveat) for caveat in caveats(result).values()]
        if not result.as_expected:
            verdict = f"{result.verdict}, where {result.step.expect} was expected"
            pytest.fail(f"{verdict}\n{labelled(in_full(result), 2)}", pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, f"{self.step.id} {self.step.ref or ''}".strip()


def _runner(config: pytest.Config) -> Runner:
    if _RUNNER not in config.stash:
        from workbench.running.runner import Settings, open_runner

        settings = Settings(
            jobs=None if _works_ahead(config) else 1,
            timeout=config.getoption("--lemma-timeout"),
            scale=config.getoption("--lemma-scale"),
            cache=not config.getoption("--lemma-no-cache"),
        )
        stack = ExitStack()
        config.add_cleanup(stack.close)
        config.stash[_RUNNER] = stack.enter_context(open_runner(settings, config.stash[_LIBRARY]))
    return config.stash[_RUNNER]
