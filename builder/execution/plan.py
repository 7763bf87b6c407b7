"""What a kernel has to do for a chapter, and what comes of it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from builder.chapter.errors import BookError
from builder.chapter.exercises import exercises
from builder.chapter.labels import Translator
from builder.chapter.tree import Cell, Chapter, Value, remembered

# An output has a "kind" (text, stderr, warning, error or figure) and a "text", which for a figure
# is its SVG. A figure also has a "label", a "size", its "words", and maybe a "translated" SVG.
Output = dict[str, Any]


@dataclass(frozen=True)
class Step:
    """A cell, or a computed value after it."""

    line: int
    cell: str
    code: str
    value: str = ""
    options: dict[str, str] = field(default_factory=dict)
    must_fail: bool = False  # as an exercise's tests must, before its solution
    wrong: bool = False  # whether it tries a wrong answer on the tests


@dataclass(frozen=True)
class Plan:
    path: str
    steps: list[Step]
    labels: dict[str, str] = field(default_factory=dict)  # to draw each figure a second time

    @property
    def identity(self) -> object:
        """All of the plan that its results depend on."""
        return [(s.code, s.options, s.must_fail) for s in self.steps], sorted(self.labels.items())

    def fault(self, step: Step, problem: str, offset: int = 0) -> BookError:
        subject = f"the value {{{{ {step.value} }}}}" if step.value else f"the cell {step.cell!r}"
        if step.wrong:
            subject = f"this wrong answer to {step.cell!r}"
        return BookError(self.path, step.line + offset, f"{subject} {problem}")


@remembered
def plan(chapter: Chapter) -> Plan:
    """List the chapter's cells, each followed by the values that the prose takes there."""
    wanted: dict[str, dict[str, Step]] = {}
    for value in chapter.find(Value):
        name, text, line = value.after, value.text, value.line
        code = f"_book.report_value({text!r}, globals())"
        wanted.setdefault(name, {}).setdefault(text, Step(line, name, code, text))

    def after(name: str) -> list[Step]:
        return sorted(wanted.get(name, {}).values(), key=lambda step: step.value)

    def run(cell: Cell) -> Step:
        return Step(cell.line, cell.name, cell.code, options=cell.options)

    solved_by = {exercise.solution.name: exercise for exercise in exercises(chapter)}
    steps = after("")
    for cell in chapter.cells:
        steps.append(replace(run(cell), must_fail="tests" in cell.options))
        if exercise := solved_by.get(cell.name):
            steps.append(run(exercise.tests))
            for line, answer in exercise.wrong.items():
                code = f"_book.try_wrong({answer!r}, {exercise.tests.code!r}, globals())"
                steps.append(Step(line, exercise.stub.name, code, wrong=True))
        steps += after(cell.name)
    return Plan(chapter.path, steps)


@dataclass(frozen=True)
class Results:
    """What one run gave: outputs by cell, and values by the cell above them and their text."""

    outputs: dict[str, list[Output]]
    values: dict[str, dict[str, str]]

    def __hash__(self) -> int:
        return hash(tuple(self.outputs))

    @classmethod
    def of(cls, steps: Sequence[Step], outputs: Sequence[list[Output]]) -> "Results":
        results = cls({}, {})
        for step, produced in zip(steps, outputs, strict=True):
            if step.value:
                results.values.setdefault(step.cell, {})[step.value] = produced[-1]["text"]
            elif not step.wrong:
                results.outputs[step.cell] = [] if "tests" in step.options else produced
        return results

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

        return Results(
            {cell: shown(cell) for cell in self.outputs},
            {
                cell: {text: translate(value) for text, value in values.items()}
                for cell, values in self.values.items()
            },
        )
