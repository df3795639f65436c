"""Run a command, and measure it together with every process that it starts."""

import os
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

GIB = 2**30


@dataclass(frozen=True)
class Cost:
    seconds: float
    largest_process: float
    """Peak resident memory in GiB, sampled ten times a second."""
    all_processes: float
    processor_seconds: float


def measure(command: Sequence[str]) -> Cost:
    start, largest, total = time.perf_counter(), 0, 0
    before = sum(os.times()[2:4])
    running = psutil.Popen(command, stdout=subprocess.DEVNULL)
    while running.poll() is None:
        with suppress(psutil.NoSuchProcess):
            sizes = [process.memory_info().rss for process in (running, *running.children(recursive=True))]
            largest, total = max(largest, *sizes), max(total, sum(sizes))
        time.sleep(0.1)
    if running.returncode:
        raise subprocess.CalledProcessError(running.returncode, command)
    return Cost(time.perf_counter() - start, largest / GIB, total / GIB, sum(os.times()[2:4]) - before)


def citu_map(file: Path, project: Path, *options: str) -> Cost:
    """The whole process, from the file to the stored map."""
    return measure(
        [sys.executable, "-m", "citu", "map", str(file), "--no-open", "-p", str(project), *options]
    )
