"""Read the files that a page includes with ``--8<--``."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from builder.chapter import tree
from builder.chapter.errors import BookError
from builder.chapter.parse import parse
from builder.chapter.tree import Chapter, Node

Include = Callable[[str], str]  # puts the files in place of the lines that name them


def with_includes(chapter: Chapter, include: Include) -> Chapter:
    """Return the chapter with their blocks in it, or raise at a slip in one of them."""
    if tree.INCLUDE not in chapter.source:
        return chapter
    return replace(chapter, blocks=tuple(_filled(chapter.blocks, chapter.path, include)))


def _filled(nodes: Iterable[Node], path: str, include: Include, rule: str = "") -> Iterator[Node]:
    """`rule` is that of the table whose rows these are."""
    for node in nodes:
        if not (isinstance(node, tree.Directive | tree.Verbatim) and tree.INCLUDE in node.text):
            inner_rule = node.text if isinstance(node, tree.Table) else ""
            yield replace(node, children=tuple(_filled(node.children, path, include, inner_rule)))
            continue
        try:
            text = include(node.text)
            if isinstance(node, tree.Verbatim):
                yield replace(node, text=text)
            elif text == node.text:
                raise BookError(path, 1, 'no file is named; write --8<-- "notes/a.md"')
            elif rule:
                table, *rest = _blocks(path, f"{rule}\n{rule}\n{text}")
                yield from [*table.children[1:], *rest]
            else:
                yield from _blocks(path, text)
        except BookError as error:
            raise BookError(path, node.line, f"in what this includes, {error.message}") from None


def _blocks(path: str, text: str) -> tuple[Node, ...]:
    part = parse(path, text + "\n")
    if part.cells or part.wrong:
        raise BookError(path, 1, "a cell would never run")
    if part.find(tree.Answers):
        raise BookError(path, 1, "a question would be printed with its answer")
    if part.numbers or any(map(part.find, (tree.Value, tree.Figure, tree.Excerpt, tree.Terms))):
        raise BookError(path, 1, "values, figures, excerpts, terms and labels would be printed")
    return _unanchored(part.blocks)


def _unanchored(nodes: Iterable[Node]) -> tuple[Node, ...]:
    """The page may have given the same addresses to its own boxes and headings."""
    return tuple(replace(node, anchor="", children=_unanchored(node.children)) for node in nodes)
