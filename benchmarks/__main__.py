"""python -m benchmarks DATA [NAME…]: run the named benchmarks, or all of them."""

import sys
from importlib import import_module
from pathlib import Path

NAMES = (
    "build_speed",
    "first_run",
    "update_speed",
    "scale",
    "million",
    "keyphrases",
    "map_quality",
    "updates",
    "extraction_speed",
    "papers",
    "focused_crawl",
    "crawl_speed",
    "pages",
    "clicks",
    "report_speed",
    "adding",
    "waits",
)

if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    for name in sys.argv[2:] or NAMES:
        benchmark = import_module(f"benchmarks.{name}")
        print(f"\n## {name}\n\n{benchmark.__doc__}")
        benchmark.run(Path(sys.argv[1]))
