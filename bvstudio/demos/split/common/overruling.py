"""Splits made by hand: as the setting holds them, and as the grower takes them."""

from bvstudio.demos.common.labelled.rows import LabelledRows
from bvstudio.demos.split.common.conditions import path_key, read_choice, read_path
from bvstudio.engine.trees.growing import HandSplit, Overruled
from bvstudio.engine.trees.splits import Path
from bvstudio.engine.trees.tree import Tree
from bvstudio.notices import Notice
from bvstudio.text import N_

Overrule = tuple[tuple[str, ...], str]


def read_overruled(
    rows: LabelledRows, overruled: tuple[Overrule, ...]
) -> dict[Path, HandSplit | None]:
    return {
        read_path(rows, path, "overruled"): read_choice(rows, split, "overruled") if split else None
        for path, split in overruled
    }


def unused_notices(tree: Tree, overruled: Overruled) -> list[Notice]:
    unused = any(
        tree.path(node := tree.follow(path)) != path
        or (choice and node in tree.forks and not tree.forks[node].by_hand)
        for path, choice in overruled.items()
    )
    template = N_("A split made by hand does not fit this tree, and is not used.")
    return [Notice("overrule_unused", template)] * unused


def with_split(
    overruled: tuple[Overrule, ...], path: tuple[str, ...], split: str | None
) -> tuple[Overrule, ...]:
    """`overruled` with this split at the node, or with the tree's own for None.

    Choices below the node are dropped, since their nodes will be gone.
    """
    kept = tuple(entry for entry in overruled if entry[0][: len(path)] != path)
    return kept if split is None else (*kept, (path, split))


def with_rival(
    overruled: tuple[Overrule, ...], rows: LabelledRows, tree: Tree, node: int
) -> tuple[Overrule, ...]:
    """`overruled` with the next feature that ties at the node, and after the last, none."""
    rival, own = tree.rivals[node], tree.forks[node].split.feature
    name = rows.features[rival].name if rival > own else None
    return with_split(overruled, path_key(rows, tree.path(node)), name)
