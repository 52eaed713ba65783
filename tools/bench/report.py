"""What the benchmarks share: where the reference data is, timing, and printing."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path

REFERENCE = Path(__file__).resolve().parents[3] / "shared" / "data"
Row = tuple[str, str]
"""What is measured, and its figure."""


def best_seconds(work: Callable[[], object], repeats: int = 5) -> float:
    """The least CPU time of several runs, which is the one least disturbed by other programs."""
    times = []
    for _ in range(repeats):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def print_table(title: str, header: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    """Print a Markdown table, ready for the docs."""
    cells = [list(header), *([str(cell) for cell in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * width for width in widths])
    print(f"\n### {title}\n")
    for line in cells:
        print("| " + " | ".join(map(str.ljust, line, widths)) + " |", flush=True)
