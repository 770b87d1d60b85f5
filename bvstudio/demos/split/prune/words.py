"""What split.prune says."""

import numpy as np

from bvstudio.demos.core.description import (
    HELD_BACK,
    Cell,
    Description,
    Fraction,
    Grid,
    Line,
    Math,
    Words,
    Working,
)
from bvstudio.demos.core.timeline import END, Timeline
from bvstudio.demos.split.common.conditions import brief_words, cell_words
from bvstudio.demos.split.common.folding import FoldingView
from bvstudio.demos.split.common.lazy import Lazy
from bvstudio.demos.split.prune.compute import CostChoice, PruneResult
from bvstudio.demos.split.prune.picture import PrunePicture
from bvstudio.demos.split.prune.settings import PRUNINGS
from bvstudio.engine.basics import Floats
from bvstudio.engine.trees.pruning import Decision
from bvstudio.text import num, percent, sentences, spans, tr, trn

_LISTED = 5


def timeline(picture: PrunePicture, view: FoldingView) -> Timeline:
    steps = picture.steps

    def label(frame: int) -> str:
        if frame > steps:
            return tr("Pruned tree")
        return tr("Decision {i} of {n}", i=frame, n=steps) if frame else tr("Before any decision")

    stops = (0, 1, 2, 3, steps - 2, steps - 1, steps, steps + 1) if steps > 12 else ()
    return Timeline(0, steps + 1, label, stops, phases=1, pace=0.5 if steps <= 12 else 2)


def score(result: PruneResult, error: float) -> str:
    """Accuracy for classes, and the mean squared error for numbers."""
    return num(error) if result.full.for_numbers else percent(1 - error, 1)


def score_name(result: PruneResult) -> str:
    return tr("Validation MSE") if result.full.for_numbers else tr("Validation accuracy")


def leaf_count(leaves: int) -> str:
    return trn("{n} leaf", "{n} leaves", leaves)


def describe(picture: PrunePicture, view: FoldingView) -> Description:
    result, frame = picture.result, view.frame
    if view.page == "regions":
        frame = picture.steps + 1
    done, asking = frame > picture.steps, view.phase != END and view.page == "decisions"
    facts = {
        "leaves": f"{result.pruned.leaves:,}",
        "full_leaves": f"{result.full.leaves:,}",
        "validation": score(result, result.error),
        "full_validation": score(result, result.full_error),
    }
    if costs := result.costs:
        facts["alpha"] = num(costs.path.alphas[costs.best])
        working = _cost_working(result, costs, costs.best if done else frame)
        caption = _cost_caption(result, costs, frame, asking, done)
        return Description(caption, {}, {"step": working}, facts)
    if done or not frame:
        caption = _ending(result, facts) if done else _opening(result)
        if done and asking:
            caption = tr(
                "Every decision is made. Does the pruned tree do better than the full one?"
            )
        working = _summary(result, done and not asking)
    else:
        decision = result.decisions[frame - 1]
        caption, working = _verdict(result, decision, asking), _counted(result, decision, asking)
    ledger = _ledger(result, min(frame, picture.steps), asking and not done, done)
    return Description(caption, {"decisions": ledger}, {"step": working}, facts)


def _opening(result: PruneResult) -> str:
    if result.settings.method == "pre":
        return tr(
            "Start from one leaf. A split is made only if the validation rows then do strictly "
            "better."
        )
    return tr(
        "Start from the full tree, at its deepest split. A node becomes a leaf only if the "
        "validation rows then do strictly better."
    )


def _ending(result: PruneResult, facts: dict[str, str]) -> str:
    if result.pruned.leaves == result.full.leaves:
        return tr(
            "{method} keeps the whole tree, with {leaves}.",
            method=tr(PRUNINGS[result.settings.method]),
            leaves=leaf_count(result.full.leaves),
        )
    first = tr(
        "{method} keeps {leaves} of the full tree's {full_leaves} leaves.",
        method=tr(PRUNINGS[result.settings.method]),
        **facts,
    )
    if result.full.for_numbers:
        change = tr("The validation MSE goes from {full_validation} to {validation}.", **facts)
    else:
        change = tr("Validation accuracy goes from {full_validation} to {validation}.", **facts)
    return sentences(first, change, tr("These rows chose the tree, so they flatter it."))


