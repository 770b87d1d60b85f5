"""Comparisons and typed axes, as drawn and exported."""

from xml.etree import ElementTree

import numpy as np
import pytest

from bvstudio.cli import main
from bvstudio.figures.offscreen import hidden_canvas
from bvstudio.scenes.comparison import comparable
from bvstudio.scenes.outcome import run
from bvstudio.scenes.scene import new_scene
from bvstudio.text import speaking
from tests.common.cases import every_demo
from tests.look import faults, marks, texts


def test_each_side_is_its_own_least_squares_fit(show):
    canvas = show("fit.curve", compared="degree,0,1,2,3")
    for degree in range(4):
        side = marks(canvas, f"data#{degree + 1}")
        fit = np.polynomial.Polynomial.fit(side["train"].x, side["train"].y, degree)
        assert side["fit"].y == pytest.approx(fit(side["fit"].x))
    assert texts(canvas).count("training") == 1 and faults(canvas) == []


def test_shared_axes_hold_what_each_side_would_show_alone(show):
    alone = [show("descent.slope", function=f).figure.plots()["curve"].y for f in ("w^2", "9*w^2")]
    assert alone[0] != alone[1]
    plots = show("descent.slope", compared=("function", "w^2", "9*w^2")).figure.plots()
    widest = min(y.low for y in alone), max(y.high for y in alone)
    assert [(plots[f"curve#{n}"].y.low, plots[f"curve#{n}"].y.high) for n in (1, 2)] == [widest] * 2


def test_the_timeline_is_the_longest_and_a_shorter_run_waits_at_its_end():
    scene = new_scene("descent.slope", None, {"compared": "steps,3,8", "frame": 6})
    outcome = run(scene)
    assert outcome.timeline(scene.view).last == 8
    places = [side.view.frame for side in outcome.shown_sides(scene.view)]
    assert places == [3, 6]


def test_a_lone_legend_is_not_the_main_plot(show):
    canvas = show("bias.tradeoff", page="bundles", universes=20, compared="noise,0.1,0.5")
    assert sum(plot.zoomable for plot in canvas.figure.plots().values()) == 2


def test_a_comparison_rests_under_a_model_without_its_setting(show):
    assert "data" in show("fit.curve", compared="degree,0,1", model="neighbours").figure.plots()


@every_demo
def test_every_page_can_be_compared(demo, qapp):
    scene = new_scene(demo)
    # A layer needs no second result.
    layers = [name for name, s in comparable(scene).items() if s.control == "layer"]
    scene = scene.edited({"compared": (layers[0], "on", "off") if layers else "seed,1,2"})
    outcome = run(scene)
    with hidden_canvas((1280, 720)) as canvas:
        for page in scene.pages:
            view = scene.edited({"page": page}).view
            canvas.show_outcome(outcome, view)
            shown = [name for (name, _), panel in canvas.figure.panels.items() if panel.showing]
            sides = sorted(name[-1] for name in shown if "#" in name[1:])
            assert sides == ["1", "2"] * outcome.comparing(view)


def test_a_typed_label_follows_its_axis_across_languages_but_not_to_another_quantity(show):
    labels = [("loss L", "cost"), ("no such axis", "stale")]
    with speaking("zh_CN"):
        shown = texts(show("descent.slope", axis_labels=labels))
    assert "cost" in shown and "stale" not in shown


def test_the_command_draws_a_comparison_with_typed_axes_as_text(qapp, tmp_path):
    out = tmp_path / "a.svg"
    typed = ["--set", 'axis_labels=[["w", "<a>&$x$"]]', "--set", 'ranges=[["curve",70,90,0,9]]']
    assert not main(
        ["export", "descent.slope", "--compare", "rate=0.1,0.4", *typed, "-o", str(out)]
    )
    shown = ["".join(t.itertext()).strip() for t in ElementTree.parse(out).findall(".//{*}text")]
    assert [shown.count(text) for text in ("<a>&$x$", "80", "Learning rate")] == [2, 2, 2]


@pytest.mark.parametrize(
    ("compare", "ending", "cause"),
    [
        ("degree", "png", "KEY=A,B"),
        ("degree=1", "png", "two to six values, not 1"),
        ("degree=0,1,2,3,4,5,6", "png", "two to six values, not 7"),
        ("degree=1,1.0", "png", "must all differ"),
        ("degree=1,x", "png", "whole number"),
        ("degre=1,2", "png", "Compare one of"),
        ("frame=1,2", "png", "Compare one of"),
        ("degree=1,2", "csv", "does not apply"),
    ],
)
def test_a_bad_comparison_is_refused(qapp, tmp_path, capsys, compare, ending, cause):
    assert main(["export", "fit.curve", "--compare", compare, "-o", str(tmp_path / f"a.{ending}")])
    assert cause in capsys.readouterr().err and not list(tmp_path.iterdir())
