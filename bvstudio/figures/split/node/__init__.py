"""The figure of split.node."""

from bvstudio.demos.core.description import Description
from bvstudio.demos.split.common.blackboard import last_step, worked
from bvstudio.demos.split.common.conditions import cut_key
from bvstudio.demos.split.common.scoreboard import listed
from bvstudio.demos.split.node import DEMO
from bvstudio.demos.split.node.picture import NodePicture, Thresholds, Values
from bvstudio.demos.split.node.settings import NodeView
from bvstudio.figures.drawing import draws
from bvstudio.figures.kit.figure import Figure
from bvstudio.figures.split.common.blackboard import blackboard
from bvstudio.figures.split.common.parts import hint, place_sums, table_share
from bvstudio.figures.split.node.flow import draw_flow
from bvstudio.figures.split.node.ranking import draw_rankings
from bvstudio.figures.split.node.thresholds import draw_thresholds
from bvstudio.text import tr


@draws(DEMO)
def draw(figure: Figure, picture: NodePicture, view: NodeView, words: Description) -> None:
    scoring, trial, candidates = picture.scoring, picture.shown(view.show_best), picture.candidates
    listing = len(words.tables.get("values", words.tables["scores"]).rows)
    upper = 1 - table_share(figure, listing)
    scored = view.show_scores or view.page != "split"
    if view.page == "rows":
        figure.arrange("rows")
        figure.table("rows", words.tables["rows"])
        return
    if view.page == "ranking":
        # A class that tries a split for itself gets the table, which fills as the working goes.
        scored = trial is not None and not view.show_best
        figure.place(ranking=(0, 0, 1, upper if scored else 1), scores=(0, upper, 1, 1 - upper))
        draw_rankings(figure, picture, trial, view.show_best)
    elif view.page == "working":
        figure.place(sums=(0, 0, 0.5, 1), gini=(0.5, 0, 0.5, upper))
        figure.place(scores=(0.5, upper, 0.5, 1 - upper))
        blackboard(figure, "sums", words.working["sums"], worked(scoring, trial, "gain_ratio"))
        blackboard(figure, "gini", words.working["gini"], worked(scoring, trial, "gini"))
    elif view.page == "cuts" and trial and trial.split and isinstance(candidates, Thresholds):
        figure.place(
            points=(0, 0, 0.53, 0.55), curve=(0, 0.55, 0.53, 0.45), sums=(0.53, 0, 0.47, 1)
        )
        draw_thresholds(figure, picture, view, trial, candidates)
        blackboard(figure, "sums", words.working["sums"])
        return
    elif trial is None:
        # With no split to work out, the class needs the rows to choose one.
        figure.place(flow=(0, 0, 0.42, 0.42), scores=(0, 0.42, 0.42, 0.58), rows=(0.42, 0, 0.58, 1))
        draw_flow(figure, picture, None, None)
        figure.table("rows", words.tables["rows"])
    else:
        place_sums(figure, "flow", scoring, (1 - upper) * scored)
        criterion = scoring.method.criterion
        stepping = view.page == "split" and 0 <= view.frame < last_step(trial, criterion)
        draw_flow(figure, picture, trial, view.frame if stepping else None)
        blackboard(figure, "sums", words.working["sums"], worked(scoring, trial, criterion))

    def pick_value(row: int, column: int) -> None:
        assert trial and isinstance(candidates, Values)
        figure.edit(tried=cut_key(scoring.rows, trial.feature, candidates.cuts[row]))

    def pick_feature(row: int, column: int) -> None:
        feature = listed(scoring, trial, view.show_best)[row].feature
        figure.edit(tried=picture.pick(feature, view.show_best))

    if "values" in words.tables:
        figure.table("scores", words.tables["values"], pick_value)
        hint(figure, "scores", tr("Click a value to set it against the rest."))
    elif scored:
        figure.table("scores", words.tables["scores"], pick_feature)
        hint(figure, "scores", tr("Click a feature to split on it."))
