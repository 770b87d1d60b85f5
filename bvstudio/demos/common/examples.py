"""The buttons that open a ready-made experiment."""

from bvstudio.demos.core.demo import Action
from bvstudio.text import N_


def example(label: str, help: str, *, data: str = "formula", **changes: object) -> Action:
    return Action(label, help, changes, data=data, heading=N_("Examples"))
