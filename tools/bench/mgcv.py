"""The GA²M's accuracy beside R's mgcv: `gam` on small tables, and `bam`, given our pairs, on large ones."""

import shutil
import subprocess
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from tools.bench.report import print_table
from tools.bench.tables import LARGE, Table, tables

FEWEST_VALUES = 5
"""A number with fewer is a line, and in a pair a category."""
SCRIPT = """
suppressMessages(library(mgcv))
rows <- read.csv("rows.csv")
for (name in scan("categories.txt", "", quiet = TRUE)) rows[[name]] <- factor(rows[[name]])
tests <- read.table("tests.txt") == 1
formulas <- readLines("formulas.txt")
for (k in seq_along(formulas)) {{
  formula <- as.formula(formulas[k])
  train <- rows[!tests[, k], ]
  seconds <- system.time(model <- {call})
  test <- rows[tests[, k], ]
  cat(sum(seconds[1:2]), predict(model, test, type = "response"), "\\n")
}}
"""
GAMS = [f'gam(formula, {family}, train, method = "REML")' for family in ("nb()", "quasipoisson")]
BAM = "bam(formula, quasipoisson, train, discrete = TRUE, drop.unused.levels = FALSE)"


def formula(table: Table, pairs: Sequence[Sequence[str]]) -> str:
    values = {name: table.rows[name].nunique() for name in table.numbers}
    smooth = {name: n for name, n in values.items() if n >= FEWEST_VALUES}
    most = 20 if len(table.rows) >= LARGE else 10
    terms = [f"s({x}, k = {min(most, smooth[x] - 2)})" if x in smooth else x for x in table.features]
    # A level that a fold has not seen needs a random effect.
    many = {name for name in table.categories if table.rows[name].nunique() > 20}
    terms = [f's({term}, bs = "re")' if term in many else term for term in terms]
    for pair in pairs:
        margins = [
            (x, "cr", min(5, smooth[x] - 2), "TRUE") if x in smooth else (f"{x}_level", "re", 5, "FALSE")
            for x in pair
        ]
        (a, b), bases, sizes, centred = zip(*margins, strict=True)
        options = f"bs = c{bases}, k = c{sizes}, mc = c({', '.join(centred)})"
        terms.append(f"ti({a}, {b}, {options})" if "cr" in bases else f's({a}, {b}, bs = "re")')
    offset = [f"offset(log({table.exposure}))"] if table.exposure else []
    return f"{table.target} ~ {' + '.join(terms + offset)}"


def in_r(table: Table, formulas: Sequence[str], call: str) -> tuple[float, float]:
    """The held-out deviance, and the CPU seconds of a fit."""
    levels = table.rows[table.features].add_suffix("_level")
    with TemporaryDirectory() as name:
        folder = Path(name)
        table.rows.join(levels).to_csv(folder / "rows.csv", index=False)
        (folder / "categories.txt").write_text("\n".join([*table.categories, *levels]) + "\n")
        (folder / "formulas.txt").write_text("\n".join(formulas) + "\n")
        (folder / "fit.R").write_text(SCRIPT.format(call=call))
        np.savetxt(folder / "tests.txt", np.transpose(table.tests), fmt="%d")
        said = subprocess.run(["Rscript", "fit.R"], cwd=folder, stdout=subprocess.PIPE, text=True, check=True)
    lines = [np.array(line.split(), dtype=float) for line in said.stdout.splitlines()]
    return table.deviance([line[1:] for line in lines]), float(np.mean([line[0] for line in lines]))


def compared(table: Table) -> list[str]:
    fits, is_large = [table.fit(test) for test in table.tests], len(table.rows) >= LARGE
    formulas = [formula(table, fit.pairs if is_large else []) for fit in fits]
    its, seconds = min(in_r(table, formulas, call) for call in ([BAM] if is_large else GAMS))
    ours = table.deviance_of([fit.predict for fit in fits])
    return [*table.label, f"{ours:.4g} / {its:.4g} = {ours / its:.3f}", f"{1000 * seconds:.0f}"]


def run(options: Namespace) -> None:
    has_mgcv = ["Rscript", "-e", "library(mgcv)"]
    if not shutil.which("Rscript") or subprocess.run(has_mgcv, capture_output=True).returncode:
        print("\nR with mgcv is not installed, so that benchmark is skipped.")
        return
    print_table(
        "The GA²M at its defaults / mgcv (†: tuned on)",
        ["table", "rows", "held-out deviance", "mgcv's ms"],
        [compared(table) for table in tables()],
    )
