"""Times the commands as a user runs them, and prints the table of docs/performance.md.

Run `make benchmark`, or `make benchmark ARGS="start rows"` for some of the parts:

start      `workbench prove "x^2 >= 0"` from a cold start, and `prove` with a warm worker
five       the five main lemmas of Siegel and Xu, and then the whole paper
catalogue  the whole catalogue: one worker, two workers, and again from the cache
rows       time and memory for 1,000 and 10,000 rows of a claims file
ways       each way in, on a small lemma and on the catalogue, both from the cache
cluster    2,000 small claims on a local Dask cluster, and without it
"""

import json
import os
import platform
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import psutil

from notebooks import cell_times
from workbench import prove
from workbench.authoring.library import bundled
from workbench.running.pool import cores

FIVE = "bramble_hilbert faa_di_bruno bochner_riesz bipyramid stirling_volume"
SMALL = "barron_note.cosines"


@dataclass
class Run:
    seconds: float
    cpu_seconds: float
    results: list[dict]
    own_megabytes: int
    worker_megabytes: int

    def __str__(self):
        return in_words(self.seconds, self.cpu_seconds)


def children_cpu():
    times = os.times()
    return times.children_user + times.children_system


def conditions():
    machine = f"{cores()} cores, {platform.machine()} {platform.system()}"
    load = f"a load average of {psutil.getloadavg()[0]:.1f} at the start"
    return f"Measured on {machine}, Python {platform.python_version()}, with {load}."


def program(name, *arguments):
    return [Path(sys.executable).with_name(name), *map(str, arguments)]


def took(*command, cache):
    """For a program that prints no results as JSON."""
    started, cpu = time.perf_counter(), children_cpu()
    environment = os.environ | {"XDG_CACHE_HOME": cache}
    subprocess.run(program(*command), env=environment, capture_output=True, check=True)
    return in_words(time.perf_counter() - started, children_cpu() - cpu)


def in_words(seconds, cpu_seconds):
    return f"{seconds:.1f} s ({cpu_seconds:.1f} s of CPU)"


def timed(*arguments, cache, watch_memory=False):
    """Names on standard error any claim that fell short, since that spoils the measurement."""
    command = program("workbench", *arguments, "--json")
    environment, own, worker = os.environ | {"XDG_CACHE_HOME": cache}, 0, 0
    with tempfile.TemporaryFile() as output:
        started, cpu = time.perf_counter(), children_cpu()
        process = subprocess.Popen(command, env=environment, stdout=output)
        while watch_memory and process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                watched = psutil.Process(process.pid)
                own = max(own, watched.memory_info().rss)
                worker = max([worker, *(child.memory_info().rss for child in watched.children())])
            time.sleep(0.1)
        status = process.wait()
        seconds = time.perf_counter() - started
        output.seek(0)
        run = Run(
            seconds, children_cpu() - cpu, [*map(json.loads, output)], own >> 20, worker >> 20
        )
    if status:
        short = [row["id"] for row in run.results if row["verdict"] != row["expected"]]
        print(f"workbench {arguments[0]} exited with {status}: {short[:10]}", file=sys.stderr)
    return run


def start(cache):
    cold = [timed("prove", "x^2 >= 0", cache=f"{cache}/{i}") for i in range(9)]
    wall, cpu = median(run.seconds for run in cold), median(run.cpu_seconds for run in cold)
    yield '`workbench prove "x^2 >= 0"`, median of 9', f"{wall:.2f} s ({cpu:.2f} s of CPU)", "1 s"
    warm = []
    for n in range(101):
        started = time.perf_counter()
        prove(f"x^2 + {n} >= 0")
        warm.append(time.perf_counter() - started)
    yield "`prove()` with a warm worker, median of 101", f"{1000 * median(warm):.1f} ms", ""


def five(cache):
    names = [f"siegel_xu.{name}" for name in FIVE.split()]
    yield "The five main lemmas, `-j 2`", timed("check", *names, "-j", 2, cache=cache), "20 s"
    yield "`siegel_xu`, `-j 2`", timed("check", "siegel_xu", "-j", 2, cache=f"{cache}/all"), "60 s"


