"""The student edition: the book as it was run and checked, less its solutions."""

import logging
import os
from dataclasses import replace

from builder.chapter.errors import BookError
from builder.chapter.solutions import check_independent, cited, without_solutions
from builder.chapter.tree import Chapter, Figure
from builder.execution.plan import Results
from builder.execution.shown import shown_texts
from builder.site.book import Book, english_name

log = logging.getLogger("mkdocs.builder")


def is_student_edition() -> bool:
    return os.environ.get("STUDENT_EDITION", "").lower() not in ("", "0", "false", "no", "off")


def withhold_solutions(book: Book) -> None:
    """Replace the book's chapters and results, from which every page and download is made."""
    if not is_student_edition():
        return
    if book.is_first:
        log.info("STUDENT_EDITION is set, so the solutions are left out")
    full = dict(book.chapters)
    linked = {anchor for chapter in full.values() for anchor in cited(without_solutions(chapter))}
    for name, chapter in full.items():  # each original comes before its translation
        original, student = english_name(name), without_solutions(chapter, linked)
        if chapter.english:
            student = replace(student, english=book.chapters[original])
        try:
            check_independent(student, chapter)
        except BookError as error:
            book.pending.discard(name)
            book.fail(name, error)
        if name in book.results:
            book.results[name] = _results(student, book.results[name])
            student = _with_labels_in_use(student, book.results.get(original, Results({}, {})))
        book.chapters[name] = student


def check_withheld(book: Book) -> None:
    """Report a solution that reached a page all the same."""
    for name, rendered in book.rendered.items() if is_student_edition() else []:
        if rendered.root.select_one(".solution"):
            book.report(name, "--8<--", "a solution in an included file cannot be left out")


def _results(student: Chapter, results: Results) -> Results:
    """Keep the outputs that the student's chapter shows."""
    figures = {figure.cell for figure in student.find(Figure)}
    outputs = {
        name: [o for o in results.outputs[name] if o["kind"] != "figure" or name in figures]
        for name in (cell.name for cell in student.cells)
    }
    return replace(results, outputs=outputs)


def _with_labels_in_use(student: Chapter, english: Results) -> Chapter:
    """The page carries its labels for the reader's own runs."""
    if not (student.cells and student.phrases):
        return student
    shown = "\n".join(t for cell in student.cells for t in (cell.code, *shown_texts(cell, english)))
    phrases = (p for p in student.phrases if all(x.strip() in shown for x in p.english.split("{}")))
    return replace(student, phrases=tuple(phrases))
