"""Publish only what the navigation leads to, and check that every link leads somewhere."""

import logging
import posixpath
from base64 import b64encode
from collections.abc import Collection
from fnmatch import fnmatch
from mimetypes import guess_type
from urllib.parse import unquote, urlsplit

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url

from builder.chapter.tree import remembered
from builder.site.book import Book, english_name, is_selected

log = logging.getLogger("mkdocs.builder")
_UNUSED = ("assets/javascripts/lunr/", "assets/javascripts/workers/")  # the theme's own search


def withhold_unlisted(nav: Navigation, config: MkDocsConfig, files: Files) -> None:
    listed = {page.file.src_uri for page in nav.pages}
    for file in files.documentation_pages():
        if file.src_uri not in listed and not _is_asked_for(file, config):
            file.inclusion = InclusionLevel.EXCLUDED
            log.info("%s is not in the nav, so it is not published", file.src_uri)


def unlink_withheld(book: Book) -> None:
    """Leave the words of each link into a page that the nav has dropped."""
    dropped = {
        _path(file) for file in book.files.documentation_pages(inclusion=InclusionLevel.is_excluded)
    }
    for page in book.pages if dropped else []:
        dead = {link for link, path, _ in _links(page, book) if path in dropped}
        for link in book.rendered[page.file.src_uri].root.select("a[href]"):
            if link.attr("href") in dead:
                link.unwrap()


def signpost(page: Page) -> str:
    """Return a page that passes the reader on to its place in the Chinese edition."""
    address, title = get_relative_url(f"zh/{page.url}", page.url), page.title
    return (
        f'<!doctype html><html lang="zh"><meta charset="utf-8"><title>{title}</title>'
        f'<a class="left-out" href="{address}">{title}</a>'
        "<script>location.replace(document.links[0].href + location.hash)</script>"
    )


def withhold_unused(book: Book) -> None:
    used = {path for page in book.pages for _, path, _ in _links(page, book)}
    for file in book.files:
        is_unused = _is_attached(file, book) and _path(file) not in used
        if (is_unused and not _is_asked_for(file, book.config)) or file.src_uri.startswith(_UNUSED):
            file.inclusion = InclusionLevel.EXCLUDED


def from_afar(book: Book) -> dict[str, str]:
    """Say where a notebook finds the author's files. With no `site_url`, it carries the images."""
    files = [f for f in book.files if _is_attached(f, book) and f.inclusion.is_included()]
    if book.config.site_url:
        return {file.src_uri: book.config.site_url + file.url for file in files}
    return {
        file.src_uri: f"data:{kind};base64,{b64encode(file.content_bytes).decode()}"
        for file in files
        if (kind := guess_type(file.src_uri)[0] or "").startswith("image/")
    }


def _is_attached(file: File, book: Book) -> bool:
    return file.src_dir == book.config.docs_dir and not file.is_documentation_page()


def _is_asked_for(file: File, config: MkDocsConfig) -> bool:
    named = [
        *config.extra_css,
        *config.extra_javascript,
        *map(config.theme.get, ["logo", "favicon"]),
    ]
    patterns = [*map(str, named), *config.extra.get("also_publish", [])]
    return any(fnmatch(english_name(file.src_uri), pattern) for pattern in patterns)


def _path(file: File) -> str:
    return posixpath.normpath(unquote(file.url))


def _links(page: Page, book: Book) -> list[tuple[str, str, str]]:
    """Return each address within the site, its path from the top, and its anchor."""
    links = dict.fromkeys(link.url for link in book.rendered[page.file.src_uri].root.links())
    return _resolved(page.url, tuple(links))


@remembered
def _resolved(page: str, links: tuple[str, ...]) -> list[tuple[str, str, str]]:
    found = []
    for link, url in zip(links, map(urlsplit, links), strict=True):
        if not (url.scheme or url.netloc):
            path = posixpath.join(posixpath.dirname(page), url.path) if url.path else page
            found.append((link, posixpath.normpath(unquote(path)), unquote(url.fragment)))
    return found


def dead_links(book: Book, downloads: Collection[str]) -> None:
    """Report them. Places go unchecked in a page that is not shown in full."""
    files = {_path(file): file for file in book.files if file.inclusion.is_included()}
    places = {
        name: {e.attr("id") or e.attr("name") for e in rendered.root.select("[id], a[name]")}
        for name, rendered in book.rendered.items()
        if name in book.results
    }
    for page in book.pages:
        name = page.file.src_uri
        for link, path, place in _links(page, book):
            if not (target := files.get(path)):
                is_made = (
                    path.startswith(("assets/figures/", "licences.txt"))
                    and (book.site / path).is_file()
                )
                is_left_out = path.endswith(".md") and not is_selected(path)
                if not (is_made or is_left_out or path in downloads):
                    book.report(
                        name, f"({link})", f"the link {link!r} leads to no file of the book"
                    )
            elif place and place not in places.get(target.src_uri, [place]):
                file = "" if link[0] == "#" else posixpath.basename(english_name(target.src_uri))
                message = f"the link to {target.src_uri} names #{place}, which is not there"
                book.report(name, f"{file}#{place})", message)
