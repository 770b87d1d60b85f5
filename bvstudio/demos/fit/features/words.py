"""What each page of fit.features says."""

from dataclasses import replace

import numpy as np

from bvstudio.demos.core.description import (
    HELD_BACK,
    Cell,
    Description,
    Grid,
    Line,
    Math,
    Words,
    Working,
)
from bvstudio.demos.fit.common.words import (
    loss_line,
    measure,
    optimism_line,
    scale_note,
    verdict_on,
)
from bvstudio.demos.fit.features.picture import FeaturesPicture
from bvstudio.demos.fit.features.residual_trends import ResidualTrend
from bvstudio.demos.fit.features.settings import CURVES, GREY, FeaturesView
from bvstudio.demos.fit.features.term_names import MOST_LETTERS, group_name
from bvstudio.engine.selection.chance import beyond_chance
from bvstudio.text import N_, exact, num, percent, sentences, shorten, tr

MOST_LINES = 4
# A column that explains less than this share of the residuals matters little.
CLEAR = 0.15
VERSIONS = {
    "single": N_("One curve"),
    "groups": N_("+ groups"),
    "features": N_("+ features"),
    "penalty": N_("+ penalty"),
}


def stage_of(picture: FeaturesPicture, view: FeaturesView) -> int:
    return view.frame if picture.result.settings.group and view.page == "groups" else CURVES


def describe_features(picture: FeaturesPicture, view: FeaturesView) -> Description:
    result, single = picture.result, picture.versions[0]
    settings, table = result.settings, result.rows.sample.table
    tested = bool(len(result.rows.test)) and view.show_test
    early = stage_of(picture, view) < CURVES
    shown = single if early else picture.versions[-1]
    judged = tested and view.show_verdict
    facts = {
        "group": table.word(settings.group) if settings.group else "",
        "measure": measure(settings.metric),
        "penalty": exact(settings.penalty, 3),
        "parameters": str(shown.parameters),
        "kept": str(np.count_nonzero(result.penalised)),
        "count": str(len(result.model.slopes)),
        "rows": f"{len(result.rows.train):,}",
        "train_error": num(shown.train_error),
        "test_error": num(shown.test_error) if view.show_test else HELD_BACK,
        "single_train_error": num(single.train_error),
        "single_test_error": num(single.test_error) if view.show_test else HELD_BACK,
        "best": exact(picture.path.best, 3) if judged else HELD_BACK,
        "best_error": num(picture.path.lowest) if judged else HELD_BACK,
    }
    if view.page == "residuals":
        return _residuals(picture, view, facts)
    errors = tr("The training error is {train_error} ({measure}).", **facts)
    if tested:
        errors = tr(
            "The training error is {train_error} and the test error {test_error} ({measure}).",
            **facts,
        )
    if view.page == "penalty":
        verdict = verdict_on(picture.path) if judged else ""
        lines = [loss_line(result.squares, result.penalty_term, settings)]
        lines += filter(None, [scale_note(settings.scale)])
        lines += [optimism_line()] * judged
        lead = tr("λ is {penalty}.", **facts)
        if settings.penalty and settings.penalty_kind == "lasso":
            lead = tr("With λ = {penalty} the lasso keeps {kept} of {count}.", **facts)
        caption = sentences(lead, errors, verdict)
        return Description(caption, working={"loss": Working("", lines)}, facts=facts)

    tables = {"ladder": _versions(picture, view, facts)}
    if view.page == "predictions":
        lead = tr("The model has {parameters} parameters for {rows} training rows.", **facts)
        return Description(sentences(lead, errors), tables, facts=facts)
    if early and view.frame == GREY:
        lead = tr("Does a hidden factor explain what one curve misses?")
    elif early:
        lead = tr("The same points are now coloured by {group}, which the curve ignores.", **facts)
    elif settings.features:
        lead = tr("Further features bring the model to {parameters} parameters.", **facts)
    elif settings.group:
        lead = tr("Each value of {group} has its own curve.", **facts)
    else:
        lead = tr("One curve serves every row. Choose a group or further features to add more.")
    form = Working(tr("The model"), [["ŷ = ", *picture.single_equation.terms(5)]])
    if not early:
        form = _indicator_form(picture, view)
        form = replace(form, lines=[*form.lines, *_notes(picture)])
    return Description(sentences(lead, errors), tables, {"model": form}, facts)


def _notes(picture: FeaturesPicture) -> list[Line]:
    """How the curves were drawn."""
    notes = []
    if picture.result.settings.features:
        notes.append(tr("Curves use the usual features for each x."))
    if len(picture.curves) < len(picture.counts):
        notes.append(tr("The first {count} groups' curves are drawn.", count=len(picture.curves)))
    return [[Words(note, "muted")] for note in notes]


