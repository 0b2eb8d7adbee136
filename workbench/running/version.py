"""Which code is running."""

from __future__ import annotations

from functools import cache
from hashlib import sha256
from pathlib import Path


@cache
def code_digest() -> str:
    """Tells two copies of the workbench apart, even if they have the same version number."""
    return digest_of(Path(__file__).parents[1])


@cache
def digest_of(package: Path) -> str:
    digest = sha256()
    for file in sorted(package.rglob("[!.]*.py")):
        if file.parent.name != ".ipynb_checkpoints":
            digest.update(file.read_bytes())
    return digest.hexdigest()[:12]
