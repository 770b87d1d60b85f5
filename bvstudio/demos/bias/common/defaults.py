"""How many universes a scene starts with, so that it opens promptly."""

from bvstudio.data.table import Table
from bvstudio.data.world import Data, World
from bvstudio.demos.bias.common.settings import UniverseSettings, UniverseValues
from bvstudio.demos.common.sample import default_columns, forget_edits
from bvstudio.demos.core.scene_values import Changes
from bvstudio.demos.core.settings import declared

# On fewer, evolution's rare large x leave every curve but the line wild.
WORLD_POINTS = 100
# Up to this cost, a model of one input fits all the universes at once.
QUICK = 10
# Several inputs are fitted a universe at a time, and cost at least this a row, and in all.
FEATURE_COST, FEATURE_WORK = 25, 10_000
# What a slower one may spend, and the least that a universe costs it, in a polynomial's points.
SLOW_WORK, LEAST_WORK = 2_000_000, 2000


def _suited_universes(data: Data, settings: UniverseSettings) -> int:
    most = type(settings)().universes
    rows = data.rows if isinstance(data, Table) else settings.points
    cost = settings.cost(rows)
    if settings.features:
        cost = max(
            cost, FEATURE_COST, FEATURE_WORK // rows, rows // 20 if settings.chosen.most_rows else 0
        )
    if cost > QUICK:
        count = min(SLOW_WORK, settings.usual_work) / max(rows * cost, LEAST_WORK)
        return min(max(_one_digit(count), 20), most)
    if isinstance(data, Table) and rows > 1000:
        return max(_one_digit(settings.usual_work / rows), 20)
    return most


def _one_digit(count: float) -> int:
    return int(float(f"{count:.1g}"))


def _with(settings: UniverseSettings, values: Changes) -> UniverseSettings:
    kind = type(settings)
    return kind(**{name: values.get(name, getattr(settings, name)) for name in declared(kind)})


def experiment_defaults(usual: UniverseSettings, data: Data, given: Changes) -> dict[str, object]:
    suited = default_columns(data, given)
    of_world = data.defaults if isinstance(data, World) and data.draw else {}
    if of_world:
        suited["points"] = WORLD_POINTS
    if of_world.get("features"):
        suited["model"] = usual.model
    count = _suited_universes(data, _with(usual, {**of_world, **suited, **given}))
    return suited | ({"universes": count} if count != usual.universes else {})


def experiment_changes(
    usual: UniverseSettings, now: UniverseValues, changes: Changes
) -> dict[str, object]:
    """A slower or quicker model takes the number of universes along, unless that was chosen."""
    further = dict(forget_edits(now, changes))
    if now.changed(changes, "features"):
        further["ranges"] = ()
    before = _with(usual, vars(now))
    if changes.get("features") and not _with(before, changes).suits(now.model):
        further["model"] = usual.model
    after = _with(before, {**further, **changes})
    counts = [_suited_universes(now.data, settings) for settings in (before, after)]
    if now.universes == counts[0] != counts[1]:
        further["universes"] = counts[1]
    return further
