"""The data that comes with bvstudio. resources/data/README.md credits its authors."""

import csv
from dataclasses import dataclass
from functools import cache
from pkgutil import resolve_name

from bvstudio.assets import resource
from bvstudio.data.table import Column, Table
from bvstudio.data.world import Use, World
from bvstudio.text import N_


@dataclass(frozen=True)
class Builtin:
    title: str
    uses: tuple[Use, ...]
    # A World as "module:NAME" under bvstudio.data; otherwise resources/data/<name>.csv is read.
    world: str = ""


BUILTINS = {
    "formula": Builtin(N_("Formula (simulated)"), ("formula",), "world:FORMULA"),
    "evolution": Builtin(N_("Evolution (simulated)"), ("regression",), "evolution:EVOLUTION"),
    "sparse": Builtin(
        N_("Twenty features, three matter (simulated)"), ("regression",), "sparse:SPARSE"
    ),
    "lecture": Builtin(N_("The lecture's ten points"), ("regression",)),
    "three_points": Builtin(N_("Three points, for working by hand"), ("regression",)),
    "auto": Builtin(N_("Cars (Auto MPG)"), ("regression", "labelled")),
    "penguins": Builtin(N_("Palmer penguins"), ("regression", "labelled")),
    "patients": Builtin(N_("Patients, four visits each (invented)"), ("regression",)),
    "prices": Builtin(N_("A price, day by day (invented)"), ("regression",)),
    "screening": Builtin(N_("Screening for a rare illness (invented)"), ("labelled",)),
    "late": Builtin(N_("Late for class (invented)"), ("labelled",)),
    "fruit": Builtin(N_("Fruit (invented)"), ("labelled",)),
    "lamp": Builtin(N_("A lamp with two switches (XOR)"), ("labelled",)),
    "blobs": Builtin(N_("Blobs (simulated)"), ("labelled", "plane"), "labelled:BLOBS"),
    "moons": Builtin(N_("Moons (simulated)"), ("labelled", "plane"), "labelled:MOONS"),
    "xor": Builtin(N_("XOR (simulated)"), ("labelled", "plane"), "labelled:XOR"),
    "coins": Builtin(N_("Coin flips (simulated)"), ("labelled", "plane"), "labelled:COINS"),
}


@cache
def builtin(name: str) -> Table | World:
    if BUILTINS[name].world:
        world: World = resolve_name("bvstudio.data." + BUILTINS[name].world)
        return world
    with resource("data", f"{name}.csv").open(encoding="utf-8", newline="") as file:
        columns = zip(*csv.reader(file), strict=True)
        return Table(name, tuple(_column(head, cells) for head, *cells in columns), builtin=True)


def _column(name: str, cells: list[str]) -> Column:
    try:
        return Column.of_numbers(name, [float(cell) if cell else None for cell in cells])
    except ValueError:
        return Column.of_text(name, [cell or None for cell in cells])
