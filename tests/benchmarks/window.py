"""How long the window takes to follow the hand: frames and sliders."""

from functools import partial
from itertools import cycle, pairwise

import numpy as np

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
    header = ["demo", "slowest page", "frame, ms", "baseline, ms", "ratio", "target", ""]
    return table("One timeline frame", header, rows)


def sliding(slider):
    start = slider.value()
    places = [0, *NOTCHES * 2]
    places = [min(max(start + notch, 0), slider.maximum()) for notch in places]
    return (partial(slider.setValue, b) for a, b in pairwise(places) if a != b)


def sliders(plan):
    rows = []
    for demo in plan.picks(DEMOS):
        with opened(demo) as (window, baseline):
            scene, laps = window.store.scene, {}
            for name, field in window.workspace.controls.fields.items():
                if getattr(field, "slider", None) and field.isVisible():
                    laps[f"`{name}`"] = measure(plan, window, baseline, sliding(field.slider))
                    window.store.edit({name: scene.values[name]})
                    settle(window)
            if not laps:
                name, values = STAND_INS[demo]
                moves = (partial(window.store.edit, {name: value}) for value in cycle(values))
                laps[f"no slider: `{name}`"] = measure(plan, window, baseline, moves)
            rows.append(slowest(demo, laps, 6))
    header = ["demo", "slowest slider", "to pixels, ms", "baseline, ms", "ratio", "target", ""]
    return table("From a slider to painted pixels", header, rows)
