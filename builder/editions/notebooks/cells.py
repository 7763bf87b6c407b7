"""Write a chapter as Markdown cells and runnable code, with its solutions at the end."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from string import ascii_uppercase as LETTERS
from textwrap import indent
from typing import Any

import yaml

from builder.chapter import tree
from builder.chapter.excerpts import read_excerpt
from builder.chapter.labels import Translator
from builder.chapter.questions import Question, questions
from builder.chapter.solutions import without_solutions
from builder.chapter.tree import Answers, Box, Cell, Excerpt, Node
from builder.chapter.write import quoted
from builder.editions.notebooks import form, marking
from builder.editions.notebooks.form import cell_id, nbgrader
from builder.editions.notebooks.markdown import Converter
from builder.editions.notebooks.outputs import outputs
from builder.editions.notebooks.verdict import verdict_cell
from builder.execution.plan import Results

Json = dict[str, Any]

_WORDS = yaml.safe_load(Path(__file__).with_name("words.yml").read_bytes())
_KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
_FOLDED = {"jupyter": {"source_hidden": True}}
_TITLE_ONLY = _FOLDED | {"cellView": "form"}  # the second is Colab's
# Colab's "Run all" stops at any exception, whatever the cell's tags say.
_RAISES = """\
try:
{code}
except Exception as error:
    print(f"{{type(error).__name__}}: {{error}}")"""


class _Cells:
    """A run of cells. Lines of Markdown gather until code or a heading ends their cell."""

    def __init__(self, *, runs: bool = True) -> None:
        self.cells: list[Json] = []
        self.lines: list[str] = []
        self.runs = runs  # else all code is listed in the text

    def text(self, markdown: str, depth: int = 0) -> None:
        if markdown:
            self.lines += [quoted("", depth), quoted(markdown, depth)]

    def cell(self, name: str, source: str, metadata: Json, kind: str = "code") -> Json:
        self.flush()
        cell: Json = {"id": name, "cell_type": kind, "source": source, "metadata": metadata}
        cell |= {"outputs": [], "execution_count": None} if kind == "code" else {}
        self.cells.append(cell)
        return cell

    def flush(self) -> None:
        text, self.lines = "\n".join(self.lines[1:]), []
        if text:
            self.cell("", text, {}, "markdown")


class _Writer:
    """Turns the indented boxes of the site into quotations, and sorts out the solutions."""

    def __init__(
        self, convert: Converter, results: Results, root: Path, words: Mapping[str, str]
    ) -> None:
        self.convert, self.chapter, self.results = convert, convert.chapter, results
        self.root, self.words, self.translate = root, words, Translator(self.chapter.labels or {})
        self.body, self.solutions = _Cells(), _Cells()
        self.solved = False  # whether the open solution has defined what a stub defines
        self.questions = {q.id: q for q in questions(self.chapter, results.values)}
        self.tested = {q.tests.name: q for q in self.questions.values() if q.tests}
        self.given = {cell.name for cell in without_solutions(self.chapter).cells}
        self.alts = {f.cell: tree.plain(f.children[:1]) for f in self.chapter.find(tree.Figure)}
        self.keys: dict[str, marking.Key] = {}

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
                case Answers():
                    self._ask(block, target, depth)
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
        is_hint = box.kind == "hint"
        title = self.convert(box.title, in_html=is_hint)
        points = "+".join(f"{share:g}" for share in box.points)
        worth = self.words["point" if points == "1" else "points"].format(points) * bool(points)
        opening = f"<details><summary>{title}</summary>" if is_hint else f"<strong>{title}</strong>"
        target.text(quoted(opening + worth), depth)
        is_task, is_headed = box.kind in ("exercise", "question"), False
        for block in box.children[1:]:
            is_solution = is_task and isinstance(block, Box) and block.kind == "solution"
            if not is_solution:
                self.add([block], target, depth + 1)
            if is_solution or (isinstance(block, Answers) and not block.withheld):
                if not is_headed:
                    self.solutions.flush()
                    self.solutions.text(f"### {title}")
                self.add(block.children[1:] if is_solution else _key(block), self.solutions, 0)
                self.solved, is_headed = False, True
        target.text("</details>" * is_hint, depth + 1)

    def _ask(self, part: Answers, target: _Cells, depth: int) -> None:
        question = self.questions[part.name]
        name, is_graded = cell_id(question.id), question.points is not None
        target.text(self.convert(part), depth)
        if part.kind == "written":
            role = nbgrader(name, is_answer=True, points=question.points) if is_graded else {}
            target.cell(name, form.BLANKS[self.words["language"]], role, "markdown")
            return
        if part.tolerance:
            target.text(self.words["within"].format(part.tolerance), depth)
        metadata = nbgrader(name, is_answer=True)
        if is_graded and question.choices:
            metadata[form.RECORD] = {"choices": " ".join(c.key for c in question.choices)}
        target.cell(name, f"{form.MAGIC} {name}\n{self.words[part.kind]}", metadata)
        if is_graded:
            test = form.tests_id(question.id)
            role = nbgrader(test, points=question.points)
            target.cell(test, f"# @title {self.words['graded']}", _TITLE_ONLY | role)
        is_secret = is_graded or part.withheld
        self.keys[name] = marking.open_key(question) if is_secret else self._explained(question)

    def _explained(self, question: Question) -> marking.Key:
        reasons = []
        for option in question.node.children:
            self.add(option.children[1:], text := _Cells(runs=False), 0)
            text.flush()
            reasons.append("\n\n".join(cell["source"] for cell in text.cells))
        why = {choice.letter: reasons[index] for index, choice in enumerate(question.choices)}
        return marking.key(question) | {"why": why or reasons[0]}

    def _cell(self, cell: Cell, target: _Cells, depth: int) -> None:
        options, name = cell.options, cell_id(f"cell-{cell.name}")
        self.solved |= "solves" in options
        # Run, a solution would replace the reader's answer.
        if self.solved or "norun" in options or not target.runs:
            if "check" not in options:
                target.text(_listing(cell.code), depth)
                if printed := self.results.printed(cell.name):
                    target.text(_listing(printed, "text"), depth)
        elif question := self.tested.get(cell.name):
            name, language = form.tests_id(question.id), self.words["language"]
            role = nbgrader(name, points=question.points)
            target.cell(name, verdict_cell(cell.code, self.translate, language), role)
        else:
            metadata: Json = _FOLDED if options.keys() & {"fold", "check"} else {}
            if cell.name in self.given and target is self.body:
                metadata = metadata | nbgrader(name, is_answer="stub" in options)
            if "raises" in options:
                code = _RAISES.format(code=indent(cell.code, "    "))
            else:
                code = f"# {self.words['check']}\n" * ("check" in options) + cell.code
            code = form.TABLE * ("table" in options) + code
            shown = outputs(cell, self.results, self.alts.get(cell.name, ""))
            target.cell(name, code, metadata)["outputs"] = shown

    def finish(self) -> list[Json]:
        self.body.flush()
        self.solutions.flush()
        if self.solutions.cells:
            self.body.text(f"## {self.words['solutions']}")
            self.body.flush()
        return self.body.cells + self.solutions.cells


def _key(part: Node) -> Iterable[Node]:
    """Yield a part's answer and explanations, each choice under its letter."""
    for letter, option in zip(LETTERS, part.children, strict=False):
        if len(part.children) > 1:
            mark = tree.Text(option.line, f"{'✓' if option.text == 'x' else '✗'} **{letter}.** ")
            yield tree.Paragraph(option.line, children=(mark, *option.children[0].children))
        yield from option.children[1:]


