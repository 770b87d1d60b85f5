"""The lines for trees on a table's own columns: growing, scoring and drawing them."""

from collections.abc import Mapping

from bvstudio.demos.common.code.rows import write_labelled
from bvstudio.demos.common.code.trees import write_grower
from bvstudio.demos.common.labelled.rows import LabelledRows
from bvstudio.demos.core.script import Script
from bvstudio.engine.basics import Ints
from bvstudio.engine.trees.growing import Overruled
from bvstudio.engine.trees.splits import Condition, Method
from bvstudio.text import tr

_COLUMNS = """
features = $features
X = np.column_stack([table[name] for name in features])
Y = np.eye(len(classes))[y]  #if classes
Y = y[:, None]  #unless classes
seen = [np.unique(x[x >= 0]) for x in X[train].T]  #if seen
"""
_CONDITION = """
def condition(node, key):
    name, cut = features[node["feature"]], node["cut"]
    if name in levels:  #if text
        level = levels[name][int(key if np.isnan(cut) else cut)]  #if text
        return f"{name} {'=' if np.isnan(cut) or not key else '!='} {level}"  #if text
    return f"{name} {'>' if key else '<='} {cut:.12g}"
"""
_ERROR = """
def error(estimates, y):
    return np.mean(first_best(estimates) != y) if len(y) else np.nan  #if classes
    return np.mean((estimates[:, 0] - y) ** 2) if len(y) else np.nan  #unless classes
"""
_WALKS = """
def nodes(tree):
    found = [tree]
    for node in found:
        found += node["children"].values()
    return found

def leaves(tree):
    return [node for node in nodes(tree) if not node["children"]]

def depth_of(node):
    return max((1 + depth_of(child) for child in node["children"].values()), default=0)
"""
_DIAGRAM = """
def draw(node, left=0, level=0, reached=""):
    places, right = [], left
    for key, child in node["children"].items() if level < 3 else ():
        place, right = draw(child, right, level + 1, condition(node, key))
        places.append(place)
    here = np.mean(places) if places else left
    for place in places:
        axes.plot([here, place], [-level, -level - 1], color="grey")
    best = first_best(node["value"])  #if classes
    answer, colour = classes[best], (f"C{best}", 0.3)  #if classes
    answer, colour = f"{node['value'][0]:.4g}", "white"  #unless classes
    more = " …" if node["children"] and not places else ""
    text = f"{reached}\\n{answer}{more}\\nn = {node['weight']:.4g}".strip()
    for face in ("white", colour):
        box = {"boxstyle": "round", "facecolor": face}
        axes.text(here, -level, text, ha="center", va="center", size=8, bbox=box, parse_math=False)
    return here, max(right, left + 1)

figure, axes = plt.subplots()
width = draw(tree)[1]
figure.set_size_inches(min(max(1.9 * width, 6), 40), 6)
axes.set(xlim=(-0.6, width - 0.4), position=(0, 0.05, 1, 0.9))
axes.axis("off")
"""


def has_text(rows: LabelledRows) -> bool:
    return not rows.everyone.is_number.all()


def write_columns(script: Script, rows: LabelledRows, seen: bool = False) -> None:
    names = [feature.name for feature in rows.features]
    script.add("", _COLUMNS, features=names, classes=rows.classes, seen=seen)


def _condition_text(rows: LabelledRows, condition: Condition) -> str:
    """As the script's `condition` words it."""
    feature, value = rows.features[condition.feature], condition.value
    named = feature.levels[int(value)] if feature.kind == "text" else f"{value:.12g}"
    return f"{feature.name} {condition.relation} {named}"


def write_trees(
    script: Script,
    rows: LabelledRows,
    method: Method,
    overruled: Overruled | None = None,
    further: Mapping[str, Ints] = {},
    **needs: object,
) -> None:
    """Define the rows as `X`, `y` and `Y`, and then `grow`, `estimate` and `error`."""
    write_labelled(script, rows, further)
    write_columns(script, rows, has_text(rows))
    if overruled:
        by_hand = {
            tuple(_condition_text(rows, step) for step in path): choice and tuple(choice)
            for path, choice in overruled.items()
        }
        comment = tr("The splits made by hand: a feature and its cut, or None for a leaf.")
        script.add(comment, "by_hand = $by_hand", by_hand=by_hand)
    needs |= {"text": has_text(rows), "gaps": rows.everyone.has_gaps, "by_hand": overruled}
    write_grower(script, method, needs)
    script.add(tr("The measure of error."), _ERROR, classes=rows.classes)


def write_walks(script: Script, rows: LabelledRows) -> None:
    script.add(tr("What is true of the rows in a branch."), _CONDITION, text=has_text(rows))
    script.add(tr("A tree's nodes, level by level; its leaves; and its depth."), _WALKS)


def plot_tree(script: Script, rows: LabelledRows) -> None:
    """The first levels of the script's `tree`."""
    script.plot(_DIAGRAM, classes=rows.classes)
