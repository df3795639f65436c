"""What supports the compiled loops."""

import os
import subprocess
import sys
from functools import partial

import numpy as np
import pytest

from extraction.loops.hash_table import number_keys
from extraction.loops.sorting import sort_first, sorted_pairs
from extraction.loops.stretches import first_come, leftmost_longest
from extraction.loops.threads import together


def test_machine_code_is_kept_until_something_that_it_holds_changes(tmp_path):
    (tmp_path / "loop.py").write_text(
        "from extraction.arrays import compiled\nfrom step import step\n"
        "@compiled\ndef loop(): return step()\nprint(loop(), len(loop.stats.cache_hits))",
        encoding="utf-8",
    )

    def run(constant, addend):
        step = "from extraction.arrays import inner\nfrom constant import C\n@inner\ndef step(): return C + "
        (tmp_path / "constant.py").write_text(f"C = {constant}", encoding="utf-8")
        (tmp_path / "step.py").write_text(f"{step}{addend}", encoding="utf-8")
        return subprocess.check_output([sys.executable, "-B", tmp_path / "loop.py"], encoding="utf-8").strip()

    assert [run(10, 1), run(10, 1), run(10, 2), run(20, 2)] == ["11 0", "11 1", "12 0", "22 0"]


def test_jobs_that_share_out_their_own_work_do_not_wait_for_each_other():
    many = range(4 * os.cpu_count())

    def job(number):
        return sum(together(partial(int, number * other) for other in many))

    assert together(partial(job, number) for number in many) == [number * sum(many) for number in many]


def test_a_job_that_fails_raises_in_the_caller():
    with pytest.raises(ZeroDivisionError):
        together(partial(divmod, 1, number) for number in (2, 0, 1))


def test_keys_keep_their_numbers_as_the_table_grows():
    keys = np.random.default_rng(0).permutation(300_000).astype(np.uint64) + 1
    numbers, firsts = number_keys(np.repeat(keys, 2))
    assert np.array_equal(numbers, np.arange(600_000) // 2)
    assert np.array_equal(firsts, np.arange(0, 600_000, 2))


@pytest.mark.parametrize("size", [0, 1, 2, 3, 200])
def test_the_sorts_equal_pythons(size):
    major, minor = np.random.default_rng(size).choice([0, 1, 7, 2**31 - 1], (2, size))
    assert list(zip(*sorted_pairs(major, minor), strict=True)) == sorted(zip(major, minor, strict=True))
    values = [*(major - minor), -(2**40)]
    sort_first(values, size)
    assert values == [*sorted(major - minor), -(2**40)]


def test_of_stretches_that_overlap_the_first_or_the_leftmost_longest_is_taken():
    starts, lengths = np.array([0, 0, 2, 3, 5]), np.array([2, 3, 2, 2, 1])
    assert first_come(starts, lengths).tolist() == [True, False, True, False, True]
    assert leftmost_longest(starts, lengths).tolist() == [False, True, False, True, True]
