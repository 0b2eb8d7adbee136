"""How long single cells and each notebook take from an empty cache. The target is a minute."""

import os
import sys
import tempfile
import time
from itertools import pairwise
from pathlib import Path

import nbformat
import psutil
from jupyter_client import KernelManager
from nbclient import NotebookClient

TARGET_SECONDS = 60
PASTED = "%%check\nLet $x > 0$. Then $$(x + {n})^2 = x^2 + {twice}x + {n}^2 > 0.$$"
CELLS = {
    "The first claim": "%load_ext workbench\nfrom workbench import prove\nprove('x^2 + 1 >= 2*x')",
    "A later claim": "prove('exp(x) >= 1 + x')",
    "Its proof": "_.proof()",
    "The first plot": "prove('sqrt(x) <= x', given='x >= 0').plot()",
    "A later plot": "prove('x^3 <= x', given='x >= 0').plot()",
    "The first `%%check`": PASTED.format(n=1, twice=2),
    "`%%check` after an edit": PASTED.format(n=2, twice=4),
}


def cell_times(cells: list[str], cache: str) -> list[tuple[float, float]]:
    """For each, wall seconds and the CPU seconds of the kernel with all of its workers."""
    kernel, marks = KernelManager(), []

    def mark(**_: object) -> None:
        process = psutil.Process(kernel.provisioner.pid)
        cpu = sum(sum(each.cpu_times()[:4]) for each in (process, *process.children()))
        marks.append((time.perf_counter(), cpu))

    # The first cell waits for the kernel to start.
    notebook = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, ["pass", *cells])])
    client = NotebookClient(notebook, km=kernel, on_cell_executed=mark)
    kernel.start_kernel(env=os.environ | {"XDG_CACHE_HOME": cache}, cwd=cache)
    try:
        client.execute()
    finally:
        client.kc.stop_channels()
        kernel.shutdown_kernel(now=True)
    return [(end[0] - start[0], end[1] - start[1]) for start, end in pairwise(marks)]


def measure(path: Path) -> tuple[float, float]:
    cells = nbformat.read(path, as_version=4).cells
    with tempfile.TemporaryDirectory() as folder:
        times = cell_times([cell.source for cell in cells if cell.cell_type == "code"], folder)
    return sum(wall for wall, _ in times), sum(cpu for _, cpu in times)


def main() -> bool:
    print("| Cell or notebook | Wall, s | CPU, s |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for name, (wall, cpu) in zip(CELLS, cell_times([*CELLS.values()], folder), strict=True):
            print(f"| {name} | {wall:.2f} | {cpu:.2f} |", flush=True)
    slowest = 0.0
    for path in sorted(Path(__file__).parents[1].glob("notebooks/[0-9][0-9]-*.ipynb")):
        wall, cpu = measure(path)
        print(f"| {path.stem} | {wall:.1f} | {cpu:.1f} |", flush=True)
        slowest = max(slowest, wall)
    return slowest < TARGET_SECONDS


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
