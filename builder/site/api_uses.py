"""List, under each entry of the library's reference, the chapters that use it."""

import re
from functools import cached_property, lru_cache
from html import escape

from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url
from turbohtml import Element

from builder.chapter.tree import Chapter, Excerpt
from builder.site.api_links import IMPORT, Linker, full_name, imports
from builder.site.book import Book


def place(name: str) -> str:
    """Return the empty list. It is filled after the cache, so a cell's edit renders no entry."""
    return f'<div class="doc-uses" data-name="{name}"></div>'


@lru_cache(maxsize=4096)
def _words(code: str) -> frozenset[str]:
    """Return the dotted names in `code`, less those of its imports, comments and strings."""
    code = re.sub(r'#.*|(?<!f)"[^"{\n]*"', "", IMPORT.sub("", code))
    return frozenset(re.findall(r"(?<![\w.])[A-Za-z][\w.]*", code))


def first_uses(chapter: Chapter, linker: Linker) -> dict[str, str]:
    """Return the anchor of the first cell that uses each name, an unfolded one if there is any."""
    known: dict[str, str] = {}
    uses: list[tuple[bool, str, str]] = []
    for cell in chapter.cells:
        if "slm_core" in cell.code:
            known |= {k: v for k, v in imports(cell.code).items() if v.startswith("slm_core.")}
        if any(name in cell.code for name in known):
            folded = bool(cell.options.keys() & {"fold", "check", "tests", "solves"})
            words = (word for word in _words(cell.code) if word.partition(".")[0] in known)
            uses += [(folded, full_name(word, known), f"#cell-{cell.name}") for word in words]
    for excerpt in chapter.find(Excerpt):
        uses.append((True, full_name(excerpt.text.rpartition("::")[2], linker.bare), ""))
    first: dict[str, str] = {}
    for _, dotted, anchor in sorted(uses, key=lambda use: use[0]):
        if (name := ".".join(dotted.split(".")[:3])) in linker.pages:
            first.setdefault(name, anchor)
    return first


class Uses:
    def __init__(self, book: Book, linker: Linker) -> None:
        self.book, self.linker = book, linker

    @cached_property
    def _chapters(self) -> dict[str, list[tuple[str, str, str]]]:
        """The number, title and address of the chapters that use each name."""
        book, found = self.book, dict[str, list[tuple[str, str, str]]]()
        for page in book.course:
            if chapter := book.chapters.get(page.file.src_uri):
                label = book.number(page), escape(chapter.title)
                for name, anchor in first_uses(chapter, self.linker).items():
                    found.setdefault(name, []).append((*label, page.url + anchor))
        return found

    def fill(self, root: Element, page: Page) -> None:
        title = f'<span class="doc-section-title">{self.book.words["used_in"]}</span>'
        for listing in root.select(".doc-uses"):
            links = [
                f'<a href="{get_relative_url(url, page.url)}"><b>{number}</b>&nbsp;{name}</a>'
                for number, name, url in self._chapters.get(listing.attr("data-name") or "", [])
            ]
            listing.set_inner_html(" ".join([title, *links]) if links else "")