def _versions(picture: FeaturesPicture, view: FeaturesView, facts: dict[str, str]) -> Grid:
    versions = picture.versions[: 1 if stage_of(picture, view) < CURVES else None]
    tested = bool(len(picture.result.rows.test))
    rows = []
    for version in versions:
        mark = "" if version.determined else "*"
        test = num(version.test_error) + mark if view.show_test else HELD_BACK
        cells = [
            Cell(tr(VERSIONS[version.key])),
            Cell(str(version.parameters)),
            Cell(num(version.train_error)),
        ]
        rows.append(cells + [Cell(test, "test", version is versions[-1])] * tested)
    header = [tr("Model"), tr("Parameters"), tr("Training"), tr("Test")][: 3 + tested]
    title = tr("Error ({measure})", **facts)
    if tested and view.show_test and not all(version.determined for version in versions):
        title = tr("Error ({measure}); * is one of many fits", **facts)
    return Grid(title, header, rows, len(rows) - 1)


def _indicator_form(picture: FeaturesPicture, view: FeaturesView) -> Working:
    result = picture.result
    groups = len(result.rows.levels)
    shared = [
        term
        for name, equation in zip(result.rows.features, picture.feature_equations, strict=True)
        for term in replace(equation, sparse=bool(result.settings.penalty)).terms(
            name=result.rows.feature_label(name, 20 if result.settings.group else MOST_LETTERS)
        )[1:]
    ]
    if not result.settings.group:
        parts = picture.group_equations[0].terms(6) + _at_most(shared, 6)
        return Working(tr("The model"), [["ŷ = ", *parts]])
    picked = picture.group_of(view.picked)
    first = max(min((picked or 0) - 1, groups - MOST_LINES), 0)
    lines: list[Line] = []
    for group in range(first, min(first + MOST_LINES, groups)):
        lit = picked in (None, group)
        role, ink = (f"class{group}", "ink") if lit else ("faint", "faint")
        name = group_name(result, group, 10)
        switch = f"δ({name})" if picked is None else str(int(lit))
        parts = picture.group_equations[group].terms()
        curve = "".join(parts if len(parts) <= 3 else [*parts[:2], " + …"])
        opening = ("ŷ = … + " if first else "ŷ = ") if group == first else "   + "
        line: Line = [Math(opening, "ink"), Words(switch, role, True), Math(f"·({curve})", ink)]
        lines.append(line if picked is None else [*line, Words(f"   {name}", role)])
    if first + MOST_LINES < groups:
        shared = [" + …", *shared]
    if shared:
        lines.append(["  ", *_at_most(shared, 2)])
    if picked is None:
        return Working(tr("δ is 1 in its group and 0 elsewhere"), lines)
    return Working(tr("For {name}, the other terms are 0", name=group_name(result, picked)), lines)


def _at_most(parts: list[str], most: int) -> list[str]:
    return parts if len(parts) <= most else [*parts[:most], " + …"]


def _residuals(picture: FeaturesPicture, view: FeaturesView, facts: dict[str, str]) -> Description:
    word = picture.result.rows.sample.table.word
    trend = picture.trend(view.against)
    facts |= {"column": word(trend.column.name), "share": percent(trend.share)}
    if trend.column.kind == "text":
        caption = tr(
            "A line for each value of {column} explains {share} of what the model misses.", **facts
        )
    else:
        caption = tr("A line in {column} explains {share} of what the model misses.", **facts)
    rows = [[word(other.column.name), percent(other.share)] for other in picture.trends]
    header = [tr("Column"), tr("Explains")]
    grid = Grid(tr("Click a column"), header, rows, picture.trends.index(trend))
    return Description(sentences(caption, _moral(picture, trend)), {"clues": grid}, facts=facts)


def _moral(picture: FeaturesPicture, trend: ResidualTrend) -> str:
    settings, sample = picture.result.settings, picture.result.rows.sample
    # Whoever looks through the columns has tried them all.
    real = beyond_chance(trend.p, len(picture.trends))
    used = (settings.group, *settings.features, sample.x_name if settings.degree else "")
    if trend.column.name in used:
        # A text feature shifts the level alone, and its trend also has a slope for each value.
        product = f"{sample.x_name}*{trend.column.name}"
        if real and not settings.penalty and trend.column.name in picture.result.rows.bases:
            return tr(
                "Its slope differs too. Group by it, or add {product}.", product=shorten(product)
            )
        if real and settings.penalty:
            return tr("The model has this column, but the penalty holds it back.")
        return tr("The model has this column already.")
    if not real and trend.column.kind == "text":
        return tr("The lines may differ by chance, so the data cannot tell whether it matters.")
    if not real:
        return tr("Chance could do that, so the data cannot tell whether it matters.")
    if trend.share < CLEAR:
        return tr("That is beyond chance, but little.")
    return tr("The model lacks this factor.")
