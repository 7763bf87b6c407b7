"""Write a chapter as Markdown cells and runnable code, with its solutions at the end."""

import json
import re
from collections.abc import Mapping
from pathlib import Path
from textwrap import indent
from typing import Any

from builder.chapter.boxes import OPENING
from builder.chapter.excerpts import read_excerpt
from builder.chapter.labels import Translator
from builder.chapter.parse import Cell, Chapter, Excerpt, Fence, Prose
from builder.editions.notebooks.markdown import Converter
from builder.editions.notebooks.outputs import outputs
from builder.editions.notebooks.verdict import verdict_cell
from builder.execution.plan import Results

_KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
_FOLDED = {"jupyter": {"source_hidden": True}}
# Colab's "Run all" stops at any exception, whatever the cell's tags say.
_RAISES = """\
try:
{code}
except Exception as error:
    print(f"{{type(error).__name__}}: {{error}}")"""


class _Cells:
    """A run of cells. Lines of Markdown gather until code or a heading ends their cell."""

    def __init__(self) -> None:
        self.cells: list[dict[str, Any]] = []
        self.lines: list[str] = []

    def code(self, source: str, shown: list[dict[str, Any]], metadata: dict[str, Any]) -> None:
        self.flush()
        fields = {"metadata": metadata, "outputs": shown, "execution_count": None}
        self.cells.append({"cell_type": "code", "source": source, **fields})

    def flush(self) -> None:
        text = re.sub(r"\A(?:[> ]*\n)+|(?:\n[> ]*)+\Z", "", "\n".join(self.lines))
        if text.strip("> "):
            self.cells.append({"cell_type": "markdown", "source": text, "metadata": {}})
        self.lines = []


class _Writer:
    """Turns the indented boxes of the site into quotations, and sorts out the solutions."""

    def __init__(self, results: Results, words: Mapping[str, str], chapter: Chapter) -> None:
        self.results, self.words, self.translate = results, words, Translator(chapter.labels or {})
        self.language = "zh" if chapter.english else "en"
        self.body, self.solutions = _Cells(), _Cells()
        self.boxes: list[tuple[int, str, str]] = []  # each open box's indentation, kind and title
        self.solved = False  # whether the open solution has defined what a stub defines

    def text(self, markdown: str) -> None:
        for line in markdown.split("\n"):
            if not line.strip():
                self._quote("")
                continue
            depth = len(line) - len(line.lstrip(" "))
            self._close_boxes(depth)
            if box := OPENING.match(line):
                self._open_box(depth + 4, box["kind"], box["title"] or box["kind"].title())
                continue
            if re.match("#+ ", line):
                self.body.flush()
                line = re.sub(r" \{#[^}]*\}$", "", line)
            self._quote(line[self.boxes[-1][0] if self.boxes else 0 :])

    def listing(self, code: str, depth: int, language: str = "python") -> None:
        self._close_boxes(depth)
        for line in [f"```{language}", *code.split("\n"), "```"]:
            self._quote(line)

    def cell(self, cell: Cell) -> None:
        options, depth = cell.options, len(cell.indent)
        self._close_boxes(depth)
        self.solved |= "solves" in options
        if self.solved or "norun" in options:  # run, a solution would replace the reader's answer
            if "check" not in options:
                self.listing(cell.code, depth)
                if printed := self.results.printed(cell.name):
                    self.listing(printed, depth, "text")
        elif "tests" in options:
            self._target.code(verdict_cell(cell.code, self.translate, self.language), [], {})
        else:
            metadata: dict[str, Any] = _FOLDED if options.keys() & {"fold", "check"} else {}
            if "raises" in options:
                code = _RAISES.format(code=indent(cell.code, "    "))
            else:
                code = f"# {self.words['check']}\n" * ("check" in options) + cell.code
            self._target.code(code, outputs(cell, self.results), metadata)

    def finish(self) -> list[dict[str, Any]]:
        self._close_boxes(0)
        self.solutions.flush()
        if self.solutions.cells:
            self.text(f"## {self.words['solutions']}")
        self.body.flush()
        return self.body.cells + self.solutions.cells

    @property
    def _kinds(self) -> list[str]:
        return [kind for _, kind, _ in self.boxes]

    @property
    def _target(self) -> _Cells:
        return self.solutions if self._kinds[:2] == ["exercise", "solution"] else self.body

    def _open_box(self, depth: int, kind: str, title: str) -> None:
        self._quote("")
        self.boxes.append((depth, kind, title))
        if self._kinds == ["exercise", "solution"]:
            self.solutions.flush()
            self._quote(f"### {self.boxes[0][2]}")
        elif kind == "hint":
            self._quote(f"<details><summary>{title}</summary>")
        else:
            self._quote(f"<strong>{title}</strong>")
        self._quote("")

    def _close_boxes(self, depth: int) -> None:
        while self.boxes and depth < self.boxes[-1][0]:
            if self._kinds[-1] == "hint":
                self._quote("")
                self._quote("</details>")
            self.boxes.pop()
            self._quote("")
        self.solved &= self._target is self.solutions

    def _quote(self, line: str) -> None:
        level = len(self.boxes) - 2 * (self._target is self.solutions)
        self._target.lines.append(("> " * level + line).rstrip())


def notebook(
    chapter: Chapter,
    results: Results,
    root: Path,
    convert: Converter,
    words: Mapping[str, str],
    install: str,
) -> bytes:
    """Return the notebook's file. `install` is the code of its first cell."""
    writer = _Writer(results, words, chapter)
    writer.body.code(install, [], _FOLDED | {"cellView": "form"})  # the second is Colab's
    writer.text(words["notebook_preface"])
    for part in chapter.parts:
        if isinstance(part, Prose):
            writer.text(convert(part))
        elif isinstance(part, Excerpt):
            writer.listing(read_excerpt(root, chapter.path, part), len(part.indent))
        elif isinstance(part, Cell):
            writer.cell(part)
        elif isinstance(part, Fence):
            writer.text(part.text)
    cells = [{"id": f"cell-{index}", **cell} for index, cell in enumerate(writer.finish())]
    metadata = {"kernelspec": _KERNEL, "language_info": {"name": "python"}}
    data = {"nbformat": 4, "nbformat_minor": 5, "metadata": metadata, "cells": cells}
    return json.dumps(data, indent=1, ensure_ascii=False).encode()
