#!/usr/bin/env python3
"""Time fastqueens.solutions(15) against `queens list 15`, and measure its peak memory.

Usage: scripts/bench-python.py PATH/TO/queens
Needs Linux, and release builds of both.
"""

import resource
import statistics
import subprocess
import sys
import time
from collections.abc import Callable

import fastqueens

RUNS = 21


def processor_seconds() -> float:
    usages = map(resource.getrusage, [resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN])
    return sum(usage.ru_utime + usage.ru_stime for usage in usages)


def peak_bytes() -> int:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024


def run_command() -> None:
    subprocess.run([sys.argv[1], "list", "15"], stdout=subprocess.DEVNULL, check=True)


def run_module() -> None:
    fastqueens.solutions(15)


def main() -> None:
    before = peak_bytes()
    size = fastqueens.solutions(15).nbytes
    growth = peak_bytes() - before
    print(f"peak memory grew by {growth / 1e6:.0f} MB, {growth / size:.2f} times the array")

    jobs: dict[str, Callable[[], None]] = {"solutions(15)": run_module, "list 15": run_command}
    wall: dict[str, list[float]] = {name: [] for name in jobs}
    processor: dict[str, list[float]] = {name: [] for name in jobs}
    for _ in range(RUNS):
        for name, job in jobs.items():
            spent = processor_seconds()
            started = time.perf_counter()
            job()
            wall[name].append(time.perf_counter() - started)
            processor[name].append(processor_seconds() - spent)
    for name in jobs:
        print(
            f"{name:14} {statistics.median(wall[name]):.3f} s, "
            f"{statistics.median(processor[name]):.3f} core seconds (medians of {RUNS})"
        )


if __name__ == "__main__":
    main()
