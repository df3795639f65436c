import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from citu import compiling

ROOT = Path(__file__).parents[2]
LOOPS = """
import os, pathlib, time
import numba

@numba.njit(cache=True)
def twice(x):
    return 2 * x

@numba.njit(cache=True)
def half(x):
    return x / 2

class stuck:
    def compile(signature):
        pathlib.Path("stuck").write_text(str(os.getpid()))
        time.sleep(600)
"""
OPENING = """
import os, pathlib, sys
from citu.compiling import Loops
os.cpu_count = lambda: 2
loops = Loops(pathlib.Path("loops.txt").resolve())
"""


@pytest.fixture
def start(tmp_path):
    """Start a script that has `loops`, of the given lines and with an empty cache."""
    (tmp_path / "own_loops.py").write_text(LOOPS)
    paths = {"NUMBA_CACHE_DIR": str(tmp_path / "cache"), "PYTHONPATH": f"{ROOT}{os.pathsep}{tmp_path}"}

    def start(lines, script):
        (tmp_path / "loops.txt").write_text("".join(f"own_loops.{line}\n" for line in lines))
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        command = [sys.executable, "-c", OPENING + script]
        return subprocess.Popen(command, cwd=tmp_path, env=os.environ | paths, **pipes)

    return start


def test_the_list_has_the_loops_that_a_build_calls(tmp_path):
    subprocess.run(
        [sys.executable, "-m", "benchmarks.list_loops", tmp_path / "loops.txt"], cwd=ROOT, check=True
    )
    listed, used = (file.read_text().splitlines() for file in (compiling.LISTING, tmp_path / "loops.txt"))
    assert listed == used, "Run python -m benchmarks.list_loops"


def test_every_listed_line_is_one_that_numba_takes():
    for name, signatures in compiling.Loops()._loops.items():
        compiling._compile(name, signatures)
        module, _, function = name.rpartition(".")
        assert len(getattr(sys.modules[module], function).signatures) >= len(signatures), name


def test_a_later_run_says_nothing_starts_nothing_and_finds_the_machine_code(start):
    lines = ["twice int64", "twice float64", "gone int64"]
    finish = "loops.finish(lambda step, share: print(step.code))\n"
    assert set(start(lines, finish).communicate()[0].split()) == {"build.compiling"}
    later = f"""loops.begin(); {finish}
print("numba" in sys.modules, len(loops._children))
from own_loops import twice
print(twice(2), twice(1.5), len(twice.stats.cache_hits), len(twice.stats.cache_misses))"""
    assert start(lines, later).communicate()[0].split() == ["False", "0", "4", "3.0", "2", "0"]


def test_a_child_compiles_while_its_parent_waits_and_ends_when_that_is_killed(start, tmp_path):
    with start(["half int64", "stuck int64"], "loops.begin(); input()") as parent:
        deadline, stuck = time.monotonic() + 120, tmp_path / "stuck"
        while not (stuck.exists() and stuck.read_text()) and time.monotonic() < deadline:
            time.sleep(0.05)
        child = psutil.Process(int(stuck.read_text()))
        assert child.pid != parent.pid and list((tmp_path / "cache").rglob("own_loops.half-*.nbc"))
        parent.kill()
    with suppress(psutil.NoSuchProcess):
        while child.status() != psutil.STATUS_ZOMBIE:
            assert time.monotonic() < deadline
            time.sleep(0.05)


def test_an_installation_that_cannot_be_written_in_keeps_its_marks_with_the_user(tmp_path, monkeypatch):
    (tmp_path / "__pycache__").touch()  # which bars the folder for root too
    (tmp_path / "loops.txt").write_text("gone.gone int64\n")
    monkeypatch.delenv("NUMBA_CACHE_DIR", raising=False)
    monkeypatch.setattr("platformdirs.user_cache_path", lambda name, appauthor: tmp_path / name)
    compiled = [list(compiling.Loops(tmp_path / "loops.txt").compile()) for _ in range(2)]
    assert compiled == [["gone.gone"], []] and list((tmp_path / "numba").rglob("all.nbi"))
