"""Turn a chapter's prose into the Markdown that Jupyter and Colab read."""

import posixpath
import re
from collections.abc import Mapping
from dataclasses import replace
from urllib.parse import unquote

from builder.chapter import tree
from builder.chapter.tree import Chapter, Node
from builder.chapter.write import Writer
from builder.execution.plan import Results

_CHINESE = re.compile(r"[\u2e80-\u9fff\uff00-\uffef]")


class Converter(Writer):
    """`addresses` says where each page and file is. A link to any other page becomes text."""

    def __init__(
        self, page: str, chapter: Chapter, results: Results, addresses: Mapping[str, str]
    ) -> None:
        super().__init__(chapter, results.values)
        self.page, self.addresses = page.replace(".zh.md", ".md"), addresses

    def __call__(self, block: Node) -> str:
        self.is_chinese = bool(_CHINESE.search(tree.plain([block])))
        return self.write(block).strip("\n")

    def write(self, node: Node) -> str:
        match node:
            case tree.Attributes() | tree.Terms() | tree.Generated():
                return ""
            case tree.Figure():
                return self.inline(node.children[1:]).strip()
            case tree.Link():
                return self._link(node)
            case tree.Emphasis() if self.is_chinese:
                # CommonMark prints the asterisks of **输入：**数据, as no space follows the colon.
                tag = "strong" if node.text == "**" else "em"
                return f"<{tag}>{self.inline(node.children)}</{tag}>"
        return super().write(node)

    def tex(self, formula: tree.Formula) -> str:
        """Jupyter would take the > that starts each quoted line for part of the formula."""
        tex = " ".join(super().tex(formula).split())
        return f" {tex} " if formula.displayed else tex

    def _link(self, link: tree.Link) -> str:
        target, mark, anchor = link.target.partition("#")
        name = posixpath.normpath(posixpath.join(posixpath.dirname(self.page), unquote(target)))
        address = self.addresses.get(name if target else self.page)
        is_page = target.endswith(".md") and ":" not in target
        if not is_page and (target or anchor.replace("-", ":", 1) in self.chapter.numbers):
            moved = replace(link, target=f"{address}{mark}{anchor}")
            return super().write(moved if target and address else link)
        text = self.inline(link.children)
        if address and address.endswith(".ipynb"):  # Jupyter names its headings in another way
            return f"[{text}]({address})" if target else text
        return f"[{text}]({address}{mark}{anchor})" if address else text
