"""Plots of attribution. Each function returns a matplotlib figure, and saves it if it is given a path."""

import math
from collections.abc import Sequence
from importlib import import_module
from itertools import count
from os import PathLike, fspath
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from verseloom.authorship.authors import Window
from verseloom.authorship.text_map import Point
from verseloom.authorship.trees import Tree
from verseloom.authorship.validation import Validation
from verseloom.corpora.atomic import check_writable, replacing
from verseloom.corpora.errors import InputError, NeedsExtra

if TYPE_CHECKING:
    from verseloom.authorship.closed_loop import Imitation

Figure = Any  # matplotlib is an extra, so its types are not always at hand.
Destination = str | PathLike[str] | None

_FORMATS = (".png", ".svg", ".pdf")
_MARKERS = "os^Dv"
_MOST_LABELS = 15
_MOST_BANDS = 9
_MOST_INCHES = 200


def check_can_plot(path: Destination) -> None:
    """Fail before the work that a plot needs, not after it."""
    try:
        import_module("matplotlib")
    except ImportError as error:
        raise NeedsExtra.to("draw plots", "plots") from error
    if path is not None and Path(path).suffix.lower() not in _FORMATS:
        raise InputError(f"Cannot plot to {fspath(path)}. End its name in one of {', '.join(_FORMATS)}.")
    if path is not None:
        check_writable(path)


def plot_confusion(validation: Validation, path: Destination = None) -> Figure:
    names, counts = validation.authors, np.array(validation.confusion)
    side = 3.2 + 0.35 * len(names)
    figure, axes = _new(path, side, side)
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    axes.imshow(shares, cmap="Blues", vmin=0, vmax=1)
    for row, column in np.argwhere(counts):
        colour = "white" if shares[row, column] > 0.6 else "black"
        axes.text(column, row, counts[row, column], ha="center", va="center", color=colour, size="small")
    axes.set_xticks(range(len(names)), _plain(names), rotation=45, ha="right")
    axes.set_yticks(range(len(names)), _plain(names))
    axes.set(xlabel="attributed to", ylabel="written by", title=f"{validation.accuracy:.0%} right")
    return _saved(figure, path)


def plot_rolling(windows: Sequence[Window], path: Destination = None) -> Figure:
    figure, axes = _new(path, 10, 3.6)
    names = sorted(windows[0].attribution.probabilities)
    odds = np.array([[window.attribution.probabilities[name] for window in windows] for name in names])
    shown = np.sort(np.argsort(-odds.max(axis=1))[:_MOST_BANDS])
    # Each window colours the stretch that is nearer to its middle than to any other's.
    middles = np.array([(window.start + window.stop) / 2 for window in windows])
    edges = np.array([0, *(middles[1:] + middles[:-1]) / 2, windows[-1].stop])
    floor = np.zeros(len(windows))
    for row in shown:
        axes.stairs(floor + odds[row], edges, baseline=floor, fill=True, label=_plain(names)[row])
        floor = floor + odds[row]
    if len(shown) < len(names):
        axes.stairs(np.ones(len(floor)), edges, baseline=floor, fill=True, color="lightgrey", label="others")
    if unfit := [number for number, window in enumerate(windows) if not window.attribution.fits]:
        widths = np.diff(edges)[unfit]
        axes.bar(edges[unfit], 0.04, widths, 1.01, align="edge", color="black", label="no candidate fits")
    axes.set(xlim=(0, edges[-1]), ylim=(0, 1.05), xlabel="words into the text", ylabel="probability")
    figure.legend(loc="outside right upper", frameon=False)
    return _saved(figure, path)


