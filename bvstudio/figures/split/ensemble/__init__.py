"""The figure of split.ensemble."""

from bvstudio.demos.core.description import Description
from bvstudio.demos.split.ensemble import DEMO
from bvstudio.demos.split.ensemble.picture import EnsemblePicture
from bvstudio.demos.split.ensemble.settings import EnsembleView
from bvstudio.figures.drawing import draws
from bvstudio.figures.kit.figure import Figure
from bvstudio.figures.split.common.diagram import draw_tree
from bvstudio.figures.split.common.maps import draw_small_maps, legend_above, mapped
from bvstudio.figures.split.ensemble.combined import draw_combined, draw_residuals, ring
from bvstudio.figures.split.ensemble.scores import draw_errors, draw_importance
from bvstudio.text import tr


@draws(DEMO)
def draw(figure: Figure, picture: EnsemblePicture, view: EnsembleView, words: Description) -> None:
    rows, trees = picture.result.rows, max(view.frame, 1)
    if view.page == "importance":
        figure.arrange("importance")
        draw_importance(figure, picture, trees)
        return
    if view.page == "errors":
        figure.arrange("errors")
        draw_errors(figure, picture, view)
        return
    if picture.result.adds_up:
        main = "errors" if picture.places is None else "combined"
        figure.arrange(main, "residuals", "step", main=0.54, upper=0.74)
        if picture.places is None:
            draw_errors(figure, picture, view)
        else:
            draw_combined(figure, picture, trees)
        draw_residuals(figure, picture, trees)
    elif picture.places is None:
        figure.arrange("tree", "errors", "step", main=0.55, upper=0.78)
        tree = picture.trees[trees - 1]
        draw_tree(figure, rows, tree, tree.criterion == "gini", view, title=tr("Tree {i}", i=trees))
        draw_errors(figure, picture, view)
    else:
        top = legend_above(figure, rows)
        figure.place(combined=(0, top, 0.52, 1 - top), step=(0.52, 0.79, 0.48, 0.21))
        plots = [draw_combined(figure, picture, trees, picks=True)]
        followed = picture.followed(view.row)
        titled = [(tr("Tree {i}", i=i + 1), picture.trees[i]) for i in mapped(trees)]
        for plot in plots + draw_small_maps(figure, rows, titled, (0.52, top, 0.48, 0.79 - top)):
            ring(plot, picture, followed, 22 if plot in plots else 12)
    figure.working("step", words.working["step"])
