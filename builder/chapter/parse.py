"""Split a Markdown page into prose and fenced blocks."""

import re
import shlex
from dataclasses import dataclass, field
from functools import lru_cache

from builder.chapter.errors import BookError
from builder.chapter.labels import PLACE

_FENCE = re.compile(r"(?P<indent> *)(?P<marker>`{3,}|~{3,}) *(?P<info>[^`]*)$")
_NAME = r"[\w-]+"
_OPTIONS = {
    "name": _NAME,
    "fold": "",
    "check": "",
    "table": "",
    "knobs": _NAME,
    "stub": "",
    "tests": _NAME,
    "solves": _NAME,
    "norun": "",
    "stderr": "",
    "warns": r"\w+",
    "raises": r"\w+",
    "timeout": r"[1-9]\d*",
    "start": ".+",
}

# `mkdocs serve` goes through every chapter after each save. A function with this decorator works
# only on those that changed, so no caller may alter what it returns.
remembered = lru_cache(maxsize=256)


@dataclass(frozen=True)
class Prose:
    line: int
    text: str
    after: str  # the name of the nearest cell above, or ""

    def line_at(self, position: int) -> int:
        return self.line + self.text.count("\n", 0, position)


@dataclass(frozen=True)
class Fence:
    """A block that means nothing special, and is passed on as written."""

    text: str


@dataclass(frozen=True)
class Excerpt:
    line: int
    indent: str
    target: str


@dataclass(frozen=True)
class Term:
    names: tuple[str, ...]  # the book's own first, then abbreviations and synonyms
    definition: str
    anchor: str
    everyday: bool  # too common a word to be marked wherever it occurs


@dataclass(frozen=True)
class Terms:
    """The terms that the next paragraph or box defines."""

    line: int
    indent: str
    entries: tuple[Term, ...]


@dataclass(frozen=True)
class Cell:
    line: int  # of the opening fence
    indent: str
    code: str
    options: dict[str, str] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return self.options.get("name", "")


@dataclass(frozen=True)
class Wrong:
    """Answers that an exercise's tests must reject. They are no part of the page."""

    line: int
    stub: str
    rows: tuple[str, ...]


Part = Prose | Fence | Excerpt | Terms | Cell


@dataclass(frozen=True)
class Chapter:
    path: str
    source: str
    parts: list[Part]
    labels: dict[str, str] | None = None  # a translation of the English that the cells show
    english: "Chapter | None" = None  # the original, if this is a translation
    numbers: dict[str, int] | None = None  # of its equations, if some have been left out
    wrong: tuple[Wrong, ...] = ()

    def __hash__(self) -> int:
        return hash(self.source)

    @property
    def title(self) -> str:
        heading = re.search(r"(?m)^# (.*?)(?: \{#.*\})?$", "\n".join(p.text for p in self.prose))
        return heading[1] if heading else self.path

    @property
    def cells(self) -> list[Cell]:
        """The cells that run, in order."""
        return [p for p in self.parts if isinstance(p, Cell) and "norun" not in p.options]

    @property
    def prose(self) -> list[Prose]:
        return [part for part in self.parts if isinstance(part, Prose)]

    @property
    def terms(self) -> list[Term]:
        return [term for part in self.parts if isinstance(part, Terms) for term in part.entries]


def slug(text: str) -> str:
    """Return English text as part of an address."""
    return "-".join(re.findall(r"[^\W_]+", re.sub("['’]", "", text.lower())))


@remembered
def parse(path: str, source: str) -> Chapter:
    """Read the page at `path`, whose text is `source`."""
    lines = source.split("\n")
    parts: list[Part] = []
    wrong: list[Wrong] = []
    names, after, labels = [""], "", None
    start = index = 0
    while index < len(lines):
        if not (opening := _FENCE.match(lines[index])):
            index += 1
            continue
        parts.append(Prose(start + 1, "\n".join(lines[start:index]), after))
        closing = opening["indent"] + opening["marker"]
        end = next((i for i in range(index + 1, len(lines)) if lines[i].rstrip() == closing), None)
        if end is None:
            raise BookError(path, index + 1, "this fence is not closed at its own indentation")
        language, _, rest = opening["info"].strip().partition(" ")
        if language == "wrong":
            wrong.append(Wrong(index + 1, rest.strip(), tuple(lines[index + 1 : end])))
        elif language == "labels":
            labels = (labels or {}) | _labels(path, index + 1, lines[index + 1 : end])
        else:
            parts.append(_block(path, index + 1, opening, lines[index : end + 1]))
        if isinstance(cell := parts[-1], Cell):
            if cell.name in names:
                message = "a cell needs a name of its own, as in ```python name=fit-cubic"
                raise BookError(path, cell.line, message)
            names.append(cell.name)
            after = after if "norun" in cell.options else cell.name
        start = index = end + 1
    parts.append(Prose(start + 1, "\n".join(lines[start:]), after))
    return Chapter(path, source, parts, labels, wrong=tuple(wrong))


def _block(path: str, line: int, opening: re.Match[str], lines: list[str]) -> Part:
    language, _, rest = opening["info"].strip().partition(" ")
    indent = opening["indent"]
    if language == "source":
        return Excerpt(line, indent, rest.strip())
    if language == "terms":
        rows = enumerate(lines[1:-1], line + 1)
        return Terms(line, indent, tuple(_term(path, n, row) for n, row in rows if row.strip()))
    if language.lower() not in ("python", "py", "python3"):
        return Fence("\n".join(lines))
    try:
        options = dict(word.partition("=")[::2] for word in shlex.split(rest))
    except ValueError as error:
        raise BookError(path, line, f"cannot read the cell's options: {error}") from None
    for key, value in options.items():
        if key not in _OPTIONS or not re.fullmatch(_OPTIONS[key], value):
            message = f"bad cell option {key}={value!r}; the options are {', '.join(_OPTIONS)}"
            raise BookError(path, line, message)
    return Cell(line, indent, "\n".join(text.removeprefix(indent) for text in lines[1:-1]), options)


def _term(path: str, line: int, row: str) -> Term:
    match = re.fullmatch(r"(!?)(.+?)(?:: |：)(.+)", row.strip())
    if not match or "$" in row:
        raise BookError(path, line, "write a term as `name | synonym: Definition.`, without TeX")
    names = tuple(name.strip() for name in match[2].split("|"))
    return Term(names, match[3].strip(), f"term-{slug(names[0])}", bool(match[1]))


def _labels(path: str, line: int, rows: list[str]) -> dict[str, str]:
    labels = {}
    for number, row in enumerate(rows, line + 1):
        english, arrow, translation = (piece.strip() for piece in row.partition("=>"))
        places = [int(n or 0) for n in PLACE.findall(translation)]
        wanted = english.count("{}")
        fits = not wanted or (len(places) == wanted and max(places) < wanted)
        if english.replace("{}", "") and arrow and fits:
            labels[english] = translation
        elif row.strip():
            message = "write a label as `English => translation`, with as many {} on each side"
            raise BookError(path, number, message)
    return labels
