"""A page's HTML, read once into a tree, and tied to the blocks that it was made from."""

from collections.abc import Iterator

from turbohtml import Comment, Element, NodeFilter, NodeIterator, parse_fragment

from builder.chapter import slips
from builder.chapter.errors import BookError
from builder.chapter.tree import Chapter, Directive

_END = "end of block "


def end_of_block(index: int) -> str:
    """Return the comment by which `Rendered` knows the elements of a block."""
    return f"<!--{_END}{index}-->"


class Rendered:
    def __init__(self, html: str) -> None:
        self.root = parse_fragment(html, positions=False)
        self.pieces: dict[int, list[Element]] = {}  # the elements of each block, by its index

    def finish(self) -> str:
        """Return the page without any comment. What else is made of it needs no permalinks."""
        elements: list[Element] = []
        for node in self.root.children:
            if isinstance(node, Element):
                elements.append(node)
            elif isinstance(node, Comment) and node.data.startswith(_END):
                self.pieces[int(node.data.removeprefix(_END))], elements = elements, []
        for comment in list(NodeIterator(self.root, NodeFilter.SHOW_COMMENT)):
            comment.extract()
        html = self.root.inner_html
        self.root.remove("a.headerlink")
        return html

    def formulas(self) -> list[tuple[str, bool]]:
        """Return the TeX of each formula, and whether it is displayed."""
        return [(part.text[2:-2], part.tag == "div") for part in self.root.select(".arithmatex")]

    def raw_text(self, chapter: Chapter) -> Iterator[BookError]:
        """Find the syntax that docstrings would print as it was typed."""
        for index, block in enumerate(chapter.blocks):
            if isinstance(block, Directive) and block.text.startswith(":::"):
                part = parse_fragment("".join(e.html for e in self.pieces.get(index, [])))
                text = "\n".join(part.remove("code, pre, .arithmatex").strings)
                for _, problem in slips.in_text(text):
                    yield BookError(chapter.path, block.line, f"in what this includes, {problem}")
