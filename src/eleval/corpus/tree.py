"""Alternative annotations: which label stands under which."""

from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

from eleval.corpus.document import Document
from eleval.problems import InputError

MAX_DEPTH = 100

# News-Fair v2 (no coref) was published with this label, whose parent went with the coreference
# mentions. ELEVANT never reaches it, and neither do we. As (id, parent, name).
_PUBLISHED_ORPHAN = (22, 20, "television program")

Edge = tuple[int, int]


class Tree(NamedTuple):
    """Edges (upper, lower) between positions in `mentions`.

    Real benchmarks are no clean trees, so what `parent` and `children` say is kept apart.
    """

    by_parent: list[Edge]
    by_children: list[Edge]


def label_tree(document: Document, source: str) -> Tree | None:
    """None where no label has an alternative."""
    labels = document.mentions
    linked = [at for at, label in enumerate(labels) if label.children or label.parent is not None]
    if not linked:
        return None
    tree = Tree([], [])

    def fault(cause: str) -> InputError:
        cure = "correct `parent` and `children`"
        return InputError(f"{cause}; {cure}", document.file or source, document.line)

    position = {label.key: at for at, label in enumerate(labels)}
    if len(position) < len(labels):
        key = next(label.key for at, label in enumerate(labels) if position[label.key] != at)
        raise fault(f"two labels have the id {key!r}")
    for at in linked:
        label = labels[at]
        for child in label.children:
            if child not in position:
                raise fault(f"label {label.key!r} has the child {child!r}, which does not exist")
            tree.by_children.append((at, position[child]))
        if label.parent is None or (label.key, label.parent, label.name) == _PUBLISHED_ORPHAN:
            continue
        if label.parent not in position:
            raise fault(
                f"label {label.key!r} has the parent {label.parent!r}, which does not exist"
            )
        tree.by_parent.append((position[label.parent], at))

    edges = {*tree.by_parent, *tree.by_children}
    if _too_deep(edges):
        if cycle := _cycle(edges):
            raise fault(f"labels {' → '.join(repr(labels[at].key) for at in cycle)} form a cycle")
        raise fault(f"labels are nested more than {MAX_DEPTH} deep")
    return tree


def _too_deep(edges: set[Edge]) -> bool:
    for _ in range(MAX_DEPTH):
        lower_ends = {lower for _, lower in edges}
        edges = {edge for edge in edges if edge[0] in lower_ends}
        if not edges:
            return False
    return True


def _cycle(edges: set[Edge]) -> list[int]:
    sorter: TopologicalSorter[int] = TopologicalSorter()
    for upper, lower in sorted(edges):
        sorter.add(lower, upper)
    try:
        sorter.prepare()
    except CycleError as error:
        return list(error.args[1])
    return []