def _listing(code: str, language: str = "python") -> str:
    return f"```{language}\n{code}\n```"


def words_in(language: str) -> dict[str, str]:
    return {key: pair[language == "zh"] for key, pair in _WORDS.items()}


def notebook(
    convert: Converter, results: Results, root: Path, words: Mapping[str, str], install: str
) -> Json:
    """Return the notebook of the chapter that `convert` has. `install` is its first cell's code."""
    is_homework = convert.chapter.is_homework
    record = {form.RECORD: {"format": form.FORMAT, "page": convert.page}}
    writer, head = _Writer(convert, results, root, words), _Cells()
    writer.add(convert.chapter.blocks, writer.body, 0)
    head.cell(form.SETUP, install, _TITLE_ONLY | nbgrader(form.SETUP))
    if writer.keys or is_homework:
        code = marking.marking_cell(writer.keys, words)
        head.cell(form.QUESTIONS, code, _TITLE_ONLY | nbgrader(form.QUESTIONS))
    head.text(words["preface"])
    head.text(words["how"] * bool(writer.keys))
    if is_homework:
        head.text(words["how_to_hand_in"])
        for name in (form.NAME, form.NUMBER):
            head.cell(name, f"{form.MAGIC} {name}\n{words[name]}", record | {"deletable": False})
    head.flush()
    cells = head.cells + writer.finish()
    for index, cell in enumerate(cells):
        cell["id"] = cell["id"] or f"text-{index}"
        # Whatever becomes of the ids, a cell that the student adds is one without this metadata.
        cell["metadata"] = nbgrader() | cell["metadata"]
        if not is_homework:
            del cell["metadata"]["nbgrader"]
            cell["metadata"].pop("deletable", None)
    metadata: Json = {"kernelspec": _KERNEL, "language_info": {"name": "python"}}
    metadata |= record if is_homework else {}
    return {"nbformat": 4, "nbformat_minor": 5, "metadata": metadata, "cells": cells}


def as_file(notebook: Json) -> bytes:
    return json.dumps(notebook, indent=1, ensure_ascii=False).encode()
