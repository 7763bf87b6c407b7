"""The book as its readers get it: run and checked whole, and then less what they may not have."""

import logging
import os
import re
from collections.abc import Iterable
from dataclasses import replace
from decimal import Decimal

from builder.chapter.errors import BookError
from builder.chapter.numbers import is_close
from builder.chapter.questions import Question, questions
from builder.chapter.solutions import check_independent, cited, without_hidden, without_solutions
from builder.chapter.tree import Cell, Chapter, Figure, Label, Value, remembered
from builder.execution.plan import Results
from builder.execution.shown import shown_texts
from builder.site.book import Book, english_name

log = logging.getLogger("mkdocs.builder")
_NUMBER = re.compile(r"(?<![\w.])-?\d+(?:\.\d+)?(?:e[-+]?\d+|%)?")
_FEW = 10  # printed numbers; more are data, among which the answer has still to be found


def _is_set(name: str) -> bool:
    return os.environ.get(name, "").lower() not in ("", "0", "false", "no", "off")


def is_student_edition() -> bool:
    return _is_set("STUDENT_EDITION")


def is_withheld(chapter: Chapter) -> bool:
    """Say whether this build leaves out a page's solutions. A homework's wait to be released."""
    english = chapter.english or chapter
    if _is_set("TEACHER_EDITION") and not is_student_edition():
        return False
    if english.solutions:
        return english.solutions == "hidden"
    return is_student_edition() or english.is_homework or chapter.is_homework


def withhold_solutions(book: Book) -> None:
    """Replace the book's chapters and results, from which every page and download is made."""
    full, runs = dict(book.chapters), dict(book.results)
    withheld = [name for name, chapter in full.items() if is_withheld(chapter)]
    if book.is_first:
        _announce(full, withheld)
    linked: set[str] = set()
    for name, chapter in full.items() if withheld else []:
        linked |= cited(without_solutions(chapter) if name in withheld else chapter)
    for name, chapter in full.items():  # each original comes before its translation
        original = english_name(name)
        english = chapter.english and book.chapters[original]
        public = _public(chapter, english, frozenset(linked) if name in withheld else None)
        try:
            if name in book.results:
                for question in questions(chapter, book.results[name].values):  # which finds slips
                    if name in withheld:
                        check_unprinted(question, public, book.results[name])
            if public is not chapter:
                check_independent(public, chapter)
        except BookError as error:
            book.pending.discard(name)
            book.fail(name, error)
        if name in book.results and public is not chapter:
            public = _with_labels_in_use(public, chapter, runs.get(original, Results({}, {})))
            book.results[name] = _results(public, book.results[name])
        book.chapters[name] = public


@remembered
def _public(chapter: Chapter, english: Chapter | None, linked: frozenset[str] | None) -> Chapter:
    """`linked` is None for a page that keeps its solutions."""
    public = without_hidden(chapter) if linked is None else without_solutions(chapter, linked)
    return public if public.english is english else replace(public, english=english)


def check_unprinted(question: Question, public: Chapter, results: Results) -> None:
    """Raise if a visible cell prints a graded number. One with fewer than three digits may be
    there by chance, and counts only if the cell prints no other."""
    if not question.points or question.answer is None:
        return
    for cell in public.cells:
        numbers = _NUMBER.findall(results.printed(cell.name))
        for number in numbers if len(numbers) <= _FEW else []:
            digits = re.sub(r"e.*|\D", "", number).lstrip("0")
            last = Decimal(number.replace("%", "e-2")).as_tuple().exponent  # its last digit's place
            allowed = min(float(f"0.5e{last}"), question.tolerance or 0)
            if is_close(number, question.answer, allowed) and (len(digits) > 2 or len(numbers) < 2):
                message = f"students can read this answer off the cell {cell.name!r}, which prints"
                raise BookError(public.path, question.node.line, f"{message} {number}")


def _announce(chapters: dict[str, Chapter], withheld: list[str]) -> None:
    pages = [name for name, chapter in chapters.items() if not chapter.english]
    if is_student_edition():
        log.info("STUDENT_EDITION is set, so the solutions are left out")
    elif hidden := [name for name in pages if name in withheld]:
        log.info("The solutions are left out of %s", ", ".join(hidden))
    if shown := [name for name in pages if chapters[name].is_homework and name not in withheld]:
        log.info("This site SHOWS the answers to %s", ", ".join(shown))


def check_withheld(book: Book) -> None:
    """Report a solution that reached a page all the same."""
    for name, rendered in book.rendered.items():
        chapter = book.chapters.get(name)
        if chapter and is_withheld(chapter) and rendered.root.select_one(".solution"):
            book.report(name, "--8<--", "a solution in an included file cannot be left out")


def _results(student: Chapter, results: Results) -> Results:
    """Keep the outputs and the values that the student's chapter shows."""
    figures = {figure.cell for figure in student.find(Figure)}
    outputs = {
        name: [o for o in results.outputs[name] if o["kind"] != "figure" or name in figures]
        for name in (cell.name for cell in student.cells)
    }
    # The page tells its script which names each value uses, and that could betray a formula.
    shown = {
        (v.after, v.text) for c in (student, student.english or student) for v in c.find(Value)
    }
    values = {
        cell: {text: value for text, value in texts.items() if (cell, text) in shown}
        for cell, texts in results.values.items()
    }
    return replace(results, outputs=outputs, values=values)


@remembered
def _with_labels_in_use(public: Chapter, full: Chapter, english: Results) -> Chapter:
    """The page carries its labels for the reader's own runs, which may show more than ours did.
    So all stay, but those of hidden cells. Beside withheld solutions, only those in use do."""

    def used_by(cells: Iterable[Cell]) -> set[Label]:
        shown = "\n".join(t for cell in cells for t in (cell.code, *shown_texts(cell, english)))
        return {
            label
            for label in full.phrases or ()
            for words in (label.english, label.translation)  # a page in Chinese alone has only one
            if all(piece.strip() in shown for piece in words.split("{}"))
        }

    if not (public.cells and full.phrases):
        return public
    hidden = [cell for cell in full.cells if "hidden" in cell.options]
    dropped = (set(full.phrases) if is_withheld(full) else used_by(hidden)) - used_by(public.cells)
    kept = tuple(label for label in full.phrases if label not in dropped)
    return replace(public, phrases=kept) if dropped else public
