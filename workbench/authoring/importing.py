"""Imports a lemma module by its path, whatever its folder is called."""

from __future__ import annotations

import ast
import re
import sys
from functools import lru_cache
from hashlib import sha256
from importlib import import_module, invalidate_caches
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec
from pathlib import Path
from types import ModuleType

CATALOGUE = Path(__file__).resolve().parents[2] / "lemmas"
_PREFIX = "_workbench_folder_"
_mounted: list[str] = []
_imported: set[str] = set()  # the names of the modules that came from users' folders


def declares(path: Path, kind: str) -> bool:
    """Whether the file calls `kind` at its top level. Other scripts must not be run to find out."""
    code = path.read_bytes()
    return kind.encode() in code and _calls(code, kind)


@lru_cache(maxsize=256)
def _calls(code: bytes, kind: str) -> bool:
    try:
        nodes: list[ast.AST] = list(ast.parse(code).body)
    except (SyntaxError, ValueError):
        return f"{kind}(".encode() in code  # so that the fault is reported
    names, called = {kind}, set()
    for node in nodes:
        if isinstance(node, ast.alias) and node.name == kind and node.asname:
            names.add(node.asname)
        elif isinstance(node, ast.Call):
            called.add(getattr(node.func, "id", None) or getattr(node.func, "attr", None))
        if not names.isdisjoint(called):
            return True
        if not isinstance(node, ast.FunctionDef | ast.ClassDef | ast.Lambda):
            nodes.extend(ast.iter_child_nodes(node))
    return False


def has_tests(path: Path) -> bool:
    """A test file may declare a lemma to try things on. It is no lemma module."""
    return bool(re.search(rb"^(def test_|class Test)", path.read_bytes(), re.M)) and (
        path.stem.startswith("test_") or path.stem.endswith("_test")
    )


def _folders_called_lemmas() -> list[str]:
    """The search path of the package `lemmas`: its own folder, and then users' folders."""
    return getattr(import_module("lemmas"), "__path__", [""])


def is_bundled(path: Path) -> bool:
    return (
        path.is_relative_to(CATALOGUE) and Path(_folders_called_lemmas()[0]).resolve() == CATALOGUE
    )


def mount(path: Path) -> str:
    """Make a user's module and its neighbours importable, and return the module's name.

    A neighbour may be imported as `.helper`, as `helper`, or as `lemmas.helper` where the folder
    has that name.
    """
    root = path.parent
    while root.name != "lemmas" and root != root.parent:
        if root.parent.name != "lemmas" and not (root.parent / "__init__.py").is_file():
            break
        root = root.parent
    package = _PREFIX + sha256(bytes(root)).hexdigest()[:12]
    if package not in sys.modules:
        spec = ModuleSpec(package, None, is_package=True)
        spec.submodule_search_locations = [str(root)]
        sys.modules[package] = module_from_spec(spec)
    if root.name == "lemmas" and str(root) not in _folders_called_lemmas():
        _folders_called_lemmas().append(str(root))
    folder = str(path.parent)
    if _mounted[:1] != [folder] and (folder in _mounted or folder not in sys.path):
        # Two folders may each have a `helper`. Both come last, behind the standard library.
        _forget({name for name in _imported if not name.startswith(_PREFIX)})
        _mounted[:] = [folder, *(other for other in _mounted if other != folder)]
        sys.path[:] = [entry for entry in sys.path if entry not in _mounted] + _mounted
    return ".".join((package, *path.relative_to(root).with_suffix("").parts))


def import_path(path: Path) -> ModuleType:
    if is_bundled(path):
        return import_module(".".join(path.relative_to(CATALOGUE.parent).with_suffix("").parts))
    name = mount(path)
    before, wrote = set(sys.modules), sys.dont_write_bytecode
    # Bytecode is dated to the second, so it can hide a quick edit of one sign.
    sys.dont_write_bytecode = True
    invalidate_caches()
    try:
        return import_module(name)
    finally:
        sys.dont_write_bytecode = wrote
        folders = {str(path.parent), *_folders_called_lemmas()[1:]}
        for new in set(sys.modules) - before:
            file = Path(getattr(sys.modules[new], "__file__", None) or "")
            if new.startswith(_PREFIX) or not folders.isdisjoint(map(str, file.parents[:2])):
                _imported.add(new)


def forget_users_modules() -> None:
    """Make the next import read each file again, for a session in which files are edited."""
    _forget(set(_imported))
    del _folders_called_lemmas()[1:]


def _forget(names: set[str]) -> None:
    for name in names:
        sys.modules.pop(name, None)
        parent, _, child = name.rpartition(".")
        if parent in sys.modules:
            vars(sys.modules[parent]).pop(child, None)
    _imported.difference_update(names)
