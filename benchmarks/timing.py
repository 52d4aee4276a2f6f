"""What the benchmarks share."""

import statistics
import time

FIRST_SEED = 5_000_000  # no default was chosen on a seed from here on, and no test may tune one on them


def side_by_side(*functions, seconds=0.3):
    """The median time and the result of each function. A quick one is repeated for `seconds`."""
    medians, results = [], []
    for function in functions:
        times = []
        while sum(times) < seconds:
            start = time.perf_counter()
            result = function()
            times.append(time.perf_counter() - start)
        medians.append(statistics.median(times))
        results.append(result)
    return medians, results


def table(header, rows):
    """Print a Markdown table."""
    for cells in [header, ["---"] * len(header), *rows]:
        print("| " + " | ".join(map(str, cells)) + " |")
    print(flush=True)
