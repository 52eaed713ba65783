"""Make the example scenes again: `python -m tools.examples [Bikeshare.csv]`, with `pycore` on the path.

Bikeshare.csv is `ISLP/data/Bikeshare.csv` in the PyPI package ISLP. Without it the bike example is left as it is.
"""

import calendar
import sys
from pathlib import Path
from typing import Any

import numpy as np

from tallyhill.data.columns import as_table
from tallyhill.data.reader import Options, read_table
from tallyhill.data.table import Column, Table
from tallyhill.examples.shapes import SIDE, scattered_events
from tallyhill.scene.model import Role, Scene, View
from tallyhill.scene.storage import to_file
from tools.bench.simulated import counts
from tools.setup import ROOT

NO_YES = np.array(["no", "yes"])


def write(name: str, table: Table, view: View, exposure: str = "", **ranges: tuple[float, float]) -> None:
    """The last column is the count."""
    roles: dict[str, Role] = {c.name: "categorical" if c.is_categorical else "feature" for c in table.columns}
    roles[table.names[-1]] = "count"
    if exposure:
        roles[exposure] = "exposure"
    scene = Scene(table, roles, view, ranges, example=name)
    (ROOT / "pycore" / "tallyhill" / "examples" / f"{name}.json").write_bytes(to_file(scene))


def stall() -> None:
    rng, n = np.random.default_rng(19), 120
    price, weekend = rng.uniform(1, 9, n).round(1), rng.random(n) < 0.4
    temperature, holiday = rng.integers(16, 31, n), rng.permutation(n) < n // 10
    fall = np.where(weekend, np.log(8), np.log(80)) * (price - 1) / 8
    sold = counts(rng, 42 * np.exp(-fall + 0.012 * (temperature - 23)))
    columns: dict[str, Any] = {"price": price, "weekend": NO_YES[weekend * 1], "temperature": temperature}
    table = as_table(columns | {"holiday": NO_YES[holiday * 1], "cups": sold})
    write("stall", table, View("price", "weekend", stage="ga2m"), price=(1, 9), cups=(0, 55))


def small_stories() -> None:
    rng = np.random.default_rng(5)
    none = np.empty(0)
    table = Table((Column("x", none), Column("group", none, "text", ("A", "B")), Column("count", none)))
    write(
        "empty",
        table,
        View("x", "group", show_ga2m=True, show_line=False, pins={"group": 0}),
        x=(0, 10),
        count=(0, 30),
    )

    area = rng.uniform(0, 10, 150).round(1)
    table = as_table({"pond size": area, "frogs": counts(rng, np.exp(1.2 + 0.17 * area), theta=2)})
    write("spread", table, View("pond size", show_line=False, show_bands=True))
    hours = rng.uniform(1, 8, 150).round(1)
    table = as_table({"hours": hours, "fish": counts(rng, np.exp(1.0 + 0.2 * hours), extra_zeros=0.3)})
    write("zeros", table, View("hours", show_line=False, zero_terms=()))
    light = rng.uniform(0, 10, 50).round(1)
    write(
        "seedlings",
        as_table({"light": light, "seedlings": counts(rng, np.exp(0.36 * light - 1.6))}),
        View("light", show_line=False),
    )
    crowd = np.geomspace(5, 400, 30).round()
    write(
        "outbreak",
        as_table({"crowd": crowd, "cases": counts(rng, np.exp(0.012 * crowd))}),
        View("crowd", show_line=False),
    )

    x, group = np.tile(np.linspace(0, 10, 60).round(1), 2), np.repeat([0, 1], 60)
    curve, painted = 3 * np.exp(0.2 * x), View("x", "group", show_ga2m=True, show_line=False)
    for name, mean in [("ratio", curve * (1 + group)), ("gap", curve + 20 * group)]:
        write(
            name,
            as_table({"x": x, "group": np.array(["A", "B"])[group], "count": counts(rng, mean)}),
            painted,
        )
    # A lesson says that no pair helps here, so the counts are large enough to tell, and luck suggests none.
    rng = np.random.default_rng(1)
    sun = rng.uniform(0, 12, 150).round(1)
    heat = (14 + sun + rng.normal(0, 1.6, 150)).round()
    table = as_table(
        {"sunshine": sun, "temperature": heat, "swimmers": counts(rng, np.exp(2 + 0.08 * sun + 0.1 * heat))}
    )
    write("correlated", table, View("sunshine", show_line=False))


def moths() -> None:
    """For the lesson on overfitting. The seed was chosen so that the held-out deviance turns plainly at the mark."""
    rng, nights = np.random.default_rng(1), np.arange(1.0, 46)
    for name, traps, peak, floor in [("moths", 1, 11, 5), ("traps", 10, 11, 5), ("steady", 1, 0, 10)]:
        night = np.repeat(nights, traps)
        caught = rng.poisson(floor + peak * np.exp(-(((night - 25) / 11) ** 2)))
        write(name, as_table({"night": night, "moths": caught}), View("night", show_line=False))


def maps() -> None:
    """The last is for the lesson. Its seed was chosen so that no slope arises by luck."""
    east, north = np.indices((SIDE, SIDE)).reshape(2, -1) + 1.0
    across, up = (east - 0.5) / SIDE, (north - 0.5) / SIDE
    for name, nests in [
        ("map", np.zeros(SIDE**2)),
        ("nests", scattered_events("two_clusters", across, up, seed=1)),
        ("chance", scattered_events("chance", across, up, seed=2)),
    ]:
        table = as_table({"east": east, "north": north, "nests": nests})
        write(name, table, View("east", y="north", stage="ga2m", show_line=False))


def published() -> None:
    def read(name: str, folder: str = "counts") -> Table:
        return read_table((ROOT / "tests" / "data" / folder / f"{name}.csv").read_bytes(), Options()).table

    # The last quarter's fitted mean, which lessons quote, is well above every count.
    write("aids", read("aids_uk"), View("quarter"), cases=(0, 160))
    write(
        "doctors",
        read("doctors"),
        View("age", "smoker", added=(".",), rates=True, show_line=False),
        "person_years",
    )
    write(
        "ships", read("ships"), View("type", "period", added=(".",), rates=True, show_line=False), "service"
    )
    write(
        "insurance",
        read("insurance"),
        View("Age", "Group", added=(".",), rates=True, show_line=False),
        "Holders",
    )
    write("admissions", read("admissions", "grouped"), View("dept", "admit", added=(".",), show_line=False))


def bikes(path: str) -> None:
    table = read_table(Path(path).read_bytes(), Options()).table
    columns: dict[str, Any] = {
        c.name: c.values for c in table.columns if c.name not in ("casual", "registered")
    }
    months = [list(calendar.month_abbr).index(level[:3]) for level in table["mnth"].levels]
    columns["mnth"] = np.take(months, columns["mnth"].astype(int))
    columns["weathersit"] = np.take(table["weathersit"].levels, columns["weathersit"].astype(int))
    columns |= {name: NO_YES[columns[name].astype(int)] for name in ("holiday", "workingday")}
    write("bikes", as_table(columns), View("hr", "workingday", show_ga2m=True, show_line=False))


if __name__ == "__main__":
    stall()
    small_stories()
    moths()
    maps()
    published()
    for argument in sys.argv[1:]:
        bikes(argument)
