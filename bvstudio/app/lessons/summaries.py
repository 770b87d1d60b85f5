"""What a stop changes, in a few words."""

import re

from bvstudio.demos.core.demo import View
from bvstudio.demos.core.scene_values import Changes
from bvstudio.demos.core.timeline import END
from bvstudio.scenes.lesson import Step, spoken
from bvstudio.scenes.markup import plain
from bvstudio.scenes.scene import Scene, declarations
from bvstudio.text import N_, listing, shorten, tr


def unmarked_words(card: str) -> str:
    return plain(re.sub(r"(?m)^- ", "", card))


def stop_summary(step: Step, stop: int) -> str:
    changes = step.stops[stop - 1].changes
    if step.question and stop == step.question.stop + 1 and not changes:
        return tr("The answer")
    if step.scene is None:
        return unmarked_words(spoken(step.stops[stop - 1].caption)) or tr("More lines")
    return changes_summary(step.scene, changes)


def changes_summary(scene: Scene, changes: Changes) -> str:
    known, parts = declarations(scene.demo_id), []
    for name, value in changes.items():
        setting = known[name]
        if setting.control == "layer":
            template = N_("Reveal: {name}") if value else N_("Hide: {name}")
            parts.append(tr(template, name=tr(setting.label)))
        elif name == "page":
            parts.append(tr("Page: {name}", name=tr(scene.page(View(page=value)).title)))
        elif name == "frame":
            parts.append(tr("To the end") if value == END else tr("Frame {frame}", frame=value))
        elif name == "compared":
            title = tr(known[value[0]].label) if value and value[0] in known else ""
            parts.append(tr("Compare: {name}", name=title) if value else tr("Stop comparing"))
        elif name in ("ranges", "axis_labels", "compared_panel"):
            parts += [] if tr("Other axes") in parts else [tr("Other axes")]
        elif name == "phase":
            parts += [] if "frame" in changes else [tr("Next phase")]
        else:
            shown = shorten(tr(setting.choices.get(value, "")) or str(value), 20)
            parts.append(f"{tr(setting.label) or name} = {shown}")
    return listing(parts, 3) or tr("The same picture")
