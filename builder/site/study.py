"""Put the study scripts on the site, with a list of what a reader can read and pass."""

import json
from contextlib import suppress
from hashlib import sha256
from html import escape
from itertools import takewhile
from typing import Any

from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url, write_file
from turbohtml import Element

from builder.chapter.errors import BookError
from builder.chapter.questions import Question, questions
from builder.chapter.tree import Heading
from builder.site.book import Book, english_name
from builder.site.moves import moves
from builder.study import assets

FOLDER = "assets/study/"
PROGRESS = "reference/progress"  # the one page that needs the titles of all questions


def publish(book: Book) -> None:
    """Call this once the pages are rendered. Each gets its tags as ``page.meta["study"]``."""
    entries, titles = [], {}
    for page in book.nav.pages:
        entries.append(_entry(page, book, asked := _questions(page, book)))
        if page.file.src_uri in book.results:
            titles[_name(page)] = _titles(book.rendered[page.file.src_uri].root, asked)
    data = {"words": assets.words(book.language), "pages": entries}
    files = assets.files(bundled=book.has_npm) | {
        f"{book.language}.js": _script(data),
        f"{book.language}-titles.js": _script(data | {"titles": titles}),
    }
    for name, content in files.items():
        write_file(content, str(book.site / FOLDER / name))
    query = f"?v={sha256(b''.join(files.values())).hexdigest()[:12]}"
    kind = "" if book.has_npm else ' type="module"'
    all_moves = list(moves(book))
    for page in book.pages:
        moved = [(a, b, ids if _name(page) in (a, b, PROGRESS) else []) for a, b, ids in all_moves]
        folder = escape(get_relative_url(FOLDER, page.url))
        listed = book.language + ("-titles" if _name(page) == PROGRESS else "")
        page.meta["study"] = (
            f'<link rel="stylesheet" href="{folder}study.css{query}">'
            f'<script src="{folder}{listed}.js{query}"></script>'
            f'<script id="study-script" src="{folder}study.js{query}"'
            f' data-moves="{escape(json.dumps(moved))}"'
            f' data-page="{escape(_name(page))}"{kind}></script>'
        )


def _script(data: object) -> bytes:
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    return f"window.bookStudy={text}".encode()


def _name(page: Page) -> str:
    """Return the name under which a page's records are stored, in either language."""
    return english_name(page.file.src_uri).removesuffix(".md")


def _questions(page: Page, book: Book) -> list[Question]:
    if (name := page.file.src_uri) in book.results:
        with suppress(BookError):  # which writing the page reports
            return questions(book.chapters[name], book.results[name].values)
    return []


def _entry(page: Page, book: Book, asked: list[Question]) -> dict[str, Any]:
    """Return the ``Entry`` of ``study/js/site.js``. Any page with a question is a chapter here."""
    chapter = book.chapters.get(page.file.src_uri)
    title = f"{book.number(page)} {chapter.title}".strip() if chapter else page.title
    entry = {"name": _name(page), "url": page.url, "title": title}
    if not (chapter and (asked or page in book.course)):
        return entry
    headings = (heading.anchor for heading in chapter.find(Heading) if heading.level == 2)
    checked = (part for part in asked if part.version and (part.kind != "code" or part.tests))
    return entry | {
        "sections": list(takewhile(lambda anchor: anchor != "exercises", headings)) or [""],
        "tasks": {part.id: part.version for part in checked},
    }


def _titles(root: Element, asked: list[Question]) -> dict[str, dict[str, str]]:
    """Return the anchor and the title of each part's box, with its formulas as TeX."""
    titles = {}
    for part in asked:
        anchor = (part.box and part.box.anchor) or part.id
        found = root.select(f'[id="{anchor}"] > :is(.admonition-title, summary)')
        titles[part.id] = {"anchor": anchor, "title": found[0].text.strip() if found else part.id}
    return titles