def plot_map(points: Sequence[Point], path: Destination = None) -> Figure:
    figure, axes = _new(path, 8.5, 6)
    names = list(dict.fromkeys(point.author for point in points if point.author is not None))
    for number, (name, label) in enumerate(zip(names, _plain(names), strict=True)):
        xs, ys = zip(*((point.x, point.y) for point in points if point.author == name), strict=True)
        axes.scatter(xs, ys, marker=_MARKERS[number // 10 % len(_MARKERS)], alpha=0.8, label=label)
    if questioned := [point for point in points if point.author is None]:
        xs, ys = zip(*((point.x, point.y) for point in questioned), strict=True)
        axes.scatter(xs, ys, marker="*", s=110, color="black", label="in question")
    for point in questioned if len(questioned) <= _MOST_LABELS else ():
        [label] = _plain([Path(point.name).stem])
        axes.annotate(label, (point.x, point.y), (5, 4), textcoords="offset points", size="small")
    axes.set(xlabel="first principal component", ylabel="second principal component", xticks=[], yticks=[])
    figure.legend(loc="outside right upper", frameon=False, ncols=math.ceil((len(names) + 1) / 25))
    return _saved(figure, path)


def plot_tree(tree: Tree, path: Destination = None) -> Figure:
    leaves = tree.leaves()
    figure, axes = _new(path, 8.5, min(1.2 + 0.2 * len(leaves), _MOST_INCHES))
    rows = count()

    def draw(node: Tree) -> float:
        """Draws a node's branches, and gives its row."""
        if not node.branches:
            return next(rows)
        below = [draw(branch) for branch in node.branches]
        axes.hlines(below, [branch.height for branch in node.branches], node.height, "grey", linewidth=1)
        axes.vlines(node.height, below[0], below[-1], "grey", linewidth=1)
        row = (below[0] + below[-1]) / 2
        if node.support is not None and node is not tree:
            place = {"xytext": (-2, 2), "textcoords": "offset points", "ha": "right", "size": "x-small"}
            axes.annotate(f"{node.support:.0%}", (node.height, row), **place)
        return row

    draw(tree)
    axes.yaxis.tick_right()
    axes.set_yticks(range(len(leaves)), _plain([str(leaf.name) for leaf in leaves]), size="small")
    authors = list(dict.fromkeys(leaf.author for leaf in leaves if leaf.author is not None))
    for label, leaf in zip(axes.get_yticklabels(), leaves, strict=True):
        known = leaf.author is not None
        label.set(
            color=f"C{authors.index(leaf.author or '')}" if known else "black", weight=400 if known else 700
        )
    axes.set(xlim=(1.03 * tree.height or 1, 0), ylim=(len(leaves), -1), xlabel="distance")
    axes.spines[["left", "right", "top"]].set_visible(False)
    if tree.support is not None:
        axes.set(xticks=[], xlabel="the groups that most trees have, with the share of the trees")
    return _saved(figure, path)


def plot_experiment(results: Sequence["Imitation"], path: Destination = None) -> Figure:
    """Likeness against copying: a panel for each judge, and in it the mean of each way of writing."""
    from verseloom.authorship.closed_loop import summarize

    means = [each for each in summarize(results) if each.passages]
    methods = list(dict.fromkeys(each.method for each in means))
    figure, first = _new(path, 2.5 + 3.6 * len(methods), 4.4)
    first.remove()
    guides = list(dict.fromkeys(each.guide for each in means if each.guide))
    orders = list(dict.fromkeys(each.order for each in means if each.order))
    for method, axes in zip(methods, figure.subplots(1, len(methods), squeeze=False)[0], strict=True):
        lines: dict[tuple[str, str], list[Imitation]] = {}
        for each in (each for each in means if each.method == method):
            if each.order and each.guide:
                lines.setdefault((each.order, each.guide), []).append(each)
            else:
                axes.axhline(each.likeness, color="grey", linestyle="--", label="the authors' own text")
        for (order, guide), line in lines.items():
            [label] = _plain([f"order {order}, guide {guide}"])
            look = f"C{orders.index(order)}{_MARKERS[guides.index(guide) % len(_MARKERS)]}-"
            axes.plot([each.copied for each in line], [each.likeness for each in line], look, label=label)
            for each in line:
                place = {"xytext": (4, 4), "textcoords": "offset points", "size": "x-small"}
                axes.annotate(each.max_copy, (each.copied, each.likeness), **place)
        axes.set(title=f"judged by {method}", xlim=(-0.03, 1.05))
    figure.supxlabel("share of words copied (points are marked with their copy limit)", size="medium")
    figure.supylabel("probability of the imitated author", size="medium")
    figure.legend(*axes.get_legend_handles_labels(), loc="outside right upper", frameon=False)
    return _saved(figure, path)


def _new(path: Destination, width: float, height: float) -> tuple[Figure, Any]:
    check_can_plot(path)
    # Without pyplot, no window system is needed and no global state is touched.
    figure = import_module("matplotlib.figure").Figure((width, height), layout="constrained")
    return figure, figure.add_subplot()


def _plain(names: Sequence[str]) -> list[str]:
    """matplotlib would read what stands between dollar signs as a formula."""
    return [name.replace("$", r"\$") for name in names]


def _saved(figure: Figure, path: Destination) -> Figure:
    if path is not None:
        with replacing(path) as file:
            figure.savefig(file, format=Path(path).suffix[1:].lower(), dpi=130)
    return figure
