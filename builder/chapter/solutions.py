"""Take out of a chapter what its readers may not have: hidden cells, and perhaps solutions."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace

from builder.chapter import tree
from builder.chapter.answers import expression
from builder.chapter.errors import BookError
from builder.chapter.needs import needs
from builder.chapter.tree import Answers, Cell, Chapter, Node, remembered


def without_hidden(chapter: Chapter) -> Chapter:
    """No edition has these cells."""
    if not any("hidden" in cell.options for cell in (chapter.english or chapter).cells):
        return chapter
    english = chapter.english and without_hidden(chapter.english)
    return replace(chapter, blocks=tuple(_unhidden(chapter.blocks)), english=english)


def _unhidden(nodes: Iterable[Node]) -> Iterator[Node]:
    for node in nodes:
        if isinstance(node, tree.Passage):
            yield node
        elif not (isinstance(node, Cell) and "hidden" in node.options):
            yield replace(node, children=tuple(_unhidden(node.children)))


def without_solutions(chapter: Chapter, linked: Collection[str] = ()) -> Chapter:
    """Equations keep their numbers. A place in a solution whose anchor is in `linked` stays
    behind, empty, so that the link leads to the exercise. A question without points is there
    for readers to test themselves, and keeps its answer."""
    return replace(chapter, blocks=tuple(_kept(_unhidden(chapter.blocks), linked)), wrong=())


def _kept(nodes: Iterable[Node], linked: Collection[str], is_set: bool = False) -> Iterator[Node]:
    for node in nodes:
        kind = node.kind if isinstance(node, tree.Box) else ""
        if kind == "solution" or (isinstance(node, Cell) and "solves" in node.options):
            yield from _anchors([node], linked)
        elif isinstance(node, Answers) and (is_set or node.points is not None):
            prompts = (replace(o, text="", children=o.children[:1]) for o in node.children)
            yield replace(node, children=tuple(prompts), withheld=True)
            yield from _anchors([b for o in node.children for b in o.children[1:]], linked)
        elif isinstance(node, tree.Passage):
            yield node
        else:
            yield replace(node, children=tuple(_kept(node.children, linked, kind == "exercise")))


def _anchors(nodes: list[Node], linked: Collection[str]) -> Iterator[Node]:
    lines = {inner.anchor: inner.line for inner in tree.walk(nodes)}
    return (tree.Anchor(line, anchor=a) for a, line in lines.items() if a and a in linked)


def cited(chapter: Chapter) -> set[str]:
    """Return the anchors that a page links to, in itself or in another."""
    targets = [node.target for node in chapter.find(tree.Link) + chapter.find(tree.Tag)]
    return {target.partition("#")[2] for target in targets} | {
        reference.target for reference in chapter.find(tree.Reference)
    }


@remembered
def check_independent(student: Chapter, full: Chapter) -> None:
    """Raise if what stays would show something that a solution computes, or need a hidden cell.
    Hidden cells are there to give values, so prose may take those."""
    kept, names = {cell.name for cell in student.cells}, [cell.name for cell in full.cells]
    secret = {cell.name: cell for cell in full.cells if cell.name not in kept}
    uses: list[tuple[Node, int, str]] = [(c, names.index(c.name), c.code) for c in student.cells]
    for value in student.find(tree.Value):
        uses.append((value, ["", *names].index(value.after), f"({expression(value)})"))
    sources: list[tuple[Node, str]] = [(f, f.cell) for f in student.find(tree.Figure)]
    for node, count, code in uses:
        if not secret.keys().isdisjoint(names[:count]):
            earlier = full.cells[:count]
            public = needs([cell for cell in earlier if cell.name in kept], code)
            imports = {need.code for need in public if need.is_import}
            sources += [(node, n.cell) for n in needs(earlier, code) if n.code not in imports]
    for node, name in sorted(sources, key=lambda pair: pair[0].line):
        if name in secret and "hidden" not in secret[name].options:
            message = f"this uses the cell {name!r}, a solution that the student edition leaves out"
            raise BookError(full.path, node.line, message)
        if name in secret and not isinstance(node, tree.Value):
            raise BookError(full.path, node.line, f"this uses the cell {name!r}, which is hidden")
    _check_answers(student, full)


def _check_answers(student: Chapter, full: Chapter) -> None:
    """A graded number may be worked out from public data, but not be a public variable."""
    withheld = {part.name for part in student.find(Answers) if part.withheld and part.points}
    kept, names = {cell.name for cell in student.cells}, ["", *(cell.name for cell in full.cells)]
    for part in (part for part in full.find(Answers) if part.name in withheld):
        for value in (number.find(tree.Value)[0] for number in part.find(tree.Number)):
            needed = needs(full.cells[: names.index(value.after)], name := expression(value))
            if name.isidentifier() and needed and needed[-1].cell in kept:
                message = (
                    f"students can read this answer off the cell {needed[-1].cell!r}; "
                    "compute it in the solution, or in a cell with the option hidden"
                )
                raise BookError(full.path, part.line, message)
