"""The captions and tables of fit.boundary."""

from collections.abc import Sequence

from bvstudio.demos.common.families import model_name
from bvstudio.demos.common.labelled.positive import sorted_classes
from bvstudio.demos.core.description import Cell, Description, Fraction, Grid, Line, Words, Working
from bvstudio.demos.fit.boundary.compute import BoundaryResult
from bvstudio.demos.fit.boundary.picture import BoundaryPicture
from bvstudio.demos.fit.boundary.settings import EVEN, BoundaryView
from bvstudio.demos.fit.common.words import verdict_on
from bvstudio.engine.basics import Ints
from bvstudio.text import exact, fixed, sentences, tr


def facts_of(picture: BoundaryPicture) -> dict[str, str]:
    result = picture.result
    (_, false), (missed, found) = result.calls.tolist()
    train, test = result.accuracy(result.rows.trains), result.accuracy(result.rows.tests)
    return {
        "model": model_name(result.model),
        "threshold": exact(result.settings.threshold),
        "train_error": fixed(1 - train),
        "test_error": fixed(1 - test),
        "train_accuracy": fixed(train),
        "test_accuracy": fixed(test),
        "auc": fixed(result.roc.area if result.roc else None),
        "precision": fixed(found / (found + false) if found + false else None),
        "recall": fixed(found / (found + missed) if found + missed else None),
        "probability": fixed(result.beliefs.shares[picture.traced, result.positive]),
    }


def threshold_moved(result: BoundaryResult) -> bool:
    """Whether the predictions may differ from the likeliest class."""
    return len(result.rows.classes) == 2 and result.settings.threshold != EVEN


def scored_name(result: BoundaryResult) -> str:
    return tr("test rows") if len(result.rows.tests) else tr("training rows")


def sides(result: BoundaryResult, most: int = 24) -> tuple[str, str]:
    """The names of the negative and the positive rows."""
    rows, positive = result.rows, result.positive
    other = rows.class_word(1 - positive, most) if len(rows.classes) == 2 else tr("the rest")
    return other, rows.class_word(positive, most)


def _model(result: BoundaryResult) -> str:
    if not threshold_moved(result):
        return model_name(result.model)
    threshold = exact(result.settings.threshold)
    return tr("{model}, threshold {threshold}", model=model_name(result.model), threshold=threshold)


def describe_errors(picture: BoundaryPicture, view: BoundaryView) -> Description:
    result, facts = picture.result, facts_of(picture)
    if not view.show_fit:
        caption = tr("Where would you draw the boundary between the classes?")
        return Description(caption, facts=facts, spoilers=("separable", "undetermined"))
    named, tests = facts | {"model": _model(result)}, view.show_test and len(result.rows.tests)
    if not tests:
        return Description(tr("{model}: training error {train_error}.", **named), facts=facts)
    caption = tr("{model}: training error {train_error}, test error {test_error}.", **named)
    judged = view.show_errors and view.show_verdict and not threshold_moved(result)
    return Description(sentences(caption, verdict_on(result.errors) * judged), facts=facts)


def _matrix(result: BoundaryResult, names: Sequence[str], counts: Ints) -> Grid:
    body = [
        [
            Cell(name),
            *(Cell(f"{n:,}", "ink" if n else "muted", i == j, i == j) for j, n in enumerate(row)),
        ]
        for i, (name, row) in enumerate(zip(names, counts.tolist(), strict=True))
    ]
    title = tr("Confusion matrix of the {rows}", rows=scored_name(result))
    return Grid(title, [tr("true ↓  predicted →"), *names], body)


def _share(name: str, top: int, bottom: int) -> Line:
    value = fixed(top / bottom if bottom else None)
    return [Words(name), " = ", Fraction(f"{top:,}", f"{bottom:,}"), f" = {value}"]


def describe_confusion(picture: BoundaryPicture, view: BoundaryView) -> Description:
    result, order = picture.result, sorted_classes(picture.result.rows)
    right, count = int(result.confusion.trace()), len(result.scored)
    names = [result.rows.class_word(k, 12) for k in order]
    lines = [_share(tr("accuracy"), right, count)]
    if len(order) == 2:
        (_, false), (missed, found) = result.calls.tolist()
        lines += [
            _share(tr("precision for {name}", name=sides(result)[1]), found, found + false),
            _share(tr("recall for {name}", name=sides(result)[1]), found, found + missed),
        ]
    caption = tr(
        "{model}: {wrong} of the {count} {rows} are misclassified. They are ringed in the plot, "
        "and off the diagonal in the matrix.",
        model=_model(result),
        wrong=f"{count - right:,}",
        count=f"{count:,}",
        rows=scored_name(result),
    )
    if right == count:
        values = {"model": _model(result), "count": f"{count:,}", "rows": scored_name(result)}
        caption = tr("{model}: none of the {count} {rows} is misclassified.", **values)
    tables = {"confusion": _matrix(result, names, result.confusion[order][:, order])}
    return Description(caption, tables, {"shares": Working("", lines)}, facts_of(picture))


def describe_threshold(picture: BoundaryPicture, view: BoundaryView) -> Description:
    result, facts = picture.result, facts_of(picture)
    (cleared, false), (missed, found) = result.calls.tolist()
    tables, name = {"confusion": _matrix(result, sides(result), result.calls)}, sides(result)[1]
    if result.roc is None:
        caption = tr(
            "An ROC curve needs {rows} both in the class {name} and outside it.",
            rows=scored_name(result),
            name=name,
        )
        return Description(caption, tables, facts=facts)
    facts |= {
        "true_positive_rate": f"{found:,}/{found + missed:,} = {fixed(result.rates[1])}",
        "false_positive_rate": f"{false:,}/{false + cleared:,} = {fixed(result.rates[0])}",
    }
    caption = tr(
        "With {name} positive and threshold {threshold}, the true positive rate is "
        "{true_positive_rate} and the false positive rate {false_positive_rate}.",
        name=name,
        **facts,
    )
    return Description(caption, tables, facts=facts)
