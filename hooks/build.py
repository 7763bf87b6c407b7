"""One build of one language: its pages, their results and the errors found so far."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from fnmatch import fnmatch
from hashlib import sha256
from pathlib import Path

from hooks.chapter import Chapter, parse
from hooks.errors import BookError, locate
from hooks.execute import plan
from hooks.schedule import Results, run_all
from hooks.twins import borrow_anchors, borrow_cells, first_difference


def english_name(name: str) -> str:
    return name.replace(".zh.md", ".md")


def chinese_name(name: str) -> str:
    return english_name(name).removesuffix(".md") + ".zh.md"


def is_selected(name: str) -> bool:
    """Say whether the ``CHAPTERS`` environment variable lets this page be built."""
    chosen = os.environ.get("CHAPTERS")
    return not chosen or Path(english_name(name)).stem in chosen.split(",")


@dataclass
class Build:
    """Pages are named by their paths under `docs`."""

    root: Path
    docs: Path
    site: Path
    chapters: dict[str, Chapter] = field(default_factory=dict)
    results: dict[str, Results] = field(default_factory=dict)
    failures: dict[str, BookError] = field(default_factory=dict)  # pages that cannot be shown
    errors: list[BookError] = field(default_factory=list)
    formulas: dict[tuple[str, bool], str] = field(default_factory=dict)  # and a page with each

    def path(self, name: str) -> str:
        """Return a page's path as its author would type it."""
        return Path(os.path.relpath(self.docs / name, self.root)).as_posix()

    def source(self, name: str) -> str:
        return (self.docs / name).read_text(encoding="utf-8-sig")

    def report(self, name: str, fragment: str, message: str) -> None:
        """Note an error at the line of the page that holds `fragment`."""
        line = locate(self.source(name), fragment)
        self.errors.append(BookError(self.path(name), line, message))

    def fail(self, name: str, error: BookError) -> None:
        self.failures[name] = error
        if error not in self.errors:
            self.errors.append(error)

    def run(self, names: list[str]) -> None:
        """Read the pages in both languages, and run each pair once."""
        editions = {}
        for name in sorted({english_name(name) for name in names if is_selected(name)}):
            editions[name] = self._read_editions(name)
        plans = {name: plan(self.chapters[name]) for name, pair in editions.items() if pair}
        prune = not os.environ.get("CHAPTERS")
        for name, result in run_all(plans, self.root, prune=prune).items():
            for edition in editions[name]:
                if isinstance(result, BookError):
                    self.fail(edition, result)
                else:
                    self.results[edition] = result

    def _read_editions(self, english: str) -> list[str]:
        """Parse a page and its twin, and return the names of those that could be read."""
        chinese = chinese_name(english)
        try:
            if not (self.docs / english).exists():
                raise BookError(self.path(chinese), 1, "this page has no English twin")
            self.chapters[english] = parse(self.path(english), self.source(english))
            if (self.docs / chinese).exists():
                translation = parse(self.path(chinese), self.source(chinese))
                translation = borrow_anchors(translation, self.chapters[english])
                self.chapters[chinese] = borrow_cells(translation, self.chapters[english])
        except BookError as error:
            for name in {english, chinese} - self.chapters.keys():
                self.fail(name, error)
        return [name for name in (english, chinese) if name in self.chapters]

    def twin_faults(self, english_only: list[str]) -> Iterator[BookError]:
        """Yield what is missing from the translation, or out of step with the English."""
        for name, english in self.chapters.items():
            twin = chinese_name(name)
            if name == twin or twin in self.failures:
                continue
            if twin in self.chapters:
                if difference := first_difference(self.chapters[twin], english):
                    yield difference
            elif not any(fnmatch(name, pattern) for pattern in english_only):
                yield BookError(english.path, 1, f"the translation {self.path(twin)} is missing")

    def publish_figure(self, svg: str) -> str:
        """Write a figure into the site, under a name that both languages arrive at."""
        url = f"assets/figures/{sha256(svg.encode()).hexdigest()[:16]}.svg"
        (self.site / url).parent.mkdir(parents=True, exist_ok=True)
        (self.site / url).write_text(svg, encoding="utf-8")
        return url
