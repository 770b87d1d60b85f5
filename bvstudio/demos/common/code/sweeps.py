"""The lines for the errors along a sweep."""

from bvstudio.demos.common.families import FAMILY
from bvstudio.demos.core.script import Script
from bvstudio.engine.selection.sweep import Sweep
from bvstudio.text import tr


def sweep_values(sweep: Sweep) -> list[float]:
    return [value if sweep.setting == "penalty" else round(value) for value in sweep.values]


def write_sweep(script: Script, sweep: Sweep) -> None:
    """Define `values`, and `draw_axis(axes)` for a plot against them."""
    template = """
    values = $values

    def draw_axis(axes):
        axes.set_xscale("symlog", linthresh=$least)  #if wide
        axes.set_xlim(left=0)  #if from_zero
        axes.set_xlabel($label)
        axes.legend()
    """
    positive = [value for value in sweep.values if value > 0] or [1.0]
    wide = positive[-1] > 40 * positive[0]
    label = {"penalty": "λ", "points": "N"}.get(sweep.setting)
    script.add(
        tr("The values that are compared."),
        template,
        values=sweep_values(sweep),
        wide=wide,
        from_zero=wide and not sweep.values[0],
        least=positive[0],
        label=label or tr(FAMILY[sweep.models[0].key].axis),
    )
