"""A script's rows: the table, a model's inputs, and the measure of error."""

from collections.abc import Mapping, Sequence

import numpy as np

from bvstudio.demos.common.labelled.rows import LabelledRows
from bvstudio.demos.core.script import Script, Source
from bvstudio.engine.basics import Floats, Ints
from bvstudio.engine.metrics import Metric
from bvstudio.engine.models.encoding import RawInputs
from bvstudio.text import tr

_ERRORS: dict[Metric, str] = {
    "mse": "np.mean((y - predicted) ** 2)",
    "rmse": "np.sqrt(np.mean((y - predicted) ** 2))",
    "mae": "np.mean(np.abs(y - predicted))",
    "lecture": "np.sqrt(np.sum((y - predicted) ** 2)) / len(y)",
    "misclassification": "np.mean(y != predicted)",
}


def write_error(script: Script, metric: Metric) -> None:
    template = """
    def error(y, predicted):
        return $error if len(y) else np.nan
    """
    script.add(tr("The measure of error."), template, error=Source(_ERRORS[metric]))


def write_likeliest(script: Script) -> None:
    template = """
    def first_best(scores):
        return (scores >= scores.max(axis=-1, keepdims=True) - 1e-12).argmax(axis=-1)
    """
    script.add(tr("The place of the highest score. A tie goes to the earlier one."), template)


def write_table(
    script: Script,
    inputs: RawInputs,
    output: str,
    y: Floats | Ints,
    trains: int | None = None,
    classes: Sequence[str] = (),
    further: Mapping[str, Floats | Ints] = {},
) -> None:
    """Define `table`, `y`, any `levels` and `classes`, and a variable for each `further` column
    of whole numbers. The first `trains` rows are `train`, and the rest `test`.
    """
    columns = dict(zip(inputs.names, inputs.values.T, strict=True))
    names = {}
    for variable, name, values in (("y", output, y), *((k, k, v) for k, v in further.items())):
        while name in columns:
            name += "'"
        names[variable], columns[name] = name, values.astype(np.float64)
    script.table(tr("The rows that the figure uses. A date counts the days since 1970."), columns)
    levels = {n: list(own) for n, own in zip(inputs.names, inputs.levels, strict=True) if own}
    if levels or classes:
        template = """
        levels = $levels  #if levels
        classes = $classes  #if classes
        """
        comment = tr("A column of text holds each row's place in its list, from 0.")
        script.add(comment, template, levels=levels, classes=list(classes))
    lines = [
        f"{variable} = table[${variable}]" + ".astype(int)" * (values.dtype.kind == "i")
        for variable, values in {"y": y, **further}.items()
    ]
    if trains is not None:
        lines += ["train = np.arange(len(y)) < $trains", "test = ~train"]
    comment = "" if trains in (None, len(y)) else tr("The training rows come first.")
    script.add(comment, "\n".join(lines), trains=trains, **names)


def write_labelled(
    script: Script, rows: LabelledRows, further: Mapping[str, Floats | Ints] = {}
) -> None:
    order, count = np.append(rows.trains, rows.tests), len(rows.trains)
    y = rows.everyone.y[order]
    write_table(script, rows.inputs[order], rows.label, y, count, rows.classes, further)


def joined(train: RawInputs, test: RawInputs) -> RawInputs:
    values = np.concatenate([train.values, test.values])
    return RawInputs(train.names, train.levels, train.features, values)


def write_inputs(script: Script, inputs: RawInputs, train: str = "train") -> None:
    """Define `X`, a column for each input. With text, `encode(rows)` learns it from other rows."""
    features = [[inputs.names[place] for place in product] for product in inputs.features]
    if not inputs.has_text:
        products = any(len(feature) > 1 for feature in features)
        template = """
        features = $features
        X = np.column_stack([table[name] for name in features])  #unless products
        X = np.column_stack([np.prod([table[n] for n in f], 0) for f in features])  #if products
        """
        named = features if products else [name for (name,) in features]
        script.add("", template, features=named, products=products)
        return
    template = """
    features = $features

    def indicators(name, train):
        if name not in levels:
            return [table[name]]
        seen = sorted(set(table[name][train].astype(int)), key=lambda k: levels[name][k])
        return [1.0 * (table[name] == k) for k in seen[1:]]

    def encode(train):
        columns = [np.empty((len(y), 0))]
        for feature in features:
            for factors in itertools.product(*(indicators(name, train) for name in feature)):
                columns.append(np.prod(factors, axis=0))
        return np.column_stack(columns)

    X = encode($train)
    """
    comment = tr("Text becomes an indicator for each level that trains, but for the first.")
    script.add(comment, template, features=features, train=Source(train))
