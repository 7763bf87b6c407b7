"""The form that every chapter of this book has. A teacher's own chapters build without it."""

import ast
import re

import pytest

from builder.chapter.exercises import exercises
from builder.chapter.knobs import knobs
from builder.chapter.parse import parse
from builder.chapter.tree import Box, Formula, Link, plain
from builder.npm import ROOT

PAGES = [page for page in sorted(ROOT.glob("docs/**/*.md")) if ".zh" not in page.suffixes]
CHAPTERS = [p for p in PAGES if p.stem != "index" and "reference" not in p.parts[-3:]]
COURSE = [*CHAPTERS, ROOT / "docs/methods/index.md"]
BY_POSITION = re.compile(
    r"\b(next|previous|last|preceding|following|earlier|later|coming) (\w+ )?chapters?\b"
    r"|[上下前后][一两几各]章|(前面|后面|此前|此后|后续|接下来)的?[一两几各]?章",
    re.IGNORECASE,
)


def read(page):
    return parse(page.name, page.read_text(encoding="utf-8"))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: f"{page.parent.name}/{page.stem}")
def test_assertions_stand_in_checks_and_state_their_claims(page):
    for cell in read(page).cells:
        for node in ast.walk(ast.parse(cell.code)):
            if isinstance(node, ast.Assert):
                assert cell.options.keys() & {"check", "tests", "hidden"}, cell.name
                assert node.msg, f"{cell.name}: {ast.unparse(node)}"
    if read(page).cells:
        assert read(page.with_suffix(".zh.md")).labels is not None


@pytest.mark.parametrize("page", CHAPTERS, ids=lambda page: page.stem)
def test_a_chapter_has_something_to_do_and_gives_credit(page):
    chapter = read(page)
    assert any(knobs(cell.code) for cell in chapter.cells)
    assert "explore" in {box.kind for box in chapter.find(Box)}
    assert exercises(chapter)
    assert "bibliography.md#" in chapter.source.partition("## Credit and further reading")[2]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: f"{page.parent.name}/{page.stem}")
def test_an_exercise_shows_its_cases_and_is_tried_on_three_wrong_answers(page):
    for exercise in exercises(read(page)):
        assert len(set(exercise.wrong.values()) - {exercise.solution.code}) >= 3, exercise.stub.name
        nodes = ast.walk(ast.parse(exercise.tests.code))
        assert not any(isinstance(node, ast.Assert) for node in nodes), "use expect"


@pytest.mark.parametrize("page", COURSE, ids=lambda page: page.stem)
def test_a_chapter_asks_four_questions(page):
    assert sum(box.kind == "question" for box in read(page).find(Box)) >= 4


@pytest.mark.parametrize("page", COURSE, ids=lambda page: page.stem)
def test_a_chapter_names_the_others_since_a_course_may_reorder_them(page):
    for twin in (page, page.with_suffix(".zh.md")):
        words = " ".join(re.sub(r"[][*]", "", twin.read_text(encoding="utf-8")).split())
        assert [found[0] for found in BY_POSITION.finditer(words)] == [], twin.name


@pytest.mark.parametrize("page", COURSE, ids=lambda page: page.stem)
@pytest.mark.sweep
def test_a_link_has_words_for_a_screen_reader(page):
    english = read(page)
    twin = parse(page.name, page.with_suffix(".zh.md").read_text(encoding="utf-8"), english)
    links = english.find(Link) + twin.find(Link)
    assert [link.target for link in links if link.find(Formula) and not plain([link])] == []