def _split_name(result: PruneResult, node: int) -> str:
    return brief_words(result.rows, result.full.forks[node].split)


def _verdict(result: PruneResult, decision: Decision, asking: bool) -> str:
    split, pre = _split_name(result, decision.node), result.settings.method == "pre"
    if asking and pre:
        return tr("Should the ringed node split on {split}?", split=split)
    if asking:
        return tr("Should the ringed node, {split}, become a leaf?", split=split)
    count = len(result.rows.tests)
    values = {
        "split": split,
        "score": tr("MSE") if result.full.for_numbers else tr("validation accuracy"),
        "before": score(result, decision.total / count),
        "after": score(result, decision.total_after / count),
    }
    same = values["before"] == values["after"] and not decision.taken
    if pre:
        first = (
            tr("Splitting on {split} leaves the {score} at {before}.", **values)
            if same
            else tr("Splitting on {split} takes the {score} from {before} to {after}.", **values)
        )
        return sentences(
            first, tr("That is a gain: split.") if decision.taken else tr("No gain: do not split.")
        )
    first = (
        tr("With a leaf in place of {split}, the {score} stays at {before}.", **values)
        if same
        else tr("A leaf in place of {split} takes the {score} from {before} to {after}.", **values)
    )
    return sentences(
        first, tr("That is a gain: prune.") if decision.taken else tr("No gain: keep the split.")
    )


def _ledger(result: PruneResult, made: int, asking: bool, done: bool) -> Grid:
    count, pre = len(result.rows.tests), result.settings.method == "pre"
    outcomes = (tr("stop"), tr("split")) if pre else (tr("keep"), tr("prune"))

    def row(i: int) -> list[str | Cell]:
        own = result.decisions[i]
        name = cell_words(result.rows, result.full.forks[own.node].split, 22)
        if i >= made:
            return [Cell(name, "muted"), "", "", ""]
        before = score(result, own.total / count)
        if asking and i == made - 1:
            return [name, before, HELD_BACK, HELD_BACK]
        after = score(result, own.total_after / count)
        return [
            name,
            before,
            Cell(after, bold=own.taken),
            Cell(outcomes[own.taken], bold=own.taken),
        ]

    # Which splits pre-pruning will come to depends on its decisions so far.
    listed = min(made or 1, len(result.decisions)) if pre else len(result.decisions)
    header = [tr("Node"), tr("Before"), tr("After"), tr("Decision")]
    current = made - 1 if made and not done else None
    return Grid(score_name(result), header, Lazy(listed, row), current)


def _counted(result: PruneResult, decision: Decision, asking: bool) -> Working:
    """The score before and after: the other rows' part, and that of the rows at this node."""
    rows, count = result.rows, len(result.rows.tests)
    numbers, for_numbers = rows.numbers[rows.tests[decision.rows]], result.full.for_numbers
    # A few rows are listed by number, so that the class can check them.
    few = len(numbers) <= _LISTED
    others = max(decision.total - float(decision.before.sum()), 0.0)

    def lines(name: str, lost: Floats, hidden: bool) -> list[Line]:
        if hidden:
            return [[Words(name + " ", bold=True), HELD_BACK]]
        value = Math(f" = {score(result, (others + lost.sum()) / count)}", bold=True)
        if for_numbers:
            top = f"{num(others, 4)} + {num(lost.sum(), 4)}"
            return [[Words(name + " ", bold=True), Fraction(top, str(count)), value]]
        right = numbers[lost == 0].tolist()
        top = f"{count - len(lost) - round(others)} + {len(right)}"
        which = tr("right here: {rows}", rows=spans(right) or tr("none")) * few
        fraction = Fraction(top, str(count))
        return [[Words(name + " ", bold=True), fraction, value, Words("  " + which, "muted")]]

    names = [tr("Leaf:"), tr("Split:")][:: 1 if result.settings.method == "pre" else -1]
    key = tr("Squared errors: elsewhere + here") if for_numbers else tr("Right: elsewhere + here")
    title = tr("{count} validation rows reach this node", count=f"{len(numbers):,}")
    if few:
        title = tr("Validation rows here: {rows}", rows=spans(numbers.tolist()) or tr("none"))
    return Working(
        title,
        [
            [Words(key, "muted")],
            *lines(names[0], decision.before, False),
            *lines(names[1], decision.after, asking),
        ],
    )


