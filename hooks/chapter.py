"""Split a Markdown page into prose and fenced blocks."""

import re
import shlex
from dataclasses import dataclass, field

from hooks.errors import BookError

_FENCE = re.compile(r"(?P<indent> *)(?P<marker>`{3,}|~{3,}) *(?P<info>[^`]*)$")
_OPTIONS = {
    "name": r"[\w-]+",
    "fold": "",
    "norun": "",
    "stderr": "",
    "warns": r"\w+",
    "raises": r"\w+",
    "timeout": r"[1-9]\d*",
    "start": ".+",
}


@dataclass(frozen=True)
class Prose:
    line: int
    text: str
    after: str  # the name of the nearest cell above, or ""


@dataclass(frozen=True)
class Fence:
    """A block that is neither Python nor an excerpt, and is passed on as written."""

    text: str


@dataclass(frozen=True)
class Excerpt:
    line: int
    indent: str
    target: str


@dataclass(frozen=True)
class Cell:
    line: int  # of the opening fence
    indent: str
    code: str
    options: dict[str, str] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return self.options.get("name", "")


Part = Prose | Fence | Excerpt | Cell


@dataclass(frozen=True)
class Chapter:
    path: str
    source: str
    parts: list[Part]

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


def parse(path: str, source: str) -> Chapter:
    """Read the page at `path`, whose text is `source`."""
    lines = source.split("\n")
    parts: list[Part] = []
    names, after = [""], ""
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
        block = _block(path, index + 1, opening, lines[index : end + 1])
        if isinstance(block, Cell):
            if block.name in names:
                message = "a cell needs a name of its own, as in ```python name=fit-cubic"
                raise BookError(path, block.line, message)
            names.append(block.name)
            after = after if "norun" in block.options else block.name
        parts.append(block)
        start = index = end + 1
    parts.append(Prose(start + 1, "\n".join(lines[start:]), after))
    return Chapter(path, source, parts)


def _block(path: str, line: int, opening: re.Match[str], lines: list[str]) -> Part:
    language, _, rest = opening["info"].strip().partition(" ")
    indent = opening["indent"]
    if language == "source":
        return Excerpt(line, indent, rest.strip())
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
