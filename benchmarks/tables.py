"""Time a piece of work, and print figures as the tables in docs/."""

import time
from collections.abc import Callable, Iterable, Sequence


def seconds(work: Callable[[], object], runs: int = 3) -> float:
    """The best of a few runs: the others also measured something else."""
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"\n| {' | '.join(header)} |\n|{'---|' * len(header)}")
    for row in rows:
        print(
            f"| {' | '.join(f'{cell:.3f}' if isinstance(cell, float) else str(cell) for cell in row)} |",
            flush=True,
        )
