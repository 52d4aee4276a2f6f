"""Run the benchmarks named on the command line, or all of them."""

import importlib
import sys

GROUPS = (
    "solvers sliders set_up startup scaling dirty massart random_problems agnostic sensing sparse_massart "
    "malicious leaderboard estimator"
)

if __name__ == "__main__":
    for name in sys.argv[1:] or GROUPS.split():
        importlib.import_module(name).main()
