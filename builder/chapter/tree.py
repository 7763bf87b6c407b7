"""A page as a tree. Every check and every edition walks this, and none reads the Markdown."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any, TypeVar

CITABLE = ("definition", "theorem", "algorithm", "example", "exercise", "mistake", "question")
KINDS = (*CITABLE, "proof", "hint", "solution", "explore", "note")
MARKS = SLIDE, NO_SLIDE, UNTWINNED = "slide", "no slide", "this language only"
INCLUDE = "--8<--"

# `mkdocs serve` goes through every chapter after each save. A function with this decorator works
# only on those that changed, so no caller may alter what it returns. It must hold the whole book: a
# cache that is one entry too small drops each entry just before the next pass asks for it.
remembered = lru_cache(maxsize=2048)
Kind = TypeVar("Kind", bound="Node")


@dataclass(frozen=True)
class Node:
    line: int  # its first
    text: str = ""
    children: tuple["Node", ...] = ()
    anchor: str = ""  # its address in the page, which is the same in both languages
    marks: tuple[str, ...] = ()  # those of MARKS that stand above a block

    def find(self, kind: type[Kind]) -> list[Kind]:
        return [node for node in walk([self]) if isinstance(node, kind)]


def walk(nodes: Iterable[Node]) -> Iterator[Node]:
    """Yield these nodes and all within them, in the order of the page."""
    for node in nodes:
        yield node
        if node.children:
            yield from walk(node.children)


class Text(Node):
    """Words."""


class Literal(Node):
    """Inline code, a bare address or an escaped character, as written."""


class Attributes(Node):
    """Such as ``{#an-anchor .a-class}``."""


class Emphasis(Node):
    """Its text is its asterisks."""


class Reference(Node):
    """Its text is the label of an equation."""

    @property
    def target(self) -> str:
        return self.text.replace(":", "-")


@dataclass(frozen=True)
class Value(Node):
    after: str = ""  # the name of the nearest cell above that runs


@dataclass(frozen=True)
class Formula(Node):
    """Its text is its TeX, less the label. Its children are the values and references in that."""

    displayed: bool = False  # as a block
    label: str = ""


@dataclass(frozen=True)
class Link(Node):
    """A link or an image. Its text is its title."""

    target: str = ""
    is_image: bool = False


@dataclass(frozen=True)
class Tag(Node):
    """One tag of HTML, as written."""

    name: str = ""  # which starts with / in a closing tag
    target: str = ""


class Passage(Node):
    """A run of text, and the nodes above. Alone, it is a box's title or a table's entry."""


class Paragraph(Passage):
    """Prose, or a block of HTML."""


@dataclass(frozen=True)
class Heading(Passage):
    level: int = 1


@dataclass(frozen=True)
class Figure(Passage):
    """An image of what a cell draws, and then the caption."""

    cell: str = ""


class Table(Node):
    """Rows. Its text is the rule under the first."""


class Row(Node):
    """Passages."""


class List(Node):
    """Items."""


@dataclass(frozen=True)
class Item(Node):
    """Blocks. Its text is its bullet or number."""

    tight: bool = False  # with no blank line above


class Quote(Node):
    """Blocks."""


@dataclass(frozen=True)
class Box(Node):
    """A title, and then blocks. Its text is its marker and classes, such as ``??? hint``."""

    kind: str = ""
    points: tuple[float, ...] = ()  # one number for each of its parts, if it is graded

    @property
    def title(self) -> Node:
        return self.children[0]

    @property
    def is_folded(self) -> bool:
        return self.text.startswith("?")


@dataclass(frozen=True)
class Answers(Node):
    """The place where a reader answers one part of a question: its choices, or one other Option."""

    kind: str = ""  # choice, several, number or written
    name: str = ""  # the same in both languages
    points: float | None = None
    tolerance: str = ""  # of a number, as written
    withheld: bool = False  # whether this edition has lost all but each Option's prompt


class Option(Node):
    """A prompt, which is a choice's words or a field's label. Then all that gives the answer away:
    a Number, a model answer, an explanation. Its text is its mark: a space, x, = or ?."""

    @property
    def prompt(self) -> Node:
        return self.children[0]


class Number(Node):
    """Two Values: a numeric answer as it is shown, and in full."""


class Verbatim(Node):
    """A listing that does not run, or a rule, as written."""


class Directive(Node):
    """A line that includes a file, ``--8<-- "a.md"``, or documents a package, ``::: name``."""


class Generated(Node):
    """The place of a list that the build writes. Its text names it."""


class Excerpt(Node):
    """Its text names a definition in the library."""


@dataclass(frozen=True)
class Term(Node):
    """Its text is its definition."""

    names: tuple[str, ...] = ()  # the book's own first, then abbreviations and synonyms
    everyday: bool = False  # too common a word to be marked wherever it occurs


class Terms(Node):
    """The terms that the next paragraph or box defines."""


class Anchor(Node):
    """All that the student edition keeps of a place in a solution."""


@dataclass(frozen=True)
class Cell(Node):
    code: str = ""
    options: dict[str, str] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return self.options["name"]

    @property
    def is_hidden_test(self) -> bool:
        return {"tests", "hidden"} <= self.options.keys()


@dataclass(frozen=True)
class Label:
    """A translation of a phrase that the cells show."""

    line: int
    english: str
    translation: str


@dataclass(frozen=True)
class Wrong:
    """Answers that an exercise's tests must reject. They are no part of the page."""

    line: int
    stub: str
    rows: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Chapter:
    path: str
    source: str  # only for finding a fault's line: it holds comments and solutions
    blocks: tuple[Node, ...]
    numbers: dict[str, int]  # of the labelled equations
    phrases: tuple[Label, ...] | None  # None without a block of labels
    wrong: tuple[Wrong, ...]
    english: "Chapter | None"  # the original, if this is a translation
    solutions: str = ""  # its setting: shown, hidden or none

    @cached_property
    def _by_kind(self) -> dict[type, list[Any]]:
        found: dict[type, list[Node]] = {}
        for node in walk(self.blocks):
            for kind in type(node).__mro__[:-1]:
                found.setdefault(kind, []).append(node)
        return found

    def find(self, kind: type[Kind]) -> list[Kind]:
        """Return the nodes of a kind, in the order of the page."""
        return self._by_kind.get(kind, [])

    @cached_property
    def heading(self) -> Heading | None:
        return next((heading for heading in self.find(Heading) if heading.level == 1), None)

    @property
    def title(self) -> str:
        return plain([self.heading]) if self.heading else self.path

    @cached_property
    def cells(self) -> list[Cell]:
        """The cells that run, in order."""
        return [cell for cell in self.find(Cell) if "norun" not in cell.options]

    @cached_property
    def is_homework(self) -> bool:
        return any(box.points for box in self.find(Box))

    @cached_property
    def labels(self) -> dict[str, str] | None:
        return None if self.phrases is None else {p.english: p.translation for p in self.phrases}


def plain(nodes: Iterable[Node]) -> str:
    """Return the words of some inline nodes."""
    return "".join(node.text for node in walk(nodes) if isinstance(node, Text | Literal)).strip()
