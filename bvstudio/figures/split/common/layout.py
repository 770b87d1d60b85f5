"""Laying out as much of a tree as fits: parents centred, subtrees as close as they can be."""

from collections import deque
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cache
from statistics import median

from bvstudio.demos.split.tree.picture import Tree

GAP = 10
# The box that stands for the children that do not fit.
MORE_WIDTH = 84
# A folded node has a badge under it, which no neighbour's branch may cross.
BADGE_WIDTH = 16
_MOST_SHOWN = 4


@dataclass(frozen=True)
class Layout:
    """`x` holds the middle of each shown node, from 0 to `width`, and `children` those of each
    unfolded one.

    A negative child, ~node, stands for that node's children that do not fit.
    """

    top: int
    x: dict[int, float]
    width: float
    children: dict[int, list[int]]

    def shows(self, tree: Tree, node: int) -> bool:
        """Whether the node shows, and its children too if it has any."""
        return node in self.x and (node in self.children or node not in tree.forks)


def tidy(
    tree: Tree, top: int, children: dict[int, list[int]], width_of: Callable[[int], float]
) -> tuple[dict[int, float], float]:
    """Reingold and Tilford's layout: each node's middle from the left edge, and the whole width."""
    offsets = {top: 0.0}

    def outline(node: int) -> list[tuple[float, float]]:
        """The subtree's left and right edge on each level, from its root's middle."""
        below: list[tuple[float, float]] = []
        for child in children.get(node, ()):
            edges = outline(child)
            pairs = zip(below, edges, strict=False)
            shift = offsets[child] = max((a[1] - b[0] + GAP for a, b in pairs), default=0.0)
            edges = [(left + shift, right + shift) for left, right in edges]
            both = [(a[0], b[1]) for a, b in zip(below, edges, strict=False)]
            below = both + below[len(both) :] + edges[len(both) :]
        # Straight over the middle child, or its branch would have a kink.
        middle = median(offsets[child] for child in children[node]) if below else 0.0
        for child in children.get(node, ()):
            offsets[child] -= middle
        if node in tree.forks and node not in children:
            below = [(-BADGE_WIDTH / 2, BADGE_WIDTH / 2)]
        half = width_of(node) / 2
        return [(-half, half), *((left - middle, right - middle) for left, right in below)]

    edges = outline(top)
    left, right = min(edge[0] for edge in edges), max(edge[1] for edge in edges)
    x, waiting = {top: -left}, [top]
    for node in waiting:
        for child in children.get(node, ()):
            x[child] = x[node] + offsets[child]
            waiting.append(child)
    return x, right - left


def lay_out(
    tree: Tree,
    focus: int,
    folded: Collection[int],
    width: float,
    levels: int,
    node_width: Callable[[int], float],
) -> Layout:
    """Unfold the way to `focus` and its children, and then whatever else fits, level by level.

    If that way is too long or too wide, the picture starts part of the way down it.
    """
    lineage = tree.lineage(focus)
    way = [node for node in lineage if node in tree.forks]

    @cache
    def width_of(node: int) -> float:
        return MORE_WIDTH if node < 0 else node_width(node)

    def brood(node: int) -> list[int]:
        """All the children, or as many as fit, starting where the way to the focus is seen."""
        everyone = tree.forks[node].children

        def fitting(start: int, room: float) -> list[int]:
            chosen: list[int] = []
            for child in range(start, everyone.stop):
                room -= width_of(child) + GAP
                if room < -GAP and chosen:
                    break
                chosen.append(child)
            return chosen

        if len(everyone) == 2 or len(fitting(everyone.start, width)) == len(everyone):
            return list(everyone)
        chosen = fitting(everyone.start, width - MORE_WIDTH - GAP)
        wanted = next((child for child in lineage if child in everyone), everyone.start)
        return [*(chosen if wanted in chosen else fitting(wanted, width - MORE_WIDTH - GAP)), ~node]

    way = way[-(levels - 1) :]
    children = {node: brood(node) for node in way}
    while len(way) > 1 and tidy(tree, way[0], children, width_of)[1] > width:
        del children[way.pop(0)]
    top = way[0] if way else 0

    waiting = deque([top])
    while waiting:
        node = waiting.popleft()
        room_below = node in tree.forks and tree.depths[node] - tree.depths[top] + 1 < levels
        if room_below and node not in children and node not in folded:
            children[node] = brood(node)
            if children[node][-1] < 0 or tidy(tree, top, children, width_of)[1] > width:
                del children[node]
        waiting.extend(children.get(node, ()))

    # A split with too many branches shows its first few, rather than leave the room empty.
    for node in [child for own in children.values() for child in own if child in tree.forks]:
        everyone, room_below = tree.forks[node].children, tree.depths[node] - tree.depths[top] + 1
        if node in children or node in folded or room_below >= levels:
            continue
        for count in range(min(len(everyone) - 2, _MOST_SHOWN), 1, -1):
            children[node] = [*everyone[:count], ~node]
            if tidy(tree, top, children, width_of)[1] <= width:
                break
            del children[node]

    return Layout(top, *tidy(tree, top, children, width_of), children)
