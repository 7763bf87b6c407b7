"""Give the site what it needs to run cells in the browser."""

from mkdocs.exceptions import PluginError
from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url

from builder.live.page import Live
from builder.live.runtime import PackageError
from builder.site.book import Book, english_name


def publish(book: Book) -> Live:
    try:
        return Live(book.root, book.site, npm=book.has_npm)
    except PackageError as error:
        raise PluginError(str(error)) from None


def tags(live: Live, page: Page, book: Book) -> str:
    if (name := page.file.src_uri) not in book.results:
        return ""
    folder = get_relative_url("assets/live/", page.url)
    page_name = english_name(name).removesuffix(".md")
    return live.tags(book.chapters[name], book.results[name], page_name, book.language, folder)
