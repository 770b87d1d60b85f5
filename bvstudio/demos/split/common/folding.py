"""Which parts of a tree's diagram show."""

from dataclasses import dataclass

from bvstudio.demos.core.demo import View
from bvstudio.demos.core.settings import gesture
from bvstudio.text import N_


@dataclass(frozen=True, kw_only=True)
class FoldingView(View):
    opened: int = gesture(-1, N_("The node that was last unfolded; -1 for none."), of_data=True)
    folded: tuple[int, ...] = gesture((), N_("The nodes folded by hand."), of_data=True)
