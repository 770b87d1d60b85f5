"""The figure of the Folds demo."""

from bvstudio.demos.core.description import Description
from bvstudio.demos.validation.folds import DEMO
from bvstudio.demos.validation.folds.picture import FoldsPicture, FoldsStage
from bvstudio.demos.validation.folds.settings import FoldsView
from bvstudio.figures.common.layout import under_strip
from bvstudio.figures.drawing import draws
from bvstudio.figures.kit.figure import Figure
from bvstudio.figures.validation.folds.data import draw_data
from bvstudio.figures.validation.folds.errors import (
    draw_error_curve,
    draw_holdouts,
    draw_running_mean,
)
from bvstudio.figures.validation.folds.scheme import draw_scheme
from bvstudio.figures.validation.folds.strip import draw_strip

# So many errors can be taken in at a glance.
_FEW = 20


@draws(DEMO)
def draw(figure: Figure, picture: FoldsPicture, view: FoldsView, words: Description) -> None:
    if view.page == "errors":
        figure.arrange("curve")
        draw_error_curve(figure, picture, view)
    elif view.page == "scheme":
        draw_scheme(figure, picture, view)
    elif view.page == "working":
        figure.arrange("means", *words.working, main=0.38, upper=0.46)
        table = words.tables["means"]
        figure.table("means", table, lambda row, _: figure.edit(**picture.showing(row)))
        for name, working in words.working.items():
            figure.working(name, working, 24)
    else:
        _draw_fold(figure, picture, view, words)


def _draw_fold(figure: Figure, picture: FoldsPicture, view: FoldsView, words: Description) -> None:
    under_strip(figure, "data", "errors", 0.45 if words.tables else 0.5)
    draw_strip(figure, picture, view)
    draw_data(figure, picture, view)

    def clicked(row: int, column: int) -> None:
        later = min(view.frame, picture.folds + FoldsStage.MEANS)
        figure.edit(frame=column if 1 <= column <= picture.folds else later, **picture.showing(row))

    # Once the winner is refitted, a large table has done its work.
    spent = picture.stage(view) >= FoldsStage.REFIT and picture.folds * len(picture.sweep) > _FEW
    if view.page == "holdout":
        draw_holdouts(figure, picture, view)
    elif words.tables and not spent:
        figure.table("errors", words.tables["errors"], clicked)
    else:
        draw_running_mean(figure, picture, view)