def _summary(result: PruneResult, done: bool) -> Working:
    rows, count = result.rows, len(result.rows.tests)

    def line(leaves: int, error: float) -> Line:
        top = num(error * count, 4) if result.full.for_numbers else str(round(count * (1 - error)))
        name = tr("{label}:", label=leaf_count(leaves)) + " "
        return [
            Words(name),
            Fraction(top, str(count)),
            Math(f" = {score(result, error)}", bold=True),
        ]

    lines = [line(result.full.leaves, result.full_error), line(result.pruned.leaves, result.error)]
    if result.pruned.leaves == result.full.leaves:
        lines.pop()
    if not done:
        start = result.decisions[0].total / count if result.decisions else result.error
        lines = [line(1 if result.settings.method == "pre" else result.full.leaves, start)]
    sizes = {"train": f"{len(rows.trains):,}", "count": f"{count:,}"}
    return Working(tr("Rows: {train} training, {count} validation", **sizes), lines)


def error_words(result: PruneResult, error: float) -> str:
    return num(error) if result.full.for_numbers else percent(error, 1)


def _cost_caption(
    result: PruneResult, costs: CostChoice, frame: int, asking: bool, done: bool
) -> str:
    path, step = costs.path, costs.best if done else frame
    values = {
        "alpha": num(path.alphas[step]),
        "leaves": f"{path.leaves[step]:,}",
        "after": error_words(result, costs.errors[step]),
        "before": error_words(result, costs.errors[0 if done else max(step - 1, 0)]),
    }
    if done and asking:
        return tr("Of all these trees, cross-validation takes the one with the least error.")
    if done:
        return tr(
            "Cross-validation chooses α = {alpha}, which keeps {leaves} of {full} leaves. Its "
            "error is {after}, against {before} at α = 0.",
            full=f"{result.full.leaves:,}",
            **values,
        )
    if not frame:
        return tr("At α = 0 leaves cost nothing. As α rises, the weakest link is cut each time.")
    if asking:
        return tr("The ringed node saves the least impurity for each leaf that it adds.")
    return tr(
        "At α = {alpha} the ringed node is cut, with any that are as weak. The "
        "cross-validation error goes from "
        "{before} to {after}.",
        **values,
    )


def _cost_working(result: PruneResult, costs: CostChoice, step: int) -> Working:
    path = costs.path
    title = tr("Cost = total impurity + α × leaves")
    if result.full.for_numbers:
        title = tr("Cost = sum of squares + α × leaves")
    if not step:
        return Working(title, [[f"{num(path.impurities[0], 4)} + 0 × {path.leaves[0]}"]])
    before, after = path.impurities[step - 1 : step + 1]
    # Enough digits that the difference keeps three.
    digits = 4 + int(np.log10(max(after / (after - before or 1), 1)))
    top = f"{num(after, digits)} − {num(before, digits)}"
    fraction = Fraction(top, f"{path.leaves[step - 1]} − {path.leaves[step]}")
    return Working(title, [["α = ", fraction, Math(f" = {num(path.alphas[step])}", bold=True)]])
