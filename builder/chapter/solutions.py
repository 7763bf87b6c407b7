"""Take the solutions out of a chapter, for the student edition."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace

from builder.chapter import tree
from builder.chapter.errors import BookError
from builder.chapter.needs import needs
from builder.chapter.tree import Cell, Chapter, Node


def without_solutions(chapter: Chapter, linked: Collection[str] = ()) -> Chapter:
    """Equations keep their numbers. A place in a solution whose anchor is in `linked` stays
    behind, empty, so that the link leads to the exercise."""
    return replace(chapter, blocks=tuple(_kept(chapter.blocks, linked)), wrong=())


def _kept(nodes: Iterable[Node], linked: Collection[str]) -> Iterator[Node]:
    for node in nodes:
        is_box = isinstance(node, tree.Box) and node.kind == "solution"
        if is_box or (isinstance(node, Cell) and "solves" in node.options):
            anchors = dict.fromkeys(inner.anchor for inner in tree.walk([node]))
            yield from (tree.Anchor(node.line, anchor=a) for a in anchors if a and a in linked)
        elif isinstance(node, tree.Passage):
            yield node
        else:
            yield replace(node, children=tuple(_kept(node.children, linked)))


def cited(chapter: Chapter) -> set[str]:
    """Return the anchors that a page links to, in itself or in another."""
    targets = [node.target for node in chapter.find(tree.Link) + chapter.find(tree.Tag)]
    return {target.partition("#")[2] for target in targets} | {
        reference.target for reference in chapter.find(tree.Reference)
    }


def check_independent(student: Chapter, full: Chapter) -> None:
    """Raise if what stays would show something that a solution computes."""
    kept = {cell.name for cell in student.cells}
    secret = {cell.name: cell.line for cell in full.cells if cell.name not in kept}
    uses = [(cell.line, cell.code) for cell in student.cells]
    uses += [(value.line, f'f"""{{{value.text}}}"""') for value in student.find(tree.Value)]
    sources = [(figure.line, figure.cell) for figure in student.find(tree.Figure)]
    for line, code in uses:
        if secret and line > min(secret.values()):
            earlier = [cell for cell in full.cells if cell.line < line]
            public = needs([cell for cell in earlier if cell.name in kept], code)
            imports = {need.code for need in public if need.is_import}
            sources += [(line, n.cell) for n in needs(earlier, code) if n.code not in imports]
    for line, name in sorted(sources):
        if name in secret:
            message = f"this uses the cell {name!r}, a solution that the student edition leaves out"
            raise BookError(full.path, line, message)
