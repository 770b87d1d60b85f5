"""What the common tests run over. A new demo is picked up from the registry."""

import pytest

from bvstudio.data.builtin import BUILTINS
from bvstudio.demos import DEMOS, load_demo
from bvstudio.demos.core.timeline import END

every_demo = pytest.mark.parametrize("demo", DEMOS)


def pages(scene):
    return [scene.edited({"page": page}) for page in scene.pages] or [scene]


def builtins_for(demo):
    names = [name for name, data in BUILTINS.items() if set(data.uses) & set(load_demo(demo).uses)]
    # Three rows cannot fill a leaderboard's four sets, and that refusal has its own test.
    return [name for name in names if (demo, name) != ("validation.leaderboard", "three_points")]


def positions(outcome, view):
    """The start, an early frame in each phase, and the end."""
    timeline = outcome.timeline(view)
    if timeline is None:
        return [{}]
    early = [
        {"frame": timeline.first + 1, "phase": phase} for phase in (*range(timeline.phases), END)
    ]
    return [{"frame": timeline.first}, *early, {"frame": END}]


def other_values(setting, value):
    """Values that a control could be moved to, nearest first."""
    if setting.type is bool:
        return [not value]
    if setting.choices:
        return [key for key in setting.choices if key != value]
    if setting.control != "number":
        return []
    low, high = setting.slider or (value - 10, value + 10)
    tries = [value + 1, value - 1, value * 2, value / 2, (low + high) / 2, low, high]
    return [setting.type(v) for v in tries if setting.within(v) and setting.type(v) != value]
