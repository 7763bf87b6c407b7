"""Complete the library's entries before mkdocstrings renders them.

Examples get their imports, entries their source, and a translated page its summaries, which it
holds in a ``labels`` block. The templates in api_templates/ place what is left in ``extra``.
"""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from griffe import DocstringSectionKind as Kind
from mkdocs.structure.pages import Page
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer
from turbohtml import parse_fragment

from builder.chapter import excerpts
from builder.chapter.errors import BookError
from builder.chapter.tree import Directive, Excerpt
from builder.execution.cache import Cache
from builder.site import api_links, api_uses
from builder.site.book import Book

Entry = Any  # griffe's description of a package, class, function or constant


def with_imports(example: str, public: Mapping[str, str], earlier: str = "") -> str:
    """Start a doctest with the imports that it leaves to its module, unless `earlier` has them."""
    code = "\n".join(re.findall(r"(?m)^(?:>>>|\.\.\.) (.*)", f"{earlier}\n{example}"))
    bare = re.sub(r'#.*|(?<!f)"[^"{\n]*"', "", code)
    used = set(re.findall(r"(?<![\w.])\w+\b(?! ?=[^=])", bare))
    used -= {*api_links.imports(code), *re.findall(r"(?m)^(\w+) = ", code)}
    packages: dict[str, list[str]] = {}
    for name in sorted(used & public.keys()):
        packages.setdefault(public[name].rpartition(".")[0], []).append(name)
    lines = ["import numpy as np"] * ("np" in used)
    lines += [
        f"from {package} import {', '.join(packages[package])}" for package in sorted(packages)
    ]
    return "".join(f">>> {line}\n" for line in lines) + example


def documented(package: Entry) -> Iterator[Entry]:
    """Yield all that has a docstring on a package's page."""
    yield package
    for entry in (package[str(name)] for name in package.exports):
        members = (member for name, member in entry.members.items() if not name.startswith("_"))
        yield from (each for each in (entry, *members) if each.docstring)


def _excerpt_target(entry: Entry) -> str:
    name = entry.path.removeprefix(f"{entry.module.path}.")
    return f"{entry.relative_package_filepath.as_posix()}::{name}"


class Entries:
    def __init__(self, book: Book, linker: api_links.Linker) -> None:
        self.book, self.linker = book, linker
        self.public = {name.rpartition(".")[2]: name for name in linker.pages}

    def complete(self, page: Page) -> list[BookError]:
        """Prepare what the page asks mkdocstrings for. Return the faults of its translation."""
        name = page.file.src_uri
        directives = self.book.chapters[name].find(Directive) if name in self.book.results else []
        targets = (directive.text.split()[1] for directive in directives if " " in directive.text)
        if not (names := [target for target in targets if re.fullmatch(r"slm_core\.\w+", target)]):
            return []
        plugin: Any = self.book.config.plugins["mkdocstrings"]
        handler = plugin.get_handler("python")
        packages = [handler.collect(name, handler.get_options({})) for name in names]
        entries = [entry for package in packages for entry in documented(package)]
        inputs = [Path(__file__), Path(api_links.__file__), Path(excerpts.__file__)]
        cache = Cache(self.book.root / ".cache" / "sources", inputs)
        for entry in entries:
            self._complete_sections(entry)
            if entry.path in self.linker.pages:
                more = api_uses.place(entry.path) + self._source(entry, page, cache)
                entry.extra["book"]["more"] = more
        return list(self._translate(entries, page))

    def _complete_sections(self, entry: Entry) -> None:
        earlier = ""
        for section in entry.docstring.parsed:
            if section.kind is Kind.admonition and section.title == "Notes":
                section.title = self.book.words["notes"]
            blocks = section.value if section.kind is Kind.examples else []
            for index, (kind, text) in enumerate(blocks):
                if kind is Kind.examples:
                    blocks[index] = kind, with_imports(text, self.public, earlier)
                    earlier += blocks[index][1] + "\n"

    def _source(self, entry: Entry, page: Page, cache: Cache) -> str:
        """Return a function or a class, folded, and with it a `fit` that the class inherits."""
        if not (entry.is_function or entry.members):
            return ""
        shown = [entry.final_target]
        if entry.is_class and "fit" not in entry.members and "fit" in entry.inherited_members:
            shown.append(entry.inherited_members["fit"].final_target)
        targets = [_excerpt_target(part) for part in shown]
        key = cache.key(targets, [part.lines for part in shown], self.linker.bare)
        stored = cache.load(entry.path)
        if not stored or stored["key"] != key:
            name = self.book.path(page.file.src_uri)
            code = (excerpts.read_excerpt(self.book.root, name, Excerpt(1, t)) for t in targets)
            html = highlight("\n\n\n".join(code), PythonLexer(), HtmlFormatter(nowrap=True))
            self.linker.library_code(listing := parse_fragment(html), page.url)
            stored = {"key": key, "html": listing.inner_html}
            cache.store(entry.path, stored)
        return (
            f'<details class="code doc-source"><summary>{self.book.words["source"]}</summary>'
            f'<div class="no-copy highlight"><pre><code>{stored["html"]}</code></pre></div>'
            "</details>"
        )

    def _translate(self, entries: list[Entry], page: Page) -> Iterator[BookError]:
        """Replace each first paragraph. Its English is the key, so an edit leaves it unmatched."""
        chapter = self.book.chapters[page.file.src_uri]
        if not chapter.english:
            return
        labels, wanted = chapter.labels or {}, set()
        lines = {phrase.english: phrase.line for phrase in chapter.phrases or ()}
        for entry in entries:
            opening = entry.docstring.parsed[0]
            summary, gap, rest = opening.value.partition("\n\n")
            wanted.add(summary := " ".join(summary.split()))
            opening.value = labels.get(summary, summary) + gap + rest
            if not re.search("[一-鿿]", labels.get(summary, "")):
                message = f"the summary of {entry.path} needs the label `{summary} => …`"
                yield BookError(chapter.path, min(lines.values(), default=1), message)
        for summary in sorted(labels.keys() - wanted):
            message = f"no docstring starts with {summary!r} any more"
            yield BookError(chapter.path, lines[summary], message)
