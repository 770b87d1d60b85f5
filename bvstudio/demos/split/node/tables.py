"""A node's rows, and a category's values, as tables."""

from bvstudio.demos.core.description import HELD_BACK, Cell, Grid
from bvstudio.demos.split.common.amounts import row_count, row_weight
from bvstudio.demos.split.common.blackboard import class_role
from bvstudio.demos.split.common.lazy import Lazy
from bvstudio.demos.split.common.node_scores import NodeScores, SplitScores
from bvstudio.demos.split.common.scoreboard import SCORES, SQUARES, score_text
from bvstudio.demos.split.node.picture import Values
from bvstudio.text import exact, tr


def row_table(scoring: NodeScores, trial: SplitScores | None, most: int, number: int) -> Grid:
    """The node's rows, with at most `most` features, among them the one that is split on."""
    rows, features = scoring.rows, list(range(min(len(scoring.trials), most)))
    if trial and trial.feature not in features:
        features[-1] = trial.feature
    more = ["⋯"] * (len(features) < len(scoring.trials))
    shared = scoring.weight < len(scoring.members)
    # A few columns on a page of their own have room for long words.
    roomy = len(features) <= most - 3
    length, name_length = (40, 40) if roomy else (16, 24)

    def value(feature: int, x: float) -> str:
        number = rows.features[feature].kind == "number" and abs(x) < 1e8
        return exact(x, 8).replace(",", "") if number else rows.value_word(feature, x, length)

    def row(i: int) -> list[str | Cell]:
        index = rows.trains[scoring.members[i]]
        values = (value(f, rows.everyone.x[f, index]) for f in features)
        label = rows.everyone.y[index]
        role = class_role(int(label)) if rows.classes else "ink"
        name = Cell(rows.label_word(label, length), role, bold=True)
        weight = [row_weight(scoring.node.weights[i])] if shared else []
        return [Cell(str(rows.numbers[index]), "muted"), *weight, *values, *more, name]

    names = (rows.feature_word(feature, name_length) for feature in features)
    label = rows.table.word(rows.label, 60 if roomy else name_length)
    header = ["#", *[tr("Row weight")] * shared, *names, *more, label]
    current = None
    if number > 1 and len(scoring.members):
        later = rows.numbers[rows.trains[scoring.members]].searchsorted(number)
        current = min(int(later), len(scoring.members) - 1)
    return Grid("", header, Lazy(len(scoring.members), row), current, names=len(header))


def value_table(scoring: NodeScores, trial: SplitScores, values: Values, reveal: bool) -> Grid:
    """Each value against the rest, as CART tries them."""
    assert trial.split
    best, current = scoring.trials[trial.feature].split, None
    criterion = scoring.method.criterion
    # The working beside the table calls the feature A, which leaves the room to its values.
    feature = scoring.rows.feature_word(trial.feature)
    feature = feature if len(feature) <= 14 else "A"
    picked_by = scoring.method.cuts_by
    names = {"squares": SQUARES} if criterion == "squares" else SCORES
    if trial.split.kind == "value" and trial.split.cut in values.cuts:
        current = int(values.cuts.searchsorted(trial.split.cut))

    def row(i: int) -> list[Cell]:
        name = f"{feature} = {scoring.rows.value_word(trial.feature, values.cuts[i])}"
        known = reveal or i == current
        wins = reveal and best is not None and best.cut == float(values.cuts[i])
        cells = [Cell(name, bold=wins), Cell(row_count(values.sizes[i]))]
        for key in names:
            text, marked = score_text(key, values.scores[key][i]), wins and key == picked_by
            cells.append(Cell(text if known else HELD_BACK, bold=marked, shaded=marked))
        return cells

    header = [tr("Against the rest"), "|D₁|", *map(tr, names.values())]
    return Grid("", header, Lazy(len(values.cuts), row), current)
