"""The lists that the build writes where a page holds a mark such as ``<!-- mistakes -->``."""

import re
from dataclasses import replace

from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url

from builder.chapter.tree import Attributes, Box, Node, Text
from builder.chapter.write import Writer
from builder.site import downloads, glossary
from builder.site.book import Book, english_name


def _mistakes(page: Page, book: Book) -> str:
    """Return a section for each chapter that has common mistakes."""
    sections = []
    for name in (entry.file.src_uri for entry in book.course if entry.file.src_uri in book.results):
        chapter, items = book.chapters[name], []
        address = get_relative_url(english_name(name), page.file.src_uri)
        writer = Writer(chapter, book.results[name].values)
        for box in (box for box in chapter.find(Box) if box.kind == "mistake"):
            title = writer.inline(map(_bracketless, box.title.children)).strip()
            claim = re.sub("^[^:：“]*[:：] *", "", title)
            items.append(f"- [{claim}]({address}#{box.anchor})")
        if items:
            anchor = english_name(name).removesuffix(".md").replace("/", "-")
            words = chapter.heading.children if chapter.heading else [Text(1, chapter.title)]
            title = writer.inline(node for node in words if not isinstance(node, Attributes))
            sections.append(f"## {title} {{#{anchor}}}\n\n" + "\n".join(items))
    return "\n\n".join(sections)


def _bracketless(node: Node) -> Node:
    """The bracket of (0, 1] would end a link."""
    text = node.text.replace("[", "&#91;").replace("]", "&#93;")
    return replace(node, text=text) if isinstance(node, Text) else node


LISTS = {"mistakes": _mistakes, "downloads": downloads.listing, "glossary": glossary.listing}
