"""The teacher's page: its questions, their answers, and what each interpreter is to run."""

import ast
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from builder.chapter.errors import BookError
from builder.chapter.exercises import Exercise, exercises
from builder.chapter.language import is_chinese
from builder.chapter.needs import needs
from builder.chapter.parse import parse
from builder.chapter.questions import Question, questions
from builder.chapter.solutions import without_solutions
from builder.chapter.statements import statements
from builder.chapter.tree import Chapter, Literal, Node, plain
from builder.execution.plan import Results, plan
from builder.execution.schedule import Schedule
from builder.grading import GradingError
from builder.grading.jobs import Step, Task, Work
from builder.grading.words import say

SPARE = ""  # among a student's cells, the imports and functions to which any answer may turn


@dataclass(frozen=True)
class Homework:
    root: Path
    name: str  # its path under docs, without .zh
    chapter: Chapter  # with all its answers
    results: Results

    @cached_property
    def language(self) -> str:
        return "zh" if self.chapter.english or is_chinese(self.chapter) else "en"

    @cached_property
    def questions(self) -> list[Question]:
        return questions(self.chapter, self.results.values)

    @cached_property
    def graded(self) -> list[Question]:
        return [question for question in self.questions if question.points is not None]

    @cached_property
    def given(self) -> Chapter:
        """The page as students have it."""
        return without_solutions(self.chapter)

    @cached_property
    def exercises(self) -> dict[str, Exercise]:
        return {exercise.stub.anchor: exercise for exercise in exercises(self.chapter)}

    @cached_property
    def titles(self) -> dict[str, str]:
        """What the sheets call each graded part."""
        return {question.id: self.title(question, plain) for question in self.graded}

    def title(self, question: Question, write: Callable[[Iterable[Node]], str]) -> str:
        assert question.box
        parts = [other.id for other in self.graded if other.box is question.box]
        words, part = write([question.box.title]), parts.index(question.id) + 1
        return say(self.language, "part", words, part) if parts[1:] else words

    def work(self, question: Question, cells: Mapping[str, Sequence[str]]) -> Work:
        """Put a student's `cells` in place of the stubs."""
        # The page's Check runs an answer beside its tests, so their imports serve it too.
        tests = [cell.code for cell in self.given.cells if "tests" in cell.options]
        imports = [ast.unparse(s.nodes[0]) for t in tests for s in statements(t) if s.is_import]
        spare = [*(line for line in imports if "*" not in line), *cells.get(SPARE, ())]
        earlier = [(f"spare-{index}", code) for index, code in enumerate(spare)]
        for cell in self.given.cells:
            codes = cells.get(cell.anchor, [cell.code])
            if cell.anchor == question.id:
                break
            if not cell.options.keys() & {"check", "tests"}:
                earlier += [(f"{cell.name} {index}", code) for index, code in enumerate(codes)]
        return Work(tuple(earlier), tuple(codes))

    def task(self, question: Question) -> Task:
        steps = tuple(self._steps(exercise := self.exercises[question.id]))
        if name := next(self._never_asked_for(steps), ""):
            place = f"{self.chapter.path}:{exercise.stub.line}"
            raise GradingError(say(self.language, "never_asked", place, name))
        return Task(steps, self.language)

    def _never_asked_for(self, steps: Sequence[Step]) -> Iterator[str]:
        """Yield the names that tests would take from a student, who cannot know of them."""
        shown = [c.code for c in self.given.cells if c.options.keys() & {"stub", "tests"}]
        shown += [literal.text for literal in self.given.find(Literal)]
        asked, secret = set(re.findall(r"\w+", " ".join(shown))), set[str]()
        for step in steps:
            secret |= set(step.names) - asked
            for statement in statements(step.code):
                yield from sorted((statement.now.reads | statement.later.reads) & secret)
                secret -= statement.now.binds

    def _steps(self, exercise: Exercise) -> Iterator[Step]:
        """Yield what the tests need, and then the tests. What a stub defines is the student's."""
        answers = {
            e.stub.name: f"{e.stub.code}\n{e.solution.code}" for e in self.exercises.values()
        }
        above = [
            replace(cell, code=answers.get(cell.name, cell.code))
            for cell in self.chapter.cells[: self.chapter.cells.index(exercise.solution)]
            if "solves" not in cell.options
        ]
        tests = [exercise.tests, *exercise.hidden]
        for need in needs(above, "\n".join(cell.code for cell in tests)):
            if need.cell in answers and not need.is_import:
                yield Step(names=defined(need.code))
            else:
                yield Step(code=need.code)
        yield from (Step(code=cell.code, hidden=cell.is_hidden_test) for cell in tests)


def defined(code: str) -> tuple[str, ...]:
    """Return the names that code binds, or whose items it sets."""
    found = [statement.now for statement in statements(code)]
    return tuple(sorted({name for names in found for name in names.binds | names.changes}))


def load(page: str, root: Path, here: Path) -> Homework:
    """Read and run the page that a teacher in the folder `here` names."""
    docs = (root / "docs").resolve()
    file = _find(page, docs, here)
    original = file.with_name(file.name.replace(".zh.md", ".md"))
    name = original.relative_to(docs).as_posix()

    def read(path: Path, english: Chapter | None = None) -> Chapter:
        shown = f"docs/{path.relative_to(docs).as_posix()}"
        return parse(shown, path.read_text(encoding="utf-8-sig"), english)

    try:
        english = read(original)
        twin = original.with_suffix(".zh.md")
        translation = read(twin, english) if twin.exists() else english
        if not english.is_homework:
            raise GradingError(f"{english.path} has no question with points, such as points=2.")
        schedule = Schedule(root)  # which finds the results of the last build, if they still hold
        schedule.submit(
            {name: replace(plan(english), labels=translation.labels or {})}, prune=False
        )
        schedule.wait([name])
        if not isinstance(outcome := schedule.outcome(name), Results):
            raise outcome or GradingError("A file changed while the page ran. Try again.")
        homework = Homework(root, name, translation if file == twin else english, outcome)
        homework.questions  # noqa: B018, for the slips in their values
    except BookError as error:
        raise GradingError(str(error)) from None
    return homework


def _find(page: str, docs: Path, here: Path) -> Path:
    """Take a path from `here`, from the project or from docs, or a file's name alone."""
    page = page if page.endswith(".md") else f"{page}.md"
    paths = [(folder / page).resolve() for folder in (here, docs.parent, docs)]
    paths += [path for path in docs.rglob("*.md") if path.name == page]
    for path in paths:
        if path.is_file() and path.is_relative_to(docs):
            return path
    raise GradingError(f"There is no page {page} under {docs}.")
