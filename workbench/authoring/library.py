"""Finds lemmas and sources in files and folders, and follows the links between claims."""

from __future__ import annotations

import traceback
from collections.abc import Iterator
from pathlib import Path
from typing import TypeVar

from workbench.authoring.importing import (
    CATALOGUE,
    declares,
    forget_users_modules,
    has_tests,
    import_path,
)
from workbench.authoring.lemma import Experiment, Family, Lemma
from workbench.authoring.source import Source
from workbench.authoring.steps import Erratum, Handle, Link, Model, Step
from workbench.errors import BadInput

Declared = TypeVar("Declared", Lemma, Source)
Linked = Lemma | Step | Erratum | Model


def modules_in(folder: Path, kind: str = "Lemma") -> Iterator[Path]:
    for path in sorted(folder.iterdir()):
        if path.name.startswith((".", "_")):
            continue
        if path.is_dir() and not path.is_symlink() and not (path / "pyvenv.cfg").exists():
            yield from modules_in(path, kind)
        elif (
            path.suffix == ".py" and path.is_file() and declares(path, kind) and not has_tests(path)
        ):
            yield path


def bundled(name: str) -> Path | None:
    """The folder or module of the catalogue that is called `siegel_xu` or `siegel_xu.bipyramid`."""
    if not all(part.isidentifier() for part in name.split(".")):
        return None
    path = CATALOGUE.joinpath(*name.split("."))
    return next((p for p in (path.with_suffix(".py"), path) if p.exists()), None)


class Library:
    """The lemmas and sources that one run has loaded. Each library imports users' files anew."""

    def __init__(self) -> None:
        self.lemmas: dict[str, Lemma] = {}
        self.sources: dict[str, Source] = {}
        self.folders: dict[str, Path] = {}  # where each source was declared
        self._read: dict[Path, Lemma] = {}
        self._found: dict[tuple[str, Path | None], Lemma] = {}  # by id, and the file that links
        self._searched: set[Path] = set()
        self._fresh = False

    def lemma_at(self, path: Path) -> Lemma:
        path = path.resolve()
        if path not in self._read:
            own = [
                lemma
                for lemma in self._declared(path, Lemma)
                if lemma.path and lemma.path.resolve() == path
            ]
            if len(own) != 1:
                raise BadInput(f"{path.name} should hold one top-level Lemma, and has {len(own)}")
            self._read[path] = self.lemmas[own[0].id] = own[0]
        return self._read[path]

    def add(self, lemma: Lemma) -> None:
        """Make a lemma known by its id, and with it the source that is declared beside it."""
        self.lemmas[lemma.id] = lemma
        if lemma.path and lemma.source and lemma.source not in self.sources:
            self.sources_in(lemma.path.parent)

    def sources_in(self, folder: Path) -> list[Source]:
        """The sources that the folder's own modules declare."""
        folder = folder.resolve()
        if folder not in self._searched:
            self._searched.add(folder)
            for path in sorted(folder.glob("*.py")):
                for source in self._declared(path, Source) if declares(path, "Source") else ():
                    self.sources[source.name], self.folders[source.name] = source, folder
        return [self.sources[name] for name, home in self.folders.items() if home == folder]

    def resolve(self, link: Link, home: Handle | None) -> list[Linked]:
        """The thing that a link names, or all that a linked `cases` function declares."""
        if isinstance(link, str):
            return [self._named(link, home if isinstance(home, Lemma) else None)]
        if isinstance(link, Family):
            return list(link.home.members(link))
        if isinstance(link, Experiment):
            return [link.step]
        if isinstance(link, Linked):
            return [link]
        raise BadInput(f"{link.id} cannot be linked to: link to its claim")

    def _named(self, link: str, home: Lemma | None) -> Linked:
        head, *rest = link.split("/")
        if home is not None and head in home.parts:
            lemma, rest = home, [head, *rest]
        else:
            lemma = self._lemma_called(head, home, link)
        if not rest:
            return lemma
        try:
            part = lemma[rest[0]]
        except KeyError:
            raise BadInput(f"{lemma.id} has nothing called {rest[0]!r}") from None
        if isinstance(part, Erratum) and rest[1:] in (["printed"], ["corrected"]):
            return part.printed if rest[1] == "printed" else part.corrected
        if rest[1:]:
            raise BadInput(f"nothing is called {link!r}")
        return part

    def _lemma_called(self, id: str, home: Lemma | None, link: str) -> Lemma:
        if (key := (id, home.path if home else None)) in self._found:
            return self._found[key]
        source, _, stem = id.rpartition(".")
        near = []
        if home is not None and home.path:
            near = [
                home.path.with_name(f"{stem}.py"),
                home.path.parent / ".." / source / f"{stem}.py",
            ]
        for path in [*near, bundled(id)]:
            if (
                path
                and path.is_file()
                and (path.resolve() in self._read or declares(path, "Lemma"))
            ):
                lemma = self.lemma_at(path)
                if lemma.id == id:
                    self._found[key] = lemma
                    return lemma
        if id not in self.lemmas:
            raise BadInput(f"nothing is called {link!r}")
        return self.lemmas[id]

    def _declared(self, path: Path, kind: type[Declared]) -> list[Declared]:
        if not self._fresh:
            forget_users_modules()
            self._fresh = True
        try:
            module = import_path(path)
        except (Exception, SystemExit) as error:  # The author's code may raise anything.
            frames = traceback.extract_tb(error.__traceback__)
            lines = [f":{frame.lineno}" for frame in frames if frame.filename == str(path)]
            where = path.name + "".join(lines[-1:])
            raise BadInput(f"{where}: {type(error).__name__}: {error}") from error
        return list(dict.fromkeys(v for v in vars(module).values() if isinstance(v, kind)))
