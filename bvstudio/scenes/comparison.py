"""Comparing values of one setting. A view's `compared` holds its name, and then the values."""

from collections.abc import Sequence

from bvstudio.data.table import Table
from bvstudio.demos.core.settings import Setting
from bvstudio.notices import UserError
from bvstudio.scenes.scene import Scene, declarations, read_values
from bvstudio.text import exact, listing, shorten, tr

FEWEST_SIDES, MOST_SIDES = 2, 6


def split_values(text: str) -> list[str]:
    """Values between commas, or between semicolons where the values hold commas themselves."""
    text = text.replace("；", ";")
    parts = text.split(";") if ";" in text else text.replace("，", ",").split(",")
    return [part.strip() for part in parts if part.strip()]


def comparable(scene: Scene) -> dict[str, Setting]:
    """The settings that have a control, and an effect in this scene."""
    known = declarations(scene.demo_id)
    return {name: s for name, s in known.items() if s.control != "none" and scene.applies(s)}


def check_effect(scene: Scene) -> None:
    """Refuse a new comparison whose sides would all be alike."""
    name, known = scene.view.compared[0], comparable(scene)
    if name not in known:
        message = tr(
            "“{name}” is not a setting with an effect here. Compare one of: {names}.",
            name=shorten(name),
            names=listing(known, 50),
        )
        raise UserError(message)


def compared_scenes(scene: Scene) -> list[Scene]:
    """A scene for each value, as its control would make it."""
    name, *texts = scene.view.compared
    if not FEWEST_SIDES <= len(texts) <= MOST_SIDES:
        raise UserError(tr("Compare takes two to six values, not {count}.", count=len(texts)))
    values = [read_values(scene.demo_id, {name: text}, scene.data)[name] for text in texts]
    if declarations(scene.demo_id)[name].control == "none":
        check_effect(scene)
    if len(set(values)) < len(values):
        raise UserError(tr("The values to compare must all differ."))
    alone = scene.with_values({"compared": ()})
    return [alone.edited({name: value}) for value in values]


def value_text(scene: Scene, name: str, value: object) -> str:
    """A setting's value in the words of its control."""
    setting = declarations(scene.demo_id)[name]
    if setting.control == "choice":
        return tr(setting.choices[value])
    if isinstance(value, bool):
        return tr("on") if value else tr("off")
    if isinstance(value, int | float):
        return exact(value, 9)
    if isinstance(value, Sequence) and not isinstance(value, str):
        return listing(value_text(scene, name, item) for item in value) or tr("none")
    word = scene.data.word(str(value)) if isinstance(scene.data, Table) else str(value)
    return shorten(word, 60) or tr("none")


def side_title(scene: Scene, name: str) -> str:
    setting = declarations(scene.demo_id)[name]
    label, value = tr(setting.label), value_text(scene, name, scene.values[name])
    if setting.control == "number":
        return f"{label} = {value}"
    return tr("{setting}: {value}", setting=label, value=value)
