"""Turn a chapter's prose into the Markdown that Jupyter and Colab read."""

import posixpath
import re
from collections.abc import Mapping
from dataclasses import replace
from urllib.parse import unquote

from markdown import markdown
from markdown.util import BLOCK_LEVEL_ELEMENTS

from builder.chapter import tree
from builder.chapter.tree import Chapter, Node
from builder.chapter.write import Writer
from builder.execution.plan import Results

_CHINESE = re.compile(r"[\u2e80-\u9fff\uff00-\uffef]")


class Converter(Writer):
    """`addresses` says where each page and file is. A link to any other becomes text."""

    def __init__(
        self, page: str, chapter: Chapter, results: Results, addresses: Mapping[str, str]
    ) -> None:
        super().__init__(chapter, results.values)
        self.page, self.addresses = page.replace(".zh.md", ".md"), addresses

    def __call__(self, block: Node, *, in_html: bool = False) -> str:
        self.is_chinese = bool(_CHINESE.search(tree.plain([block])))
        first = block.children[0] if block.children else block
        # CommonMark reads no Markdown in a block that starts with such a tag.
        opens = isinstance(first, tree.Tag) and first.name.strip("/") in BLOCK_LEVEL_ELEMENTS
        self.is_html = in_html or opens
        return self.write(block).strip("\n")

    def write(self, node: Node) -> str:
        match node:
            case tree.Attributes() | tree.Terms() | tree.Generated():
                return ""
            case tree.Figure():
                return self.inline(node.children[1:]).strip()
            case tree.Link() | tree.Literal() if self.is_html:
                text = self._link(node) if isinstance(node, tree.Link) else super().write(node)
                return markdown(text).removeprefix("<p>").removesuffix("</p>")
            case tree.Link():
                return self._link(node)
            case tree.Tag() if node.target:  # which leads from the page's address, not its file
                folder = re.sub(r"(/index|^index)?\.md$", "", self.page)
                address = self._address(folder, node.target)
                return node.text.replace(node.target, address or node.target)
            case tree.Emphasis() if self.is_chinese or self.is_html:
                # CommonMark prints the asterisks of **输入：**数据, as no space follows the colon.
                tag = "strong" if node.text == "**" else "em"
                return f"<{tag}>{self.inline(node.children)}</{tag}>"
        return super().write(node)

    def tex(self, formula: tree.Formula) -> str:
        """Jupyter would take the > that starts each quoted line for part of the formula."""
        tex = " ".join(super().tex(formula).split())
        return f" {tex} " if formula.displayed else tex

    def _address(self, folder: str, target: str) -> str:
        return self.addresses.get(posixpath.normpath(posixpath.join(folder, unquote(target))), "")

    def _link(self, link: tree.Link) -> str:
        target, mark, anchor = link.target.partition("#")
        is_equation = not target and anchor.replace("-", ":", 1) in self.chapter.numbers
        if is_equation or ":" in target or target.startswith("//"):
            return super().write(link)
        folder, own = posixpath.split(self.page)
        address = self._address(folder, target or own)
        if address.endswith(".ipynb"):  # Jupyter names its headings in another way
            address, mark, anchor = address if target else "", "", ""
        if not address or (address.startswith("data:") and not link.is_image):
            return self.inline(link.children)
        return super().write(replace(link, target=f"{address}{mark}{anchor}"))
