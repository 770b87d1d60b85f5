"""How long the window takes to follow the hand: frames and sliders."""

from functools import partial
from itertools import cycle, islice, pairwise

import numpy as np
from PySide6.QtCore import QPointF

from bvstudio.demos import DEMOS
from bvstudio.demos.core.timeline import END
from bvstudio.figures.kit.fonts import text_width
from bvstudio.figures.kit.frame import frame
from bvstudio.scenes.scene import declarations
from tests.benchmarks.rig import MOVES, measure, opened, settle
from tests.benchmarks.timing import at_most, table

# A slider's notches, counted from its default.
NOTCHES = (1, 2, 3, 2, 1, 0, -1, -2, -3, -2, -1, 0)
# Buttons that put more into a frame than any page has at first.
BUSIEST = {"descent.surface": "Race all five"}
# What is changed in a demo that has no slider.
STAND_INS = {
    "split.node": ("criterion", ["gini", "gain_ratio", "gain"]),
    "split.information": ("counts", [(12, count) for count in range(5, 29)]),
}


def slowest(demo, laps, target):
    name, (ours, theirs) = max(laps.items(), key=lambda item: item[1][0].median / item[1][1].median)
    return [f"`{demo}`", name, ours, theirs, *at_most(ours.median / theirs.median, target)]


def playing(window):
    """The timeline's steps, over and over. A long one is sampled as playing samples it."""
    player, timeline = window.player, window.store.timeline
    while True:
        # A second showing would find its text laid out already.
        frame.cache_clear()
        text_width.cache_clear()
        player.go(timeline.first)
        settle(window)
        if timeline.last - timeline.first > MOVES:
            numbers = {timeline.at_share(share) for share in np.linspace(0, 1, MOVES + 1)}
            yield from (partial(player.go, n) for n in sorted(numbers - {timeline.first}))
        while window.store.scene.view.frame != END or window.store.scene.view.phase != END:
            yield partial(player.step, True)


def switching(window):
    """With no timeline, the nearest thing to a frame is to switch a layer."""
    scene = window.store.scene
    layers = [s for s in declarations(scene.demo_id).values() if s.control == "layer"]
    edits = [
        {s.name: scene.values[s.name] == back}
        for s in layers
        if scene.applies(s)
        for back in (False, True)
    ]
    return (partial(window.store.edit, edit) for edit in cycle(edits))


def stroke(plan, window, baseline):
    """A long stroke that goes on over the plots, a twentieth of the figure's width at a time."""
    ink, turns = window.presenter.ink, np.linspace(0, 40, 400)
    places = [QPointF(0.5 + 0.4 * np.sin(t), 0.55 + 0.3 * np.sin(1.3 * t)) for t in turns]
    ink.begin("pen", places[0])
    for place in places[1:-MOVES]:
        ink.extend(place)
    settle(window)
    moves = (partial(ink.extend, place) for place in places[-MOVES:])
    return measure(plan, window, baseline, moves, check=False)


def frames(plan):
    rows = []
    for demo in plan.picks(DEMOS):
        with opened(demo) as (window, baseline):
            laps, pages = {}, list(window.store.scene.pages) or [""]
            for page in pages:
                window.store.edit({"page": page})
                if (timeline := window.store.timeline) and timeline.last > timeline.first:
                    laps[page or "—"] = measure(plan, window, baseline, playing(window))
            for action in window.store.scene.demo.actions:
                if action.label == BUSIEST.get(demo):
                    window.store.act(action)
                    settle(window)
                    laps[action.label] = measure(plan, window, baseline, playing(window))
            if not laps:
                window.store.edit({"page": pages[0]})
                settle(window)
                laps["no timeline: a layer"] = measure(plan, window, baseline, switching(window))
            rows.append(slowest(demo, laps, 3))
    with opened("fit.curve") as (window, baseline):
        rows.append(slowest("fit.curve", {"the pen's stroke": stroke(plan, window, baseline)}, 3))
    header = ["demo", "slowest page", "frame, ms", "baseline, ms", "ratio", "target", ""]
    return table("One timeline frame", header, rows)


def sliding(slider):
    start = slider.value()
    places = [0, *NOTCHES * 2]
    places = [min(max(start + notch, 0), slider.maximum()) for notch in places]
    return (partial(slider.setValue, b) for a, b in pairwise(places) if a != b)


def shown_sliders(window):
    fields = window.workspace.controls.fields.items()
    return {name: f for name, f in fields if getattr(f, "slider", None) and f.isVisible()}


def slide_each(plan, window, baseline, prefix="", moves=MOVES):
    values, laps = window.store.scene.values, {}
    for name, field in shown_sliders(window).items():
        laps[f"{prefix}`{name}`"] = measure(
            plan, window, baseline, islice(sliding(field.slider), moves)
        )
        window.store.edit({name: values[name]})
        settle(window)
    return laps


SLIDER_COLUMNS = ["demo", "slowest slider", "to pixels, ms", "baseline, ms", "ratio", "target", ""]


def sliders(plan):
    rows = []
    for demo in plan.picks(DEMOS):
        with opened(demo) as (window, baseline):
            laps = slide_each(plan, window, baseline)
            if not laps:
                name, values = STAND_INS[demo]
                moves = (partial(window.store.edit, {name: value}) for value in cycle(values))
                laps[f"no slider: `{name}`"] = measure(plan, window, baseline, moves)
            rows.append(slowest(demo, laps, 6))
    return table("From a slider to painted pixels", SLIDER_COLUMNS, rows)


def variations(window):
    """Each other model that the demo offers, and four notches of its first slider compared."""
    scene, field = window.store.scene, window.workspace.controls.fields.get("model")
    for key, _ in field.combo.entries if field else ():
        if key != scene.settings.model:
            yield f"{key}: ", {"model": key}
    if scene.values.get("penalty_kind") == "ridge":
        yield "lasso: ", {"penalty_kind": "lasso", "penalty": scene.values.get("penalty") or 0.1}
    for name, field in islice(shown_sliders(window).items(), 1):
        start = min(field.slider.value(), len(field.notches) - 4)
        yield f"four of `{name}`: ", {"compared": (name, *map(str, field.notches[start:][:4]))}


def models(plan):
    rows = []
    for demo in plan.picks(DEMOS):
        with opened(demo) as (window, baseline):
            work, laps = window.store.work, {}
            for prefix, changes in list(variations(window)):
                known = {name: changes[name] for name in changes.keys() & work.scene.values.keys()}
                assert window.store.edit(known)
                settle(window)
                laps |= slide_each(plan, window, baseline, prefix, 7)
                window.store.move(work)
                settle(window)
            if laps:
                rows.append(slowest(demo, laps, 20))
    return table("The same with any other model, or four pictures compared", SLIDER_COLUMNS, rows)
