"""The Word report beside a plain `citu search`, each as a whole command. It should take at most 15 times as long.

`python -m benchmarks.report_speed PROJECT` times a built project instead.
"""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.corpora import Labelled
from benchmarks.tables import print_table, seconds
from citu import Project

RUNS = 3


def run(data: Path) -> None:
    with Labelled(data, "news_dated").project() as project:
        project.build()
        compare(project.folder)


def compare(folder: Path) -> None:
    def timed(*arguments: str) -> float:
        command = [sys.executable, "-m", "citu", *arguments, "-p", str(folder)]
        return seconds(lambda: subprocess.run(command, capture_output=True, check=True), RUNS)

    Project(folder).prepare_search()
    with TemporaryDirectory() as scratch:
        search, report = timed("search", "汽车"), timed("export", str(Path(scratch) / "report.docx"))
    print_table(
        ("Search, s", "Report, s", "Report ÷ search"),
        [(f"{search:.2f}", f"{report:.2f}", f"{report / search:.1f}")],
    )


if __name__ == "__main__":
    compare(Path(sys.argv[1]))
