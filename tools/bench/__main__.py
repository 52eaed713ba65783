"""Print the benchmarks. docs/benchmarks.md gives their method."""

import argparse
import importlib
import sys

from threadpoolctl import threadpool_limits

from tools.setup import ROOT

PARTS = ("glm", "verdict", "intervals", "ga2m", "mgcv", "selection", "folds", "page", "drag")

parser = argparse.ArgumentParser("python build.py bench", description=__doc__)
parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; default: all")
options = parser.parse_args()
if unknown := set(options.parts) - set(PARTS):
    parser.error(f"there is no part {min(unknown)}")

sys.path.insert(0, str(ROOT / "pycore"))
for part in options.parts or PARTS:
    module = importlib.import_module(f"tools.bench.{part}")
    with threadpool_limits(1):
        module.run(options)
