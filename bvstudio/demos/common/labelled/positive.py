"""The order of the classes, and the one that counts as positive."""

from dataclasses import dataclass

from bvstudio.demos.common.labelled.rows import LabelledRows
from bvstudio.demos.common.labelled.settings import LabelledSettings
from bvstudio.demos.core.settings import typed
from bvstudio.notices import UserError
from bvstudio.text import N_, listing, shorten, tr


@dataclass(frozen=True, kw_only=True)
class PositiveSettings(LabelledSettings):
    positive: str = typed(
        "",
        N_("Positive class"),
        N_("The class whose probability is modelled. With none, the last in sorted order."),
        of_data=True,
    )


def sorted_classes(rows: LabelledRows) -> list[int]:
    """Numbers and dates are in their order already."""
    places = list(range(len(rows.classes)))
    text = rows.table.column(rows.label).kind == "text"
    return sorted(places, key=rows.classes.__getitem__) if text else places


def positive_class(rows: LabelledRows, name: str) -> int:
    """A class of a built-in table may also be named as the screen translates it."""
    if not (name := name.strip()):
        return sorted_classes(rows)[-1]
    shown = [rows.class_word(k) for k in range(len(rows.classes))]
    for names in (list(rows.classes), shown):
        if name in names:
            return names.index(name)
    message = tr("“{name}” is not one of {names}.", name=shorten(name), names=listing(shown))
    raise UserError(message, "positive")
