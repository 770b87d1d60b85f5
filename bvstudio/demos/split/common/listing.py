"""A tree's nodes, as a result lists them."""

from bvstudio.demos.common.labelled.rows import LabelledRows
from bvstudio.demos.split.common.conditions import path_key
from bvstudio.engine.trees.tree import Tree

MAX_LISTED_NODES = 5000


def listed_nodes(rows: LabelledRows, tree: Tree) -> list[dict[str, object]]:
    return [_node(rows, tree, n) for n in range(min(len(tree.parents), MAX_LISTED_NODES))]


def _node(rows: LabelledRows, tree: Tree, node: int) -> dict[str, object]:
    listed: dict[str, object] = {
        "path": path_key(rows, tree.path(node)),
        "counts": tree.counts[node],
        "feature": None,
    }
    if rows.classes:
        listed["class"] = rows.classes[tree.answers[node]]
        listed |= {"entropy": tree.entropies[node], "gini": tree.ginis[node]}
    else:
        listed |= {"mean": tree.estimates[node, 0], "squares": tree.impurities[node]}
    if fork := tree.forks.get(node):
        feature, cut = rows.features[fork.split.feature], fork.split.cut
        listed |= {"feature": feature.name, "tie": fork.tied, "overruled": fork.by_hand}
        if fork.split.kind == "threshold":
            listed["threshold"] = cut
        elif fork.split.kind == "value":
            listed["value"] = feature.levels[int(cut)]
    return listed
