"""What a kernel has to do for a chapter, and what comes of it."""

import ast
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import product
from pathlib import Path
from typing import Any

from builder.chapter.errors import BookError
from builder.chapter.exercises import exercises
from builder.chapter.knobs import check_knobs, knobs
from builder.chapter.labels import Translator
from builder.chapter.needs import named_files, parts_of
from builder.chapter.rests import rests
from builder.chapter.tree import Cell, Chapter, Value, remembered

# An output has a "kind" (text, stderr, warning, error or figure) and a "text", which for a figure
# is its SVG. A figure also has a "label", a "size", its "words", and maybe a "translated" SVG.
Output = dict[str, Any]
DEFAULT_TIMEOUT = 120  # seconds, for a cell


@dataclass(frozen=True)
class Step:
    """A cell, or a computed value after it."""

    line: int
    cell: str
    code: str
    value: str = ""
    options: dict[str, str] = field(default_factory=dict)
    must_fail: bool = False  # as an exercise's tests must, before its solution
    named: tuple[str, ...] = ()  # the files that its code may mean
    wrong: bool = False  # whether it tries a wrong answer on the tests


@dataclass(frozen=True)
class Plan:
    path: str
    steps: list[Step]
    labels: dict[str, str] = field(default_factory=dict)  # to draw each figure a second time

    @property
    def identity(self) -> object:
        """All of the plan that its results depend on."""
        steps = [(step.code, step.options, step.must_fail) for step in self.steps]
        return Path(self.path).parent, steps, sorted(self.labels.items())

    def fault(self, step: Step, problem: str, offset: int = 0) -> BookError:
        subject = f"the value {{{{ {step.value} }}}}" if step.value else f"the cell {step.cell!r}"
        if step.wrong:
            subject = f"this wrong answer to {step.cell!r}"
        return BookError(self.path, step.line + offset, f"{subject} {problem}")


@remembered
def plan(chapter: Chapter) -> Plan:
    """List the chapter's cells, each followed by the values that the prose takes there."""
    check_knobs(chapter)
    for cell in chapter.cells:
        rests(chapter.path, cell)  # which refuses a bad option
    wanted: dict[str, dict[str, Step]] = {}
    for value in chapter.find(Value):
        name, text, line = value.after, value.text, value.line
        code = f"_book.report_value({text!r}, globals())"
        wanted.setdefault(name, {}).setdefault(text, Step(line, name, code, text))

    def after(name: str) -> list[Step]:
        return sorted(wanted.get(name, {}).values(), key=lambda step: step.value)

    offers: dict[str, tuple[str, ...]] = {}  # of the knobs so far

    def run(cell: Cell) -> Step:
        offers.update(own := {knob.name: knob.offer for knob in knobs(cell.code)})
        code = "\n".join([cell.code, *(choice for offer in own.values() for choice in offer)])
        paths = [os.path.expanduser(path).removeprefix("./") for path in _paths(code, offers)]
        named = (*named_files("\n".join([code, *map(repr, paths)])), *filter(os.path.isabs, paths))
        return Step(cell.line, cell.name, cell.code, options=cell.options, named=named)

    solved_by = {exercise.solution.name: exercise for exercise in exercises(chapter)}
    steps = after("")
    for cell in (cell for cell in chapter.cells if not cell.is_hidden_test):
        steps.append(replace(run(cell), must_fail="tests" in cell.options))
        if exercise := solved_by.get(cell.name):
            tests = [exercise.tests, *exercise.hidden]
            steps += map(run, tests)
            cases = "\n".join(test.code for test in tests)
            for line, answer in exercise.wrong.items():
                code = f"_book.try_wrong({answer!r}, {cases!r}, globals())"
                steps.append(Step(line, exercise.stub.name, code, wrong=True))
        steps += after(cell.name)
    return Plan(chapter.path, steps)


def _paths(code: str, offers: Mapping[str, Sequence[str]]) -> Iterator[str]:
    """Yield each text that ends like a file's name. An f-string gives one for each knob's value."""

    def texts(part: ast.expr) -> list[str]:
        match part:
            case ast.Constant(value=str(text)):
                return [text]
            case ast.FormattedValue(value=ast.Name(id=name)):
                alone = ast.unparse(ast.JoinedStr([part]))
                with suppress(NameError, TypeError, ValueError):  # a format that is not the knob's
                    return [eval(alone, {name: eval(value)}) for value in offers.get(name, ())]
        return []

    for text in (part for part in parts_of(code) if isinstance(part, ast.Constant | ast.JoinedStr)):
        pieces = text.values if isinstance(text, ast.JoinedStr) else [text]
        if pieces and re.search(r"\.[a-zA-Z]\w*'$", ast.unparse(pieces[-1])):
            yield from map("".join, product(*map(texts, pieces)))


@dataclass(frozen=True)
class Results:
    """What one run gave: outputs by cell, and values by the cell above them and their text."""

    outputs: dict[str, list[Output]]
    values: dict[str, dict[str, str]]
    files: dict[str, dict[str, bytes]] = field(default_factory=dict)  # beside the page, by cell
    called: frozenset[str] = frozenset()  # the library's functions, as file::name

    def __hash__(self) -> int:
        return hash(tuple(self.outputs))

    @classmethod
    def of(cls, steps: Sequence[Step], run: dict[str, Any], folder: Path) -> "Results":
        """Sort what `execute` returned for a page in `folder`."""
        results = cls({}, {}, called=frozenset(run["called"]))
        for step, produced, files in zip(steps, run["outputs"], run["files"], strict=True):
            if step.value:
                results.values.setdefault(step.cell, {})[step.value] = produced[-1]["text"]
            elif not step.wrong:
                results.outputs[step.cell] = [] if "tests" in step.options else produced
                for name in files:
                    results.files.setdefault(step.cell, {})[name] = (folder / name).read_bytes()
        return results

    def files_for(self, chapter: Chapter) -> dict[str, bytes]:
        """Return the files that a chapter's cells read. An edition may have left cells out."""
        used = (self.files.get(cell.name, {}) for cell in chapter.cells)
        return {name: content for files in used for name, content in files.items()}

    def frames(self, cell: str) -> list[Output]:
        return [output for output in self.outputs.get(cell, []) if output["kind"] == "figure"]

    def printed(self, cell: str) -> str:
        """Return all that a cell wrote. Of a progress bar, the last state stays."""
        text = "".join(o["text"] for o in self.outputs.get(cell, []) if o["kind"] != "figure")
        return "\n".join(line.rstrip("\r").split("\r")[-1] for line in text.split("\n")).rstrip()

    @remembered
    def shown_by(self, chapter: Chapter) -> "Results":
        """Return the results in the words of a chapter's labels, if it has any."""
        if not chapter.labels:
            return self
        translate = Translator(chapter.labels)

        def drawn(frame: Output) -> Output:
            svg = frame.get("translated", frame["text"])
            return frame | {"text": svg, "label": translate(frame["label"])}

        def shown(cell: str) -> list[Output]:
            # The text is translated whole: a kernel flushes on a timer, which can cut a phrase.
            text = {"kind": "text", "text": translate(self.printed(cell))}
            return [text, *map(drawn, self.frames(cell))]

        return replace(
            self,
            outputs={cell: shown(cell) for cell in self.outputs},
            values={
                cell: {text: translate(value) for text, value in values.items()}
                for cell, values in self.values.items()
            },
        )
