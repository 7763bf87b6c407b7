"""Turn answers, verdicts and the teacher's marks into points."""

from dataclasses import dataclass

from builder.chapter.questions import Question
from builder.editions.notebooks.marking import is_right
from builder.grading.homework import Homework
from builder.grading.marks import Marks
from builder.grading.submissions import Submission, digest
from builder.grading.verdicts import Verdicts
from builder.grading.words import say

NAMED = ("hidden", "time", "flood", "memory", "crash", "missing")  # in the notes
MOST_IN_A_CELL = 10_000  # characters. The report has the whole answer.


@dataclass(frozen=True)
class Score:
    question: Question
    answer: str
    outcome: str  # a key of words.yml
    points: float | None  # None until it is marked
    detail: str = ""


@dataclass(frozen=True)
class Graded:
    submission: Submission
    scores: list[Score]  # none for a file that cannot be read
    notes: list[str]

    @property
    def total(self) -> float | None:
        return sum(score.points or 0 for score in self.scores) if self.scores else None

    @property
    def to_mark(self) -> int:
        return sum(score.points is None for score in self.scores)


def score(submission: Submission, homework: Homework, verdicts: Verdicts, marks: Marks) -> Graded:
    scores, notes, language = [], list(submission.notes), homework.language
    answers = submission.handed_in.answers if submission.handed_in else {}
    checked = submission.handed_in.checked if submission.handed_in else ()
    for place, question in enumerate(homework.graded if submission.handed_in else []):
        answer, most = answers.get(question.id, ""), question.points or 0
        heading, detail = homework.titles[question.id], ""
        points: float | None = 0
        if not answer:
            outcome = "blank"
        elif question.kind == "code":
            verdict = verdicts.of(submission, question)
            outcome, detail = verdict.kind, verdict.detail
            points = most if outcome == "passed" else 0
        elif question.kind == "written":
            # An answer that is handed in again keeps its mark, unless it has changed.
            key = "k" + digest(homework.name, question.id, submission.student, answer)
            row: dict[str, str | float] = {"place": place, "question": heading}
            row |= {"number": submission.number, "name": submission.name or submission.file}
            mark = marks.mark(key, most, row | {"answer": answer[:MOST_IN_A_CELL]})
            points, detail = (mark.points, mark.comment) if mark else (None, "")
            outcome = "unmarked" if points is None else "marked"
        else:
            outcome, points = ("right", most) if is_right(question, answer) else ("wrong", 0)
        scores.append(Score(question, answer, outcome, points, detail))
        if outcome in NAMED:
            notes.append(say(language, "about", heading, say(language, outcome)))
        elif outcome in ("failed", "blank") and question.id in checked:
            notes.append(say(language, "about", heading, say(language, "passed_there")))
    if submission.edited and any(
        s.question.kind == "code" and s.outcome != "passed" for s in scores
    ):
        notes.append(say(language, "edited", ", ".join(submission.edited)))
    return Graded(submission, scores, notes)
