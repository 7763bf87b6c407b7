"""The files that the site offers: the library's wheel, the notebooks and the editions."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fnmatch import fnmatch
from functools import cached_property
from pathlib import Path
from urllib.parse import quote
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url, write_file

from builder.chapter.errors import BookError
from builder.chapter.includes import with_includes
from builder.chapter.tree import Chapter
from builder.editions.notebooks import install
from builder.editions.notebooks.cells import as_file, notebook, words_in
from builder.editions.notebooks.markdown import Converter
from builder.editions.wheel import Wheel, build_wheel
from builder.execution.plan import Results
from builder.site import homework, links
from builder.site.book import Book, chinese_name, english_name


@dataclass(frozen=True)
class _Notebook:
    """All that a notebook's file depends on."""

    page: str
    chapter: Chapter
    results: Results
    root: Path
    library: Wheel  # which is named after the source, and so stands for the excerpts too
    fetch: str
    addresses: dict[str, str]
    words: dict[str, str]

    @cached_property
    def data(self) -> bytes:
        title = self.words["install"]
        files = self.results.files_for(self.chapter)
        first = install.first_cell(self.chapter, files, self.library, self.fetch, title)
        convert = Converter(self.page, self.chapter, self.results, self.addresses)
        return as_file(notebook(convert, self.results, self.root, self.words, first))


_made: dict[tuple[str, str], _Notebook] = {}  # by language and file, for the next rebuild


def wheel(book: Book) -> Wheel:
    return build_wheel(book.root)


def describe(page: Page, book: Book) -> None:
    """Tell the page's template which files go with it, and whether the PDF leaves it out."""
    name, extra = page.file.src_uri, book.config.extra
    if name in book.results and _has_notebook(page, book):
        page.meta["notebook"] = f"notebooks/{_stem(name)}.ipynb"
        page.meta["homework"] = homework.tags(page, book)
        if extra["editions"] and page in book.course:
            suffix = ".zh.pdf" if book.language == "zh" else ".pdf"
            page.meta["pdf"] = f"downloads/chapters/{_stem(english_name(name))}{suffix}"
    omitted = any(fnmatch(english_name(name), pattern) for pattern in extra.get("not_printed", []))
    page.meta["not_printed"] = omitted or name not in book.results


def listing(page: Page, book: Book) -> str:
    files = {"wheel": f"downloads/{wheel(book).name}", "notebooks": _notebooks_zip(book)}
    if book.config.extra["editions"]:
        files["pdf"] = f"downloads/book-{book.language}.pdf"
        files["offline"] = "downloads/book-offline.zip"
    return "\n".join(
        f'- <a href="{get_relative_url(url, page.url)}" download>{book.words[kind]}</a>'
        for kind, url in files.items()
    )


def offered(book: Book) -> Iterator[str]:
    """Yield the address of every file that the site will offer, in either language."""
    if (book.root / "pyproject.toml").exists():
        yield f"downloads/{wheel(book).name}"
    for language in ("en", "zh") if book.config.extra["book_has_twins"] else [book.language]:
        yield f"downloads/notebooks-{language}.zip"
        if book.config.extra["editions"]:
            yield from [f"downloads/book-{language}.pdf", "downloads/book-offline.zip"]
    for name in (english_name(page.file.src_uri) for page in book.course):
        for stem in (_stem(n) for n in (name, chinese_name(name)) if (book.docs / n).exists()):
            yield f"notebooks/{stem}.ipynb"
            if book.config.extra["editions"]:
                yield f"downloads/chapters/{stem}.pdf"


def publish(book: Book, *, serving: bool) -> None:
    if not (book.root / "pyproject.toml").exists():  # a book with no library to offer
        return
    library = wheel(book)
    write_file(library.data, str(book.site / "downloads" / library.name))
    fetch = _lasting_addresses(book, library) if book.config.site_url else ""

    pages = list(_chapters(book))
    alone = {page.file.src_uri: f"{_stem(page.file.src_uri)}.ipynb" for page in pages}
    zipped = {p.file.src_uri: f"{_sorting(book.number(p))}{alone[p.file.src_uri]}" for p in pages}
    for name, data in _notebooks(book, alone, library, fetch or install.carry(library.data)):
        # Any other page of the Chinese edition has the English notebook.
        if book.is_first or name.endswith(".zh.md") or book.is_chinese_alone(name):
            write_file(data, str(book.site / "notebooks" / alone[name]))
            if book.chapters[name].is_homework:
                script = homework.as_script(data)
                write_file(script, str(book.site / "notebooks" / f"{alone[name]}{homework.SUFFIX}"))
    method = ZIP_STORED if serving else ZIP_DEFLATED  # compressing takes a second
    with ZipFile(book.site / _notebooks_zip(book), "w", method) as archive:
        archive.writestr(f"notebooks/{library.name}", library.data)
        for name, data in _notebooks(book, zipped, library, fetch):
            archive.writestr(f"notebooks/{zipped[name]}", data)


def _lasting_addresses(book: Book, library: Wheel) -> str:
    """Publish what downloaded notebooks install from, and return the code that does so."""
    folder, address = book.site / "downloads", f"{book.config.site_url}downloads/"
    (folder / "requirements.txt").write_text(f"{address}{quote(library.name)}\n", encoding="utf-8")
    first = build_wheel(book.root, "0.1.0")  # that release's notebooks ask for it by this name
    (folder / first.name).write_bytes(first.data)
    return install.fetch_from(f"{address}requirements.txt")


def _stem(page: str) -> str:
    """Return ``svm.zh`` for ``methods/svm.zh.md``, and ``methods`` for ``methods/index.md``."""
    *_, folder, name = f"index/{page}".removesuffix(".md").split("/")
    return re.sub(r"^index\b(?!-)", folder, name)


def _sorting(number: str) -> str:
    """Return the start of a file's name, ``IV-02-`` for the chapter IV-2."""
    return re.sub(r"\d+$", lambda digits: f"{digits[0]:0>2}-", number)


def _notebooks_zip(book: Book) -> str:
    return f"downloads/notebooks-{book.language}.zip"


def _has_notebook(page: Page, book: Book) -> bool:
    return book.chapters[page.file.src_uri].is_homework or page in book.course


def _chapters(book: Book) -> Iterator[Page]:
    """Yield the chapters that have run, and report any two that would share a notebook."""
    owners: dict[str, str] = {}
    for page in book.nav.pages:
        if (name := page.file.src_uri) not in book.results or not _has_notebook(page, book):
            continue
        if (owner := owners.setdefault(_stem(name).casefold(), name)) == name:
            yield page
        else:
            message = f"{book.path(owner)} has the notebook {_stem(name)}.ipynb too; rename one"
            book.errors.append(BookError(book.path(name), 1, message))


def _notebooks(
    book: Book, files: dict[str, str], library: Wheel, fetch: str
) -> Iterator[tuple[str, bytes]]:
    """Yield each page of `files` with its notebook, which links to the site or else to `files`."""
    addresses = {english_name(name): file for name, file in files.items()}
    if book.config.site_url:
        addresses = {english_name(p.file.src_uri): p.canonical_url or "" for p in book.nav.pages}
    addresses |= links.from_afar(book)
    for name, file in files.items():
        source = (
            name,
            with_includes(book.chapters[name], book.include),
            book.results[name],
            book.root,
        )
        wanted = _Notebook(*source, library, fetch, addresses, words_in(book.language))
        if _made.get(key := (book.language, file)) != wanted:
            _made[key] = wanted
        yield name, _made[key].data
