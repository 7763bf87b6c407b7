"""Write each language's search index: the places of the book, and the ways to ask for them."""

import json
import posixpath
import re
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from mkdocs.structure.pages import Page
from mkdocs.utils import write_file
from turbohtml import Element

from builder.chapter.tree import CITABLE, Box
from builder.site import search_words
from builder.site.book import Book, english_name
from builder.site.glossary import entries

_LISTS_ONLY = ("glossary", "mistakes")  # whose content is found where it comes from
_MAPS = ("li-hang", "zhou")  # whose rows lead from the numbers of another book to places here
_NOT_PROSE = (
    "pre, div.arithmatex, .slider, .caption-prefix, .points, .output, .doc-section-title, "
    "h1 > .number"
)
_ANSWERS = ".solution, .hint, .answers"  # a snippet would give one away, or quote a wrong one
_CITABLE = ", ".join(f".{kind}[id]" for kind in CITABLE)
_PARTS = "h2, h3, h4, p, li, tr, .proof, [id]"
_PARAGRAPHS = ".field-body, :is(p, li):not(.admonition-title, :has(p, li), .field-body *)"
_ASIDES = ("summary", "exercises", "credit-and-further-reading")


@dataclass
class _Place:
    """js/ranking.js describes it."""

    url: str
    kind: str
    names: list[str]
    within: "_Place | None" = None
    text: list[str] = field(default_factory=list)


class _Index:
    def __init__(self, book: Book) -> None:
        self.book, self.terms = book, {(e.page, e.term.anchor): e for e in entries(book)}
        self.places: list[_Place] = []
        self.holders: dict[str, _Place] = {}  # the place that holds each address
        self.numbers: list[tuple[str, str, str, str]] = []  # author, number, title and address

    def add(self, url: str, kind: str, name: str, within: _Place | None) -> _Place:
        self.places.append(place := _Place(url, kind, [name], within))
        self.holders[url] = place
        return place

    def read(self, page: Page, root: Element) -> None:
        """Give each paragraph to the box that holds it, or else to its section."""
        name, url = english_name(page.file.src_uri), self.url(page)
        stem = Path(name).stem
        is_manual = not url or (url.startswith("reference/") and "mathematics" not in url)
        kind = "api" if "/api/" in url else "manual" if is_manual else "section"
        kind = "aside" if stem in (*_MAPS, "bibliography") else kind
        title = "".join(map(_text, root.select("h1")[:1]))
        top = section = part = self.add(url, kind, title or page.title or "", None)
        if number := self.book.number(page):
            self.numbers.append(("", number, f"{number} {title}", url))
        for element in [] if stem in _LISTS_ONLY else root.select(_PARTS):
            address, box = f"{url}#{element.attr('id')}", element.closest(_CITABLE)
            place = self.holders.get(f"{url}#{box.attr('id')}", section) if box else section
            if element.matches("h2, h3, h4"):
                role = "aside" if element.attr("id") in _ASIDES else kind
                above = top if element.tag == "h2" else part
                section = self.add(address, role, _text(element), above)
                part = section if element.tag == "h2" else part
            elif element.matches(_CITABLE):
                role = "exercise" if element.matches(".exercise") else "box"
                self.add(address, role, _text(element.select("p, summary")[0]), section)
            elif work := stem == "bibliography" and element.select("li > [id]"):
                author = _text(element.select("strong")[0])
                place = self.add(f"{url}#{work[0].attr('id')}", "aside", author, top)
                place.text = [_text(element).removeprefix(author).strip()]
            elif term := self.terms.get((name, element.attr("id") or "")):
                place = self.add(address, "term", "", section)
                place.names = list(dict.fromkeys([*term.term.names, *term.other_names]))
                place.text = [term.term.text]
            else:
                self.holders.setdefault(address, place)
                if element.matches(".proof") and "Proof" not in section.names:
                    section.names.append("Proof")  # for those who ask for a derivation
                if element.tag == "tr" and stem not in _MAPS:
                    place.text.append(" · ".join(map(_text, element.select("th, td"))))
                elif element.matches(_PARAGRAPHS):
                    place.text.append(_text(element))
        for found in self.book.chapters[name].find(Box):
            if his := re.match(r"Li Hang's (\w+ \d+\.\d+)", found.title.text):
                self.numbers.append(("li-hang", his[1], "", f"{url}#{found.anchor}"))

    def follow(self, page: Page, root: Element) -> None:
        """A row lends its words to the places that it links, and says what the book leaves out."""
        author, url = Path(english_name(page.file.src_uri)).stem, self.url(page)
        for element in root.select("h2, tr:has(td)"):
            if element.tag == "h2":
                part = self.holders[f"{url}#{element.attr('id')}"]
                if chapter := re.fullmatch(r"chapter-(\d+)", element.attr("id") or ""):
                    self.numbers.append((author, chapter[1], "", part.url))
                continue
            first, *_, here = element.select("td")
            if first.find("a"):
                continue
            number, links = _text(first), list(self.links(url, here))
            for label, address in links:
                self.numbers.append((author, number, f"{number} {label}", address))
                if number[0].isdigit() and label not in self.holders[address].names:
                    self.holders[address].names.append(label)
            if author == "zhou" and (not links or _text(here) != links[0][0]):
                self.places.append(_Place(part.url, "gap", [f"{number} {_text(here)}"], part))
                if not links:
                    self.numbers.append((author, number, self.places[-1].names[0], part.url))

    def links(self, url: str, cell: Element) -> Iterator[tuple[str, str]]:
        for link in cell.select("a[href]"):
            path, mark, anchor = (link.attr("href") or "").partition("#")
            page = posixpath.normpath(posixpath.join(url, path)) + "/"
            if page in self.holders:  # CHAPTERS may have left it out
                address = page + mark + anchor
                yield _text(link), address if address in self.holders else page

    def url(self, page: Page) -> str:
        return page.url.removeprefix(self.book.home)

    def as_data(self) -> dict[str, Any]:
        at = {id(place): index for index, place in enumerate(self.places)}
        places = [vars(place) | {"within": at.get(id(place.within))} for place in self.places]
        numbers = [
            [*row, at[id(self.holders[row[3]])]] for row in self.numbers if row[3] in self.holders
        ]
        return {"places": places, "numbers": numbers}


def publish(book: Book) -> None:
    index, roots = _Index(book), []
    for page in book.pages:
        name = page.file.src_uri
        if name in book.results:
            root = deepcopy(book.rendered[name].root).remove(f"{_NOT_PROSE}, {_ANSWERS}")
            index.read(page, root)
            roots += [(page, root)] if Path(english_name(name)).stem in _MAPS else []
    for page, root in roots:
        index.follow(page, root)
    data = index.as_data()
    data |= search_words.for_text(json.dumps(data, ensure_ascii=False))
    script = f"var bookIndex = {json.dumps(data, ensure_ascii=False, separators=(',', ':'))}"
    write_file(script.encode(), str(book.site / book.home / "search" / "places.js"))


def _text(element: Element) -> str:
    return " ".join(element.text.split())
