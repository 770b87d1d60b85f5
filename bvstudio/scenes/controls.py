"""The order of a demo's controls, and the values that a slider stops at."""

import math

from bvstudio.demos import load_demo
from bvstudio.demos.core.settings import Setting
from bvstudio.scenes.scene import declarations

_COARSE = (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8)
_FINE = (1, 1.1, 1.2, 1.3, 1.4, 1.6, 1.8, 2, 2.2, 2.5, 2.8, 3, 3.5, 4, 4.5, 5, 5.5, 6, 7, 8, 9)


def controls_of(demo_id: str) -> list[Setting]:
    """The settings that have a control, in the order in which they show."""
    order = load_demo(demo_id).order
    settings = [s for s in declarations(demo_id).values() if s.control != "none"]
    return sorted(settings, key=lambda s: order.index(s.name) if s.name in order else len(order))


def notches(setting: Setting) -> list[float]:
    """The round values that a setting's slider stops at."""
    assert setting.slider
    low, high = setting.slider
    whole = setting.type is int
    if setting.log:
        start = low or (1 if whole else high / 1e6)
        powers = range(math.floor(math.log10(start)), math.ceil(math.log10(high)) + 1)
        leads = _FINE if len(powers) <= 7 else _COARSE
        values = [float(f"{lead}e{power}") for power in powers for lead in leads]
    else:
        power = math.floor(math.log10((high - low) / 100))
        step = next(m * 10.0**power for m in (1, 2, 5) if (high - low) / (m * 10.0**power) <= 200)
        step = max(step, 1) if whole else step
        values = [
            float(f"{k * step:.12g}") for k in range(math.ceil(low / step), int(high / step) + 1)
        ]
    values = [low, high, *(value for value in values if low < value < high)]
    values += [0] if setting.log and setting.minimum == 0 else []
    return sorted({round(value) for value in values} if whole else set(values))
