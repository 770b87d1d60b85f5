"""Running an exported script, and comparing its `result` with `compute`'s."""

import ast
import warnings

import matplotlib
import numpy as np
import pytest

from bvstudio.api import open_data
from bvstudio.engine.basics import no_tick
from bvstudio.export.code import python_text, script_of
from bvstudio.export.subject import Subject
from bvstudio.scenes.outcome import Outcome, plain, report
from bvstudio.scenes.scene import new_scene

matplotlib.use("Agg")
ALLOWED = {"itertools", "warnings", "zlib", "pathlib", "types"}
ALLOWED |= {"numpy", "scipy", "sklearn", "matplotlib"}


def executed(text, file="script.py", draw=False):
    """The script's variables. `drawn` holds the texts of its figure, if it is to be drawn."""
    import matplotlib.pyplot as plt

    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.Import | ast.ImportFrom):
            assert getattr(node, "module", node.names[0].name).split(".")[0] in ALLOWED
    variables = {"__file__": str(file)}
    with warnings.catch_warnings(), matplotlib.rc_context():
        warnings.simplefilter("ignore")
        try:
            exec(compile(text, str(file), "exec"), variables)
            assert any(axes.has_data() or axes.texts for axes in plt.gcf().axes)
            if draw:
                plt.gcf().canvas.draw()
                variables["drawn"] = [t.get_text() for t in plt.gcf().findobj(plt.Text)]
        finally:
            plt.close("all")
    return variables


def assert_agrees(found, expected, rel=1e-6, key="result"):
    """Every key of the script's is one of `compute`'s, with the same value."""
    if isinstance(found, dict):
        for name in found:
            assert_agrees(found[name], expected[name], rel, f"{key}.{name}")
    elif isinstance(found, list) and any(isinstance(item, dict | str) for item in found):
        for own, other in zip(found, expected, strict=True):
            assert_agrees(own, other, rel, key)
    elif isinstance(found, str):
        assert found == expected, key
    else:
        own, other = np.array(found, dtype=float), np.array(expected, dtype=float)
        assert own.shape == other.shape, key
        assert own == pytest.approx(other, rel=rel, abs=1e-9, nan_ok=True), key


def both_results(demo, data, settings, draw=False):
    scene = new_scene(demo, open_data(data), settings)
    # A script needs no picture, and some take long to prepare.
    outcome = Outcome(scene, scene.demo.compute(scene.data, scene.settings, no_tick), None)
    text = python_text(script_of(Subject(outcome, scene.view)))
    variables = executed(text, draw=draw)
    return plain(variables["result"]), report(outcome.scene, outcome.result)["result"], variables
