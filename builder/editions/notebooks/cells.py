"""Write a chapter as Markdown cells and runnable code, with its solutions at the end."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from textwrap import indent
from typing import Any

from builder.chapter import tree
from builder.chapter.excerpts import read_excerpt
from builder.chapter.labels import Translator
from builder.chapter.tree import Box, Cell, Chapter, Excerpt, Node
from builder.chapter.write import quoted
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

    def text(self, markdown: str, depth: int = 0) -> None:
        if markdown:
            self.lines += [quoted("", depth), quoted(markdown, depth)]

    def code(self, source: str, shown: list[dict[str, Any]], metadata: dict[str, Any]) -> None:
        self.flush()
        fields = {"metadata": metadata, "outputs": shown, "execution_count": None}
        self.cells.append({"cell_type": "code", "source": source, **fields})

    def flush(self) -> None:
        if text := "\n".join(self.lines[1:]):
            self.cells.append({"cell_type": "markdown", "source": text, "metadata": {}})
        self.lines = []


class _Writer:
    """Turns the indented boxes of the site into quotations, and sorts out the solutions."""

    def __init__(
        self, convert: Converter, results: Results, root: Path, words: Mapping[str, str]
    ) -> None:
        self.convert, self.chapter, self.results = convert, convert.chapter, results
        self.root, self.words, self.translate = root, words, Translator(self.chapter.labels or {})
        self.body, self.solutions = _Cells(), _Cells()
        self.solved = False  # whether the open solution has defined what a stub defines

    def add(self, blocks: Iterable[Node], target: _Cells, depth: int) -> None:
        for block in blocks:
            self.solved &= target is self.solutions
            match block:
                case Cell():
                    self._cell(block, target, depth)
                case Excerpt():
                    target.text(_listing(read_excerpt(self.root, self.chapter.path, block)), depth)
                case Box():
                    self._box(block, target, depth)
                case tree.Quote():
                    self.add(block.children, target, depth + 1)
                case tree.List() if any(map(block.find, (Cell, Excerpt, Box))):
                    for item in block.children:  # a cell cannot be indented under its item
                        lead = sum(isinstance(b, tree.Paragraph) for b in item.children[:1])
                        first = replace(item, children=item.children[:lead])
                        self.add([first, *item.children[lead:]], target, depth)
                case _:
                    if isinstance(block, tree.Heading) and not depth:
                        target.flush()
                    target.text(self.convert(block), depth)

    def _box(self, box: Box, target: _Cells, depth: int) -> None:
        title = self.convert(box.title)
        is_hint = box.kind == "hint"
        opening = f"<details><summary>{title}</summary>" if is_hint else f"<strong>{title}</strong>"
        target.text(quoted(opening), depth)
        for block in box.children[1:]:
            if box.kind == "exercise" and isinstance(block, Box) and block.kind == "solution":
                self.solutions.flush()
                self.solutions.text(f"### {title}")
                self.add(block.children[1:], self.solutions, 0)
                self.solved = False
            else:
                self.add([block], target, depth + 1)
        target.text("</details>" * is_hint, depth + 1)

    def _cell(self, cell: Cell, target: _Cells, depth: int) -> None:
        options = cell.options
        self.solved |= "solves" in options
        if self.solved or "norun" in options:  # run, a solution would replace the reader's answer
            if "check" not in options:
                target.text(_listing(cell.code), depth)
                if printed := self.results.printed(cell.name):
                    target.text(_listing(printed, "text"), depth)
        elif "tests" in options:
            target.code(verdict_cell(cell.code, self.translate, self.words["language"]), [], {})
        else:
            metadata: dict[str, Any] = _FOLDED if options.keys() & {"fold", "check"} else {}
            if "raises" in options:
                code = _RAISES.format(code=indent(cell.code, "    "))
            else:
                code = f"# {self.words['check']}\n" * ("check" in options) + cell.code
            target.code(code, outputs(cell, self.results), metadata)

    def finish(self) -> list[dict[str, Any]]:
        self.body.flush()
        self.solutions.flush()
        if self.solutions.cells:
            self.body.text(f"## {self.words['solutions']}")
            self.body.flush()
        return self.body.cells + self.solutions.cells


def _listing(code: str, language: str = "python") -> str:
    return f"```{language}\n{code}\n```"


def notebook(
    chapter: Chapter,
    results: Results,
    root: Path,
    convert: Converter,
    words: Mapping[str, str],
    install: str,
) -> bytes:
    """Return the notebook's file. `install` is the code of its first cell."""
    writer = _Writer(convert, results, root, words)
    writer.body.code(install, [], _FOLDED | {"cellView": "form"})  # the second is Colab's
    writer.body.text(words["notebook_preface"].strip())
    writer.add(chapter.blocks, writer.body, 0)
    cells = [{"id": f"cell-{index}", **cell} for index, cell in enumerate(writer.finish())]
    metadata = {"kernelspec": _KERNEL, "language_info": {"name": "python"}}
    data = {"nbformat": 4, "nbformat_minor": 5, "metadata": metadata, "cells": cells}
    return json.dumps(data, indent=1, ensure_ascii=False).encode()
