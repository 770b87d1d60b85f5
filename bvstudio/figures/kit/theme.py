"""Colours, dashes and marker shapes by role. A role means the same in every tab."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPen

from bvstudio.text import N_

Dash = Literal["solid", "dash", "dot", "dash_dot", "long_dash"]
_PATTERNS = {
    "dash": [3.6, 1.6],
    "dot": [0.9, 1.3],
    "dash_dot": [4.8, 1.3, 1.0, 1.3],
    "long_dash": [9.0, 2.0],
}

# role: light, dark, print
_COLOURS = {
    "ground": ("#FFFFFF", "#15191E", "#FFFFFF"),
    "shade": ("#EDF2F7", "#27303A", "#ECECEC"),  # behind a current row or a region
    "grid": ("#E3E7EB", "#2D353E", "#E2E2E2"),
    "faint": ("#B4BCC4", "#55606B", "#B0B0B0"),  # faded terms and guides; not for reading
    "muted": ("#5B6670", "#A3AEB9", "#555555"),  # axes and secondary text
    "ink": ("#1A1A1A", "#EEF1F4", "#000000"),
    "truth": ("#1A1A1A", "#EEF1F4", "#000000"),
    "fit": ("#0072B2", "#56B4E9", "#4A4A4A"),
    "mean_fit": ("#D55E00", "#FF9248", "#000000"),
    "train": ("#3B4A5A", "#B9C6D4", "#222222"),
    "validation": ("#1B8540", "#5FD068", "#5E5E5E"),
    "test": ("#AA3377", "#EE70C8", "#747474"),
    "bias": ("#D55E00", "#FF9248", "#1C1C1C"),
    "variance": ("#0072B2", "#56B4E9", "#5E5E5E"),
    "noise": ("#8A8A8A", "#8A939C", "#878787"),
    "ghost": ("#707070", "#98A1AA", "#707070"),  # a second curve, to compare the fit with
    "chosen": ("#B26B00", "#F2C14E", "#000000"),  # the one picked out: a selection or a winner
    "hand": ("#7A1FE0", "#A868FD", "#000000"),  # a line or a probe that is moved by hand
    "slope": ("#44620C", "#C4F9A0", "#000000"),  # a derivative, and the step that it gives
    "warning": ("#B3261E", "#FF8A80", "#000000"),
}
# No red, which is for trouble, and no ochre. The first four differ most for the colour-blind.
_CLASSES = (
    ("#2434D6", "#00948C", "#750768", "#AB5CEA", "#015C92", "#75400A", "#788F41", "#D050CA"),
    ("#A5AAFE", "#4EF1D3", "#CC5590", "#AE5CFA", "#9EE0FC", "#D9B48F", "#B5E647", "#CA5DC8"),
    ("#000000", "#767676", "#4A4A4A", "#707070", "#262626", "#808080", "#3A3A3A", "#606060"),
)
# Seven against eight colours make 56 marks. None is validation's diamond or the test triangle.
_CLASS_SYMBOLS = ("o", "s", "t", "+", "p", "x", "t2")
_CLASS_DASHES: tuple[Dash, ...] = ("solid", "dash", "dash_dot", "dot", "long_dash")
_SYMBOLS = {"validation": "d", "test": "t1"}
_DASHES: dict[str, Dash] = {"truth": "dash", "ghost": "dash"}
# In grey, dashes have to say what colour cannot.
_PRINT_DASHES: dict[str, Dash] = {"validation": "dash_dot", "test": "dash", "variance": "dash_dot"}


def class_role(index: int) -> str:
    """The role of a class, group or racer: a colour and marker shape of its own."""
    return f"class{index}"


def _class_index(role: str) -> int | None:
    return int(role[5:]) if role.startswith("class") else None


@lru_cache(maxsize=1024)
def _colour(column: int, role: str, alpha: float) -> str:
    index, classes = _class_index(role), _CLASSES[column]
    rgb = _COLOURS[role][column] if index is None else classes[index % len(classes)]
    return f"#{round(255 * alpha):02X}{rgb[1:]}"


@dataclass(frozen=True, eq=False)
class Theme:
    title: str
    column: int
    grey: bool = False

    def colour(self, role: str, alpha: float = 1.0) -> str:
        """#AARRGGBB."""
        return _colour(self.column, role, alpha)

    def symbol(self, role: str) -> str:
        index = _class_index(role)
        return _SYMBOLS.get(role, "o") if index is None else _CLASS_SYMBOLS[index % 7]

    def dash(self, role: str) -> Dash:
        index = _class_index(role)
        if self.grey and index is not None:
            return _CLASS_DASHES[index % len(_CLASS_DASHES)]
        return (_DASHES | _PRINT_DASHES if self.grey else _DASHES).get(role, "solid")


THEMES: Mapping[str, Theme] = {
    "light": Theme(N_("Light"), 0),
    "dark": Theme(N_("Dark"), 1),
    "print": Theme(N_("Print (greyscale)"), 2, grey=True),
}


@lru_cache(maxsize=512)
def pen(colour: str, width: float, dash: Dash = "solid") -> QPen:
    """A pen that scales with the figure. No colour, no line."""
    if not colour or not width:
        return QPen(Qt.PenStyle.NoPen)
    made = QPen(QColor(colour), width)
    # Dashes with round ends take four times as long to draw.
    made.setCapStyle(Qt.PenCapStyle.RoundCap if dash == "solid" else Qt.PenCapStyle.FlatCap)
    made.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    if dash != "solid":
        # Qt measures dashes in pen widths, which would leave thin lines with tiny ones.
        made.setDashPattern([length * max(1.0, 2.5 / width) for length in _PATTERNS[dash]])
    return made
