"""Write grades.csv, and a page for each student."""

import re
from collections.abc import Iterable
from functools import partial
from itertools import count
from pathlib import Path

from jinja2 import Environment

from builder.chapter import tree
from builder.chapter.questions import Question
from builder.chapter.write import Writer
from builder.grading.homework import Homework
from builder.grading.prose import as_html
from builder.grading.scores import Graded
from builder.grading.sheets import Row, figure, separator, to_csv
from builder.grading.submissions import Submission, digest
from builder.grading.words import say

_TEMPLATE = Path(__file__).with_name("report.html").read_text(encoding="utf-8")
_PAGE = Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True).from_string(_TEMPLATE)
_PROSE = (tree.Paragraph, tree.Formula, tree.List, tree.Table)
_OURS = re.compile(r".+-[0-9a-f]{16}\.html")


def report_name(submission: Submission) -> str:
    """Only letters and digits come from the student, so the name is safe on any system."""
    who = re.sub(r"[\W_]+", "-", " ".join(submission.student))[:40].strip("-")
    return f"reports/{who or 'unnamed'}-{submission.identity}.html"


def write_reports(graded: list[Graded], homework: Homework, out: Path) -> None:
    html, style = as_html(_teachers_words(homework), homework.language)
    (out / "reports").mkdir(exist_ok=True)
    stale = {file for file in (out / "reports").iterdir() if _OURS.fullmatch(file.name)}
    for file in stale:
        file.unlink()
    shared = {
        "homework": homework,
        "most": sum(question.points or 0 for question in homework.graded),
        "html": html,
        "style": style,
        "say": partial(say, homework.language),
        "figure": figure,
    }
    for each in (each for each in graded if each.scores):
        page = _PAGE.render(shared, graded=each, submission=each.submission)
        (out / report_name(each.submission)).write_bytes(page.encode(errors="replace"))


def write_grades(graded: list[Graded], homework: Homework, out: Path) -> None:
    words, questions = partial(say, homework.language), homework.graded
    total = f"{words('total')} /{figure(sum(question.points or 0 for question in questions))}"
    titles = [f"{homework.titles[q.id]} /{q.points:g}" for q in questions]
    rows: list[Row] = [[words("number"), words("name"), total, words("to_mark"), *titles]]
    rows[0] = [*rows[0], *map(words, ["notes", "file", "saved", "report"])]
    for each in graded:
        who = each.submission
        points = [score.points for score in each.scores] or [None] * len(questions)
        saved, report = (who.handed_in.saved, report_name(who)) if who.handed_in else ("", "")
        about = [" ".join(each.notes), who.file, saved, report]
        rows.append([who.number, who.name, each.total, each.to_mark or None, *points, *about])
    data = to_csv(rows, separator()).encode("utf-8-sig", "replace")  # Excel needs the mark
    file, stamp = out / "grades.csv", out / ".written"
    if file.exists() and not (stamp.exists() and stamp.read_text() == digest(file.read_bytes())):
        kept = next(path for n in count(1) if not (path := out / f"grades-edited-{n}.csv").exists())
        file.rename(kept)
        print(words("kept", kept.name))
    file.write_bytes(data)
    stamp.write_text(digest(data))


def _teachers_words(homework: Homework) -> dict[str, str]:
    """Return the Markdown of each part's title, question and right answer."""
    writer = Writer(homework.chapter, homework.results.values)
    words, found = partial(say, homework.language), dict[str, str]()
    for question in homework.graded:
        assert question.box
        above = [block for block in question.box.children if block.line < question.node.line]
        key = _right_answer(question, writer)
        found |= {
            f"title {question.id}": homework.title(question, writer.inline),
            f"stem {question.id}": f"{_prose(above, writer)}\n\n{writer.write(question.node)}",
            f"key {question.id}": key and words("about", words("right_answer"), key),
        }
    return found


def _right_answer(question: Question, writer: Writer) -> str:
    if question.choices:
        return "".join(choice.letter for choice in question.choices if choice.right)
    if question.kind == "number":
        return f"{question.answer:.6g} ± {question.tolerance:.3g}"
    model = _prose((b for option in question.node.children for b in option.children[1:]), writer)
    return model and f"\n\n{model}"


def _prose(blocks: Iterable[tree.Node], writer: Writer) -> str:
    return writer.blocks(block for block in blocks if isinstance(block, _PROSE))