def catalogue(cache):
    one = timed("check", "-j", 1, cache=f"{cache}/one")
    yield f"The catalogue's {len(one.results):,} claims, `-j 1`", one, ""
    two = timed("check", "-j", 2, cache=cache)
    yield "The catalogue, `-j 2`", two, "60 s"
    yield "`-j 2` against `-j 1`", f"{one.seconds / two.seconds:.2f} times faster", "1.7"
    slowest = max(two.results, key=lambda row: row["seconds"])
    yield "Its slowest claim", f"{slowest['seconds']:.1f} s, `{slowest['id']}`", ""
    warm = timed("check", "-j", 2, cache=cache)
    experiments = sum(row["seconds"] for row in warm.results if "seed" in row)
    share = experiments / sum(row["seconds"] for row in warm.results)
    faster = f"{warm}, {two.seconds / warm.seconds:.1f} times faster"
    yield "The catalogue from the cache, `-j 2`", f"{faster}; {share:.0%} is experiments", ""


def claims_file(folder, count):
    shapes = "x^2 + {n} >= 2*x", "x^2 >= {n}*x implies x^2 + x >= {n}*x or x < 0", "exp({n}) > {n}"
    path = Path(folder, f"{count}.jsonl")
    statements = (shapes[n % len(shapes)].format(n=n + 1) for n in range(count))
    path.write_text("\n".join(json.dumps({"statement": text}) for text in statements))
    return path


def rows(cache):
    for count in (1_000, 10_000):
        path = claims_file(cache, count)
        run = timed("check", path, "-j", 2, cache=f"{cache}/{count}", watch_memory=True)
        memory = f"{run.own_megabytes} MB, and {run.worker_megabytes} MB a worker"
        target = "10 times the time, the same memory" * (count > 1_000)
        yield f"{count:,} rows, `-j 2`", f"{run}; {memory}", target


@contextmanager
def local_cluster():
    """The address of a scheduler with two threads. They live in this process."""
    from distributed import LocalCluster

    options = {"host": "127.0.0.1", "protocol": "tcp", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=1, threads_per_worker=2, processes=False, **options) as found:
        yield found.scheduler_address


def on_cluster(address, *arguments, cache):
    """Only wall time, since the CPU time is spent by other processes."""
    return f"{timed('check', *arguments, '--scheduler', address, cache=cache).seconds:.1f} s"


def through_each_way(target, address, cache):
    saved, call = f"{cache}/{target.name}", f"check({str(target)!r}, jobs=2)"
    timed("check", target, "--save", saved, cache=cache)  # fills the cache
    yield "`check`", timed("check", target, "-j", 2, cache=cache)
    yield "`verify`", timed("verify", saved, "-j", 2, cache=cache)
    yield "Python", took("python", "-c", f"from workbench import check; {call}", cache=cache)
    yield "pytest", took("pytest", target, "-q", "-p", "no:cacheprovider", cache=cache)
    _, cell = cell_times(["from workbench import check", call], cache)
    yield "A notebook's cell, with its display", in_words(*cell)
    yield "Dask", on_cluster(address, target, cache=cache)
    for name in ("latex", "markdown", "sarif", "html", "html again"):
        options = "--format", name.split()[0], "--out", f"{saved}-out", "-j", 2
        yield f"Export: {name}", took("workbench", "export", target, *options, cache=cache)


def ways(cache):
    with local_cluster() as address:
        small = [*through_each_way(bundled(SMALL), address, cache)]
        large = through_each_way(bundled(SMALL).parents[1], address, cache)
        for (way, few), (_, many) in zip(small, large, strict=True):
            target = "3 s for the catalogue" * (way == "`check`")
            yield f"{way}: one lemma; the catalogue", f"{few}; {many}", target


def cluster(cache):
    arguments = claims_file(cache, 2_000), "--no-cache"
    yield "2,000 rows, `-j 2`", timed("check", *arguments, "-j", 2, cache=cache), ""
    with local_cluster() as address:
        yield "2,000 rows on two Dask threads", on_cluster(address, *arguments, cache=cache), ""


if __name__ == "__main__":
    parts = {part.__name__: part for part in (start, five, catalogue, rows, ways, cluster)}
    if unknown := set(sys.argv[1:]) - set(parts):
        sys.exit(f"there is no part {min(unknown)}: choose from {', '.join(parts)}")
    print(f"{conditions()}\n")
    print("| What | Measured | Target |\n|---|---|---|", flush=True)
    for name in sys.argv[1:] or parts:
        with tempfile.TemporaryDirectory() as folder:
            for row in parts[name](folder):
                print("| {} | {} | {} |".format(*row), flush=True)
